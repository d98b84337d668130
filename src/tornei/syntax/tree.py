"""The syntax tree: what the author wrote, before any name has a meaning.

Keywords and operators are in lower case. Chains of `else if` and of operators are flat, so the
depth of a tree is the nesting that a reader sees.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeVar, dataclass_transform

from tornei.syntax.source import Span
from tornei.syntax.switches import SwitchHistory

T = TypeVar("T")


@dataclass_transform(eq_default=False)
def node(cls: type[T]) -> type[T]:
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or dataclass makes one, which doubles its time.
    return dataclass(slots=True, eq=False, repr=False)(cls)


@node
class Node:
    span: Span


# Expressions


class Expression(Node):
    __slots__ = ()


@node
class Name(Expression):
    text: str

    @property
    def key(self) -> str:
        return self.text.lower()


@node
class IntegerLiteral(Expression):
    value: int


@node
class RealLiteral(Expression):
    text: str


@node
class StringLiteral(Expression):
    pieces: list[str | int]  # Quoted text, and the codes written as #13 or ^M.


class Nil(Expression):
    __slots__ = ()


@node
class Range(Expression):
    """`low..high`, in a set or among the labels of a case."""

    low: Expression
    high: Expression


@node
class SetLiteral(Expression):
    elements: list[Expression]


@node
class Selection(Expression):
    """`base.name`: a field, a method, or a name in a unit."""

    base: Expression
    name: Name


@node
class Subscript(Expression):
    base: Expression
    indices: list[Expression]


@node
class Dereference(Expression):
    pointer: Expression


@node
class Call(Expression):
    """`callee(arguments)`: a call or a cast. In `string(x)` the callee is a Name."""

    callee: Expression
    arguments: list[Expression]


@node
class Formatted(Expression):
    """An argument with a width, `value:width:decimals`, or the index in `Mem[segment:offset]`."""

    value: Expression
    width: Expression
    decimals: Expression | None


@node
class Inherited(Expression):
    name: Name


@node
class Unary(Expression):
    operator: str  # + - not @
    operand: Expression


@node
class Link(Node):
    """An operator and its right operand. The span is the operator's."""

    operator: str
    operand: Expression


@node
class Chain(Expression):
    """Operators of one precedence, applied from the left: `+ - or xor`, or `* / div mod and…`."""

    first: Expression
    links: list[Link]


@node
class Comparison(Expression):
    operator: str  # = <> < <= > >= in
    left: Expression
    right: Expression


@node
class ArrayConstant(Expression):
    """`(a, b, c)` as an initial value. One element in brackets is just that element."""

    elements: list[Expression]


@node
class RecordConstant(Expression):
    fields: list[tuple[Name, Expression]]


# Types


class Type(Node):
    __slots__ = ()


@node
class NamedType(Type):
    name: Name
    unit: Name | None = None


@node
class StringType(Type):
    capacity: Expression | None


@node
class SubrangeType(Type):
    low: Expression
    high: Expression


@node
class EnumerationType(Type):
    members: list[tuple[Name, Expression | None]]  # Free Pascal allows `(a = 1, b)`.


@node
class ArrayType(Type):
    indices: list[Type]  # Empty for `array of T`.
    element: Type
    packed: bool = False


@node
class SetType(Type):
    element: Type


@node
class FileType(Type):
    element: Type | None


@node
class PointerType(Type):
    target: Type


@node
class FieldGroup(Node):
    names: list[Name]
    type: Type


@node
class Variant(Node):
    labels: list[Expression]
    fields: FieldList


@node
class VariantPart(Node):
    tag: Name | None
    tag_type: Type
    variants: list[Variant]


@node
class FieldList(Node):
    groups: list[FieldGroup]
    variant_part: VariantPart | None


@node
class RecordType(Type):
    fields: FieldList
    packed: bool = False


@node
class ObjectType(Type):
    parent: NamedType | None
    members: list[FieldGroup | Heading]


@node
class ProceduralType(Type):
    parameters: list[ParameterGroup]
    result: Type | None


# Statements. Wherever one may stand there is a list: `begin`, `end` and empty statements are gone.


class Statement(Node):
    __slots__ = ()


@node
class Assignment(Statement):
    target: Expression
    value: Expression
    operator: str | None = None  # The + of Free Pascal's +=.


@node
class CallStatement(Statement):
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
    labels: list[Expression]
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
    variable: Expression  # A Name, though Turbo Pascal also takes a field or an element.
    first: Expression
    last: Expression
    downward: bool
    body: list[Statement]


@node
class ForIn(Statement):
    variable: Name
    collection: Expression
    body: list[Statement]


@node
class With(Statement):
    records: list[Expression]
    body: list[Statement]


@node
class Label(Statement):
    """`name:`, which stands before the statement that it marks. `007` has the text `7`."""

    name: Name


@node
class Goto(Statement):
    label: Name


class MachineCode(Statement):
    """`asm … end` or `inline(…)`, also as the whole body of a routine."""

    __slots__ = ()


# Declarations


class Declaration(Node):
    __slots__ = ()


@node
class LabelDeclaration(Declaration):
    names: list[Name]


@node
class ConstantDeclaration(Declaration):
    name: Name
    type: Type | None
    value: Expression


@node
class TypeDeclaration(Declaration):
    name: Name
    type: Type


@node
class VariableDeclaration(Declaration):
    names: list[Name]
    type: Type
    initial: Expression | None = None
    absolute: list[Expression] | None = None  # A variable, or a segment and an offset.


@node
class ParameterGroup(Node):
    mode: Literal["value", "var", "const", "out"]
    names: list[Name]
    type: Type | None
    default: Expression | None = None


@node
class Heading(Declaration):
    """A routine's heading. On its own it is `forward`, `external` or in an interface."""

    kind: Literal["procedure", "function", "constructor", "destructor"]
    owner: Name | None  # The object type of a method's body.
    name: Name
    parameters: list[ParameterGroup] | None  # None when there are no brackets.
    result: Type | None
    directives: frozenset[str]  # forward, virtual, overload, far…


@node
class Block(Node):
    declarations: list[Declaration]
    body: list[Statement]


@node
class RoutineDeclaration(Declaration):
    heading: Heading
    block: Block


@node
class Comment(Node):
    text: str  # Without its brackets. A compiler directive is not a comment.


@node
class Module(Node):
    """A program, or a unit, whose block is its implementation and initialisation."""

    name: Name | None
    is_unit: bool
    uses: list[Name]  # The program's, or the interface's.
    interface: list[Declaration]
    private_uses: list[Name]
    block: Block
    finalization: list[Statement]
    comments: list[Comment]
    switches: SwitchHistory
    mode: str | None  # Of {$mode}, in lower case.
    free_pascal_only: Span | None  # The first syntax that Turbo Pascal would refuse.
