"""Keeps one game apart from any screen: the weighings, the adversary, and the judge of an answer.

The objects have no weights until the end. The adversary decides each weighing when it is made.
"""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tornei.drawing.labels import listed
from tornei.games.errors import IllegalMove
from tornei.report.layout import counted
from tornei.symbolic.linear_extensions import count_orderings
from tornei.symbolic.optimum import Pair, PartialOrder, Strategy, cost, hardest_outcomes, ranks_of
from tornei.tracing.items import letter

_ORDINALS = ("", "second ", "third ", "fourth ", "fifth ", "sixth ", "seventh ")


class Refuted(IllegalMove):
    """The weighings do not show an answer. `weights` agree with them all, and not with it."""

    def __init__(self, message: str, weights: list[int]) -> None:
        super().__init__(message)
        self.weights = weights


class Weighing(NamedTuple):
    left: int
    right: int
    heavier: int
    lighter: int
    before: PartialOrder


class Puzzle:
    """A puzzle is a goal and a number of objects."""

    def __init__(self, goal: str, size: int) -> None:
        self.goal, self.size = goal, size
        self.start, self.ranks = PartialOrder.unknown(size), ranks_of(goal, size)
        self.optimum = cost(self.start, self.ranks)

    def place(self, rank: int) -> str:
        """Name a rank, such as "second heaviest"."""
        is_last = 0 < rank == self.size - 1 and self.goal != "top-two"
        return "lightest" if is_last else f"{_ORDINALS[rank]}heaviest"

    @property
    def task(self) -> str:
        objects = counted(self.size, "object")
        if self.goal == "sort":
            return f"Sort {objects} by weight"
        if self.goal == "median":
            return f"Find the median of {objects} (the {self.place(*self.ranks)})"
        return f"Find {listed(f'the {self.place(rank)}' for rank in self.ranks)} of {objects}"


class Game:
    def __init__(self, puzzle: Puzzle, seed: int = 0) -> None:
        self.puzzle, self._seed = puzzle, seed
        self.order = puzzle.start
        self.weighings: list[Weighing] = []
        self.answer: list[int] = []  # Once it is accepted.
        self.hints = self.refusals = 0

    def weigh(self, left: int, right: int) -> Weighing:
        self.check_is_open()
        heavier, lighter = self._adversary(left, right)
        self.weighings.append(weighing := Weighing(left, right, heavier, lighter, self.order))
        self.order = self.order.after(heavier, lighter)
        return weighing

    def _adversary(self, left: int, right: int) -> Pair:
        """Choose the outcome that forces the most weighings, and then the one that tells least.

        Chance decides the rest, but alike each time, so that undo cannot fish for a better answer.
        """
        outcomes = hardest_outcomes(self.order, self.puzzle.ranks, *sorted((left, right)))
        random.Random(f"{self._seed} {self.order} {outcomes}").shuffle(outcomes)
        return max(outcomes, key=lambda pair: count_orderings([*self.order.after(*pair).below]))

    def undo(self) -> Weighing:
        """Take back the last weighing. After the end, that opens the game again."""
        if not self.weighings:
            raise IllegalMove("There is no weighing to undo.")
        self.answer, self.order = [], self.weighings[-1].before
        return self.weighings.pop()

    def hint(self) -> str:
        self.check_is_open()
        self.hints += 1
        strategy = Strategy.at(self.order, self.puzzle.ranks)
        if not strategy.pair:
            return "The weighings show the answer already. Press Enter, and name it."
        enough = counted(strategy.cost, "more weighing")
        return f"Weigh {_against(strategy.pair)}. With that one, {enough} will do."

    def claim(self, objects: Sequence[int]) -> None:
        """Accept an object for each rank of the goal, or refute the first that is not shown."""
        self.check_is_open()
        for rank, claimed in zip(self.puzzle.ranks, objects, strict=True):
            if self.order.holder(rank) != claimed:
                self.refusals += 1
                raise self._refutation(rank, claimed)
        self.answer = list(objects)

    def _refutation(self, rank: int, claimed: int) -> Refuted:
        possible = self.order.possible_ranks(claimed)
        weights = self.weights(claimed, heavy=possible[0] != rank)
        spelled = " ".join(f"{letter(item)}={weight}" for item, weight in enumerate(weights))
        holder = letter(weights.index(self.puzzle.size - rank))
        return Refuted(
            f"{'Not shown yet' if rank in possible else 'That cannot be'}. The weights {spelled} "
            f"agree with every weighing, but the {self.puzzle.place(rank)} is then {holder}, "
            f"not {letter(claimed)}.",
            weights,
        )

    def weights(self, favoured: int = 0, heavy: bool = True) -> list[int]:
        """Return weights from 1 up that agree with the weighings.

        One object is as heavy as they allow, or else as light.
        """
        order, items = self.order, range(self.puzzle.size)

        def standing(item: int) -> tuple[int, int]:
            is_above = order.beats(item, favoured) if heavy else not order.beats(favoured, item)
            return 1 if item == favoured else 2 * is_above, order.below[item].bit_count()

        ranking = sorted(items, key=standing)
        return [ranking.index(item) + 1 for item in items]

    def check_is_open(self) -> None:
        if self.answer:
            raise IllegalMove("This one is solved. Press R to play again, or U to go back.")

    def summary(self) -> str:
        count, optimum = counted(len(self.weighings), "weighing"), self.puzzle.optimum
        ending = "Solved in" if self.answer else "Not finished, after"
        return " ".join([f"{ending} {count}; the optimum is {optimum}.", *self._remarks()])

    def _remarks(self) -> Iterator[str]:
        ranks = self.puzzle.ranks
        orders = [*(weighing.before for weighing in self.weighings), self.order]
        for number, weighing in enumerate(self.weighings, 1):
            if number + cost(orders[number], ranks) > self.puzzle.optimum:
                pair = Strategy.at(weighing.before, ranks).pair
                better = f"{_against(pair)} would have kept it" if pair else "the answer was known"
                played = _against((weighing.left, weighing.right))
                yield f"It was lost at weighing {number}, {played}: {better}."
                break
        if self.hints:
            yield f"Hints used: {self.hints}."
        if self.refusals:
            yield f"Answers refused: {self.refusals}."


def _against(pair: Pair) -> str:
    return " against ".join(map(letter, pair))
