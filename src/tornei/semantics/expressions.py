"""Checks expressions, and passes each kind of syntax to the module for it."""

from __future__ import annotations

from math import isfinite

from tornei.ir import folding, tree, types
from tornei.ir.tree import Expression, Literal
from tornei.runtime import extended, integers
from tornei.runtime.reals import REAL_FORMATS, to_single
from tornei.semantics import addresses, chains, comparisons, conversions, designators, operators
from tornei.semantics.context import Context
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError


def expression(ctx: Context, node: syntax.Expression) -> Expression:
    match node:
        case syntax.IntegerLiteral():
            return _integer(ctx, node)
        case syntax.RealLiteral():
            return _real(ctx, node)
        case syntax.StringLiteral():
            return _string(ctx, node)
        case syntax.Nil():
            return Literal(node.span, types.NIL, None)
        case syntax.SetLiteral():
            intervals = [interval(ctx, element) for element in node.elements]
            return comparisons.set_of(ctx, intervals, node.span)
        case syntax.Unary():
            return _unary(ctx, node)
        case syntax.Chain():
            return _chain(ctx, node)
        case syntax.Comparison():
            return _comparison(ctx, node)
        case syntax.Formatted():
            raise CompileError("only Write, Writeln and Str take a width", node.width.span)
        case syntax.Range() | syntax.ArrayConstant() | syntax.RecordConstant():
            raise CompileError("expected a single value", node.span)
    return designators.value(ctx, node)


def _chain(ctx: Context, node: syntax.Chain) -> Expression:
    first, has_mod = node.first, any(link.operator == "mod" for link in node.links)
    is_signed = isinstance(first, syntax.Unary) and first.operator == "-"
    is_bare = first.span.start == node.span.start  # It is not in brackets.
    if ctx.dialect.has_standard_arithmetic and has_mod and is_signed and is_bare:
        assert isinstance(first, syntax.Unary)
        term = _chain(ctx, syntax.Chain(node.span, first.operand, node.links))
        return operators.negation(ctx, term, node.span)
    chain = chains.Chain(ctx, expression(ctx, first))
    for link in node.links:
        chain.apply(link.operator, expression(ctx, link.operand), link.span)
    return chain.finish()


def expecting(ctx: Context, node: syntax.Expression, target: types.Type) -> Expression:
    """Check an expression where a `target` is expected, which gives `F` and `[a]` meaning."""
    if isinstance(target, types.Signature) and (routine := addresses.routine_value(ctx, node)):
        return routine
    listed = isinstance(target, types.OpenArray | types.DynamicArray)
    if listed and isinstance(node, syntax.SetLiteral):
        assert isinstance(target, types.Sequence)
        if isinstance(target.element, types.Untyped):
            parts = [expression(ctx, element) for element in node.elements]
        else:
            parts = [stored(ctx, element, target.element) for element in node.elements]
        return tree.Aggregate(node.span, target, parts)
    return expression(ctx, node)


def stored(ctx: Context, node: syntax.Expression, target: types.Type) -> Expression:
    """Check an expression, and convert it for a variable of type `target`."""
    return conversions.assigned(ctx, expecting(ctx, node, target), target)


def of_kind(ctx: Context, node: syntax.Expression, kind: type[types.Type], what: str) -> Expression:
    value = expression(ctx, node)
    if not isinstance(value.type, kind):
        raise conversions.mismatch(value, what)
    return value


def condition(ctx: Context, node: syntax.Expression) -> Expression:
    return of_kind(ctx, node, types.Boolean, "Boolean")


def integer(ctx: Context, node: syntax.Expression) -> Expression:
    return of_kind(ctx, node, types.Integer, "an integer")


def ordinal(ctx: Context, node: syntax.Expression) -> Expression:
    return of_kind(ctx, node, types.Ordinal, "an integer, a Char, a Boolean or an enumeration")


