"""Converts between Python's values and a running program's. Items pass through untouched."""

from __future__ import annotations

import enum
import math
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from tornei.errors import TorneiError
from tornei.ir import types
from tornei.ir.naming import snake_case
from tornei.program.pointers import (
    MOST_NESTED,
    UNSPECIFIED,
    BackLink,
    Callback,
    back_link,
    contents,
)
from tornei.runtime import sets
from tornei.runtime.memory import Address, Tracked, Value, padding
from tornei.runtime.memory.heap import from_pchar, to_pchar
from tornei.runtime.memory.scalars import untracked
from tornei.runtime.reals import REAL_FORMATS, to_single

if TYPE_CHECKING:
    from tornei.program.running import Program

Path = tuple[Value, ...]


class Unfit(TorneiError, ValueError):
    """A Python value does not fit a Pascal type."""

    def __init__(self, value: object, type_: types.Type) -> None:
        bounds = ""
        if isinstance(type_, types.Integer) and type_.name:
            bounds = f" ({type_.low}..{type_.high})"
        super().__init__(f"{value!r:.60} does not fit {type_}{bounds}")


class Record(dict[str, Value]):
    """This is a Pascal record in Python. Its fields are both keys and attributes, in snake_case."""

    def __getattr__(self, name: str) -> Value:
        if name in self:
            return self[name]
        for key, value in self.items():
            if _same_name(key, name):
                return value
        raise AttributeError(name)

    def __setattr__(self, name: str, value: Value) -> None:
        self[name] = value


def _same_name(a: str, b: str) -> bool:
    return name_key(a) == name_key(b)


def name_key(name: str) -> str:
    """Return what `MaxValue`, `max_value` and `MAX_VALUE` have in common."""
    return name.lower().replace("_", "")


def spelling_for(fields: Collection[str]) -> Callable[[str], str]:
    """Return the function by which names match these fields.

    Underscores count only if they tell two fields apart.
    """
    return name_key if len(set(map(name_key, fields))) == len(fields) else str.lower


def blank(type_: types.Type, program: Program) -> Value:
    if isinstance(type_, types.OpenArray):
        return []
    return program.tree.layouts[type_].new()


def to_python(value: Value, type_: types.Type, program: Program, path: Path = ()) -> Value:
    """Convert a value. A pointer becomes what it points to, and `path` has the records so far."""
    if type(type_) is types.Integer or isinstance(value, Tracked):
        return value
    match type_:
        case types.Boolean():
            return bool(value)
        case types.Real():
            return float(value)
        case types.Char() | types.String():
            return program.code_page.to_user(str(value))
        case types.Enumeration():
            return enumeration(type_)(value) if value in type_.members else value
        case types.Set(element=types.Ordinal() as element):
            numbers = sets.members(value)
            members = map(chr, numbers) if isinstance(element, types.Char) else numbers
            return frozenset(to_python(member, element, program) for member in members)
        case types.Sequence():
            first = padding(type_.index.low) if isinstance(type_, types.Array) else 0
            if isinstance(type_.element, types.Integer):
                return list(value[first:])
            return [to_python(part, type_.element, program, path) for part in value[first:]]
        case types.Record():
            return _record_in_python(value, type_, program, path)
        case types.Pointer() | types.Signature() if value is None:
            return None
        case types.Signature() if isinstance(value, Callback) and path:  # It is in a record.
            return UNSPECIFIED
        case types.Pointer():
            return _target_in_python(value, type_.target, program, path)
    raise TorneiError(f"a value of type {type_} cannot be given to Python")


def _record_in_python(value: Value, type_: types.Record, program: Program, path: Path) -> Value:
    place = id(value) if type(value) is list else (id(value.root), value.offset, type_)
    if link := back_link(place, path):
        return link
    in_use = fields_in_use(type_.arrangement, lambda tag: value[tag.slot], program)
    record, path = Record(), (*path, place)
    for name, field in named_fields(type_).items():
        is_known = not is_a_file(field.type) and (field in in_use or not type_.arrangement.variants)
        part = to_python(value[field.slot], field.type, program, path) if is_known else UNSPECIFIED
        record[name] = part
    return record


