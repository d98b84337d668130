"""Gives bytes to the values that refer to something: pointers, routines, files and long strings.

Whatever is referred to gets a segment number when its bytes are first asked for. So pointers go
through Move, casts and variant records, and Seg, Ofs and Ptr work within one variable. Any other
segment is the PC's own.
"""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from functools import cached_property
from typing import TYPE_CHECKING

from tornei.runtime.errors import PascalError
from tornei.runtime.memory.addresses import Address
from tornei.runtime.memory.aggregates import Cell
from tornei.runtime.memory.scalars import Layout, Value
from tornei.runtime.memory.views import Mapped, View, address_of, typed

if TYPE_CHECKING:
    from tornei.runtime.host import Host

# Programs address the BIOS below these and the screen above them, and must not find ours there.
_SEGMENTS = {4: range(0x100, 0xA000), 8: range(0x100, 1 << 32)}


class Segments:
    """This holds the segment numbers that one run has given out."""

    def __init__(self, host: Callable[[], Host]) -> None:
        self.host = host  # A translation's changes as it starts.
        self.numbers: dict[object, int] = {}
        self.holders: dict[int, Value] = {}
        # Variant records hold their pointers as bytes, so the same ones are unpacked over and over.
        self.pointers: dict[tuple[Layout, int], Value] = {}
        self._freed: list[int] = []

    def number(self, key: object, holder: Value, size: int) -> int:
        if key not in self.numbers:
            self.numbers[key] = self._unused(_SEGMENTS[size])
            self.holders[self.numbers[key]] = holder
        return self.numbers[key]

    def address(self, segment: int, offset: int, size: int = 4) -> Address:
        if isinstance(start := self.holders.get(segment), Address):
            return start.moved(offset)
        return Address(self, MACHINE, (segment << 4 * size) + offset)

    def _unused(self, available: range) -> int:
        if len(self.holders) < len(available):
            return available[len(self.holders)]
        if not self._freed:
            self._reclaim()
        if not self._freed:
            raise PascalError(203, f"at most {len(available):,} pointers can be held as bytes")
        return self._freed.pop()

    def _reclaim(self) -> None:
        self.pointers.clear()
        for key, number in list(self.numbers.items()):
            holder = self.holders[number]
            if isinstance(holder, Address) and not holder.root:
                self._freed.append(self.numbers.pop(key))


SEGMENTS: ContextVar[Segments] = ContextVar("SEGMENTS")


def address_at(host: Host, segment: int, offset: int) -> Address:
    """Return a byte of the PC, or of the variable whose Seg this is."""
    return (SEGMENTS.get(None) or Segments(lambda: host)).address(segment, offset)


class MachineMemory(Mapped):
    """This stands for the memory of the PC itself. An offset in it is a whole far pointer."""

    def extent(self, value: Segments) -> int:
        return 1 << 32

    def read(self, value: Segments, start: int, end: int) -> bytes:
        return value.host().pc.read(start, end - start)

    def write(self, value: Segments, start: int, data: bytes) -> Segments:
        value.host().pc.write(start, data)
        return value

    def view(self, address: Address, layout: Layout) -> View:
        host: Host = address.root.host()
        return host.segments.view(address, layout)


MACHINE = MachineMemory()


class Reference(Layout):
    """This lays out a value as a segment number alone.

    `make` gives the one whose bytes are zero.
    """

    def __init__(self, size: int, alignment: int, make: Callable[[], Value], shared: bool) -> None:
        self.size, self.alignment, self._make = size, alignment, make
        self.shareable = shared
        self.blank = make() if shared else None

    def new(self) -> Value:
        return self._make()

    def encode(self, value: Value) -> bytes:
        number = SEGMENTS.get().number(id(value), value, self.alignment) if value else 0
        return number.to_bytes(self.size, "little")

    def unpack(self, data: bytes) -> Value:
        holder = SEGMENTS.get().holders.get(int.from_bytes(data, "little"))
        expected = type(self._make())
        fits = callable(holder) if expected is type(None) else isinstance(holder, expected)
        return holder if fits else self._make()


class PointerLayout(Layout):
    """This lays out a pointer.

    It asks for its target late, as a record may point to its own type.
    """

    blank = None

    def __init__(self, size: int, target: Callable[[], Layout | None]) -> None:
        self.size = self.alignment = size
        self._find_target = target

    @cached_property
    def _target(self) -> Layout | None:
        return self._find_target()

    def encode(self, value: Value) -> bytes:
        address = address_of(value, self._target) if self._target else value
        return self._number(address).to_bytes(self.size, "little")

    def unpack(self, data: bytes) -> Value:
        if not (number := int.from_bytes(data, "little")):
            return None
        segments = SEGMENTS.get()
        if (pointer := segments.pointers.get((self, number))) is None:
            address = segments.address(*divmod(number, 1 << 4 * self.size), self.size)
            pointer = typed(address, self._target) if self._target else address
            if type(address.root) is bytearray and address.root and not address.offset:
                segments.pointers[self, number] = pointer
        return pointer

    def _number(self, address: object) -> int:
        if address is None:
            return 0
        if not isinstance(address, Address):  # A translation holds a routine or a type as itself.
            return SEGMENTS.get().number(id(address), address, self.size) << 4 * self.size
        root, shape = address.root, address.shape
        if shape is MACHINE:
            return address.offset
        key = id(root), shape.key if isinstance(shape, Cell) else None
        segment = SEGMENTS.get().number(key, Address(root, shape), self.size)
        return ((segment << 4 * self.size) + address.offset) % (1 << 8 * self.size)
