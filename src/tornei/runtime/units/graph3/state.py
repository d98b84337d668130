"""What Graph3 remembers between calls."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tornei.runtime.host import Host
from tornei.runtime.video.canvas import Canvas
from tornei.runtime.video.modes import MODES
from tornei.runtime.video.shapes import Point

BY_TABLE = -1  # This colour changes each pixel as ColorTable says.


@dataclass
class Turtle:
    """Its position counts from the middle of the window, with y upwards."""

    color: int = 3
    x: float = 0
    y: float = 0
    heading: int = 0  # In degrees, clockwise from north.
    pen_is_down: bool = True
    wraps: bool = False
    delay: int = 0
    is_shown: bool = False


@dataclass
class Cga:
    canvas: Canvas
    turtle: Turtle = field(default_factory=Turtle)
    color_table: tuple[int, ...] = (0, 1, 2, 3)
    pattern: bytes = bytes(8)

    def paint(self, points: Iterable[Point], color: int) -> None:
        canvas = self.canvas
        if color == BY_TABLE:
            for point in set(points):
                canvas.plot(*point, self.color_table[canvas.pixel(*point)])
        else:
            canvas.plot_all(points, color)

    def line(self, start: Point, end: Point, color: int) -> None:
        if color == BY_TABLE:
            self.paint(self.canvas.points_of_line(start, end), color)
        else:
            self.canvas.line(start, end, color)


def cga(host: Host, milliseconds: float = 0) -> Cga:
    """Return the state. Until a mode is set, its canvas is a page that nobody sees."""
    if "graph3" not in host.settings:
        mode = MODES[4]
        host.settings["graph3"] = Cga(Canvas(mode, bytearray(mode.width * mode.height)))
    if milliseconds:
        host.video.spend(milliseconds / 1000)
    state: Cga = host.settings["graph3"]
    return state
