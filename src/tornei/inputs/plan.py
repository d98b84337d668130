"""A plan is a shape that is ready to run: each `?` has a number and a domain.

A case gives one value for each `?` of a plan, in the order of their numbers.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import count, islice
from operator import itemgetter
from typing import Any, TypeAlias

from tornei.inputs.domains import Domain
from tornei.inputs.rows import Rows
from tornei.inputs.scales import Value
from tornei.inputs.shapes import Entry, Fixed, Group, Shape, Wildcard, fixed
from tornei.ir.symbols import Routine, Variable
from tornei.runtime.codepage import CodePage

USUAL_SIZE = 5  # The length of a list or an array that nothing gives a length.

Case = list[Value]
# A simple value, or lists and dicts of them. Which it is depends on the subject, not on our code.
Data: TypeAlias = Any


@dataclass(frozen=True)
class Slot(Wildcard):
    """A `?` for one simple value, with its place in a case."""

    index: int = 0


@dataclass(frozen=True)
class Made:
    """The template of a value that is built from other values, as a tree is from its nodes."""

    build: Callable[[Data], Data]
    parts: Data


class Passing(Enum):
    """What an argument is to the routine that takes it."""

    VALUE = auto()
    VAR = auto()
    EXTENT = auto()  # The count of an array, or one of its ends, which a port may leave out.
    OUTPUT = auto()  # Output only. A port need not take it, and if it does it gets a blank.
    LENT = auto()  # It leads to something that is changed in place, as a pointer or a file does.
    STATE = auto()  # A global that both sides have. It is never a parameter of the port.


@dataclass(frozen=True)
class Argument:
    """A parameter or a named global of a call."""

    name: str
    template: Data  # Its value, with Slots in place of the values of a case.
    entries: tuple[Entry, ...]
    passing: Passing = Passing.VALUE
    is_global: bool = False
    # Of an array that is given in part: the blank elements before that part, and after it.
    margins: tuple[Sequence[Data], Sequence[Data]] = ((), ())
    count: str = ""  # The name of the argument that says how long that part is.


@dataclass(frozen=True)
class Call:
    """The form of a call to a Pascal routine, which its port must follow."""

    arguments: list[Argument]
    results: list[str]  # The names of what comes back. The routine's own value has an empty one.
    is_precondition: bool = False
    shared_globals: tuple[str, ...] = ()  # Those that it changes and that both sides have.
    # The results that must not be taken apart: a pointer that is returned may look like a tuple.
    wholes: frozenset[str] = frozenset()
    routine: str = ""  # Its name, if it is another than the subject, in a series.
    is_guarded: bool = True  # Whether the precondition is meant for this call.


@dataclass(frozen=True)
class Assignment:
    """The entries of a plan that each parameter or named global of one routine gets."""

    groups: dict[Variable, Group]  # With one entry for each simple value.
    counts: dict[Variable, Variable]  # For an array, the parameter that holds its length.


@dataclass(frozen=True)
class Plan:
    shape: Shape  # As it is shown to the user.
    slots: Shape  # The same, with one Slot for each simple value.
    domains: list[Domain] = field(default_factory=list)
    types: list[Domain] = field(default_factory=list)  # The whole type that each domain is part of.
    call: Call | None = None  # If a Pascal routine sets the form of the input.
    assignments: Mapping[Routine, Assignment] = field(default_factory=dict)
    series: tuple["Plan", ...] = ()  # Of each call. A case has their values one after the other.
    rows: Rows = ()
    code_page: CodePage = field(default_factory=CodePage)  # For a port that works on bytes.
    seed: int = 0
    remarks: list[str] = field(default_factory=list)
    gap: str = ""  # Why its cases are not all that its shape stands for, so nothing can be proved.

    def filled(self, case: Case, *, pinned: bool = False) -> Shape:
        """Return the shape with values for its `?`s. `pinned` keeps each a `?`, as in `?3..3`."""

        def filled(entry: Entry) -> Entry:
            if not isinstance(entry, Slot):
                return entry
            value = fixed(case[entry.index])
            return Wildcard(value, value) if pinned else value

        return self.slots.mapped(filled)

    @property
    def is_fixed(self) -> bool:
        """Whether the plan has only one case."""
        return all(domain.size == 1 for domain in self.domains)

    def for_precondition(self) -> "Plan":
        """Return the plan of a precondition, which is called as a port is and gives one value."""
        parts = {id(part): part.for_precondition() for part in self.series}
        call = Call(self.call.arguments, [""], True) if self.call and self.call.is_guarded else None
        return replace(self, call=call, series=tuple(parts[id(part)] for part in self.series))

    @property
    def calls(self) -> int:
        return len(self.series) or 1

    @property
    def is_built(self) -> bool:
        """Whether an argument is built from real values, so that no symbolic one can stand in."""
        return any(_is_built(own.template) for own in (self.call.arguments if self.call else ()))

    @property
    def result_names(self) -> list[str]:
        """Name the results of a call, or of each call of a series."""
        if not self.series:
            return self.call.results if self.call else [""]
        routines = [routine for routine, _ in self.slots.calls]
        named = zip(routines, self.series, strict=True)
        return [name or routine for routine, part in named for name in part.result_names]

    def values(self, case: Case) -> list[Value]:
        """Return every value that is read, the fixed ones too."""
        entries = self.slots.entries
        return _list_filler([e.guess if isinstance(e, Fixed) else e for e in entries])(case)

    def split(self, case: Case) -> list[Case]:
        """Return the values of each call of a series."""
        values = iter(case)
        return [[*islice(values, len(part.domains))] for part in self.series] or [case]


def _is_built(template: Data) -> bool:
    parts = dict.values(template) if isinstance(template, dict) else template
    is_whole = isinstance(template, list | dict)
    return any(map(_is_built, parts)) if is_whole else type(template) is Made


def in_series(plans: Sequence[Plan], subject: str) -> Plan:
    """Return the plan of these calls, made one after the other with no fresh start between."""
    routines = [(plan.call and plan.call.routine) or subject for plan in plans]

    def joined(shapes: list[Shape]) -> Shape:
        # Calls of one routine need not name it, since a parameter that comes again starts the next.
        if {*routines} == {subject} and shapes[1:] and all(shape.groups for shape in shapes):
            return Shape(tuple(group for shape in shapes for group in shape.groups))
        return Shape.of_calls(zip(routines, shapes, strict=True))

    return Plan(
        joined([plan.shape for plan in plans]),
        numbered(joined([plan.slots for plan in plans])),
        [domain for plan in plans for domain in plan.domains],
        [type_ for plan in plans for type_ in plan.types],
        Call([], []),
        series=tuple(plans),
        code_page=plans[0].code_page,
        seed=plans[0].seed,
        gap="a series of calls leads to only some states",
    )


def describe_ranges(plan: Plan) -> str:
    """Say what each `?` stands for, or nothing if none has a choice of values."""
    labels: dict[Domain, list[str]] = {}
    for group in plan.slots.groups:
        for slot in slots_in(group.entries):
            labels.setdefault(plan.domains[slot.index], []).append(group.name or "?")
    if all(domain.size == 1 for domain in labels):
        return ""
    if len(labels) == 1:
        return f"each ? is {next(iter(labels))}"
    ranges = [f"{', '.join(dict.fromkeys(names))}: {domain}" for domain, names in labels.items()]
    return "; ".join(ranges[:6] + ["…"] * (len(ranges) > 6))


def numbered(shape: Shape) -> Shape:
    """Return the shape with a Slot for each `?`."""
    indices = count()

    def number(entry: Entry) -> Entry:
        if isinstance(entry, Fixed):
            return entry
        return Slot(entry.low, entry.high, entry.holes, next(indices))

    return shape.mapped(number)


def slots_in(entries: Iterable[Entry]) -> list[Slot]:
    return [entry for entry in entries if isinstance(entry, Slot)]


def pin(shape: Shape, positions: Iterable[int]) -> Shape:
    """Mark the values at these positions as data, by making each a `?` of just one value."""
    chosen, position = set(positions), count()

    def pinned(entry: Entry) -> Entry:
        if next(position) in chosen and isinstance(entry, Fixed):
            return Wildcard(entry, entry)
        return entry

    return shape.mapped(pinned)


def as_typed(entries: Iterable[Entry]) -> list[Data]:
    """Return a template for the values that a program reads."""
    return [entry.text if isinstance(entry, Fixed) else entry for entry in entries]


def some_values(entries: Iterable[Entry]) -> list[str]:
    """Return the text of one input of this shape, for use before its types are known."""
    return [
        entry.text if isinstance(entry, Fixed) else entry.low.text if entry.low else str(position)
        for position, entry in enumerate(entries, 1)
    ]


def filler(template: Data) -> Callable[[Case], Data]:
    """Return a function that copies the template, with the values of a case for its Slots."""
    kind = type(template)
    if kind is Slot:
        return itemgetter(template.index)
    if kind is list:
        return _list_filler(template)
    if kind is Made:
        given = filler(template.parts)
        return lambda case: template.build(given(case))
    if isinstance(template, dict):
        names, parts = list(template), _list_filler(list(template.values()))
        return lambda case: kind(zip(names, parts(case)))  # noqa: B905 (it is slower with `strict`)
    return lambda case: template


def _list_filler(template: list[Data]) -> Callable[[Case], list[Data]]:
    # Most lists have their Slots side by side, and can take them as one slice of the case.
    if not any(isinstance(part, list | dict | Made) for part in template):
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
