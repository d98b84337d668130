"""Recognises a search for a key in a table, whose successful runs are those with a tie."""

from collections import Counter
from fractions import Fraction

from tornei.emit.probe import EQUAL
from tornei.symbolic.linear_extensions import count_orderings
from tornei.symbolic.search import Search


class KeyWatch:
    """Finds the key: an item that plays in every match, and that some run shows to be equalled."""

    def __init__(self, size: int) -> None:
        self._candidates, self._found = set(range(size)), set[int]()

    def see(self, search: Search) -> None:
        if self._candidates:
            for a, _, b, *_ in search.log:
                if b >= 0:
                    self._candidates &= {a, b}
            self._found.update(key for key in self._candidates if equals_of(key, search))

    @property
    def key(self) -> int | None:
        return max(self._candidates & self._found, default=None)


def equals_of(key: int, search: Search) -> list[int]:
    """Return the other items that this path has shown to equal the key."""
    others = (item for item in range(search.order.n) if item != key)
    return [item for item in others if search.order.possible(search.known, key, item) == EQUAL]


class Successes:
    """Adds up the mean of successful searches, where each item is as likely to be the one found."""

    def __init__(self, key: int) -> None:
        self._key = key
        self._weights, self._matches = Counter[int](), Counter[int]()  # By the item that is found.

    def see(self, search: Search) -> None:
        order = search.order
        rows = order.rows(search.known[0])
        if len(set(rows)) != len(set(order.rows(order.start()[0]))) - 1:
            return  # It has no tie of its own, or more than one.
        levels = [rows.index(row) for row in set(rows)]
        below = [
            sum(1 << at for at, low in enumerate(levels) if low != high and rows[high] >> low & 1)
            for high in levels
        ]
        weight = count_orderings(below)
        for item in equals_of(self._key, search):
            self._weights[item] += weight
            self._matches[item] += weight * search.matches

    @property
    def mean(self) -> Fraction | None:
        means = [Fraction(self._matches[item], weight) for item, weight in self._weights.items()]
        return sum(means, Fraction()) / len(means) if means else None
