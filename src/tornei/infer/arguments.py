"""Shares the values of `--input` out among a routine's parameters, and fills in the rest."""

from collections.abc import Iterator
from dataclasses import replace

from tornei.errors import LimitError, TorneiError
from tornei.infer.extents import Extents
from tornei.infer.first_index import reads_from_zero
from tornei.inputs.plan import (
    USUAL_SIZE,
    Argument,
    Assignment,
    Call,
    Passing,
    Plan,
    numbered,
    pin,
    slots_in,
)
from tornei.inputs.shapes import MOST_VALUES, Entry, Fixed, Group, Shape, Wildcard, fixed
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Variable
from tornei.program import values
from tornei.program.values import name_key
from tornei.subjects.pascal.forms import Form, has_a_pointer
from tornei.subjects.pascal.parts import element_count, first_index, leaves
from tornei.subjects.pascal.routines import RoutineSubject
from tornei.subjects.pascal.untyped import names_a_file

_LONGEST_OPEN_ARRAY = 300  # It has no capacity, so it is tried with more than a byte can count.
_LONGEST_SAMPLED = 1000
_FILE_NAME = "FILE.DAT"  # Any text could be a path, at which a port would then write.


def plan_of_call(
    subject: RoutineSubject, shape: Shape, size: int = USUAL_SIZE, *, pinned: bool = False
) -> Plan:
    """Plan a call, with no domains yet. `pinned` makes a slot of each given value that is data."""
    shared = Arguments(subject, shape, size)
    shown = Shape(tuple(shared.groups.values()))
    if pinned:
        owners = [variable for variable, group in shared.groups.items() for _ in group.entries]
        data = [at for at, owner in enumerate(owners) if owner not in shared.extents.steering]
        return replace(plan_of_call(subject, pin(shown, data)), shape=shown)
    slots = numbered(Shape(tuple(shared.expanded().values())))
    assignment = shared.assignment(dict(zip(shared.groups, slots.groups, strict=True)))
    variables = dict.fromkeys([*subject.routine.signature.parameters, *shared.groups])
    arguments = [_argument(subject, variable, assignment, shared.extents) for variable in variables]
    results = [""] * bool(subject.routine.result) + [
        out.name for out in subject.outputs(assignment)
    ]
    call = Call(arguments, results, wholes=frozenset(whole_results(subject, arguments)))
    plan = Plan(shown, slots, call=call, remarks=list(shared.remarks()), gap=shared.gap)
    return replace(plan, assignments={subject.routine: assignment})


def whole_results(subject: RoutineSubject, arguments: list[Argument]) -> Iterator[str]:
    """Name the results that a port may return alone, as a record, a list or None."""
    signature, has_lent = subject.routine.signature, Passing.LENT in {a.passing for a in arguments}
    if isinstance(signature.result, types.Pointer) or (has_lent and signature.result):
        yield ""
    for parameter in signature.parameters:
        if parameter.mode is Mode.VAR and isinstance(parameter.type, types.Pointer):
            yield parameter.name


def _argument(
    subject: RoutineSubject, variable: Variable, assignment: Assignment, extents: Extents
) -> Argument:
    name, type_, program = variable.name, variable.type, subject.program
    if (group := assignment.groups.get(variable)) is None:
        blank = values.to_python(values.blank(type_, program), type_, program)
        return Argument(name, blank, (), Passing.OUTPUT)
    passing = Passing.VAR if variable.mode is Mode.VAR else Passing.VALUE
    if variable in extents.steering and isinstance(group.entries[0], Fixed):
        passing = Passing.EXTENT
    elif variable.is_parameter and subject.forms.is_changed_in_place(variable):
        passing = Passing.LENT
    elif variable in subject.given_state:
        passing = Passing.STATE
    template = subject.binding(variable, group).template
    argument = Argument(name, template, group.entries, passing, not variable.is_parameter)
    if not isinstance(type_, types.Array) or len(template) == type_.length:
        return argument
    skipped = first_index(group, type_) - type_.index.low
    blank = values.to_python(values.blank(type_.element, program), type_.element, program)
    margins = [blank] * skipped, [blank] * (type_.length - skipped - len(template))
    count = assignment.counts.get(variable)
    return replace(argument, margins=margins, count=count.name if count else "")


