"""The standard input of a Python subject."""

import io
import sys
from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from types import MappingProxyType

from tornei.inputs.plan import Data
from tornei.runtime.codepage import CodePage
from tornei.runtime.console.screen import Screen
from tornei.runtime.dialect import Dialect
from tornei.runtime.files import ScratchDisk
from tornei.runtime.host import Host
from tornei.subjects.python.lending import Lender


class Keyboard:
    encoding = "utf-8"
    taken = 0  # How many lines have been read.
    shortfall: EOFError | None = None  # The error that it raised when its lines ran out.
    lender: Lender | None = None
    on_prompt: Callable[[], None] | None = None
    builtins: Mapping[str, object] = MappingProxyType({})  # A script gets them for Python's own.
    folder, seed = Path(), 0  # For the Host that it lends.
    command_line: Sequence[str] = ()
    files: Mapping[str, bytes] = MappingProxyType({})

    def next_line(self) -> Data:
        """Return a line without its line end, or None if there are no more."""
        raise NotImplementedError

    def input(self, prompt: object = "") -> Data:
        sys.stdout.write(str(prompt))
        if self.on_prompt:
            self.on_prompt()
        if (line := self.next_line()) is None:
            self.shortfall = EOFError(f"the input has no value number {self.taken + 1}")
            raise self.shortfall
        return line

    def pascal_host(self, dialect: Dialect, code_page: CodePage, screen: Screen) -> Host:
        """Make the Host for the helpers in `tornei.turbo`, reading from this keyboard."""
        if not self.lender:
            disk = ScratchDisk(self.folder).holding(self.files)
            self.lender = Lender(self.lend_line, self.claim, disk, self.seed)
        return self.lender.host(dialect, code_page, screen, self.command_line)

    def lend_line(self, wanted: str) -> Data:
        """Return the text of the next line, for a helper that reads it as Pascal would."""
        return self.next_line()

    def claim(self, value: Data, capacity: int | None = None) -> Data:
        """Return what the helper's caller gets, now that the line has been read as `value`."""
        return value

    def reconfigure(self, **_: object) -> None:
        pass


class TextKeyboard(Keyboard, io.StringIO):
    """The input of a normal run: a real stream, which can be read in any way."""

    def __init__(self, lines: list[str]) -> None:
        io.StringIO.__init__(self, "".join([f"{line}\n" for line in lines]))
        self._starts = list(accumulate([len(line) + 1 for line in lines], initial=0))

    @property
    def taken(self) -> int:  # type: ignore[override]
        return bisect_left(self._starts, self.tell())

    def next_line(self) -> str | None:
        return line.removesuffix("\n") if (line := self.readline()) else None

    @cached_property
    def buffer(self) -> io.BytesIO:
        return io.BytesIO(self.read().encode())

    def close(self) -> None:
        pass


class ItemKeyboard(Keyboard):
    """The input of a traced or a symbolic run, whose words stand for items."""

    def __init__(self, lines: Sequence[Sequence[int]]) -> None:
        """`lines` has the positions of the values on each line."""
        self._lines = lines

    @abstractmethod
    def line_of(self, positions: Sequence[int]) -> Data:
        """Make the line that has the values at these positions."""

    @abstractmethod
    def with_line_end(self, line: Data) -> Data: ...

    @abstractmethod
    def text_of(self, lines: list[Data]) -> Data:
        """Make the text that has all these lines."""

    def next_line(self) -> Data:
        if self.taken == len(self._lines):
            return None
        self.taken += 1
        return self.line_of(self._lines[self.taken - 1])

    def readline(self) -> Data:
        return "" if (line := self.next_line()) is None else self.with_line_end(line)

    def __iter__(self) -> Iterator[Data]:
        return self

    def __next__(self) -> Data:
        if self.taken == len(self._lines):
            raise StopIteration
        return self.readline()

    def readlines(self) -> list[Data]:
        return list(self)

    def read(self) -> Data:
        return self.text_of([self.next_line() for _ in self._lines[self.taken :]])

    def isatty(self) -> bool:
        return False


def number_types(convert: Callable[[Data, type], Data]) -> dict[str, object]:
    """Return an `int` and a `float` that make a number by `convert`, and are real in all else."""

    class Converting(type):
        def __call__(cls, *arguments: object, **options: object) -> object:
            if len(arguments) == 1 and not options:
                return convert(arguments[0], cls.__bases__[0])
            return cls.__bases__[0](*arguments, **options)

        def __instancecheck__(cls, instance: object) -> bool:
            return isinstance(instance, cls.__bases__[0])

    members = {"__module__": "builtins"}
    return {kind.__name__: Converting(kind.__name__, (kind,), members) for kind in (int, float)}
