"""Checks binary operators: it picks the operation and its type, and folds constants."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, cast

from tornei.ir import folding, tree, types, widths
from tornei.ir.tree import Conversion, Convert, Expression, Fit, Literal
from tornei.ir.types import Integer
from tornei.runtime.characters import LONGEST_SHORT_STRING
from tornei.semantics import conversions, operators, overflow
from tornei.semantics.context import Context
from tornei.syntax.source import CompileError, Span

_ARITHMETIC = ("+", "-", "*")


_LOGICAL = ("and", "or", "xor")


class Chain:
    """Builds `a + b - c` from the left, keeping it flat for as long as it is of one kind."""

    def __init__(self, ctx: Context, first: Expression) -> None:
        self._ctx = ctx
        self._value = first
        self._open: Expression | None = None  # The node that the next operator may extend.

    def apply(self, operator: str, right: Expression, at: Span) -> Chain:
        self._value = self._applied(operator, right, _joined(self._value.span, right.span), at)
        return self

    def _applied(self, operator: str, right: Expression, span: Span, at: Span) -> Expression:
        left = self._value
        match left.type, right.type:
            case _ if operator == "**":
                return operators.power(self._ctx, left, right, span)
            case Integer(), Integer() if operator != "/":
                return self._integers(operator, right, span, at)
            case Integer() | types.Real(), Integer() | types.Real() if operator in "+-*/":
                return self._reals(operator, right, span, at)
            case types.Boolean(), types.Boolean() if operator in _LOGICAL:
                return self._truths(operator, right, span)
            case types.Set(), types.Set() if operator in _ARITHMETIC:
                return self._sets(operator, right, span, at)
        if moved := operators.pointer_arithmetic(self._ctx, operator, left, right, span):
            return moved
        head, tail = conversions.as_text(left), conversions.as_text(right)
        if operator == "+" and head and tail:
            return self._texts(head, tail, span)
        raise _undefined(operator, left, right, at)

    def finish(self) -> Expression:
        value = self._value
        if isinstance(value, tree.Concatenation):
            return Convert(value.span, self._text_type(value), value, Conversion.CUT)
        return overflow.finite(value) if isinstance(value, tree.RealChain) else value

    def _extensible(self, kind: type, constant: bool) -> Expression | None:
        """Return the open chain if it is the left operand and this step can join it."""
        left = self._value
        candidate = left.origin if constant and isinstance(left, Literal) else left
        return candidate if candidate is self._open and isinstance(candidate, kind) else None

    def _stepped(
        self, kind: type[Any], first: Expression, step: tree.Step, span: Span, type_: types.Type
    ) -> Expression:
        """Return the IntegerChain, RealChain or SetChain with one more step."""
        constant = isinstance(first, Literal) and isinstance(step.operand, Literal)
        extended = self._extensible(kind, constant) if first is self._value else None
        chain: Any = extended or kind(span, type_, first, [])
        chain.span, chain.type = span, type_
        chain.steps.append(step)
        self._open = chain
        return cast(Expression, chain)

    def _integers(self, operator: str, right: Expression, span: Span, at: Span) -> Expression:
        ctx, left = self._ctx, self._value
        assert isinstance(left.type, Integer) and isinstance(right.type, Integer)
        type_ = widths.of_operation(ctx.dialect, operator, left.type, right.type)
        if operator == "mod" and ctx.dialect.has_standard_arithmetic:
            operator, right = "modulo", _as_modulus(right)
        if isinstance(left, Literal) and isinstance(right, Literal):
            bits = max(32, 8 * ctx.dialect.operation_size, 8 * type_.size)
            value = folding.fold_integers(operator, left.value, right.value, bits, at)
            wide = types.LONGINT if bits == 32 else types.INT64
            step = tree.IntegerStep(at, operator, right, wide, Fit.WRAP)
            origin = self._stepped(tree.IntegerChain, left, step, span, wide)
            return folding.integer(span, value, origin)
        if operator in ("div", "mod") and isinstance(right, Literal) and not right.value:
            raise CompileError("this divides by zero", at)
        checked = operator in _ARITHMETIC and ctx.switch("Q", at)
        fit = Fit.OVERFLOW_CHECK if checked else Fit.WRAP
        step = tree.IntegerStep(at, operator, right, type_, fit)
        if operator in ("div", "mod"):  # Unlike the others, these do not commute with wrapping.
            left, step.operand = conversions.wrapped(left, type_), conversions.wrapped(right, type_)
        return self._stepped(tree.IntegerChain, left, step, span, type_)

    def _reals(self, operator: str, right: Expression, span: Span, at: Span) -> Expression:
        left, ctx = self._value, self._ctx
        type_ = widths.of_reals(ctx.dialect, ctx.has_coprocessor(at), left.type, right.type)
        first, operand = (
            conversions.as_real(overflow.unchecked(side), type_) for side in (left, right)
        )
        if not (isinstance(first, Literal) and isinstance(operand, Literal)):
            first, operand = (_as_stored(ctx, side) for side in (first, operand))
        step = tree.Step(at, operator, operand)
        if not (isinstance(first, Literal) and isinstance(operand, Literal)):
            return self._stepped(tree.RealChain, first, step, span, type_)
        value = folding.fold_reals(operator, first.value, operand.value, type_)
        if value is None:  # Its error is for the run to report, after what is written before it.
            return tree.RealChain(span, type_, first, [step])
        first = left if left.type is type_ else first
        return folding.folded(self._stepped(tree.RealChain, first, step, span, type_), value)

    def _sets(self, operator: str, right: Expression, span: Span, at: Span) -> Expression:
        left = self._value
        if not conversions.try_assigned(self._ctx, right, left.type):
            raise _undefined(operator, left, right, at)
        assert isinstance(left.type, types.Set)
        type_ = left.type if left.type.element else right.type
        chain = self._stepped(tree.SetChain, left, tree.Step(at, operator, right), span, type_)
        if isinstance(left, Literal) and isinstance(right, Literal):
            return folding.folded(chain, folding.SET_OPERATIONS[operator](left.value, right.value))
        return chain

    def _truths(self, operator: str, right: Expression, span: Span) -> Expression:
        left = self._value
        chain = self._extensible(tree.Logical, constant=False)
        if not (isinstance(chain, tree.Logical) and chain.operator == operator):
            complete = operator == "xor" or self._ctx.switch("B", span)
            chain = tree.Logical(span, types.BOOLEAN, operator, [self.finish()], complete)
        chain.span, self._open = span, chain
        chain.operands.append(right)
        chain.complete |= self._ctx.dialect.calls_every_operand and tree.has_effects(right)
        if isinstance(left, Literal) and isinstance(right, Literal):
            return folding.folded(chain, folding.OPERATIONS[operator](left.value, right.value))
        return chain

    def _texts(self, left: Expression, right: Expression, span: Span) -> Expression:
        constant = isinstance(left, Literal) and isinstance(right, Literal)
        chain = self._extensible(tree.Concatenation, constant)
        if not isinstance(chain, tree.Concatenation):
            chain = tree.Concatenation(span, types.LONG_STRING, [left])
        chain.span, self._open = span, chain
        chain.parts.append(right)
        if isinstance(left, Literal) and isinstance(right, Literal):
            return replace(text_literal(self._ctx, span, left.value + right.value), origin=chain)
        return chain

    def _text_type(self, chain: tree.Concatenation) -> types.String:
        strings = [part.type for part in chain.parts if isinstance(part.type, types.String)]
        if any(string.capacity is None for string in strings):
            return types.LONG_STRING
        return self._ctx.string_type(chain.span)


def _as_modulus(value: Expression) -> Expression:
    """Require the right side of ISO's `mod` to be positive, when the run comes to it."""
    if isinstance(value, Literal) and not value.value:
        raise CompileError("this divides by zero", value.span)
    if isinstance(value, Literal) and value.value > 0:
        return value
    return tree.Narrow(value.span, Integer(1, types.INT64.high, 8), value, Fit.RANGE_CHECK)


