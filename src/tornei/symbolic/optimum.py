"""Computes the fewest comparisons that reach a goal in the worst case, by minimax on known orders.

A goal is the ranks whose items must be found, where rank 0 is the largest. The search asks whether
a budget is enough, and three things keep it small: items that are out of the running are dropped,
orders that differ only in their labels share one entry, and a lower bound cuts off most branches.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

from tornei.errors import LimitError, TorneiError
from tornei.tracing.known import bits

MOST_ITEMS = 10  # One more takes forty times as long.

Ranks = tuple[int, ...]
Pair = tuple[int, int]

_MEMBERS = [tuple(bits(mask)) for mask in range(1 << MOST_ITEMS)]


def ranks_of(goal: str, size: int) -> Ranks:
    """Return the ranks that a goal asks for. Of two medians, the larger is meant."""
    named = {
        "max": [0],
        "min": [size - 1],
        "minmax": [0, size - 1],
        "top-two": [0, 1],
        "median": [(size - 1) // 2],
        "sort": [*range(size)],
    }
    if kth := re.fullmatch(r"kth:([1-9][0-9]{0,3})", goal):
        named[goal] = [int(kth[1]) - 1]
    if goal not in named:
        raise TorneiError(f"there is no goal {goal!r}: choose {', '.join(named)} or kth:K")
    if size < (fewest := 1 + max([0, *named[goal]])):
        raise TorneiError(f"{goal} needs at least {fewest} item{'s' * (fewest > 1)}")
    return tuple(sorted(set(named[goal])))


class PartialOrder(NamedTuple):
    """A strict partial order: for each item, the masks of those known to be below and above it."""

    below: tuple[int, ...]
    above: tuple[int, ...]

    @classmethod
    def unknown(cls, size: int) -> "PartialOrder":
        if size > MOST_ITEMS:
            raise LimitError(f"the optimum is searched for at most {MOST_ITEMS} items")
        return cls((0,) * size, (0,) * size)

    def beats(self, winner: int, loser: int) -> bool:
        return bool(self.below[winner] >> loser & 1)

    def after(self, winner: int, loser: int) -> "PartialOrder":
        """Return the order that also knows the outcome of one more comparison."""
        below, above = list(self.below), list(self.above)
        upper, lower = above[winner] | 1 << winner, below[loser] | 1 << loser
        for item in _MEMBERS[upper]:
            below[item] |= lower
        for item in _MEMBERS[lower]:
            above[item] |= upper
        return PartialOrder(tuple(below), tuple(above))

    def open_pairs(self) -> Iterator[Pair]:
        """Yield the pairs whose order is not known."""
        for a, b in combinations(range(len(self.below)), 2):
            if not (self.below[a] | self.above[a]) >> b & 1:
                yield a, b

    def possible_ranks(self, item: int) -> range:
        return range(self.above[item].bit_count(), len(self.below) - self.below[item].bit_count())

    def holder(self, rank: int) -> int | None:
        """Return the item that is known to have a rank, if one is."""
        only = range(rank, rank + 1)
        return next((i for i in range(len(self.below)) if self.possible_ranks(i) == only), None)

    def among(self, items: list[int]) -> "PartialOrder":
        """Return the order of some of the items, which are numbered as they are listed."""
        new_bits = [0] * len(self.below)
        for number, item in enumerate(items):
            new_bits[item] = 1 << number
        new_bit = new_bits.__getitem__
        below, above = ([sum(map(new_bit, _MEMBERS[rows[i]])) for i in items] for rows in self)
        return PartialOrder(tuple(below), tuple(above))


def optimum(goal: str, size: int) -> int:
    """Return the fewest comparisons with which any method reaches a goal in its worst case."""
    return cost(PartialOrder.unknown(size), ranks_of(goal, size))


def cost(order: PartialOrder, ranks: Ranks) -> int:
    """Return how many more comparisons the best method needs in its worst case."""
    return Strategy.at(order, ranks).cost


def hardest_outcomes(order: PartialOrder, ranks: Ranks, a: int, b: int) -> list[Pair]:
    """Return those outcomes of a comparison, as winner and loser, that leave the most to do."""
    possible = [outcome for outcome in ((a, b), (b, a)) if not order.beats(*reversed(outcome))]
    costs = {outcome: cost(order.after(*outcome), ranks) for outcome in possible}
    return [outcome for outcome in possible if costs[outcome] == max(costs.values())]


class Strategy(NamedTuple):
    """An optimal method from some known order on."""

    position: "_Position"
    items: list[int]  # The caller's number for each item of the position.

    @classmethod
    def at(cls, order: PartialOrder, ranks: Ranks) -> "Strategy":
        """Reduce an order to its position, without the items that are too large or too small.

        Those tell nothing about the others, since an adversary can make them extreme.
        """
        size = len(order.below)
        too_large = [row.bit_count() >= size - ranks[0] for row in order.below]
        running = [
            item
            for item, row in enumerate(order.above)
            if row.bit_count() <= ranks[-1] and not too_large[item]
        ]
        if len(running) == size:
            items = _by_degree(order)
            return cls(_position(order.among(items), ranks), items)
        shifted = tuple(rank - sum(too_large) for rank in ranks)
        return cls.at(order.among(running), shifted).renumbered(running)

    def renumbered(self, numbers: list[int]) -> "Strategy":
        return Strategy(self.position, [numbers[item] for item in self.items])

    @property
    def cost(self) -> int:
        position = self.position
        while not position.is_solvable(position.least):
            pass  # Each failure has raised the bound.
        return position.least

    @property
    def pair(self) -> Pair | None:
        """The comparison to make next, or None if the goal is reached."""
        if not self.cost:
            return None
        a, b = sorted(self.items[item] for item in self.position.move)
        return a, b

    @property
    def leaves(self) -> int:
        """The number of leaves in its decision tree."""
        if not self.position.leaves:
            pair = self.pair
            outcomes = [self.after(*pair), self.after(*reversed(pair))] if pair else []
            self.position.leaves = sum(outcome.leaves for outcome in outcomes) or 1
        return self.position.leaves

    def after(self, winner: int, loser: int) -> "Strategy":
        outcome = self.items.index(winner), self.items.index(loser)
        return self.position.after(*outcome).renumbered(self.items)


@dataclass(eq=False, slots=True)
class _Position:
    """An order and a goal, with the bounds on their cost that the search has found so far."""

    order: PartialOrder
    ranks: Ranks
    fewest_leaves: int  # This also says which of two positions is likely the harder.
    least: int
    most: int
    move: tuple[int, ...] = ()  # The pair with which `most` comparisons are enough.
    leaves: int = 0  # Of the optimal tree, once they are counted.

    def after(self, winner: int, loser: int) -> Strategy:
        return Strategy.at(self.order.after(winner, loser), self.ranks)

    def is_solvable(self, budget: int) -> bool:
        if self.least <= budget < self.most:
            if move := self._move_that_leaves(budget - 1):
                self.most, self.move = budget, move
            else:
                self.least = budget + 1
        return budget >= self.most

    def _move_that_leaves(self, budget: int) -> Pair | None:
        """Find a comparison after which the budget is enough, whichever item wins."""
        moves: dict[Pair, list[_Position]] = {}
        for a, b in self.order.open_pairs():
            outcomes = []
            for winner, loser in ((a, b), (b, a)):
                outcomes.append(outcome := self.after(winner, loser).position)
                if outcome.least > budget + 1:
                    return None  # Even with this outcome as a gift, the budget is too small.
                if outcome.least > budget:
                    break
            else:
                moves[a, b] = sorted(outcomes, key=lambda outcome: -outcome.fewest_leaves)
        for pair in sorted(moves, key=lambda pair: moves[pair][0].fewest_leaves):
            if all(outcome.is_solvable(budget) for outcome in moves[pair]):
                return pair
        return None


def _by_degree(order: PartialOrder) -> list[int]:
    """Sort the items by their degrees and their neighbours', which makes most isomorphs equal."""
    rows = list(zip(*order, strict=True))
    degrees = [(MOST_ITEMS * up.bit_count() + down.bit_count()) ** 3 for down, up in rows]
    colours = [
        (degree, sum(map(degrees.__getitem__, _MEMBERS[down | up])))
        for degree, (down, up) in zip(degrees, rows, strict=True)
    ]
    return sorted(range(len(rows)), key=colours.__getitem__)


