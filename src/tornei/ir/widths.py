"""Chooses the type in which an operation on numbers is done. Here the dialects differ most."""

from tornei.ir.types import (
    BYTE,
    CARDINAL,
    DOUBLE,
    DOUBLE_REAL,
    EXTENDED,
    INT64,
    LONGINT,
    QWORD,
    REAL48,
    SHORTINT,
    SMALLINT,
    WORD,
    Bounds,
    Integer,
    Real,
    Type,
    within,
)
from tornei.runtime.dialect import Dialect
from tornei.runtime.reals import REAL_FORMATS

_BY_WIDTH = (SHORTINT, BYTE, SMALLINT, WORD, LONGINT, CARDINAL, INT64, QWORD)
_TURBO_OPERATIONS = (SMALLINT, WORD, LONGINT)
_BITWISE = ("and", "or", "xor")
_SHIFTS = ("shl", "shr")


def smallest(bounds: Bounds) -> Integer:
    """Return the narrowest standard type that holds `bounds`."""
    return next((type_ for type_ in _BY_WIDTH if within(bounds, type_.bounds)), INT64)


def subrange_size(low: int, high: int) -> int:
    return smallest((low, high) if low < 0 else (-(high // 2) - 1, high // 2)).size


def standard(type_: Integer) -> Integer:
    """Return the standard type with the same bytes or, for a constant, the narrowest one."""
    return smallest(type_.bounds if _is_constant(type_) else type_.storable)


def _is_constant(type_: Integer) -> bool:
    return type_.low == type_.high


def of_operation(dialect: Dialect, operator: str, left: Integer, right: Integer) -> Integer:
    if dialect.operation_size == 2:
        return _covering(left, left if operator in _SHIFTS else right)
    if dialect.has_standard_arithmetic:
        return INT64
    if operator in _SHIFTS:
        return _shifted(left)
    if operator in _BITWISE and max(left.size, right.size) < 8:
        return _bitwise(operator, left, right)
    if operator in ("div", "mod"):
        negative = left.low < 0 or right.low < 0
        return QWORD if QWORD in (standard(left), standard(right)) and not negative else INT64
    if operator == "-" and left.bounds == (0, 0):
        return of_negation(dialect, right)
    if widest := [standard(side) for side in (left, right) if side.size == 8]:
        return QWORD if QWORD in widest and (operator == "and" or INT64 not in widest) else INT64
    return INT64 if operator == "-" or _signed(left) or _signed(right) else QWORD


def _covering(left: Integer, right: Integer) -> Integer:
    both = min(left.low, right.low), max(left.high, right.high)
    return next((type_ for type_ in _TURBO_OPERATIONS if within(both, type_.bounds)), INT64)


def _signed(type_: Integer) -> bool:
    """Tell whether a type counts as signed. The constant 2 does, because it is a Shortint."""
    return standard(type_).low < 0


def _shifted(operand: Integer) -> Integer:
    if operand.size == 8:
        return standard(operand)
    return LONGINT if _signed(operand) else CARDINAL


def _bitwise(operator: str, left: Integer, right: Integer) -> Integer:
    left, right = standard(left), standard(right)
    if operator == "and" and CARDINAL in (left, right):
        return CARDINAL
    if (left.low < 0) == (right.low < 0):
        return left if left.size >= right.size else right
    if operator != "and":
        return INT64
    return smallest((min(left.low, right.low), max(left.high, right.high)))


def of_negation(dialect: Dialect, operand: Integer) -> Integer:
    return _covering(operand, SHORTINT) if dialect.operation_size == 2 else INT64


def of_function(dialect: Dialect, name: str, operand: Integer) -> Integer:
    """Return the type in which Abs or Sqr of an integer is computed."""
    if dialect.operation_size == 2:
        return _covering(operand, operand)
    if dialect.has_standard_arithmetic or within(operand.storable, LONGINT.bounds):
        return LONGINT
    return QWORD if name == "Sqr" and not _signed(operand) else INT64


def of_reals(dialect: Dialect, coprocessor: bool, *operands: Type) -> Real:
    reals = [operand for operand in operands if isinstance(operand, Real)]
    if dialect.operation_size == 2:
        formats = {real.format for real in reals}
        if coprocessor or formats & {"extended", "comp"}:
            return EXTENDED
        return REAL48 if formats <= {"real48"} else DOUBLE
    widest = max(reals, key=_precision, default=DOUBLE_REAL)
    return {"comp": EXTENDED, "real48": DOUBLE}.get(widest.format, widest)


def _precision(real: Real) -> int:
    return 9 if real.format == "comp" else REAL_FORMATS[real.format].size
