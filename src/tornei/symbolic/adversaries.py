"""Adversaries answer a run's comparisons as it asks them, so as to make it long or short.

Each follows one path, and then ranks the items so that real values would follow it too. They prove
nothing: what counts is the run on those values.
"""

from collections.abc import Callable, Sequence
from random import Random

from tornei.emit.probe import EQUAL, GREATER, LESS
from tornei.symbolic.path_condition import Order
from tornei.symbolic.search import Answer, DistinctSearch, Options, Search
from tornei.symbolic.values import ComparisonSite


class Adversary(DistinctSearch):
    def ranks(self, run: Callable[[Search], object]) -> list[int]:
        """Play against one run, and return each item's rank, from 0. Equal items share one."""
        next(self.paths(run, self.order.start()))
        heights = self._heights()
        rank_of = {height: rank for rank, height in enumerate(sorted(set(heights)))}
        return [rank_of[height] for height in heights]

    def _heights(self) -> list[int]:
        """Return numbers that are in the order of the items."""
        return self.order.rows(self.known[0])


class Greedy(Adversary):
    """Gives the answer that settles the fewest pairs of items or, if `is_generous`, the most.

    The first keeps both runs of a merge alive, sends a binary search into the larger half, and
    puts everything on one side of a pivot. Between answers that are as good, the dice decide.
    """

    def __init__(self, order: Order, dice: Random, *, is_generous: bool) -> None:
        super().__init__(order)
        self._dice, self._pick = dice, max if is_generous else min
        self._bias = dice.choice((0.0, 0.5, 1.0))  # Some runs need every draw to go one way.

    def _choose(
        self, a: int, operator: int, b: int, site: ComparisonSite, options: Options[Answer]
    ) -> Answer:
        if self._dice.random() < self._bias:
            options.reverse()
        chosen = self._pick(options, key=lambda option: option[1][0].bit_count())
        return super()._choose(a, operator, b, site, [chosen])


class McIlroy(Adversary):
    """The adversary of McIlroy's "A Killer Adversary for Quicksort" (1999).

    Every item starts as gas, above all the solid ones. When two gas items meet, the likelier pivot
    freezes at the next lowest rank. An answer takes constant time, so it suits long lists.
    """

    def __init__(self, order: Order) -> None:
        super().__init__(order)
        self._gas = order.n
        self._ranks, self._frozen, self._pivot = [self._gas] * order.n, 0, -1

    def compare(self, a: int, operator: int, b: int, site: ComparisonSite = None) -> bool:
        if a == b:
            return operator & EQUAL != 0
        ranks, gas = self._ranks, self._gas
        if ranks[a] == ranks[b] == gas:
            ranks[a if a == self._pivot else b] = self._frozen
            self._frozen += 1
        if gas in (ranks[a], ranks[b]):
            self._pivot = a if ranks[a] == gas else b
        return operator & (LESS if ranks[a] < ranks[b] else GREATER) != 0

    def _heights(self) -> list[int]:
        return [rank + item * (rank == self._gas) for item, rank in enumerate(self._ranks)]


class Scripted(Adversary):
    """Gives a list of answers, whether or not any values could, to the matches that it expects."""

    def __init__(self, order: Order, matches: Sequence[tuple[int, int, int, bool]]) -> None:
        super().__init__(order)
        self._script, self._played = matches, 0

    @property
    def is_finished(self) -> bool:
        return self._played == len(self._script)

    def compare(self, a: int, operator: int, b: int, site: ComparisonSite = None) -> bool:
        if a == b:
            return operator & EQUAL != 0
        if self.is_finished or self._script[self._played][:3] != (a, operator, b):
            self.give_up("a run does not do what the joined states do")
        self._played += 1
        return self._script[self._played - 1][3]

    def _heights(self) -> list[int]:
        order, known = self.order, self.order.start()
        for a, operator, b, answer in self._script:
            possible = order.possible(known, a, b)
            outcomes = possible & (operator if answer else ~operator)
            if outcomes not in (0, possible, LESS | GREATER):
                known = order.assume(known, a, outcomes, b) or known
        return order.rows(known[0])
