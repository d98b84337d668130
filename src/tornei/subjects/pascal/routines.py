"""A Pascal routine as a subject. Each case starts from the state after initialisation."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache, partial

from tornei.analysis.state import SharedState
from tornei.inputs.domains import Domain
from tornei.inputs.plan import Assignment, Case, Data, Plan
from tornei.inputs.shapes import Group
from tornei.ir import types
from tornei.ir.symbols import Mode, Overloads, Routine, Variable
from tornei.program import Program, isolation, values
from tornei.program.calling import Instance
from tornei.runtime.clock import FixedClock
from tornei.runtime.errors import Halt, OutOfInput, PascalError
from tornei.runtime.host import Host
from tornei.subjects.data import labelled
from tornei.subjects.pascal.binding import Binding, OutputBinding
from tornei.subjects.pascal.parameters import Parameters
from tornei.subjects.pascal.probes import ConcreteProbe
from tornei.subjects.pascal.ranges import domain_of
from tornei.subjects.pascal.running import PascalRunner, PascalSubject
from tornei.subjects.pascal.tracing import TraceProbe
from tornei.subjects.siblings import Siblings
from tornei.subjects.subject import Kind, Outcome, Runner
from tornei.tracing.record import Trace

_shared_state = lru_cache(maxsize=4)(SharedState)  # A unit's routines all ask about one program.


class RoutineSubject(PascalSubject):
    kind = Kind.ROUTINE
    routine: Routine

    given_state: tuple[Variable, ...] = ()  # The globals that each case gives values.
    gap = ""  # Why those are not all the states that matter.

    def __init__(
        self, program: Program, routine: Routine, loading: Mapping[str, object], seed: int
    ) -> None:
        super().__init__(program, loading, seed)
        self.routine = routine
        self.name = f"{self.name}:{routine.name}"
        self.spec = self.spec and f"{self.spec}:{routine.name}"
        self._named_types: dict[str, str] = {}
        self.unit = Siblings(
            lambda name: self.twin(program.find_routine(name) if name else routine)
        )

    def twin(self, routine: Routine, given_state: tuple[Variable, ...] = ()) -> "RoutineSubject":
        """Return a routine of the same unit as a subject, with the same options."""
        twin = RoutineSubject(self.program, routine, self.loading, self.seed)
        twin.given_state, twin._named_types = given_state, self._named_types
        return twin

    def name_in_a_series(self, routine: str | None) -> str:
        """Return a routine's name as it is declared, or an empty one if it is this routine."""
        is_own = values.name_key(routine or "") in ("", values.name_key(self.routine.name))
        return "" if is_own else self.program.find_routine(routine or "").name

    def name_types(self, named_types: Mapping[str, str]) -> None:
        """Take what `--as` says, before any use."""
        self._named_types.update(named_types)

    @cached_property
    def public_routines(self) -> list[Routine]:
        """Those that a unit's user can call by their names alone, or all those of a program."""
        main = self.program.tree.main
        symbols = main.exported if main.is_unit else main.block.declared
        each = [s.routines if isinstance(s, Overloads) else [s] for s in symbols]
        routines = [r for some in each for r in some if isinstance(r, Routine) and not r.owner]
        names = Counter(routine.name.lower() for routine in dict.fromkeys(routines))
        return [r for r in dict.fromkeys(routines) if r.block and names[r.name.lower()] == 1]

    @property
    def parameters(self) -> list[Variable]:
        """The parameters that take a value, which is all but those that are output only."""
        return [given for given in self.routine.signature.parameters if not given.output_only]

    @property
    def reads_input(self) -> bool:
        return bool(self.parameters)

    @property
    def state(self) -> SharedState:
        return _shared_state(self.program.tree)

    @cached_property
    def forms(self) -> Parameters:
        named = {values.name_key(name): type_ for name, type_ in self._named_types.items()}
        return Parameters(self.program, self.routine, self.nodes, named)

    def options(self) -> list[tuple[str, str]]:
        named = self._named_types.items()
        return super().options() + [("--as", f"{name}={type_}") for name, type_ in named]

    def on(self, program: Program) -> "RoutineSubject":
        twin = program.tree.routines[self.program.tree.routines.index(self.routine)]
        subject = RoutineSubject(program, twin, self.loading, self.seed)
        subject.name_types(self._named_types)
        subject.given_state = tuple(program.find_global(own.name) for own in self.given_state)
        return subject

    def outputs(self, assignment: Assignment) -> list[Variable]:
        """Return the parameters that have results, and then the named globals that may."""
        passed = [
            given
            for given in self.routine.signature.parameters
            if given.mode is Mode.VAR or self.forms.is_changed_in_place(given)
        ]
        named = [own for own in assignment.groups if not own.is_parameter]
        named = [own for own in named if own not in self.given_state]
        return passed + list(filter(self.routine.effects.may_write, named))

    def bindings(self, plan: Plan) -> dict[Variable, Binding]:
        groups = plan.assignments[self.routine].groups
        return {variable: self.binding(variable, group) for variable, group in groups.items()}

    def binding(self, variable: Variable, group: Group) -> Binding:
        return Binding(variable, self.program, group, self.forms.form_of(variable, group))

    def types(self, plan: Plan, *, ascii_only: bool) -> dict[int, Domain]:
        return {
            slot: domain_of(type_, self.program, ascii_only)
            for binding in self.bindings(plan).values()
            for slot, type_ in binding.types.items()
        }

    def runner(self, plan: Plan) -> Runner:
        from tornei.subjects.pascal.series import RoutineSeries  # It is made of our runners.

        return RoutineSeries(self, plan) if plan.series else RoutineRunner(self, plan)


