"""Expressions, and the initial values of typed constants."""

from tornei.syntax.tree.nodes import Node, node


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
