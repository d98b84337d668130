"""Holds a program to whatever else a model program says, such as "AM" or "Fizz".

Those words may or may not be a part of the exercise, so to fail them is never more than unclear.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, starmap, zip_longest

from tornei.classroom.doubts import READ_IT, Doubt, Lapse
from tornei.classroom.exercises import Way
from tornei.classroom.model_answers import remarks_in, wording
from tornei.classroom.samples import Criterion, Objection, Sample
from tornei.infer.answers import Same
from tornei.infer.wordings import are_exchanged, is_part_of

Lines = tuple[str, ...]

_MOST_REMARKS = 4  # A run with more has a series of them.


class ByRemarks(Criterion):
    """Runs that the program words alike must be worded alike by the model."""

    way = Way("the words", lambda data, answer: [])

    def __init__(self, steady: set[str], samples: list[Sample], is_stated: bool) -> None:
        """`is_stated` says that the user has given the meaning of some words."""
        self._steady = steady
        self._is_a_series = any(_is_a_series(sample.answer.remarks) for sample in samples)
        self._known = {line for sample in samples for line in sample.answer.remarks}
        pairs = Counter(pair for sample in samples for pair in self._pairs(sample))
        commonest_last = sorted(pairs, key=pairs.__getitem__)
        self._meanings = {(own, values): theirs for own, values, theirs in commonest_last}
        ours = {theirs: " ".join(own) for own, _, theirs in commonest_last}
        readings = [[*ours.values()]], [[*map(" ".join, ours)]]
        self._are_exchanged = not is_stated and are_exchanged(*readings)

    def _pairs(self, sample: Sample) -> list[tuple[Lines, int, Lines]]:
        """Pair its words with the model's: line by line in a series, and else as a whole.

        Between them is the number of values, which says by itself whether there is one root or two.
        """
        transcript, due = sample.transcript, sample.answer
        if not self._is_a_series:
            return [(_distinct(transcript.sentences), due.within_remarks, _distinct(due.remarks))]
        lines = zip_longest(remarks_in(transcript, self._steady), due.remarks, fillvalue="")
        return [((own,), 0, (theirs,)) for own, theirs in lines]

    def objection(self, sample: Sample, same: Same) -> Objection | None:
        pairs = self._pairs(sample)
        if self._is_a_series and any(("",) in pair for pair in pairs):
            doubt = Doubt("it does not write a line for each of the model's", Lapse.OTHER_WORDS)
            return Objection([], [], doubt)
        doubts = filter(None, chain(starmap(self._of_pair, pairs), self._of_repeats(sample)))
        # A lapse that is accepted must not hide a graver doubt.
        gravest = min(doubts, key=lambda doubt: doubt.remedy == Lapse.OTHER_WORDS, default=None)
        return gravest and Objection([], [], gravest)

    def _of_repeats(self, sample: Sample) -> Iterator[Doubt]:
        ours = Counter(sample.transcript.sentences)
        for line, count in Counter(sample.answer.remarks).items():
            if ours[line] not in (0, count):
                yield Doubt(f'it does not say "{line}" as often as the model', Lapse.OTHER_WORDS)

    def _of_pair(self, own: Lines, values: int, theirs: Lines) -> Doubt | None:
        due = {*map(wording, theirs)}
        # One that has the same words on every run may only lack a plural.
        for line in (line for line in own if wording(line) not in self._steady):
            if is_part_of(line, self._known) and not is_part_of(line, theirs):
                return Doubt(f'it says "{line}" where the model does not', READ_IT)
        if self._are_exchanged:
            return Doubt("it has the model's words, but for other cases", Lapse.LABELS)
        meant = self._meanings.setdefault((own, values), theirs)
        if {*map(wording, meant)} == due:
            return None
        here, there = _quoted(theirs, meant), _quoted(meant, theirs)
        reason = f"it has the same words where the model says {here} and {there}"
        return Doubt(reason, Lapse.OTHER_WORDS)


def _distinct(lines: Sequence[str]) -> Lines:
    return tuple(sorted({*lines}))


def _is_a_series(remarks: Sequence[str]) -> bool:
    """Sentences that are repeated equally often only label the values of a loop."""
    counts = Counter(remarks).values()
    return len(counts) > _MOST_REMARKS or len({*counts} - {1}) > 1


def _quoted(lines: Lines, others: Lines) -> str:
    return next((f'"{line}"' for line in lines if line not in others), "nothing")
