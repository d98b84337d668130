"""Emits Narrow and Convert, on a value that is already emitted."""

from __future__ import annotations

import ast

from tornei.emit import checks, numbers, places, references, strings
from tornei.emit.writer import Writer
from tornei.ir import tree, types
from tornei.ir.tree import Conversion
from tornei.runtime.characters import LONGEST_STRING

_CALLS = {
    Conversion.CHR: "chr(value)",
    Conversion.TRUTH: "value != 0",
    Conversion.SIX_BYTES: "to_real48(value)",
    Conversion.PCHAR: "to_pchar(value)",
    Conversion.READ_PCHAR: "from_pchar(value)",
}

_JOIN_PLAIN = "".join
_JOINS = {
    Conversion.JOIN: "joined(value[first:])",
    Conversion.JOIN_TO_NUL: "joined(value[first:]).partition('\\0')[0]",
}


def converted(out: Writer, node: tree.Convert | tree.Narrow, value: ast.expr) -> ast.expr:
    source, target = node.operand.type, node.type
    if isinstance(node, tree.Narrow):
        assert node.operand.bounds and isinstance(target, types.Ordinal)
        return numbers.fitted(out, value, node.operand.bounds, target, node.fit)
    match node.how:
        case Conversion.SAME:
            return value
        case Conversion.ORD:
            return out.py("ord(value)" if isinstance(source, types.Char) else "+value", value=value)
        case Conversion.FLOAT | Conversion.ROUND | Conversion.FINITE:
            return numbers.as_real(out, value, node)
        case Conversion.CUT:
            return _cut(out, node, value)
        case Conversion.JOIN | Conversion.JOIN_TO_NUL:
            join = out.py("joined") if out.instruments.items else out.constant(_JOIN_PLAIN)
            first = places.first_key(out, node.operand)
            return out.py(_JOINS[node.how], joined=join, value=value, first=first)
        case Conversion.SPREAD:
            assert isinstance(target, types.Array)
            template = "[None] * first + [*value[:length].ljust(length, '\\0')]"
            first = places.first_key(out, node)
            return out.py(template, value=value, length=target.length, first=first)
        case Conversion.POINTER:
            return _repointed(out, value, source, target)
        case Conversion.BYTES:
            old, new = out.layout(source), out.layout(target)
            return out.py("new.unpack(old.pack(value))", value=value, old=old, new=new)
    return out.py(_CALLS[node.how], value=value)


def _cut(out: Writer, node: tree.Convert, value: ast.expr) -> ast.expr:
    capacity = strings.capacity_of(node)
    longest = capacity or LONGEST_STRING
    if node.operand.bounds and node.operand.bounds[1] <= longest:
        return value

    def check(first: ast.expr, again: ast.expr) -> tuple[ast.expr, ast.expr]:
        slowly = "text[:longest]" if capacity else "too_long()"
        otherwise = out.py(slowly, text=again, longest=longest)
        return out.py("len(text) <= longest", text=first, longest=longest), otherwise

    return checks.checked(out, value, check)


def _repointed(out: Writer, value: ast.expr, source: types.Type, target: types.Type) -> ast.expr:
    assert isinstance(source, types.Pointer) and isinstance(target, types.Pointer)
    if source.target:
        value = references.held_by(out, value, source.target)
    if target.target:
        value = out.py("typed(value, layout)", value=value, layout=out.layout(target.target))
    return value
