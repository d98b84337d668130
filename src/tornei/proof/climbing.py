"""Looks for the inputs with the most and the fewest matches, where the paths are too many.

Adversaries propose the first inputs, and a hill climb goes on from the best so far. Each proposal
is run on real values, so every count that is found is one that some input really takes.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from tornei.inputs.domains import Domain
from tornei.inputs.plan import Case
from tornei.proof.budget import Budget
from tornei.proof.harness import Harness
from tornei.proof.paths import MOST_UNKNOWNS
from tornei.sampling.patterns import orderly
from tornei.symbolic.adversaries import Adversary, Greedy, McIlroy
from tornei.symbolic.path_condition import Order
from tornei.symbolic.values import Inconclusive

_MOST_FOR_AN_ADVERSARY = 2000  # Items.
_GREEDY_GAMES = 12
_PATIENCE = 1000  # A climb ends after so many proposals, and four times those that it took to rise.
_STEPS_OF_AN_ANSWER = 50


def ranked_case(domains: Sequence[Domain], ranks: list[int]) -> Case:
    """Return simple values that have these ranks, as far as the domains have room."""
    rising = orderly(domains)[0]
    return [rising[rank] for rank in ranks]


def adversaries_cases(harness: Harness, budget: Budget, *, for_worst: bool) -> Iterator[Case]:
    """Give the input that each adversary arrives at, if the subject only compares its items."""
    domains, executor = harness.plan.domains, harness.executors[harness.runners[0]]
    most = _MOST_FOR_AN_ADVERSARY if len(set(domains)) == 1 else MOST_UNKNOWNS
    if executor.obstacle or not 1 < len(domains) <= most:
        return
    run = partial(harness.run_symbolically, executor)
    with suppress(Inconclusive):
        for adversary in _adversaries(harness, for_worst):
            if budget.is_spent:
                return
            case = ranked_case(domains, adversary.ranks(run))
            budget.meter.steps += _STEPS_OF_AN_ANSWER * len(adversary.log)
            if all(value in domain for value, domain in zip(case, domains, strict=True)):
                yield case


def _adversaries(harness: Harness, for_worst: bool) -> Iterator[Adversary]:
    domains, dice = harness.plan.domains, Random(harness.plan.seed)
    distinct = Order(domains, distinct=True, unbounded=True)
    if for_worst:
        yield McIlroy(distinct)
    if len(domains) <= MOST_UNKNOWNS:
        tied = Order(domains, distinct=harness.specification.distinct, unbounded=True)
        for game in range(_GREEDY_GAMES):
            yield Greedy(tied if game % 3 == 2 else distinct, dice, is_generous=not for_worst)


class Climb:
    """Changes an input a little at a time, and keeps each change that scores no less."""

    def __init__(self, domains: Sequence[Domain], seed: int, *, distinct: bool) -> None:
        self._domains, self._dice = domains, Random(seed)
        self._open = [slot for slot, domain in enumerate(domains) if domain.size > 1]
        self._moves = [self._exchange, self._move, self._exchange_neighbours, self._rerank]
        self._moves += [] if distinct else [self._tie]

    def steps(self, case: Case, height: int, score: Callable[[Case], int | None]) -> Iterator[int]:
        """Yield the height after each proposal. `score` gives None for one that does not count."""
        tried = last_rise = 0
        while self._open and tried < _PATIENCE + 4 * last_rise:
            tried += 1
            proposal = self._changed(case)
            if proposal and (reached := score(proposal)) is not None and reached >= height:
                last_rise = tried if reached > height else last_rise
                case, height = proposal, reached
            yield height

    def _changed(self, case: Case) -> Case | None:
        dice, changed = self._dice, case[:]
        dice.choice(self._moves)(changed, dice.choice(self._open), dice.randrange(len(case)))
        changes = zip(case, changed, self._domains, strict=True)
        fits = all(new is old or new in domain for old, new, domain in changes)
        return changed if fits and changed != case else None

    def _exchange(self, case: Case, one: int, other: int) -> None:
        case[one], case[other] = case[other], case[one]

    def _move(self, case: Case, one: int, other: int) -> None:
        case.insert(other, case.pop(one))

    def _tie(self, case: Case, one: int, other: int) -> None:
        case[one] = case[other]

    def _exchange_neighbours(self, case: Case, one: int, _: int) -> None:
        """Exchange a value with one that is near it in rank, which changes few answers."""
        ranked = _ranked(case, one)
        near = ranked.index(one) + self._dice.choice((-2, -1, 1, 2))
        self._exchange(case, one, ranked[near % len(ranked)])

    def _rerank(self, case: Case, one: int, other: int) -> None:
        """Give one value another rank, and keep the order among all the others."""
        ranked = _ranked(case, one)
        values = [case[slot] for slot in ranked]
        ranked.remove(one)
        ranked.insert(other, one)
        for slot, value in zip(ranked, values, strict=True):
            case[slot] = value


def _ranked(case: Case, like: int) -> list[int]:
    """Return the slots whose values have the type of this one's, from the smallest value up."""
    slots = (slot for slot, value in enumerate(case) if type(value) is type(case[like]))
    return sorted(slots, key=case.__getitem__)