class CallRunner(PascalRunner):
    """Starts the unit afresh for each case, and makes one call or a series of them."""

    subject: RoutineSubject

    def __init__(self, subject: RoutineSubject, plan: Plan, routines: set[Routine]) -> None:
        super().__init__(subject, plan)
        self._routines = routines
        shared = plan.call.shared_globals if plan.call else ()
        self.shared_globals = list(map(self.program.find_global, shared))
        self._is_self_contained = all(map(isolation.is_self_contained, routines))
        self._idle: dict[ConcreteProbe, Instance] = {}  # Those that calls have left unchanged.

    @abstractmethod
    def call(self, instance: Instance, case: Case, steps: Iterator[bool]) -> list[Data]:
        """Return the results of a case."""

    @property
    @abstractmethod
    def result_names(self) -> list[str]: ...

    def perform(self, probe: ConcreteProbe, case: Case, host: Host) -> Outcome:
        probe.begin(host)
        try:
            instance = self._idle.pop(probe, None) or self._initialised(probe, host)
            with instance.addressing():
                results = self.call(instance, case, probe.allowance())
                outcome = Outcome("", results, globals=self.last_values(instance.get))
        except Halt as halt:
            raise PascalError(halt.code, "Halt") from None
        finally:
            host.finish()
        if self._is_self_contained and not isinstance(probe, TraceProbe):
            self._idle[probe] = instance
        return outcome

    def last_values(self, held: Callable[[Variable], Data]) -> list[Data] | None:
        """Return the shared globals as Python has them, if there are any."""
        shared = self.shared_globals
        return [values.to_python(held(own), own.type, self.program) for own in shared] or None

    def initialised(self) -> Instance:
        """Return the unit as each case finds it."""
        self.probe.begin(host := self._fresh_host())
        self.probe.step_budget = self.step_limit
        return self._initialised(self.probe, host)

    def _initialised(self, probe: ConcreteProbe, host: Host) -> Instance:
        """Run the units' initialisation. Like a module's import, it is no part of the call."""
        instance = Instance(probe.compiled, host, probe)
        self._screen.clear()
        host.clock = FixedClock()
        vars(host).pop("random", None)  # A port's calls also start with a new one.
        if host.hidden_inputs and self._ignores_initialisation:
            host.hidden_inputs.clear()
            vars(host).pop("disk", None)  # So that a later use is noticed.
        self._is_self_contained &= instance.is_quiet
        if not self._is_self_contained:
            self.overhead = max(self.overhead, probe.steps_taken)
        return instance

    @cached_property
    def _ignores_initialisation(self) -> bool:
        """Whether what the initialisation took from outside leaves these calls as they are."""
        state = self.subject.state
        return all(state.inherited(routine).isdisjoint(state.spoilt) for routine in self._routines)

    def trace(self, case: Case, *, steps: bool = False) -> Trace:
        return self.traced(partial(self._record, case), steps)

    def _record(self, case: Case, probe: TraceProbe) -> Trace:
        host = self.traced_host(probe, [])
        try:
            results = self.perform_traced(probe, list(map(probe.take, case)), host)
        except (PascalError, OutOfInput) as failure:
            return probe.finish(self.name, failure)
        if results:
            probe.recorder.written.clear()
        for name, result in zip(self.result_names, results, strict=True):
            for label, value in labelled(name, result):
                probe.recorder.write(label, value)
        return probe.finish(self.name, None)


