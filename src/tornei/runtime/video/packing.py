"""Converts rows of pixels to the bytes in which the adapter itself held them, and back.

Programs keep GetImage's bytes in files and typed constants, so the layout has to be the real one.
In 16 colours a row is four planes of one bit, the highest first. Otherwise it is one plane.
"""

from functools import cache, lru_cache
from typing import NamedTuple


class Packing(NamedTuple):
    planes: int
    bits: int  # Of one pixel in one plane.

    @classmethod
    def of(cls, colors: int) -> "Packing":
        return cls(4, 1) if colors == 16 else cls(1, colors.bit_length() - 1)

    def plane_size(self, width: int) -> int:
        return -(-width * self.bits // 8)

    def size(self, width: int, height: int) -> int:
        return self.plane_size(width) * self.planes * height

    def pack(self, rows: list[bytes]) -> bytes:
        if self.bits == 8:
            return b"".join(rows)
        size = self.plane_size(len(rows[0]))
        tables = [_digits(plane, self.bits) for plane in reversed(range(self.planes))]
        padded = (row.ljust(size * 8 // self.bits, b"\0") for row in rows)
        digits = b"".join(row.translate(table) for row in padded for table in tables)
        return int(digits, 1 << self.bits).to_bytes(size * self.planes * len(rows))

    def unpack(self, data: bytes, width: int) -> tuple[bytes, ...]:
        return _unpacked(self, data, width)


@lru_cache(maxsize=256)  # A game puts the same few sprites again and again.
def _unpacked(packing: Packing, data: bytes, width: int) -> tuple[bytes, ...]:
    spread = b"".join(map(_pixels_by_byte(packing.bits).__getitem__, data))
    length = packing.plane_size(width) * 8 // packing.bits
    rows = []
    for start in range(0, len(spread), length * packing.planes):
        row = 0
        for plane in range(start, start + length * packing.planes, length):
            row = row << 1 | int.from_bytes(spread[plane : plane + width])
        rows.append(row.to_bytes(width))
    return tuple(rows)


@cache
def _digits(plane: int, bits: int) -> bytes:
    return bytes(ord("0") + (color >> plane) % (1 << bits) for color in range(256))


@cache
def _pixels_by_byte(bits: int) -> list[bytes]:
    shifts = range(8 - bits, -1, -bits)
    return [bytes((byte >> shift) % (1 << bits) for shift in shifts) for byte in range(256)]
