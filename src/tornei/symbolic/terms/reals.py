"""Terms for reals. Each applies a Python function, of which a proof knows only that it is one.

So two reals are equal if the same operations make them from the same values, however those round.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, cast

from tornei.runtime import extended
from tornei.runtime.reals import is_finite
from tornei.symbolic.terms.logic import if_
from tornei.symbolic.terms.term import UNBOUNDED, Expr, Op, Term, has_op, make, order

Function = Callable[..., Any]

_COMMUTATIVE = {operator.add, operator.mul, operator.eq, extended.add, extended.multiply}


class Exact(NamedTuple):
    """A constant. Its text tells apart the two zeros, and an Extended from the nearest float."""

    value: float
    text: str


def exactly(value: float) -> Fraction:
    return Fraction(*value.as_integer_ratio())


def constant(value: float) -> Term:
    if type(value) is not float and is_finite(nearest := float(value)) and nearest == value:
        value = nearest
    text = repr(value) if type(value) is float else str(exactly(value))
    return cast(Term, make(Op.REAL, (), data=Exact(value, text), is_real=True))


def unknown(name: object) -> Term:
    return cast(Term, make(Op.INPUT, (), data=name, is_real=True))


def value_of(term: Expr) -> float | None:
    """Return the value of a constant, or None for any other term."""
    if not isinstance(term, Term):
        return term
    return term.data.value if term.op is Op.REAL else None


def _operands(function: Function, args: tuple[Expr, ...]) -> tuple[Expr, ...]:
    return tuple(sorted(args, key=order)) if function in _COMMUTATIVE else args


def attempt(function: Function, values: list[Any], default: float) -> Any:
    try:
        return function(*values)
    except (ArithmeticError, ValueError):
        return default


def real(function: Function, *args: Expr) -> Term:
    """Apply a function that gives a real."""
    if None not in (values := list(map(value_of, args))):
        return constant(attempt(function, values, math.nan))
    return cast(Term, make(Op.APPLY, _operands(function, args), data=function, is_real=True))


def integer(function: Function, *args: Expr, low: int = -UNBOUNDED, high: int = UNBOUNDED) -> Expr:
    """Apply a function that gives an integer within these bounds."""
    if None not in (values := list(map(value_of, args))):
        return int(attempt(function, values, 0))
    return make(Op.APPLY, _operands(function, args), low, high, function)


def holds(comparison: Function, a: Term, b: Term) -> Expr:
    """Compare two reals by `operator.lt`, `le` or `eq`."""
    for side in (a, b):  # A comparison of `if x then 1.0 else 0.0` is a test of x.
        if (choice := has_op(side, Op.IF)) and all(has_op(arg, Op.REAL) for arg in choice.args[1:]):
            ways = ([way if own is side else own for own in (a, b)] for way in choice.args[1:])
            return if_(choice.args[0], *(integer(comparison, *way, high=1, low=0) for way in ways))
    return integer(comparison, a, b, low=0, high=1)


def fails(function: Function, *args: Expr) -> Expr:
    if None not in (values := list(map(value_of, args))):
        return int(attempt(lambda *given: function(*given) is None, values, True))
    return make(Op.FAILS, _operands(function, args), data=function)


def widened(whole: int) -> float:
    """Convert an integer to the nearest float. It is a function of its own, since it is exact."""
    return float(whole)


def are_identical(a: float, b: float) -> bool:
    return bool(a == b and math.copysign(1, a) == math.copysign(1, b)) or (a != a and b != b)


def identical(a: Expr, b: Expr) -> Expr:
    """Say that two reals are the very same, so that every function gives the same for both."""
    return 1 if a is b else integer(are_identical, a, b, low=0, high=1)
