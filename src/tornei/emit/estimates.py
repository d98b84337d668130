"""Emits floating-point filters for what is computed in Extended and stored in a double.

The last eleven bits of an Extended can seldom change that double. So the expression is estimated in
floats, with a bound on the error. If both ends of that interval give the same double, so does
Extended. Otherwise the next filter is tried, and at last MPFR computes it after all.

The first filter is for sums such as `x + 0.001 * v`, and succeeds if what is added to `x` is small.
The second, in `fine_estimates`, is for any arithmetic on Sin and Cos.
"""

from __future__ import annotations

import ast
import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeGuard

from tornei.emit import extended_reals, fine_estimates
from tornei.emit.writer import Emitted, Writer
from tornei.ir import folding, tree, types
from tornei.ir.tree import Conversion, Expression

_FLOAT_ERROR = 1.01 * 2.0**-53  # Of one rounding. The hundredth covers Extended's own errors.
_EXTENDED_ERROR = 2.0**-63
_TINY, _HUGE = 1e-300, 1e300  # Between these a float neither underflows nor overflows.
_FUNCTION_ROUNDINGS = 4  # The C library's Sin and its kin are within two units in the last place.
_MOST_NODES = 60  # A larger sum would be too deep for `compile`, and its bound too wide.
# Outside these domains an estimate is NaN, which fails the filter. Sin and Cos take any estimate.
_OF_EXACT = {
    "Sqrt": (math.sqrt, "x > 0.0"),
    "Ln": (math.log, "x > 0.0"),
    "Exp": (math.exp, "-600.0 < x < 600.0"),
}
_WAVES = {"Sin": math.sin, "Cos": math.cos}

# It adds to some steps, and gives an exact float, an estimate of what to add to it, and a margin.
Filter = Callable[[Writer, Expression, list[ast.expr]], tuple[ast.expr, ast.expr, ast.expr]]


class Estimate(NamedTuple):
    """The value is within `roundings * size * _FLOAT_ERROR` of the true one, and within `size`."""

    value: ast.expr
    size: ast.expr
    roundings: int


def as_a_double(out: Writer, node: Expression) -> ast.expr:
    """Emit an expression in Extended, rounded to a double."""
    if not out.optimize or out.instruments.items or not (filters := _filters_for(node)):
        return _in_full(out, node)
    steps: list[ast.expr] = []
    settled = _settled(out, node, steps)
    return out.after(steps, _filtered(out, settled, filters))


def _filters_for(node: Expression) -> list[Filter]:
    nodes = [*tree.walk(node)]
    if len(nodes) > _MOST_NODES or not _has_estimate(node) or tree.has_effects(node):
        return []
    filters: list[Filter] = [_small_terms] if _split(node)[0] else []
    functions = {part.name for part in nodes if _is_a_function_in_extended(part)}
    return [*filters, fine_estimates.estimate] if set() < functions <= _WAVES.keys() else filters


def _is_a_function_in_extended(node: tree.Node) -> TypeGuard[tree.LibraryCall]:
    return isinstance(node, tree.LibraryCall) and extended_reals.is_computed(node)


def _filtered(out: Writer, settled: Expression, filters: list[Filter]) -> ast.expr:
    if not filters:
        return _in_full(out, settled)
    steps: list[ast.expr] = []
    base, value, margin = filters[0](out, settled, steps)
    value, margin = out.named_value(value, steps), out.kept(margin, steps)
    parts = {"base": base, "value": value, "margin": margin}
    low = out.kept(out.py("base + (value - margin)", **parts), steps)
    template = "low if low == base + (value + margin) else otherwise"
    otherwise = _filtered(out, settled, filters[1:])
    return out.after(steps, out.py(template, low=low, otherwise=otherwise, **parts))


def _small_terms(
    out: Writer, settled: Expression, steps: list[ast.expr]
) -> tuple[ast.expr, ast.expr, ast.expr]:
    """Return the float that a sum adds to, an estimate of its other terms, and a margin."""
    base, small_terms = _split(settled)
    assert isinstance(base, Emitted)
    rest = _Estimator(out, steps).chain(small_terms)
    margin = out.py(
        "size * of_rest + abs(base) * of_base + tiny",
        size=rest.size,
        of_rest=(rest.roundings + 2) * _FLOAT_ERROR,
        base=base.code,
        of_base=len(small_terms) * _EXTENDED_ERROR,
        tiny=_TINY,
    )
    return base.code, rest.value, margin


def _in_full(out: Writer, node: Expression) -> ast.expr:
    return out.py("float(number)", number=extended_reals.number(out, node))


def _split(node: Expression) -> tuple[Expression | None, list[tree.Step]]:
    """Split a sum into the first float that it adds, if there is one, and its other terms."""
    if not isinstance(node, tree.RealChain):
        return None, []
    steps, terms = [*node.steps], list[tree.Step]()
    while steps and steps[-1].operator in "+-":
        terms.insert(0, steps.pop())
    head = replace(node, steps=steps) if steps else node.first
    terms.insert(0, tree.Step(head.span, "+", head))
    for term in terms:
        if term.operator == "+" and _is_a_float(term.operand):
            return term.operand, [other for other in terms if other is not term]
    return None, []


