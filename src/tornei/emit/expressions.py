"""Emits expressions. `maybe_item` may give an item, to copy or compare, and `plain` never does."""

from __future__ import annotations

import ast

from tornei.emit import (
    calls,
    conditions,
    conversions,
    estimates,
    extended_reals,
    heap,
    hoisting,
    inlining,
    numbers,
    places,
    references,
    sets,
    strings,
    variables,
    writing,
)
from tornei.emit.writer import Emitted, Writer
from tornei.ir import folding, tree, types
from tornei.ir.tree import Expression
from tornei.runtime.errors import NotRun
from tornei.runtime.extended import Extended

_UNARY = {
    "-": "-value",
    "not": "not value",
    "abs": "abs(value)",
    "odd": "value & 1 == 1",
    "length": "len(value)",
}


def plain(out: Writer, node: Expression) -> ast.expr:
    meant = out.current if isinstance(node, tree.Current) and out.current else node
    if meant not in out.tainted:
        return _value(out, node)
    if isinstance(node, tree.Convert | tree.Narrow):
        return conversions.converted(out, node, plain(out, node.operand))
    if isinstance(node.type, types.Integer):  # Most that may be items are only indices.
        value, again = out.once(_value(out, node))
        template = "again if value.__class__ is int else plain(site, again)"
        return out.py(template, site=out.site(node), value=value, again=again)
    value = out.py("plain(site, value)", site=out.site(node), value=_value(out, node))
    # The item of a real may be an integer that was widened.
    return out.py("value * 1.0", value=value) if isinstance(node.type, types.Real) else value


def maybe_item(out: Writer, node: Expression) -> ast.expr:
    if not isinstance(node, tree.Convert | tree.Narrow) or node not in out.tainted:
        return _value(out, node)
    value, parameter = maybe_item(out, node.operand), out.py("value")
    if isinstance(node.operand.type, types.Real) and node.type is not node.operand.type:
        parameter = out.py("value * 1.0")  # The item may be an integer that was widened.
    conversion = conversions.converted(out, node, parameter)
    if conversion is parameter:
        return value
    template = "convert(site, given, lambda value: conversion)"
    return out.py(template, site=out.site(node), given=value, conversion=conversion)


def number(out: Writer, ordinal: Expression) -> ast.expr:
    value = plain(out, ordinal)
    if not isinstance(ordinal.type, types.Char):
        return value
    if isinstance(value, ast.Constant) and isinstance(value.value, str):
        return out.py("code", code=ord(value.value))
    return out.py("ord(value)", value=value)


def _value(out: Writer, node: Expression) -> ast.expr:
    match node:
        case tree.Literal():
            return literal(out, folding.value_of(node))
        case tree.Place():
            return places.load(out, node)
        case tree.IntegerChain():
            return hoisting.early(out, [node], lambda: numbers.integer_chain(out, node))
        case tree.RealChain() | tree.Unary() | tree.LibraryCall() if extended_reals.is_computed(
            node
        ):
            return extended_reals.value(out, node)
        case tree.Convert() if extended_reals.ends_as_a_double(node):
            return estimates.as_a_double(out, node.operand)
        case tree.Narrow() | tree.Convert():
            return conversions.converted(out, node, plain(out, node.operand))
        case tree.Comparison() | tree.Membership() | tree.Logical():
            return conditions.truth(out, node)
        case tree.Call():
            return inlining.as_value(out, node) or calls.call(out, node)
        case tree.LibraryCall():
            return calls.library_call(out, node)
        case tree.RealChain():
            return numbers.real_chain(out, node)
        case tree.Unary():
            return _unary(out, node)
        case tree.Current() | tree.Incoming():
            standing_in = out.current if isinstance(node, tree.Current) else out.incoming
            assert standing_in
            return _value(out, standing_in)
        case Emitted():
            return node.code
    return _rarer_value(out, node)


def literal(out: Writer, value: object) -> ast.expr:
    if isinstance(value, Extended):
        return out.constant(value)
    return out.py("[]") if isinstance(value, tuple | list) else out.py("value", value=value)


def _rarer_value(out: Writer, node: Expression) -> ast.expr:
    match node:
        case tree.Concatenation():
            a, b, *more = (plain(out, part) for part in node.parts)
            return joined(out, [a, b, *more]) if more else out.py("a + b", a=a, b=b)
        case tree.SetChain():
            return sets.chain(out, node)
        case tree.SetOf():
            return sets.written_out(out, node)
        case tree.Spelled():
            return writing.spelled(out, node)
        case tree.Aggregate():
            return variables.aggregate(out, node)
        case tree.AddressOf():
            return references.address(out, node.place)
        case tree.RoutineRef():
            return out.name(node.routine)
        case tree.Allocate():
            return heap.allocated(out, node)
        case tree.Stepped():
            return _stepped(out, node)
        case tree.Slice():
            return _sliced(out, node)
    assert isinstance(node, tree.NotRun), node
    if not node.needs_a_pc:
        refusal, message = out.constant(NotRun), f"tornei does not run {node.what}"
        return out.py_at(node, "fail(NotRun(message))", NotRun=refusal, message=message)
    return out.py_at(node, "not_run(what)", what=node.what)


def joined(out: Writer, parts: list[ast.expr]) -> ast.expr:
    """Emit the concatenation of some strings and integers."""
    known = [str(part.value) for part in parts if isinstance(part, ast.Constant)]
    if len(known) == len(parts):
        return out.py("text", text="".join(known))
    return ast.JoinedStr([*map(_in_braces, parts)], lineno=out.line, col_offset=0)


def _in_braces(part: ast.expr) -> ast.expr:
    if isinstance(part, ast.Constant) and isinstance(part.value, str):
        return part
    return ast.FormattedValue(part, -1, None, lineno=part.lineno, col_offset=0)


def _unary(out: Writer, node: tree.Unary) -> ast.expr:
    value, operand = plain(out, node.operand), node.operand.type
    match node.operator:
        case "not" if isinstance(operand, types.Integer):
            return out.py("~value", value=value)
        case "sqr":
            value, again = out.once(value)
            return numbers.operation(out, node, "*", value, again, node.type)
        case "assigned":
            return conditions.is_assigned(out, value, operand)
        case "size":
            sizes = {
                object_type.number: out.layouts[object_type].size
                for object_type in out.program.objects
            }
            return out.py("sizes.get(value, 0)", sizes=out.constant(sizes), value=value)
        case "capacity":
            return out.py("capacity_in(where)", where=references.reference(out, node.operand)[0])
        case "length" if isinstance(operand, types.String):
            return strings.length(out, node.operand, value)
        case "length" if isinstance(operand, types.OpenArray):
            first = places.first_key(out, node.operand)
            return out.py("len(value) - first", value=value, first=first)
    return out.py(_UNARY[node.operator], value=value)


def _stepped(out: Writer, node: tree.Stepped) -> ast.expr:
    assert isinstance(node.type, types.Pointer)
    pointer, count = plain(out, node.pointer), plain(out, node.count)
    if not node.type.target:
        return out.py("(pointer or invalid(None)).moved(count)", pointer=pointer, count=count)
    template = "(address_of(pointer, layout) or invalid(None)).stepped(count)"
    return out.py(template, pointer=pointer, layout=out.layout(node.type.target), count=count)


def _sliced(out: Writer, node: tree.Slice) -> ast.expr:
    assert isinstance(node.type, types.Sequence)
    parts = [plain(out, part) for part in (node.array, node.start, node.count)]
    row = out.constant(out.layouts.row(node.type))
    return out.py("row.part_copied(parts)", row=row, parts=parts)
