"""Draw as much of a board as fits in a terminal, with the largest cells that show all of it."""

from typing import NamedTuple

from tornei.games.life.rules import Size
from tornei.ports.life import Board


class Font(NamedTuple):
    """Each glyph shows `across` by `down` cells, and is looked up by their digits, row by row."""

    across: int
    down: int
    glyphs: dict[str, str]

    def capacity(self, screen: Size) -> Size:
        glyph_width = len(self.glyphs["0" * self.across * self.down])
        return Size(screen.width // glyph_width * self.across, screen.height * self.down)


def _braille(digits: str) -> str:
    dots = (0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80)
    code = sum(dot for dot, digit in zip(dots, digits, strict=True) if digit == "1")
    return chr(0x2800 + code) if code else " "


SQUARES = Font(1, 1, {"0": "  ", "1": "██"})
HALF_BLOCKS = Font(1, 2, {"00": " ", "10": "▀", "01": "▄", "11": "█"})
BRAILLE = Font(2, 4, {f"{code:08b}": _braille(f"{code:08b}") for code in range(256)})


def font_for(board: Board, screen: Size) -> Font:
    for font in (SQUARES, HALF_BLOCKS):
        capacity = font.capacity(screen)
        if board.width <= capacity.width and board.height <= capacity.height:
            return font
    return BRAILLE


def visible(board: Board, screen: Size) -> Size:
    capacity = font_for(board, screen).capacity(screen)
    return Size(min(board.width, capacity.width), min(board.height, capacity.height))


def draw(board: Board, screen: Size, east: int = 0, south: int = 0) -> list[str]:
    """Return the lines that show `board`, centred so many cells east and south of its middle."""
    font, window = font_for(board, screen), visible(board, screen)
    left = (east + (board.width - window.width) // 2) % board.width
    top = (south + (board.height - window.height) // 2) % board.height
    rows = _rows_from(board, top, window.height)
    return _lines([(row * 2)[left : left + window.width] for row in rows], font)


def framed(lines: list[str], screen: Size) -> list[str]:
    """Draw the edge at which the board wraps, on each side where the screen has room beyond it."""
    width = max(map(len, lines), default=0)
    edged = [f"┌{'─' * width}┐", *(f"│{line}│" for line in lines), f"└{'─' * width}┘"]
    if width + 2 > screen.width:
        edged = [line[1:-1] for line in edged]
    top, *rows, bottom = edged
    spare = screen.height - len(lines)
    return [top] * (spare > 0) + rows + [bottom] * (spare > 1)


def _rows_from(board: Board, top: int, count: int) -> list[str]:
    """Expand only these rows, since a whole board may be far larger than the screen."""
    width, height, cells = board
    turned = cells >> top * width | cells << (height - top) * width
    return Board(width, count, turned & (1 << count * width) - 1).rows()[:count]


def _lines(rows: list[str], font: Font) -> list[str]:
    rows = [row + "0" * (-len(row) % font.across) for row in rows]
    rows += ["0" * len(row) for row in rows[:1]] * (-len(rows) % font.down)
    lines = []
    for top in range(0, len(rows), font.down):
        band = rows[top : top + font.down]
        strands = [row[x :: font.across] for row in band for x in range(font.across)]
        lines.append("".join(font.glyphs["".join(cells)] for cells in zip(*strands, strict=True)))
    return lines
