"""Reads a model program's answer off its output. Nothing that depends on the data is left out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from tornei.classroom.bench import Bench
from tornei.errors import TorneiError
from tornei.infer.dependence import Dependence, Example, Provenance
from tornei.infer.feeds import Role
from tornei.infer.transcripts import BLANK, Field, Token, Transcript
from tornei.infer.wordings import refuses
from tornei.inputs.domains import Domain, clipped, has_ties
from tornei.inputs.plan import Case, Data
from tornei.sampling.patterns import usual_cases
from tornei.sampling.sampler import Sampler
from tornei.subjects.subject import Outcome, Runner

Runs = Iterator[tuple[Case, Outcome]]

_USUAL_CASES = 40
_SPECIAL_CASES, _STEPS_FOR_THOSE = 200, 1_000_000


class Due(list[Data]):
    """The values that a model gives on one run, and what else a model program's output shows."""

    choice: Sequence[str] = ()  # The one sentence beside them, such as "pass" beside a mean.
    remarks: Sequence[str] = ()  # All the sentences that it does not write on every run.
    within_remarks = 0  # How many single values stand in those.
    breaks: frozenset[int] = frozenset()  # The places at which its values begin a new group.
    is_misread = False  # The data have the model's own words in them.

    def __repr__(self) -> str:
        return f"{[*self]} {[*self.remarks]}"


class ModelAnswer:
    def __init__(self, model: Bench, domains: list[Domain], smaller: Bench | None) -> None:
        self._model = model
        everyday = [clipped(domain, 1, 99) for domain in domains]
        usual = _examples(model, _usual_runs(model, everyday, _USUAL_CASES))
        if not usual:
            raise TorneiError(f"{model.runner.name} does not come to its end on the same data")
        special = _examples(model, special_runs(model.runner, domains))
        self._usual, self._count = Dependence(usual), 0
        self._usual.revise(special)
        if smaller and Role.COUNT not in model.feed.roles:  # How many there were is worked out.
            self._usual.revise(_examples(smaller, _usual_runs(smaller, everyday[1:], 1)))
        self._steady = steady_lines(example.transcript for example in usual + special)
        self._reordered = self._out_of_order(usual, everyday)
        self._copies = _copies_in(usual + special)
        self._echoes = _echoes_among(self._copies, usual + special)
        counts = [len(self._values(example.transcript)) for example in usual + special]
        self._has_values, self._count = any(counts), counts[0]
        self.labels = usual[0].transcript.labels(self._values(usual[0].transcript))
        self._learn_words([example.transcript for example in usual + special])

    def _out_of_order(self, usual: list[Example], domains: list[Domain]) -> set[Field]:
        """Find the fields that give the data in another order, and so are no echo."""
        example = next((own for own in usual if not has_ties(own.data, domains)), usual[0])
        transcript, data = example.transcript, list(example.data)
        busy = {token.row for token in self._usual.worked_out(transcript)}
        steady = steady_lines(own.transcript for own in usual)  # "3 divides 12" only names them.
        tokens = [
            token
            for token in transcript.values
            if self._usual.kind(token) is Provenance.ECHO and token.value in data
            if token.row not in busy and wording(transcript.sentences[token.row]) in steady
        ]
        for at in reversed(range(len(tokens))):
            if [token.value for token in tokens[at : at + len(data)]] == data:
                del tokens[at : at + len(data)]
        places = [data.index(token.value) for token in tokens]
        return {token.field for token in tokens if places != sorted(places)}

    def _values(self, transcript: Transcript) -> list[Token]:
        def is_a_message(token: Token) -> bool:
            return refuses(transcript.sentences[token.row])

        worked_out = {token.order for token in self._usual.worked_out(transcript)}
        tokens = [
            own
            for own in transcript.tokens
            if own.order in worked_out or own.field in self._reordered
        ]
        written = [token for token in tokens if token.result is not None]
        busy = {token.row for token in written if token.field not in self._copies}
        written = [
            token
            for token in written
            if not (token.field in self._copies and is_a_message(token))
            if not (token.field in self._echoes and token.row in busy)
        ]
        # A special case may have its answer in its words, as "0! = 1" has.
        literals = (token for token in tokens if token.result is None and not is_a_message(token))
        numbers = [token for token in literals if type(token.value) in (int, float)]
        return written or numbers * (len(numbers) == self._count)

    def _learn_words(self, transcripts: list[Transcript]) -> None:
        choices = {frozenset(self._own_lines(transcript)) for transcript in transcripts}
        self._draws = not re.search(r"\w", "".join(line for lines in choices for line in lines))
        # Sentences that come in any combination, as complaints may, are no one answer.
        self._chooses = sum(map(len, choices)) == len(frozenset().union(*choices))
        if self._has_values:
            beside = (own for own in transcripts if self._values(own))
            choices = {frozenset(self._own_lines(transcript)) for transcript in beside}
            self._chooses &= len(choices) > 1 and all(choices) and not self._draws

    def _own_lines(self, transcript: Transcript) -> dict[str, None]:
        """Give the sentences that depend on the data, and have none of the values in them."""
        rows = {token.row for token in self._values(transcript)}
        lines = (line for row, line in enumerate(transcript.sentences) if row not in rows)
        return dict.fromkeys(line for line in lines if line and wording(line) not in self._steady)

    def __call__(self, data: Case, run: Outcome) -> Due:
        transcript = self._model.transcript(data, run)
        tokens = self._values(transcript)
        due = Due(token.value for token in tokens)
        due.is_misread = self._model.misleads(data, run)
        words = " ".join(" ".join(self._own_lines(transcript)).replace(BLANK, "").split())
        if self._has_values or not (self._chooses or self._draws):
            due.choice = [words] * bool(self._chooses and words and tokens)
            due.remarks, due.breaks = remarks_in(transcript, self._steady), _breaks_in(tokens)
            lone = (token for token in tokens if token.field not in self._usual.series)
            due.within_remarks = sum(transcript.sentences[own.row] in due.remarks for own in lone)
        elif self._draws:
            drawn = (line for line in transcript.template.split("\n") if not re.search(r"\w", line))
            due.append("\n".join(drawn).strip("\n"))
        else:
            due.append(words)
        return due


