"""A second round, after "again?": its answer must owe nothing to the values of the first."""

from itertools import islice

from tornei.classroom.answers import Answer
from tornei.classroom.cases import Cases
from tornei.classroom.forms import Form, Run
from tornei.classroom.learning import Learnt
from tornei.classroom.lessons import Lesson
from tornei.classroom.readings import BY_VALUE, Sheet
from tornei.classroom.rows import Failure, Unclear
from tornei.classroom.showing import failure_on, listed

_TRIES = 24


def require_a_fresh_start(lesson: Lesson, learnt: Learnt, seed: int) -> None:
    """Only a person can tell a variable that is not reset from "the largest so far"."""
    if not (forms := lesson.one_and_two_rounds()):
        return
    once, twice = forms
    for values in islice(Cases(twice, seed).orderly(), _TRIES):
        alone, after = once.run(values[once.size :]), twice.run(values)
        if alone.has_stopped or after.has_stopped:
            continue
        for answer in learnt.answers:
            if failure := _carried_over(answer, Sheet(once, alone, BY_VALUE), twice, after):
                reason = "it is right in one round, but a second one keeps values from the first"
                raise Unclear(reason, "--input, to check a single round", failure)


def _carried_over(answer: Answer, alone: Sheet, twice: Form, after: Run) -> Failure | None:
    """Whether each place that is right in a round by itself has an older value in a second one."""
    holding = answer.holding(alone) if answer.lens == BY_VALUE else []
    older, printed = set(after.values) - alone.data, []
    for reading in holding:
        places = [at - len(alone.shown) for at in answer.positions(alone, reading)]
        if any(len(after.lines) < -at or after.lines[at] != alone.run.lines[at] for at in places):
            return None
        printed = [after.results[at] for at in places]
        if older.isdisjoint(printed):
            return None
    due = listed(answer.due(alone.values))
    return failure_on(twice, after, listed(printed), due) if printed else None
