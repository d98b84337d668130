"""Checks `T(x)`, which converts a value or views a variable's bytes as another type."""

from __future__ import annotations

from tornei.ir import tree, types
from tornei.ir.tree import Conversion, Convert, Expression
from tornei.semantics import conversions, designators, expressions, machine
from tornei.semantics.context import Context
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError


def cast(ctx: Context, target: types.Type, node: syntax.Call, storing: bool) -> Expression:
    if len(node.arguments) != 1:
        raise CompileError(f"a cast to {target} takes one value", node.span)
    if storing:
        operand = designators.as_place(ctx, node.arguments[0])
    else:
        operand = expressions.expecting(ctx, node.arguments[0], target)
    if isinstance(operand.type, types.Text | types.File) and isinstance(target, types.Record):
        return machine.file_record(ctx, operand, target, node.span)
    overlaid = isinstance(operand, tree.Place) and _may_overlay(ctx, operand.type, target)
    converted = None if overlaid and storing else _converted(ctx, operand, target)
    if converted:
        converted.span = node.span
        return converted
    if overlaid:
        return tree.Overlay(node.span, target, operand)
    if _may_overlay(ctx, operand.type, target):
        return Convert(node.span, target, operand, Conversion.BYTES)
    raise CompileError(f"{operand.type} cannot be cast to {target}: their sizes differ", node.span)


def _may_overlay(ctx: Context, source: types.Type, target: types.Type) -> bool:
    if source is types.UNTYPED or isinstance(source, types.OpenArray):
        return True
    if isinstance(source, types.Object) and isinstance(target, types.Object):
        return types.are_related(source, target)
    if source is types.NOTHING:
        return False
    available, wanted = ctx.compilation.layouts[source].size, ctx.compilation.layouts[target].size
    return wanted == available or (wanted < available and isinstance(target, types.Ordinal))


def _converted(ctx: Context, operand: Expression, target: types.Type) -> Expression | None:
    source = operand.type
    match source, target:
        case types.Ordinal(), types.Ordinal():
            number = conversions.from_number(conversions.as_number(operand), target)
            return _typed_as(number, target)
        case types.Pointer(), types.Pointer():
            return conversions.repointed(operand, target)
        case types.String(), types.Pointer(target=types.Char()):
            return Convert(operand.span, target, operand, Conversion.PCHAR)
        case (types.Pointer(), types.Integer()) | (types.Integer(), types.Pointer()):
            return _through_bytes(ctx, operand, target)
        case types.Integer() | types.Real(), types.Real():
            return conversions.as_real(operand, target)
        case _, types.String() | types.Signature():
            return conversions.try_assigned(ctx, operand, target)
    return None


def _typed_as(value: Expression, target: types.Type) -> Expression:
    """Give a value the type of its cast, which widens the operations that follow."""
    if isinstance(value, tree.Literal) or value.type is target:
        return value
    return Convert(value.span, target, value, Conversion.SAME)


def _through_bytes(ctx: Context, operand: Expression, target: types.Type) -> Expression:
    whole = ctx.address_type(signed=True)
    if isinstance(target, types.Integer):
        number = Convert(operand.span, whole, operand, Conversion.BYTES)
        return _typed_as(conversions.wrapped(number, target), target)
    return conversions.number_as_pointer(operand, whole, target)
