"""The typed tree: the program as its author wrote it, with every rule of the language spelled out.

Widths, conversions, wrap-around and checks are nodes or marks here, so an emitter only spells them.
Nothing is lowered: `for`, `case`, `with`, constants' names and comments all survive.
Text is in the program's code page, so that Python's `ord` is Pascal's Ord.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from functools import cache
from typing import Any

from tornei.runtime.codepage import CodePage
from tornei.runtime.dialect import Dialect
from tornei.runtime.library import Builtin
from tornei.semantics import symbols
from tornei.semantics.layouts import Layouts
from tornei.semantics.symbols import Constant, Effects, Routine, Symbol, Variable
from tornei.semantics.types import Bounds, Field, Integer, Object, Signature, Type
from tornei.syntax.source import Source, Span
from tornei.syntax.tree import Comment

node = dataclass(eq=False, repr=False)
_ASIDE = {"aside": True}  # Marks a field that holds a node, but not one to evaluate.


@node
class Node:
    span: Span


@node
class Expression(Node):
    type: Type
    # What `ranges` could prove of an ordinal's number or of a string's length.
    bounds: Bounds | None = field(default=None, kw_only=True)


@node
class Literal(Expression):
    """Any value known at compile time: an int, bool, float, str, set (as a bit mask) or None."""

    value: Any
    constant: Constant | None = None  # The name that it was written as.
    origin: Expression | None = field(default=None, metadata=_ASIDE)  # What was folded to it.


@node
class Aggregate(Expression):
    """The initial value of an array or a record, or `[a, b]` as an open or a dynamic array."""

    parts: list[Expression]
    fields: list[Field] | None = None  # For a record, the fields that the parts are for.


# Places: what can be assigned to or passed by var.


class Place(Expression):
    pass


@node
class VariableRef(Place):
    variable: Variable


@node
class Element(Place):
    """`array[index]`, of any kind of array. An index out of bounds is error 201."""

    array: Expression
    index: Expression


@node
class Character(Place):
    """`string[index]`. Index 0 of a short string is its length."""

    string: Expression
    index: Expression
    inside: bool = False  # The index is known to be from 1 to the length.


@node
class FieldRef(Place):
    record: Expression
    field: Field


@node
class Target(Place):
    """`pointer^`."""

    pointer: Expression


@node
class Overlay(Place):
    """The bytes of a place, seen as another type: a cast of a variable, or `absolute`."""

    place: Expression


# Operations


class Fit(Enum):
    """What happens to an ordinal that its type cannot hold."""

    EXACT = auto()  # It cannot happen, or a later wrap makes it harmless.
    WRAP = auto()  # The low bits are kept: the value lands in the type's `storable`.
    RANGE_CHECK = auto()  # Outside the type's `bounds` it is error 201.
    OVERFLOW_CHECK = auto()  # Likewise error 215.


@node
class Step(Node):
    """An operator and its right operand."""

    operator: str
    operand: Expression


@node
class IntegerStep(Step):
    """One of + - * div mod and or xor shl shr, done on unbounded integers and then fitted.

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


@node
class IntegerChain(Expression):
    first: Expression
    steps: list[IntegerStep]


@node
class RealChain(Expression):
    """+ - * / on operands that all have its type. Each step of a Single is rounded to one."""

    first: Expression
    steps: list[Step]


@node
class SetChain(Expression):
    first: Expression
    steps: list[Step]  # + - *


@node
class Concatenation(Expression):
    parts: list[Expression]


@node
class Logical(Expression):
    operator: str  # and or xor
    operands: list[Expression]
    complete: bool  # Every operand is evaluated, as under {$B+}.
    # By operand, reads that may be out of bounds and need not matter, as in
    # `(t[j-1] > x) and (j > 1)`: if one is, and the later operands decide alone, we go on.
    excused: dict[int, list[Element | Character]] = field(default_factory=dict, metadata=_ASIDE)


@node
class Unary(Expression):
    """- not abs sqr odd length assigned, with no wrap of its own. `not` of an integer is ~.

    `size` is SizeOf of the object whose tag is the operand.
    """

    operator: str
    operand: Expression


@node
class Comparison(Expression):
    operator: str  # = <> < <= > >=
    left: Expression
    right: Expression


@node
class Membership(Expression):
    element: Expression
    set: Expression


@node
class Interval(Node):
    """`low..high`, or one value, in a set or among the labels of a case."""

    low: Expression
    high: Expression | None


@node
class SetOf(Expression):
    intervals: list[Interval]


@node
class Narrow(Expression):
    """An ordinal's number, fitted to the type. A Char or a Boolean is converted apart from this."""

    operand: Expression
    fit: Fit


