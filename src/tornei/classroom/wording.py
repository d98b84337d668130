"""An answer that is given only in words, as "the second is the largest" is.

We read no language. But if each of three or more values has words of its own, which the program
says just when that value is the one due, then the words name it.
"""

from itertools import islice

from tornei.classroom.cases import EVERYDAY, Cases
from tornei.classroom.forms import Form, Run, repeats
from tornei.classroom.learning import Learnt
from tornei.classroom.orders import Orders
from tornei.classroom.proving import ONLY_PLAIN_VALUES
from tornei.classroom.readings import Kind
from tornei.classroom.rows import DIFFERS, TESTED, Failure, Row, Unclear
from tornei.classroom.showing import failure_on
from tornei.classroom.tasks import Way

_SIZES = (3, 4)  # Of two values, "the first is smaller" tells as much as "the second is larger".
_SAMPLES = 200

Names = dict[str, int]  # For each wording, the index of the value that it names.


def row_by_words(form: Form, learnt: Learnt, orders: Orders) -> Row | None:
    """None unless the words seem meant to name the value that is due."""
    if not _may_answer_in_words(form, learnt):
        return None
    way = learnt.task.parts[0][0]
    names = _names(way, [run for _, run in learnt.runs])
    if len(set(names.values())) < form.size:
        return None
    runs, does = _runs(form, orders), f"{way.name} in words"
    if any(run.has_stopped for run in runs):
        return None
    if failure := next(filter(None, (_failure(form, run, way, names) for run in runs)), None):
        return Row(DIFFERS, does=does, failure=failure)
    if other := next((run for run in runs if _has_other_words(run, names)), None):
        reason = "it answers in words, and has other words for this input"
        advice = "--distinct" if repeats(other.values) else "--input"
        raise Unclear(reason, advice, failure_on(form, other))
    checked = f"{len(runs)} inputs of {form.size} values"
    return Row(TESTED, does=does, reason=ONLY_PLAIN_VALUES, checked=checked)


def _may_answer_in_words(form: Form, learnt: Learnt) -> bool:
    is_choice = learnt.task.name in ("max", "min") and form.size in _SIZES and not form.is_text
    return is_choice and bool(learnt.runs) and set(learnt.kinds) <= {Kind.ECHO, Kind.CONSTANT}


def _runs(form: Form, orders: Orders) -> list[Run]:
    """Without large values: a start value that they get past is no clear fault."""
    cases = Cases(form, orders.seed)
    inputs = [*cases.orderly(), *islice(cases.random(), _SAMPLES)]
    everyday = (each for each in inputs if max(map(abs, each)) <= EVERYDAY)
    runs = (form.run(each) for each in everyday if not (orders.distinct and repeats(each)))
    return [run for run in runs if not run.outcome.starved]


def _names(way: Way, runs: list[Run]) -> Names:
    """Each wording names the value that is most often due when it is used."""
    dues: dict[str, list[int]] = {}
    for run in runs:
        dues.setdefault(_wording(run), []).extend(_due(way, run))
    return {wording: max(due, key=due.count) for wording, due in dues.items()}


def _due(way: Way, run: Run) -> list[int]:
    return [index for index, value in enumerate(run.values) if [value] == way.due(run.values)]


def _wording(run: Run) -> str:
    """Where it writes no values, a digit is part of a name, as in "N2 is the largest"."""
    is_kept = str.isalpha if run.results else str.isalnum
    return "".join(filter(is_kept, str(run.outcome.output)))


def _has_other_words(run: Run, names: Names) -> bool:
    """Of values that are all equal it may say so."""
    return _wording(run) not in names and len(set(run.values)) > 1


def _failure(form: Form, run: Run, way: Way, names: Names) -> Failure | None:
    """It names a wrong value, or says no more than it does of every input, such as its prompts."""
    wording, due = _wording(run), _due(way, run)
    if wording in names:
        is_wrong, printed = names[wording] not in due, f"its words for value {names[wording] + 1}"
    else:
        is_wrong, printed = all(each.startswith(wording) for each in names), ""
    return failure_on(form, run, printed, f"value {due[0] + 1}") if is_wrong else None
