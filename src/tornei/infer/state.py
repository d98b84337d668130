"""Pairs the variables in which a unit and its port keep their state.

State is input and result. If both sides keep all of it in variables of the same names and forms,
each case gives those any values. Otherwise a proof would be about one state only, so there is none.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence, Sized
from dataclasses import replace
from enum import Enum
from functools import cached_property, lru_cache
from operator import attrgetter

from tornei.analysis.queries import all_parts_of, has_variants
from tornei.errors import TorneiError
from tornei.inputs.plan import Data, Plan
from tornei.ir import types
from tornei.ir.symbols import Variable
from tornei.program.pointers import UNSPECIFIED
from tornei.program.values import Record, name_key, named_fields
from tornei.subjects.data import as_data
from tornei.subjects.pascal.forms import leads_back
from tornei.subjects.pascal.parts import leaves
from tornei.subjects.pascal.routines import RoutineSubject
from tornei.subjects.python import changes, hosting
from tornei.subjects.python.functions import Function
from tornei.subjects.subject import Subject

_MOST_GIVEN = 300  # Simple values of state, in one case.


class SharedVariables:
    """What one routine and its port have to do with state."""

    def __init__(self, routine: RoutineSubject, port: Subject) -> None:
        self._routine, self._port, self._state = routine, port, routine.state
        self._own = self._state.inputs(routine.routine) | self._state.outputs(routine.routine)

    @cached_property
    def _by_key(self) -> dict[str, Variable]:
        """The variables whose names tell them from all others, and from the parameters."""
        variables = [v for m in self._routine.program.tree.modules for v in m.block.variables]
        taken = self._routine.routine.signature.parameters
        keys = Counter(name_key(variable.name) for variable in (*variables, *taken))
        return {name_key(v.name): v for v in variables if keys[name_key(v.name)] == 1}

    @cached_property
    def _used(self) -> set[str]:
        """The keys of the variables that the port uses."""
        if isinstance(port := self._port, Function):
            return _keys(changes.variables_used(port))
        assert isinstance(port, RoutineSubject)
        return _keys(port.state.inherited(port.routine) | port.state.written(port.routine))

    @cached_property
    def _kept(self) -> Collection[Variable | changes.PortVariable]:
        """The port's variables that an earlier call can have changed, or a later one may see."""
        if isinstance(port := self._port, RoutineSubject):
            return port.state.inputs(port.routine) | port.state.outputs(port.routine)
        assert isinstance(port, Function)
        changeable = _keys(self._state.changeable)
        kept = {
            own
            for own in changes.variables_used(port)
            if (name_key(own.name) in changeable and not changes.is_code(own.value))
            or _is_an_empty_container(own.value)
        }
        others = [other.function for other in self.ported.values() if isinstance(other, Function)]
        changers = [
            *others,
            *changes.entry_points(port),
            *[port.function] * (port.function not in others),
        ]
        return kept | changes.variables_changed(port, *changers)

    @cached_property
    def kept(self) -> set[str]:
        return _keys(self._kept)

    @cached_property
    def ported(self) -> dict[str, Subject]:
        """The ports of the unit's public routines, by the names of those."""
        assert isinstance(self._port, Function | RoutineSubject)
        found = {}
        for routine in self._routine.public_routines:
            try:
                found[routine.name] = self._port.unit[routine.name]
            except TorneiError:
                continue
        return found

    @cached_property
    def _involved(self) -> list[Variable]:
        theirs = {self._by_key[key] for key in self.kept & self._by_key.keys()}
        return sorted(self._own | theirs & self._state.changeable, key=attrgetter("name"))

    @cached_property
    def compared(self) -> list[Variable]:
        """The paired variables that either side may change, and that other code may then read."""
        outputs = self._state.outputs(self._routine.routine)
        port, changed = self._port, self._used
        if isinstance(port, Function):
            changed = _keys(changes.variables_changed(port, port.function))
        observed = (variable for variable in self._involved if variable in self._state.observed)
        results = (own for own in observed if own in outputs or name_key(own.name) in changed)
        return list(filter(self._is_paired, results))

    @cached_property
    def given(self) -> list[Variable]:
        """The variables that each case gives a value, which are all that matter or none."""
        given, room = [], _MOST_GIVEN
        for variable in sorted(self._involved, key=lambda variable: variable not in self._own):
            is_fit = self._is_paired(variable) and _can_be_given(variable.type)
            is_fit = is_fit or self._is_a_hook(variable)
            if is_fit and (size := leaves(self._routine.forms.form_of(variable).plain)) <= room:
                given.append(variable)
                room -= size
            elif variable in self._state.observed:
                return []
        is_all = not self._left_out(self._involved) and not self._is_reached_otherwise(given)
        return given if is_all else []

    def _left_out(self, variables: list[Variable]) -> set[str]:
        """Name what the port keeps besides its twins of these variables."""
        keys, port = _keys(variables), self._port

        def is_a_twin(own: Variable | changes.PortVariable) -> bool:
            if isinstance(own, Variable) or not isinstance(port, Function):
                return name_key(own.name) in keys
            is_its_own = own.home == id(port.variables) and port.find_global(own.name) == own.name
            return is_its_own and name_key(own.name) in keys

        return {own.name for own in self._kept if not is_a_twin(own)}

    def _is_reached_otherwise(self, given: list[Variable]) -> bool:
        """Tell whether the port could still see the values that a case replaces."""
        if not given or not isinstance(port := self._port, Function):
            return False
        return changes.are_aliased(port, {port.find_global(own.name) or "" for own in given})

    @property
    def gap(self) -> str:
        """Says what the port reads that no case varies, or what the clock has decided."""
        if spoilt := self._state.inherited(self._routine.routine) & self._state.spoilt:
            names = ", ".join(sorted(variable.name for variable in spoilt))
            return f"the initialisation takes {names} from the clock, Random or a file" * bool(
                spoilt & {*self.given}
            )
        names = ", ".join(sorted(self._left_out(self.given)))
        return names and f"{self._port.name} uses {names}, which an earlier call can have changed"

    def _is_a_hook(self, variable: Variable) -> bool:
        """Tell whether it is a function variable of both sides, which the unit's user sets."""
        is_function = isinstance(variable.type, types.Signature) and variable.type.result
        if not is_function or self._state.is_private(variable):
            return False
        if isinstance(self._port, Function) and not self._port.find_global(variable.name):
            return False
        is_read_only = variable not in self._state.written(self._routine.routine)
        return is_read_only and name_key(variable.name) in self._by_key.keys() & self._used

    def _is_paired(self, variable: Variable) -> bool:
        if self._by_key.get(name_key(variable.name)) is not variable or variable.alias:
            return False
        if isinstance(port := self._port, Function):
            name = port.find_global(variable.name)
            if name is None or name_key(name) in map(name_key, port.heading.names):
                return False
            data, failure = hosting.hosted(_data_of, port.variables[name])
            return not failure and _has_the_form(data, variable.type)
        assert isinstance(port, RoutineSubject)
        try:
            twin = port.program.find_global(variable.name)
        except TorneiError:
            return False
        return not twin.alias and _outline(twin.type) == _outline(variable.type)


