"""Types and declarations, which contain each other, and the module that holds them."""

from __future__ import annotations

from typing import Literal

from tornei.syntax.source import Span
from tornei.syntax.switches import SwitchHistory
from tornei.syntax.tree.expressions import Expression, Name
from tornei.syntax.tree.nodes import Node, node
from tornei.syntax.tree.statements import Statement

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
class Refusal(Declaration):
    """This stands for a unit's declaration that is written in a Pascal that tornei does not run."""

    names: list[Name]
    reason: str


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
    files: list[Name]  # In a program's heading.
    uses: list[Name]  # The program's, or the interface's.
    interface: list[Declaration]
    private_uses: list[Name]
    block: Block
    finalization: list[Statement]
    comments: list[Comment]
    switches: SwitchHistory
    mode: str | None  # Of {$mode}, in lower case.
    free_pascal_only: Span | None  # The first syntax that Turbo Pascal would refuse.
