"""Parses numbers from text, for Val and Read.

Each function gives a value and a code, which is 0 or the position of the first bad character.
"""

import re
from collections.abc import Callable

from tornei.runtime import extended
from tornei.runtime.dialect import Dialect
from tornei.runtime.integers import wrap
from tornei.runtime.reals import REAL_FORMATS, is_finite

_TURBO_BASES = (("$", 16),)
_FREE_BASES = (*_TURBO_BASES, ("x", 16), ("X", 16), ("0x", 16), ("0X", 16), ("%", 2), ("&", 8))
_DIGITS = {digit: int(digit, 16) for digit in "0123456789abcdefABCDEF"}
_REAL = re.compile(r"[ \t]*([-+]?)([0-9]*\.?[0-9]*)(?:([eE][-+]?)([0-9]*))?")
_NOT_FINITE = re.compile(r"[ \t]*[-+]?(inf|nan)", re.IGNORECASE | re.ASCII)


def parse_integer(dialect: Dialect, text: str, low: int, high: int) -> tuple[int, int]:
    """Parse any value of the widest integer type, and wrap it into `low`..`high`."""
    if len(text) < 10 and text.isascii() and text.isdigit() and (value := int(text)) <= high:
        return value, 0
    negative, base, start = _prefix(text, dialect.lenient_numbers)
    unsigned = low == 0 and dialect.lenient_numbers
    if start == len(text) or (negative and unsigned):
        return 0, start + 1
    values = 1 << dialect.widest_integer_bits
    largest = values - 1 if unsigned or base != 10 else values // 2 - 1 + negative
    size = 0
    for position in range(start, len(text)):
        digit = _DIGITS.get(text[position], base)
        size = size * base + digit
        if digit >= base or size > largest:
            return 0, position + 1
    return wrap(-size if negative else size, low, high), 0


def _prefix(text: str, lenient: bool) -> tuple[bool, int, int]:
    """Return whether an integer is negative, its base, and where its digits start.

    It uses no regular expression, since a proof on terms has to follow it.
    """
    start = len(text) - len(text.lstrip(" \t" if lenient else " "))
    sign = text[start : start + 1]
    start += sign in ("+", "-")
    for prefix, base in _FREE_BASES if lenient else _TURBO_BASES:
        if text[start : start + len(prefix)] == prefix:
            return sign == "-", base, start + len(prefix)
    return sign == "-", 10, start


def parse_extended(dialect: Dialect, text: str) -> tuple[float, int]:
    return parse_real(dialect, text, extended.parse)


def parse_real48(dialect: Dialect, text: str) -> tuple[float, int]:
    value, code = parse_real(dialect, text)
    return (0.0, len(text)) if abs(value) > REAL_FORMATS["real48"].largest else (value, code)


def parse_real(
    dialect: Dialect, text: str, convert: Callable[[str], float] = float
) -> tuple[float, int]:
    lenient = dialect.lenient_numbers  # It takes `.`, `e5` and `1e+`.
    if lenient and _NOT_FINITE.fullmatch(text):
        return float(text), 0
    match = _REAL.match(text)
    assert match
    sign, mantissa, mark, exponent = match.groups("")
    if lenient:
        complete = bool(mantissa or mark) and (len(mark) != 1 or bool(exponent))
    else:
        complete = bool(mantissa.strip(".")) and (not mark or bool(exponent))
    if match.end() < len(text) or not complete:
        return 0.0, match.end() + 1
    try:
        value = convert(f"{sign}0{mantissa}{mark or 'e'}0{exponent}")
    except ArithmeticError:  # Too large.
        return 0.0, len(text)
    value = value or (-0.0 if sign == "-" else 0.0)
    return (value, 0) if is_finite(value) else (0.0, len(text))
