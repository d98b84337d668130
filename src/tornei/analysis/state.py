"""Finds the state that a routine shares with other calls, through globals and typed constants.

Old Pascal keeps loop counters and temporaries in globals too. Such a variable is no state, because
each call assigns it before reading it. Where that cannot be shown, the variable counts as state.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from tornei.analysis import accesses
from tornei.analysis.call_graph import Caller, CallGraph
from tornei.analysis.control_flow import ControlFlowGraph, FlowVertex
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Overloads, Routine, Variable


class SharedState:
    """The answers for all the routines of one program."""

    def __init__(self, program: tree.Program) -> None:
        self._program = program
        self._accesses = accesses.ProgramAccesses(program)
        self._calls = CallGraph(program, self._accesses)
        self._exported = [symbol for module in program.modules for symbol in module.exported]

    def inherited(self, routine: Routine) -> set[Variable]:
        """Return the variables whose values from before the call the routine may read."""
        return self._exposed[routine]

    def inputs(self, routine: Routine) -> set[Variable]:
        """Return those of `inherited` that something can have changed since initialisation."""
        changeable = self._changeable | self.written(routine) | self.spoilt
        return {
            variable
            for variable in self.inherited(routine)
            if variable in changeable or self._is_a_setting(variable)
        }

    def outputs(self, routine: Routine) -> set[Variable]:
        """Return the variables that the routine may change and other code may then read."""
        others = self._exposed.keys() - set(self._calls.reachable(routine))
        observed = set[Variable]().union(*(self._exposed[caller] for caller in others))
        return self.written(routine) & {*observed, *self.inherited(routine), *self._exported}

    def written(self, *callers: Caller) -> set[Variable]:
        """Return the variables that these routines, or any that they call, may change."""
        bodies = [self._accesses.bodies[caller] for caller in self._calls.reachable(*callers)]
        written = {variable for body in bodies for variable in body.written}
        read = {variable for body in bodies for variable in body.read}
        if any(body.writes_elsewhere for body in bodies):  # What it points to counts as its part.
            written |= {variable for variable in read if _has_a_pointer(variable.type)}
        if any(variable.mode is Mode.CONST for variable in written):
            written.update(*map(self._passed_as_const, callers))
        return _lasting(written)

    def _passed_as_const(self, caller: Caller) -> set[Variable]:
        """A method, a `with` or a cast can change a const parameter, and so what was passed."""
        bodies = [self._accesses.bodies[callee] for callee in self._calls.reachable(caller)]
        if not any(variable.mode is Mode.CONST for body in bodies for variable in body.written):
            return set()
        read = (variable for body in bodies for variable in body.read)
        return {variable for variable in read if not isinstance(variable.type, types.Ordinal)}

    @cached_property
    def changeable(self) -> set[Variable]:
        """What a call, a unit's user or the clock can give another value than in another run."""
        exported = (symbol for symbol in self._exported if isinstance(symbol, Variable))
        return self._changeable | self.spoilt | set(filter(self._is_a_setting, exported))

    @cached_property
    def observed(self) -> set[Variable]:
        """What some code may read before it assigns it. Any other variable is only scratch."""
        exported = (symbol for symbol in self._exported if isinstance(symbol, Variable))
        return set(exported).union(*self._exposed.values())

    def is_private(self, variable: Variable) -> bool:
        return variable not in self._exported

    @cached_property
    def spoilt(self) -> set[Variable]:
        """What the units' initialisation may take from the clock, Random or a file."""
        spoilt: set[Variable] = set()
        units = (module for module in self._program.modules if module.is_unit)
        for statement in self._in_line([s for unit in units for s in unit.block.body], set()):
            code = accesses.of(statement)
            callees = [r for r in self._calls.reachable(*self._calls.called_by(code)) if r]
            bodies = [code, *(self._accesses.bodies[callee] for callee in callees)]
            run = [statement, *(s for callee in callees if callee.block for s in callee.block.body)]
            is_outside = any(map(_looks_outside, tree.walk(*run)))
            if is_outside or any(body.read & spoilt for body in bodies):
                spoilt |= code.written | self.written(*callees)
        return _lasting(spoilt)

    def _in_line(
        self, body: list[tree.Statement], running: set[Routine]
    ) -> Iterator[tree.Statement]:
        """Yield statements, with those of a plain procedure in place of its call."""
        for statement in body:
            match statement:
                case tree.Evaluate(
                    call=tree.Call(callee=tree.RoutineRef(routine=called), arguments=[])
                ) if called.block and called not in running and not called.owner:
                    is_straight = not accesses.of(*called.block.body).jumps
                    inner = self._in_line(called.block.body, {called, *running})
                    yield from inner if is_straight else [statement]
                case _:
                    yield statement

    def _is_a_setting(self, variable: Variable) -> bool:
        """Tell whether a unit's user may set it. An array that starts out filled is a table."""
        if variable not in self._exported:
            return False
        is_filled = variable.initial is not None or variable in self.written(None)
        return not (isinstance(variable.type, types.Array) and is_filled)

    @cached_property
    def _changeable(self) -> set[Variable]:
        """What any code may change after the units' initialisation."""
        main, public = self._program.main, list[Caller](self._calls.indirect)
        for symbol in self._exported if main.is_unit else self._program.routines:
            routines = symbol.routines if isinstance(symbol, Overloads) else [symbol]
            public += [routine for routine in routines if isinstance(routine, Routine)]
        changed = self.written(*public)
        changed |= set() if main.is_unit else accesses.of(*main.block.body).written
        return changed | self._aliased if changed & self._aliased else changed

    @cached_property
    def _aliased(self) -> set[Variable]:
        """The globals whose addresses are taken, and those that may then point to them."""
        bodies = self._accesses.bodies.values()
        addressed = _lasting(variable for body in bodies for variable in body.addressed)
        read = _lasting(variable for body in bodies for variable in body.read)
        return addressed | {other for other in read if addressed and _has_a_pointer(other.type)}

    @cached_property
    def _exposed(self) -> dict[Caller, set[Variable]]:
        """The upward-exposed reads of each body, with those of its callees."""
        program = self._program
        bodies: dict[Caller, list[tree.Statement]] = {
            routine: routine.block.body for routine in program.routines if routine.block
        }
        bodies[None] = [*program.main.block.body, *program.main.finalization]
        exposed: dict[Caller, set[Variable]] = defaultdict(set)
        calls = []
        for caller, body in bodies.items():
            for vertex, assigned in self._assigned(ControlFlowGraph(body)).items():
                code = accesses.of(*vertex.evaluated)
                exposed[caller] |= _lasting(code.read) - assigned
                calls += [(caller, callee, assigned) for callee in self._calls.called_by(code)]
        while news := [
            (caller, more)
            for caller, callee, assigned in calls
            if (more := exposed[callee] - assigned - exposed[caller])
        ]:
            for caller, more in news:
                exposed[caller] |= more
        return exposed

    def _assigned(self, graph: ControlFlowGraph) -> dict[FlowVertex, set[Variable]]:
        """Return, for each step, the variables whose values are surely the body's own."""
        assigned: dict[FlowVertex, set[Variable]] = {graph.entry: set()}
        pending = [graph.entry]
        while pending:
            vertex = pending.pop()
            callees = self._calls.called_by(accesses.of(*vertex.evaluated))
            after = assigned[vertex] - self.written(*callees) if callees else {*assigned[vertex]}
            match vertex.evaluated:
                case [tree.Assign(target=tree.VariableRef(variable=variable))]:
                    after.add(variable)
            for successor in vertex.successors:
                if successor not in assigned or not assigned[successor] <= after:
                    assigned[successor] = assigned.get(successor, after) & after
                    pending.append(successor)
        return assigned


def _looks_outside(node: tree.Node) -> bool:
    is_host = isinstance(node, tree.LibraryCall) and node.builtin.needs_host
    return isinstance(node, tree.Read) or (is_host and "Heap" not in getattr(node, "name", ""))


def _lasting(variables: Iterable[Variable]) -> set[Variable]:
    """Keep the globals and the typed constants, which outlive a call."""
    return {
        variable
        for variable in variables
        if variable.mode is Mode.STATIC or (variable.mode is Mode.DECLARED and not variable.owner)
    }


def _has_a_pointer(type_: types.Type) -> bool:
    if isinstance(type_, types.Record):
        return any(_has_a_pointer(field.type) for field in type_.fields.values())
    if isinstance(type_, types.Array):
        return _has_a_pointer(type_.element)
    return isinstance(type_, types.Pointer | types.DynamicArray)
