"""The classic problems, and the fewest matches that each is known to need."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from tornei.proof.exploration import Goal
from tornei.subjects.python.functions import Function

_SORTING_OPTIMA = (0, 0, 1, 3, 5, 7, 10, 13, 16, 19, 22, 26, 30, 34, 38, 42)  # By n, from 0.


def descending(items: list[Any]) -> list[Any]:
    return sorted(items, reverse=True)


def max_and_min(items: list[Any]) -> tuple[Any, Any]:
    return max(items), min(items)


def min_and_max(items: list[Any]) -> tuple[Any, Any]:
    return min(items), max(items)


def top_two(items: list[Any]) -> list[Any]:
    return sorted(items, reverse=True)[:2]


class Answer(NamedTuple):
    """One way to give the answer to a problem."""

    goal: str
    description: str
    function: Callable[[list[Any]], Any]

    def subject(self) -> Function:
        spec = f"{self.function.__module__}:{self.function.__name__}"
        return Function(self.function, self.goal, spec)

    def due(self, items: list[Any]) -> list[Any]:
        answer = self.function(items)
        return list(answer) if isinstance(answer, list | tuple) else [answer]

    def as_goal(self, n: int) -> Goal:
        is_exact = self.goal != "sort" or n < len(_SORTING_OPTIMA)
        return Goal(self.goal, self.description, optimum(self.goal, n), is_exact)


# An earlier one says more than a later one that also holds.
ANSWERS = (
    Answer("sort", "sorts in rising order", sorted),
    Answer("sort", "sorts in falling order", descending),
    Answer("minmax", "finds the largest and the smallest", max_and_min),
    Answer("minmax", "finds the smallest and the largest", min_and_max),
    Answer("top-two", "finds the largest and the second", top_two),
    Answer("max", "finds the largest", max),
    Answer("min", "finds the smallest", min),
)


def optimum(goal: str, n: int) -> int:
    if goal == "sort":
        return (
            _SORTING_OPTIMA[n] if n < len(_SORTING_OPTIMA) else (math.factorial(n) - 1).bit_length()
        )
    if goal == "minmax":
        return max(0, math.ceil(3 * n / 2) - 2)
    return n - 2 + (n - 1).bit_length() if goal == "top-two" and n > 1 else n - 1
