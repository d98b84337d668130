"""Math's powers, logarithms and angles.

They are worked out in Extended, and by the formulas that Free Pascal uses, because its rounding
shows: in the digits that Write prints, and in what Trunc makes of a power or a logarithm.
"""

import math
from collections.abc import Callable

from tornei.runtime import extended
from tornei.runtime.extended import PI, add, divide, multiply, square_root
from tornei.runtime.library import Unit
from tornei.runtime.x87 import arctan, cos, exp, ln, log2, sin, tan

unit = Unit("Math", free_pascal=True)

_LOG10_E = extended.constant("0.43429448190325182765")
_LARGEST_WHOLE_EXPONENT = 2**31 - 1

unit.routine("function ArcTan2(y, x: Float): Float", pure=True)(arctan)


@unit.routine("function IntPower(base: Float; exponent: Longint): Float", pure=True)
def whole_power(base: float, exponent: int) -> float:
    factor, product = divide(1, base) if exponent < 0 else base, 1.0
    for place in range(exponent.bit_length()):
        factor = multiply(factor, factor) if place else factor
        product = multiply(product, factor) if abs(exponent) >> place & 1 else product
    return product


@unit.routine("function Power(base, exponent: Float): Float", pure=True)
def power(base: float, exponent: float) -> float:
    if abs(exponent) <= _LARGEST_WHOLE_EXPONENT and exponent == math.trunc(exponent):
        return whole_power(base, math.trunc(exponent))
    return 0.0 if base == 0 and exponent > 0 else exp(multiply(exponent, ln(base)))


@unit.routine("function LdExp(x: Float; exponent: Longint): Float", pure=True)
def scaled(x: float, exponent: int) -> float:
    return multiply(x, whole_power(2.0, exponent))


@unit.routine("function LogN(base, x: Float): Float", pure=True)
def logarithm(base: float, x: float) -> float:
    return divide(ln(x), ln(base))


@unit.routine("function Hypot(x, y: Float): Float", pure=True)
def hypotenuse(x: float, y: float) -> float:
    short, long = sorted((abs(x), abs(y)))
    slope = divide(short, long or 1)
    return multiply(long, square_root(add(1, multiply(slope, slope))))


@unit.routine("procedure SinCos(x: Float; out sine, cosine: Float)", pure=True)
def sine_and_cosine(x: float) -> tuple[float, float]:
    return sin(x), cos(x)


def _other_leg(x: float) -> float:
    return square_root(multiply(add(1, -x), add(1, x)))


_OF_ONE_REAL: dict[str, Callable[[float], float]] = {
    "Log10": lambda x: multiply(ln(x), _LOG10_E),
    "Log2": log2,
    "DegToRad": lambda x: multiply(x, PI / 180),
    "RadToDeg": lambda x: multiply(x, 180 / PI),
    "Tan": tan,
    "Cot": lambda x: divide(1, tan(x)),
    "CoTan": lambda x: divide(1, tan(x)),
    "Sec": lambda x: divide(1, cos(x)),
    "Csc": lambda x: divide(1, sin(x)),
    "ArcSin": lambda x: arctan(x, _other_leg(x)),
    "ArcCos": lambda x: arctan(_other_leg(x), x),
    "Sinh": lambda x: (exp(x) - divide(1, exp(x))) / 2,
    "Cosh": lambda x: (exp(x) + divide(1, exp(x))) / 2,
    # These have only a Double's precision.
    "Tanh": math.tanh,
    "ArcSinh": math.asinh,
    "ArcCosh": math.acosh,
    "ArcTanh": math.atanh,
    "LnXP1": math.log1p,
}
for _name, _function in _OF_ONE_REAL.items():
    unit.routine(f"function {_name}(x: Float): Float", pure=True)(_function)
