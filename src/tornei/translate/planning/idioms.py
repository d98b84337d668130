"""Recognises the idioms that are one statement in Python, or none: swap, FillChar and Dispose."""

from collections import Counter

from tornei.analysis import queries
from tornei.analysis.queries import Body
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Variable
from tornei.ir.tree import Expression, Statement
from tornei.ir.types import model
from tornei.syntax.source import Span


@model
class Swap(Statement):
    """A swap makes its two assignments at once."""

    stores: list[tree.Assign]

    @property
    def left(self) -> Expression:
        return self.stores[0].target

    @property
    def right(self) -> Expression:
        return self.stores[1].target


@model
class Filled(Expression):
    """This is the value after FillChar: `element` everywhere, or all zeros if that is None."""

    element: Expression | None


class Idioms:
    def __init__(self, program: tree.Program) -> None:
        self._program = program
        nodes = [*tree.walk(*program.statements)]
        mentions = Counter(map(tree.variable_of, nodes))
        bodies = [body for n in nodes if isinstance(n, Statement) for body in tree.bodies(n)]
        bodies += program.bodies
        swaps = Counter(_spare_at(body, at) for body in bodies for at in range(len(body)))
        exported = {symbol for module in program.modules for symbol in module.exported}
        only_for_swaps = {spare for spare, count in swaps.items() if mentions[spare] == 2 * count}
        self._spares = only_for_swaps - exported - {None}

    def applied(self, body: Body) -> Body:
        rewritten, at = Body(), 0
        while at < len(body):
            if _spare_at(body, at) in self._spares:
                rewritten.append(_swap(*body[at : at + 3]))
                at += 2
            elif not _only_frees(body[at]):
                rewritten.append(
                    self._filling(body[at]) or queries.with_bodies(body[at], self.applied)
                )
            at += 1
        return rewritten

    def _filling(self, statement: Statement) -> Statement | None:
        """Turn a FillChar of a whole array or record into an assignment."""
        match statement:
            case tree.Evaluate(call=tree.LibraryCall(name="FillChar", arguments=arguments)):
                match arguments:
                    case tree.AddressOf(place=place), tree.Literal(value=size), tree.Literal() as b:
                        filled = self._filled(place, size, queries.bounds_of(b)[0] & 0xFF)
                        return tree.Assign(statement.span, place, filled) if filled else None
        return None

    def _filled(self, place: Expression, size: int, byte: int) -> Filled | None:
        if not types.is_aggregate(place.type) or self._program.layouts[place.type].size != size:
            return None
        parts = queries.all_parts_of(place.type)
        if any(isinstance(part, types.Text | types.File | types.Object) for part in parts):
            return None
        if not byte:
            return Filled(place.span, place.type, None)
        *arrays, element = parts
        simple = isinstance(element, types.Integer | types.Char) or (
            isinstance(element, types.Boolean) and byte == element.size == 1
        )
        if not simple or not all(isinstance(outer, types.Array) for outer in arrays):
            return None
        layout = self._program.layouts[element]
        value = layout.unpack(bytes([byte]) * layout.size)
        return Filled(place.span, place.type, tree.Literal(place.span, element, value))


def _spare_at(body: Body, at: int) -> Variable | None:
    """Return the variable `spare`, if `spare := a; a := b; b := spare` starts here."""
    match body[at : at + 3]:
        case [
            tree.Assign(target=tree.VariableRef(variable=spare), value=a),
            tree.Assign(target=a_again, value=b),
            tree.Assign(target=b_again, value=tree.VariableRef(variable=spare_again)),
        ] if spare is spare_again and spare.mode is Mode.DECLARED:
            alike = queries.are_same(a, a_again) and queries.are_same(b, b_again)
            if alike and spare not in queries.variables_in(a, b) and not tree.has_effects(a, b):
                return spare
    return None


def _swap(first: Statement, middle: Statement, last: Statement) -> Swap:
    assert isinstance(first, tree.Assign) and isinstance(middle, tree.Assign)
    span = Span(first.span.source, first.span.start, last.span.end)
    a, b = first.value, middle.value  # Their later uses count on these having been checked.
    return Swap(span, [tree.Assign(span, a, b), tree.Assign(span, b, a)])


def _only_frees(statement: Statement) -> bool:
    """Tell whether this is a plain Dispose, which Python's garbage collector makes needless."""
    if isinstance(statement, tree.If):
        inside = [inner for body in tree.bodies(statement) for inner in body]
        tests = (branch.condition for branch in statement.branches)
        return bool(inside) and all(map(_only_frees, inside)) and not tree.has_effects(*tests)
    return isinstance(statement, tree.Dispose) and not tree.has_effects(statement)
