"""Converts Python values to the few forms that are compared, and to a port's annotated types."""

import dataclasses
import numbers
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from enum import Enum, EnumType
from functools import partial
from inspect import signature
from itertools import islice
from types import UnionType
from typing import SupportsFloat, Union, get_args, get_origin, get_type_hints, is_typeddict

from tornei.analysis.call_graph import closure
from tornei.inputs.plan import Data
from tornei.inputs.shapes import MOST_VALUES
from tornei.program.pointers import UNSPECIFIED, BackLink, Memory, back_link, contents
from tornei.program.values import Record, name_key
from tornei.runtime.codepage import CodePage
from tornei.runtime.memory import Address, Tracked
from tornei.runtime.memory.scalars import untracked
from tornei.tracing.items import Item
from tornei.tracing.operands import OPERAND_CLASSES, TracedValue
from tornei.turbo import Ref, layout
from tornei.turbo.files import FileVariable

Conversion = Callable[[Data], Data]

_SIMPLE = {int, float, str, bool, type(None), bytes, *OPERAND_CLASSES.values()}


class Holder:
    """Something that is lent to a call, and that counts by what it then holds."""

    @property
    def content(self) -> Data:
        raise NotImplementedError


_ADDRESSES = (Ref, Holder, Memory, Address, FileVariable)


class Padded(list[Data]):
    """An array of which only `start:stop` matters, so a port may leave out the rest."""

    def __init__(self, elements: list[Data], start: int, stop: int) -> None:
        super().__init__(elements)
        self.start, self.stop = start, stop

    @property
    def used(self) -> list[Data]:
        return self[self.start : self.stop]


def as_data(value: Data, path: tuple[int, ...] = ()) -> Data:
    """Copy a value into lists, dicts, Records, frozensets and simple values. Drain iterators.

    `path` has the records that lead to it, so that a link back to one of them ends the copy.
    """
    kind = type(value)
    if kind in _SIMPLE or issubclass(kind, Tracked):
        return value
    if kind is bytearray:
        return bytes(value)
    if kind is list or kind is tuple:
        return [*value] if _are_simple(value) else [as_data(part, path) for part in value]
    if kind is Record:
        return _record_as_data(value, dict.items(value), path)
    if isinstance(value, _ADDRESSES):
        return _address_as_data(value, path)
    if isinstance(value, Iterable):
        return _container_as_data(value, path)
    return _object_as_data(value, path)


def _are_simple(values: Iterable[Data]) -> bool:
    return all(map(Tracked.__subclasscheck__, set(map(type, values)) - _SIMPLE))


def _record_as_data(
    record: Data, fields: Iterable[tuple[str, Data]], path: tuple[int, ...]
) -> Data:
    if link := back_link(id(record), path):
        return link
    return Record({name: as_data(part, (*path, id(record))) for name, part in fields})


def _address_as_data(value: Data, path: tuple[int, ...]) -> Data:
    """Return what a translation's pointer or file holds, or what was lent to a port."""
    if isinstance(value, FileVariable):
        return value.raw.content if isinstance(value.raw, Holder) else UNSPECIFIED
    if isinstance(value, Address):
        return contents(value)
    if isinstance(value, Ref):
        text = layout.text_at(value)
        return as_data(value.value, path) if text is None else text
    return value.value if isinstance(value, Memory) else value.content


def _container_as_data(value: Data, path: tuple[int, ...]) -> Data:
    if isinstance(value, str | Enum):
        return value if isinstance(value, Enum) else str.__str__(value)
    if isinstance(value, Mapping):
        return {key: as_data(part, path) for key, part in value.items()}
    if isinstance(value, set | frozenset):
        return frozenset(value)
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return _record_as_data(value, zip(value._fields, value, strict=True), path)
    parts = list(islice(value, MOST_VALUES + 1))
    if len(parts) > MOST_VALUES:
        raise OverflowError(f"the result has more than {MOST_VALUES:,} values")
    return as_data(parts, path)


def _object_as_data(value: Data, path: tuple[int, ...]) -> Data:
    if isinstance(value, Enum | BackLink):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Number) and isinstance(value, SupportsFloat):
        return float(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in dataclasses.fields(value)]
    else:
        own = (*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ()))
        names = layout.fields_of(value) or [*own]
    fields = ((name, getattr(value, name)) for name in names)
    return _record_as_data(value, fields, path) if names else value


def without_items(value: Data) -> Data:
    """Copy lists and Records, with real values in place of the items of a trace or a proof."""
    if type(value) is list:
        return list(map(without_items, value))
    if type(value) is Record:
        return Record({name: without_items(part) for name, part in dict.items(value)})
    return untracked(value.item if isinstance(value, TracedValue) else value)


def flattened(value: Data) -> list[Data]:
    """Return the simple values in a piece of data, in order."""
    if type(value) is list and _are_simple(value):
        return value
    return list(_leaves(value))


def labelled(name: str, result: Data) -> Iterator[tuple[str, Data]]:
    """Yield the simple values of a result, each with its field's name or else with `name`."""
    for label, part in dict.items(result) if type(result) is Record else [(name, result)]:
        for value in flattened(part):
            if isinstance(value, Enum):
                yield label, value.name
            elif value is not None:
                yield label, value if isinstance(value, int | float | str | Item) else str(value)


def _leaves(value: Data) -> Iterator[Data]:
    if type(value) in (list, Padded, Record, dict):
        parts = value.used if type(value) is Padded else value
        for part in dict.values(parts) if isinstance(parts, dict) else parts:
            yield from _leaves(part)
    else:
        yield value


def hints_of(
    annotated: object, names: dict[str, Data] | None = None, *, with_extras: bool = False
) -> dict[str, Data]:
    with suppress(Exception):  # An annotation is any expression, and need not be valid.
        return get_type_hints(annotated, names, include_extras=with_extras)
    return {}


