"""Emits arithmetic.

A wrap or a check is a test with a rare slow path, on the sides that need it.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from tornei.emit import checks, expressions, hoisting
from tornei.emit.writer import Writer
from tornei.ir import tree, types
from tornei.ir.tree import Conversion, Fit
from tornei.ir.types import Bounds
from tornei.runtime import integers
from tornei.runtime.reals import REAL_FORMATS

_QUICK = (1 << 30) - 1  # CPython compares integers up to this size without a call.
_STEPS_AT_A_TIME = 16  # Each step deepens the tree, and `compile` takes only so much.
_OPERATORS = {"+": "a + b", "-": "a - b", "*": "a * b", "/": "a / b"}
_OPERATORS |= {"and": "a & b", "or": "a | b", "xor": "a ^ b", "modulo": "a % b"}

Step = TypeVar("Step")


def chained(
    out: Writer, first: ast.expr, steps: Sequence[Step], apply: Callable[[ast.expr, Step], ast.expr]
) -> ast.expr:
    value, earlier = first, list[ast.expr]()
    for count, step in enumerate(steps):
        if count and not count % _STEPS_AT_A_TIME:
            value = out.kept(value, earlier)
        value = apply(value, step)
    return out.after(earlier, value)


def integer_chain(out: Writer, chain: tree.IntegerChain) -> ast.expr:
    def apply(left: ast.expr, step: tree.IntegerStep) -> ast.expr:
        assert step.bounds
        return fitted(out, _integer_step(out, left, step), step.bounds, step.type, step.fit)

    same = hoisting.opening_steps(out, chain) if len(chain.steps) > 1 else 0
    if not 0 < same < len(chain.steps):
        return chained(out, expressions.plain(out, chain.first), chain.steps, apply)
    opening = replace(chain, steps=chain.steps[:same])
    first = hoisting.early(out, [opening], partial(integer_chain, out, opening))
    return chained(out, first, chain.steps[same:], apply)


def _integer_step(out: Writer, left: ast.expr, step: tree.IntegerStep) -> ast.expr:
    right = expressions.plain(out, step.operand)
    if step.operator in ("div", "mod"):
        return _division(out, step, left, right)
    if step.operator not in ("shl", "shr"):
        return out.py(_OPERATORS[step.operator], a=left, b=right)
    if step.must_mask_count:
        right = out.py("count & mask", count=right, mask=step.shift_modulus - 1)
    if step.must_mask_value:
        left = out.py("value & mask", value=left, mask=(1 << 8 * step.type.size) - 1)
    return out.py("a << b" if step.operator == "shl" else "a >> b", a=left, b=right)


def _division(out: Writer, step: tree.IntegerStep, left: ast.expr, right: ast.expr) -> ast.expr:
    """Emit `div` or `mod`, with Python's own operator for as long as neither side is negative."""
    left_signed, right_signed = step.left_may_be_negative, step.right_may_be_negative
    quick = "a // b" if step.operator == "div" else "a % b"
    if not step.must_truncate:
        match step.operator, right:
            case "mod", ast.Constant(value=int(power)) if power > 0 and power.bit_count() == 1:
                return out.py("a & mask", a=left, mask=power - 1)
        return out.py_at(step, quick, a=left, b=right)
    simple = isinstance(right, ast.Name | ast.Constant)
    if simple and not right_signed:
        natural, a = at_least(out, left, 0)
        template = f"{quick} if natural else {step.operator}(a, b)"
        return out.py_at(step, template, natural=natural, a=a, b=right)
    (left, a), (right, b) = out.once(left, even_if_simple=not simple), out.once(right)
    if not simple:
        test = "left | right >= 0"  # Both must be evaluated, whatever the first is.
    else:
        test = "b >= 0" if left is a and not left_signed else "left >= 0 and b >= 0"
    template = f"{quick} if {test} else {step.operator}(a, b)"
    return out.py_at(step, template, left=left, right=right, a=a, b=b)


def wrapped(out: Writer, value: ast.expr, type_: types.Ordinal) -> ast.expr:
    """Wrap a value that seldom leaves its type, but may do so on either side."""
    low, high = type_.storable
    return fitted(out, value, (low - 1, high + 1), type_, Fit.WRAP)