class RoutineRunner(CallRunner):
    def __init__(self, subject: RoutineSubject, plan: Plan) -> None:
        super().__init__(subject, plan, {subject.routine})
        self._routine, assignment = subject.routine, plan.assignments[subject.routine]
        self.bindings, self._counts = subject.bindings(plan), assignment.counts
        self._parameters = [
            self.bindings.get(parameter) or OutputBinding(parameter, self.program)
            for parameter in self._routine.signature.parameters
        ]
        self._named = [self.bindings[named] for named in self.bindings if not named.is_parameter]
        outputs = subject.outputs(assignment)
        if plan.call is None or plan.call.results == [""]:
            outputs = self._answering(outputs)
        self.all_bindings = {given.variable: given for given in (*self._parameters, *self._named)}
        self.outputs = {variable: self.all_bindings[variable] for variable in outputs}
        # The counts that the routine can change, by the array of each.
        self.counts = {a: count for a, count in self._counts.items() if count in self.outputs}

    def _answering(self, outputs: list[Variable]) -> list[Variable]:
        """Keep the outputs that answer a program. A count does not, nor does a function's array."""
        arrays = [output for output in outputs if isinstance(output.type, types.Sequence)]
        if self._routine.result or arrays != outputs:
            outputs = [output for output in outputs if output not in arrays or output.output_only]
        return [output for output in outputs if output not in self._counts.values()]

    @property
    def result_names(self) -> list[str]:
        return [""] * bool(self._routine.result) + [output.name for output in self.outputs]

    def call(self, instance: Instance, case: Case, steps: Iterator[bool]) -> list[Data]:
        for binding in self._named:
            instance.set(binding.variable, binding.given(case, instance))
        passed = [binding.given(case, instance) for binding in self._parameters]
        value, after = instance.call(self._routine, passed, steps)
        if not self.outputs:
            return self.results(value, {})
        held = dict(zip(self._routine.signature.parameters, after, strict=True))
        for binding in self._named:
            held[binding.variable] = instance.get(binding.variable)
        return self.results(value, held)

    def results(self, value: Data, held: dict[Variable, Data]) -> list[Data]:
        """Give the results of one call, from its value and what its outputs hold afterwards."""
        result = self._routine.signature.result
        results = [values.to_python(value, result, self.program)] if result else []
        for variable, output in self.outputs.items():
            results.append(output.taken_back(held[variable], self._count_after(variable, held)))
        return results

    def _count_after(self, array: Variable, held: dict[Variable, Data]) -> int | None:
        """Return the array's length after the call, if the routine can change it."""
        count = self.counts.get(array)
        return held[count] if count and type(held[count]) is int else None

    def _plan_for(self, twin: PascalSubject) -> Plan:
        assert twin.routine
        ours, theirs = self._routine.signature.parameters, twin.routine.signature.parameters
        twins = {b.variable: twin.program.find_global(b.variable.name) for b in self._named}
        twins.update(zip(ours, theirs, strict=True))
        groups = self.plan.assignments[self._routine].groups
        assignment = Assignment(
            {twins[variable]: group for variable, group in groups.items()},
            {twins[array]: twins[count] for array, count in self._counts.items()},
        )
        return replace(self.plan, assignments={twin.routine: assignment})
