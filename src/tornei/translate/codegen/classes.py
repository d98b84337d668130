"""Writes records and objects as dataclasses, enumerations as enums, and types as annotations."""

from tornei.analysis import queries
from tornei.ir import types
from tornei.ir.symbols import Variable
from tornei.syntax.source import Span
from tornei.syntax.tree import Comment
from tornei.translate import names
from tornei.translate.code import INDENT, Code, Lines, listed, suite
from tornei.translate.codegen import memory, values
from tornei.translate.comments import as_docstring, has_words
from tornei.translate.writer import TextWriter

_SIMPLE = {
    types.Integer: "int",
    types.Boolean: "bool",
    types.Char: "str",
    types.String: "str",
    types.Real: "float",
}


def name_of(out: TextWriter, type_: types.Type) -> str:
    """Return the name of a type's class, and define it now if this module has yet to."""
    kind = out.placement.class_of(type_)
    out.placement.place_type(kind, "record", out.module)
    if out.placement.module[kind] is out.module and kind not in out.classes:
        define(out, kind, [])
    return out.qualified(kind)


def define(out: TextWriter, kind: types.Type, about: list[Comment]) -> None:
    """Add a type's class to the module, with the comments `about` it as its docstring."""
    section = out.classes[kind] = []
    if isinstance(kind, types.Enumeration):
        section += _enumeration(out, kind, about)
    else:
        assert isinstance(kind, types.Record)
        section += (_variant if queries.has_variants(kind) else _dataclass)(
            out, kind, _opening(about)
        )
    out.sections.append(section)


def _opening(about: list[Comment]) -> Lines:
    return as_docstring(about) + [""] * has_words(about)


def _enumeration(out: TextWriter, kind: types.Enumeration, about: list[Comment]) -> Lines:
    """A member keeps its comment if each has its own line. Otherwise they speak of the whole."""
    members = [f"{name} = {number}" for number, name in out.placement.member_names(kind).items()]
    spans = kind.spans
    if len({span.line for span in spans}) == len(members):
        pairs = zip(spans, members, strict=False)
        members = [line for pair in pairs for line in declared(out, *pair, len(INDENT))]
    elif spans:
        about = about + out.comments.on_line_of(spans[-1])
    heading = f"class {out.placement.name[kind]}({out.imported('enum', 'IntEnum')})"
    return suite(heading, _opening(about) + members)


def _dataclass(out: TextWriter, record: types.Record, opening: Lines) -> Lines:
    parent = getattr(record, "parent", None)
    heading = f"class {out.placement.name[record]}" + (
        f"({name_of(out, parent)})" if parent else ""
    )
    own = [f for f in queries.fields_of(record) if not parent or f not in parent.fields.values()]
    body = _fields(out, {f: f": {annotation(out, f.type)} = {_default(out, f.type)}" for f in own})
    lines = [f"@{out.imported('dataclasses', 'dataclass')}", *suite(heading, opening + body)]
    has_methods = any(method.owner is record for method in getattr(record, "methods", {}).values())
    return [line for line in lines if line != f"{INDENT}pass" or not has_methods]


def _default(out: TextWriter, type_: types.Type) -> str:
    if values.is_immutable(type_):
        return values.blank(out, type_).text
    return f"{out.imported('dataclasses', 'field')}(default_factory={values.factory(out, type_)})"


def _variant(out: TextWriter, record: types.Record, opening: Lines) -> Lines:
    parts = memory.parts_of(out, record)
    out.note("a variant record", next(iter(parts)).span if parts else out.module.span)
    base = f"{out.turbo('layout')}.VariantRecord, size={out.program.layouts[record].size}"
    body = _fields(out, {field: f" = {part}" for field, part in parts.items()})
    return suite(f"class {out.placement.name[record]}({base})", opening + body)


def _fields(out: TextWriter, declarations: dict[types.Field, str]) -> Lines:
    lines: Lines = []
    for field, rest in declarations.items():
        lines += declared(out, field.span, f"{out.placement.name[field]}{rest}", len(INDENT))
    return lines


def declared(out: TextWriter, span: Span | None, line: str, indentation: int = 0) -> Lines:
    """Return a declaration with the comments above it and beside it."""
    if not span:
        return [line]
    above = [remark for remark in out.comments.before(span) if remark]
    return above + out.comments.beside(span, [line], indentation)


def annotation(out: TextWriter, type_: types.Type) -> str:
    match type_:
        case types.Record() | types.Enumeration():
            return name_of(out, type_)
        case types.Sequence():
            return f"list[{annotation(out, type_.element)}]"
        case types.Set(element=element):
            return f"set[{annotation(out, element or types.BYTE)}]"
        case types.Pointer(target=target):
            return f"{_pointer_to(out, target)} | None"
        case types.Text() | types.File():
            return out.turbo("TextFile" if isinstance(type_, types.Text) else "BinaryFile")
        case types.Signature(parameters=parameters, result=result):
            taken = listed(parameter_annotation(out, parameter) for parameter in parameters)
            given = annotation(out, result) if result else "None"
            return f"{out.imported('collections.abc', 'Callable')}[[{taken}], {given}] | None"
    return _SIMPLE.get(type(type_)) or out.turbo("layout.Address")


def _pointer_to(out: TextWriter, target: types.Type | None) -> str:
    if isinstance(target, types.Record):
        if target not in out.placement.module:
            return name_of(out, target)
        out.postpone_annotations()
        return out.qualified(target)
    if target is None or isinstance(target, types.Pointer | types.Signature):
        return out.imported("typing", "Any")
    if isinstance(target, types.Sequence):
        out.postpone_annotations()
        element = target.element
        pointer = element.target if isinstance(element, types.Pointer) else None
        return "list" if isinstance(pointer, types.Sequence) else annotation(out, target)
    return annotation(out, target) if queries.is_mutable(target) else ref_to(out, target)


def ref_to(out: TextWriter, type_: types.Type) -> str:
    return f"{out.turbo('Ref')}[{annotation(out, type_)}]"


def _array_alias(out: TextWriter, array: types.Array) -> str:
    """Name an array's type with its length, so that a caller knows to pass the whole of it."""

    def alias() -> Code:
        annotated, length = out.imported("typing", "Annotated"), values.length_of(out, array)
        return Code(f"{annotated}[{annotation(out, array)}, {length}]")

    return out.defined((array, "alias"), names.class_name(array.name or "array"), alias)


def parameter_annotation(out: TextWriter, parameter: Variable) -> str:
    if isinstance(parameter.type, types.Array) and not queries.holds_pointers(parameter.type):
        return _array_alias(out, parameter.type)
    return (ref_to if out.passing.is_ref(parameter) else annotation)(out, parameter.type)