def _as_stored(ctx: Context, operand: Expression) -> Expression:
    """Round a constant as a variable would hold it, so that `price - 19.99` can be zero."""
    return conversions.in_six_bytes(ctx, operand) if isinstance(operand, Literal) else operand


def _joined(first: Span, last: Span) -> Span:
    return Span(first.source, first.start, last.end) if first.source is last.source else first


def binary(ctx: Context, left: Expression, operator: str, right: Expression) -> Expression:
    return Chain(ctx, left).apply(operator, right, right.span).finish()


def concatenation(ctx: Context, parts: list[Expression]) -> Expression:
    chain = Chain(ctx, parts[0])
    for part in parts[1:]:
        chain.apply("+", part, part.span)
    return chain.finish()


def _undefined(operator: str, left: Expression, right: Expression, at: Span) -> CompileError:
    advice = ""
    if operator in _LOGICAL:
        advice = f": it binds before a comparison does, so write (a < b) {operator} (c < d)"
    return CompileError(f"`{operator}` cannot join {left.type} and {right.type}{advice}", at)


def text_literal(ctx: Context, span: Span, text: str) -> Literal:
    if len(text) == 1:
        return Literal(span, types.CHAR, text)
    long = len(text) > LONGEST_SHORT_STRING
    return Literal(span, types.LONG_STRING if long else ctx.string_type(span), text)
