"""Holds a program to whatever else a model program says, such as "AM" or "Fizz".

Those words may or may not be a part of the exercise, so to fail them is never more than unclear.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import starmap, zip_longest

from tornei.classroom.doubts import (
    Doubt,
    Lapse,
)
from tornei.classroom.exercises import Way
from tornei.classroom.model_answers import remarks_in, wording
from tornei.classroom.samples import Criterion, Objection, Sample
from tornei.infer.answers import Same
from tornei.infer.wordings import are_exchanged

Lines = tuple[str, ...]

_MOST_REMARKS = 4  # A run with more has a series of them.


class ByRemarks(Criterion):
    """Runs that the program words alike must be worded alike by the model."""

    way = Way("the words", lambda data, answer: [])

    def __init__(self, steady: set[str], samples: list[Sample], is_stated: bool) -> None:
        """`is_stated` says that the user has given the meaning of some words."""
        self._steady = steady
        self._is_a_series = any(_is_a_series(sample.answer.remarks) for sample in samples)
        self._known = {wording(line) for sample in samples for line in sample.answer.remarks}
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
        reason = next(filter(None, starmap(self._mismatch, self._pairs(sample))), None)
        return Objection([], [], Doubt(reason, Lapse.OTHER_WORDS)) if reason else None

    def _mismatch(self, own: Lines, values: int, theirs: Lines) -> str | None:
        due = {*map(wording, theirs)}
        if self._is_a_series and ("",) in (own, theirs):
            return "it does not write a line for each of the model's"
        if self._are_exchanged or (self._known & {*map(wording, own)}) - due:
            return "it has the model's words, but for other cases"
        meant = self._meanings.setdefault((own, values), theirs)
        if {*map(wording, meant)} == due:
            return None
        here, there = _quoted(theirs, meant), _quoted(meant, theirs)
        return f"it has the same words where the model says {here} and {there}"


def _distinct(lines: Sequence[str]) -> Lines:
    return tuple(sorted({*lines}))


def _is_a_series(remarks: Sequence[str]) -> bool:
    """Sentences that are repeated equally often only label the values of a loop."""
    counts = Counter(remarks).values()
    return len(counts) > _MOST_REMARKS or len({*counts} - {1}) > 1


def _quoted(lines: Lines, others: Lines) -> str:
    return next((f'"{line}"' for line in lines if line not in others), "nothing")
