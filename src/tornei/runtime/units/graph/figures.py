"""Declares Graph's routines that draw pixels, lines, curves and fills, and their styles."""

from itertools import pairwise
from struct import iter_unpack

from tornei.runtime.host import Host
from tornei.runtime.library import Inline, Unit
from tornei.runtime.memory import Address
from tornei.runtime.units.graph.state import THICK, Graphics, drawing, graphics
from tornei.runtime.units.graph.viewports import move_by
from tornei.runtime.units.system.memory import reaching
from tornei.runtime.video.canvas import SOLID_LINE
from tornei.runtime.video.shapes import Box, Ellipse, Point, polygon_spans

unit = Unit(
    "Graph",
    """
    const
      SolidLn = 0; DottedLn = 1; CenterLn = 2; DashedLn = 3; UserBitLn = 4;
      NormWidth = 1; ThickWidth = 3; TopOn = True; TopOff = False;
      EmptyFill = 0; SolidFill = 1; LineFill = 2; LtSlashFill = 3; SlashFill = 4; BkSlashFill = 5;
      LtBkSlashFill = 6; HatchFill = 7; XHatchFill = 8; InterleaveFill = 9; WideDotFill = 10;
      CloseDotFill = 11; UserFill = 12;
    type
      PointType = record X, Y: Integer end;
      LineSettingsType = record LineStyle, Pattern, Thickness: Word end;
      FillSettingsType = record Pattern, Color: Word end;
      FillPatternType = array[1..8] of Byte;
      ArcCoordsType = record X, Y, XStart, YStart, XEnd, YEnd: Integer end;
    """,
)

_LINE_PATTERNS = (SOLID_LINE, 0xCCCC, 0xFC78, 0xF8F8)
_FILL_PATTERNS = tuple(
    bytes.fromhex(rows)
    for rows in (
        "0000000000000000",
        "ffffffffffffffff",
        "ffff0000ffff0000",
        "0102040810204080",
        "e0c183070e1c3870",
        "f0783c1e0f87c3e1",
        "a5d269b45a2d964b",
        "ff888888ff888888",
        "8142241818244281",
        "cc33cc33cc33cc33",
        "8000080080000800",
        "8800220088002200",
    )
)
_USER_FILL = len(_FILL_PATTERNS)
_FILLING_MILLISECONDS = 2
_LARGEST_RADIUS = 0x7FFF  # A larger one is a negative Integer that was passed as a Word.
_STORE_PIXEL = Inline(
    lambda host: graphics(host).canvas,
    """
if (offset := state.starts[y] + state.columns[x]) >= 0:
    state.page[offset] = color & state.max_color
else:
    call
""",
)


@unit.routine("procedure PutPixel(x, y: Integer; color: Word)", inline=_STORE_PIXEL)
def put_pixel(host: Host, x: int, y: int, color: int) -> None:
    drawing(host, 0).canvas.plot(x, y, color)


@unit.routine("function GetPixel(x, y: Integer): Word")
def get_pixel(host: Host, x: int, y: int) -> int:
    return graphics(host).canvas.pixel(x, y)


@unit.routine("procedure SetLineStyle(style, pattern, thickness: Word)")
def set_line_style(host: Host, number: int, pattern: int, thickness: int) -> None:
    state = graphics(host)
    style, patterns = state.style, (*_LINE_PATTERNS, pattern)
    if state.check(number < len(patterns)):
        style.line_style, style.user_line, style.thickness = number, pattern, thickness
        style.line_pattern = patterns[number]


@unit.routine("procedure GetLineSettings(var settings: LineSettingsType)")
def get_line_settings(host: Host, settings: list[int]) -> None:
    style = graphics(host).style
    settings[:] = style.line_style, style.user_line, style.thickness


@unit.routine("procedure SetWriteMode(mode: Integer)")
def set_write_mode(host: Host, mode: int) -> None:
    graphics(host).style.xor = bool(mode & 1)


