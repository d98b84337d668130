"""Which values share a line. They come one a line, unless a subject takes several from one.

Both sides get the same text. The way to lay it out is found once, by trying the usual ones.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import TypeVar

from tornei.errors import LimitError
from tornei.runtime.limits import deadline
from tornei.subjects.inputs import Fixed

_MOST_IN_A_HEADING = 3
_SECONDS = 2.0

Rows = tuple[int, ...]  # How many values each line has. With none, each has one.
Reader = Callable[[list[str]], bool]  # Whether a subject can take its values on these lines.
T = TypeVar("T")


def in_rows(values: Sequence[T], rows: Rows) -> list[Sequence[T]]:
    lengths = rows or [1] * len(values)
    return [values[end - n : end] for n, end in zip(lengths, accumulate(lengths), strict=True)]


def as_lines(values: list[str], rows: Rows) -> list[str]:
    return list(map(" ".join, in_rows(values, rows))) if rows else values


def rows_for(values: list[str], splitters: list[Reader], others: list[Reader]) -> Rows:
    """The first way that suits them all, if one value a line does not suit those that split."""
    if any(isinstance(Fixed(each).guess, str) for each in values):
        return ()
    with suppress(LimitError), deadline(_SECONDS):
        if not all(reads(values) for reads in splitters):
            for rows in dict.fromkeys(_usual_rows(values)):
                if all(reads(as_lines(values, rows)) for reads in splitters + others):
                    return rows
    return ()


def _usual_rows(values: list[str]) -> Iterator[Rows]:
    """A heading on one line, then a table or a list, and perhaps a last value by itself."""
    yield from _counted_lists(values)
    for last in ((), (1,)):
        for heading in range(_MOST_IN_A_HEADING + 1):
            rest, first = len(values) - heading - len(last), (heading,) * bool(heading)
            for width in range(rest, 0 if heading > 1 else 1, -1):
                if rest % width == 0:
                    yield first + (width,) * (rest // width) + last


def _counted_lists(values: list[str]) -> Iterator[Rows]:
    """Each count on a line, and so many values on the next."""
    rows: list[int] = []
    at = 0
    while at < len(values) and type(count := Fixed(values[at]).guess) is int and count > 0:
        rows += 1, count
        at += 1 + count
    if at == len(values) and max(rows, default=1) > 1:
        yield tuple(rows)
