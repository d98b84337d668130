"""What `check` finds out about one file, and about them all."""

import re
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from tornei.proof.verdict import DIFFERS as DIFFERS
from tornei.proof.verdict import PROVED as PROVED
from tornei.proof.verdict import TESTED as TESTED

UNCLEAR, ERROR = "unclear", "error"
COMPILES, UNIT, UNSUPPORTED = "compiles", "unit", "unsupported"
STATUSES = (PROVED, TESTED, DIFFERS, UNCLEAR, COMPILES, UNIT, UNSUPPORTED, ERROR)
_FILE_ERROR = re.compile(r"run-time error (2|3|5|100|102|103),")
_PLACE = re.compile(r"^.*?:(\d+): ")


@dataclass(frozen=True)
class Failure:
    """An input on which the program does not give what is due."""

    input: list[object]  # Every value read, and then those of a tracked variable.
    spelled: str  # The same, as --input spells it.
    printed: str  # The part of the output that is the answer.
    due: str
    stop: str = ""  # A run-time error, or that it does not end.
    output: str = ""  # All of it.
    command: str = ""  # That shows it again.


@dataclass(frozen=True)
class Counts:
    """Matches among `size` values."""

    size: int
    best: int
    mean: Fraction
    worst: int
    is_sampled: bool


@dataclass
class Row:
    status: str
    file: str = ""
    does: str = ""  # Such as "falling".
    reason: str = ""  # Why it is unclear, an error, or not proved.
    advice: str = ""  # The option that would settle it.
    checked: str = ""  # What was tried.
    failure: Failure | None = None
    counts: Counts | None = None
    excerpt: str = ""  # A compile error in full.
    options: str = ""  # Those that would repeat what was worked out.
    command: str = ""  # The whole `tornei verify`, where one can.


@dataclass(repr=False)
class Roll:
    expect: str | None
    rows: list[Row] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"<{len(self.rows)} programs: {self.summary}>"

    @property
    def tally(self) -> dict[str, int]:
        found = Counter(row.status for row in self.rows)
        return {status: found[status] for status in STATUSES if found[status]}

    @property
    def summary(self) -> str:
        return ", ".join(f"{number} {status}" for status, number in self.tally.items())


class Unclear(Exception):
    """We cannot tell, for this reason. The advice names the option that would settle it."""

    def __init__(self, reason: str, advice: str = "", failure: Failure | None = None) -> None:
        super().__init__(reason)
        self.reason, self.advice, self.failure = reason, advice, failure

    @classmethod
    def stopped(cls, error: str) -> "Unclear":
        """By this run-time error, before there was anything to judge."""
        advice = "put that file beside the program" if needs_a_file(error) else "--input"
        return cls(f"it stops: {headline(error)}", advice)

    def as_row(self) -> Row:
        return Row(UNCLEAR, reason=self.reason, advice=self.advice, failure=self.failure)


def needs_a_file(error: str) -> bool:
    return _FILE_ERROR.search(error) is not None


def headline(error: str) -> str:
    """Its first line. The row has the name of the file already."""
    return _PLACE.sub(r"line \1: ", error.partition("\n")[0])
