"""Defines the layouts of arrays and records, whose values are lists."""

from collections.abc import Iterable
from itertools import repeat

from tornei.runtime.memory.scalars import Layout, Value

_MOST_PADDING = 8
CELLS_OF_A_LIST = 10
Part = tuple[int, Layout]  # An offset, and what lies there.


def padding(low: int) -> int:
    """Return the position of an array's first element.

    Where it is cheap, element i is at position i.
    """
    return low if 0 <= low <= _MOST_PADDING else 0


class Aggregate(Layout):
    shareable = False
    flat: bool  # Every part is shareable, so a slice copies it.

    def part(self, key: int) -> Part:
        raise NotImplementedError

    def keys(self, value: Value, start: int, end: int) -> Iterable[int]:
        """Return the keys of the parts that have a byte in `start:end`."""
        raise NotImplementedError

    def assign(self, target: Value, source: Value) -> None:
        """Copy into `target`, so that whatever refers to its parts stays valid."""
        raise NotImplementedError

    def copy(self, value: Value) -> Value:
        twin = self.new()
        self.assign(twin, value)
        return twin

    def pack(self, value: Value) -> bytes:
        return self.read(value, 0, self.size)

    def unpack(self, data: bytes) -> Value:
        return self.write(self.new(), 0, data)

    def read(self, value: Value, start: int, end: int) -> bytes:
        if type(value) is not list:
            return bytes(value.moved(start).read(end - start))
        data = bytearray(end - start)
        for key in self.keys(value, start, end):
            offset, part = self.part(key)
            low, high = max(start, offset), min(end, offset + part.extent(value[key]))
            data[low - start : high - start] = part.read(value[key], low - offset, high - offset)
        return bytes(data)

    def write(self, value: Value, start: int, data: bytes) -> Value:
        if type(value) is not list:
            value.moved(start).write(data)
            return value
        for key in self.keys(value, start, start + len(data)):
            offset, part = self.part(key)
            low, high = max(start, offset), offset + part.extent(value[key])
            value[key] = part.write(value[key], low - offset, data[low - start : high - start])
        return value


