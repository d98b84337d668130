"""The machine, and the map of its first megabyte."""

from __future__ import annotations

import struct
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Protocol

from tornei.runtime.errors import needs_a_pc
from tornei.runtime.memory import Address
from tornei.runtime.memory.references import address_at
from tornei.runtime.pc import rom
from tornei.runtime.pc.bios_data import BiosData
from tornei.runtime.pc.keyboard import KeyboardController
from tornei.runtime.pc.ports import Ports
from tornei.runtime.pc.registers import Registers
from tornei.runtime.pc.screen_memory import GraphicsMemory, TextMemory
from tornei.runtime.units.system.machine import PREFIX_SEGMENT

if TYPE_CHECKING:
    from tornei.runtime.host import Host
    from tornei.runtime.pc.interrupts.mouse import MouseDriver
    from tornei.runtime.video.modes import Mode

_MEGABYTE = 1 << 20
_PREFIX = struct.Struct("<44xH82xB127s256x")


class Device(Protocol):
    """A device answers for a range of addresses, which it counts from its own start."""

    def read(self, start: int, count: int) -> bytes: ...

    def write(self, start: int, data: bytes) -> None: ...


class _Ram:
    def __init__(self, size: int) -> None:
        self._bytes = bytearray(size)

    def read(self, start: int, count: int) -> bytes:
        return bytes(self._bytes[start : start + count])

    def write(self, start: int, data: bytes) -> None:
        self._bytes[start : start + len(data)] = data


class _ReadOnly:
    def __init__(self, contents: Callable[[], bytes], storing: str) -> None:
        self._contents, self._storing = contents, storing

    def read(self, start: int, count: int) -> bytes:
        return self._contents()[start : start + count]

    def write(self, start: int, data: bytes) -> None:
        if data != self.read(start, len(data)):
            raise needs_a_pc(self._storing)


class PC:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.registers = Registers()  # They and the stack last from one `asm` to the next.
        self.stack: list[int] = []
        self.keyboard = KeyboardController(host)
        self.bios = BiosData(self)
        self.ports = Ports(self)
        self._map: list[tuple[int, int, Device]] = [
            (0xA0000, 0x10000, GraphicsMemory(self)),
            (0xB8000, 0x8000, TextMemory(self)),
            (0x00400, 0x100, self.bios),
            (0xB0000, 0x8000, _Ram(0x8000)),  # The monochrome screen, which nothing shows.
            (0x00000, 0x400, _ReadOnly(rom.vectors, "an interrupt handler")),
            (16 * PREFIX_SEGMENT, 0x200, _ReadOnly(self._prefix, "a store into DOS's memory")),
            (
                0xF0000,
                0x10000,
                _ReadOnly(partial(rom.image, host.code_page), "a store into the ROM"),
            ),
        ]

    @property
    def graphics_mode(self) -> Mode | None:
        return self.host.video.mode if self.host.has_video else None

    @cached_property
    def mouse(self) -> MouseDriver:
        from tornei.runtime.pc.interrupts.mouse import MouseDriver

        return MouseDriver(self)

    def _prefix(self) -> bytes:
        """Return the program segment prefix with its command line, and an empty environment."""
        line = self.host.code_page.to_program("".join(f" {word}" for word in self.host.arguments))
        tail = line.encode("latin-1", "replace")[:126]
        return _PREFIX.pack(PREFIX_SEGMENT + 0x10, len(tail), tail + b"\r")

    def address(self, segment: int, offset: int) -> Address:
        return address_at(self.host, segment, offset)

    def read(self, pointer: int, count: int) -> bytes:
        """Read at a far pointer, whose high word is its segment."""
        device, start = self._device_at(pointer, count)
        return device.read(start, count)

    def write(self, pointer: int, data: bytes) -> None:
        device, start = self._device_at(pointer, len(data))
        device.write(start, data)

    def _device_at(self, pointer: int, count: int) -> tuple[Device, int]:
        segment, offset = divmod(pointer, 0x10000)
        linear = (16 * segment + offset) % _MEGABYTE
        for start, size, device in self._map:
            if start <= linear <= start + size - count:
                return device, linear - start
        what = f"{count:,} bytes of memory" if 4 < count < _MEGABYTE else "the memory"
        raise needs_a_pc(f"a use of {what} at ${segment:04X}:${offset:04X}")