@unit.routine("procedure SetFillStyle(pattern, color: Word)")
def set_fill_style(host: Host, number: int, color: int) -> None:
    state = graphics(host)
    style = state.style
    if state.check(number <= _USER_FILL):
        style.fill_style, style.fill_color = number, color
        style.fill_pattern = (*_FILL_PATTERNS, style.user_fill)[number]


@unit.routine("procedure SetFillPattern(pattern: FillPatternType; color: Word)")
def set_fill_pattern(host: Host, pattern: list[int], color: int) -> None:
    graphics(host).style.user_fill = bytes(pattern[-8:])
    set_fill_style(host, _USER_FILL, color)


@unit.routine("procedure GetFillSettings(var settings: FillSettingsType)")
def get_fill_settings(host: Host, settings: list[int]) -> None:
    style = graphics(host).style
    settings[:] = style.fill_style, style.fill_color


@unit.routine("procedure GetFillPattern(var pattern: FillPatternType)")
def get_fill_pattern(host: Host, pattern: list[int]) -> None:
    pattern[-8:] = graphics(host).style.user_fill


def _join(state: Graphics, *corners: Point, xor: bool = False) -> None:
    for start, end in pairwise(corners):
        state.line(start, end, xor=xor)


def _corners(box: Box) -> list[Point]:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


@unit.routine("procedure Line(x1, y1, x2, y2: Integer)")
def line(host: Host, x1: int, y1: int, x2: int, y2: int) -> None:
    state = drawing(host)
    state.line((x1, y1), (x2, y2), xor=state.style.xor)


@unit.routine("procedure LineTo(x, y: Integer)")
def line_to(host: Host, x: int, y: int) -> None:
    style = graphics(host).style
    line(host, *style.position, x, y)
    style.position = x, y


@unit.routine("procedure LineRel(dx, dy: Integer)")
def line_by(host: Host, dx: int, dy: int) -> None:
    style = graphics(host).style
    start = style.position
    move_by(host, dx, dy)
    line(host, *start, *style.position)


@unit.routine("procedure Rectangle(x1, y1, x2, y2: Integer)")
def rectangle(host: Host, x1: int, y1: int, x2: int, y2: int) -> None:
    state = drawing(host)
    _join(state, *_corners(Box(x1, y1, x2, y2)), xor=state.style.xor)


@unit.routine("procedure Bar(x1, y1, x2, y2: Integer)")
def bar(host: Host, x1: int, y1: int, x2: int, y2: int) -> None:
    state = drawing(host)
    state.canvas.fill_box(Box.between(x1, y1, x2, y2), state.brush)


@unit.routine("procedure Bar3D(x1, y1, x2, y2: Integer; depth: Word; top: Boolean)")
def bar_3d(host: Host, x1: int, y1: int, x2: int, y2: int, depth: int, has_top: bool) -> None:
    state = drawing(host)
    left, top, right, bottom = box = Box.between(x1, y1, x2, y2)
    state.canvas.fill_box(box, state.brush)
    _join(state, *_corners(box))
    if depth:
        rise = depth * 3 // 4
        far_corner = right + depth, top - rise
        _join(state, (right, bottom), (right + depth, bottom - rise), far_corner)
        if has_top:
            _join(state, (left, top), (left + depth, top - rise), far_corner, (right, top))


def _points(count: int, address: Address | None) -> list[Point]:
    return [*iter_unpack("<hh", reaching(address, 4 * count).read(4 * count))]


@unit.routine("procedure DrawPoly(count: Word; const points)")
def draw_polygon(host: Host, count: int, points: Address | None) -> None:
    state = drawing(host)
    _join(state, *_points(count, points), xor=state.style.xor)


