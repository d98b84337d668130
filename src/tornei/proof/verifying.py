"""`verify`: proved, differs or tested."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from tornei.errors import LimitError, TorneiError
from tornei.proof.agreement import Agreement
from tornei.proof.differences import refine
from tornei.proof.hunting import Finding, Hunt
from tornei.proof.question import Question, Status, Trial
from tornei.proof.settings import Budget, Settings, quoted, spelled_options
from tornei.proof.showing import parting, shown, spelled
from tornei.proof.verdict import DIFFERS, PROVED, TESTED, Difference, Matches, Verdict
from tornei.runtime.limits import deadline
from tornei.subjects.data import flattened
from tornei.subjects.inputs import Shape
from tornei.subjects.plan import ROUTINE, Subject
from tornei.subjects.planning import describe_ranges
from tornei.tracing.record import Trace


class NoVerdict(TorneiError):
    """No input ran to its end, or there was nothing to compare."""


def verify(left: Subject, right: Subject, settings: Settings) -> Verdict:
    return Verification(left, right, settings).verdict()


class Verification:
    """Making one lines up the results, so `question.comparing.fit` can be asked before the work."""

    def __init__(self, left: Subject, right: Subject, settings: Settings) -> None:
        self._left, self._right, self._settings = left, right, settings
        self._budget = Budget(settings.timeout, settings.progress)
        self._step = (
            1 if left.rank <= right.rank else -1
        )  # From first and second to left and right.
        self._subjects = [left, right][:: self._step]
        self.question = Question(self._subjects[0], self._subjects[1], settings, self._budget)

    def verdict(self) -> Verdict:
        question, settings = self.question, self._settings
        self._refuse_the_hopeless()
        hunt = Hunt(question, question.domains, settings.distinct, self._budget, settings.samples)
        finding = hunt.run()
        verdict = self._described(finding)
        if finding.case is not None:
            verdict.verdict, verdict.difference = DIFFERS, self._difference(finding)
            return verdict
        self._refuse_the_empty()
        if question.plan.is_fixed:
            verdict.reason = question.tally.hidden or "there is no ? in the input"
        verdict.verdict = TESTED if verdict.reason else PROVED
        verdict.unreached = [each for runner in question.runners for each in runner.unreached()]
        if question.slow:
            slow = question.plan.filled(question.slow)
            verdict.remarks.append(f"A run on {slow} is too long, so larger values were not tried.")
        return verdict

    def _refuse_the_hopeless(self) -> None:
        question = self.question
        if not question.first.is_call and question.second.wants_data and not question.domains:
            advice = (
                "If it fills a variable from Random, literals or a file, name that with --track."
            )
            raise NoVerdict(f"no verdict: {question.first.name} reads no data. {advice}")
        firsts = [first for _, first, _ in question.samples]
        if firsts and all(first.starved for first in firsts):
            raise TorneiError(f"{question.first.name}: {firsts[0].error}")
        ended = [first for first in firsts if first.error is None]
        if question.comparing.selection and ended and not any(each.results for each in ended):
            raise NoVerdict(
                f"no verdict: {question.first.name} writes no value after it reads its last item"
            )

    def _refuse_the_empty(self) -> None:
        tally = self.question.tally
        if tally.cases == tally.errors:
            excluded = self._settings.where or self._settings.distinct
            cause = "the precondition allows none" if excluded and not self.question.slow else None
            cause = tally.error or cause or "they run out of steps or time"
            raise NoVerdict(f"no verdict: no input ran to its end ({cause})")
        if not tally.has_results:
            raise NoVerdict("no verdict: there are no results to compare")

    def _described(self, finding: Finding) -> Verdict:
        question, tally = self.question, self.question.tally
        matches = finding.matches or self._sampled_matches()
        return Verdict(
            TESTED,
            self._left.name,
            self._right.name,
            shape=str(question.plan.shape),
            options=self._options(question.plan.shape),
            ranges=describe_ranges(question.plan),
            compared=question.comparing.description,
            method=finding.method,
            cases=tally.cases,
            errors=tally.errors,
            largest_error=question.agreement.largest_error,
            matches=matches and matches.ordered(self._step),
            reason=finding.reason,
            conditions=self._conditions(),
            dialects=[each.dialect for each in (self._left, self._right) if each.dialect],
            remarks=[remark for subject in self._subjects for remark in subject.remarks],
        )

    def _conditions(self) -> list[str]:
        where = self._settings.where
        return ["no two are equal"] * self._settings.distinct + [
            f"{where.name} holds" for where in [where] if where
        ]

    def _options(self, shape: Shape, *, explicit: bool = False) -> str:
        selection = self.question.comparing.selection
        is_implied = not explicit and self._settings.results is None and str(selection) == "all"
        return spelled_options(
            self._settings, shape, self._subjects, None if is_implied else selection
        )

    def _sampled_matches(self) -> Matches | None:
        counts = set()

        def steps() -> Iterator[int]:
            for case, *runs in islice(self.question.samples, 20):
                if not any(run.endless or run.error for run in runs):
                    first, second = (runner.trace(case).matches for runner in self.question.runners)
                    counts.add((first, second))
                yield 0

        Budget(0.5).try_to_spend(steps(), "matches")
        return Matches.of(counts) if counts else None

    def _difference(self, finding: Finding) -> Difference:
        plan, comparing = self.question.plan, self.question.comparing
        case, needs, trial = self._confirmed(finding)
        runs = zip(
            trial[1:], self.question.runners, (comparing.first, comparing.second), strict=True
        )
        sides = [
            (shown(run, runner, plan), "" if run.error or run.endless else spelled(view(run)))
            for run, runner, view in runs
        ]
        (left, left_part), (right, right_part) = sides[:: self._step]
        is_selected = comparing.selection is not None
        return Difference(
            input=plan.values(case),
            spelled=str(plan.filled(case)),
            left=left,
            right=right,
            left_compared=left_part if is_selected else left,
            right_compared=right_part if is_selected else right,
            is_selected=is_selected,
            place=self._place(trial) if max(len(left_part), len(right_part)) > 30 else None,
            needs=needs,
            only_wording=self._only_wording(trial),
            command=self._command(case, trial),
            traces=lambda: self._traces(case),
        )

    def _confirmed(self, finding: Finding) -> tuple[list[Any], list[str], Trial]:
        """The input to show, what it needs, and a normal run of both sides on it."""
        assert finding.case is not None
        if finding.hang:
            return finding.case, [], finding.hang
        case, needs = refine(self.question, finding, self._budget)
        if (trial := self._again(case)).status is Status.DIFFER:
            return case, needs, trial
        return finding.case, [], self._again(finding.case)

    def _place(self, trial: Trial) -> str | None:
        question, (_, first, second) = self.question, trial
        if question.comparing.by_text or any(run.error or run.endless for run in (first, second)):
            return None
        if question.first.is_call:
            names = question.plan.call.results if question.plan.call else [""]
            pairs = list(zip(names, first.results, second.results, strict=False))
        else:
            pairs = [("", question.comparing.first(first), question.comparing.second(second))]
        same = Agreement(self._settings.tolerance).same
        return next(
            (parting(n, sides[:: self._step], same) for n, *sides in pairs if not same(*sides)),
            None,
        )

    def _again(self, case: list[Any]) -> Trial:
        try:
            with deadline(30):
                return self.question.again(case)
        except LimitError:
            return Trial(Status.ENDLESS)

    def _only_wording(self, trial: Trial) -> bool:
        if self.question.second.is_call or self.question.comparing.selection:
            return False
        same = Agreement(self._settings.tolerance).same
        pairs = [trial[1:], *(each[1:] for each in self.question.samples)]
        if any(run.error or run.endless or not run.results for run in trial[1:]):
            return False
        return trial.first.output != trial.second.output and all(
            same(first.results, second.results) for first, second in pairs
        )

    def _command(self, case: list[Any], trial: Trial) -> str:
        plan, (first, second) = self.question.plan, self._subjects
        shape = plan.filled(case)
        if (
            first.rank < ROUTINE <= second.rank
        ):  # The call must again get the values of the ?s alone.
            slots = [
                at for at, entry in enumerate(plan.slots.entries) if entry != shape.entries[at]
            ]
            try:
                with deadline(self._budget.patience):
                    is_clear = first.data_positions(shape) == slots
            except TorneiError:
                is_clear = False
            shape = shape if is_clear else plan.filled(case, pinned=True)
        has_surplus = len(trial.first.results) > len(flattened(trial.second.results))
        names = (quoted(each.spec or each.name) for each in (self._left, self._right))
        return (
            f"tornei verify {' '.join(names)} {self._options(shape, explicit=has_surplus)}".rstrip()
        )

    def _traces(self, case: list[Any]) -> tuple[Trace, Trace]:
        with deadline(self._settings.timeout):
            left, right = [runner.trace(case) for runner in self.question.runners][:: self._step]
        return left, right
