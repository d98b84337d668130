"""The proof on terms: both sides become one formula, and the deciders look for a difference."""

from collections.abc import Iterable
from contextlib import suppress

from tornei.inputs.plan import Case
from tornei.proof.agreement import Agreement
from tornei.proof.budget import Budget
from tornei.proof.formulas import Formula
from tornei.proof.observables import Status
from tornei.proof.paths import Found
from tornei.proof.problem import EquivalenceProblem
from tornei.runtime.limits import building_trees, deep_stack
from tornei.subjects.subject import Outcome, Runner
from tornei.symbolic.deciders.induction import Induction
from tornei.symbolic.deciders.turns import Answer, Example, decide, is_never_by_algebra
from tornei.symbolic.model.machine import Strategy
from tornei.symbolic.model.values import Unmodelled
from tornei.symbolic.terms.evaluation import Point, TooSlow
from tornei.symbolic.terms.logic import and_, not_, or_
from tornei.symbolic.terms.term import Arena, Expr, TooLarge, parts_of
from tornei.symbolic.values import Inconclusive
from tornei.symbolic.walkers.inputs import Inputs

_STEPS_OF_A_TERM = 100
_SECONDS_OF_INDUCTION = 2.0
_SECONDS_OF_COVERAGE = 0.5
_FEWEST_CONFIRMED = 3


class SameFormula(Inconclusive):
    """The sides would agree if reals were exact."""


