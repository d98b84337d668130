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
from tornei.proof.observables import Link, Status
from tornei.proof.problem import EquivalenceProblem
from tornei.proof.solving import TermProof
from tornei.subjects.data import flattened
from tornei.subjects.pascal.running import PascalRunner
from tornei.subjects.subject import Outcome
from tornei.symbolic.deciders.turns import Answer, decide
from tornei.symbolic.model import spelling
from tornei.symbolic.model.machine import Strategy
from tornei.symbolic.model.readout import value_at
from tornei.symbolic.model.text import LAST_CODE
from tornei.symbolic.model.values import Value, options_of
from tornei.symbolic.terms.evaluation import Point
from tornei.symbolic.terms.logic import all_of, and_, any_of, equal, less, not_, or_
from tornei.symbolic.terms.term import Expr
from tornei.symbolic.values import Inconclusive
from tornei.symbolic.walkers.inputs import Inputs
from tornei.symbolic.walkers.outcomes import Walked, walk

_MOST_SUSPECTS = 40
_MOST_LONE_INPUTS = 4  # Suspects that settle no input but their own.


class Precedent(NamedTuple):
    point: Point
    runs: tuple[Outcome, Outcome]
    links: list[Link]


class _Side:
    """One walk, on the input of a precedent."""

    def __init__(self, walked: Walked, point: Point, run: Outcome) -> None:
        self._point, self._run, machine = point, run, walked.machine
        self._way, self._outcome = _taken(walked.ways, point)
        self._form, self._pieces = _taken(options_of(machine[machine.pieces]), point)
        self.results = flattened(self._outcome.results)
        self.values = value_at(point, self.results)
        written = "".join(value_at(point, list(self._pieces)))
        if written != run.output[run.start :] or len(self.values) != len(flattened(run.results)):
            raise Inconclusive(f"{machine.place} does not write what its terms say")

    def likeness(self, agreement: Agreement, texts: dict[str, Value], *, is_call: bool) -> Expr:
        """Return the condition for the same words, around any numbers and around these texts."""

        def is_like(value: Value, has_numbers: bool = False) -> Expr:
            plain = value_at(self._point, value)
            if type(plain) is not str:
                return type(plain) in (int, float) or agreement.condition(value, plain)
            if plain in texts:
                return agreement.condition(value, texts[plain])
            return _same_words(value, self._point, has_numbers)

        # The numbers that a call prints are no results, so nothing else would hold them.
        pieces = (is_like(piece, not is_call) for piece in self._pieces)
        lines = (equal(line, self._point[line]) for line in self._outcome.lines)
        return and_(self._way, self._form, *pieces, *map(is_like, self.results), *lines)


def _taken(options: Value, point: Point) -> tuple[Expr, Value]:
    if not (option := next((option for option in options if point[option[0]]), None)):
        raise Inconclusive("a plain run does not end as its terms say")
    return option  # type: ignore[no-any-return]


def _same_words(text: Value, point: Point, has_numbers: bool) -> Expr:
    """With `has_numbers`, a number may be any other, in any width."""
    test, option = _taken(options_of(text), point)
    tokens = spelling.as_rope(option).tokens

    def is_like(cell: Expr) -> Expr:
        if has_numbers and not 0 <= point[cell] <= LAST_CODE:
            return less(cell, 0) if point[cell] < 0 else less(LAST_CODE, cell)
        return equal(cell, point[cell])

    length = point[tokens.length]
    return and_(test, equal(tokens.length, length), *map(is_like, tokens.cells[:length]))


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

    def _agreements(self, agreement: Agreement) -> Iterator[Expr]:
        new = self._precedents[len(self._scopes) :]
        self._scopes += (self._scope(precedent, agreement) for precedent in new)
        return iter(self._scopes)

    def _scope(self, precedent: Precedent, agreement: Agreement) -> Expr:
        point, runs, links = precedent
        if point[self.is_open]:
            return 0
        walks, same = (self.walks[runner] for runner in self._problem.runners), agreement.condition
        ours, theirs = (_Side(walked, point, run) for walked, run in zip(walks, runs, strict=True))
        facts: list[Expr] = []
        answers = {}
        for own, model, value in links:
            ends = [value if at is None else theirs.results[at] for at in model]
            ends.append(value if own is None else ours.results[own])
            facts += (same(ends[-1], end) for end in ends[:-1])
            answers[value] = ends[-1]
        echoes = {value_at(point, value): value for value in self._inputs.case}
        pupil, model_is_call = (runner.subject.is_call for runner in self._problem.runners)
        facts.append(ours.likeness(agreement, echoes | answers, is_call=pupil))
        texts = answers if model_is_call else echoes | answers
        facts.append(theirs.likeness(agreement, texts, is_call=model_is_call))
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

    def _out_of_reach(self) -> Inconclusive:
        return Inconclusive("the solver did not come to an end")

    def _sample(self, case: Case) -> Status:
        if (status := super()._sample(case)) is Status.AGREE:
            point, runs = self._samples[-1]
            first, second = runs.values()
            if (links := self._problem.observable.links(case, first, second)) is not None:
                self._precedents.append(Precedent(point, (first, second), links))
        return status

    def _formula(self, **strategy: int) -> Formula:
        walking = Strategy([point for point, _ in self._samples], **strategy)  # type: ignore[arg-type]
        return _Unsettled(self._problem, self._inputs, walking, self._precedents)

    def _is_excused_by_overflow(self, case: Case) -> bool:
        """Only such a run lets all that overflow be left out, since the verdict then names one."""
        first, second = self._problem.runners
        overflows = isinstance(first, PascalRunner) and first.overflows(case, copies=False)
        is_its_own = overflows and not second.overflows(case)
        return is_its_own and self._problem.attempt(case).status is Status.EXCLUDED

    def _is_settled(self, formula: Formula) -> bool:
        assert isinstance(formula, _Unsettled)
        agreement = self._agreement()
        tried: list[Expr] = []
        for _ in range(_MOST_SUSPECTS):
            goal = and_(or_(formula.is_open, formula.differs(agreement)), not_(any_of(tried)))
            if (answer := decide(goal, self._budget)) is Answer.NEVER:
                return True
            if answer is Answer.UNKNOWN:
                raise self._out_of_reach()
            case = self._inputs.case_at(point := self._run(answer))
            if not self._inputs.has(case):
                tried.append(agreement.condition(self._inputs.case, case))
            elif self._is_excused_by_overflow(case) and point[formula.overflows]:
                tried.append(formula.overflows)
            elif gap := next((gap for gap in formula.gaps if point[gap.condition]), None):
                if gap.is_unrolling and not self._long_case:
                    return False
                self._look_beside(formula, formula.differs(agreement))
                raise Inconclusive(gap.reason)
            elif point[formula.differs(agreement)]:
                tried.append(agreement.condition(self._inputs.case, case))
            if len(tried) > _MOST_LONE_INPUTS:
                break
        raise Inconclusive("its answer and the model's are not plainly the same on every input")
