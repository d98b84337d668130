"""Counts the matches of one subject over all its runs: the best, the worst and the mean."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import chain, islice, takewhile

from tornei.errors import LimitError, TorneiError
from tornei.inputs.domains import has_ties
from tornei.inputs.plan import Case
from tornei.proof.budget import Budget
from tornei.proof.climbing import Climb, adversaries_cases, ranked_case
from tornei.proof.conjectures import Conjecture, Conjectures
from tornei.proof.exploration import Exploration, Limits, LineCount
from tornei.proof.harness import Harness
from tornei.proof.lookups import KeyWatch, Successes
from tornei.proof.paths import Forecast, allowed, obstacle_to_paths
from tornei.proof.specification import Specification
from tornei.proof.statistics import Extreme, Extremes, Means, decision_tree, wasted_matches
from tornei.sampling.patterns import orderly, shuffled
from tornei.subjects.subject import Outcome
from tornei.symbolic.linear_extensions import count_orderings
from tornei.symbolic.path_condition import Order, PathCondition
from tornei.symbolic.search import DistinctSearch, Search
from tornei.symbolic.values import Inconclusive
from tornei.tracing.record import Trace

MOST_SAMPLED = 1000
_COST_OF_A_TRACE = 12  # In steps, for each comparison.
_COST_OF_A_COUNT = 2  # Likewise, where only the number of matches is wanted.
_COST_OF_AN_ITEM = 30  # For each item that a trace takes in.
_ENDLESS = "A run did not end within its steps, and is not counted."
_BEYOND_THE_RANGES = (
    "The mean and the shares are those of distinct values, for which these ranges have no room."
)


def explore(
    specification: Specification,
    budget: Budget | None = None,
    conjectures: Sequence[Conjecture] = (),
) -> Exploration:
    """Follow every path if that can be done, and else search. `conjectures` are goals to check."""
    return _Explorer(specification, budget or Budget(), conjectures).explore()


class _Explorer(Harness):
    def __init__(
        self, specification: Specification, budget: Budget, conjectures: Sequence[Conjecture]
    ) -> None:
        super().__init__(specification, budget)
        (self._runner,), self._conjectures = self.runners, conjectures
        self._run = partial(self.run_symbolically, self.executors[self._runner])
        self._line_of = cache(self.executors[self._runner].line_of)

    def _start(self) -> None:
        self._extremes, self._means = Extremes(), Means()
        self._goals = Conjectures(self._conjectures, len(self.plan.domains))
        self._remarks = [*self._runner.subject.remarks, *self.plan.remarks]

    def explore(self) -> Exploration:
        if self.first_runs and (first := self.first_runs[0].outcomes[0]).starved:
            raise TorneiError(first.error)
        if (reason := obstacle_to_paths(self)) is None:
            try:
                return self.at_full_speed(self._by_paths)
            except Inconclusive as inconclusive:
                reason = str(inconclusive)
        return self._by_samples(reason)

    def _by_paths(self) -> Exploration:
        self._start()
        order = Order(self.plan.domains, distinct=self.specification.distinct)
        extremes, budget = self._extremes, self.budget.part(0.9)
        self._keys = KeyWatch(order.n)
        self._successful_mean: Fraction | None = None
        for work in (self._all_paths(order, budget), self._weigh_paths(), self._weigh_successes()):
            if not budget.spend(work, "paths"):
                raise Inconclusive(f"{budget} ran out")
        self._refuse_the_empty()
        best, worst = order.witness(extremes.best.example), order.witness(extremes.worst.example)
        if not self._means.weights or best is None or worst is None:
            raise Inconclusive("no run on distinct values comes to its end")
        found = self._described(best, worst)
        found.paths, found.successful_mean, key = (
            extremes.runs,
            self._successful_mean,
            self._keys.key,
        )
        paths = partial(self._typical_paths, distinct=key is None)
        found.grow_tree = lambda: decision_tree(filter(None, paths()), self._line_of, key)
        return found

    def _all_paths(self, order: Order, budget: Budget) -> Iterator[int]:
        """Find the best and the worst, over all paths, those with ties too."""
        search, extremes, forecast = (
            Search(order),
            self._extremes,
            Forecast(order, self._run, budget),
        )
        for start in allowed(self, order, budget):
            yield extremes.runs
            for outcome in search.paths(self._run, start) if start else ():
                extremes.runs += 1
                if outcome.error:
                    extremes.fail(self._error_on(order, search.known))
                elif extremes.could_use(matches := search.matches):
                    extremes.offer(matches, order.has_ties(search.known), search.known)
                self._keys.see(search)
                self._goals.see_path(outcome, order, search.known)
                if self.precondition is None:
                    forecast.check(extremes.runs)
                yield extremes.runs

    def _error_on(self, order: Order, known: PathCondition) -> str:
        case = order.witness(known)
        if case is None or (error := self.run(self._runner, case).error) is None:
            raise Inconclusive("a run on values does not do what the symbolic run did")
        return f"on {self.plan.filled(case)}, {error}"

    def _typical_paths(self, *, distinct: bool) -> Iterator[tuple[DistinctSearch, Outcome] | None]:
        """Give each path that a mean counts, and None for each that the precondition refuses."""
        order = Order(self.plan.domains, distinct=distinct, unbounded=True)
        search = DistinctSearch(order, wants_lines=True)
        for start in allowed(self, order, None, DistinctSearch):
            if start is None:
                yield None
            for outcome in search.paths(self._run, start) if start else ():
                if not outcome.error:
                    yield search, outcome

    def _weigh_paths(self) -> Iterator[int]:
        """Find the mean, by weighing each path with the number of orderings that follow it."""
        search = None
        for done, path in enumerate(self._typical_paths(distinct=True)):
            if path:
                search, _ = path
                by_line = Counter(self._line_of(site) for *_, site, _ in search.log)
                _, below, _ = search.known
                weight = count_orderings(search.order.rows(below))
                self._means.add(weight, by_line, wasted_matches(search))
            yield done
        if search and search.met_constant:
            self._remarks.append("The mean puts the items above any constant that they meet.")

    def _weigh_successes(self) -> Iterator[int]:
        if (key := self._keys.key) is None:
            return
        successes = Successes(key)
        for done, path in enumerate(self._typical_paths(distinct=False)):
            if path:
                successes.see(path[0])
            yield done
        self._successful_mean = successes.mean

    def _by_samples(self, reason: str) -> Exploration:
        self._start()  # A search that was cut short would give a biased mean.
        extremes = self._extremes
        self._sample_the_mean()
        self._refuse_the_empty()
        if not self._means.weights:
            self._means.weights[extremes.worst.matches] = 1
        sampled = extremes.runs
        limits = self._seek_extremes() if extremes.worst.matches else None
        found = self._described(extremes.best.example, extremes.worst.example)
        found.sampled, found.reason, found.limits = sampled, reason, limits
        return found

    def _sample_the_mean(self) -> None:
        extremes, enough = self._extremes, self.budget.part(0.2, at_least=0.5, at_most=3)
        for case, is_random in self._cases():
            outcome = self._runner.run_patiently(case)
            if outcome.endless and not self._means.weights:
                raise LimitError(f"a run on {str(self.plan.filled(case))[:60]} does not end")
            if outcome.endless:
                self._remarks.append(_ENDLESS)
                break
            self._sample(case, outcome, self._means if is_random else Means())
            if enough.is_spent and (extremes.runs >= 4 or self.budget.is_spent):
                break

    def _seek_extremes(self) -> Limits | None:
        """Push the best and the worst outward. Return the limits, if they can be proved."""
        for for_worst in (True, False):
            budget = self.budget.part(0.1, at_least=0.1)
            for case in adversaries_cases(self, budget, for_worst=for_worst):
                self._count(case)
        limits = self._limits()
        self._climb(self._extremes.worst, 1, limits and limits.ceiling, self.budget.part(0.4))
        self._climb(self._extremes.best, -1, limits and limits.floor, self.budget.part(0.1))
        return limits

    def _limits(self) -> Limits | None:
        """Join equal states. If a real input follows the longest path, that is the worst case."""
        if obstacle_to_paths(self):
            return None
        from tornei.proof.joined import joined, replayed  # It imports numpy.

        try:
            graph = joined(self, self.budget.part(0.5, at_least=0.1, at_most=6))
            walks = [graph.extreme_walk(longest=longest) for longest in (False, True)]
            for walk in walks:
                self._count(ranked_case(self.plan.domains, replayed(self, walk)[1]))
        except Inconclusive:
            return None
        return Limits(*(len(walk.matches) for walk in walks))

    def _climb(self, start: Extreme, sign: int, limit: int | None, budget: Budget) -> None:
        def score(case: Case) -> int | None:
            return None if (matches := self._count(case)) is None else sign * matches

        if start.matches != limit:
            climb = Climb(self.plan.domains, self.plan.seed, distinct=self.specification.distinct)
            heights = climb.steps(start.example, sign * start.matches, score)
            below = takewhile(lambda height: sign * height != limit, heights)
            budget.spend((number for number, _ in enumerate(below)), "inputs")

    def _count(self, case: Case) -> int | None:
        """Run a case that may be an extreme. Return its matches, or None if it does not count."""
        if not self.allows(case):
            return None
        if not (outcome := self.run(self._runner, case)).has_ended:
            if outcome.error:
                self._extremes.fail(f"on {self.plan.filled(case)}, {outcome.error}")
            elif _ENDLESS not in self._remarks:
                self._remarks.append(_ENDLESS)
            return None
        trace = self._traced(case, outcome, _COST_OF_A_COUNT)
        if self._extremes.could_use(trace.matches):
            self._extremes.offer(trace.matches, has_ties(case, self.plan.domains), case)
            self._goals.see_run(case, outcome)
        return trace.matches

    def _cases(self) -> Iterator[tuple[Case, bool]]:
        """Give each case with whether it is a random one. Only those count toward the mean."""
        randoms = ((case, True) for case in shuffled(self.plan.domains, self.plan.seed))
        ordered = [(case, False) for case in orderly(self.plan.domains)]
        cases = chain(islice(randoms, 1), ordered, islice(randoms, 20 * MOST_SAMPLED))
        most = 1 if self.plan.is_fixed else MOST_SAMPLED
        return islice((pair for pair in cases if self.allows(pair[0])), most)

    def _sample(self, case: Case, outcome: Outcome, means: Means) -> None:
        trace = self._traced(case, outcome, _COST_OF_A_TRACE)
        self._extremes.runs += 1
        self._remarks += [remark for remark in trace.remarks if remark not in self._remarks]
        if trace.error:
            self._extremes.fail(f"on {self.plan.filled(case)}, {trace.error}")
        else:
            self._extremes.offer(trace.matches, has_ties(case, self.plan.domains), case)
            by_line = {
                line: count.matches for line, count in trace.by_line.items() if count.matches
            }
            means.add(1, by_line, trace.wasted if trace.matches < 10_000 else None)
        self._goals.see_run(case, outcome)

    def _traced(self, case: Case, outcome: Outcome, cost: int) -> Trace:
        trace = self._runner.trace(case)
        items = _COST_OF_AN_ITEM * len(case)
        self.budget.meter.steps += outcome.steps + items + cost * trace.comparisons
        return trace

    def _refuse_the_empty(self) -> None:
        extremes = self._extremes
        if extremes.runs == extremes.errors:
            raise TorneiError(f"no input ran to its end: {extremes.error or self.refusal}")

    def _described(self, best: Case, worst: Case) -> Exploration:
        extremes, means, plan = self._extremes, self._means, self.plan
        total = means.weights.total()
        if extremes.errors:
            self._remarks.append(f"Runs that stop with an error are not counted: {extremes.error}")
        if (
            min(means.weights) < extremes.best.matches
            or max(means.weights) > extremes.worst.matches
        ):
            self._remarks.append(_BEYOND_THE_RANGES)
        return Exploration(
            subject=self._runner.name,
            input=str(plan.shape),
            options=str(self.specification),
            size=len(plan.domains),
            paths=None,
            best=extremes.best.matches,
            worst=extremes.worst.matches,
            mean=Fraction(sum(count * weight for count, weight in means.weights.items()), total),
            best_input=plan.values(best),
            worst_input=plan.values(worst),
            distribution={n: Fraction(means.weights[n], total) for n in sorted(means.weights)},
            wasted=None if means.wasted is None else Fraction(means.wasted, total),
            by_line={
                line: LineCount(Fraction(means.by_line[line], total), means.worst_by_line[line])
                for line in sorted(means.by_line)
            },
            goal=self._goals.goal() if extremes.worst.matches else None,
            errors=extremes.errors,
            remarks=self._remarks,
            dialect=self._runner.subject.dialect,
            examples=(str(plan.filled(best)), str(plan.filled(worst))),
            trace_worst=lambda steps: self._runner.trace(worst, steps=steps),
        )
