"""From subjects and a shape to a plan: what each `?` ranges over."""

from dataclasses import replace

from tornei.subjects.domains import Domain, implied_by, integers
from tornei.subjects.inputs import Shape
from tornei.subjects.plan import Plan, Slot, Subject, pin, slots_in


def make_plan(subjects: list[Subject], shape: Shape | None) -> Plan:
    """The first subject sets the form. Where Pascal sides differ, a `?` has the wider type."""
    first = subjects[0]
    if shape and not shape.unknowns and (first.rank == 3 or (first.rank <= 1 < subjects[-1].rank)):
        shape = pin(shape, first.data_positions(shape))
    plan = first.sketch(shape)
    ascii_only = len({subject.code_page for subject in subjects}) > 1 or first.is_python
    typed = [subject for subject in subjects if not subject.is_python] or subjects
    types = [subject.types(plan, ascii_only=ascii_only) for subject in typed]
    domains: dict[tuple[object, ...], Domain] = {}  # So that like slots share one.
    chosen, latest = [], None
    for slot in slots_in(plan.slots.entries):
        said = [each[slot.index] for each in types if slot.index in each]
        kind = said[0].wider(said[-1]) if said else None
        if first.is_python:
            kind = _of_python(kind, slot)
        latest = kind or implied_by(slot) or latest or integers()
        key = latest, slot.low, slot.high, slot.holes
        chosen.append(domains.get(key) or domains.setdefault(key, latest.within(slot)))
    return replace(plan, domains=chosen)


def _of_python(annotated: Domain | None, slot: Slot) -> Domain:
    """Python enforces no annotation, so bounds of another type have the last word."""
    implied = implied_by(slot)
    if implied and not (annotated and annotated.scale.accepts(implied.scale.value(1))):
        return implied
    return implied if implied and annotated == integers() else annotated or integers()


def describe_ranges(plan: Plan) -> str:
    labels: dict[Domain, list[str]] = {}
    for group in plan.slots.groups:
        for slot in slots_in(group.entries):
            labels.setdefault(plan.domains[slot.index], []).append(group.name or "?")
    if all(domain.size == 1 for domain in labels):
        return ""
    if len(labels) == 1:
        return f"each ? is {next(iter(labels))}"
    ranges = [f"{', '.join(dict.fromkeys(names))}: {domain}" for domain, names in labels.items()]
    return "; ".join(ranges[:6] + ["…"] * (len(ranges) > 6))
