"""Decides whether a value may be stored as another type, and adds the conversions for it."""

from tornei.ir import folding, types
from tornei.ir.symbols import Mode
from tornei.ir.tree import (
    AddressOf,
    Call,
    Conversion,
    Convert,
    Expression,
    Fit,
    Literal,
    Narrow,
    Place,
    RoutineRef,
)
from tornei.ir.types import Type, are_kin, within
from tornei.runtime import extended, integers, sets
from tornei.runtime.characters import LONGEST_SHORT_STRING
from tornei.runtime.reals import REAL_FORMATS, to_real48, to_single
from tornei.semantics.context import ConstantOutOfRange, Context, Feature
from tornei.syntax.source import CompileError


def assigned(ctx: Context, value: Expression, target: Type) -> Expression:
    is_for_a_char = isinstance(value.type, types.String) and isinstance(target, types.Char)
    if is_for_a_char and ctx.dialect.takes_strings_as_chars and not isinstance(value, Literal):
        from tornei.semantics import library_calls  # It needs this module to be loaded first.

        value = library_calls.call(ctx, "OnlyChar", [value], value.span)
    if not (converted := try_assigned(ctx, value, target)):
        raise mismatch(value, target)
    if ctx.dialect.has_standard_checks and isinstance(target, types.Set):
        _require_members_within(converted, target)
    return converted


def _require_members_within(members: Expression, target: types.Set) -> None:
    allowed = sets.interval(*target.element.bounds) if target.element else 0
    if (
        isinstance(members, Literal)
        and members.value & ~allowed
        and target.element is not types.CHAR
    ):
        raise CompileError(f"{members.span.text} does not fit in {target}", members.span)


def mismatch(value: Expression, expected: object) -> CompileError:
    advice = ""
    if isinstance(expected, types.Integer) and isinstance(value.type, types.Real):
        advice = ": use div in place of /, or Trunc or Round"
    elif isinstance(expected, types.Array | types.Record) and str(expected) == str(value.type):
        advice = ": types that are written out twice are different, so give it a name under `type`"
    return CompileError(f"expected {expected}, but this is {value.type}{advice}", value.span)


def try_assigned(ctx: Context, value: Expression, target: Type) -> Expression | None:
    source = value.type
    match target:
        case types.Ordinal() if are_kin(source, target):
            return narrowed(ctx, value, target)
        case types.Real() if isinstance(source, types.Real | types.Integer):
            return in_six_bytes(ctx, as_real(value, target))
        case types.String() if text := as_text(value):
            return cut(text, target)
        case types.Array(element=types.Char()) if isinstance(source, types.String | types.Char):
            if ctx.dialect.has_standard_types and isinstance(value, Literal):
                _require_same_length(value, target)
            return Convert(value.span, target, value, Conversion.SPREAD)
        case types.Pointer():
            return _as_pointer(ctx, value, target)
        case types.Signature():
            return _as_routine(value, target)
        case types.DynamicArray() if source is types.NIL:
            return Literal(value.span, target, ())
    return value if _is_compatible(source, target) else None


def _require_same_length(text: Literal, target: types.Array) -> None:
    if len(text.value) != target.length:
        wanted = f"exactly {target.length} characters"
        raise CompileError(f"{target} takes {wanted}, and this has {len(text.value)}", text.span)


def _is_compatible(source: Type, target: Type) -> bool:
    match source, target:
        case types.Set(element=a), types.Set(element=b):
            return a is None or b is None or are_kin(a, b)
        case types.Object(), types.Object():
            return source.descends_from(target)
    return are_alike(source, target) and not isinstance(target, types.Untyped)


def are_alike(a: Type, b: Type) -> bool:
    """Tell whether a variable of one type can stand for a variable of the other."""
    match a, b:
        case types.Ordinal(), types.Ordinal():
            return are_kin(a, b) and a.storable == b.storable
        case types.Real(), types.Real():
            return a.format == b.format
        case types.String(), types.String():
            return (a.capacity is None) == (b.capacity is None)
        case types.Array(), types.Array():
            return a.index.bounds == b.index.bounds and _are_twins(a.element, b.element)
        case types.DynamicArray(), types.DynamicArray():
            return _are_twins(a.element, b.element)
        case types.Set(), types.Set():
            return _is_compatible(a, b)
        case types.Pointer(target=Type() as x), types.Pointer(target=Type() as y):
            return x is y or (not isinstance(x, types.Pointer) and _are_twins(x, y))
        case types.File(), types.File():
            return a.element is b.element
        case types.Signature(), types.Signature():
            return signatures_agree(a, b)
    return a is b


