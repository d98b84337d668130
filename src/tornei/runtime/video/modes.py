"""The BIOS's graphics modes, and the colours that each starts with.

A pixel of 16 colours or fewer picks a palette register, which picks an entry of the DAC. In mode
13h it picks that entry itself. An entry is red, green and blue, each from 0 to 63.
"""

from typing import NamedTuple

EGA_REGISTERS = bytes([0, 1, 2, 3, 4, 5, 20, 7, *range(56, 64)])
# Black and the three colours of each palette of the CGA: first the bright ones, then the dim.
CGA_PALETTES = ((0, 10, 12, 14), (0, 11, 13, 15), (0, 2, 4, 6), (0, 3, 5, 7))


class Mode(NamedTuple):
    number: int
    width: int
    height: int
    colors: int
    pages: int = 1
    character_height: int = 8

    @property
    def first_registers(self) -> bytes:
        shown = {2: (0, 15), 4: CGA_PALETTES[1]}.get(self.colors, range(16))
        return bytes(EGA_REGISTERS[color] for color in shown).ljust(16, b"\0")

    @property
    def first_dac(self) -> bytes:
        colors = _vga_colors() if self.colors == 256 else [*map(_ega_color, range(64))]
        return b"".join(colors).ljust(3 * 256, b"\0")


MODES = {
    mode.number: mode
    for mode in (
        Mode(0x04, 320, 200, 4),
        Mode(0x05, 320, 200, 4),
        Mode(0x06, 640, 200, 2),
        Mode(0x0D, 320, 200, 16, pages=8),
        Mode(0x0E, 640, 200, 16, pages=4),
        Mode(0x0F, 640, 350, 2, pages=2, character_height=14),
        Mode(0x10, 640, 350, 16, pages=2, character_height=14),
        Mode(0x11, 640, 480, 2, character_height=16),
        Mode(0x12, 640, 480, 16, character_height=16),
        Mode(0x13, 320, 200, 256),
    )
}

_GREYS = (0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63)
# The five levels of each circle of hues: three saturations at each of three intensities.
_LEVELS = (
    (0, 16, 31, 47, 63),
    (31, 39, 47, 55, 63),
    (45, 49, 54, 58, 63),
    (0, 7, 14, 21, 28),
    (14, 17, 21, 24, 28),
    (20, 22, 24, 26, 28),
    (0, 4, 8, 12, 16),
    (8, 10, 12, 14, 16),
    (11, 12, 13, 15, 16),
)
_RED_BY_HUE = (0, 1, 2, 3, *[4] * 9, 3, 2, 1, *[0] * 8)  # Green and blue lag by a third each.


def _ega_color(bits: int) -> bytes:
    """Decode the six bits rgbRGB, in which a capital gives two thirds of its colour."""
    return bytes(42 * (bits >> bit & 1) + 21 * (bits >> bit + 3 & 1) for bit in (2, 1, 0))


def _vga_colors() -> list[bytes]:
    hues = [
        bytes(levels[_RED_BY_HUE[hue - lag]] for lag in (0, 8, 16))
        for levels in _LEVELS
        for hue in range(24)
    ]
    return [*map(_ega_color, EGA_REGISTERS), *(bytes([grey] * 3) for grey in _GREYS), *hues]
