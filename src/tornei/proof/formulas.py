"""Walks both sides of a problem, and states as one term the inputs on which they may differ."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tornei.inputs.plan import Data
from tornei.proof.agreement import Agreement
from tornei.proof.equality import Equality
from tornei.proof.problem import EquivalenceProblem
from tornei.subjects.subject import Outcome, Runner
from tornei.symbolic.model import coverage
from tornei.symbolic.model.machine import Gap, Strategy
from tornei.symbolic.model.readout import value_at
from tornei.symbolic.model.values import mapped, number
from tornei.symbolic.terms.evaluation import Loop, Point
from tornei.symbolic.terms.logic import and_, any_of, equal, nonzero, not_, or_
from tornei.symbolic.terms.term import Expr, Term
from tornei.symbolic.values import Inconclusive
from tornei.symbolic.walkers.inputs import Inputs
from tornei.symbolic.walkers.outcomes import Walked, walk

_ROUNDING = 1e-12  # A term and a run may round an Extended at different times.


class Formula:
    """A subclass may override `agreements`, to say in another way where the sides agree."""

    def __init__(self, problem: EquivalenceProblem, inputs: Inputs, strategy: Strategy) -> None:
        self._problem, self._inputs = problem, inputs
        self._needs_text = problem.observable.needs_text
        self.gaps: list[Gap] = []
        self.premise = inputs.premise
        self._skipped: Expr = 0
        if problem.specification.distinct:
            same = Agreement(problem.plan.code_page, by_digits=True).condition
            self.premise = and_(self.premise, inputs.are_distinct(same))
        self._allowed = self._precondition(replace(strategy, sums_up_loops=False))
        # The Pascal comes first, since with `--skip-errors` it says what the port is asked.
        leader = problem.runners[problem.pascal_side or 0]
        self.walks = {leader: self._walk(leader, strategy, self._allowed)}
        if problem.specification.skip_errors and problem.pascal_side is not None:
            self._skipped = self.walks[leader].machine.stops
        self._asked = and_(self._allowed, not_(self._skipped))
        other = problem.second if leader is problem.first else problem.first
        self.walks[other] = self._walk(other, strategy, self._asked)

    def _walk(self, runner: Runner, strategy: Strategy, asked: Expr) -> Walked:
        strategy = replace(strategy, points=[point for point in strategy.points if point[asked]])
        walked = walk(runner, self._inputs.case, strategy, needs_text=self._needs_text)
        self.gaps += (
            gap._replace(condition=and_(asked, gap.condition)) for gap in walked.machine.gaps
        )
        return walked

    def _precondition(self, strategy: Strategy) -> Expr:
        if not (precondition := self._problem.precondition):
            return 1
        walked = self._walk(precondition, strategy, 1)
        self.gaps.append(Gap(walked.machine.stops, "the precondition may fail"))
        return any_of(
            and_(test, *map(_is_true, outcome.results))
            for test, outcome in walked.ways
            if outcome.results and not outcome.in_place
        )

    @property
    def loops(self) -> list[list[Loop]]:
        """The loops of each side that were summed up, with the Pascal's first."""
        return [walked.machine.loops for walked in self.walks.values()]

    @property
    def heaviest_place(self) -> str:
        """The line that has made the most terms, which is the likeliest to be too hard."""
        work = sum((walked.machine.work for walked in self.walks.values()), Counter[str]())
        return max(work, key=work.__getitem__, default=self._problem.first.name)

    @property
    def is_open(self) -> Expr:
        """The condition under which the model of some side says nothing."""
        return and_(self.premise, any_of(gap.condition for gap in self.gaps))

    def differs(self, agreement: Agreement) -> Expr:
        """Return the condition under which the sides may differ, as `Observable.judge` has it."""
        ours, theirs = (walked.machine for walked in self.walks.values())
        in_errors = not_(equal(ours.stops, theirs.stops))
        if self._problem.observable.covers_effects:
            alike = agreement.condition(ours.last_words, theirs.last_words)
            in_errors = or_(in_errors, and_(ours.stops, not_(alike)))
        return or_(and_(self.premise, self._asked, in_errors), self.results_differ(agreement))

    def results_differ(self, agreement: Agreement) -> Expr:
        ends = (not_(walked.machine.stops) for walked in self.walks.values())
        return and_(self.premise, self._asked, *ends, not_(any_of(self.agreements(agreement))))

    def agreements(self, agreement: Agreement) -> Iterator[Expr]:
        """Yield conditions, each of which is enough for two runs that end to agree."""
        observable = self._problem.observable
        firsts, seconds = (self.walks[runner].ways for runner in self._problem.runners)
        for ours, first in firsts:
            for theirs, second in seconds:
                if (both := and_(ours, theirs)) != 0:
                    if observable.selection and observable.selection.line:
                        _require_plain_lines(first, second)
                    yield and_(both, agreement.condition(*observable.parts(first, second)))

    def unreached(self, points: list[Point]) -> Iterator[Expr]:
        """Yield a condition for reaching each part of either side that none of the points does."""
        for walked in self.walks.values():
            for reaches in coverage.unreached(walked.machine, points, self._asked):
                yield and_(self.premise, reaches)

    def confirm(self, point: Point, runs: dict[Runner, Outcome]) -> None:
        """Hold each walk to a plain run, since a walker is a second reading of its language."""
        same = Equality(_ROUNDING, code_page=self._problem.plan.code_page).same
        for runner, walked in self.walks.items():
            run, machine = runs[runner], walked.machine
            if point[machine.stops]:
                holds = run.error is not None and not run.is_broken
                ours, theirs = [machine.last_words], [run.output]
            else:
                way = next((outcome for test, outcome in walked.ways if point[test]), None)
                holds = way is not None and run.has_ended
                ours, theirs = _effects(way or run), _effects(run)
            first = int(not self._needs_text)
            if not holds or not same(value_at(point, ours[first:]), theirs[first:]):
                raise Inconclusive(f"a plain run of {runner.name} does not do what its terms say")
            if point[self._skipped]:
                return


def _effects(run: Outcome) -> list[Data]:
    return [run.output, run.results, run.exit_code, run.globals, run.files or None]


def _is_true(result: Data) -> Expr:
    def of(value: Data) -> Expr:
        return 0 if value is None else nonzero(number(value))

    holds: Expr = mapped(of, result)
    return holds


def _require_plain_lines(*runs: Outcome) -> None:
    if any(isinstance(line, Term) for run in runs for line in run.lines):
        raise Inconclusive("--results names a line, and which line writes a result is not fixed")
