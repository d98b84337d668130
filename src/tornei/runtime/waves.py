"""Estimates Sin and Cos to 64 bits, in floats, which is several times quicker than MPFR.

An estimate is a head and a tail, whose sum is within ERROR of what `fpu` gives. It is a short
series about the nearest angle of a table. The head takes the first bits of the first two terms,
so few that it is computed without rounding, and has at most 26 bits itself.
"""

from collections.abc import Callable
from math import floor, ldexp, nan, pi
from typing import TypeVar

import gmpy2

LARGEST_TAIL = 2.0**-17
# The first term is the rounding of an Extended. The second is mostly that of a large angle.
ERROR = 2.0**-65 + 2.0**-66
ROUNDINGS_OF_TAIL = 8  # The tail of the angle adds to the error as if it were rounded so often.

_PARTS = 4096  # Of a full turn.
_LONG = gmpy2.context(precision=128)
_Entry = TypeVar("_Entry")


def _split(number: float, places: int) -> tuple[float, float]:
    """Split a number of MPFR into its first binary places and the rest."""
    head = ldexp(round(ldexp(float(number), places)), -places)
    return head, float(_LONG.sub(number, head))


def _all_round(rising: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Extend the sines of a right angle to a full turn."""
    half = rising + rising[-2:0:-1]
    return half + [(-head, -rest) for head, rest in half]


def _turned(table: list[_Entry]) -> list[_Entry]:
    """Make a table of sines into one of cosines."""
    return table[_PARTS // 4 :] + table[: _PARTS // 4]


def _series() -> list[tuple[float, ...]]:
    """List the coefficients of Sin about each angle. The first two are each in two parts."""
    part = _LONG.div(_LONG.const_pi(), _PARTS // 2)
    rising = [_LONG.sin(_LONG.mul(part, k)) for k in range(_PARTS // 4 + 1)]
    sines = _all_round([_split(sine, 25) for sine in rising])
    cosines = _turned(_all_round([_split(sine, 7) for sine in rising]))
    return [
        (s, s_rest, c, c_rest, (s + s_rest) / -2, (c + c_rest) / -6, s / 24, (c + c_rest) / 120)
        for (s, s_rest), (c, c_rest) in zip(sines, cosines, strict=True)
    ]


def _wave(table: list[tuple[float, ...]]) -> Callable[[float, float], tuple[float, float]]:
    # The coprocessor counts off turns with a pi of 66 bits.
    part, rest_of_part = _split(_LONG.div(gmpy2.const_pi(66), _PARTS // 2), 38)
    parts_in_one = _PARTS / (2 * pi)

    def wave(head: float, tail: float) -> tuple[float, float]:
        """Estimate the function of `head + tail`, or give NaN if that angle is too large."""
        if head * head + tail * tail < 2.0**26:  # So k has at most 23 bits, and `part` has 29.
            # Adding a large number and taking it away again rounds off the last bits.
            k = (head + tail) * parts_in_one + 1.5 * 2**52 - 1.5 * 2**52
            s, s_rest, c, c_rest, c2, c3, c4, c5 = table[floor(k) % _PARTS]
            exact, inexact = head - k * part, tail - k * rest_of_part
            r = exact + inexact
            coarse = r + 1.5 * 2**34 - 1.5 * 2**34
            series = r * (c_rest + r * (c2 + r * (c3 + r * (c4 + r * c5))))
            return s + c * coarse, s_rest + c * (exact - coarse + inexact) + series
        return nan, nan

    return wave


_SINES = _series()
FUNCTIONS = {"Sin": _wave(_SINES), "Cos": _wave(_turned(_SINES))}
