"""Items for a Python subject: real ints, floats and strs whose comparisons are recorded."""

import linecache
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from types import CodeType, FrameType

from tornei.emit.probe import OPERATORS
from tornei.errors import LimitError
from tornei.tracing.following import Follower
from tornei.tracing.items import Item, Operand
from tornei.tracing.record import Site
from tornei.tracing.recorder import Recorder

_PACKAGE = Path(__file__).parent.parent
OUR_FOLDERS = tuple(
    str(_PACKAGE / name) for name in ("inputs", "tracing", "subjects", "symbolic", "proof", "infer")
)
# The code that stands between a subject and its items: the subject calls it, and not the reverse.
_GO_BETWEENS = (
    *(str(_PACKAGE / "symbolic" / f"{name}.py") for name in ("values", "stdin", "printing")),
    *(
        str(_PACKAGE / "subjects" / "python" / f"{name}.py")
        for name in ("lines", "keyboard", "lending")
    ),
)


def subject_frame() -> FrameType:
    """Find the code that used an item: the nearest frame that is not an item's own method."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_code.co_filename.endswith(_GO_BETWEENS):
        frame = frame.f_back
    return frame


def call_path(code: CodeType) -> tuple[int, ...]:
    """Give the places in a script where it is now, from the innermost call outwards."""
    places: dict[int, None] = {}
    frame: FrameType | None = sys._getframe(1)
    while frame:
        if frame.f_code.co_filename == code.co_filename:
            places[frame.f_code.co_firstlineno << 24 | frame.f_lasti] = None
        frame = None if frame.f_code is code else frame.f_back
    return tuple(places)


def position_of(code: CodeType, offset: int) -> tuple[int | None, ...]:
    """Give the lines and columns of an instruction, as `ast` gives those of a node."""
    return next(islice(code.co_positions(), offset // 2, None))


class TracedValue:
    """What a Python subject gets for an item: a real int, float or str that also has these."""

    item: Item
    recorder: "PythonRecorder"

    def __copy__(self) -> "TracedValue":
        return self

    def __deepcopy__(self, memo: object) -> "TracedValue":
        return self


def _comparison(base: type, method: str, spelling: str) -> Callable[[Operand, Operand], Operand]:
    test = getattr(base, method)

    def compare(self: TracedValue, other: Operand) -> Operand:
        truth = test(self, other)
        if truth is NotImplemented and base is int and isinstance(other, float):
            truth = getattr(float, method)(float(self.item.value), other)
        if truth is not NotImplemented:
            self.recorder.saw(sys._getframe(1), spelling, self.item, operand_of(other), truth)
        return truth

    return compare


def _subtraction(self: TracedValue, other: Operand) -> Operand:
    recorder, site = self.recorder, self.recorder.site(sys._getframe(1))
    recorder.computed.setdefault(site, self.item)
    return self.item.value - (other.item.value if isinstance(other, TracedValue) else other)


def _operand_class(base: type) -> type:
    methods = ("__lt__", "__eq__", "__gt__", "__le__", "__ge__", "__ne__")
    members: dict[str, object] = {
        method: _comparison(base, method, spelling)
        for method, spelling in zip(methods, OPERATORS, strict=True)
    }
    members |= {"__hash__": base.__hash__} | ({} if base is str else {"__sub__": _subtraction})
    return type(base.__name__, (TracedValue, base), members)


OPERAND_CLASSES = {base: _operand_class(base) for base in (int, float, str)}


def operand_of(value: Operand) -> Operand:
    """Give what the record keeps of a Python value."""
    if isinstance(value, TracedValue):
        return value.item
    return value if type(value) in (int, float, str, bool, type(None)) else str(value)[:80]


class PythonRecorder(Recorder):
    def __init__(self, *, steps: bool = False) -> None:
        super().__init__([], steps=steps)
        self.sources: dict[str, str] = {}
        self._numbers: dict[tuple[int, int, str], int] = {}
        self._codes: list[CodeType] = []  # Kept, so that their ids stay theirs.
        self.follower: Follower | None = None

    def operand(self, item: Item, kind: type | None = None) -> Operand:
        operand = (kind or OPERAND_CLASSES[type(item.value)])(item.value)
        operand.item, operand.recorder = item, self
        return operand

    def take(self, value: Operand) -> Operand:
        """Make the value a new item, if it is of a type that can be one."""
        return self.operand(self.arrive(value)) if type(value) in OPERAND_CLASSES else value

    def site(self, frame: FrameType, operator: str = "") -> int:
        key = id(frame.f_code), frame.f_lasti, operator
        if key not in self._numbers:
            self._numbers[key] = len(self.sites)
            self._codes.append(frame.f_code)
            self.sites.append(self._describe(frame.f_code, frame.f_lasti, operator))
        return self._numbers[key]

    def _describe(self, code: CodeType, offset: int, operator: str) -> Site:
        if code.co_filename.startswith(OUR_FOLDERS):
            return Site("", 0, 0, 0, 0, "", operator)
        name, lines = Path(code.co_filename).name, linecache.getlines(code.co_filename)
        if lines:
            self.sources.setdefault(name, "".join(lines))
        line, end_line, start, end = (number or 0 for number in position_of(code, offset))
        columns = _column(lines, line, start), _column(lines, end_line, end)
        routine = code.co_name.replace("<module>", "")
        return Site(name, line, columns[0], end_line, columns[1], routine, operator)

    def saw(self, frame: FrameType, operator: str, left: Item, right: Operand, truth: bool) -> None:
        if frame.f_globals.get("__name__") == "tornei.turbo.numbers":
            return  # A translation's test of a width is none of its own comparisons.
        site = self.site(frame, operator)
        if self.follower and self.wants_steps():
            self.follower.look(site)
            self.before_a_comparison()
        try:
            self.compared(site, left, right, truth)
        except LimitError as limit:
            raise Overflowing from limit

    @contextmanager
    def following_calls(self) -> Iterator[None]:
        """Record the subject's calls and variables in this block, if steps are wanted."""
        before = sys.getprofile()
        if self.steps:
            self.follower = Follower(self, self.site, operand_of)
            sys.setprofile(self.follower.on_event)
        try:
            yield
        finally:
            if self.steps:  # Before 3.12 cProfile's hook is in C, and only it can put that back.
                getattr(before, "enable", partial(sys.setprofile, before))()


class Overflowing(BaseException):
    """Carries one of our limits, as its cause, past a subject's `except Exception`."""


def _column(lines: list[str], line: int, offset: int) -> int:
    text = lines[line - 1] if 0 < line <= len(lines) else " " * offset
    return len(text.encode()[:offset].decode(errors="ignore")) + 1
