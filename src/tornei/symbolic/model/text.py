"""Strings whose length and characters are terms."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import starmap, zip_longest

from tornei.runtime.characters import WithSlack, room_of
from tornei.runtime.codepage import CodePage
from tornei.symbolic.model.values import LIFTS, Blend, Symbolic, Unmodelled, Value, select, window
from tornei.symbolic.terms.arithmetic import look_up
from tornei.symbolic.terms.linear import add, scaled, subtract
from tornei.symbolic.terms.logic import (
    all_of,
    and_,
    at_most,
    clamped,
    equal,
    if_,
    implies,
    larger,
    less,
)
from tornei.symbolic.terms.term import Expr, Term, bounds, charge, size

LONGEST = 2000
LAST_CODE = 0x10FFFF
_LARGEST_TABLE = 1 << 14


@dataclass(frozen=True, eq=False)
class Text(Symbolic):
    """A str, or bytes. It has a cell for each character that it may have."""

    length: Expr
    cells: tuple[Expr, ...]
    # With a page, the cells are codes in that page. They are turned into Unicode only when that
    # matters, so that a port's text and the Pascal's are the same terms.
    page: CodePage | None = None
    is_ascii: bool = False  # If so, it is the same in every page.
    has_slack: bool = False  # The cells past its length count, as in `runtime.characters`.
    is_bytes: bool = False

    @property
    def kind(self) -> type:
        return bytes if self.is_bytes else str

    def blended(self, other: Text, blend: Blend) -> Value:
        if type(other) is not Text:
            return other.blended(self, lambda a, b: blend(b, a))
        a, b = in_one_page(self, other)
        has_slack = a.has_slack or b.has_slack
        ours, theirs = (room(text) if has_slack else text.cells for text in (a, b))
        if has_slack:
            cells = tuple(starmap(blend, zip_longest(ours, theirs, fillvalue=0)))
        else:  # A cell that only one of them has cannot matter to the other.
            cells = (*map(blend, ours, theirs), *ours[len(theirs) :], *theirs[len(ours) :])
        is_ascii, length = a.is_ascii and b.is_ascii, blend(a.length, b.length)
        return Text(length, cells, a.page, is_ascii, has_slack, a.is_bytes)

    def with_cells(self, length: Expr, cells: Sequence[Expr], *others: Text) -> Text:
        """Make a string with no slack from the characters of this one, and of the others."""
        length = clamped(length, 0, len(cells))
        if (longest := bounds(length)[1]) > LONGEST:
            raise Unmodelled(f"makes a string that may have over {LONGEST:,} characters")
        charge(longest // 8)
        is_ascii = all(text.is_ascii for text in (self, *others))
        return Text(length, tuple(cells[:longest]), self.page, is_ascii, False, self.is_bytes)

    @cached_property
    def value(self) -> Value:
        """The same as a plain str or bytes, if it has no terms, and else itself."""
        codes = [cell for cell in self.cells if isinstance(cell, int)]
        if self.has_slack or isinstance(self.length, Term) or len(codes) < len(self.cells):
            return self
        return plain(self, codes[: self.length])

    def removeprefix(self, prefix: str) -> Value:
        head = sliced(self, 0, clamped(len(prefix), 0, self.length))
        return sliced(self, scaled(len(prefix), are_equal(head, _lifted(prefix))), self.length)

    def removesuffix(self, suffix: str) -> Value:
        tail = sliced(self, larger(subtract(self.length, len(suffix)), 0), self.length)
        cut = scaled(len(suffix), are_equal(tail, _lifted(suffix)))
        return self.with_cells(subtract(self.length, cut), self.cells)

    @property
    def codes(self) -> tuple[Expr, ...]:
        """Its cells as Python's `ord` gives them."""
        return in_page(self, None).cells


def plain(text: Text, cells: Sequence[int]) -> str | bytes:
    """Return the string that a Text is when its cells have these values."""
    if text.is_bytes:
        return bytes(cell % 256 for cell in cells)
    characters = "".join(chr(min(max(cell, 0), LAST_CODE)) for cell in cells)
    return text.page.to_user(characters) if text.page else characters


