"""The built-ins that work on the model itself. Each takes the frame, and then its own arguments."""

from __future__ import annotations

import ast
import copy
import dataclasses
import functools
import math
import operator
from collections.abc import Callable
from functools import cache, partial

from tornei.program.values import Record
from tornei.runtime.memory import Tracked
from tornei.symbolic.model import floats, spelling
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.floats import Precision
from tornei.symbolic.model.machine import Junction
from tornei.symbolic.model.sets import Members
from tornei.symbolic.model.text import as_text, is_text
from tornei.symbolic.model.values import (
    Unmodelled,
    Value,
    is_integer,
    like,
    mapped,
    number,
    options_of,
    truth,
)
from tornei.symbolic.terms import arithmetic
from tornei.symbolic.terms.linear import add, scaled, subtract
from tornei.symbolic.terms.logic import clamped, larger, less, not_, within
from tornei.symbolic.terms.term import bounds, is_finite
from tornei.symbolic.walkers.python import (
    calls,
    comparisons,
    containers,
    formatting,
    iteration,
    models,
    natives,
    operators,
    snapshots,
)
from tornei.symbolic.walkers.python.frames import Frame, primitive
from tornei.symbolic.walkers.python.objects import (
    Cursor,
    Generator,
    Instance,
    Method,
    Object,
    Range,
)

_ABSENT = object()
_OF_DOUBLES = """
    acos asin atan atan2 cos cosh degrees exp fmod hypot log log10 log2 pow radians sin sinh sqrt
    tan tanh"""


@primitive(len, takes_choices=True)
def _len(frame: Frame, value: Value, /) -> Value:
    return containers.length(frame, value)


@primitive(bool, operator.truth)
def _bool(frame: Frame, value: Value = False, /) -> Value:
    return truth(comparisons.is_true(frame, value))


@primitive(int)
def _int(frame: Frame, value: Value = 0, /, base: Value = 10) -> Value:
    if base == 10 and is_integer(typed := spelling.number_in(value)):
        return number(typed)
    if is_text(value):
        return calls.call(frame, models.parsed, [value, base])
    if base != 10:
        raise Unmodelled("gives `int` a base and no string")
    return operators.to_whole(frame, math.trunc, value)


@primitive(float)
def _float(frame: Frame, value: Value = 0.0, /) -> Value:
    if is_text(value) and (typed := spelling.number_in(value)) is None:
        return natives.call(frame, float, [value])
    if is_integer(value := typed if is_text(value) else value):
        frame.machine.leave_open(
            not_(within(number(value), -(2**999), 2**999)), "may make a float of a huge integer"
        )
        return floats.nearest(number(value))
    is_double = floats.as_real(value).precision is Precision.DOUBLE
    return value if is_double else operators.of_reals(frame, float, value)


@primitive(round)
def _round(frame: Frame, value: Value, ndigits: Value = None) -> Value:
    if ndigits is None:
        return operators.to_whole(frame, round, value)
    if floats.is_real(value) and type(ndigits) is int:
        return operators.of_reals(frame, _rounding(ndigits), value)
    return natives.call(frame, round, [value, ndigits])


@cache
def _rounding(digits: int) -> Callable[[float], float]:
    return lambda value: round(value, digits)


@primitive(abs)
def _abs(frame: Frame, value: Value, /) -> Value:
    if floats.is_real(value):
        return operators.with_sign(abs, value)
    return arithmetic.absolute(operators.unary(frame, ast.UAdd, value))


for _function in (math.trunc, math.floor, math.ceil):
    primitive(_function)(
        lambda frame, x, /, *, _function=_function: operators.to_whole(frame, _function, x)
    )
for _name in _OF_DOUBLES.split():
    primitive(getattr(math, _name))(
        lambda frame, *reals, _name=_name: _of_doubles(frame, getattr(math, _name), *reals)
    )


def _of_doubles(frame: Frame, function: Callable[..., float], *given: Value) -> Value:
    try:
        function(*[0.5] * len(given))
    except TypeError:
        raise Unmodelled(f"passes {function.__name__} the wrong number of values") from None
    return operators.of_reals(frame, function, *given)


@primitive(math.fabs)
def _fabs(frame: Frame, value: Value, /) -> Value:
    return operators.with_sign(abs, _float(frame, floats.as_real(value)))


@primitive(math.modf)
def _modf(frame: Frame, value: Value, /) -> Value:
    return tuple(operators.of_reals(frame, part, value) for part in _PARTS_OF_A_REAL)


_PARTS_OF_A_REAL = (lambda x: math.modf(x)[0], lambda x: math.modf(x)[1])

_SIGNS: dict[object, type[ast.operator]] = {
    operator.add: ast.Add,
    operator.sub: ast.Sub,
    operator.mul: ast.Mult,
    operator.and_: ast.BitAnd,
    operator.or_: ast.BitOr,
    operator.xor: ast.BitXor,
    operator.floordiv: ast.FloorDiv,
    operator.mod: ast.Mod,
    operator.truediv: ast.Div,
}
for _operation, _sign in _SIGNS.items():
    primitive(_operation)(
        lambda frame, a, b, /, *, _sign=_sign: operators.binary(frame, _sign, a, b)
    )


