"""What is run: a shape whose `?`s are numbered and have their domains, and how a run ends."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import count
from operator import itemgetter
from typing import Any

from tornei.subjects.domains import Domain
from tornei.subjects.inputs import Entry, Fixed, Shape, Wild, fixed
from tornei.subjects.rows import Reader, Reading, Rows
from tornei.subjects.unknowns import Oracle, Text
from tornei.tracing.record import Trace

# Of two subjects, the one with the lower rank sets the form of the input.
PROGRAM, SCRIPT, ROUTINE, FUNCTION = range(4)
USUAL_SIZE = 5  # Of a list or an array that nothing gives a length.
Case = Sequence[Any]  # A value for each slot.


@dataclass(frozen=True)
class Slot(Wild):
    """A `?` for one simple value, and its place in a case."""

    index: int = 0


class Role(Enum):
    VALUE = auto()
    VAR = auto()
    EXTENT = auto()  # The count of an array, or one of its ends, which a port may leave out.
    OUTPUT = auto()  # Output only. A port need not take it, and if it does it gets a blank.


@dataclass(frozen=True)
class Argument:
    """A parameter or a global of the Pascal routine that sets the form of the call."""

    name: str
    template: Any  # Its value in lists and dicts, with Slots for the values of a case.
    entries: tuple[Entry, ...]
    role: Role = Role.VALUE
    is_global: bool = False


@dataclass(frozen=True)
class Call:
    arguments: list[Argument]
    results: list[str]  # The names of what comes back. The routine's own value has none.
    is_precondition: bool = False


@dataclass(frozen=True)
class Plan:
    shape: Shape  # As it is shown.
    slots: Shape  # The same with one Slot for each simple value.
    domains: list[Domain] = field(default_factory=list)
    kinds: list[Domain] = field(default_factory=list)  # The types that the domains are parts of.
    call: Call | None = None
    seed: int = 0
    remarks: list[str] = field(default_factory=list)  # On what the shape leaves out.
    rows: Rows = ()

    def filled(self, case: Case, *, pinned: bool = False) -> Shape:
        """The shape with values for its `?`s. `pinned` keeps each a `?`, as `?3..3`."""

        def filled(entry: Entry) -> Entry:
            if not isinstance(entry, Slot):
                return entry
            value = fixed(case[entry.index])
            return Wild(value, value) if pinned else value

        return _mapped(self.slots, filled)

    @property
    def is_fixed(self) -> bool:
        return all(domain.size == 1 for domain in self.domains)

    def for_precondition(self) -> "Plan":
        """It gets the arguments that a port does, and gives one value."""
        return replace(self, call=self.call and Call(self.call.arguments, [""], True))

    def values(self, case: Case) -> list[Any]:
        """Every value that is read, the fixed ones too."""
        template = [each.guess if isinstance(each, Fixed) else each for each in self.slots.entries]
        return _list_filler(template)(case)


def _mapped(shape: Shape, change: Callable[[Entry], Entry]) -> Shape:
    groups = (replace(group, entries=tuple(map(change, group.entries))) for group in shape.groups)
    return Shape(tuple(groups))


def numbered(shape: Shape) -> Shape:
    indices = count()

    def number(entry: Entry) -> Entry:
        if isinstance(entry, Fixed):
            return entry
        return Slot(entry.low, entry.high, entry.holes, next(indices))

    return _mapped(shape, number)


def slots_in(entries: Iterable[Entry]) -> list[Slot]:
    return [entry for entry in entries if isinstance(entry, Slot)]


def pin(shape: Shape, positions: Iterable[int]) -> Shape:
    """The shape with the values at these positions as `?`s that can be nothing else."""
    chosen, position = set(positions), count()

    def pinned(entry: Entry) -> Entry:
        return (
            Wild(entry, entry) if next(position) in chosen and isinstance(entry, Fixed) else entry
        )

    return _mapped(shape, pinned)


def as_typed(entries: Iterable[Entry]) -> list[Any]:
    """A template for the lines that a program reads."""
    return [entry.text if isinstance(entry, Fixed) else entry for entry in entries]


def some_values(entries: Iterable[Entry]) -> list[str]:
    """The text of one input, for when the types are not known yet."""
    return [
        each.text if isinstance(each, Fixed) else each.low.text if each.low else str(position)
        for position, each in enumerate(entries, 1)
    ]


def filler(template: Any) -> Callable[[Case], Any]:
    """What makes a copy of the template, with the values of a case for its Slots."""
    kind = type(template)
    if kind is Slot:
        return itemgetter(template.index)
    if kind is list:
        return _list_filler(template)
    if isinstance(template, dict):
        names, parts = list(template), _list_filler(list(template.values()))
        return lambda case: kind(zip(names, parts(case)))  # noqa: B905 (it is slower with `strict`)
    return lambda case: template


def _list_filler(template: list[Any]) -> Callable[[Case], list[Any]]:
    """Most lists have their Slots side by side, and can take them as one slice of the case."""
    if not any(type(part) is list or isinstance(part, dict) for part in template):
        places = [at for at, part in enumerate(template) if type(part) is Slot]
        start, stop = (places[0], places[-1] + 1) if places else (0, 0)
        first = template[start].index if places else 0
        taken = slice(first, first + stop - start)
        if [template[at].index for at in places] == list(range(taken.start, taken.stop)):
            before, after = template[:start], template[stop:]
            return lambda case: [*before, *case[taken], *after]
    parts = list(map(filler, template))
    if len(parts) == 1:
        (only,) = parts
        return lambda case: [only(case)]
    return lambda case: [part(case) for part in parts]


@dataclass(slots=True)
class Outcome:
    """How one run ended. In a search for paths it may hold unknowns."""

    output: str | Text
    results: list[Any]  # What a program writes after its last data item, or a call gives back.
    error: str | None = None
    endless: bool = False  # It spent its budget of steps or of time.
    starved: bool = False  # Its error is that the input ran out.
    exit_code: int = 0
    lines: Sequence[int] = ()  # Where a program wrote each result.
    branches: frozenset[int] = frozenset()  # The sites of those that Pascal took.
    hidden: str | None = None  # What it used that is no part of its input.
    files: dict[str, bytes] | None = None  # Those that it wrote.
    in_place: bool = False  # A function returned None, so its list stands for its result.

    @property
    def has_ended(self) -> bool:
        return self.error is None and not self.endless


class Runner(ABC):
    """A subject that is ready to run the cases of one plan."""

    name: str
    is_call: bool  # A routine or a function, and not a program or a script.
    is_python: bool
    impurity: str | None = None  # What rules out any proof.
    sight: str | None = None  # What rules out a proof by paths.
    wants_data = False  # It is a call that takes arguments.
    wants_text = True  # Whether a run on unknowns must keep its output.
    steps = 0  # The budget of one run, where the subject can count them.

    @abstractmethod
    def run(self, case: Case) -> Outcome: ...

    @abstractmethod
    def run_unknown(self, oracle: Oracle) -> Outcome: ...

    @abstractmethod
    def trace(self, case: Case, *, steps: bool = False) -> Trace: ...

    @abstractmethod
    def constants(self) -> Iterable[Any]:
        """The numbers and texts in its source."""

    def reset(self) -> None:
        """Forget whatever earlier runs left behind."""
        return

    def overflows(self, case: Case) -> bool:
        return False

    def changed_arguments(self, case: Case) -> list[str]:
        """The value parameters whose lists or records it changes, as Pascal never does."""
        return []

    def unreached(self) -> list[str]:
        """The Pascal branches that no run has taken."""
        return []

    def line_of(self, site: Any) -> tuple[str, int, str]:
        """The file, line and routine of a site that it gave an oracle."""
        return tuple(site)


class Subject(ABC):
    name: str  # With no folder.
    spec: str | None  # How the command line names it, if it can.
    is_python: bool
    rank: int
    dialect = ""
    code_page = ""
    remarks: Sequence[str] = ()
    splits_lines = False

    @abstractmethod
    def sketch(self, shape: Shape | None) -> Plan:
        """A plan with no domains yet. With no shape, the subject works one out."""

    @abstractmethod
    def types(self, plan: Plan, *, ascii_only: bool) -> dict[int, Domain]:
        """By slot, the domain of the type that takes it, as far as this subject says."""

    @abstractmethod
    def runner(self, plan: Plan) -> Runner: ...

    @abstractmethod
    def trace(self, given: Shape | str, *, steps: bool = False) -> Trace:
        """One run on values, or on a text as standard input."""

    def reader(self, plan: Plan) -> Reader:
        """What tells how it takes the plan's values on certain lines."""
        return lambda lines: Reading()

    def data_positions(self, shape: Shape) -> list[int]:
        """Which values of a shape that has no `?` are data."""
        return list(range(len(shape.entries)))

    def options(self) -> list[tuple[str, str]]:
        """Those that it was loaded with, as the command line spells them."""
        return []

    @property
    def reads_input(self) -> bool:
        """Whether it may need input, so that `trace` must wait for it."""
        return True

    @property
    def takes_names(self) -> bool:
        """Whether `a=` in its input is a name, and not a value."""
        return True
