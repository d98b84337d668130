"""The ports of the VGA, the keyboard, the timer and the speaker."""

from __future__ import annotations

from collections.abc import Callable
from itertools import cycle
from typing import TYPE_CHECKING

from tornei.runtime.errors import needs_a_pc
from tornei.runtime.memory import Layout
from tornei.runtime.pc.bios_data import TIMER_HERTZ

if TYPE_CHECKING:
    from tornei.runtime.pc.machine import PC

# What $3DA gives in turn: bit 0 is set between two rows, and bit 3 too between two frames.
_RETRACE = 9
_STATUS_IN_A_FRAME = [0, 1] * 100 + [_RETRACE] * 2
_FRAME_SECONDS = 1 / 70
_DAC_SIZE = 3 * 256
_SPEAKER_ON = 3
_CURSOR_LINES = {0x0A: 8, 0x0B: 0}  # The CRT controller's registers, with their places in a shape.
# Nothing raises interrupts here, and there is no joystick, so these only hold a value.
_LATCHES = {0x20: 0, 0x21: 0, 0x64: 0x14, 0x201: 0xFF, 0x3C6: 0xFF, 0x3D4: 0}


class Ports:
    def __init__(self, pc: PC) -> None:
        self._pc, self._host = pc, pc.host
        self._latches = dict(_LATCHES)
        self._status = cycle(_STATUS_IN_A_FRAME)
        self._last_status = self._dac_read = self._dac_write = self._speaker = self._divisor = 0
        self._divisor_shift, self._count_bytes = 0, list[int]()
        self._readers: dict[int, Callable[[], int]] = {
            0x40: self._timer_count,
            0x60: pc.keyboard.port,
            0x61: lambda: self._speaker,
            0x3C9: self._read_color,
            0x3D5: self._read_cursor_line,
            0x3DA: self._read_status,
        }
        self._writers: dict[int, Callable[[int], None]] = {
            0x42: self._set_pitch,
            0x43: self._command_timer,
            0x61: self._switch_speaker,
            0x3C7: self._choose_color_to_read,
            0x3C8: self._choose_color_to_write,
            0x3C9: self._write_color,
            0x3D5: self._write_cursor_line,
        }

    def read(self, first: int, count: int) -> bytes:
        """Read a byte or a word, whose high byte is at the next port."""
        return bytes(map(self._read, range(first, first + count)))

    def write(self, first: int, data: bytes) -> None:
        for port, value in enumerate(data, first):
            if port in self._writers:
                self._writers[port](value)
            elif port not in self._latches:
                raise needs_a_pc(f"a write to port ${port:02X}")
            elif port != 0x201:
                self._latches[port] = value

    def _read(self, port: int) -> int:
        if port in self._readers:
            return self._readers[port]()
        if port not in self._latches:
            raise needs_a_pc(f"a read of port ${port:02X}")
        return self._latches[port]

    # The VGA

    def _read_status(self) -> int:
        last, self._last_status = self._last_status, next(self._status)
        if self._last_status == _RETRACE != last:
            self._host.console.screen.wait(_FRAME_SECONDS)
        return self._last_status

    def _choose_color_to_read(self, color: int) -> None:
        self._dac_read = 3 * color

    def _choose_color_to_write(self, color: int) -> None:
        self._dac_write = 3 * color

    def _read_color(self) -> int:
        at, self._dac_read = self._dac_read, (self._dac_read + 1) % _DAC_SIZE
        return self._host.video.dac[at]

    def _write_color(self, level: int) -> None:
        at, self._dac_write = self._dac_write, (self._dac_write + 1) % _DAC_SIZE
        self._host.video.dac[at] = level & 63

    def _cursor_line_place(self) -> int:
        if (register := self._latches[0x3D4]) not in _CURSOR_LINES:
            raise needs_a_pc(f"a use of register ${register:02X} behind port $3D5")
        return _CURSOR_LINES[register]

    def _read_cursor_line(self) -> int:
        return self._pc.bios.cursor_shape >> self._cursor_line_place() & 0xFF

    def _write_cursor_line(self, line: int) -> None:
        bios, place = self._pc.bios, self._cursor_line_place()
        bios.cursor_shape = bios.cursor_shape & ~(0xFF << place) | line << place

    # The timer, whose first channel counts down to each tick and whose third drives the speaker

    def _command_timer(self, _: int) -> None:
        self._divisor_shift, self._count_bytes = 0, []

    def _timer_count(self) -> int:
        if not self._count_bytes:
            self._count_bytes = [*(-self._pc.bios.pulses & 0xFFFF).to_bytes(2, "big")]
        return self._count_bytes.pop()

    def _set_pitch(self, byte: int) -> None:
        self._divisor = self._divisor & 0xFF | byte << 8 if self._divisor_shift else byte
        self._divisor_shift ^= 8
        if not self._divisor_shift:
            self._switch_speaker(self._speaker)

    def _switch_speaker(self, bits: int) -> None:
        self._speaker = bits
        is_on = bits & _SPEAKER_ON == _SPEAKER_ON and self._divisor
        self._host.video.monitor.sound(TIMER_HERTZ // self._divisor if is_on else 0)


class PortLayout(Layout):
    """This makes the ports look like the bytes of a variable, as the array Port does."""

    def extent(self, value: Ports) -> int:
        return 0x10001

    def read(self, value: Ports, start: int, end: int) -> bytes:
        return value.read(start, end - start)

    def write(self, value: Ports, start: int, data: bytes) -> Ports:
        value.write(start, data)
        return value


PORTS = PortLayout()
