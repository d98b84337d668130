"""Values known at compile time."""

import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tornei.runtime import integers
from tornei.semantics import types, widths
from tornei.semantics.tree import Expression, Literal
from tornei.syntax.source import CompileError, Span

OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "div": integers.div,
    "mod": integers.mod,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "shr": operator.rshift,
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
SET_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.or_,
    "*": operator.and_,
    "-": lambda a, b: a & ~b,
}


def integer(span: Span, value: int, origin: Expression | None = None) -> Literal:
    """A constant's type is just its value, which is how it goes with both Integer and Word."""
    size = widths.smallest((value, value)).size
    return Literal(span, types.Integer(value, value, size, name="Integer"), value, origin=origin)


def ordinal(span: Span, type_: types.Ordinal, number: int) -> Literal:
    """The value of `type_` whose Ord is `number`."""
    if isinstance(type_, types.Char):
        return Literal(span, type_, chr(number))
    return Literal(span, type_, bool(number) if isinstance(type_, types.Boolean) else number)


def number_of(literal: Expression) -> int:
    assert isinstance(literal, Literal)
    return ord(literal.value) if isinstance(literal.value, str) else int(literal.value)


def folded(origin: Expression, value: Any) -> Literal:
    return Literal(origin.span, origin.type, value, origin=origin)


def retyped(literal: Literal, type_: types.Type, value: Any) -> Literal:
    """The literal in another type. It keeps its name for as long as it keeps its value."""
    if value == literal.value:
        return replace(literal, type=type_, value=value)
    return Literal(literal.span, type_, value)


def fold_integers(operator_: str, left: int, right: int, bits: int, span: Span) -> int:
    """Constant expressions are folded in the widest integers that the dialect has."""
    if operator_ in ("div", "mod") and not right:
        raise CompileError("this divides by zero", span)
    if operator_ in ("shl", "shr"):
        left, right = left % (1 << bits), right % bits
    value: int = OPERATIONS[operator_](left, right)
    if bits == 64 and operator_ != "shl" and 0 <= value <= types.QWORD.high:
        return value
    return integers.wrap(value, -(1 << bits - 1), (1 << bits - 1) - 1)
