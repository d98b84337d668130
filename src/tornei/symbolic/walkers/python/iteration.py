"""Walks loops over Python's strings, containers, iterators and generators."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import EnumType
from functools import partial
from itertools import count

from tornei.symbolic.model import loops
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.machine import MOST_CASES, Junction
from tornei.symbolic.model.text import as_text, is_text
from tornei.symbolic.model.values import (
    Choice,
    Unmodelled,
    Value,
    first_of,
    mapped,
    options_of,
)
from tornei.symbolic.terms.linear import add
from tornei.symbolic.terms.logic import (
    any_of,
    equal,
    less,
    nonzero,
    not_,
)
from tornei.symbolic.walkers.python import comparisons, containers
from tornei.symbolic.walkers.python.frames import Frame
from tornei.symbolic.walkers.python.objects import (
    SEQUENCES,
    Cursor,
    Generator,
    Object,
    Range,
)

Consumer = Callable[[Value], None]

_PAST_ANY_END = 1 << 30


def new_generator(frame: Frame, run: Callable[[Consumer], None], given: Iterable[Value]) -> Value:
    """Make a generator. A real one may be bound at once to the size of a dict that it is given."""
    sources = [option for value in given for _, option in options_of(value)]
    tables = frame.heap.basis_in(
        source for source in sources if containers.kind_of(source) in containers.MAPPINGS
    )
    for source in sources:
        tables |= source.tables if isinstance(source, Generator) else {}
    return Generator(run, frame.heap.unused(), tables)


def each(frame: Frame, values: Value, consumer: Consumer) -> None:
    """Walk a loop over some values."""
    machine, values = frame.machine, containers.as_range(values)
    few = loops.FEW_PASSES if frame.file else MOST_CASES
    match values:
        case Choice():
            machine.split(_as_one_sequence(frame, values), lambda one: each(frame, one, consumer))
        case Generator(run, is_used, tables):
            machine.leave_open(nonzero(machine[is_used]), "uses a generator for a second time")
            machine[is_used] = 1
            for cell, before in tables.items():
                _require_same_size(frame, before, machine[cell])
            run(consumer)
        case Range(start, passes, step):
            loops.count_up(
                machine, passes, lambda done, _: consumer(loops.nth(start, step, done)), few
            )
        case Cursor():
            loops.repeat(
                machine,
                lambda end: consumer(advance(frame, values, partial(machine.jump, end))),
                is_short=True,
            )
        case tuple() | EnumType():
            for value in values:
                consumer(frame.heap.imported(value) if isinstance(values, EnumType) else value)
        case Object(kind=kind) if kind in SEQUENCES:  # It may change while the loop runs.
            _by_position(frame, values, consumer)
        case Object(kind=kind) if kind in containers.MAPPINGS:
            _by_key(frame, values, consumer)
        case _ if is_text(values):
            text = as_text(values)
            parts = (
                (lambda at: texts.character(text, at).cells[0])
                if text.is_bytes
                else (lambda at: texts.character(text, at).value)
            )
            loops.count_up(machine, text.length, lambda done, _: consumer(parts(done)), few)
        case _:
            raise Unmodelled(
                "loops over a set"
                if containers.is_set(values)
                else "loops over something that is not followed"
            )


def _as_one_sequence(frame: Frame, values: Choice) -> Value:
    """Take tuples of several lengths as one list, so that a loop over them is walked once."""
    are_tuples = all(isinstance(option, tuple) for _, option in values.options)
    return frame.heap.new(list, values) if are_tuples else values


def _by_key(frame: Frame, table: Object, consumer: Consumer) -> None:
    before = frame.heap.contents(table)

    def one_pass(key: Value) -> None:
        consumer(key)
        _require_same_size(frame, before, frame.heap.contents(table))

    each(frame, mapped(lambda pairs: tuple(key for key, _ in pairs), before), one_pass)


def _require_same_size(frame: Frame, before: Value, now: Value) -> None:
    if now is not before:
        has_grown = not_(equal(containers.length(frame, before), containers.length(frame, now)))
        frame.machine.leave_open(has_grown, "changes a dict that an iterator is still using")


def _by_position(frame: Frame, values: Object, consumer: Consumer) -> None:
    machine, positions = frame.machine, count()

    def one_pass(end: Junction) -> None:
        at, contents = next(positions), frame.heap.contents(values)
        longer = [(test, parts[at]) for test, parts in options_of(contents) if len(parts) > at]
        is_left = not_(any_of(test for test, parts in options_of(contents) if len(parts) <= at))
        machine.branch(not_(is_left) if longer else 1, partial(machine.jump, end))
        consumer(first_of(longer))

    loops.repeat(machine, one_pass, is_short=True)


def advance(frame: Frame, cursor: Cursor, at_the_end: Callable[[], Value]) -> Value:
    def take() -> Value:
        frame.machine[cursor.position] = add(at, 1)
        return containers.item(frame, cursor.sequence, at)

    def end() -> Value:
        if isinstance(cursor.sequence, Object):  # It stays at its end, though the list may grow.
            frame.machine[cursor.position] = _PAST_ANY_END
        return at_the_end()

    at = frame.machine[cursor.position]
    frame.machine.leave_open(less(at, 0), "uses an iterator that is also in use elsewhere")
    return frame.machine.branch(less(at, containers.length(frame, cursor.sequence)), take, end)


def collected(frame: Frame, values: Value, most: int | None = None) -> Value:
    """Return the tuple of some values, or a choice of tuples if their number is not known.

    An iterator fails, as it does when it is unpacked, as soon as it gives more than the `most`.
    """
    if all(
        isinstance(one, tuple) or containers.kind_of(one) in SEQUENCES
        for _, one in options_of(values)
    ):
        return mapped(tuple, frame.heap.contents(values))
    machine, cell = frame.machine, frame.machine.new(())

    def add_one(value: Value) -> None:
        if most is not None:
            machine.stop_if(equal(containers.length(frame, machine[cell]), most), ValueError)
        machine[cell] = containers.concatenated(machine[cell], (value,))

    each(frame, values, add_one)
    return machine.path.store.pop(cell)


def in_any_order(frame: Frame, values: Value) -> Value:
    """Give the members of a set as a generator, to a function that does not mind their order."""
    if not containers.is_set(values):
        return values
    distinct = containers.members(frame.heap, values).distinct(
        partial(comparisons.are_equal, frame.heap)
    )
    if any(containers.is_set(option) for _, member in distinct for _, option in options_of(member)):
        raise Unmodelled("loops over a set of sets, of which none need be the largest")

    def run(consumer: Consumer) -> None:
        for test, member in distinct:
            frame.machine.branch(test, partial(consumer, member))

    return Generator(run, frame.heap.unused())
