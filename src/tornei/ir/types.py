"""Defines Pascal's types.

As in the language, two types are the same only if they are one object.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar, dataclass_transform

from tornei.runtime.characters import LONGEST_SHORT_STRING

if TYPE_CHECKING:
    from tornei.ir.symbols import Routine, Variable
    from tornei.ir.tree import Literal
    from tornei.syntax.source import Span

Bounds = tuple[int, int]

Instance = TypeVar("Instance")


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def model(cls: type[Instance]) -> type[Instance]:
    """Make a class into a dataclass whose instances are equal only to themselves."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Making one up would double the time to import it.
    return dataclass(eq=False, repr=False)(cls)


@model
class Type:
    name: str = field(default="", kw_only=True)  # Empty unless a declaration named it.

    def __str__(self) -> str:
        return self.name or self.describe()

    def describe(self) -> str:
        return type(self).__name__.lower()


@model
class Ordinal(Type):
    """An ordinal type has a range of numbers. A subrange has the class of its host type."""

    low: int
    high: int
    size: int
    limits: tuple[Literal, Literal] | None = field(default=None, kw_only=True)  # As written.

    @property
    def bounds(self) -> Bounds:
        return self.low, self.high

    @property
    def storable(self) -> Bounds:
        """Return the range that the type's bytes can hold.

        Under {$R-} a variable may have any such value.
        """
        values = 1 << 8 * self.size
        return (-values // 2, values // 2 - 1) if self.low < 0 else (0, values - 1)


class Integer(Ordinal):
    def describe(self) -> str:
        return f"{self.low}..{self.high}"


class Boolean(Ordinal):
    def describe(self) -> str:
        return "Boolean"


class Char(Ordinal):
    def describe(self) -> str:
        return "Char"


@model
class Enumeration(Ordinal):
    members: dict[int, str]  # Shared with its subranges, which is how they are known as kin.
    spans: tuple[Span, ...] = ()  # Of its members' names.

    def describe(self) -> str:
        return f"({', '.join(self.members.values())})"


@model
class Real(Type):
    format: str  # A key of REAL_FORMATS.

    @property
    def is_precise(self) -> bool:
        """Tell whether this type has more bits than a float, and so needs `runtime.extended`."""
        return self.format in ("extended", "comp")


@model
class String(Type):
    capacity: int | None  # None for Free Pascal's long strings.

    def describe(self) -> str:
        return f"string[{self.capacity}]" if self.capacity else "string"


@model
class Sequence(Type):
    element: Type

    def describe(self) -> str:
        return f"array of {self.element}"


@model
class Array(Sequence):
    index: Ordinal
    packed: bool = False

    @property
    def length(self) -> int:
        return self.index.high - self.index.low + 1

    def describe(self) -> str:
        return f"array[{self.index}] of {self.element}"


class OpenArray(Sequence):
    """An open array is a parameter that takes an array of any length, and counts from 0."""


class DynamicArray(Sequence):
    """A dynamic array is sized by SetLength, and shared by assignment."""


@model
class Field:
    name: str
    type: Type
    slot: int  # Its place among all the fields of the record.
    span: Span


@model
class Fields:
    """These fields follow one another, and the variants share the bytes after them."""

    fixed: list[Field]
    variants: list[Fields]
    tag: Field | None = None  # The fixed field that says which variant is in use.
    labels: list[Bounds] = field(default_factory=list)  # The values of the tag that choose these.


@model
class Record(Type):
    fields: dict[str, Field]  # By lower-case name, in order; inherited ones come first.
    arrangement: Fields
    packing: int  # The most that a field is aligned to, as in {$PACKRECORDS}; 0 for no limit.


@model
class Object(Record):
    parent: Object | None
    methods: dict[str, Routine]  # Inherited ones too.
    number: int  # A constructor stores it in the field `tag`, where virtual calls find it.
    tag: Field | None = None  # It is among `fields`, under a name that no program can spell.

    def descends_from(self, ancestor: Object) -> bool:
        return self is ancestor or (self.parent is not None and self.parent.descends_from(ancestor))


@model
class Set(Type):
    element: Ordinal | None  # None for `[]`.
    packing: int = 1  # Its bytes come in groups of so many, as in {$PACKSET}.

    def describe(self) -> str:
        return f"set of {self.element}" if self.element else "the empty set"


@model
class Pointer(Type):
    target: Type | None  # None for Pointer and nil.

    def describe(self) -> str:
        return f"^{self.target}" if self.target else "Pointer"


class Text(Type):
    pass


@model
class File(Type):
    element: Type | None

    def describe(self) -> str:
        return f"file of {self.element}" if self.element else "file"


@model
class Signature(Type):
    """A signature has the parameters and result of a routine.

    It also serves as a procedural type.
    """

    parameters: list[Variable]
    result: Type | None

    def describe(self) -> str:
        listed = ", ".join(str(parameter.type) for parameter in self.parameters)
        return f"function({listed}): {self.result}" if self.result else f"procedure({listed})"


class Untyped(Type):
    """This is the type of an untyped parameter, of a Pointer's target, and of a procedure call."""


def _integer(name: str, size: int, *, signed: bool) -> Integer:
    low = -(1 << 8 * size - 1) if signed else 0
    return Integer(low, low + (1 << 8 * size) - 1, size, name=name)


SHORTINT = _integer("Shortint", 1, signed=True)
BYTE = _integer("Byte", 1, signed=False)
SMALLINT = _integer("Integer", 2, signed=True)
WORD = _integer("Word", 2, signed=False)
LONGINT = _integer("Longint", 4, signed=True)
CARDINAL = _integer("Cardinal", 4, signed=False)
INT64 = _integer("Int64", 8, signed=True)
QWORD = _integer("QWord", 8, signed=False)
BOOLEAN = Boolean(0, 1, 1, name="Boolean")
CHAR = Char(0, 255, 1, name="Char")
REAL48 = Real("real48", name="Real")
SINGLE = Real("single", name="Single")
DOUBLE = Real("double", name="Double")
DOUBLE_REAL = Real("double", name="Real")  # Free Pascal's Real.
EXTENDED = Real("extended", name="Extended")
COMP = Real("comp", name="Comp")
SHORT_STRING = String(LONGEST_SHORT_STRING, name="string")
OPEN_STRING = String(LONGEST_SHORT_STRING, name="OpenString")  # Its argument has the capacity.
LONG_STRING = String(None, name="AnsiString")
POINTER = Pointer(None, name="Pointer")
NIL = Pointer(None, name="nil")
PCHAR = Pointer(CHAR, name="PChar")
TEXT = Text(name="Text")
UNTYPED = Untyped(name="an untyped value")
NOTHING = Untyped(name="a procedure, which has no value")


Number = Integer | Real
Simple = Ordinal | Real | String  # What Read can give, and `<` can compare.


def is_aggregate(type_: Type) -> bool:
    """Tell whether a variable of this type is a list that assignment copies into."""
    return isinstance(type_, Array | Record)


def holds(whole: Type, part: Type) -> bool:
    """Tell whether `part` is the type of a value's own bytes, or of some of them."""
    if isinstance(whole, Array | OpenArray):
        return holds(whole.element, part)
    if isinstance(whole, Record):
        return any(holds(member.type, part) for member in whole.fields.values())
    return whole is part


def are_kin(a: Type, b: Type) -> bool:
    """Tell whether both are ordinals of one host type."""
    if isinstance(a, Enumeration) and isinstance(b, Enumeration):
        return a.members is b.members
    return isinstance(a, Ordinal) and type(a) is type(b)


def are_related(a: Type | None, b: Type | None) -> bool:
    """Tell whether both are object types, and one descends from the other."""
    if not isinstance(a, Object) or not isinstance(b, Object):
        return False
    return a.descends_from(b) or b.descends_from(a)


def within(inner: Bounds, outer: Bounds) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]
