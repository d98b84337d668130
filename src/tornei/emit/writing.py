"""Emits Write, and the formatting of values as text."""

from __future__ import annotations

import ast

from tornei.emit import calls, expressions
from tornei.emit.support import WIDEST_FIELD
from tornei.emit.writer import Code, Writer
from tornei.ir import tree, types
from tornei.ir.tree import Expression
from tornei.runtime.spelling import REAL_SPELLINGS


def write(out: Writer, node: tree.Write, file: ast.expr) -> Code:
    if node.is_typed:
        values = (expressions.plain(out, value) for value in node.values)
        writes = [out.py("file.write_element(value)", file=file, value=value) for value in values]
    else:
        writes = _text_writes(out, node, file)
    return out.evaluated([calls.in_out(out, write, checked=node.checked) for write in writes])


def _text_writes(out: Writer, node: tree.Write, file: ast.expr) -> list[ast.expr]:
    writes: list[ast.expr] = []
    pending: list[ast.expr] = []
    for value in node.values:
        assert isinstance(value, tree.Spelled)
        if out.instruments.watches_transfers and not _is_constant_text(value.value):
            writes += [*_flushed(out, file, pending), _watched(out, value, file)]
            continue
        # What comes before a value that fails, or that writes something itself, is written first.
        if not all(map(_is_harmless, tree.children(value))):
            writes += _flushed(out, file, pending)
        pending.append(_piece(out, value))
    pending += [out.py("end", end="\n")] if node.line else []
    return writes + _flushed(out, file, pending)


def _flushed(out: Writer, file: ast.expr, pending: list[ast.expr]) -> list[ast.expr]:
    if not pending:
        return []
    text = expressions.joined(out, pending)
    pending.clear()
    return [out.py("file.write(text)", file=file, text=text)]


def _is_constant_text(value: Expression) -> bool:
    return isinstance(value, tree.Literal) and isinstance(value.value, str)


def _is_harmless(value: tree.Node) -> bool:
    if isinstance(value, tree.FieldRef):
        return _is_harmless(value.record)
    return isinstance(value, tree.Literal | tree.VariableRef)


def _watched(out: Writer, node: tree.Spelled, file: ast.expr) -> ast.expr:
    value = expressions.maybe_item(out, node.value)
    width, decimals = _format(out, node)
    given = out.py("value * 1.0" if node.style else "value")
    text = _text(out, node, given, width and out.py("width"), decimals and out.py("decimals"))
    return out.py(
        "write(site, file, shown, lambda value, width=first, decimals=second: text)",
        site=out.site(node),
        file=file,
        shown=value,
        first=width,
        second=decimals,
        text=expressions.joined(out, [text]),
    )


def spelled(out: Writer, node: tree.Spelled) -> ast.expr:
    return expressions.joined(out, [_piece(out, node)])


def _piece(out: Writer, node: tree.Spelled) -> ast.expr:
    return _text(out, node, expressions.plain(out, node.value), *_format(out, node))


def _format(out: Writer, node: tree.Spelled) -> tuple[ast.expr | None, ast.expr | None]:
    width = expressions.plain(out, node.width) if node.width else None
    if node.width and node.width.bounds and node.width.bounds[1] > WIDEST_FIELD:
        width = out.py("min(width, widest)", width=width, widest=WIDEST_FIELD)
    return width, expressions.plain(out, node.decimals) if node.decimals else None


def _text(
    out: Writer,
    node: tree.Spelled,
    value: ast.expr,
    width: ast.expr | None,
    decimals: ast.expr | None,
) -> ast.expr:
    """Emit a formatted value. It is a string, or an integer that needs no padding."""
    type_ = node.value.type
    if node.style:
        spell = out.constant(REAL_SPELLINGS[node.style])
        template = "spell(value, width, decimals)"
        return out.py(template, spell=spell, value=value, width=width, decimals=decimals)
    if isinstance(type_, types.Enumeration):  # These alone are padded on the right.
        name = out.py("names.get(value, '?')", names=out.constant(type_.members), value=value)
        return out.py("name.ljust(width)", name=name, width=width) if width else name
    if isinstance(type_, types.Boolean):
        yes, no = ("true", "false") if node.in_lower_case else ("TRUE", "FALSE")
        value = out.py("yes if value else no", value=value, yes=yes, no=no)
    if not width:
        return value
    if node.clips:
        return out.py("clipped(value, width)", value=value, width=width)
    text = out.py("f'{value}'", value=value) if isinstance(type_, types.Integer) else value
    return out.py("text.rjust(width)", text=text, width=width)
