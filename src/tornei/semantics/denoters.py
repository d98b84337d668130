"""Checks type denoters, which are the types as a program writes them out."""

from __future__ import annotations

from dataclasses import replace

from tornei.analysis.queries import all_parts_of
from tornei.ir import folding, symbols, tree, types, widths
from tornei.runtime.characters import LONGEST_SHORT_STRING
from tornei.semantics import constants, designators, objects, routines
from tornei.semantics.context import Context
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError, Span

# In a `type` section a pointer may name its target before that is declared.
ForwardPointers = list[tuple[types.Pointer, syntax.Type]]


def denoted(
    ctx: Context, node: syntax.Type, forward_pointers: ForwardPointers | None = None
) -> types.Type:
    match node:
        case syntax.NamedType():
            return named(ctx, node)
        case syntax.StringType():
            return _string(ctx, node)
        case syntax.SubrangeType():
            return _subrange(ctx, node)
        case syntax.EnumerationType():
            return _enumeration(ctx, node)
        case syntax.ArrayType():
            return _array(ctx, node, forward_pointers)
        case syntax.SetType():
            return _set(ctx, node)
        case syntax.FileType():
            return _file(ctx, node, forward_pointers)
        case syntax.PointerType():
            return _pointer(ctx, node, forward_pointers)
        case syntax.RecordType():
            return _record(ctx, node, forward_pointers)
        case syntax.ProceduralType():
            return routines.signature(ctx, node.parameters, node.result)
    assert isinstance(node, syntax.ObjectType)
    return objects.object_type(ctx, node, None, forward_pointers)


def named(ctx: Context, node: syntax.NamedType) -> types.Type:
    name = syntax.Selection(node.span, node.unit, node.name) if node.unit else node.name
    meaning = designators.resolve(ctx, name)
    if not isinstance(meaning, symbols.TypeName):
        raise CompileError(f"expected a type, but {node.span.text} is not one", node.span)
    return meaning.type


def _ordinal(ctx: Context, node: syntax.Type) -> types.Ordinal:
    type_ = denoted(ctx, node)
    if not isinstance(type_, types.Ordinal):
        raise CompileError(f"expected an ordinal type such as 1..10, not {type_}", node.span)
    return type_


def _number(ctx: Context, node: syntax.Expression) -> int:
    return folding.number_of(constants.ordinal_constant(ctx, node))


def _string(ctx: Context, node: syntax.StringType) -> types.String:
    if not node.capacity:
        return ctx.string_type(node.span)
    capacity = _number(ctx, node.capacity)
    if not 1 <= capacity <= LONGEST_SHORT_STRING:
        raise CompileError(f"a string holds from 1 to 255 characters, not {capacity}", node.span)
    return types.String(capacity)


def _subrange(ctx: Context, node: syntax.SubrangeType) -> types.Ordinal:
    ends = [constants.ordinal_constant(ctx, end) for end in (node.low, node.high)]
    host = ends[0].type
    assert isinstance(host, types.Ordinal)
    if not types.are_kin(host, ends[1].type):
        raise CompileError(f"a range cannot run from {host} to {ends[1].type}", node.span)
    low, high = map(folding.number_of, ends)
    if low > high:
        raise CompileError(f"the range is empty, as {low} is above {high}", node.span)
    size = widths.subrange_size(low, high) if isinstance(host, types.Integer) else host.size
    return replace(host, low=low, high=high, size=size, name="", limits=(ends[0], ends[1]))


def _enumeration(ctx: Context, node: syntax.EnumerationType) -> types.Enumeration:
    numbers: list[int] = []
    for _, given in node.members:
        following = numbers[-1] + 1 if numbers else 0
        numbers.append(_number(ctx, given) if given else following)
    names = [name for name, _ in node.members]
    low, high = min(numbers), max(numbers)
    least = ctx.size_switch("Z", node.span) or ctx.dialect.enumeration_size
    size = max(least, widths.subrange_size(low, high))
    members = {number: name.text for number, name in zip(numbers, names, strict=True)}
    made = types.Enumeration(low, high, size, members, tuple(name.span for name in names))
    for number, name in zip(numbers, names, strict=True):
        ctx.define(symbols.Constant(name.text, name.span, tree.Literal(name.span, made, number)))
    return made


