"""Observes a Python script, by giving it strings and numbers that report what is done with them."""

import re
import sys
import traceback
from collections.abc import Callable, Hashable, Iterator
from types import CodeType, FrameType

from tornei.emit.probe import OutOfSteps
from tornei.infer.protocol.runs import Input, Observer, Origin, Run, Typist
from tornei.inputs.domains import integers, reals, texts
from tornei.inputs.plan import Data
from tornei.inputs.scales import Strings
from tornei.runtime.errors import OutOfInput
from tornei.subjects.python.keyboard import Keyboard, number_types
from tornei.subjects.python.scripts import Script
from tornei.tracing.operands import call_path

_COMPARISONS = {"lt": False, "le": False, "gt": False, "ge": False, "eq": True, "ne": True}
_ARITHMETIC = "add sub mul truediv floordiv mod divmod pow and or xor lshift rshift".split()  # noqa: SIM905
_OTHER_USES = "abs neg round hash format str len iter getitem contains".split()  # noqa: SIM905
_RESPELLINGS = ("strip", "rstrip", "lstrip", "lower", "upper", "casefold", "capitalize", "title")
_PROMPT = re.compile(r".{4,}|.+[ :]", re.DOTALL)  # Any other text may be the entry of a menu.


class _Tainted:
    """What a script gets for an input: a real int, float or str that also has these."""

    input: Input
    keyboard: "_Keyboard"

    def __deepcopy__(self, memo: object) -> "_Tainted":
        return self


def _reporting(base: type, name: str) -> Callable[..., object]:
    """Make a method that does what the base's does, and reports it."""

    def method(self: _Tainted, *arguments: Data) -> object:
        keyboard, result = self.keyboard, getattr(base, name)(self, *arguments)
        site, operation = keyboard.site(), name.strip("_")
        if name in _RESPELLINGS:
            return keyboard.tainted(self.input, result)
        if operation not in _COMPARISONS:
            for value in (value for value in (self, *arguments) if isinstance(value, _Tainted)):
                keyboard.run.note_computation(site, value.input, in_a_test=False)
        elif isinstance(other := arguments[0], int | float | str):
            other = other.input if isinstance(other, _Tainted) else other
            known = other in keyboard.observer.constants
            keyboard.run.note_comparison(site, self.input, other, _COMPARISONS[operation], known)
            # We cannot tell a literal from a variable that has the same value.
            keyboard.run.usages[self.input.origin].meets_variables = True
            keyboard.run.coverage.add((site, result))
        return result

    return method


def _tainted_class(base: type, **members: object) -> type:
    reflected = (f"r{name}" for name in _ARITHMETIC)
    special = (f"__{name}__" for name in (*_COMPARISONS, *_ARITHMETIC, *reflected, *_OTHER_USES))
    members["__bool__"] = lambda value: value != base()
    names = (name for name in (*special, *_RESPELLINGS) if hasattr(base, name))
    return type(base.__name__, (_Tainted, base), {n: _reporting(base, n) for n in names} | members)


def _split(line: _Tainted, *_: object) -> list[Data]:
    """Give the words of a line, or the lines of the whole input. Only now are the others typed."""
    keyboard, origin = line.keyboard, line.input.origin
    if line.input not in keyboard.parts:
        whole = Origin((*origin.path, -len(origin.part))) if origin.part else origin
        others = map(keyboard.typed, keyboard.typist.rest_of_line(whole))
        keyboard.parts[line.input] = [keyboard.tainted(line.input, line.input.text), *others]
    return keyboard.parts[line.input][:]


_CLASSES = {
    int: _tainted_class(int),
    float: _tainted_class(float),
    str: _tainted_class(
        str,
        split=_split,
        splitlines=_split,
    ),
}


def _as_number(text: Data, kind: type[int | float]) -> Data:
    if not isinstance(text, _Tainted):
        return kind(text)
    if isinstance(text, str):
        text.keyboard.observer.kinds[text.input.origin] = integers() if kind is int else reals()
        text.input.value = kind(text.input.text)
    return text.keyboard.tainted(text.input, kind(text.input.value))


