"""Walks Python's expressions."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial

from tornei.symbolic.model import spelling
from tornei.symbolic.model.values import Unmodelled, Value, truth
from tornei.symbolic.terms.logic import not_
from tornei.symbolic.terms.term import Expr
from tornei.symbolic.walkers.python import (
    calls,
    comparisons,
    containers,
    formatting,
    iteration,
    operators,
    statements,
)
from tornei.symbolic.walkers.python.frames import Frame

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def test(frame: Frame, node: ast.expr) -> Expr:
    """Return the condition under which an expression is true."""
    match node:
        case ast.BoolOp(operator, [first, *others]) if others:
            rest = partial(test, frame, ast.BoolOp(operator, others))
            ways = (rest, lambda: 0) if isinstance(operator, ast.And) else (lambda: 1, rest)
            holds: Expr = frame.machine.branch(test(frame, first), *ways)
            return holds
        case ast.BoolOp(_, [only]):
            return test(frame, only)
    return comparisons.is_true(frame, value(frame, node))


def value(frame: Frame, node: ast.expr) -> Value:
    if frame.file:
        frame.machine.visit(node)
    found = _value(frame, node)
    if node in frame.walk.results:
        frame.walk.note(found, node.lineno)
    return found


def _value(frame: Frame, node: ast.expr) -> Value:
    match node:
        case ast.Name(name):
            return frame.load(name)
        case ast.Constant(constant):
            return constant
        case ast.BinOp(left, operator, right):
            return operators.binary(frame, type(operator), value(frame, left), value(frame, right))
        case ast.Compare(left, signs, rights):
            return truth(_chain(frame, value(frame, left), list(zip(signs, rights, strict=True))))
        case ast.Call(function, arguments, keywords):
            return _call(frame, value(frame, function), arguments, keywords)
        case ast.Subscript(whole, key):
            return containers.item(frame, value(frame, whole), value(frame, key))
        case ast.Attribute(owner, name):
            return calls.attribute(frame, value(frame, owner), name)
        case ast.UnaryOp(ast.Not(), operand):
            return truth(not_(test(frame, operand)))
        case ast.UnaryOp(operator, operand):
            return operators.unary(frame, type(operator), value(frame, operand))
        case ast.BoolOp(operator, operands):
            return _first_decisive(frame, operands, isinstance(operator, ast.Or))
        case ast.IfExp(condition, then, otherwise):
            ways = partial(value, frame, then), partial(value, frame, otherwise)
            return frame.machine.branch(test(frame, condition), *ways)
        case ast.Slice():
            ends = node.lower, node.upper, node.step
            return slice(*(end and value(frame, end) for end in ends))
    return _rarer_value(frame, node)


def _rarer_value(frame: Frame, node: ast.expr) -> Value:
    heap = frame.heap
    match node:
        case ast.Tuple(parts):
            return _displayed(frame, parts)
        case ast.List(parts):
            return heap.new(list, _displayed(frame, parts))
        case ast.Set(parts):
            return calls.call(frame, set, [_displayed(frame, parts)])
        case ast.Dict(keys, values) if all(keys):
            pairs = (
                (value(frame, key), value(frame, part))
                for key, part in zip(keys, values, strict=True)
                if key
            )
            return containers.new_dict(frame, tuple(pairs))
        case ast.GeneratorExp() | ast.ListComp() | ast.SetComp() | ast.DictComp():
            return _comprehension(frame, node)
        case ast.JoinedStr(parts):
            return spelling.joined(*[value(frame, part) for part in parts])
        case ast.FormattedValue(shown, conversion, specification):
            given = formatting.converted(frame, value(frame, shown), chr(max(conversion, 0)))
            return formatting.formatted(
                frame, given, value(frame, specification) if specification else ""
            )
        case ast.NamedExpr(target, given):
            statements.assign(frame, target, found := value(frame, given))
            return found
        case ast.Lambda():
            return calls.closure(frame, node)
        case ast.Yield(given) if frame.consumer:
            return frame.consumer(given and value(frame, given))
        case ast.YieldFrom(values) if frame.consumer:
            return iteration.each(frame, value(frame, values), frame.consumer)
    raise Unmodelled(f"has `{ast.unparse(node)[:40]}`, which is not followed")


def _chain(frame: Frame, left: Value, links: list[tuple[ast.cmpop, ast.expr]]) -> Expr:
    (sign, node), *rest = links
    holds = comparisons.compared(frame, type(sign), left, right := value(frame, node))
    return (
        frame.machine.branch(holds, partial(_chain, frame, right, rest), lambda: 0)
        if rest
        else holds
    )


def _first_decisive(frame: Frame, operands: list[ast.expr], decisive: bool) -> Value:
    first = value(frame, operands[0])
    if len(operands) == 1:
        return first
    holds = comparisons.is_true(frame, first)
    known = decisive if comparisons.is_boolean(first) else first
    rest = partial(_first_decisive, frame, operands[1:], decisive)
    return frame.machine.branch(holds if decisive else not_(holds), lambda: known, rest)


def _displayed(frame: Frame, parts: list[ast.expr]) -> Value:
    """Return the tuple of some expressions, with those that are starred spread out."""
    whole: Value = ()
    for part in parts:
        is_spread = isinstance(part, ast.Starred)
        given = value(frame, part.value if isinstance(part, ast.Starred) else part)
        whole = containers.concatenated(
            whole, iteration.collected(frame, given) if is_spread else (given,)
        )
    return whole


def _call(
    frame: Frame, function: Value, parts: list[ast.expr], keywords: list[ast.keyword]
) -> Value:
    arguments = _displayed(frame, parts)
    if not all(keyword.arg for keyword in keywords):
        raise Unmodelled("passes arguments with `**`")
    named = {str(keyword.arg): value(frame, keyword.value) for keyword in keywords}
    return frame.machine.split(arguments, lambda given: calls.call(frame, function, given, named))


def _comprehension(frame: Frame, node: Comprehension) -> Value:
    outermost = value(frame, node.generators[0].iter)
    targets = (part for loop in node.generators for part in ast.walk(loop.target))
    names = [target.id for target in targets if isinstance(target, ast.Name)]
    element = (
        ast.Tuple([node.key, node.value], ast.Load())
        if isinstance(node, ast.DictComp)
        else node.elt
    )

    def run(consumer: Callable[[Value], None]) -> None:
        inner = frame.inner(names)
        clauses: list[ast.AST] = [part for loop in node.generators for part in (loop, *loop.ifs)]

        def from_(at: int) -> None:
            if at == len(clauses):
                consumer(value(inner, element))
            elif isinstance(clause := clauses[at], ast.comprehension):
                values = value(inner, clause.iter) if at else outermost
                iteration.each(inner, values, partial(bind, clause.target, at + 1))
            else:
                assert isinstance(clause, ast.expr)
                frame.machine.branch(test(inner, clause), partial(from_, at + 1))

        def bind(target: ast.expr, following: int, given: Value) -> None:
            statements.assign(inner, target, given)
            from_(following)

        from_(0)

    generator = iteration.new_generator(frame, run, [outermost])
    if isinstance(node, ast.GeneratorExp):
        return generator
    kind = {ast.ListComp: list, ast.SetComp: set, ast.DictComp: dict}[type(node)]
    return calls.call(frame, kind, [generator])