def _target_in_python(
    pointer: Value, target: types.Type | None, program: Program, path: Path
) -> Value:
    if not (pointer.root if isinstance(pointer, Address) else pointer):
        return UNSPECIFIED  # It has been disposed of.
    if target is None:
        return contents(pointer)
    if target is types.CHAR and isinstance(pointer, Address):
        return program.code_page.to_user(from_pchar(pointer))
    return to_python(pointer if types.is_aggregate(target) else pointer[0], target, program, path)


def is_a_file(type_: types.Type) -> bool:
    return isinstance(type_, types.Text | types.File)


def fields_in_use(
    fields: types.Fields, tag_of: Callable[[types.Field], Value], program: Program
) -> list[types.Field]:
    """Return the fixed fields and those of the variant that the tag names, or else the largest."""
    if not fields.variants:
        return fields.fixed
    tag = untracked(tag_of(fields.tag)) if fields.tag else 0
    number = ord(tag) if isinstance(tag, str) else tag

    def rank(variant: types.Fields) -> tuple[bool, int]:
        is_named = any(low <= number <= high for low, high in variant.labels)
        own = fields_in_use(variant, tag_of, program)
        return is_named, sum(program.tree.layouts[field.type].size for field in own)

    return fields.fixed + fields_in_use(max(fields.variants, key=rank), tag_of, program)


@lru_cache(maxsize=256)
def named_fields(record: types.Record) -> dict[str, types.Field]:
    """Return a record's fields by their snake_case names, or in lower case if two clash."""
    tag = record.tag if isinstance(record, types.Object) else None
    fields = [field for field in record.fields.values() if field is not tag]
    named = {snake_case(field.name): field for field in fields}
    return named if len(named) == len(fields) else {field.name.lower(): field for field in fields}


@lru_cache(maxsize=256)
def enumeration(type_: types.Enumeration) -> Value:
    names = {name: number for number, name in type_.members.items()}
    return enum.IntEnum(type_.name or "Enumeration", names)


def to_pascal(value: object, type_: types.Type, program: Program, path: Path = ()) -> Value:
    if type(value) is int and type(type_) is types.Integer and type_.low <= value <= type_.high:
        return value
    if isinstance(value, Tracked) and not isinstance(type_, types.Pointer):
        return value
    match type_:
        case types.Ordinal():
            return _ordinal(value, type_, program)
        case types.Real() if isinstance(value, int | float) and not isinstance(value, bool):
            if math.isfinite(value) and abs(value) <= REAL_FORMATS[type_.format].largest:
                return to_single(value) if type_.format == "single" else float(value)
        case types.String(capacity=capacity) if isinstance(value, str):
            if capacity is None or len(value) <= capacity:
                return program.code_page.to_program(value)
        case types.Set(element=types.Ordinal() as element) if isinstance(value, Iterable):
            members = {_ordinal(member, element, program) for member in value}
            return sum(
                1 << (ord(member) if isinstance(member, str) else member) for member in members
            )
        case types.Sequence() if isinstance(value, Iterable):
            return _array(value, type_, program)
        case types.Record():
            return _record(value, type_, program, path)
        case types.Pointer() | types.Signature() if value is None:
            return None
        case types.Signature() if isinstance(made := getattr(value, "callback", None), Callback):
            return made
        case types.Pointer(target=types.Type() as target):
            return _pointer(value, target, program, path)
    raise Unfit(value, type_)


def _pointer(value: object, target: types.Type, program: Program, path: Path) -> Value:
    """Make a variable with this value, and return its address."""
    if isinstance(value, BackLink):
        return path[-value.distance]
    if target is types.CHAR and isinstance(value, str):
        return to_pchar(program.code_page.to_program(value))
    if is_sized_at_run_time(target) and isinstance(value, Iterable):
        assert isinstance(target, types.Array)
        elements = elements_to_pascal(list(value), target.element, program)
        return [None] * padding(target.index.low) + elements
    made = to_pascal(value, target, program, path)
    return made if types.is_aggregate(target) else [made]


