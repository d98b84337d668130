"""What a name can stand for."""

from __future__ import annotations

from dataclasses import field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from tornei.semantics.types import Object, Signature, Type, model

if TYPE_CHECKING:
    from tornei.runtime.library import LibraryVariable
    from tornei.semantics.tree import Block, Expression, Literal
    from tornei.syntax.source import Span


@model
class Symbol:
    name: str  # As its declaration spells it.
    span: Span | None  # None for what is built in.


@model
class Constant(Symbol):
    value: Literal


@model
class TypeName(Symbol):
    type: Type


class Label(Symbol):
    pass


class Mode(Enum):
    """How a variable comes to be."""

    DECLARED = auto()
    STATIC = auto()  # A typed constant, which keeps its value between calls.
    VALUE = auto()
    CONST = auto()
    VAR = auto()  # `Self` too.
    RESULT = auto()
    WITH = auto()  # The nameless one that holds the record of a `with`.
    LIBRARY = auto()


class Storage(Enum):
    """Where the value of a variable is. An array or a record is its own box, and so is plain."""

    PLAIN = auto()  # In a Python local.
    BOXED = auto()  # In a list of one: its address is taken, or it is passed by var.
    ELSEWHERE = auto()  # In a container and under a key that the caller or the library chose.


@model
class Variable(Symbol):
    type: Type
    mode: Mode = Mode.DECLARED
    owner: Routine | None = None  # None for a global.
    initial: Expression | None = None  # Or a parameter's default.
    alias: Expression | None = None  # What `absolute` makes it. Its uses are already replaced.
    library: LibraryVariable | None = None

    # What `usage` finds out:
    storage: Storage = Storage.PLAIN
    copied: bool = False  # A value parameter whose array or record must be copied on entry.
    output_only: bool = False  # A var parameter that is written before it is read.

    @property
    def is_parameter(self) -> bool:
        return self.mode in (Mode.VALUE, Mode.CONST, Mode.VAR)


@model
class Effects:
    """What a call may do, with all that it calls. Its own variables are left out."""

    reads: set[Variable] = field(default_factory=set)
    writes: set[Variable] = field(default_factory=set)  # A part of an array or record counts.
    writes_elsewhere: bool = False  # Through a pointer or a var parameter.
    reaches_host: bool = False  # Input, output, files, the clock, Random or Halt.


@model
class Routine(Symbol):
    signature: Signature
    kind: str  # procedure, function, constructor or destructor
    parent: Routine | None = None  # The routine that it is nested in.
    owner: Object | None = None  # The type that it is a method of.
    instance: Variable | None = None  # A method's `Self`.
    result: Variable | None = None
    virtual: bool = False
    block: Block | None = None
    effects: Effects = field(default_factory=Effects)


@model
class Overloads(Symbol):
    """Routines that share a name. Most names have one."""

    routines: list[Routine]


@model
class UnitName(Symbol):
    exports: Any  # A Scope.