@unit.routine("procedure FillPoly(count: Word; const points)")
def fill_polygon(host: Host, count: int, points: Address | None) -> None:
    state, corners = drawing(host, _FILLING_MILLISECONDS), _points(count, points)
    state.canvas.fill(polygon_spans(corners, state.canvas.clip), state.brush)
    _join(state, *corners, *corners[:1])


@unit.routine("procedure FloodFill(x, y: Integer; border: Word)")
def flood_fill(host: Host, x: int, y: int, border: int) -> None:
    state = drawing(host, _FILLING_MILLISECONDS)
    state.canvas.fill(state.canvas.region(x, y, border & state.canvas.max_color), state.brush)


def _y_radius(host: Host, radius: int) -> int:
    x_aspect, y_aspect = graphics(host).aspect
    return radius * x_aspect // y_aspect


def _ellipse(x: int, y: int, x_radius: int, y_radius: int) -> Ellipse | None:
    if max(x_radius, y_radius) > _LARGEST_RADIUS:
        return None
    return Ellipse(x, y, x_radius or 1, y_radius or 1)


def _arc(state: Graphics, figure: Ellipse, start: int, end: int) -> None:
    sweep = 360 if end - start >= 360 else (end - start) % 360
    state.last_arc = (figure.x, figure.y, *figure.at(start), *figure.at(end))
    if state.style.thickness == THICK:
        for ends in pairwise(figure.corners(start, sweep)):
            state.line(*ends, solid=True)
    else:
        state.canvas.plot_all(figure.outline(start, sweep), state.style.color)


@unit.routine("procedure Ellipse(x, y: Integer; start, stop, xRadius, yRadius: Word)")
def ellipse(host: Host, x: int, y: int, start: int, end: int, x_radius: int, y_radius: int) -> None:
    if figure := _ellipse(x, y, x_radius, y_radius):
        _arc(drawing(host), figure, start, end)


@unit.routine("procedure Arc(x, y: Integer; start, stop, radius: Word)")
def arc(host: Host, x: int, y: int, start: int, end: int, radius: int) -> None:
    ellipse(host, x, y, start, end, radius, _y_radius(host, radius))


@unit.routine("procedure Circle(x, y: Integer; radius: Word)")
def circle(host: Host, x: int, y: int, radius: int) -> None:
    arc(host, x, y, 0, 360, radius)


@unit.routine("procedure GetArcCoords(var coordinates: ArcCoordsType)")
def get_arc_coordinates(host: Host, coordinates: list[int]) -> None:
    coordinates[:] = ((value + 0x8000) % 0x10000 - 0x8000 for value in graphics(host).last_arc)


@unit.routine("procedure FillEllipse(x, y: Integer; xRadius, yRadius: Word)")
def fill_ellipse(host: Host, x: int, y: int, x_radius: int, y_radius: int) -> None:
    state = drawing(host, _FILLING_MILLISECONDS)
    if figure := _ellipse(x, y, x_radius, y_radius):
        state.canvas.fill(figure.spans(), state.brush)
        _arc(state, figure, 0, 360)


@unit.routine("procedure Sector(x, y: Integer; start, stop, xRadius, yRadius: Word)")
def sector(host: Host, x: int, y: int, start: int, end: int, x_radius: int, y_radius: int) -> None:
    """Fill from the smaller angle to the larger, whichever comes first."""
    state = drawing(host, _FILLING_MILLISECONDS)
    if figure := _ellipse(x, y, x_radius, y_radius):
        start, end = sorted(angle if angle == 360 else angle % 360 for angle in (start, end))
        state.canvas.fill(figure.sector_spans(start, end - start, state.canvas.clip), state.brush)
        _arc(state, figure, start, end)
        _join(state, figure.at(start), (x, y), figure.at(end))


@unit.routine("procedure PieSlice(x, y: Integer; start, stop, radius: Word)")
def pie_slice(host: Host, x: int, y: int, start: int, end: int, radius: int) -> None:
    sector(host, x, y, start, end, radius, _y_radius(host, radius))
