"""Which pixels make up a line, an ellipse or a polygon. The y axis points down.

Where a figure passes midway between two pixels, the choice is the one in screenshots of Turbo
Pascal.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, cos, degrees, floor, radians, sin
from typing import NamedTuple

Point = tuple[int, int]
Span = tuple[int, int, int]  # A row, and its first and last columns.


class Box(NamedTuple):
    """A rectangle that includes its edges."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def between(cls, x1: int, y1: int, x2: int, y2: int) -> "Box":
        return cls(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))

    @property
    def width(self) -> int:
        return self.right + 1 - self.left

    @property
    def height(self) -> int:
        return self.bottom + 1 - self.top

    def holds(self, x: int, y: int) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def within(self, other: "Box") -> "Box | None":
        """Return the part that another box has too, if there is one."""
        part = Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
        return part if part.width > 0 and part.height > 0 else None

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)


def clipped_line(x1: int, y1: int, x2: int, y2: int, box: Box) -> tuple[int, int, int, int] | None:
    """Move the ends of a line to where it enters and leaves a box, if it meets the box."""
    left, top, right, bottom = box
    dx, dy = x2 - x1, y2 - y1
    for _ in range(5):  # Each end moves at most twice, unless the line passes just by a corner.
        if max(x1, x2) < left or min(x1, x2) > right or max(y1, y2) < top or min(y1, y2) > bottom:
            return None
        if box.holds(x1, y1):
            if box.holds(x2, y2):
                return x1, y1, x2, y2
            x1, y1, x2, y2 = x2, y2, x1, y1
        if (edge := min(max(x1, left), right)) != x1:
            x1, y1 = edge, y1 + int((edge - x1) * dy / dx)
        else:
            edge = min(max(y1, top), bottom)
            x1, y1 = x1 + int((edge - y1) * dx / dy), edge
    return None


def line_offsets(x1: int, y1: int, x2: int, y2: int, width: int) -> Sequence[int]:
    """Return Bresenham's line, as offsets into a page of this width."""
    if (y2, x2) < (y1, x1):
        x1, y1, x2, y2 = x2, y2, x1, y1
    start, dx, dy, sideways = y1 * width + x1, abs(x2 - x1), y2 - y1, 1 if x2 >= x1 else -1
    steps, turns, step, turn = (dx, dy, sideways, width) if dx > dy else (dy, dx, width, sideways)
    straight = range(start, start + step * (steps + 1), step)
    if not turns:
        return straight
    half = steps // 2
    return [at + (n * turns + half) // steps * turn for n, at in enumerate(straight)]


@lru_cache(maxsize=256)
def _quadrant(x_radius: int, y_radius: int) -> tuple[Point, ...]:
    """Return a quarter of an ellipse by the midpoint method, from its top to its side."""
    a, b = x_radius**2, y_radius**2
    x, y, points = 0, y_radius, []
    while b * x < a * y:
        points.append((x, y))
        x += 1
        y -= 4 * b * x * x + a * (2 * y - 1) ** 2 >= 4 * a * b
    while y >= 0:
        points.append((x, y))
        y -= 1
        x += b * (2 * x + 1) ** 2 + 4 * a * y * y <= 4 * a * b
    points += [(beyond, 0) for beyond in range(points[-1][0] + 1, x_radius + 1)]  # If it is flat.
    return tuple(points)


class Ellipse(NamedTuple):
    """Its angles are in degrees, anticlockwise from three o'clock, before it is squashed."""

    x: int
    y: int
    x_radius: int
    y_radius: int

    def at(self, angle: int) -> Point:
        across, up = self.x_radius * cos(radians(angle)), self.y_radius * sin(radians(angle))
        return self.x + floor(round(across, 6)), self.y - floor(round(up, 6))

    def outline(self, start: int = 0, sweep: int = 360) -> list[Point]:
        quadrant = _quadrant(self.x_radius, self.y_radius)
        centre_x, centre_y, x_radius, y_radius = self
        points = [(x * i, y * j) for i in (1, -1) for j in (1, -1) for x, y in quadrant]
        if sweep < 360:
            angles = (degrees(atan2(y * x_radius, x * y_radius)) for x, y in points)
            pairs = zip(points, angles, strict=True)
            points = [point for point, angle in pairs if (angle - start) % 360 <= sweep]
        return [(centre_x + x, centre_y - y) for x, y in points]

    def corners(self, start: int, sweep: int) -> list[Point]:
        """Return a point for each degree of an arc."""
        return [*map(self.at, range(start, start + sweep + 1))]

    def spans(self) -> Iterator[Span]:
        reach = {y: x for x, y in _quadrant(self.x_radius, self.y_radius)}
        for y in range(-self.y_radius, self.y_radius + 1):
            yield self.y + y, self.x - reach[abs(y)], self.x + reach[abs(y)]

    def sector_spans(self, start: int, sweep: int, box: Box) -> Iterator[Span]:
        """Yield the inside of a sector: the part of the ellipse that is within a larger wedge."""
        reach = {y: (first, last) for y, first, last in self.spans()}
        larger = Ellipse(self.x, self.y, 3 * self.x_radius, 3 * self.y_radius)
        wedge = [
            (self.x, self.y),
            *map(larger.at, [*range(start, start + sweep, 45), start + sweep]),
        ]
        for y, first, last in polygon_spans(wedge, box):
            left, right = reach.get(y, (1, 0))  # A row beyond the ellipse is empty.
            first, last = max(first, left), min(last, right)
            if first <= last:
                yield y, first, last


def polygon_spans(corners: Sequence[Point], box: Box) -> Iterator[Span]:
    """Yield the inside of a polygon by the even-odd rule, on the rows of a box."""
    crossings: dict[int, list[int]] = defaultdict(list)
    for (x1, y1), (x2, y2) in pairwise([*corners, *corners[:1]]):
        for y in range(max(min(y1, y2), box.top), min(max(y1, y2), box.bottom + 1)):
            crossings[y].append(round(x1 + (y - y1) * (x2 - x1) / (y2 - y1)))
    for y, columns in crossings.items():
        columns.sort()
        yield from ((y, *pair) for pair in zip(columns[::2], columns[1::2], strict=True))
