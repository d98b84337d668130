"""Chooses the few cases of a verdict that are worth keeping as tests.

They are the difference if there is one, a few plain cases, the ends of each range, both sides of
the steps at which the Pascal changes its way, and whatever else it takes to reach each branch.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, cast

from tornei.inputs.domains import UNBOUNDED
from tornei.inputs.plan import Case, Plan
from tornei.ir.symbols import Mode
from tornei.proof.budget import Budget
from tornei.proof.problem import EquivalenceProblem
from tornei.proof.specification import Specification
from tornei.proof.verdict import Verdict
from tornei.sampling.patterns import telling_cases
from tornei.sampling.sampler import Sampler
from tornei.subjects.pascal.routines import RoutineSubject
from tornei.subjects.pascal.running import PascalRunner, PascalSubject
from tornei.subjects.python.functions import Function
from tornei.subjects.subject import Outcome

_SAMPLES, _STEPS = 1500, 300_000  # For each size.
_PLAIN_CASES, _MOST_STEPS_KEPT = 2, 5
_LONGEST_WANTED = 40  # Values. A longer case is kept only for a branch or a difference.
_LONGEST_AT_A_STEP = 120  # Characters, since a reader must be able to compare the two cases.
_FEW_SLOTS = 4
_LONGEST_SERIES = 8


class Example(NamedTuple):
    problem: EquivalenceProblem
    case: Case
    pascal: Outcome
    note: str = ""

    def calls(self) -> list["Example"]:
        """Split a series into its calls. Each has its own results, and nothing else."""
        asked, results, calls = self.problem.specification, iter(self.pascal.results), []
        for part, case in zip(asked.plan.series, asked.plan.split(self.case), strict=True):
            outcome = Outcome("", [*islice(results, len(part.result_names))])
            calls.append(Example(EquivalenceProblem(_alone(asked, part), Budget()), case, outcome))
        return calls


def _alone(series: Specification, call: Plan) -> Specification:
    """Return one call of a series, as it would be made on the unit's first state."""
    sides = (cast(Function, side).unit.subject_of(call) for side in series.subjects)
    return replace(series, subjects=tuple(sides), plan=call, precondition=None)


def _worth_recording(verdict: Verdict) -> list[Specification]:
    single = [one for one in verdict.specifications if not one.plan.series]
    series = [one for one in verdict.specifications if 0 < len(one.plan.series) <= _LONGEST_SERIES]
    first = next((one for one in series if one.plan.calls == 1 and not one.precondition), None)
    if first and not verdict.difference and _has_only_tables(first):
        call = first.plan.series[0]
        assert call.call
        return [_alone(first, replace(call, call=replace(call.call, shared_globals=())))]
    return single + sorted(series, key=_variety)[-1:]


def _has_only_tables(series: Specification) -> bool:
    """Tell whether a routine's state is only typed constants that its unit never changes.

    Its users could, so `verify` varies them. A test reads better if it leaves them as they are.
    """
    subject = series.subjects[0]
    assert isinstance(subject, RoutineSubject)
    state, routine = subject.state, subject.routine
    changed = state.written(*subject.program.tree.routines)
    used = state.inputs(routine) | state.outputs(routine)
    return bool(used) and all(one.mode is Mode.STATIC and one not in changed for one in used)


def examples_of(verdict: Verdict) -> list[Example]:
    problems = [EquivalenceProblem(one, Budget()) for one in _worth_recording(verdict)]
    pools = [_Pool(problem) for problem in problems if len(problem.plan.domains) <= _LONGEST_WANTED]
    chosen = [example for pool in pools if pool.is_a_series for example in pool.plain()[:1]]
    if pools := [pool for pool in pools if not pool.is_a_series]:
        largest = max(pools, key=lambda pool: bool(pool.ended) and min(pool.size, 5))
        smallest = min(pools, key=lambda pool: pool.size)
        chosen += [*largest.plain(), *smallest.edges(), *largest.edges(), *largest.steps()]
    else:
        chosen += _one_long_case(problems)
    sampled = [example for pool in pools for example in pool.examples.values()]
    chosen += _for_new_branches([*sampled, *_witnesses(problems)], chosen)
    if difference := verdict.difference:
        problem, case = EquivalenceProblem(difference.specification, Budget()), difference.case
        outcome = difference.outcomes[problem.pascal_side or 0]
        chosen.append(Example(problem, case, outcome, "a difference that was found"))
    shown = {f"{one.problem.plan.filled(one.case)}{one.pascal.files_read}": one for one in chosen}
    return [example for example in shown.values() if not example.pascal.endless]


def _one_long_case(problems: list[EquivalenceProblem]) -> list[Example]:
    """Return an ordinary case where all are long. The very least sizes would show too little."""
    single = (problem for problem in problems if not problem.plan.series)
    for problem in reversed(sorted(single, key=lambda one: len(one.plan.domains))[:3]):
        runs = (
            _run(problem, case) for case in telling_cases(problem.plan.domains, problem.plan.seed)
        )
        if ended := next((run for run in runs if run and run.pascal.has_ended), None):
            return [ended]
    return []


