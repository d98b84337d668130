"""Share the values of an `--input` out among a routine's parameters and the globals that it names."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tornei.errors import LimitError, TorneiError
from tornei.program import Program
from tornei.semantics import tree, types
from tornei.semantics.symbols import Routine, Variable
from tornei.subjects.data import name_key
from tornei.subjects.inputs import MOST_VALUES, Entry, Fixed, Group, Shape, Wild
from tornei.subjects.pascal.survey import unconverted
from tornei.subjects.plan import USUAL_SIZE

_COUNT_NAMES = {"n", "count", "cnt", "len", "length", "size", "num", "nr", "dim"}
_FIRST_NAMES = {"lo", "low", "l", "left", "first", "start"}
_LAST_NAMES = {"hi", "high", "r", "right", "last", "stop"}


def leaves(type_: types.Type) -> int:
    """The number of simple values in one of this type."""
    if isinstance(type_, types.Array):
        return type_.length * leaves(type_.element)
    if isinstance(type_, types.Record):
        return sum(leaves(field.type) for field in fields_of(type_))
    return USUAL_SIZE * leaves(type_.element) if isinstance(type_, types.Sequence) else 1


def fields_of(record: types.Record) -> list[types.Field]:
    if record.arrangement.variants:
        raise TorneiError(f"tornei cannot make up a value of {record}, which has variants")
    return [each for each in record.fields.values() if each is not getattr(record, "tag", None)]


def first_index(group: Group, type_: types.Type) -> int:
    """Where the values of a group go in an array: from 1, unless they fill it or it has no 1."""
    if not isinstance(type_, types.Array):
        return 0
    low, high = type_.index.bounds
    count = len(group.entries) // leaves(type_.element)
    first = group.first_index
    if first is None:
        first = 1 if low <= 1 and count <= high and isinstance(type_.index, types.Integer) else low
    if first < low or first + count - 1 > high:
        raise TorneiError(
            f"--input gives {count} values for {group.name}, which is {type_.describe()}"
        )
    return first


@dataclass
class Arranger:
    program: Program
    routine: Routine
    nodes: list[tree.Node]

    def __post_init__(self) -> None:
        self.inputs = [each for each in self.routine.signature.parameters if not each.output_only]
        self.counts = dict(self._counts(self.inputs))

    @property
    def steering(self) -> list[Variable]:
        """Those that say which part of an array is meant, and so are not data."""
        return [*self.counts, *self.ends(self.inputs)]

    def _counts(self, variables: list[Variable]) -> Iterator[tuple[Variable, Variable]]:
        """Each count with its array: the nearest one before it, or else the first."""
        arrays = [each for each in variables if isinstance(each.type, types.Sequence)]
        limits = {
            part.variable
            for node in self.nodes
            if isinstance(node, tree.For)
            for part in tree.walk(node.first, node.last)
            if isinstance(part, tree.VariableRef)
        }
        integers = [each for each in variables if isinstance(each.type, types.Integer)]
        integers = [each for each in integers if each not in self.ends(variables)]
        named = [each for each in integers if name_key(each.name) in _COUNT_NAMES]
        likely = (
            named
            if len(named) >= len(arrays)
            else [e for e in integers if e in named or e in limits or e.name[0] in "nmNM"]
        )
        for count in likely[: len(arrays)]:
            before = [each for each in arrays if variables.index(each) < variables.index(count)]
            arrays.remove(array := before[-1] if len(before) == 1 else arrays[0])
            yield count, array

    def ends(self, variables: list[Variable]) -> list[Variable]:
        """The `lo` and `hi` of a part of an array, if there are both."""
        integers = [each for each in variables if isinstance(each.type, types.Integer)]
        ends = [
            [e for e in integers if name_key(e.name) in names]
            for names in (_FIRST_NAMES, _LAST_NAMES)
        ]
        has_array = any(isinstance(each.type, types.Sequence) for each in variables)
        return [ends[0][0], ends[1][0]] if all(ends) and has_array else []

    def arrange(self, shape: Shape | None) -> list[tuple[Variable, Group]]:
        """A group for each parameter that takes a value, in order, and then for the globals."""
        groups = shape.groups if shape else ()
        given = {self._variable(group.name): group for group in groups if group.name}
        if len(given) < sum(bool(group.name) for group in groups):
            raise TorneiError("--input names a parameter twice")
        loose = [entry for group in groups if not group.name for entry in group.entries]
        given |= self._share(loose, [each for each in self.inputs if each not in given])
        variables = [*self.inputs, *(each for each in given if each not in self.inputs)]
        self.counts = dict(self._counts(variables))
        given = {each: replace(group, name=each.name) for each, group in given.items()}
        for variable in sorted(
            variables, key=lambda each: not isinstance(each.type, types.Sequence)
        ):
            given[variable] = given.get(variable) or self._usual(variable, given, variables)
        return [(variable, given[variable]) for variable in variables]

    def _variable(self, name: str) -> Variable:
        for parameter in self.routine.signature.parameters:
            if name_key(parameter.name) == name_key(name):
                if parameter.output_only:
                    raise TorneiError(
                        f"{self.routine.name} only writes {parameter.name}: give it no value"
                    )
                return parameter
        try:
            return self.program.find_global(name)
        except TorneiError:
            takes = ", ".join(each.name for each in self.inputs)
            raise TorneiError(
                f"--input names {name}, which is no global, and {self.routine.name} takes ({takes})"
            ) from None

    def _share(self, entries: list[Entry], takers: list[Variable]) -> dict[Variable, Group]:
        """Values with no names go to the parameters in order, and arrays take the surplus."""
        if not entries:
            return {}
        for chosen in (takers, [each for each in takers if each not in self.steering]):
            shared = _shares(entries, chosen)
            if shared and all(
                _can_count(shared, count, array) for count, array in self.counts.items()
            ):
                return shared
        takes = ", ".join(each.name for each in takers)
        raise TorneiError(
            f"--input has {len(entries)} values, and {self.routine.name} takes ({takes}). "
            'Name them, as in "a=3 1 2 n=3".'
        )

    def _usual(
        self, variable: Variable, given: dict[Variable, Group], variables: list[Variable]
    ) -> Group:
        name, type_, ends = variable.name, variable.type, self.ends(variables)
        if variable in self.counts or variable in ends:
            array = self.counts.get(variable) or next(
                e for e in variables if isinstance(e.type, types.Sequence)
            )
            group = expanded(given[array], array.type)
            first, size = (
                first_index(group, array.type),
                len(group.entries) // leaves(array.type.element),
            )  # type: ignore[attr-defined]
            value = size if variable in self.counts else first + (size - 1) * ends.index(variable)
            return Group((Fixed(str(value)),), name)
        if not isinstance(type_, types.Sequence):
            return Group((Wild(),), name)
        size = self._usual_size(variable, given, bool(ends))
        first = 0 if size < getattr(type_, "length", 0) and self._starts_at_zero(type_) else None
        unit = 1 if isinstance(_base(type_), types.Record) else leaves(_base(type_))
        return Group(
            (Wild(),) * (size * leaves(type_.element) // leaves(_base(type_)) * unit),
            name,
            first,
            True,
        )

    def _usual_size(self, array: Variable, given: dict[Variable, Group], has_ends: bool) -> int:
        length = getattr(array.type, "length", math.inf)
        counts = [count for count, its_array in self.counts.items() if its_array is array]
        if (
            counts
            and counts[0] in given
            and isinstance(entry := given[counts[0]].entries[0], Fixed)
        ):
            return (
                int(min(max(entry.guess, 0), length, MOST_VALUES))
                if type(entry.guess) is int
                else 0
            )
        is_open = bool(counts) or has_ends or length == math.inf
        size = int(min(USUAL_SIZE, length) if is_open else length)
        if size * leaves(array.type.element) > MOST_VALUES:  # type: ignore[attr-defined]
            raise LimitError(
                f"{array.name} is past the limit of {MOST_VALUES:,} values: give --input"
            )
        return size

    def _starts_at_zero(self, type_: types.Type) -> bool:
        if not isinstance(type_, types.Array) or type_.index.low != 0:
            return False
        stored = {node.target for node in self.nodes if isinstance(node, tree.Assign)}
        starts = [
            node.index
            for node in self.nodes
            if isinstance(node, tree.Element) and node not in stored
        ]
        starts += [
            end
            for node in self.nodes
            if isinstance(node, tree.For)
            for end in (node.first, node.last)
        ]
        is_one_short = any(
            isinstance(node, tree.For)
            and node.first.span.text == "1"
            and node.last.span.text.replace(" ", "").endswith("-1")
            for node in self.nodes
        ) and not any(
            isinstance(node, tree.For) and isinstance(unconverted(node.last), tree.VariableRef)
            for node in self.nodes
        )
        return is_one_short or any(
            getattr(unconverted(each), "value", None) == 0 for each in starts
        )


def _base(type_: types.Type) -> types.Type:
    return _base(type_.element) if isinstance(type_, types.Sequence) else type_


def _shares(entries: list[Entry], takers: list[Variable]) -> dict[Variable, Group] | None:
    arrays = [each for each in takers if isinstance(each.type, types.Sequence)]
    is_whole = len(entries) == len(takers) and all(type(entry) is Wild for entry in entries)
    sizes = {each: 1 if is_whole else leaves(each.type) for each in takers if each not in arrays}
    surplus = len(entries) - sum(sizes.values())
    if surplus < 0 or (surplus % len(arrays) if arrays else surplus):
        return None
    shared, start = {}, 0
    for taker in takers:
        size = sizes[taker] if taker in sizes else surplus // len(arrays)
        shared[taker] = Group(
            tuple(entries[start : start + size]), taker.name, None, taker in arrays
        )
        start += size
    return shared


def _can_count(shared: dict[Variable, Group], count: Variable, array: Variable) -> bool:
    if count not in shared or array not in shared:
        return True
    return shared[count].entries[0] == Fixed(str(len(shared[array].entries)))


def expanded(group: Group, type_: types.Type) -> Group:
    """With one entry for each simple value. A bare `?` is a whole record, or alone a whole array."""
    entries, base = group.entries, _base(type_)
    if len(entries) == 1 and type(entries[0]) is Wild and not group.repeated:
        entries *= min(leaves(type_), MOST_VALUES)
    elif isinstance(type_, types.Sequence) and all(entry == Wild() for entry in entries):
        entries *= leaves(base)
    is_array = isinstance(type_, types.Sequence)
    unit = leaves(type_.element) if isinstance(type_, types.Sequence) else leaves(type_)
    if len(entries) % max(unit, 1) or (not is_array and len(entries) != unit):
        due = f"{unit} for each element" if is_array else str(unit)
        raise TorneiError(
            f"--input gives {len(entries)} values for {group.name}, which takes {due}"
        )
    return replace(group, entries=entries, repeated=is_array)