def of_codes(cells: Sequence[Expr], length: Expr | None = None, *, is_bytes: bool = False) -> Text:
    is_ascii = all(bounds(cell)[1] < 128 for cell in cells)
    return Text(
        len(cells) if length is None else length, tuple(cells), None, is_ascii, False, is_bytes
    )


def _lifted(value: str | bytes) -> Text:
    if isinstance(value, bytes):
        return of_codes(tuple(value), is_bytes=True)
    text = of_codes(tuple(map(ord, room_of(value))), len(value))
    return replace(text, has_slack=True) if isinstance(value, WithSlack) else text


LIFTS.update({str: _lifted, WithSlack: _lifted, bytes: _lifted})


def is_text(value: Value) -> bool:
    return type(value) in (str, WithSlack, bytes) or (
        getattr(value, "kind", None) in (str, bytes) and isinstance(value, Symbolic)
    )


def as_text(value: Value) -> Text:
    if not is_text(value):
        raise Unmodelled("uses something else where a string is due")
    if isinstance(value, Symbolic):
        return value if isinstance(value, Text) else value.text  # type: ignore[attr-defined]
    return _lifted(value)


def through(function: Callable[[int], int], code: Expr) -> Expr:
    """Apply a function of one character, by making a table of it."""
    if size(code) > _LARGEST_TABLE:
        raise Unmodelled("works on a character that may be any in Unicode")
    low, high = bounds(code)
    charge(size(code) // 16)
    return look_up([function(min(max(at, 0), LAST_CODE)) for at in range(low, high + 1)], code, low)


def in_page(text: Text, page: CodePage | None) -> Text:
    """Return the same string, with its cells as codes in another page or in Unicode."""
    if text.page == page or text.is_ascii:
        return text if text.page is page else replace(text, page=page)

    def recoded(code: int) -> int:
        character = text.page.to_user(chr(code)) if text.page else chr(code)
        return ord(page.to_program(character) if page else character)

    def of_cell(cell: Expr) -> Expr:
        is_token = bounds(cell)[1] < 0 or bounds(cell)[0] > LAST_CODE  # That of a Rope's number.
        return cell if is_token else through(recoded, cell)

    return replace(text, page=page, cells=tuple(map(of_cell, text.cells)))


def in_one_page(a: Text, b: Text) -> tuple[Text, Text]:
    if a.is_bytes != b.is_bytes:
        raise Unmodelled("mixes str and bytes")
    page = b.page if a.is_ascii or (b.page and not b.is_ascii) else a.page
    return in_page(a, page), in_page(b, page)


def to_user(text: Text, page: CodePage) -> Text:
    return replace(in_page(_translated(text), None), page=page)


def to_program(text: Text, page: CodePage) -> Text:
    return replace(in_page(_translated(text), page), page=None)


def _translated(text: Text) -> Text:
    """Drop the slack of a string that is not ASCII, as converting it between pages does."""
    if not text.has_slack:
        return text
    is_kept = is_all(text, lambda cell: less(cell, 128))
    cells = (
        if_(implies(at_most(text.length, at), is_kept), cell, 0)
        for at, cell in enumerate(text.cells)
    )
    return replace(text, cells=tuple(cells))


def is_all(text: Text, test: Callable[[Expr], Expr]) -> Expr:
    cells = enumerate(text.cells[: bounds(text.length)[1]])
    return all_of(implies(less(at, text.length), test(cell)) for at, cell in cells)


def room(text: Text) -> tuple[Expr, ...]:
    """Return the cells as a short string's variable has them, with #0 where it has no slack."""
    if text.has_slack:
        return text.cells
    return tuple(if_(less(at, text.length), cell, 0) for at, cell in enumerate(text.cells))


def joined(a: Text, b: Text) -> Text:
    a, b = in_one_page(a, b)
    (fewest, most), added = bounds(a.length), b.cells[: bounds(b.length)[1]]
    cells = list(a.cells[:most])
    cells += [0] * (most - len(cells))
    first = max(fewest, 0)
    shifted = window(added, subtract(first, a.length), most + len(added) - first) if added else []
    for at, theirs in enumerate(shifted, first):
        cells[at : at + 1] = [if_(less(at, a.length), cells[at], theirs) if at < most else theirs]
    return a.with_cells(add(a.length, b.length), cells, b)


def sliced(text: Text, start: Expr, stop: Expr) -> Text:
    """Return `text[start:stop]`, for ends that are within it."""
    length = larger(subtract(stop, start), 0)
    longest = min(bounds(length)[1], len(text.cells) - max(bounds(start)[0], 0))
    return text.with_cells(length, window(text.cells, start, longest))


def character(text: Text, index: Expr) -> Text:
    return text.with_cells(1, [select(text.cells or [0], index)])


def reversed_text(text: Text) -> Text:
    most = len(text.cells)
    return text.with_cells(text.length, window(text.cells[::-1], subtract(most, text.length), most))


def are_equal(a: Text, b: Text) -> Expr:
    a, b = in_one_page(a, b)
    if isinstance(a.length, Term):
        a, b = b, a
    if (is_as_long := equal(a.length, b.length)) == 0:
        return 0
    pairs = enumerate(zip(a.cells, b.cells, strict=False))
    return and_(is_as_long, *(implies(less(at, a.length), equal(x, y)) for at, (x, y) in pairs))


def is_before(a: Text, b: Text) -> Expr:
    """Compare in the order of Unicode. Every page has ASCII first, and in that order."""
    ours, theirs = (a.cells, b.cells) if a.is_ascii or b.is_ascii else (a.codes, b.codes)
    before = is_shorter = less(a.length, b.length)
    for at, (x, y) in reversed(list(enumerate(zip(ours, theirs, strict=False)))):
        is_inside = and_(less(at, a.length), less(at, b.length))
        before = if_(is_inside, if_(equal(x, y), before, less(x, y)), is_shorter)
    return before


def padded(text: Text, width: Expr, fill: Expr, *, on_the_left: bool) -> Text:
    missing = larger(subtract(width, text.length), 0)
    blanks = of_codes([fill] * min(bounds(missing)[1], LONGEST + 1), is_bytes=text.is_bytes)
    if bounds(missing)[1] > LONGEST:
        raise Unmodelled(f"makes a string that may have over {LONGEST:,} characters")
    blanks = blanks.with_cells(missing, blanks.cells)
    return joined(blanks, text) if on_the_left else joined(text, blanks)


def from_room(model: Text, cells: Sequence[Expr], length: Expr) -> Text:
    """Make a string of these cells, of which those past the length are its slack."""
    filled = (*cells, *[0] * (bounds(length)[1] - len(cells)))
    return replace(model, length=length, cells=filled, has_slack=True)


def in_room(text: Text, start: Expr, count: Expr) -> Text:
    """Return so many characters of a short string's variable, which may go on past its length."""
    cells = (*room(text), *[0] * min(bounds(add(start, count))[1], LONGEST))
    return text.with_cells(count, window(cells, start, min(bounds(count)[1], LONGEST)))


def overwritten(text: Text, start: Expr, new: Text, capacity: int) -> Text:
    """Put characters in a short string's variable, and leave its length. They must fit."""
    text, new = in_one_page(text, new)
    end = add(start, new.length)
    old = room(text)
    old += (0,) * (min(bounds(end)[1], capacity) - len(old))
    shifted = window(new.cells or [0], scaled(-1, start), len(old))
    cells = [
        if_(and_(at_most(start, at), less(at, end)), theirs, ours)
        for at, (ours, theirs) in enumerate(zip(old, shifted, strict=True))
    ]
    return from_room(replace(text, is_ascii=text.is_ascii and new.is_ascii), cells, text.length)
