"""What a row says of a program and of its failure, in words."""

import re
from itertools import groupby
from typing import Any

from tornei.classroom.answers import Answer
from tornei.classroom.forms import Form, Run
from tornei.classroom.learning import Learnt
from tornei.classroom.marking import Fault, Marker
from tornei.classroom.readings import BY_LABEL, BY_VALUE, Sheet, owners
from tornei.classroom.rows import Failure, headline

LONGEST_OUTPUT = 4000  # Characters, from the end.


def described(learnt: Learnt) -> str:
    """Such as "falling" or "min, then max"."""
    return ", then ".join(map(_named, learnt.in_written_order()))


def _named(answer: Answer) -> str:
    if answer.lens == BY_VALUE:
        return answer.way.name
    return f"{answer.way.name} by {'name' if answer.lens >= BY_LABEL else 'position'}"


def sizes_of(forms: list[Form]) -> str:
    """Such as "1 to 5 values" or "1 to 8, 11 and 100 values"."""
    sizes = enumerate(sorted({form.size for form in forms}))
    runs = [[size for _, size in run] for _, run in groupby(sizes, lambda at: at[1] - at[0])]
    *others, last = (f"{run[0]:,}" + f" to {run[-1]:,}" * (len(run) > 1) for run in runs)
    return f"{', '.join(others)}{' and ' * bool(others)}{last} values"


def failure_of(fault: Fault, marker: Marker) -> Failure:
    form, run, learnt = fault.form, fault.run, marker.learnt
    answers = learnt.in_written_order() if learnt.fits else learnt.answers
    sheets = [(answer, Sheet(form, run, answer.lens)) for answer in answers]
    positions = [at for answer, sheet in sheets for at in answer.positions(sheet)]
    due = [value for answer, sheet in sheets for value in _due(answer, form, sheet)]
    printed = [run.results[at] for at in positions]
    return failure_on(form, run, listed(printed), listed(due))


def failure_on(form: Form, run: Run, printed: str = "", due: str = "") -> Failure:
    shape = form.filled(run.values)
    return Failure(
        form.plan.values(form.case(run.values)),
        _plainly(str(shape)),
        printed,
        due,
        "does not end" if run.outcome.endless else headline(run.outcome.error or ""),
        str(run.outcome.output)[-LONGEST_OUTPUT:],
        "" if run.outcome.endless else form.command("trace", _plainly(form.options(shape))),
    )


def _due(answer: Answer, form: Form, sheet: Sheet) -> list[Any]:
    """As the program would name it."""
    due = answer.due(sheet.values)
    if answer.lens == BY_VALUE:
        return due
    names: dict[Any, list[Any]] = {}
    for name, index in owners(form, answer.lens).items():
        names.setdefault(sheet.values[index], []).append(name)
    return [names[value].pop(0) if names.get(value) else value for value in due]


def listed(values: list[Any]) -> str:
    return " ".join(f"{each:.10g}" if isinstance(each, float) else str(each) for each in values)


def _plainly(spelled: str) -> str:
    """A whole real as it would be typed."""
    return re.sub(r'(?<=\d)\.0(?=[ "]|$)', "", spelled)
