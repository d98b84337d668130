"""The BIOS data area in segment $40: the tick count, the shift keys and the shape of the screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tornei.runtime.errors import needs_a_pc
from tornei.runtime.units import crt

if TYPE_CHECKING:
    from tornei.runtime.pc.machine import PC

TIMER_HERTZ = 1_193_182  # A tick is 65,536 of these pulses.
TICKS_A_DAY = 0x1800B0
EQUIPMENT = 0x0023  # A diskette drive, a coprocessor and a colour screen of 80 columns.
KILOBYTES = 640
_KEY_BUFFER = range(0x1E, 0x3E)
_LOCKS = 0xF0  # Among the shift keys: Scroll Lock, Num Lock, Caps Lock and Insert.

# The offset and the size of each field that follows the run. All else is plain memory.
_FIELDS = {
    "shift_keys": (0x17, 1),
    "buffer_head": (0x1A, 2),
    "buffer_tail": (0x1C, 2),
    "mode": (0x49, 1),
    "columns": (0x4A, 2),
    "cursor": (0x50, 2),
    "cursor_shape": (0x60, 2),
    "ticks": (0x6C, 4),
    "last_row": (0x84, 1),
    "character_height": (0x85, 2),
}
_FIRST_VALUES = {0x10: EQUIPMENT, 0x13: KILOBYTES, 0x4C: 0x1000, 0x63: 0x3D4, 0x87: 0x60}
_FIRST_VALUES |= {0x80: _KEY_BUFFER.start, 0x82: _KEY_BUFFER.stop, 0x96: 0x10}
USUAL_CURSOR, _NO_CURSOR = 0x0607, 0x2000


class BiosData:
    """Each name in `_FIELDS` is a property, and a store into one that has no setter is ignored."""

    def __init__(self, pc: PC) -> None:
        self._pc, self._host = pc, pc.host
        self._bytes = bytearray(0x100)
        for offset, value in _FIRST_VALUES.items():
            self._bytes[offset : offset + 2] = value.to_bytes(2, "little")
        self._locks, self._cursor_shape, self._ticks_ahead = 0, USUAL_CURSOR, 0

    def read(self, start: int, count: int) -> bytes:
        for name, offset, size in self._fields_in(start, count):
            self._bytes[offset : offset + size] = getattr(self, name).to_bytes(size, "little")
        return bytes(self._bytes[start : start + count])

    def write(self, start: int, data: bytes) -> None:
        self.read(start, len(data))  # The store may cover only a part of a field.
        self._bytes[start : start + len(data)] = data
        for name, offset, size in self._fields_in(start, len(data)):
            if getattr(BiosData, name).fset:
                setattr(self, name, int.from_bytes(self._bytes[offset : offset + size], "little"))

    def _fields_in(self, start: int, count: int) -> list[tuple[str, int, int]]:
        if start in _KEY_BUFFER:
            raise needs_a_pc("a use of the BIOS's buffer of keys")
        return [
            (name, offset, size)
            for name, (offset, size) in _FIELDS.items()
            if offset < start + count and start < offset + size
        ]

    @property
    def shift_keys(self) -> int:
        held = self._host.video.monitor.shift_keys() if self._pc.graphics_mode else 0
        return held | self._locks

    @shift_keys.setter
    def shift_keys(self, bits: int) -> None:
        self._locks = bits & _LOCKS

    # The two ends differ while a key waits, and a program makes them equal to drop it.

    def _head(self) -> int:
        return _KEY_BUFFER.start

    def _tail(self) -> int:
        return _KEY_BUFFER.start + 2 * crt.key_pressed(self._host)

    def _drop_keys(self, _: int) -> None:
        crt.drop_keys(self._host)

    buffer_head, buffer_tail = property(_head, _drop_keys), property(_tail, _drop_keys)

    @property
    def mode(self) -> int:
        if graphics := self._pc.graphics_mode:
            return graphics.number
        return 1 if self.columns == 40 else 3

    @property
    def columns(self) -> int:
        return self._host.console.screen.display().columns

    @property
    def last_row(self) -> int:
        return self._host.console.screen.display().rows - 1

    @property
    def character_height(self) -> int:
        graphics = self._pc.graphics_mode
        return graphics.character_height if graphics else 400 // (self.last_row + 1)

    @property
    def cursor(self) -> int:
        """The row is the high byte. Both count from the corner of the screen, not of the window."""
        display = self._host.console.screen.display()
        return display.y << 8 | display.x

    @cursor.setter
    def cursor(self, place: int) -> None:
        self._host.console.screen.display().move_cursor(place & 0xFF, place >> 8)

    @property
    def cursor_shape(self) -> int:
        """The first scan line is the high byte, and the last the low one."""
        return self._cursor_shape

    @cursor_shape.setter
    def cursor_shape(self, shape: int) -> None:
        self._cursor_shape = shape
        is_hidden = shape & _NO_CURSOR or shape >> 8 > shape & 0xFF
        self._host.console.screen.display().show_cursor(not is_hidden)

    @property
    def pulses(self) -> int:
        """The timer's pulses since midnight."""
        now = self._host.now()
        since_midnight = now - now.replace(hour=0, minute=0, second=0, microsecond=0)
        return int(since_midnight.total_seconds() * TIMER_HERTZ)

    @property
    def ticks(self) -> int:
        return ((self.pulses >> 16) + self._ticks_ahead) % TICKS_A_DAY

    @ticks.setter
    def ticks(self, count: int) -> None:
        self._ticks_ahead = count - (self.pulses >> 16)
