"""Drives the methods in turn: joined states, all paths, terms, all inputs, and then samples."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice, product
from math import inf

from tornei.inputs.domains import Domain, combinations
from tornei.inputs.plan import Case
from tornei.inputs.scales import Reals, Value
from tornei.proof import termination
from tornei.proof.budget import Budget
from tornei.proof.observables import Status
from tornei.proof.order_statistics import is_against_order_statistics
from tornei.proof.paths import Found, PathProof, obstacle_to_paths
from tornei.proof.problem import EquivalenceProblem, Judgement
from tornei.proof.tally import Tally
from tornei.proof.verdict import Matches
from tornei.sampling.sampler import Sampler
from tornei.symbolic.values import Inconclusive

PATHS, STATES, TERMS, EXHAUSTION = "paths", "states", "terms", "exhaustion"
SAMPLING, SAME_FORMULA = "sampling", "same formula"
MOST_INPUTS = 1 << 20  # For a proof by exhaustion.
_MOST_SLOW_CASES = 4
_MOST_FOR_PATHS_FIRST = 8  # Of values. With more, the paths may be too many to walk.
_SAMPLES_BEFORE_PATHS, _SAMPLES_BEFORE_EXHAUSTION = 20, 1000
_FEW_INPUTS = 1 << 12  # Running them all is quicker than to start a solver.
_SAMPLES_BEFORE_TERMS, _SAMPLES_AGAINST_TERMS = 300, 40


@dataclass
class Finding:
    """What the methods found. With no `case` and no `gap`, every input was covered and agreed."""

    method: str
    case: Case | None = None  # The two sides differ on it.
    gap: str | None = None  # Why not every input was covered.
    matches: Matches | None = None
    longest_string: int | None = None  # If the proof leaves out longer ones.
    non_termination: Judgement | None = None  # If the difference is that one side does not end.


class _TooLong(Exception):
    """A run on this case reached its limit of steps."""

    def __init__(self, case: Case) -> None:
        self.case = case


class Methods:
    def __init__(
        self,
        problem: EquivalenceProblem,
        budget: Budget,
        samples: int,
        sought: Callable[[Case, Judgement], bool] | None = None,
    ) -> None:
        """With `sought`, other differences are passed over, and so are runs that do not end."""
        self._problem, self._budget, self._samples, self._sought = problem, budget, samples, sought
        self._domains = problem.plan.domains
        self._suspects: list[Case] = []  # Where a proof stopped. These are sampled first.
        self._method = PATHS

    def decide(self, gap: str | None = None) -> Finding:
        """Look for a difference. With a `gap`, which says why no proof is wanted, only sample."""
        try:
            finding = self._by_proof() if gap is None else Finding(SAMPLING, gap=gap)
            if finding.gap and finding.method != SAME_FORMULA:
                finding = Finding(SAMPLING, gap=finding.gap)
            if finding.gap or finding.longest_string:
                return self._by_sampling() or finding
            return finding
        except Found as found:
            return Finding(self._method, found.case)

    def _by_proof(self) -> Finding:
        if len(self._domains) > _MOST_FOR_PATHS_FIRST:
            self._sample_before(_SAMPLES_BEFORE_PATHS)
            if not (finding := self._try(STATES, self._by_joining)).gap:
                return finding
        finding = self._try(PATHS, self._by_paths)
        finding.gap = finding.gap or self._problem.impurity  # Then a few paths say little.
        size = combinations(self._domains, MOST_INPUTS)
        is_few = size is not None and size <= _FEW_INPUTS
        has_terms = self._problem.observable.seconds_of_terms and not self._problem.impurity
        if finding.gap and has_terms and not (is_few or self._sought):
            self._sample_before(_SAMPLES_BEFORE_TERMS)
            finding = self._try(TERMS, self._by_terms, counts_all=True)
        if finding.gap and size is not None:
            exhausted = self._try(EXHAUSTION, lambda: self._exhaust(size))
            if not exhausted.gap:
                return exhausted
            finding.gap = f"{exhausted.gap}, and {finding.gap}"
        return finding

    def _try(self, name: str, method: Callable[[], Finding], counts_all: bool = False) -> Finding:
        def afresh() -> Finding:
            self._problem.tally = Tally()
            return method()

        self._method = name
        return afresh() if counts_all else self._problem.at_full_speed(afresh)

    def _sample_before(self, count: int) -> None:
        with suppress(_TooLong):
            self._try(SAMPLING, lambda: self._sample_first(count))

    def _by_joining(self) -> Finding:
        problem = self._problem
        if self._sought or obstacle_to_paths(problem) or not is_against_order_statistics(problem):
            return Finding(STATES, gap="its states cannot be joined")
        from tornei.proof.joined import prove_by_joining  # It imports numpy.

        try:
            problem.tally.agreed = prove_by_joining(problem, self._budget.part(0.3))
        except Inconclusive as inconclusive:
            return Finding(STATES, gap=str(inconclusive))
        return Finding(STATES)

    def _by_paths(self) -> Finding:
        if obstacle := obstacle_to_paths(self._problem):
            return Finding(PATHS, gap=obstacle)
        proof, budget = PathProof(self._problem), self._budget.part(0.9)
        try:
            if budget.spend(proof.walk(budget), "paths"):
                return Finding(PATHS, matches=proof.matches)
            gap = f"{budget} ran out after {proof.paths:,} paths"
        except Found as found:
            if not self._sought or self._sought(found.case, self._problem.attempt(found.case)):
                raise
            gap = "there is a difference of another kind"
        except Inconclusive as inconclusive:
            gap = str(inconclusive)
        self._suspects = list(filter(None, [proof.last_case()]))
        return Finding(PATHS, gap=gap)

    def _by_terms(self) -> Finding:
        from tornei.proof.precedents import ProofByPrecedent  # The walkers are slow to import.
        from tornei.proof.solving import SameFormula, TermProof

        problem = self._problem
        most = inf if self._budget.has_timeout else problem.observable.seconds_of_terms
        usual = (runs.case for runs in problem.first_runs)
        cases = chain(usual, self._sampler().new_cases(_SAMPLES_AGAINST_TERMS))
        kind = ProofByPrecedent if problem.observable.has_model else TermProof
        proof = kind(problem, self._budget.part(0.7, at_most=most))
        try:
            longest = proof.prove(cases)
        except Inconclusive as inconclusive:
            self._suspects += filter(None, [proof.long_case])
            if isinstance(inconclusive, SameFormula):
                return Finding(SAME_FORMULA, gap=str(inconclusive))
            return Finding(TERMS, gap=f"{inconclusive}. {_what_would_help(self._domains)}")
        return Finding(TERMS, longest_string=longest)

    def _exhaust(self, size: int) -> Finding:
        budget, problem = self._budget.part(0.9), self._problem
        values = [sorted(domain.values(), key=_simplicity) for domain in self._domains]
        try:
            if size > 5 * _SAMPLES_BEFORE_EXHAUSTION:
                self._sample_first(_SAMPLES_BEFORE_EXHAUSTION)
            examined = _while_in_reach(self._examined(map(list, product(*values))), size, budget)
            if budget.spend(examined, "inputs", size):
                return Finding(EXHAUSTION)
        except _TooLong as stop:
            self._suspects = [stop.case]
            shown = problem.plan.filled(stop.case)
            return Finding(EXHAUSTION, gap=f"a run on {shown} does not end within its steps")
        except Inconclusive:
            pass
        return Finding(EXHAUSTION, gap=f"all {size:,} inputs would take more than {budget}")

    def _sample_first(self, count: int) -> Finding:
        """Look for a plain fault before a long proof, which might come to it last."""
        cases = islice(self._sampler().cases(), count)
        self._budget.part(0.05).spend(self._examined(cases), "samples")
        self._problem.tally = Tally()
        return Finding(SAMPLING)

    def _sampler(self) -> Sampler:
        constants = chain.from_iterable(runner.constants() for runner in self._problem.runners)
        return Sampler(self._domains, constants, self._problem.plan.seed)

    def _by_sampling(self) -> Finding | None:
        """Return the finding if it is that one side does not end. Other differences are raised."""
        problem = self._problem
        for _ in range(_MOST_SLOW_CASES):
            try:
                self._try(SAMPLING, self._sample)
                break
            except _TooLong as stop:
                if self._sought:
                    break
                case, ending = termination.investigate(
                    problem, stop.case, self._domains, self._budget
                )
                if ending.status is Status.DIFFER:
                    return Finding(SAMPLING, case, non_termination=ending)
                problem.slow, self._suspects = problem.slow or case, []
                self._domains = list(map(_below, self._domains, case))
        return None

    def _sample(self) -> Finding:
        sampler, budget = self._sampler(), self._budget.part(0.3, at_least=0.25)
        cases = chain(self._suspects, sampler.new_cases(self._samples))
        budget.spend(self._examined(cases, sampler), "samples", self._samples)
        return Finding(SAMPLING)

    def _examined(self, cases: Iterable[Case], sampler: Sampler | None = None) -> Iterator[int]:
        problem, sought = self._problem, self._sought
        is_python_first = problem.first.subject.is_python
        for number, case in enumerate(cases, 1):
            status, first, second = judgement = problem.examine(case)
            if status is Status.AGREE:
                if sampler:
                    sampler.learn(case, second if is_python_first else first)
            elif status is Status.ENDLESS:
                raise _TooLong(case)
            elif status is Status.DIFFER and (not sought or sought(case, judgement)):
                raise Found(case)
            elif sampler:
                sampler.avoid(case)
            yield number


def _what_would_help(domains: list[Domain]) -> str:
    if any(isinstance(domain.scale, Reals) and domain.size > 1 for domain in domains):
        return "For a proof, a port must do the Pascal's operations on reals, in plain Python"
    return f"If --input leaves at most {MOST_INPUTS:,} inputs, as `?1..100` may, all are run"


def _while_in_reach(examined: Iterator[int], total: int, budget: Budget) -> Iterator[int]:
    """Give up on an exhaustion as soon as it is plain that it cannot fit in the budget."""
    steps = budget.left
    for done in examined:
        spent = steps - budget.left
        if spent > steps / 30 and spent / done * total > 1.5 * steps:
            raise Inconclusive
        yield done


def _simplicity(value: Value) -> int:
    return abs(value) if type(value) is int else 0


def _below(domain: Domain, value: Value) -> Domain:
    """Narrow a domain of numbers to those that are clearly smaller than one that was too slow."""
    if type(value) not in (int, float) or abs(value) < 10:
        return domain
    low, high = (domain.scale.floor(sign * abs(value) * 3 // 4) for sign in (-1, 1))
    smaller = replace(domain, low=max(domain.low, low), high=min(domain.high, high))
    return smaller if smaller.size else domain
