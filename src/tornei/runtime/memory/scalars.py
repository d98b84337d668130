"""Defines the layouts of simple values."""

import struct
from collections.abc import Sequence
from typing import Any, Self

from tornei.runtime.characters import as_bytes, short_string_bytes, short_string_from
from tornei.runtime.reals import RealFormat

# A value as a running program holds it. Which Python type that is, only its Layout knows.
Value = Any


class Tracked:
    """This is a value with an identity, which a traced run copies about in place of the value."""

    __slots__ = ()

    def plain(self) -> Value:
        raise NotImplementedError


def untracked(value: Value) -> Value:
    return value.plain() if isinstance(value, Tracked) else value


class Layout:
    """A layout says how the values of one type lie in memory."""

    size: int
    alignment = 1
    cells = 1  # How many simple values it holds, which is what it costs us.
    blank: Value = 0
    shareable = True  # A value never changes, so many variables can hold the same object.

    def new(self) -> Value:
        return self.blank

    def copy(self, value: Value) -> Value:
        return value

    def pack(self, value: Value) -> bytes:
        return self.encode(value.plain() if isinstance(value, Tracked) else value)

    def encode(self, value: Value) -> bytes:
        raise NotImplementedError

    def unpack(self, data: bytes) -> Value:
        raise NotImplementedError

    def pack_many(self, values: Sequence[Value]) -> bytes:
        return b"".join(map(self.pack, values))

    def unpack_many(self, data: bytes) -> list[Value]:
        return [self.unpack(data[at : at + self.size]) for at in range(0, len(data), self.size)]

    def extent(self, value: Value) -> int:
        """Return the size of this very value, which GetMem or SetLength may have chosen."""
        return self.size

    def read(self, value: Value, start: int, end: int) -> bytes:
        return self.pack(value)[start:end]

    def write(self, value: Value, start: int, data: bytes) -> Value:
        """Return `value` with some of its bytes replaced.

        An array or a record is changed in place.
        """
        if len(data) < self.size:
            old = self.pack(value)
            data = old[:start] + data + old[start + len(data) :]
        return self.unpack(data)


class Number(Layout):
    def __init__(self, size: int, *, signed: bool) -> None:
        self.size = self.alignment = size
        self.signed, self._mask = signed, (1 << 8 * size) - 1
        code = {1: "B", 2: "H", 4: "I", 8: "Q"}[size]
        self._code = code.lower() if signed else code
        self.format = struct.Struct(f"<{self._code}")
        self._unpack = self.format.unpack

    def pack(self, value: Value) -> bytes:
        number: int = value if type(value) is int else untracked(value)
        return (number & self._mask).to_bytes(self.size, "little")

    encode = pack

    def unpack(self, data: bytes) -> int:
        number: int = self._unpack(data)[0]
        return number

    def pack_many(self, values: Sequence[Value]) -> bytes:
        if not {int}.issuperset(map(type, values)):
            return super().pack_many(values)
        return struct.pack(f"<{len(values)}{self._code}", *values)

    def unpack_many(self, data: bytes) -> list[Value]:
        return list(struct.unpack(f"<{len(data) // self.size}{self._code}", data))


class BooleanLayout(Layout):
    blank = False

    def __init__(self, size: int) -> None:
        self.size = self.alignment = size

    def encode(self, value: bool) -> bytes:
        return value.to_bytes(self.size, "little")

    def unpack(self, data: bytes) -> int:
        number = int.from_bytes(data, "little")
        return bool(number) if number < 2 else number


class Letter(Layout):
    size = 1
    blank = "\0"

    def encode(self, value: str) -> bytes:
        return as_bytes(value)

    def unpack(self, data: bytes) -> str:
        return chr(data[0])

    def unpack_many(self, data: bytes) -> list[Value]:
        return list(data.decode("latin-1"))


LETTER = Letter()


class _RealWithBytes(float):
    """This real remembers bytes that packing would not give back, as when written one at a time."""

    __slots__ = ("data", "format")
    data: bytes
    format: RealFormat

    def of(self, real_format: RealFormat, data: bytes) -> Self:
        self.format, self.data = real_format, data
        return self


class RealLayout(Layout):
    blank = 0.0

    def __init__(self, real_format: RealFormat) -> None:
        self.format = real_format
        self.size = real_format.size
        # To Free Pascal a Real48 is only an array of bytes.
        self.alignment = 1 if real_format.name == "real48" else 1 << (self.size - 1).bit_length()

    def encode(self, value: float) -> bytes:
        if isinstance(value, _RealWithBytes) and value.format is self.format:
            return value.data
        return self.format.pack(value)

    def unpack(self, data: bytes) -> float:
        value = self.format.unpack(data)
        exact = self.format.pack(value) == data
        return value if exact else _RealWithBytes(value).of(self.format, bytes(data))


class ShortString(Layout):
    blank = ""

    def __init__(self, capacity: int) -> None:
        self.size = capacity + 1

    def encode(self, value: str) -> bytes:
        return short_string_bytes(value, self.size)

    def unpack(self, data: bytes) -> str:
        return short_string_from(data)


class Characters(Layout):
    """This lays out the characters of a long string, for `s[1]` as an untyped argument."""

    size = 0

    def extent(self, value: str) -> int:
        return len(untracked(value)) + 1

    def encode(self, value: str) -> bytes:
        return as_bytes(value + "\0")

    def write(self, value: str, start: int, data: bytes) -> str:
        text: str = untracked(value)
        return (text[:start] + data.decode("latin-1") + text[start + len(data) :])[: len(text)]


class SetLayout(Layout):
    """This lays out a set. Only the bytes that its elements can fall in are stored."""

    def __init__(self, first_byte: int, size: int, alignment: int) -> None:
        self.size, self.alignment = size, alignment
        self._shift = 8 * first_byte

    def encode(self, value: int) -> bytes:
        return (value >> self._shift & (1 << 8 * self.size) - 1).to_bytes(self.size, "little")

    def unpack(self, data: bytes) -> int:
        return int.from_bytes(data, "little") << self._shift
