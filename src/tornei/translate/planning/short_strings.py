"""Recognises code that works on the bytes of a short string, and says it with the string itself.

A store in the length byte sets the length. Move and FillChar between strings copy and repeat
characters.
"""

from dataclasses import replace
from typing import TypeVar, cast

from tornei.analysis import queries
from tornei.analysis.lengths import measured_by, short_capacity, with_children, with_lengths
from tornei.ir import tree, types
from tornei.ir.tree import Conversion, Expression
from tornei.ir.types import model
from tornei.runtime.characters import LONGEST_SHORT_STRING

_Node = TypeVar("_Node", bound=tree.Node)


@model
class HelperCall(Expression):
    """This calls a function of `tornei.turbo`, or with the name `*` repeats a character."""

    name: str
    arguments: list[Expression]


def rewritten(statement: tree.Statement) -> tree.Statement:
    """Return a statement with these idioms replaced. The rest is shared with the original."""
    return with_lengths(_with_stores(statement))


def _with_stores(node: _Node) -> _Node:
    return cast(_Node, _as_store(node) or with_children(node, _with_stores))


def _as_store(node: tree.Node) -> tree.Assign | None:
    match node:
        case tree.Assign(target=target, value=value) if text := measured_by(target):
            is_given = any(isinstance(part, tree.Incoming) for part in tree.walk(value))
            if not is_given and not tree.has_effects(target, value):
                return _resizing(node, text)
        case tree.Evaluate(call=tree.LibraryCall(name="Move" | "FillChar") as call):
            return None if tree.has_effects(*call.arguments) else _overwriting(call)
    return None


def _resizing(store: tree.Assign, text: Expression) -> tree.Assign:
    def with_target(node: tree.Node) -> tree.Node:
        return store.target if isinstance(node, tree.Current) else with_children(node, with_target)

    length, capacity = cast(Expression, with_target(store.value)), LONGEST_SHORT_STRING
    if isinstance(store.target, tree.Character):
        length, capacity = _code_of(length), short_capacity(text) or capacity
    arguments = [text, length, _number(text, capacity)]
    return tree.Assign(
        store.span, text, HelperCall(store.span, text.type, "with_length", arguments)
    )


def _code_of(character: Expression) -> Expression:
    match character:
        case tree.Convert(how=Conversion.CHR, operand=code) if _is_a_byte(code):
            return code
        case tree.Literal(value=str(letter)):
            return _number(character, ord(letter))
    return tree.Convert(character.span, types.BYTE, character, Conversion.ORD)


def _is_a_byte(number: Expression) -> bool:
    is_wrapped = isinstance(number, tree.Narrow) and number.fit is not tree.Fit.EXACT
    return is_wrapped or types.within(queries.bounds_of(number), types.BYTE.bounds)


def _number(like: Expression, value: int) -> tree.Literal:
    return tree.Literal(replace(like.span, end=like.span.start), types.BYTE, value)


def _overwriting(call: tree.LibraryCall) -> tree.Assign | None:
    first, second, third = call.arguments
    target = _position_of(second if call.name == "Move" else first)
    if call.name == "Move" and (source := _position_of(first)):
        new = HelperCall(call.span, types.LONG_STRING, "chars_at", [*source, third])
    elif call.name == "FillChar" and (letter := _as_character(third)):
        new = HelperCall(call.span, types.LONG_STRING, "*", [letter, second])
    else:
        return None
    if not target:
        return None
    text = target[0]
    return tree.Assign(
        call.span, text, HelperCall(call.span, text.type, "with_chars", [*target, new])
    )


def _position_of(address: Expression) -> tuple[Expression, Expression] | None:
    """Return the short string and the position of an address, unless it is in a larger whole."""
    match address:
        case tree.AddressOf(place=tree.Character(string=tree.VariableRef() as text, index=index)):
            return (text, index) if short_capacity(text) else None
        case tree.AddressOf(place=tree.VariableRef() as text) if short_capacity(text):
            return text, _number(text, 0)
    return None


def _as_character(value: Expression) -> Expression | None:
    match queries.without_exact_fits(value):
        case tree.Convert(how=Conversion.ORD, operand=Expression(type=types.Char()) as letter):
            return letter
        case tree.Literal(type=types.Integer(), value=int(code)):
            return tree.Literal(value.span, types.CHAR, chr(code & 0xFF))
    return value if isinstance(value.type, types.Char) else None
