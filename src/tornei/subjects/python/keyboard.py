"""Standard input for a script whose values must keep their identity on the way in.

A line is an object that `int` and `float`, as we give them to the script, turn into the item.
"""

import sys
from collections.abc import Callable, Iterator
from typing import Any

from tornei.subjects.scales import Integers, Reals
from tornei.subjects.unknowns import Opaque, Oracle, Unknown, refuse
from tornei.tracing.operands import OPERAND_CLASSES, Operand, PythonRecorder


class UnknownLine(Opaque):
    """The text of an unknown number."""

    __slots__ = ()

    def strip(self, blanks: str | None = None) -> "UnknownLine":
        if blanks is not None and blanks.strip():
            refuse(self.oracle_, "looks inside an item")
        return self

    rstrip = lstrip = strip

    def split(self) -> list["UnknownLine"]:
        return [self]

    def __bool__(self) -> bool:
        return True

    def as_number_(self, kind: type) -> Unknown:
        oracle = self.oracle_
        if kind is int and isinstance(oracle.domains[self.number_].scale, Reals):
            refuse(oracle, "reads a real as an integer")
        if kind is float and isinstance(oracle.domains[self.number_].scale, Integers):
            domain = oracle.domains[self.number_]
            if max(-domain.low, domain.high) > 2**53:
                refuse(oracle, "reads a large integer as a float")
            sys.stdin.floated.add(self.number_)  # type: ignore[union-attr]
        return oracle.unknowns[self.number_]


def unknown_line(item: Any, oracle: Oracle) -> Any:
    if type(item) is not Unknown:
        return str(item)
    is_number = isinstance(oracle.domains[item.number_].scale, Integers | Reals)
    return UnknownLine(item.number_, oracle) if is_number else item


class TracedLine(OPERAND_CLASSES[str]):  # type: ignore[misc]
    """A line that is an item, until it is split into several."""

    def _like(self, text: str) -> Any:
        self.item.value = text
        return self.recorder.operand(self.item, TracedLine)

    def strip(self, blanks: str | None = None) -> Any:
        return self._like(str.strip(self, blanks))

    def rstrip(self, blanks: str | None = None) -> Any:
        return self._like(str.rstrip(self, blanks))

    def split(self, *arguments: Any, **options: Any) -> list[Any]:
        parts = str.split(self, *arguments, **options)
        if len(parts) == 1:
            return [self._like(parts[0])]
        self.recorder.dismiss(self.item)
        return [traced_line(part, self.recorder, index) for index, part in enumerate(parts)]

    def as_number_(self, kind: type) -> Operand:
        self.item.value = kind(str.__str__(self))
        return self.recorder.operand(self.item)  # type: ignore[no-any-return]


def traced_line(text: str, recorder: PythonRecorder, word: int = 0) -> Any:
    frame = sys._getframe(1)
    while frame.f_back and frame.f_code.co_filename.endswith(("keyboard.py", "scripts.py")):
        frame = frame.f_back
    # The first word of a line may be the count of the others, so it has a site of its own.
    site = recorder.site(frame, "=" * bool(word))
    return recorder.operand(recorder.arrive(site, text), TracedLine)


class _Reader(type):
    """Of our `int` and `float`, which are the real ones in every other respect."""

    def __call__(cls, *arguments: Any, **options: Any) -> Any:
        real = cls.__bases__[0]
        if len(arguments) == 1 and not options and type(arguments[0]) in (UnknownLine, TracedLine):
            return arguments[0].as_number_(real)
        return real(*arguments, **options)

    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, cls.__bases__[0])


READERS = {kind.__name__: _Reader(kind.__name__, (kind,), {}) for kind in (int, float)}


class Keyboard:
    """Gives `count` lines. `line` makes each as it is first needed, with no line end."""

    encoding = "utf-8"

    def __init__(
        self, count: int, line: Callable[[int], Any], oracle: Oracle | None = None
    ) -> None:
        self._count, self._line, self._oracle = count, line, oracle
        self.taken = 0
        self.floated: set[int] = set()  # The unknown integers that were read as floats.

    def next_line(self) -> Any:
        if self.taken == self._count:
            return None
        self.taken += 1
        return self._line(self.taken - 1)

    def input(self, prompt: object = "") -> Any:
        sys.stdout.write(str(prompt))
        if (line := self.next_line()) is None:
            raise EOFError(f"the input has no value number {self.taken + 1}")
        return line

    def readline(self) -> Any:
        line = self.next_line()
        if type(line) is TracedLine:
            ended = TracedLine(f"{line}\n")
            vars(ended).update(vars(line))
            return ended
        return "" if line is None else line if type(line) is UnknownLine else line + "\n"

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        if self.taken == self._count:
            raise StopIteration
        return self.readline()

    def readlines(self) -> list[Any]:
        return list(self)

    def read(self) -> Any:
        lines = list(iter(self.next_line, None)) if self._oracle is None else self._rest()
        if all(type(line) is str for line in lines):
            return "".join(f"{line}\n" for line in lines)
        whole = _UnknownText(0, self._oracle) if self._oracle else _TracedText.of(lines)
        whole.lines_ = lines
        return whole

    def _rest(self) -> list[Any]:
        return [self.next_line() for _ in range(self.taken, self._count)]

    def isatty(self) -> bool:
        return False

    def reconfigure(self, **_: Any) -> None:
        pass


class _Lines:
    """All of the input at once, which a script then takes apart."""

    __slots__ = ()
    lines_: list[Any]

    def splitlines(self) -> list[Any]:
        return self.lines_[:]

    def _words(self) -> list[Any]:
        return [word for line in self.lines_ for word in line.split()]


class _UnknownText(_Lines, Opaque):
    __slots__ = ("lines_",)

    def strip(self) -> "_UnknownText":
        if any(type(line) is not UnknownLine and line != line.strip() for line in self.lines_):
            refuse(self.oracle_, "looks inside an item")
        return self

    def split(self) -> list[Any]:
        return self._words()


class _TracedText(_Lines, str):
    @classmethod
    def of(cls, lines: list[Any]) -> "_TracedText":
        return cls("".join(f"{line}\n" for line in lines))

    def strip(self, blanks: str | None = None, /) -> "_TracedText":
        stripped = _TracedText(str.strip(self, blanks))
        stripped.lines_ = self.lines_
        return stripped

    def split(self, *arguments: Any, **options: Any) -> list[Any]:
        return str.split(self, *arguments, **options) if arguments or options else self._words()
