"""Checks `@`, and the places where naming a routine does not call it."""

from __future__ import annotations

from tornei.ir import symbols, tree, types
from tornei.ir.tree import Expression
from tornei.semantics import designators
from tornei.semantics.context import Context
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError, Span


def address(ctx: Context, node: syntax.Expression, span: Span) -> Expression:
    if isinstance(node, syntax.Unary) and node.operator == "@":  # `@@p`, of a procedural variable.
        return tree.AddressOf(span, types.POINTER, designators.place(ctx, node.operand))
    if isinstance(node, syntax.Dereference) and _is_a_routine(ctx, node.pointer):  # `(@p)^`
        return tree.NotRun(span, types.UNTYPED, "a look at the machine code of a routine")
    routine = _method_named(ctx, node) or routine_value(ctx, node)
    if routine and (isinstance(routine, tree.RoutineRef) or ctx.mode not in ("fpc", "objfpc")):
        return tree.Convert(span, types.POINTER, routine, tree.Conversion.BYTES)
    found = designators.as_place(ctx, node)
    if not designators.is_variable(found):
        raise CompileError(f"{node.span.text} is not a variable, so it has no address", node.span)
    return tree.AddressOf(span, types.POINTER, found)


def _is_a_routine(ctx: Context, node: syntax.Expression) -> bool:
    found = routine_value(ctx, node)
    return isinstance(found, tree.RoutineRef) and not isinstance(
        found.routine.signature.result, types.Pointer
    )


def as_variable(found: Expression) -> Expression:
    """Turn `@p` of a procedural variable into that variable, seen as a Pointer."""
    match found:
        case tree.Convert(operand=tree.Place(type=types.Signature()) as held, type=types.POINTER):
            return tree.Overlay(found.span, types.POINTER, held)
    return found


def _method_named(ctx: Context, node: syntax.Expression) -> Expression | None:
    """Return the method in `@T.Method`, or None for any other node."""
    if not isinstance(node, syntax.Selection) or not isinstance(node.base, syntax.Name):
        return None
    match designators.find(ctx, node.base):
        case symbols.TypeName(type=types.Object(methods=methods)) if node.name.key in methods:
            method = methods[node.name.key]
            return tree.RoutineRef(node.span, method.signature, method)
    return None


def routine_value(ctx: Context, node: syntax.Expression) -> Expression | None:
    """Return the routine that `node` names, with or without `@`, or the variable that holds one."""
    if isinstance(node, syntax.Unary) and node.operator == "@":
        node = node.operand
    if not isinstance(node, syntax.Name | syntax.Selection | syntax.Subscript):
        return None
    meaning = designators.resolve(ctx, node)
    if isinstance(meaning, symbols.Overloads):
        routine = meaning.routines[-1]
        if not isinstance(routine.signature.result, types.Signature):
            return tree.RoutineRef(node.span, routine.signature, routine)
    if isinstance(meaning, Expression) and isinstance(meaning.type, types.Signature):
        return meaning
    return None


def routine_variable(ctx: Context, node: syntax.Expression) -> Expression | None:
    found = routine_value(ctx, node)
    return None if isinstance(found, tree.RoutineRef) else found
