"""Declares Graph's routines that draw text, in the 8×8 font or a stroked one."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

from tornei.runtime.host import Host
from tornei.runtime.library import Unit
from tornei.runtime.units.graph.state import INVALID_FONT_NUMBER, Style, drawing, graphics
from tornei.runtime.units.graph.viewports import move_by
from tornei.runtime.video.canvas import Canvas
from tornei.runtime.video.fonts import bitmap
from tornei.runtime.video.shapes import Box, Point
from tornei.runtime.video.strokes import STROKED_FONTS, glyph

unit = Unit(
    "Graph",
    """
    const
      DefaultFont = 0; TriplexFont = 1; SmallFont = 2; SansSerifFont = 3; GothicFont = 4;
      HorizDir = 0; VertDir = 1; UserCharSize = 0;
      LeftText = 0; CenterText = 1; RightText = 2; BottomText = 0; TopText = 2;
    type TextSettingsType = record Font, Direction, CharSize, Horiz, Vert: Word end;
    """,
)

# How much each size from 1 to 10 magnifies a stroked font, as a fraction.
_SCALES = ((3, 5), (2, 3), (3, 4), (1, 1), (4, 3), (5, 3), (2, 1), (5, 2), (3, 1), (4, 1))
_FONT_FILES = ("TRIP", "LITT", "SANS", "GOTH", "SCRI", "SIMP", "TSCR", "LCOM", "EURO", "BOLD")
_SANS_SERIF, _VERTICAL, _RIGHT_TEXT, _CELL = 3, 1, 2, 8

Placing = Callable[[int, int], Point]  # From along and down the text to the viewport.


@unit.routine("procedure SetTextStyle(font, direction, size: Word)")
def set_text_style(host: Host, font: int, direction: int, size: int) -> None:
    state = graphics(host)
    style = state.style
    style.font = font if state.check(font <= len(STROKED_FONTS), INVALID_FONT_NUMBER) else 0
    style.direction, style.size = direction, min(size, len(_SCALES))


@unit.routine("procedure SetUserCharSize(multX, divX, multY, divY: Word)")
def set_user_size(host: Host, x_times: int, x_parts: int, y_times: int, y_parts: int) -> None:
    state = graphics(host)
    if state.check(x_parts and y_parts):
        state.style.user_size = x_times, x_parts, y_times, y_parts
        state.style.size = 0 if state.style.font else state.style.size


@unit.routine("procedure SetTextJustify(horizontal, vertical: Word)")
def set_text_justify(host: Host, horizontal: int, vertical: int) -> None:
    state = graphics(host)
    if state.check(max(horizontal, vertical) <= 2):
        state.style.justification = horizontal, vertical


@unit.routine("procedure GetTextSettings(var settings: TextSettingsType)")
def get_text_settings(host: Host, settings: list[int]) -> None:
    style = graphics(host).style
    settings[:] = style.font, style.direction, style.size, *style.justification


@unit.routine("function InstallUserFont(name: string): Integer", pure=True)
def install_user_font(name: str) -> int:
    """Return the number of a font of Borland's, and for any other that of SansSerif."""
    numbered = enumerate(_FONT_FILES, 1)
    return next((number for number, file in numbered if file in name.upper()), _SANS_SERIF)


def _scale(style: Style) -> tuple[int, int, int, int]:
    """Return the fractions by which the font is magnified along the text and across it."""
    if not style.font:
        return style.size or 1, 1, style.size or 1, 1
    return _SCALES[style.size - 1] * 2 if style.size else style.user_size


@unit.routine("function TextWidth(text: string): Word")
def text_width(host: Host, text: str) -> int:
    style = graphics(host).style
    times, parts, _, _ = _scale(style)
    if font := STROKED_FONTS.get(style.font):
        width = sum(glyph(font, character).advance for character in host.code_page.to_user(text))
        return width * times // parts & 0xFFFF
    return _CELL * len(text) * times & 0xFFFF


@unit.routine("function TextHeight(text: string): Word")
def text_height(host: Host, text: str) -> int:
    style = graphics(host).style
    _, _, times, parts = _scale(style)
    return (STROKED_FONTS[style.font].height if style.font else _CELL) * times // parts & 0xFFFF


@unit.routine("procedure OutText(text: string)")
def out_text(host: Host, text: str) -> None:
    style = graphics(host).style
    out_text_at(host, *style.position, text)
    if style.direction != _VERTICAL and not style.justification[0]:
        move_by(host, text_width(host, text), 0)


@unit.routine("procedure OutTextXY(x, y: Integer; text: string)")
def out_text_at(host: Host, x: int, y: int, text: str) -> None:
    state = drawing(host, 0.2 * len(text))
    style = state.style
    place = _placing(style, x, y, text_width(host, text), text_height(host, text))
    draw = _draw_strokes if style.font else _draw_bitmaps
    draw(state.canvas, style, host.code_page.to_user(text), place)


def _placing(style: Style, x: int, y: int, length: int, height: int) -> Placing:
    """Justify the text's box at a point. Vertical text reads upwards."""
    is_vertical, (horizontal, vertical) = style.direction == _VERTICAL, style.justification
    if is_vertical and not style.font:
        horizontal = horizontal or _RIGHT_TEXT  # In this font, LeftText too ends at the point.
    left = x - (height if is_vertical else length) * horizontal // 2
    top = y - (length if is_vertical else height) * (2 - vertical) // 2
    if is_vertical:
        bottom = top + length - (not style.font)
        return lambda along, down: (left + down, bottom - along)
    return lambda along, down: (left + along, top + down)


def _draw_bitmaps(canvas: Canvas, style: Style, text: str, place: Placing) -> None:
    if (size := _scale(style)[0]) == 1:
        runs = ((n * _CELL, run) for n, character in enumerate(text) for run in _runs(character))
        points = (place(at + x, y) for at, (y, start, end) in runs for x in range(start, end))
        canvas.plot_all(points, style.color)
        return
    brush = canvas.brush(style.color)
    for n, character in enumerate(text):
        for y, start, end in _runs(character):
            first = place((n * _CELL + start) * size, y * size)
            last = place((n * _CELL + end) * size - 1, (y + 1) * size - 1)
            canvas.fill_box(Box.between(*first, *last), brush)


@cache
def _runs(character: str) -> list[tuple[int, int, int]]:
    """Return the row, the start and the end of each run of lit pixels in a character."""
    rows = enumerate(bitmap(character))
    return [(y, *run.span()) for y, bits in rows for run in re.finditer("1+", f"{bits:08b}")]


def _draw_strokes(canvas: Canvas, style: Style, text: str, place: Placing) -> None:
    for stroke in _strokes(style, text):
        for start, end in pairwise(place(*point) for point in stroke):
            canvas.line(start, end, style.color, xor=style.xor)


def _strokes(style: Style, text: str) -> Iterator[list[Point]]:
    font, (x_times, x_parts, y_times, y_parts) = STROKED_FONTS[style.font], _scale(style)
    start, baseline = 0, font.height * y_times // y_parts
    for character in text:
        advance, strokes = glyph(font, character)
        for stroke in strokes:
            yield [
                (start + int(x * x_times / x_parts), baseline - int(y * y_times / y_parts))
                for x, y in stroke
            ]
        start += advance * x_times // x_parts
