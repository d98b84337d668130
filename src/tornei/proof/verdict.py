"""What `verify` concludes about two subjects."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tornei.tracing.record import Trace

PROVED, DIFFERS, TESTED = "proved", "differs", "tested"


class Matches(NamedTuple):
    """The fewest and the most matches of each side, over the inputs that were counted."""

    left: tuple[int, int]
    right: tuple[int, int]
    same: bool  # On each input the two sides made the same number.

    @classmethod
    def of(cls, counts: set[tuple[int, int]]) -> "Matches":
        left, right = ((min(side), max(side)) for side in zip(*counts or [(0, 0)], strict=True))
        return cls(left, right, all(a == b for a, b in counts))


@dataclass
class Difference:
    input: list[Any]  # Every value read.
    spelled: str  # The same, as --input spells it.
    left: str  # What each side printed or returned.
    right: str
    left_compared: str  # The part of that which was compared.
    right_compared: str
    is_selected: bool  # That part is some of a program's results, and not all that is shown.
    place: str | None  # Where two long results first part: "Board[5][8]: True against False".
    needs: list[str]  # Any of "ties", "negatives" and "overflow".
    only_wording: bool  # The outputs differ, and the results do not.
    command: str  # That shows it again.
    traces: Callable[[], tuple[Trace, Trace]]  # Runs both sides on the input.


@dataclass(repr=False)
class Verdict:
    verdict: str  # PROVED, DIFFERS or TESTED
    left_subject: str
    right_subject: str
    shape: str  # As --input spells it.
    options: str  # All the options that would repeat it.
    ranges: str  # What each `?` stands for.
    compared: str  # Such as "the whole output" or "result 4 of 4".
    method: str  # paths, exhaustion or sampling
    cases: int  # Paths or inputs.
    errors: int = 0  # The cases in which both sides stop with an error.
    largest_error: float = 0.0  # Relative, between reals that were taken to agree.
    matches: Matches | None = None
    reason: str | None = None  # Why no proof was possible.
    unreached: list[str] = field(default_factory=list)  # Pascal branches that no case took.
    conditions: list[str] = field(default_factory=list)  # What else the inputs were held to.
    dialects: list[str] = field(default_factory=list)  # Of the Pascal sides.
    difference: Difference | None = None
    remarks: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"<{self.left_subject} against {self.right_subject}: {self.verdict}>"

    @property
    def input(self) -> list[Any] | None:
        return self.difference.input if self.difference else None

    @property
    def left(self) -> str | None:
        return self.difference.left if self.difference else None

    @property
    def right(self) -> str | None:
        return self.difference.right if self.difference else None
