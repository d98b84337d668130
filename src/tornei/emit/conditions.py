"""Emits comparisons, `in`, `and` and `or`. Only the comparisons of the source are counted."""

from __future__ import annotations

import ast

from tornei.emit import (
    deferred_reads,
    expressions,
    extended_reals,
    inline_recording,
    numbers,
    sets,
)
from tornei.emit.probe import OPERATORS
from tornei.emit.writer import OutOfBounds, Writer
from tornei.ir import tree, types
from tornei.ir.tree import Expression

COMPARISONS = {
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
    if isinstance(node, tree.Membership):
        return _membership(out, node)
    if _is_probed(out, node.left, node.right, recorded=out.instruments.notes):
        return _probed(out, node)
    if out.instruments.every_comparison:
        return inline_recording.recorded(out, node, _comparison(out, node))
    return _tallied(out, node, _comparison(out, node))


def _tallied(out: Writer, node: Expression, test: ast.expr) -> ast.expr:
    if not out.instruments.count:
        return test
    site = out.site(node)
    out.counters[site] = tally = out.shared(f"tally{site}")
    # A float stays exact for longer than any run lasts, and is quicker to add to than an int.
    steps: list[ast.expr] = []
    if tree.has_effects(node):  # A call may end the run, and then nothing is compared.
        test = out.kept(test, steps)
    return out.after([*steps, out.py("(tally := tally + 1.0)", tally=tally)], test)


def _is_probed(out: Writer, left: Expression, right: Expression, *, recorded: bool) -> bool:
    everything = out.instruments.items and out.instruments.every_comparison and not recorded
    has_items = left in out.tainted or right in out.tainted
    return isinstance(left.type, types.Simple) and (everything or has_items)


def _probed(out: Writer, node: tree.Comparison) -> ast.expr:
    a, b = expressions.maybe_item(out, node.left), expressions.maybe_item(out, node.right)
    return (
        inline_recording.of_items(out, node, a, b)
        if out.instruments.notes
        else ask_probe(out, node, a, b)
    )


def ask_probe(out: Writer, node: tree.Comparison, a: ast.expr, b: ast.expr) -> ast.expr:
    site, operator = out.site(node), OPERATORS[node.operator]
    return out.py("compare(site, operator, a, b)", site=site, operator=operator, a=a, b=b)


def _comparison(out: Writer, node: tree.Comparison) -> ast.expr:
    type_ = node.left.type
    is_precise = isinstance(type_, types.Real) and type_.is_precise
    operand = extended_reals.number if is_precise else numbers.beside_a_real
    a, b = operand(out, node.left), operand(out, node.right)
    if isinstance(type_, types.Set) and node.operator in _SUBSETS:
        return out.py(_SUBSETS[node.operator], a=a, b=b)
    if not isinstance(type_, types.Pointer | types.Signature | types.DynamicArray):
        return out.py(COMPARISONS[node.operator], a=a, b=b)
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
    if not _is_probed(out, node.element, node.set, recorded=False):
        return _tallied(out, node, sets.membership(out, node))
    site, element = out.site(node), expressions.maybe_item(out, node.element)
    bits = expressions.plain(out, node.set)
    return out.py("member(site, element, bits)", site=site, element=element, bits=bits)


def joined_by(out: Writer, operator: str, tests: list[ast.expr]) -> ast.expr:
    kind = ast.Or() if operator == "or" else ast.And()
    return ast.BoolOp(kind, tests, lineno=out.line, col_offset=0) if tests[1:] else tests[0]


def _logical(out: Writer, node: tree.Logical) -> ast.expr:
    if node.deferred and out.out_of_bounds is OutOfBounds.DEFER:
        return deferred_reads.logical(out, node)
    first, *others = (expressions.plain(out, operand) for operand in node.operands)
    if not node.complete:
        return joined_by(out, node.operator, [first, *others])
    template = _COMPLETE[node.operator]
    return numbers.chained(out, first, others, lambda a, b: out.py(template, a=a, b=b))
