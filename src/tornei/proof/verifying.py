"""Gives the verdict on two subjects, from what the methods find at each size of input.

`_agrees` is the one gate to *proved*: it lets a verdict through only if no size gives a reason.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tornei.errors import TorneiError
from tornei.inputs.domains import combinations
from tornei.inputs.plan import Case, Plan, describe_ranges
from tornei.proof.budget import Budget
from tornei.proof.counterexample import Minimiser
from tornei.proof.evidence import DifferenceReport, as_named
from tornei.proof.methods import MOST_INPUTS, TERMS, Finding, Methods
from tornei.proof.observables import Status, answers_while_reading
from tornei.proof.problem import EquivalenceProblem
from tornei.proof.specification import Specification
from tornei.proof.verdict import DIFFERS, PROVED, TESTED, Difference, Matches, NoVerdict, Verdict
from tornei.subjects.subject import Subject

SAMPLES = 30_000
_SAMPLES_OF_ANOTHER_SIZE = 300


class _Attempt(NamedTuple):
    problem: EquivalenceProblem
    finding: Finding


def verify(
    to_prove: Sequence[Specification],
    to_sample: Iterable[Specification] = (),
    budget: Budget | None = None,
    samples: int = SAMPLES,
) -> Verdict:
    """Try to prove the first specifications, from the smallest up, and only sample the others."""
    budget, gap = budget or Budget(), _gap_of(to_prove[-1].plan)
    attempts: list[_Attempt] = []
    for specification in to_prove:
        is_main = specification is to_prove[-1]
        problem = _unless_hopeless(EquivalenceProblem(specification, budget), is_main)
        count, share = (samples, 1.0) if is_main else (samples // 10 + 1, 0.3)
        attempts.append(_Attempt(problem, Methods(problem, budget.part(share), count).decide(gap)))
        if attempts[-1].finding.case is not None:
            return _differs(attempts[-1], budget)
        gap = attempts[-1].finding.gap  # What stopped the proof of one size would stop the next.
    _require_evidence(attempts)
    others: list[_Attempt] = []
    for specification in to_sample:
        problem = EquivalenceProblem(specification, budget)
        problem.allow_enough_steps()
        methods = Methods(
            problem, budget.part(0.1, at_most=1), min(samples, _SAMPLES_OF_ANOTHER_SIZE)
        )
        others.append(_Attempt(problem, methods.decide("it is only sampled")))
        if others[-1].finding.case is not None:
            return _differs(others[-1], budget)
    return _agrees(attempts, others)


def _gap_of(plan: Plan) -> str | None:
    """Say why no method could prove the largest size, so that none is tried on the smaller."""
    if plan.is_built and combinations(plan.domains, MOST_INPUTS) is None:
        return plan.gap or "an argument can only be built from real values, and those are too many"
    return plan.gap or None


def _why_no_proof(attempt: _Attempt) -> str | None:
    problem, finding = attempt
    takes_input = problem.plan.shape.groups or not problem.first.subject.is_call
    if problem.plan.is_fixed and takes_input and problem.specification.size is None:
        return problem.hidden_input or "there is no ? in the input"
    if problem.impurity or finding.gap:
        return problem.impurity or finding.gap
    if problem.equality.largest_error:
        return "its reals agree within the tolerance, and not exactly"
    return None


def _unless_hopeless(problem: EquivalenceProblem, is_main: bool) -> EquivalenceProblem:
    """Make the first runs, and refuse a problem on which they show that no search could help."""
    firsts, name = [runs.outcomes[0] for runs in problem.first_runs], problem.first.name
    is_short = all(
        first.starved and (second.starved or problem.second.subject.is_call)
        for _, (first, second) in problem.first_runs
    )
    if is_main and firsts and is_short:
        raise TorneiError(firsts[0].error)
    ended = [first for first in firsts if first.has_ended]
    is_silent = bool(ended) and not any(run.results for run in ended)
    # On one given input, to write nothing may be the very difference that is being repeated.
    if is_main and problem.observable.selection and is_silent and not problem.plan.is_fixed:
        raise NoVerdict(f"{name} writes no value after it reads its last item")
    return problem


def _require_evidence(attempts: list[_Attempt]) -> None:
    """Refuse to call it agreement if nothing was really compared."""
    main, name = attempts[-1].problem, attempts[-1].problem.first.name
    if not main.tally.agreed:
        cause = "they take too many steps" if main.slow else main.refusal
        raise NoVerdict(f"no input ran to its end ({main.tally.error or cause})")
    is_guessed = "input" in main.specification.guessed and main.specification.size is None
    if is_guessed and main.plan.is_fixed and main.plan.shape.entries and main.first.unreached():
        raise NoVerdict(f'the data of {name} could not be worked out: give --input, as in "?"')
    if not any(problem.tally.has_results for problem, _ in attempts):
        raise NoVerdict("there are no results to compare")
    if all(problem.only_echoes() for problem, _ in attempts) and main.echo.has_other_answer:
        raise NoVerdict(
            f"{main.second.name} gives only the input or a constant that {name} repeats, whose"
            " answer is in its words or in other results: return the whole output as text, print"
            " it, or choose the answer with --results"
        )


def _agrees(attempts: list[_Attempt], others: list[_Attempt]) -> Verdict:
    verdict, problems = _described(attempts[-1]), [problem for problem, _ in attempts + others]
    verdict.unreached = _unreached(problems)
    reasons = [
        *map(_why_no_proof, reversed(attempts)),
        *(problem.hidden_input for problem in problems),
    ]
    if verdict.unreached and "replies" in problems[0].specification.guessed:
        reasons.append("other replies may lead to the branches that were not reached")
    verdict.reason = next(filter(None, reasons), None)
    verdict.verdict = TESTED if verdict.reason else PROVED
    if not verdict.reason and any(finding.method == TERMS for _, finding in attempts):
        verdict.method, verdict.unreached = TERMS, []  # Terms cover what no case has reached.
        verdict.longest_string = max(finding.longest_string or 0 for _, finding in attempts) or None
    counted = problems if verdict.reason else problems[: len(attempts)]
    verdict.cases = sum(problem.tally.agreed for problem in counted)
    verdict.errors = sum(problem.tally.both_stop for problem in counted)
    verdict.skipped = sum(problem.tally.excluded for problem in counted)
    verdict.largest_error = max(problem.equality.largest_error for problem in problems)
    verdict.sizes, verdict.sampled_sizes = _sizes(attempts), _sizes(others)
    verdict.not_compared = _not_compared(attempts[-1].problem)
    verdict.remarks += _mutated_arguments(attempts[-1].problem)
    if slow := next((problem for problem in problems if problem.slow), None):
        shown = str(slow.plan.filled(slow.slow or []))[:200]
        verdict.remarks.append(f"A run on {shown} is too long, so larger values were not tried.")
    return verdict


def _unreached(problems: list[EquivalenceProblem]) -> list[str]:
    """List the branches that were reached at no size."""
    first, *others = (
        problem.first.unreached() | problem.second.unreached() for problem in problems
    )
    missed = (branch for key, branch in first.items() if all(key in other for other in others))
    return list(dict.fromkeys(missed))


def _sizes(attempts: list[_Attempt]) -> list[int]:
    sizes = {problem.specification.size for problem, _ in attempts if problem.tally.agreed}
    return sorted(size for size in sizes if size is not None)


def _not_compared(problem: EquivalenceProblem) -> list[str]:
    """List what either side was seen to produce and the observable leaves out."""
    omitted = list(dict.fromkeys(effect for side in problem.runners for effect in side.unseen()))
    if problem.observable.covers_effects:
        return omitted
    ended = [runs.outcomes for runs in problem.first_runs if runs.have_ended]
    if selection := problem.observable.selection:
        if any(len(selection.pick(first)) < len(first.results) for first, _ in ended):
            omitted.append("the other results")
        if answers_while_reading(first for first, _ in ended):
            omitted.append("what it writes before its last read")
        omitted.append("the wording")
    if problem.second.subject.is_call and any(second.output for _, second in ended):
        omitted.append(f"what {problem.second.name} prints")
    return omitted + sorted(problem.tally.effects)


def _mutated_arguments(problem: EquivalenceProblem) -> list[str]:
    """Remark on value parameters that the port changes in place."""
    port, cases = problem.second, (runs.case for runs in problem.first_runs if runs.have_ended)
    names = dict.fromkeys(name for case in cases for name in port.mutated_arguments(case))
    return [f"{port.name} changes its caller's {name}. Pascal does not." for name in names]


def verdict_of_difference(problem: EquivalenceProblem, finding: Finding, budget: Budget) -> Verdict:
    """Shrink and describe a difference that another search has found."""
    return _differs(_Attempt(problem, finding), budget)


def _differs(attempt: _Attempt, budget: Budget) -> Verdict:
    verdict = _described(attempt)
    verdict.verdict, verdict.difference = DIFFERS, _difference(attempt, budget)
    return verdict


def _difference(attempt: _Attempt, budget: Budget) -> Difference:
    """Describe a difference. Whatever is shown has been run again, on real values."""
    problem, finding = attempt
    assert finding.case is not None
    if finding.non_termination:
        return DifferenceReport(problem, finding.case, finding.non_termination).difference([])
    candidates: list[tuple[Case, list[str]]] = [Minimiser(problem, budget).of(finding)]
    for case, traits in [*candidates, (finding.case, [])]:
        if (judgement := problem.repeat(case)).status is Status.DIFFER:
            return DifferenceReport(problem, case, judgement).difference(traits)
    shown = problem.plan.filled(finding.case)
    raise NoVerdict(f"the two differed on {shown}, but not when it was run again")


def _described(attempt: _Attempt) -> Verdict:
    """Return a verdict that has all the facts of one size, and as yet claims nothing."""
    problem, finding = attempt
    specification, plan = problem.specification, problem.plan
    sides: Sequence[Subject] = as_named(specification, specification.subjects)
    conditions = ["no two are equal"] * specification.distinct
    conditions += [f"{problem.precondition.name} holds"] if problem.precondition else []
    ended = [runs for runs in problem.first_runs if runs.have_ended]
    if matches := finding.matches or _sampled_matches(problem, [runs.case for runs in ended]):
        matches = Matches(*as_named(specification, matches[:2]), matches.same)
    return Verdict(
        TESTED,
        sides[0].name,
        sides[1].name,
        shape=str(plan.shape),
        options=str(specification),
        ranges=describe_ranges(plan),
        compared=problem.observable.describe({len(runs.outcomes[0].results) for runs in ended}),
        method=finding.method,
        cases=problem.tally.agreed,
        errors=problem.tally.both_stop,
        matches=matches,
        conditions=conditions,
        dialects=[side.dialect for side in sides if side.dialect],
        remarks=[*sides[0].remarks, *sides[1].remarks, *plan.remarks],
    )


def _sampled_matches(problem: EquivalenceProblem, cases: list[Case]) -> Matches | None:
    if sum(outcome.steps for runs in problem.first_runs for outcome in runs.outcomes) > 500_000:
        cases = cases[:1]  # A trace costs several runs.
    counts = {(problem.first.trace(c).matches, problem.second.trace(c).matches) for c in cases}
    return Matches.of(counts) if counts else None
