"""Estimates an expression in Extended to nearly its 64 bits, as the sum of two floats.

The head is computed without rounding, by Dekker's and Knuth's methods. The tail is so much smaller
that its own roundings hardly count. This is quicker than MPFR only where it spares a Sin or a Cos.
"""

from __future__ import annotations

import ast
import math
from typing import NamedTuple

from tornei.emit.writer import Emitted, Writer
from tornei.ir import folding, tree
from tornei.ir.tree import Expression
from tornei.runtime.extended import exactly

TINY = 1e-300  # It is added to a size, to cover what a float loses as it underflows.
_FLOAT_ERROR, _EXTENDED_ERROR = 2.0**-53, 2.0**-64  # Of one rounding.
_SPLITTER, _SPLIT_OFF = 2.0**27 + 1, 2.0**-26
_QUOTIENT_ERROR = 2.0**-70  # Of a literal or a reciprocal. It is ample.
_SLACK = 1.1  # For the products of errors, and for the roundings of the sizes.


class Pair(NamedTuple):
    """The true value is at most `size`, and is within `error * size` of `head + tail`."""

    head: ast.expr
    tail: ast.expr
    size: ast.expr
    spread: float  # The tail is at most `spread * size`.
    error: float
    is_short: bool = False  # The head has at most 26 bits, so the product of two is exact.


def estimate(
    out: Writer, node: Expression, steps: list[ast.expr]
) -> tuple[ast.expr, ast.expr, ast.expr]:
    """Return the head and the tail of a settled expression, and a margin for their error."""
    pair = _Estimator(out, steps).pair(node)
    error = _SLACK * (pair.error + _FLOAT_ERROR * pair.spread)
    # A head may be a little larger than its size. Doubled, the size overflows whenever that does.
    margin = out.py("size * 2.0 * half + tiny", size=pair.size, half=error / 2, tiny=TINY)
    return pair.head, pair.tail, margin


class _Estimator:
    """What must be computed beforehand is added to `steps`. An overflow ends as a NaN."""

    def __init__(self, out: Writer, steps: list[ast.expr]) -> None:
        self._out, self._steps = out, steps

    def pair(self, node: Expression) -> Pair:
        match node:
            case tree.Literal():
                return self._literal(node, power=1)
            case tree.RealChain():
                so_far = self.pair(node.first)
                for step in node.steps:
                    so_far = self._step(so_far, step)
                return so_far
            case tree.LibraryCall():
                return self._wave(node.name, self.pair(node.arguments[0]))
        assert isinstance(node, Emitted)
        return Pair(node.code, self._out.py("0.0"), self._out.py("abs(x)", x=node.code), 0, 0)

    def _named(self, template: str, **parts: object) -> ast.expr:
        return self._out.named_value(self._out.py(template, **parts), self._steps)

    def _literal(self, node: tree.Literal, *, power: int) -> Pair:
        value = exactly(folding.value_of(node)) ** power
        fraction, exponent = math.frexp(value)
        head = math.ldexp(round(math.ldexp(fraction, 26)), exponent - 26)
        numbers = head, float(value - exactly(head)), abs(head)
        head_, tail, size = (self._out.py("number", number=number) for number in numbers)
        return Pair(head_, tail, size, _SPLIT_OFF, _QUOTIENT_ERROR, is_short=True)

    def _step(self, a: Pair, step: tree.Step) -> Pair:
        if step.operator == "/":
            return self._product(a, self._reciprocal(step.operand))
        b = self.pair(step.operand)
        return self._product(a, b) if step.operator == "*" else self._sum(a, step.operator, b)

    def _sum(self, a: Pair, sign: str, b: Pair) -> Pair:
        head = self._named(f"a {sign} b", a=a.head, b=b.head)
        taken = self._named("head - a", head=head, a=a.head)
        lost = f"(a - (head - taken)) - (taken {'-' if sign == '+' else '+'} b)"
        parts = {"a": a.head, "b": b.head, "a_tail": a.tail, "b_tail": b.tail}
        tail = self._named(f"{lost} + a_tail {sign} b_tail", head=head, taken=taken, **parts)
        spread = max(a.spread, b.spread) + _FLOAT_ERROR
        error = max(a.error, b.error) + 2 * _FLOAT_ERROR * spread + _EXTENDED_ERROR
        return Pair(head, tail, self._out.py("a + b", a=a.size, b=b.size), spread, error)

    def _product(self, a: Pair, b: Pair) -> Pair:
        a, b = self._shortened(a), self._shortened(b)
        parts = {"a": a.head, "b": b.head, "a_tail": a.tail, "b_tail": b.tail}
        head = self._named("a * b", **parts)
        tail = self._named("a_tail * b + (a + a_tail) * b_tail", **parts)
        size = self._out.py("a * b + tiny", a=a.size, b=b.size, tiny=TINY)
        spread = a.spread + b.spread
        error = a.error + b.error + 3 * _FLOAT_ERROR * spread + _EXTENDED_ERROR
        return Pair(head, tail, size, spread, error)

    def _shortened(self, a: Pair) -> Pair:
        """Move all but 26 bits of the head to the tail."""
        if a.is_short:
            return a
        large = self._named("a * splitter", a=a.head, splitter=_SPLITTER)
        head = self._named("large - (large - a)", large=large, a=a.head)
        tail = self._named("a - head + tail", a=a.head, head=head, tail=a.tail)
        spread = a.spread + _SPLIT_OFF
        return Pair(head, tail, a.size, spread, a.error + _FLOAT_ERROR * spread, is_short=True)

    def _reciprocal(self, node: Expression) -> Pair:
        """Estimate the reciprocal of a literal or of a float."""
        if isinstance(node, tree.Literal):
            return self._literal(node, power=-1)
        x = self.pair(node)
        near = self._named("1.0 / (x or nan)", x=x.head, nan=math.nan)
        guess = self._shortened(x._replace(head=near, size=self._out.py("abs(near)", near=near)))
        x = self._shortened(x)
        parts = {"guess": guess.head, "head": x.head, "tail": x.tail, "near": near}
        tail = self._named("(1.0 - guess * head - guess * tail) * near", **parts)
        return guess._replace(tail=tail, error=_QUOTIENT_ERROR)

    def _wave(self, name: str, angle: Pair) -> Pair:
        """Estimate Sin or Cos, which pass on the error of their angle and never enlarge it."""
        from tornei.runtime import waves

        wave = self._out.constant(waves.FUNCTIONS[name])
        both = self._named("wave(head, tail)", wave=wave, head=angle.head, tail=angle.tail)
        head, tail = self._named("both[0]", both=both), self._named("both[1]", both=both)
        passed_on = angle.error + waves.ROUNDINGS_OF_TAIL * _FLOAT_ERROR * angle.spread
        weight = passed_on / waves.ERROR
        template = "1.0 + size * weight" if weight else "1.0"
        size = self._out.py(template, size=angle.size, weight=weight)
        return Pair(head, tail, size, waves.LARGEST_TAIL, waves.ERROR, is_short=True)
