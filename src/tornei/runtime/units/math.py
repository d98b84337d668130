"""Free Pascal's Math."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from tornei.runtime.errors import PascalError
from tornei.runtime.integers import div, mod
from tornei.runtime.library import Unit
from tornei.runtime.randomness import as_longint
from tornei.runtime.units.system.numbers import random_below, round_to_int64, trunc_to_int64

if TYPE_CHECKING:
    from tornei.runtime.host import Host

unit = Unit(
    "Math",
    """
    const
      MaxSingle = 3.4e38; MinSingle = 1.5e-45; MaxDouble = 1.7e308; MinDouble = 5.0e-324;
      NegativeValue = -1; ZeroValue = 0; PositiveValue = 1;
      LessThanValue = -1; EqualsValue = 0; GreaterThanValue = 1;
    type
      Float = Extended; TValueSign = -1..1; TValueRelationship = -1..1;
    """,
    free_pascal=True,
)

_RESOLUTION = 1e-12
_OF_ONE_REAL: dict[str, Callable[[float], float]] = {
    "Tan": math.tan,
    "Cot": lambda x: 1 / math.tan(x),
    "CoTan": lambda x: 1 / math.tan(x),
    "Sec": lambda x: 1 / math.cos(x),
    "Csc": lambda x: 1 / math.sin(x),
    "ArcSin": math.asin,
    "ArcCos": math.acos,
    "Sinh": math.sinh,
    "Cosh": math.cosh,
    "Tanh": math.tanh,
    "ArcSinh": math.asinh,
    "ArcCosh": math.acosh,
    "ArcTanh": math.atanh,
    "Log10": math.log10,
    "Log2": math.log2,
    "LnXP1": math.log1p,
    "DegToRad": math.radians,
    "RadToDeg": math.degrees,
}
for _name, _function in _OF_ONE_REAL.items():
    unit.routine(f"function {_name}(x: Float): Float", pure=True)(_function)

unit.routine("function Power(base, exponent: Float): Float", pure=True)(math.pow)
unit.routine("function IntPower(base: Float; exponent: Longint): Float", pure=True)(math.pow)
unit.routine("function ArcTan2(y, x: Float): Float", pure=True)(math.atan2)
unit.routine("function Hypot(x, y: Float): Float", pure=True)(math.hypot)
unit.routine("function FMod(x, y: Float): Float", pure=True)(math.fmod)
unit.routine("function LdExp(x: Float; exponent: Longint): Float", pure=True)(math.ldexp)
unit.routine("function IsNan(x: Float): Boolean", pure=True)(math.isnan)
unit.routine("function IsInfinite(x: Float): Boolean", pure=True)(math.isinf)
unit.setting("Infinity: Double", math.inf)
unit.setting("NegInfinity: Double", -math.inf)
unit.setting("NaN: Double", math.nan)


def _for_each_number(heading: str) -> list[str]:
    return [heading.format(kind) for kind in ("Longint", "Int64", "Double", "Extended")]


unit.routine(*_for_each_number("function Min(a, b: {0}): {0}"), pure=True)(min)
unit.routine(*_for_each_number("function Max(a, b: {0}): {0}"), pure=True)(max)


@unit.routine(*_for_each_number("function InRange(x, low, high: {0}): Boolean"), pure=True)
def in_range(x: float, low: float, high: float) -> bool:
    return low <= x <= high


@unit.routine(*_for_each_number("function EnsureRange(x, low, high: {0}): {0}"), pure=True)
def ensure_range(x: float, low: float, high: float) -> float:
    return min(max(x, low), high)


@unit.routine(
    *_for_each_number("function IfThen(test: Boolean; a: {0}; b: {0} = 0): {0}"), pure=True
)
def if_then(test: bool, if_true: Any, if_false: Any) -> Any:
    return if_true if test else if_false


@unit.routine(*_for_each_number("function CompareValue(a, b: {0}): Shortint"), pure=True)
@unit.routine(*_for_each_number("function Sign(x: {0}): Shortint"), pure=True)
def sign(x: float, origin: float = 0) -> int:
    return (x > origin) - (x < origin)


@unit.routine("function LogN(base, x: Float): Float", pure=True)
def logarithm(base: float, x: float) -> float:
    return math.log(x, base)


@unit.routine("function Floor64(x: Float): Int64", pure=True)
def floor64(x: float) -> int:
    return trunc_to_int64(x) - (x < math.trunc(x))


@unit.routine("function Ceil64(x: Float): Int64", pure=True)
def ceil64(x: float) -> int:
    return trunc_to_int64(x) + (x > math.trunc(x))


@unit.routine("function Floor(x: Float): Longint", pure=True)
def floor(x: float) -> int:
    return as_longint(floor64(x))


@unit.routine("function Ceil(x: Float): Longint", pure=True)
def ceil(x: float) -> int:
    return as_longint(ceil64(x))


@unit.routine("function RoundTo(x: Double; digit: Longint): Double", pure=True)
def round_to(x: float, digit: int) -> float:
    step = 10.0**digit
    return round_to_int64(x / step) * step


@unit.routine("function SimpleRoundTo(x: Double; digit: Longint = -2): Double", pure=True)
def round_half_away_to(x: float, digit: int) -> float:
    scale = 10.0**-digit
    return math.modf(x * scale + math.copysign(0.5, x))[1] / scale


@unit.routine("function SameValue(a, b: Float; epsilon: Float = 0): Boolean", pure=True)
def same_value(a: float, b: float, epsilon: float) -> bool:
    return abs(a - b) <= (epsilon or max(min(abs(a), abs(b)), 1) * _RESOLUTION)


@unit.routine("function IsZero(x: Float; epsilon: Float = 0): Boolean", pure=True)
def is_zero(x: float, epsilon: float) -> bool:
    return same_value(x, 0, epsilon)


@unit.routine("procedure DivMod(a, b: Int64; out quotient, remainder: Int64)", pure=True)
def div_mod(dividend: int, divisor: int) -> tuple[int, int]:
    return div(dividend, divisor), mod(dividend, divisor)


@unit.routine("procedure SinCos(x: Float; out sine, cosine: Float)", pure=True)
def sine_and_cosine(x: float) -> tuple[float, float]:
    return math.sin(x), math.cos(x)


@unit.routine("function RandomRange(a, b: Longint): Longint")
def random_range(host: Host, a: int, b: int) -> int:
    return min(a, b) + random_below(host, abs(a - b))


def _some(values: Sequence[float]) -> list[float]:
    if not len(values):
        raise PascalError(201, "the array is empty")
    return list(values)


def _for_each_array(heading: str) -> list[str]:
    return [heading.format(kind) for kind in ("Smallint", "Longint", "Double", "Extended")]


@unit.routine(*_for_each_array("function MinValue(const a: array of {0}): {0}"))
@unit.routine(*_for_each_array("function MinIntValue(const a: array of {0}): {0}")[:2])
def smallest(values: Sequence[float]) -> float:
    return min(_some(values))


@unit.routine(*_for_each_array("function MaxValue(const a: array of {0}): {0}"))
@unit.routine(*_for_each_array("function MaxIntValue(const a: array of {0}): {0}")[:2])
def largest(values: Sequence[float]) -> float:
    return max(_some(values))


@unit.routine(*_for_each_array("function Sum(const a: array of {0}): Float")[2:])
def total(values: Sequence[float]) -> float:
    return math.fsum(values)


@unit.routine(*_for_each_array("function SumInt(const a: array of {0}): Int64")[:2])
def integer_total(values: Sequence[int]) -> int:
    return sum(values)


@unit.routine(*_for_each_array("function Mean(const a: array of {0}): Float"))
def mean(values: Sequence[float]) -> float:
    return total(values) / len(_some(values))


@unit.routine(*_for_each_array("function Variance(const a: array of {0}): Float")[2:])
def variance(values: Sequence[float]) -> float:
    middle = mean(values)
    return total([(value - middle) ** 2 for value in values]) / max(len(values) - 1, 1)


@unit.routine(*_for_each_array("function StdDev(const a: array of {0}): Float")[2:])
def standard_deviation(values: Sequence[float]) -> float:
    return math.sqrt(variance(values))
