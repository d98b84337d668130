"""Indexing, slicing, membership and iteration, on Python's strings and containers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import EnumType
from functools import partial
from itertools import count, zip_longest

from tornei.program.values import Record
from tornei.runtime.memory import Tracked
from tornei.symbolic.model import floats, loops
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.machine import MOST_CASES, Junction
from tornei.symbolic.model.sets import Members
from tornei.symbolic.model.text import Text, as_text, is_text
from tornei.symbolic.model.values import (
    Choice,
    Truth,
    Unmodelled,
    Value,
    first_of,
    is_integer,
    mapped,
    number,
    options_of,
    select,
    updated,
)
from tornei.symbolic.terms.arithmetic import remainder
from tornei.symbolic.terms.linear import add, subtract
from tornei.symbolic.terms.logic import (
    and_,
    any_of,
    clamped,
    equal,
    if_,
    less,
    nonzero,
    not_,
    within,
)
from tornei.symbolic.terms.term import Expr, Term, bounds
from tornei.symbolic.walkers.python import calls, comparisons, string_models
from tornei.symbolic.walkers.python.frames import Frame
from tornei.symbolic.walkers.python.objects import (
    SEQUENCES,
    Cursor,
    Generator,
    Heap,
    Instance,
    Object,
    Range,
)

Consumer = Callable[[Value], None]

_KINDS: dict[type, type] = {
    Term: int,
    Truth: bool,
    floats.Real: float,
    Members: frozenset,
    Range: range,
}
_MAPPINGS = (dict, Record)
_PAST_ANY_END = 1 << 30


def kind_of(value: Value) -> type:
    """Return the class that a value has in a real run."""
    if isinstance(value, Object | Instance) or (isinstance(value, Tracked) and is_text(value)):
        return value.kind  # type: ignore[attr-defined,no-any-return]
    return (
        str if is_text(value) and isinstance(value, str) else _KINDS.get(type(value), type(value))
    )


def is_generated(method: object) -> bool:
    """Tell whether `dataclasses` wrote this method."""
    code = getattr(getattr(method, "__wrapped__", method), "__code__", None)
    return code is not None and code.co_filename.startswith("<")


def is_set(value: Value) -> bool:
    return kind_of(value) in (set, frozenset)


def may_be_an_iterator(value: Value) -> bool:
    return any(isinstance(option, Generator | Cursor) for _, option in options_of(value))


def members(heap: Heap, value: Value) -> Members:
    contents = heap.contents(value)
    return contents if isinstance(contents, Members) else Members.of(contents)


def has_objects(value: Value) -> bool:
    """Tell whether a value is, or holds, something that can be changed."""
    return any(
        any(map(has_objects, option))
        if isinstance(option, tuple)
        else isinstance(option, Object | Instance | Generator | Cursor)
        for _, option in options_of(value)
    )


def mixes_numbers(values: Iterable[Value]) -> bool:
    """Tell whether two of these may be equal and yet of different classes, as 1 and True are."""
    options = [option for value in values for _, option in options_of(value)]
    kinds = {kind for kind in map(kind_of, options) if issubclass(kind, int | float)}
    columns = zip_longest(*(option for option in options if isinstance(option, tuple)))
    return len(kinds) > 1 or any(map(mixes_numbers, columns))


def _hashed(value: Value) -> Value:
    if has_objects(value):
        raise Unmodelled("uses an object as a key, or as a member of a set")
    return value


def set_of(value: Value) -> Members:
    return Members.of([_hashed(value)])


def with_options(
    frame: Frame, action: Callable[[Value, Value], Value], a: Value, b: Value
) -> Value:
    """Do an action on each pair of options. Lists are first made one, or they would multiply."""
    split = frame.machine.split
    return split(_as_one(frame, a), lambda x: split(_as_one(frame, b), partial(action, x)))


def _as_one(frame: Frame, value: Value) -> Value:
    if isinstance(value, Choice) and all(kind_of(option) is list for _, option in value.options):
        return frame.heap.new(list, frame.heap.contents(value))
    return value


def concatenated(first: Value, second: Value) -> Value:
    return mapped(lambda a: mapped(lambda b: (*a, *b), second), first)


def _as_range(value: Value) -> Value:
    if type(value) is not range:
        return value
    return Range(value.start, max(-((value.start - value.stop) // value.step), 0), value.step)


def length(frame: Frame, value: Value) -> Expr:
    contents = _as_range(frame.heap.contents(value))
    if isinstance(contents, Choice):
        return first_of([(test, length(frame, option)) for test, option in contents.options])  # type: ignore[no-any-return]
    if is_text(contents):
        return as_text(contents).length
    if isinstance(contents, Members):
        return add(
            *(test for test, _ in contents.distinct(partial(comparisons.are_equal, frame.heap)))
        )
    if isinstance(contents, Range):
        return contents.length
    if isinstance(contents, tuple | frozenset | EnumType):
        return len(contents)
    raise Unmodelled("takes the length of something that is not followed")


def _position(frame: Frame, index: Value, count_: Expr) -> Expr:
    at = number(index)
    frame.machine.stop_if(not_(and_(less(at, count_), not_(less(add(at, count_), 0)))), IndexError)
    return if_(less(at, 0), add(at, count_), at)


def _ends(key: slice, count_: Expr) -> tuple[Expr, Expr]:
    def end(given: Value, default: Expr) -> Expr:
        if given is None:
            return default
        at = number(given)
        return clamped(if_(less(at, 0), add(at, count_), at), 0, count_)

    return end(key.start, 0), end(key.stop, count_)


def item(frame: Frame, whole: Value, key: Value) -> Value:
    if isinstance(whole, Choice) or isinstance(key, Choice):
        return frame.machine.split(
            whole, lambda one: frame.machine.split(key, partial(item, frame, one))
        )
    kind, contents = kind_of(whole), _as_range(frame.heap.contents(whole))
    if kind in _MAPPINGS:
        return frame.machine.split(contents, partial(_looked_up, frame, key))
    if is_text(whole):
        return _of_text(frame, as_text(whole), key)
    if isinstance(contents, Range) and not isinstance(key, slice):
        return loops.nth(contents.start, contents.step, _position(frame, key, contents.length))
    if not isinstance(whole, tuple) and kind not in SEQUENCES:
        return calls.call(frame, calls.attribute(frame, whole, "__getitem__"), [key])
    if isinstance(key, slice):
        part = frame.machine.split(
            contents, lambda parts: _with_plain_slice(frame, key, len(parts), parts.__getitem__)
        )
        return frame.heap.new(kind, part) if kind in SEQUENCES else part
    at = _position(frame, key, length(frame, contents))
    return first_of(
        [(test, select(parts, at)) for test, parts in options_of(contents) if parts] or [(1, None)]
    )


def _with_plain_slice(
    frame: Frame, key: slice, count_: int, action: Callable[[slice], Value]
) -> Value:
    """Do an action on each slice of plain numbers that this one may be."""

    def end(given: Value, go_on: Callable[[int | None], Value]) -> Value:
        if given is None:
            return go_on(None)
        return frame.machine.each_value(clamped(number(given), -count_ - 1, count_), go_on)

    if isinstance(key.step, Tracked) or key.step == 0:
        raise Unmodelled("slices with a step that is not followed")
    return end(
        key.start, lambda start: end(key.stop, lambda stop: action(slice(start, stop, key.step)))
    )


def _of_text(frame: Frame, text: Text, key: Value) -> Value:
    if not isinstance(key, slice):
        found = texts.character(text, _position(frame, key, text.length))
        return found.cells[0] if text.is_bytes else found.value
    if key.step in (None, 1):
        return texts.sliced(text, *_ends(key, text.length)).value
    if (key.start, key.stop, key.step) == (None, None, -1):
        return texts.reversed_text(text).value

    def of_length(count_: int) -> Value:
        def part(plain: slice) -> Value:
            return text.with_cells(len(cells := text.cells[:count_][plain]), cells).value

        return _with_plain_slice(frame, key, count_, part)

    return frame.machine.each_value(text.length, of_length)


def _matches(frame: Frame, key: Value, pairs: tuple[Value, ...]) -> list[Expr]:
    _hashed(key)
    return [comparisons.are_equal(frame.heap, own, key) for own, _ in pairs]


def _looked_up(frame: Frame, key: Value, pairs: tuple[Value, ...]) -> Value:
    tests = _matches(frame, key, pairs)
    frame.machine.stop_if(not_(any_of(tests)), KeyError)
    return first_of([(test, pair[1]) for test, pair in zip(tests, pairs, strict=True) if test != 0])


def new_dict(frame: Frame, pairs: Value) -> Object:
    update(frame, made := frame.heap.new(dict, ()), pairs)
    return made


def update(frame: Frame, table: Object, pairs: Value, /) -> None:
    """Store each pair in a dict as soon as it is taken. The pairs may be those of another dict."""

    def put(pair: Value) -> None:
        if not isinstance(both := collected(frame, pair), tuple) or len(both) != 2:
            raise Unmodelled("makes a dict of something other than pairs")
        set_item(frame, table, *both)

    each(frame, frame.heap.contents(pairs) if kind_of(pairs) in _MAPPINGS else pairs, put)


def append(frame: Frame, whole: Object, value: Value, /) -> None:
    added = fitting(frame, whole.kind, (value,))
    frame.heap.change(whole, lambda parts: concatenated(parts, added))


def set_item(frame: Frame, whole: Value, key: Value, value: Value) -> None:
    if isinstance(whole, Choice) or isinstance(key, Choice):
        frame.machine.split(
            whole, lambda one: frame.machine.split(key, lambda k: set_item(frame, one, k, value))
        )
    elif kind_of(whole) in _MAPPINGS:
        frame.heap.change(whole, partial(_with_pair, frame, key, value))
    elif kind_of(whole) in SEQUENCES and isinstance(key, slice) and key.step is None:
        frame.machine.split(
            fitting(frame, whole.kind, collected(frame, value)), partial(_splice, frame, whole, key)
        )
    elif kind_of(whole) in SEQUENCES:
        (value,) = fitting(frame, whole.kind, (value,))
        at = _position(frame, key, length(frame, whole))
        frame.heap.change(whole, lambda parts: updated(parts, at, lambda _: value))
    else:
        raise Unmodelled("stores in a kind of container that is not followed")


def fitting(frame: Frame, kind: type, values: Value) -> Value:
    """Check the values that go into a container. Only bytes refuse any."""

    def as_bytes(parts: tuple[Value, ...]) -> tuple[Value, ...]:
        frame.machine.stop_if(any_of(not_(within(number(p), 0, 255)) for p in parts), ValueError)
        return tuple(clamped(number(part), 0, 255) for part in parts)

    return frame.machine.split(values, as_bytes) if kind in (bytes, bytearray) else values


def _splice(frame: Frame, whole: Object, key: slice, new: tuple[Value, ...] | None) -> None:
    def spliced(parts: tuple[Value, ...], plain: slice) -> tuple[Value, ...]:
        changed = list(parts)
        changed[plain] = new or ()
        return tuple(changed)

    frame.heap.change(
        whole, lambda parts: _with_plain_slice(frame, key, len(parts), partial(spliced, parts))
    )


def _with_pair(frame: Frame, key: Value, value: Value, pairs: tuple[Value, ...]) -> Value:
    tests = _matches(frame, key, pairs)
    changed = tuple(
        pair if test == 0 else (pair[0], first_of([(test, value), (1, pair[1])]))
        for test, pair in zip(tests, pairs, strict=True)
    )
    return first_of([(any_of(tests), changed), (1, (*pairs, (key, value)))])


def delete(frame: Frame, whole: Value, key: Value) -> None:
    if isinstance(whole, Choice):
        frame.machine.split(whole, lambda one: delete(frame, one, key))
        return
    if kind_of(whole) not in SEQUENCES or (isinstance(key, slice) and key.step is not None):
        raise Unmodelled("uses `del` in a way that is not followed")
    if isinstance(key, slice):
        _splice(frame, whole, key, ())
        return
    at = _position(frame, key, length(frame, whole))
    frame.machine.each_value(
        clamped(at, 0, bounds(length(frame, whole))[1]),
        lambda plain: _splice(frame, whole, slice(plain, plain + 1), ()),
    )


def contains(frame: Frame, whole: Value, value: Value) -> Expr:
    contents = _as_range(frame.heap.contents(whole))
    if isinstance(whole, Choice):
        return frame.machine.split(whole, lambda one: contains(frame, one, value))  # type: ignore[no-any-return]
    if kind_of(whole) is bytearray:
        return contains(frame, calls.call(frame, bytes, [whole]), value)
    if is_text(whole):
        return _is_in_text(frame, as_text(whole), value)
    if isinstance(contents, Range) and is_integer(value):
        offset = subtract(number(value), contents.start)
        reach = loops.nth(0, contents.step, subtract(contents.length, 1))
        is_inside = within(offset, *((0, reach) if contents.step > 0 else (reach, 0)))
        return and_(less(0, contents.length), is_inside, equal(remainder(offset, contents.step), 0))
    if kind_of(whole) in _MAPPINGS:
        return mapped(lambda pairs: any_of(_matches(frame, value, pairs)), contents)  # type: ignore[no-any-return]
    if not is_set(whole) and not isinstance(whole, tuple) and kind_of(whole) not in SEQUENCES:
        raise Unmodelled("uses `in` on something that is not followed")
    same, value = (
        partial(comparisons.are_equal, frame.heap),
        _hashed(value) if is_set(whole) else value,
    )
    return mapped(lambda some: members(frame.heap, some).has(value, same), contents)  # type: ignore[no-any-return]


def _is_in_text(frame: Frame, text: Text, value: Value) -> Expr:
    if text.is_bytes and is_integer(value):
        value = texts.of_codes(fitting(frame, bytes, (value,)), is_bytes=True)
    if is_text(value) and (part := as_text(value)).length == 1:
        text, part = texts.in_one_page(text, part)
        return not_(texts.is_all(text, lambda cell: not_(equal(cell, part.cells[0]))))
    return not_(less(calls.call(frame, string_models.find, [text, value]), 0))


def new_generator(frame: Frame, run: Callable[[Consumer], None], given: Iterable[Value]) -> Value:
    """Make a generator. A real one may be bound at once to the size of a dict that it is given."""
    sources = [option for value in given for _, option in options_of(value)]
    tables = frame.heap.basis_in(source for source in sources if kind_of(source) in _MAPPINGS)
    for source in sources:
        tables |= source.tables if isinstance(source, Generator) else {}
    return Generator(run, frame.heap.unused(), tables)


def each(frame: Frame, values: Value, consumer: Consumer) -> None:
    """Walk a loop over some values."""
    machine, values = frame.machine, _as_range(values)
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
        case Object(kind=kind) if kind in _MAPPINGS:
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
                if is_set(values)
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
        has_grown = not_(equal(length(frame, before), length(frame, now)))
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
        return item(frame, cursor.sequence, at)

    def end() -> Value:
        if isinstance(cursor.sequence, Object):  # It stays at its end, though the list may grow.
            frame.machine[cursor.position] = _PAST_ANY_END
        return at_the_end()

    at = frame.machine[cursor.position]
    frame.machine.leave_open(less(at, 0), "uses an iterator that is also in use elsewhere")
    return frame.machine.branch(less(at, length(frame, cursor.sequence)), take, end)


def collected(frame: Frame, values: Value, most: int | None = None) -> Value:
    """Return the tuple of some values, or a choice of tuples if their number is not known.

    An iterator fails, as it does when it is unpacked, as soon as it gives more than the `most`.
    """
    if all(isinstance(one, tuple) or kind_of(one) in SEQUENCES for _, one in options_of(values)):
        return mapped(tuple, frame.heap.contents(values))
    machine, cell = frame.machine, frame.machine.new(())

    def add_one(value: Value) -> None:
        if most is not None:
            machine.stop_if(equal(length(frame, machine[cell]), most), ValueError)
        machine[cell] = concatenated(machine[cell], (value,))

    each(frame, values, add_one)
    return machine.path.store.pop(cell)


def in_any_order(frame: Frame, values: Value) -> Value:
    """Give the members of a set as a generator, to a function that does not mind their order."""
    if not is_set(values):
        return values
    distinct = members(frame.heap, values).distinct(partial(comparisons.are_equal, frame.heap))
    if any(is_set(option) for _, member in distinct for _, option in options_of(member)):
        raise Unmodelled("loops over a set of sets, of which none need be the largest")

    def run(consumer: Consumer) -> None:
        for test, member in distinct:
            frame.machine.branch(test, partial(consumer, member))

    return Generator(run, frame.heap.unused())