def _stop_at_the_next_line(code: CodeType) -> None:
    """Make the handler of a bare `except` raise too, or the script would only ask again."""

    def stop(frame: FrameType, event: str, details: object) -> Data:
        if event == "line":
            raise OutOfSteps
        return stop

    sys.settrace(lambda *_: None)  # The run's own counter of steps puts the earlier one back.
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if frame.f_code.co_filename == code.co_filename:
            frame.f_trace = stop


class _Keyboard(Keyboard):
    """Types each line only when the script asks for it."""

    def __init__(self, observer: "ScriptObserver", typist: Typist) -> None:
        self.observer, self.typist, self.run = observer, typist, Run(observer.usages)
        self.parts: dict[Input, list[Data]] = {}  # Of each line that was split.
        self.builtins = number_types(_as_number) | {"__pause__": self._pause}

    def site(self) -> Hashable:
        return call_path(self.observer.subject.code)[:1]

    def tainted(self, source: Input, value: Data) -> Data:
        tainted = _CLASSES[type(value)](value)
        tainted.input, tainted.keyboard = source, self
        return tainted

    def typed(self, origin: Origin, *, may_end: bool = False) -> Data:
        try:
            typed = self.typist.type(origin, may_end=may_end)
        except OutOfInput:
            self.run.is_starved = True
            _stop_at_the_next_line(self.observer.subject.code)
            raise OutOfSteps from None
        printed = getattr(sys.stdout, "length", 0)
        return typed and self.tainted(self.run.arrive(origin, *typed, printed), typed[0])

    def next_line(self) -> Data:
        return self.typed(Origin(call_path(self.observer.subject.code)))

    def __iter__(self) -> Iterator[Data]:
        origin = Origin(call_path(self.observer.subject.code))
        while (line := self.typed(origin, may_end=True)) is not None:
            yield line

    def readlines(self) -> list[Data]:
        return _split(self.next_line())

    def readline(self) -> Data:
        return "" if (line := self.next_line()) is None else line

    read = __next__ = readline

    def _pause(self, prompt: object = "") -> None:
        """A bare `input()` may be how a script that splits its lines passes over a count."""
        if not prompt and not self.run.inputs and self.observer.subject.splits_lines:
            self.next_line()

    def lend_line(self, wanted: str) -> Data:
        origin = Origin(call_path(self.observer.subject.code))
        if wanted in ("char", "string", "key"):
            self.observer.kinds.setdefault(origin, texts(Strings()))
        line = self.typed(Origin() if wanted == "any" else origin, may_end=wanted == "any")
        return None if line is None else line.input.text

    def claim(self, value: Data, capacity: int | None = None) -> Data:
        if type(value) not in _CLASSES or not self.run.inputs or value in ("", "\n", "\r"):
            return value
        line = self.tainted(self.run.inputs[-1], self.run.inputs[-1].text)
        return (
            self.tainted(line.input, value) if type(value) is str else _as_number(line, type(value))
        )

    def note_print(self, value: Data) -> None:
        self.run.note_write(self.site(), value.input if isinstance(value, _Tainted) else None)


class ScriptObserver(Observer):
    subject: Script

    def __init__(self, script: Script) -> None:
        self._runner = script.runner_on([])
        constants = dict.fromkeys(self._runner.constants())
        short = (
            value
            for value in constants
            if not isinstance(value, str) or not _PROMPT.fullmatch(value)
        )
        super().__init__(script, [value for value in short if type(value) in _CLASSES])

    def observe(self, typist: Typist, steps: int, seed: int) -> Run:
        keyboard, self._runner.step_limit = _Keyboard(self, typist), steps
        outcome, run = self._runner.run_on(keyboard, on_print=keyboard.note_print), keyboard.run
        run.output, run.error = str(outcome.output), outcome.error
        run.is_starved |= outcome.starved
        run.has_ended = not outcome.endless and not run.is_starved
        for value in run.inputs:
            if value.origin not in self.kinds or self.is_text(value.origin):
                self.kinds[value.origin] = texts(Strings())
                # A test such as `reply in "yY"` is made by the other string, so we do not see it.
                self.usages[value.origin].is_computed |= not value.uses
        return run
