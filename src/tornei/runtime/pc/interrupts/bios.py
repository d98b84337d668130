"""The BIOS's services for the keyboard (16h), the clock (1Ah) and the machine itself."""

from tornei.runtime.pc.bios_data import EQUIPMENT, KILOBYTES
from tornei.runtime.pc.interrupts.services import Services
from tornei.runtime.pc.machine import PC
from tornei.runtime.pc.registers import CARRY, ZERO, Registers

system, keyboard, clock = Services(0x15), Services(0x16), Services(0x1A)
_MOST_KEYS_WAITING = 15


def equipment(pc: PC, r: Registers) -> None:
    r.ax = EQUIPMENT


def memory_size(pc: PC, r: Registers) -> None:
    r.ax = KILOBYTES


def idle(pc: PC, r: Registers) -> None:
    """Let the resident programs run or answer. There are none, so the registers stay alone."""


@system.service(0x84)
def _joystick(pc: PC, r: Registers) -> None:
    """Answer that there is none: no button is down, and no stick has a position."""
    r.ax, r.bx, r.cx, r.dx = 0 if r.dx else 0xF0, 0, 0, 0


@system.service(0x86)
def _wait(pc: PC, r: Registers) -> None:
    pc.host.console.screen.wait((r.cx << 16 | r.dx) / 1e6)
    r.set_flag(CARRY, False)


keyboard.ignore(0x03)  # The rate at which a key repeats.


@keyboard.service(0x00, 0x10)
def _read_key(pc: PC, r: Registers) -> None:
    r.ax = pc.keyboard.take()


@keyboard.service(0x01, 0x11)
def _look_at_key(pc: PC, r: Registers) -> None:
    key = pc.keyboard.peek()
    r.ax = r.ax if key is None else key
    r.set_flag(ZERO, key is None)


@keyboard.service(0x02, 0x12)
def _shift_keys(pc: PC, r: Registers) -> None:
    r.ax = pc.bios.shift_keys


@keyboard.service(0x05)
def _stuff_key(pc: PC, r: Registers) -> None:
    r.al = is_full = len(pc.host.keys_ahead) >= _MOST_KEYS_WAITING
    if not is_full:
        pc.host.keys_ahead += chr(r.cl) if r.cl else f"\0{chr(r.ch)}"


clock.ignore(0x03, 0x05)  # They set the battery's clock, which DOS reads only as it starts.


@clock.service(0x00)
def _ticks(pc: PC, r: Registers) -> None:
    r.cx, r.dx = divmod(pc.bios.ticks, 0x10000)
    r.al = 0


@clock.service(0x01)
def _set_ticks(pc: PC, r: Registers) -> None:
    pc.bios.ticks = r.cx << 16 | r.dx


@clock.service(0x02, 0x04)
def _time_or_date(pc: PC, r: Registers) -> None:
    """Give four pairs of decimal digits, with one digit in each half of a byte."""
    digits = pc.host.now().strftime("%H%M%S00" if r.ah == 0x02 else "%Y%m%d")
    r.ch, r.cl, r.dh, r.dl = bytes.fromhex(digits)
    r.set_flag(CARRY, False)
