"""What `verify` concludes about two subjects, or about a unit and its port."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tornei.errors import TorneiError
from tornei.inputs.plan import Case
from tornei.inputs.scales import Value
from tornei.proof.specification import Specification
from tornei.subjects.subject import Outcome
from tornei.tracing.record import Trace

PROVED, DIFFERS, TESTED, NO_VERDICT = "proved", "differs", "tested", "no verdict"


class NoVerdict(TorneiError):
    """The question cannot be answered as it stands, so nothing is claimed."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{NO_VERDICT}: {reason}")
        self.reason = reason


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
    input: list[Value]  # Every value that is read.
    spelled: str  # The same, as --input spells it.
    left: str  # What each side printed or returned.
    right: str
    left_compared: str  # The part of that which was compared.
    right_compared: str
    is_selected: bool  # That part is some of a program's results, and not all that is shown.
    place: str | None  # Where two long results first part: "Board[5][8]: True against False".
    needs: list[str]  # Any of "ties", "negatives" and "overflow".
    only_errors: bool  # One side stops with an error, and no other kind of difference was found.
    pascal_stops: bool
    only_wording: bool  # The outputs differ, and the results do not.
    command: str  # It shows the difference again.
    traces: Callable[[], tuple[Trace, Trace]]  # It runs both sides on the input.
    specification: Specification  # Of the size at which it was found.
    case: Case
    outcomes: tuple[Outcome, Outcome]  # In the order of the specification's subjects.


@dataclass(repr=False)
class Verdict:
    verdict: str  # PROVED, DIFFERS or TESTED
    left_subject: str
    right_subject: str
    shape: str  # As --input spells it. Of several sizes, the largest that a proof was tried for.
    options: str  # All the options that would repeat that size.
    ranges: str  # What each `?` stands for.
    compared: str  # Such as "the whole output" or "result 4 of 4".
    method: str  # paths, states, terms or exhaustion; or, with no proof, sampling or same formula
    cases: int  # The paths or inputs on which both sides ended and agreed.
    errors: int = 0  # Those on which both sides stop with an error.
    skipped: int = 0  # Those that `--skip-errors` or the observable left out.
    sizes: list[int] = field(default_factory=list)  # Those that the verdict is about, if several.
    sampled_sizes: list[int] = field(default_factory=list)  # Others, which were only sampled.
    longest_string: int | None = None  # If the proof is not about longer ones, which were sampled.
    not_compared: list[str] = field(default_factory=list)
    largest_error: float = 0.0  # Relative, between reals that were taken to agree.
    matches: Matches | None = None
    reason: str | None = None  # Why there is no proof.
    unreached: list[str] = field(default_factory=list)  # Pascal branches that no case took.
    conditions: list[str] = field(default_factory=list)  # What else the inputs were held to.
    dialects: list[str] = field(default_factory=list)  # Of the Pascal sides.
    difference: Difference | None = None
    remarks: list[str] = field(default_factory=list)
    # The questions that were put to the subjects as the user gave them, one for each size.
    specifications: list[Specification] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"<{self.left_subject} against {self.right_subject}: {self.verdict}>"

    @property
    def input(self) -> list[Value] | None:
        return self.difference.input if self.difference else None

    @property
    def left(self) -> str | None:
        return self.difference.left if self.difference else None

    @property
    def right(self) -> str | None:
        return self.difference.right if self.difference else None


@dataclass(repr=False)
class Pairing:
    """The verdicts on the routines of a unit."""

    unit: str
    port: str
    rows: dict[str, Verdict | str]  # By routine: its verdict, or why it has none.
    not_ported: list[str]

    def __repr__(self) -> str:
        return f"<{self.unit} against {self.port}: {self.verdict}>"

    @property
    def remarks(self) -> list[str]:
        verdicts = (row for row in self.rows.values() if isinstance(row, Verdict))
        return list(dict.fromkeys(remark for verdict in verdicts for remark in verdict.remarks))

    @property
    def verdict(self) -> str:
        """The weakest of the rows' verdicts."""
        words = {getattr(row, "verdict", NO_VERDICT) for row in self.rows.values()}
        return next(word for word in (DIFFERS, NO_VERDICT, TESTED, PROVED) if word in words)