def _are_twins(a: Type, b: Type) -> bool:
    if isinstance(a, types.String) and isinstance(b, types.String):
        return a.capacity == b.capacity
    return are_alike(a, b)


def signatures_agree(a: types.Signature, b: types.Signature) -> bool:
    results = a.result is b.result or bool(a.result and b.result and are_alike(a.result, b.result))
    return results and parameters_agree(a, b)


def parameters_agree(a: types.Signature, b: types.Signature) -> bool:
    return len(a.parameters) == len(b.parameters) and all(
        (x.mode is Mode.VAR) == (y.mode is Mode.VAR) and _same_parameter(x.type, y.type)
        for x, y in zip(a.parameters, b.parameters, strict=True)
    )


def _same_parameter(a: Type, b: Type) -> bool:
    if isinstance(a, types.OpenArray) and isinstance(b, types.OpenArray):
        return are_alike(a.element, b.element)
    return are_alike(a, b)


# Ordinals


def narrowed(ctx: Context, value: Expression, target: types.Ordinal) -> Expression:
    assert isinstance(value.type, types.Ordinal)
    checked = ctx.switch("R", value.span)
    if isinstance(value, Literal):
        number = folding.number_of(value)
        refused = checked or ctx.dialect.refuses_constant_overflow
        if refused and not target.low <= number <= target.high and target is not types.CHAR:
            message = f"{value.span.text} is outside {range_text(target)}"
            raise ConstantOutOfRange(message, value.span)
    if isinstance(value, Literal) or not checked:
        return wrapped(value, target) if isinstance(target, types.Integer) else value
    if within(value.type.storable, target.bounds) or target is types.BOOLEAN:
        return value
    if ctx.dialect.has_standard_checks and _is_a_subrange(value, target):
        return value  # Like the old compilers, this lets a variable that is still unset be copied.
    numbers = types.Integer(target.low, target.high, target.size)
    return from_number(Narrow(value.span, numbers, as_number(value), Fit.RANGE_CHECK), target)


def _is_a_subrange(value: Expression, target: types.Ordinal) -> bool:
    source = value.type
    assert isinstance(source, types.Ordinal)
    fits = within(source.bounds, target.bounds) and within(source.storable, target.storable)
    return fits and isinstance(value, Place | Call)


def range_text(type_: types.Ordinal) -> str:
    bounds = f"{type_.low}..{type_.high}"
    return f"{type_.name}, which is {bounds}" if type_.name else bounds


def wrapped(value: Expression, target: types.Integer) -> Expression:
    if isinstance(value, Literal):
        number = integers.wrap(value.value, *target.storable)
        return value if number == value.value else folding.integer(value.span, number)
    assert isinstance(value.type, types.Integer)
    if within(value.type.storable, target.storable):
        return value
    return Narrow(value.span, target, value, Fit.WRAP)


def as_number(value: Expression) -> Expression:
    """Return Ord of an ordinal."""
    source = value.type
    assert isinstance(source, types.Ordinal)
    if isinstance(source, types.Integer):
        return value
    how = Conversion.SAME if isinstance(source, types.Enumeration) else Conversion.ORD
    numbers = types.Integer(source.low, source.high, source.size, name="Integer")
    converted = Convert(value.span, numbers, value, how)
    if isinstance(value, Literal):
        return folding.integer(value.span, folding.number_of(value), converted)
    return converted


def from_number(number: Expression, target: types.Ordinal) -> Expression:
    """Return the value of `target` that has this Ord, or its low bits."""
    number = wrapped(number, types.Integer(target.low, target.high, target.size, name=target.name))
    hows = {types.Char: Conversion.CHR, types.Boolean: Conversion.TRUTH}
    converted = Convert(number.span, target, number, hows.get(type(target), Conversion.SAME))
    if isinstance(number, Literal):
        return folding.folded(converted, folding.ordinal(number.span, target, number.value).value)
    return number if number.type is target else converted


# Reals, strings and pointers


def as_real(value: Expression, target: types.Real) -> Expression:
    source = value.type
    if isinstance(value, Literal):
        return folding.retyped(value, target, _real_constant(value, target))
    if not isinstance(source, types.Real):
        return Convert(value.span, target, value, Conversion.FLOAT)
    if source.format == target.format:
        return value
    rounded = Convert(value.span, target, value, Conversion.ROUND)
    shrinks = target.format == "real48" or (source.is_precise and target.format == "double")
    return Convert(value.span, target, rounded, Conversion.FINITE) if shrinks else rounded


