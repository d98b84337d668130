"""Decides which outcomes of a comparison are feasible, given the earlier ones on the same path.

A path condition is a conjunction of `a <= b`, `a < b` and bounds on single values.
Symbolic values go by their numbers, from 0 to n - 1, and bounds are ranks (see `inputs/scales.py`).
A condition is immutable, so a search backtracks by keeping the old one.

Two bit matrices hold the order: bit `i * n + j` of `weak` says that j <= i, and of `strict` that j
< i. Both are always transitively closed. While every domain has room for n different values, any
consistent order can be met, so bounds are kept only after a comparison with a constant.

A proof is sound if no feasible outcome is ever ruled out. Only `possible`, `assume`, `confine` and
`bounds` rule any out. To keep an infeasible one can cost a proof, but cannot give a false one.
"""

from collections import defaultdict
from collections.abc import Sequence
from operator import getitem

from tornei.emit.probe import EQUAL, GREATER, LESS
from tornei.inputs.domains import UNBOUNDED, Domain
from tornei.inputs.plan import Case
from tornei.inputs.scales import Scale
from tornei.tracing.known import bits

ANY = LESS | EQUAL | GREATER

Bounds = tuple[tuple[int, ...], tuple[int, ...]]  # The lowest and the highest rank of each value.
PathCondition = tuple[int, int, Bounds | None]  # `weak`, `strict`, and the bounds if they are kept.
NO_ROOM = "the ranges are too narrow to keep the values distinct"


