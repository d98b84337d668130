"""Free Pascal's StrUtils."""

from itertools import groupby

from tornei.runtime.library import Unit
from tornei.runtime.units.math.numbers import if_then
from tornei.runtime.units.system.text import copy, lower_case, pos_from, repeated
from tornei.runtime.units.sysutils.text import IGNORE_CASE, REPLACE_ALL, left, replace, right

unit = Unit(
    "StrUtils",
    """
    const StdWordDelims = [#0..' ', ',', '.', ';', '/', '\\', ':', '''', '"', '`',
                           '(', ')', '[', ']', '{', '}'];
    type TDelimiters = set of Char;
    """,
    free_pascal=True,
)


def _pure(names: str, signature: str) -> list[str]:
    return [f"function {name}{signature}" for name in names.split()]


_OF_TWO_TEXTS = "(a, b: AnsiString): Boolean"
_OF_A_COUNT = "(s: AnsiString; count: Int64): AnsiString"
_ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40}
_ROMAN |= {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}

unit.routine(*_pure("LeftStr AnsiLeftStr", _OF_A_COUNT), pure=True)(left)
unit.routine(*_pure("RightStr AnsiRightStr", _OF_A_COUNT), pure=True)(right)
unit.routine(*_pure("DupeString", _OF_A_COUNT), pure=True)(repeated)
unit.routine("function MidStr(s: AnsiString; index, count: Int64): AnsiString", pure=True)(copy)
unit.routine("function PosEx(part, s: AnsiString; start: Int64 = 1): Longint", pure=True)(pos_from)
unit.routine(
    "function IfThen(test: Boolean; a: AnsiString; b: AnsiString = ''): AnsiString", pure=True
)(if_then)


@unit.routine(*_pure("ReverseString AnsiReverseString", "(s: AnsiString): AnsiString"), pure=True)
def reverse(text: str) -> str:
    return text[::-1]


@unit.routine("function RPos(part, s: AnsiString): Longint", pure=True)
def last_position(part: str, text: str) -> int:
    return text.rfind(part) + 1 if part else 0


@unit.routine(*_pure("ContainsStr AnsiContainsStr", _OF_TWO_TEXTS), pure=True)
def contains(text: str, part: str) -> bool:
    return bool(part) and part in text


@unit.routine(*_pure("ContainsText AnsiContainsText", _OF_TWO_TEXTS), pure=True)
def contains_ignoring_case(text: str, part: str) -> bool:
    return contains(lower_case(text), lower_case(part))


@unit.routine(*_pure("StartsStr AnsiStartsStr", _OF_TWO_TEXTS), pure=True)
def starts(part: str, text: str) -> bool:
    return text.startswith(part)


@unit.routine(*_pure("EndsStr AnsiEndsStr", _OF_TWO_TEXTS), pure=True)
def ends(part: str, text: str) -> bool:
    return text.endswith(part)


@unit.routine(*_pure("StartsText AnsiStartsText", _OF_TWO_TEXTS), pure=True)
def starts_ignoring_case(part: str, text: str) -> bool:
    return starts(lower_case(part), lower_case(text))


@unit.routine(*_pure("EndsText AnsiEndsText", _OF_TWO_TEXTS), pure=True)
def ends_ignoring_case(part: str, text: str) -> bool:
    return ends(lower_case(part), lower_case(text))


@unit.routine(*_pure("ReplaceStr AnsiReplaceStr", "(s, a, b: AnsiString): AnsiString"), pure=True)
def replace_all(text: str, old: str, new: str) -> str:
    return replace(text, old, new, REPLACE_ALL)


@unit.routine(*_pure("ReplaceText AnsiReplaceText", "(s, a, b: AnsiString): AnsiString"), pure=True)
def replace_all_ignoring_case(text: str, old: str, new: str) -> str:
    return replace(text, old, new, REPLACE_ALL | IGNORE_CASE)


@unit.routine("function DelSpace(s: AnsiString): AnsiString", pure=True)
@unit.routine("function DelChars(s: AnsiString; c: Char): AnsiString", pure=True)
def without(text: str, character: str = " ") -> str:
    return text.replace(character, "")


@unit.routine("function AddChar(c: Char; s: AnsiString; width: Longint): AnsiString", pure=True)
def fill_left(filler: str, text: str, width: int) -> str:
    return repeated(filler, width - len(text)) + text


@unit.routine("function AddCharR(c: Char; s: AnsiString; width: Longint): AnsiString", pure=True)
def fill_right(filler: str, text: str, width: int) -> str:
    return text + repeated(filler, width - len(text))


@unit.routine(*_pure("PadLeft", _OF_A_COUNT), pure=True)
def pad_left(text: str, width: int) -> str:
    return fill_left(" ", text, width)


@unit.routine(*_pure("PadRight", _OF_A_COUNT), pure=True)
def pad_right(text: str, width: int) -> str:
    return fill_right(" ", text, width)


@unit.routine(*_pure("PadCenter", _OF_A_COUNT), pure=True)
def pad_center(text: str, width: int) -> str:
    return pad_right(repeated(" ", width // 2 - len(text) // 2) + text, width)


def _words(text: str, delimiters: int) -> list[str]:
    runs = groupby(text, lambda character: delimiters >> ord(character) & 1)
    return ["".join(run) for is_delimiter, run in runs if not is_delimiter]


@unit.routine("function WordCount(s: AnsiString; delimiters: TDelimiters): Longint", pure=True)
def word_count(text: str, delimiters: int) -> int:
    return len(_words(text, delimiters))


@unit.routine(
    "function ExtractWord(n: Longint; s: AnsiString; delimiters: TDelimiters): AnsiString",
    pure=True,
)
def word(number: int, text: str, delimiters: int) -> str:
    return "".join(_words(text, delimiters)[number - 1 : number]) if number > 0 else ""


@unit.routine("function IntToRoman(value: Longint): AnsiString", pure=True)
def roman(value: int) -> str:
    numeral, rest = "", max(value, 0)
    for letters, worth in _ROMAN.items():
        count, rest = divmod(rest, worth)
        numeral += letters * count
    return numeral