def is_sized_at_run_time(target: types.Type) -> bool:
    """Tell whether GetMem is meant to size an array. Its type is then absurdly short or long."""
    return isinstance(target, types.Array) and not 1 < target.length <= 1000


def _ordinal(value: object, type_: types.Ordinal, program: Program) -> Value:
    if isinstance(type_, types.Char):
        if isinstance(value, str) and len(value) == 1:
            letter = program.code_page.to_program(value)
            if type_ is types.CHAR or type_.low <= ord(letter) <= type_.high:
                return letter
        raise Unfit(value, type_)
    number = _member(value, type_) if isinstance(type_, types.Enumeration) else value
    if not isinstance(number, int) or not type_.low <= number <= type_.high:
        raise Unfit(value, type_)
    return bool(number) if isinstance(type_, types.Boolean) else int(number)


def _member(value: object, type_: types.Enumeration) -> object:
    """Return the number of a member that is given by its name, or as a member of any Enum."""
    name = value.name if isinstance(value, enum.Enum) else value
    if not isinstance(name, str):
        return value
    return next(
        (number for number, member in type_.members.items() if _same_name(member, name)), None
    )


def elements_to_pascal(values: list[Value], type_: types.Type, program: Program) -> list[Value]:
    """Convert the elements of an array. Integers that all fit come back in the same list."""
    if (
        isinstance(type_, types.Integer)
        and set(map(type, values)) == {int}
        and type_.low <= min(values) <= max(values) <= type_.high
    ):
        return values
    return [to_pascal(value, type_, program) for value in values]


def _array(values: Iterable[object], type_: types.Sequence, program: Program) -> list[Value]:
    """Convert an array. Fewer values than it holds fill it from the start."""
    given = elements_to_pascal(list(values), type_.element, program)
    if not isinstance(type_, types.Array):
        return given
    if len(given) > type_.length:
        raise Unfit(values, type_)
    row = program.tree.layouts.row(type_)
    return [None] * row.first + given + row.elements(type_.length - len(given))


def _record(value: Value, type_: types.Record, program: Program, path: Path) -> Value:
    fields, record = named_fields(type_), blank(type_, program)
    path = (*path, record)
    if len(path) > MOST_NESTED:
        raise Unfit("a ring or a very long list", type_)
    is_exact = isinstance(value, dict) and dict.keys(value) == fields.keys()
    parts = dict.items(value) if is_exact else by_field(value, type_)
    given = {fields[name]: part for name, part in parts}
    if type_.arrangement.variants and len(given) == len(fields):  # The others share its bytes.
        in_use = fields_in_use(
            type_.arrangement, lambda tag: to_pascal(given[tag], tag.type, program), program
        )
        given = {field: given[field] for field in in_use}
    for field, part in given.items():
        if part is not UNSPECIFIED:
            record[field.slot] = to_pascal(part, field.type, program, path)
    if isinstance(type_, types.Object) and type_.tag:
        record[type_.tag.slot] = type_.number
    return record


def by_field(value: Value, type_: types.Record) -> Iterable[tuple[str, Value]]:
    """Pair field names with the parts of a sequence, a mapping or an object, in any spelling."""
    fields = named_fields(type_)
    is_named = hasattr(value, "_fields")  # A named tuple goes by its names, not its order.
    if isinstance(value, tuple | list) and len(value) == len(fields) and not is_named:
        return zip(fields, value, strict=True)
    is_mapping = isinstance(value, Mapping)
    key = spelling_for(fields)
    theirs = {key(str(name)): name for name in (value if is_mapping else dir(value))}
    found = {ours: theirs[key(ours)] for ours in fields if key(ours) in theirs}
    incomplete = len(found) < len(fields) and not (found and type_.arrangement.variants)
    if incomplete or (is_mapping and len(found) < len(value)):
        raise Unfit(value, type_)
    return [(ours, value[n] if is_mapping else getattr(value, n)) for ours, n in found.items()]
