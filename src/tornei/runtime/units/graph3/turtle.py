"""Declares Graph3's turtle."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from math import cos, radians, sin

from tornei.runtime.host import Host
from tornei.runtime.integers import wrap
from tornei.runtime.library import Unit
from tornei.runtime.units.graph3.drawing import fill_screen, graph_window
from tornei.runtime.units.graph3.state import Cga, Turtle, cga
from tornei.runtime.video.shapes import Point

unit = Unit("Graph3", "const North = 0; East = 90; South = 180; West = 270;")

_OUTLINE = ((0, 6), (135, 5), (225, 5), (0, 6))  # The bearing and distance of each corner.


def _ahead(turtle: Turtle, distance: int, bearing: int = 0) -> tuple[float, float]:
    angle = radians(turtle.heading + bearing)
    return turtle.x + distance * sin(angle), turtle.y + distance * cos(angle)


def _pixel(state: Cga, x: float, y: float) -> Point:
    window = state.canvas.clip
    return window.right // 2 + round(x), window.bottom // 2 - round(y)


def _flip_outline(state: Cga) -> None:
    """Draw a turtle that is shown, or rub it out."""
    if (turtle := state.turtle).is_shown:
        canvas = state.canvas
        corners = [_pixel(state, *_ahead(turtle, far, bearing)) for bearing, far in _OUTLINE]
        for point in {p for ends in pairwise(corners) for p in canvas.points_of_line(*ends)}:
            canvas.plot(*point, ~canvas.pixel(*point))


@contextmanager
def _step(host: Host) -> Iterator[Turtle]:
    """Take the turtle off the screen while it is changed."""
    state = cga(host, 1)
    _flip_outline(state)
    yield state.turtle
    _flip_outline(state)
    if state.turtle.delay > 0:
        host.video.pause(state.turtle.delay / 1000)


@unit.routine("procedure Forwd(distance: Integer)")
def forward(host: Host, distance: int) -> None:
    state = cga(host)
    with _step(host) as turtle:
        start = turtle.x, turtle.y
        turtle.x, turtle.y = _ahead(turtle, distance)
        ends = _pixel(state, *start), _pixel(state, turtle.x, turtle.y)
        if turtle.wraps:
            _draw_wrapped(state, *ends)
        elif turtle.pen_is_down:
            state.line(*ends, turtle.color)


def _draw_wrapped(state: Cga, start: Point, end: Point) -> None:
    """Draw a line that comes in again at the opposite edge, and bring the turtle in too."""
    turtle, width, height = state.turtle, state.canvas.clip.width, state.canvas.clip.height
    (x1, y1), (x2, y2) = start, end
    if turtle.pen_is_down:
        steps = max(abs(x2 - x1), abs(y2 - y1), 1)
        path = ((x1 + (x2 - x1) * n / steps, y1 + (y2 - y1) * n / steps) for n in range(steps + 1))
        state.paint(((round(x) % width, round(y) % height) for x, y in path), turtle.color)
    turtle.x -= x2 // width * width
    turtle.y += y2 // height * height


@unit.routine("procedure Back(distance: Integer)")
def back(host: Host, distance: int) -> None:
    forward(host, -distance)


@unit.routine("procedure SetHeading(angle: Integer)")
def set_heading(host: Host, angle: int) -> None:
    with _step(host) as turtle:
        turtle.heading = angle % 360


@unit.routine("function Heading: Integer")
def heading(host: Host) -> int:
    return cga(host).turtle.heading


@unit.routine("procedure TurnRight(angle: Integer)")
def turn_right(host: Host, angle: int) -> None:
    set_heading(host, heading(host) + angle)


@unit.routine("procedure TurnLeft(angle: Integer)")
def turn_left(host: Host, angle: int) -> None:
    turn_right(host, -angle)


@unit.routine("procedure SetPosition(x, y: Integer)")
def set_position(host: Host, x: int, y: int) -> None:
    with _step(host) as turtle:
        turtle.x, turtle.y = x, y


@unit.routine("function XCor: Integer")
def x_coordinate(host: Host) -> int:
    return wrap(round(cga(host).turtle.x), -0x8000, 0x7FFF)


@unit.routine("function YCor: Integer")
def y_coordinate(host: Host) -> int:
    return wrap(round(cga(host).turtle.y), -0x8000, 0x7FFF)


@unit.routine("procedure Home")
def home(host: Host) -> None:
    with _step(host) as turtle:
        turtle.x = turtle.y = turtle.heading = 0


@unit.routine("procedure ClearScreen")
def clear_screen(host: Host) -> None:
    with _step(host):
        fill_screen(host, 0)
    home(host)


@unit.routine("procedure TurtleWindow(x, y, width, height: Integer)")
def turtle_window(host: Host, x: int, y: int, width: int, height: int) -> None:
    """Set the window by its middle."""
    left, top = x - (width - 1) // 2, y - (height - 1) // 2
    with _step(host):
        graph_window(host, left, top, left + width - 1, top + height - 1)
    home(host)


@unit.routine("procedure ShowTurtle")
def show_turtle(host: Host) -> None:
    with _step(host) as turtle:
        turtle.is_shown = True


@unit.routine("procedure HideTurtle")
def hide_turtle(host: Host) -> None:
    with _step(host) as turtle:
        turtle.is_shown = False


@unit.routine("function TurtleThere: Boolean")
def turtle_there(host: Host) -> bool:
    state = cga(host)
    turtle = state.turtle
    return turtle.is_shown and state.canvas.clip.holds(*_pixel(state, turtle.x, turtle.y))


@unit.routine("procedure TurtleDelay(milliseconds: Integer)")
def turtle_delay(host: Host, milliseconds: int) -> None:
    cga(host).turtle.delay = milliseconds


@unit.routine("procedure SetPenColor(color: Integer)")
def set_pen_color(host: Host, color: int) -> None:
    cga(host).turtle.color = color


@unit.routine("procedure PenDown")
def pen_down(host: Host) -> None:
    cga(host).turtle.pen_is_down = True


@unit.routine("procedure PenUp")
def pen_up(host: Host) -> None:
    cga(host).turtle.pen_is_down = False


@unit.routine("procedure Wrap")
def wrap_around(host: Host) -> None:
    cga(host).turtle.wraps = True


@unit.routine("procedure NoWrap")
def no_wrap(host: Host) -> None:
    cga(host).turtle.wraps = False