class TermProof:
    def __init__(self, problem: EquivalenceProblem, budget: Budget) -> None:
        self._problem, self._budget, self._part = problem, budget, budget
        self._samples: list[tuple[Point, dict[Runner, Outcome]]] = []
        self._long_case: Case | None = None
        self._latest: Formula | None = None

    def prove(self, cases: Iterable[Case]) -> int | None:
        """Return how long the strings may be, if the proof is not about all of them.

        Raise Found or Inconclusive if there is no proof. The `cases` guide the walks, and are the
        plain runs that those are held to.
        """
        with building_trees(), Arena(self._charge).in_use():
            try:
                self._inputs = Inputs(self._problem.plan)
                for case in filter(None, map(self._inputs.shortened, cases)):
                    self._sample(case)
                self._by_induction() or self._by_unrolling()
            except Unmodelled as unmodelled:
                raise Inconclusive(f"{self._problem.second.name} {unmodelled}") from None
            except (TooLarge, RecursionError, OverflowError):
                raise self._out_of_reach() from None
        return self._inputs.longest

    def _charge(self, work: int) -> bool:
        self._part.charge(work * _STEPS_OF_A_TERM)
        return self._part.is_spent

    def _out_of_reach(self) -> Inconclusive:
        place = f" with {self._latest.heaviest_place}" if self._latest else ""
        reason = f"{self._budget} ran out before the solver was done{place}"
        return Inconclusive(f"{reason}, and --timeout allows more")

    def _sample(self, case: Case) -> Status:
        problem = self._problem
        with deep_stack().stepping_out():
            status, first, second = problem.examine(case)
        if status is Status.DIFFER:
            raise Found(case)
        if status is Status.ENDLESS:
            self._long_case = self._long_case or case
        elif not first.endless:  # Else the precondition has refused it.
            runs = dict(zip(problem.runners, (first, second), strict=True))
            self._samples.append((self._inputs.point(case), runs))
        return status

    def _formula(self, **strategy: int) -> Formula:
        points = [point for point, _ in self._samples]
        self._latest = Formula(self._problem, self._inputs, Strategy(points, **strategy))  # type: ignore[arg-type]
        return self._latest

    def _agreement(self, *, by_digits: bool = False) -> Agreement:
        return Agreement(self._problem.plan.code_page, by_digits=by_digits)

    def _by_induction(self) -> bool:
        self._part = part = self._budget.part(0.4, at_most=_SECONDS_OF_INDUCTION)
        self._without_loops: Formula | None = None
        try:
            formula = self._formula(sums_up_loops=True)
            ours, theirs = formula.loops
            if not ours and not theirs:
                self._without_loops = formula
            if not ours or len(ours) != len(theirs):
                return False
            problem = self._problem
            skips = problem.specification.skip_errors and problem.pascal_side is not None
            induction = Induction(list(zip(ours, theirs, strict=True)), formula.premise, skips)
            if not induction.holds(lambda breach: decide(breach, part)):
                return False
            goal = or_(formula.is_open, formula.differs(self._agreement()))
            if decide(induction.after_the_loops(goal), part) is not Answer.NEVER:
                return False
        except (Inconclusive, Unmodelled, TooSlow):
            return False
        finally:
            self._part = self._budget
        self._sample_the_unreached(formula)
        self._confirm(formula)
        return True

    def _by_unrolling(self) -> bool:
        """Unroll each loop a little further than any sample goes, and further if an input does."""
        if self._long_case and not self._without_loops:
            shown = self._problem.plan.filled(self._long_case)
            raise Inconclusive(f"a run on {shown} does not end within its steps")
        slack = 2
        while not self._is_settled(formula := self._without_loops or self._formula(slack=slack)):
            self._without_loops, slack = None, 2 * slack
        self._sample_the_unreached(formula)
        self._confirm(formula)
        return True

    def _is_settled(self, formula: Formula) -> bool:
        """Return False if the loops must be unrolled further."""
        for by_digits in (False, True):
            differs = formula.differs(agreement := self._agreement(by_digits=by_digits))
            if self._problem.equality.largest_error:
                break
            answer = decide(or_(formula.is_open, differs), self._budget)
            if answer is Answer.NEVER:
                return True
            if answer is Answer.UNKNOWN:
                break
            point = self._run(answer)
            if gap := next((gap for gap in formula.gaps if point[gap.condition]), None):
                if gap.is_unrolling and not self._long_case:
                    return False
                self._look_beside(formula, differs)
                raise Inconclusive(gap.reason)
            if not agreement.has_tokens:
                break
        raise self._why_not(formula, differs)

    def _run(self, example: Example) -> Point:
        """Run the input that a decider has found. It is a difference only if the run says so."""
        if self._inputs.has(case := self._inputs.case_at(point := Point(dict(example)))):
            self._sample(case)
        return point

    def _look_beside(self, formula: Formula, differs: Expr) -> None:
        """There can be no proof, but there may be a difference where the model has no gap."""
        example = decide(and_(not_(formula.is_open), differs), self._budget.part(0.2))
        if isinstance(example, dict):
            self._run(example)

    def _why_not(self, formula: Formula, differs: Expr) -> Inconclusive:
        why = self._out_of_reach() if self._budget.is_spent else None
        if not any(term.is_real for term in parts_of([differs])):
            return why or Inconclusive("what the two sides give is not plainly the same")
        self._part = self._budget.part(0.3, at_least=1)
        goal = or_(formula.is_open, formula.results_differ(self._agreement()))
        if is_never_by_algebra(goal, self._part):
            self._confirm(formula)
            return SameFormula("the formulas are equal by algebra, but their reals may round apart")
        return why or Inconclusive("the two sides do not do the same operations on reals")

    def _sample_the_unreached(self, formula: Formula) -> None:
        """Add a run through each part of the code that has had none, if one is quickly found."""
        seconds = _SECONDS_OF_COVERAGE
        self._part = whole = self._budget.part(0.1, at_least=seconds, at_most=seconds)
        points = [point for point, _ in self._samples]
        with suppress(TooLarge, TooSlow):
            for reaches in formula.unreached(points):
                if isinstance(example := decide(reaches, whole.part(0.3)), dict):
                    points.append(self._run(example))
                if whole.is_spent:
                    return

    def _confirm(self, formula: Formula) -> None:
        self._part, confirmed = Budget(), 0  # A proof that is in hand is not lost to the budget.
        for point, runs in self._samples:
            with suppress(TooSlow):
                formula.confirm(point, runs)
                confirmed += 1
        if confirmed < min(_FEWEST_CONFIRMED, len(self._samples)) or not confirmed:
            raise Inconclusive("too few runs are short enough to check the terms against")
