"""Tells a run that never ends from one that is only long.

The input is first made as small as it can be while a run still reaches its limit of steps. A loop
that is merely long then needs little more than that limit, so it ends within a far larger one.
"""

from collections.abc import Sequence

from tornei.inputs.domains import Domain
from tornei.inputs.plan import Case
from tornei.proof.budget import Budget
from tornei.proof.observables import Status
from tornei.proof.problem import EquivalenceProblem, Judgement
from tornei.sampling.shrinker import shrink
from tornei.subjects.subject import Runner


def investigate(
    problem: EquivalenceProblem, case: Case, domains: Sequence[Domain], budget: Budget
) -> tuple[Case, Judgement]:
    """Return the smallest case that is too long, and how each side ends on it with more steps."""

    def is_too_long(runner: Runner, candidate: Case) -> bool:
        return problem.allows(candidate) and problem.run(runner, candidate).endless

    slow = next((runner for runner in problem.runners if is_too_long(runner, case)), None)
    if slow is None:
        return case, Judgement(Status.ENDLESS)
    budget = budget.part(0.5, at_least=3, at_most=6)
    for smaller in shrink(case, domains, lambda fewer: is_too_long(slow, fewer), roughly=True):
        case = smaller
        if budget.is_spent and any(type(v) in (int, float) and abs(v) > 10 for v in case):
            return case, Judgement(Status.ENDLESS)
        if budget.is_spent:
            break
    if case == problem.slow:  # Both sides have been given their time on it.
        return case, Judgement(Status.ENDLESS)
    first, second = (runner.run_patiently(case) for runner in problem.runners)
    if any(run.endless and run.hidden_input for run in (first, second)):  # It met a limit of ours.
        return case, Judgement(Status.ENDLESS)
    if first.endless != second.endless:
        is_skipped = problem.specification.skip_errors and problem.pascal_stops(first, second)
        return case, Judgement(Status.EXCLUDED if is_skipped else Status.DIFFER, first, second)
    return case, Judgement(problem.status_of(case, first, second, problem.equality), first, second)
