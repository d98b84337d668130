"""Marking as an observable, so that `proof/` can hold a pupil's program to the model."""

from collections.abc import Callable
from dataclasses import dataclass

from tornei.classroom.bench import Bench
from tornei.classroom.by_text import ByLine
from tornei.classroom.exercises import Model
from tornei.classroom.marking import Marker
from tornei.classroom.rubric import Rubric
from tornei.classroom.samples import Sample
from tornei.infer.dependence import Lens
from tornei.infer.transcripts import Token
from tornei.inputs.plan import Case, Data
from tornei.proof.equality import Equality
from tornei.proof.observables import Link, Observable, Status
from tornei.subjects.subject import Outcome
from tornei.subjects.wrappers import Joined
from tornei.symbolic.values import SymbolicValue

_SECONDS_OF_TERMS = 1.5  # Worth of steps, at one size.
_SECONDS_TO_SORT = 6.0  # Likewise. Six letters need nearly as many.


@dataclass(frozen=True)
class Marking(Observable):
    """A pupil's run against the model's, for the proof of one size."""

    marker: Marker
    bench: Bench
    model: Model
    needs_text = covers_effects = False
    has_model = True

    @property
    def seconds_of_terms(self) -> float:
        if in_order_on(rubric := self.marker.rubric, self.bench):
            return _SECONDS_TO_SORT
        return 0 if rubric.is_goal else _SECONDS_OF_TERMS  # A goal has no model to walk.

    def links(self, case: Case, first: Outcome, second: Outcome) -> list[Link] | None:
        rubric = self.marker.rubric
        pairs = _pairs(rubric, rubric.prepared(self.sample(case, first, second)))
        theirs = self.bench.transcript(case, second, rubric.texts).tokens
        links = [
            Link(own, [token.result for token in theirs if token.value == due], due)
            for own, due in pairs or ()
        ]
        return links if pairs is not None and all(link.second for link in links) else None

    def judge(self, case: Case, first: Outcome, second: Outcome, equality: Equality) -> Status:
        if second.error is not None or (first.starved and self.marker.may_refuse):
            return Status.EXCLUDED
        sample = self.sample(case, first, second)
        if self.marker.objection(sample, equality) is None:
            return Status.AGREE
        if SymbolicValue in map(type, case):
            return Status.EXCLUDED if self.marker.is_extreme(sample) else Status.DIFFER
        return Status.DIFFER if self.marker.firm_fault(sample) else Status.EXCLUDED

    def sample(self, case: Case, first: Outcome, second: Outcome) -> Sample:
        answer = self.model.answer(case[-self.bench.size :], second)
        return Sample(self.bench, list(case), first, answer)

    def parts(self, first: Outcome, second: Outcome) -> tuple[Data, Data]:
        return first.results, second.results

    def describe(self, totals: set[int]) -> str:
        return "the answer"


def _pairs(rubric: Rubric, sample: Sample) -> list[tuple[int | None, Data]] | None:
    """Give each due value of a right run with the result that shows it, or None for words.

    Give nothing if more than such equalities and its words went into the mark.
    """
    if ByLine in map(type, rubric.criteria) or any(rubric.namesakes(sample)):
        return None
    worded = (part.way for part in rubric.criteria if part not in rubric.valued)
    pairs: list[tuple[int | None, Data]] = [
        (None, due)
        for way in worded
        for due in sample.example(way).due
        if type(due) in (int, float)
    ]
    for at, part in enumerate(rubric.valued):
        example, tokens = sample.example(part.way), part.tokens(sample)
        if not part.answer.holds(example, rubric.same):
            return None
        shown = list(zip(tokens, example.due, strict=False))
        if part.answer.lens is Lens.CHARACTER and in_order_on(rubric, sample.bench):
            whole = (
                token for token in sample.transcript.values if token.result == tokens[0].result
            )
            shown = [(next(whole, tokens[0]), "".join(map(str, example.due)))]
        for rival in (rival for rival in rubric.rivals if rival.part == at and example.due):
            if rival.lens is not Lens.VALUE or part.answer.is_list:
                return None
            shown += ((token, example.due[0]) for token in rival.tokens(example))
        if not all(_is_plainly(token, due) for token, due in shown):
            return None
        pairs += ((token.result, due) for token, due in shown)
    return pairs


def _is_plainly(token: Token, due: Data) -> bool:
    """Tell whether it is the very value, in a form that would show any other truly too."""
    return token.value == due and (type(token.value) is not float or "." in token.text)


def in_order_on(rubric: Rubric, bench: Bench) -> Callable[[Case], str] | None:
    """Give a model for the sort of a line's letters, since no paths lead through a string."""
    if not (rubric.is_goal and rubric.valued and isinstance(bench.runner, Joined)):
        return None
    return {"rising": _rising, "falling": _falling}.get(rubric.valued[0].way.name)


def _rising(letters: Case) -> str:
    return "".join(sorted(letters))


def _falling(letters: Case) -> str:
    return _rising(letters)[::-1]
