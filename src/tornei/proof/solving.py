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
    """Proves that two sides give the same results.

    A proof of another claim overrides `formula`, `is_settled` and `note_agreement`. Loops are
    unrolled or summed up for it, and its terms are held to plain runs, just as they are here.
    """

    def __init__(self, problem: EquivalenceProblem, budget: Budget) -> None:
        self.problem, self.budget, self._part = problem, budget, budget
        self._samples: list[tuple[Point, dict[Runner, Outcome]]] = []
        self.long_case: Case | None = None  # The first on which a run spent all its steps.
        self._latest: Formula | None = None

    def prove(self, cases: Iterable[Case]) -> int | None:
        """Return how long the strings may be, if the proof is not about all of them.

        Raise Found or Inconclusive if there is no proof. The `cases` guide the walks, and are the
        plain runs that those are held to.
        """
        with building_trees(), Arena(self._charge).in_use():
            try:
                self.inputs = Inputs(self.problem.plan)
                for case in filter(None, map(self.inputs.shortened, cases)):
                    self._sample(case)
                self._by_either()
            except Unmodelled as unmodelled:
                raise Inconclusive(f"{self.problem.second.name} {unmodelled}") from None
            except (TooLarge, RecursionError, OverflowError):
                raise self._out_of_reach() from None
        return self.inputs.longest

    def _charge(self, work: int) -> bool:
        self._part.charge(work * _STEPS_OF_A_TERM)
        return self._part.is_spent

    def _out_of_reach(self) -> Inconclusive:
        place = f" with {self._latest.heaviest_place}" if self._latest else ""
        reason = f"{self.budget} ran out before the solver was done{place}"
        return Inconclusive(f"{reason}, and --timeout allows more")

    def _sample(self, case: Case) -> None:
        problem = self.problem
        with deep_stack().stepping_out():
            status, first, second = problem.examine(case)
        if status is Status.DIFFER:
            raise Found(case)
        if status is Status.ENDLESS:
            self.long_case = self.long_case or case
        elif not first.endless:  # Else the precondition has refused it.
            runs = dict(zip(problem.runners, (first, second), strict=True))
            self._samples.append((point := self.inputs.point(case), runs))
            if status is Status.AGREE:
                self.note_agreement(case, point, first, second)

    def note_agreement(self, case: Case, point: Point, first: Outcome, second: Outcome) -> None:
        """Take note of two plain runs that agree."""

    def formula(self, strategy: Strategy) -> Formula:
        return Formula(self.problem, self.inputs, strategy)

    def _walk(self, **strategy: int) -> Formula:
        points = [point for point, _ in self._samples]
        self._latest = self.formula(Strategy(points, **strategy))  # type: ignore[arg-type]
        return self._latest

    def agreement(self, *, by_digits: bool = False) -> Agreement:
        return Agreement(self.problem.plan.code_page, by_digits=by_digits)

    def _by_either(self) -> None:
        try:
            self._by_induction() or self._by_unrolling()
        except (Inconclusive, Unmodelled, TooLarge):
            if self._latest:  # Even with no proof, its terms lead to the rare branches.
                self._sample_the_unreached(self._latest)
            raise

    def _by_induction(self) -> bool:
        self._part = part = self.budget.part(0.4, at_most=_SECONDS_OF_INDUCTION)
        self._without_loops: Formula | None = None
        try:
            formula = self._walk(sums_up_loops=True)
            ours, theirs = formula.loops
            if not ours and not theirs:
                self._without_loops = formula
            if not ours or len(ours) != len(theirs):
                return False
            problem = self.problem
            skips = problem.specification.skip_errors and problem.pascal_side is not None
            induction = Induction(list(zip(ours, theirs, strict=True)), formula.premise, skips)
            if not induction.holds(lambda breach: decide(breach, part)):
                return False
            goal = or_(formula.is_open, formula.differs(self.agreement()))
            if decide(induction.after_the_loops(goal), part) is not Answer.NEVER:
                return False
        except (Inconclusive, Unmodelled, TooSlow):
            return False
        finally:
            self._part = self.budget
        self._sample_the_unreached(formula)
        self._confirm(formula)
        return True

    def _by_unrolling(self) -> bool:
        """Unroll each loop a little further than any sample goes, and further if an input does."""
        if self.long_case and not self._without_loops:
            shown = self.problem.plan.filled(self.long_case)
            raise Inconclusive(f"a run on {shown} does not end within its steps")
        slack = 2
        while not self.is_settled(formula := self._without_loops or self._walk(slack=slack)):
            self._without_loops, slack = None, 2 * slack
        self._sample_the_unreached(formula)
        self._confirm(formula)
        return True

    def is_settled(self, formula: Formula) -> bool:
        """Return False if the loops must be unrolled further. Raise as `prove` does."""
        for by_digits in (False, True):
            differs = formula.differs(agreement := self.agreement(by_digits=by_digits))
            if self.problem.equality.largest_error:
                break
            answer = decide(or_(formula.is_open, differs), self.budget)
            if answer is Answer.NEVER:
                return True
            if answer is Answer.UNKNOWN:
                break
            point = self.run(answer)
            if self.needs_unrolling(formula, point, differs):
                return False
            if not agreement.has_tokens:
                break
        raise self._why_not(formula, differs)

    def run(self, example: Example) -> Point:
        """Run the input that a decider has found. It is a difference only if the run says so."""
        if self.inputs.has(case := self.inputs.case_at(point := Point(dict(example)))):
            self._sample(case)
        return point

    def needs_unrolling(self, formula: Formula, point: Point, differs: Expr) -> bool:
        """Tell whether a loop was cut short at this point. Any other gap there ends the proof."""
        gap = next((gap for gap in formula.gaps if point[gap.condition]), None)
        if not gap or (gap.is_unrolling and not self.long_case):
            return bool(gap)
        # There can be no proof, but there may be a difference where the model has no gap.
        example = decide(and_(not_(formula.is_open), differs), self.budget.part(0.2))
        if isinstance(example, dict):
            self.run(example)
        raise Inconclusive(gap.reason)

    def _why_not(self, formula: Formula, differs: Expr) -> Inconclusive:
        why = self._out_of_reach() if self.budget.is_spent else None
        if not any(term.is_real for term in parts_of([differs])):
            return why or Inconclusive("what the two sides give is not plainly the same")
        self._part = self.budget.part(0.3, at_least=1)
        goal = or_(formula.is_open, formula.results_differ(self.agreement()))
        if is_never_by_algebra(goal, self._part):
            self._confirm(formula)
            return SameFormula("the formulas are equal by algebra, but their reals may round apart")
        return why or Inconclusive("the two sides do not do the same operations on reals")

    def _sample_the_unreached(self, formula: Formula) -> None:
        """Add a run through each part of the code that has had none, if one is quickly found."""
        seconds = _SECONDS_OF_COVERAGE
        self._part = whole = self.budget.part(0.1, at_least=seconds, at_most=seconds)
        points = [point for point, _ in self._samples]
        with suppress(TooLarge, TooSlow):
            for reaches in formula.unreached(points):
                if isinstance(example := decide(reaches, whole.part(0.3)), dict):
                    points.append(self.run(example))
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
