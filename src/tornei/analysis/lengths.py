"""Reads the length byte of a short string as its Length, of which the other passes know more.

It is written `Len: Byte absolute S`, `Byte(S[0])` or `Ord(S[0])`.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import fields
from typing import TypeVar, cast

from tornei.analysis import queries
from tornei.ir import tree, types
from tornei.ir.tree import Conversion, Expression

_Node = TypeVar("_Node", bound=tree.Node)


def mark(program: tree.Program) -> None:
    """Rewrite the program, if it has an `absolute` string. Only that makes the string slow."""
    blocks = [module.block for module in program.modules]
    blocks += [routine.block for routine in program.routines if routine.block]
    aliases = (getattr(symbol, "alias", None) for block in blocks for symbol in block.declared)
    if any(alias and short_capacity(alias) for alias in aliases):
        for block in blocks:
            block.body = [*map(with_lengths, block.body)]


def with_lengths(node: _Node, is_a_place: bool = False) -> _Node:
    places = _places_in(node)
    made = with_children(node, lambda child: with_lengths(child, child in places))
    return cast(_Node, (not is_a_place and _as_length(made)) or made)


def with_children(node: _Node, change: Callable[[tree.Node], tree.Node]) -> _Node:
    new = {child: change(child) for child in tree.children(node)}
    if all(child is old for old, child in new.items()):
        return node

    def swapped(part: object) -> object:
        if isinstance(part, list):
            return [*map(swapped, part)]
        return new.get(part, part) if isinstance(part, tree.Node) else part

    made = copy(node)
    for member in fields(node):
        setattr(made, member.name, swapped(getattr(node, member.name)))
    return made


def _places_in(node: tree.Node) -> list[Expression | None]:
    """Return the operands that a node needs as variables, and not for their values."""
    passed = tree.bound_arguments(node) if isinstance(node, tree.Call | tree.LibraryCall) else []
    by_reference = [argument for parameter, argument in passed if parameter.is_reference]
    return [queries.place_changed_by(node), *by_reference]


def short_capacity(node: Expression) -> int | None:
    return node.type.capacity if isinstance(node.type, types.String) else None


def measured_by(place: tree.Node) -> Expression | None:
    """Return the short string whose length byte this place is."""
    match place:
        case tree.Character(string=text, index=tree.Literal(value=0)) if short_capacity(text):
            return text
        case tree.Overlay(type=types.Integer(size=1, low=0), place=inner):
            return inner if short_capacity(inner) else measured_by(inner)
    return None


def _as_length(node: tree.Node) -> Expression | None:
    is_ord = isinstance(node, tree.Convert) and node.how is Conversion.ORD
    byte = tree.children(node)[0] if is_ord else node if isinstance(node, tree.Overlay) else None
    if not byte or not (text := measured_by(byte)):
        return None
    return tree.Unary(node.span, types.BYTE, "length", text, bounds=types.BYTE.bounds)
