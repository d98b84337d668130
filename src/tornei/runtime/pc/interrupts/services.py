"""The table in which the services of one interrupt are declared."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tornei.runtime.errors import needs_a_pc
from tornei.runtime.pc.registers import Registers

if TYPE_CHECKING:
    from tornei.runtime.pc.machine import PC

Service = Callable[["PC", Registers], None]


class Services:
    """A service's number is in AH. One that is declared with four digits is all of AX."""

    def __init__(self, interrupt: int, *, selector: str = "ah") -> None:
        self._interrupt, self._selector = interrupt, selector
        self._services: dict[int, Service] = {}

    def service(self, *numbers: int) -> Callable[[Service], Service]:
        def declare(function: Service) -> Service:
            self._services.update(dict.fromkeys(numbers, function))
            return function

        return declare

    def ignore(self, *numbers: int) -> None:
        """Declare services whose effect nothing here could show."""
        self.service(*numbers)(lambda pc, registers: None)

    def __call__(self, pc: PC, registers: Registers) -> None:
        number = getattr(registers, self._selector)
        exact = self._services.get(registers.ax) if registers.ah else None
        if not (service := exact or self._services.get(number)):
            has_parts = number and any(known >> 8 == number for known in self._services)
            shown = f"{registers.ax:04X}" if has_parts else f"{number:02X}"
            raise needs_a_pc(f"function {shown}h of interrupt {self._interrupt:02X}h")
        service(pc, registers)
