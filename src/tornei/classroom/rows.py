"""What `check` finds out about one file, and about them all."""

import re
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from tornei.proof.verdict import DIFFERS, PROVED, TESTED
from tornei.tracing.record import Trace

UNCLEAR, ERROR = "unclear", "error"
COMPILES, UNIT, UNSUPPORTED = "compiles", "unit", "unsupported"
STATUSES = (PROVED, TESTED, DIFFERS, UNCLEAR, COMPILES, UNIT, UNSUPPORTED, ERROR)
_PLACE = re.compile(r"^.*?:(\d+): ")


class Typed(NamedTuple):
    """Values of an input that have one role, such as "count" or "data"."""

    text: str
    role: str


@dataclass(frozen=True)
class Failure:
    """An input on which the program does not give what is due."""

    input: list[object]  # Every value read, and then those of a tracked variable.
    spelled: str  # The same, as --input spells it.
    typed: list[Typed]  # The same again, by role.
    printed: str  # The part of the output that is the answer.
    due: str
    stop: str = ""  # A run-time error, or that it does not end.
    output: str = ""  # All of it.
    command: str = ""  # That shows it again.
    line: int | None = None  # Of the source: where it stops, or writes the wrong answer.
    trace: Trace | None = field(default=None, compare=False)  # Of the run, if it is short.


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
    answer: str = ""  # What was taken as the answer, in the pupil's own words.
    unchecked: list[str] = field(default_factory=list)  # What else the program works out.
    reason: str = ""  # Why it is unclear, an error, or not proved.
    advice: str = ""  # The option that would settle it.
    choices: dict[str, str] = field(default_factory=dict)  # For each --results, what it picks.
    checked: str = ""  # What was tried.
    remarks: list[str] = field(default_factory=list)
    failure: Failure | None = None
    counts: Counts | None = None
    excerpt: str = ""  # A compile error in full.
    options: str = ""  # Those that would repeat what was worked out.
    command: str = ""  # The whole `tornei verify`, where one can.
    source: str = field(default="", repr=False)
    meanings: dict[str, str] = field(default_factory=dict, repr=False)  # Its words, by answer.

    @property
    def question(self) -> str:
        """What introduces the advice. To accept a lapse is a judgement, and no missing fact."""
        return "if you accept that" if self.advice.startswith("--accept") else "to settle it"

    @property
    def alternatives(self) -> list[str]:
        """Each option of the advice that can be pasted, with what it picks if that is known."""
        picks = [f"--results={choice} for {phrase}" for choice, phrase in self.choices.items()]
        return picks or (re.split(" or (?=--)", self.advice) if self.advice[:2] == "--" else [])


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
    """We cannot tell, for this reason. The advice is the option that would settle it."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(reason)
        self.row = Row(UNCLEAR, reason=reason, advice=advice)


def headline(error: str) -> str:
    """Give the first line of an error, without the file's name, which the row has already."""
    return _PLACE.sub(r"line \1: ", error.partition("\n")[0])


def line_of(error: str) -> int | None:
    return int(found[1]) if (found := _PLACE.match(error)) else None
