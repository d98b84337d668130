"""The records that `explore` returns: the figures of all runs, and their decision tree."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tornei.inputs.scales import Value
from tornei.tracing.record import Line, Trace


@dataclass
class Decision:
    """A node of the decision tree. A leaf has no branches.

    The values are distinct, except that the key of a search may equal one. Only matches whose
    outcome is open are nodes, but `worst` counts the wasted ones too.
    """

    left: str = ""  # The letters of the two items, as the source has them, or their fixed values.
    right: str = ""
    operator: str = ""
    line: int = 0
    # By how the left item stands to the right: "<" or ">", and in a search "=" or "≠".
    branches: dict[str, "Decision"] = field(default_factory=dict)
    results: list[str] = field(default_factory=list)  # Of a leaf: letters, or values as text.
    leaves: int = 0  # The number of leaves at or below it.
    worst: int = 0  # The most matches of any whole run that passes through it.
    successes: int = 0  # Those of its leaves at which a search has found its key.


class Goal(NamedTuple):
    """A known problem that the results solve on every input."""

    name: str  # As `--expect` spells it.
    description: str  # Such as "finds the largest".
    optimum: int  # The fewest matches that any method needs in its worst case.
    exact: bool = True  # False where only a lower bound is known.

    @property
    def bound(self) -> str:
        """The right name for its figure."""
        return "optimum" if self.exact else "lower bound"


class Limits(NamedTuple):
    """No input takes fewer matches than `floor`, or more than `ceiling`."""

    floor: int
    ceiling: int


class LineCount(NamedTuple):
    mean: Fraction
    worst: int


@dataclass(repr=False)
class Exploration:
    subject: str
    input: str  # The shape, as --input spells it.
    options: str  # All the options that would repeat it.
    size: int  # The number of `?`s.
    paths: int | None  # None when they were not all followed. The mean is then sampled.
    best: int  # The fewest matches that were found. `best_exact` says that none has fewer.
    worst: int  # Likewise the most, with `exact`.
    mean: Fraction
    best_input: list[Value]
    worst_input: list[Value]
    distribution: dict[int, Fraction]  # The share of the orderings that take each count.
    wasted: Fraction | None  # The mean number of wasted matches.
    by_line: dict[Line, LineCount]
    examples: tuple[str, str]  # The best and the worst input, as --input spells them.
    trace_worst: Callable[[bool], Trace]  # Traces the worst input, with steps if asked.
    dialect: str = ""
    goal: Goal | None = None
    limits: Limits | None = None  # If they were proved without following every path.
    successful_mean: Fraction | None = None  # Of a search. `mean` is then that of its failures.
    sampled: int = 0  # The number of inputs that were run, if not all paths were.
    reason: str | None = None  # Why not all paths were followed.
    errors: int = 0  # The paths or samples that end in an error.
    remarks: list[str] = field(default_factory=list)
    grow_tree: Callable[[], Decision] | None = None

    def __repr__(self) -> str:
        figures = f"best {self.best_in_words}, mean {self.mean}, worst {self.worst_in_words}"
        return f"<exploration of {self.subject}: {figures}>"

    @property
    def exact(self) -> bool:
        """Whether `worst` is the true worst case."""
        return self.paths is not None or bool(self.limits and self.limits.ceiling == self.worst)

    @property
    def best_exact(self) -> bool:
        return self.paths is not None or bool(self.limits and self.limits.floor == self.best)

    @property
    def best_in_words(self) -> str:
        return "at most " * (not self.best_exact) + f"{self.best:,}"

    @property
    def worst_in_words(self) -> str:
        return "at least " * (not self.exact) + f"{self.worst:,}"

    @cached_property
    def tree(self) -> Decision | None:
        """The decision tree, which is built when it is first asked for, or None if sampled."""
        return self.grow_tree() if self.grow_tree else None

    @property
    def by_routine(self) -> dict[str, Fraction]:
        """The mean number of matches in each routine. The main body has an empty name."""
        means: dict[str, Fraction] = {}
        for line, count in self.by_line.items():
            means[line.routine] = means.get(line.routine, 0) + count.mean
        return means


@dataclass
class Growth:
    """Holds one exploration for each value of n."""

    subject: str
    sizes: dict[int, Exploration]

    @property
    def remarks(self) -> list[str]:
        return [*dict.fromkeys(text for found in self.sizes.values() for text in found.remarks)]


@dataclass
class SideBySide:
    """Holds the explorations of several subjects, each at one size or each at the same sizes."""

    parts: list[Exploration] | list[Growth]

    @property
    def remarks(self) -> list[str]:
        return [f"{part.subject}: {text}" for part in self.parts for text in part.remarks]
