"""The record of one run. It holds all that a picture needs, so it outlives its program."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from tornei.emit.probe import EQUAL, GREATER, LESS, MATCH, OPERATORS
from tornei.tracing.items import Item, Operand, value_of
from tornei.tracing.known import KnownOrder
from tornei.tracing.log import WIDTH, rows, tally

# Wasted matches are looked for until a run passes either of these.
MOST_JUDGED_MATCHES = 100_000
MOST_JUDGED_ITEMS = 1_000
MOST_IN_A_SHORT_RUN = 10_000  # Comparisons.


class Site(NamedTuple):
    """A place in a source. Lines and columns count from 1, and the end column is exclusive."""

    file: str  # A key of Trace.sources, if its text is known.
    line: int  # 0 inside a function that has no source, such as `sorted`.
    column: int
    end_line: int
    end_column: int
    routine: str  # Empty in the main body.
    operator: str = ""  # Of a comparison, in Pascal's spelling: = <> < <= > >= in


class Comparison(NamedTuple):
    """One comparison. Each operand is an Item or a plain value, and the set of an `in` is text.

    Where neither is an item, both are None unless the run was recorded with its steps.
    """

    number: int  # Among all comparisons, from 1.
    site: Site
    left: Operand
    right: Operand
    truth: bool
    match: int | None = None  # Its number among the matches, from 1, if it is one.
    wasted: bool = False

    @property
    def outcome(self) -> int:
        """LESS, EQUAL or GREATER: how the left value of a match stands to the right one."""
        return EQUAL if self.tie else GREATER if self._left_wins() else LESS

    @property
    def tie(self) -> bool:
        return bool(value_of(self.left) == value_of(self.right))

    @property
    def asks_equality(self) -> bool:
        return self.site.operator in ("=", "<>")

    @property
    def shows_order(self) -> bool:
        """Whether it shows which is larger, as a failed test for equality does not."""
        return self.tie or not self.asks_equality

    @property
    def winner(self) -> Item:
        """The larger item of a match. In a tie, the one that the program's test took for it."""
        winner: Item = self.left if self._left_wins() else self.right
        return winner

    @property
    def loser(self) -> Item:
        loser: Item = self.right if self._left_wins() else self.left
        return loser

    def _left_wins(self) -> bool:
        if self.asks_equality:
            return bool(value_of(self.left) >= value_of(self.right))
        return bool(OPERATORS[self.site.operator] & GREATER) == self.truth


class Result(NamedTuple):
    label: str  # The words written before it on its line, or a parameter's name. May be empty.
    value: Operand
    item: Item | None  # If it is a copy of one.


class Reference(NamedTuple):
    """A variable of one call, or a part of it. It is the value of a var parameter."""

    call: int
    variable: str
    cell: str = ""
    label: str = ""


class Store(NamedTuple):
    """A cell of a variable gets a value, or has its first one."""

    after: int  # The number of comparisons before it.
    site: Site
    routine: str  # That owns the variable. Empty for a global.
    variable: str
    cell: str  # Empty, or such as "[3]" or "[3].name". Every index is a number.
    value: Operand  # An Item, a plain value, a Reference, or None if the cell is gone.
    call: int = 0  # That owns the variable, as an index into `Steps.calls`.
    label: str = ""  # The cell as the source spells it, such as "[Red]", if that is otherwise.
    name: str = ""  # Of the value, if it is a member of an enumeration.
    is_move: bool = False  # It puts an item into an array, and not for the first time.


@dataclass
class Call:
    routine: str  # Empty for the main body.
    parent: int
    arguments: dict[str, str] = field(default_factory=dict)  # As text, by parameter.
    result: str = ""
    printed: str = ""  # The start of what it wrote itself.


@dataclass
class Steps:
    """The stores, the calls and the output of a run, which it is replayed from."""

    stores: list[Store] = field(default_factory=list)
    printed: list[int] = field(default_factory=list)  # By comparison: the output's length so far.
    complete: bool = True  # False if the run went on past the limit on steps.
    calls: list[Call] = field(default_factory=list)  # The main body is the first. None in format 1.
    running: list[int] = field(default_factory=list)  # By comparison: the call that makes it.
    # By the number of a comparison of members of an enumeration, their names.
    names: dict[int, tuple[str, str]] = field(default_factory=dict)
    moves: int | None = None  # None unless every move of the run was seen.


