"""Read, Write and Val."""

from __future__ import annotations

import ast

from tornei.emit import calls, conversions, expressions, places, variables
from tornei.emit.support import WIDEST_FIELD
from tornei.emit.writer import Code, Writer
from tornei.runtime.spelling import REAL_SPELLINGS
from tornei.semantics import tree, types
from tornei.semantics.tree import Expression

_READERS = {
    types.Integer: "file.read_integer()",
    types.Real: "file.read_real()",
    types.Char: "file.read_char()",
    types.String: "file.read_string(capacity)",
}


def transfer(out: Writer, node: tree.Read | tree.Write) -> Code:
    steps: list[ast.expr] = []
    file = out.py("keyboard" if isinstance(node, tree.Read) else "screen")
    if node.file:
        file = expressions.plain(out, node.file)
        file = file if isinstance(file, ast.Name) else out.kept(file, steps)
    made = _read(out, node, file) if isinstance(node, tree.Read) else _write(out, node, file)
    return out.evaluated(steps) + made


def _is_typed(node: tree.Transfer) -> bool:
    return node.file is not None and isinstance(node.file.type, types.File)


# Reading


def _read(out: Writer, node: tree.Read, file: ast.expr) -> Code:
    made = [line for store in node.stores for line in _read_one(out, node, store, file)]
    if node.line:
        ending = out.py("file.skip_line()" if node.stores else "file.pause()", file=file)
        made += out.evaluated([calls.in_out(out, ending, checked=node.checked)])
    if node.pause and node.stores:
        return out.code("if file.wants_value(): reading", file=file, reading=made)
    return made


def _read_one(out: Writer, node: tree.Read, store: tree.Assign, file: ast.expr) -> Code:
    incoming = _innermost(store.value)
    if _is_typed(node):
        reader, otherwise = "file.read_element()", places.load(out, store.target)
    else:
        reader = (
            "file.read_extended()"
            if incoming.type is types.EXTENDED
            else _READERS[type(incoming.type)]
        )
        otherwise = (
            out.py("0")
            if isinstance(incoming.type, types.Integer)
            else variables.blank(out, incoming.type)
        )
    reading = out.py(reader, file=file, capacity=places.capacity_of(incoming))
    value = received(out, store.value, calls.in_out(out, reading, otherwise, checked=node.checked))
    simple = isinstance(store.target.type, types.Ordinal | types.Real | types.String)
    if out.instruments.watches_transfers and simple and not node.pause:
        value = out.py(
            "read(site, file, lambda: value)", site=out.site(store), file=file, value=value
        )
    if isinstance(store.target, tree.Character) and out.instruments.items:
        value = out.py("plain(site, value)", site=out.site(store.target), value=value)
    return places.store(out, store.target, value, by=store)


def _innermost(value: Expression) -> Expression:
    return _innermost(value.operand) if isinstance(value, tree.Convert | tree.Narrow) else value


def received(out: Writer, conversion: Expression, value: ast.expr) -> ast.expr:
    """A plain value put through the conversions around an Incoming."""
    if not isinstance(conversion, tree.Convert | tree.Narrow):
        return value
    return conversions.converted(out, conversion, received(out, conversion.operand, value))


def val(out: Writer, node: tree.Val) -> Code:
    text, type_ = expressions.plain(out, node.text), node.number.target.type
    number, code = out.temporary(), out.temporary()
    if isinstance(type_, types.Integer):
        low, high = type_.storable
        parsed = out.py(
            "parse_integer(host.dialect, text, low, high)", text=text, low=low, high=high
        )
    else:
        precise = _innermost(node.number.value).type is types.EXTENDED
        parsed = out.py(f"parse_{'extended' if precise else 'real'}(host.dialect, text)", text=text)
    made = out.code("number, code = parsed", number=number, code=code, parsed=parsed)
    for store, value in ((node.number, number), (node.code, code)):
        if store:
            made += places.store(out, store.target, received(out, store.value, value), by=store)
    return made


# Writing


def _write(out: Writer, node: tree.Write, file: ast.expr) -> Code:
    if _is_typed(node):
        values = (expressions.plain(out, value) for value in node.values)
        writes = [out.py("file.write_element(value)", file=file, value=each) for each in values]
    else:
        writes = _text_writes(out, node, file)
    return out.evaluated([calls.in_out(out, each, checked=node.checked) for each in writes])


def _text_writes(out: Writer, node: tree.Write, file: ast.expr) -> list[ast.expr]:
    writes: list[ast.expr] = []
    pending: list[ast.expr] = []

    def flush() -> None:
        if pending:
            writes.append(
                out.py("file.write(text)", file=file, text=expressions.joined(out, pending))
            )
            pending.clear()

    for value in node.values:
        assert isinstance(value, tree.Spelled)
        watched = out.instruments.watches_transfers and not _is_constant_text(value.value)
        # What comes before a value that fails, or that writes something itself, is written first.
        if watched or not all(map(_is_harmless, tree.children(value))):
            flush()
        (writes if watched else pending).append(
            _watched(out, value, file) if watched else _piece(out, value)
        )
    pending += [out.py("'\\n'")] if node.line else []
    flush()
    return writes


def _is_constant_text(value: Expression) -> bool:
    return isinstance(value, tree.Literal) and isinstance(value.value, str)


def _is_harmless(value: tree.Node) -> bool:
    if isinstance(value, tree.FieldRef):
        return _is_harmless(value.record)
    return isinstance(value, tree.Literal | tree.VariableRef)


def _watched(out: Writer, node: tree.Spelled, file: ast.expr) -> ast.expr:
    value = expressions.carried(out, node.value)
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
    width = node.width and expressions.plain(out, node.width)
    if node.width and node.width.bounds and node.width.bounds[1] > WIDEST_FIELD:
        width = out.py("min(width, widest)", width=width, widest=WIDEST_FIELD)
    return width, node.decimals and expressions.plain(out, node.decimals)


def _text(
    out: Writer,
    node: tree.Spelled,
    value: ast.expr,
    width: ast.expr | None,
    decimals: ast.expr | None,
) -> ast.expr:
    """A string, or an integer that needs no padding."""
    type_ = node.value.type
    if node.style:
        spell = out.constant(REAL_SPELLINGS[node.style])
        return out.py(
            "spell(value, width, decimals)",
            spell=spell,
            value=value,
            width=width,
            decimals=decimals,
        )
    if isinstance(type_, types.Enumeration):  # These alone are padded on the right.
        name = out.py("names.get(value, '?')", names=out.constant(type_.members), value=value)
        return out.py("name.ljust(width)", name=name, width=width) if width else name
    if isinstance(type_, types.Boolean):
        value = out.py("'TRUE' if value else 'FALSE'", value=value)
    if not width:
        return value
    template = (
        "f'{value}'.rjust(width)" if isinstance(type_, types.Integer) else "value.rjust(width)"
    )
    return out.py(template, value=value, width=width)
