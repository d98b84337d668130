"""Finds how long a routine needs its open arrays to be, where a few elements are not enough.

A block of MD5 has 16, and a sort that counts from 1 on bytes that start at 0 needs one to spare.
"""

from bisect import bisect_left
from itertools import islice

from tornei.infer.arguments import Arguments
from tornei.infer.plans import make_plan
from tornei.inputs.plan import USUAL_SIZE
from tornei.inputs.shapes import Group, Shape, Wildcard, fixed
from tornei.ir import types
from tornei.runtime.integers import RANGE_ERROR
from tornei.sampling.patterns import orderly, shuffled
from tornei.subjects.pascal.routines import RoutineSubject

_MOST_SPARE = 256
_LARGER = (6, 11, 25)

Sized = list[tuple[Shape, int]]  # Shapes, each with the length of its arrays.


def needed_lengths(
    subject: RoutineSubject, shape: Shape, arguments: Arguments
) -> tuple[Sized, Sized] | None:
    """Return the inputs to prove and those to sample, or None if the usual ones will do."""
    named = {(group.name or "").lower() for group in shape.groups}
    plain = {own: subject.forms.form_of(own).plain for own in arguments.extents.arrays}
    arrays = {own: type_ for own, type_ in plain.items() if not isinstance(type_, types.Array)}
    counts = [count for count, array in arguments.extents.counts.items() if array in arrays]
    if not arrays or "" in named or any(own.name.lower() in named for own in (*arrays, *counts)):
        return None

    def at(size: int, spare: int) -> tuple[Shape, int]:
        groups = [Group((fixed(size),), count.name) for count in counts]
        for array, type_ in arrays.items():
            values = (size + spare) * _width(type_)
            groups.append(Group((Wildcard(),) * values, array.name, repeated=True))
        return Shape((*shape.groups, *groups)), size + spare

    def overruns(spare: int) -> list[bool]:
        runner = subject.runner(plan := make_plan([subject], at(USUAL_SIZE, spare)[0]))
        cases = [*orderly(plan.domains), *islice(shuffled(plan.domains, 0), 3)]
        return [runner.run(case).error_code == RANGE_ERROR for case in cases]

    # A typed array has a High, so a routine that only sometimes goes past it has no other need.
    is_short = any if arguments.extents.buffers else all
    if not is_short(overruns(0)) or is_short(overruns(_MOST_SPARE)):
        return None
    spare = bisect_left(range(_MOST_SPARE), True, key=lambda spare: not is_short(overruns(spare)))
    small = range(USUAL_SIZE + 1) if counts else [USUAL_SIZE]
    return [at(size, spare) for size in small], [at(size, spare) for size in _LARGER]


def _width(array: types.Type) -> int:
    """Count the `?`s of one element. One stands for a whole record."""
    element = getattr(array, "element", array)
    return element.length * _width(element) if isinstance(element, types.Array) else 1
