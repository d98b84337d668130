"""Represents typed pointers.

One is the list that it points to, or a list of one for a simple value. Where there is no such list
it is a View, which is indexed in the same way, so that emitted code need not know which it has.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator

from tornei.runtime.characters import character, room_of, with_character
from tornei.runtime.errors import PascalError
from tornei.runtime.memory.addresses import INVALID_POINTER, RAW, Address
from tornei.runtime.memory.aggregates import Aggregate, Cell, Row, Struct
from tornei.runtime.memory.scalars import (
    LETTER,
    Characters,
    Layout,
    Number,
    ShortString,
    Value,
    untracked,
)


class View(Address):
    """A view is an address with a layout.

    Over a simple layout, key k is the k-th value from there.
    """

    __slots__ = ("_found", "layout")

    def __init__(self, root: Value, shape: Layout, offset: int, layout: Layout) -> None:
        self.root, self.shape, self.offset, self.layout = root, shape, offset, layout
        self._found: Value = None if shape is RAW else self  # Itself, until it is first needed.

    def at(self, key: int) -> View:
        """Return the address of a part.

        It may be past the end, for as long as no byte is used there.
        """
        offset, part = self._part(key)
        return View(self.root, self.shape, self.offset + offset, part)

    def stepped(self, count: int) -> View:
        """Return the pointer `count` values further on."""
        return View(self.root, self.shape, self.offset + count * self.layout.size, self.layout)

    def _part(self, key: int) -> tuple[int, Layout]:
        layout = self.layout
        return layout.part(key) if isinstance(layout, Aggregate) else (key * layout.size, layout)

    def _existing_part(self, key: int) -> tuple[int, Layout]:
        if isinstance(self.layout, Row) and key >= len(self):
            raise IndexError(key)
        return self._part(key)

    def _list(self) -> Value:
        """Return the list of this very type that lies here, if any, since it is quicker."""
        if self._found is self:
            found = (
                container[key]
                for container, key, layout, offset in self.parts()
                if not offset and _alike(layout, self.layout)
            )
            self._found = next(found, None) if isinstance(self.layout, Aggregate) else None
        return self._found

    def __len__(self) -> int:
        row = self.layout
        assert isinstance(row, Row)
        stored = max(self.room, 0) // (row.element.size or 1)
        # `array[0..0]` is how Turbo Pascal says that the length is not known.
        return row.first + (stored if row.length <= 1 else min(stored, row.length))

    def __bool__(self) -> bool:
        """Tell whether the variable has not been disposed of."""
        return bool(self.root)

    def __getitem__(self, key: Value) -> Value:
        if self._found is not None and (found := self._list()) is not None:
            return found[key]
        if isinstance(key, slice):
            if (elements := self._raw_elements(key)) is not None:
                return elements
            return [
                self[position] if self._holds(position) else None for position in self._keys()[key]
            ]
        offset, part = self._existing_part(key)
        if isinstance(part, Aggregate):
            return View(self.root, self.shape, self.offset + offset, part)
        start = self.offset + offset
        if self.shape is RAW and 0 <= start <= len(self.root) - part.size:
            return part.unpack(self.root[start : start + part.size])
        place = self.moved(offset)
        # A pointer to a string is often given only as many bytes as the string is long.
        size = min(part.size, max(place.room, 1)) if isinstance(part, ShortString) else part.size
        return part.unpack(place.read(size))

    def __setitem__(self, key: Value, value: Value) -> None:
        if self._found is not None and (found := self._list()) is not None:
            found[key] = value
        elif isinstance(key, slice):
            for position, element in zip(self._keys()[key], value[:], strict=False):
                if self._holds(position):
                    self[position] = element
        else:
            offset, part = self._existing_part(key)
            data = part.pack(value)
            if isinstance(part, ShortString):
                data = data[: 1 + len(room_of(untracked(value)))]
            start = self.offset + offset
            if self.shape is RAW and 0 <= start <= len(self.root) - len(data):
                self.root[start : start + len(data)] = data
            else:
                self.moved(offset).write(data)

    def _raw_elements(self, keys: slice) -> list[Value] | None:
        """Return all of an array's simple elements in one step, if that is what is asked for."""
        row = self.layout
        if self.shape is not RAW or not isinstance(row, Row) or not row.flat or row.length <= 1:
            return None
        data = self.root[self.offset : self.offset + row.size] if self.offset >= 0 else b""
        is_whole = len(data) == row.size > 0
        return ([None] * row.first + row.element.unpack_many(data))[keys] if is_whole else None

    def __iter__(self) -> Iterator[Value]:
        yield from self[:]

    def _keys(self) -> range:
        return range(len(self.layout.parts) if isinstance(self.layout, Struct) else len(self))

    def _holds(self, key: int) -> bool:
        return not isinstance(self.layout, Row) or key >= self.layout.first

    def clear(self) -> None:
        """Dispose of the variable."""
        if self.offset:
            raise PascalError(INVALID_POINTER, "the pointer was not given by New or GetMem")
        self.root.clear()


