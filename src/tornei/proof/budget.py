"""How much work may be done. It is counted in steps, and only a timeout reads the clock."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from math import inf
from time import monotonic

from tornei.runtime.limits import TimedOut, deadline

STEPS_IN_A_SECOND = 7_000_000  # Roughly, on an ordinary machine.
USUAL_SECONDS = 30
_LEAST_SHARE = 6  # Seconds' worth of steps, enough for all paths of a sort of 8.
_SLICE = 0.2  # Seconds between two reports of progress.
_STALL = 1.0  # Seconds more, after which a run whose steps are not counted is interrupted.

# It is told what is being counted, how many are done, and how many there are if that is known.
Progress = Callable[[str, int, int | None], None]


class Stalled(Exception):
    """A run whose steps were not being counted was interrupted. The work must be done again."""


@dataclass
class Meter:
    """Counts the steps that have been taken. A budget shares one with all its parts."""

    steps: int = 0
    has_timer: bool = False  # Some runs are going uncounted.


class Budget:
    def __init__(self, timeout: float | None = None, progress: Progress | None = None) -> None:
        """Let a timeout set the number of steps too, so that more time allows a larger proof."""
        self.meter, self._timeout, self._progress = Meter(), timeout, progress
        self._limit = (timeout or USUAL_SECONDS) * STEPS_IN_A_SECOND
        self._end = inf if timeout is None else monotonic() + timeout

    def __str__(self) -> str:
        return f"the time budget of {self._timeout:g} s" if self._timeout else "the budget of steps"

    @property
    def has_timeout(self) -> bool:
        return self._timeout is not None

    @property
    def left(self) -> float:
        return self._limit - self.meter.steps

    @property
    def seconds_left(self) -> float:
        return self._end - monotonic()

    def charge(self, steps: int) -> None:
        self.meter.steps += steps

    @property
    def is_spent(self) -> bool:
        return self.left <= 0 or monotonic() > self._end

    def part(self, share: float, *, at_least: float = 0.0, at_most: float = inf) -> "Budget":
        """Return a share of what is left. The bounds are in seconds' worth of steps."""
        part, now = copy(self), monotonic()
        steps = min(
            max(share * self.left, at_least * STEPS_IN_A_SECOND), at_most * STEPS_IN_A_SECOND
        )
        part._limit = self.meter.steps + steps
        part._end = now + max(share * (self._end - now), at_least)
        return part

    def shares(self, count: int) -> Iterator["Budget"]:
        """Divide it among jobs that run in turn. What one leaves goes to those after it."""
        at_least = 0 if self.has_timeout else min(_LEAST_SHARE, self.left / STEPS_IN_A_SECOND)
        return (self.part(1 / left, at_least=at_least) for left in range(count, 0, -1))

    def spend(self, work: Iterator[int], what: str, total: int | None = None) -> bool:
        """Go on with work that yields how much of it is done. Return whether it all fitted."""
        while not self.is_spent:
            if (done := self._slice_of(work)) is None:
                return True
            if self._progress:
                self._progress(what, done, total)
        return False

    def _slice_of(self, work: Iterator[int]) -> int | None:
        # One timer serves many runs, since starting one costs as much as a whole path.
        meter, limit, start = self.meter, self._limit, monotonic()
        pause, longest = min(start + _SLICE, self._end), _SLICE + _STALL
        try:
            with deadline(longest if meter.has_timer else None):
                return next((n for n in work if meter.steps >= limit or monotonic() > pause), None)
        except TimedOut:
            raise Stalled from None
        finally:
            if meter.has_timer and monotonic() - start > longest:
                raise Stalled  # A bare `except` may have caught the interruption, and gone on.
