"""Converts between the values of a running Pascal program and the model's.

A running program's value may have parts that are the model's already, as Python would get them.
"""

from tornei.ir import types
from tornei.program.values import enumeration
from tornei.runtime.codepage import CodePage
from tornei.runtime.memory import Tracked, padding
from tornei.runtime.reals import REAL_FORMATS, to_single
from tornei.symbolic.model import floats, spelling
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.machine import MOST_CASES
from tornei.symbolic.model.sets import Members
from tornei.symbolic.model.text import as_text, is_text
from tornei.symbolic.model.values import Unmodelled, Value, first_of, mapped, number, truth
from tornei.symbolic.terms.arithmetic import bit_and, shift_right
from tornei.symbolic.terms.linear import combination
from tornei.symbolic.terms.logic import equal, within
from tornei.symbolic.terms.term import Expr, bounds, charge, size


class Opaque:
    """Stands for a file, a pointer or a variant record. It can be kept, but not used."""


def ordinal(value: Value) -> Expr:
    """Return the Ord of a value."""
    return as_text(value).cells[0] if is_text(value) else number(value)


def of_ordinal(code: Expr, type_: types.Type) -> Value:
    if isinstance(type_, types.Char):
        return texts.of_codes([code]).value
    return truth(code) if isinstance(type_, types.Boolean) else code


def in_the_model(value: Value, type_: types.Type, page: CodePage) -> Value:
    if isinstance(value, Tracked) and not isinstance(type_, types.Pointer):
        return _taken_in(value, type_, page)
    if isinstance(type_, types.Array | types.OpenArray) and type(value) is list:
        charge(len(value) // 64)
        parts = value[padding(type_.index.low) :] if isinstance(type_, types.Array) else value
        return tuple(in_the_model(part, type_.element, page) for part in parts)
    if isinstance(type_, types.Record) and type(value) is list and not type_.arrangement.variants:
        fields = sorted(type_.fields.values(), key=lambda field: field.slot)
        return tuple(in_the_model(value[field.slot], field.type, page) for field in fields)
    return value if isinstance(type_, types.Simple | types.Set) else Opaque()


def _taken_in(value: Value, type_: types.Type, page: CodePage) -> Value:
    if isinstance(value, Members):

        def bit(member: Value) -> int:
            return 1 << (ord(page.to_program(member)) if isinstance(member, str) else int(member))

        return combination((bit(member), test) for test, member in value.members)
    if isinstance(type_, types.Real):
        real = floats.as_real(value)
        if floats.is_within(real, REAL_FORMATS[type_.format].largest) != 1:
            raise Unmodelled(f"may be given a value that does not fit {type_}")
        is_rounded = type_.format == "single" and not real.is_single
        return floats.applied(to_single, real)[0] if is_rounded else real
    own = (
        spelling.recoded(value, texts.to_program, page) if is_text(value) else mapped(number, value)
    )
    if isinstance(type_, types.String):
        fits = within(as_text(own).length, 0, type_.capacity or texts.LONGEST)
    else:
        assert isinstance(type_, types.Ordinal)
        fits = within(ordinal(own), *type_.bounds)
    if fits != 1:
        raise Unmodelled(f"may be given a value that does not fit {type_}")
    return truth(own) if isinstance(type_, types.Boolean) else own


def in_a_program(value: Value, type_: types.Type, page: CodePage) -> Value:
    if isinstance(type_, types.Array | types.OpenArray) and isinstance(value, tuple):
        first = padding(type_.index.low) if isinstance(type_, types.Array) else 0
        return [None] * first + [in_a_program(part, type_.element, page) for part in value]
    if isinstance(type_, types.Record) and isinstance(value, tuple):
        fields = sorted(type_.fields.values(), key=lambda field: field.slot)
        return [in_a_program(value[field.slot], field.type, page) for field in fields]
    if isinstance(value, Opaque):
        raise Unmodelled(f"gives back a value of type {type_}")
    return _given_out(value, type_, page) if isinstance(value, Tracked) else value


def _given_out(value: Value, type_: types.Type, page: CodePage) -> Value:
    match type_:
        case types.Char() | types.String():
            text = spelling.recoded(spelling.joined(value), texts.to_user, page)
            return text if isinstance(text, Tracked) else page.to_program(text)
        case types.Real(is_precise=True):
            return floats.applied(float, value)[0]
        case types.Enumeration() if size(value) <= MOST_CASES:
            codes = range(value.low, value.high + 1)
            return first_of([(equal(value, code), _member(code, type_, page)) for code in codes])
        case types.Enumeration():
            raise Unmodelled(f"gives back a value of type {type_}")
        case types.Set(element=types.Ordinal() as element):
            codes = range(bounds(value)[1].bit_length())
            return Members(
                tuple(
                    (bit_and(shift_right(value, code), 1), _member(code, element, page))
                    for code in codes
                )
            )
    return value


def _member(code: int, type_: types.Ordinal, page: CodePage) -> Value:
    if isinstance(type_, types.Enumeration) and code in type_.members:
        return enumeration(type_)(code)
    return page.to_user(chr(code)) if isinstance(type_, types.Char) else of_ordinal(code, type_)
