"""Checks statements."""

from __future__ import annotations

from dataclasses import replace

from tornei.ir import folding, symbols, tree, types
from tornei.ir.scopes import MemberScope
from tornei.ir.symbols import Mode, Variable
from tornei.ir.tree import Expression, Statement
from tornei.semantics import (
    chains,
    constants,
    conversions,
    designators,
    exceptions,
    expressions,
    intrinsics,
    machine,
    refusals,
    standard,
)
from tornei.semantics.context import Context, Feature
from tornei.semantics.precision import only_rounding_ends
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError, Span


def body(ctx: Context, nodes: list[syntax.Statement]) -> list[Statement]:
    """Check the statements of a whole block, and its gotos."""
    checked = statements(ctx, nodes)
    if ctx.compilation.has_labels:
        _check_jumps(ctx, checked)
        if ctx.dialect.has_standard_checks:
            standard.check_entries(checked)
    return checked


def _check_jumps(ctx: Context, checked: list[Statement]) -> None:
    placed: set[symbols.Label] = set()
    for node in tree.walk(*checked):
        if isinstance(node, tree.Label):
            if node.label in placed:
                raise CompileError(f"the label {node.label.name} marks two places", node.span)
            placed.add(node.label)
    for node in tree.walk(*checked):
        if isinstance(node, tree.Goto) and node.label not in placed:
            message = f"no statement in this block has the label {node.label.name}"
            if node.label.owner is not ctx.routine:
                message += ", and only ISO Pascal allows a goto out of a routine"
            raise CompileError(message, node.span)


def statements(ctx: Context, nodes: list[syntax.Statement]) -> list[Statement]:
    checked: list[Statement] = []
    for node in nodes:
        try:
            made = _statement(ctx, node)
        except CompileError as error:
            if not refusals.may_wait(ctx, error):
                raise
            made = refusals.statement(error.message, node.span)
        checked += made if isinstance(made, list) else [made]
    return checked


def _statement(ctx: Context, node: syntax.Statement) -> Statement | list[Statement]:
    span = node.span
    match node:
        case syntax.Assignment():
            return _assignment(ctx, node)
        case syntax.CallStatement() if exceptions.is_reraise(ctx, node):
            return tree.Raise(span)
        case syntax.Try():
            return exceptions.attempt(ctx, node)
        case syntax.Raise():
            return exceptions.raising(ctx, node)
        case syntax.CallStatement():
            return _call(ctx, node)
        case syntax.If():
            branches = [_branch(ctx, branch) for branch in node.branches]
            return tree.If(span, branches, statements(ctx, node.otherwise))
        case syntax.Case():
            return _case(ctx, node)
        case syntax.While():
            condition = expressions.condition(ctx, node.condition)
            return _conditional_loop(ctx, tree.While(span, condition, _loop(ctx, node.body)))
        case syntax.Repeat():
            repeated = _loop(ctx, node.body)
            condition = expressions.condition(ctx, node.condition)
            return _conditional_loop(ctx, tree.Repeat(span, repeated, condition))
        case syntax.For():
            return _for(ctx, node)
        case syntax.ForIn():
            return _for_in(ctx, node)
        case syntax.With():
            return _with(ctx, node, node.records)
        case syntax.Label():
            return tree.Label(span, _label(ctx, node.name))
        case syntax.Goto():
            return _goto(ctx, node)
    return machine.code(ctx, span)


def _loop(ctx: Context, nodes: list[syntax.Statement]) -> list[Statement]:
    return statements(ctx if ctx.in_loop else replace(ctx, in_loop=True), nodes)


def _conditional_loop(ctx: Context, loop: tree.While | tree.Repeat) -> Statement:
    if not ctx.has(Feature.SIX_BYTE_REALS) and only_rounding_ends(loop):
        ctx.needs(Feature.SIX_BYTE_REALS)
    return loop


def _branch(ctx: Context, node: syntax.Branch) -> tree.Branch:
    condition = expressions.condition(ctx, node.condition)
    return tree.Branch(node.span, condition, statements(ctx, node.body))


def _assignment(ctx: Context, node: syntax.Assignment) -> Statement:
    written = node.target
    if isinstance(written, syntax.Unary) and written.operator == "@":
        written = written.operand  # `@p := x` stores in a procedural variable.
    target = designators.place(ctx, written)
    if isinstance(target.type, types.Untyped | types.OpenArray):
        raise CompileError(f"{written.span.text} cannot be assigned as a whole", written.span)
    if not node.operator:
        return tree.Assign(node.span, target, expressions.stored(ctx, node.value, target.type))
    return updated(ctx, target, node.operator, expressions.expression(ctx, node.value), node.span)


def updated(
    ctx: Context, target: Expression, operator: str, operand: Expression, span: Span
) -> tree.Assign:
    value = chains.binary(ctx, tree.Current(target.span, target.type), operator, operand)
    return tree.Assign(span, target, conversions.assigned(ctx, value, target.type))


