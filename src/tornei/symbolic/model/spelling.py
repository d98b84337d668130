"""Numbers as text.

Digits are hard work for a solver, and most are only printed. So a string with numbers in it is kept
as a rope, in which each number is one token. Equal tokens make equal text, and the digits are
worked out only when something looks at them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from itertools import count

from tornei.inputs.shapes import Fixed
from tornei.runtime.codepage import CodePage
from tornei.symbolic.model import floats
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.text import Text, as_text, of_codes
from tornei.symbolic.model.values import Blend, Symbolic, Truth, Unmodelled, Value, merged, number
from tornei.symbolic.terms import reals
from tornei.symbolic.terms.arithmetic import absolute, look_up, quotient, remainder
from tornei.symbolic.terms.linear import add
from tornei.symbolic.terms.logic import less, smaller
from tornei.symbolic.terms.term import Expr, Term, bounds, is_finite

# A token is a cell that no character could be. Each kind has a range of its own.
_NUMBERS, _LARGEST_NUMBER = 1 << 60, 1 << 58
_WIDEST = 255


@dataclass(frozen=True, eq=False)
class Rope(Symbolic):
    """A string in which each number is one token, and whose digits are spelled only on demand."""

    tokens: Text  # A negative cell is the width of the number that follows it.
    longest: int
    spelled_out: Callable[[], Text]

    @property
    def kind(self) -> type:
        return str

    @cached_property
    def text(self) -> Text:
        return self.spelled_out()

    def removeprefix(self, prefix: str) -> Value:
        if texts.sliced(self.tokens, 0, smaller(len(prefix), self.tokens.length)).value != prefix:
            return self.text.removeprefix(prefix)  # It might end among the digits of a number.
        tokens = self.tokens.removeprefix(prefix)
        return Rope(tokens, self.longest, lambda: self.text.removeprefix(prefix))

    def removesuffix(self, suffix: str) -> Value:
        if suffix != "\n":  # No number has that in it.
            return self.text.removesuffix(suffix)
        tokens = self.tokens.removesuffix(suffix)
        return Rope(tokens, self.longest, lambda: self.text.removesuffix(suffix))

    def blended(self, other: Rope | Text, blend: Blend) -> Value:
        rope = as_rope(other)
        tokens, longest = self.tokens.blended(rope.tokens, blend), max(self.longest, rope.longest)
        return Rope(tokens, longest, lambda: self.text.blended(rope.text, blend))


def as_rope(value: Value) -> Rope:
    if isinstance(value, Rope):
        return value
    text = as_text(value)
    text = text.with_cells(text.length, text.cells)
    return Rope(text, len(text.cells), lambda: text)


def joined(*parts: Value) -> Value:
    """Concatenate strings of any kind."""
    if not any(isinstance(part, Rope) for part in parts):
        return reduce(texts.joined, (as_rope(part).text for part in parts or [""])).value
    ropes = list(map(as_rope, parts))
    tokens = reduce(texts.joined, (rope.tokens for rope in ropes))
    longest = sum(rope.longest for rope in ropes)
    return Rope(tokens, longest, lambda: reduce(texts.joined, (rope.text for rope in ropes)))


def recoded(value: Value, convert: Callable[[Text, CodePage], Text], page: CodePage) -> Value:
    """Apply `text.to_user` or `text.to_program` to a string of any kind."""
    if isinstance(value, Rope):
        return Rope(convert(value.tokens, page), value.longest, lambda: convert(value.text, page))
    return convert(as_text(value), page).value


def digits(value: Expr, alphabet: str = "0123456789") -> Text:
    """Spell a number that is never negative."""
    if not is_finite(value):
        raise Unmodelled("looks at the digits of a number that has no bound")
    base, codes = len(alphabet), list(map(ord, alphabet))
    most = next(places for places in count(1) if base**places > bounds(value)[1])
    powers = [base**place for place in reversed(range(most))]
    whole = of_codes([look_up(codes, remainder(quotient(value, power), base)) for power in powers])
    return texts.sliced(whole, add(*(less(value, power) for power in powers[:-1])), most)


def sign(value: Expr) -> Text:
    return of_codes([ord("-")]).with_cells(less(value, 0), [ord("-")])


def decimal(value: Expr, width: Expr = 0) -> Value:
    """Spell an integer, with blanks on its left up to the width."""

    def spelled_out() -> Text:
        number = texts.joined(sign(value), digits(absolute(value)))
        return texts.padded(number, width, ord(" "), on_the_left=True)

    if max(map(abs, bounds(value))) > _LARGEST_NUMBER or isinstance(width, Term):
        return formatted(_right_justified, value, width, spelled_out=spelled_out)
    cells = (*[-width] * (width > 1), add(value, _NUMBERS))
    longest = max(width, *(len(str(bound)) for bound in bounds(value)))
    return Rope(Text(len(cells), cells, is_ascii=True), longest, spelled_out)


def _right_justified(value: int, width: int) -> str:
    return str(value).rjust(min(width, 1 << 16))


def _opaque() -> Text:
    raise Unmodelled("looks at the digits of a real, or of a number in an unusual format")


def formatted(
    spell: Callable[..., str], *arguments: Expr, spelled_out: Callable[[], Text] = _opaque
) -> Rope:
    """Make one token for the ASCII text that a function gives."""
    token = reals.integer(_as_token(spell), *arguments, low=2 * _NUMBERS)
    return Rope(
        Text(1, (token,), is_ascii=True),
        _WIDEST if spelled_out is _opaque else 1 << 16,
        spelled_out,
    )


@cache
def _as_token(spell: Callable[..., str]) -> Callable[..., int]:
    return lambda *values: int.from_bytes(b"\1" + spell(*values).encode() + bytes(8))


def decoded(tokens: Text, cells: Sequence[int]) -> str | bytes:
    """Return the string that some tokens stand for, when their cells have these values."""
    if tokens.is_bytes:
        return texts.plain(tokens, cells)
    pieces, width = [], 0
    for cell in cells:
        if cell >= 2 * _NUMBERS:
            pieces.append(cell.to_bytes(cell.bit_length() // 8 + 1)[1:-8].decode())
        elif cell > texts.LAST_CODE:
            pieces.append(str(cell - _NUMBERS).rjust(width))
        elif cell >= 0:
            pieces.append(str(texts.plain(tokens, [cell])))
        width = max(-cell, 0)
    return "".join(pieces)


@dataclass(frozen=True, eq=False)
class Numerals(Rope):
    """Numbers with a blank between each two. Reading them back takes no digits."""

    numbers: tuple[Value, ...]


def typed(values: Sequence[Value]) -> Value:
    """Return the line on which these values are typed, each as Python's `str` spells it."""
    words = [value if texts.is_text(value) else as_python_spells(value) for value in values]
    line = joined(*[part for word in words for part in (" ", word)][1:])
    numbers = tuple(Fixed(value).guess if type(value) is str else value for value in values)
    if isinstance(line, Rope) and not any(
        texts.is_text(n) or isinstance(n, Truth | bool) for n in numbers
    ):
        return Numerals(line.tokens, line.longest, line.spelled_out, numbers)
    return line


def number_in(value: Value) -> Value:
    """Return the one number that a string is known to spell, or None."""
    return value.numbers[0] if isinstance(value, Numerals) and len(value.numbers) == 1 else None


def as_python_spells(value: Value) -> Value:
    if isinstance(value, Truth | bool):
        return merged(number(value), "True", "False")
    if type(value) in (int, Term):
        return decimal(value)
    if floats.is_real(value):
        return of_real(repr, value)
    raise Unmodelled("makes text of a value that is no number or string")


def of_real(spell: Callable[..., str], value: Value, *arguments: Expr) -> Rope:
    if (real := floats.as_real(value)).has_loose_zero:
        raise Unmodelled("makes text of an Extended, whose zero may have either sign")
    return formatted(spell, real.term, *arguments)
