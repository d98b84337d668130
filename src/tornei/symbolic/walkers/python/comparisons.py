"""Python's comparisons and its tests of truth, on any kind of value."""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Callable
from enum import Enum
from functools import partial
from types import NoneType

from tornei.runtime.memory import Tracked
from tornei.symbolic.model import floats
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.text import as_text
from tornei.symbolic.model.values import (
    Choice,
    Truth,
    Unmodelled,
    Value,
    is_integer,
    number,
    options_of,
)
from tornei.symbolic.terms.logic import all_of, and_, any_of, equal, if_, less, nonzero, not_
from tornei.symbolic.terms.term import Expr, Term
from tornei.symbolic.walkers.python import containers
from tornei.symbolic.walkers.python.frames import Frame
from tornei.symbolic.walkers.python.models import StandIn
from tornei.symbolic.walkers.python.objects import (
    SEQUENCES,
    Closure,
    Heap,
    Instance,
    Method,
    Object,
    special_methods,
)

_NOT_FOLLOWED = "compares values of a kind that is not followed"
_BUILT_IN = (int, float, str, bytes, NoneType, tuple, list, dict, set, frozenset)


def is_boolean(value: Value) -> bool:
    return isinstance(value, bool | Truth)


def is_true(frame: Frame, value: Value) -> Expr:
    if isinstance(value, Choice):
        holds: Expr = frame.machine.split(value, partial(is_true, frame))
        return holds
    if isinstance(value, Term | Truth):
        return nonzero(number(value))
    if isinstance(value, floats.Real):
        return floats.compared("!=", value, floats.as_real(0))
    if isinstance(value, Closure | Method):
        return 1
    if isinstance(value, Instance) and not _has_own_truth(value.kind):
        return 1
    return (
        nonzero(containers.length(frame, value)) if isinstance(value, Tracked) else int(bool(value))
    )


def _has_own_truth(kind: type) -> bool:
    return hasattr(kind, "__bool__") or hasattr(kind, "__len__") or issubclass(kind, StandIn)


def compared(frame: Frame, sign: type[ast.cmpop], a: Value, b: Value) -> Expr:
    match sign:
        case ast.Eq | ast.NotEq if floats.is_real(a) and floats.is_real(b):
            holds = floats.compared("==", floats.as_real(a), floats.as_real(b))
        case ast.Eq | ast.NotEq:
            holds = are_equal(frame.heap, a, b)
        case ast.Is | ast.IsNot:
            holds = are_identical(a, b)
        case ast.In | ast.NotIn:
            holds = containers.contains(frame, b, a)
        case _:
            a, b = (b, a) if sign in (ast.Gt, ast.GtE) else (a, b)
            is_less = partial(_is_less, frame.heap, or_equal=sign in (ast.LtE, ast.GtE))
            holds = containers.with_options(frame, is_less, a, b)
    return not_(holds) if sign in (ast.NotEq, ast.IsNot, ast.NotIn) else holds


def _for_options(test: Callable[[Value, Value], Expr], a: Value, b: Value) -> Expr:
    return any_of(and_(p, q, test(x, y)) for p, x in options_of(a) for q, y in options_of(b))


def are_identical(a: Value, b: Value) -> Expr:
    if isinstance(a, Choice) or isinstance(b, Choice):
        return _for_options(are_identical, a, b)
    if is_boolean(a) and is_boolean(b):
        return equal(number(a), number(b))
    unique = NoneType, bool, Truth, Enum, type, Object, Instance
    if not any(isinstance(side, unique) or type(side) is object for side in (a, b)):
        raise Unmodelled("uses `is` on values that may or may not be one object")
    return int(a is b)


