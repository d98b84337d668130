"""Interrupt 33h: the mouse driver. Only a window has a mouse that moves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tornei.runtime.errors import needs_a_pc
from tornei.runtime.pc.interrupts.services import Services
from tornei.runtime.pc.registers import Registers
from tornei.runtime.video.monitor import Monitor, Mouse

if TYPE_CHECKING:
    from tornei.runtime.pc.machine import PC

services = Services(0x33, selector="ax")
# The pointer's shape, its speed, and where it hides.
services.ignore(0x09, 0x0A, 0x0F, 0x10, 0x13, 0x1A, 0x1C, 0x1D)

_WIDTH = 640  # The driver counts at least this many columns in every mode.
_ANYWHERE = 0, 0x7FFF


class MouseDriver:
    def __init__(self, pc: PC) -> None:
        self._pc = pc
        self.reset()

    def reset(self) -> None:
        self.across = self.down = _ANYWHERE
        self.hidden = 1  # Each hiding needs a showing of its own.
        self.reported = self.monitor.mouse()  # As far as its counts and its motion have been told.
        self.monitor.show_mouse(False)

    @property
    def monitor(self) -> Monitor:
        return self._pc.host.video.monitor

    @property
    def scale(self) -> int:
        mode = self._pc.graphics_mode
        return max(_WIDTH // mode.width, 1) if mode else 1

    def position(self, mouse: Mouse) -> tuple[int, int]:
        (left, right), (top, bottom) = self.across, self.down
        return min(max(mouse.x * self.scale, left), right), min(max(mouse.y, top), bottom)

    def hide(self, times: int) -> None:
        self.hidden = max(self.hidden + times, 0)
        self.monitor.show_mouse(not self.hidden)


@services.service(0x00, 0x21)
def _reset(pc: PC, r: Registers) -> None:
    pc.mouse.reset()
    r.ax, r.bx = 0xFFFF, 2


@services.service(0x01, 0x02)
def _show_or_hide(pc: PC, r: Registers) -> None:
    pc.mouse.hide(1 if r.ax == 0x02 else -1)


@services.service(0x03)
def _state(pc: PC, r: Registers) -> None:
    mouse = pc.mouse.monitor.mouse()
    r.bx, (r.cx, r.dx) = mouse.buttons, pc.mouse.position(mouse)


@services.service(0x04)
def _move(pc: PC, r: Registers) -> None:
    pc.mouse.monitor.move_mouse(r.cx // pc.mouse.scale, r.dx)


@services.service(0x05, 0x06)
def _clicks(pc: PC, r: Registers) -> None:
    """Say how often a button has gone down, or up, since the last such question."""
    driver, button, is_press = pc.mouse, min(r.bx, 2), r.ax == 0x05
    mouse, old = driver.monitor.mouse(), driver.reported
    now, told = (mouse.presses, old.presses) if is_press else (mouse.releases, old.releases)
    counts = (*told[:button], now[button], *told[button + 1 :])
    driver.reported = old._replace(presses=counts) if is_press else old._replace(releases=counts)
    r.ax, r.bx = mouse.buttons, now[button] - told[button] & 0xFFFF
    r.cx, r.dx = driver.position(mouse)


@services.service(0x07)
def _limit_across(pc: PC, r: Registers) -> None:
    pc.mouse.across = _limits(r)


@services.service(0x08)
def _limit_down(pc: PC, r: Registers) -> None:
    pc.mouse.down = _limits(r)


def _limits(r: Registers) -> tuple[int, int]:
    low, high = sorted(0 if end & 0x8000 else end for end in (r.cx, r.dx))
    return low, high


@services.service(0x0B)
def _motion(pc: PC, r: Registers) -> None:
    driver = pc.mouse
    mouse, old = driver.monitor.mouse(), driver.reported
    r.cx, r.dx = (mouse.x - old.x) * driver.scale & 0xFFFF, 2 * (mouse.y - old.y) & 0xFFFF
    driver.reported = old._replace(x=mouse.x, y=mouse.y)


@services.service(0x0C, 0x14)
def _set_handler(pc: PC, r: Registers) -> None:
    if r.cx:  # The events that would call it.
        raise needs_a_pc(f"a handler for the mouse (function {r.ax:02X}h of interrupt 33h)")


@services.service(0x1B)
def _speed(pc: PC, r: Registers) -> None:
    r.bx = r.cx = r.dx = 50


@services.service(0x24)
def _version(pc: PC, r: Registers) -> None:
    r.bx, r.cx = 0x0800, 0x0400  # Version 8, and a PS/2 mouse.
