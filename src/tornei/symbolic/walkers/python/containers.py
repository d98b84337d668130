"""Indexing, slicing and membership, on Python's strings and containers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import EnumType
from functools import partial
from itertools import zip_longest

from tornei.program.values import Record
from tornei.runtime.memory import Tracked
from tornei.symbolic.model import floats, loops
from tornei.symbolic.model import text as texts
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
    not_,
    within,
)
from tornei.symbolic.terms.term import Expr, Term, bounds
from tornei.symbolic.walkers.python import calls, comparisons, iteration, string_models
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

_KINDS: dict[type, type] = {
    Term: int,
    Truth: bool,
    floats.Real: float,
    Members: frozenset,
    Range: range,
}
MAPPINGS = (dict, Record)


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


def as_range(value: Value) -> Value:
    if type(value) is not range:
        return value
    return Range(value.start, max(-((value.start - value.stop) // value.step), 0), value.step)


def length(frame: Frame, value: Value) -> Expr:
    contents = as_range(frame.heap.contents(value))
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
    kind, contents = kind_of(whole), as_range(frame.heap.contents(whole))
    if kind in MAPPINGS:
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
        if not isinstance(both := iteration.collected(frame, pair), tuple) or len(both) != 2:
            raise Unmodelled("makes a dict of something other than pairs")
        set_item(frame, table, *both)

    iteration.each(frame, frame.heap.contents(pairs) if kind_of(pairs) in MAPPINGS else pairs, put)


def append(frame: Frame, whole: Object, value: Value, /) -> None:
    added = fitting(frame, whole.kind, (value,))
    frame.heap.change(whole, lambda parts: concatenated(parts, added))


def set_item(frame: Frame, whole: Value, key: Value, value: Value) -> None:
    if isinstance(whole, Choice) or isinstance(key, Choice):
        frame.machine.split(
            whole, lambda one: frame.machine.split(key, lambda k: set_item(frame, one, k, value))
        )
    elif kind_of(whole) in MAPPINGS:
        frame.heap.change(whole, partial(_with_pair, frame, key, value))
    elif kind_of(whole) in SEQUENCES and isinstance(key, slice) and key.step is None:
        frame.machine.split(
            fitting(frame, whole.kind, iteration.collected(frame, value)),
            partial(_splice, frame, whole, key),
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
    contents = as_range(frame.heap.contents(whole))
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
    if kind_of(whole) in MAPPINGS:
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
