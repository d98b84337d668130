"""Finds every path of a subject, by running it again and again on a longer prefix of answers.

The search is depth-first. A run learns about its symbolic values only through queries. While the
log lasts, a query gets the answer that is logged. After that it gets its first feasible answer, and
the others wait on a stack. So memory grows with the length of a path, and not with their number.

The paths cover every input, provided that:
- the answers offered to a query leave out no feasible outcome, which `path_condition.py` decides;
- the subject is deterministic. A replay that asks other queries is noticed here, but that is only a
  safety net: `purity.py` makes the check;
- no run gave up. That is remembered, so a subject cannot hide it by catching the exception.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import NoReturn, TypeVar, cast

from tornei.emit.probe import EQUAL, GREATER, LESS
from tornei.inputs.domains import UNBOUNDED
from tornei.inputs.plan import Case
from tornei.inputs.scales import Value
from tornei.symbolic.path_condition import ANY, NO_ROOM, Order, PathCondition
from tornei.symbolic.values import ComparisonSite, Formatted, Inconclusive, SymbolicValue

_MOST_QUERIES = 1_000_000  # On one path.
_MOST_CHOICES = 64  # The values of one enumeration or set that a search tries in turn.

T = TypeVar("T")
Answer = TypeVar("Answer")
# The first value, the operator or 0, the second value or -1, the answer, the site, and whether the
# path forked there. It is a plain tuple because a named one takes ten times as long to make.
Query = tuple[int, int, int, object, ComparisonSite, bool]
Options = list[tuple[Answer, PathCondition]]  # Each feasible answer, with the condition after it.

# An operator is the mask of the outcomes that make it true, and it splits them all into parts. `=`
# and `<>` have three parts, since a path condition cannot say "less or greater".
_PARTS = {
    operator: (LESS, GREATER, EQUAL)
    if operator in (EQUAL, LESS | GREATER)
    else tuple(sorted((operator, ANY ^ operator)))
    for operator in range(1, ANY)
}
# By operator and by the outcomes that the order still allows, the parts that are left.
_OPEN_PARTS = {
    operator: [
        [part & possible for part in parts if part & possible] for possible in range(ANY + 1)
    ]
    for operator, parts in _PARTS.items()
}
# By the same keys, the answer if only one part is left, and else None.
_SETTLED = {
    operator: [left[0] & operator != 0 if len(left) == 1 else None for left in by_outcomes]
    for operator, by_outcomes in _OPEN_PARTS.items()
}
_TOO_LONG = f"a run makes more than {_MOST_QUERIES:,} comparisons"


class Search:
    """The Oracle of one subject. A second search can start where a path of this one ends."""

    def __init__(self, order: Order, *, wants_lines: bool = False) -> None:
        self.order, self.domains = order, order.domains
        self.values = [SymbolicValue(number, self) for number in range(order.n)]
        self.formatted: list[Formatted] = []
        self.floated: set[int] = set()
        self.accented = frozenset(n for n, domain in enumerate(self.domains) if domain.has_accents)
        self.in_python: object = False
        self.wants_lines = wants_lines
        self.known = order.start()
        self.log: list[Query] = []
        self._forks: list[tuple[int, Query, PathCondition]] = []
        self._replay: Iterator[Query] = iter(())
        self._unary_queries = 0  # Those of this run that were about one value only.
        self._gave_up: str | None = None
        self._random: Random | None = None  # Set only during an estimate.
        self._branching = 1  # The product of the numbers of answers along a random descent.
        scales = [domain.scale for domain in self.domains]
        self._choices = [n for n, scale in enumerate(scales) if scale.is_choice]
        self._scale_numbers = [scales.index(scale) for scale in scales]

    @property
    def matches(self) -> int:
        """The number of comparisons between two items on this path."""
        return len(self.log) - self._unary_queries

    def paths(self, run: Callable[["Search"], T], start: PathCondition) -> Iterator[T]:
        """Yield what `run` returns on each path. Until the next, `known` is its path condition."""
        log, forks = self.log, self._forks
        del log[:], forks[:]
        self.known, self._gave_up = start, None
        while True:
            self._replay, self._unary_queries, self.formatted = iter(log), 0, []
            result = run(self)
            if self._gave_up:
                raise Inconclusive(self._gave_up)
            if next(self._replay, None):
                self._not_deterministic()
            yield result
            if not forks:
                return
            depth, query, self.known = forks.pop()
            log[depth:] = [query]

    def estimate(
        self,
        run: Callable[["Search"], object],
        start: PathCondition,
        tries: int = 20,
        seed: int = 0,
    ) -> int:
        """Estimate the number of paths, by Knuth's method of random descents."""
        self._random, total = Random(seed), 0
        for _ in range(tries):
            self._branching = 1
            next(self.paths(run, start))
            total += self._branching
        self._random = None
        return total // tries

    def compare(self, a: int, operator: int, b: int, site: ComparisonSite = None) -> bool:
        if a == b:
            return operator & EQUAL != 0
        if query := next(self._replay, None):
            old_a, old_operator, old_b, answer, _, _ = query
            if old_a != a or old_b != b or old_operator != operator:
                self._not_deterministic()
            return answer is True
        possible = self.order.possible(self.known, a, b)
        if (settled := _SETTLED[operator][possible]) is None:
            return self._branch(a, operator, b, site, _OPEN_PARTS[operator][possible])
        self.log.append((a, operator, b, settled, site, False))
        if len(self.log) > _MOST_QUERIES:
            self.give_up(_TOO_LONG)
        return settled

    def _branch(
        self, a: int, operator: int, b: int, site: ComparisonSite, parts: list[int]
    ) -> bool:
        """Fork on a comparison that the known order does not decide."""
        if self._scale_numbers[a] != self._scale_numbers[b]:
            self.give_up("it compares items of two different types")
        options = []
        for part in parts:
            if after := self.order.assume(self.known, a, part, b):
                options.append((part & operator != 0, after))
        return self._choose(a, operator, b, site, options)

    def _choose(
        self, a: int, operator: int, b: int, site: ComparisonSite, options: Options[Answer]
    ) -> Answer:
        """Take the first answer, and put the others on the stack for later runs."""
        if not options:
            self.give_up(NO_ROOM)
        if self._random:
            self._branching *= len(options)
            self._random.shuffle(options)
        depth, forked = len(self.log), len(options) > 1
        for answer, known in options[:0:-1]:
            self._forks.append((depth, (a, operator, b, answer, site, True), known))
        answer, self.known = options[0]
        self.log.append((a, operator, b, answer, site, forked))
        return answer

    def _unary_query(self, a: int, operator: int, options: Callable[[], Options[Answer]]) -> Answer:
        """Answer a query about one value, from the log if this is a replay.

        It is logged even if it has only one answer. During a replay `known` is already the
        condition at the end of the prefix, so to work the answer out again could give another.
        """
        self._unary_queries += 1
        if query := next(self._replay, None):
            if query[:3] != (a, operator, -1):
                self._not_deterministic()
            return cast(Answer, query[3])
        if len(self.log) > _MOST_QUERIES:
            self.give_up(_TOO_LONG)
        return self._choose(a, operator, -1, None, options())

    def _intervals(self, a: int, cuts: Sequence[int]) -> Options[int]:
        """Split a's ranks just below each cut. The highest part, the most usual, comes first."""
        ends = pairwise([-UNBOUNDED, *cuts, UNBOUNDED])
        return [
            (number, after)
            for number, (low, beyond) in enumerate(ends)
            if low < beyond and (after := self.order.confine(self.known, a, low, beyond - 1))
        ][::-1]

    def locate(self, a: int, cuts: Sequence[int]) -> int:
        return self._unary_query(a, 0, lambda: self._intervals(a, cuts))

    def against(self, a: int, operator: int, constant: Value) -> bool:
        if isinstance(constant, float) and not math.isfinite(constant):
            if math.isnan(constant):
                return operator == LESS | GREATER
            return operator & (LESS if constant > 0 else GREATER) != 0
        return self._unary_query(a, operator, lambda: self._sides(a, operator, constant))

    def _sides(self, a: int, operator: int, constant: Value) -> Options[bool]:
        """Return the answers to a comparison with a constant, which may lie between two ranks."""
        scale = self.domains[a].scale
        above = scale.floor(constant) + 1  # The first rank that is above the constant.
        level = above - 1 if scale.value(above - 1) == constant else above  # The first not below.
        if operator in (EQUAL, LESS | GREATER):
            cuts, outcomes = [level, above], [LESS, EQUAL, GREATER]
        else:
            cuts = [level if operator in (LESS, EQUAL | GREATER) else above]
            outcomes = [LESS, GREATER]
        return [(outcomes[side] & operator != 0, after) for side, after in self._intervals(a, cuts)]

    def extent(self, a: int) -> tuple[int, int]:
        return self._unary_query(a, 0, lambda: [(self.order.bounds(self.known, a), self.known)])

    def items(self) -> Case:
        items: Case = self.values[:]
        for number in self._choices:
            domain = self.domains[number]
            if domain.size > _MOST_CHOICES:
                self.give_up(f"a {domain.scale.noun} has too many values to try in turn")
            rank = domain.low + self.locate(number, range(domain.low + 1, domain.high + 1))
            items[number] = domain.scale.value(rank)
        return items

    def give_up(self, reason: str) -> NoReturn:
        self._gave_up = self._gave_up or reason
        raise Inconclusive(self._gave_up)

    def _not_deterministic(self) -> NoReturn:
        self.give_up("it does not do the same each time that it gets the same input")


class DistinctSearch(Search):
    """The search for a mean, which takes items to lie above any constant that leaves room.

    It never forks on a constant, so it does not cover all inputs and proves nothing.
    """

    met_constant = False

    def against(self, a: int, operator: int, constant: Value) -> bool:
        self.met_constant = True
        domain = self.domains[a]
        return operator & (GREATER if constant < domain.scale.value(domain.high) else LESS) != 0

    def locate(self, a: int, cuts: Sequence[int]) -> int:
        if cuts and self.domains[a].scale.is_choice:
            self.give_up("some of its input has no order")
        self.met_constant |= bool(cuts)
        return sum(cut <= self.domains[a].high for cut in cuts)

    def extent(self, a: int) -> tuple[int, int]:
        return self.domains[a].low, self.domains[a].high
