"""Adds up the figures of an exploration path by path, without keeping the paths."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tornei.emit.probe import LESS, OPERATORS
from tornei.inputs.plan import Data
from tornei.proof.exploration import Decision
from tornei.proof.lookups import equals_of
from tornei.subjects.data import flattened, spelled
from tornei.subjects.subject import Outcome
from tornei.symbolic.search import Search
from tornei.symbolic.values import ComparisonSite, SymbolicValue
from tornei.tracing.items import letter
from tornei.tracing.known import KnownOrder
from tornei.tracing.record import Line

_SPELLINGS = {operator: spelling for spelling, operator in OPERATORS.items()}
_EQUALITIES = (OPERATORS["="], OPERATORS["<>"])


class Extreme(NamedTuple):
    matches: int
    has_ties: bool = True
    example: Any = None  # A case if the runs are sampled, and else a path condition.


@dataclass
class Extremes:
    """Keeps the fewest and the most matches, each with an example, if possible without ties."""

    runs: int = 0
    errors: int = 0
    error: str | None = None
    best = Extreme(sys.maxsize)
    worst = Extreme(-1)

    def could_use(self, matches: int) -> bool:
        """Tell whether a run with so many matches might replace an example."""
        return self._is_best(matches, False) or self._is_worst(matches, False)

    def offer(self, matches: int, has_ties: bool, example: Any) -> None:
        if self._is_best(matches, has_ties):
            self.best = Extreme(matches, has_ties, example)
        if self._is_worst(matches, has_ties):
            self.worst = Extreme(matches, has_ties, example)

    def _is_best(self, matches: int, has_ties: bool) -> bool:
        return (matches, has_ties) < (self.best.matches, self.best.has_ties)

    def _is_worst(self, matches: int, has_ties: bool) -> bool:
        return (-matches, has_ties) < (-self.worst.matches, self.worst.has_ties)

    def fail(self, error: str) -> None:
        self.errors, self.error = self.errors + 1, self.error or error


@dataclass
class Means:
    """Keeps the sums over all orderings of distinct values, from which the means follow."""

    weights: Counter[int] = field(default_factory=Counter)  # By the number of matches.
    wasted: int | None = 0
    by_line: Counter[Line] = field(default_factory=Counter)
    worst_by_line: Counter[Line] = field(default_factory=Counter)

    def add(self, weight: int, by_line: dict[Line, int], wasted: int | None) -> None:
        self.weights[sum(by_line.values())] += weight
        if self.wasted is not None:
            self.wasted = None if wasted is None else self.wasted + weight * wasted
        for line, matches in by_line.items():
            self.by_line[line] += weight * matches
            self.worst_by_line[line] = max(self.worst_by_line[line], matches)


def wasted_matches(search: Search) -> int:
    """Count the matches on a path of distinct values whose outcome was already implied.

    The search forks three ways at `=`, and may start from the order of a fixed table, but the
    subject itself learns no order from either.
    """
    _, starts_ordered, _ = search.order.start()
    if not starts_ordered and not any(query[1] in _EQUALITIES for query in search.log):
        return sum(not forked for *_, forked in search.log)
    shown, wasted = KnownOrder(), 0
    for a, operator, b, answer, _, _ in search.log:
        wasted += shown.settles(a, b)
        if operator not in _EQUALITIES:
            shown.learn(*(b, a) if bool(operator & LESS) == answer else (a, b))
    return wasted


def decision_tree(
    paths: Iterable[tuple[Search, Outcome]],
    line_of: Callable[[ComparisonSite], Line],
    key: int | None = None,
) -> Decision:
    """Join the paths into a tree. It grows with their number, so it is built only on demand."""
    root, asks_order = Decision(), False
    for search, outcome in paths:
        node = root
        for a, operator, b, answer, site, forked in search.log:
            asks_order |= b >= 0 and operator not in _EQUALITIES
            if forked:
                node.left, node.right = _name(a, search), _name(b, search)
                node.operator, node.line = _SPELLINGS[operator], line_of(site).line
                branch = "<" if bool(operator & LESS) == answer else ">"
                if operator in _EQUALITIES:
                    branch = _SPELLINGS[search.order.possible(search.known, a, b)]
                node = node.branches.setdefault(branch, Decision())
        node.results = [_lettered(result, search) for result in flattened(outcome.results)]
        node.leaves, node.worst = 1, search.matches
        node.successes = int(key is not None and bool(equals_of(key, search)))
    _add_up(root, asks_order)
    return root


def _add_up(root: Decision, asks_order: bool) -> None:
    """Give each question the sums of its answers, and join two that lead to the same questions.

    Two equal leaves are two gaps of a table, unless no run asks which item is the larger.
    """
    nodes = [root]
    for node in nodes:
        nodes += node.branches.values()
    for node in reversed(nodes):
        less, equal, greater = map(node.branches.get, "<=>")
        if equal and less and (less.branches or not asks_order) and less == greater:
            node.branches = {"=": equal, "≠": less}
        if below := node.branches.values():
            node.leaves = sum(branch.leaves for branch in below)
            node.successes = sum(branch.successes for branch in below)
            node.worst = max(branch.worst for branch in below)


def _name(item: int, search: Search) -> str:
    domain = search.domains[item]
    return spelled(domain.scale.value(domain.low)) if domain.size == 1 else letter(item)


def _lettered(result: Data, search: Search) -> str:
    return _name(result.number_, search) if type(result) is SymbolicValue else spelled(result)
