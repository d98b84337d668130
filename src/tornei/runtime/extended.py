"""Extended, the 80-bit real of the x87: a mantissa of 64 bits, where a float has 53.

Free Pascal computes in it whenever an inexact literal or a function such as Sin takes part, and
prints all its digits, so a float would not do. A variable of this type holds either an Extended or
a plain float, and the functions here take both, and integers.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fractions import Fraction

Operation = Callable[[float, float], float]
Exact = Callable[[int, int, int, int], float]  # On a mantissa and an exponent, twice.

_BITS = 64
_LARGEST_EXPONENT = 16384  # Of the bit above the mantissa.
_SMALLEST_EXPONENT = -16445
_FLOAT_SCALE = float(1 << 53)


class Extended(float):
    """Exactly `mantissa * 2**exponent`. As a float it is the nearest one, or an infinity."""

    __slots__ = ("exponent", "mantissa")
    mantissa: int
    exponent: int

    def as_integer_ratio(self) -> tuple[int, int]:
        return exactly(self).as_integer_ratio()

    def __reduce__(self) -> tuple[Any, ...]:
        return rounded, (self.mantissa, self.exponent)

    def __bool__(self) -> bool:
        return bool(self.mantissa)

    def __neg__(self) -> float:
        return rounded(-self.mantissa, self.exponent)

    def __abs__(self) -> float:
        return rounded(abs(self.mantissa), self.exponent)

    def __trunc__(self) -> int:
        return self.__floor__() if self.mantissa >= 0 else self.__ceil__()

    __int__ = __trunc__

    def __floor__(self) -> int:
        return _floor(self.mantissa, self.exponent)

    def __ceil__(self) -> int:
        return -_floor(-self.mantissa, self.exponent)

    def __round__(self, digits: Any = None) -> Any:
        if digits is not None:
            return round(float(self), digits)
        return _shifted_out(self.mantissa, -self.exponent) if self.exponent < 0 else int(self)

    def __hash__(self) -> int:
        return hash(exactly(self))


def _floor(mantissa: int, exponent: int) -> int:
    return mantissa << exponent if exponent > 0 else mantissa >> -exponent


def _shifted_out(number: int, bits: int) -> int:
    """The nearest integer to `number / 2**bits`, the even one if two are as near."""
    return number + (1 << bits - 1) - 1 + (number >> bits & 1) >> bits


def exactly(value: float) -> Fraction:
    from fractions import Fraction

    mantissa, exponent = _parts(value)
    return mantissa * Fraction(2) ** exponent


def rounded(mantissa: int, exponent: int = 0) -> float:
    """The nearest Extended to `mantissa * 2**exponent`, the even one if two are as near."""
    excess = mantissa.bit_length() - _BITS
    if excess > 0:
        mantissa, exponent = _shifted_out(mantissa, excess), exponent + excess
    if not mantissa or exponent + _BITS < _SMALLEST_EXPONENT:
        return 0.0
    try:
        made = Extended(math.ldexp(mantissa, exponent))
    except OverflowError:
        if exponent + mantissa.bit_length() > _LARGEST_EXPONENT:
            raise
        made = Extended(math.copysign(math.inf, mantissa))
    made.mantissa, made.exponent = mantissa, exponent
    return made


def parse(text: str) -> float:
    """A decimal number. OverflowError if it is too large."""
    digits, _, power = text.lower().partition("e")
    whole, _, decimals = digits.partition(".")
    scale = max(-6000, min(int(power or 0) - len(decimals), 6000))
    return _quotient(int(whole + decimals) * 10 ** max(scale, 0), 10 ** max(-scale, 0), 0)


def _parts(value: float) -> tuple[int, int]:
    if type(value) is Extended:
        return value.mantissa, value.exponent
    if type(value) is int:
        return value, 0
    fraction, exponent = math.frexp(value)
    return int(fraction * _FLOAT_SCALE), exponent - 53


def _exact_on_finite(exact: Exact, plain: Operation) -> Operation:
    def operation(a: float, b: float) -> float:
        try:
            (m, e), (n, f) = _parts(a), _parts(b)
        except (OverflowError, ValueError):  # An infinity or a NaN.
            return plain(float(a), float(b))
        return exact(m, e, n, f)

    return operation


def _sum(m: int, e: int, n: int, f: int) -> float:
    return rounded((m << e - f) + n, f) if e > f else rounded(m + (n << f - e), e)


def _quotient(numerator: int, denominator: int, exponent: int) -> float:
    shift = max(0, _BITS + 2 + denominator.bit_length() - numerator.bit_length())
    quotient, remainder = divmod(numerator << shift, denominator)
    # One more bit says that something was left over, so that no tie is seen where there is none.
    return rounded(2 * quotient + bool(remainder), exponent - shift - 1)


add = _exact_on_finite(_sum, operator.add)
subtract = _exact_on_finite(lambda m, e, n, f: _sum(m, e, -n, f), operator.sub)
multiply = _exact_on_finite(lambda m, e, n, f: rounded(m * n, e + f), operator.mul)
divide = _exact_on_finite(lambda m, e, n, f: _quotient(m, n, e - f), operator.truediv)
OPERATIONS = {"+": add, "-": subtract, "*": multiply, "/": divide}


def _comparison(test: Callable[[Any, Any], bool]) -> Callable[[Extended, Any], Any]:
    def compare(a: Extended, b: Any) -> Any:
        if not isinstance(b, int | float):
            return NotImplemented
        x, y = float(a), float(b)
        if x != y:  # Rounding keeps the order, so only equal floats need a closer look.
            return test(x, y)
        if math.isinf(y) and type(b) is not Extended:
            return test(0.0, y)
        (m, e), (n, f) = _parts(a), _parts(b)
        return test(m << max(e - f, 0), n << max(f - e, 0))

    return compare


def _operator(operation: Callable[[float, float], float], *, reflected: bool) -> Callable[..., Any]:
    def method(a: Extended, b: Any) -> Any:
        if not isinstance(b, int | float):
            return NotImplemented
        return operation(b, a) if reflected else operation(a, b)

    return method


for _name in ("eq", "ne", "lt", "le", "gt", "ge"):
    setattr(Extended, f"__{_name}__", _comparison(getattr(operator, _name)))
for _name, _operation in zip(("add", "sub", "mul", "truediv"), OPERATIONS.values(), strict=True):
    setattr(Extended, f"__{_name}__", _operator(_operation, reflected=False))
    setattr(Extended, f"__r{_name}__", _operator(_operation, reflected=True))


def square_root(value: float) -> float:
    mantissa, exponent = _parts(value)
    shift = 2 * _BITS + 4 + exponent % 2
    root = math.isqrt(mantissa << shift)
    return rounded(2 * root + (root * root != mantissa << shift), (exponent - shift) // 2 - 1)


def whole_part(value: float) -> float:
    return rounded(math.trunc(value))


def fraction_part(value: float) -> float:
    return subtract(value, math.trunc(value))


PI = rounded(0xC90FDAA22168C235, -62)
