"""Reads and writes single characters of a string, and its length byte.

A short string has room beyond its length, and programs use it: they store `s[i]` first and set
`s[0]` afterwards. Strings that never do so are ordinary `str`.
"""

import re
from typing import Any

from tornei.runtime.errors import BadIndex, NotRun, PascalError
from tornei.runtime.integers import RANGE_ERROR

LONGEST_SHORT_STRING = 255
LONGEST_STRING = 1 << 28
_WITHOUT_BYTE = re.compile(r"\?|[^\0-\xff]")  # A true ? is listed too, to keep the count.
_LIST_MARK = b"\xff\xfe"  # The byte order mark of UTF-16, in which they are listed.


class WithSlack(str):
    """A short string that remembers what lies beyond its length."""

    __slots__ = ("slack",)
    slack: str


def from_room(room: str, length: int) -> str:
    """Make the string of `length` characters whose variable holds the characters in `room`."""
    text, slack = room[:length].ljust(length, "\0"), room[length:].rstrip("\0")
    if not slack:
        return text
    remembering = WithSlack(text)
    remembering.slack = slack
    return remembering


def room_of(text: str) -> str:
    return text + text.slack if isinstance(text, WithSlack) else text


def as_bytes(text: str) -> bytes:
    try:
        return text.encode("latin-1")
    except UnicodeEncodeError:
        raise NotRun(
            "a character that the program's DOS code page lacks has no byte, "
            "and can be stored only in a string that has a few places to spare"
        ) from None


def short_string_bytes(text: str, size: int) -> bytes:
    """Lay out a short string. A character that has no byte is a ?, and is listed past the end."""
    if text.isascii() or max(text) <= "\xff":
        data = (chr(len(text)) + room_of(text)).encode("latin-1", "replace")
        return data.ljust(size, b"\0")[:size]
    listed = "".join(_WITHOUT_BYTE.findall(text)).encode("utf-16-le", "replace")
    data = (chr(len(text)) + text).encode("latin-1", "replace") + _LIST_MARK + listed
    return data.ljust(size, b"\0") if len(data) <= size else as_bytes(text)


def short_string_from(data: bytes) -> str:
    text = from_room(data[1:].decode("latin-1"), data[0])
    if "?" not in text or not data.startswith(_LIST_MARK, data[0] + 1):
        return text
    listed = iter(data[data[0] + 1 + len(_LIST_MARK) :].decode("utf-16-le", "replace"))
    return re.sub(r"\?", lambda _: next(listed, "?"), text)


def character(text: str, index: int, capacity: int | None) -> str:
    if capacity is None and index == len(text) + 1:
        return "\0"  # A long string ends with one, and programs that look ahead rely on it.
    _check(text, index, capacity)
    return (room_of(text)[index - 1 : index] or "\0") if index else chr(len(text))


def with_character(text: str, index: int, capacity: int | None, new: str) -> str:
    if type(text) is str and 0 < index <= len(text):
        return f"{text[: index - 1]}{new}{text[index:]}"
    _check(text, index, capacity)
    if index == 0:
        return resized(text, ord(new), capacity)
    room = room_of(text).ljust(index, "\0")
    return from_room(room[: index - 1] + new + room[index:], len(text))


def as_letters(text: str) -> list[str]:
    """Make a list to edit in place. Character i is at i, and all beyond the length is at 0."""
    return [text.slack if isinstance(text, WithSlack) else "", *text]


def from_letters(letters: list[str]) -> str:
    text = "".join(letters[1:])
    return from_room(text + letters[0], len(text)) if letters[0] else text


def resized(text: str, length: int, capacity: int | None) -> str:
    if capacity is not None:
        return from_room(room_of(text), max(0, min(length, capacity)))
    if length > LONGEST_STRING:
        too_long()
    return text[: max(0, length)].ljust(length, "\0")


class Capped:
    """The container of a short string that is passed as an OpenString."""

    def __init__(self, container: Any, capacity: int) -> None:
        self._container, self.capacity = container, min(capacity, capacity_in(container))

    def __getitem__(self, key: Any) -> Any:
        return self._container[key]

    def __setitem__(self, key: Any, text: Any) -> None:
        plain = text if isinstance(text, str) else text.plain()
        self._container[key] = text if len(plain) <= self.capacity else plain[: self.capacity]


def capacity_in(container: Any) -> int:
    return container.capacity if isinstance(container, Capped) else LONGEST_SHORT_STRING


def too_long() -> str:
    raise PascalError(203, f"a string may have at most {LONGEST_STRING:,} characters")


def _check(text: str, index: int, capacity: int | None) -> None:
    low, high = (1, len(text)) if capacity is None else (0, capacity)
    if not low <= index <= high:
        raise BadIndex(RANGE_ERROR, f"the index {index} is outside the string's {low}..{high}")


def clipped(text: str, width: int) -> str:
    """Fit text to a field as ISO's Write does: with spaces before it, or without its end."""
    return text[: max(width, 0)].rjust(width)
