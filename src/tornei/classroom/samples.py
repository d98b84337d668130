"""One run of a pupil's program beside the model's answer, and what may be said against it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tornei.classroom.bench import Bench
from tornei.classroom.exercises import Way
from tornei.classroom.model_answers import Due
from tornei.infer.dependence import Example
from tornei.infer.transcripts import Token, Transcript
from tornei.inputs.plan import Case, Data
from tornei.proof.selection import Selection
from tornei.proof.specification import quoted
from tornei.subjects.subject import Outcome

_STACK_OVERFLOW = 202


@dataclass
class Sample:
    """One run of the pupil's program, with what the model gave for the same data."""

    bench: Bench
    case: Case
    run: Outcome
    answer: list[Data]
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
        is_misread |= isinstance(self.answer, Due) and self.answer.is_misread
        return is_misread or self.bench.model_overflows(self.case)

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
    doubt: str = ""
    remedy: str = "--results"  # The option that would settle the doubt.

    def doubted(self, doubt: str, remedy: str = "--results") -> "Objection":
        return self._replace(doubt=doubt, remedy=remedy)


def means_option(line: str, answer: Data) -> str:
    return f"--means {quoted(f'{line}={answer}')}"