def in_six_bytes(ctx: Context, value: Expression) -> Expression:
    """Round a Real48 as a variable would hold it, if the program can tell. Others are unchanged."""
    if value.type is not types.REAL48 or not ctx.has(Feature.SIX_BYTE_REALS):
        return value
    is_whole = isinstance(value, Convert) and value.how is Conversion.FLOAT
    is_exact = isinstance(value, Literal) and to_real48(value.value) == value.value
    if is_whole or is_exact or isinstance(value, Place):
        return value
    return Convert(value.span, value.type, value, Conversion.SIX_BYTES)


def _real_constant(literal: Literal, target: types.Real) -> float:
    value = literal.value
    if target.is_precise:
        whole = round(value) if target.format == "comp" else value
        return extended.rounded(whole) if isinstance(whole, int) else whole
    if abs(value) > REAL_FORMATS[target.format].largest:
        raise CompileError(f"{literal.span.text} is too large for {target}", literal.span)
    return to_single(value) if target.format == "single" else float(value)


def as_text(value: Expression) -> Expression | None:
    """Convert a value to a Char or a string, or return None if it is not text."""
    match value.type:
        case types.String() | types.Char():
            return value
        case types.Array(element=types.Char(), index=index) as array:
            how = Conversion.JOIN_TO_NUL if index.low == 0 else Conversion.JOIN
            short = array.length <= LONGEST_SHORT_STRING
            string = types.SHORT_STRING if short else types.LONG_STRING
            return Convert(value.span, string, value, how)
        case types.Pointer(target=types.Char()):
            address = Convert(value.span, types.POINTER, value, Conversion.POINTER)
            return Convert(value.span, types.LONG_STRING, address, Conversion.READ_PCHAR)
    return None


def cut(text: Expression, target: types.String) -> Expression:
    capacity = target.capacity
    if isinstance(text, Literal):
        return folding.retyped(text, target, text.value[:capacity])
    if not isinstance(text.type, types.String):
        return Convert(text.span, target, text, Conversion.SAME)
    if capacity is None or (text.type.capacity or capacity + 1) <= capacity:
        return text
    if isinstance(text, Convert) and text.how is Conversion.CUT:
        text = text.operand
    return Convert(text.span, target, text, Conversion.CUT)


def _as_pointer(ctx: Context, value: Expression, target: types.Pointer) -> Expression | None:
    source = value.type
    if isinstance(target.target, types.Char) or target.name == "PChar":
        if isinstance(source, types.String | types.Char) and isinstance(value, Literal):
            return repointed(Convert(value.span, types.PCHAR, value, Conversion.PCHAR), target)
        if _is_character_buffer(source) and isinstance(value, Place):
            return repointed(AddressOf(value.span, types.POINTER, value), target)
    if isinstance(value, RoutineRef) and not target.target:
        return Convert(value.span, target, value, Conversion.BYTES)
    if not isinstance(source, types.Pointer):
        return None
    if source.target and target.target and not _may_point_to(source, target):
        return None
    return repointed(value, target)


def _is_character_buffer(type_: Type) -> bool:
    return isinstance(type_, types.Array) and isinstance(type_.element, types.Char)


def _may_point_to(source: types.Pointer, target: types.Pointer) -> bool:
    a, b = source.target, target.target
    if isinstance(a, types.Object) and isinstance(b, types.Object):
        return a.descends_from(b)
    return are_alike(source, target)


def repointed(pointer: Expression, target: types.Pointer) -> Expression:
    """Convert a pointer to another pointer type."""
    assert isinstance(pointer.type, types.Pointer)
    a, b = pointer.type.target, target.target
    if isinstance(pointer, Literal):
        return Literal(pointer.span, target, None)
    if pointer.type is target:
        return pointer
    how = Conversion.SAME if a is b or types.are_related(a, b) else Conversion.POINTER
    return Convert(pointer.span, target, pointer, how)


def number_as_pointer(number: Expression, whole: types.Integer, target: Type) -> Expression:
    bits = Convert(number.span, whole, wrapped(number, whole), Conversion.SAME)
    return Convert(number.span, target, bits, Conversion.BYTES)


def _as_routine(value: Expression, target: types.Signature) -> Expression | None:
    if value.type is types.NIL:
        return Literal(value.span, target, None)
    if isinstance(value.type, types.Signature):
        return value if signatures_agree(value.type, target) else None
    if isinstance(value.type, types.Pointer) and not value.type.target:
        return Convert(value.span, target, value, Conversion.BYTES)
    return None
