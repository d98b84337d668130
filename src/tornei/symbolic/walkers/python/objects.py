"""Python's mutable objects in the model, and the way between real values and the model's."""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from enum import Enum
from types import FunctionType
from typing import TYPE_CHECKING, Generic

from tornei.program.values import Record
from tornei.runtime.memory import Tracked
from tornei.subjects.data import as_data
from tornei.symbolic.model import floats
from tornei.symbolic.model.machine import ABSENT, Cell, Machine
from tornei.symbolic.model.sets import Members
from tornei.symbolic.model.text import as_text, is_text, of_codes
from tornei.symbolic.model.values import (
    Choice,
    Symbolic,
    Unmodelled,
    Value,
    first_of,
    like,
    mapped,
    options_of,
)
from tornei.symbolic.terms.logic import any_of
from tornei.symbolic.terms.term import Expr, charge
from tornei.symbolic.walkers.python.models import StandIn
from tornei.symbolic.walkers.python.snapshots import Basis, Progress, require_unchanged
from tornei.turbo.values import Ref

if TYPE_CHECKING:
    from tornei.symbolic.walkers.python.frames import Frame
    from tornei.symbolic.walkers.python.sources import Definition

UNBOUND = object()
SEQUENCES = (list, bytearray)
_SHOWING_AND_MAKING = {"init", "repr", "str", "format", "annotate_func"}


@dataclass(eq=False)
class Object(Tracked):
    """A list, bytearray, dict or set. It holds a tuple of elements or of pairs, or Members."""

    kind: type
    cell: Cell
    is_shared: bool = False  # It was there before the call, and will be there after it.
    basis: Basis | None = None  # If it holds the values of an iterator, taken before they are due.


@dataclass(eq=False)
class Instance(Tracked):
    kind: type
    fields: dict[str, Cell] = field(default_factory=dict)
    is_shared: bool = False
    state: Container[str] = ()  # The fields of a shared one that are input or result.


@dataclass(eq=False)
class Closure(Tracked):
    node: Definition
    frame: Frame  # The one that it was defined in.
    defaults: dict[str, Value]


@dataclass(eq=False)
class Method(Tracked):
    function: Value
    receiver: Value


@dataclass(eq=False)
class Generator(Tracked):
    """It is walked when it is used, and gives each value to the body of the loop that uses it."""

    run: Callable[[Callable[[Value], None]], None]
    is_used: Progress
    tables: Basis = field(default_factory=dict)  # The dicts that it was given, as they were then.


@dataclass(eq=False)
class Cursor(Tracked):
    """What `iter` makes of a sequence."""

    sequence: Value
    position: Progress


@dataclass(eq=False)
class Range(Tracked):
    start: Expr
    length: Expr
    step: int


class NotPlain(Exception):
    """A value depends on the input."""


