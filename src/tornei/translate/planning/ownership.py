"""Finds the dynamic arrays that SetLength may change in place, because nothing else holds them.

Variables and fields that hand an array to one another form a family. A family is shared once any
member is mentioned in a way that might leave an array with two holders.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from math import inf

from tornei.analysis import queries
from tornei.ir import tree, types
from tornei.ir.symbols import Mode
from tornei.ir.tree import Expression
from tornei.translate.planning import idioms
from tornei.translate.planning.scopes import PythonScope, PythonScopes

_UNKNOWN = "a holder that cannot be named"


class Ownership:
    def __init__(self, scopes: PythonScopes) -> None:
        self._parent: dict[Hashable, Hashable] = {}
        # By family, how many dimensions its shared arrays have at most. Their rows are shared too.
        self._shared: dict[Hashable, float] = defaultdict(float)
        if any(isinstance(node, tree.SetLength) for node in scopes.nodes):
            self._find_families(scopes)
            self._find_shared(scopes)
            self._find_value_parameters(scopes)

    def is_sole_holder(self, node: tree.SetLength) -> bool:
        """Tell whether nothing else can hold the array, or any row that SetLength resizes."""
        innermost = _dimensions(node.target.type) - len(node.lengths) + 1
        return innermost > self._shared[self._family(_holder(node.target))]

    def _family(self, holder: Hashable) -> Hashable:
        while holder in self._parent:
            parent = self._parent[holder]
            self._parent[holder], holder = self._parent.get(parent, parent), parent
        return holder

    def _find_families(self, scopes: PythonScopes) -> None:
        for node in scopes.nodes:
            for receiver, value in _handovers(scopes, node):
                a, b = self._family(receiver), self._family(_holder(value))
                if a != b and _dimensions(value.type):
                    self._parent[a] = b

    def _find_shared(self, scopes: PythonScopes) -> None:
        self._shared[self._family(_UNKNOWN)] = inf
        harmless = {operand for node in scopes.nodes for operand in _only_borrowed(node)}
        harmless |= {value for scope in scopes.all for value in _moved_out(scope)}
        held = (n for n in scopes.nodes if isinstance(n, Expression) and n not in harmless)
        for holder, type_ in {(_holder(value), value.type) for value in held if not _is_new(value)}:
            for family, dimensions in self._within(holder, type_):
                self._shared[family] = max(self._shared[family], dimensions)

    def _find_value_parameters(self, scopes: PythonScopes) -> None:
        """Mark an array as shared if it may be resized while a value parameter also holds it."""
        resizers, holders = defaultdict(set), defaultdict(set)
        for scope in scopes.all:
            for node in scope.nodes:
                if isinstance(node, tree.SetLength):
                    resizers[self._family(_holder(node.target))].add(scope.routine)
        for routine in scopes.of_routine:
            for parameter in routine.signature.parameters:
                if parameter.mode is not Mode.VAR:
                    for family, _ in self._within(parameter, parameter.type):
                        holders[family].add(routine)
        for family in resizers.keys() & holders.keys():
            if holders[family] & scopes.calls.reaching(*resizers[family]):
                self._shared[family] = inf

    def _within(self, holder: Hashable, type_: types.Type) -> Iterator[tuple[Hashable, int]]:
        """Yield the families that hold the arrays in a value, each with its dimensions."""
        holders = [(holder, type_), *((field, field.type) for field in _fields_within(type_))]
        return ((self._family(owner), n) for owner, type_ in holders if (n := _dimensions(type_)))


def _holder(value: Expression) -> Hashable:
    match value:
        case tree.VariableRef():
            return value.variable
        case tree.FieldRef():
            return value.field
        case tree.Element():
            return _holder(value.array)
        case tree.Call(callee=tree.RoutineRef(routine=routine), virtual=False):
            return routine.result
        case tree.Call():
            return _UNKNOWN
    return value if _is_new(value) else _UNKNOWN


def _is_new(value: Expression) -> bool:
    """Tell whether an expression shares no array. A function's own body is checked apart."""
    if isinstance(value, tree.Aggregate | tree.Slice):
        return not _holds_arrays(getattr(value.type, "element", value.type))
    return isinstance(value, tree.Literal | idioms.Filled | tree.Call)


def _dimensions(type_: types.Type) -> int:
    if not isinstance(type_, types.Sequence):
        return 0
    return _dimensions(type_.element) + (not isinstance(type_, types.Array))


def _fields_within(type_: types.Type) -> list[types.Field]:
    inside = queries.types_within(type_)
    return [f for part in inside if isinstance(part, types.Record) for f in queries.fields_of(part)]


def _holds_arrays(type_: types.Type) -> bool:
    return any(map(_dimensions, [type_, *(field.type for field in _fields_within(type_))]))


def _handovers(scopes: PythonScopes, node: tree.Node) -> Iterator[tuple[Hashable, Expression]]:
    """Yield each holder that the node gives a value to, with that value."""
    if isinstance(node, tree.Assign):
        yield _holder(node.target), node.value
    elif isinstance(node, tree.Call):
        for callee in scopes.calls.targets(node):
            yield from zip(callee.signature.parameters, node.arguments, strict=False)


def _only_borrowed(node: tree.Node) -> list[tree.Node]:
    """Return the operands that a node uses without giving them a lasting holder."""
    match node:
        case tree.Assign() | tree.SetLength():
            return [node.target]
        case tree.Element() | tree.FieldRef() | tree.Unary() | tree.Comparison():
            return tree.children(node)
        case tree.With():
            return [node.record]
        case tree.Call():
            return [*node.arguments, *filter(None, [node.instance])]
        case tree.Slice() if _is_new(node):
            return [node.array]
        case tree.ForIn() if not _holds_arrays(node.store.target.type):
            meddles = any(isinstance(n, tree.SetLength | tree.Call) for n in tree.walk(*node.body))
            return [] if meddles else [node.collection]
    return []


def _moved_out(scope: PythonScope) -> list[Expression]:
    """Return the local of a final `Result := local`, which dies once it has been stored."""
    match scope.body[-1:]:
        case [tree.Assign(value=tree.VariableRef(variable=local) as value)]:
            is_own = local.owner is scope.routine and local.mode is Mode.DECLARED
            return [value] if scope.routine and is_own and local is not scope.routine.result else []
    return []
