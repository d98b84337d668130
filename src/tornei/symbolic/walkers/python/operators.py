"""Python's arithmetic operators, on any kind of value."""

from __future__ import annotations

import ast
import math
import operator
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from enum import Flag
from functools import partial

from tornei.runtime import extended
from tornei.symbolic.model import floats, spelling
from tornei.symbolic.model.floats import Precision, Real
from tornei.symbolic.model.sets import Members
from tornei.symbolic.model.text import LONGEST, as_text, is_text
from tornei.symbolic.model.values import (
    Choice,
    Unmodelled,
    Value,
    is_integer,
    mapped,
    number,
    truth,
)
from tornei.symbolic.terms import arithmetic, reals
from tornei.symbolic.terms.linear import add, scaled, subtract
from tornei.symbolic.terms.logic import equal, larger, less, not_
from tornei.symbolic.terms.term import Expr, Term, bounds
from tornei.symbolic.walkers.python import (
    calls,
    comparisons,
    containers,
    formatting,
    library_models,
)
from tornei.symbolic.walkers.python.frames import Frame
from tornei.symbolic.walkers.python.models import StandIn
from tornei.symbolic.walkers.python.objects import SEQUENCES, Object

Sign = type[ast.operator]

_ON_INTEGERS: dict[Sign, Callable[[Expr, Expr], Expr]] = {
    ast.Add: add,
    ast.Sub: subtract,
    ast.Mult: arithmetic.multiply,
    ast.FloorDiv: arithmetic.quotient,
    ast.Mod: arithmetic.remainder,
    ast.BitAnd: arithmetic.bit_and,
    ast.BitOr: arithmetic.bit_or,
    ast.BitXor: arithmetic.bit_xor,
    ast.LShift: arithmetic.shift_left,
    ast.RShift: arithmetic.shift_right,
}
_ON_REALS: dict[Sign, tuple[str, Callable[[float, float], object]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.Div: ("/", operator.truediv),
    ast.FloorDiv: ("", operator.floordiv),
    ast.Mod: ("", operator.mod),
    ast.Pow: ("", math.pow),
}
_ON_DATES: dict[Sign, int] = {ast.Add: 1, ast.Sub: -1}
_BITWISE = (ast.BitAnd, ast.BitOr, ast.BitXor)
_LARGEST_POWER = 512
_LONGEST_LIST = 100_000


def binary(frame: Frame, sign: Sign, a: Value, b: Value) -> Value:
    if isinstance(a, Choice) or isinstance(b, Choice):
        return containers.with_options(frame, partial(binary, frame, sign), a, b)
    if sign in _BITWISE:
        _refuse_flags(a, b)
    if is_integer(a) and is_integer(b):
        return _on_integers(frame, sign, a, b)
    if all(floats.is_real(side) or is_integer(side) for side in (a, b)) and sign in _ON_REALS:
        return _on_reals(frame, sign, a, b)
    if sign is ast.Mod and is_text(a):
        return formatting.with_percent(frame, a, b)
    if sign is ast.Mult and (is_integer(a) or is_integer(b)):
        return _repeated(frame, *((b, number(a)) if is_integer(a) else (a, number(b))))
    if sign is ast.Add and is_text(a) and is_text(b):
        return spelling.joined(a, b)
    if containers.is_set(a) and containers.is_set(b):
        return _on_sets(frame, sign, a, b)
    kind = containers.kind_of(a)
    if sign in _ON_DATES and issubclass(kind, date | StandIn):
        return calls.call(frame, library_models.date_arithmetic, [a, _ON_DATES[sign], b])
    if sign is ast.Add and kind is containers.kind_of(b) and kind in (tuple, *SEQUENCES):
        both = containers.concatenated(frame.heap.contents(a), frame.heap.contents(b))
        return both if kind is tuple else frame.heap.new(kind, both)
    raise Unmodelled("uses an operator on values for which it is not followed")


def _refuse_flags(*values: Value) -> None:
    if any(isinstance(value, Flag) for value in values):
        raise Unmodelled("computes with the bits of a Flag")


def _on_integers(frame: Frame, sign: Sign, left: Value, right: Value) -> Value:
    machine, a, b = frame.machine, number(left), number(right)
    if sign is ast.Div:
        return _on_reals(frame, sign, left, right)
    if sign is ast.Pow:
        return _power(frame, a, b)
    if sign in (ast.FloorDiv, ast.Mod):
        machine.stop_if(equal(b, 0), ZeroDivisionError)
    elif sign in (ast.LShift, ast.RShift):
        machine.stop_if(less(b, 0), ValueError)
        machine.leave_open(less(arithmetic.LONGEST_SHIFT, b), "may shift by very many bits")
    elif sign not in _ON_INTEGERS:
        raise Unmodelled("uses `@`")
    result = _ON_INTEGERS[sign](a, b)
    is_boolean = sign in _BITWISE and comparisons.is_boolean(left) and comparisons.is_boolean(right)
    return truth(result) if is_boolean else result


def _power(frame: Frame, base: Expr, exponent: Expr) -> Value:
    if bounds(exponent)[1] > _LARGEST_POWER:
        raise Unmodelled("may raise a number to a very high power")
    frame.machine.leave_open(less(exponent, 0), "may raise an integer to a negative power")
    if base == 2:
        return arithmetic.shift_left(1, exponent)
    return frame.machine.each_value(larger(exponent, 0), partial(arithmetic.power, base))


def _on_reals(frame: Frame, sign: Sign, left: Value, right: Value) -> Value:
    (text, function), a, b = (
        _ON_REALS[sign],
        _beside(frame, left, right),
        _beside(frame, right, left),
    )
    precisions = {a.precision, b.precision}
    if text and Precision.EXTENDED in precisions:
        return _on_extended(frame, text, a, b)
    if precisions != {Precision.DOUBLE}:
        raise Unmodelled("computes with what may be an Extended, or may be a float")
    result, fails = floats.applied(function, a, b)
    if sign is ast.Pow:  # Where `math.pow` fails, `**` may give a complex number.
        frame.machine.leave_open(fails, "has a power that may fail, or be complex")
    else:
        frame.machine.stop_if(fails, ZeroDivisionError)
    return result


def _beside(frame: Frame, value: Value, other: Value) -> Real:
    """Convert an operand. Beside a float, Python first rounds an integer to one."""
    is_float = floats.is_real(other) and floats.as_real(other).precision is Precision.DOUBLE
    is_rounded = is_float and is_integer(value)
    return floats.as_real(calls.call(frame, float, [value]) if is_rounded else value)


def _on_extended(frame: Frame, text: str, a: Real, b: Real) -> Real:
    """Compute in 80 bits, where at least one operand is an Extended.

    At run time an Extended that is zero is a plain float, so the class of a sum may not be known.
    """
    result, fails = floats.applied(extended.OPERATIONS[text], a, b, is_extended=True)
    is_sure = any(
        side.precision is Precision.EXTENDED and reals.value_of(side.term) for side in (a, b)
    )
    if is_sure or (a.span and b.span):
        _stop_on(frame, fails)
    else:
        frame.machine.leave_open(fails, "computes with an Extended that may not be finite")
    is_kept = is_sure or text in "*/" or a.precision is b.precision
    precision = Precision.EXTENDED if is_kept else Precision.EITHER
    return replace(result, precision=precision)


def _stop_on(frame: Frame, fails: Expr) -> None:
    """Fail with an exception whose class is not known, so that no handler can be followed."""
    if frame.machine.handlers:
        frame.machine.leave_open(fails, "catches an error of arithmetic on reals")
    else:
        frame.machine.stop_if(fails, ArithmeticError)


def of_reals(
    frame: Frame, function: Callable[..., object], *given: Value, is_extended: bool = False
) -> Real:
    """Apply a function of the library to some reals."""
    result, fails = floats.applied(function, *map(floats.as_real, given), is_extended=is_extended)
    _stop_on(frame, fails)
    return result


def to_whole(frame: Frame, function: Callable[..., object], value: Value) -> Expr:
    if is_integer(value):
        return number(value)
    whole, fails = floats.whole(function, floats.as_real(value))
    _stop_on(frame, fails)
    return whole


def _repeated(frame: Frame, sequence: Value, count: Expr) -> Value:
    count = larger(count, 0)
    if is_text(sequence) and not isinstance((text := as_text(sequence)).length, Term):
        cells = text.cells[: text.length] * min(bounds(count)[1], LONGEST + 1)
        return text.with_cells(scaled(text.length, count), cells).value
    kind, parts = containers.kind_of(sequence), frame.heap.contents(sequence)
    if is_text(sequence):
        return frame.machine.each_value(
            count,
            lambda times: (
                spelling.joined(text, *[text] * (times - 1)) if times else text.with_cells(0, ())
            ),
        )
    if kind not in (tuple, *SEQUENCES) or bounds(count)[1] > _LONGEST_LIST:
        raise Unmodelled("repeats something in a way that is not followed")
    whole = frame.machine.each_value(count, lambda times: mapped(lambda some: some * times, parts))
    return whole if kind is tuple else frame.heap.new(kind, whole)


def _on_sets(frame: Frame, sign: Sign, left: Value, right: Value) -> Value:
    a, b = containers.members(frame.heap, left), containers.members(frame.heap, right)
    same = partial(comparisons.are_equal, frame.heap)

    def without(ours: Members, theirs: Members) -> Members:
        return ours.where(lambda member: not_(theirs.has(member, same)))

    makers: dict[Sign, Callable[[], Members]] = {
        ast.BitOr: lambda: a.union(b),
        ast.BitAnd: lambda: a.where(lambda member: b.has(member, same)),
        ast.Sub: lambda: without(a, b),
        ast.BitXor: lambda: without(a, b).union(without(b, a)),
    }
    if sign not in makers:
        raise Unmodelled("uses an operator that sets do not have")
    if sign is ast.BitAnd and containers.mixes_numbers(one for _, one in a.union(b).members):
        raise Unmodelled("intersects sets that may have equal numbers of different classes")
    return frame.heap.new(set, makers[sign]()) if isinstance(left, Object) else makers[sign]()


def unary(frame: Frame, sign: type[ast.unaryop], operand: Value) -> Value:
    def of(value: Value) -> Value:
        if floats.is_real(value) and sign is ast.USub:
            return with_sign(operator.neg, value)
        _refuse_flags(value)
        whole = number(value)
        return {ast.USub: scaled(-1, whole), ast.UAdd: whole}.get(sign, arithmetic.invert(whole))

    return frame.machine.split(operand, of)


def with_sign(function: Callable[[float], float], value: Value) -> Value:
    """Negate a real or take its size, which keeps its class."""
    if isinstance(value, float):
        return function(value)
    return replace(floats.applied(function, value)[0], precision=value.precision)
