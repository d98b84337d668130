"""The roll as the terminal shows it: a row for each file, and under it what there is to say."""

import os
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

from tornei.classroom.rows import DIFFERS, UNCLEAR, Counts, Failure, Roll, Row
from tornei.errors import printable
from tornei.report.layout import WIDTH, counted, cut

Paint = Callable[[str, str], str]  # It gets a text, and a status or "aside".
_WIDEST_NAME = 28
_LONGEST_LIST = 56
_INDENT = " " * 4


def as_table(roll: Roll, paint: Paint = lambda text, role: text) -> str:
    names = [_fitted(name) for name in short_names(roll)]
    width = max(len("program"), *map(len, names))
    figures = [_figures(row.counts) for row in roll.rows]
    titles = ("values", "best", "mean", "worst") if any(map(any, figures)) else ("",) * 4
    widths = [max(map(len, column)) for column in zip(titles, *figures, strict=True)]
    status_width = max(len("verdict"), *(len(row.status) for row in roll.rows))

    def line(name: str, status: str, numbers: tuple[str, ...], does: str) -> str:
        cells = [cell.rjust(wide) for cell, wide in zip(numbers, widths, strict=True) if wide]
        verdict = paint(status, status) + " " * (status_width - len(status))
        return "  ".join([name.ljust(width), verdict, *cells, does]).rstrip()

    finds = "finds" * any(row.does for row in roll.rows)
    lines = [paint(line("program", "verdict" if roll.expect else "status", titles, finds), "aside")]
    for name, row, numbers in zip(names, roll.rows, figures, strict=True):
        first = line(name, row.status, numbers, "")
        room = WIDTH - width - status_width - sum(widths) - 12
        does_fit = len(row.does) <= room
        lines.append(line(name, row.status, numbers, row.does) if does_fit else first)
        lines += (
            each for note in [row.does] * (not does_fit) + notes(row) for each in _wrapped(note)
        )
        lines += (paint(each, "aside") for each in _wrapped(row.options))
    return "\n".join([*lines, "", *_closing(roll)])


def short_names(roll: Roll) -> list[str]:
    """Without the folder that all the files are in."""
    paths = [Path(row.file) for row in roll.rows]
    shared = len(os.path.commonprefix([path.parent.parts for path in paths]))  # noqa: RUF071 (by parts)
    return [str(Path(*path.parts[shared:])) for path in paths]


def _fitted(name: str) -> str:
    name = _one_line(name)
    return name if len(name) <= _WIDEST_NAME else "…" + name[1 - _WIDEST_NAME :]


def _one_line(text: str) -> str:
    return printable(text.encode(errors="replace").decode()).replace("\n", "␊").replace("\t", " ")


def _figures(counts: Counts | None) -> tuple[str, ...]:
    if counts is None:
        return ("",) * 4
    return f"{counts.size:,}", f"{counts.best:,}", mean_of(counts), f"{counts.worst:,}"


def mean_of(counts: Counts) -> str:
    decimals = 0 if counts.mean >= 1000 else 1 if counts.is_sampled else 2
    return "~" * counts.is_sampled + f"{float(counts.mean):,.{decimals}f}"


def notes(row: Row) -> list[str]:
    if row.status == DIFFERS and row.failure:
        return [sentence_of(row.failure)]
    if row.status == UNCLEAR:
        example = [sentence_of(row.failure)] if row.failure else []
        return [row.reason, *example, *[f"to settle it: {row.advice}"] * bool(row.advice)]
    return [row.reason] * (not row.checked)


def sentence_of(failure: Failure) -> str:
    given = f"on {cut(failure.spelled, _LONGEST_LIST)}" if failure.spelled else "as it is,"
    if failure.stop:
        return f"{given} it {'' if failure.stop == 'does not end' else 'stops: '}{failure.stop}"
    if failure.printed == failure.due:
        return f"for example {given}"
    printed, due = _round_the_difference(failure.printed, failure.due)
    return f"{given} it prints {printed or 'no answer'} where {due} is due"


def _round_the_difference(printed: str, due: str) -> Iterator[str]:
    same = os.path.commonprefix([printed, due])  # noqa: RUF071 (these are no paths)
    is_long = max(len(printed), len(due)) > _LONGEST_LIST // 2
    start = same.rfind(" ", 0, max(len(same) - 6, 0)) + 1 if is_long else 0
    return ("… " * bool(start) + cut(text[start:], _LONGEST_LIST // 2) for text in (printed, due))


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(
        _one_line(text),
        WIDTH,
        initial_indent=_INDENT,
        subsequent_indent=_INDENT + "  ",
        break_on_hyphens=False,
        max_lines=5,
        placeholder=" …",
    )


def _closing(roll: Roll) -> Iterator[str]:
    yield f"{counted(len(roll.rows), 'program' if roll.expect else 'file')}: {roll.summary}"
    counts = [row.counts for row in roll.rows if row.counts]
    if counts:
        sampled = "; ~ is sampled" * any(each.is_sampled for each in counts)
        yield f"Best, mean and worst count the comparisons of two values{sampled}."
