"""Statements, with the author's comments and blank lines between them."""

from __future__ import annotations

from tornei.semantics import tree, types
from tornei.semantics.tree import Expression, Statement
from tornei.translate import names
from tornei.translate.code import INDENT, Lines, suite
from tornei.translate.comments import as_lines
from tornei.translate.spelling import (
    branches,
    calls,
    expressions,
    library,
    loops,
    places,
    returns,
    transfers,
    values,
)
from tornei.translate.study import idioms, shapes
from tornei.translate.study.plan import is_bound
from tornei.translate.study.shapes import Body
from tornei.translate.writer import Writer


def block(out: Writer, body: Body, *, returning: bool = False) -> Lines:
    """If `returning`, every way through it ends in a `return`: see `returns.always_end`."""
    made: Lines = []
    at = 0
    while at < len(body):
        first = body[at]
        pair = body[at + 1 : at + 2] and _is_one_with(out, first, body[at + 1])
        last = body[at + bool(pair)]
        at += 1 + bool(pair)
        made += out.comments.before(first.span)
        with out.temporaries():
            lines = (
                _pair(out, first, last)
                if pair
                else _statement(out, first, returning and at == len(body))
            )
        crowded = at < len(body) and body[at].span.line == last.span.end_line
        if shapes.bodies_of(last):
            remarks = (
                out.comments.within(last.span)
                if crowded
                else as_lines(out.comments.on_line_of(last.span))
            )
            made += lines + [INDENT * (not isinstance(last, tree.With)) + each for each in remarks]
        else:
            made += (
                lines if crowded else out.comments.beside(last.span, lines, len(INDENT) * out.depth)
            )
    return made


def nested(out: Writer, heading: str, body: Body, *, returning: bool = False) -> Lines:
    return suite(heading, deeper(out, body, returning=returning))


def deeper(out: Writer, body: Body, *, returning: bool = False) -> Lines:
    out.depth += 1
    made = block(out, body, returning=returning)
    out.depth -= 1
    return made


def _is_one_with(out: Writer, first: Statement, second: Statement) -> bool:
    leaves = isinstance(second, tree.Exit) and not second.fails and returns.gives_all(out, first)
    return leaves or transfers.is_prompt(out, first, second)


def _pair(out: Writer, first: Statement, second: Statement) -> Lines:
    if isinstance(first, tree.Write) and isinstance(second, tree.Read):
        return transfers.transfer(out, second, first)
    return returns.directly(out, first)


def _statement(out: Writer, node: Statement, returning: bool) -> Lines:
    match node:
        case tree.If():
            return branches.conditional(out, node, returning)
        case tree.Case():
            return branches.selection(out, node, returning)
        case tree.With():
            return _with(out, node, returning)
        case tree.Exit():
            return ["return None"] if node.fails else returns.plainly(out)
        case _ if returning:
            return returns.directly(out, node)
        case tree.Assign():
            return assignment(out, node)
        case tree.Evaluate():
            return _evaluation(out, node.call)
        case tree.Read() | tree.Write():
            return transfers.transfer(out, node)
        case tree.While() | tree.Repeat() | tree.For() | tree.ForIn() | tree.Continue():
            return loops.loop(out, node)
    return _rarer(out, node)


def _rarer(out: Writer, node: Statement) -> Lines:
    match node:
        case tree.Break():
            return ["break"]
        case idioms.Swap():
            return _swap(out, node)
        case tree.Val():
            return transfers.val(out, node)
        case tree.Dispose(destructor=destructor):
            out.standing_in[tree.Incoming] = pointer = expressions.spell(out, node.pointer)
            return calls.statement(out, destructor) if destructor else out.flushed(f"_ = {pointer}")
    assert isinstance(node, tree.SetLength), node
    return _resizing(out, node)


def _evaluation(out: Writer, node: Expression) -> Lines:
    if isinstance(node, tree.Call):
        return calls.statement(out, node)
    if isinstance(node, tree.LibraryCall):
        return library.statement(out, node)
    return out.flushed(expressions.spell(out, node).text)


def assignment(out: Writer, node: tree.Assign) -> Lines:
    target = node.target
    if isinstance(call := node.value, tree.Call) and calls.returns_more(out, call):
        apart = shapes.variables_in(target).isdisjoint(shapes.variables_in(*call.arguments))
        if apart and not types.is_aggregate(target.type):
            return calls.statement(out, call, places.plain_store(target))
    if isinstance(node.value, tree.LibraryCall) and node.value.pause and _is_unread(out, target):
        return library.statement(out, node.value)
    updates = any(isinstance(each, tree.Current) for each in tree.walk(node.value))
    # Pascal finds the target first, and once. Python finds it last.
    if _may_move(out, target, node.value):
        places.pin(out, target, always=True)
    elif updates or isinstance(target, tree.Character) or tree.has_effects(node.value):
        places.pin(out, target)
    if updates:
        out.standing_in[tree.Current] = expressions.spell(out, target)
    value = expressions.spell(out, node.value)
    if isinstance(target, tree.Character) and tree.has_effects(node.value):
        value = out.kept(value, "letter")
    return out.flushed(*places.store(out, target, value, is_own=values.is_own(node.value)))


def _is_unread(out: Writer, target: Expression) -> bool:
    variable = shapes.variable_of(target)
    return bool(variable) and variable not in out.plan.shared


def _may_move(out: Writer, target: Expression, value: Expression) -> bool:
    """Whether computing the value may change which place the target is."""
    selectors = shapes.selectors_of(target)
    steering = shapes.variables_in(*selectors)
    if not selectors or not (inside := [n for n in tree.walk(value) if isinstance(n, tree.Call)]):
        return bool(selectors) and tree.has_effects(*selectors) and tree.has_effects(value)
    indirect = steering & out.passing.boxed or any(
        isinstance(each, tree.Place)
        and not (shapes.variable_of(each) and not shapes.is_mutable(each.type))
        for each in tree.walk(*selectors)
    )
    effects = [out.program.effects_of(each) for each in inside]
    return tree.has_effects(*selectors) or any(
        (indirect and each.writes_elsewhere) or any(map(each.may_write, steering))
        for each in effects
    )


def _swap(out: Writer, node: idioms.Swap) -> Lines:
    a, b = node.left, node.right
    if not (types.is_aggregate(a.type) and out.passing.has_views):
        lefts = [places.target(out, each) for each in (a, b)]
        if lefts[0] and lefts[1]:
            return [f"{lefts[0]}, {lefts[1]} = {lefts[1]}, {lefts[0]}"]
    spare = out.kept(values.own(out, a), "spare")
    moving = places.store(out, a, expressions.spell(out, b), is_own=values.is_own(b))
    return out.flushed(*moving, *places.store(out, b, spare))


def _with(out: Writer, node: tree.With, returning: bool) -> Lines:
    record = expressions.spell(out, node.record)
    if is_bound(node):
        record = out.kept(record, names.variable_name(node.record.type.name or "record"))
    out.standing_in[node.holder] = record
    return out.flushed() + block(out, node.body, returning=returning)


def _resizing(out: Writer, node: tree.SetLength) -> Lines:
    places.pin(out, node.target)
    old, type_ = expressions.spell(out, node.target), node.target.type
    lengths = [expressions.spell(out, each) for each in node.lengths]
    if isinstance(type_, types.String):
        new = out.helper("with_length", old, *lengths, *map(str, filter(None, [type_.capacity])))
    else:
        for _ in lengths:
            assert isinstance(type_, types.DynamicArray)
            type_ = type_.element
        new = out.helper("resized", old, values.maker(out, type_), *lengths)
    return out.flushed(*places.store(out, node.target, new))
