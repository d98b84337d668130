"""Walks the typed tree, and answers the questions that several passes ask of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from functools import cache

from tornei.ir.symbols import Variable
from tornei.ir.tree.expressions import (
    Allocate,
    Call,
    Character,
    Convert,
    Current,
    Element,
    Expression,
    FieldRef,
    LibraryCall,
    Narrow,
    Node,
    Overlay,
    Update,
    VariableRef,
)
from tornei.ir.tree.statements import (
    Assign,
    Case,
    Evaluate,
    For,
    ForIn,
    If,
    Label,
    Loop,
    Statement,
    Try,
    With,
)
from tornei.ir.types import Signature


def root_of(found: Expression) -> Expression:
    """Return the variable, the pointer's target or the value that `found` is a part of."""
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


def variable_of(node: Node) -> Variable | None:
    return node.variable if isinstance(node, VariableRef) else None


def unconverted(value: Expression) -> Expression:
    """Return the expression inside any conversions of type or width."""
    return unconverted(value.operand) if isinstance(value, Convert | Narrow) else value


def evaluated_once(loop: Loop) -> list[Expression]:
    """Return the expressions that a loop evaluates before its first pass, and not again."""
    if isinstance(loop, For):
        return [loop.first, loop.last]
    return [loop.collection] if isinstance(loop, ForIn) else []


def bodies(statement: Statement) -> list[list[Statement]]:
    """Return the lists of statements that are directly inside a statement."""
    match statement:
        case If(branches=parts) | Case(arms=parts):
            return [*(part.body for part in parts), statement.otherwise]
        case Try():
            return [statement.body, *(part.body for part in statement.handlers), statement.closing]
    return [statement.body] if isinstance(statement, Loop | With) else []


def blocks_in(statement: Statement) -> int:
    """Return how many of Python's nested blocks the loops and tries of a statement take."""
    own = 3 if isinstance(statement, Try) else isinstance(statement, Loop)
    return own + max((blocks_in(inner) for body in bodies(statement) for inner in body), default=0)


def landings(body: list[Statement]) -> list[Label]:
    """Return the labels of a routine's or a module's body that an Escape leads to."""
    return [node for node in body if isinstance(node, Label) and node.label.is_landing]


def bound_arguments(call: Call | LibraryCall) -> list[tuple[Variable, Expression]]:
    """Pair each parameter of a call with its argument."""
    signature = call.signature if isinstance(call, LibraryCall) else call.callee.type
    assert isinstance(signature, Signature)
    return [*zip(signature.parameters, call.arguments, strict=True)]


def has_effects(*expressions: Node) -> bool:
    """Tell whether evaluating the expressions may do more than give a value or fail."""
    return any(
        isinstance(node, Call | Allocate | Update)
        or (isinstance(node, LibraryCall) and not node.builtin.pure)
        for node in walk(*expressions)
    )


def uses_current(value: Expression) -> bool:
    """Tell whether a value contains Current, which is always the first thing that it evaluates."""
    first: Node | None = value
    while first and not isinstance(first, Current):
        first = next(iter(children(first)), None)
    return first is not None


def key_read_by(statement: Node) -> LibraryCall | None:
    """Return the ReadKey call of the statement `ReadKey` or `c := ReadKey`, or else None."""
    if not isinstance(statement, Assign | Evaluate):
        return None
    call = statement.value if isinstance(statement, Assign) else statement.call
    return call if isinstance(call, LibraryCall) and call.builtin.reads_key else None


@cache
def _fields_with_nodes(kind: type[Node]) -> tuple[str, ...]:
    held = (
        "Expression",
        "Statement",
        "Step",
        "Interval",
        "Branch",
        "Arm",
        "Handler",
        "Assign",
        "Call",
    )
    return tuple(
        member.name
        for member in fields(kind)
        if not member.metadata and any(word in str(member.type) for word in held)
    )


def children(parent: Node) -> list[Node]:
    kind: type = type(parent)
    found: list[Node] = []
    for name in _fields_with_nodes(kind):
        child = getattr(parent, name)
        if type(child) is list:
            found += child
        elif child is not None:
            found.append(child)
    return found


def walk(*roots: Node) -> Iterator[Node]:
    """Yield the roots and all the nodes below them, parents first, in the order written."""
    pending = list(reversed(roots))
    while pending:
        yield (current := pending.pop())
        pending += reversed(children(current))
