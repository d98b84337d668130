"""Truth values, and the choice between two terms. Each function settles what it can at once."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from tornei.symbolic.terms.linear import Linear
from tornei.symbolic.terms.term import Expr, Op, Term, bounds, has_op, make, order

_FEW_RUNS = 16


def not_(fact: Expr) -> Expr:
    if not isinstance(fact, Term):
        return 1 - fact
    return fact.args[0] if fact.op is Op.NOT else make(Op.NOT, (fact,))


def conjuncts(fact: Expr) -> tuple[Expr, ...]:
    if isinstance(fact, Term) and fact.op is Op.AND:
        return fact.args
    return () if fact == 1 else (fact,)


def all_of(facts: Iterable[Expr]) -> Expr:
    held: set[Expr] = set()
    for fact in facts:
        if fact == 0:
            return 0
        held.update(conjuncts(fact))
    for fact in held:
        if (denial := has_op(fact, Op.NOT)) and held.issuperset(conjuncts(denial.args[0])):
            return 0
    if len(held) <= 1:
        return held.pop() if held else 1
    return make(Op.AND, tuple(sorted(held, key=order)))


def any_of(facts: Iterable[Expr]) -> Expr:
    return not_(all_of(map(not_, facts)))


def and_(*facts: Expr) -> Expr:
    return all_of(facts)


def or_(*facts: Expr) -> Expr:
    return any_of(facts)


def implies(premise: Expr, conclusion: Expr) -> Expr:
    return not_(and_(premise, not_(conclusion)))


def at_most(a: Expr, b: Expr) -> Expr:
    difference = Linear.of((1, b), (-1, a))
    low, high = difference.bounds
    if low >= 0 or high < 0:
        return int(low >= 0)
    if (settled := _on_each_entry(difference, lambda value: value >= 0)) is not None:
        return settled
    if (undivided := _without_division(difference)) is not None:
        return undivided
    # The first factor is made positive, so that `a < b` is the negation of `a >= b`.
    divisor, constant = difference.divisor, difference.constant
    if divisor > 0:
        return make(Op.NONNEGATIVE, (difference.divided(divisor, constant // divisor),))
    return not_(make(Op.NONNEGATIVE, (difference.divided(divisor, -(constant // -divisor) - 1),)))


def _without_division(difference: Linear) -> Expr | None:
    """Say that a difference is not negative, if it is that of a quotient and a constant."""
    match [(term.op, *term.args, factor) for term, factor in difference.factors.items()]:
        case [(Op.QUOTIENT, Term() as dividend, int(divisor), 1)]:
            return at_most(-difference.constant * divisor, dividend)
        case [(Op.QUOTIENT, Term() as dividend, int(divisor), -1)]:
            return less(dividend, (difference.constant + 1) * divisor)
    return None


def less(a: Expr, b: Expr) -> Expr:
    return not_(at_most(b, a))


def within(value: Expr, low: Expr, high: Expr) -> Expr:
    return equal(value, low) if low == high else and_(at_most(low, value), at_most(value, high))


def equal(a: Expr, b: Expr) -> Expr:
    difference = Linear.of((1, b), (-1, a))
    low, high = difference.bounds
    if not difference.factors or not low <= 0 <= high:
        return int(low == high == 0)
    if low == 0 or high == 0:  # So `x = 0` and `x <= 0` are one term if x is never negative.
        return at_most(b, a) if low == 0 else at_most(a, b)
    if (settled := _on_each_entry(difference, lambda value: value == 0)) is not None:
        return settled
    divisor, constant = difference.divisor, difference.constant
    if constant % divisor:
        return 0
    return make(Op.ZERO, (difference.divided(divisor, constant // divisor),))


def nonzero(value: Expr) -> Expr:
    return not_(equal(value, 0))


def _on_each_entry(difference: Linear, test: Callable[[int], bool]) -> Expr | None:
    """Compare a term that is one of some constants, by saying which of them pass the test."""
    if len(difference.factors) != 1:
        return None
    ((term, factor),) = difference.factors.items()

    def passes(entry: int) -> int:
        return int(test(factor * entry + difference.constant))

    if (term.low, term.high) == (0, 1):
        return if_(term, passes(1), passes(0))
    if term.op is Op.TABLE:
        first, entries = term.data
        return is_marked(term.args[0], first, list(map(passes, entries)))
    match term.op, term.args:
        case Op.IF, (test_, int(then), int(otherwise)):
            return if_(test_, passes(then), passes(otherwise))
    return None


def is_marked(index: Expr, first: int, marks: Sequence[int], *, is_bounded: bool = True) -> Expr:
    """Look up a table of truth values, by comparing the index with the ends of its runs.

    An index that is not `is_bounded` may be outside the table, where nothing is marked.
    """
    runs, start = [], first
    for mark, run in groupby(marks):
        stop = start + len(list(run))
        runs += [(start, stop - 1)] * mark
        start = stop
    if len(runs) > _FEW_RUNS and is_bounded:
        return make(Op.TABLE, (index,), data=(first, tuple(marks)))
    return any_of(within(index, low, high) for low, high in runs)


def if_(test: Expr, then: Expr, otherwise: Expr) -> Expr:
    if not isinstance(test, Term):
        return then if test else otherwise
    if test.op is Op.NOT:
        test, then, otherwise = test.args[0], otherwise, then
    if (inner := has_op(then, Op.IF)) and inner.args[0] is test:
        then = inner.args[1]
    if (inner := has_op(otherwise, Op.IF)) and inner.args[0] is test:
        otherwise = inner.args[2]
    if then == otherwise:
        return then
    if isinstance(then, Term) and then.is_real:
        return make(Op.IF, (test, then, otherwise), is_real=True)
    (low, high), (other_low, other_high) = bounds(then), bounds(otherwise)
    if min(low, other_low) >= 0 and max(high, other_high) <= 1:
        if not isinstance(then, Term):
            return or_(test, otherwise) if then else and_(not_(test), otherwise)
        if not isinstance(otherwise, Term):
            return implies(test, then) if otherwise else and_(test, then)
    elif comparison := has_op(test, Op.NONNEGATIVE):
        low, high = _bounds_if_nonnegative(then, comparison.args[0])
        negated = Linear.of((-1, comparison.args[0]), (1, -1)).expr()
        other_low, other_high = _bounds_if_nonnegative(otherwise, negated)
    return make(Op.IF, (test, then, otherwise), min(low, other_low), max(high, other_high))


def _bounds_if_nonnegative(value: Expr, gap: Expr) -> tuple[int, int]:
    """Narrow the bounds of a branch by its test, so that an absolute value is never negative."""
    if not isinstance(value, Term):
        return value, value
    least, most = Linear.of((1, value), (-1, gap)).bounds, Linear.of((1, value), (1, gap)).bounds
    return max(value.low, least[0]), min(value.high, most[1])


def smaller(a: Expr, b: Expr) -> Expr:
    least = a if at_most(a, b) == 1 else if_(less(a, b), a, b)
    return _known_within(least, *map(min, bounds(a), bounds(b)))


def larger(a: Expr, b: Expr) -> Expr:
    most = b if at_most(a, b) == 1 else if_(less(a, b), b, a)
    return _known_within(most, *map(max, bounds(a), bounds(b)))


def _known_within(value: Expr, low: int, high: int) -> Expr:
    """Give a term bounds that it keeps on every input, which its parts alone may not show."""
    if not isinstance(value, Term):
        return value
    value.low, value.high = max(value.low, low), min(value.high, high)
    return value if value.low < value.high else value.low


def clamped(value: Expr, low: Expr, high: Expr) -> Expr:
    """Limit a value to `low..high`. Its bounds then show that, as tables and shifts require."""
    return smaller(larger(value, low), high)
