"""Decides which var parameters come back as results, and which variables must live in a Ref.

Passing a value in and storing it back afterwards means the same as a reference, unless the routine
can reach the variable by another name meanwhile. One call that may do so makes it a Ref for all.
"""

from collections import defaultdict
from collections.abc import Iterator

from tornei.analysis import accesses, queries
from tornei.analysis.aliases import Aliases
from tornei.analysis.call_graph import closure
from tornei.analysis.queries import is_simple_var
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Routine, Variable
from tornei.ir.tree import Expression, bound_arguments, variable_of
from tornei.translate.planning import idioms
from tornei.translate.planning.scopes import PythonScope, PythonScopes


class ParameterPassing:
    def __init__(self, program: tree.Program, scopes: PythonScopes) -> None:
        self._program, self._scopes = program, scopes
        nodes_of = {routine: scope.nodes for routine, scope in scopes.of_routine.items()}
        self._aliases = Aliases(scopes.nodes, nodes_of, scopes.calls, self._is_copied)
        self._by_bit = {variable.bit: variable for variable in scopes.users}
        self._changed = _changed_variables(scopes)
        self._cut_short = scopes.reaching(halts) if program.has_closing_code else set()
        tries = [node for node in scopes.nodes if isinstance(node, tree.Try)]
        attempted = accesses.of(*(statement for node in tries for statement in node.body))
        self._cut_short |= {*scopes.calls.reachable(*scopes.calls.called_by(attempted))}
        self._only_read = {*self._never_changed()}  # Var parameters that are passed as values.
        self.boxed: set[Variable] = set()  # With every var parameter that is passed as a Ref.
        self.kept: set[Variable] = set()  # `out` parameters that may come back as they went in.
        self.has_views = any(map(_makes_a_view, scopes.nodes))
        self.leading = {call for node in scopes.nodes for call in _leading_calls(node)}
        for place in self._aliases.addressed:
            self._box(place)
        constructors = {routine for routine in program.routines if routine.kind == "constructor"}
        for routine in scopes.calls.indirect | constructors:
            self.boxed.update(filter(is_simple_var, routine.signature.parameters))
        self.boxed.update(variable for variable in scopes.users if variable.by_reference)
        closings = (statement for node in tries for statement in node.closing)
        self.boxed.update(filter(is_simple_var, accesses.of(*closings).written))  # After `return`.
        # Callers come first, so that a routine learns of its own Refs before it passes them on.
        calls = [node for node in reversed(scopes.nodes) if isinstance(node, tree.Call)]
        known = -1
        while known != len(self.boxed):
            known = len(self.boxed)
            for call in calls:
                self._settle(call)

    def is_ref(self, parameter: Variable) -> bool:
        """Tell whether a parameter is passed as a Ref, as those of procedural types always are."""
        is_boxed = not parameter.owner or parameter in self.boxed
        return parameter.by_reference or (is_simple_var(parameter) and is_boxed)

    def is_returned(self, parameter: Variable) -> bool:
        return self._is_copied(parameter) and parameter not in self._only_read

    def is_left_out(self, parameter: Variable) -> bool:
        """Tell whether a parameter is only returned, and so is not passed in at all."""
        return parameter.output_only and self.is_returned(parameter) and parameter not in self.kept

    def _is_copied(self, parameter: Variable) -> bool:
        return is_simple_var(parameter) and not self.is_ref(parameter)

    def outputs(self, routine: Routine | None) -> list[Variable]:
        """Return the variables that a routine's Python function returns."""
        if not routine:
            return []
        returned = filter(self.is_returned, routine.signature.parameters)
        return [*filter(None, [routine.result]), *returned]

    def _never_changed(self) -> Iterator[Variable]:
        """Yield the var parameters of each routine that changes none, and so need return none.

        If it returned only some, or a list, `verify` could not tell what was meant.
        """
        for routine in self._scopes.of_routine:
            parameters = [*filter(is_simple_var, routine.signature.parameters)]
            is_plain = not isinstance(routine.signature.result, types.Sequence | types.Record)
            if is_plain and self._changed.isdisjoint(parameters):
                yield from parameters

    def _box(self, place: Expression) -> None:
        while isinstance(place, tree.Character):
            place = place.string
        if (variable := variable_of(place)) and not queries.is_mutable(place.type):
            self.boxed.update([] if variable.library else [variable])

    def _settle(self, call: tree.Call) -> None:
        for parameter, argument in bound_arguments(call):
            if self._is_copied(parameter):
                is_stale = self._changes_before_entry(call, argument)
                if is_stale or self._has_another_name(call, parameter, argument):
                    self.boxed.add(parameter)
                elif not self._may_be_stored_after(call, parameter, argument):
                    (self.boxed if parameter in self._changed else self._only_read).add(parameter)
            if self.is_ref(parameter):
                self._box(argument)

    def _changes_before_entry(self, call: tree.Call, argument: Expression) -> bool:
        """Tell whether a later argument may change this one or its indices, as in `P(g, F)`."""
        later_arguments = queries.arguments_after(call, argument)
        if not tree.has_effects(*later_arguments):
            return False
        later = accesses.of(*later_arguments)
        effects = later.of_calls(self._program)
        places: list[Expression] = [n for n in tree.walk(argument) if isinstance(n, tree.Place)]
        writes_elsewhere = later.writes_elsewhere or effects.writes_elsewhere
        if writes_elsewhere and any(map(self._aliases.is_exposed, places)):
            return True
        written = [*later.written, *self._variables_with(effects.writes, places)]
        changed = [tree.VariableRef(call.span, variable.type, variable) for variable in written]
        return any(self._aliases.overlap(place, other) for place in places for other in changed)

    def _has_another_name(self, call: tree.Call, parameter: Variable, argument: Expression) -> bool:
        return self._aliases.is_reached_by_pointer(argument, parameter) or any(
            (writes or parameter in self._changed) and self._aliases.overlap(argument, other)
            for other, writes in self._others(call, parameter, [argument])
        )

    def _may_be_stored_after(self, call: tree.Call, parameter: Variable, place: Expression) -> bool:
        """Tell whether the call can be a statement, after which `place` is the same place."""
        selectors = queries.selectors_of(place)
        if call not in self.leading or tree.has_effects(*selectors):
            return False
        if parameter.owner in self._cut_short:
            return False  # An exit procedure or a handler would see the old value.
        selecting = [
            node
            for node in tree.walk(*selectors)
            if isinstance(node, tree.Place) and not queries.is_mutable(node.type)
        ]
        stored = [argument for formal, argument in bound_arguments(call) if is_simple_var(formal)]
        stored += [other for other, writes in self._others(call, parameter, [*selecting]) if writes]
        return not any(
            self._aliases.is_reached_by_pointer(read, parameter)
            or any(self._aliases.overlap(read, written) for written in stored)
            for read in selecting
        )

    def _others(
        self, call: tree.Call, parameter: Variable, places: list[Expression]
    ) -> Iterator[tuple[Expression, bool]]:
        """Yield what else the call names that may overlap `places`, and if it may be written."""
        assert parameter.owner
        callee = self._scopes.of_routine[parameter.owner]
        for formal, argument in bound_arguments(call):
            shared = queries.is_mutable(formal.type) or isinstance(formal.type, types.DynamicArray)
            by_reference = formal.mode is Mode.VAR or formal.by_reference
            by_reference |= shared and not formal.copied
            is_other = by_reference and formal is not parameter
            if is_other and not _only_swaps(callee, parameter, formal):
                yield argument, formal in self._changed
        if call.instance:
            yield call.instance, True
        effects = self._program.effects_of(call)
        for variable in self._variables_with(effects.reads | effects.writes, places):
            yield tree.VariableRef(call.span, variable.type, variable), effects.may_write(variable)

    def _variables_with(self, bits: int, places: list[Expression]) -> Iterator[Variable]:
        """Yield the variables with these bits, but only those that may overlap `places`."""
        bits &= self._aliases.candidates(*places)
        while bits:
            if variable := self._by_bit.get(bits & -bits):
                yield variable
            bits &= bits - 1


