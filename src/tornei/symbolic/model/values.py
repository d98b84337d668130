"""The values of a walk, and how the values of two branches merge into one.

A value that does not depend on the input is an ordinary Python one. An integer that does is a term,
and the classes here stand for the other kinds. Nothing is changed in place: an array is a tuple.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self, TypeAlias

from tornei.runtime.memory import Tracked
from tornei.symbolic.terms.arithmetic import look_up, quotient, remainder
from tornei.symbolic.terms.linear import add, subtract
from tornei.symbolic.terms.logic import equal, if_
from tornei.symbolic.terms.term import Expr, Term, bounds, charge

# Which kind it is depends on the code that is walked, and not on ours.
Value: TypeAlias = Any
Blend = Callable[[Expr, Expr], Expr]  # It makes one term of two that are in the same position.

_FEW_ENTRIES = 4
_FEW_SHIFTS = 24


class Unmodelled(Exception):
    """The code does something that has no model. The argument says what, as in "uses X"."""


class Symbolic(Tracked):
    """A value that is built of terms. As a Tracked, it passes untouched through conversions."""

    @property
    def kind(self) -> type:
        """Values of one kind can be blended."""
        return type(self)

    @abstractmethod
    def blended(self, other: Self, blend: Blend) -> Value:
        """Return the value of which each term is made from that of these two."""

    def __bool__(self) -> bool:
        raise Unmodelled("tests a value in a way that cannot be followed")


@dataclass(frozen=True, eq=False)
class Truth(Symbolic):
    term: Expr

    def blended(self, other: Truth, blend: Blend) -> Value:
        return truth(blend(self.term, other.term))


def truth(term: Expr) -> Truth | bool:
    return Truth(term) if isinstance(term, Term) else bool(term)


def is_integer(value: Value) -> bool:
    return isinstance(value, int | Term | Truth)


def number(value: Value) -> Expr:
    """Return the term of an integer, a Boolean or a member of an IntEnum."""
    if isinstance(value, Term):
        return value
    if isinstance(value, Truth):
        return value.term
    if isinstance(value, int):
        return int(value)
    raise Unmodelled("uses something else where an integer is due")


@dataclass(frozen=True, eq=False)
class Choice(Tracked):
    """One of several values that cannot be blended. On each input just one condition holds."""

    options: tuple[tuple[Expr, Value], ...]


def options_of(value: Value) -> Iterable[tuple[Expr, Value]]:
    return value.options if isinstance(value, Choice) else ((1, value),)


def mapped(function: Callable[[Value], Value], value: Value) -> Value:
    """Apply a function that has no effects to each option of a value."""
    return first_of([(condition, function(option)) for condition, option in options_of(value)])


def first_of(options: Sequence[tuple[Expr, Value]]) -> Value:
    """Return the value of the first option whose condition holds, or else of the last."""
    value = options[-1][1]
    for condition, option in reversed(options[:-1]):
        value = merged(condition, option, value)
    return value


def select(values: Sequence[Value], index: Expr) -> Value:
    """Return the value at an index. If that is outside, any of them will do."""
    low, high = (min(max(bound, 0), len(values) - 1) for bound in bounds(index))
    if low == high:
        return values[low]
    charge((high - low) // 8)
    if high - low > _FEW_ENTRIES and all(type(value) is int for value in values[low : high + 1]):
        return look_up(values[low : high + 1], index, low)
    if high - low > _FEW_ENTRIES and all(value is values[low] for value in values[low : high + 1]):
        return values[low]
    return first_of([(equal(index, at), values[at]) for at in range(low, high + 1)])


def window(cells: Sequence[Expr], start: Expr, count: int) -> list[Expr]:
    """Return so many cells from `start` on. For one that is outside, any of them will do."""
    low, high = max(bounds(start)[0], -count), min(bounds(start)[1], len(cells))
    if min(high - low, len(cells)) <= _FEW_SHIFTS or count <= _FEW_SHIFTS:
        return [select(cells, add(start, at)) for at in range(count)]
    # A barrel shifter makes a term for each cell and bit of the start, not for each pair of cells.
    bits = (high - low).bit_length()
    seen = [cells[min(max(low + at, 0), len(cells) - 1)] for at in range(count + (1 << bits) - 1)]
    for stride in (1 << bit for bit in reversed(range(bits))):
        is_set = remainder(quotient(subtract(start, low), stride), 2)
        seen = [if_(is_set, far, near) for near, far in zip(seen, seen[stride:], strict=False)]
    return seen


def updated(values: Sequence[Value], index: Expr, change: Callable[[Value], Value]) -> Value:
    """Return the tuple in which the value at an index is changed."""
    changed = list(values)
    charge(len(changed) // 64)
    low, high = bounds(index)
    for at in range(max(low, 0), min(high, len(values) - 1) + 1):
        changed[at] = merged(equal(index, at), change(values[at]), values[at])
    return tuple(changed)


# How a plain value becomes a Symbolic, so that it can be blended with one. Its module adds it.
LIFTS: dict[type, Callable[[Any], Symbolic]] = {bool: lambda value: Truth(int(value))}


def lifted(value: Value) -> Value:
    return lift(value) if (lift := LIFTS.get(type(value))) else value


def kind_of(value: Value) -> object:
    if isinstance(value := lifted(value), Symbolic):
        return value.kind
    if type(value) is int or type(value) is Term:
        return int
    return (type(value), len(value)) if isinstance(value, tuple) else id(value)


def blended(a: Value, b: Value, blend: Blend, inner: Callable[[Value, Value], Value]) -> Value:
    """Blend two values of one kind. `inner` does the same for the parts of a tuple."""
    if type(a) is int or type(a) is Term:
        return blend(a, b)
    if isinstance(a, tuple):
        charge(len(a) // 16)
        return like(a, [x if x is y else inner(x, y) for x, y in zip(a, b, strict=True)])
    return a if a is b else lifted(a).blended(lifted(b), blend)


def like(model: tuple[Value, ...], parts: Iterable[Value]) -> tuple[Value, ...]:
    """Make a tuple of the same class, which may be a named one."""
    return tuple.__new__(type(model), parts)


def merged(test: Expr, then: Value, otherwise: Value) -> Value:
    """Return the value that is `then` where the test holds, and `otherwise` elsewhere."""
    if not isinstance(test, Term):
        return then if test else otherwise
    if then is otherwise or (type(then) is type(otherwise) is str and then == otherwise):
        return then
    ours, theirs = ({kind_of(v): (c, v) for c, v in options_of(side)} for side in (then, otherwise))
    options = []
    for kind in ours | theirs:
        (condition, a), (other, b) = ours.get(kind, (0, None)), theirs.get(kind, (0, None))
        if kind in ours and kind in theirs:
            a = blended(a, b, partial(if_, test), partial(merged, test))
        if (either := if_(test, condition, other)) != 0:
            options.append((either, a if kind in ours else b))
    return options[0][1] if len(options) == 1 else Choice(tuple(options))
