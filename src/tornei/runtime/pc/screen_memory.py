"""The two windows on the screen's memory: segment $A000, and segment $B800."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tornei.runtime.errors import needs_a_pc

if TYPE_CHECKING:
    from tornei.runtime.pc.machine import PC
    from tornei.runtime.video.modes import Mode

_LINEAR_MODE, _PIXELS = 0x13, 320 * 200
_CGA_MODES = (4, 5, 6)
_CGA_BANK, _CGA_ROW = 0x2000, 80  # The even rows are in one bank, and the odd ones in the next.


class GraphicsMemory:
    """Segment $A000 has a byte for each pixel of mode 13h."""

    def __init__(self, pc: PC) -> None:
        self._pc = pc

    def read(self, start: int, count: int) -> bytes:
        return bytes(self._bytes()[start : start + count])

    def write(self, start: int, data: bytes) -> None:
        if len(data) >= _PIXELS:
            self._pc.host.video.end_frame()
        self._bytes()[start : start + len(data)] = data

    def _bytes(self) -> bytearray:
        video = self._pc.host.video
        if video.mode and video.mode.number != _LINEAR_MODE:
            raise needs_a_pc(f"a use of the bit planes of mode {video.mode.number:02X}h")
        return video.memory


class TextMemory:
    """Segment $B800 has a character and an attribute for each cell, or else the CGA's pixels."""

    def __init__(self, pc: PC) -> None:
        self._pc = pc
        self._unseen = bytearray(0x8000)  # The other pages, where programs save the screen.

    def read(self, start: int, count: int) -> bytes:
        if mode := self._pc.graphics_mode:
            return bytes(self._packed(mode, at) for at in range(start, start + count))
        host = self._pc.host
        cells = host.console.screen.display().cells(start // 2, (start + count + 1) // 2)
        characters = host.code_page.to_program("".join(character for character, _ in cells))
        shown = bytearray(2 * len(cells))
        shown[::2] = characters.encode("latin-1", "replace")
        shown[1::2] = bytes(attribute for _, attribute in cells)
        seen = shown[start % 2 :][:count]
        return bytes(seen + self._unseen[start + len(seen) : start + count])

    def write(self, start: int, data: bytes) -> None:
        if mode := self._pc.graphics_mode:
            for at, byte in enumerate(data, start):
                self._unpack(mode, at, byte)
            return
        self._unseen[start : start + len(data)] = data
        host, odd = self._pc.host, start % 2
        # A half that is not written is None, and so keeps even a character that has no byte.
        halves: list[int | None] = [*[None] * odd, *data, None]
        characters = (None if c is None else host.code_page.to_user(chr(c)) for c in halves[::2])
        host.console.screen.display().store(
            start // 2, [*zip(characters, halves[1::2], strict=False)]
        )

    def _packed(self, mode: Mode, at: int) -> int:
        byte, bits = 0, mode.colors // 2
        for pixel in self._pixels(mode, at):
            byte = byte << bits | pixel & mode.colors - 1
        return byte

    def _unpack(self, mode: Mode, at: int, byte: int) -> None:
        bits, pixels = mode.colors // 2, self._pixels(mode, at)
        for place in range(len(pixels)):
            pixels[place] = byte >> 8 - bits * (place + 1) & mode.colors - 1

    def _pixels(self, mode: Mode, at: int) -> memoryview:
        """Return the pixels that one byte holds. Past the last row there are none."""
        if mode.number not in _CGA_MODES:
            raise needs_a_pc(f"a use of segment $B800 in mode {mode.number:02X}h")
        bank, offset = divmod(at % (2 * _CGA_BANK), _CGA_BANK)
        row, column = divmod(offset, _CGA_ROW)
        per_byte = mode.width // _CGA_ROW
        first = (2 * row + bank) * mode.width + column * per_byte
        return memoryview(self._pc.host.video.pages[0])[first : first + per_byte]
