"""Which var parameters can come back as results, and which variables must live in a Ref.

Passing a value in and storing it back afterwards means the same as a reference, unless the routine
can reach the variable by another name meanwhile. One call that may do so makes it a Ref for all.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from tornei.semantics import tree, types
from tornei.semantics.symbols import Mode, Routine, Variable
from tornei.semantics.tree import Expression
from tornei.translate.study import idioms, shapes
from tornei.translate.study.scopes import Scope, Scopes, reached_from
from tornei.translate.study.shapes import is_simple_var, variable_of


class Passing:
    def __init__(self, program: tree.Program, scopes: Scopes) -> None:
        self._program, self._scopes = program, scopes
        self._withs = {n.holder: n.record for n in scopes.nodes if isinstance(n, tree.With)}
        self._nonlocal = [each for each in scopes.users if each.bit]
        self._reached = cache(lambda scope: reached_from([scope]))
        self.addressed = [
            n.place for n in scopes.nodes if isinstance(n, tree.AddressOf | tree.Overlay)
        ]
        self.has_views = any(map(_makes_a_view, scopes.nodes))
        self._pointed_at = {variable_of(self._root(each)) for each in self.addressed}
        self.boxed: set[Variable] = set()  # With every var parameter that is passed as a Ref.
        self._only_read: set[Variable] = set()  # Var parameters that are passed as values.
        self.leading = {call for node in scopes.nodes for call in _leading_calls(node)}
        for place in self.addressed:
            self._box(place)
        for routine in scopes.indirect | {r for r in program.routines if r.kind == "constructor"}:
            self.boxed.update(filter(is_simple_var, routine.signature.parameters))
        calls = [node for node in scopes.nodes if isinstance(node, tree.Call)]
        known = -1
        while known != len(self.boxed):
            known = len(self.boxed)
            for call in calls:
                self._settle(call)

    def is_ref(self, parameter: Variable) -> bool:
        """The parameters of a procedural type have no owner, and are always Refs."""
        return is_simple_var(parameter) and (not parameter.owner or parameter in self.boxed)

    def is_returned(self, parameter: Variable) -> bool:
        return self._is_copied(parameter) and parameter not in self._only_read

    def _is_copied(self, parameter: Variable) -> bool:
        return is_simple_var(parameter) and not self.is_ref(parameter)

    def outputs(self, routine: Routine | None) -> list[Variable]:
        """What the Python function returns."""
        if not routine:
            return []
        returned = filter(self.is_returned, routine.signature.parameters)
        return [*filter(None, [routine.result]), *returned]

    def _box(self, place: Expression) -> None:
        while isinstance(place, tree.Character):
            place = place.string
        if (variable := variable_of(place)) and not shapes.is_mutable(place.type):
            self.boxed.update([] if variable.library else [variable])

    def _settle(self, call: tree.Call) -> None:
        for parameter, argument in pairs_of(call):
            if self._is_copied(parameter):
                if self._has_another_name(call, parameter, argument):
                    self.boxed.add(parameter)
                elif not self._may_be_stored_after(call, parameter, argument):
                    (self.boxed if self._is_written(parameter) else self._only_read).add(parameter)
            if self.is_ref(parameter):
                self._box(argument)

    def _others(self, call: tree.Call, parameter: Variable) -> list[tuple[Expression, bool]]:
        """What else the call can reach by name, and whether it may change it."""
        effects, callee = self._program.effects_of(call), self._callee(parameter)
        passed = [
            (each, self._is_written(its))
            for its, each in pairs_of(call)
            if its.mode is Mode.VAR or (shapes.is_mutable(its.type) and not its.copied)
            if its is not parameter and not _only_swaps(callee, {parameter, its})
        ]
        named = [
            (tree.VariableRef(call.span, each.type, each), effects.may_write(each))
            for each in self._nonlocal
            if (effects.reads | effects.writes) & each.bit
        ]
        return [*passed, *named, *[(call.instance, True)] * bool(call.instance)]  # type: ignore[list-item]

    def _callee(self, parameter: Variable) -> Scope:
        assert parameter.owner
        return self._scopes.of_routine[parameter.owner]

    def _has_another_name(self, call: tree.Call, parameter: Variable, argument: Expression) -> bool:
        changed = self._is_written(parameter)
        return self._is_reached_by_pointer(parameter, argument) or any(
            (changed or writes) and self._overlap(argument, each)
            for each, writes in self._others(call, parameter)
        )

    def _may_be_stored_after(self, call: tree.Call, parameter: Variable, place: Expression) -> bool:
        """Whether the call can be a statement, after which `place` is still the same place."""
        selectors = shapes.selectors_of(place)
        if call not in self.leading or tree.has_effects(*selectors):
            return False
        steering = [each for each in tree.walk(*selectors) if isinstance(each, tree.Place)]
        if not steering:
            return True
        stored = [each for its, each in pairs_of(call) if is_simple_var(its)]
        stored += [each for each, writes in self._others(call, parameter) if writes]
        return not any(
            self._is_reached_by_pointer(parameter, read)
            or any(self._overlap(read, e) for e in stored)
            for read in steering
        )

    def _is_written(self, parameter: Variable) -> bool:
        users = self._scopes.users.get(parameter, [])
        return any(parameter in each.footprint.written for each in users)

    def _root(self, place: Expression) -> Expression:
        root = tree.root_of(place)
        return self._root(self._withs[v]) if (v := variable_of(root)) in self._withs and v else root

    def _overlap(self, simple: Expression, other: Expression) -> bool:
        """Whether `simple` may be `other`, or a part of it."""
        if isinstance(other, tree.AddressOf):
            other = tree.root_of(other.place)
        if not isinstance(other, tree.Place):
            return False
        simple = simple.string if isinstance(simple, tree.Character) else simple
        other = other.string if isinstance(other, tree.Character) else other
        a, b = self._root(simple), self._root(other)
        if variable_of(a) and variable_of(a) is variable_of(b):
            return not _are_apart(simple, other)
        if isinstance(a, tree.Target) and isinstance(b, tree.Target):
            return not _are_apart(simple, other) and shapes.may_hold(other.type, simple.type)
        return (self._may_stand_for(a, b) or self._may_stand_for(b, a)) and not _are_apart(
            simple, other
        )

    def _may_stand_for(self, borrowed: Expression, other: Expression) -> bool:
        """Whether one root may be another name for the other, or for a part of it."""
        variable, its = variable_of(borrowed), variable_of(other)
        if its and self._is_copied(its) and not isinstance(its.type, types.DynamicArray):
            return False
        if isinstance(borrowed.type, types.DynamicArray):
            return shapes.may_hold(other.type, borrowed.type)
        if variable is None:
            reachable = its in self._pointed_at
        else:
            lent = variable.mode is Mode.VAR and not self._is_copied(variable)
            younger = its and its.owner is variable.owner and its.mode is not Mode.VAR
            reachable = lent and not younger
        return reachable and shapes.may_hold(other.type, borrowed.type)

    def _is_reached_by_pointer(self, parameter: Variable, place: Expression) -> bool:
        """A routine that goes only to `parameter^` moves away from the link that it was given."""
        root = self._root(place)
        variable = variable_of(root)
        lent = variable and variable.mode is Mode.VAR and not self._is_copied(variable)
        if variable and not lent and variable not in self._pointed_at:
            return False
        for scope in self._reached(self._callee(parameter)):
            for node in scope.nodes:
                if not isinstance(node, tree.Place) or node.type is types.UNTYPED:
                    continue
                start = self._root(node)
                if not isinstance(start, tree.Target) or variable_of(start.pointer) is parameter:
                    continue
                whole = node is start and isinstance(node.type, types.Record)
                if whole and not _is_copied_whole(scope, node):
                    continue
                if shapes.may_hold(node.type, place.type) and not _are_apart(place, node):
                    return True
        return False


def pairs_of(call: tree.Call | tree.LibraryCall) -> list[tuple[Variable, Expression]]:
    signature = call.signature if isinstance(call, tree.LibraryCall) else call.callee.type
    assert isinstance(signature, types.Signature)
    return [*zip(signature.parameters, call.arguments, strict=True)]


def _makes_a_view(node: tree.Node) -> bool:
    """Whether a record or an array may be only a view of some bytes."""
    if isinstance(node, tree.Allocate):
        return bool(node.size)
    if isinstance(node, tree.Convert):
        return node.how is tree.Conversion.POINTER and not shapes.is_typed_address(node)
    variant = isinstance(node, tree.FieldRef) and shapes.has_variants(node.record.type)
    return variant or isinstance(node, tree.Overlay | tree.Stepped)


def _is_copied_whole(scope: Scope, record: Expression) -> bool:
    return not any(getattr(node, "record", None) is record for node in scope.nodes)


def _are_apart(a: Expression, b: Expression) -> bool:
    """Whether the two are different fields, or different elements of one array."""
    if shapes.is_mutable(b.type):
        return False
    match a, b:
        case tree.FieldRef(), tree.FieldRef():
            return a.field is not b.field and not shapes.has_variants(a.record.type)
        case tree.Element(index=tree.Literal() as i), tree.Element(index=tree.Literal() as j):
            return i.value != j.value and shapes.are_same(a.array, b.array)
    return {type(a), type(b)} == {tree.FieldRef, tree.Element}


def _only_swaps(scope: Scope, parameters: set[Variable]) -> bool:
    """Swapping a variable with itself changes nothing, however it was passed."""
    swapped = [
        end
        for node in scope.nodes
        if isinstance(node, idioms.Swap)
        and {variable_of(node.left), variable_of(node.right)} == parameters
        for end in (node.left, node.right)
    ]
    tested = [
        end
        for node in scope.nodes
        if isinstance(node, tree.Comparison)
        for end in (node.left, node.right)
    ]
    mentions = {node for node in scope.nodes if variable_of(node) in parameters}
    return not scope.callees and mentions <= {*swapped, *tested}


def _leading_calls(statement: tree.Node) -> Iterator[Expression]:
    """The calls that a statement makes before all else, which can be statements of their own."""
    match statement:
        case tree.Assign(target=target) if not shapes.selectors_of(target):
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
        constant = (
            tree.RoutineRef if isinstance(node, tree.Logical) else tree.Literal | tree.RoutineRef
        )
        node = next((each for each in tree.children(node) if not isinstance(each, constant)), None)
