"""Draws a tournament as a text bracket, in which each item's line runs on until it loses.

A 3 ━#1━━#2━ largest: 3
B 2 ──╯   │
C 1 ──────╯
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil

from rich.cells import cell_len, set_cell_size

from tornei.drawing import labels
from tornei.drawing.model.bracket import Aim, Bout, Bracket, MatchLimit, Side, read_bracket
from tornei.tracing.items import Item
from tornei.tracing.record import Trace

LIMIT = MatchLimit(whole=48, opening=12)


def tournament_text(trace: Trace, step: int | None, width: int) -> list[str]:
    bracket = read_bracket(trace, LIMIT, step)
    if not bracket.bouts:
        return bracket.omissions if trace.matches else []
    parts = [_TextBracket(bracket, heading, bouts) for heading, bouts in _parts(bracket) if bouts]
    _label_endings(bracket, parts)
    blocks = [block for part in parts for block in part.blocks(width)]
    return [*arranged(blocks, width), *_legend(bracket), *labels.wrapped(bracket.omissions, width)]


def _parts(bracket: Bracket) -> list[tuple[str, list[Bout]]]:
    """Split the bouts into a main bracket and one of second chances. A sort has only one."""
    heading = "the smaller goes on" * (bracket.aim is Aim.SMALLEST)
    if bracket.dense:
        return [(heading, bracket.bouts)]
    later = [bout for bout in bracket.bouts if bout.side is Side.SECOND_CHANCE]
    main = [bout for bout in bracket.bouts if bout.side is not Side.SECOND_CHANCE]
    if bracket.aim is Aim.BOTH_ENDS:
        return [("winners", main), ("losers: the smaller goes on", later)]
    return [(heading or "main draw" * bool(later), main), ("second chances", later)]


def _label_endings(bracket: Bracket, parts: list["_TextBracket"]) -> None:
    """Write each result at the end of its item's line, in the bracket where that ends."""
    for place, result in enumerate(bracket.results, 1):
        holders = [part for part in parts if result.item in part.rows]
        if result.item and holders:
            holder = holders[0] if result.item is bracket.champion else holders[-1]
            holder.endings[result.item] = (
                labels.result_text(result) if result.label else f"place {place}"
            )


@dataclass
class _TextBracket:
    """Draws one bracket as a grid, with a row for each item and the bouts packed in columns."""

    bracket: Bracket
    heading: str
    bouts: list[Bout]
    endings: dict[Item, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        players = {item for bout in self.bouts for item in (bout.match.left, bout.match.right)}
        everyone = self.bouts[0].number == 1 and self.bracket.aim is not Aim.BOTH_ENDS
        items = [item for item in self.bracket.items if everyone or item in players]
        self.rows = {item: row for row, item in enumerate(items)}
        self.columns: list[list[Bout]] = []
        self.last_column: dict[Item, int] = {}
        for bout in self.bouts:
            self._place(bout)

    def _span(self, bout: Bout) -> range:
        top, bottom = sorted((self.rows[bout.match.left], self.rows[bout.match.right]))
        return range(top, bottom + 1)

    def _place(self, bout: Bout) -> None:
        """Put a bout in the first free column after its players' previous bouts."""
        players, span = (bout.match.left, bout.match.right), set(self._span(bout))
        at = 1 + max(self.last_column.get(item, -1) for item in players)
        while at < len(self.columns) and any(span & {*self._span(b)} for b in self.columns[at]):
            at += 1
        if at == len(self.columns):
            self.columns.append([])
        self.columns[at].append(bout)
        self.last_column |= dict.fromkeys(players, at)

    def blocks(self, width: int) -> Iterator[list[str]]:
        """Yield the bracket's lines, in several blocks if it is too wide for one."""
        names = _padded([f"{item.letter} {labels.value_text(item.value)}" for item in self.rows])
        cell = max(4, *(len(_mark(bout)) + 1 for bout in self.bouts))
        margins = cell_len(names[0]) + max(map(cell_len, self.endings.values()), default=0) + 3
        fitting = max(1, (width - margins) // cell)
        fitting = ceil(len(self.columns) / ceil(len(self.columns) / fitting))  # Even blocks.
        for first in range(0, len(self.columns), fitting):
            columns = range(first, min(first + fitting, len(self.columns)))
            heading = ["continued"] if first else [self.heading] * bool(self.heading)
            lines = (self._line(item, columns, cell) for item in self.rows)
            yield heading + [f"{n} {line}".rstrip() for n, line in zip(names, lines, strict=True)]

    def _line(self, item: Item, columns: range, cell: int) -> str:
        cells = "".join(self._cell(item, column, cell) for column in columns)
        at_end = columns.stop == len(self.columns) and item in self.endings
        return f"{cells} {self.endings[item]}" if at_end else cells

    def _cell(self, item: Item, column: int, width: int) -> str:
        is_main = self.bouts[0].side is not Side.SECOND_CHANCE
        wire = "━" if item is self.bracket.champion and is_main else "─"
        last = len(self.columns) if item in self.endings else self.last_column.get(item, -1)
        before, after = (wire if alive else " " for alive in (column <= last, column < last))
        row = self.rows[item]
        bout = next((bout for bout in self.columns[column] if row in self._span(bout)), None)
        if bout is None:
            return before * width
        if self.bracket.survivor(bout) is item:
            return (before + _mark(bout)).ljust(width, after)
        if row not in (self._span(bout)[0], self._span(bout)[-1]):
            joint = "│"
        else:
            from_above = row == self._span(bout)[0]
            joint = ("┬" if from_above else "┴") if column < last else "╮" if from_above else "╯"
        return (before * 2 + joint).ljust(width, after)


def _mark(bout: Bout) -> str:
    return f"#{bout.number}" + "=" * bout.match.tie + "*" * bout.match.wasted


def _padded(lines: list[str]) -> list[str]:
    width = max(map(cell_len, lines))
    return [set_cell_size(line, width) for line in lines]


def arranged(blocks: list[list[str]], width: int) -> list[str]:
    """Put two blocks side by side if they fit, and otherwise one under another."""
    if len(blocks) == 2 and sum(max(map(cell_len, block)) for block in blocks) + 4 <= width:
        height = max(map(len, blocks))
        left, right = (block + [""] * (height - len(block)) for block in blocks)
        return [f"{a}    {b}".rstrip() for a, b in zip(_padded(left), right, strict=True)]
    return [line for block in blocks for line in ["", *block]][1:]


def _legend(bracket: Bracket) -> list[str]:
    marks = {
        "#n is on the line of the larger": bracket.dense and bracket.aim is not Aim.SMALLEST,
        "= a tie": any(bout.match.tie for bout in bracket.bouts),
        "* wasted: known already": any(bout.match.wasted for bout in bracket.bouts),
    }
    used = [meaning for meaning, is_used in marks.items() if is_used]
    return ["    ".join(used)] if used else []
