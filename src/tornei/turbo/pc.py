"""Gives the PC's memory and ports as arrays, as in `pc.mem[0xB800, 0]` and `pc.port[0x60]`."""

from collections.abc import Callable
from dataclasses import dataclass

from tornei.runtime.memory import Address, Layout
from tornei.turbo.layout import INT32, UINT8, UINT16, view
from tornei.turbo.units import system

Index = int | tuple[int, int]  # The number of a port, or a segment and an offset.


@dataclass(frozen=True)
class _Array:
    locate: Callable[..., Address]
    element: Layout

    def __getitem__(self, index: Index) -> int:
        return int(view(self._address(index), self.element).value)

    def __setitem__(self, index: Index, value: int) -> None:
        view(self._address(index), self.element).value = value

    def _address(self, index: Index) -> Address:
        return self.locate(*index) if isinstance(index, tuple) else self.locate(index)


mem, mem_w, mem_l = (_Array(system.memory_at, element) for element in (UINT8, UINT16, INT32))
port, port_w = (_Array(system.port_at, element) for element in (UINT8, UINT16))
