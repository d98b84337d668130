"""Crt's screen, with its cells, window, cursor and colours. Columns and rows count from 0.

This class only keeps track, which is all that WhereX and the memory at $B800 need in a pipe.
PaintedDisplay also draws.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

COLUMNS, ROWS = 80, 25
NORMAL = 0x07  # Light grey on black.
ScreenCell = tuple[str, int]  # A character and its attribute.
BLANK: ScreenCell = (" ", NORMAL)
_PIECES = re.compile(r"[\a\b\t\n\r]|[^\a\b\t\n\r]+")


class Display:
    columns, rows = COLUMNS, ROWS

    def __init__(self) -> None:
        self.attribute = NORMAL
        # WindMin and WindMax, which a program may store to: the row is the high byte.
        self.window_min, self.window_max = 0, (self.rows - 1) << 8 | self.columns - 1
        self.x = self.y = 0
        self._cells = [[BLANK] * self.columns for _ in range(self.rows)]

    @property
    def window(self) -> tuple[int, int, int, int]:
        """The window's first column and row and its last ones, held within the screen."""
        right = min(self.window_max & 0xFF, self.columns - 1)
        bottom = min(self.window_max >> 8, self.rows - 1)
        return min(self.window_min & 0xFF, right), min(self.window_min >> 8, bottom), right, bottom

    def set_mode(self, columns: int, rows: int) -> None:
        """Clear the screen, and give it this size, the normal colours and no window."""
        self.attribute = NORMAL
        self.set_window(0, 0, self.columns - 1, self.rows - 1)
        self.clear()
        self.columns, self.rows = columns, rows
        self._cells = [[BLANK] * columns for _ in range(rows)]
        self.set_window(0, 0, columns - 1, rows - 1)

    def set_window(self, left: int, top: int, right: int, bottom: int) -> None:
        if 0 <= left <= right < self.columns and 0 <= top <= bottom < self.rows:
            self.window_min, self.window_max = top << 8 | left, bottom << 8 | right
            self.go_to(0, 0)

    def go_to(self, x: int, y: int) -> None:
        """Move within the window. A place outside it is ignored."""
        left, top, right, bottom = self.window
        if 0 <= x <= right - left and 0 <= y <= bottom - top:
            self.x, self.y = left + x, top + y
            self.place_cursor()

    def clear(self) -> None:
        left, top, right, bottom = self.window
        self._replace_rows(top, [self._blanks(left, right)] * (bottom + 1 - top))
        self.go_to(0, 0)

    def write(self, text: str) -> None:
        left, _, right, _ = self.window
        self.x = min(max(self.x, left), right)
        for piece in _PIECES.findall(self._worth_writing(text)):
            match piece:
                case "\n":
                    self._new_line()
                case "\r":
                    self.x = left
                case "\b":
                    self.x = max(self.x - 1, left)
                case "\t":
                    self._write_in_lines(" " * (8 - (self.x - left) % 8), right)
                case "\a":
                    pass
                case _:
                    self._write_in_lines(piece, right)
        self.place_cursor()

    def rub_out(self) -> None:
        """Blank the character before the cursor, which may be at the end of the line above."""
        left, top, right, _ = self.window
        self.x, self.y = (self.x - 1, self.y) if self.x > left else (right, max(self.y - 1, top))
        self.put(" ")
        self.place_cursor()

    def _worth_writing(self, text: str) -> str:
        """Drop the lines that would scroll away, since they do not affect the cursor."""
        return "\n".join(text.rsplit("\n", self.rows + 1)[-self.rows - 1 :])

    def _write_in_lines(self, text: str, right: int) -> None:
        start = 0
        while part := text[start : start + right + 1 - self.x]:
            self.put(part)
            start += len(part)
            self.x += len(part)
            if self.x > right:
                self._new_line()

    def _new_line(self) -> None:
        self.x, top, _, bottom = self.window
        if self.y < bottom:
            self.y += 1
        else:
            self.delete_line(top)

    def put(self, text: str) -> None:
        """Show text that fits at the cursor, which stays where it is."""
        attribute = self.attribute
        self._replace(self.x, self.y, [(character, attribute) for character in text])

    def clear_to_line_end(self) -> None:
        self.put(" " * (self.window[2] + 1 - self.x))
        self.place_cursor()

    def insert_line(self, y: int) -> None:
        left, _, right, bottom = self.window
        if y <= bottom:
            kept = [row[left : right + 1] for row in self._cells[y:bottom]]
            self._replace_rows(y, [self._blanks(left, right), *kept])
        self.place_cursor()

    def delete_line(self, y: int) -> None:
        left, _, right, bottom = self.window
        if (left, y, right, bottom) == (0, 0, self.columns - 1, self.rows - 1):
            self._scroll_everything()
        elif y <= bottom:
            kept = [row[left : right + 1] for row in self._cells[y + 1 : bottom + 1]]
            self._replace_rows(y, [*kept, self._blanks(left, right)])
        self.place_cursor()

    def _scroll_everything(self) -> None:
        self._cells = [*self._cells[1:], [BLANK] * self.columns]
        self._replace(0, self.rows - 1, self._blanks(0, self.columns - 1))

    def _blanks(self, left: int, right: int) -> list[ScreenCell]:
        return [(" ", self.attribute)] * (right + 1 - left)

    def _replace_rows(self, top: int, rows: list[list[ScreenCell]]) -> None:
        left = self.window[0]
        for y, row in enumerate(rows, top):
            self._replace(left, y, row)

    def _replace(self, x: int, y: int, cells: list[ScreenCell]) -> None:
        end = x + len(cells)
        if self._cells[y][x:end] != cells:
            self._cells[y][x:end] = cells
            self._paint(y, x, end)

    # The BIOS and the screen's memory know no window, and number the cells row by row.

    def cells(self, first: int, end: int) -> tuple[ScreenCell, ...]:
        numbers = range(first, min(end, self.columns * self.rows))
        return tuple(self._cells[n // self.columns][n % self.columns] for n in numbers)

    def store(self, first: int, cells: Iterable[tuple[str | None, int | None]]) -> None:
        """Change cells from this one on. A character or an attribute that is None stays."""
        numbers = range(first, self.columns * self.rows)
        with self._keeping_state():
            for number, (character, attribute) in zip(numbers, cells, strict=False):
                self.y, self.x = divmod(number, self.columns)
                old_character, old_attribute = self._cells[self.y][self.x]
                self.attribute = old_attribute if attribute is None else attribute
                self.put(character or old_character)

    def move_cursor(self, x: int, y: int) -> None:
        if x < self.columns and y < self.rows:
            self.x, self.y = x, y
            self.place_cursor()

    def scroll(self, area: tuple[int, int, int, int], lines: int, attribute: int) -> None:
        """Move an area's text up, or down if `lines` is negative. With 0, blank it."""
        left, top, right, bottom = area
        right, bottom = min(right, self.columns - 1), min(bottom, self.rows - 1)
        if left > right or top > bottom:
            return
        with self._keeping_state():
            self.attribute = attribute
            self.set_window(left, top, right, bottom)
            if not 0 < abs(lines) <= bottom - top:
                self.clear()
                return
            for _ in range(abs(lines)):
                (self.delete_line if lines > 0 else self.insert_line)(top)

    @contextmanager
    def _keeping_state(self) -> Iterator[None]:
        state = self.x, self.y, self.attribute, self.window_min, self.window_max
        yield
        self.x, self.y, self.attribute, self.window_min, self.window_max = state
        self.place_cursor()

    # What only a display that draws has to do:

    def _paint(self, y: int, start: int, end: int) -> None:
        pass

    def place_cursor(self) -> None:
        pass

    def show_cursor(self, visible: bool) -> None:
        pass