class Conversion(Enum):
    SAME = auto()  # Only the type changes: a Char as a string, an enumeration as its number.
    ORD = auto()  # A Char or a Boolean to its number.
    CHR = auto()
    TRUTH = auto()  # A number to a Boolean.
    FLOAT = auto()  # An integer to a real.
    ROUND = auto()  # A real to another real format.
    FINITE = auto()  # Error 205 if the real is larger than its type can hold.
    CUT = auto()  # A string to its capacity. For a long string that is our limit: error 203.
    JOIN = auto()  # An array of Char to a string.
    JOIN_TO_NUL = auto()  # Likewise, up to its first #0.
    SPREAD = auto()  # A string to an array of Char, padded with #0.
    POINTER = auto()  # A pointer to one with another target.
    PCHAR = auto()  # A string to a PChar.
    READ_PCHAR = auto()  # A PChar to a string.
    BYTES = auto()  # Any value to another type with the same bytes.


@node
class Convert(Expression):
    operand: Expression
    how: Conversion


@node
class AddressOf(Expression):
    """`@place` as a Pointer, and what an untyped parameter is given."""

    place: Expression


@node
class Stepped(Expression):
    """The pointer that is `count` of its targets further on."""

    pointer: Expression
    count: Expression


@node
class Slice(Expression):
    """Copy of a dynamic array."""

    array: Expression
    start: Expression
    count: Expression


@node
class RoutineRef(Expression):
    routine: Routine


@node
class Spelled(Expression):
    """`value:width:decimals` as text. `style` is a key of REAL_SPELLINGS, for a real."""

    value: Expression
    width: Expression | None
    decimals: Expression | None
    style: str | None


@node
class Call(Expression):
    """A call of the program's own routine. An argument for a var parameter is a place."""

    callee: Expression  # A RoutineRef, or the value of a procedural type.
    arguments: list[Expression]
    instance: Expression | None = None  # The object of a method.
    virtual: bool = False  # The instance's own type picks the method.
    constructs: Object | None = None  # The type that the instance has from now on.


@node
class LibraryCall(Expression):
    builtin: Builtin
    name: str
    signature: Signature
    arguments: list[Expression]
    checked: bool = True  # False under {$I-}.
    pause: bool = False  # A ReadKey whose value nothing uses.


class Current(Expression):
    """What the target of the enclosing Assign or Update holds, as in `Inc(a[f(i)])`."""


class Incoming(Expression):
    """The value that a Read, a Val, a `for … in` or a built-in delivers to the enclosing store."""


@node
class Update(Expression):
    """A built-in's simple var parameter: `given` is passed in, and `received` is stored after."""

    target: Expression
    given: Expression | None
    received: Expression


@node
class Allocate(Expression):
    """A pointer to a new variable, or with GetMem to `size` bytes."""

    size: Expression | None = None
    constructor: Call | None = None  # Its instance is Incoming.


@node
class NotRun(Expression):
    """What has no meaning off DOS. It is an error only when it is reached."""

    what: str


# Statements


class Statement(Node):
    pass


@node
class Assign(Statement):
    """An array or a record is copied into the target. `value` may hold Current."""

    target: Expression
    value: Expression


@node
class Evaluate(Statement):
    call: Expression


@node
class Branch(Node):
    condition: Expression
    body: list[Statement]


@node
class If(Statement):
    branches: list[Branch]
    otherwise: list[Statement]


@node
class Arm(Node):
    labels: list[Interval]  # Of Literals. Where arms overlap, the first one wins.
    body: list[Statement]


@node
class Case(Statement):
    selector: Expression
    arms: list[Arm]
    otherwise: list[Statement]


@node
class While(Statement):
    condition: Expression
    body: list[Statement]


@node
class Repeat(Statement):
    body: list[Statement]
    condition: Expression


@node
class For(Statement):
    """The limits are evaluated once. The variable keeps its last value, or its old one if none."""

    variable: Expression
    first: Expression
    last: Expression
    downward: bool
    body: list[Statement]
    # The body may assign to the variable. Then each pass ends by testing it against the limit,
    # with >= or <= if `stops_past_limit` and else with =, and steps it with wrap-around.
    meddled: bool = False
    stops_past_limit: bool = False


@node
class ForIn(Statement):
    """Over the elements of an array, the characters of a string or the members of a set."""

    collection: Expression
    store: Assign
    body: list[Statement]


@node
class With(Statement):
    """`record` is evaluated once. In the body its fields are FieldRefs of `holder`."""

    holder: Variable
    record: Expression
    body: list[Statement]


@node
class Label(Statement):
    label: symbols.Label


@node
class Goto(Statement):
    label: symbols.Label


class Break(Statement):
    pass


class Continue(Statement):
    pass


@node
class Exit(Statement):
    """`Exit(x)` is an Assign to the result and then this."""

    fails: bool = False  # Fail, in a constructor. A constructor's call is True otherwise.


@node
class Transfer(Statement):
    file: Expression | None  # None for Input or Output.
    checked: bool  # False under {$I-}.
    line: bool  # Readln or Writeln.


