"""Declares Graph's routines that copy a part of the screen to memory and back."""

import operator
from collections.abc import Callable
from struct import Struct

from tornei.runtime.host import Host
from tornei.runtime.library import Unit
from tornei.runtime.memory import Address
from tornei.runtime.units.graph.state import drawing, graphics
from tornei.runtime.units.system.memory import reaching
from tornei.runtime.video.packing import Packing
from tornei.runtime.video.shapes import Box

unit = Unit(
    "Graph", "const NormalPut = 0; CopyPut = 0; XORPut = 1; OrPut = 2; AndPut = 3; NotPut = 4;"
)

_HEADER = Struct("<HH")  # The width and the height, each less one.
_RESERVED_BYTES, _LARGEST_SIZE = 2, 0xFFFF
_COMBINATIONS: dict[int, Callable[[int, int], int]] = {
    1: operator.xor,
    2: operator.or_,
    3: operator.and_,
}
_NOT_PUT = 4


@unit.routine("function ImageSize(x1, y1, x2, y2: Integer): Word")
def image_size(host: Host, x1: int, y1: int, x2: int, y2: int) -> int:
    state, box = graphics(host), Box.between(x1, y1, x2, y2)
    packed = Packing.of(state.canvas.mode.colors).size(box.width, box.height)
    size = _HEADER.size + packed + _RESERVED_BYTES
    return size if state.check(size <= _LARGEST_SIZE) else 0


@unit.routine("procedure GetImage(x1, y1, x2, y2: Integer; var image)")
def get_image(host: Host, x1: int, y1: int, x2: int, y2: int, image: Address | None) -> None:
    canvas, box = drawing(host).canvas, Box.between(x1, y1, x2, y2)
    if image_size(host, *box):
        packed = Packing.of(canvas.mode.colors).pack(canvas.copy(box))
        data = _HEADER.pack(box.width - 1, box.height - 1) + packed
        reaching(image, len(data)).write(data)


@unit.routine("procedure PutImage(x, y: Integer; const image; operation: Word)")
def put_image(host: Host, x: int, y: int, image: Address | None, operation: int) -> None:
    """Draw an image, unless it crosses an edge of the screen other than the bottom."""
    canvas = drawing(host).canvas
    if image is None or image.room < _HEADER.size:  # GetImage has found it too large.
        return
    box = Box(0, 0, *_HEADER.unpack(image.read(_HEADER.size))).moved(x, y)
    left, top, right, _ = box.moved(*canvas.viewport[:2])
    if not (canvas.screen.holds(left, top) and canvas.screen.holds(right, top)):
        return
    packing = Packing.of(canvas.mode.colors)
    size = _HEADER.size + packing.size(box.width, box.height)
    rows = packing.unpack(reaching(image, size).read(size)[_HEADER.size :], box.width)
    if operation == _NOT_PUT:
        whites = [bytes([canvas.max_color]) * box.width] * box.height
        rows = tuple(_combined(operator.xor, *pair) for pair in zip(rows, whites, strict=True))
    elif combine := _COMBINATIONS.get(operation):
        rows = tuple(_combined(combine, *pair) for pair in zip(rows, canvas.copy(box), strict=True))
    canvas.paste(x, y, rows)


def _combined(combine: Callable[[int, int], int], row: bytes, other: bytes) -> bytes:
    return combine(int.from_bytes(row), int.from_bytes(other)).to_bytes(len(row))
