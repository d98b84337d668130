"""Arithmetic on reals. Each has bounds if they can be found, which show where it cannot fail."""

from __future__ import annotations

import math
import operator
import sys
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product

from tornei.runtime import extended, x87
from tornei.runtime.reals import to_real48, to_single
from tornei.symbolic.model.values import (
    LIFTS,
    Blend,
    Symbolic,
    Unmodelled,
    Value,
    is_integer,
    number,
)
from tornei.symbolic.terms import reals
from tornei.symbolic.terms.logic import and_, not_, or_
from tornei.symbolic.terms.reals import Function
from tornei.symbolic.terms.term import Expr, Op, Term, bounds, has_op, is_finite

EXACT_INTEGERS = 2**53
Span = tuple[float, float]

_DIVISIONS = {operator.truediv, extended.divide}
_NEVER_FAIL = {operator.add, operator.sub, operator.mul, operator.neg, abs, float}
# Over a span on which they do not fail, these take their extremes at its corners.
_MONOTONE = {
    *(_NEVER_FAIL - {abs}),
    *extended.OPERATIONS.values(),
    *(operator.truediv, to_single, to_real48, reals.widened),
    *(math.sqrt, math.exp, math.log, math.atan, extended.square_root, x87.exp, x87.ln, x87.arctan),
}
_ROUNDINGS = (round, math.trunc, math.floor, math.ceil)
_WAVES = {math.sin, math.cos, x87.sin, x87.cos}
_MARGIN = 1e-6  # For rounding, and for functions that are monotone only to within that.


class Precision(Enum):
    """What a real is to Python, whose operators go by the class of a value."""

    DOUBLE = auto()
    EXTENDED = auto()  # Or else it is zero or not finite, since those are always floats.
    EITHER = auto()


@dataclass(frozen=True, eq=False)
class Real(Symbolic):
    term: Term
    span: Span | None = None  # With one, it is finite.
    precision: Precision = Precision.DOUBLE
    has_loose_zero: bool = False  # If it is zero, its sign may not be the term's.
    is_single: bool = False  # It is an input whose values a Single holds exactly.

    def blended(self, other: Real, blend: Blend) -> Value:
        term = blend(self.term, other.term)
        assert isinstance(term, Term)
        ends = [*self.span, *other.span] if self.span and other.span else []
        precision = self.precision if self.precision is other.precision else Precision.EITHER
        is_loose = self.has_loose_zero or other.has_loose_zero
        return Real(term, (min(ends), max(ends)) if ends else None, precision, is_loose)


def _lifted(value: float) -> Real:
    precision = Precision.DOUBLE if type(value) is float else Precision.EXTENDED
    span = (value, value) if type(value) is float else _widened([float(value)])
    return Real(reals.constant(value), span if math.isfinite(value) else None, precision)


LIFTS.update({float: _lifted, extended.Extended: _lifted})


def is_real(value: Value) -> bool:
    return isinstance(value, Real | float)


def as_real(value: Value) -> Real:
    """Convert a real, or an integer that a float holds exactly."""
    if is_real(value):
        return value if isinstance(value, Real) else _lifted(value)
    if not is_integer(value) or not is_exact(value):
        raise Unmodelled("mixes reals with integers that may have over 53 bits")
    return nearest(number(value))


def is_exact(whole: Value) -> bool:
    return max(map(abs, bounds(number(whole)))) <= EXACT_INTEGERS


def nearest(whole: Expr) -> Real:
    """Convert an integer to a float. One of over a thousand bits gives a NaN here."""
    is_held = max(map(abs, bounds(whole))) < 1e300
    span = (float(bounds(whole)[0]), float(bounds(whole)[1])) if is_held else None
    return Real(reals.real(reals.widened, whole), span)


def is_long(value: Value) -> bool:
    """Tell whether it is an integer that a float may not hold, within the range of Extended."""
    return is_integer(value) and not is_exact(value) and (is_finite(value) or _was_real(value))


def _was_real(value: Value) -> bool:
    return bool((applied := has_op(value, Op.APPLY)) and applied.data in _ROUNDINGS)


def of_long_integer(whole: Expr) -> Real:
    return Real(reals.real(_as_extended, whole), None, Precision.EXTENDED)


def to_compare(value: Value) -> Real:
    """Convert a number exactly. A real that was rounded has no more bits than an Extended."""
    return of_long_integer(value) if is_long(value) and _was_real(value) else as_real(value)


