"""Defines the expressions of the typed tree."""

from __future__ import annotations

from dataclasses import field
from enum import Enum, auto

from tornei.ir import types
from tornei.ir.symbols import Constant, Routine, Variable
from tornei.ir.types import Bounds, Field, Integer, Object, Signature, Type, model, within
from tornei.runtime.library import Builtin
from tornei.runtime.memory import Value
from tornei.syntax.source import Span

NOT_A_CHILD = {"aside": True}  # Marks a field that holds a node, but not one to evaluate.


@model
class Node:
    span: Span


@model
class Expression(Node):
    type: Type
    # What `ranges` could prove of an ordinal's number or of a string's length.
    bounds: Bounds | None = field(default=None, kw_only=True)


@model
class Literal(Expression):
    """A literal is a value known at compile time: an int, bool, float, str, bit mask or None."""

    value: Value
    constant: Constant | None = None  # The name that it was written as.
    origin: Expression | None = field(default=None, metadata=NOT_A_CHILD)  # What was folded to it.


@model
class Aggregate(Expression):
    """This is the initial value of an array or a record, or `[a, b]` as an array."""

    parts: list[Expression]
    fields: list[Field] | None = None  # For a record, the fields that the parts are for.


# Places: what can be assigned to or passed by var.


class Place(Expression):
    pass


@model
class VariableRef(Place):
    variable: Variable


@model
class Element(Place):
    """This is `array[index]`, for any kind of array."""

    array: Expression
    index: Expression
    checked: bool = True  # False under {$R-}.


@model
class Character(Place):
    """This is `string[index]`. Index 0 of a short string is its length."""

    string: Expression
    index: Expression
    inside: bool = False  # The index is known to be from 1 to the length.
    checked: bool = True


Subscript = Element | Character


@model
class FieldRef(Place):
    record: Expression
    field: Field


@model
class Target(Place):
    """This is `pointer^`."""

    pointer: Expression


@model
class Overlay(Place):
    """An overlay views the bytes of a place as another type, for a cast or for `absolute`."""

    place: Expression
    alone: bool = False  # It ends with the place, and does not reach what follows in memory.


# Operations


class Fit(Enum):
    """A fit says what happens to an ordinal that its type cannot hold."""

    EXACT = auto()  # It cannot happen, or a later wrap makes it harmless.
    WRAP = auto()  # The low bits are kept: the value lands in the type's `storable`.
    RANGE_CHECK = auto()  # Outside the type's `bounds` it is error 201.
    OVERFLOW_CHECK = auto()  # Likewise error 215.


@model
class Step(Node):
    """A step is one operator of a chain, with its right operand."""

    operator: str
    operand: Expression


@model
class IntegerStep(Step):
    """This does one of + - * div mod and or xor shl shr on unbounded integers, and fits the result.

    ISO's `mod` is the operator `modulo`, which is Python's %: its right side is always positive.
    A shift's count is taken modulo `shift_modulus`, and `shr` sees the bits of `type` unsigned.
    """

    type: Integer
    fit: Fit
    left_bounds: Bounds | None = None  # Of all that comes before this step.
    bounds: Bounds | None = None  # Of the outcome before it is fitted.
    signs_matter: bool = True  # Not to a `mod` that is only compared with 0: Python's % will do.

    @property
    def shift_modulus(self) -> int:
        return max(32, 8 * self.type.size)

    @property
    def left_may_be_negative(self) -> bool:
        return not self.left_bounds or self.left_bounds[0] < 0

    @property
    def right_may_be_negative(self) -> bool:
        return not self.operand.bounds or self.operand.bounds[0] < 0

    @property
    def must_truncate(self) -> bool:
        """Tell whether this `div` or `mod` may differ from Python's, which rounds down."""
        return self.signs_matter and (self.left_may_be_negative or self.right_may_be_negative)

    @property
    def must_mask_count(self) -> bool:
        """Tell whether the count of this shift may need reducing modulo `shift_modulus`."""
        count = self.operand.bounds
        return not count or not within(count, (0, self.shift_modulus - 1))

    @property
    def must_mask_value(self) -> bool:
        """Tell whether this is a `shr` whose left side must first be made unsigned."""
        return self.operator == "shr" and self.left_may_be_negative


@model
class IntegerChain(Expression):
    first: Expression
    steps: list[IntegerStep]


@model
class RealChain(Expression):
    """This does + - * / on operands of its own type.

    Each step of a Single is rounded to a Single.
    """

    first: Expression
    steps: list[Step]


@model
class SetChain(Expression):
    first: Expression
    steps: list[Step]  # + - *


@model
class Concatenation(Expression):
    parts: list[Expression]


@model
class Logical(Expression):
    operator: str  # and or xor
    operands: list[Expression]
    complete: bool  # Every operand is evaluated, as under {$B+}.
    # By operand, the reads whose error waits: see `analysis.deferred_reads`.
    deferred: dict[int, list[Subscript]] = field(default_factory=dict, metadata=NOT_A_CHILD)


