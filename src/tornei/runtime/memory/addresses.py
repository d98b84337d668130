"""Addresses, and the views that let typed code work on any bytes.

A Pointer is an Address. A typed pointer is the list that it points to, or a list of one for a
simple value; where there is no such list it is a View, which is indexed in the same way.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from tornei.runtime.characters import character, room_of, with_character
from tornei.runtime.errors import PascalError
from tornei.runtime.integers import RANGE_ERROR
from tornei.runtime.memory.aggregates import Aggregate, Cell, Row, Struct
from tornei.runtime.memory.scalars import LETTER, Characters, Layout, ShortString, untracked

INVALID_POINTER = 204


class Raw(Layout):
    """Bytes that have no type, kept in a bytearray."""

    def extent(self, value: bytearray) -> int:
        return len(value)

    def read(self, value: bytearray, start: int, end: int) -> bytes:
        return bytes(value[start:end])

    def write(self, value: bytearray, start: int, data: bytes) -> bytearray:
        value[start : start + len(data)] = data
        return value


RAW = Raw()


class Address:
    """A byte of a variable. `root` is the variable's value, and `shape` its layout."""

    __slots__ = ("offset", "root", "shape")

    def __init__(self, root: Any, shape: Layout, offset: int = 0) -> None:
        self.root, self.shape, self.offset = root, shape, offset

    @property
    def room(self) -> int:
        return self.shape.extent(self.root) - self.offset

    def moved(self, distance: int) -> Address:
        return Address(self.root, self.shape, self.offset + distance)

    def read(self, count: int) -> bytes:
        self._check(count)
        return self.shape.read(self.root, self.offset, self.offset + count) if count > 0 else b""

    def write(self, data: bytes) -> None:
        if data:
            self._check(len(data))
            self.shape.write(self.root, self.offset, bytes(data))

    def _check(self, count: int) -> None:
        if count > 0 and (self.offset < 0 or count > self.room):
            size = self.shape.extent(self.root)
            if not size:
                raise PascalError(INVALID_POINTER, "the pointer's variable has been disposed of")
            reached = f"{self.offset}..{self.offset + count - 1}"
            raise PascalError(RANGE_ERROR, f"bytes {reached} are outside a variable of {size}")

    def parts(self) -> Iterator[tuple[Any, int, Layout, int]]:
        """From the outside in, each container, key and layout that holds this byte, and where."""
        value, layout, offset = self.root, self.shape, self.offset
        while isinstance(layout, Aggregate) and type(value) is list and value and offset >= 0:
            key = next(iter(layout.keys(value, offset, offset + 1)), None)
            if key is None:
                return
            start, layout = layout.part(key)
            offset -= start
            yield value, key, layout, offset
            value = value[key]

    def _identity(self) -> tuple[int, int, int]:
        """The same for one byte, whichever variable or part of it the address was taken from."""
        identity = id(self.root), -1, self.offset
        for container, key, _, offset in self.parts():
            part = container[key]
            if isinstance(part, View) and part.root is not self.root and part.owns_its_bytes:
                return id(part.root), -1, offset
            identity = id(container), key, offset
        return identity

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Address) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())