def _array(
    ctx: Context, node: syntax.ArrayType, forward_pointers: ForwardPointers | None
) -> types.Type:
    indices = [_ordinal(ctx, index) for index in node.indices]
    made = denoted(ctx, node.element, forward_pointers)
    for index in reversed(indices):
        made = types.Array(made, index, node.packed)
    return made if indices else types.DynamicArray(made)


def _set(ctx: Context, node: syntax.SetType) -> types.Set:
    element = _ordinal(ctx, node.element)
    if not types.within(element.bounds, types.BYTE.bounds):
        raise CompileError(f"a set can hold only 0..255, and {element} is wider", node.element.span)
    return types.Set(element, ctx.size_switch("PACKSET", node.span) or ctx.dialect.set_packing)


def _file(
    ctx: Context, node: syntax.FileType, forward_pointers: ForwardPointers | None
) -> types.File:
    if not node.element:
        return types.File(None)
    ctx.note_use_of_bytes(element := denoted(ctx, node.element, forward_pointers))
    if ctx.dialect.has_standard_files and _holds_a_file(element):
        raise CompileError("a file cannot hold files", node.element.span)
    return types.File(element)


def _holds_a_file(type_: types.Type) -> bool:
    return any(isinstance(part, types.Text | types.File) for part in all_parts_of(type_))


def _pointer(
    ctx: Context, node: syntax.PointerType, forward_pointers: ForwardPointers | None
) -> types.Pointer:
    if forward_pointers is None:
        return types.Pointer(denoted(ctx, node.target))
    forward_pointers.append((pointer := types.Pointer(None), node.target))
    return pointer


def _record(
    ctx: Context, node: syntax.RecordType, forward_pointers: ForwardPointers | None
) -> types.Record:
    record = types.Record({}, types.Fields([], []), packing(ctx, node.span, packed=node.packed))
    _fill(ctx, record, record.arrangement, node.fields, forward_pointers)
    if record.arrangement.variants:
        ctx.note_use_of_bytes(record)
    return record


def packing(ctx: Context, span: Span, *, packed: bool = False) -> int:
    return 1 if packed or not ctx.dialect.aligns_fields else ctx.size_switch("A", span)


def _fill(
    ctx: Context,
    record: types.Record,
    into: types.Fields,
    node: syntax.FieldList,
    forward_pointers: ForwardPointers | None,
) -> None:
    for group in node.groups:
        add_fields(record, into, group.names, denoted(ctx, group.type, forward_pointers))
    if part := node.variant_part:
        tag_type = _ordinal(ctx, part.tag_type)
        add_fields(record, into, [part.tag] if part.tag else [], tag_type)
        # In `Kind: TKind; case TKind of` the tag is declared as any other field.
        has_tag = part.tag or isinstance(tag_type, types.Enumeration)
        into.tag = next((f for f in into.fixed[::-1] if has_tag and f.type is tag_type), None)
        for variant in part.variants:
            labels = [_label(ctx, label) for label in variant.labels] if into.tag else []
            into.variants.append(types.Fields([], [], labels=labels))
            _fill(ctx, record, into.variants[-1], variant.fields, forward_pointers)


def _label(ctx: Context, node: syntax.Expression) -> types.Bounds:
    ends = (node.low, node.high) if isinstance(node, syntax.Range) else (node, node)
    low, high = (folding.number_of(constants.ordinal_constant(ctx, end)) for end in ends)
    return low, high


def add_fields(
    record: types.Record, into: types.Fields, names: list[syntax.Name], type_: types.Type
) -> None:
    for name in names:
        if name.key in record.fields:
            raise CompileError(f"there is already a field called {name.text}", name.span)
        record.fields[name.key] = types.Field(name.text, type_, len(record.fields), name.span)
        into.fixed.append(record.fields[name.key])
