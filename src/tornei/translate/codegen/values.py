"""Writes the initial values of variables."""

from tornei.analysis import queries
from tornei.ir import types
from tornei.translate.code import Code, Precedence, binary, call, integer, plus
from tornei.translate.codegen import classes, constants, expressions, memory
from tornei.translate.writer import TextWriter


def blank(out: TextWriter, type_: types.Type, filling: Code | None = None) -> Code:
    """Write a value of all zeros, or an array with `filling` in every element."""
    match type_:
        case types.Array(element=element):
            one, length = blank(out, element, filling), length_of(out, type_)
            if is_immutable(element):
                return Code(f"[{one}] * {length.within(Precedence.SIGN)}", Precedence.PRODUCT)
            return Code(f"[{one} for _ in range({length})]")
        case _ if filling:
            return filling
        case types.Record():
            return call(classes.name_of(out, type_))
        case types.Text():
            return out.helper("TextFile")
        case types.File(element=None):
            return out.helper("BinaryFile")
        case types.File(element=types.Type() as element):
            sizes = out.program.layouts.other_sizes(element)
            others = [f"other_sizes={sizes}"] if sizes else []
            return out.helper("BinaryFile", memory.layout_of(out, element), *others)
        case types.Real():
            return Code("0.0")
        case types.Char():
            return Code('"\\0"')
        case types.String():
            return Code('""')
    zero = 0 if isinstance(type_, types.Ordinal | types.Set) else None
    return constants.value_of(out, zero, type_)


def length_of(out: TextWriter, array: types.Array) -> Code:
    if not array.index.limits or not isinstance(array.index, types.Integer):
        return integer(array.length)
    low, high = expressions.render_all(out, *array.index.limits)
    return plus(binary(high, "-", low), 1) if low.number is None else plus(high, 1 - low.number)


def is_immutable(type_: types.Type) -> bool:
    return not queries.is_mutable(type_) and not isinstance(type_, types.Set | types.DynamicArray)


def factory(out: TextWriter, type_: types.Type) -> str:
    """Write a function that makes a new blank value."""
    value = blank(out, type_).text
    known = {"0": "int", "0.0": "float", '""': "str", "False": "bool", "[]": "list"}
    return value[:-2] if value.endswith("()") else known.get(value, f"lambda: {value}")