@primitive(models.most_bits)
def _most_bits(frame: Frame, value: Value) -> int:
    if not is_finite(whole := number(value)):
        raise Unmodelled("looks at the bits of a number that has no bound")
    return max(abs(bound).bit_length() for bound in bounds(whole))


@primitive(models.refuse)
def _refuse(frame: Frame, deed: str) -> None:
    raise Unmodelled(deed)


@primitive(models.is_a_set, takes_choices=True)
def _is_a_set(frame: Frame, values: Value) -> bool:
    return any(containers.is_set(option) for _, option in options_of(values))


@primitive(models.in_any_order)
def _in_any_order(frame: Frame, values: Value) -> Value:
    return iteration.in_any_order(frame, values)


@primitive(ord)
def _ord(frame: Frame, character: Value, /) -> Value:
    text = as_text(character)
    frame.machine.stop_if(not_(within(text.length, 1, 1)), TypeError)
    return text.codes[0]


@primitive(chr)
def _chr(frame: Frame, code: Value, /) -> Value:
    frame.machine.leave_open(
        not_(within(number(code), -(2**31), 2**31 - 1)), "may give `chr` a huge number"
    )
    frame.machine.stop_if(not_(within(number(code), 0, texts.LAST_CODE)), ValueError)
    return texts.of_codes([clamped(number(code), 0, texts.LAST_CODE)]).value


@primitive(str)
def _str(frame: Frame, value: Value = "", /) -> Value:
    return formatting.as_str(frame, value)


@primitive(repr)
def _repr(frame: Frame, value: Value, /) -> Value:
    return formatting.converted(frame, value, "r")


@primitive(format)
def _format(frame: Frame, value: Value, specification: Value = "", /) -> Value:
    return formatting.formatted(frame, value, specification)


@primitive(range)
def _range(frame: Frame, first: Value, stop: Value = None, step: Value = 1, /) -> Value:
    start, end = (0, number(first)) if stop is None else (number(first), number(stop))

    def by(stride: int) -> Value:
        frame.machine.stop_if(int(stride == 0), ValueError)
        if isinstance(start, int) and isinstance(end, int):
            return range(start, end, stride)
        distance = scaled(1 if stride > 0 else -1, subtract(end, start))
        passes = arithmetic.quotient(add(distance, abs(stride) - 1), abs(stride))
        return Range(start, larger(passes, 0), stride)

    return frame.machine.each_value(number(step), by)


@primitive(tuple, takes_choices=True)
def _tuple(frame: Frame, values: Value = (), /) -> Value:
    return iteration.collected(frame, values)


@primitive(list, list.copy, takes_choices=True)
def _list(frame: Frame, values: Value = (), /) -> Value:
    return frame.heap.new(list, iteration.collected(frame, values))


def _codes(frame: Frame, values: Value) -> Value:
    if is_integer(values):
        frame.machine.stop_if(less(number(values), 0), ValueError)
        return iteration.collected(frame, operators.binary(frame, ast.Mult, (0,), values))
    if containers.kind_of(values) is str:
        raise Unmodelled("makes bytes of a str without `encode`")
    return containers.fitting(frame, bytes, iteration.collected(frame, values))


@primitive(bytearray)
def _bytearray(frame: Frame, values: Value = (), /) -> Value:
    return frame.heap.new(bytearray, _codes(frame, values))


@primitive(bytes)
def _bytes(frame: Frame, values: Value = (), /) -> Value:
    if containers.kind_of(values) is bytes:
        return values
    return mapped(lambda codes: texts.of_codes(codes, is_bytes=True).value, _codes(frame, values))


@primitive(frozenset)
def _frozenset(frame: Frame, values: Value = (), /) -> Value:
    if containers.is_set(values):
        return containers.members(frame.heap, values)
    machine, cell = frame.machine, frame.machine.new(Members(()))
    iteration.each(
        frame,
        values,
        lambda value: machine.__setitem__(cell, machine[cell].union(containers.set_of(value))),
    )
    return machine.path.store.pop(cell)


@primitive(set, set.copy)
def _set(frame: Frame, values: Value = (), /) -> Value:
    return frame.heap.new(set, _frozenset(frame, values))


@primitive(set.add)
def _add(frame: Frame, whole: Object, value: Value, /) -> None:
    frame.heap.change(whole, lambda members: members.union(containers.set_of(value)))


@primitive(dict)
def _dict(frame: Frame, pairs: Value = (), /, **named: Value) -> Value:
    made = containers.new_dict(frame, pairs)
    for key, value in named.items():
        containers.set_item(frame, made, key, value)
    return made


primitive(dict.update)(containers.update)
primitive(list.append, bytearray.append, takes_choices=True)(containers.append)


@primitive(iter)
def _iter(frame: Frame, values: Value, /) -> Value:
    if isinstance(values, Cursor | Generator):
        return values
    is_keyed = containers.kind_of(values) in (dict, Record) or containers.is_set(values)
    return Cursor(_ahead(frame, values) if is_keyed else values, frame.heap.unused())


