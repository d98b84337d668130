"""The grounds for calling a program wrong. Where they are weak, the row says *unclear*."""

from tornei.classroom.forms import Run
from tornei.classroom.learning import Learnt
from tornei.classroom.lessons import Lesson
from tornei.classroom.marking import Fault, Marker
from tornei.classroom.readings import BY_VALUE, Kind, is_within
from tornei.classroom.rows import Unclear, needs_a_file
from tornei.classroom.showing import failure_of
from tornei.classroom.tasks import TASKS, Task

_SEVERAL_SETS = "it seems to take several sets of values"
HARDLY_ENDS = "hardly a run comes to its end on the input that was worked out"
_MOST_COLUMNS = 100


def require_grounds(fault: Fault, lesson: Lesson, marker: Marker) -> None:
    if lesson.polls:
        raise Unclear(
            "a key may cut it short, and cannot be held back", "tornei run, on a terminal"
        )
    if lesson.has_spare_values and marker.learnt.task.is_sort and not fault.run.has_stopped:
        raise Unclear("it draws values that it neither sorts nor writes", "--input")
    if not fault.run.has_stopped and _is_only_laid_out_otherwise(marker.learnt):
        reason = "it seems to find the order, but does not write it as a plain list"
        raise Unclear(reason, "--results", failure_of(fault, marker))
    if fault.run.has_stopped:
        _require_its_own_stop(fault, lesson, marker)
    elif not marker.learnt.fits or (
        not lesson.has_matches and any(each.lens != BY_VALUE for each in marker.learnt.answers)
    ):
        require_a_wrong_answer(lesson, marker.learnt)
    elif lesson.has_matches and not lesson.is_one_contest:
        raise Unclear(_SEVERAL_SETS, "--input", failure_of(fault, marker))


def _is_only_laid_out_otherwise(learnt: Learnt) -> bool:
    """As "smallest, largest, middle" is, or a list in two columns."""
    if not learnt.task.is_sort or not learnt.runs or learnt.fit == 1:
        return False
    runs = [run for _, run in learnt.runs]
    if not learnt.fits and all(writes_the_answer(run, learnt.task) for run in runs):
        return True
    return has_a_place_for_each_rank(runs)


def writes_the_answer(run: Run, task: Task) -> bool:
    """Anywhere among its results, perhaps with others in between."""
    dues = ([way.due(run.values) or [] for way in part] for part in task.parts)
    return all(any(is_within(due, run.results) for due in ways) for ways in dues)


def has_a_place_for_each_rank(runs: list[Run]) -> bool:
    """Though not in rising or falling order."""
    if all(writes_the_answer(run, TASKS["sort"]) for run in runs):
        return False
    ranks = zip(*(sorted(run.values) for run in runs), strict=True)
    return set(zip(*(run.results for run in runs), strict=False)).issuperset(ranks)


def _require_its_own_stop(fault: Fault, lesson: Lesson, marker: Marker) -> None:
    """It must not come of what we made up, or of a file that we were not given."""
    error, failure = fault.run.outcome.error or "", failure_of(fault, marker)
    always = not marker.learnt.runs
    if needs_a_file(error):
        raise Unclear.stopped(error)
    is_seen_at_work = lesson.has_matches or always
    if not marker.learnt.fits and not (fault.form.is_plain and is_seen_at_work):
        raise Unclear("it stops, on values that may not be its data", "--input", failure)
    if "error 106" in error:
        raise Unclear("it cannot read the input that was worked out", "--input", failure)
    if lesson.has_guesses and (always or marker.gives_its_answer(fault.form, fault.run)):
        raise Unclear("it stops, perhaps over an answer that was made up", "--input", failure)
    if always and "error 201" in error and not lesson.has_matches:
        reason = "it goes outside an array before it compares, which Turbo Pascal may let pass"
        raise Unclear(reason, "", failure)


def require_a_wrong_answer(lesson: Lesson, learnt: Learnt) -> None:
    """No place in the output has the answer. That is wrong only if we understand the output."""
    if not learnt.runs:
        raise Unclear(HARDLY_ENDS, "--input")
    if _never_leaves_its_start(lesson, learnt):
        return
    if not lesson.has_matches:
        raise Unclear(
            "it compares no two of its values, and writes no answer that fits", "--results"
        )
    if not lesson.is_one_contest:
        raise Unclear(_SEVERAL_SETS, "--input")
    if not _looks_like_an_answer(lesson, learnt):
        raise Unclear("the answer is not among the values that it writes", "--results")


def _never_leaves_its_start(lesson: Lesson, learnt: Learnt) -> bool:
    """As `min := 0` does among positive values: it ends by writing what it tested them against."""
    if learnt.task.is_sort or lesson.has_matches or learnt.kinds[:1] != [Kind.CONSTANT]:
        return False
    is_idle = set(learnt.kinds) <= {Kind.ECHO, Kind.CONSTANT} and not lesson.has_guesses
    return is_idle and lesson.limits == {learnt.runs[0][1].results[-1]}


def require_no_stray_value(learnt: Learnt) -> None:
    """A right position does not make a program right if the value beside it is another."""
    by_value = sum(answer.lens == BY_VALUE for answer in learnt.answers)
    if not learnt.runs or by_value == len(learnt.answers):
        return
    echoes = learnt.kinds.count(Kind.ECHO) % learnt.runs[0][0].size
    if echoes or learnt.kinds.count(Kind.CHOSEN) > by_value:
        raise Unclear("it names the right one, but writes another value too", "--results")


def is_an_attempt(lesson: Lesson, learnt: Learnt) -> bool:
    """Whether output that does not fit the goal may still have been meant to."""
    if not learnt.runs:
        return False
    form, run = learnt.runs[0]
    writes_a_list = lesson.shows_data and len(run.results) >= form.size
    return (lesson.is_a_choice and writes_a_list) or _looks_like_an_answer(lesson, learnt)


def _looks_like_an_answer(lesson: Lesson, learnt: Learnt) -> bool:
    return _writes_its_choice(learnt) or (lesson.shows_data and _only_echoes(learnt))


def _writes_its_choice(learnt: Learnt) -> bool:
    size = min(learnt.runs[0][0].size, _MOST_COLUMNS)
    return learnt.kinds.count(Kind.CHOSEN) >= (max(1, size // 2) if learnt.task.is_sort else 1)


def _only_echoes(learnt: Learnt) -> bool:
    """Whatever the values, it writes the same ones in the same words, as many as are due."""
    kinds, size = learnt.kinds, learnt.runs[0][0].size
    wordings = {"".join(filter(str.isalpha, str(run.outcome.output))) for _, run in learnt.runs}
    echoes = kinds.count(Kind.ECHO)
    is_as_many = echoes >= size if learnt.task.is_sort else echoes % size > 0
    return is_as_many and set(kinds) <= {Kind.ECHO, Kind.CONSTANT} and len(wordings) == 1
