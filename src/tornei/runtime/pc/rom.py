"""What programs read in the BIOS itself: its fonts, its model byte and the interrupt vectors."""

from functools import cache

from tornei.runtime.codepage import CodePage

SEGMENT = 0xF000
# The offset in that segment of the font of each height. The first half of the smallest is also
# where the first PC had it.
FONTS = {8: 0x1000, 14: 0x2000, 16: 0x3000}
_FIRST_PC_FONT = 0xFA6E
_HALF_A_FONT = 128 * 8
_FONT_VECTORS = {0x1F: FONTS[8] + _HALF_A_FONT, 0x43: FONTS[8]}
_HANDLERS = 0xE000  # Each other vector leads to a byte of its own from here on.
_SIGNATURE = 0xFFF5, b"01/01/92\0\xfc\0"  # The date, and the model byte of an AT.
_NOP = b"\x90"  # A program takes a vector that leads to IRET for a driver that is not there.


@cache
def image(code_page: CodePage) -> bytes:
    """Return the whole segment. Where a real one has its code, this has zeros."""
    parts = [(offset, _font(code_page, height)) for height, offset in FONTS.items()]
    parts += [(_FIRST_PC_FONT, _font(code_page, 8)[:_HALF_A_FONT]), (_HANDLERS, _NOP * 256)]
    segment = bytearray(0x10000)
    for offset, contents in (*parts, _SIGNATURE):
        segment[offset : offset + len(contents)] = contents
    return bytes(segment)


def vector(number: int) -> int:
    """Return an interrupt's far pointer. Those from 60h to 67h are for drivers, and are nil."""
    offset = _FONT_VECTORS.get(number, _HANDLERS + number)
    return 0 if 0x60 <= number <= 0x67 else SEGMENT << 16 | offset


@cache
def vectors() -> bytes:
    return b"".join(vector(number).to_bytes(4, "little") for number in range(256))


def _font(code_page: CodePage, height: int) -> bytes:
    from tornei.runtime.video.fonts import bitmap

    return b"".join(bitmap(code_page.to_user(chr(code)), height) for code in range(256))
