"""Defines the layout of each kind of value that a translation holds."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Any

from tornei.runtime import sets
from tornei.runtime.characters import WithSlack, from_room, room_of
from tornei.runtime.memory import Layout, scalars
from tornei.runtime.memory.aggregates import Part, Row, Struct
from tornei.runtime.reals import REAL_FORMATS
from tornei.turbo.session import current
from tornei.turbo.text import dos_chr, dos_ord, dos_text
from tornei.turbo.values import member


class Converted(Layout):
    """Adapts a run-time layout to values that a translation holds in another form."""

    def __init__(
        self, raw: Layout, inward: Callable[[Any], Any], outward: Callable[[Any], Any]
    ) -> None:
        self._raw, self._inward, self._outward = raw, inward, outward
        self.size, self.blank = raw.size, outward(raw.blank)

    def encode(self, value: Any) -> bytes:
        return self._raw.pack(self._inward(value))

    def unpack(self, data: bytes) -> Any:
        return self._outward(self._raw.unpack(data))

    def extent(self, value: Any) -> int:
        return self._raw.extent(self._inward(value))

    def write(self, value: Any, start: int, data: bytes) -> Any:
        return self._outward(self._raw.write(self._inward(value), start, data))


def _text(raw: Layout) -> Layout:
    def outward(text: str) -> str:
        return text and current().code_page.to_user(text)

    return Converted(raw, partial(_recoded, dos_text), partial(_recoded, outward))


def _recoded(convert: Callable[[str], str], text: str) -> str:
    """Convert a string together with what lies beyond its length."""
    if not isinstance(text, WithSlack):
        return convert(text)
    return from_room(convert(room_of(text)), len(text))


INT8, INT16, INT32, INT64 = (scalars.Number(size, signed=True) for size in (1, 2, 4, 8))
UINT8, UINT16, UINT32, UINT64 = (scalars.Number(size, signed=False) for size in (1, 2, 4, 8))
BOOL8, BOOL16, BOOL32 = map(scalars.BooleanLayout, (1, 2, 4))
REAL48, SINGLE, DOUBLE, EXTENDED, COMP = (
    scalars.RealLayout(REAL_FORMATS[name])
    for name in ("real48", "single", "double", "extended", "comp")
)
CHAR = _text(scalars.LETTER)
CHARACTERS = _text(scalars.Characters())  # Of a long string.
array = Row


def string(capacity: int) -> Layout:
    return _text(scalars.ShortString(capacity))


def enumeration(kind: type[IntEnum], number: Layout) -> Layout:
    return Converted(number, int, lambda value: member(kind, value, int))


def set_of(kind: Any, first_byte: int, size: int) -> Layout:
    number, element = (dos_ord, dos_chr) if kind is str else (int, kind)
    return Converted(
        scalars.SetLayout(first_byte, size, 1),
        lambda members: sum(1 << number(value) for value in members),
        lambda bits: {element(code) for code in sets.members(bits)},
    )


_referred_to: list[Any] = []
_numbers: dict[int, int] = {}


def reference(size: int, blank: Any = None) -> Layout:
    """Return a layout whose bytes are a handle for a pointer, routine, file or long string."""

    def number(value: Any) -> int:
        if value is blank:
            return 0
        if id(value) not in _numbers:
            _referred_to.append(value)
            _numbers[id(value)] = len(_referred_to)
        return _numbers[id(value)]

    def holder(number: int) -> Any:
        return _referred_to[number - 1] if 0 < number <= len(_referred_to) else blank

    return Converted(_Handle(size), number, holder)


class _Handle(Layout):
    """Lays out an unsigned number in any count of bytes."""

    def __init__(self, size: int) -> None:
        self.size = size

    def encode(self, value: int) -> bytes:
        return value.to_bytes(self.size, "little")

    def unpack(self, data: bytes) -> int:
        return int.from_bytes(data, "little")


class record(Struct):  # Named as the other layouts are.
    """Lays out a dataclass in `size` bytes, given the offset and the layout of each field."""

    def __init__(self, kind: Any, size: int, /, **fields: Part) -> None:
        super().__init__([*fields.values()], size, 1)
        self.kind, self.fields = kind, fields

    def new(self) -> Any:
        return self.kind()

    def pack(self, value: Any) -> bytes:
        return self.read(value, 0, self.size)

    def unpack(self, data: bytes) -> Any:
        return self.write(self.new(), 0, data)

    def read(self, value: Any, start: int, end: int) -> bytes:
        return super().read(self._parts_of(value), start, end)

    def write(self, value: Any, start: int, data: bytes) -> Any:
        return self._refilled(value, super().write(self._parts_of(value), start, data))

    def assign(self, target: Any, source: Any) -> None:
        parts = self._parts_of(target)
        super().assign(parts, self._parts_of(source))
        self._refilled(target, parts)

    def _parts_of(self, value: Any) -> list[Any]:
        return [getattr(value, name) for name in self.fields]

    def _refilled(self, value: Any, parts: list[Any]) -> Any:
        for name, part in zip(self.fields, parts, strict=True):
            setattr(value, name, part)
        return value
