"""Logarithms, powers of e and angles in Extended, as Free Pascal gets them from the coprocessor.

They are not always the nearest to the true value, and programs depend on the difference:
`Trunc(Exp(n * Ln(2)))` may be one short. So each takes the coprocessor's steps, and rounds where it
does. About one result in a hundred still differs in its last bit.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

from tornei.runtime import extended
from tornei.runtime.extended import Extended, multiply, rounded, subtract

_LN_2, _LOG2_E = rounded(0xB17217F7D1CF79AC, -64), rounded(0xB8AA3B295C17F0BC, -63)
_LN_2_HEAD, _LN_2_TAIL = 0.69314718036912382, 1.9082149292705877e-10
_HALF_PI = 0xC90FDAA22168C234C, -67  # The coprocessor's has 66 bits.
_LARGEST_POWER = 12_000  # Of e. Beyond it lie zero and an overflow.
_BITS, _LONG_BITS = 96, 192

Precise = tuple[int, int, int, int]  # A number of mpmath's: sign, mantissa, exponent and bit count.


@cache
def _mp() -> Any:
    """Few programs come here, and the others should not wait for the import."""
    from mpmath import libmp

    return libmp


@cache
def _half_pi_shortfall() -> Any:
    mp = _mp()
    return mp.mpf_sub(mp.mpf_shift(mp.mpf_pi(_LONG_BITS), -1), mp.from_man_exp(*_HALF_PI))


def _widened(x: float) -> Any:
    if type(x) is Extended:
        return _mp().from_man_exp(x.mantissa, x.exponent)
    if not math.isfinite(x):
        raise ValueError(x)
    return _mp().from_float(x)


def _narrowed(x: Precise, twos: int = 0) -> float:
    sign, mantissa, exponent, _ = x
    return rounded(int(-mantissa if sign else mantissa), int(exponent) + twos)


def _log2(x: float) -> Any:
    if x <= 0:
        raise ValueError(x)
    mp = _mp()
    return mp.mpf_div(mp.mpf_log(_widened(x), _BITS), mp.mpf_ln2(_BITS), _BITS)


def log2(x: float) -> float:
    return _narrowed(_log2(x))


def ln(x: float) -> float:
    return _narrowed(_mp().mpf_mul(_log2(x), _widened(_LN_2)))


def exp(x: float) -> float:
    if not math.fabs(x) < _LARGEST_POWER:
        return math.exp(x)
    mp, twos = _mp(), round(float(x) / math.log(2))
    rest = subtract(subtract(x, twos * _LN_2_HEAD), multiply(twos, _LN_2_TAIL))
    power = mp.mpf_exp(mp.mpf_mul(_widened(multiply(rest, _LOG2_E)), mp.mpf_ln2(_BITS)), _BITS)
    growth = mp.mpf_sub(power, mp.fone, 64, mp.round_nearest)
    return _narrowed(mp.mpf_add(growth, mp.fone), twos)


def _angle(x: float) -> Any:
    """The angle that the coprocessor takes `x` for, when it has counted off its right angles."""
    mp, right_angles = _mp(), round(float(x) / (math.pi / 2))
    return mp.mpf_add(_widened(x), mp.mpf_mul_int(_half_pi_shortfall(), right_angles, _BITS))


def sin(x: float) -> float:
    return _narrowed(_mp().mpf_sin(_angle(x), _BITS))


def cos(x: float) -> float:
    return _narrowed(_mp().mpf_cos(_angle(x), _BITS))


def tan(x: float) -> float:
    return _narrowed(_mp().mpf_tan(_angle(x), _BITS))


def arctan(y: float, x: float = 1.0) -> float:
    return _narrowed(_mp().mpf_atan2(_widened(y), _widened(x), _BITS))


# The built-ins of System, for when their result is an Extended.
FUNCTIONS: dict[str, Callable[[float], float]] = {
    "Sin": sin,
    "Cos": cos,
    "ArcTan": arctan,
    "Exp": exp,
    "Ln": ln,
}
FUNCTIONS |= {
    "Sqrt": extended.square_root,
    "Int": extended.whole_part,
    "Frac": extended.fraction_part,
}
