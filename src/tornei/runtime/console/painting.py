"""Crt's screen, drawn in the top left corner of a terminal.

It uses the ordinary screen and not the alternate one, so that the output is still there when the
program ends, and lines that scroll off the top go to the terminal's history. A terminal with too
few rows shows the part that holds the cursor.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, cast

from tornei.runtime.console.display import NORMAL, Display
from tornei.runtime.console.filtering import as_pictures

if TYPE_CHECKING:
    from blessed import Terminal

_ANSI_COLORS = (0, 4, 2, 6, 1, 5, 3, 7)  # The PC has red and blue the other way round.


class PaintedDisplay(Display):
    def __init__(self, terminal: Terminal, send: Callable[[str], None]) -> None:
        super().__init__()
        self._terminal, self._send = terminal, send
        self._size = self._terminal_size()
        self._first_row = 0  # The one at the top of the terminal.
        self._styles: dict[int, str] = {}
        self._pending = [terminal.normal, "\n" * self._size[1]]  # What was there scrolls away.

    def set_mode(self, columns: int, rows: int) -> None:
        super().set_mode(columns, rows)
        self._reveal(0)

    def place_cursor(self) -> None:
        self._move(self.x, self.y)
        self._send("".join(self._pending))
        self._pending.clear()

    def show_cursor(self, visible: bool) -> None:
        self._pending.append(
            self._terminal.normal_cursor if visible else self._terminal.hide_cursor
        )
        self.place_cursor()

    def settle(self) -> None:
        """Bring the cursor into view while the program waits, and repaint after a resize."""
        size = self._terminal_size()
        if size != self._size:
            self._size, self._first_row = size, 0
            self._pending.append(self._terminal.normal + self._terminal.clear)
            self._paint_rows(range(self.rows))
        self._reveal(self.y)
        self.place_cursor()

    def leave(self) -> None:
        """Give the terminal back, with the cursor below all the text."""
        used = [y for y, row in enumerate(self._cells) if any(cell[0] not in " \0" for cell in row)]
        last = max(used, default=-1)
        self.x, self.y = 0, max(last, self.y)
        self.settle()
        self._send(self._terminal.normal + self._terminal.normal_cursor + "\n" * (self.y == last))

    def _terminal_size(self) -> tuple[int, int]:
        # A serial line, or a terminal that a script opens, may never have been given a size.
        return self._terminal.width or self.columns, self._terminal.height or self.rows

    def _worth_writing(self, text: str) -> str:
        return text

    def _scroll_everything(self) -> None:
        self._reveal(self.rows - 1)
        self._scroll_terminal()
        super()._scroll_everything()

    def _scroll_terminal(self) -> None:
        bottom = self._terminal.move_yx(self._size[1] - 1, 0)
        self._pending.append(f"{self._terminal.normal}{bottom}\n")

    def _reveal(self, y: int) -> None:
        while y >= self._first_row + self._size[1]:
            self._scroll_terminal()
            self._first_row += 1
            self._paint(self._first_row + self._size[1] - 1, 0, self.columns)
        if y < self._first_row:
            self._first_row = 0 if y < self._size[1] else y
            self._paint_rows(range(self.rows))

    def _paint_rows(self, rows: range) -> None:
        for y in rows:
            self._paint(y, 0, self.columns)

    def _paint(self, y: int, start: int, end: int) -> None:
        width, height = self._size
        if not 0 <= y - self._first_row < height:
            return
        self._move(start, y)
        for attribute, cells in groupby(self._cells[y][start : min(end, width)], itemgetter(1)):
            self._pending += self._style(attribute), as_pictures("".join(map(itemgetter(0), cells)))

    def _move(self, x: int, y: int) -> None:
        self._pending.append(self._terminal.move_yx(max(y - self._first_row, 0), x))

    def _style(self, attribute: int) -> str:
        if attribute not in self._styles:
            self._styles[attribute] = self._terminal.normal + self._colors(attribute)
        return self._styles[attribute]

    def _colors(self, attribute: int) -> str:
        """Return the escape sequence for an attribute. The normal one keeps the user's colours."""
        terminal = self._terminal
        # blessed declares that these take strings.
        ink, paper = cast(tuple[Callable[[int], str], ...], (terminal.color, terminal.on_color))
        if attribute == NORMAL:
            return ""
        color, bright = _ANSI_COLORS[attribute & 7], attribute & 8
        if bright and terminal.number_of_colors < 16:
            foreground = f"{terminal.bold}{ink(color)}"
        else:
            foreground = ink(color + bright)
        background = paper(_ANSI_COLORS[attribute >> 4 & 7])
        return f"{foreground}{background}{terminal.blink if attribute & 0x80 else ''}"
