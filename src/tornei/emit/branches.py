"""Emits `if` and `case`."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial

from tornei.emit import conditions, expressions, inlining, sequences
from tornei.emit.writer import Code, Writer
from tornei.ir import folding, tree, types

EmitBody = Callable[[list[tree.Statement]], Code]

EmitWay = Callable[[tree.Node, list[tree.Statement], str], Code]  # With its owner and its role.
Test = tuple[Code, ast.expr]  # The statements that come first, and the condition itself.

_LONGEST_CHAIN = 16  # Each `elif` deepens the tree, and `compile` takes only so much.
_FEW_LABELS = 6  # Testing these in turn is quicker than a table.
_LARGEST_TABLE = 10_000


def choice(out: Writer, node: tree.If | tree.Case, emit_body: EmitBody) -> Code:
    def way(owner: tree.Node, statements: list[tree.Statement], role: str) -> Code:
        return reached(out, owner, role) + emit_body(statements)

    if isinstance(node, tree.Case):
        return _case(out, node, way)
    arms = [(_condition(out, arm.condition), way(arm, arm.body, "then")) for arm in node.branches]
    return _first_true(out, arms, way(node, node.otherwise, "else"))


def _condition(out: Writer, node: tree.Expression) -> Test:
    temporaries = out.function.temporaries
    with out.attributed_to(node), inlining.beforehand(out, node) as call:
        steps, test = sequences.opened(expressions.plain(out, node))
    out.function.temporaries = temporaries  # A long chain would otherwise grow the frame.
    return call + steps, test


def reached(out: Writer, node: tree.Node, role: str) -> Code:
    if not out.instruments.branches:
        return []
    return out.code("reach(site)", site=out.site(node, role=role))


def _first_true(out: Writer, arms: list[tuple[Test, Code]], otherwise: Code) -> Code:
    if len(arms) > _LONGEST_CHAIN:
        return _in_groups(out, arms, otherwise)
    for (first, rest), body in reversed(arms):
        taken = body or out.code("pass")
        otherwise = [*first, ast.If(rest, taken, otherwise, lineno=out.line, col_offset=0)]
    return otherwise


def _in_groups(out: Writer, arms: list[tuple[Test, Code]], otherwise: Code) -> Code:
    code = partial(out.code, undecided=out.named(f"undecided{out.line}"))
    made = code("undecided = True")
    for start in range(0, len(arms), _LONGEST_CHAIN):
        group = _first_true(out, arms[start : start + _LONGEST_CHAIN], code("undecided = True"))
        made += code("if undecided:\n undecided = False\n group", group=group)
    return made + code("if undecided: otherwise", otherwise=otherwise)


def _case(out: Writer, node: tree.Case, emit_way: EmitWay) -> Code:
    value = expressions.maybe_item(out, node.selector)
    if node.selector in out.tainted:
        value = out.py("select(site, value)", site=out.site(node), value=value)
    chosen = out.temporary()
    bodies = [emit_way(arm, arm.body, "arm") for arm in node.arms]
    otherwise = emit_way(node, node.otherwise, "else")
    if table := _table(node):
        template = "table.get(value, none)"
        value = out.py(template, table=out.constant(table), value=value, none=len(bodies))
        choosing = _halving(out, chosen, [*bodies, otherwise], 0)
    else:
        tests: list[Test] = [([], _is_among(out, chosen, arm.labels)) for arm in node.arms]
        choosing = _first_true(out, list(zip(tests, bodies, strict=True)), otherwise)
    return out.code("chosen = value", chosen=chosen, value=value) + choosing


def _is_among(out: Writer, chosen: ast.expr, labels: list[tree.Interval]) -> ast.expr:
    tests = []
    for label in labels:
        template = "chosen >= low and chosen <= high" if label.high else "chosen == low"
        low, high = (end and expressions.plain(out, end) for end in (label.low, label.high))
        tests.append(out.py(template, chosen=chosen, low=low, high=high))
    return conditions.joined_by(out, "or", tests)


def _table(node: tree.Case) -> dict[object, int] | None:
    """Map each value to its arm, if there are enough labels for a table and few enough values."""
    labels = [(label, position) for position, arm in enumerate(node.arms) for label in arm.labels]
    selector = node.selector.type
    if len(labels) <= _FEW_LABELS or not isinstance(selector, types.Ordinal):
        return None
    ranges = [
        (folding.number_of(label.low), folding.number_of(label.high or label.low), position)
        for label, position in reversed(labels)
    ]
    if sum(max(high - low, 0) for low, high, _ in ranges) > _LARGEST_TABLE:
        return None
    spell = chr if isinstance(selector, types.Char) else int
    return {spell(n): position for low, high, position in ranges for n in range(low, high + 1)}


def _halving(out: Writer, chosen: ast.expr, bodies: list[Code], first: int) -> Code:
    if len(bodies) == 1:
        return bodies[0]
    half = len(bodies) // 2
    return out.code(
        "if chosen < middle: lower\nelse: upper",
        chosen=chosen,
        middle=first + half,
        lower=_halving(out, chosen, bodies[:half], first),
        upper=_halving(out, chosen, bodies[half:], first + half),
    )
