"""Emits direct access to the bytes of a declared variant record, which saves a call of its view.

The interpreters of Pascal-S and the P-system keep their stacks in arrays of such records.
"""

from __future__ import annotations

import ast
import struct

from tornei.emit import places
from tornei.emit.writer import Code, OutOfBounds, Writer
from tornei.ir import tree, types
from tornei.ir.symbols import Mode
from tornei.ir.tree import Expression
from tornei.runtime.memory.views import VariantRecord


def load(out: Writer, place: Expression) -> ast.expr | None:
    if not (found := _number_field(out, place)):
        return None
    record, start, number = found
    unpack = out.constant(number.unpack_from)
    return out.py("unpack(record.root, start)[0]", unpack=unpack, record=record, start=start)


def store(out: Writer, place: Expression, value: ast.expr) -> Code | None:
    if not (found := _number_field(out, place)):
        return None
    record, start, number = found
    return out.code(
        "held = value; pack(record.root, start, held & mask)",
        held=out.temporary(),
        value=value,
        pack=out.constant(struct.Struct(number.format.upper()).pack_into),
        record=record,
        start=start,
        mask=(1 << 8 * number.size) - 1,
    )


def copy(out: Writer, target: Expression, source: Expression) -> Code | None:
    if not (_has_own_bytes(out, target) and _has_own_bytes(out, source)):
        return None
    template = "target.root[:] = source.root"
    return out.code(template, target=places.load(out, target), source=places.load(out, source))


def _number_field(out: Writer, place: Expression) -> tuple[ast.expr, int, struct.Struct] | None:
    """Return the record that has this integer field, the field's offset and its format."""
    if not isinstance(place, tree.FieldRef) or not _has_own_bytes(out, place.record):
        return None
    layout = out.layouts[place.record.type]
    assert isinstance(layout, VariantRecord)
    start, _, _, number = layout.fields[place.field.slot]
    return (places.container_and_key(out, place)[0], start, number) if number else None


def _has_own_bytes(out: Writer, record: Expression) -> bool:
    """Tell whether a value is sure to be a variant record whose bytearray holds it alone."""
    watched = out.instruments.items or out.instruments.exposed or out.instruments.watches_stores
    may_be_disturbed = out.program.frees_memory or out.out_of_bounds is OutOfBounds.REACH_NEIGHBOURS
    if not out.optimize or watched or may_be_disturbed or not _has_variants(record.type):
        return False
    while isinstance(record, tree.Element | tree.FieldRef):
        record = record.array if isinstance(record, tree.Element) else record.record
        if _has_variants(record.type) or not isinstance(record.type, types.Array | types.Record):
            return False
    return isinstance(record, tree.VariableRef) and record.variable.mode is Mode.DECLARED


def _has_variants(type_: types.Type) -> bool:
    return isinstance(type_, types.Record) and bool(type_.arrangement.variants)