@cache
def _position(order: PartialOrder, ranks: Ranks) -> _Position:
    is_solved = all(order.holder(rank) is not None for rank in ranks)
    leaves = _fewest_leaves(order, ranks)
    most = 0 if is_solved else len(order.below) ** 2
    return _Position(order, ranks, leaves, least=(leaves - 1).bit_length(), most=most)


def _fewest_leaves(order: PartialOrder, ranks: Ranks) -> int:
    """Return a number whose logarithm is a lower bound on the cost."""
    size = len(order.below)
    if ranks[-1] - ranks[0] >= len(ranks):
        # Pohl's bound for both ends: only two fresh items can lose two candidacies at once.
        fresh = sum(not down | up for down, up in zip(*order, strict=True))
        return 1 << (order.above.count(0) + order.below.count(0) - 2 - fresh // 2)
    from_the_top = _leaves_of_knockouts(order.above, ranks)
    if len(ranks) > 1:
        return from_the_top
    return max(from_the_top, _leaves_of_knockouts(order.below, (size - 1 - ranks[0],)))


def _leaves_of_knockouts(above: tuple[int, ...], ranks: Ranks) -> int:
    """Count the leaves that any decision tree has, by Fussenegger and Gabow's argument.

    Each way to fill the places above the last rank leaves a knockout for that rank, with leaves of
    its own. For a sort this is the number of linear extensions.
    """

    def unbeaten(rest: int) -> list[int]:
        return [item for item in _MEMBERS[rest] if not above[item] & rest]

    ways = {(1 << len(above)) - 1: 1}  # By the mask of the items that have no place yet.
    for rank in range(ranks[-1]):
        onward: dict[int, int] = defaultdict(int)
        for rest, count in ways.items():
            for item in unbeaten(rest):
                onward[rest ^ 1 << item] += count
        ways = onward if rank in ranks else dict.fromkeys(onward, 1)
    return sum(count << (len(unbeaten(rest)) - 1) for rest, count in ways.items())
