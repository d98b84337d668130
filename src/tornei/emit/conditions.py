"""Comparisons, `in`, and `and` and `or`. Only the comparisons of the source are counted."""

from __future__ import annotations

import ast
from functools import partial

from tornei.emit import expressions, numbers, places, strings
from tornei.emit.probe import OPERATORS, note_code
from tornei.emit.writer import Writer
from tornei.runtime import sets
from tornei.semantics import tree, types
from tornei.semantics.tree import Expression

_COMPARISONS = {
    "=": "a == b",
    "<>": "a != b",
    "<": "a < b",
    "<=": "a <= b",
    ">": "a > b",
    ">=": "a >= b",
}
_SUBSETS = {"<=": "not a & ~b", ">=": "not ~a & b"}
_COMPLETE = {"and": "a & b", "or": "a | b", "xor": "a != b"}


def truth(out: Writer, node: tree.Comparison | tree.Membership | tree.Logical) -> ast.expr:
    if isinstance(node, tree.Logical):
        return _logical(out, node)
    left, right = tree.children(node)
    assert isinstance(left, Expression) and isinstance(right, Expression)
    if _is_probed(out, node, left, right):
        return _probed(out, node, left, right)
    if isinstance(node, tree.Membership):
        return _tallied(out, node, _membership(out, node))
    test = _comparison(out, node)
    return (
        _noted(out, node, test, None, None) if out.instruments.notes else _tallied(out, node, test)
    )


def _tallied(out: Writer, node: Expression, test: ast.expr) -> ast.expr:
    if not out.instruments.count:
        return test
    site = out.site(node)
    out.counters[site] = tally = out.shared(f"tally{site}")
    # A float stays exact for longer than any run lasts, and is quicker to add to than an int.
    return out.py("(tally := tally + 1.0) is not None and test", tally=tally, test=test)


def _noted(
    out: Writer, node: Expression, test: ast.expr, a: ast.expr | None, b: ast.expr | None
) -> ast.expr:
    yes, no = (note_code(out.site(node), is_match=bool(a), truth=each) for each in (True, False))
    template = "note((yes, a, b)) is None if test else note((no, a, b)) is not None"
    return out.py(template, test=test, yes=yes, no=no, a=a, b=b)


def _is_probed(out: Writer, node: Expression, left: Expression, right: Expression) -> bool:
    instruments = out.instruments
    noted = instruments.notes and isinstance(node, tree.Comparison)
    everything = instruments.items and instruments.every_comparison and not noted
    ordered = isinstance(left.type, types.Ordinal | types.Real | types.String)
    return ordered and (everything or left in out.carriers or right in out.carriers)


def _probed(
    out: Writer, node: tree.Comparison | tree.Membership, left: Expression, right: Expression
) -> ast.expr:
    site, x, y = out.site(node), expressions.carried(out, left), expressions.carried(out, right)
    if isinstance(node, tree.Membership):
        return out.py("member(site, x, y)", site=site, x=x, y=y)
    asking = partial(
        out.py, "compare(site, operator, a, b)", site=site, operator=OPERATORS[node.operator]
    )
    if not (out.instruments.notes and left in out.carriers and right in out.carriers):
        return asking(a=x, b=y)
    (x, a), (y, b) = out.once(x, even_if_simple=tree.has_effects(right)), out.once(y)
    test = out.py(_COMPARISONS[node.operator], a=out.py("a.value", a=a), b=out.py("b.value", b=b))
    template = "noted if type(x) is type(y) is item and a is not b else asked"
    return out.py(
        template, x=x, y=y, a=a, b=b, noted=_noted(out, node, test, a, b), asked=asking(a=a, b=b)
    )


def _comparison(out: Writer, node: tree.Comparison) -> ast.expr:
    type_ = node.left.type
    a, b = numbers.beside_a_real(out, node.left), numbers.beside_a_real(out, node.right)
    if isinstance(type_, types.Set) and node.operator in _SUBSETS:
        return out.py(_SUBSETS[node.operator], a=a, b=b)
    if not isinstance(type_, types.Pointer | types.Signature | types.DynamicArray):
        return out.py(_COMPARISONS[node.operator], a=a, b=b)
    if isinstance(node.left, tree.Literal) or isinstance(node.right, tree.Literal):
        differ = is_assigned(out, b if isinstance(node.left, tree.Literal) else a, type_)
        return differ if node.operator == "<>" else out.py("not differ", differ=differ)
    same = _same_reference(out, a, b, type_)
    return same if node.operator == "=" else out.py("not same", same=same)


def is_assigned(out: Writer, value: ast.expr, type_: types.Type) -> ast.expr:
    if isinstance(value, ast.Constant):
        return out.py("False")
    template = "len(value) > 0" if isinstance(type_, types.DynamicArray) else "value is not None"
    return out.py(template, value=value)