class Counts(NamedTuple):
    matches: int = 0
    with_constants: int = 0  # Comparisons of an item with anything that is not one.
    others: int = 0

    @property
    def comparisons(self) -> int:
        return sum(self)


class Line(NamedTuple):
    file: str
    line: int
    routine: str


@dataclass(repr=False)
class Trace:
    subject: str  # Its name with no folder, such as "stnd.pas" or "port.py:top_two".
    language: str  # "pascal" or "python"
    dialect: str  # Empty for Python.
    sources: dict[str, str]
    sites: list[Site]
    items: list[Item]
    log: list[Operand]  # See `tracing.log`, and read it by `events`.
    results: list[Result]
    output: str
    error: str | None = None  # What stopped the run, if it did not end by itself.
    remarks: list[str] = field(default_factory=list)
    steps: Steps | None = None
    rerun: Callable[[], "Trace"] | None = None  # Records the same run with its steps.

    def __repr__(self) -> str:
        return f"<trace of {self.subject}: {self.matches} matches, {self.comparisons} comparisons>"

    @property
    def comparisons(self) -> int:
        return len(self.log) // WIDTH

    @property
    def matches(self) -> int:
        return self.counts.matches

    @property
    def is_short(self) -> bool:
        """Whether it is cheap enough to be run again, unasked, for its steps."""
        return self.comparisons <= MOST_IN_A_SHORT_RUN

    @cached_property
    def with_steps(self) -> "Trace":
        """The same run with its steps, if it has them or can be run again."""
        return self.rerun() if self.rerun and not self.steps else self

    @cached_property
    def moves(self) -> int | None:
        """How often a short sort in Pascal copies an item into an array. Otherwise None."""
        written = sum(result.item is not None for result in self.results)
        is_sort = self.language == "pascal" and written >= len(self.items) > 1
        if is_sort and self.matches and (self.steps or self.is_short) and self.with_steps.steps:
            return self.with_steps.steps.moves
        return None

    @cached_property
    def counts(self) -> Counts:
        return Counts(*map(sum, zip(*self.by_line.values(), strict=True)))

    @cached_property
    def by_line(self) -> dict[Line, Counts]:
        lines: dict[Line, list[int]] = {}
        for (index, kind), times in tally(self.log).items():
            site = self.sites[index]
            lines.setdefault(Line(site.file, site.line, site.routine), [0, 0, 0])[kind] += times
        return {line: Counts(*lines[line]) for line in sorted(lines)}

    @property
    def events(self) -> Iterator[Comparison]:
        """Every comparison in order, made as it is asked for."""
        detector, matches = _WasteDetector(), 0
        for number, (site, kind, left, right, truth) in enumerate(rows(self.log), 1):
            matches += kind == MATCH
            match = matches if kind == MATCH else None
            event = Comparison(number, self.sites[site], left, right, truth, match)
            is_wasted = match and match <= MOST_JUDGED_MATCHES and detector.is_wasted(event)
            yield event._replace(wasted=True) if is_wasted else event

    def first_matches(self, most: int | None = None) -> list[Comparison]:
        return list(islice((event for event in self.events if event.match), most))

    @cached_property
    def wasted(self) -> int | None:
        """The number of wasted matches, or None if the run is too large to tell."""
        if self.matches > MOST_JUDGED_MATCHES or len(self.items) > MOST_JUDGED_ITEMS:
            return None
        return sum(event.wasted for event in self.events)


@dataclass
class Traces:
    """Holds the runs of several subjects on one input."""

    runs: list[Trace]

    @property
    def have_the_same_items(self) -> bool:
        return len({repr(run.items) for run in self.runs}) == 1

    @property
    def remarks(self) -> list[str]:
        return [f"{run.subject}: {remark}" for run in self.runs for remark in run.remarks]


class _WasteDetector:
    """Finds the matches whose outcome earlier ones had settled, for as long as that is cheap."""

    def __init__(self) -> None:
        self._order = KnownOrder()
        self._indices: dict[Item, int] = {}

    def is_wasted(self, match: Comparison) -> bool:
        indices = self._indices
        if len(indices) > MOST_JUDGED_ITEMS:
            return False
        winner = indices.setdefault(match.winner, len(indices))
        loser = indices.setdefault(match.loser, len(indices))
        wasted = self._order.settles(winner, loser)
        if match.shows_order:
            self._order.learn(winner, loser)
        return wasted
