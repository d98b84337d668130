"""Counts the steps of Python code, and stops it at a limit, as the compiler does for Pascal.

Counting slows Python several times. So in a long series of runs only a few are counted, and the
others are charged the same. One that takes long enough to have passed the limit is run again and
counted, and the caller keeps a timer in case one never ends. So the clock decides nothing.
"""

import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FrameType
from typing import TypeVar

from tornei.emit.probe import OutOfSteps
from tornei.runtime.limits import TimedOut, deadline

LINES_IN_A_STEP = 5
MOST_STEPS_IN_A_SECOND = 50_000_000  # No machine runs Python as fast as this.
_SECONDS_BLOCKED = 5.0  # Code that sleeps or waits takes no steps, so only the clock can stop it.
_ALWAYS_COUNTED = 16
_LONGEST_GAP = 128
_STEPS_IN_A_GAP = 500_000
_PACKAGE = str(Path(__file__).parents[2])
_PORTS = str(Path(_PACKAGE, "ports"))

Returned = TypeVar("Returned")
OnException = Callable[[FrameType, type[BaseException]], None]


@dataclass
class StepCounter:
    """Decides which runs of one subject are counted, by their numbers alone."""

    is_sampling: bool = False  # In a long series, only some runs are due to be counted.
    is_supervised: bool = False  # The caller keeps a timer, so the others can go at full speed.
    mean = 0  # The steps of a run, as far as those that were counted show.
    _runs = _next = _counted = _total = _most = 0

    def is_due(self) -> bool:
        """Take note of a new run, and tell whether its steps are to go into the mean."""
        self._runs += 1
        return self._runs > self._next or not self.is_sampling

    def note(self, steps: int) -> None:
        self._counted, self._total = self._counted + 1, self._total + steps
        self._most, self.mean = max(self._most, steps), self._total // self._counted
        gap = min(_LONGEST_GAP, _STEPS_IN_A_GAP // (self._most + 1))
        self._next = self._runs + gap * (self._counted >= _ALWAYS_COUNTED)


class _Stop(OutOfSteps):
    """Python stops tracing when a tracer raises. If an `except` swallows this, tracing resumes."""

    def __del__(self) -> None:
        self.args[0](sys._getframe(1))


def charge(steps: int) -> None:
    """Charge the run that is being counted, if any, for work in our own code."""
    if take := getattr(sys.gettrace(), "take", None):
        take(steps)


def run_counted(
    work: Callable[[], Returned],
    limit: int,
    may_block: bool,
    watched: Collection[CodeType] = (),
    on_exception: OnException | None = None,
) -> tuple[Returned, int]:
    """Return what `work` returns and the steps that it took, or raise OutOfSteps.

    `on_exception` is told of each exception that passes through the `watched` code.
    """
    left = limit * LINES_IN_A_STEP

    def on_event(frame: FrameType, event: str, details: tuple[type[BaseException], ...]) -> None:
        nonlocal left
        if event == "line":
            if (left := left - 1) < 0:
                raise _Stop(resume)
        elif event == "exception" and on_exception and frame.f_code in watched:
            on_exception(frame, details[0])

    def on_call(frame: FrameType, *_: object) -> Callable[..., None] | None:
        file = frame.f_code.co_filename
        return None if file.startswith(_PACKAGE) and not file.startswith(_PORTS) else on_event

    def resume(frame: FrameType) -> None:
        if is_running:
            frame.f_trace = on_call(frame)
            sys.settrace(on_call)

    def take(steps: int) -> None:
        nonlocal left
        left -= steps * LINES_IN_A_STEP

    vars(on_call)["take"] = take
    before, is_running = sys.gettrace(), True
    try:
        with deadline(_SECONDS_BLOCKED if may_block else None):
            try:
                sys.settrace(on_call)
                returned = work()
            finally:
                is_running = False
                sys.settrace(before)
    except TimedOut:
        raise OutOfSteps from None
    if left < 0:
        raise OutOfSteps
    return returned, limit - left // LINES_IN_A_STEP