def assignment_for(subject: RoutineSubject, plan: Plan) -> Assignment:
    """Share out, by position, the slots of a plan that another subject made."""
    groups = _renamed(subject, plan) if plan.call else (Group(tuple(slots_in(plan.slots.entries))),)
    shared = Arguments(subject, Shape(groups))
    if any(type(entry) is Wildcard for group in shared.groups.values() for entry in group.entries):
        raise TorneiError(f"{subject.name} takes more values than the other side does")
    return shared.assignment(shared.expanded())


def _renamed(subject: RoutineSubject, plan: Plan) -> tuple[Group, ...]:
    """Give the groups of another routine's call the names of this routine's parameters."""
    assert plan.call
    given = [given for given in plan.call.arguments if given.passing is not Passing.OUTPUT]
    pairs, ours = list(zip(given, plan.slots.groups, strict=True)), subject.parameters
    theirs = [(argument, group) for argument, group in pairs if not argument.is_global]
    if len(theirs) != len(ours):
        steering = Extents(ours, subject.nodes).steering
        theirs = [pair for pair in theirs if pair[0].passing is not Passing.EXTENT]
        ours = [parameter for parameter in ours if parameter not in steering]
    if len(theirs) != len(ours):
        raise TorneiError(f"{subject.name} cannot take ({', '.join(a.name for a in given)})")
    renamed = [_for(parameter, group) for parameter, (_, group) in zip(ours, theirs, strict=True)]
    return (*renamed, *(group for argument, group in pairs if argument.is_global))


def _for(variable: Variable, group: Group) -> Group:
    type_, first = variable.type, group.first_index
    has_it = first is not None and isinstance(type_, types.Array) and type_.index.low <= first
    return replace(group, name=variable.name, first_index=first if has_it else None, width=1)


