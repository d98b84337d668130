"""Checks `try` and `raise`, which know the exception classes of SysUtils and no others."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from tornei.analysis.queries import (
    Body,
    incoming_store,
    negated,
    statements_in,
    variables_in,
    with_bodies,
)
from tornei.ir import symbols, tree, types
from tornei.ir.scopes import Scope
from tornei.ir.symbols import Mode, Variable
from tornei.runtime.exceptions import CLASSES
from tornei.semantics import expressions, statements
from tornei.semantics.context import Context
from tornei.syntax import tree as syntax
from tornei.syntax.source import Span, Unsupported

_MOST_BLOCKS = 16  # CPython allows 20 in a function.


def attempt(ctx: Context, node: syntax.Try) -> Body:
    ctx.needs_free_pascal("objfpc")
    ctx.compilation.handles_errors = True
    body = statements.statements(ctx, node.body)
    handlers = [_handler(replace(ctx, in_handler=True), handler) for handler in node.handlers]
    made = tree.Try(node.span, body, handlers, statements.statements(ctx, node.closing))
    if any(isinstance(inner, tree.Label | tree.Goto) for inner in statements_in([made])):
        raise Unsupported("tornei does not run a goto inside a `try`", node.span)
    if tree.blocks_in(made) > _MOST_BLOCKS:
        raise Unsupported("tornei does not run a `try` with so much nested in it", node.span)
    return _leaving_afterwards(ctx, made) if _may_change_result_after_exit(ctx, made) else [made]


def _may_change_result_after_exit(ctx: Context, node: tree.Try) -> bool:
    """Python settles what a `return` gives before the `finally` runs, and Pascal after it."""
    if not (routine := ctx.routine) or not _has_exit(node.body):
        return False
    called = (inner for inner in tree.walk(*node.closing) if isinstance(inner, tree.RoutineRef))
    if any(callee.routine.parent for callee in called):
        return True
    used = variables_in(*node.closing)
    return routine.result in used or any(variable.mode is Mode.VAR for variable in used)


def _leaving_afterwards(ctx: Context, node: tree.Try) -> Body:
    """Let each Exit only set a flag and skip the rest, so that the routine is left after `end`."""
    span = Span(node.span.source, 0, 0)
    flag = Variable("Leaving", span, types.BOOLEAN, Mode.DECLARED, ctx.routine)
    ctx.declared.append(flag)

    def leaving() -> tree.Expression:
        return tree.VariableRef(span, types.BOOLEAN, flag)

    def store(value: bool) -> tree.Statement:
        return tree.Assign(span, leaving(), tree.Literal(span, types.BOOLEAN, value))

    def when(test: tree.Expression, body: Body) -> Body:
        return [tree.If(span, [tree.Branch(span, test, body)], [])] if body else []

    def without_exits(body: Body, in_loop: bool) -> Body:
        at = next((at for at, statement in enumerate(body) if _has_exit([statement])), None)
        if at is None:
            return body
        first, out_of_loop = body[at], Body([tree.Break(span)] * in_loop)
        if isinstance(first, tree.Exit):
            return [*body[:at], store(True), *out_of_loop]
        is_loop = isinstance(first, tree.Loop)
        first = with_bodies(first, partial(without_exits, in_loop=in_loop or is_loop))
        rest = without_exits(body[at + 1 :], in_loop)
        if not in_loop:
            return [*body[:at], first, *when(negated(leaving()), rest)]
        return [*body[:at], first, *when(leaving(), out_of_loop * is_loop), *rest]

    rewritten = replace(node, body=without_exits(node.body, in_loop=False))
    return [store(False), rewritten, *when(leaving(), [tree.Exit(span)])]


def _has_exit(body: list[tree.Statement]) -> bool:
    return any(isinstance(inner, tree.Exit) for inner in statements_in(body))


def _handler(ctx: Context, node: syntax.Handler) -> tree.Handler:
    """Check a handler. Its `E.ClassName` and `E.Message` are two string variables."""
    class_name = _class_named(ctx, node.exception_class) if node.exception_class else None
    if not node.variable:
        return tree.Handler(node.span, class_name, [], statements.statements(ctx, node.body))
    name, members, scope = node.variable, Scope(), Scope(ctx.scope)
    scope.symbols[name.key] = symbols.UnitName(name.text, name.span, members)
    nowhere = Span(node.span.source, 0, 0)  # So that no comment is taken to be about them.
    parts = [
        Variable(f"{name.text}_{member}", nowhere, types.LONG_STRING, Mode.DECLARED, ctx.routine)
        for member in ("ClassName", "Message")
    ]
    members.symbols = dict(zip(("classname", "message"), parts, strict=True))
    body = statements.statements(ctx.within(scope), node.body)
    if variables_in(*body).isdisjoint(parts):
        return tree.Handler(node.span, class_name, [], body)
    ctx.declared += parts
    stores = [incoming_store(tree.VariableRef(name.span, part.type, part)) for part in parts]
    return tree.Handler(node.span, class_name, stores, body)


def _class_named(ctx: Context, name: syntax.Name) -> str:
    if name.key not in CLASSES or ctx.scope.find(name.key):
        message = f"tornei does not run {name.text}, which is not an exception class of SysUtils"
        raise Unsupported(message, name.span)
    return CLASSES[name.key]


def raising(ctx: Context, node: syntax.Raise) -> tree.Raise:
    ctx.needs_free_pascal("objfpc")
    match node.exception:
        case (
            syntax.Call(callee=syntax.Selection(_, syntax.Name() as kind, constructor)) as call
        ) if text := _message(constructor, call):
            class_name = _class_named(ctx, kind)
            message = expressions.stored(ctx, text, types.LONG_STRING)
            return tree.Raise(node.span, class_name, message)
    raise Unsupported("tornei runs `raise` only with Create or CreateFmt", node.span)


def _message(constructor: syntax.Name, call: syntax.Call) -> syntax.Expression | None:
    if constructor.key == "createfmt":
        return replace(call, callee=syntax.Name(constructor.span, "Format"))
    return call.arguments[0] if constructor.key == "create" and len(call.arguments) == 1 else None


def is_reraise(ctx: Context, node: syntax.CallStatement) -> bool:
    """Tell whether this is a bare `raise`, which reads like the call of a procedure."""
    is_word = isinstance(node.call, syntax.Name) and node.call.key == "raise"
    return is_word and ctx.in_handler and not ctx.scope.find("raise")
