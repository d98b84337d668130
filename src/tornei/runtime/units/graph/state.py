"""What Graph remembers between calls."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from tornei.runtime.errors import PascalError
from tornei.runtime.host import Host
from tornei.runtime.video.canvas import SOLID_FILL, SOLID_LINE, Brush, Canvas
from tornei.runtime.video.modes import Mode
from tornei.runtime.video.shapes import Point

NO_INIT_GRAPH, INVALID_DRIVER, INVALID_MODE, ERROR, INVALID_FONT_NUMBER = -1, -4, -10, -11, -14
THICK = 3
_NO_MODE = Mode(0, 0, 0, 16)  # Until InitGraph there are no pixels.


class GraphMode(NamedTuple):
    name: str
    mode: Mode
    x_aspect: int = 10_000  # A pixel's width, where its height is 10,000.
    cga_palette: int | None = None


class Driver(NamedTuple):
    name: str
    modes: dict[int, GraphMode]


@dataclass
class Style:
    """These are the settings that GraphDefaults resets."""

    color: int
    fill_color: int
    background: int = 0
    position: Point = (0, 0)
    line_style: int = 0
    user_line: int = 0
    line_pattern: int = SOLID_LINE
    thickness: int = 1
    xor: bool = False
    fill_style: int = 1
    fill_pattern: bytes = SOLID_FILL
    user_fill: bytes = SOLID_FILL
    font: int = 0
    direction: int = 0
    size: int = 1
    user_size: tuple[int, int, int, int] = (1, 1, 1, 1)
    justification: tuple[int, int] = (0, 2)


@dataclass
class Graphics:
    canvas: Canvas = field(default_factory=lambda: Canvas(_NO_MODE, bytearray()))
    style: Style = field(default_factory=lambda: Style(0, 0))
    driver: Driver | None = None  # None before InitGraph and after CloseGraph.
    mode_number: int = 0
    result: int = 0  # For GraphResult.
    aspect: tuple[int, int] = (10_000, 10_000)
    last_arc: tuple[int, ...] = (0,) * 6
    user_drivers: list[Driver] = field(default_factory=list)
    detected_driver: int = 0  # A user's driver that came with a function to detect it.

    @property
    def brush(self) -> Brush:
        return self.canvas.brush(self.style.fill_color, self.style.fill_pattern)

    def check(self, is_valid: object, error: int = ERROR) -> bool:
        """Leave an error for GraphResult unless the arguments are valid, and say if they are."""
        if not is_valid:
            self.result = error
        return bool(is_valid)

    def line(self, start: Point, end: Point, *, solid: bool = False, xor: bool = False) -> None:
        """Draw in the current style. A thick line is three, side by side."""
        style, draw = self.style, self.canvas.line
        pattern = SOLID_LINE if solid else style.line_pattern
        draw(start, end, style.color, pattern, xor=xor)
        if style.thickness == THICK:
            (x1, y1), (x2, y2) = start, end
            is_steep = abs(y2 - y1) > abs(x2 - x1)
            for dx, dy in ((-1, 0), (1, 0)) if is_steep else ((0, -1), (0, 1)):
                draw((x1 + dx, y1 + dy), (x2 + dx, y2 + dy), style.color, pattern, xor=xor)


def graphics(host: Host) -> Graphics:
    found: Graphics | None = host.settings.get("graph")
    return found or host.settings.setdefault("graph", Graphics())


def drawing(host: Host, milliseconds: float = 0.1) -> Graphics:
    """Return the state for a routine that needs the screen, and would keep a PC busy this long."""
    state = graphics(host)
    if not state.driver:
        raise PascalError(1, "graphics are not initialized: call InitGraph first")
    host.video.spend(milliseconds / 1000)
    return state
