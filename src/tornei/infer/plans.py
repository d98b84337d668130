"""Makes a plan from subjects and a shape: works out the type and the range of each `?`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from tornei.errors import TorneiError
from tornei.infer.arguments import assignment_for, plan_of_call
from tornei.infer.data_values import data_test
from tornei.infer.rows import rows_of_script, with_layout
from tornei.inputs.domains import Domain, implied_by, integers, reals
from tornei.inputs.plan import USUAL_SIZE, Case, Plan, Slot, in_series, pin, slots_in
from tornei.inputs.rows import Rows
from tornei.inputs.scales import Reals
from tornei.inputs.shapes import Fixed, Shape, Wildcard, typed_values
from tornei.subjects.pascal.programs import ProgramSubject
from tornei.subjects.pascal.routines import RoutineSubject
from tornei.subjects.python.functions import Function
from tornei.subjects.python.scripts import Script
from tornei.subjects.subject import Kind, Subject


def make_plan(
    subjects: Sequence[Subject],
    shape: Shape,
    *,
    rows: Rows = (),
    seed: int = 0,
    size: int = USUAL_SIZE,
    ascii_only: bool = False,
) -> Plan:
    """Plan the input of one or two subjects, of which the first sets its form.

    `size` is for a routine's arrays that the shape leaves out. Without `rows`, it is worked out
    which values share a line. `ascii_only` keeps accents, and so their order, out of the question.
    """
    first = subjects[0]
    if isinstance(first, RoutineSubject):
        if shape.calls:
            return _series(first, subjects[1:], shape, seed, size)
        plan = plan_of_call(first, shape, size)
    elif shape.entries and not shape.wildcards and subjects[-1].is_call:
        plan = replace(first.sketch(pin(shape, data_positions(first, shape))), shape=shape)
    else:
        plan = first.sketch(shape)
    return _completed(subjects, with_layout(subjects, replace(plan, seed=seed), rows), ascii_only)


def _completed(subjects: Sequence[Subject], plan: Plan, ascii_only: bool = False) -> Plan:
    for second in subjects[1:]:
        if isinstance(second, RoutineSubject):
            assignments = {second.routine: assignment_for(second, plan), **plan.assignments}
            plan = replace(plan, assignments=assignments)
    pages = {side.code_page.name: side.code_page for side in subjects if side.code_page}
    types = _types(subjects, plan, ascii_only or len(pages) != 1)
    narrowed = cache(Domain.within)  # Like slots then share one domain.
    wildcards = (Wildcard(slot.low, slot.high, slot.holes) for slot in slots_in(plan.slots.entries))
    plan = replace(plan, domains=list(map(narrowed, types, wildcards)), types=types)
    return replace(plan, code_page=next(iter(pages.values()), plan.code_page))


def data_positions(subject: Subject, shape: Shape) -> list[int]:
    """Tell which values of a shape that has no `?` are data, and so go to a function."""
    if isinstance(subject, ProgramSubject):
        return subject.data_positions(shape, data_test(subject))
    if isinstance(subject, Script):
        values = typed_values(shape)
        return subject.data_positions(values, rows_of_script(subject, values), data_test(subject))
    return list(range(len(shape.entries)))


def _series(
    first: RoutineSubject, others: Sequence[Subject], shape: Shape, seed: int, size: int
) -> Plan:
    plans = []
    for routine, given in shape.calls:
        name = first.name_in_a_series(routine)
        sides = [side for side in (first, *others) if isinstance(side, RoutineSubject | Function)]
        plan = make_plan([side.unit[name] for side in sides], given, seed=seed, size=size)
        assert plan.call
        plans.append(replace(plan, call=replace(plan.call, routine=name, is_guarded=not name)))
    return in_series(plans, first.routine.name)


def plan_of_one_call(subject: Subject, shape: Shape) -> tuple[Plan, Case]:
    """Plan the trace of a routine or a function on these values, and return them as a case."""
    if not typed_values(shape) and subject.reads_input and subject.kind is Kind.FUNCTION:
        raise TorneiError(f"{subject.name} needs values: give them with --input")
    if not isinstance(subject, RoutineSubject):
        case = [entry.guess for entry in shape.entries if isinstance(entry, Fixed)]
        return subject.sketch(pin(shape, range(len(case)))), case
    plan = plan_of_call(subject, shape, pinned=True)
    if missing := [group.name for group in plan.shape.groups if Wildcard() in group.entries]:
        raise TorneiError(f"{subject.name} needs a value for {missing[0]}: give it with --input")
    types, slots = subject.types(plan, ascii_only=False), slots_in(plan.slots.entries)
    case = [types[slot.index].scale.parse(slot.low) for slot in slots if slot.low]
    for slot, value in zip(slots, case, strict=True):
        if isinstance(value, int | str) and value not in (type_ := types[slot.index]):
            raise TorneiError(f"--input has {slot.low} where {subject.name} takes {type_}")
    return plan, case


def _types(subjects: Sequence[Subject], plan: Plan, ascii_only: bool) -> list[Domain]:
    """Return the type of each slot. One that no run was seen to read is like the one before it."""
    typed = [subject for subject in subjects if not subject.is_python] or subjects
    declared = [subject.types(plan, ascii_only=ascii_only) for subject in typed]
    is_text = len(subjects) > 1 and subjects[1].kind is Kind.SCRIPT
    types = [integers()]
    for slot in slots_in(plan.slots.entries):
        said = [by_slot[slot.index] for by_slot in declared if slot.index in by_slot]
        type_ = said[0].wider(said[-1]) if said else None
        if subjects[0].is_python:
            type_ = _in_python(type_, slot)
        type_ = type_ or implied_by(slot) or types[-1]
        types.append(_as_typed(type_) if is_text else type_)
    return types[1:]


def _as_typed(type_: Domain) -> Domain:
    """Widen a Single to any real, since it rounds the text that it reads and a script does not."""
    return reals(type_.scale.value(type_.high)) if type_.scale == Reals(single=True) else type_


def _in_python(annotated: Domain | None, slot: Slot) -> Domain:
    """Python enforces no annotation, so bounds of another type have the last word."""
    implied = implied_by(slot)
    if implied and not (annotated and annotated.scale.accepts(implied.scale.value(1))):
        return implied
    return implied if implied and annotated == integers() else annotated or integers()