@node
class Read(Transfer):
    stores: list[Assign]
    pause: bool = False  # A closing read that nothing uses.


@node
class Write(Transfer):
    values: list[Expression]  # For a text file each is Spelled.


@node
class Val(Statement):
    text: Expression
    number: Assign
    code: Assign | None


@node
class Dispose(Statement):
    """Dispose or FreeMem."""

    pointer: Expression
    destructor: Call | None = None  # Its instance is Incoming.
    sized: bool = False  # FreeMem.


@node
class SetLength(Statement):
    target: Expression  # A string or a dynamic array.
    lengths: list[Expression]


# Programs


@node
class Block(Node):
    declared: list[Symbol]  # In the author's order. A routine stands where its body does.
    body: list[Statement]


@node
class Module(Node):
    name: str
    is_unit: bool
    source: Source
    uses: list[Module]  # The user's own units.
    exported: list[Symbol]
    block: Block
    finalization: list[Statement]
    comments: list[Comment]


@dataclass(eq=False, repr=False)
class Program:
    modules: list[Module]  # In the order of their initialisation, so the main one is last.
    routines: list[Routine]  # All that have a body: nested ones and methods too.
    objects: list[Object]
    dialect: Dialect
    code_page: CodePage
    layouts: Layouts
    library_variables: list[Variable]  # Those that the program names.
    exit_procedure: Variable | None  # ExitProc, if the program names it.
    global_cells: int  # What the global variables take of the limit on memory.
    mutes_errors: bool  # Some input or output is under {$I-}, so an error may be pending.
    indirect: Effects = field(default_factory=Effects)  # Of any virtual or procedural call.

    # By loop, the variables that it only adds to. Wrapping them once, after it, comes to the same.
    sums: dict[Statement, list[Variable]] = field(default_factory=dict)

    def effects_of(self, call: Call) -> Effects:
        if isinstance(call.callee, RoutineRef) and not call.virtual:
            return call.callee.routine.effects
        return self.indirect

    @property
    def main(self) -> Module:
        return self.modules[-1]


def root_of(found: Expression) -> Expression:
    """The variable, the pointer's target or the value that `found` is a part of."""
    while whole := whole_of(found):
        found = whole
    return found


def whole_of(part: Expression) -> Expression | None:
    match part:
        case Element():
            return part.array
        case Character():
            return part.string
        case FieldRef():
            return part.record
        case Overlay():
            return part.place
    return None


def has_effects(*expressions: Node) -> bool:
    """Whether evaluating them may do more than give a value or fail."""
    return any(
        isinstance(each, Call | Allocate | Update)
        or (isinstance(each, LibraryCall) and not each.builtin.pure)
        for each in walk(*expressions)
    )


def uses_current(value: Expression) -> bool:
    """Current is always the first thing that its expression evaluates."""
    first: Node | None = value
    while first and not isinstance(first, Current):
        first = next(children(first), None)
    return first is not None


def terms_added_by(assign: Assign) -> list[IntegerStep]:
    """The steps of `n := n + a - b`, if only its low bits count, so that it can be wrapped late."""
    target, value = assign.target, assign.value
    if isinstance(value, Narrow) and value.fit in (Fit.WRAP, Fit.EXACT):
        value = value.operand
    if not isinstance(value, IntegerChain) or not isinstance(target, VariableRef):
        return []
    own = (
        isinstance(value.first, Current)
        or getattr(value.first, "variable", None) is target.variable
    )
    modular = all(
        step.operator in ("+", "-")
        and step.fit in (Fit.WRAP, Fit.EXACT)
        and step.type.size >= getattr(target.type, "size", 0)
        for step in value.steps
    )
    return value.steps if own and modular else []


def key_read_by(statement: Node) -> LibraryCall | None:
    """The ReadKey of `ReadKey` or `c := ReadKey`."""
    if not isinstance(statement, Assign | Evaluate):
        return None
    call = statement.value if isinstance(statement, Assign) else statement.call
    return call if isinstance(call, LibraryCall) and call.name == "ReadKey" else None


@cache
def _fields_with_nodes(kind: type[Node]) -> tuple[str, ...]:
    held = ("Expression", "Statement", "Step", "Interval", "Branch", "Arm", "Assign", "Call")
    return tuple(
        each.name
        for each in fields(kind)
        if not each.metadata and any(word in str(each.type) for word in held)
    )


def children(parent: Node) -> Iterator[Node]:
    for name in _fields_with_nodes(type(parent)):
        child = getattr(parent, name)
        if isinstance(child, list):
            yield from child
        elif child is not None:
            yield child


def walk(*roots: Node) -> Iterator[Node]:
    """The roots and all the nodes below them, parents first, in the order written."""
    pending = list(reversed(roots))
    while pending:
        current = pending.pop()
        yield current
        pending.extend(reversed([*children(current)]))
