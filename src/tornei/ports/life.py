"""Conway's Life, and any other B/S rule, on a torus.

A board is one integer with a bit for each cell, so that a generation is a few dozen operations on
whole boards: shifts line the neighbours up, and adders made of `&`, `|` and `^` count them all at
once. `next_generation` and `advance` are the routines of life.pas, on lists of rows.
"""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple


class Rule(NamedTuple):
    """The numbers of live neighbours with which an empty cell is born, and a live one survives."""

    born: frozenset[int]
    survives: frozenset[int]

    def __str__(self) -> str:
        born, survives = ("".join(map(str, sorted(counts))) for counts in self)
        return f"B{born}/S{survives}"


CONWAY = Rule(born=frozenset({3}), survives=frozenset({2, 3}))


class Board(NamedTuple):
    """A torus. Bit `y * width + x` of `cells` is the cell in row y and column x."""

    width: int
    height: int
    cells: int = 0

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> "Board":
        """The board whose rows are these strings of 0 and 1, all of one length."""
        if len({len(row) for row in rows}) != 1 or not rows[0]:
            raise ValueError("a board needs rows of one length, and at least one cell")
        return cls(len(rows[0]), len(rows), int("".join(rows)[::-1], 2))

    def rows(self) -> list[str]:
        digits = f"{self.cells:0{self.width * self.height}b}"[::-1]
        return [digits[start : start + self.width] for start in range(0, len(digits), self.width)]

    @property
    def population(self) -> int:
        return self.cells.bit_count()

    def after(self, generations: int, rule: Rule = CONWAY) -> "Board":
        step, cells = stepper(self.width, self.height, rule), self.cells
        for _ in range(generations):
            cells = step(cells)
        return Board(self.width, self.height, cells)

    def __repr__(self) -> str:
        # Python refuses to write an integer of this length in decimal.
        return f"Board({self.width}, {self.height}, {self.cells:#x})"


def next_generation(board: Sequence[Sequence[bool]]) -> list[list[bool]]:
    """The rows of `board` after one generation of Conway's rule."""
    return advance(board, 1)


def advance(board: Sequence[Sequence[bool]], generations: int) -> list[list[bool]]:
    """The rows of `board` after some generations of Conway's rule."""
    start = Board.from_rows(["".join(["1" if cell else "0" for cell in row]) for row in board])
    return [[cell == "1" for cell in row] for row in start.after(generations).rows()]


def stepper(width: int, height: int, rule: Rule = CONWAY) -> Callable[[int], int]:
    """The function from the cells of one generation to those of the next."""
    area = width * height
    last_row_start = area - width
    whole, first_row = (1 << area) - 1, (1 << width) - 1
    first_column = int("1".zfill(width) * (height + 1), 2)
    last_column = first_column << width - 1
    lives = _formula(_truth_table(rule), whole)

    def step(cells: int) -> int:
        # Bring each cell's side neighbours to it. A copy of the first row goes below the last.
        rows = cells | (cells & first_row) << area
        first, last = rows & first_column, rows & last_column
        west = (rows ^ last) << 1 | last >> width - 1
        east = (rows ^ first) >> 1 | first << width - 1

        # Count the two sides, then the row of three. Names end in the worth of a binary digit.
        sides_1, sides_2 = west ^ east, west & east
        three_1, three_2 = sides_1 ^ rows, sides_2 | sides_1 & rows

        # The neighbours are the three above, the two sides and the three below.
        above_1 = three_1 << width | three_1 >> last_row_start & first_row
        above_2 = three_2 << width | three_2 >> last_row_start & first_row
        count_1, carry_2 = _add(above_1, sides_1, three_1 >> width)
        sum_2, carry_4 = _add(above_2, sides_2, three_2 >> width)
        count_2, more_4 = sum_2 ^ carry_2, sum_2 & carry_2
        return lives((cells, count_1, count_2, carry_4 ^ more_4, carry_4 & more_4)) & whole

    return step


def _add(a: int, b: int, c: int) -> tuple[int, int]:
    """The low and the high digit of a + b + c, for each bit apart."""
    odd = a ^ b
    return odd ^ c, a & b | odd & c


def _truth_table(rule: Rule) -> list[bool]:
    """Whether a cell lives on, at index `2 * neighbours + alive`.

    Counts above 8 never occur. They copy the counts 8 lower, so most rules can ignore that digit.
    """
    return [count in counts for count in [*range(9), *range(1, 8)] for counts in rule]


def _formula(table: list[bool], whole: int) -> Callable[[tuple[int, ...]], int]:
    """A function that looks every cell up in `table`, given the binary digits of their indices.

    It branches on the highest digit, and leaves out what cannot matter. That brings Conway's rule
    down to four operations.
    """
    if all(table) or not any(table):
        constant = whole if table[0] else 0
        return lambda digits: constant
    half = len(table) // 2
    place, low, high = half.bit_length() - 1, table[:half], table[half:]
    if low == high:
        return _formula(low, whole)
    if (low, high) == ([False], [True]):
        return itemgetter(place)
    if_0, if_1 = _formula(low, whole), _formula(high, whole)
    if all(high):
        return lambda digits: digits[place] | if_0(digits)
    if not any(low):
        return lambda digits: digits[place] & if_1(digits)
    if not any(high):
        return lambda digits: (digits[place] ^ whole) & if_0(digits)
    return lambda digits: (usual := if_0(digits)) ^ digits[place] & (usual ^ if_1(digits))