def _as_extended(whole: int) -> float:
    return extended.add(whole, 0)


def _widened(values: list[float]) -> Span | None:
    """Widen a span a little. A bound that is positive stays at least zero."""
    low, high = min(values), max(values)
    low, high = low - abs(low) * _MARGIN, high + abs(high) * _MARGIN
    is_tiny = 0 < min(abs(low), abs(high)) < 1e-30  # A Single or a Real would round it to zero.
    if is_tiny or not all(values):
        low, high = min(low, 0.0), max(high, 0.0)
    return (low, high) if math.isfinite(low) and math.isfinite(high) else None


def _span(function: Function, operands: tuple[Real, ...]) -> Span | None:
    """Return bounds of the result if it surely has one, and that is finite."""
    spans = [operand.span for operand in operands if operand.span]
    if len(spans) < len(operands) or (function in _DIVISIONS and spans[1][0] <= 0 <= spans[1][1]):
        return None
    if function in _WAVES:
        return -1.0, 1.0
    if function is abs:
        return max(spans[0][0], -spans[0][1], 0.0), max(map(abs, spans[0]))
    if function not in _MONOTONE or (function is math.log and len(spans) > 1):
        return None  # A logarithm has no bound where its base is near 1.
    exact = [reals.attempt(function, list(ends), math.nan) for ends in product(*spans)]
    if any(type(corner) is not float and abs(corner) < sys.float_info.min for corner in exact):
        return None  # An Extended can be far smaller than any float.
    corners = list(map(float, exact))
    span = _widened(corners) if all(map(math.isfinite, corners)) else None
    is_square = (
        function in (operator.mul, extended.multiply) and operands[0].term is operands[1].term
    )
    return (max(span[0], 0.0), span[1]) if span and is_square else span


def applied(function: Function, *operands: Real, is_extended: bool = False) -> tuple[Real, Expr]:
    """Return the result of a function of reals, and the condition under which it fails."""
    terms, span = [operand.term for operand in operands], _span(function, operands)
    precision = Precision.EXTENDED if is_extended else Precision.DOUBLE
    is_loose = any(operand.has_loose_zero for operand in operands)
    result = Real(reals.real(function, *terms), span, precision, is_loose)
    if span or function in _NEVER_FAIL:
        return result, 0
    if function is operator.truediv or (function is extended.divide and _are_tame(operands)):
        return result, compared("==", operands[1], as_real(0))
    if function in extended.OPERATIONS.values() and _are_tame(operands):
        return result, 0
    return result, reals.fails(function, *terms)


def _are_tame(operands: tuple[Real, ...]) -> bool:
    """Tell whether these are finite doubles, on which an Extended cannot overflow."""
    return all(operand.span and operand.precision is Precision.DOUBLE for operand in operands)


def compared(sign: str, a: Real, b: Real) -> Expr:
    """Compare by one of Python's six signs."""
    if sign in ("!=", ">", ">="):
        return (
            not_(compared("==", a, b)) if sign == "!=" else compared(sign.replace(">", "<"), b, a)
        )
    if a.span and b.span and (a.span[1] < b.span[0] or a.span[0] > b.span[1]):
        return int(sign != "==" and a.span[1] < b.span[0])
    return reals.holds(
        {"==": operator.eq, "<": operator.lt, "<=": operator.le}[sign], a.term, b.term
    )


def is_nan(value: Real) -> Expr:
    return 0 if value.span else compared("!=", value, value)


def is_within(value: Real, largest: float) -> Expr:
    if value.span and max(map(abs, value.span)) <= largest:
        return 1
    return and_(compared(">=", value, _lifted(-largest)), compared("<=", value, _lifted(largest)))


def are_same(a: Real, b: Real) -> Expr:
    return or_(reals.identical(a.term, b.term), compared("==", a, b))


def whole(function: Function, value: Real) -> tuple[Expr, Expr]:
    """Round to an integer. Return it, and the condition under which that fails."""
    if value.span:
        low, high = min(math.floor(value.span[0]), 0), max(math.ceil(value.span[1]), 0)
        return reals.integer(function, value.term, low=low, high=high), 0
    is_finite = and_(
        *(
            compared("<", *pair)
            for pair in ((_lifted(-math.inf), value), (value, _lifted(math.inf)))
        )
    )
    return reals.integer(function, value.term), not_(is_finite)
