"""Look for a difference: over all paths, then over all inputs, then among samples."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, product
from time import monotonic
from typing import Any

from tornei.proof import hanging
from tornei.proof.order import Order
from tornei.proof.paths import Found, PathProof
from tornei.proof.question import Question, Status, Tally, Trial, has_ties
from tornei.proof.samples import Sampler
from tornei.proof.settings import MOST_INPUTS, MOST_UNKNOWNS, Budget, Stuck
from tornei.proof.verdict import Matches
from tornei.subjects.domains import UNBOUNDED, Domain
from tornei.subjects.unknowns import Doubt

_MOST_CHOICES = 256  # With more combinations of Booleans and enumerations, exhaustion is quicker.
_FROM_HYPOTHESIS = 200
_MOST_SLOW_CASES = 4


@dataclass
class Finding:
    method: str
    case: list[Any] | None = None  # On which they differ.
    reason: str | None = None  # Why there is no proof.
    matches: Matches | None = None
    hang: Trial | None = None  # If the difference showed only with the larger budget.


class Slow(Exception):
    """The case in hand spent its budget."""


def obstacle_to_paths(runners: Iterable[Any], domains: Sequence[Domain]) -> str | None:
    if len(domains) > MOST_UNKNOWNS:
        return f"there are more than {MOST_UNKNOWNS} unknown values"
    if math.prod(each.size for each in domains if each.scale.is_choice) > _MOST_CHOICES:
        return "its Booleans, enumerations and sets have too many combinations"
    return next((runner.sight for runner in runners if runner and runner.sight), None)


@dataclass
class Hunt:
    question: Question
    domains: Sequence[Domain]
    distinct: bool
    budget: Budget
    samples: int
    counts: Callable[[list[Any]], bool] = lambda case: (
        True
    )  # Whether a difference is of the kind that is sought.
    thorough: bool = True

    def __post_init__(self) -> None:
        self._case: list[Any] = []
        self._suspects: list[list[Any]] = []
        self._method = "paths"
        self._hang: Trial | None = None

    def run(self) -> Finding:
        try:
            return self._methods()
        except Found as found:
            return Finding(self._method, found.case, hang=self._hang)

    def _methods(self) -> Finding:
        question = self.question
        runners = [*question.runners, question.where]
        reason = obstacle_to_paths(runners, self.domains)
        if reason is None:
            finding = self._by_paths()
            if (reason := finding.reason) is None:
                return finding
        impurity = next((each.impurity for each in runners if each and each.impurity), None)
        size = math.prod(each.size for each in self.domains[:100] if each.size != UNBOUNDED)
        bounded = all(each.size != UNBOUNDED for each in self.domains)
        if bounded and size <= MOST_INPUTS and all(each.size == 1 for each in self.domains[100:]):
            hindrance = self._by_exhaustion(size)
            if hindrance is None:
                return Finding("exhaustion", reason=impurity or question.tally.hidden)
            reason = f"{reason}, and {hindrance}"
        self._by_sampling()
        return Finding("sampling", reason=impurity or question.tally.hidden or reason)

    def _start(self, method: str) -> None:
        self._method = method
        self.question.tally = Tally(hidden=self.question.tally.hidden)

    def _by_paths(self) -> Finding:
        self._start("paths")
        proof = PathProof(self.question, Order(self.domains, distinct=self.distinct))
        budget = self.budget.part(0.9)
        try:
            if budget.spend(proof.steps(budget), "paths"):
                return Finding("paths", reason=self.question.tally.hidden, matches=proof.matches)
            reason = (
                f"the time budget of {self.budget.seconds:g} s ran out after {proof.paths:,} paths"
            )
        except Found as found:
            if self.counts(found.case):
                raise
            reason = "there is a difference of another kind"
        except Doubt as doubt:
            reason = str(doubt)
        except Stuck:
            reason = "a run does not end in time"
        self._suspects += filter(None, [proof.last_case()])
        return Finding("paths", reason=reason)

    def _by_exhaustion(self, size: int) -> str | None:
        """What hindered it, if anything did."""
        self._start("exhaustion")
        rows = [sorted(domain.values(), key=_simplicity) for domain in self.domains]
        budget = self.budget.part(0.9)
        try:
            if size > 5000:  # A fault among the last inputs is found sooner so.
                budget.spend(self._examined(islice(self._sampler().cases(), 1000)), "samples")
                self._start("exhaustion")
            steps = _paced(self._examined(map(list, product(*rows))), size, budget)
            if budget.spend(steps, "inputs", size):
                return None
        except (Slow, Stuck):
            self._suspects.append(self._case)
            return f"a run on {self.question.plan.filled(self._case)} does not end in time"
        except TimeoutError:
            pass
        return (
            f"all {size:,} inputs would take more than the time budget of {self.budget.seconds:g} s"
        )

    def _sampler(self) -> Sampler:
        constants = chain.from_iterable(runner.constants() for runner in self.question.runners)
        self._latest_sampler = Sampler(self.domains, constants, self.question.settings.seed)
        return self._latest_sampler

    def _by_sampling(self) -> None:
        self._start("sampling")
        budget = self.budget.part(0.3, at_least=min(1.0, self.budget.seconds / 4))
        for _ in range(_MOST_SLOW_CASES):
            try:
                sampler = self._sampler()
                suspects, self._suspects = self._suspects, []
                cases = chain(suspects, islice(sampler.cases(), self.samples))
                budget.spend(self._examined(cases, learning=True), "samples", self.samples)
                if self.thorough and len(self.domains) <= 50:
                    drawn = self._examined(self._from_hypothesis(sampler))
                    self.budget.part(0.1, at_least=0.2).spend(drawn, "samples")
                return
            except (Slow, Stuck):
                if not self.thorough:
                    return
                started = monotonic()
                self._after_a_slow_case()
                budget.end = min(
                    budget.end + monotonic() - started, max(budget.end, self.budget.end)
                )

    def _from_hypothesis(self, sampler: Sampler) -> list[list[Any]]:
        from tornei.proof.hypothetical import drawn

        return drawn(
            sampler.pools,
            min(_FROM_HYPOTHESIS, self.samples // 50 + 1),
            self.question.settings.seed,
        )

    def _after_a_slow_case(self) -> None:
        """It is a difference if one side never ends. If it is only slow, keep to smaller values."""
        case, trial = hanging.investigate(self.question, self._case, self.domains, self.budget)
        if trial.status is Status.DIFFER:
            self._hang = trial
            raise Found(case)
        self.question.slow = self.question.slow or case
        self.domains = [
            _below(domain, value) for domain, value in zip(self.domains, case, strict=True)
        ]

    def _examined(self, cases: Iterable[list[Any]], *, learning: bool = False) -> Iterator[int]:
        question, seen, news = self.question, set(), 0
        kinds: set[str] = set()
        for number, case in enumerate(cases, 1):
            self._case = case
            is_repeat = learning and len(case) < 20 and (key := tuple(case)) in seen
            if not is_repeat and not (self.distinct and has_ties(case, self.domains)):
                status, first, _ = question.examine(case)
                if status is Status.ENDLESS:
                    raise Slow
                if status is Status.DIFFER and self.counts(case):
                    raise Found(case)
                if learning and status is Status.AGREE:
                    if len(case) < 20:
                        seen.add(key)
                    if len(kinds) < 30:
                        kinds.add(f"{first.results[:2]}{first.error}")
                    if (
                        total := len(kinds) + sum(each.reached() for each in question.runners)
                    ) > news:
                        news = total
                        self._latest_sampler.remember(case)
            yield number


def _paced(steps: Iterator[int], total: int, budget: Budget) -> Iterator[int]:
    start = monotonic()
    for done in steps:
        if (
            done % 256 == 0
            and (spent := monotonic() - start) > 2
            and spent / done * total > 2 * budget.seconds
        ):
            raise TimeoutError
        yield done


def _simplicity(value: Any) -> Any:
    return abs(value) if type(value) is int else 0


def _below(domain: Domain, value: Any) -> Domain:
    if type(value) not in (int, float) or abs(value) < 10:
        return domain
    low, high = (domain.scale.floor(sign * abs(value) * 3 // 4) for sign in (-1, 1))
    smaller = replace(domain, low=max(domain.low, low), high=min(domain.high, high))
    return smaller if smaller.size else domain