class Heap:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._imported: dict[int, tuple[object, Value]] = {}

    def new(self, kind: type, contents: Value, basis: Basis | None = None) -> Object:
        return Object(kind, self.machine.new(contents), basis=basis)

    def unused(self) -> Progress:
        """Make the variable of a new iterator."""
        self.machine[cell := Progress()] = 0
        return cell

    def basis_in(self, values: Iterable[Value]) -> Basis:
        """Return the contents of those values that can be changed."""
        own = (value for value in values if isinstance(value, Object) and not value.is_shared)
        return {value.cell: self.machine[value.cell] for value in own}

    def contents(self, value: Value) -> Value:
        """Return what an object holds. Any other value is its own contents."""
        if isinstance(value, Choice):
            return mapped(self.contents, value)
        if not isinstance(value, Object):
            return value
        if value.basis:
            require_unchanged(self.machine, value.basis, "changes what an iterator is still using")
        return self.machine[value.cell]

    def change(self, target: Object, change: Callable[[Value], Value]) -> None:
        if target.is_shared:
            raise Unmodelled(f"changes a {target.kind.__name__} that outlives the call")
        self.machine[target.cell] = self.machine.split(self.machine[target.cell], change)

    def set_field(self, target: Instance, name: str, value: Value) -> None:
        if target.is_shared and name not in target.state:
            raise Unmodelled(f"changes a {target.kind.__name__} that outlives the call")
        self.machine[target.fields.setdefault(name, Cell(UNBOUND))] = value

    def settle(self, made: Instance) -> None:
        """Note that an instance has its fields wherever it exists."""
        for cell in made.fields.values():
            self.machine[cell], cell.initial = self.machine[cell], ABSENT

    def bound(self, value: Value, name: str) -> Value:
        """Return a variable's value, on the inputs on which it has one."""
        if value is not UNBOUND and not isinstance(value, Choice):
            return value
        options = [option for option in options_of(value) if option[1] is not UNBOUND]
        deed = f"may use {name} before it has a value"
        if not options:
            raise Unmodelled(deed)
        if unbound := [condition for condition, option in options_of(value) if option is UNBOUND]:
            self.machine.leave_open(any_of(unbound), deed)
            return first_of(options)
        return value

    def imported(self, real: object, *, is_shared: bool = True) -> Value:
        """Bring a real value into the model. Values of the model within it stay as they are."""
        if isinstance(real, Choice):
            return mapped(lambda option: self.imported(option, is_shared=is_shared), real)
        if isinstance(real, Members):
            return self.new(set, real) if real.is_mutable else real
        if type(real) in (int, str, bool, float) or isinstance(real, Tracked | type):
            return real
        require_usual_operators(type(real))
        if isinstance(real, Enum):
            return real
        if is_shared and id(real) in self._imported:
            return self._imported[id(real)][1]
        value = self._made_of(real, is_shared)
        if is_shared:
            self._imported[id(real)] = real, value
        return value

    def _made_of(self, real: object, is_shared: bool) -> Value:
        def parts(values: Iterable[object]) -> tuple[Value, ...]:
            return tuple(self.imported(value, is_shared=is_shared) for value in values)

        def cell(contents: Value) -> Cell:
            return Cell(contents) if is_shared else self.machine.new(contents)

        match real:
            case tuple():
                return like(real, parts(real))
            case list() | bytearray() if type(real) in SEQUENCES:
                charge(len(real) // 64)
                return Object(type(real), cell(parts(real)), is_shared)
            case dict() if type(real) in (dict, Record):
                return Object(type(real), cell(parts(dict.items(real))), is_shared)
            case set() if type(real) is set:
                return Object(set, cell(Members.of(real)), is_shared)
        if not is_plain_class(type(real)):
            return real
        names = [*getattr(real, "__dict__", ()), *getattr(real, "__slots__", ())]
        values = parts(getattr(real, name, UNBOUND) for name in names)
        return Instance(type(real), dict(zip(names, map(cell, values), strict=True)), is_shared)

    def exported(self, value: Value) -> object:
        """Return a copy of a value as a real one, or raise NotPlain."""
        if isinstance(value, tuple):
            return like(value, map(self.exported, value))
        if isinstance(value, Object):
            return value.kind(self.exported(self.contents(value)))
        if isinstance(value, Members):
            if any(condition != 1 for condition, _ in value.members):
                raise NotPlain
            return frozenset(self.exported(member) for _, member in value.members)
        if isinstance(value, Symbolic) and is_text(value):
            value = _plain_text(value)
        if isinstance(value, Tracked):
            raise NotPlain
        return value

    def as_data(self, value: Value) -> Value:
        """Do for a value of the model what `subjects.data.as_data` does for a real one."""
        match value:
            case Choice(options):
                return Choice(tuple((test, self.as_data(option)) for test, option in options))
            case floats.Real(precision=precision) if precision is not floats.Precision.DOUBLE:
                return floats.applied(float, value)[0]
            case Object(kind=kind) if kind is bytearray:
                return mapped(lambda codes: of_codes(codes, is_bytes=True), self.contents(value))
            case Object(kind=kind) if issubclass(kind, dict):
                return self._dict_as_data(kind, self.contents(value))
            case Object():
                return self.as_data(self.contents(value))
            case Instance(kind=kind) if issubclass(kind, Ref):
                return self.as_data(self.field(value, "value"))
            case Instance(kind=kind, fields=fields) if fields and not _is_more_than_data(kind):
                names = (
                    [f.name for f in dataclasses.fields(kind)]
                    if dataclasses.is_dataclass(kind)
                    else fields
                )
                return Record({name: self.as_data(self.field(value, name)) for name in names})
            case tuple():
                parts = list(map(self.as_data, value))
                labels = getattr(value, "_fields", None)
                return Record(zip(labels, parts, strict=True)) if labels else parts
            case Instance() | Closure() | Method() | Generator() | Cursor() | Range():
                raise Unmodelled("gives a kind of result that cannot be compared on terms")
        return as_data(value)

    def _dict_as_data(self, kind: type, pairs: Value) -> Value:
        try:
            return kind((self.exported(key), self.as_data(part)) for key, part in pairs)
        except (NotPlain, TypeError):
            raise Unmodelled("gives a dict whose keys depend on the input") from None

    def field(self, instance: Instance, name: str) -> Value:
        cell = instance.fields.get(name)
        return self.bound(self.machine[cell] if cell else UNBOUND, f".{name}")


def _is_more_than_data(kind: type) -> bool:
    return hasattr(kind, "__iter__") or issubclass(kind, StandIn)


def _plain_text(value: Value) -> Value:
    try:
        return as_text(value).value
    except Unmodelled:
        return value


def is_library(module: str | None) -> bool:
    """Tell whether a module is Python's or ours, other than the ports that we offer."""
    package, _, rest = (module or "builtins").partition(".")
    is_ours = package == "tornei" and not rest.startswith("ports")
    return is_ours or (package in sys.stdlib_module_names and not _is_shadowed(package))


def _is_shadowed(package: str) -> bool:
    """Tell whether a file of the user's has the name of a standard module, such as `code.py`."""
    file = getattr(sys.modules.get(package), "__file__", None)
    return bool(file) and not str(file).startswith((sys.base_prefix, sys.base_exec_prefix))


def is_plain_class(kind: type) -> bool:
    """Tell whether instances are nothing but their attributes, and their methods are in Python."""
    bases = [base for base in kind.__mro__ if base not in (object, Generic)]
    if type(kind) is not type or not bases:
        return False
    hooks = ["__new__", "__getattr__", "__getattribute__", "__del__"]
    hooks += ["__setattr__"] * (not is_frozen(kind))
    return all(
        (issubclass(base, Ref | StandIn) or not is_library(base.__module__))
        and vars(base).keys().isdisjoint(hooks)
        for base in bases
    )


def require_usual_operators(kind: type) -> None:
    """Refuse a class of the user's whose values would pass for plain numbers or tuples."""
    if not issubclass(kind, int | float | tuple) or is_library(kind.__module__):
        return
    if issubclass(kind, float) or special_methods(kind) - _SHOWING_AND_MAKING:
        raise Unmodelled(f"uses a {kind.__name__}, which may have operators of its own")


def special_methods(kind: type) -> set[str]:
    """Return the names of those that the user's classes define, without their underscores."""
    return {
        name.strip("_")
        for base in kind.__mro__
        if not is_library(base.__module__)
        for name, member in vars(base).items()
        if name.startswith("__")
        and isinstance(member, FunctionType)
        and member.__module__ not in ("enum", "collections")
    }


def is_frozen(kind: type) -> bool:
    return bool(getattr(getattr(kind, "__dataclass_params__", None), "frozen", False))