def _call(ctx: Context, node: syntax.CallStatement) -> Statement | list[Statement]:
    written = node.call
    callee, arguments = written, []
    if isinstance(written, syntax.Call):
        callee, arguments = written.callee, written.arguments
    meaning = designators.resolve(ctx, callee)
    if isinstance(meaning, symbols.Intrinsic):
        return intrinsics.procedure(ctx, meaning, arguments, node.span)
    if isinstance(meaning, Expression) and not isinstance(meaning.type, types.Signature):
        message = f"expected `:=` after {callee.span.text}, which is not a procedure"
        raise CompileError(message, callee.span)
    made = designators.called(ctx, meaning, arguments, node.span)
    return [] if isinstance(made, tree.Literal) else tree.Evaluate(node.span, made)


def _case(ctx: Context, node: syntax.Case) -> Statement:
    selector = expressions.expression(ctx, node.selector)
    if isinstance(selector.type, types.String):
        ctx.needs_free_pascal()
    elif not isinstance(selector.type, types.Ordinal):
        raise conversions.mismatch(selector, "an integer, a Char, a Boolean or an enumeration")
    arms = []
    for arm in node.arms:
        labels = [_case_label(ctx, label, selector.type) for label in arm.labels]
        arms.append(tree.Arm(arm.span, labels, statements(ctx, arm.body)))
    if node.otherwise is None and ctx.dialect.has_standard_checks:
        return standard.exhaustive(ctx, tree.Case(node.span, selector, arms, []))
    return tree.Case(node.span, selector, arms, statements(ctx, node.otherwise or []))


def _case_label(ctx: Context, node: syntax.Expression, selector: types.Type) -> tree.Interval:
    label = expressions.interval(ctx, node)
    label.low, label.high = constants.known(label.low), label.high and constants.known(label.high)
    for end in filter(None, (label.low, label.high)):
        textual = isinstance(selector, types.String) and conversions.as_text(end)
        if not textual and not types.are_kin(end.type, selector):
            raise conversions.mismatch(end, selector)
    return label


def _for(ctx: Context, node: syntax.For) -> Statement | list[Statement]:
    variable = designators.place(ctx, node.variable)
    if not isinstance(variable.type, types.Ordinal):
        expected = "an ordinal variable, such as an Integer, to count with"
        raise conversions.mismatch(variable, expected)
    is_standard = ctx.dialect.has_standard_checks
    counted = ctx.host_type(variable.type) if is_standard else variable.type
    first, last = (expressions.stored(ctx, end, counted) for end in (node.first, node.last))
    made = tree.For(node.span, variable, first, last, node.downward, _loop(ctx, node.body))
    made.stops_past_limit = ctx.dialect.for_stops_past_limit
    return standard.counted_loop(ctx, made) if is_standard else made


def _for_in(ctx: Context, node: syntax.ForIn) -> Statement:
    variable = designators.place(ctx, node.variable)
    over = designators.resolve(ctx, node.collection)
    if isinstance(over, symbols.TypeName) and isinstance(over.type, types.Ordinal):
        ends = (folding.ordinal(node.collection.span, over.type, end) for end in over.type.bounds)
        first, last = (conversions.assigned(ctx, end, variable.type) for end in ends)
        return tree.For(node.span, variable, first, last, False, _loop(ctx, node.body))
    collection = expressions.expecting(ctx, node.collection, _listed(variable.type))
    match collection.type:
        case types.Sequence(element=element) | types.Set(element=types.Type() as element):
            pass
        case types.String() | types.Char():
            element = types.CHAR
        case _:
            raise conversions.mismatch(collection, "an array, a string or a set")
    value = conversions.assigned(ctx, tree.Incoming(collection.span, element), variable.type)
    store = tree.Assign(variable.span, variable, value)
    return tree.ForIn(node.span, collection, store, _loop(ctx, node.body))


def _listed(element: types.Type) -> types.Type:
    """Return the type that `[a, b]` has in a `for … in` over such elements."""
    return types.Set(element) if isinstance(element, types.Ordinal) else types.OpenArray(element)


def _with(ctx: Context, node: syntax.With, records: list[syntax.Expression]) -> Statement:
    record = designators.as_place(ctx, records[0])
    if not isinstance(record.type, types.Record):
        raise conversions.mismatch(record, "a record")
    holder = Variable("", record.span, record.type, Mode.WITH, ctx.routine)
    inner = ctx.within(MemberScope(ctx.scope, holder))
    inside = [_with(inner, node, records[1:])] if records[1:] else statements(inner, node.body)
    return tree.With(node.span, holder, record, inside)


def _goto(ctx: Context, node: syntax.Goto) -> Statement:
    label = _label(ctx, node.label)
    if label.owner is ctx.routine or not ctx.dialect.has_standard_routines:
        return tree.Goto(node.span, label)
    label.is_landing = True
    return tree.Escape(node.span, label)


def _label(ctx: Context, name: syntax.Name) -> symbols.Label:
    label = ctx.scope.find(name.key)
    if not isinstance(label, symbols.Label):
        raise CompileError(f"{name.text} is not declared under `label`", name.span)
    ctx.compilation.has_labels = True
    return label
