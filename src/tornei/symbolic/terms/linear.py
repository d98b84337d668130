"""Sums of terms with constant factors. Two sums that are equal by algebra are the same term."""

from collections.abc import Iterable
from math import gcd
from typing import NamedTuple

from tornei.symbolic.terms.term import Expr, Op, Term, make, order


class Linear(NamedTuple):
    factors: dict[Term, int]  # None of these terms is a sum, and no factor is 0.
    constant: int

    @classmethod
    def of(cls, *parts: tuple[int, Expr]) -> "Linear":
        """Add up terms, each with a factor."""
        factors: dict[Term, int] = {}
        constant = 0
        for factor, part in parts:
            if not isinstance(part, Term):
                constant += factor * part
            elif part.op is not Op.SUM:
                factors[part] = factors.get(part, 0) + factor
            else:
                constant += factor * part.data[-1]
                for term, inner in zip(part.args, part.data, strict=False):
                    assert isinstance(term, Term)
                    factors[term] = factors.get(term, 0) + factor * inner
        return cls({term: factor for term, factor in factors.items() if factor}, constant)

    @property
    def bounds(self) -> tuple[int, int]:
        low = high = self.constant
        for term, factor in self.factors.items():
            low += factor * (term.low if factor > 0 else term.high)
            high += factor * (term.high if factor > 0 else term.low)
        return low, high

    @property
    def divisor(self) -> int:
        """The greatest common divisor of the factors, with the sign of the first."""
        first = self.factors[min(self.factors, key=order)]
        return gcd(*self.factors.values()) * (1 if first > 0 else -1)

    def divided(self, divisor: int, constant: int) -> Expr:
        """Return the sum with each factor divided, and with another constant."""
        factors = {term: factor // divisor for term, factor in self.factors.items()}
        return Linear(factors, constant).expr()

    def expr(self) -> Expr:
        terms = sorted(self.factors, key=order)
        data = (*map(self.factors.get, terms), self.constant)
        return terms[0] if data == (1, 0) else make(Op.SUM, tuple(terms), *self.bounds, data)


def combination(parts: Iterable[tuple[int, Expr]]) -> Expr:
    return Linear.of(*parts).expr()


def add(*parts: Expr) -> Expr:
    return combination((1, part) for part in parts)


def subtract(a: Expr, b: Expr) -> Expr:
    return Linear.of((1, a), (-1, b)).expr()


def scaled(factor: int, value: Expr) -> Expr:
    return Linear.of((factor, value)).expr()
