"""What programs read in the BIOS itself: its fonts, its model byte and the interrupt vectors."""

from collections.abc import Callable
from functools import cache, partial

from tornei.runtime.codepage import CodePage

SEGMENT = 0xF000
# The offset in that segment of the font of each height. The first half of the smallest is also
# where the first PC had it.
FONTS = {8: 0x1000, 14: 0x2000, 16: 0x3000}
_FIRST_PC_FONT = 0xFA6E
_HANDLERS = 0xE000  # Each vector leads to a byte of its own from here on.
_SIGNATURE = 0xFFF5, b"01/01/92\0\xfc\0"  # The date, and the model byte of an AT.
_NOP = b"\x90"  # A program takes a vector that leads to IRET for a driver that is not there.


def parts(code_page: CodePage) -> list[tuple[int, int, Callable[[], bytes]]]:
    """Return the linear address and the size of each part, and a function that gives its bytes."""
    signature_offset, signature = _SIGNATURE
    font = partial(_font, code_page)
    in_segment: list[tuple[int, int, Callable[[], bytes]]] = [
        *((offset, 256 * height, partial(font, height)) for height, offset in FONTS.items()),
        (_FIRST_PC_FONT, 128 * 8, partial(font, 8)),
        (_HANDLERS, 256, lambda: _NOP * 256),
        (signature_offset, len(signature), lambda: signature),
    ]
    return [(16 * SEGMENT + offset, size, contents) for offset, size, contents in in_segment]


def vector(number: int) -> int:
    """Return an interrupt's far pointer. Those from 60h to 67h are for drivers, and are nil."""
    return 0 if 0x60 <= number <= 0x67 else SEGMENT << 16 | _HANDLERS + number


@cache
def vectors() -> bytes:
    return b"".join(vector(number).to_bytes(4, "little") for number in range(256))


@cache
def _font(code_page: CodePage, height: int) -> bytes:
    from tornei.runtime.video.fonts import bitmap

    return b"".join(bitmap(code_page.to_user(chr(code)), height) for code in range(256))
