"""The roll as the terminal shows it: a row for each file, and under it what there is to say."""

import os
import textwrap
from collections.abc import Callable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from tornei.classroom.rows import UNCLEAR, Counts, Failure, Roll, Row
from tornei.errors import printable
from tornei.report.layout import WIDTH, counted, cut, listed, table

Paint = Callable[[str, str], str]  # It gets a text, and a status or "aside".
_WIDEST_NAME = 26
_LONGEST_LIST = 66
_INDENT = " " * 4
_CONTEXT = 4  # Values that are shown on each side of the place where two long answers part.


class Parting(NamedTuple):
    """An answer, cut at the first value in which it differs from another."""

    before: str
    first: str
    after: str


def as_table(roll: Roll, paint: Paint = lambda text, role: text) -> str:
    has_counts, has_ways = any(row.counts for row in roll.rows), any(row.does for row in roll.rows)
    figures = ("values", "best", "mean", "worst") if has_counts else ("",) * 4
    titles = ("program", "verdict" if roll.expect else "status", *figures, "gives" * has_ways)
    cells = [
        (_fitted(name), row.status, *figures_of(row.counts), row.does)
        for name, row in zip(short_names(roll), roll.rows, strict=True)
    ]
    heading, *lines = (line[2:] for line in table([titles, *cells], right="  >>>>"))
    start = heading.index(titles[1])
    shown = [paint(heading, "aside")]
    for line, row in zip(lines, roll.rows, strict=True):
        is_too_wide = len(line) > WIDTH
        rest = line.removesuffix(row.does * is_too_wide).rstrip()[start + len(row.status) :]
        shown.append(line[:start] + paint(row.status, row.status) + rest)
        shown += (text for note in notes(row) for text in _wrapped(note))
        shown += _advice(row)
        shown += (paint(text, "aside") for text in _wrapped(row.options))
    return "\n".join([*shown, "", *_closing(roll)])


def short_names(roll: Roll) -> list[str]:
    """Leave out the folder that all the files are in."""
    paths = [Path(row.file) for row in roll.rows]
    shared = len(os.path.commonprefix([path.parent.parts for path in paths]))  # noqa: RUF071 (by parts)
    return [str(Path(*path.parts[shared:])) for path in paths]


def _fitted(name: str) -> str:
    """Shorten a file's name in the middle, since a pupil's name may stand at either end."""
    name, half = _one_line(name), _WIDEST_NAME // 2
    return name if len(name) <= _WIDEST_NAME else f"{name[:half]}…{name[1 - half :]}"


def _one_line(text: str) -> str:
    return printable(text.encode(errors="replace").decode()).replace("\n", "␊").replace("\t", " ")


def figures_of(counts: Counts | None) -> tuple[str, ...]:
    if counts is None:
        return ("",) * 4
    decimals = 0 if counts.mean >= 100 else 1 if counts.is_sampled else 2
    mean = "~" * counts.is_sampled + f"{float(counts.mean):,.{decimals}f}"
    return f"{counts.size:,}", f"{counts.best:,}", mean, f"{counts.worst:,}"


def notes(row: Row) -> Iterator[str]:
    if row.status == UNCLEAR or not (row.failure or row.checked):
        yield row.reason
    yield from _failure_lines(row.failure) if row.failure else ()
    yield row.answer
    if row.unchecked:
        yield "not checked: " + listed(row.unchecked, 3)
    yield from row.remarks


def _advice(row: Row) -> list[str]:
    """Give each option a line of its own, which is never broken, so that it can be pasted."""
    match options := [_one_line(option) for option in row.alternatives]:
        case []:
            return _wrapped(row.advice and f"to settle it: {row.advice}")
        case [option] if not row.choices:
            return [f"{_INDENT}{row.question}: {option}"]
    question = "say which is the answer" if row.choices else "say which is true"
    return [_INDENT + line for line in (f"to settle it, {question}:", *options)]


def _failure_lines(failure: Failure) -> list[str]:
    """Give one sentence if it fits on a line. The data are in brackets, unless all is data."""
    is_mixed = len(failure.typed) > 1
    groups = ((_shortened(text), role) for text, role in failure.typed)
    typed = " ".join(f"[{text}]" if is_mixed and role == "data" else text for text, role in groups)
    given = cut(typed, _LONGEST_LIST)
    if failure.stop:
        is_long = len(given + failure.stop) > _LONGEST_LIST
        return [f"on {given}:", failure.stop] if is_long else [f"on {given}: {failure.stop}"]
    if failure.printed == failure.due:
        return [f"for example on {given}"]
    printed, due = ("".join(side) for side in partings(failure))
    if len(given + printed + due) < _LONGEST_LIST - 22:
        return [f"on {given} it prints {printed} where {due} is due"]
    return [f"on      {given}", f"prints  {printed}", f"due     {due}"]


def _shortened(values: str) -> str:
    width = _LONGEST_LIST - 12
    return values if len(values) <= width else values[:width].rsplit(" ", 1)[0] + " …"


def partings(failure: Failure) -> tuple[Parting, Parting]:
    """Cut what was printed and what was due where they part, and shorten them round that place."""
    printed, due = failure.printed.split(" "), failure.due.split(" ")
    at = next((at for at, (a, b) in enumerate(zip_longest(printed, due)) if a != b), 0)
    is_long = max(len(failure.printed), len(failure.due)) > _LONGEST_LIST
    start, stop = (max(at - _CONTEXT, 0), at + _CONTEXT + 1) if is_long else (0, _LONGEST_LIST)

    def parting(words: list[str], nothing: str) -> Parting:
        before = "".join(f"{word} " for word in ["…"] * bool(start) + words[start:at])
        after = words[at + 1 : stop] + ["…"] * (stop < len(words))
        first = words[at] if at < len(words) else "(no more)"
        first = cut(first, 200) or ("(a blank)" if words[1:] else nothing)
        return Parting(before, first, "".join(f" {word}" for word in after))

    return parting(printed, "no answer"), parting(due, "no value")


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(
        _one_line(text),
        WIDTH,
        initial_indent=_INDENT,
        subsequent_indent=_INDENT + "  ",
        break_on_hyphens=False,
        break_long_words=not text.startswith("--"),  # Options must stay whole, to be pasted.
        max_lines=5,
        placeholder=" …",
    )


def _closing(roll: Roll) -> Iterator[str]:
    yield f"{counted(len(roll.rows), 'program' if roll.expect else 'file')}: {roll.summary}"
    if counts := [row.counts for row in roll.rows if row.counts]:
        sampled = "; ~ is sampled" * any(figures.is_sampled for figures in counts)
        yield f"Best, mean and worst count the comparisons of two values{sampled}."