@primitive(models.indexable)
def _indexable(frame: Frame, values: Value) -> Value:
    is_sequence = issubclass(containers.kind_of(values), models.SEQUENCES)
    return values if is_sequence else _ahead(frame, values)


@primitive(models.ahead, takes_choices=True)
def _ahead(frame: Frame, values: Value) -> Value:
    machine, deed = frame.machine, "uses an iterator that may"
    collect = partial(iteration.collected, frame, values)
    quietly = partial(snapshots.without_errors, machine, collect, f"{deed} fail")
    taken, basis = snapshots.without_effects(machine, quietly, f"{deed} change something")
    return frame.heap.new(list, taken, basis)


@primitive(next)
def _next(frame: Frame, values: Value, default: Value = _ABSENT, /) -> Value:
    def at_the_end() -> Value:
        if default is _ABSENT:
            frame.machine.stop(StopIteration)
        return default

    if isinstance(values, Cursor):
        return iteration.advance(frame, values, at_the_end)
    if not isinstance(values, Generator):
        raise Unmodelled("uses `next` on something that is not followed")

    def first() -> Value:
        iteration.each(frame, values, partial(frame.machine.jump, found))
        return at_the_end()

    return frame.machine.meeting(found := Junction(), first)


def _class_of(frame: Frame, value: Value) -> type:
    kind = containers.kind_of(value)
    if issubclass(kind, (Tracked, models.StandIn) if frame.file else Tracked) or (
        kind is float and floats.as_real(value).precision is not Precision.DOUBLE
    ):
        raise Unmodelled("asks for the class of a value for which it is not followed")
    return kind


@primitive(isinstance)
def _isinstance(frame: Frame, value: Value, kinds: Value, /) -> bool:
    return issubclass(float if floats.is_real(value) else _class_of(frame, value), kinds)


@primitive(type)
def _type(frame: Frame, value: Value, /) -> type:
    if is_text(value) and as_text(value).has_slack:
        raise Unmodelled("asks for the class of a string that has slack")
    return _class_of(frame, value)


@primitive(copy.deepcopy)
def _deep_copy(frame: Frame, value: Value, /) -> Value:
    seen: set[Value] = set()

    def copied(part: Value) -> Value:
        if isinstance(part, tuple):
            return like(part, (mapped(copied, inner) for inner in part))
        if isinstance(part, Object | Instance):
            if part in seen:
                raise Unmodelled("copies an object that it reaches in two ways")
            seen.add(part)
        return _copy(frame, part, partial(mapped, copied))

    return copied(value)


@primitive(copy.copy)
def _shallow_copy(frame: Frame, value: Value, /) -> Value:
    return _copy(frame, value, lambda part: part)


def _copy(frame: Frame, value: Value, inner: Callable[[Value], Value]) -> Value:
    machine = frame.machine
    if isinstance(value, Object):
        return frame.heap.new(value.kind, inner(frame.heap.contents(value)))
    if containers.may_be_an_iterator(value):
        raise Unmodelled("copies an iterator")
    if not isinstance(value, Instance):
        return value
    if any(
        name.startswith(("__copy", "__deepcopy", "__reduce", "__setstate"))
        for base in value.kind.__mro__[:-1]
        for name in vars(base)
    ):
        raise Unmodelled(f"copies a {value.kind.__name__} in its own way")
    return Instance(
        value.kind, {name: machine.new(inner(machine[cell])) for name, cell in value.fields.items()}
    )


@primitive(dataclasses.replace)
def _replace(frame: Frame, value: Value, /, **changes: Value) -> Value:
    kind = containers.kind_of(value)
    if not dataclasses.is_dataclass(kind) or not all(f.init for f in dataclasses.fields(kind)):
        raise Unmodelled("uses `replace` on a value for which it is not followed")
    names = (field.name for field in dataclasses.fields(kind) if field.name not in changes)
    return calls.call(frame, kind, [], {n: frame.heap.field(value, n) for n in names} | changes)


@primitive(functools.cache, functools.lru_cache)
def _cache(frame: Frame, function: Value = None, *, maxsize: Value = None) -> Value:
    """Decorate a function with a cache. `_cached` checks that this changes no result."""
    is_decorating = not (function is None or is_integer(function))
    return Method(models.cached, function) if is_decorating else functools.cache


@primitive(models.cached, takes_choices=True)
def _cached(frame: Frame, function: Value, *arguments: Value) -> Value:
    machine, deed = frame.machine, "caches a function that depends on more than its arguments"
    basis, earlier = frame.walk.caches.setdefault(function, ({}, {}))
    earlier.setdefault(tuple(map(containers.kind_of, arguments)), arguments)
    if containers.mixes_numbers([*earlier.values(), arguments]):
        raise Unmodelled("caches a function that may get equal numbers of different classes")
    snapshots.require_unchanged(machine, basis, deed)
    call = partial(calls.call, frame, function, arguments)
    value, read = snapshots.without_effects(machine, call, "caches a function that has effects")
    basis.update(read)
    if containers.has_objects((value, *arguments)):
        raise Unmodelled("caches a result that can be changed")
    return value
