"""Python's operations on integers, other than sums. Each works out the bounds of its result.

They keep to few forms, so that two ways to write one thing tend to give one term: a mask is a
remainder, a shift by a constant is a product or a quotient, and a wrap absorbs the wraps within it.
"""

from collections.abc import Sequence
from functools import reduce
from math import gcd

from tornei.symbolic.terms.linear import Linear, add, combination, scaled, subtract
from tornei.symbolic.terms.logic import and_, clamped, equal, if_, is_marked, less, not_, or_
from tornei.symbolic.terms.term import (
    UNBOUNDED,
    Expr,
    Op,
    Term,
    bounds,
    has_op,
    is_finite,
    make,
    order,
    width,
)

LONGEST_SHIFT = 512


def multiply(a: Expr, b: Expr) -> Expr:
    a, b = sorted((a, b), key=order)
    if not isinstance(b, Term):
        return scaled(b, a)
    corners = [x * y if x and y else 0 for x in bounds(a) for y in bounds(b)]
    return make(Op.PRODUCT, (a, b), max(min(corners), 0) if a is b else min(corners), max(corners))


def absolute(value: Expr) -> Expr:
    return if_(less(value, 0), scaled(-1, value), value)


def _floor(bound: int, divisor: int) -> int:
    return bound if abs(bound) == UNBOUNDED else bound // divisor


