"""Writes the copies of arrays and records that Pascal makes and Python does not.

A record that is copied gets the methods `copy` and `assign`, which name each of its fields. The
`copy` module is many times slower, and would follow pointers.
"""

from tornei.analysis import queries
from tornei.ir import tree, types
from tornei.ir.tree import Expression
from tornei.translate import names
from tornei.translate.code import INDENT, Code, Lines, call, suite
from tornei.translate.codegen import classes, expressions, memory
from tornei.translate.writer import TextWriter


def is_unshared(node: Expression) -> bool:
    """Tell whether no variable holds this very object, so that it needs no copy."""
    return not isinstance(node, tree.Place) or not types.is_aggregate(node.type)


def unshared(out: TextWriter, node: Expression) -> Code:
    value = expressions.render(out, node)
    return value if is_unshared(node) else copied(out, value, node.type)


def _is_flat(type_: types.Type) -> bool:
    return not any(map(types.is_aggregate, queries.parts_of(type_)))


def has_methods(out: TextWriter, type_: types.Type) -> bool:
    """Tell whether each value of this type is a dataclass of just that type, and not a view."""
    is_plain = isinstance(type_, types.Record) and not queries.has_variants(type_)
    return is_plain and not (isinstance(type_, types.Object) or out.passing.has_views)


def _method(out: TextWriter, record: types.Type, kind: str) -> str:
    """Name a record's `copy` or `assign`, and have it written."""
    assert isinstance(record, types.Record)
    classes.name_of(out, record)
    fields = [out.placement.name[field] for field in queries.fields_of(record)]
    if (record, kind) not in out.placement.methods:
        out.placement.methods.append((record, kind))
    return names.unique(kind, fields)


def copied(out: TextWriter, value: Code, type_: types.Type) -> Code:
    if has_methods(out, type_):
        return call(f"{value.atom}.{_method(out, type_, 'copy')}")
    if isinstance(type_, types.Sequence):
        if not types.is_aggregate(type_.element):
            return call(f"{value.atom}.copy")
        with out.temporaries():
            item = out.temporary("row" if isinstance(type_.element, types.Array) else "item")
            return Code(f"[{copied(out, Code(item), type_.element)} for {item} in {value}]")
    has_heirs = any(heir.parent is type_ for heir in out.program.objects)
    if queries.has_variants(type_) or (_is_flat(type_) and not has_heirs):
        return call(out.imported("copy", "copy"), value)
    return call(f"{memory.layout_of(out, type_)}.copy", value)


def copied_into(out: TextWriter, target: Code, value: Code, type_: types.Type) -> Lines:
    """Write the statements that copy a value into an object that others may hold too."""
    if has_methods(out, type_):
        return [call(f"{target.atom}.{_method(out, type_, 'assign')}", value).text]
    if isinstance(type_, types.Array) and _is_flat(type_):
        return [f"{target.atom}[:] = {value}"]
    if isinstance(type_, types.Array) and not out.passing.has_views:
        with out.temporaries():
            old, new = Code(out.temporary("old")), Code(out.temporary("new"))
            heading = f"for {old}, {new} in zip({target}, {value})"
            return suite(heading, copied_into(out, old, new, type_.element))
    return [call(f"{memory.layout_of(out, type_)}.assign", target, value).text]


def copier(out: TextWriter, type_: types.Type) -> str:
    """Write a function that copies a value."""
    item = out.temporary("value")
    copy, argument = copied(out, Code(item), type_).text, f"({item})"
    return copy.removesuffix(argument) if copy.endswith(argument) else f"lambda {item}: {copy}"


def add_method(out: TextWriter, record: types.Record, kind: str) -> None:
    """Add `copy` or `assign` to a record's class, in the module that has it."""
    name, own_class = _method(out, record, kind), classes.name_of(out, record)
    fields = {out.placement.name[field]: field.type for field in queries.fields_of(record)}
    out.postpone_annotations()
    if kind == "copy":
        parts = (_copy_of(out, Code(f"self.{field}"), type_) for field, type_ in fields.items())
        lines = suite(f"def {name}(self) -> {own_class}", [f"return {call(own_class, *parts)}"])
    else:
        body = [line for field, type_ in fields.items() for line in _store_of(out, field, type_)]
        lines = suite(f"def {name}(self, other: {own_class}) -> None", body)
    out.classes[record] += [INDENT + line for line in lines]


def _copy_of(out: TextWriter, value: Code, type_: types.Type) -> Code:
    return copied(out, value, type_) if types.is_aggregate(type_) else value


def _store_of(out: TextWriter, field: str, type_: types.Type) -> Lines:
    mine, theirs = Code(f"self.{field}"), Code(f"other.{field}")
    if types.is_aggregate(type_):
        return copied_into(out, mine, theirs, type_)
    return [f"{mine} = {theirs}"]
