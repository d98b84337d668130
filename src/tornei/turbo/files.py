"""Gives a translation Read and Readln, Pascal's files, and the unchecked I/O of {$I-}."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tornei.runtime import files
from tornei.runtime.errors import InOutError
from tornei.runtime.files.binary import UNTYPED_RECORD_SIZE
from tornei.runtime.host import Host
from tornei.runtime.units.system import files as routines
from tornei.runtime.units.system import standard
from tornei.turbo.numbers import BOUNDS
from tornei.turbo.session import current
from tornei.turbo.text import String, char
from tornei.turbo.values import Ref

if TYPE_CHECKING:
    from tornei.runtime.memory import Layout

Raw = TypeVar("Raw", bound=files.File)
Value = TypeVar("Value")


def ready() -> Host:
    """Return the Host, or raise the error that is still waiting for IOResult under {$I-}."""
    host = current().host
    if host.io_result:
        raise InOutError(routines.io_result(host))
    return host


@contextmanager
def unchecked_io() -> Iterator[None]:
    """Run a block under {$I-}: an error ends it, and is kept for `system.io_result()`."""
    try:
        yield
    except InOutError as error:
        current().host.io_result = error.code


def unchecked(operation: Callable[[], Value], otherwise: Value) -> Value:
    """Run an operation under {$I-}, and return its value, or `otherwise` after an error."""
    with unchecked_io():
        return operation()
    return otherwise


def read(*kinds: Any, prompt: str = "") -> Any:
    """Read one value of each kind from standard input. Several are returned as a tuple.

    A kind is a width such as `int16`, or `float`, `char`, `string`, `string[30]` or `str`.
    Unlike `int(input())` it passes over blank lines, takes several numbers from one line, wraps
    a number that is too large, and gives 0 at the end of the input.
    """
    return _prompted_input(prompt).read(*kinds)


def readln(*kinds: Any, prompt: str = "") -> Any:
    """Read as `read` does, and then skip the rest of the line."""
    return _prompted_input(prompt).readln(*kinds)


def _prompted_input(prompt: str) -> TextFile:
    if prompt:
        print(prompt, end="")
    return TextFile(current().host.input)


class FileVariable(Generic[Raw]):
    """A file variable has Pascal's routines as its methods, and takes DOS names."""

    def __init__(self, raw: Raw) -> None:
        self.raw = raw

    @property
    def _ready(self) -> Raw:
        ready()
        return self.raw

    def assign(self, name: str) -> None:
        routines.assign(current().host, self.raw, current().code_page.to_program(name))

    def bind(self, number: int, name: str) -> None:
        """Take the name in that command-line argument, as a file of an ISO heading does."""
        standard.bind_to_argument(current().host, self.raw, number, name)

    def close(self) -> None:
        routines.close(ready(), self.raw)

    def erase(self) -> None:
        routines.erase(ready(), self.raw)

    def rename(self, name: str) -> None:
        routines.rename(ready(), self.raw, current().code_page.to_program(name))


class _CharacterBuffer(Ref[str]):
    """Refers to the buffer of a text file, which is kept in the code page."""

    def __init__(self, box: list[str]) -> None:
        self._box = box

    @property
    def value(self) -> str:
        return current().code_page.to_user(self._box[0])

    @value.setter
    def value(self, character: str) -> None:
        self._box[0] = current().code_page.to_program(character)


class TextFile(FileVariable[files.TextFile]):
    """This is Pascal's Text. Write to it with `print(..., file=f)`."""

    def __init__(self, raw: files.TextFile | None = None) -> None:
        super().__init__(raw or files.TextFile())

    def reset(self) -> None:
        routines.reset_text(ready(), self.raw)

    def rewrite(self) -> None:
        routines.rewrite_text(ready(), self.raw)

    def append(self) -> None:
        routines.append(ready(), self.raw)

    def flush(self) -> None:
        self._ready.flush()

    def eof(self) -> bool:
        return self._ready.at_end()

    def eoln(self) -> bool:
        return self._ready.at_line_end()

    def seek_eof(self) -> bool:
        return self._ready.seek_end()

    def seek_eoln(self) -> bool:
        return self._ready.seek_line_end()

    def buffer(self) -> Ref[str]:
        """Return what ISO Pascal calls `f^`."""
        return _CharacterBuffer(self.raw.buffer(current().host))

    def get(self) -> None:
        self.raw.get(ready())

    def put(self) -> None:
        self._ready.put()

    def page(self) -> None:
        self._ready.page()

    def write(self, text: str) -> None:
        self._ready.write(current().code_page.to_program(text))

    def read(self, *kinds: Any) -> Any:
        ready()
        return self._value(kinds[0]) if len(kinds) == 1 else tuple(map(self._value, kinds))

    def readln(self, *kinds: Any) -> Any:
        values = self.read(*kinds)
        self.raw.skip_line()
        return values

    def _value(self, kind: Any) -> Any:
        raw = self.raw
        if kind in BOUNDS:
            return kind(raw.read_integer())
        if kind is int:
            return raw.read_integer()
        if kind is char:
            return current().code_page.to_user(raw.read_char())
        if kind is str or isinstance(kind, String):
            return current().code_page.to_user(raw.read_string(getattr(kind, "capacity", None)))
        return kind(raw.read_real())


class BinaryFile(FileVariable[files.BinaryFile]):
    """This is Pascal's `file of T` if it has the layout of a T, and otherwise an untyped file."""

    def __init__(
        self, layout: Layout | None = None, other_sizes: dict[int, str] | None = None
    ) -> None:
        super().__init__(files.BinaryFile(layout, other_sizes))

    def reset(self, record_size: int = UNTYPED_RECORD_SIZE) -> None:
        routines.reset_binary(ready(), self.raw, record_size)

    def rewrite(self, record_size: int = UNTYPED_RECORD_SIZE) -> None:
        routines.rewrite_binary(ready(), self.raw, record_size)

    def eof(self) -> bool:
        return self._ready.at_end()

    def file_pos(self) -> int:
        return self._ready.position()

    def file_size(self) -> int:
        return self._ready.size()

    def seek(self, record: int) -> None:
        self._ready.seek(record)

    def truncate(self) -> None:
        self._ready.truncate()

    def buffer(self) -> Any:
        """Return what ISO Pascal calls `f^`: an array or a record itself, or else a Ref."""
        box = self.raw.buffer()
        return box[0] if self.raw.holds_aggregates else Ref.to(box, 0)

    def get(self) -> None:
        self._ready.read_element()

    def put(self) -> None:
        self._ready.put()

    def read(self) -> Any:
        return self._ready.read_element()

    def write(self, value: object) -> None:
        self._ready.write_element(value)