class Arguments:
    """`groups` has one for each parameter that takes a value, in order, then for named globals."""

    def __init__(self, subject: RoutineSubject, shape: Shape, size: int = USUAL_SIZE) -> None:
        self._subject, self._size, parameters = subject, size, subject.parameters
        given = {self._variable(group.name): group for group in shape.groups if group.name}
        if len(given) < sum(bool(group.name) for group in shape.groups):
            raise TorneiError("--input names a parameter twice")
        variables = list(dict.fromkeys([*parameters, *given, *subject.given_state]))
        self._forms = {own: subject.forms.form_of(own, given.get(own)) for own in variables}
        passed = [variable for variable in variables if variable not in subject.given_state]
        buffers = [variable for variable in passed if self._forms[variable].has_a_count]
        self.extents = Extents(passed, subject.nodes, buffers)
        loose = [entry for group in shape.groups if not group.name for entry in group.entries]
        given |= self._share(loose, [taker for taker in parameters if taker not in given])
        self._forms |= {own: subject.forms.form_of(own, group) for own, group in given.items()}
        self._given = {variable: replace(given[variable], name=variable.name) for variable in given}
        self.capacities: list[int] = []  # Of the arrays whose lengths were left to `size`.
        for variable in sorted(variables, key=self._is_array, reverse=True):
            self._given[variable] = self._given.get(variable) or self._usual(variable)
        self.groups = {variable: self._given[variable] for variable in variables}

    def expanded(self) -> dict[Variable, Group]:
        return {own: _expanded(group, self._plain(own)) for own, group in self.groups.items()}

    @property
    def gap(self) -> str:
        """Says which values of the parameters no case has, if there are any."""
        forms = (self._subject.forms.form_of(*pair) for pair in self.groups.items())
        gaps = (*(form.gap for form in forms), self._subject.gap, self._sharing())
        return next(filter(None, gaps), "")

    def _sharing(self) -> str:
        """Name the pointers that no case makes equal, if the routine may ask whether they are."""
        names = [own.name for own in self.groups if has_a_pointer(own.type)]
        is_asked = len(names) > 1 and any(map(_compares_pointers, self._subject.nodes))
        return f"{' and '.join(names)} never point to the same variable" * is_asked

    def _plain(self, variable: Variable) -> types.Type:
        return self._forms[variable].plain

    def _is_array(self, variable: Variable) -> bool:
        return isinstance(self._plain(variable), types.Sequence)

    def assignment(self, groups: dict[Variable, Group]) -> Assignment:
        return Assignment(groups, {array: count for count, array in self.extents.counts.items()})

    def remarks(self) -> Iterator[str]:
        """Warn where the values skip an element 0 that the routine seems to use."""
        for array, group in () if self.extents.ends else self.groups.items():
            name, is_placed = array.name, group.first_index is not None
            type_ = self._plain(array)
            skips = not is_placed and first_index(_expanded(group, type_), type_) > 0
            if skips and self._starts_at_zero(array):
                yield f"The values fill {name} from index 1. To start at 0, write {name}[0..k]=."

    def _takes(self) -> str:
        names = ", ".join(parameter.name for parameter in self._subject.parameters)
        return f"{self._subject.routine.name} takes ({names})"

    def _variable(self, name: str) -> Variable:
        for parameter in self._subject.routine.signature.parameters:
            if name_key(parameter.name) == name_key(name):
                if parameter.output_only:
                    raise TorneiError(f"--input names {name}, which is output only")
                return parameter
        try:
            return self._subject.program.find_global(name)
        except TorneiError:
            raise TorneiError(f"--input names {name}, no global, and {self._takes()}") from None

    def _share(self, entries: list[Entry], takers: list[Variable]) -> dict[Variable, Group]:
        """Give values with no names to the parameters in order. Arrays take the surplus."""
        if not entries:
            return {}
        for chosen in (takers, [taker for taker in takers if taker not in self.extents.steering]):
            forms = {taker: self._forms[taker] for taker in chosen}
            if (shared := _shares(entries, forms)) and self._is_consistent(shared):
                return shared
        advice = 'name them, as in "a=3 1 2 n=3"'
        raise TorneiError(f"--input has {len(entries)} values, and {self._takes()}: {advice}")

    def _is_consistent(self, shared: dict[Variable, Group]) -> bool:
        """Tell whether each count or upper end that was taken from the values fits their number."""
        sizes = {Fixed(str(len(shared[array].entries))) for array in filter(self._is_array, shared)}
        counts = shared.keys() & {*self.extents.counts, *self.extents.ends[1:]}
        return not sizes or all(shared[count].entries[0] in sizes for count in counts)

    def _usual(self, variable: Variable) -> Group:
        type_ = self._plain(variable)
        if variable in self.extents.steering:
            return Group((Fixed(str(self._extent(variable))),), variable.name)
        if isinstance(type_, types.String) and names_a_file(variable, self._subject.nodes):
            return Group((fixed(_FILE_NAME[: type_.capacity]),), variable.name)
        if not isinstance(type_, types.Sequence):
            return Group((Wildcard(),) * bool(leaves(type_)), variable.name)
        size = self._usual_size(variable)
        width = leaves(type_.element) // max(1, leaves(_base(type_)))
        is_part = isinstance(type_, types.Array) and size < type_.length
        first = 0 if is_part and self._starts_at_zero(variable) else None
        return Group(_repeated((Wildcard(),), size * width), variable.name, first, True, width or 1)

    def _starts_at_zero(self, array: Variable) -> bool:
        subject, count = self._subject, self.assignment({}).counts.get(array)
        seen = reads_from_zero(subject.program, subject.routine, array, count) if count else None
        return self.extents.starts_at_zero(array.type) if seen is None else seen

    def _extent(self, variable: Variable) -> int:
        """Return the value of a count, or of an end, for the array as it is given."""
        extents = self.extents
        array = extents.counts.get(variable) or extents.arrays[0]
        group = _expanded(self._given[array], type_ := self._plain(array))
        size = element_count(group, type_)
        if variable in extents.counts:
            return size
        return first_index(group, type_) + (size - 1) * extents.ends.index(variable)

    def _usual_size(self, array: Variable) -> int:
        length = getattr(self._plain(array), "length", None)
        count, is_passed = self.assignment({}).counts.get(array), array in self.extents.arrays
        if count in self._given:
            entry = self._given[count].entries[-1]
            most = entry if isinstance(entry, Fixed) else entry.high
            if most and type(most.guess) is int:
                return max(0, min(most.guess, length or MOST_VALUES))
        if length is not None and not count and not (self.extents.ends and is_passed):
            return int(length)
        capacity = self._capacity(array, count)
        if not self._given.keys() & self.extents.steering:
            self.capacities.append(capacity)
        return min(self._size, capacity)

    def _capacity(self, array: Variable, count: Variable | None) -> int:
        type_, steering = array.type, [count] if count else self.extents.ends
        room = self._forms[array].capacity or _LONGEST_OPEN_ARRAY
        if isinstance(type_, types.Array):
            is_spare = type_.index.low == 0 and not self._starts_at_zero(array)
            room = min(max(type_.length - is_spare, 1), _LONGEST_SAMPLED)
        return min(room, *(getattr(variable.type, "high", room) for variable in steering), room)


