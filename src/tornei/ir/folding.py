"""Constant folding computes the values that are known at compile time."""

import operator
from collections.abc import Callable
from dataclasses import replace

from tornei.ir import types, widths
from tornei.ir.tree import Expression, Literal
from tornei.runtime import extended, integers
from tornei.runtime.memory import Value
from tornei.runtime.reals import REAL_FORMATS, to_single
from tornei.syntax.operators import BITWISE, COMPARISONS
from tornei.syntax.source import CompileError, Span

OPERATIONS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "div": integers.div,
    "mod": integers.mod,
    "modulo": operator.mod,
    "shl": operator.lshift,
    "shr": operator.rshift,
    **BITWISE,
    **COMPARISONS,
}
SET_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.or_,
    "*": operator.and_,
    "-": lambda a, b: a & ~b,
}


def integer(span: Span, value: int, origin: Expression | None = None) -> Literal:
    """Make an integer literal.

    Its type holds only that value, so it mixes with both Integer and Word.
    """
    size = widths.smallest((value, value)).size
    return Literal(span, types.Integer(value, value, size, name="Integer"), value, origin=origin)


def ordinal(span: Span, type_: types.Ordinal, number: int) -> Literal:
    """Return the value of `type_` whose Ord is `number`."""
    if isinstance(type_, types.Char):
        return Literal(span, type_, chr(number))
    return Literal(span, type_, bool(number) if isinstance(type_, types.Boolean) else number)


def number_of(literal: Expression) -> int:
    assert isinstance(literal, Literal)
    return ord(literal.value) if isinstance(literal.value, str) else int(literal.value)


def value_of(literal: Literal) -> Value:
    """Return a literal's value as its type holds it. A real literal itself keeps all its digits."""
    shorter = isinstance(literal.type, types.Real) and not literal.type.is_precise
    return float(literal.value) if shorter else literal.value


def folded(origin: Expression, value: Value) -> Literal:
    return Literal(origin.span, origin.type, value, origin=origin)


def retyped(literal: Literal, type_: types.Type, value: Value) -> Literal:
    """Return the literal in another type. It keeps its name if it keeps its value."""
    if value == literal.value or (isinstance(value, float) and value == float(literal.value)):
        return replace(literal, type=type_, value=value)
    return Literal(literal.span, type_, value)


def fold_integers(operator_: str, left: int, right: int, bits: int, span: Span) -> int:
    """Compute an operation on two constants, in integers of this many bits."""
    if operator_ in ("div", "mod") and not right:
        raise CompileError("this divides by zero", span)
    if operator_ in ("shl", "shr"):
        left, right = left % (1 << bits), right % bits
    value: int = OPERATIONS[operator_](left, right)
    if bits == 64 and operator_ != "shl" and 0 <= value <= types.QWORD.high:
        return value
    return integers.wrap(value, -(1 << bits - 1), (1 << bits - 1) - 1)


def fold_reals(operator_: str, left: float, right: float, type_: types.Real) -> float | None:
    """Compute an operation on two real constants, or return None if it fails."""
    try:
        if type_.is_precise:
            return extended.OPERATIONS[operator_](left, right)
        value: float = OPERATIONS[operator_](left, right)
        value = to_single(value) if type_.format == "single" else value
    except ArithmeticError:
        return None
    return value if abs(value) <= REAL_FORMATS[type_.format].largest else None
