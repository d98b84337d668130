"""Writes pointers, and the operations that need the bytes of a variable."""

from collections.abc import Iterable

from tornei.analysis import queries
from tornei.ir import tree, types
from tornei.ir.symbols import Variable
from tornei.ir.tree import Conversion, Expression
from tornei.runtime.memory.aggregates import Struct
from tornei.translate import names
from tornei.translate.code import Code, Lines, binary, call, integer, listed, plus
from tornei.translate.codegen import calls, classes, expressions, places, values
from tornei.translate.writer import TextWriter

_PC_ARRAYS: dict[tuple[str, types.Type], str] = {
    ("MemoryAt", types.BYTE): "pc.mem",
    ("MemoryAt", types.WORD): "pc.mem_w",
    ("MemoryAt", types.LONGINT): "pc.mem_l",
    ("PortAt", types.BYTE): "pc.port",
    ("PortAt", types.WORD): "pc.port_w",
}


def layout_of(out: TextWriter, type_: types.Type) -> Code:
    size = out.program.layouts[type_].size
    match type_:
        case types.Record() if queries.has_variants(type_):
            return Code(f"{classes.name_of(out, type_)}.LAYOUT")
        case types.Record():
            wanted = f"{names.constant_name(classes.name_of(out, type_))}_LAYOUT"
            return Code(out.defined(type_, wanted, lambda: _record_layout(out, type_)))
        case types.Sequence() if not isinstance(type_, types.DynamicArray):
            return _row_layout(out, type_)
        case types.Enumeration():
            number = layout_of(out, types.Integer(type_.low, type_.high, size))
            return out.helper("layout.enumeration", classes.name_of(out, type_), number)
        case types.Set(element=element):
            kind = classes.annotation(out, element or types.BYTE)
            lowest = out.program.layouts[type_].unpack(b"\1".ljust(size, b"\0"))
            return out.helper("layout.set_of", kind, str(lowest.bit_length() // 8), str(size))
        case types.Pointer(target=target) if not (target and queries.holds_pointers(target)):
            return _pointer_layout(out, type_)  # Any other layout might refer to itself.
        case types.String(capacity=int(capacity)):
            return out.helper("layout.string", str(capacity))
        case types.Ordinal() | types.Real():
            return Code(out.turbo(f"layout.{_scalar_name(type_)}"))
    if isinstance(type_, types.String | types.DynamicArray):
        return out.helper("layout.reference", str(size), values.blank(out, type_))
    return out.helper("layout.reference", str(size))


def _pointer_layout(out: TextWriter, pointer: types.Pointer) -> Code:
    target = [layout_of(out, pointer.target)] if pointer.target else []
    return out.helper("layout.pointer", str(out.program.dialect.pointer_size), *target)


def _scalar_name(type_: types.Ordinal | types.Real) -> str:
    if isinstance(type_, types.Real):
        return type_.format.upper()
    kind = "BOOL" if isinstance(type_, types.Boolean) else "INT" if type_.low < 0 else "UINT"
    return "CHAR" if isinstance(type_, types.Char) else f"{kind}{8 * type_.size}"


def _row_layout(out: TextWriter, type_: types.Sequence) -> Code:
    def row() -> Code:
        length = [values.length_of(out, type_)] if isinstance(type_, types.Array) else []
        return out.helper("layout.array", layout_of(out, type_.element), *length)

    wanted = f"{names.constant_name(type_.name or 'array')}_LAYOUT"
    return Code(out.defined((type_, "row"), wanted, row))


def _offset_of(out: TextWriter, record: types.Type, field: types.Field) -> int:
    struct = out.program.layouts[record]
    assert isinstance(struct, Struct)
    return struct.parts[field.slot][0]


def parts_of(out: TextWriter, record: types.Record) -> dict[types.Field, str]:
    """Write the offset and the layout of each field."""
    fields = queries.fields_of(record)
    return {f: listed([str(_offset_of(out, record, f)), layout_of(out, f.type)]) for f in fields}


def _record_layout(out: TextWriter, record: types.Record) -> Code:
    parts = (
        f"{out.placement.name[field]}=({part})" for field, part in parts_of(out, record).items()
    )
    size = str(out.program.layouts[record].size)
    return out.helper("layout.record", classes.name_of(out, record), size, *parts)


def address(out: TextWriter, place: Expression) -> Code:
    """Write an address as a whole variable and an offset, so that Move can run past the part."""
    out.note("the bytes of a variable", place.span)
    offset: Code | None = None
    while isinstance(place, tree.Element | tree.FieldRef | tree.Character):
        step, whole = _offset_in_whole(out, place), tree.whole_of(place)
        offset = offset if step.number == 0 else binary(step, "+", offset) if offset else step
        assert whole
        place = whole
        if isinstance(whole.type, types.DynamicArray):
            return _at(out, expressions.render(out, whole), _row_layout(out, whole.type), offset)
        if isinstance(whole.type, types.String) and not whole.type.capacity:
            characters = Code(out.turbo("layout.CHARACTERS"))
            return _at(out, places.reference(out, whole), characters, offset)
    if place.type is types.UNTYPED or isinstance(place, tree.NotRun):
        return expressions.render(out, place)
    if offset is None and (located := _in_the_pc(out, place)):
        return expressions.render(out, located)
    return _at(out, places.reference(out, place), layout_of(out, place.type), offset)


def _in_the_pc(out: TextWriter, place: Expression) -> tree.LibraryCall | None:
    """Return the call that finds a place in Mem or Port, unless it has been made already."""
    match place:
        case tree.Target(pointer=tree.Convert(operand=tree.LibraryCall() as located) as pointer):
            is_ours = located.name in ("MemoryAt", "PortAt")
            return located if is_ours and pointer not in out.pinned else None
    return None


def pc_element(out: TextWriter, place: Expression) -> Code | None:
    """Write `Port[n]` or `Mem[segment:offset]`, if this is one of them or of their kin."""
    located = _in_the_pc(out, place)
    if not located or not (array := _PC_ARRAYS.get((located.name, place.type))):
        return None
    out.note("the PC's memory or ports", place.span)
    return Code(f"{out.turbo(array)}[{listed(expressions.render_all(out, *located.arguments))}]")


def _at(out: TextWriter, holder: Code, layout: Code, offset: Code | None = None) -> Code:
    return out.helper("layout.address", holder, layout, *filter(None, [offset]))


def _offset_in_whole(out: TextWriter, part: tree.Element | tree.FieldRef | tree.Character) -> Code:
    if isinstance(part, tree.FieldRef):
        return integer(_offset_of(out, part.record.type, part.field))
    if isinstance(part, tree.Character):
        has_length_byte = getattr(part.string.type, "capacity", True)
        return plus(expressions.render(out, part.index), 0 if has_length_byte else -1)
    return _times(places.position(out, part), out.program.layouts[part.type].size)


def _times(count: Code, size: int) -> Code:
    if count.number is not None:
        return integer(count.number * size)
    return count if size == 1 else binary(count, "*", integer(size))


def _view(out: TextWriter, at: Code, type_: types.Type | None) -> Code:
    return out.helper("layout.view", at, layout_of(out, type_)) if type_ else at


def named_views(out: TextWriter, declared: Iterable[Variable]) -> Lines:
    """Name each view that stays the same: an `absolute` local, or an untyped parameter's cast."""
    nodes, lines = out.function.scope.nodes, []
    aliases = {variable.alias: variable.name for variable in declared}
    for use in (node for node in nodes if isinstance(node, tree.Overlay)):
        seen = tree.variable_of(use.place)
        key = seen, use.type
        if not seen or types.is_aggregate(seen.type) or key in out.function.views:
            continue
        cast = f"{seen.name}_as_{use.type.name or 'view'}" if seen.type is types.UNTYPED else None
        if (wanted := aliases.get(use.place, cast)) and not (view := overlaid(out, use)).is_name:
            name = names.unique(names.variable_name(wanted), out.function.taken)
            out.function.taken.add(name)
            out.function.views[key] = Code(name)
            lines.append(f"{name} = {view}")
    return lines


def overlaid(out: TextWriter, place: tree.Overlay) -> Code:
    if named := out.function.views.get((tree.variable_of(place.place), place.type)):
        return named
    if queries.are_interchangeable(place.place.type, place.type):
        return places.reference(out, place.place)
    if isinstance(place.type, types.Pointer) and isinstance(place.place.type, types.Pointer):
        out.note("a pointer cast", place.span)
        targets = place.place.type.target, place.type.target
        ends = [layout_of(out, target) if target else "None" for target in targets]
        return out.helper("layout.Repointed", places.reference(out, place.place), *ends)
    return _view(out, address(out, place.place), place.type)


def converted(out: TextWriter, node: tree.Convert) -> Code:
    if node.how is Conversion.POINTER:
        return _repointed(out, node)
    if node.how is Conversion.BYTES:
        return _reinterpreted(out, node)
    out.note("a PChar", node.span)
    name = "to_pchar" if node.how is Conversion.PCHAR else "from_pchar"
    return out.helper(f"layout.{name}", expressions.render(out, node.operand))


def _repointed(out: TextWriter, node: tree.Convert) -> Code:
    operand = node.operand
    assert isinstance(node.type, types.Pointer) and isinstance(operand.type, types.Pointer)
    source, target = operand.type.target, node.type.target
    if queries.is_typed_address(node) and not out.passing.has_views:
        assert isinstance(operand, tree.AddressOf)
        return places.reference(out, operand.place)
    value = expressions.render(out, operand)
    if queries.are_interchangeable(source, target):
        return value
    out.note("a pointer cast", node.span)
    return _view(out, _at(out, value, layout_of(out, source)) if source else value, target)


def _reinterpreted(out: TextWriter, node: tree.Convert) -> Code:
    kinds = {type(node.type), type(node.operand.type)}
    if kinds <= {types.Pointer, types.Signature}:
        return expressions.render(out, node.operand)
    if isinstance(node.type, types.Pointer) and (kind := _class_in(out, node.operand)):
        return kind
    if types.Signature in kinds:
        return out.untranslated("a routine as a number", node.span)
    out.note("the bytes of a variable", node.span)
    source, target = (
        _pointer_layout(out, t) if isinstance(t, types.Pointer) else layout_of(out, t)
        for t in (node.operand.type, node.type)
    )
    return call(f"{target}.unpack", call(f"{source}.pack", expressions.render(out, node.operand)))


def _class_in(out: TextWriter, number: Expression) -> Code | None:
    """Write the class that TypeOf gives, which the tree holds as a number."""
    if not number.span.text.lower().startswith("typeof"):
        return None
    while isinstance(number, tree.Convert | tree.Narrow):
        number = number.operand
    if not isinstance(number, tree.Literal):
        return expressions.render(out, number)
    kind = next(known for known in out.program.objects if known.number == number.value)
    return Code(classes.name_of(out, kind))


def size_of_object(out: TextWriter, tag: Expression) -> Code:
    layouts = out.program.layouts
    sizes = (f"{classes.name_of(out, kind)}: {layouts[kind].size}" for kind in out.program.objects)
    return Code(f"{{{listed(sizes)}}}[{expressions.render(out, tag)}]")


def stepped(out: TextWriter, node: tree.Stepped) -> Code:
    assert isinstance(node.type, types.Pointer)
    out.note("pointer arithmetic", node.span)
    pointer, count = expressions.render(out, node.pointer), expressions.render(out, node.count)
    if not (target := node.type.target):
        return call(f"{pointer.atom}.moved", count)
    distance = _times(count, out.program.layouts[target].size)
    return _view(out, _at(out, pointer, layout_of(out, target), distance), target)


def allocated(out: TextWriter, node: tree.Allocate) -> Code:
    assert isinstance(node.type, types.Pointer)
    target = node.type.target
    asked = node.size.value if isinstance(node.size, tree.Literal) else None
    if node.size and not (target and asked == out.program.layouts[target].size):
        out.note("GetMem", node.span)
        size = expressions.render(out, node.size)
        return out.helper("layout.get_memory", size, *[layout_of(out, target)] if target else [])
    assert target
    instance = values.blank(out, target)
    if node.constructor:
        out.substitutions[tree.Incoming] = instance
        return calls.invocation(out, node.constructor)
    return instance if queries.is_mutable(target) else out.helper("Ref", instance)
