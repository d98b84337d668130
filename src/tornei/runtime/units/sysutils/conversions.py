"""SysUtils' numbers and Booleans, from text and plainly to text."""

from typing import NoReturn

from tornei.runtime.dialect import FPC
from tornei.runtime.exceptions import Raised
from tornei.runtime.library import Unit
from tornei.runtime.parsing import parse_extended, parse_integer

unit = Unit("SysUtils", free_pascal=True)


def conversion_error(complaint: str) -> NoReturn:
    raise Raised("EConvertError", complaint)


def _declare_integers(name: str, type_name: str, low: int, high: int) -> None:
    @unit.routine(f"function Try{name}(s: AnsiString; out value: {type_name}): Boolean", pure=True)
    def attempt(text: str) -> tuple[bool, int]:
        value, code = parse_integer(FPC, text, low, high)
        return not code, value

    @unit.routine(f"function {name}(s: AnsiString): {type_name}", pure=True)
    @unit.routine(f"function {name}Def(s: AnsiString; other: {type_name}): {type_name}", pure=True)
    def convert(text: str, otherwise: int | None = None) -> int:
        valid, value = attempt(text)
        if valid:
            return value
        return (
            conversion_error(f'"{text[:40]}" is an invalid integer')
            if otherwise is None
            else otherwise
        )


_declare_integers("StrToInt", "Longint", -(2**31), 2**31 - 1)
_declare_integers("StrToInt64", "Int64", -(2**63), 2**63 - 1)
_declare_integers("StrToQWord", "QWord", 0, 2**64 - 1)

unit.routine(
    "function IntToStr(value: Int64): AnsiString",
    "function IntToStr(value: QWord): AnsiString",
    pure=True,
)(str)


@unit.routine("function IntToHex(value: Int64; digits: Byte): AnsiString", pure=True)
@unit.routine("function IntToHex(value: Longint; digits: Byte): AnsiString", pure=True)
def hexadecimal(value: int, digits: int) -> str:
    bits = 32 if -(2**31) <= value < 0 and digits <= 8 else 64
    return f"{value % 2**bits:X}".zfill(digits)


@unit.routine("function TryStrToFloat(s: AnsiString; out value: Float): Boolean", pure=True)
def try_real(text: str) -> tuple[bool, float]:
    value, code = parse_extended(FPC, text.strip())
    return not code, value


@unit.routine("function StrToFloat(s: AnsiString): Float", pure=True)
@unit.routine("function StrToFloatDef(s: AnsiString; other: Float): Float", pure=True)
def to_real(text: str, otherwise: float | None = None) -> float:
    valid, value = try_real(text)
    if valid:
        return value
    return (
        conversion_error(f'"{text[:40]}" is an invalid float') if otherwise is None else otherwise
    )


@unit.routine("function BoolToStr(b: Boolean; in_words: Boolean = False): AnsiString", pure=True)
def spell_boolean(value: bool, in_words: bool) -> str:
    return str(bool(value)) if in_words else "-1" if value else "0"


@unit.routine("function BoolToStr(b: Boolean; yes, no: AnsiString): AnsiString", pure=True)
def choose_word(value: bool, yes: str, no: str) -> str:
    return yes if value else no


@unit.routine("function StrToBool(s: AnsiString): Boolean", pure=True)
def to_boolean(text: str) -> bool:
    return text.lower() == "true" if text.lower() in ("true", "false") else to_real(text) != 0
