"""A Pascal procedure or function as a subject. Each case starts from the state after initialisation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from tornei.errors import TorneiError
from tornei.program import Program, values
from tornei.runtime.errors import Halt, OutOfInput, PascalError
from tornei.runtime.host import Host
from tornei.runtime.memory import padding
from tornei.semantics import types
from tornei.semantics.naming import snake_case
from tornei.semantics.symbols import Mode, Routine, Variable
from tornei.subjects.data import Padded, labelled
from tornei.subjects.domains import Domain
from tornei.subjects.inputs import Entry, Fixed, Group, Shape, parse_shape, typed_values
from tornei.subjects.pascal import survey
from tornei.subjects.pascal.arranging import Arranger, expanded, fields_of, first_index, leaves
from tornei.subjects.pascal.probes import Listener
from tornei.subjects.pascal.ranges import domain_of, keeps
from tornei.subjects.pascal.running import PascalRunner, PascalSubject
from tornei.subjects.plan import (
    Argument,
    Call,
    Case,
    Plan,
    Runner,
    Slot,
    fill,
    numbered,
    pin,
    slots_in,
)
from tornei.tracing.record import Trace

# Blanks that can be told from any value that a routine stores.
_UNTOUCHED = {kind: type("Untouched", (kind,), {}) for kind in (int, float, str)}


@dataclass
class Binding:
    """How one parameter or global gets its value, and gives it back."""

    variable: Variable
    template: Any
    offset: int  # Of the part of an array that is given, in the list that holds it.
    types: dict[int, types.Type]  # By slot.


class RoutineSubject(PascalSubject):
    rank = 2

    def __init__(
        self, program: Program, routine: Routine, loading: dict[str, Any], seed: int
    ) -> None:
        super().__init__(program, loading, seed)
        self.routine, self.nodes = routine, survey.reachable(program, routine)
        self.name = f"{self.name}:{routine.name}"
        self.spec = self.spec and f"{self.spec}:{routine.name}"
        self._arranger = Arranger(program, routine, self.nodes)

    def on(self, program: Program) -> "RoutineSubject":
        twin = program.tree.routines[self.program.tree.routines.index(self.routine)]
        return RoutineSubject(program, twin, self.loading, self.seed)

    def sketch(self, shape: Shape | None) -> Plan:
        arranged = self._arranger.arrange(shape)
        slots = numbered(Shape(tuple(expanded(group, each.type) for each, group in arranged)))
        variables = [variable for variable, _ in arranged]
        arguments = [self._argument(*pair) for pair in zip(variables, slots.groups, strict=True)]
        results = [""] * bool(self.routine.result) + [each.name for each in self.outputs(variables)]
        return Plan(
            Shape(tuple(group for _, group in arranged)), slots, call=Call(arguments, results)
        )

    def _argument(self, variable: Variable, group: Group) -> Argument:
        is_count = variable in self._arranger.steering and isinstance(group.entries[0], Fixed)
        template = self._bind(variable, group).template
        is_var = variable.mode is Mode.VAR
        return Argument(
            variable.name, template, group.entries, is_count, not variable.is_parameter, is_var
        )

    def outputs(self, given: list[Variable]) -> list[Variable]:
        """Its var parameters, and then those of the named globals that it may change."""
        effects, parameters = self.routine.effects, self.routine.signature.parameters
        passed = [each for each in parameters if each.mode is Mode.VAR]
        named = [each for each in given if not each.is_parameter]
        return passed + [each for each in named if effects.may_write(each)]

    def _bind(self, variable: Variable, group: Group) -> Binding:
        type_, entries = variable.type, iter(group.entries)
        binding = Binding(variable, None, 0, {})
        if isinstance(type_, types.Sequence):
            size = len(group.entries) // leaves(type_.element)
            binding.template = [
                self._template(type_.element, entries, binding) for _ in range(size)
            ]
        else:
            binding.template = self._template(type_, entries, binding)
        if isinstance(type_, types.Array):
            binding.offset = first_index(group, type_) - type_.index.low + padding(type_.index.low)
        return binding

    def _template(self, type_: types.Type, entries: Iterator[Entry], binding: Binding) -> Any:
        if isinstance(type_, types.Sequence):
            size = leaves(type_) // leaves(type_.element)
            return [self._template(type_.element, entries, binding) for _ in range(size)]
        if isinstance(type_, types.Record):
            parts = (
                (each.name, self._template(each.type, entries, binding))
                for each in fields_of(type_)
            )
            return values.Record((snake_case(name), part) for name, part in parts)
        entry, domain = next(entries), domain_of(type_, self.program, False)
        if isinstance(entry, Fixed):
            return domain.scale.parse(entry)
        binding.types[entry.index] = type_  # type: ignore[attr-defined]
        return entry

    def bindings(self, plan: Plan) -> list[Binding]:
        """A plan that another subject made is shared out by position."""
        groups = plan.slots.groups if plan.call else (Group(tuple(slots_in(plan.slots.entries))),)
        if plan.call:
            groups = self._renamed(plan.call, groups)
        arranged = self._arranger.arrange(Shape(groups))
        if any(
            not isinstance(each, Slot | Fixed) for _, group in arranged for each in group.entries
        ):
            raise TorneiError(
                f"{self.name} has more parameters than the other side gives values for"
            )
        return [self._bind(each, expanded(group, each.type)) for each, group in arranged]

    def _renamed(self, call: Call, groups: tuple[Group, ...]) -> tuple[Group, ...]:
        pairs = list(zip(call.arguments, groups, strict=True))
        theirs = [(argument, group) for argument, group in pairs if not argument.is_global]
        ours = self._arranger.inputs
        if len(theirs) != len(ours):
            theirs = [(argument, group) for argument, group in theirs if not argument.is_count]
            ours = [each for each in ours if each not in self._arranger.steering]
        if len(theirs) != len(ours):
            names = ", ".join(argument.name for argument in call.arguments)
            raise TorneiError(f"{self.name} cannot take ({names})")
        renamed = [
            replace(group, name=variable.name, first_index=_own_index(group, variable))
            for variable, (_, group) in zip(ours, theirs, strict=True)
        ]
        return (*renamed, *(group for argument, group in pairs if argument.is_global))

    def types(self, plan: Plan, *, ascii_only: bool) -> dict[int, Domain]:
        return {
            slot: domain_of(type_, self.program, ascii_only)
            for binding in self.bindings(plan)
            for slot, type_ in binding.types.items()
        }

    def runner(self, plan: Plan) -> Runner:
        return RoutineRunner(self, plan)

    def trace(self, given: Shape | str, *, steps: bool = False) -> Trace:
        shape = self.sketch(parse_shape(given) if isinstance(given, str) else given).shape
        if shape.unknowns:
            typed_values(given if isinstance(given, Shape) else Shape(()))
            missing = next(group.name for group in shape.groups if Shape((group,)).unknowns)
            raise TorneiError(f"{self.name} needs a value for {missing}: give it with --input")
        arranged = self._arranger.arrange(shape)
        steering = self._arranger.steering
        owners = [variable for variable, group in arranged for _ in group.entries]
        plan = self.sketch(
            pin(shape, [at for at, each in enumerate(owners) if each not in steering])
        )
        kinds = self.types(plan, ascii_only=False)
        case = [
            kinds[each.index].scale.parse(each.low)
            for each in slots_in(plan.slots.entries)
            if each.low
        ]
        return self.runner(plan).trace(case, steps=steps)


def _own_index(group: Group, variable: Variable) -> int | None:
    type_, first = variable.type, group.first_index
    return (
        first
        if first is None or (isinstance(type_, types.Array) and type_.index.low <= first)
        else None
    )


class RoutineRunner(PascalRunner):
    is_call = True

    def __init__(self, subject: RoutineSubject, plan: Plan) -> None:
        super().__init__(subject, plan)
        self._routine, self._counts = subject.routine, subject._arranger.counts
        self._bindings = {each.variable: each for each in subject.bindings(plan)}
        self._globals = [each for each in self._bindings if not each.is_parameter]
        is_precondition = (
            plan.call is not None and plan.call.results == [""] and subject.routine.result
        )
        self._outputs = subject.outputs(list(self._bindings))
        if is_precondition or (plan.call is None and subject.routine.result):
            self._outputs = [
                each for each in self._outputs if not isinstance(each.type, types.Sequence)
            ]
        elif plan.call is None:
            self._outputs = [each for each in self._outputs if each not in self._counts]
        self.sight = self.sight or self._misfit(plan)

    def _misfit(self, plan: Plan) -> str | None:
        for binding in self._bindings.values() if plan.domains else ():
            for slot, type_ in binding.types.items():
                domain = plan.domains[slot]
                if not domain.scale.is_choice and not keeps(
                    type_, domain, domain.low, domain.high, checked=True
                ):
                    return f"{binding.variable.name} of {self.name} cannot hold every value"
        return None

    def typed(self, probe: Listener, case: Case) -> list[Any]:
        return []

    def _given(self, variable: Variable, case: Case) -> Any:
        type_, program, binding = variable.type, self.program, self._bindings.get(variable)
        if binding is None:
            blank = values.blank(type_, program)
            return _untouched(blank) if isinstance(type_, types.Array) else blank
        value = fill(binding.template, case)
        try:
            if not isinstance(type_, types.Array):
                return values.to_pascal(value, type_, program)
            array = values.blank(type_, program)
            parts = [values.to_pascal(each, type_.element, program) for each in value]
        except values.Unfit as unfit:
            raise PascalError(201, str(unfit)) from None
        array[binding.offset : binding.offset + len(parts)] = parts
        return array

    def perform(self, probe: Listener, case: Case, host: Host) -> list[Any]:
        probe.begin(host)
        parameters = self._routine.signature.parameters
        try:
            instance = self.program.start(host, probe.instruments, probe)
            for variable in self._globals:
                instance.set(variable, self._given(variable, case))
            value, after = instance.call(
                self._routine, [self._given(each, case) for each in parameters]
            )
        except Halt as halt:
            raise PascalError(halt.code, "Halt") from None
        finally:
            host.finish()
        type_ = self._routine.signature.result
        results = [values.to_python(value, type_, self.program)] if type_ else []
        if self._outputs:
            held = dict(zip(parameters, after, strict=True))
            held |= {variable: instance.get(variable) for variable in self._globals}
            results += [self._taken_back(each, held) for each in self._outputs]
        return results

    def _taken_back(self, variable: Variable, held: dict[Variable, Any]) -> Any:
        type_, value, binding = variable.type, held[variable], self._bindings.get(variable)
        if not isinstance(type_, types.Array):
            return values.to_python(value, type_, self.program)
        if binding is None:
            start, stop, used = _touched(value, padding(type_.index.low))
        else:
            start, used = binding.offset, self._used(variable, held)
            stop = start + max(len(binding.template), used or 0)
        parts = [
            values.to_python(_settled(each), type_.element, self.program)
            for each in value[start:stop]
        ]
        if used is None:
            return parts
        padded = Padded(parts)
        padded.used = used
        return padded

    def _used(self, array: Variable, held: dict[Variable, Any]) -> int | None:
        """The array's count afterwards, if the routine can change it."""
        for count, its_array in self._counts.items():
            if its_array is array and count in self._outputs and type(held[count]) is int:
                return max(held[count], 0)  # type: ignore[no-any-return]
        return None

    def trace(self, case: Case, *, steps: bool = False) -> Trace:
        watcher = self.watcher(steps)
        host, error = self.watched(watcher, []), None
        to_program = self.program.code_page.to_program
        items = [
            watcher.recorder.arrive(-1, to_program(each) if type(each) is str else each)
            if type(each) in (int, float, str)
            else each
            for each in case
        ]
        try:
            results = self.perform(watcher, items, host)
        except (PascalError, OutOfInput) as failure:
            results, error = [], failure
        if results:
            watcher.recorder.written.clear()
        names = [""] * bool(self._routine.result) + [each.name for each in self._outputs]
        for name, result in zip(names, results, strict=False):
            for label, value in labelled(name, result):
                watcher.recorder.write(label, value)
        return watcher.finish(self.name, error)


def _untouched(array: list[Any]) -> list[Any]:
    kind = _UNTOUCHED.get(type(array[-1]))
    return [kind(array[-1])] * len(array) if kind else array


def _settled(value: Any) -> Any:
    return type(value).__bases__[0](value) if type(value) in _UNTOUCHED.values() else value


def _touched(array: list[Any], first: int) -> tuple[int, int, int | None]:
    """The start and the end of an array that was only written, and how much of that matters."""
    stored = [
        key for key in range(first, len(array)) if type(array[key]) not in _UNTOUCHED.values()
    ]
    if len(stored) == len(array) - first:
        return first, len(array), None
    start = first + (first == 0 and stored[:1] == [1])
    return start, len(array), stored[-1] + 1 - start if stored else 0
