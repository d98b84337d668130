"""Statements.

Wherever one may stand there is a list: `begin`, `end` and empty statements are gone.
"""

from tornei.syntax.tree.expressions import Expression, Name
from tornei.syntax.tree.nodes import Node, node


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
    otherwise: list[Statement] | None  # None when there is no `else`.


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


@node
class Handler(Node):
    """`on E: Class do`. One with no class handles every exception."""

    variable: Name | None
    exception_class: Name | None
    body: list[Statement]


@node
class Try(Statement):
    body: list[Statement]
    handlers: list[Handler]
    closing: list[Statement]  # What follows `finally`.


@node
class Raise(Statement):
    exception: Expression


class MachineCode(Statement):
    """`asm … end` or `inline(…)`, also as the whole body of a routine."""

    __slots__ = ()
