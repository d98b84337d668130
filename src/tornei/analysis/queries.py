"""Answers small questions about the form of statements, expressions and types."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from tornei.analysis import bounds
from tornei.ir import folding, tree, types
from tornei.ir.symbols import Mode, Variable
from tornei.ir.tree import Expression, Loop, Statement

Body = list[Statement]
_MARKS = ("variable", "field", "routine", "builtin", "operator", "how", "fit")


def with_bodies(statement: Statement, change: Callable[[Body], Body]) -> Statement:
    """Return a copy of a statement with each body changed, and leave the original alone."""
    match statement:
        case tree.If():
            branches = [replace(branch, body=change(branch.body)) for branch in statement.branches]
            return replace(statement, branches=branches, otherwise=change(statement.otherwise))
        case tree.Case():
            arms = [replace(arm, body=change(arm.body)) for arm in statement.arms]
            return replace(statement, arms=arms, otherwise=change(statement.otherwise))
        case tree.Try():
            handlers = [replace(old, body=change(old.body)) for old in statement.handlers]
            body, closing = change(statement.body), change(statement.closing)
            return replace(statement, body=body, handlers=handlers, closing=closing)
    if isinstance(statement, Loop | tree.With):
        return replace(statement, body=change(statement.body))
    return statement


def statements_in(body: Body, *, into_loops: bool = True) -> Iterator[Statement]:
    for statement in body:
        yield statement
        if into_loops or not isinstance(statement, Loop):
            for inner in tree.bodies(statement):
                yield from statements_in(inner, into_loops=into_loops)


def variables_in(*nodes: tree.Node) -> set[Variable]:
    return {node.variable for node in tree.walk(*nodes) if isinstance(node, tree.VariableRef)}


def are_same(a: tree.Node, b: tree.Node) -> bool:
    """Tell whether two expressions do the same operations on the same operands."""
    left, right = tree.children(a), tree.children(b)
    alike = _marks(a) == _marks(b) and len(left) == len(right)
    return alike and all(map(are_same, left, right))


def _marks(node: tree.Node) -> list[object]:
    """Return what tells a node from others, apart from its children."""
    type_ = getattr(node, "type", None)
    width = type_.storable if isinstance(type_, types.Ordinal) else getattr(type_, "format", None)
    value = node.value if isinstance(node, tree.Literal) else None
    return [type(node), width, value, *(getattr(node, mark, None) for mark in _MARKS)]


def place_changed_by(node: tree.Node) -> Expression | None:
    """Return the place that a node stores in, or whose bytes it lays open."""
    match node:
        case tree.AddressOf() | tree.Overlay():
            return node.place
        case tree.Assign() | tree.Update() | tree.SetLength():
            return node.target
        case tree.For():
            return node.variable
    return None


def arguments_after(call: tree.Call, argument: Expression) -> list[Expression]:
    return call.arguments[call.arguments.index(argument) + 1 :]


def incoming_store(place: Expression) -> tree.Assign:
    """Return the assignment that stores an incoming value in a place, with no conversion."""
    return tree.Assign(place.span, place, tree.Incoming(place.span, place.type))


def selectors_of(place: Expression) -> list[Expression]:
    """Return the pointer and the indices that are evaluated to find a place, in order."""
    if isinstance(place, tree.Target):
        return [place.pointer]
    whole = tree.whole_of(place)
    own = [place.index] if isinstance(place, tree.Element | tree.Character) else []
    return [*selectors_of(whole), *own] if whole else []


def without_exact_fits(node: Expression) -> Expression:
    """Strip off the conversions that leave a value as it is."""
    while isinstance(node, tree.Narrow) and node.fit is tree.Fit.EXACT:
        node = node.operand
    return node


def bounds_of(node: Expression) -> types.Bounds:
    """Return the bounds of an ordinal's number, or of a string's length."""
    if isinstance(node, tree.Literal):
        known = len(node.value) if isinstance(node.type, types.String) else folding.number_of(node)
        return known, known
    return node.bounds or bounds.of_type(node.type) or types.INT64.bounds


def negated(test: Expression) -> Expression:
    if isinstance(test, tree.Unary) and test.operator == "not":
        return test.operand
    return tree.Unary(test.span, types.BOOLEAN, "not", test)


def is_mutable(type_: types.Type) -> bool:
    """Tell whether a var parameter of this type is simply the caller's own Python object."""
    whole = types.Array | types.OpenArray | types.Record | types.Text | types.File | types.Untyped
    return isinstance(type_, whole)


def is_simple_var(parameter: Variable) -> bool:
    return parameter.mode is Mode.VAR and not is_mutable(parameter.type)


def has_variants(type_: types.Type) -> bool:
    return isinstance(type_, types.Record) and bool(type_.arrangement.variants)


def parts_of(type_: types.Type) -> list[types.Type]:
    if isinstance(type_, types.Record):
        return [field.type for field in fields_of(type_)]
    return [type_.element] if isinstance(type_, types.Array | types.OpenArray) else []


def fields_of(record: types.Record) -> list[types.Field]:
    """Return a record's fields, without the hidden tag that holds an object's type."""
    return [field for field in record.fields.values() if field is not getattr(record, "tag", None)]


def all_parts_of(type_: types.Type) -> list[types.Type]:
    """Return the type and all the types within it, each once, outermost first."""
    found = [type_]
    for current in found:
        found += [part for part in dict.fromkeys(parts_of(current)) if part not in found]
    return found


def types_within(type_: types.Type) -> list[types.Type]:
    """Return all the parts of a type, with those of the elements of its dynamic arrays."""
    found = [type_]
    for current in found:
        parts = [current.element] if isinstance(current, types.Sequence) else parts_of(current)
        found += [part for part in dict.fromkeys(parts) if part not in found]
    return found


@lru_cache(maxsize=1024)
def holds_pointers(type_: types.Type) -> bool:
    return any(isinstance(part, types.Pointer) for part in types_within(type_))


def may_hold(whole: types.Type, part: types.Type) -> bool:
    """Tell whether a variable of type `part` could be, or lie within, one of type `whole`."""
    return any(_resemble(inner, part) for inner in all_parts_of(whole))


def _resemble(a: types.Type, b: types.Type) -> bool:
    match a, b:
        case (types.Untyped(), _) | (_, types.Untyped()):
            return True
        case types.Sequence(), types.Sequence():
            return _resemble(a.element, b.element)
    is_same_kind = type(a) is type(b) and not isinstance(a, types.Record)
    return a is b or is_same_kind or types.are_related(a, b)


def are_interchangeable(a: types.Type | None, b: types.Type | None) -> bool:
    """Tell whether a Python value of one type can serve as a value of the other."""
    match a, b:
        case types.Pointer(), types.Pointer():
            return a.target is b.target or types.are_related(a.target, b.target)
        case types.Integer(), types.Integer():
            return a.storable == b.storable
    return a is b or types.are_related(a, b)


def is_typed_address(node: tree.Convert) -> bool:
    """Tell whether this is `@x`, converted to a pointer to the type that x has."""
    target = getattr(node.type, "target", None)
    address = node.operand
    return isinstance(address, tree.AddressOf) and are_interchangeable(address.place.type, target)