def _usual_runs(model: Bench, domains: list[Domain], most: int) -> Runs:
    return ((case, model.run(case)) for case in usual_cases(domains, 0, most, uniform=True))


def _examples(model: Bench, runs: Runs) -> list[Example]:
    sound = ((case, run) for case, run in runs if run.has_ended and not model.misleads(case, run))
    return [Example(case, model.transcript(case, run)) for case, run in sound]


def special_runs(model: Runner, domains: list[Domain]) -> Runs:
    """Give those that end of some runs on large, signed and special values."""
    steps = 0
    for case in Sampler(domains, model.constants(), 0).new_cases(_SPECIAL_CASES):
        if (run := model.run(case)).has_ended:
            yield case, run
        if (steps := steps + run.steps) > _STEPS_FOR_THOSE:
            return


def _copies_in(examples: list[Example]) -> dict[Field, set[int]]:
    """Give each field that only ever repeats one place of the data, with that place."""
    slots: dict[Field, set[int]] = {}
    for example in examples:
        for token in example.transcript.values:
            places = {at for at, value in enumerate(example.data) if value == token.value}
            slots[token.field] = slots.get(token.field, places) & places
    return {name: places for name, places in slots.items() if places}


def _echoes_among(copies: dict[Field, set[int]], examples: list[Example]) -> set[Field]:
    """Give those whose place of the data is repeated on every run, and so is never chosen."""
    shown = (
        {slot for name in example.transcript.fields for slot in copies.get(name, ())}
        for example in examples
    )
    always = set.intersection(*shown)
    return {name for name in copies if copies[name] & always}


def wording(sentence: str) -> str:
    """Give what is left of a sentence without its values, so that an empty list does not show."""
    return re.sub(rf"[\s{BLANK}]", "", sentence) if any(map(str.isalpha, sentence)) else sentence


def steady_lines(transcripts: Iterable[Transcript]) -> set[str]:
    """Give the wordings that all these runs write equally often."""
    first, *others = (Counter(map(wording, own.sentences)) for own in transcripts)
    return {line for line in first if all(other[line] == first[line] for other in others)}


def remarks_in(transcript: Transcript, steady: set[str]) -> list[str]:
    """Leave out the steady sentences, and those that are only values."""
    lines = (line for line in transcript.sentences if line and wording(line) not in steady)
    return [line for line in lines if BLANK not in line or any(map(str.isalpha, line))]


def _breaks_in(tokens: list[Token]) -> frozenset[int]:
    """A new line begins a group only if some lines have several values."""
    has_rows = len({token.row for token in tokens}) < len(tokens)
    return frozenset(
        at
        for at, (a, b) in enumerate(pairwise(tokens), 1)
        if a.heading != b.heading or (has_rows and a.row != b.row)
    )
