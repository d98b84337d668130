"""The input of a call to the API, as a shape."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from itertools import islice
from typing import Any

from tornei.errors import LimitError, TorneiError
from tornei.subjects.inputs import MOST_VALUES, Entry, Group, Shape, Wild, fixed, parse_shape
from tornei.subjects.plan import Subject


def shape_of(given: Any, subject: Subject | None, size: int | None = None) -> Shape:
    """`given` is the text of `--input`, values, or values by name. Among values "?" is any."""
    if isinstance(given, Shape):
        return given
    if isinstance(given, str):
        return parse_shape(given, names=subject is None or subject.takes_names, size=size)
    if isinstance(given, Mapping):
        groups = (
            Group(_entries(value), name, repeated=isinstance(value, list | tuple | range))
            for name, value in given.items()
        )
        return Shape(tuple(groups))
    entries = _entries(given)
    return Shape((Group(entries, repeated=isinstance(given, Iterable)),) if entries else ())


def _entries(value: Any) -> tuple[Entry, ...]:
    entries = tuple(islice(_flat(value), MOST_VALUES + 1))
    if len(entries) > MOST_VALUES:
        raise LimitError(f"the input is past the limit of {MOST_VALUES:,} values")
    return entries


def _flat(value: Any) -> Iterator[Entry]:
    if isinstance(value, int | float | str | Enum | set | frozenset):
        yield Wild() if value == "?" else fixed(value)
    elif dataclasses.is_dataclass(value) and not isinstance(value, type):
        yield from _flat(dataclasses.astuple(value))
    elif isinstance(value, Iterable):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _flat(part)
    else:
        raise TorneiError(f"the input has {value!r:.60}, which is no number, text or list of them")
