"""How Write and Str spell a real.

Both compilers round twice: to the significant digits that the type has, and then, with halves
going up, to the digits that were asked for. So 2.5:0:0 is 3, and 2.675:0:2 is 2.68.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from tornei.runtime.characters import LONGEST_SHORT_STRING
from tornei.runtime.extended import Extended
from tornei.runtime.reals import is_finite

_UNSCALED = 4.0  # Free Pascal takes the digits of a number from here up just as they are.


class Digits(NamedTuple):
    """A number without its sign: 0.text times ten to the power of `point`."""

    text: str
    point: int

    def rounded(self, count: int, *, eager: bool = False) -> "Digits":
        """Round to `count` digits. If `eager`, a remainder such as 49999x counts as a half."""
        if count < 0:
            return Digits("", self.point)
        kept, rest = self.text[:count], self.text[count:]
        if rest < "5" and not (eager and _is_nearly_half(rest)):
            return Digits(kept, self.point)
        if unchanged := kept.rstrip("9"):
            return Digits(unchanged[:-1] + str(int(unchanged[-1]) + 1), self.point)
        return Digits("1", self.point + 1)

    def fixed(self, decimals: int) -> str:
        whole = self.text[: self.point].ljust(self.point, "0") if self.point > 0 else "0"
        fraction = "0" * -self.point + self.text[max(self.point, 0) :]
        return f"{whole}.{fraction[:decimals]:0<{decimals}}" if decimals else whole

    def scientific(self, count: int, exponent_digits: int) -> str:
        text = self.text.ljust(count, "0")
        return f"{text[0]}.{text[1:]}E{self.point - 1:+0{exponent_digits + 1}}"


def _is_nearly_half(rest: str) -> bool:
    return len(rest) > 3 and rest[:-2].rstrip("9") == "4" and rest[-2] >= "8"


def significant_digits(size: float, count: int) -> Digits:
    """Round `size` to `count` digits, without the final zeros that Free Pascal leaves out."""
    exact = _printed(size, count + 40)
    length = len(exact.text.rstrip("0"))
    if length <= count:
        generated = max(length, exact.point) if size >= _UNSCALED else count
        return Digits(exact.text[: min(generated, count)], exact.point)
    is_tie = length == count + 1 and exact.text[count] == "5"
    if is_tie and not _tie_goes_up(size, odd=exact.text[count - 1] in "13579"):
        return Digits(exact.text[:count], exact.point)
    return exact.rounded(count)


def _printed(size: float, count: int) -> Digits:
    number: object = size
    if type(size) is Extended:
        from decimal import Context

        number = Context(prec=count).divide(*size.as_integer_ratio())
    mantissa, exponent = f"{number:.{count - 1}e}".split("e")
    return Digits(mantissa.replace(".", ""), int(exponent) + 1)


def _tie_goes_up(size: float, *, odd: bool) -> bool:
    """Break a tie as Free Pascal does, whose error in scaling by 10**37 decides a small one."""
    numerator = size.as_integer_ratio()[0]
    mantissa = (numerator << 96) >> numerator.bit_length()
    product = mantissa * (10**37 + (1 << 26) >> 27) + (1 << 95) >> 96
    error = (product << 123) - mantissa * 10**37
    return error > 0 if error and size < _UNSCALED else odd


class Style(NamedTuple):
    digits: int  # The significant ones.
    exponent_digits: int
    default_width: int
    most_decimals: int = 216
    eager: bool = True

    def spell(self, value: float, width: int | None, decimals: int | None) -> str:
        width = self.default_width if width is None and decimals is None else width or 0
        return self._unpadded(value, width, decimals).rjust(min(width, LONGEST_SHORT_STRING))

    def _unpadded(self, value: float, width: int, decimals: int | None) -> str:
        if not is_finite(value):
            return "Nan" if math.isnan(value) else "+Inf" if value > 0 else "-Inf"
        # Turbo Pascal's Real has no negative zero.
        sign = "-" if value < 0 or (self.eager and math.copysign(1, value) < 0) else ""
        digits = significant_digits(abs(value), self.digits)
        if decimals is not None and decimals >= 0:
            decimals = min(decimals, self.most_decimals)
            text = sign + digits.rounded(digits.point + decimals, eager=self.eager).fixed(decimals)
            if len(text) <= LONGEST_SHORT_STRING:
                return text
        count = min(max(width - self.exponent_digits - 4, 2), self.digits)
        rounded = digits.rounded(count, eager=self.eager)
        return (sign or " ") + rounded.scientific(count, self.exponent_digits)


def _has_no_tie(value: float) -> bool:
    """Tell whether Python rounds this as Free Pascal does. A tie has few bits after the point."""
    size = math.fabs(value)
    return type(value) is float and (_UNSCALED <= size < math.inf or size * 2.0**32 % 1.0 > 0.0)


def _speller(style: Style) -> Callable[..., str]:
    scales = {decimals: 10.0**decimals for decimals in range(12)}
    limit = 10.0 ** min(style.digits - 3, 12)
    shows_all = style.default_width == style.digits + style.exponent_digits + 4
    in_full = f"% .{style.digits - 1}E" if shows_all else ""

    def spell(value: float, width: int | None = None, decimals: int | None = None) -> str:
        # With digits to spare and no half in sight, one rounding gives the same as two.
        if decimals in scales and width is not None and 0 <= width <= LONGEST_SHORT_STRING:
            scaled = math.fabs(value) * scales[decimals]
            if 0.0 < scaled < limit and not 0.495 < scaled % 1.0 < 0.505:
                return "%*.*f" % (width, decimals, value)  # noqa: UP031 (twice as fast)
        elif width is None and decimals is None and in_full and _has_no_tie(value):
            mantissa, _, exponent = (in_full % value).partition("E")
            return f"{mantissa}E{exponent.zfill(style.exponent_digits + 1)}"
        return style.spell(value, width, decimals)

    return spell


REAL_SPELLINGS: dict[str, Callable[..., str]] = {
    "tp": _speller(Style(11, 2, default_width=17, most_decimals=11, eager=False)),
    "tp87": _speller(Style(18, 4, default_width=23, eager=False)),
    "single": _speller(Style(10, 2, default_width=16)),
    "double": _speller(Style(17, 3, default_width=24)),
    "iso": lambda *given: REAL_SPELLINGS["double"](*given).lower(),
    "extended": _speller(Style(21, 4, default_width=29)),
    "comp": _speller(Style(19, 4, default_width=27)),
}
