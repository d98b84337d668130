"""Declares Graph3's modes, colours and figures."""

from struct import Struct

from tornei.runtime.host import Host
from tornei.runtime.library import Unit
from tornei.runtime.memory import Address
from tornei.runtime.units.graph3.state import BY_TABLE, Turtle, cga
from tornei.runtime.units.system.memory import reaching
from tornei.runtime.video.canvas import Canvas
from tornei.runtime.video.modes import CGA_PALETTES, EGA_REGISTERS, MODES
from tornei.runtime.video.packing import Packing
from tornei.runtime.video.shapes import Box, Ellipse

unit = Unit("Graph3")

_COLOR, _BLACK_AND_WHITE, _HIGH_RESOLUTION = MODES[4], MODES[5], MODES[6]
_COLOR_PALETTES = (*CGA_PALETTES[2:], *CGA_PALETTES[:2])  # The dim ones come first here.
_BLACK_AND_WHITE_PALETTES = ((0, 1, 4, 7), (0, 9, 12, 15))  # As a colour monitor showed them.
_HEADER = Struct("<HHH")  # The bits of a pixel, the width and the height.


def _enter(host: Host, number: int) -> None:
    mode, state = MODES[number], cga(host)
    host.video.set_mode(mode)
    state.canvas, state.turtle = Canvas(mode, host.video.pages[0]), Turtle()
    palette(host, 0)


@unit.routine("procedure GraphColorMode")
def graph_color_mode(host: Host) -> None:
    _enter(host, _COLOR.number)


@unit.routine("procedure GraphMode", "procedure Graphics")  # GRAPH.P gives the code both names.
def graph_mode(host: Host) -> None:
    _enter(host, _BLACK_AND_WHITE.number)


@unit.routine("procedure HiRes")
def high_resolution(host: Host) -> None:
    _enter(host, _HIGH_RESOLUTION.number)


@unit.routine("procedure Palette(number: Integer)")
def palette(host: Host, number: int) -> None:
    if (mode := host.video.mode) in (_COLOR, _BLACK_AND_WHITE):
        palettes = _COLOR_PALETTES if mode == _COLOR else _BLACK_AND_WHITE_PALETTES
        host.video.registers[1:4] = (EGA_REGISTERS[c] for c in palettes[number % len(palettes)][1:])


@unit.routine("procedure GraphBackground(color: Integer)", "procedure HiResColor(color: Integer)")
def set_free_color(host: Host, color: int) -> None:
    """Set the CGA's one free colour: the background, or in high resolution the foreground."""
    host.video.registers[host.video.mode == _HIGH_RESOLUTION] = EGA_REGISTERS[color & 15]


@unit.routine("procedure ColorTable(c0, c1, c2, c3: Integer)")
def color_table(host: Host, *colors: int) -> None:
    cga(host).color_table = tuple(color & 3 for color in colors)


@unit.routine("procedure GraphWindow(x1, y1, x2, y2: Integer)")
def graph_window(host: Host, x1: int, y1: int, x2: int, y2: int) -> None:
    canvas = cga(host).canvas
    if window := Box.between(x1, y1, x2, y2).within(canvas.screen):
        canvas.set_viewport(window)


@unit.routine("procedure Plot(x, y, color: Integer)")
def plot(host: Host, x: int, y: int, color: int) -> None:
    state = cga(host)
    if color == BY_TABLE:
        color = state.color_table[state.canvas.pixel(x, y)]
    state.canvas.plot(x, y, color)


@unit.routine("function GetDotColor(x, y: Integer): Integer")
def get_dot_color(host: Host, x: int, y: int) -> int:
    canvas = cga(host).canvas
    return canvas.pixel(x, y) if canvas.clip.holds(x, y) else -1


@unit.routine("procedure Draw(x1, y1, x2, y2, color: Integer)")
def draw(host: Host, x1: int, y1: int, x2: int, y2: int, color: int) -> None:
    cga(host, 2).line((x1, y1), (x2, y2), color)


