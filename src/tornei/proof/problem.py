"""The equivalence problem: runs one case on both sides, judges it, and keeps the tally."""

from typing import NamedTuple

from tornei.errors import TorneiError
from tornei.inputs.plan import Case
from tornei.proof.budget import Budget
from tornei.proof.equality import Equality
from tornei.proof.harness import Harness
from tornei.proof.observables import Status
from tornei.proof.specification import Specification
from tornei.proof.tally import EchoWatch, Tally
from tornei.subjects.subject import Outcome
from tornei.symbolic.purity import purity_of
from tornei.symbolic.values import Oracle

_REPEATS_OF_THE_IMPURE = 8
NOT_RUN = Outcome("", [], endless=True)


class Judgement(NamedTuple):
    status: Status
    first: Outcome = NOT_RUN
    second: Outcome = NOT_RUN


class EquivalenceProblem(Harness):
    def __init__(self, specification: Specification, budget: Budget) -> None:
        super().__init__(specification, budget)
        self.first, self.second = self.runners
        self.observable, self.equality = specification.observable, self.equality_for(None)
        self.tally, self.echo = Tally(), EchoWatch()
        self.echo.is_echo = bool(self.observable.selection) and "results" in specification.guessed
        self.slow: Case | None = None  # A case that takes too many steps, though it may end.
        # Of two Pascal sides, `--skip-errors` means the one that the user named first.
        sides = (1, 0) if specification.is_swapped else (0, 1)
        self.pascal_side = next((n for n in sides if not self.runners[n].subject.is_python), None)
        if self.observable.has_model:  # It takes the Pascal's part, in any language.
            self.pascal_side = 1

    def equality_for(self, oracle: Oracle | None) -> Equality:
        tolerance, magnitude = self.specification.tolerance, self.specification.magnitude
        return Equality(tolerance, oracle, magnitude=magnitude, code_page=self.plan.code_page)

    @property
    def impurity(self) -> str | None:
        """What rules out any proof, from the code or from the runs so far."""
        reasons = (purity_of(runner).impurity for runner in self.all_runners)
        return next(filter(None, reasons), self.hidden_input)

    def status_of(self, case: Case, first: Outcome, second: Outcome, equality: Equality) -> Status:
        """Judge two runs, real or symbolic."""
        if first.endless or second.endless:
            return Status.ENDLESS
        if self.specification.skip_errors and self.pascal_stops(first, second):
            return Status.EXCLUDED
        if first.starved and "input" in self.specification.guessed:
            unseen = f"on some inputs {self.first.name} asks for more"
            self.hidden_input = self.hidden_input or unseen
            if self.second.subject.is_call:
                return Status.EXCLUDED
        return self.observable.judge(case, first, second, equality)

    def pascal_stops(self, *outcomes: Outcome) -> bool:
        return self.pascal_side is not None and outcomes[self.pascal_side].error is not None

    def attempt(self, case: Case, first: Outcome | None = None) -> Judgement:
        """Run both sides on real values, or only the second if `first` is given."""
        if not self.allows(case):
            return Judgement(Status.EXCLUDED)
        first = first or self.run(self.first, case)
        second = first if first.endless else self.run(self.second, case)
        status = self.status_of(case, first, second, self.equality)
        if first.starved and self.second.subject.is_call and status is not Status.EXCLUDED:
            raise TorneiError(f"on {self.plan.filled(case)}, {first.error}")
        return Judgement(status, first, second)

    def examine(self, case: Case, first: Outcome | None = None) -> Judgement:
        """Attempt a case and add it to the tally. A difference counts only if it repeats."""
        judgement = self.attempt(case, first)
        if judgement.status is Status.DIFFER:
            judgement = self.repeat(case)
        status, first, second = judgement
        tally = self.tally
        if status is Status.AGREE:
            tally.agreed += 1
            has_effects = first.exit_code or first.files or first.picture
            if not tally.has_results or self.echo.is_echo or has_effects:
                self._look_closer(case, first, second)
        elif status is not Status.DIFFER and first is not NOT_RUN:
            tally.both_stop += status is Status.BOTH_STOP
            tally.error = tally.error or first.error or second.error
            tally.excluded += status is Status.EXCLUDED
        return judgement

    def repeat(self, case: Case) -> Judgement:
        """Run a case that differed again, and several times if chance may have a part in it."""
        for _ in range(_REPEATS_OF_THE_IMPURE if self.impurity else 1):
            if (judgement := self.attempt(case)).status is not Status.DIFFER:
                self.hidden_input = (
                    self.hidden_input or "the same input does not always give the same result"
                )
                break
        return judgement

    def only_echoes(self) -> bool:
        """Tell whether the compared results took no work, in the tally and in the first runs."""
        for case, (first, _) in self.first_runs:
            if first.has_ended and self.echo.is_echo and (selection := self.observable.selection):
                self.echo.see(case, selection.pick(first), first)
        return self.echo.is_echo

    def _look_closer(self, case: Case, first: Outcome, second: Outcome) -> None:
        """Note whether there was anything to compare, and what else the first side did."""
        tally = self.tally
        tally.note_effects(first)
        if selection := self.observable.selection:
            tally.has_results |= bool(compared := selection.pick(first))
            if self.echo.is_echo:
                self.echo.see(case, compared, first)
        elif not tally.has_results:
            tally.outputs.add((first.output, first.exit_code))
            is_whole_answer = bool(first.output) and (
                self.plan.is_fixed or self.first.subject.is_call
            )
            nothing = [[]] if self.plan.call else [[], [None]]  # From a routine, None is nil.
            gives = first.results not in nothing or first.files or first.globals
            draws = first.picture and not first.picture.is_blank
            tally.has_results = bool(gives or draws or is_whole_answer or len(tally.outputs) > 1)
