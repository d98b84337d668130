"""Computes a term: its value on one input, or another term in which some parts are replaced."""

from __future__ import annotations

import math
import operator
from collections import ChainMap
from collections.abc import Callable, Mapping, MutableMapping
from dataclasses import dataclass, field
from typing import Any

from tornei.symbolic.terms import arithmetic, logic, reals
from tornei.symbolic.terms.linear import combination
from tornei.symbolic.terms.term import Expr, Op, Term, charge, parts_of

_MOST_PASSES = 600


@dataclass(eq=False)
class Loop:
    """A loop that is not unrolled. Its variables stand for the start of any one of its passes."""

    is_entered: Expr
    variables: list[Term] = field(default_factory=list)
    first: list[Expr] = field(default_factory=list)  # The value of each at the start.
    following: list[Expr] = field(default_factory=list)  # Likewise after one more pass.
    goes_on: Expr = 0  # Whether that pass comes to its end, with no jump out and no error.
    stopped_before: Expr = 0  # Whether the run has failed when it comes to the loop.
    stopped_after: Expr = 0  # Likewise after one pass.


class TooSlow(Exception):
    """A loop makes too many passes on this input to be computed from its terms."""


_OPERATIONS: dict[Op, Callable[..., Any]] = {
    Op.PRODUCT: operator.mul,
    Op.QUOTIENT: lambda a, b: a // b if b else 0,
    Op.REMAINDER: lambda a, b: a % b if b else 0,
    Op.BIT_AND: operator.and_,
    Op.BIT_OR: operator.or_,
    Op.BIT_XOR: operator.xor,
    Op.SHIFT_LEFT: operator.lshift,
    Op.SHIFT_RIGHT: operator.rshift,
    Op.NONNEGATIVE: lambda value: int(value >= 0),
    Op.ZERO: lambda value: int(value == 0),
    Op.NOT: lambda fact: 1 - fact,
    Op.AND: lambda *facts: int(all(facts)),
    Op.IF: lambda test, then, otherwise: then if test else otherwise,
}


def simplest(unknown: Term) -> float:
    return 0.0 if unknown.is_real else min(max(0, unknown.low), unknown.high)


class Point:
    """The values of terms on one input."""

    def __init__(
        self, values: MutableMapping[Term, Any], default: Callable[[Term], float] = simplest
    ) -> None:
        """`default` gives the value of an unknown that is not among the `values`."""
        self._values, self._default = values, default

    def __getitem__(self, root: Expr) -> Any:
        if not isinstance(root, Term):
            return root
        values, terms = self._values, parts_of([root], self._values)
        charge(len(terms) // 8)
        for term in terms:
            if term not in values:
                given = [values[arg] if isinstance(arg, Term) else arg for arg in term.args]
                operation = _OPERATIONS.get(term.op)
                values[term] = operation(*given) if operation else self._special(term, given)
        return values[root]

    def _special(self, term: Term, given: list[Any]) -> Any:
        match term.op:
            case Op.SUM:
                return sum(map(operator.mul, given, term.data)) + term.data[-1]
            case Op.TABLE:
                return term.data[1][given[0] - term.data[0]]
            case Op.REAL:
                return term.data.value
            case Op.APPLY if term.is_real:
                return reals.attempt(term.data, given, math.nan)
            case Op.APPLY:
                return int(reals.attempt(term.data, given, 0))
            case Op.FAILS:
                return int(reals.attempt(term.data, given, math.nan) is math.nan)
            case Op.CARRIED:
                if term not in term.data[0].variables:  # Its loop is still being walked.
                    raise TooSlow
                self._run(term.data[0])
                return self._values[term]
        return self._default(term)

    def _run(self, loop: Loop) -> None:
        carried = [self[first] for first in loop.first]
        for _ in range(_MOST_PASSES):
            own = dict(zip(loop.variables, carried, strict=True))
            this_pass = Point(ChainMap(dict(own), self._values))
            if not self[loop.is_entered] or not this_pass[loop.goes_on]:
                self._values.update(own)
                return
            carried = [this_pass[following] for following in loop.following]
        raise TooSlow


_CONSTRUCTORS: dict[Op, Callable[..., Expr]] = {
    Op.PRODUCT: arithmetic.multiply,
    Op.QUOTIENT: arithmetic.quotient,
    Op.REMAINDER: arithmetic.remainder,
    Op.BIT_AND: arithmetic.bit_and,
    Op.BIT_OR: arithmetic.bit_or,
    Op.BIT_XOR: arithmetic.bit_xor,
    Op.SHIFT_LEFT: arithmetic.shift_left,
    Op.SHIFT_RIGHT: arithmetic.shift_right,
    Op.NONNEGATIVE: lambda value: logic.at_most(0, value),
    Op.ZERO: lambda value: logic.equal(value, 0),
    Op.NOT: logic.not_,
    Op.AND: logic.and_,
    Op.IF: logic.if_,
}


class Substitution:
    """Replaces some terms wherever they stand, and simplifies what is built on them."""

    def __init__(self, replacements: Mapping[Term, Expr]) -> None:
        self._done = dict(replacements)

    def __setitem__(self, term: Term, replacement: Expr) -> None:
        self._done[term] = replacement

    def __call__(self, root: Expr) -> Expr:
        done = self._done
        for term in parts_of([root], done):
            args = tuple(done[arg] if isinstance(arg, Term) else arg for arg in term.args)
            done[term] = term if args == term.args else _with_arguments(term, args)
        return done[root] if isinstance(root, Term) else root


def _with_arguments(term: Term, args: tuple[Expr, ...]) -> Expr:
    charge()
    match term.op:
        case Op.SUM:
            return combination(zip(term.data, (*args, 1), strict=True))
        case Op.TABLE:
            return arithmetic.look_up(term.data[1], args[0], term.data[0])
        case Op.APPLY if term.is_real:
            return reals.real(term.data, *args)
        case Op.APPLY:
            return reals.integer(term.data, *args, low=term.low, high=term.high)
        case Op.FAILS:
            return reals.fails(term.data, *args)
    return _CONSTRUCTORS[term.op](*args)
