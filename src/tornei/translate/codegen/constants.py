"""Writes constant values, as nearly as it can in the way that the author wrote them."""

import math
import re

from tornei.ir import folding, tree, types
from tornei.ir.symbols import Constant
from tornei.runtime import extended
from tornei.translate import names
from tornei.translate.code import (
    INTEGER_SIGNS,
    Code,
    Precedence,
    binary,
    call,
    chain,
    integer,
    listed,
    prefixed,
    string,
)
from tornei.translate.codegen import classes, library, numbers, sets
from tornei.translate.planning.plan import is_precise
from tornei.translate.writer import TextWriter

_HEXADECIMAL = re.compile(r"\$([0-9A-Fa-f]+)|\w+\(\$([0-9A-Fa-f]+)\)")
_Chain = tree.IntegerChain | tree.RealChain


def literal(out: TextWriter, node: tree.Literal) -> Code:
    if isinstance(node.type, types.Real):
        return _real(out, node)
    return _named(out, node) or _as_written(out, node) or value_of(out, node.value, node.type)


def value_of(out: TextWriter, value: int | str | None, type_: types.Type) -> Code:
    match type_:
        case types.Enumeration() if isinstance(value, int) and value in type_.members:
            return Code(f"{classes.name_of(out, type_)}.{out.placement.member_names(type_)[value]}")
        case types.Boolean():
            return Code(str(bool(value)))
        case types.Set() if isinstance(value, int):
            return sets.of_bits(out, value, type_)
        case types.DynamicArray():
            return Code("[]")
    if isinstance(value, str):
        return string(out.program.code_page.to_user(value))
    return Code("None") if value is None else integer(value)


def ordinal(out: TextWriter, number: int, type_: types.Type) -> Code:
    return value_of(out, chr(number) if isinstance(type_, types.Char) else number, type_)


def _named(out: TextWriter, node: tree.Literal) -> Code | None:
    constant = node.constant
    if not constant or _is_member(constant):
        return None
    if isinstance(node.type, types.Boolean) and not constant.span:  # True and False themselves.
        return None
    if constant not in out.placement.module or not constant.span:
        wanted = names.constant_name(constant.name)
        return Code(out.defined(constant, wanted, lambda: literal(out, constant.value)))
    return Code(out.qualified(constant))


def _is_member(constant: Constant) -> bool:
    """Tell whether a constant is a member of an enumeration."""
    type_ = constant.value.type
    return isinstance(type_, types.Enumeration) and (
        type_.members.get(constant.value.value) == constant.name
    )


def _as_written(out: TextWriter, node: tree.Literal) -> Code | None:
    """Write the expression that was folded, if Python's operators give it the same value."""
    origin = node.origin
    match origin:
        case _ if digits := _hex_digits(node):
            return _hexadecimal(out, node, digits)
        case tree.IntegerChain() | tree.RealChain():
            return _unfolded(out, origin, node.value)
        case tree.Unary(operator="-", operand=tree.Literal() as operand) if _is_worded(operand):
            return prefixed("-", literal(out, operand)) if -operand.value == node.value else None
        case tree.Unary(operator="not", operand=tree.Literal() as operand) if _is_worded(operand):
            return prefixed("~", literal(out, operand)) if ~operand.value == node.value else None
        case tree.Convert(how=tree.Conversion.ORD, operand=tree.Literal(value=str(letter)) as char):
            return call("ord", literal(out, char)) if letter.isascii() else None
        case tree.Concatenation(parts=parts) if any(getattr(p, "constant", None) for p in parts):
            known = [part for part in parts if isinstance(part, tree.Literal)]
            whole = "".join(part.value for part in known) == node.value
            return chain("+", (literal(out, part) for part in known)) if whole else None
        case tree.SetOf():
            return sets.set_of(out, origin.intervals)
    return None


def _is_worded(node: tree.Literal) -> bool:
    """Tell whether a literal was written in a way that says more than its decimal value does."""
    return not isinstance(node.type, types.Boolean) and bool(node.constant or _hex_digits(node))


def _hex_digits(node: tree.Expression) -> str | None:
    """Return the digits of an integer that was written as `$1F` or as `Longint($1F)`."""
    is_integer = isinstance(node, tree.Literal) and isinstance(node.type, types.Integer)
    found = _HEXADECIMAL.fullmatch(node.span.text) if is_integer else None
    return found and (found[1] or found[2]).upper()


