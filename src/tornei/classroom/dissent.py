"""Holds each pupil's words against those of the class.

One program cannot show that its words for even and odd are exchanged, but its classmates can.
"""

from collections import Counter

from tornei.classroom.doubts import means_option
from tornei.classroom.rows import UNCLEAR, Row
from tornei.infer.wordings import are_exchanged, refuses
from tornei.proof.verdict import PROVED, TESTED

Meanings = tuple[tuple[str, str], ...]  # Each answer, with the sentence for it.


def doubt_dissenters(rows: list[Row]) -> None:
    """Withdraw the pass of each row whose words contradict those of a side that is no smaller."""
    # "No remainder" and "a remainder" share a word, and rightly mean opposite things.
    plain = (row for row in rows if row.meanings and not any(map(refuses, row.meanings.values())))
    passed = [row for row in plain if row.status in (PROVED, TESTED)]
    counts = Counter(map(_meanings, passed))
    opponents = {own: [other for other in counts if _conflict(own, other)] for own in counts}
    against = {own: sum(counts[other] for other in opponents[own]) for own in counts}
    for row in passed:
        own = _meanings(row)
        if any(against[other] <= against[own] for other in opponents[own]):
            row.status, row.checked = UNCLEAR, ""
            row.reason = "other programs use these words the other way round"
            row.advice = " ".join(means_option(line, answer) for answer, line in own)


def _meanings(row: Row) -> Meanings:
    return tuple(sorted(row.meanings.items()))


def _conflict(ours: Meanings, theirs: Meanings) -> bool:
    first, second = dict(ours), dict(theirs)
    return first.keys() == second.keys() and are_exchanged(
        [[*first.values()]], [[*second.values()]]
    )
