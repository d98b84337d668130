"""The quick way to one byte of `Mem`, by which programs draw pixel after pixel."""

from __future__ import annotations

from tornei.runtime.host import Host
from tornei.runtime.memory import Address, View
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