def interval(ctx: Context, node: syntax.Expression) -> tree.Interval:
    if isinstance(node, syntax.Range):
        return tree.Interval(node.span, expression(ctx, node.low), expression(ctx, node.high))
    return tree.Interval(node.span, expression(ctx, node), None)


def _integer(ctx: Context, node: syntax.IntegerLiteral) -> Expression:
    value = node.value
    if value > types.QWORD.high:
        return _real(ctx, syntax.RealLiteral(node.span, str(value)))
    if node.span.text.startswith("$"):  # It gives the bits of the widest signed integer.
        turbo = ctx.dialect.operation_size == 2 and value <= types.CARDINAL.high
        value = integers.wrap(value, *(types.LONGINT if turbo else types.INT64).bounds)
        if ctx.dialect.has_short_hexadecimals and 0 <= value <= types.WORD.high:
            value = integers.wrap(value, *types.SMALLINT.bounds)
    if value > types.LONGINT.high + 1:
        if ctx.dialect.has_standard_arithmetic:
            raise CompileError(f"{value} is above MaxInt, which is {types.LONGINT.high}", node.span)
        ctx.needs_free_pascal()
    return folding.integer(node.span, value)


def _real(ctx: Context, node: syntax.RealLiteral) -> Literal:
    value = float(node.text)
    if not ctx.has_coprocessor(node.span) and value <= REAL_FORMATS[ctx.real_type.format].largest:
        return Literal(node.span, ctx.real_type, value)
    try:
        precise = extended.parse(node.text)
    except ArithmeticError:
        raise CompileError(f"{node.span.text:.20} is too large for a real", node.span) from None
    if not ctx.has_coprocessor(node.span):
        return Literal(node.span, types.DOUBLE if isfinite(value) else types.EXTENDED, precise)
    if not ctx.dialect.single_literals:
        return Literal(node.span, types.DOUBLE if precise == value else types.EXTENDED, precise)
    if value <= REAL_FORMATS["single"].largest and precise == to_single(value):
        return Literal(node.span, types.SINGLE, value)
    return Literal(node.span, types.EXTENDED, precise)


def _string(ctx: Context, node: syntax.StringLiteral) -> Literal:
    to_program = ctx.compilation.code_page.to_program
    if any(isinstance(piece, int) and piece > 0xD7FF for piece in node.pieces):
        raise CompileError("there is no character with this code", node.span)
    pieces = (to_program(piece) if isinstance(piece, str) else chr(piece) for piece in node.pieces)
    return chains.text_literal(ctx, node.span, "".join(pieces))


def _unary(ctx: Context, node: syntax.Unary) -> Expression:
    if node.operator == "@":
        return addresses.address(ctx, node.operand, node.span)
    operand = expression(ctx, node.operand)
    if node.operator == "not":
        return operators.complement(operand, node.span)
    if node.operator == "-":
        return operators.negation(ctx, operand, node.span)
    if not isinstance(operand.type, types.Integer | types.Real):
        raise conversions.mismatch(operand, "a number")
    return operand


def _require_brackets(node: syntax.Comparison) -> None:
    """Refuse `a > 0 and b > 0` with advice, since Pascal reads it as `a > (0 and b) > 0`."""
    match node.left:
        case syntax.Comparison(right=syntax.Chain(links=[*_, last])):
            if last.operator in ("and", "or") and node.left.span.start == node.span.start:
                message = f"put brackets around each comparison: (a < b) {last.operator} (c < d)"
                raise CompileError(message, last.span)


def _comparison(ctx: Context, node: syntax.Comparison) -> Expression:
    _require_brackets(node)
    with_nil = isinstance(node.right, syntax.Nil)
    held = addresses.routine_variable(ctx, node.left) if with_nil else None
    left = held or expression(ctx, node.left)
    right = expecting(ctx, node.right, left.type)
    return comparisons.comparison(ctx, node.operator, left, right, node.span)
