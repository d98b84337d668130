"""Gives a translation Pascal's references, copying assignment, dynamic arrays and loop counters."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from enum import IntEnum
from typing import Any, Generic, NoReturn, TypeVar

from tornei.turbo.numbers import uint8
from tornei.turbo.text import char_at, with_char

Value = TypeVar("Value")


class Ref(Generic[Value]):
    """A Ref boxes a variable that has a second name, through a pointer or a var parameter."""

    def __init__(self, value: Value) -> None:
        self.value = value

    @staticmethod
    def to(whole: Any, key: int | str) -> Ref[Any]:
        """Refer to an element of a list, a field by its name, or a character of a Ref's string."""
        return _PartRef(whole, key)

    def __repr__(self) -> str:
        return f"Ref({self.value!r})"


class _PartRef(Ref[Any]):
    def __init__(self, whole: Any, key: Any) -> None:
        self._whole, self._key = whole, key

    @property
    def value(self) -> Any:
        if isinstance(self._key, str):
            return getattr(self._whole, self._key)
        if isinstance(self._whole, Ref):
            return char_at(self._whole.value, self._key)
        return self._whole[self._key]

    @value.setter
    def value(self, new: Any) -> None:
        if isinstance(self._key, str):
            setattr(self._whole, self._key, new)
        elif isinstance(self._whole, Ref):
            self._whole.value = with_char(self._whole.value, self._key, new)
        else:
            self._whole[self._key] = new

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _PartRef) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[int, Any]:
        return id(self._whole), self._key


def assign(target: Any, source: Any, as_type: Any = None) -> None:
    """Copy a record or an array into another, so that every name for the target sees the change.

    Of an object, only the fields that `as_type` has are copied.
    """
    if isinstance(target, list):
        for index in range(len(target)):
            if _has_parts(target[index]):
                assign(target[index], source[index])
            else:
                target[index] = source[index]
        return
    for field in fields(as_type or target):
        mine, theirs = getattr(target, field.name), getattr(source, field.name)
        if field.default is not None and _has_parts(mine):  # A pointer's default is None.
            assign(mine, theirs)
        else:
            setattr(target, field.name, theirs)


def _has_parts(value: object) -> bool:
    return isinstance(value, list) or is_dataclass(value)


def resize(array: list[Any], new: Callable[[], object], length: int, *inner: int) -> None:
    """Do SetLength on a dynamic array. `new` makes an element, and `inner` sizes the rows."""
    del array[length:]
    array += [[] if inner else new() for _ in range(length - len(array))]
    for row in array if inner else ():
        resize(row, new, *inner)


def resized(
    array: list[Any],
    new: Callable[[], object],
    length: int,
    *inner: int,
    copy: Callable[[Any], Any] | None = None,
) -> list[Any]:
    """Return a resized copy. `copy` copies elements that are records or static arrays."""
    if inner:
        return [resized(row, new, *inner, copy=copy) for row in resized(array, list, length)]
    kept = [*map(copy, array[:length])] if copy else array[:length]
    resize(kept, new, length)
    return kept


def is_same_array(a: list[Value], b: list[Value]) -> bool:
    """Test `a = b` for dynamic arrays, which are all nil when they are empty."""
    return a is b or not (a or b)


def member(enumeration: type[IntEnum], number: int, wrap: Callable[[int], int] = uint8) -> int:
    """Return the member with this number, or the bare number if there is none, as Pascal does."""
    try:
        return enumeration(wrap(number))
    except ValueError:
        return wrap(number)


def steerable_range(
    first: int,
    last: int,
    step: int,
    current: Callable[[], int],
    wrap: Callable[[int], int] | None = None,
) -> Iterator[int]:
    """Count from `first` to `last` in a loop whose body may change the `current` counter.

    With `wrap` it counts as Turbo Pascal does, which stops only on the limit itself and otherwise
    wraps around.
    """
    if (last - first) * step < 0:
        return
    yield first
    while current() != last if wrap else (last - current()) * step > 0:
        yield (wrap or int)(current() + step)


def untranslated(what: str) -> NoReturn:
    """Raise an error in place of code that has no meaning in Python."""
    raise NotImplementedError(f"not translated: {what}")