def are_equal(heap: Heap, a: Value, b: Value) -> Expr:
    """Compare as a container does its members, which takes an object as equal to itself."""
    if type(a) is type(b) and type(a) in (int, str):
        return int(a == b)
    same = partial(are_equal, heap)
    if isinstance(a, Choice) or isinstance(b, Choice):
        return _for_options(same, a, b)
    if _has_own_equality(a) or _has_own_equality(b):
        raise Unmodelled(_NOT_FOLLOWED)
    if _are_numbers(a, b):
        return _are_equal_numbers(heap, a, b)
    if containers.is_set(a) and containers.is_set(b):
        ours, theirs = containers.members(heap, a), containers.members(heap, b)
        return and_(ours.is_within(theirs, same), theirs.is_within(ours, same))
    kind, other = containers.kind_of(a), containers.kind_of(b)
    if kind is not other:
        return _of_two_kinds(a, b, kind, other)
    if kind in (str, bytes):
        return texts.are_equal(as_text(a), as_text(b))
    if isinstance(a, tuple):
        return all_of(map(same, a, b)) if len(a) == len(b) else 0
    if kind in SEQUENCES:
        return same(heap.contents(a), heap.contents(b))
    if isinstance(a, Instance):
        return _are_equal_instances(heap, a, b)
    if isinstance(a, Tracked) or isinstance(b, Tracked):
        raise Unmodelled(_NOT_FOLLOWED)
    return int(a == b)


def _are_equal_numbers(heap: Heap, a: Value, b: Value) -> Expr:
    if is_integer(a) and is_integer(b):
        return equal(number(a), number(b))
    sides = floats.to_compare(a), floats.to_compare(b)
    heap.machine.leave_open(all_of(map(floats.is_nan, sides)), "may look for a NaN in a container")
    return floats.compared("==", *sides)


def _has_own_equality(value: Value) -> bool:
    if not isinstance(value, Instance | Enum):
        return False
    kind = containers.kind_of(value)
    own = special_methods(kind)
    return "ne" in own or ("eq" in own and not containers.is_generated(kind.__eq__))


def _are_numbers(*values: Value) -> bool:
    return all(is_integer(value) or floats.is_real(value) for value in values)


def _of_two_kinds(a: Value, b: Value, *kinds: type) -> Expr:
    if not isinstance(a, Tracked | tuple) and not isinstance(b, Tracked | tuple):
        return int(a == b)
    if isinstance(a, tuple) and isinstance(b, tuple):
        raise Unmodelled(_NOT_FOLLOWED)
    is_known = all(
        kind in (*_BUILT_IN, bool)
        or (issubclass(kind, Enum) and (issubclass(kind, int) or not issubclass(kind, _BUILT_IN)))
        for kind in kinds
    )
    if not is_known and None not in (a, b):
        raise Unmodelled(_NOT_FOLLOWED)
    return 0


def _are_equal_instances(heap: Heap, a: Instance, b: Instance) -> Expr:
    method: object = a.kind.__eq__
    if method is object.__eq__ and not issubclass(a.kind, StandIn):
        return int(a is b)
    if not dataclasses.is_dataclass(a.kind) or not containers.is_generated(method):
        raise Unmodelled(_NOT_FOLLOWED)
    names = [field.name for field in dataclasses.fields(a.kind) if field.compare]
    return all_of(are_equal(heap, heap.field(a, name), heap.field(b, name)) for name in names)


def _is_less(heap: Heap, a: Value, b: Value, *, or_equal: bool) -> Expr:
    if isinstance(a, Choice) or isinstance(b, Choice):
        return _for_options(partial(_is_less, heap, or_equal=or_equal), a, b)
    if _are_numbers(a, b) and is_integer(a) and is_integer(b):
        return not_(less(number(b), number(a))) if or_equal else less(number(a), number(b))
    if _are_numbers(a, b):
        return floats.compared("<=" if or_equal else "<", *map(floats.to_compare, (a, b)))
    if containers.is_set(a) and containers.is_set(b):
        ours, theirs = containers.members(heap, a), containers.members(heap, b)
        same = partial(are_equal, heap)
        return and_(ours.is_within(theirs, same), or_equal or not_(theirs.is_within(ours, same)))
    kind = containers.kind_of(a)
    if kind is containers.kind_of(b) and kind in (str, bytes):
        x, y = as_text(a), as_text(b)
        return not_(texts.is_before(y, x)) if or_equal else texts.is_before(x, y)
    if kind is containers.kind_of(b) and kind is list:
        return _is_less(heap, heap.contents(a), heap.contents(b), or_equal=or_equal)
    if type(a) is not tuple or type(b) is not tuple:
        raise Unmodelled(_NOT_FOLLOWED)
    holds: Expr = int(len(a) < len(b) + or_equal)
    for x, y in reversed(list(zip(a, b, strict=False))):
        holds = if_(are_equal(heap, x, y), holds, _is_less(heap, x, y, or_equal=False))
    return holds