def _hexadecimal(out: TextWriter, node: tree.Literal, digits: str) -> Code | None:
    """Write the author's digits, and the wrap that gave `$EDB88320` its sign, if one did."""
    if int(digits, 16) == node.value:
        return Code(f"0x{digits}")
    bits = next((n for n in (8, 16, 32, 64) if int(digits, 16) - (1 << n) == node.value), None)
    return out.helper(f"int{bits}", f"0x{digits}") if bits else None


def table(out: TextWriter, elements: list[tree.Expression], written: list[Code]) -> Code:
    """Write an array. If it is all in hex, one wrap serves the whole and it reads as it did."""
    wraps = {code.text.partition("(")[0] for code in written if code.text.endswith(")")}
    digits = [*map(_hex_digits, elements)]
    if len(wraps) != 1 or not all(digits) or not isinstance(elements[0].type, types.Integer):
        return Code(f"[{listed(written)}]")
    return Code(f"[*map({wraps.pop()}, [{listed(f'0x{number}' for number in digits)}])]")


def _unfolded(out: TextWriter, origin: _Chain, value: float) -> Code | None:
    first = origin.first
    if not isinstance(first, tree.Literal):
        return None
    code, reached = numbers.beside_a_real(out, first), _plain(first)
    for step in origin.steps:
        if not isinstance(step.operand, tree.Literal):
            return None
        right = _plain(step.operand)
        shifts_far = step.operator in ("shl", "shr") and right >= 32
        if step.operator in INTEGER_SIGNS and (min(reached, right) < 0 or shifts_far):
            return None
        reached = folding.OPERATIONS[step.operator](reached, right)
        sign = INTEGER_SIGNS.get(step.operator, step.operator)
        code = binary(code, sign, numbers.beside_a_real(out, step.operand))
    near = is_precise(origin.type) and math.isclose(reached, value, rel_tol=1e-15)
    return code if near or reached == value else None


def _plain(node: tree.Literal) -> float:
    return float(node.value) if isinstance(node.type, types.Real) else int(node.value)


def _real(out: TextWriter, node: tree.Literal) -> Code:
    value = folding.value_of(node)
    precise = out.plan.is_extended(node.type)
    if node.constant and node.constant.name == "Pi" and not node.constant.span:
        return Code(out.turbo("x87.pi") if precise else out.attribute("math", "pi"))
    if node.constant and (named := _named(out, node)):
        own = node.constant.value
        if precise:
            return named if is_precise(own.type) else out.helper("extended", named)
        exact = isinstance(own.type, types.Real) and not out.plan.is_extended(own.type)
        return named if exact else call("float", named)
    if isinstance(node.origin, tree.LibraryCall) and _keeps_digits(out, node.origin, node.type):
        return library.library_call(out, node.origin)
    if precise:
        return _extended(out, value)
    written = None if out.plan.is_precise else _as_written(out, node)
    if written and isinstance(node.origin, tree.RealChain):
        return written if "." in written.text or "/" in written.text else call("float", written)
    return real(float(value))


def _keeps_digits(out: TextWriter, folded: tree.LibraryCall, type_: types.Type) -> bool:
    """Tell whether making a folded call such as `Ln(10)` at run time gives the same value."""
    formats = {getattr(t, "format", None) for t in (folded.type, type_)}
    return len(formats) == 1 if out.plan.is_precise else formats.isdisjoint({None, "single"})


def real(value: float) -> Code:
    if not math.isfinite(value):
        return call("float", string(str(value)))
    return Code(repr(value), Precedence.SIGN if math.copysign(1, value) < 0 else Precedence.ATOM)


def _extended(out: TextWriter, value: float) -> Code:
    """Write an Extended with the fewest digits that give the same 80 bits."""
    from decimal import Context

    if not math.isfinite(value) or value == float(value):
        return out.helper("extended", real(float(value)))
    ratio = extended.exactly(abs(value)).as_integer_ratio()
    candidates = (str(Context(prec=digits).divide(*ratio)) for digits in range(1, 25))
    digits = next(text for text in candidates if extended.parse(text) == abs(value))
    code = out.helper("extended", string(digits))
    return prefixed("-", code) if value < 0 else code
