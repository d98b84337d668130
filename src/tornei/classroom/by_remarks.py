"""Holds a program to whatever else a model program says, such as "AM" or "Fizz".

Those words may or may not be a part of the exercise, so to lack them is only unclear. A program
that has the very same words shows that they are, and is wrong if it has them in the wrong place.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import starmap, zip_longest

from tornei.classroom.doubts import Doubt, Lapse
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
        pairs = self._pairs(sample)
        if self._is_a_series and any(("",) in pair for pair in pairs):
            return _doubting("it does not write a line for each of the model's")
        return next(filter(None, starmap(self._to_pair, pairs)), None)

    def _to_pair(self, own: Lines, values: int, theirs: Lines) -> Objection | None:
        due = {*map(wording, theirs)}
        misplaced = [line for line in own if wording(line) in self._known - due]
        # One that has the same words on every run may only lack a plural.
        if misplaced and not self._steady.issuperset(map(wording, misplaced)):
            return Objection([_quoted(misplaced, ())], [_quoted(theirs, own)])
        if self._are_exchanged:
            return _doubting("it has the model's words, but for other cases", Lapse.LABELS)
        meant = self._meanings.setdefault((own, values), theirs)
        if {*map(wording, meant)} == due:
            return None
        here, there = _quoted(theirs, meant), _quoted(meant, theirs)
        return _doubting(f"it has the same words where the model says {here} and {there}")


def _doubting(reason: str, lapse: Lapse = Lapse.OTHER_WORDS) -> Objection:
    return Objection([], [], Doubt(reason, lapse))


def _distinct(lines: Sequence[str]) -> Lines:
    return tuple(sorted({*lines}))


def _is_a_series(remarks: Sequence[str]) -> bool:
    """Sentences that are repeated equally often only label the values of a loop."""
    counts = Counter(remarks).values()
    return len(counts) > _MOST_REMARKS or len({*counts} - {1}) > 1


def _quoted(lines: Sequence[str], others: Lines) -> str:
    return next((f'"{line}"' for line in lines if line not in others), "nothing")
