"""Sorts the values that a port keeps into constants, mutable data and namespaces.

A namespace is one of the port's own modules, classes, functions or objects. It changes only by a
store in an attribute, so each attribute is a variable in its own right. Any other value is mutable
data, unless it is known not to be.
"""

import gc
from collections.abc import Iterable
from dataclasses import is_dataclass
from enum import Enum
from functools import partial
from inspect import getmembers_static, ismemberdescriptor
from types import (
    BuiltinMethodType,
    FunctionType,
    GenericAlias,
    MethodDescriptorType,
    MethodType,
    ModuleType,
    UnionType,
)

from tornei.runtime.memory import Address
from tornei.subjects.python.reach import HELPER_MODULES, is_standard
from tornei.turbo import Ref
from tornei.turbo.files import FileVariable

_SCALARS = (int, float, complex, str, bytes, range, slice, Enum, type(None))
_CODE = (type, ModuleType, FunctionType, property, staticmethod, classmethod)
_PARTS_OF_TYPES = (GenericAlias, UnionType, MethodDescriptorType)
_WRAPPERS = (tuple, frozenset, BuiltinMethodType, MethodType, partial)
_MODULES_OF_CONSTANTS = ("datetime", "decimal", "fractions", "re", "_struct", "typing")
_MODULES_OF_EMPTY_BASES = ("abc", "typing")


def is_mutable(value: object) -> bool:
    """Tell whether code that gets hold of it could change it, or a part of it."""
    kind = type(value)
    if (
        isinstance(value, _SCALARS + _CODE + _PARTS_OF_TYPES)
        or kind.__module__ in _MODULES_OF_CONSTANTS
    ):
        return False
    if kind.__module__.startswith(HELPER_MODULES):
        return isinstance(value, Ref | Address | FileVariable)
    is_frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    if isinstance(value, _WRAPPERS) or is_frozen:
        return any(map(is_mutable, parts_of(value)))
    bases = (base.__module__ for base in kind.__mro__[:-1])
    return is_dataclass(value) or any(
        is_standard(module) and module not in _MODULES_OF_EMPTY_BASES for module in bases
    )


def is_a_namespace(value: object) -> bool:
    if isinstance(value, FunctionType):
        return True
    if isinstance(value, ModuleType):
        return not is_standard(value.__name__)
    if isinstance(value, type) or not is_dataclass(value):
        return not is_standard((value if isinstance(value, type) else type(value)).__module__)
    members = getmembers_static(type(value), lambda member: isinstance(member, _CODE))
    return any(not name.startswith("__") for name, _ in members)  # Without methods it is a record.


def attributes_of(owner: object) -> dict[str, object]:
    """Return those that it holds itself, in its dictionary or in its slots."""
    found = dict(getattr(owner, "__dict__", {}))
    if hasattr(type(owner), "__slots__"):
        slots = (name for name, _ in getmembers_static(type(owner), ismemberdescriptor))
        found |= {name: getattr(owner, name) for name in slots if hasattr(owner, name)}
    return found


def parts_of(value: object) -> Iterable[object]:
    if isinstance(value, partial):
        return value.func, *value.args, *value.keywords.values()
    if isinstance(value, dict):
        return *value, *value.values()
    return attributes_of(value).values() if is_dataclass(value) else gc.get_referents(value)


def mutable_parts(values: Iterable[object]) -> set[int]:
    """Return the identities of the mutable data that these are or contain."""
    found: set[int] = set()
    pending = list(values)
    while pending:
        if id(value := pending.pop()) not in found and is_mutable(value):
            found.add(id(value))
            pending += parts_of(value)
    return found
