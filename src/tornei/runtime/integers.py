"""Does Pascal's integer arithmetic, where it differs from Python's."""

from typing import NoReturn

from tornei.runtime.errors import PascalError

RANGE_ERROR = 201
OVERFLOW_ERROR = 215


def wrap(value: int, low: int, high: int) -> int:
    """Keep the low bits of `value`, as a variable that holds `low..high` does."""
    return (value - low & high - low) + low


def div(dividend: int, divisor: int) -> int:
    """Return the quotient rounded toward zero. Python's // rounds down."""
    if dividend >= 0 and divisor > 0:
        return dividend // divisor
    quotient = abs(dividend) // abs(divisor)
    return quotient if (dividend < 0) == (divisor < 0) else -quotient


def mod(dividend: int, divisor: int) -> int:
    """Return the remainder with the sign of the dividend. Python's % has the divisor's."""
    if dividend >= 0 and divisor > 0:
        return dividend % divisor
    remainder = abs(dividend) % abs(divisor)
    return -remainder if dividend < 0 else remainder


def out_of_range(value: int, low: int, high: int, code: int) -> NoReturn:
    raise PascalError(code, f"{value} is outside {low}..{high}")
