"""Describes a picture as boxes and curves at fixed places, in points, with y growing downwards.

Sizes are estimated from the text and never measured in a font, so that a scene is the same on
every machine.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from math import ceil, dist
from operator import mul
from typing import NamedTuple

from rich.cells import cell_len

from tornei.drawing.canvas.palette import ShapeStyle

BOX_HEIGHT = 44
SLIDE = 16 / 9
_NARROW, _WIDE = frozenset(" .,:;'!|()[]fijlrtI"), frozenset("mwMW@%…")


class Point(NamedTuple):
    x: float
    y: float

    def moved(self, dx: float, dy: float) -> "Point":
        return Point(self.x + dx, self.y + dy)


@dataclass(frozen=True)
class Box:
    at: Point  # Its centre.
    width: float
    height: float
    style: ShapeStyle
    text: str = ""
    detail: str = ""  # A second line, in smaller type.
    name: str = ""  # By which curves refer to it. Never a user's text.
    step: int | None = None  # The match with which it appears in a replay.
    flush: str = ""  # The text is centred, unless this is "l" for left or "r" for right.

    @property
    def corners(self) -> tuple[Point, Point]:
        dx, dy = self.width / 2, self.height / 2
        return self.at.moved(-dx, -dy), self.at.moved(dx, dy)

    def overlaps(self, other: "Box") -> bool:
        dx, dy = abs(self.at.x - other.at.x), abs(self.at.y - other.at.y)
        return 2 * dx < self.width + other.width and 2 * dy < self.height + other.height


@dataclass(frozen=True)
class Curve:
    points: list[Point]  # A start, then three for each cubic Bézier segment.
    style: ShapeStyle
    source: str = ""
    target: str = ""
    step: int | None = None

    def samples(self) -> Iterator[Point]:
        """Yield points along the curve, close enough that no line of text fits between two."""
        for first in range(0, len(self.points) - 1, 3):
            controls = self.points[first : first + 4]
            count = 1 + int(sum(dist(a, b) for a, b in pairwise(controls)) / 3)
            for t in (number / count for number in range(count + 1)):
                weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
                yield Point(*(sum(map(mul, weights, axis)) for axis in zip(*controls, strict=True)))


@dataclass
class Scene:
    """A scene is painted curves first, and then its boxes in order."""

    boxes: list[Box] = field(default_factory=list)
    curves: list[Curve] = field(default_factory=list)

    @property
    def corners(self) -> tuple[Point, Point]:
        points = [corner for box in self.boxes for corner in box.corners]
        points += [point for curve in self.curves for point in curve.points]
        xs, ys = [x for x, _ in points] or [0], [y for _, y in points] or [0]
        return Point(min(xs), min(ys)), Point(max(xs), max(ys))

    @property
    def size(self) -> Point:
        first, last = self.corners
        return last.moved(-first.x, -first.y)

    def has_room_for(self, box: Box) -> bool:
        """Tell whether a new box would cover no other, and no line."""
        points = (point for curve in self.curves for point in curve.samples())
        dots = (Box(point, 2, 2, box.style) for point in points)
        return not any(map(box.overlaps, chain(self.boxes, dots)))

    def add(self, other: "Scene", corner: Point, prefix: str = "") -> None:
        """Copy `other` in, with its top left at `corner` and `prefix` before its names."""
        origin, _ = other.corners
        dx, dy = corner.x - origin.x, corner.y - origin.y
        self.boxes += [
            replace(box, at=box.at.moved(dx, dy), name=box.name and prefix + box.name)
            for box in other.boxes
        ]
        for curve in other.curves:
            points = [point.moved(dx, dy) for point in curve.points]
            source, target = (name and prefix + name for name in (curve.source, curve.target))
            self.curves.append(replace(curve, points=points, source=source, target=target))


def stacked(scenes: Iterable[Scene], gap: float) -> Scene:
    """Put the scenes one under another, centred."""
    whole, top = Scene(), 0.0
    for scene in scenes:
        width, height = scene.size
        whole.add(scene, Point(-width / 2, top))
        top += height + gap
    return whole


def columns_for_a_slide(count: int, cell: Point) -> int:
    """Return the number of columns in which so many cells are drawn largest on a slide."""
    return min(
        range(1, count + 1),
        key=lambda columns: max(columns * cell.x, SLIDE * ceil(count / columns) * cell.y),
    )


def text_width(text: str, size: float) -> float:
    ems = (
        0.39 if letter in _NARROW else 0.95 if letter in _WIDE else _ems(letter) for letter in text
    )
    return size * sum(ems)


def _ems(character: str) -> float:
    return 0.72 if character.isupper() else 0.62 * cell_len(character)


def box_width(text: str, detail: str = "", least: float = BOX_HEIGHT) -> float:
    return round(max(least, text_width(text, 16.5) + 16, text_width(detail, 12) + 16))


def caption(at: Point, text: str, style: ShapeStyle, step: int | None = None) -> Box:
    width = text_width(text, style.size * (1.12 if style.bold else 1)) + style.size * 0.6
    return Box(at, width, style.size * 1.5, style, text, step=step)


def caption_beside(edge: Point, text: str, style: ShapeStyle, side: int) -> Box:
    """Place text to the right of `edge` if `side` is 1, and to the left if it is -1."""
    box = caption(edge, text, style)
    return replace(
        box, at=edge.moved(side * (box.width / 2 + 5), 0), flush="l" if side > 0 else "r"
    )


def midpoint(a: Point, b: Point) -> Point:
    return Point((a.x + b.x) / 2, (a.y + b.y) / 2)


def straight(*points: Point) -> list[Point]:
    return [points[0], *(point for a, b in pairwise(points) for point in (a, b, b))]


def flowing(*points: Point) -> list[Point]:
    """Return the Bézier points of a curve that passes through each point vertically."""
    curve = [points[0]]
    for a, b in pairwise(points):
        bend = (b.y - a.y) * 0.6
        curve += [a.moved(0, bend), b.moved(0, -bend), b]
    return curve
