"""The roll as the terminal shows it: a row for each file, and under it what there is to say."""

import os
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

from tornei.classroom.rows import UNCLEAR, Counts, Failure, Roll, Row
from tornei.errors import printable
from tornei.report.layout import WIDTH, counted, cut, table

Paint = Callable[[str, str], str]  # It gets a text, and a status or "aside".
_WIDEST_NAME = 26
_LONGEST_LIST = 66
_INDENT = " " * 4


def as_table(roll: Roll, paint: Paint = lambda text, role: text) -> str:
    has_counts, has_ways = any(row.counts for row in roll.rows), any(row.does for row in roll.rows)
    figures = ("values", "best", "mean", "worst") if has_counts else ("",) * 4
    titles = ("program", "verdict" if roll.expect else "status", *figures, "gives" * has_ways)
    cells = [
        (_fitted(name), row.status, *_figures(row.counts), row.does)
        for name, row in zip(short_names(roll), roll.rows, strict=True)
    ]
    heading, *lines = (line[2:] for line in table([titles, *cells], right="  >>>>"))
    start = heading.index(titles[1])
    shown = [paint(heading, "aside")]
    for line, row in zip(lines, roll.rows, strict=True):
        is_too_wide = len(line) > WIDTH
        rest = line.removesuffix(row.does * is_too_wide).rstrip()[start + len(row.status) :]
        shown.append(line[:start] + paint(row.status, row.status) + rest)
        shown += _wrapped(f"gives {row.does}") if is_too_wide else []
        shown += (each for note in notes(row) for each in _wrapped(note))
        shown += (paint(each, "aside") for each in _wrapped(row.options))
    return "\n".join([*shown, "", *_closing(roll)])


def short_names(roll: Roll) -> list[str]:
    """Without the folder that all the files are in."""
    paths = [Path(row.file) for row in roll.rows]
    shared = len(os.path.commonprefix([path.parent.parts for path in paths]))  # noqa: RUF071 (by parts)
    return [str(Path(*path.parts[shared:])) for path in paths]


def _fitted(name: str) -> str:
    """A pupil's name may stand at either end of it."""
    name, half = _one_line(name), _WIDEST_NAME // 2
    return name if len(name) <= _WIDEST_NAME else f"{name[:half]}…{name[1 - half :]}"


def _one_line(text: str) -> str:
    return printable(text.encode(errors="replace").decode()).replace("\n", "␊").replace("\t", " ")


def _figures(counts: Counts | None) -> tuple[str, ...]:
    if counts is None:
        return ("",) * 4
    return f"{counts.size:,}", f"{counts.best:,}", mean_of(counts), f"{counts.worst:,}"


def mean_of(counts: Counts) -> str:
    decimals = 0 if counts.mean >= 100 else 1 if counts.is_sampled else 2
    return "~" * counts.is_sampled + f"{float(counts.mean):,.{decimals}f}"


def notes(row: Row) -> list[str]:
    example = _lines_of(row.failure) if row.failure else []
    if row.status == UNCLEAR:
        return [row.reason, *example, *[f"to settle it: {row.advice}"] * bool(row.advice)]
    return example or [row.reason] * (not row.checked)


def _lines_of(failure: Failure) -> list[str]:
    """One sentence if it fits on a line."""
    given = f"on {cut(failure.spelled, _LONGEST_LIST)}"
    if failure.stop:
        return (
            [f"{given}:", failure.stop]
            if len(given + failure.stop) > _LONGEST_LIST
            else [f"{given}: {failure.stop}"]
        )
    if failure.printed == failure.due:
        return [f"for example {given}"]
    printed, due = _round_the_difference(failure.printed or "no answer", failure.due)
    if len(given + printed + due) < _LONGEST_LIST - 20:
        return [f"{given} it prints {printed} where {due} is due"]
    return [f"on      {given[3:]}", f"prints  {printed}", f"due     {due}"]


def _round_the_difference(printed: str, due: str) -> Iterator[str]:
    same = os.path.commonprefix([printed, due])  # noqa: RUF071 (these are no paths)
    is_long = max(len(printed), len(due)) > _LONGEST_LIST
    start = same.rfind(" ", 0, max(len(same) - 6, 0)) + 1 if is_long else 0
    return ("… " * bool(start) + cut(text[start:], _LONGEST_LIST - 2) for text in (printed, due))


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
