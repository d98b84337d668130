"""Guesses the range that a unit's own routines keep each of its private integers in.

It starts from the first values. Whenever a sampled call leaves a range, the range is widened to
the next number that the source names. So the top of a stack stays in 0..Max, and a counter gets its
whole type.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from tornei.errors import TorneiError
from tornei.infer.plans import make_plan
from tornei.inputs.shapes import Group, Shape, Wildcard, fixed
from tornei.ir import types
from tornei.ir.symbols import Variable
from tornei.sampling.sampler import Sampler
from tornei.subjects.pascal.routines import RoutineRunner, RoutineSubject

_SAMPLES = 200  # Of each routine, in each round.
_ROUNDS = 8  # After these, a range that still grows gets the end of its type.

Ranges = dict[Variable, types.Bounds]


def usual_ranges(subject: RoutineSubject, variables: list[Variable]) -> Ranges:
    """Return the ranges that are narrower than their types."""
    whole = {v: v.type.bounds for v in variables if isinstance(v.type, types.Integer)}
    writers = [
        subject.twin(routine, subject.given_state)
        for routine in subject.public_routines
        if not whole.keys().isdisjoint(subject.state.written(routine))
    ]
    try:
        ranges = _closed(subject, writers, whole)
    except TorneiError:  # Of a routine that cannot be called, nothing is known.
        return {}
    return {own: bounds for own, bounds in ranges.items() if not types.within(whole[own], bounds)}


def _closed(subject: RoutineSubject, writers: list[RoutineSubject], whole: Ranges) -> Ranges:
    runners = [own.runner(make_plan([own], Shape(()))) for own in (subject, *writers)]
    unit = cast(RoutineRunner, runners[0]).initialised()
    ranges = {variable: (unit.get(variable),) * 2 for variable in whole}
    numbers = {c for runner in runners for c in runner.constants() if type(c) is int}
    landmarks = {number + step for number in numbers for step in (-1, 0, 1)}
    before, rounds = Ranges(), 0
    while ranges != before:
        before, rounds = dict(ranges), rounds + 1
        ends = landmarks if rounds <= _ROUNDS else set()
        for variable, value in (seen for own in writers for seen in _left_by(own, before)):
            (low, high), (least, most) = ranges[variable], whole[variable]
            if value < low:
                low = max((end for end in ends if least <= end <= value), default=min(least, low))
            if value > high:
                high = min((end for end in ends if value <= end <= most), default=max(most, high))
            ranges[variable] = low, high
    return ranges


def as_groups(ranges: Ranges) -> tuple[Group, ...]:
    wildcards = {own: Wildcard(fixed(low), fixed(high)) for own, (low, high) in ranges.items()}
    return tuple(Group((wildcard,), own.name) for own, wildcard in wildcards.items())


def _left_by(writer: RoutineSubject, ranges: Ranges) -> Iterator[tuple[Variable, int]]:
    """Yield the values that sampled calls leave, when they start within the ranges."""
    plan = make_plan([writer], Shape(as_groups(ranges)))
    assert plan.call
    names = tuple(variable.name for variable in ranges)
    runner = writer.runner(replace(plan, call=replace(plan.call, shared_globals=names)))
    runner.step_limit //= 30
    for case in Sampler(plan.domains, runner.constants(), plan.seed).new_cases(_SAMPLES):
        yield from zip(ranges, runner.run(case).globals or (), strict=False)
