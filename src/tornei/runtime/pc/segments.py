"""The quick ways to one byte, of `Mem` or of an array on the screen, by which programs draw."""

from __future__ import annotations

from tornei.runtime.host import Host
from tornei.runtime.memory import Address, Layout, View
from tornei.runtime.memory.addresses import RAW
from tornei.runtime.memory.aggregates import Row
from tornei.runtime.memory.references import address_at
from tornei.runtime.memory.scalars import Number, Value

_SCREEN, _LINEAR_MODE = 0xA000, 0x13
_BYTE = Number(1, signed=False)


class SegmentTable(dict[int, Value]):
    """`table[segment][offset]` is a byte. The adapter empties the table when its mode changes."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._arrays: dict[tuple[int, Layout], _Pixels] = {}  # `absolute` asks at every use.

    def __missing__(self, segment: int) -> Value:
        mode = self._host.pc.graphics_mode
        if segment & 0xFFFF == _SCREEN and mode and mode.number == _LINEAR_MODE:
            return self.setdefault(segment, self._host.video.memory)
        start = self.checked(segment)
        if start.shape is RAW:
            return self.setdefault(segment, _Buffer(self, segment, start, 0))
        if isinstance(row := start.shape, Row) and _is_a_byte(row.element):
            return self.setdefault(segment, _Buffer(self, segment, start, row.first))
        return start

    def checked(self, segment: int) -> View:
        """Look a segment up afresh, since the number of a disposed variable is given out again."""
        self.pop(segment, None)
        start = address_at(self._host, segment & 0xFFFF, 0)
        return View(start.root, start.shape, start.offset, _BYTE)

    def view(self, address: Address, layout: Layout) -> View:
        """Return a typed pointer to the PC's own memory."""
        if (known := self._arrays.get(key := (address.offset, layout))) is not None:
            return known
        if address.offset >> 16 == _SCREEN and isinstance(layout, Row) and _has_bytes(layout):
            return self._arrays.setdefault(key, _Pixels(self, address, layout))
        return View(address.root, address.shape, address.offset, layout)


def _has_bytes(row: Row) -> bool:
    element = row.element
    return _has_bytes(element) if isinstance(element, Row) else _is_a_byte(element)


def _is_a_byte(layout: object) -> bool:
    return type(layout) is Number and layout.size == 1 and not layout.signed


class _Buffer(View):
    """This is a variable that already holds its bytes one by one, from the key `first` on."""

    __slots__ = ("_first", "_segment", "_table")

    def __init__(self, table: SegmentTable, segment: int, start: Address, first: int) -> None:
        super().__init__(start.root, start.shape, 0, _BYTE)
        self._table, self._segment, self._first = table, segment, first

    def __getitem__(self, offset: int) -> Value:
        try:
            return self.root[self._first + offset]
        except IndexError:
            return self._table.checked(self._segment)[offset]

    def __setitem__(self, offset: int, value: int) -> None:
        try:
            self.root[self._first + offset] = value
        except IndexError:
            self._table.checked(self._segment)[offset] = value


class _Pixels(View):
    """This is an array of bytes in segment $A000, or an array of such arrays."""

    __slots__ = ("_base", "_keys_of_pixels", "_rows", "_table")

    def __init__(self, table: SegmentTable, start: Address, row: Row) -> None:
        super().__init__(start.root, start.shape, start.offset, row)
        self._table, self._rows = table, dict[int, View]()
        self._base = (start.offset & 0xFFFF) - row.first
        end = 0 if isinstance(row.element, Row) else min(len(self), 0x10000 - self._base)
        self._keys_of_pixels = range(row.first, end)

    def __getitem__(self, key: Value) -> Value:
        if type(key) is not int:
            return super().__getitem__(key)
        if key in self._rows:
            return self._rows[key]
        if key in self._keys_of_pixels:
            return self._table[_SCREEN][self._base + key]
        if isinstance(part := super().__getitem__(key), View):
            part = self._rows[key] = self._table.view(part, part.layout)
        return part

    def __setitem__(self, key: Value, value: Value) -> None:
        if type(key) is int is type(value) and key in self._keys_of_pixels:
            self._table[_SCREEN][self._base + key] = value & 0xFF
        else:
            super().__setitem__(key, value)
