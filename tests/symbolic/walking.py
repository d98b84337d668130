"""Holds the walk of a subject to plain runs, on many more cases than a proof does."""

from math import inf

from tornei.infer.specifications import Request, Specifications
from tornei.proof.budget import Budget
from tornei.proof.formulas import Formula
from tornei.proof.problem import EquivalenceProblem
from tornei.runtime.limits import building_trees
from tornei.sampling.sampler import Sampler
from tornei.subjects.loading import subjects_of
from tornei.symbolic.model.machine import Strategy
from tornei.symbolic.terms.term import Arena
from tornei.symbolic.values import Inconclusive
from tornei.symbolic.walkers.inputs import Inputs


def share_confirmed(subject, shape, cases=120, passes=12, most_work=inf):
    """Return the share of cases that the walk covers. It fails if a run contradicts the walk.

    No sample guides the walk, so it goes on past a gap, and unrolls each loop for `passes`.
    It raises Inconclusive if the walk takes more than the `most_work`.
    """
    subjects = subjects_of([subject, subject], {}, track=(), seed=0)
    asked = Specifications(subjects, Request(shape), Budget())
    problem = EquivalenceProblem(asked.to_prove[-1], Budget())
    sampler = Sampler(problem.plan.domains, problem.first.constants(), 0)
    covered, work = [], []
    with building_trees(), Arena(lambda more: work.append(more) or sum(work) > most_work).in_use():
        inputs = Inputs(problem.plan)
        formula = Formula(problem, inputs, Strategy([], slack=passes))
        is_open, most_work = formula.is_open, inf
        for case in filter(None, map(inputs.shortened, sampler.new_cases(cases))):
            covered.append(not (point := inputs.point(case))[is_open])
            if covered[-1]:
                run = problem.first.run(case)
                try:
                    formula.confirm(point, dict.fromkeys(problem.runners, run))
                except Inconclusive:
                    raise AssertionError(f"on {case} the walk is not {run}") from None
    return sum(covered) / len(covered)