def _changed_variables(scopes: PythonScopes) -> set[Variable]:
    """Return the variables that are written, directly or by a routine that gets them."""
    handed_to = defaultdict(list)
    for call in scopes.nodes:
        for parameter, argument in bound_arguments(call) if isinstance(call, tree.Call) else ():
            if is_simple_var(parameter) and (variable := variable_of(tree.root_of(argument))):
                known = parameter.owner and parameter.owner not in scopes.calls.indirect
                handed_to[parameter if known else None].append(variable)
    roots = map(tree.root_of, filter(None, map(queries.place_changed_by, scopes.nodes)))
    changed = [written for written in scopes.written if not is_simple_var(written)]
    changed += [*handed_to[None], *filter(None, map(variable_of, roots))]
    for routine, scope in scopes.of_routine.items():
        if any(isinstance(node, tree.NotRun) for node in scope.nodes):  # Someone will finish it.
            changed += routine.signature.parameters
    return closure(changed, lambda parameter: handed_to[parameter])


def halts(node: tree.Node) -> bool:
    return isinstance(node, tree.LibraryCall) and node.name == "Halt"


def _makes_a_view(node: tree.Node) -> bool:
    """Tell whether this makes a record or an array that is only a view of some bytes."""
    if isinstance(node, tree.Allocate):
        return bool(node.size)
    if isinstance(node, tree.Convert):
        return node.how is tree.Conversion.POINTER and not queries.is_typed_address(node)
    variant = isinstance(node, tree.FieldRef) and queries.has_variants(node.record.type)
    return variant or isinstance(node, tree.Overlay | tree.Stepped)


def _only_swaps(scope: PythonScope, *parameters: Variable) -> bool:
    """Tell whether a routine only compares and swaps these two, so that aliasing is harmless."""
    if scope.accesses.calls:
        return False
    harmless: set[tree.Node] = set()
    for node in scope.nodes:
        if isinstance(node, tree.Comparison | idioms.Swap):
            sides = {node.left, node.right}
            if isinstance(node, tree.Comparison) or {*map(variable_of, sides)} == {*parameters}:
                harmless |= sides
    return all(node in harmless for node in scope.nodes if variable_of(node) in parameters)


def _leading_calls(statement: tree.Node) -> Iterator[Expression]:
    """Yield the calls that a statement makes first, which can be hoisted out of it."""
    match statement:
        case tree.Assign(target=target) if not queries.selectors_of(target):
            yield from _first_calls(statement.value)
        case tree.Evaluate():
            yield from _first_calls(statement.call)
        case tree.If():
            yield from _first_calls(statement.branches[0].condition)
        case tree.While() | tree.Repeat():
            yield from _first_calls(statement.condition)
        case tree.Case():
            yield from _first_calls(statement.selector)
        case tree.Write():
            yield from (call for value in statement.values for call in _first_calls(value))


def _first_calls(node: tree.Node | None) -> Iterator[Expression]:
    while node:
        if isinstance(node, tree.Call | tree.LibraryCall):
            yield node
        if isinstance(node, tree.Allocate) or getattr(node, "instance", None):
            return
        inert = () if isinstance(node, tree.Logical) else tree.Literal  # It may short-circuit.
        operands = (child for child in tree.children(node) if not isinstance(child, inert))
        node = next((child for child in operands if not isinstance(child, tree.RoutineRef)), None)
