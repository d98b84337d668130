"""Draws the balance and the known order in characters, with Braille dots for slanting lines."""

from collections import defaultdict
from itertools import pairwise

from rich.text import Text

from tornei.drawing.canvas.layers import Layers, Vertex
from tornei.symbolic.optimum import PartialOrder
from tornei.tracing.items import letter
from tornei.tracing.known import bits

Cell = tuple[int, int]  # A column and a row.

BALANCE_HEIGHT = 8
OBJECT, CHOSEN = "bold reverse", "bold black on #ffe066"
HEAVIER, LIGHTER = "bold black on #66d9e8", "bold black on #ffc078"
_BRAILLE = 0x2800
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # By column and row, in one cell.
_ARM = 11
_BOX_WIDTH = 30  # In the points of `Layers`.


class _Sketch:
    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._dots: dict[Cell, int] = defaultdict(int)
        self._characters: dict[Cell, tuple[str, str]] = {}

    def line(self, start: Cell, end: Cell) -> None:
        (x, y), (dx, dy) = start, (2 * (end[0] - start[0]), 4 * (end[1] - start[1]))
        steps = max(abs(dx), abs(dy), 1)
        for step in range(steps + 1):
            column, across = divmod(round(2 * x + dx * step / steps), 2)
            row, down = divmod(round(4 * y + 1 + dy * step / steps), 4)
            self._dots[column, row] |= _DOTS[across][down]

    def write(self, middle: Cell, text: str, style: str = "") -> None:
        for column, character in enumerate(text, middle[0] - len(text) // 2):
            self._characters[column, middle[1]] = character, style

    def text(self) -> Text:
        dots = {cell: (chr(_BRAILLE + mask), "") for cell, mask in self._dots.items()}
        cells = dots | self._characters
        lines = (
            Text.assemble(*(cells.get((column, row), " ") for column in range(self._width)))
            for row in range(self._height)
        )
        return Text("\n", no_wrap=True, overflow="crop").join(lines)


def balance(pans: list[int], heavier: int | None, width: int) -> Text:
    """Draw the balance with up to two objects, tilted if one is known to be the heavier."""
    sketch, middle = _Sketch(width, BALANCE_HEIGHT), width // 2
    tilt = 0 if heavier is None else 1 if heavier == pans[1] else -1
    ends = [(middle + side * _ARM, 1 + side * tilt) for side in (-1, 1)]
    sketch.line(*ends)
    for row, glyphs in enumerate(["●", *"┃" * (BALANCE_HEIGHT - 3), "━━━━┻━━━━"], 1):
        sketch.write((middle, row), glyphs)
    for x, y in ends:
        sketch.line((x, y), (x - 4, y + 3))
        sketch.line((x, y), (x + 4, y + 3))
        sketch.write((x, y + 4), "╰───────╯")
    for (x, y), item in zip(ends, pans, strict=False):
        style = CHOSEN if heavier is None else HEAVIER if item == heavier else LIGHTER
        sketch.write((x, y + 3), f" {letter(item)} ", style)
    return sketch.text()


def diagram(order: PartialOrder, styles: dict[int, str], width: int, height: int) -> Text:
    """Draw the Hasse diagram, with each object above those that it is known to outweigh."""
    vertices, paths = _layout(order)
    xs = [vertex.x for path in [vertices, *paths] for vertex in path]
    scale = min(0.16, (width - 4) / (max(xs) - min(xs) or 1))
    pitch = max(1, min(4, (height - 1) // (max(vertex.row for vertex in vertices) or 1)))

    def cell(vertex: Vertex) -> Cell:
        return width // 2 + round((vertex.x - (min(xs) + max(xs)) / 2) * scale), vertex.row * pitch

    sketch = _Sketch(width, height)
    for path in paths:
        for start, end in pairwise(map(cell, path)):
            sketch.line(start, end)
    for item, vertex in enumerate(vertices):
        sketch.write(cell(vertex), f" {letter(item)} ", styles.get(item, OBJECT))
    return sketch.text()


def _layout(order: PartialOrder) -> tuple[list[Vertex], list[list[Vertex]]]:
    """Return a vertex for each object, and the path of each line between two."""
    items = range(len(order.below))

    def level(item: int) -> int:
        return max((1 + level(upper) for upper in bits(order.above[item])), default=0)

    layers = Layers()
    vertices = [layers.add(level(item), _BOX_WIDTH) for item in items]
    paths = [
        layers.route(vertices[upper], vertices[lower])
        for upper in items
        for lower in bits(order.below[upper])
        if not order.below[upper] & order.above[lower]
    ]
    # Those that share a loser stand together, and each has room for the lines that leave it.
    tops = [item for item in items if not order.above[item]]
    for top in tops:
        vertices[top].width *= max(1, sum(path[0] is vertices[top] for path in paths))
    tops.sort(key=lambda top: min(bits(order.below[top]), default=top))
    layers.line_up([[vertices[top] for top in tops]])
    layers.settle()
    return vertices, paths