class Order:
    """The decision procedure for the symbolic values of one case.

    With `distinct`, values that are compared are never equal. With `unbounded`, every domain is
    taken to have room for n different values, and only the order between domains is kept.
    """

    def __init__(
        self, domains: Sequence[Domain], *, distinct: bool = False, unbounded: bool = False
    ) -> None:
        self.domains, self.distinct = domains, distinct
        self.n = n = len(domains)
        self._row = (1 << n) - 1
        self._shifts = [index * n for index in range(n)]
        self._column = sum(1 << shift for shift in self._shifts)
        self._widest = tuple(d.low for d in domains), tuple(d.high for d in domains)
        ladders = {domain: domain.ladder(n) for domain in set(domains)}
        self._ladders = [ladders[domain] or [] for domain in domains]
        one_for_each_scale = len({domain.scale for domain in ladders}) == len(ladders)
        self._has_room = unbounded or (one_for_each_scale and all(ladders.values()))
        diagonal = sum(1 << shift + index for index, shift in enumerate(self._shifts))
        self._start: PathCondition = diagonal, 0, None if self._has_room else self._widest
        if unbounded and len(ladders) > 1:
            self._order_the_domains()

    def _order_the_domains(self) -> None:
        """Start from the order of the items whose domains do not overlap, as a table's do not."""
        rising = sorted(enumerate(self.domains), key=lambda pair: (pair[1].low, pair[1].high))
        for at, (b, upper) in enumerate(rising):
            for a, lower in reversed(rising[:at]):
                if lower.scale != upper.scale or lower.high > upper.low:
                    continue
                outcomes = LESS if lower.high < upper.low else LESS | EQUAL
                possible = self.possible(self._start, a, b)
                outcomes = EQUAL if lower == upper else outcomes & possible
                if outcomes not in (0, possible):
                    self._start = self.assume(self._start, a, outcomes, b) or self._start

    def start(self) -> PathCondition:
        """Return the condition of a path on which nothing has been compared."""
        return self._start

    def possible(self, known: PathCondition, a: int, b: int) -> int:
        """Return the mask of outcomes of a against b that the order allows, whatever the bounds."""
        weak, strict, _ = known
        down, up = a * self.n + b, b * self.n + a
        if weak >> down & 1:
            if strict >> down & 1:
                return GREATER
            return EQUAL if weak >> up & 1 else EQUAL | GREATER
        if weak >> up & 1:
            return LESS if strict >> up & 1 else LESS | EQUAL
        return LESS | GREATER if self.distinct else ANY

    def assume(self, known: PathCondition, a: int, outcomes: int, b: int) -> PathCondition | None:
        """Add that a against b has one of these outcomes, or return None if no values then fit.

        `outcomes` must be a part of what `possible` allows, and must not have both LESS and
        GREATER.
        """
        weak, strict, bounds = known
        if not outcomes & GREATER:
            weak, strict = self._add(weak, strict, a, b, outcomes & EQUAL)
        if not outcomes & LESS:
            weak, strict = self._add(weak, strict, b, a, outcomes & EQUAL)
        return self._propagate(weak, strict, bounds) if bounds else (weak, strict, None)

    def _add(self, weak: int, strict: int, low: int, high: int, or_equal: int) -> tuple[int, int]:
        """Add `low < high` or `low <= high`, and close both matrices again.

        All that is at most `low` comes under all that is at least `high`. The product of that row
        and that column has a bit for each such pair. After `<=`, a pair is strict only if one of
        its two halves was.
        """
        shift = low * self.n
        upper, lower = weak >> high & self._column, weak >> shift & self._row
        pairs = upper * lower
        if not or_equal:
            return weak | pairs, strict | pairs
        through = (strict >> high & self._column) * lower | upper * (strict >> shift & self._row)
        return weak | pairs, strict | through

    def bounds(self, known: PathCondition, a: int) -> tuple[int, int]:
        """Return the lowest and the highest rank that a can have."""
        bounded = known if known[2] else self._propagate(known[0], known[1], self._widest)
        assert bounded and bounded[2], "where there is room, every consistent order has values"
        return bounded[2][0][a], bounded[2][1][a]

    def confine(self, known: PathCondition, a: int, low: int, high: int) -> PathCondition | None:
        """Add that a's rank is in `low..high`, or return None if no values then fit."""
        lows, highs = map(list, known[2] or self._widest)
        if low > highs[a] or high < lows[a]:
            return None
        if low <= lows[a] and high >= highs[a]:
            return known
        lows[a] = self.domains[a].up(max(low, lows[a]))
        highs[a] = self.domains[a].down(min(high, highs[a]))
        return self._propagate(known[0], known[1], (tuple(lows), tuple(highs)))

    def _propagate(self, weak: int, strict: int, bounds: Bounds) -> PathCondition | None:
        """Push lower bounds up the order and upper ones down it, or return None if any two cross.

        At the fixed point the lower bounds themselves meet the whole order, so the test is exact.
        """
        lows, highs = map(list, bounds)
        rows = self.rows(weak)
        pairs = [
            (low, high, strict >> high * self.n + low & 1)
            for high in sorted(range(self.n), key=rows.__getitem__)
            for low in bits(rows[high] ^ 1 << high)
        ]
        moved = True
        while moved:
            moved = False
            for low, high, gap in pairs:
                if lows[high] < lows[low] + gap:
                    lows[high], moved = self.domains[high].up(lows[low] + gap), True
            for low, high, gap in reversed(pairs):
                if highs[low] > highs[high] - gap:
                    highs[low], moved = self.domains[low].down(highs[high] - gap), True
        if any(low > high for low, high in zip(lows, highs, strict=True)):
            return None
        if self.distinct and not self._may_be_distinct(lows, highs):
            return None
        return weak, strict, (tuple(lows), tuple(highs))

    def _may_be_distinct(self, lows: list[int], highs: list[int]) -> bool:
        """Return False only if the bounds force two values of one scale to be equal."""
        cramped: dict[Scale, list[tuple[int, int]]] = defaultdict(list)
        for domain, low, high in zip(self.domains, lows, highs, strict=True):
            if high - low < self.n and not domain.scale.is_choice:
                cramped[domain.scale].append((low, high))
        return all(map(_have_a_rank_each, cramped.values()))

    def rows(self, matrix: int) -> list[int]:
        """Return the mask of those under each value. Sorting by it gives a topological order."""
        row = self._row
        return [matrix >> shift & row for shift in self._shifts]

    def has_ties(self, known: PathCondition) -> bool:
        """Tell whether the order forces two values to be equal."""
        return len(set(self.rows(known[0]))) < self.n

    def is_at(self, known: PathCondition, a: int, place: int) -> bool:
        """Tell whether the order forces a's value to this place, where the smallest is at 1."""
        weak = known[0]
        lower, upper = weak >> a * self.n & self._row, weak >> a & self._column
        return lower.bit_count() >= place and upper.bit_count() > self.n - place

    def witness(self, known: PathCondition) -> Case | None:
        """Return a case of simple values that meets the condition, with few ties.

        The result is None only with `distinct`, if the greedy choice of values ends in a tie.
        """
        rows = self.rows(known[0])
        levels = sorted(set(rows))
        if known[2] is None:
            return list(map(getitem, self._ladders, map(levels.index, rows)))
        ranks = self._pinned_ranks(known, [rows.index(row) for row in levels])
        chosen = list(zip((domain.scale for domain in self.domains), ranks, strict=True))
        ordered = [(scale, rank) for scale, rank in chosen if not scale.is_choice]
        if self.distinct and len(set(ordered)) < len(ordered):
            return None
        return [scale.value(rank) for scale, rank in chosen]

    def _pinned_ranks(self, known: PathCondition, rising: list[int]) -> tuple[int, ...]:
        """Fix each value in turn, from the smallest up, at a simple rank that is still free."""
        taken: set[int] = set()
        for position, a in enumerate(rising):
            domain, room = self.domains[a], len(rising) - position - 1
            low, high = self.bounds(known, a)
            rank = choice = domain.simplest(low, high, room)
            while choice in taken and choice < high:
                choice = domain.simplest(domain.up(choice + 1), high, room)
            rank = rank if choice in taken else choice
            taken.add(rank)
            known = self.confine(known, a, rank, rank) or self._pinned_low(known, a, rank)
        assert known[2]
        return known[2][0]

    def _pinned_low(self, known: PathCondition, a: int, refused: int) -> PathCondition:
        """Fix a at one of its lowest ranks, when a simpler one is a hole or another value's."""
        low, _ = self.bounds(known, a)
        low = refused - self.n if low == -UNBOUNDED else low
        pinned = (self.confine(known, a, rank, rank) for rank in range(low, low + self.n))
        return next(filter(None, pinned), known)


def _have_a_rank_each(intervals: list[tuple[int, int]]) -> bool:
    """Tell whether each interval can get a rank of its own. Earliest end first is optimal."""
    taken: set[int] = set()
    for low, high in sorted(intervals, key=lambda interval: interval[1]):
        rank = next((free for free in range(low, high + 1) if free not in taken), None)
        if rank is None:
            return False
        taken.add(rank)
    return True