def _compares_pointers(node: tree.Node) -> bool:
    sides = (node.left, node.right) if isinstance(node, tree.Comparison) else ()
    return bool(sides) and all(
        isinstance(side.type, types.Pointer) and not isinstance(side, tree.Literal)
        for side in sides
    )


def _expanded(group: Group, type_: types.Type) -> Group:
    """Give the group an entry for each simple value. A bare `?` is a whole record or array."""
    entries, is_sequence = group.entries, isinstance(type_, types.Sequence)
    if len(entries) == 1 and type(entries[0]) is Wildcard and not group.repeated:
        entries = _repeated(entries, leaves(type_))
    elif is_sequence and all(entry == Wildcard() for entry in entries):
        entries = _repeated(entries, leaves(_base(type_)))
    unit = leaves(type_.element if isinstance(type_, types.Sequence) else type_)
    if len(entries) % max(unit, 1) or (not is_sequence and len(entries) != unit):
        due = f"{unit} for each element" if is_sequence else unit
        raise TorneiError(f"--input has {len(entries)} values for {group.name}, which takes {due}")
    if group.width > 1 and len(group.entries) // group.width * unit != len(entries):
        part = str(group).partition("=")[0]
        raise TorneiError(f"--input gives {len(group.entries)} values for {part}")
    return replace(group, entries=entries, repeated=is_sequence, width=max(unit, 1))


def _repeated(entries: tuple[Entry, ...], times: int) -> tuple[Entry, ...]:
    if len(entries) * times > MOST_VALUES:
        raise LimitError(f"the input is past the limit of {MOST_VALUES:,} values")
    return entries * times


def _base(type_: types.Type) -> types.Type:
    return _base(type_.element) if isinstance(type_, types.Sequence) else type_


def _shares(entries: list[Entry], takers: dict[Variable, Form]) -> dict[Variable, Group] | None:
    arrays = [taker for taker in takers if isinstance(takers[taker].plain, types.Sequence)]
    is_whole = len(entries) == len(takers) and all(type(entry) is Wildcard for entry in entries)
    sizes = {
        taker: 1 if is_whole else leaves(takers[taker].plain)
        for taker in takers
        if taker not in arrays
    }
    surplus = len(entries) - sum(sizes.values())
    if surplus < 0 or (surplus % len(arrays) if arrays else surplus):
        return None
    shared, start = {}, 0
    for taker in takers:
        size = sizes[taker] if taker in sizes else surplus // len(arrays)
        shared[taker] = Group(tuple(entries[start : start + size]), repeated=taker in arrays)
        start += size
    return shared
