"""The methods of lists, dicts and sets, written in plain Python as those of `models` are."""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from tornei.symbolic.walkers.python.models import ahead, in_any_order, model


@model(list.extend)
def _extend(items: Any, values: Iterable[Any], /) -> None:
    items += values


@model(bytearray.extend)
def _extend_bytes(items: Any, values: Iterable[int], /) -> None:
    items += bytes(list(values))


@model(list.insert, bytearray.insert)
def _insert(items: Any, at: int, value: Any, /) -> None:
    items[at:at] = [value]


@model(list.pop, bytearray.pop)
def _pop(items: Any, at: int = -1, /) -> Any:
    value = items[at]
    del items[at]
    return value


@model(list.remove)
def _remove(items: list[Any], value: Any, /) -> None:
    del items[_position_of(items, value)]


@model(list.clear, bytearray.clear)
def _clear(items: Any, /) -> None:
    del items[:]


@model(list.reverse, bytearray.reverse)
def _reverse(items: Any, /) -> None:
    items[:] = items[::-1]


@model(list.sort)
def _sort(items: list[Any], /, *, key: Any = None, reverse: bool = False) -> None:
    if not key:
        items[:] = sorted(items, reverse=reverse)
        return
    values = items[:]
    del items[:]  # The key function finds the list empty.
    rows = ahead((key(value), value) for value in values)
    items[:] = [value for _, value in sorted(rows, key=operator.itemgetter(0), reverse=reverse)]


@model(list.index, tuple.index)
def _position_of(items: Any, value: Any, /) -> int:
    for at in range(len(items)):
        if value in (items[at],):
            return at
    raise ValueError


@model(list.count, tuple.count)
def _count_of(items: Any, value: Any, /) -> int:
    return sum(value in (item,) for item in items)


@model(dict.get)
def _get(table: dict[Any, Any], key: Any, default: Any = None, /) -> Any:
    return table[key] if key in table else default  # noqa: SIM401


@model(dict.setdefault)
def _setdefault(table: dict[Any, Any], key: Any, default: Any = None, /) -> Any:
    table[key] = _get(table, key, default)
    return table[key]


@model(dict.items)
def _items(table: dict[Any, Any], /) -> Any:
    return ((key, table[key]) for key in table)


@model(dict.keys)
def _keys(table: dict[Any, Any], /) -> Any:
    return (key for key, _ in _items(table))


@model(dict.copy)
def _copy(table: dict[Any, Any], /) -> Any:
    return dict(table)


@model(dict.values)
def _values(table: dict[Any, Any], /) -> Any:
    return (value for _, value in _items(table))


@model(set.discard)
def _discard(members: set[Any], value: Any, /) -> None:
    members -= {value}


@model(set.remove)
def _remove_member(members: set[Any], value: Any, /) -> None:
    if value not in members:
        raise KeyError
    members -= {value}


@model(set.update)
def _update(members: set[Any], values: Iterable[Any], /) -> None:
    for value in in_any_order(values):
        members.add(value)


def _with_a_set(method: str, operation: Callable[[Any, Any], Any]) -> None:
    def of(members: Any, values: Iterable[Any], /) -> Any:
        return operation(members, frozenset(values))

    model(getattr(set, method), getattr(frozenset, method))(of)


_with_a_set("issubset", lambda a, b: a <= b)
_with_a_set("issuperset", lambda a, b: a >= b)
_with_a_set("isdisjoint", lambda a, b: not a & b)
_with_a_set("union", operator.or_)
_with_a_set("intersection", operator.and_)
_with_a_set("difference", operator.sub)
_with_a_set("symmetric_difference", operator.xor)
