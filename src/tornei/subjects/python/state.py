"""The places outside a call where Python code can keep something, and how to put them back."""

from abc import ABCMeta
from array import array
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from operator import is_
from types import CellType, FunctionType, ModuleType
from typing import NamedTuple

_ABSENT = object()
_PLAIN_OWNERS = (type, ABCMeta, FunctionType, ModuleType)  # Each store goes to their `vars`.

Container = list[object] | deque[object] | set[object] | dict[object, object]


class _Place(NamedTuple):
    user: str  # The `file:line` of the code that uses it.
    has_changed: Callable[[], bool]
    restore: Callable[[], object]


class State:
    def __init__(self) -> None:
        self._places: list[_Place] = []
        self._caches: list[Callable[[], None]] = []

    def __bool__(self) -> bool:
        return bool(self._places or self._caches)

    def restore(self) -> str | None:
        """Put back each place that has changed, and return the user of the first."""
        for clear in self._caches:
            clear()
        changed = [place for place in self._places if place.has_changed()]
        for place in changed:
            with suppress(AttributeError, TypeError):  # Some attributes cannot be set.
                place.restore()
        return changed[0].user if changed else None

    def watch_cache(self, clear: Callable[[], None]) -> None:
        self._caches.append(clear)

    def watch_buffer(self, buffer: object, user: str) -> None:
        """Watch a bytearray or an array. Other buffers, and iterators, cannot be put back."""
        if isinstance(buffer, bytearray | array):
            first = buffer[:]
            restore = partial(buffer.__setitem__, slice(None), first)
            self._places.append(_Place(user, lambda: buffer != first, restore))

    def watch_container(self, container: Container, user: str) -> None:
        def parts() -> list[object]:
            return [*container, *(container.values() if isinstance(container, dict) else ())]

        def restore() -> None:
            container.clear()
            if isinstance(container, dict):
                dict.update(container, zip(first, first[len(first) // 2 :], strict=False))
            else:
                (container.update if isinstance(container, set) else container.extend)(first)

        def has_changed() -> bool:
            now = parts()
            return len(now) != len(first) or not all(map(is_, now, first))

        first = parts()
        self._places.append(_Place(user, has_changed, restore))

    def watch_attributes(self, owner: object, users: dict[str, str]) -> None:
        """Watch the owner's attributes of these names. `users` has a user for each."""
        kind, absent = type(owner), []
        for name, user in users.items():
            if kind not in _PLAIN_OWNERS or hasattr(kind, name):
                self._watch_attribute(owner, name, user, getattr)
            elif name in vars(owner):
                self._watch_attribute(owner, name, user, _as_stored)
            else:
                absent.append(name)
        if absent:
            self._watch_absence(owner, set(absent), users[absent[0]])

    def _watch_absence(self, owner: object, names: set[str], user: str) -> None:
        # Few classes and functions ever get one of these, so one look at the owner does for all.
        def restore() -> None:
            for name in names & vars(owner).keys():
                delattr(owner, name)

        self._places.append(_Place(user, lambda: not names.isdisjoint(vars(owner)), restore))

    def _watch_attribute(
        self, owner: object, name: str, user: str, get: Callable[[object, str, object], object]
    ) -> None:
        def has_changed() -> bool:
            return get(owner, name, _ABSENT) is not first

        def restore() -> None:
            delattr(owner, name) if first is _ABSENT else setattr(owner, name, first)

        first = get(owner, name, _ABSENT)
        if not has_changed():  # A bound method is made anew at each look.
            self._places.append(_Place(user, has_changed, restore))

    def watch_global(self, namespace: dict[str, object], name: str, user: str) -> None:
        def restore() -> None:
            namespace.pop(name) if first is _ABSENT else namespace.update({name: first})

        first = namespace.get(name, _ABSENT)
        self._places.append(
            _Place(user, lambda: namespace.get(name, _ABSENT) is not first, restore)
        )

    def watch_cell(self, cell: CellType, user: str) -> None:
        self._watch_attribute(cell, "cell_contents", user, getattr)


def _as_stored(owner: object, name: str, default: object) -> object:
    # `getattr` would give what a descriptor makes, such as a static method's bare function.
    return vars(owner).get(name, default)
