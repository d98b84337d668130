"""Writes any expression, by handing it to the module for its kind."""

from tornei.analysis import queries
from tornei.ir import tree, types
from tornei.ir.tree import Conversion, Expression
from tornei.translate.code import Code, binary, call, chain, formatted, prefixed
from tornei.translate.codegen import (
    calls,
    classes,
    conditions,
    constants,
    copies,
    input_output,
    library,
    memory,
    numbers,
    places,
    sets,
    text,
    values,
)
from tornei.translate.planning import idioms
from tornei.translate.planning.short_strings import HelperCall
from tornei.translate.writer import TextWriter


def render(out: TextWriter, node: Expression) -> Code:
    if known := out.pinned.get(node) or out.substitutions.get(type(node)):
        return known
    match node:
        case tree.Literal():
            return constants.literal(out, node)
        case tree.Place():
            return places.load(out, node)
        case tree.IntegerChain():
            return numbers.integer_chain(out, node)
        case tree.RealChain():
            return numbers.real_chain(out, node)
        case tree.Narrow():
            return numbers.narrowed(out, node)
        case tree.Convert():
            return _converted(out, node)
        case tree.Unary():
            return _unary(out, node)
        case tree.Comparison():
            return conditions.comparison(out, node, node.operator)
        case tree.Logical():
            return conditions.logical(out, node)
        case tree.Call():
            return calls.routine_call(out, node)
        case tree.LibraryCall():
            return library.library_call(out, node)
        case tree.Concatenation():
            return text.concatenated(out, node.parts)
    return _other_expression(out, node)


def render_all(out: TextWriter, *nodes: Expression | None) -> list[Code]:
    """Write the expressions in order, and skip any that is None."""
    return [render(out, node) for node in nodes if node]


def _other_expression(out: TextWriter, node: Expression) -> Code:
    match node:
        case tree.SetChain():
            return sets.set_chain(out, node)
        case tree.Membership():
            return sets.membership(out, node)
        case tree.SetOf():
            return sets.set_of(out, node.intervals)
        case tree.Spelled():
            return formatted(input_output.pieces_of(out, node))
        case tree.Aggregate():
            return _aggregate(out, node)
        case idioms.Filled():
            return values.blank(out, node.type, render(out, node.element) if node.element else None)
        case HelperCall(name="*"):
            return chain("*", render_all(out, *node.arguments))
        case HelperCall():
            return out.helper(node.name, *render_all(out, *node.arguments))
        case tree.AddressOf():
            return memory.address(out, node.place)
        case tree.RoutineRef():
            return calls.routine_value(out, node.routine)
        case tree.Allocate(charge=tree.Expression() as charge):
            return Code(f"({render(out, charge)}, {memory.allocated(out, node)})[1]")
        case tree.Allocate():
            return memory.allocated(out, node)
        case tree.Stepped():
            return memory.stepped(out, node)
        case tree.Slice():
            return _slice(out, node)
    assert isinstance(node, tree.NotRun), node
    return out.untranslated(node.what, node.span)


def _aggregate(out: TextWriter, node: tree.Aggregate) -> Code:
    parts = [copies.unshared(out, part) for part in node.parts]
    if node.fields is None:
        return constants.table(out, node.parts, parts)
    kind = classes.name_of(out, node.type)
    pairs = zip(node.fields, parts, strict=True)
    named = (
        f"{out.placement.name[field]}={part}"
        for field, part in pairs
        if field in out.placement.name
    )
    return call(kind, *named)


def _slice(out: TextWriter, node: tree.Slice) -> Code:
    """Write Copy of a dynamic array. A negative start takes its distance off the count."""
    array, start = render(out, node.array), render(out, node.start)
    if start.number == 0 and queries.bounds_of(node.count)[0] >= types.LONGINT.high:
        return copies.copied(out, array, node.type)
    if queries.bounds_of(node.start)[0] >= 0:
        part = Code(f"{array.atom}[{start}:][:{numbers.not_negative(out, node.count)}]")
    else:
        first, again = once(out, start, "start")
        stop = binary(again, "+", render(out, node.count))
        part = Code(f"{array.atom}[max({first}, 0):max({stop}, 0)]")
    nested = isinstance(node.type, types.Sequence) and types.is_aggregate(node.type.element)
    return copies.copied(out, part, node.type) if nested else part


def _unary(out: TextWriter, node: tree.Unary) -> Code:
    operand = node.operand
    match node.operator:
        case "not" if isinstance(operand.type, types.Boolean):
            return conditions.negation(out, operand)
        case "assigned":
            return conditions.is_assigned(out, operand)
        case "sqr":
            return numbers.squared(out, node)
        case "odd":
            return binary(binary(render(out, operand), "%", Code("2")), "==", Code("1"))
        case "size":
            return memory.size_of_object(out, operand)
        case "not" | "-":
            return prefixed("~" if node.operator == "not" else "-", render(out, operand))
    return call({"length": "len", "abs": "abs"}[node.operator], render(out, operand))


def _converted(out: TextWriter, node: tree.Convert) -> Code:
    match node.how:
        case Conversion.FLOAT | Conversion.ROUND | Conversion.FINITE:
            return numbers.as_real(out, node)
        case Conversion.SIX_BYTES:
            value = render(out, node.operand)
            return value if out.plan.plain_floats else out.helper("real48", value)
        case Conversion.POINTER | Conversion.BYTES | Conversion.PCHAR | Conversion.READ_PCHAR:
            return memory.converted(out, node)
        case Conversion.CUT | Conversion.JOIN | Conversion.JOIN_TO_NUL | Conversion.SPREAD:
            return text.converted(out, node)
    if isinstance(node.type, types.Integer) and not isinstance(node.operand.type, types.Integer):
        number = ordinal_number(out, node.operand)
        return number if isinstance(node.operand.type, types.Char) else call("int", number)
    if isinstance(node.operand.type, types.Integer) and not isinstance(node.type, types.Integer):
        return _from_number(out, node.operand, node.type)
    return render(out, node.operand)


def _from_number(out: TextWriter, number: Expression, type_: types.Type) -> Code:
    if isinstance(type_, types.Boolean):
        return binary(render(out, number), "!=", Code("0"))
    if isinstance(type_, types.Char):
        return text.character(out, number)
    assert isinstance(type_, types.Enumeration)
    low, high = queries.bounds_of(number)
    kind, members = classes.name_of(out, type_), type_.members
    if high - low < len(members) and all(code in members for code in range(low, high + 1)):
        return call(kind, render(out, number))
    if isinstance(number, tree.Narrow) and number.fit is tree.Fit.WRAP:
        number = number.operand
    wrap = [] if type_.storable == types.BYTE.bounds else [numbers.width(out, type_)]
    return out.helper("member", kind, render(out, number), *wrap)


def ordinal_number(out: TextWriter, node: Expression, *, surely_ascii: bool = False) -> Code:
    """Write an ordinal as something that Python can count and index with."""
    if isinstance(node.type, types.Char):
        return text.code_of(out, node, surely_ascii=surely_ascii)
    return render(out, node)


def once(out: TextWriter, value: Code, wanted: str = "value") -> tuple[Code, Code]:
    """Return code for a value's first use and for later ones, so that it is computed only once."""
    if value.is_name or value.number is not None or "(" not in value.text:
        return value, value
    name = out.temporary(wanted)
    return Code(f"({name} := {value})"), Code(name)