@unit.routine("procedure Circle(x, y, radius, color: Integer)")
def circle(host: Host, x: int, y: int, radius: int, color: int) -> None:
    radius = abs(radius)
    cga(host, 5).paint(Ellipse(x, y, radius, radius).outline() if radius else [(x, y)], color)


@unit.routine("procedure Arc(x, y, angle, radius, color: Integer)")
def arc(host: Host, x: int, y: int, angle: int, radius: int, color: int) -> None:
    """Set out upwards from the point, and turn clockwise for a positive angle."""
    radius, sweep = abs(radius) or 1, min(abs(angle), 360)
    centre, start = (x + radius, 180 - sweep) if angle > 0 else (x - radius, 0)
    cga(host, 5).paint(Ellipse(centre, y, radius, radius).outline(start, sweep), color)


@unit.routine("procedure FillScreen(color: Integer)")
def fill_screen(host: Host, color: int) -> None:
    state = cga(host, 20)
    canvas = state.canvas
    host.video.end_frame()
    if color == BY_TABLE:
        _paste_by_table(host, 0, 0, canvas.copy(canvas.clip))
    else:
        canvas.fill_box(canvas.clip, canvas.brush(color))


@unit.routine("procedure FillShape(x, y, fill, border: Integer)")
def fill_shape(host: Host, x: int, y: int, fill: int, border: int) -> None:
    canvas = cga(host, 20).canvas
    canvas.fill(canvas.region(x, y, border & canvas.max_color), canvas.brush(fill))


@unit.routine("procedure Pattern(const rows)")
def pattern(host: Host, rows: Address | None) -> None:
    cga(host).pattern = reaching(rows, 8).read(8)


@unit.routine("procedure FillPattern(x1, y1, x2, y2, color: Integer)")
def fill_pattern(host: Host, x1: int, y1: int, x2: int, y2: int, color: int) -> None:
    """Repeat the pattern from the lower left corner. Its clear bits leave the screen alone."""
    state, whole = cga(host, 20), Box.between(x1, y1, x2, y2)
    if box := whole.within(state.canvas.clip):
        rows = ((y, state.pattern[whole.bottom - y & 7]) for y in range(box.top, box.bottom + 1))
        columns = range(box.left, box.right + 1)
        lit = ((x, y) for y, bits in rows for x in columns if bits >> (x - whole.left & 7) & 1)
        state.paint(lit, color)


@unit.routine("procedure GetPic(var buffer; x1, y1, x2, y2: Integer)")
def get_picture(host: Host, buffer: Address | None, x1: int, y1: int, x2: int, y2: int) -> None:
    canvas, box = cga(host, 2).canvas, Box.between(x1, y1, x2, y2)
    packing = Packing.of(canvas.mode.colors)
    target = reaching(buffer, _HEADER.size + packing.size(box.width, box.height))
    header = _HEADER.pack(packing.bits, box.width & 0xFFFF, box.height & 0xFFFF)
    target.write(header + packing.pack(canvas.copy(box)[::-1]))


@unit.routine("procedure PutPic(const buffer; x, y: Integer)")
def put_picture(host: Host, buffer: Address | None, x: int, y: int) -> None:
    """Draw a picture with its lower left corner at the point, in the colours of ColorTable."""
    _, width, height = _HEADER.unpack(reaching(buffer, _HEADER.size).read(_HEADER.size))
    packing = Packing.of(cga(host, 2).canvas.mode.colors)
    if size := packing.size(width, height):
        data = reaching(buffer, _HEADER.size + size).moved(_HEADER.size).read(size)
        _paste_by_table(host, x, y + 1 - height, [*reversed(packing.unpack(data, width))])


def _paste_by_table(host: Host, x: int, y: int, rows: list[bytes]) -> None:
    state = cga(host)
    table = bytes(color & state.canvas.max_color for color in state.color_table).ljust(256, b"\0")
    state.canvas.paste(x, y, (row.translate(table) for row in rows))
