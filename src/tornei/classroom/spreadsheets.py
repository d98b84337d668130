"""A table of inputs and answers, as a spreadsheet saves it."""

import csv
import io
import re
from itertools import dropwhile
from pathlib import Path

from tornei.errors import TorneiError
from tornei.infer.wordings import FALSE, TRUE
from tornei.inputs.shapes import Fixed
from tornei.subjects.python.importing import source_of
from tornei.syntax.source import decode

Cell = int | float | str
Cases = dict[tuple[Cell, ...], list[Cell]]  # The answers that are due for each input.
Rows = list[tuple[int, list[str]]]  # The cells of each, with the number of its line.

_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
SUFFIXES = (".csv", ".tsv", ".txt", *_WORKBOOKS)
MOST_CASES = 10_000
_ANSWER_TITLE = re.compile(r"(answer|output|result|expected|due)", re.IGNORECASE)
_INPUT_TITLE = re.compile(r"(input|data|text)\b", re.IGNORECASE)
_LABEL_TITLE = re.compile(r"(case|test|id|nr|no|#)\.?", re.IGNORECASE)
# With a currency or a percent sign, cut to six digits, or the error of a formula.
_FORMATTED = re.compile(r"-?[$€£¥]\s?[\d.,]+|-?[\d.,]+\s?[$€£%]|\d[.,]\d+E\+\d+|#[A-Z]\S+[!?]|#N/A")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}((,\d{3})+(\.\d+)?|(\.\d{3})+,\d+|(\s\d{3})*\s0\d\d.*)")
_WORDS: dict[str, Cell] = {"yes": "yes", "no": "no"}
_WORDS |= dict.fromkeys(TRUE.split(), True) | dict.fromkeys(FALSE.split(), False)


def read_table(path: Path) -> tuple[Cases, list[str]]:
    """Give the cases, and the titles of the answer's columns. With none, it is in the last."""
    if path.suffix.lower() in _WORKBOOKS:
        raise TorneiError(f"{path} is a workbook: save its sheet as CSV, and give that file")
    titles, rows = _titles(path, _rows_of(path))
    if titles[2:] and _LABEL_TITLE.fullmatch(titles[0]):
        titles, rows = titles[1:], [(line, cells[1:]) for line, cells in rows]
    if not 0 < len(rows) <= MOST_CASES:
        raise TorneiError(f"{path} needs 1 to {MOST_CASES:,} rows, each an input and its answer")
    titled = [at for at, title in enumerate(titles) if _ANSWER_TITLE.match(title)]
    texts = [cell for _, cells in rows for cell in cells]
    pair = next((cell for cell in texts if re.fullmatch(r"-?\d+,\d+", cell)), "")
    if pair and any(re.fullmatch(r"-?\d+(,-?\d+){2,}", cell) for cell in texts):
        raise TorneiError(f"{path}: {pair} may be one number or two: put spaces between numbers")
    cases: Cases = {}
    for line, cells in rows:
        place, answers = f"{path}:{line}", titled or [max(len(titles), len(cells), 2) - 1]
        inputs = cells[: answers[0]] if answers[0] else cells[answers[-1] + 1 :]
        data = list(map(_as_typed, _values(inputs, place, bool(pair))))
        answer = _values([cells[at] for at in answers if at < len(cells)], place, bool(pair))
        answer = [_WORDS.get(str(value).lower(), value) for value in answer]
        if not data or not answer:
            raise TorneiError(f"{place}: a row needs an input, and then its answer")
        if cases and (odd := _out_of_place(data, answer, cases)):
            raise TorneiError(
                f"{place}: {odd} is unlike the first row: one has a text for a number"
            )
        if cases.setdefault(tuple(data), answer) != answer:
            raise TorneiError(f"{place}: an earlier row has another answer for the same input")
    return cases, [titles[at] for at in titled]


def _as_typed(value: Cell) -> Cell:
    """A column with two decimals has 2.00 for 2, which a program may read as an integer."""
    return int(value) if type(value) is float and value.is_integer() else value


def _out_of_place(data: list[Cell], answer: list[Cell], cases: Cases) -> str | None:
    """Find a slip, such as `n/a` or `4-`, that would otherwise be taken for a text."""
    for ours, first in zip((data, answer), next(iter(cases.items())), strict=True):
        kinds = {float if isinstance(value, int) else type(value) for value in (*ours, *first)}
        is_unlike = [*map(type, ours)].count(str) != [*map(type, first)].count(str)
        if is_unlike and float in kinds and ["none"] not in (ours, first):
            return " ".join(map(str, ours))
    return None


def _rows_of(path: Path) -> Rows:
    """Give each row that has cells, without the empty columns at either side."""
    text = re.sub(r"\Asep=.\r?(?=\n)", "", decode(source_of(path)).removeprefix("\ufeff"))
    lines = text.splitlines()
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise TorneiError(f"{path}:{reader.line_num}: {error}") from None
    used = [[at for at, cell in enumerate(cells) if cell] for _, cells in rows]
    margin = min((places[0] for places in used if places), default=0)
    return [
        (line, cells[margin : places[-1] + 1])
        for (line, cells), places in zip(rows, used, strict=True)
        if places
    ]


def _titles(path: Path, rows: Rows) -> tuple[list[str], Rows]:
    """Split off a caption, and the titles: words above numbers, or titles that we know."""
    rows = list(dropwhile(lambda row: len(row[1]) == 1 and _is_text(row[1][0]), rows))
    if not rows or not all(map(_is_text, first := rows[0][1])):
        return [], rows
    is_known = any(map(_ANSWER_TITLE.match, first[1:])) or _INPUT_TITLE.match(first[0])
    if is_known or not all(_is_text(cell) for _, cells in rows[1:2] for cell in cells):
        return first, rows[1:]
    if all(cells[-1] != first[-1] for _, cells in rows[1:]):
        advice = "begin with the titles input and answer"
        raise TorneiError(f"{path}:{rows[0][0]}: this row may be a case or the titles: {advice}")
    return [], rows


def _is_text(cell: str) -> bool:
    return cell.lower() not in _WORDS and _numbers(cell) is None


def _values(cells: list[str], place: str, has_commas: bool) -> list[Cell]:
    values: list[Cell] = []
    for cell in filter(None, cells):
        is_grouped = _GROUPED.fullmatch(cell) or re.search(r"\d[\xa0\u202f]\d", cell)
        if is_grouped or (has_commas and re.fullmatch(r"-?\d+(\.\d{3})+", cell)):
            advice = "write numbers without one, and with a decimal point"
            raise TorneiError(f"{place}: {cell} may have a thousands separator: {advice}")
        if _FORMATTED.fullmatch(cell):
            raise TorneiError(f"{place}: {cell} is no plain number: save it with all its digits")
        values += _numbers(cell) or [cell]
    return values


def _numbers(cell: str) -> list[Cell] | None:
    """Read a cell that has one or more numbers. A lone comma between digits is a decimal comma."""
    words = re.split(r"[,;]?\s+|;", cell.replace("\u2212", "-").strip("[]"))
    parts = (word.split(",") if word.count(",") > 1 else [word.replace(",", ".")] for word in words)
    values = [Fixed(word).guess for part in parts for word in part]
    return None if any(isinstance(value, str) for value in values) else values
