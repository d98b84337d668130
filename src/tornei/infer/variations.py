"""Gives shapes beside the usual one, for the parts of a subject that the usual one never runs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice

from tornei.infer.extents import Extents
from tornei.infer.feeds import Feed, Role
from tornei.inputs.plan import Plan
from tornei.inputs.scales import Strings
from tornei.inputs.shapes import Fixed, Group, Shape, Wildcard, fixed
from tornei.ir import types
from tornei.runtime.characters import LONGEST_SHORT_STRING
from tornei.subjects.pascal.forms import Form
from tornei.subjects.pascal.routines import RoutineSubject

_MOST_CHOICES_OF_NILS = 15  # That is all of them, for four pointers.
_NO_ENTRY = {True: "99", False: "#"}  # For a menu of numbers, and for one of letters.


def with_a_refused_value(plan: Plan) -> Iterator[Shape]:
    """Type a number just outside each range, and then one inside, as when a program asks again."""
    entries = plan.shape.entries
    wildcards = (entry for entry in entries if isinstance(entry, Wildcard))
    for wildcard, type_ in dict(zip(wildcards, plan.types, strict=True)).items():
        at = entries.index(wildcard)
        for bound, step in ((wildcard.low, -1), (wildcard.high, 1)):
            if bound and isinstance(bound.guess, int | float) and bound.guess + step in type_:
                yield Shape.of([*entries[:at], fixed(bound.guess + step), *entries[at:]])


def with_a_text_too_long(plan: Plan) -> Iterator[Shape]:
    """Type one character more than a string holds, since Pascal cuts it and a script may not."""
    entries = plan.shape.entries
    places = [at for at, entry in enumerate(entries) if isinstance(entry, Wildcard)]
    for type_, at in dict(zip(plan.types, places, strict=True)).items():
        scale = type_.scale
        if type(scale) is Strings and scale.capacity < LONGEST_SHORT_STRING:
            yield Shape.of([*entries[:at], fixed("x" * (scale.capacity + 1)), *entries[at + 1 :]])


def with_other_replies(feed: Feed) -> Iterator[Shape]:
    """Type each letter of a reply in the other case, and an entry that no menu has before it."""
    entries = feed.shape.entries
    for at, role in enumerate(feed.roles if len(feed.shape.groups) == 1 else ()):
        if role is Role.REPLY and isinstance(reply := entries[at], Fixed):
            yield Shape.of([*entries[:at], Fixed(_NO_ENTRY[reply.text.isdigit()]), *entries[at:]])
            if reply.text.isalpha():
                yield Shape.of([*entries[:at], Fixed(reply.text.swapcase()), *entries[at + 1 :]])


def with_unequal_counts(routine: RoutineSubject, size: int) -> Iterator[Shape]:
    """Make each of several arrays in turn shorter than the others."""
    counts = Extents(routine.parameters, routine.nodes).counts
    for shorter in counts if len(counts) > 1 and size else ():
        yield Shape(tuple(Group((fixed(size - (n is shorter)),), n.name) for n in counts))


def with_unequal_lengths(routine: RoutineSubject, shape: Shape) -> Iterator[Shape]:
    """Do the same for open arrays and linked lists, which have no counts."""
    counted = Extents(routine.parameters, routine.nodes).counts.values()
    forms = {
        own.name: routine.forms.form_of(own) for own in routine.parameters if own not in counted
    }
    names = [name for name in forms if _has_its_own_length(forms[name])]
    for group in shape.groups if names[1:] else ():
        if group.name in names:
            yield Shape((replace(group, entries=group.entries[: -group.width]),))


def _has_its_own_length(form: Form) -> bool:
    return isinstance(form.plain, types.OpenArray | types.DynamicArray) and not form.has_a_count


def with_nils(routine: RoutineSubject) -> Iterator[Shape]:
    """Make one pointer nil, then two, and so on. One that stands for a counted array stays."""
    pointers = (own for own in routine.parameters if isinstance(own.type, types.Pointer))
    names = [own.name for own in pointers if not routine.forms.form_of(own).has_a_count]
    choices = (some for count in range(len(names)) for some in combinations(names, count + 1))
    for chosen in islice(choices, _MOST_CHOICES_OF_NILS):
        yield Shape(tuple(Group((Fixed("nil"),), name) for name in chosen))


def with_inner_ends(routine: RoutineSubject, shape: Shape, taken: list[str]) -> Iterator[Shape]:
    """Move `lo` and `hi` in from the ends of the array, if they are among what the port takes."""
    names = [end.name for end in Extents(routine.parameters, routine.nodes).ends]
    if not names or not {*names} <= {*taken}:
        return
    steps = dict(zip(names, (1, -1), strict=True))
    groups = list(shape.groups)
    for at, group in enumerate(groups):
        if group.name in steps and isinstance(end := group.entries[0], Fixed):
            groups[at] = replace(group, entries=(fixed(int(end.text) + steps[group.name]),))
    yield Shape(tuple(groups))
