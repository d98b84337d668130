"""The classic problems, their right answers, and the fewest matches that each is known to need."""

import math
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from tornei.proof.exploration import Goal
from tornei.subjects.python.functions import Function
from tornei.symbolic import optimum as minimax

NAMES = ("max", "min", "minmax", "top-two", "median", "kth:K", "sort")
_SORTING_OPTIMA = (0, 0, 1, 3, 5, 7, 10, 13, 16, 19, 22, 26, 30, 34, 38, 42)  # By n, from 0.

Items = list[Any]  # Numbers, texts or symbolic values: anything that can be compared.


def descending(items: Items) -> Items:
    return sorted(items, reverse=True)


def max_and_min(items: Items) -> Items:
    return [max(items), min(items)]


def min_and_max(items: Items) -> Items:
    return [min(items), max(items)]


def top_two(items: Items) -> Items:
    return descending(items)[:2]


def kth_largest(k: int, items: Items) -> Items:
    return descending(items)[k - 1 : k]


def kth_distinct(k: int, items: Items) -> Items:
    """Count equal items once, so that the second of 5 5 3 is 3, and 5 5 has no second."""
    ranked = descending(items)
    distinct = [item for at, item in enumerate(ranked) if not at or item != ranked[at - 1]]
    return distinct[k - 1 : k]


def median(items: Items) -> Items:
    """Of an even number of items, give the mean of the middle two."""
    (low,), (high,) = lower_median(items), upper_median(items)
    return [low if len(items) % 2 or isinstance(low, str) else (low + high) / 2]


def lower_median(items: Items) -> Items:
    return kth_largest(len(items) // 2 + 1, items)


def upper_median(items: Items) -> Items:
    return kth_largest((len(items) + 1) // 2, items)


class Answer(NamedTuple):
    """One right way to give the answer to a problem, or a part of it."""

    goal: str
    description: str
    function: Callable[[Items], object]

    def subject(self) -> Function:
        name = getattr(self.function, "__name__", None)
        return Function(self.function, self.goal, name and f"{self.function.__module__}:{name}")

    def due(self, items: Items) -> Items:
        answer = self.function(items)
        return list(answer) if isinstance(answer, list | tuple) else [answer]

    def as_goal(self, n: int) -> Goal:
        if self.goal == "median" or self.goal.startswith("kth:"):
            return Goal(self.goal, self.description, *_to_select(self.goal, n))
        is_exact = self.goal != "sort" or n < len(_SORTING_OPTIMA)
        return Goal(self.goal, self.description, optimum(self.goal, n), is_exact)


# Those that `explore` recognises. An earlier one says more than a later one that also holds.
ANSWERS = (
    Answer("sort", "sorts in rising order", sorted),
    Answer("sort", "sorts in falling order", descending),
    Answer("minmax", "finds the largest and the smallest", max_and_min),
    Answer("minmax", "finds the smallest and the largest", min_and_max),
    Answer("top-two", "finds the largest and the second", top_two),
    Answer("max", "finds the largest", max),
    Answer("min", "finds the smallest", min),
)


def selecting(k: int, n: int) -> Answer:
    """Return the answer that is the k-th largest of n items, which may be their median."""
    if abs(2 * k - n - 1) <= 1:
        return Answer("median", "finds the median", partial(kth_largest, k))
    ending = "th" if 11 <= k % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(k % 10, "th")
    return Answer(f"kth:{k}", f"finds the {k}{ending} largest", partial(kth_largest, k))


class Problem(NamedTuple):
    """A goal as the parts of its answer, each with all the right ways to give it."""

    name: str
    parts: tuple[tuple[Answer, ...], ...]
    fewest: int = 1  # Items.


def problem_named(name: str) -> Problem | None:
    """Look up one of NAMES. `kth:K` is the K-th largest."""

    def ways(**functions: Callable[[Items], object]) -> tuple[Answer, ...]:
        return tuple(Answer(name, key.replace("_", " "), way) for key, way in functions.items())

    if found := re.fullmatch(r"kth:([1-9]\d{0,3})", name):
        k = int(found[1])
        kth = ways(kth_largest=partial(kth_largest, k), kth_value=partial(kth_distinct, k))
        return Problem(name, (kth,), k)
    second = ways(second=partial(kth_largest, 2), next_lower_value=partial(kth_distinct, 2))
    parts = {
        "max": (ways(max=max),),
        "min": (ways(min=min),),
        "minmax": (ways(max=max), ways(min=min)),
        "top-two": (ways(max=max), second),
        "median": (ways(median=median, lower_median=lower_median, upper_median=upper_median),),
        "sort": (ways(rising=sorted, falling=descending),),
    }
    return Problem(name, parts[name], 2 if name == "top-two" else 1) if name in parts else None


def optimum(goal: str, n: int) -> int:
    if goal == "sort":
        return (
            _SORTING_OPTIMA[n] if n < len(_SORTING_OPTIMA) else (math.factorial(n) - 1).bit_length()
        )
    if goal == "minmax":
        return max(0, math.ceil(3 * n / 2) - 2)
    return n - 2 + (n - 1).bit_length() if goal == "top-two" and n > 1 else n - 1


def _to_select(goal: str, n: int) -> tuple[int, bool]:
    """Return the optimum and True or, past the reach of the search, a lower bound and False.

    The bound is Fussenegger and Gabow's. For the second from either end it is the optimum.
    """
    if n <= minimax.MOST_ITEMS:
        return minimax.optimum(goal, n), True
    (above,) = minimax.ranks_of(goal, n)
    nearer = min(above, n - 1 - above)
    return n - 1 - nearer + (math.comb(n, nearer) - 1).bit_length(), nearer <= 1
