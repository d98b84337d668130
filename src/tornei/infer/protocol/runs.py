"""What one observed run shows: which values came from outside, and what was done with each."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from tornei.emit.probe import OutOfSteps
from tornei.inputs.domains import Domain
from tornei.inputs.scales import Strings
from tornei.subjects.subject import Subject
from tornei.tracing.items import Item

Scalar = int | float | str
REST = "rest"  # The part of an origin that gives all the further words of a line.
_FEW_VALUES, _MOST_WORK = 20, 5000
_MOST_CONSTANTS, _MOST_VARIABLES = 64, 2  # Of the values that one origin is compared with.


class Role(Enum):
    """What a program does with one value of its input."""

    DATA = "data"
    COUNT = "count"
    SENTINEL = "sentinel"
    REPLY = "reply"  # To a menu, or to "again?".
    OTHER = "other"  # Data outside the list that a route was narrowed to, such as a name.


class Origin(NamedTuple):
    """Where values come from. It stays the same when a constant of the program is changed."""

    path: tuple[int, ...] = ()  # The places in the source of a read and of the calls around it.
    variable: str = ""  # Or else the tracked variable that the values are stored in.
    part: str = ""  # A field of that variable, or a word of the line that was read.

    @property
    def is_typed(self) -> bool:
        return not self.variable


class Input(Item):
    """A value that was typed, or that a tracked variable got from Random, a literal or a file."""

    def __init__(self, index: int, origin: Origin, value: Scalar, role: Role) -> None:
        super().__init__(index, value)
        self.origin, self.role, self.text = origin, role, str(value)
        self.uses: set[Hashable] = set()  # The sites that tested it, computed with it or wrote it.
        self.is_worked_on = False  # More was done with it than to test it against constants.
        self.is_computed = False  # Outside a test.
        self.is_redrawn = False  # It was found equal to an earlier value, and never used again.
        self.shares_line = False  # It is on the same line as the value before it.
        self.follows_unused = 0  # How many values just before it were still unused as it came.
        self.printed = 0  # The length of the output as it came.


Operand = Scalar | Input


@dataclass
class Usage:
    """What was done with the values of one origin, in all runs so far. One run skips some tests."""

    labels: list[Scalar] = field(default_factory=list)  # They were tested for being equal to these.
    limits: list[Scalar] = field(default_factory=list)  # And for being above or below these.
    is_computed: bool = False  # They were used other than to compare and to write.
    meets_variables: bool = False  # Some of those labels or limits were no literals.
    indices: tuple[int, int] | None = None  # The bounds of an array that they index.

    def __bool__(self) -> bool:
        """Tell whether any test, but a match, can have depended on them."""
        return bool(self.labels or self.limits or self.is_computed)


@dataclass
class Run:
    """The record of one run, which an Observer fills in as the run goes."""

    usages: defaultdict[Origin, Usage]  # The Observer's.
    inputs: list[Input] = field(default_factory=list)
    output: str = ""
    error: str | None = None
    has_ended: bool = False  # By itself or by an error, and not for want of input or of steps.
    is_starved: bool = False  # It asked for a value and got none.
    # Each test of an input: its site and its outcome. The search for replies seeks new ones.
    coverage: set[tuple[Hashable, Hashable]] = field(default_factory=set)
    # The origins of two inputs whose order was asked, and the site that asked.
    matches: set[tuple[Origin, Origin, Hashable]] = field(default_factory=set)

    shown: set[Origin] = field(default_factory=set)  # Written after a match.
    writers: set[Hashable] = field(default_factory=set)  # The sites that wrote a value.
    answers: int = 0  # How many values it wrote that were no inputs.
    written_after: int = -1  # How many inputs had come when the last value was written.
    has_gone_on: bool = False  # It has worked on an older input since the last one came.
    work: int = 0  # How often it has compared, computed with or written a value.

    @cached_property
    def typed(self) -> list[Input]:
        return [value for value in self.inputs if value.origin.is_typed]

    @cached_property
    def texts(self) -> list[str]:
        return [value.text for value in self.typed]

    @cached_property
    def trail(self) -> list[Origin]:
        """The origin of each typed value, which shows the path that the run took."""
        return [value.origin for value in self.typed]

    @cached_property
    def visits(self) -> Counter[Origin]:
        return Counter(value.origin for value in self.inputs)

    @cached_property
    def data(self) -> list[Input]:
        return [value for value in self.inputs if value.role is Role.DATA and not value.is_redrawn]

    @cached_property
    def matched(self) -> set[Origin]:
        return {origin for left, right, _ in self.matches for origin in (left, right)}

    def read_at(self, origin: Origin) -> list[Input]:
        return [value for value in self.inputs if value.origin == origin]

    def printed_after(self, position: int) -> str | None:
        return self.output[self.typed[position].printed :] if position < len(self.typed) else None

    def arrive(self, origin: Origin, value: Scalar, role: Role, printed: int = 0) -> Input:
        arrival = Input(len(self.inputs), origin, value, role)
        for older in reversed(self.inputs[-4:]):
            if older.uses:
                break
            arrival.follows_unused += 1
        arrival.printed, self.has_gone_on = printed, False
        self.inputs.append(arrival)
        return arrival

    @property
    def hangs(self) -> bool:
        """Whether it has done more with a few small values than any exercise needs."""
        return self.work > _MOST_WORK and len(self.inputs) <= _FEW_VALUES

    def _note_work(self) -> None:
        """Give a hang up early, since watched work costs far more than a delay loop's steps do."""
        self.work += 1
        if self.hangs:
            raise OutOfSteps

    def _note_match(self, site: Hashable, left: Input, right: Input, is_equality: bool) -> None:
        """Record a comparison of two inputs."""
        if left is right:
            return
        later = left if left.index > right.index else right
        is_redrawn = is_equality and left.value == right.value and not later.origin.is_typed
        later.is_redrawn = later.is_redrawn or (is_redrawn and not later.uses - {site})
        for value in (left, right):
            value.uses.add(site)
            value.is_worked_on = self.has_gone_on = True
            value.is_redrawn &= is_equality
        if not is_equality:
            self.matches.add((left.origin, right.origin, site))

    def note_comparison(
        self,
        site: Hashable,
        left: Operand,
        right: Operand,
        is_equality: bool,
        has_literal: bool = True,
    ) -> None:
        self._note_work()
        if not isinstance(left, Input):
            left, right = right, left
        assert isinstance(left, Input)
        if isinstance(right, Input):
            return self._note_match(site, left, right, is_equality)
        left.uses.add(site)
        usage = self.usages[left.origin]
        usage.meets_variables |= not has_literal
        met = usage.labels if is_equality else usage.limits
        if right not in met and len(met) < (_MOST_CONSTANTS if has_literal else _MOST_VARIABLES):
            met.append(right)
        return None

    def note_computation(self, site: Hashable, value: Input, *, in_a_test: bool) -> None:
        self._note_work()
        value.uses.add(site)
        value.is_computed |= not in_a_test
        value.is_worked_on |= not in_a_test
        self.usages[value.origin].is_computed = True
        self.has_gone_on |= value is not self.inputs[-1]

    def note_write(self, site: Hashable, value: Input | None) -> None:
        """Record that the program wrote an input or, for None, another value that is no literal."""
        self.written_after = len(self.inputs)
        self.writers.add(site)
        self._note_work()
        self.answers += not value
        if value:
            value.uses.add(site)
            value.is_worked_on, value.is_redrawn = True, False
            self.shown.update([value.origin] if self.matches else [])


