"""Makes, fills and reads the Python objects that stand for records and for what pointers lead to.

A record may be a dict, a tuple, or an object of any class with attributes of the fields' names.
"""

from dataclasses import is_dataclass
from functools import lru_cache

from tornei.inputs.plan import Data
from tornei.ir import types
from tornei.program.values import Record, by_field, name_key, named_fields
from tornei.subjects.data import hints_of
from tornei.subjects.python.classes import needs_arguments
from tornei.turbo import Ref

_needs_arguments = lru_cache(maxsize=256)(needs_arguments)


def empty(type_: types.Type, hint: Data) -> Data:
    """Make an object that is yet to be filled, of the port's own dataclass if `hint` is one."""
    if not isinstance(type_, types.Record):
        return [] if types.is_aggregate(type_) else Ref(None)
    if not (isinstance(hint, type) and is_dataclass(hint)):
        return Record()
    return object.__new__(hint) if _needs_arguments(hint) else hint()


def can_be_filled(own: Data, type_: types.Type) -> bool:
    if isinstance(type_, types.Record):
        return not isinstance(own, tuple | list)
    return isinstance(own, list if types.is_aggregate(type_) else Ref)


def fields(own: Data, record: types.Record) -> list[tuple[types.Field, str, Data]]:
    """Return each field, with the object's name and annotation for it."""
    names = own if isinstance(own, dict) else getattr(own, "__dict__", ())
    kind: type = type(own)
    return _fields(kind, tuple(names), record)


@lru_cache(maxsize=256)
def _fields(
    kind: type, names: tuple[str, ...], record: types.Record
) -> list[tuple[types.Field, str, Data]]:
    hints = hints_of(kind)
    known = (*getattr(kind, "__slots__", ()), *hints, *names)
    spellings, ours = {name_key(name): name for name in known}, named_fields(record)
    theirs = (name if name in known else spellings.get(name_key(name), name) for name in ours)
    return [
        (field, name, hints.get(name)) for field, name in zip(ours.values(), theirs, strict=True)
    ]


def put(own: Data, name: str, value: Data) -> None:
    if isinstance(own, dict):
        own[name] = value
    else:
        object.__setattr__(own, name, value)  # A frozen dataclass has no other way in.


def parts(own: Data, record: types.Record) -> list[tuple[types.Field, Data]]:
    """Pair each field with its value, in the order of the record, or raise Unfit."""
    ours = named_fields(record)
    if is_dataclass(own) and all(hasattr(own, name) for _, name, _ in fields(own, record)):
        return [(field, getattr(own, name)) for field, name, _ in fields(own, record)]
    return [(ours[name], value) for name, value in by_field(own, record)]
