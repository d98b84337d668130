"""Models the memory around a variable, which an index out of bounds reaches under {$R-}.

The globals of a module lie one after another, in the order of their declaration. Any other
variable lies alone. Beyond that every byte reads as zero, and cannot be written.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from tornei.runtime.errors import PascalError
from tornei.runtime.memory.addresses import RAW, Address, allocate
from tornei.runtime.memory.aggregates import Aggregate, Cell
from tornei.runtime.memory.scalars import Layout, Value
from tornei.runtime.memory.views import View

NOWHERE = Address(bytearray(), RAW)
_LARGEST_TYPE = 0xFFFF
_MARGIN = 1 << 96  # An Address has no negative offsets, so the first variable lies this far in.


class Region:
    """A region holds variables that lie one after another, each given by its address."""

    def __init__(self, variables: list[Address]) -> None:
        self.variables = variables
        self.starts = list(accumulate((start.room for start in variables), initial=_MARGIN))

    def pieces(self, start: int, end: int) -> Iterator[tuple[Address, int, int]]:
        """Yield the parts of `start:end` that lie in a variable, each with its own address."""
        for position in range(max(bisect_right(self.starts, start) - 1, 0), len(self.variables)):
            first, after = self.starts[position : position + 2]
            if first >= end:
                return
            low = max(start, first)
            yield self.variables[position].moved(low - first), low, min(end, after)


class _RegionLayout(Layout):
    """Reads and writes a Region. `error` is raised by a write that does not fit in it."""

    def __init__(self, error: PascalError) -> None:
        self._error = error

    def extent(self, value: Region) -> int:
        return 2 * _MARGIN

    def read(self, value: Region, start: int, end: int) -> bytes:
        data = bytearray(end - start)
        for address, low, high in value.pieces(start, end):
            data[low - start : high - start] = address.read(high - low)
        return bytes(data)

    def write(self, value: Region, start: int, data: bytes) -> Region:
        if start < value.starts[0] or start + len(data) > value.starts[-1]:
            raise self._error
        for address, low, high in value.pieces(start, start + len(data)):
            address.write(data[low - start : high - start])
        return value


class Stray(View):
    """This is a view into a Region.

    Where a value of the very same type lies, it uses that and not its bytes, since bytes would
    round a Real and lose the characters that the code page lacks.
    """

    on_access: Callable[[], None] = staticmethod(lambda: None)

    def __getitem__(self, key: Value) -> Value:
        self.on_access()
        for container, own_key in self._holders(key):
            return container[own_key]
        part = super().__getitem__(key)
        is_inside = isinstance(part, View) and part.root is self.root
        return Stray(part.root, part.shape, part.offset, part.layout) if is_inside else part

    def __setitem__(self, key: Value, value: Value) -> None:
        self.on_access()
        for container, own_key in self._holders(key):
            container[own_key] = value
            return
        super().__setitem__(key, value)

    def _holders(self, key: int | slice) -> Iterator[tuple[Value, int]]:
        """Yield the container and the key of a value that is just what this key stands for."""
        if isinstance(key, int):
            wanted = self.at(key)
            for address, _, _ in self.root.pieces(wanted.offset, wanted.offset + 1):
                for container, own_key, layout, offset in address.parts():
                    if layout is wanted.layout and not offset:
                        yield container, own_key


class _Position(NamedTuple):
    region: Region
    offset: int
    layout: Layout


class Globals:
    """Knows where each global variable, and each array or record in one, lies in its Region."""

    def __init__(self, modules: list[list[Address]]) -> None:
        self._regions = [Region(variables) for variables in modules]
        self._segments: dict[int, Region] = {}  # By the id of the variable that fills each.

    @cached_property
    def _positions(self) -> dict[int, _Position]:
        """Map the id of each list to its position.

        Assignment copies into a list, so its id lasts.
        """
        positions: dict[int, _Position] = {}
        for region in self._regions:
            for variable, start in zip(region.variables, region.starts, strict=False):
                _add_positions(positions, variable.root, _Position(region, start, variable.shape))
        return positions

    def stray(self, address: Address, layout: Layout, error: PascalError) -> Stray:
        """Return a container in which every key stands for the value at this address."""
        root, shape, offset = address.root, address.shape, address.offset
        if position := self._positions.get(id(root)):
            if isinstance(shape, Cell) and isinstance(position.layout, Aggregate):
                offset += position.layout.part(shape.key)[0]
            root, offset = position.region, position.offset + offset
        elif not isinstance(root, Region):
            root, offset = self._alone(Address(root, shape)), _MARGIN + offset
        return Stray(root, _RegionLayout(error), offset, Cell(0, layout))

    def _alone(self, variable: Address) -> Region:
        """A table for every Word had to be declared one byte short, and the heap rounded it up."""
        if variable.room != _LARGEST_TYPE:
            return Region([variable])
        return self._segments.setdefault(id(variable.root), Region([variable, allocate(1)]))


def _add_positions(positions: dict[int, _Position], value: Value, position: _Position) -> None:
    region, start, layout = position
    positions[id(value.root if isinstance(value, Address) else value)] = position
    if type(value) is list and isinstance(layout, Aggregate) and not layout.flat:
        for key in layout.keys(value, 0, layout.size):
            offset, part = layout.part(key)
            if isinstance(part, Aggregate):
                _add_positions(positions, value[key], _Position(region, start + offset, part))