class _Variants(View):
    """This is a variant record that has its bytes to itself, so its fields are quick to find."""

    __slots__ = ()
    shape, offset, _found = RAW, 0, None  # These never differ, and a stack may hold a million.
    layout: VariantRecord

    def __init__(self, root: bytearray, layout: VariantRecord) -> None:
        self.root, self.layout = root, layout

    def __getitem__(self, key: Value) -> Value:
        if type(key) is not int or not (data := self.root):
            return super().__getitem__(key)
        start, end, part, number = self.layout.fields[key]
        if number:
            return number.unpack_from(data, start)[0]
        if isinstance(part, Aggregate):
            return View(data, RAW, start, part)
        return part.unpack(data[start:end])

    def __setitem__(self, key: Value, value: Value) -> None:
        if type(key) is int and (data := self.root):
            start, end, part, number = self.layout.fields[key]
            if number and type(value) is int:
                try:
                    return number.pack_into(data, start, value)
                except struct.error:
                    pass  # Only its low bits are stored, below.
            if part.shareable and type(part) is not ShortString:
                data[start:end] = part.pack(value)
                return None
        return super().__setitem__(key, value)


class VariantRecord(Struct):
    """This lays out a record with variants. Its fields share bytes, so it is kept as bytes."""

    def __init__(self, parts: list[tuple[int, Layout]], size: int, alignment: int) -> None:
        super().__init__(parts, size, alignment)
        self.flat = False
        self.cells += size // 8
        self.fields = [
            (at, at + part.size, part, part.format if type(part) is Number else None)
            for at, part in parts
        ]

    def new(self) -> View:
        return _Variants(bytearray(self.size or 1), self)

    def unpack(self, data: bytes) -> View:
        return _Variants(bytearray(data or 1), self)

    def assign(self, target: View, source: View) -> None:
        if (
            type(target) is _Variants is type(source)
            and len(target.root) == len(source.root) == self.size
        ):
            target.root[:] = source.root
        else:
            target.write(source.read(self.size))

    def copy(self, value: View) -> View:
        return self.unpack(value.read(self.size))


def _alike(a: Layout, b: Layout) -> bool:
    if isinstance(a, Struct) and isinstance(b, Struct):
        return a.family is b.family
    return a is b


class Mapped(Layout):
    """This lays out memory that is no variable's, and that may have quicker views of its own."""

    def view(self, address: Address, layout: Layout) -> View:
        raise NotImplementedError


class Letters:
    """This offers a string variable as a container of characters, so one can be passed by var."""

    def __init__(self, container: Value, key: Value, layout: Layout, capacity: int | None) -> None:
        self._container, self._key, self._layout, self._capacity = container, key, layout, capacity

    def __getitem__(self, index: int) -> str:
        return character(untracked(self._container[self._key]), index, self._capacity)

    def __setitem__(self, index: int, new: str) -> None:
        text = untracked(self._container[self._key])
        self._container[self._key] = with_character(text, index, self._capacity, untracked(new))

    def at(self, index: int) -> View:
        if self._capacity is None:
            return View(self._container, Cell(self._key, Characters()), index - 1, LETTER)
        string = address_in(self._container, self._key, self._layout)
        return View(string.root, string.shape, string.offset + index, LETTER)


def address_in(container: Value, key: Value, layout: Layout) -> View:
    """Return the address of a simple value."""
    if isinstance(container, View | Letters):
        return container.at(key)
    if type(container) is bytearray:
        return View(container, RAW, key, layout)
    return View(container, Cell(key, layout), 0, layout)


def address_of(pointer: Value, layout: Layout) -> View | None:
    """Return the address that a typed pointer holds, which is also that of an array or a record."""
    if pointer is None:
        return None
    if type(pointer) is not list:
        return View(pointer.root, pointer.shape, pointer.offset, layout)
    return View(pointer, layout if isinstance(layout, Aggregate) else Cell(0, layout), 0, layout)


def typed(address: Address | None, layout: Layout) -> Value:
    """Convert an address to a pointer to `layout`."""
    if address is None:
        return None
    if not address.offset and type(address.root) is list and _alike(address.shape, layout):
        return address.root
    if isinstance(address.shape, Mapped):
        return address.shape.view(address, layout)
    starts_bytes = address.shape is RAW and not address.offset
    if starts_bytes and isinstance(layout, VariantRecord) and len(address.root) >= layout.size:
        return _Variants(address.root, layout)
    return View(address.root, address.shape, address.offset, layout)


def same_place(a: Value, b: Value, layout: Layout) -> bool:
    """Tell whether two typed pointers that are not one object still hold one address."""
    if a is None or b is None or (type(a) is list and type(b) is list):
        return False
    if type(a) is _Variants is type(b):
        return a.root is b.root
    return address_of(a, layout) == address_of(b, layout)
