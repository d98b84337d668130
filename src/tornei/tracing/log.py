"""The comparisons of a run, as one flat list: a code, the left operand and the right one for each.

That is 24 bytes a comparison. The code holds the site, the kind and the truth, so that compiled
Pascal can append a constant, and counting need not look at the operands.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tornei.emit.probe import OTHER, note_code
from tornei.tracing.items import Item

WIDTH = 3


def entry(site: int, left: Any, right: Any, truth: bool) -> tuple[int, Any, Any]:
    items = (type(left) is Item) + (type(right) is Item)
    kind = OTHER if left is right else OTHER - items
    return note_code(site, kind, truth), left, right


def rows(log: list[Any]) -> Iterator[tuple[int, int, Any, Any, bool]]:
    """The site, the kind, left, right and the truth."""
    entries = iter(log)
    for code, left, right in zip(entries, entries, entries, strict=True):
        yield code >> 3, code >> 1 & 3, left, right, code & 1 == 1


def tally(log: list[Any]) -> Counter[tuple[int, int]]:
    """By site and kind."""
    counts: Counter[tuple[int, int]] = Counter()
    for code, times in Counter(log[::WIDTH]).items():
        counts[code >> 3, code >> 1 & 3] += times
    return counts


def forget(log: list[Any], item: Item, start: int) -> None:
    """Put the item's value in its place, from an offset on."""
    with suppress(ValueError):
        while True:
            log[start := log.index(item, start)] = item.value
            at = start - start % WIDTH
            code, left, right = log[at : at + WIDTH]
            log[at] = entry(code >> 3, left, right, code & 1)[0]