def _is_a_float(node: Expression) -> bool:
    match node:
        case tree.Convert(how=Conversion.ROUND, operand=Expression(type=types.Real() as source)):
            return not source.is_precise
        case tree.Convert(how=Conversion.FLOAT):
            return extended_reals.fits_a_float(node.operand.type)
    return isinstance(node, Emitted) and node.type is types.DOUBLE


def _has_estimate(node: Expression) -> bool:
    match node:
        case tree.Literal():
            return _TINY < math.fabs(folding.value_of(node)) < _HUGE
        case tree.RealChain():
            divisors = (step.operand for step in node.steps if step.operator == "/")
            operands = [node.first, *(step.operand for step in node.steps)]
            are_simple = all(_is_a_float(d) or isinstance(d, tree.Literal) for d in divisors)
            return are_simple and all(map(_has_estimate, operands))
        case tree.LibraryCall(arguments=[argument]) if extended_reals.is_computed(node):
            if _is_a_float_argument(argument):
                return node.name in _OF_EXACT or node.name in _WAVES
            return node.name in _WAVES and _has_estimate(argument)
    return _is_a_float(node)


def _is_a_float_argument(node: Expression) -> bool:
    return isinstance(node.type, types.Real) and not node.type.is_precise


def _settled(out: Writer, node: Expression, steps: list[ast.expr]) -> Expression:
    """Evaluate each float in the expression once, and put its name in its place."""
    if _is_a_float(node) or _is_a_float_argument(node):
        name = out.named_value(extended_reals.number(out, node), steps)
        return Emitted(node.span, types.DOUBLE, name)
    match node:
        case tree.RealChain():
            first = _settled(out, node.first, steps)
            rest = [replace(s, operand=_settled(out, s.operand, steps)) for s in node.steps]
            return replace(node, first=first, steps=rest)
        case tree.LibraryCall():
            return replace(node, arguments=[_settled(out, node.arguments[0], steps)])
    return node


class _Estimator:
    """Estimates a settled expression. What must be computed beforehand is added to `steps`."""

    def __init__(self, out: Writer, steps: list[ast.expr]) -> None:
        self._out, self._steps = out, steps

    def chain(self, steps: list[tree.Step]) -> Estimate:
        """Estimate a series of steps, of which the first only gives a sign."""
        first, *others = steps
        so_far = self._estimate(first.operand)
        if first.operator == "-":
            so_far = so_far._replace(value=self._out.py("-value", value=so_far.value))
        for step in others:
            so_far = self._step(so_far, step.operator, self._estimate(step.operand))
        return so_far

    def _estimate(self, node: Expression) -> Estimate:
        out = self._out
        match node:
            case tree.Literal():
                near = float(folding.value_of(node))
                return Estimate(out.py("near", near=near), out.py("size", size=abs(near)), 1)
            case tree.RealChain():
                return self.chain([tree.Step(node.span, "+", node.first), *node.steps])
            case tree.LibraryCall():
                return self._function(node.name, self._estimate(node.arguments[0]))
        assert isinstance(node, Emitted)
        return Estimate(node.code, out.py("abs(value)", value=node.code), 0)

    def _step(self, a: Estimate, operator: str, b: Estimate) -> Estimate:
        py = self._out.py
        if operator in "+-":
            value = py(f"a {operator} b", a=a.value, b=b.value)
            roundings = max(a.roundings, b.roundings) + 1
            return Estimate(value, py("a + b", a=a.size, b=b.size), roundings)
        template = "a * b" if operator == "*" else "a / (b or nan)"
        value = py(template, a=a.value, b=b.value, nan=math.nan)
        size = py(f"{template} + tiny", a=a.size, b=b.size, nan=math.nan, tiny=_TINY)
        return Estimate(value, size, a.roundings + b.roundings + 1)

    def _function(self, name: str, argument: Estimate) -> Estimate:
        out, roundings = self._out, argument.roundings + _FUNCTION_ROUNDINGS
        if name in _WAVES:  # They pass on the error of their argument, and never enlarge it.
            size = out.kept(out.py("size + 1.0", size=argument.size), self._steps)
            parts = {"wave": out.constant(_WAVES[name]), "x": argument.value, "size": size}
            value = out.py("wave(x) if size < huge else nan", **parts, huge=_HUGE, nan=math.nan)
            return Estimate(value, size, roundings)
        function, domain = _OF_EXACT[name]
        parts = {"function": out.constant(function), "x": argument.value}
        value = out.kept(
            out.py(f"function(x) if {domain} else nan", **parts, nan=math.nan), self._steps
        )
        return Estimate(value, out.py("abs(value)", value=value), roundings)
