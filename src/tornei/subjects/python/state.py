"""The places outside a call where Python code could keep something for the next one."""

from abc import ABCMeta
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from operator import is_
from types import CellType, FunctionType, ModuleType
from typing import Any

_ABSENT = object()
_PLAIN_OWNERS = (type, ABCMeta, FunctionType, ModuleType)  # Each store goes to their `vars`.


class State:
    def __init__(self) -> None:
        self._places: list[tuple[str, Callable[[], list[Any]], list[Any], Callable[[], None]]] = []
        # Every class and function may be given any attribute that the code stores anywhere, but
        # few have one of their own by that name, so one look at the owner's names does for all.
        self._namespaces: list[tuple[Any, dict[str, str]]] = []

    def __bool__(self) -> bool:
        return bool(self._places or self._namespaces)

    def change(self) -> str | None:
        """Who uses a place that is no longer as it was."""
        for user, look, first, _ in self._places:
            if not _are_same(look(), first):
                return user
        for owner, absent in self._namespaces:
            if not absent.keys().isdisjoint(vars(owner)):
                return next(user for name, user in absent.items() if name in vars(owner))
        return None

    def restore(self) -> None:
        """The objects are the user's, so a place that is as it was is left alone."""
        for _, look, first, restore in self._places:
            if not _are_same(look(), first):
                restore()
        for owner, absent in self._namespaces:
            for name in absent.keys() & vars(owner).keys():
                with suppress(AttributeError, TypeError):
                    delattr(owner, name)

    def watch_container(self, container: Any, user: str) -> None:
        is_dict = isinstance(container, dict)
        first = dict(container) if is_dict else list(container)

        def look() -> list[Any]:
            return [*container, *container.values()] if is_dict else list(container)

        def restore() -> None:
            container.clear()
            (container.extend if isinstance(container, list | deque) else container.update)(first)

        self._places.append((user, look, look(), restore))

    def watch_attributes(self, owner: Any, users: dict[str, str]) -> None:
        """`users` has a user for each name."""
        kind, absent = type(owner), {}
        for name, user in users.items():
            if kind not in _PLAIN_OWNERS or hasattr(kind, name):
                self._watch_attribute(owner, name, user, getattr)
            elif name in vars(owner):
                self._watch_attribute(owner, name, user, _as_stored)
            else:
                absent[name] = user
        if absent:
            self._namespaces.append((owner, absent))

    def _watch_attribute(self, owner: Any, name: str, user: str, get: Callable[..., Any]) -> None:
        first = get(owner, name, _ABSENT)

        def look() -> list[Any]:
            return [get(owner, name, _ABSENT)]

        def restore() -> None:
            with suppress(AttributeError, TypeError):
                delattr(owner, name) if first is _ABSENT else setattr(owner, name, first)

        if look()[0] is first:  # A bound method is made anew each time.
            self._places.append((user, look, [first], restore))

    def watch_global(self, namespace: dict[str, Any], name: str, user: str) -> None:
        first = namespace.get(name, _ABSENT)

        def restore() -> None:
            namespace.pop(name, None) if first is _ABSENT else namespace.update({name: first})

        self._places.append((user, lambda: [namespace.get(name, _ABSENT)], [first], restore))

    def watch_cell(self, cell: CellType, user: str) -> None:
        self._watch_attribute(cell, "cell_contents", user, getattr)


def _are_same(now: list[Any], first: list[Any]) -> bool:
    return len(now) == len(first) and all(map(is_, now, first))


def _as_stored(owner: Any, name: str, default: Any) -> Any:
    """`getattr` would give what a descriptor makes, such as a static method's bare function."""
    return vars(owner).get(name, default)