class View(Address):
    """An address and a layout. Over a simple layout, key k is the k-th such value from there."""

    __slots__ = ("_found", "layout")

    def __init__(self, root: Any, shape: Layout, offset: int, layout: Layout) -> None:
        self.root, self.shape, self.offset, self.layout = root, shape, offset, layout
        self._found: Any = self  # Until it is first needed.

    @property
    def owns_its_bytes(self) -> bool:
        return isinstance(self.layout, Overlapping) and self.shape is RAW

    def at(self, key: int) -> View:
        """The address of a part. It may be past the end, for as long as no byte is used there."""
        offset, part = self._part(key)
        return View(self.root, self.shape, self.offset + offset, part)

    def stepped(self, count: int) -> View:
        """The pointer `count` values further on."""
        return View(self.root, self.shape, self.offset + count * self.layout.size, self.layout)

    def _part(self, key: int) -> tuple[int, Layout]:
        layout = self.layout
        return layout.part(key) if isinstance(layout, Aggregate) else (key * layout.size, layout)

    def _existing_part(self, key: int) -> tuple[int, Layout]:
        if isinstance(self.layout, Row) and key >= len(self):
            raise IndexError(key)
        return self._part(key)

    def _list(self) -> Any:
        """The list of this very type that lies here, if there is one: it is quicker, and whole."""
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
        """False once its variable is disposed of."""
        return bool(self.root)

    def __getitem__(self, key: Any) -> Any:
        if (found := self._list()) is not None:
            return found[key]
        if isinstance(key, slice):
            return [self[each] if self._holds(each) else None for each in self._keys()[key]]
        offset, part = self._existing_part(key)
        if isinstance(part, Aggregate):
            return View(self.root, self.shape, self.offset + offset, part)
        place = self.moved(offset)
        # A pointer to a string is often given only as many bytes as the string is long.
        size = min(part.size, max(place.room, 1)) if isinstance(part, ShortString) else part.size
        return part.unpack(place.read(size))

    def __setitem__(self, key: Any, value: Any) -> None:
        if (found := self._list()) is not None:
            found[key] = value
        elif isinstance(key, slice):
            for each, element in zip(self._keys()[key], value[:], strict=False):
                if self._holds(each):
                    self[each] = element
        else:
            offset, part = self._existing_part(key)
            data = part.pack(value)
            if isinstance(part, ShortString):
                data = data[: 1 + len(room_of(untracked(value)))]
            self.moved(offset).write(data)

    def __iter__(self) -> Iterator[Any]:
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


class Overlapping(Struct):
    """A record with variants. Its fields share bytes, so bytes are what it is kept in."""

    def __init__(self, parts: list[tuple[int, Layout]], size: int, alignment: int) -> None:
        super().__init__(parts, size, alignment)
        self.flat = False
        self.cells += size // 8

    def new(self) -> View:
        return View(bytearray(self.size or 1), RAW, 0, self)

    def assign(self, target: View, source: View) -> None:
        target.write(source.read(self.size))

    def copy(self, value: View) -> View:
        return View(bytearray(value.read(self.size)), RAW, 0, self)


def _alike(a: Layout, b: Layout) -> bool:
    if isinstance(a, Struct) and isinstance(b, Struct):
        return a.family is b.family
    return a is b


def allocate(size: int) -> Address:
    return Address(bytearray(size or 1), RAW)


class Letters:
    """A string variable as a container of characters, so that one can be passed by var."""

    def __init__(self, container: Any, key: Any, layout: Layout, capacity: int | None) -> None:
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


def address_in(container: Any, key: Any, layout: Layout) -> View:
    """The address of a simple value."""
    if isinstance(container, View | Letters):
        return container.at(key)
    return View(container, Cell(key, layout), 0, layout)


def address_of(pointer: Any, layout: Layout) -> View | None:
    """The address that a typed pointer holds, which is also that of an array or a record."""
    if type(pointer) is not list:
        return (
            None if pointer is None else View(pointer.root, pointer.shape, pointer.offset, layout)
        )
    return View(pointer, layout if isinstance(layout, Aggregate) else Cell(0, layout), 0, layout)


def typed(address: Address | None, layout: Layout) -> Any:
    """An address as a pointer to `layout`."""
    if address is None:
        return None
    if not address.offset and type(address.root) is list and _alike(address.shape, layout):
        return address.root
    return View(address.root, address.shape, address.offset, layout)


def same_place(a: Any, b: Any, layout: Layout) -> bool:
    """Whether two typed pointers that are not one object still hold one address."""
    if a is None or b is None or (type(a) is list and type(b) is list):
        return False
    return address_of(a, layout) == address_of(b, layout)
