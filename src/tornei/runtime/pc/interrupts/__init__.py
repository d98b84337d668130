"""The software interrupts. A service takes its arguments in registers, and answers in them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tornei.runtime.errors import needs_a_pc
from tornei.runtime.pc.interrupts import bios, dos, mouse, video
from tornei.runtime.pc.interrupts.services import Service
from tornei.runtime.pc.registers import Registers

if TYPE_CHECKING:
    from tornei.runtime.pc.machine import PC

_INTERRUPTS: dict[int, Service] = {
    0x10: video.services,
    0x11: bios.equipment,
    0x12: bios.memory_size,
    0x15: bios.system,
    0x16: bios.keyboard,
    0x1A: bios.clock,
    0x21: dos.services,
    0x28: bios.idle,
    0x29: dos.write_quickly,
    0x2F: bios.idle,
    0x33: mouse.services,
}


def interrupt(pc: PC, number: int, registers: Registers) -> None:
    if number not in _INTERRUPTS:
        raise needs_a_pc(f"interrupt {number:02X}h")
    _INTERRUPTS[number](pc, registers)
