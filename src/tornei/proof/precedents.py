"""The proof on terms for `check`, where a pupil may word the answer in any way.

No term says in advance which outputs are right. A run that was judged right is a *precedent*: it
settles every input on which both sides write the same words, and the answer again equals the
model's. The deciders look for an input that no precedent settles, and its run is the next one.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from tornei.inputs.plan import Case
from tornei.proof.agreement import Agreement
from tornei.proof.budget import Budget
from tornei.proof.formulas import Formula
from tornei.proof.likeness import Likeness
from tornei.proof.observables import Link, Status
from tornei.proof.problem import EquivalenceProblem
from tornei.proof.solving import TermProof
from tornei.subjects.pascal.running import PascalRunner
from tornei.subjects.subject import Outcome
from tornei.symbolic.deciders.turns import Answer, decide
from tornei.symbolic.model.machine import Strategy
from tornei.symbolic.model.readout import value_at
from tornei.symbolic.terms.evaluation import Point
from tornei.symbolic.terms.logic import all_of, and_, any_of, not_, or_
from tornei.symbolic.terms.term import Expr
from tornei.symbolic.values import Inconclusive
from tornei.symbolic.walkers.inputs import Inputs
from tornei.symbolic.walkers.outcomes import walk

_MOST_SUSPECTS = 40
_MOST_LONE_INPUTS = 4  # Suspects that settle no input but their own.


class Precedent(NamedTuple):
    point: Point
    runs: tuple[Outcome, Outcome]
    links: list[Link]


class _Unsettled(Formula):
    """Its sides may differ wherever no precedent holds."""

    def __init__(
        self,
        problem: EquivalenceProblem,
        inputs: Inputs,
        strategy: Strategy,
        precedents: list[Precedent],
    ) -> None:
        super().__init__(problem, inputs, replace(strategy, keeps_pieces=True))
        self._strategy, self._precedents = strategy, precedents
        self._scopes: list[Expr] = []

    def agreements(self, agreement: Agreement) -> Iterator[Expr]:
        new = self._precedents[len(self._scopes) :]
        self._scopes += (self._scope(precedent, agreement) for precedent in new)
        return iter(self._scopes)

    def _scope(self, precedent: Precedent, agreement: Agreement) -> Expr:
        point, runs, links = precedent
        if point[self.is_open]:
            return 0
        ours, theirs = (
            Likeness(self.walks[runner], point, run, agreement, is_call=runner.subject.is_call)
            for runner, run in zip(self._problem.runners, runs, strict=True)
        )
        facts: list[Expr] = []
        answers = {}
        for own, model, value in links:
            answer = answers[value] = value if own is None else ours.holder(own, value)
            dues = [theirs.holder(at, value) for at in model if at is not None]
            dues += theirs.printed(value, times=model.count(None))
            facts += (agreement.condition(answer, due) for due in dues)
        echoes = {value_at(point, value): value for value in self._inputs.case}
        facts.append(ours.condition(echoes | answers))
        facts.append(theirs.condition(answers if theirs.is_call else echoes | answers))
        scope = all_of(facts)
        return scope if point[scope] else 0  # Else the words have altered a value, as a sign does.

    @cached_property
    def overflows(self) -> Expr:
        """The condition under which the first side goes on after its arithmetic has overflowed."""
        runner = self._problem.first
        assert isinstance(runner, PascalRunner)
        checked = walk(runner.checking(False), self._inputs.case, self._strategy, needs_text=False)
        is_open = any_of(gap.condition for gap in checked.machine.gaps)
        return and_(checked.machine.stops, not_(self.walks[runner].machine.stops), not_(is_open))


class ProofByPrecedent(TermProof):
    def __init__(self, problem: EquivalenceProblem, budget: Budget) -> None:
        super().__init__(problem, budget)
        self._precedents: list[Precedent] = []

    def note_agreement(self, case: Case, point: Point, first: Outcome, second: Outcome) -> None:
        if (links := self.problem.observable.links(case, first, second)) is not None:
            self._precedents.append(Precedent(point, (first, second), links))

    def formula(self, strategy: Strategy) -> Formula:
        return _Unsettled(self.problem, self.inputs, strategy, self._precedents)

    def _is_excused_by_overflow(self, case: Case) -> bool:
        """Only such a run lets all that overflow be left out, since the verdict then names one."""
        first, second = self.problem.runners
        overflows = isinstance(first, PascalRunner) and first.overflows(case, copies=False)
        is_its_own = overflows and not second.overflows(case)
        return is_its_own and self.problem.attempt(case).status is Status.EXCLUDED

    def is_settled(self, formula: Formula) -> bool:
        assert isinstance(formula, _Unsettled)
        agreement = self.agreement()
        tried: list[Expr] = []
        for _ in range(_MOST_SUSPECTS):
            goal = and_(or_(formula.is_open, formula.differs(agreement)), not_(any_of(tried)))
            if (answer := decide(goal, self.budget)) is Answer.NEVER:
                return True
            if answer is Answer.UNKNOWN:
                raise Inconclusive("the solver did not come to an end")
            case = self.inputs.case_at(point := self.run(answer))
            if not self.inputs.has(case):
                tried.append(agreement.condition(self.inputs.case, case))
            elif self._is_excused_by_overflow(case) and point[formula.overflows]:
                tried.append(formula.overflows)
            elif self.needs_unrolling(formula, point, formula.differs(agreement)):
                return False
            elif point[formula.differs(agreement)]:
                tried.append(agreement.condition(self.inputs.case, case))
            if len(tried) > _MOST_LONE_INPUTS:
                break
        raise Inconclusive("its answer and the model's are not plainly the same on every input")