class Row(Aggregate):
    """This is the layout of an array. GetMem may make its list longer or shorter than declared."""

    def __init__(self, element: Layout, length: int = 0, first: int = 0) -> None:
        self.element, self.length, self.first = element, length, first
        self.size = element.size * length
        self.cells = CELLS_OF_A_LIST + element.cells * length
        self.alignment = element.alignment
        self.flat = element.shareable

    def starting_at(self, first: int) -> "Row":
        """Return this layout for an open array, whose caller says where in the list it starts."""
        return Row(self.element, self.length, first) if first != self.first else self

    def elements(self, count: int) -> list[Value]:
        if self.flat:
            return [self.element.blank] * count
        is_flat = isinstance(self.element, Aggregate) and self.element.flat
        if is_flat and type(parts := self.element.new()) is list:
            return list(map(list, repeat(parts, count)))
        return [self.element.new() for _ in range(count)]

    def new(self, length: int | None = None) -> list[Value]:
        row = self.elements(self.length if length is None else length)
        row[:0] = [None] * self.first
        return row

    def part(self, key: int) -> Part:
        return (key - self.first) * self.element.size, self.element

    def extent(self, value: Value) -> int:
        if type(value) is not list:
            return self.size or int(value.room)
        return max(0, len(value) - self.first) * self.element.size

    def keys(self, value: Value, start: int, end: int) -> range:
        size = self.element.size or 1
        return range(self.first + start // size, min(len(value), self.first - (-end // size)))

    def assign(self, target: Value, source: Value) -> None:
        end = min(len(target), len(source))
        if self.flat:
            target[self.first : end] = source[self.first : end]
        else:
            for key in range(self.first, end):
                assign_part(self.element, target, source, key)

    def copy(self, value: Value) -> Value:
        if self.flat:
            return value[:]
        copy = self.element.copy
        return [None] * self.first + [copy(element) for element in value[self.first :]]

    def part_copied(self, value: list[Value], start: int, count: int) -> Value:
        """Copy of a dynamic array. What is asked for outside it is left out."""
        return self.copy(value[max(start, 0) : max(start + count, 0)])

    def read(self, value: Value, start: int, end: int) -> bytes:
        whole = self._whole_elements(value, start, end) if self.flat else None
        return self.element.pack_many(value[whole]) if whole else super().read(value, start, end)

    def write(self, value: Value, start: int, data: bytes) -> Value:
        if not (whole := self._whole_elements(value, start, start + len(data))):
            return super().write(value, start, data)
        one, count = data[: self.element.size], whole.stop - whole.start
        is_a_fill = data == one * count
        if self.flat and is_a_fill:
            value[whole] = [self.element.unpack(one)] * count
        elif self.flat:
            value[whole] = self.element.unpack_many(data)
        elif is_a_fill and self._holds_flat_lists(value):
            parts = self.element.unpack(one)
            for element in value[whole]:
                element[:] = parts
        else:
            super().write(value, start, data)
        return value

    def _holds_flat_lists(self, value: list[Value]) -> bool:
        """Tell whether the elements are lists of simple values, and not views of some bytes."""
        return isinstance(self.element, Aggregate) and self.element.flat and type(value[-1]) is list

    def _whole_elements(self, value: Value, start: int, end: int) -> slice | None:
        size = self.element.size
        if type(value) is not list or not size or start % size or end % size or start == end:
            return None
        return slice(self.first + start // size, self.first + end // size)


class Struct(Aggregate):
    """This is the layout of a record or an object."""

    def __init__(self, parts: list[Part], size: int, alignment: int) -> None:
        self.parts, self.size, self.alignment = parts, size, alignment
        self.cells = CELLS_OF_A_LIST + sum(part.cells for _, part in parts)
        self.flat = all(part.shareable for _, part in parts)
        self.family: Struct = self  # For an object, its first ancestor.
        self.tag: int | None = None  # The key of an object's type, which assignment leaves alone.
        self.number = 0  # What an object of exactly this type has there.

    def new(self) -> Value:
        # Dispose empties a list, so one that is in use is never empty.
        return [part.new() for _, part in self.parts] or [None]

    def part(self, key: int) -> Part:
        return self.parts[key]

    def pack(self, value: Value) -> bytes:
        if type(value) is not list:
            return super().pack(value)
        data = bytearray(self.size)
        for (offset, part), field in zip(self.parts, value, strict=False):
            data[offset : offset + part.size] = part.pack(field)
        return bytes(data)

    def unpack(self, data: bytes) -> Value:
        return [part.unpack(data[at : at + part.size]) for at, part in self.parts] or [None]

    def keys(self, value: Value, start: int, end: int) -> list[int]:
        return [
            key
            for key, (offset, part) in enumerate(self.parts)
            if offset < end and start < offset + part.size
        ]

    def assign(self, target: Value, source: Value) -> None:
        for key, (_, part) in enumerate(self.parts):
            if key != self.tag:
                assign_part(part, target, source, key)
            elif not target[key]:
                target[key] = self.number


class Cell(Aggregate):
    """This lays out one simple value in a container, as a var parameter or a box has it."""

    def __init__(self, key: int, layout: Layout) -> None:
        self.key, self.layout, self.size = key, layout, layout.size
        self.flat = True

    def part(self, key: int) -> Part:
        return 0, self.layout

    def extent(self, value: Value) -> int:
        return self.layout.extent(value[self.key]) if value else 0

    def keys(self, value: Value, start: int, end: int) -> list[int]:
        return [self.key] if start < end else []

    def read(self, value: Value, start: int, end: int) -> bytes:
        return self.layout.read(value[self.key], start, end)

    def write(self, value: Value, start: int, data: bytes) -> Value:
        value[self.key] = self.layout.write(value[self.key], start, data)
        return value


def assign_part(part: Layout, target: Value, source: Value, key: int) -> None:
    if isinstance(part, Aggregate):
        part.assign(target[key], source[key])
    else:
        target[key] = source[key]
