"""Reads a model program's answer off its output: the values that it works out, and its words."""

import re
from collections.abc import Iterable, Iterator

from tornei.classroom.bench import Bench
from tornei.errors import TorneiError
from tornei.infer.dependence import Dependence, Example
from tornei.infer.transcripts import BLANK, Token, Transcript
from tornei.inputs.domains import Domain, clipped
from tornei.inputs.plan import Case, Data
from tornei.sampling.patterns import usual_cases
from tornei.sampling.sampler import Sampler
from tornei.subjects.subject import Outcome, Runner

_SPECIAL_CASES, _STEPS_FOR_THOSE = 200, 1_000_000


class ModelAnswer:
    def __init__(self, model: Bench, domains: list[Domain]) -> None:
        self._model = model
        cases = usual_cases([clipped(domain, 1, 99) for domain in domains], 0, 40, uniform=True)
        usual = self._examples((case, model.run(case)) for case in cases)
        if not usual:
            raise TorneiError(f"{model.runner.name} does not come to its end on the same data")
        special = self._examples(special_runs(model.runner, domains))
        self._usual = Dependence(usual)
        self._usual.revise(special)
        transcripts = [example.transcript for example in usual + special]
        worked_out = (token for written in transcripts for token in self._usual.worked_out(written))
        self._has_values = any(token.result is not None for token in worked_out)
        self.labels = transcripts[0].labels(self._values(transcripts[0]))
        counts = {len(self._values(example.transcript)) for example in usual}
        self._learn_words([own for own in transcripts if len(self._values(own)) in counts])
        # Words beside a steady number of values are an answer too, as "pass" beside a mean is.
        self._has_words = not self._has_values or (len(counts) == 1 and self._always_chooses)

    def _examples(self, runs: Iterable[tuple[Case, Outcome]]) -> list[Example]:
        return [
            Example(case, self._model.transcript(case, run)) for case, run in runs if run.has_ended
        ]

    def _learn_words(self, transcripts: list[Transcript]) -> None:
        self._common = set.intersection(*({"", *written.sentences} for written in transcripts))
        varying = {line for written in transcripts for line in written.sentences} - self._common
        self._says_something = bool(re.search(r"\w", "".join(varying)))  # Else it draws.
        words = {*map(self._words, transcripts)}
        self._always_chooses = len(words) > 1 and all(words)

    def _values(self, transcript: Transcript) -> list[Token]:
        tokens = self._usual.worked_out(transcript) if self._has_values else []
        written = [token for token in tokens if token.result is not None]
        return written or [token for token in tokens if type(token.value) in (int, float)]

    def _words(self, transcript: Transcript) -> str:
        rows = {token.row for token in self._values(transcript)}
        lines = (line for row, line in enumerate(transcript.sentences) if row not in rows)
        drawn = [line for line in transcript.template.split("\n") if not re.search(r"\w", line)]
        own = dict.fromkeys(line for line in lines if line not in self._common)
        words = " ".join(" ".join(own).replace(BLANK, "").split())
        return words if self._says_something else "\n".join(drawn).strip("\n")

    def __call__(self, data: Case, run: Outcome) -> list[Data]:
        transcript = self._model.transcript(data, run)
        values = [token.value for token in self._values(transcript)]
        return values + [self._words(transcript)] * self._has_words


def special_runs(model: Runner, domains: list[Domain]) -> Iterator[tuple[Case, Outcome]]:
    """Give those that end of some runs on large, signed and special values."""
    steps = 0
    for case in Sampler(domains, model.constants(), 0).new_cases(_SPECIAL_CASES):
        if (run := model.run(case)).has_ended:
            yield case, run
        if (steps := steps + run.steps) > _STEPS_FOR_THOSE:
            return
