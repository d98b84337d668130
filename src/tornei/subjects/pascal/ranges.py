"""Gives the domain of a Pascal type, and tells whether a type can hold a range of values."""

from dataclasses import replace
from functools import lru_cache

from tornei.errors import TorneiError
from tornei.inputs.domains import Domain, choices, integers, reals, texts
from tornei.inputs.scales import BOOLEANS, PRINTABLE_ASCII, Characters, Choices, Sets, Strings
from tornei.ir import types
from tornei.program import Program
from tornei.program.values import enumeration
from tornei.runtime.codepage import CodePage
from tornei.runtime.reals import REAL_FORMATS

SIMPLE = types.Ordinal | types.Real | types.String


def domain_of(
    type_: types.Type, program: Program, ascii_only: bool, *, typed: bool = False
) -> Domain:
    """Return the values of a simple type. What is `typed` has no control characters."""
    return _domain_of(type_, None if ascii_only else program.code_page, typed)


@lru_cache(maxsize=256)
def _domain_of(type_: types.Type, page: CodePage | None, typed: bool) -> Domain:
    first = 32 if typed or page is None else 0
    match type_:
        case types.Integer():
            return integers(type_.low, type_.high)
        case types.Real():
            return reals(REAL_FORMATS[type_.format].largest, single=type_.format == "single")
        case types.Boolean():
            return choices(BOOLEANS)
        case types.Enumeration():
            members = (member for member in enumeration(type_) if type_.low <= member <= type_.high)
            return choices(Choices(tuple(members)))
        case types.Char():
            return _characters(type_, page, first)
        case types.String():
            return texts(Strings(_alphabet(page, first), first, type_.capacity or 255))
        case types.Set(element=types.Ordinal() as element):
            elements = _domain_of(element, page, typed)
            return Domain(Sets(elements.scale, tuple(elements.values())), 0, 2**elements.size - 1)
    raise TorneiError(f"tornei cannot make up a value of type {type_}")


def _alphabet(page: CodePage | None, first: int) -> str:
    return page.to_user("".join(map(chr, range(first, 256)))) if page else PRINTABLE_ASCII


def _characters(type_: types.Char, page: CodePage | None, first: int) -> Domain:
    every = texts(Characters(_alphabet(page, first), first))
    low, high = (code - first + 1 for code in type_.bounds)
    some = replace(every, low=max(every.low, low), high=min(every.high, high))
    return some if some.size else every


def keeps(type_: types.Type, domain: Domain, low: int, high: int, *, checked: bool) -> bool:
    """Tell whether a variable of the type holds each value between two ranks unchanged."""
    scale = domain.scale
    match type_:
        case types.Integer():
            least, most = type_.bounds if checked else type_.storable
            return type(scale.value(low)) is int and least <= low and high <= most
        case types.Real() if type_.format != "comp":
            return _domain_of(type_, None, False).covers(Domain(scale, low, high))
        case types.String():
            return isinstance(scale, Strings) and scale.capacity <= (type_.capacity or 255)
        case types.Char() if isinstance(scale, Characters):
            least, most = type_.bounds if checked else type_.storable
            return least <= low + scale.first - 1 and high + scale.first - 1 <= most
    return False