class Typist(ABC):
    """Decides what is typed in one run."""

    @abstractmethod
    def type(self, origin: Origin, *, may_end: bool) -> tuple[str, Role] | None:
        """Give the next value, None for the end of the input, or raise OutOfInput to give up.

        With `may_end`, the program is asking whether there is more.
        """

    @abstractmethod
    def rest_of_line(self, origin: Origin) -> list[Origin]:
        """Give an origin for each further word of a line that a script splits."""


class Observer(ABC):
    """Runs one subject again and again, with every input carrying its origin."""

    def __init__(self, subject: Subject, constants: list[Scalar]) -> None:
        self.subject = subject
        self.constants = constants  # The numbers and texts in its source.
        self.kinds: dict[Origin, Domain] = {}  # The type that each origin's values are read as.
        self.numerals: dict[Origin, Domain] = {}  # The numbers that texts from there are made into.
        self.usages: defaultdict[Origin, Usage] = defaultdict(Usage)
        self.longest_array: int | None = None
        self.reads_to_line_end = False
        self.is_costly = False  # Each run takes so long to set up that only a few can be made.

    @abstractmethod
    def observe(self, typist: Typist, steps: int, seed: int) -> Run:
        """Make one run of at most so many steps. Another seed gives other random values."""

    def is_text(self, origin: Origin) -> bool:
        return origin in self.kinds and isinstance(self.kinds[origin].scale, Strings)