def quotient(a: Expr, b: Expr) -> Expr:
    low, high = bounds(a)
    if isinstance(b, Term):
        if b.low < 0:
            return make(Op.QUOTIENT, (a, b), min(low, -high), max(-low, high))
        least = max(b.low, 1)
        return make(Op.QUOTIENT, (a, b), min(_floor(low, least), 0), max(_floor(high, least), 0))
    if b <= 0:
        return quotient(scaled(-1, a), -b) if b else 0
    if _floor(low, b) == _floor(high, b):
        return low // b
    if (inner := has_op(a, Op.QUOTIENT)) and isinstance(by := inner.args[1], int):
        return quotient(inner.args[0], by * b)
    if (inner := has_op(a, Op.REMAINDER)) and isinstance(by := inner.args[1], int) and not by % b:
        return remainder(quotient(inner.args[0], b), by // b)
    factors, constant = Linear.of((1, a))
    whole = [(factor // b, term) for term, factor in factors.items() if not factor % b]
    rest = Linear({term: factor for term, factor in factors.items() if factor % b}, constant)
    if whole:
        return add(combination(whole), quotient(rest.expr(), b))
    return make(Op.QUOTIENT, (a, b), _floor(low, b), _floor(high, b))


def remainder(a: Expr, b: Expr) -> Expr:
    if isinstance(b, Term):
        low, high = bounds(a)
        most = min(high, b.high - 1) if low >= 0 else b.high - 1
        return make(Op.REMAINDER, (a, b), min(b.low + 1, 0), max(most, 0))
    if b <= 0:
        return scaled(-1, remainder(scaled(-1, a), -b)) if b else 0
    congruent = _congruent(a, b)
    for dividend in (congruent, a):
        low, high = bounds(dividend)
        if _floor(low, b) == _floor(high, b):
            return subtract(dividend, low // b * b)
    return make(Op.REMAINDER, (congruent, b), 0, b - 1)


def _congruent(value: Expr, modulus: int) -> Expr:
    """Return the simplest sum that leaves the same remainder."""
    factors, constant = Linear.of((1, value))
    parts: list[tuple[int, Expr]] = [(1, constant)]
    for term, factor in factors.items():
        inner = term.args[1] if term.op is Op.REMAINDER else None
        is_absorbed = isinstance(inner, int) and not factor * inner % modulus
        parts.append((factor, term.args[0] if is_absorbed else _reduced(term, modulus)))
    factors, constant = Linear.of(*parts)
    half = (modulus - 1) // 2
    reduced = [((factor + half) % modulus - half, term) for term, factor in factors.items()]
    return combination([*reduced, (1, constant % modulus)])


def _reduced(term: Term, modulus: int) -> Expr:
    if term.op is not Op.TABLE or (term.low >= 0 and term.high < modulus):
        return term
    first, entries = term.data
    return look_up([entry % modulus for entry in entries], term.args[0], first)


def wrapped(value: Expr, low: int, high: int) -> Expr:
    """Keep the low bits, as a variable that holds `low..high` does."""
    least, most = bounds(value)
    if low <= least and most <= high:
        return value
    return add(remainder(subtract(value, low), high - low + 1), low)


def _is_truth(*values: Expr) -> bool:
    return all(low >= 0 and high <= 1 for low, high in map(bounds, values))


def _hull(a: Expr, b: Expr) -> tuple[int, int]:
    """Return the bounds of any number that has no more bits than these two."""
    low, high = min(bounds(a)[0], bounds(b)[0]), max(bounds(a)[1], bounds(b)[1])
    if not is_finite(a) or not is_finite(b):
        return -UNBOUNDED if low < 0 else 0, UNBOUNDED
    top = 1 << width(low, high) - 1
    return -top if low < 0 else 0, top - 1


def bit_and(a: Expr, b: Expr) -> Expr:
    a, b = sorted((a, b), key=order)
    if not isinstance(a, Term):
        assert isinstance(b, int)
        return a & b
    if a is b or b == 0:
        return b
    if _is_truth(a, b):
        return and_(a, b)
    if isinstance(b, int) and not b & (above := b + (unit := b & -b)):  # Its ones are side by side.
        shifted = quotient(a, unit)
        return scaled(unit, remainder(shifted, above // unit) if above else shifted)
    highs = [high for low, high in map(bounds, (a, b)) if low >= 0]
    return make(Op.BIT_AND, (a, b), *((0, min(highs)) if highs else _hull(a, b)))


def _are_disjoint(a: Expr, b: Expr) -> bool:
    """Tell whether all the bits of one lie below the lowest bit of the other."""
    for upper, lower in ((a, b), (b, a)):
        factors, constant = Linear.of((1, upper))
        multiple, (low, high) = gcd(constant, *factors.values()), bounds(lower)
        if low >= 0 and high < max(multiple & -multiple, 1):
            return True
    return False


def bit_or(a: Expr, b: Expr) -> Expr:
    a, b = sorted((a, b), key=order)
    if not isinstance(a, Term):
        assert isinstance(b, int)
        return a | b
    if _is_truth(a, b):
        return or_(a, b)
    return add(a, b) if _are_disjoint(a, b) else make(Op.BIT_OR, (a, b), *_hull(a, b))


def bit_xor(a: Expr, b: Expr) -> Expr:
    a, b = sorted((a, b), key=order)
    if not isinstance(a, Term):
        assert isinstance(b, int)
        return a ^ b
    if a is b or _is_truth(a, b):
        return not_(equal(a, b))
    return add(a, b) if _are_disjoint(a, b) else make(Op.BIT_XOR, (a, b), *_hull(a, b))


def invert(value: Expr) -> Expr:
    return subtract(-1, value)


def shift_left(value: Expr, count: Expr) -> Expr:
    """Shift left. A count outside 0..LONGEST_SHIFT is taken as the nearest one inside."""
    if not isinstance(count := clamped(count, 0, LONGEST_SHIFT), Term):
        return scaled(1 << count, value)
    corners = [bound * (1 << by) for bound in bounds(value) for by in bounds(count)]
    return make(Op.SHIFT_LEFT, (value, count), min(corners), max(corners))


def shift_right(value: Expr, count: Expr) -> Expr:
    """Shift right. A count outside 0..LONGEST_SHIFT is taken as the nearest one inside."""
    if not isinstance(count := clamped(count, 0, LONGEST_SHIFT), Term):
        return quotient(value, 1 << count)
    corners = [_floor(bound, 1 << by) for bound in bounds(value) for by in bounds(count)]
    return make(Op.SHIFT_RIGHT, (value, count), min(corners), max(corners))


def look_up(entries: Sequence[int], index: Expr, first: int = 0) -> Expr:
    """Return the entry at an index that counts from `first`, or the nearest if that is outside."""
    index = clamped(index, first, first + len(entries) - 1)
    if not isinstance(index, Term):
        return entries[index - first]
    factors, constant = Linear.of((1, index))
    if constant:
        return look_up(entries, Linear(factors, 0).expr(), first - constant)
    if index.op is Op.TABLE:
        start, inner = index.data
        return look_up([entries[at - first] for at in inner], index.args[0], start)
    assert first <= index.low and index.high < first + len(entries)
    used = tuple(entries[index.low - first : index.high - first + 1])
    if used == tuple(range(used[0], used[0] + len(used))):
        return add(index, used[0] - index.low)
    if _is_truth(*set(used)):
        return is_marked(index, index.low, used)
    return make(Op.TABLE, (index,), min(used), max(used), (index.low, used))


def power(base: Expr, exponent: int) -> Expr:
    return reduce(multiply, [1, *[base] * exponent])
