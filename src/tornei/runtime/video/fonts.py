"""The shapes of the characters. The bitmaps are Viznut's Unscii, from the package `unscii`."""

from functools import cache

from tornei.runtime.console.filtering import as_pictures

CHARACTER_WIDTH = 8


@cache
def bitmap(character: str, height: int = 8) -> bytes:
    """Return a byte for each row of a character, in which the top bit is the left pixel."""
    from unscii import unscii

    font = unscii("unscii_8" if height == 8 else "unscii_16").raw_data
    rows = font.get(ord(as_pictures(character.replace("\xa0", " "))), font[ord("?")])
    spare = 0 if height == 8 else (16 - height) // 2
    return bytes(rows[spare : spare + height])


@cache
def bits_as_pixels(bits: int, ink: int, paper: int) -> bytes:
    """Return the eight pixels of one row of a character or a fill pattern."""
    return bytes(ink if bits << place & 0x80 else paper for place in range(8))
