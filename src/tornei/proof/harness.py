"""Makes the subjects of a specification ready to run, and charges their runs to a budget."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeVar

from tornei.errors import TorneiError
from tornei.inputs.domains import has_ties
from tornei.inputs.plan import Case
from tornei.proof.budget import Budget, Stalled
from tornei.proof.specification import Specification
from tornei.sampling.patterns import telling_cases
from tornei.sampling.sampler import Sampler
from tornei.subjects.python.running import PythonRunner
from tornei.subjects.python.steps import StepCounter
from tornei.subjects.subject import Outcome, Runner
from tornei.symbolic.executors import Executor, executor_for
from tornei.symbolic.search import Search

_FEWEST_ENDED = 2
_MOST_TRIES = 1000
_STEPS_OF_A_QUESTION = 4  # What it costs to ask the search about two symbolic values.

Result = TypeVar("Result")


class Runs(NamedTuple):
    """The outcome of each subject on one case."""

    case: Case
    outcomes: tuple[Outcome, ...]

    @property
    def have_ended(self) -> bool:
        return all(outcome.has_ended for outcome in self.outcomes)


class Harness:
    def __init__(self, specification: Specification, budget: Budget) -> None:
        self.specification, self.budget, self._meter = specification, budget, budget.meter
        self.plan = plan = specification.plan
        self.runners = [subject.runner(plan) for subject in specification.subjects]
        where = specification.precondition
        self.precondition = where.runner(plan.for_precondition()) if where else None
        self.all_runners = [*self.runners, *filter(None, [self.precondition])]
        self.hidden_input: str | None = None  # What a run used beside its input.
        self._python = [runner for runner in self.all_runners if isinstance(runner, PythonRunner)]
        # A timer cannot stop code that waits or catches everything, so that is always counted.
        self._may_go_uncounted = bool(self._python) and not any(
            runner.may_block or runner.reach.catches_everything for runner in self._python
        )

    def run(self, runner: Runner, case: Case) -> Outcome:
        outcome = runner.run(case)
        self._meter.steps += outcome.steps
        self.hidden_input = self.hidden_input or outcome.hidden_input
        return outcome

    def run_symbolically(self, executor: Executor, search: Search) -> Outcome:
        outcome = executor.run(search)
        self._meter.steps += outcome.steps + _STEPS_OF_A_QUESTION * len(search.log)
        if outcome.hidden_input or outcome.endless:
            self.hidden_input = self.hidden_input or outcome.hidden_input
            search.give_up(outcome.hidden_input or "a run does not end within its steps")
        return outcome

    @cached_property
    def executors(self) -> dict[Runner, Executor]:
        needs_text = len(self.runners) > 1 and self.specification.observable.needs_text
        return {runner: executor_for(runner, needs_text=needs_text) for runner in self.all_runners}

    @property
    def refusal(self) -> str:
        """Why there may be no case at all."""
        return (
            "the precondition allows none" if self.precondition else "all of this shape have ties"
        )

    def allows(self, case: Case) -> bool:
        """Tell whether the case is free of ties if it must be, and meets the precondition."""
        if self.specification.distinct and has_ties(case, self.plan.domains):
            return False
        if self.precondition is None:
            return True
        if not (outcome := self.run(self.precondition, case)).has_ended:
            failure = outcome.error or "it does not end"
            raise TorneiError(f"the precondition fails on {self.plan.filled(case)}: {failure}")
        return is_true(outcome)

    @cached_property
    def first_runs(self) -> list[Runs]:
        """Runs on a few cases in which an answer stands out from the input."""
        plan, runs, budget = self.plan, list[Runs](), self.budget.part(0.2, at_least=0.5, at_most=1)
        # On one given input anything may agree by chance, so a call gets others of the same types.
        is_call = any(subject.is_call for subject in self.specification.subjects)
        domains = plan.types if plan.is_fixed and is_call else plan.domains
        for case in filter(self.allows, telling_cases(domains, plan.seed, given=plan.domains)):
            runs.append(self._run_all(case, is_first=not runs))
            if budget.is_spent:
                break
        if sum(earlier.have_ended for earlier in runs) < _FEWEST_ENDED and not plan.is_fixed:
            runs += islice(self._others_that_end(budget), 4 * _FEWEST_ENDED)
        return runs

    def allow_enough_steps(self) -> None:
        """Make only the first of the first runs, which sets the limit of steps for all others."""
        cases = filter(self.allows, telling_cases(self.plan.domains, self.plan.seed))
        for case in islice(cases, 1):
            self._run_all(case, is_first=True)

    def _others_that_end(self, budget: Budget) -> Iterator[Runs]:
        """Search further, where the precondition or the subjects accept few ordinary cases."""
        constants = (value for runner in self.all_runners for value in runner.constants())
        for case in Sampler(self.plan.domains, constants, self.plan.seed).new_cases(_MOST_TRIES):
            if budget.is_spent:
                return
            if self.allows(case) and (runs := self._run_all(case)).have_ended:
                yield runs

    def _run_all(self, case: Case, *, is_first: bool = False) -> Runs:
        run = self._run_with_enough_steps if is_first else self.run
        return Runs(case, tuple(run(runner, case) for runner in self.runners))

    def _run_with_enough_steps(self, runner: Runner, case: Case) -> Outcome:
        """Raise the limit of a subject that needs more steps on any input, as for a delay loop."""
        outcome = runner.run(case)
        if (
            outcome.endless
            and not (outcome := runner.run_within(case, 10 * runner.step_limit)).endless
        ):
            for side in self.runners:
                side.step_limit *= 20
        self._meter.steps += outcome.steps
        self.hidden_input = self.hidden_input or outcome.hidden_input
        return outcome

    def at_full_speed(self, method: Callable[[], Result]) -> Result:
        """Do work of many runs, without counting the steps of most runs of Python.

        If one of those seems not to end, the work starts again with every step counted. That comes
        to the same result, so a slow or busy machine changes only how long it takes.
        """
        steps = self._meter.steps
        try:
            return self._run_method(method, is_supervised=self._may_go_uncounted)
        except Stalled:
            self._meter.steps, self._may_go_uncounted = steps, False
            return self._run_method(method, is_supervised=False)

    def _run_method(self, method: Callable[[], Result], is_supervised: bool) -> Result:
        try:
            self._set_counters(is_sampling=True, is_supervised=is_supervised)
            return method()
        finally:
            self._set_counters(is_sampling=False, is_supervised=False)

    def _set_counters(self, *, is_sampling: bool, is_supervised: bool) -> None:
        self._meter.has_timer = is_supervised
        for runner in self._python:
            runner.counter = StepCounter(is_sampling, is_supervised)


def is_true(outcome: Outcome) -> bool:
    """Tell whether a precondition holds, in every call of a series."""
    return not outcome.in_place and bool(outcome.results) and all(outcome.results)