def _variety(series: Specification) -> tuple[int, int]:
    """Rank a series by how many routines it calls, and then by being four calls long."""
    return len({*map(id, series.plan.series)}), -abs(series.plan.calls - 4)


def _run(problem: EquivalenceProblem, case: Case) -> Example | None:
    """Run the Pascal, unless the case is outside the question or has no answer."""
    if not problem.allows(case):
        return None
    return _example(problem, case, problem.runners[problem.pascal_side or 0].run(case))


def _example(problem: EquivalenceProblem, case: Case, outcome: Outcome) -> Example | None:
    is_skipped = outcome.error and problem.specification.skip_errors
    is_void = outcome.endless or outcome.starved or is_skipped
    return None if is_void else Example(problem, case, outcome)


class _Pool:
    """Holds what the Pascal does on the first samples of one size."""

    def __init__(self, problem: EquivalenceProblem) -> None:
        self._problem, self._domains, steps = problem, problem.plan.domains, 0
        self.size, self.is_a_series = len(self._domains), bool(problem.plan.series)
        self.examples: dict[tuple[object, ...], Example] = {}
        constants = (value for runner in problem.runners for value in runner.constants())
        sampler = Sampler(self._domains, constants, problem.plan.seed)
        for case in sampler.new_cases(_SAMPLES):
            if example := _run(problem, case):
                self.examples[tuple(case)] = example
            if example and example.pascal.has_ended:
                sampler.learn(case, example.pascal)
            else:
                sampler.avoid(case)
            steps += example.pascal.steps if example else problem.first.step_limit // 100
            if steps > _STEPS:
                break
        self.ended = {key: one for key, one in self.examples.items() if one.pascal.has_ended}

    def _ending(self, cases: list[Case]) -> Iterator[Example]:
        examples = (_run(self._problem, case) for case in cases)
        return (example for example in examples if example and example.pascal.has_ended)

    def plain(self) -> list[Example]:
        """Return ordinary cases, one with another answer, and one that chance has mixed."""
        usual = self._ending([*telling_cases(self._domains, self._problem.plan.seed)])
        by_answer: dict[str, Example] = {}
        for example in [*islice(usual, _PLAIN_CASES), *self.ended.values()]:
            run = example.pascal
            by_answer.setdefault(repr((run.results, run.output, run.globals)), example)
        return [*by_answer.values()][: _PLAIN_CASES + 1] + [*self.ended.values()][-1:]

    def edges(self) -> list[Example]:
        """Return the cases with every value at one end of its range, and with each alone there."""
        if not self.ended or any(domain.size == UNBOUNDED for domain in self._domains):
            return []
        lows = [domain.scale.value(domain.low) for domain in self._domains]
        highs = [domain.scale.value(domain.high) for domain in self._domains]
        cases, usual = [lows, highs], self.plain()[0].case
        for at in range(self.size if self.size <= _FEW_SLOTS else 0):
            cases += [[*usual[:at], end[at], *usual[at + 1 :]] for end in (lows, highs)]
        return [*self._ending(cases)]

    def steps(self) -> list[Example]:
        """Return pairs of cases that differ by one in one value, and take different branches."""
        pairs: dict[tuple[object, frozenset[int]], tuple[Example, Example]] = {}
        for key, below in self.ended.items():
            if len(repr(key)) > _LONGEST_AT_A_STEP:
                continue
            for at, value in enumerate(key):
                above = type(value) is int and self.ended.get(
                    (*key[:at], value + 1, *key[at + 1 :])
                )
                if above and (changed := below.pascal.branches ^ above.pascal.branches):
                    pairs.setdefault((value, changed), (below, above))
        return [example for pair in islice(pairs.values(), _MOST_STEPS_KEPT) for example in pair]


def _witnesses(problems: list[EquivalenceProblem]) -> Iterator[Example]:
    """Yield the cases with which `verify` itself first reached a branch."""
    for problem in problems:
        subject = problem.runners[problem.pascal_side or 0].subject
        assert isinstance(subject, PascalSubject)
        runs = [(case, run) for plan, case, run in subject.witnesses if plan is problem.plan]
        allowed = ((case, run) for case, run in runs if problem.allows(case))
        yield from filter(None, (_example(problem, case, run) for case, run in allowed))


def _foreign_branches(problem: EquivalenceProblem) -> set[int]:
    """Return the branches that only the other routines of a series have."""
    runner = cast(PascalRunner, problem.runners[problem.pascal_side or 0])
    own = set(runner.subject.nodes)
    return {number for number, site in enumerate(runner.probe.sites) if site.node not in own}


def _for_new_branches(candidates: list[Example], chosen: list[Example]) -> list[Example]:
    """Add each case that reaches a new branch. Short ones that end come first."""
    reached, added = {branch for example in chosen for branch in example.pascal.branches}, []
    reached |= _foreign_branches(candidates[0].problem) if candidates else set()
    for example in sorted(
        candidates, key=lambda one: (not one.pascal.has_ended, len(one.case) > _LONGEST_WANTED)
    ):
        if not example.pascal.branches <= reached:
            reached |= example.pascal.branches
            added.append(example)
    return added
