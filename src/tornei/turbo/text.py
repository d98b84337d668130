"""Gives Pascal's operations on characters and strings, for a translation's Unicode text."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from tornei.runtime import characters, parsing
from tornei.runtime.characters import LONGEST_SHORT_STRING
from tornei.turbo.numbers import BOUNDS, extended, nonnegative, real
from tornei.turbo.session import current

_Text = TypeVar("_Text", str, list[str])


class String(NamedTuple("String", [("capacity", int)])):
    """Tells `read` to take at most 255 characters as `string`, or at most 30 as `string[30]`."""

    def __getitem__(self, capacity: Any) -> "String":  # type: ignore[override]
        return String(capacity)


string = String(LONGEST_SHORT_STRING)
char = "one character"  # For `read`.


def dos_text(text: str) -> str:
    """Return a key that sorts as the text does in the DOS code page."""
    return current().code_page.to_program(text)


def dos_ord(character: str) -> int:
    """Return Pascal's Ord, which is 130 for é where Unicode has 233."""
    return ord(dos_text(character))


def dos_chr(code: int) -> str:
    """Return Pascal's Chr of the low byte, which is ╔ for 201 where Unicode has É."""
    return current().code_page.to_user(chr(code & 0xFF))


def char_range(first: str, last: str) -> list[str]:
    """Return the characters `first..last`, in the order of the code page."""
    return [dos_chr(code) for code in range(dos_ord(first), dos_ord(last) + 1)]


def char_at(text: str, position: int) -> str:
    """Return Pascal's `text[position]`. Position 0 is the length, and past the end is no error."""
    if 0 < position <= len(text):
        return text[position - 1]
    found = characters.character(text, position, _capacity(text))
    return found if position else dos_chr(ord(found))


def with_char(text: _Text, position: int, new: str) -> _Text:
    """Return the text as it is after `text[position] := new`. A list is changed in place."""
    if isinstance(text, list):
        text[nonnegative(position - 1)] = new
        return text
    return characters.with_character(
        text, position, _capacity(text), new if position else dos_text(new)
    )


def chars_at(text: str, position: int, count: int) -> str:
    """Return the characters that Move takes from `text[position]` on, which may pass its end."""
    if position == 0:
        return dos_chr(len(text)) + chars_at(text, 1, count - 1) if count > 0 else ""
    return characters.room_of(text)[nonnegative(position - 1) :][: max(count, 0)].ljust(count, "\0")


def with_chars(text: str, position: int, new: str) -> str:
    """Return the text after Move or FillChar has put `new` at `text[position]` and onwards."""
    length, start = len(text), position - 1
    if position == 0:
        length, start, new = dos_ord(new[0]) if new else length, 0, new[1:]
    room = characters.room_of(text).ljust(nonnegative(start), "\0")
    return characters.from_room(room[:start] + new + room[start + len(new) :], length)


def with_length(text: str, length: int, capacity: int | None = None) -> str:
    """Return the text as it is after SetLength."""
    return characters.resized(text, length, capacity)


def _capacity(text: str) -> int:
    return max(LONGEST_SHORT_STRING, len(text) + 1)


def val(text: str, kind: Callable[[Any], Any]) -> tuple[Any, int]:
    """Return the number in `text` and 0, or else 0 and the position of the first bad character."""
    if kind in BOUNDS:
        return parsing.parse_integer(current().dialect, dos_text(text), *BOUNDS[kind])
    parse = parsing.parse_real48 if kind is real else parsing.parse_real
    value, code = parse(current().dialect, text)
    return (extended(value) if kind is extended else kind(value)), code
