"""One run of a pupil's program beside the model's answer, and what may be said against it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tornei.classroom.bench import Bench
from tornei.classroom.doubts import Doubt
from tornei.classroom.exercises import Way
from tornei.classroom.model_answers import Due
from tornei.infer.answers import Same
from tornei.infer.dependence import Example
from tornei.infer.transcripts import Token, Transcript
from tornei.inputs.plan import Case, Data
from tornei.proof.selection import Selection
from tornei.subjects.subject import Outcome

_STACK_OVERFLOW = 202


@dataclass
class Sample:
    """One run of the pupil's program, with what the model gave for the same data."""

    bench: Bench
    case: Case
    run: Outcome
    answer: Due
    texts: tuple[str, ...] = ()  # Those that are due on some run.
    results: Selection | None = None

    @property
    def data(self) -> Case:
        return self.case[-self.bench.size :]

    @property
    def is_long(self) -> bool:
        """Whether the run spent all its steps, or all its stack."""
        return self.run.endless or self.run.error_code == _STACK_OVERFLOW

    @cached_property
    def is_outside(self) -> bool:
        """Whether the run can say nothing, through no fault of the program."""
        is_misread = self.run.has_ended and self.bench.misleads(self.case, self.run)
        return is_misread or self.answer.is_misread or self.bench.model_overflows(self.case)

    @cached_property
    def overflows(self) -> bool:
        return not self.is_long and self.bench.runner.overflows(self.case, copies=False)

    @cached_property
    def transcript(self) -> Transcript:
        transcript = self.bench.transcript(self.case, self.run, self.texts)
        return (
            transcript.with_chosen(self.results.indexes(self.run)) if self.results else transcript
        )

    def quote(self, token: Token) -> str:
        """Say which value this is, in the program's own words if it has any."""
        if any(map(str.isalpha, phrase := self.transcript.phrase(token))):
            return f'"{phrase}"'
        lines = self.run.lines if token.result is not None else ()
        return f"what line {lines[token.result or 0]} writes" if lines else "what it gives"

    def example(self, way: Way | None = None) -> Example:
        due = way.due(self.data, self.answer) if way else ()
        return Example(self.data, self.transcript, due, self.bench.owners)


class Objection(NamedTuple):
    """What is wrong with one run. With a `doubt` it may not count."""

    printed: Sequence[Token | str]
    due: Sequence[Data]
    doubt: Doubt | None = None

    def doubted(self, reason: str, remedy: str) -> "Objection":
        return self._replace(doubt=Doubt(reason, remedy))


class Criterion(ABC):
    """One thing that every run is held to. It prints as what it takes for the answer."""

    way: Way
    does = ""  # Such as "max by position".
    fit = 1.0  # The share of the runs that meet it.

    @abstractmethod
    def objection(self, sample: Sample, same: Same) -> Objection | None:
        """Mark one run, which may be symbolic."""

    def tokens(self, sample: Sample) -> list[Token]:
        return []

    def __str__(self) -> str:
        return ""
