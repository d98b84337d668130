"""System's strings. Positions count from 1."""

from tornei.runtime.characters import LONGEST_STRING, too_long
from tornei.runtime.errors import PascalError
from tornei.runtime.library import Inline, Unit

unit = Unit("System")

_LOWER, _UPPER = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_TO_UPPER, _TO_LOWER = str.maketrans(_LOWER, _UPPER), str.maketrans(_UPPER, _LOWER)
_COPY = Inline(None, "s[index - 1 : index - 1 + count] if index > 0 and count > 0 else call")
_POS = Inline(None, "s.find(part) + 1 if part else 0")
_UP_CASE = Inline(None, "c.upper() if c.isascii() else c")


@unit.routine(
    "function Copy(s: AnsiString; index, count: Int64): AnsiString",
    pure=True,
    keeps_type=True,
    formula=_COPY,
)
def copy(text: str, index: int, count: int) -> str:
    start = index - 1 if index > 0 else 0
    return text[start : start + count] if count > 0 else ""


@unit.routine(
    "function Copy(s: AnsiString; index: Int64): AnsiString",
    pure=True,
    keeps_type=True,
    free_pascal=True,
)
def copy_rest(text: str, index: int) -> str:
    return copy(text, index, len(text))


@unit.routine("function OnlyChar(s: AnsiString): Char", pure=True, hidden=True)
def only_char(text: str) -> str:
    """Serve Turbo Pascal 3, in which a string can be stored in a Char."""
    if len(text) != 1:
        raise PascalError(201, f"a Char takes one character, and this string has {len(text)}")
    return text


@unit.routine("function Pos(part, s: AnsiString): Byte", pure=True, dialect="tp7", formula=_POS)
@unit.routine("function Pos(part, s: AnsiString): Int64", pure=True, dialect="fpc", formula=_POS)
def pos(part: str, text: str) -> int:
    return text.find(part) + 1 if part else 0


@unit.routine("function Pos(part, s: AnsiString; start: Int64): Int64", pure=True, free_pascal=True)
def pos_from(part: str, text: str, start: int) -> int:
    return text.find(part, start - 1) + 1 if part and start > 0 else 0


@unit.routine("procedure Insert(part: AnsiString; var s: AnsiString; index: Int64)", pure=True)
def insert(part: str, text: str, index: int) -> str:
    start = index - 1 if index > 0 else 0
    return text[:start] + part + text[start:]


@unit.routine("procedure Delete(var s: AnsiString; index, count: Int64)", pure=True)
def delete(text: str, index: int, count: int) -> str:
    return text[: index - 1] + text[index - 1 + count :] if index > 0 and count > 0 else text


@unit.routine("function UpCase(s: AnsiString): AnsiString", pure=True, free_pascal=True)
@unit.routine("function UpCase(c: Char): Char", pure=True, formula=_UP_CASE)
def upper_case(text: str) -> str:
    """Turn the letters a to z into capitals, and leave every other character alone."""
    return text.upper() if text.isascii() else text.translate(_TO_UPPER)


@unit.routine(
    "function LowerCase(c: Char): Char",
    "function LowerCase(s: AnsiString): AnsiString",
    pure=True,
    free_pascal=True,
)
def lower_case(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_TO_LOWER)


def repeated(text: str, count: int) -> str:
    return text * count if len(text) * count <= LONGEST_STRING else too_long()


unit.routine(
    "function StringOfChar(c: Char; count: Int64): AnsiString", pure=True, free_pascal=True
)(repeated)


@unit.routine("function Space(count: Byte): string", pure=True, free_pascal=True)
def spaces(count: int) -> str:
    return " " * count


def _last_digits(value: int, count: int, kind: str, bits: int) -> str:
    return format(value % (1 << bits * count), kind).zfill(count) if count else ""


@unit.routine("function HexStr(value: Int64; count: Byte): string", pure=True, free_pascal=True)
def hexadecimal(value: int, count: int) -> str:
    return _last_digits(value, count, "X", 4)


@unit.routine("function OctStr(value: Int64; count: Byte): string", pure=True, free_pascal=True)
def octal(value: int, count: int) -> str:
    return _last_digits(value, count, "o", 3)


@unit.routine("function BinStr(value: Int64; count: Byte): string", pure=True, free_pascal=True)
def binary(value: int, count: int) -> str:
    return _last_digits(value, count, "b", 1)