@model
class Unary(Expression):
    """The operator is -, not, abs, sqr, odd, length or assigned.

    It does no wrapping of its own, and `not` of an integer inverts its bits.

    `size` is SizeOf of the object whose tag is the operand, and `capacity` High of an OpenString.
    """

    operator: str
    operand: Expression


@model
class Comparison(Expression):
    operator: str  # = <> < <= > >=
    left: Expression
    right: Expression


@model
class Membership(Expression):
    element: Expression
    set: Expression


@model
class Interval(Node):
    """An interval is `low..high`, or one value, in a set or among the labels of a case."""

    low: Expression
    high: Expression | None


@model
class SetOf(Expression):
    intervals: list[Interval]


@model
class Narrow(Expression):
    """This fits an integer to its type. A Char or a Boolean is converted by a separate node."""

    operand: Expression
    fit: Fit


class Conversion(Enum):
    SAME = auto()  # Only the type changes: a Char as a string, an enumeration as its number.
    ORD = auto()  # A Char or a Boolean to its number.
    CHR = auto()
    TRUTH = auto()  # A number to a Boolean.
    FLOAT = auto()  # An integer to a real.
    ROUND = auto()  # A real to another real format.
    SIX_BYTES = auto()  # A Real48, which is computed as a double, to the bits that it has.
    FINITE = auto()  # Error 205 if the real is larger than its type can hold.
    CUT = auto()  # A string to its capacity. For a long string that is our limit: error 203.
    JOIN = auto()  # An array of Char to a string.
    JOIN_TO_NUL = auto()  # Likewise, up to its first #0.
    SPREAD = auto()  # A string to an array of Char, padded with #0.
    POINTER = auto()  # A pointer to one with another target.
    PCHAR = auto()  # A string to a PChar.
    READ_PCHAR = auto()  # A PChar to a string.
    BYTES = auto()  # Any value to another type with the same bytes.


@model
class Convert(Expression):
    operand: Expression
    how: Conversion


@model
class AddressOf(Expression):
    """This is `@place` as a Pointer. An untyped parameter is given one too."""

    place: Expression


@model
class Stepped(Expression):
    """This is the pointer that lies `count` targets further on."""

    pointer: Expression
    count: Expression


@model
class Slice(Expression):
    """Copy of a dynamic array."""

    array: Expression
    start: Expression
    count: Expression


@model
class RoutineRef(Expression):
    routine: Routine


@model
class Spelled(Expression):
    """This formats `value:width:decimals` as text.

    For a real, `style` is a key of REAL_SPELLINGS.
    """

    value: Expression
    width: Expression | None
    decimals: Expression | None
    style: str | None
    clips: bool = False  # Text or a Boolean that is longer than the width loses its end.
    in_lower_case: bool = False  # A Boolean is `true`, not `TRUE`.


@model
class Call(Expression):
    """This calls one of the program's own routines. An argument for a var parameter is a place."""

    callee: Expression  # A RoutineRef, or the value of a procedural type.
    # The object of a method. It stands here, since the analyses take children in their order.
    instance: Expression | None = field(default=None, kw_only=True)
    arguments: list[Expression]
    virtual: bool = False  # The instance's own type picks the method.
    constructs: Object | None = None  # The type that the instance has from now on.


@model
class LibraryCall(Expression):
    builtin: Builtin
    name: str
    signature: Signature
    arguments: list[Expression]
    checked: bool = True  # False under {$I-}.
    pause: bool = False  # A ReadKey whose value nothing uses.

    @property
    def after_an_error(self) -> object:
        """Return what it gives after an I/O error: 0, or true for Eof so that a loop ends."""
        results = sum(isinstance(argument, Update) for argument in self.arguments)
        results += self.type is not types.NOTHING
        value = isinstance(self.type, types.Boolean) or 0
        return (value,) * results if results > 1 else value


class Current(Expression):
    """This is the old value of the target of the enclosing Assign or Update, as in `Inc(n)`."""


class Incoming(Expression):
    """This is the value that Read, Val, `for … in` or a built-in gives the enclosing store."""


@model
class Update(Expression):
    """This is a built-in's simple var parameter: `given` goes in, and `received` is stored."""

    target: Expression
    given: Expression | None
    received: Expression


@model
class Allocate(Expression):
    """This is a pointer to a new variable or, for GetMem, to `size` new bytes."""

    size: Expression | None = None
    constructor: Call | None = None  # Its instance is Incoming.
    charge: Expression | None = None  # The call that takes its bytes off MemAvail.


@model
class NotRun(Expression):
    """This stands for something that tornei does not run. It is an error only when reached."""

    what: str
    needs_a_pc: bool = True  # Else it is a part of Object Pascal.