def hint_of(example: Data) -> Data:
    """Return the annotation that a global would have, to judge by the value that it has now."""
    if isinstance(example, Ref):
        return Ref[hint_of(example.value)]  # type: ignore[misc]
    if type(example) is list:
        return list[hint_of(example[0])] if example else None  # type: ignore[misc]
    is_own_kind = isinstance(example, Enum | set | bytes | bytearray | str | tuple)
    return type(example) if is_own_kind or dataclasses.is_dataclass(example) else None


def classes_in(hint: Data) -> Iterator[type]:
    """Yield the classes of records and enumerations that a conversion to this type may make."""

    def parts(whole: Data) -> list[Data]:
        fields = hints_of(whole).values() if isinstance(whole, type) else ()
        return [part for part in (*get_args(whole), *fields) if isinstance(part, Hashable)]

    for kind in closure([hint], parts) if isinstance(hint, Hashable) else ():
        if isinstance(kind, EnumType) or (isinstance(kind, type) and _is_a_record(kind)):
            yield kind


def _is_a_record(hint: Data) -> bool:
    has_variants = isinstance(hint, type) and issubclass(hint, layout.VariantRecord)
    is_declared = dataclasses.is_dataclass(hint) or hasattr(hint, "_fields")
    return has_variants or (is_declared and not is_typeddict(hint))


def is_ref(hint: Data) -> bool:
    return Ref in (hint, get_origin(hint))


class Adapter:
    """Converts arguments to the types that a port's annotations ask for."""

    def __init__(self, page: CodePage) -> None:
        self.page = page

    def of(self, hint: Data) -> Conversion | None:
        """Return the conversion to an annotated type, if one is needed."""
        origin: Data = get_origin(hint)
        parts = get_args(hint)
        inner = self.of(parts[0]) if parts else None
        if origin in (Union, UnionType) and parts[1:] == (type(None),):
            return inner and (lambda value: None if value is None else inner(value))
        if is_ref(hint):
            return lambda value: Ref(inner(value) if inner else value)
        if origin in (set, frozenset) or hint is set:
            return partial(self.to_set, origin or set, inner or _itself)
        if hint in (bytes, bytearray):
            return partial(self.to_bytes, hint)
        if hint is str:
            return lambda value: self.to_str(value) if type(value) is list else value
        if tuple in (hint, origin):
            member = inner if inner and ... in parts else _itself
            return lambda value: tuple(
                map(member, value.values() if type(value) is Record else value)
            )
        if isinstance(origin, type) and issubclass(origin, Iterable) and len(parts) == 1:
            return inner and (lambda value: list(map(inner, value)))
        if isinstance(hint, type) and issubclass(hint, Enum):
            members = {name_key(name): member for name, member in hint.__members__.items()}
            return partial(self.to_member, members)
        return self._record_maker(hint) if _is_a_record(hint) else None

    def _record_maker(self, kind: Data) -> Conversion:
        names = getattr(kind, "_fields", None) or layout.fields_of(kind)
        names = names or [field.name for field in dataclasses.fields(kind)]
        spellings, hints = {name_key(name): name for name in names}, hints_of(kind)
        # These are filled on use, since a record may hold its own kind.
        conversions: dict[str, Conversion] = {}

        def make(record: Data) -> Data:
            if type(record) is not Record:
                return record
            ours = [spellings.get(name_key(name), "") for name in record]
            given = dict(zip(ours if all(ours) else names, dict.values(record), strict=False))
            for name in [name for name in given if given[name] is UNSPECIFIED]:
                given.pop(name) if _has_a_default(kind, name) else given.update({name: None})
            for name in given.keys() - conversions.keys():
                conversions[name] = self.of(hints.get(name)) or _itself
            return self.to_instance(kind, {name: conversions[name](given[name]) for name in given})

        return make

    # These look into a value, so a proof on terms has its own.

    def to_set(self, kind: type, member: Conversion, value: Data) -> Data:
        return kind(map(member, value))

    def to_bytes(self, kind: type, value: Data) -> Data:
        return kind([ord(self.page.to_program(p)) if isinstance(p, str) else p for p in value])

    def to_str(self, characters: list[Data]) -> Data:
        return "".join(characters)

    def to_member(self, members: dict[str, Data], value: Data) -> Data:
        return members.get(name_key(getattr(value, "name", "")), value)

    def to_instance(self, kind: type, fields: dict[str, Data]) -> Data:
        return kind(**fields)


def _has_a_default(kind: type, field: str) -> bool:
    parameter = signature(kind).parameters.get(field)
    return parameter is None or parameter.default is not parameter.empty


def _itself(value: Data) -> Data:
    return value


def spelled(value: Data, *, nested: bool = False) -> str:
    """Spell a value as Python would, for either language, with no brackets round the whole."""
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, list):
        parts = value.used if type(value) is Padded else value
        inside = ", ".join(spelled(part, nested=True) for part in parts)
        return f"[{inside}]" if nested else inside
    if isinstance(value, dict):
        spell_key = str if type(value) is Record else repr
        fields = (
            f"{spell_key(key)}: {spelled(part, nested=True)}" for key, part in dict.items(value)
        )
        return "{" + ", ".join(fields) + "}"
    if isinstance(value, frozenset):
        return "{" + ", ".join(sorted(spelled(member, nested=True) for member in value)) + "}"
    if isinstance(value, int) and value.bit_length() > 10_000:
        return f"an integer of {value.bit_length():,} bits"
    is_simple = (
        isinstance(value, int | float | str | bytes | BackLink | None) or value is UNSPECIFIED
    )
    return repr(value) if is_simple else type(value).__name__