def _same_reference(out: Writer, left: ast.expr, right: ast.expr, type_: types.Type) -> ast.expr:
    (left, a), (right, b) = out.once(left, even_if_simple=True), out.once(right)
    if isinstance(type_, types.DynamicArray):
        return out.py("left is right or not (a or b)", left=left, right=right, a=a, b=b)
    if not isinstance(type_, types.Pointer) or not type_.target:
        return out.py("left == right", left=left, right=right)
    template = "left is right or same_place(a, b, layout)"
    return out.py(template, left=left, right=right, a=a, b=b, layout=out.layout(type_.target))


def _membership(out: Writer, node: tree.Membership) -> ast.expr:
    if isinstance(node.set, tree.Literal):
        numbers_ = sets.members(node.set.value)
        values = frozenset(
            map(chr, numbers_) if isinstance(node.element.type, types.Char) else numbers_
        )
        return out.py("value in values", value=expressions.plain(out, node.element), values=values)
    if isinstance(node.set, tree.SetOf) and not tree.has_effects(node.set):
        value, again = out.once(expressions.plain(out, node.element))
        tests = [
            is_among(out, again if at else value, again, each)
            for at, each in enumerate(node.set.intervals)
        ]
        return either(out, tests)
    number, bits = expressions.number(out, node.element), expressions.plain(out, node.set)
    assert node.element.bounds
    if node.element.bounds[0] >= 0 and not tree.has_effects(node):
        small = node.element.bounds[1] <= 255
        template = "bits & singletons[number] != 0" if small else "bits >> number & 1 == 1"
        return out.py(template, bits=bits, number=number)
    return out.py("is_member(number, bits)", number=number, bits=bits)


def is_among(out: Writer, value: ast.expr, again: ast.expr, interval: tree.Interval) -> ast.expr:
    low = expressions.plain(out, interval.low)
    if not interval.high:
        return out.py("value == low", value=value, low=low)
    high = expressions.plain(out, interval.high)
    return out.py("value >= low and again <= high", value=value, again=again, low=low, high=high)


def either(out: Writer, tests: list[ast.expr], operator: str = "or") -> ast.expr:
    if len(tests) == 1:
        return tests[0]
    return ast.BoolOp(
        ast.Or() if operator == "or" else ast.And(), tests, lineno=out.line, col_offset=0
    )


def _logical(out: Writer, node: tree.Logical) -> ast.expr:
    if node.excused:
        return _forgiving(out, node)
    first, *others = (expressions.plain(out, operand) for operand in node.operands)
    if not node.complete:
        return either(out, [first, *others], node.operator)
    return numbers.chained(
        out, first, others, lambda a, b: out.py(_COMPLETE[node.operator], a=a, b=b)
    )


def _forgiving(out: Writer, node: tree.Logical) -> ast.expr:
    """An operand with a bad index is passed over, and its error waits to see if it mattered."""
    error, neutral = out.temporary(), node.operator == "and"
    operands = [out.py("(error := None) is None" if neutral else "(error := None)", error=error)]
    for position, operand in enumerate(node.operands):
        guards = [_guard(out, read) for read in node.excused.get(position, [])]
        value = expressions.plain(out, operand)
        out.guarded.clear()
        for inside, complaint in reversed(guards):
            template = (
                f"value if inside else (error := error or complaint) is {'not ' * neutral}None"
            )
            value = out.py(template, value=value, inside=inside, error=error, complaint=complaint)
        operands.append(value)
    last = "error is None or fail(error)" if neutral else "error is not None and fail(error)"
    return either(out, [*operands, out.py(last, error=error)], node.operator)


def _guard(out: Writer, read: tree.Element | tree.Character) -> tuple[ast.expr, ast.expr]:
    """The test that an index is in bounds, and the error to give if it is not."""
    whole = tree.whole_of(read)
    assert whole and read.index.bounds
    index, again = out.once(expressions.number(out, read.index))
    short = isinstance(whole.type, types.String) and whole.type.capacity
    fixed = (0, short) if short else places.index_bounds(whole.type)
    if fixed and not isinstance(whole, tree.Target | tree.Overlay):
        low, high = fixed[0], out.py("high", high=fixed[1])
        inside = numbers.is_within(out, index, again, read.index.bounds, fixed)
    else:
        low = fixed[0] if fixed else int(isinstance(whole.type, types.String))
        elements, first = expressions.plain(out, whole), places.first_key(out, whole)
        first = out.py("1") if strings.is_spread(out, whole) else first
        high = out.py("len(elements) - first + last", elements=elements, first=first, last=low - 1)
        inside = out.py(
            "index >= low and again <= high", index=index, again=again, low=low, high=high
        )
    out.guarded[read] = again
    template = "bad_index(name, again, low, high)"
    return inside, out.py(template, name=whole.span.text, again=again, low=low, high=high)