def with_compared_state(subjects: Sequence[Subject], plan: Plan) -> Plan:
    """Add to a plan the variables whose last values are results."""
    first, port = subjects[0], subjects[-1]
    if not isinstance(first, RoutineSubject) or port is first or not plan.call:
        return plan
    assert isinstance(port, Function | RoutineSubject)
    calls = {part.call.routine for part in plan.series if part.call}
    pairs = [(first.unit[name], port.unit[name]) for name in calls] or [(first, port)]
    compared = {variable for pair in pairs for variable in shared_by(*pair).compared}
    if plan.series:
        compared -= first.state.spoilt
    results = {name for part in plan.series or [plan] if part.call for name in part.call.results}
    names = sorted({variable.name for variable in compared} - results)
    return replace(plan, call=replace(plan.call, shared_globals=tuple(names)))


@lru_cache(maxsize=64)
def shared_by(routine: Subject, port: Subject) -> SharedVariables:
    assert isinstance(routine, RoutineSubject)
    return SharedVariables(routine, port)


def _data_of(value: Data) -> Data:
    return UNSPECIFIED if hasattr(value, "__next__") else as_data(value)  # That would drain it.


def _keys(variables: Iterable[Variable | changes.PortVariable]) -> set[str]:
    return {name_key(variable.name) for variable in variables}


def _is_an_empty_container(value: object) -> bool:
    return isinstance(value, Sized) and not isinstance(value, Hashable) and not len(value)


def _can_be_given(type_: types.Type) -> bool:
    """Tell whether any values make sense together. Those of linked records do not."""
    return not isinstance(type_, types.Pointer) and not any(
        has_variants(part)
        or isinstance(part, types.DynamicArray | types.Signature | types.Text | types.File)
        or (isinstance(part, types.Pointer) and (not part.target or leads_back(part)))
        for part in all_parts_of(type_)
    )


def _outline(type_: types.Type) -> list[tuple[type, int]]:
    return [(type(part), getattr(part, "length", 0)) for part in all_parts_of(type_)]


def _has_the_form(data: Data, type_: types.Type) -> bool:
    """Tell whether a port's variable is of the Pascal's kind. A list that grows is no array."""
    match type_:
        case types.Char() | types.String():
            return isinstance(data, str | bytes)
        case types.Enumeration():
            return isinstance(data, Enum | int)
        case types.Ordinal() | types.Real():
            return isinstance(data, int | float)
        case types.Set():
            return isinstance(data, frozenset)
        case types.Array() if isinstance(data, list | bytes):
            return len(data) == type_.length and _has_the_form(data[0], type_.element)
        case types.DynamicArray():
            return isinstance(data, list)
        case types.Record() if isinstance(data, dict):
            theirs = {name_key(str(name)): part for name, part in dict.items(data)}
            ours = {name_key(name): field.type for name, field in named_fields(type_).items()}
            return ours.keys() == theirs.keys() and all(
                theirs[key] is UNSPECIFIED or _has_the_form(theirs[key], ours[key]) for key in ours
            )
        case types.Pointer(target=target) if target:
            return data is None or type(data) is Record or _has_the_form(data, target)
    return False
