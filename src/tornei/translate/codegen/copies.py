"""Writes the copies of arrays and records that Pascal makes and Python does not.

A record that is copied gets the methods `copy` and `assign`, which name each of its fields. The
`copy` module is many times slower, and would follow pointers.
"""

from tornei.analysis import queries
from tornei.ir import tree, types
from tornei.ir.symbols import Variable
from tornei.ir.tree import Expression
from tornei.translate import names
from tornei.translate.code import INDENT, Code, Lines, call, listed, suite
from tornei.translate.codegen import classes, expressions, memory
from tornei.translate.writer import TextWriter

_MOST_FIELDS_AS_LOCALS = 4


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


def parameter_copy(out: TextWriter, parameter: Variable) -> Lines:
    """Write the copy of a value parameter. If only a few simple fields are used, copy just them."""
    name, used = Code(out.name_of(parameter)), _fields_used(out, parameter)
    if not 0 < len(used) <= _MOST_FIELDS_AS_LOCALS:
        return [f"{name} = {copied(out, name, parameter.type)}"]
    classes.name_of(out, parameter.type)
    for field in used:
        out.substitutions[parameter, field] = Code(out.temporary(names.variable_name(field.name)))
    lefts = listed(out.substitutions[parameter, field] for field in used)
    return [f"{lefts} = {listed(f'{name}.{out.placement.name[field]}' for field in used)}"]


def _fields_used(out: TextWriter, parameter: Variable) -> list[types.Field]:
    """Return the fields of a parameter that its routine uses, if locals can stand for them all."""
    scope, record = out.function.scope, parameter.type
    if not has_methods(out, record) or out.plan.scopes.users[parameter] != [scope]:
        return []
    assert isinstance(record, types.Record)
    parts = [n for n in scope.nodes if isinstance(n, tree.FieldRef)]
    parts = [part for part in parts if tree.variable_of(part.record) is parameter]
    mentions = {node for node in scope.nodes if tree.variable_of(node) is parameter}
    addressed = (tree.root_of(place) for node in scope.nodes for place in _addressed(out, node))
    if mentions != {part.record for part in parts} or not mentions.isdisjoint(addressed):
        return []
    stored = {node.target for node in scope.nodes if isinstance(node, tree.Assign)}
    used, read = {p.field for p in parts}, {p.field for p in parts if p not in stored}
    if used != read or any(queries.is_mutable(field.type) for field in used):
        return []
    return [field for field in queries.fields_of(record) if field in used]


def _addressed(out: TextWriter, node: tree.Node) -> list[Expression]:
    if isinstance(node, tree.Call):
        return [given for formal, given in tree.bound_arguments(node) if out.passing.is_ref(formal)]
    return [node.place] if isinstance(node, tree.AddressOf) else []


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