def fitted(
    out: Writer, value: ast.expr, possible: Bounds, type_: types.Ordinal, fit: Fit
) -> ast.expr:
    if fit is Fit.EXACT:
        return value
    low, high = wanted = type_.storable if fit is Fit.WRAP else type_.bounds
    if fit is not Fit.WRAP:
        code = integers.RANGE_ERROR if fit is Fit.RANGE_CHECK else integers.OVERFLOW_ERROR
        slowly = f"out_of_range(again, low, high, {code})"
    elif not low:
        slowly = "again & mask"
    else:  # A hash wraps all the time. A sum hardly ever does, and a call is less code.
        often = not types.within(possible, (8 * low, 8 * high))
        slowly = "(again - low & mask) + low" if often else "wrap(again, low, high)"

    def check(first: ast.expr, again: ast.expr) -> tuple[ast.expr, ast.expr]:
        otherwise = out.py(slowly, again=again, low=low, high=high, mask=high - low)
        return is_within(out, first, again, possible, wanted), otherwise

    return checks.checked(out, value, check)


def at_least(out: Writer, value: ast.expr, low: int) -> tuple[ast.expr, ast.expr]:
    """Emit the test that an integer is not below `low`, and a name for the integer afterwards."""
    value, again = out.once(value)
    return out.py("value >= low", value=value, low=low), again


def is_within(
    out: Writer, value: ast.expr, again: ast.expr, possible: Bounds, wanted: Bounds
) -> ast.expr:
    low, high = wanted
    tests = []
    if possible[1] > high or possible[0] >= low:
        tests.append("value <= high" if high <= _QUICK else "(value <= quick or again <= high)")
    if possible[0] < low:
        first = "again" if tests else "value"
        is_quick = low >= -_QUICK
        tests.append(f"{first} >= low" if is_quick else f"({first} >= -quick or again >= low)")
    return out.py(" and ".join(tests), value=value, again=again, low=low, high=high, quick=_QUICK)


def operation(
    out: Writer, node: tree.Node, operator: str, a: ast.expr, b: ast.expr, type_: types.Type
) -> ast.expr:
    value = out.py_at(node, _OPERATORS[operator], a=a, b=b)
    single = isinstance(type_, types.Real) and type_.format == "single"
    return out.py("to_single(value)", value=value) if single else value


def real_chain(out: Writer, chain: tree.RealChain) -> ast.expr:
    def apply(left: ast.expr, step: tree.Step) -> ast.expr:
        right = beside_a_real(out, step.operand)
        return operation(out, step, step.operator, left, right, chain.type)

    opening = chain.steps[0]
    mixed = opening.operator == "/" or not _is_from_integer(opening.operand)
    first = beside_a_real(out, chain.first) if mixed else expressions.plain(out, chain.first)
    return chained(out, first, chain.steps, apply)


def _is_from_integer(value: tree.Expression) -> bool:
    widened = isinstance(value, tree.Convert) and value.how is Conversion.FLOAT
    return widened and isinstance(value.type, types.Real) and value.type.format != "single"


def beside_a_real(out: Writer, value: tree.Expression) -> ast.expr:
    """Emit an operand whose partner is a real, so that Python converts an integer by itself."""
    if isinstance(value, tree.Convert) and _is_from_integer(value):
        value = value.operand
    return expressions.plain(out, value)


def as_real(out: Writer, value: ast.expr, node: tree.Convert) -> ast.expr:
    assert isinstance(node.type, types.Real)
    format_ = REAL_FORMATS[node.type.format]
    if node.how is Conversion.FINITE:
        return checks.checked(out, value, partial(_finite, out, format_.largest))
    if format_.name == "single":
        return out.py("to_single(value)", value=value)
    if format_.name == "comp":
        return out.py("rounded(round(value))", value=value)
    if node.how is Conversion.FLOAT:
        return out.py("rounded(value)" if node.type.is_precise else "value + 0.0", value=value)
    shortens = isinstance(node.operand.type, types.Real) and node.operand.type.is_precise
    return out.py("float(value)", value=value) if shortens and not node.type.is_precise else value


def _finite(
    out: Writer, largest: float, first: ast.expr, again: ast.expr
) -> tuple[ast.expr, ast.expr]:
    fine = "first <= largest and again >= -largest"
    return out.py(fine, first=first, again=again, largest=largest), out.py("overflow()")
