"""The stroked fonts, which are Allen V. Hershey's, from the package `hershey-fonts`.

Each is fitted to the height and spacing of the font of Turbo Pascal's that it stands in for.
"""

import unicodedata
from functools import cache
from typing import NamedTuple

from tornei.runtime.video.fonts import bitmap

Stroke = list[tuple[float, float]]  # Rightwards from the glyph's start, and up from the baseline.


class Glyph(NamedTuple):
    advance: int
    strokes: list[Stroke]


class StrokedFont(NamedTuple):
    """Its measures are in pixels at size 4."""

    hershey_name: str
    height: int
    x_scale: float = 1
    y_scale: float = 1
    margin: int = 0  # What each advance loses. If 0, it is the space before the glyph.


# By Graph's numbers: Triplex, Small, SansSerif, Gothic, and the six that version 7 added.
STROKED_FONTS = {
    1: StrokedFont("rowmant", 31),
    2: StrokedFont("futural", 9, 0.29, 0.29),
    3: StrokedFont("futuram", 32, margin=2),
    4: StrokedFont("gothiceng", 32),
    5: StrokedFont("scripts", 37),
    6: StrokedFont("futural", 35),
    7: StrokedFont("timesib", 31),
    8: StrokedFont("timesr", 35),
    9: StrokedFont("futural", 55, 1.7, 1.7),
    10: StrokedFont("futuram", 60, 1.7, 1.9),
}
_HERSHEY_BASELINE, _CAPITAL, _SMALL_LETTER = 9, 21, 14
_DIGIT_MARGIN = 3  # The same for each, so that figures line up.
# Strokes for the accents, from the middle of the letter's top. The cedilla hangs from its foot.
_ACCENTS: dict[str, list[Stroke]] = {
    "\u0300": [[(-2, 6), (2, 3)]],
    "\u0301": [[(-2, 3), (2, 6)]],
    "\u0302": [[(-4, 3), (0, 6), (4, 3)]],
    "\u0303": [[(-4, 3), (-2, 5), (2, 3), (4, 5)]],
    "\u0308": [[(-3, 4), (-3, 5), (-2, 5), (-2, 4)], [(2, 4), (2, 5), (3, 5), (3, 4)]],
    "\u030a": [[(0, 2), (-2, 4), (0, 6), (2, 4), (0, 2)]],
    "\u030c": [[(-4, 6), (0, 3), (4, 6)]],
}


@cache
def glyph(font: StrokedFont, character: str) -> Glyph:
    advance, strokes = _lettered(font.hershey_name, character) or _traced(character)
    left = min((x for stroke in strokes for x, _ in stroke), default=0)
    left = _DIGIT_MARGIN if character.isdigit() else left
    placed: list[Stroke] = [
        [(round((x - left) * font.x_scale), round(y * font.y_scale)) for x, y in s] for s in strokes
    ]
    advance = round((advance - (font.margin or left)) * font.x_scale)
    if font.x_scale < 1:  # Rounding must not close the gap to the next letter.
        advance = max([advance, *(int(x) + 2 for stroke in placed for x, _ in stroke)])
    return Glyph(advance, placed)


def _lettered(name: str, character: str) -> Glyph | None:
    """Return Hershey's glyph for a character of ASCII, with any accents that we can add."""
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if not " " <= letter <= "~" or not all(accent in _ACCENTS for accent in accents):
        return None
    advance, strokes = _hershey(name)[letter]
    top = _CAPITAL if letter.isupper() else _SMALL_LETTER
    marks = [[(advance / 2 + x, top + y) for x, y in s] for a in accents for s in _ACCENTS[a]]
    return Glyph(advance, strokes + marks)


def _traced(character: str) -> Glyph:
    """Make strokes for any other character, by joining the neighbouring pixels of its bitmap."""
    rows = [bits & (bits << 1 | ~bits >> 1) for bits in bitmap(character)]  # With thin stems.
    lit = {(x, y) for y, bits in enumerate(rows) for x in range(8) if bits << x & 0x80}
    strokes: list[Stroke] = []
    for x, y in sorted(lit):
        near = [(x, y), (x + 1, y), (x, y + 1)]
        near += [(x + dx, y + 1) for dx in (-1, 1) if not lit & {(x + dx, y), (x, y + 1)}]
        ends = [((x, y), other) for other in near if other in lit]
        strokes += [[(2.5 * i + 1, (6 - j) * _CAPITAL / 6) for i, j in pair] for pair in ends]
    return Glyph(20, strokes)


@cache
def _hershey(name: str) -> dict[str, Glyph]:
    from HersheyFonts import HersheyFonts

    return {
        character: Glyph(
            drawn.char_width,
            [[(x - drawn.left_offset, _HERSHEY_BASELINE - y) for x, y in s] for s in drawn.strokes],
        )
        for character, drawn in HersheyFonts(load_default_font=name).all_glyphs.items()
    }
