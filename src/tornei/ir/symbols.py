"""Symbols are the things that a name can stand for."""

from __future__ import annotations

from dataclasses import field
from enum import Enum, auto
from typing import TYPE_CHECKING

from tornei.ir.types import (
    Array,
    File,
    Object,
    OpenArray,
    Record,
    Signature,
    Text,
    Type,
    Untyped,
    model,
)

if TYPE_CHECKING:
    from tornei.ir.scopes import Scope
    from tornei.ir.tree import Block, Expression, Literal
    from tornei.runtime.library import LibraryVariable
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


@model
class Label(Symbol):
    owner: Routine | None = None  # The routine that declares it.
    is_landing: bool = False  # An Escape leads to it, so it may be reached from any call.


class Mode(Enum):
    """A mode says how a variable comes into being."""

    DECLARED = auto()
    STATIC = auto()  # A typed constant, which keeps its value between calls.
    VALUE = auto()
    CONST = auto()
    VAR = auto()  # `Self` too.
    RESULT = auto()
    WITH = auto()  # The nameless one that holds the record of a `with`.
    LIBRARY = auto()


class Storage(Enum):
    """This says where a variable's value is kept.

    An array or a record is a list already, and so is PLAIN.
    """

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

    # What `analysis` finds out:
    storage: Storage = Storage.PLAIN
    bit: int = 0  # Its place in Effects, if a routine other than its owner uses it.
    copied: bool = False  # A value parameter whose array or record must be copied on entry.
    by_reference: bool = False  # A const string parameter whose argument may change in the call.
    output_only: bool = False  # A var parameter or a result that is written before it is read.
    only_indexed: bool = False  # An array of integers, of which only elements are read or assigned.
    only_counts: bool = False  # It is read only inside the `for` loops that it is the counter of.
    may_hold_error: bool = False  # It may be assigned a read whose error is deferred.
    sparse: bool = False  # A large local array, of which most calls use too little to clear it all.

    @property
    def is_parameter(self) -> bool:
        return self.mode in (Mode.VALUE, Mode.CONST, Mode.VAR)

    @property
    def is_its_own_box(self) -> bool:
        return isinstance(self.type, Array | Record | Untyped | OpenArray)

    @property
    def is_reference(self) -> bool:
        """Tell whether this parameter comes as a container and a key, not as one value."""
        whole = isinstance(self.type, Array | Record | Text | File | Untyped)
        return (
            isinstance(self.type, OpenArray)
            or self.by_reference
            or (self.mode is Mode.VAR and not whole)
        )


@model
class Effects:
    """Effects are what a call may read and write, counting all that it calls.

    The routine's own variables are left out.
    """

    reads: int = 0  # The variables' bits.
    writes: int = 0  # A part of an array or a record counts as the whole.
    writes_elsewhere: bool = False  # Through a pointer or a var parameter.
    escapes: bool = False  # It may end by a goto to a label outside it.

    def may_read(self, variable: Variable) -> bool:
        return bool(self.reads & variable.bit)

    def may_write(self, variable: Variable) -> bool:
        return bool(self.writes & variable.bit)

    def absorb(self, other: Effects, except_for: int = 0) -> bool:
        """Take on the effects of `other`, and say whether any was new."""
        before = self.reads, self.writes, self.writes_elsewhere, self.escapes
        self.reads |= other.reads & ~except_for
        self.writes |= other.writes & ~except_for
        self.writes_elsewhere |= other.writes_elsewhere
        self.escapes |= other.escapes
        return before != (self.reads, self.writes, self.writes_elsewhere, self.escapes)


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
    callees: set[Routine] = field(default_factory=set)  # Its edges in the call graph.
    rebinds_a_parameter: bool = False  # It copies, boxes or assigns to one that came by value.

    @property
    def calls_itself(self) -> bool:
        return self in self.callees


@model
class Overloads(Symbol):
    """These routines share a name. Most names have only one."""

    routines: list[Routine]
    open: bool = False  # Marked `overload`, so it does not hide those of outer scopes and units.


@model
class Member(Symbol):
    """A member is a field or a method that `with` or `Self` has brought into scope."""

    holder: Variable


@model
class Refused(Symbol):
    """A unit declares this name with something that tornei does not run."""

    reason: str


class Intrinsic(Symbol):
    """An intrinsic is a built-in, such as Ord or Write, that no Pascal heading can describe."""


@model
class UnitName(Symbol):
    exports: Scope
