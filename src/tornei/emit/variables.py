"""How variables begin and end: declarations, New and Dispose, SetLength."""

from __future__ import annotations

import ast

from tornei.emit import calls, expressions, places
from tornei.emit.writer import Code, Writer
from tornei.runtime.memory.aggregates import Row, Struct
from tornei.semantics import tree, types
from tornei.semantics.symbols import Storage, Variable

_DISPOSAL = """
pointer = value
if not pointer: invalid(pointer)
destruction
pointer.clear()
room += cells
"""


def declared(out: Writer, variable: Variable, block: tree.Block) -> Code:
    if variable.assigned_first and not out.instruments.hooks:
        return []
    value = (
        expressions.plain(out, variable.initial) if variable.initial else blank(out, variable.type)
    )
    return bound(out, variable, value, block)


def bound(out: Writer, variable: Variable, value: ast.expr, block: tree.Block) -> Code:
    """Give a variable or a parameter its first value, in a box if it has one."""
    name, watched = (
        out.name(variable),
        out.instruments.stores or variable in out.instruments.tracked,
    )
    if variable.storage is Storage.BOXED:
        value = out.py("[value]", value=value)
    if watched and variable.storage is Storage.ELSEWHERE:
        site, key = out.site(block, variable), out.name(variable, "_key")
        return out.code(
            "name = value; declare(site, (name, key))", site=site, name=name, key=key, value=value
        )
    if watched:
        value = out.py("declare(site, value)", site=out.site(block, variable), value=value)
    unchanged = isinstance(value, ast.Name) and value.id == name.id
    return [] if unchanged else out.code("name = value", name=name, value=value)


def blank(out: Writer, type_: types.Type) -> ast.expr:
    layout = out.layouts[type_]
    if layout.shareable:
        return expressions.literal(out, layout.blank)
    if (
        isinstance(layout, Struct)
        and layout.flat
        and isinstance(type_, types.Record)
        and type_.fields
    ):
        return out.py("[fields]", fields=[blank(out, each.type) for each in type_.fields.values()])
    if isinstance(layout, Row) and layout.flat and isinstance(type_, types.Array):
        return out.py(
            "[value] * count", value=blank(out, type_.element), count=layout.first + layout.length
        )
    return out.py("layout.new()", layout=out.constant(layout))


def aggregate(out: Writer, node: tree.Aggregate) -> ast.expr:
    parts = [expressions.carried(out, part) for part in node.parts]
    if node.fields is None:
        padding = out.layouts.row(node.type).first if isinstance(node.type, types.Array) else 0
        return out.py("[padding, parts]", padding=[out.py("None")] * padding, parts=parts)
    steps: list[ast.expr] = []
    record = out.kept(blank(out, node.type), steps)
    for field, part in zip(node.fields, parts, strict=True):
        steps.append(
            out.py("setitem(record, slot, part)", record=record, slot=field.slot, part=part)
        )
    return out.after(steps, record)


def copied(out: Writer, parameter: Variable) -> Code:
    """Make the array or record of a value parameter the routine's own."""
    name, layout = out.name(parameter), out.layout(parameter.type)
    if isinstance(parameter.type, types.OpenArray):
        template = "name = layout.copy(name[key:]); key = 0"
        return out.code(template, name=name, layout=layout, key=out.name(parameter, "_key"))
    sliced = out.layouts[parameter.type].flat and not isinstance(parameter.type, types.Object)  # type: ignore[attr-defined]
    return out.code(
        "name = name[:]" if sliced else "name = layout.copy(name)", name=name, layout=layout
    )


def allocated(out: Writer, node: tree.Allocate) -> ast.expr:
    assert isinstance(node.type, types.Pointer)
    target = node.type.target
    if node.size:
        size, again = out.once(expressions.plain(out, node.size))
        made = out.py("get_memory(size, layout)", size=again, layout=target and out.layout(target))
        return _charged(out, made, out.py("max(size, 0)", size=size))
    assert target
    made = (
        blank(out, target)
        if types.is_aggregate(target)
        else out.py("[value]", value=blank(out, target))
    )
    made = _charged(out, made, out.py("cells", cells=_cells(out, target)))
    if not node.constructor:
        return made
    instance = out.temporary()
    with out.receiving(out.py("(instance := made)", instance=instance, made=made), node):
        return out.py(
            "instance if built else None",
            instance=instance,
            built=calls.call(out, node.constructor),
        )


def _cells(out: Writer, target: types.Type) -> int:
    return max(out.layouts[target].cells, Struct([], 0, 1).cells)


def _charged(out: Writer, made: ast.expr, cells: ast.expr) -> ast.expr:
    template = "made if (room := room - cells) >= 0 else out_of_memory()"
    return out.py(template, made=made, room=out.shared("room"), cells=cells)


def disposal(out: Writer, node: tree.Dispose) -> Code:
    assert isinstance(node.pointer.type, types.Pointer)
    target, room = node.pointer.type.target, out.shared("room")
    value = expressions.plain(out, node.pointer)
    if node.sized or not target:
        template = "room += free_memory(value, layout)"
        return out.code(template, room=room, value=value, layout=target and out.layout(target))
    pointer, destruction = out.temporary(), []
    if node.destructor:
        with out.receiving(pointer, node.pointer):
            destruction = out.evaluated([calls.call(out, node.destructor)])
    return out.code(
        _DISPOSAL,
        pointer=pointer,
        value=value,
        destruction=destruction,
        room=room,
        cells=_cells(out, target),
    )


def resizing(out: Writer, node: tree.SetLength) -> Code:
    steps: list[ast.expr] = []
    target = places.pinned(out, node.target, steps)
    lengths = [out.kept(expressions.plain(out, each), steps) for each in node.lengths]
    old, made = expressions.plain(out, target), out.evaluated(steps)
    if isinstance(target.type, types.String):
        resized = out.py(
            "resized(old, length, capacity)", old=old, length=lengths, capacity=target.type.capacity
        )
        return made + places.store(out, target, resized)
    rows, type_ = list[Row](), target.type
    while isinstance(type_, types.DynamicArray) and len(rows) < len(lengths):
        rows.append(out.layouts.row(type_))
        type_ = type_.element
    # The variable lets go of the array meanwhile, so that it is shared only if another holds it.
    holder = out.temporary()
    made += out.code("holder = [old]", holder=holder, old=old) + places.store(
        out, target, out.py("None")
    )
    made += out.code(
        "room = set_length(holder, rows, [lengths], room)",
        room=out.shared("room"),
        holder=holder,
        rows=out.constant(rows),
        lengths=lengths,
    )
    return made + places.store(out, target, out.py("holder.pop()", holder=holder))
