"""Run-length encoding, the usual format for Life, as Golly reads and writes it.

`b` is an empty cell, `o` a live one, `$` ends a row and `!` the pattern; a count repeats any of
the first three.
"""

import re
from collections.abc import Iterator
from operator import mul
from string import digits

from tornei.errors import LimitError
from tornei.games.life.patterns import MAX_SIDE, Pattern, check_size
from tornei.games.life.rules import Size, commented_rule, parse_rule
from tornei.games.life.text import Unreadable, forbid, without
from tornei.ports.life import Board, Rule

LINE_LENGTH = 70

_HEADER = re.compile(
    r"x *= *(?P<width>[0-9]{1,12})[ ,]*y *= *(?P<height>[0-9]{1,12})[ ,]*(?:rule *=(?P<rule>.*))?",
    re.IGNORECASE,
)
_POSITION = re.compile(r"^#CXRLE.*Pos *= *(-?[0-9]{1,12}), *(-?[0-9]{1,12})", re.MULTILINE)
_STATES = {"b": "0", ".": "0", "o": "1", "A": "1", "x": "1", "y": "1", "z": "1"}
_STATE = re.compile(f"([{''.join(_STATES)}])")


def read_rle(text: str) -> Pattern:
    body, end_mark, _ = without("#", text.replace("\t", " ")).partition("!")
    header = _header(body)
    rule, torus = parse_rule(header["rule"]) if header and header["rule"] else commented_rule(text)
    rows = _rows(_runs(body))
    frame = Size(int(header["width"]), int(header["height"])) if header else Size(0, 0)
    # Golly lets the ! be left out. We do so only where the last row is known to be there.
    if not end_mark and not (header and any(rows[frame.height - 1 :])):
        raise Unreadable(body, len(body.rstrip()), "the RLE is cut short, before its closing !")
    width, height = max(frame.width, *map(len, rows)), max(frame.height, len(rows))
    position = _POSITION.search(text)
    left, top = map(int, position.groups()) if position else (-(width // 2), -(height // 2))
    return Pattern.cropped(rows, left, top)._replace(rule=rule, torus=torus)


def _header(body: str) -> re.Match[str] | None:
    lines = re.finditer(r"(?m)^ *([xX] *=.*)", body)
    if not (line := next(lines, None)):
        return None
    if second := next(lines, None):
        raise Unreadable(body, second.start(), "a second header comes before the closing !")
    if not (header := _HEADER.fullmatch(line[1].rstrip(" ,"))):
        raise Unreadable(body, line.start(), "a header is written x = 3, y = 3, rule = B3/S23")
    return header


def _runs(body: str) -> str:
    """The runs alone, with no header and no blanks."""
    body = without("[xX] *=", body)
    forbid(rf"[^{''.join(_STATES)}$0-9 \n]", body, "RLE has b, o, $ and counts, not {}")
    forbid(r"[0-9][ \n]*\Z", body, "the last count has nothing to repeat")
    runs = body.replace(" ", "").replace("\n", "")
    if re.search("[0-9]{13}", runs):
        raise LimitError(f"a count is far past the limit of {MAX_SIDE:,} cells on a side")
    return runs


def _rows(runs: str) -> list[str]:
    """Splitting stops just past the limit on a side, where the size check refuses what is left."""
    rows: list[str] = []
    width = 1
    for piece in runs.split("$", MAX_SIDE + 1):
        row = piece.rstrip(digits)
        empty_rows = max(int(piece[len(row) :] or 1) - 1, 0)
        *parts, _ = _STATE.split(row, MAX_SIDE + 1)
        counts, states = [int(count or 1) for count in parts[0::2]], parts[1::2]
        width = max(width, len(counts), sum(counts))
        check_size(Size(width, len(rows) + 1 + empty_rows), "the pattern")
        rows.append("".join(map(mul, map(_STATES.__getitem__, states), counts)))
        rows += [""] * empty_rows
    return rows


def write_rle(board: Board, rule: Rule) -> str:
    """The whole torus, so that each cell comes back where it was."""
    width, height, _ = board
    header = f"x = {width}, y = {height}, rule = {rule}:T{width},{height}"
    # A line may end only after a whole run.
    lines = re.findall(rf".{{0,{LINE_LENGTH - 1}}}[bo$!]", "".join(_encoded_rows(board)) + "!")
    return "\n".join([header, *lines, ""])


def _encoded_rows(board: Board) -> Iterator[str]:
    previous = 0
    for y, row in enumerate(board.rows()):
        if cells := row.rstrip("0").replace("0", "b").replace("1", "o"):
            yield re.sub(r"bb+|oo+|\$\$+", _counted, "$" * (y - previous) + cells)
            previous = y


def _counted(run: re.Match[str]) -> str:
    return f"{len(run[0])}{run[0][0]}"
