"""Builds Python as text. An expression keeps its precedence, and gets only the brackets it needs.

The program's own text comes in only through `string`, `Piece` and the docstrings of `comments`.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

Lines = list[str]
INDENT = "    "
# Python's signs for Pascal's operators on integers, where the two differ.
INTEGER_SIGNS = {"div": "//", "mod": "%", "modulo": "%", "shl": "<<", "shr": ">>"}
INTEGER_SIGNS |= {"and": "&", "or": "|", "xor": "^"}


class Precedence(IntEnum):
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    BIT_OR = auto()
    BIT_XOR = auto()
    BIT_AND = auto()
    SHIFT = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    POWER = auto()
    ATOM = auto()


_OPERATORS = {
    operator: precedence
    for precedence, operators in {
        Precedence.OR: ["or"],
        Precedence.AND: ["and"],
        Precedence.COMPARISON: ["==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not"],
        Precedence.BIT_OR: ["|"],
        Precedence.BIT_XOR: ["^"],
        Precedence.BIT_AND: ["&"],
        Precedence.SHIFT: ["<<", ">>"],
        Precedence.SUM: ["+", "-"],
        Precedence.PRODUCT: ["*", "/", "//", "%"],
        Precedence.POWER: ["**"],
    }.items()
    for operator in operators
}


@dataclass(frozen=True)
class Code:
    text: str
    precedence: Precedence = Precedence.ATOM
    number: int | None = None  # If it is an integer written in decimal digits.
    parts: tuple[Code, str, Code] | None = field(default=None, compare=False)  # Of an operation.

    def __str__(self) -> str:
        return self.text

    def within(self, precedence: int) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"

    @property
    def atom(self) -> str:
        """Return the text in a form that a dot or a bracket can follow."""
        return self.within(Precedence.ATOM)

    @property
    def is_name(self) -> bool:
        return self.text.replace(".", "_").isidentifier()


def integer(value: int) -> Code:
    return Code(str(value), Precedence.SIGN if value < 0 else Precedence.ATOM, value)


def string(text: str) -> Code:
    return Code(f'"{escaped(text)}"')


def escaped(text: str) -> str:
    """Escape text so that it can stand between double quotes."""
    return "".join('\\"' if letter == '"' else repr(letter)[1:-1] for letter in text)


def binary(left: Code, operator: str, right: Code) -> Code:
    precedence = _OPERATORS[operator]
    chains = precedence not in (Precedence.COMPARISON, Precedence.POWER)
    # `and` within `or`, and sums within bit operations, get brackets for the reader's sake.
    least = Precedence.NOT if precedence is Precedence.OR else precedence + 1
    least = Precedence.PRODUCT if Precedence.BIT_OR <= precedence <= Precedence.SHIFT else least
    continues_left = chains and left.precedence is precedence
    continues_right = precedence <= Precedence.AND and right.precedence is precedence
    first = left.text if continues_left else left.within(least)
    second = right.text if continues_right else right.within(least)
    return Code(f"{first} {operator} {second}", precedence, parts=(left, operator, right))


def chain(operator: str, operands: Iterable[Code]) -> Code:
    first, *others = operands
    for other in others:
        first = binary(first, operator, other)
    return first


def prefixed(operator: str, operand: Code) -> Code:
    if operator == "not":
        return Code(f"not {operand.within(Precedence.SIGN)}", Precedence.NOT)
    return Code(operator + operand.within(Precedence.POWER), Precedence.SIGN)


def plus(value: Code, offset: int) -> Code:
    """Add a constant to an integer expression, and fold it into any constant term."""
    if not offset:
        return value
    if value.number is not None:
        return integer(value.number + offset)
    match value.parts:
        case (left, "+" | "-" as sign, Code(number=int(number))):
            return plus(left, offset + (number if sign == "+" else -number))
        case (Code(number=int(number)), "-", right) if number + offset:
            return binary(integer(number + offset), "-", right)
    return binary(value, "+" if offset > 0 else "-", integer(abs(offset)))


def call(callee: str, *arguments: Code | str) -> Code:
    return Code(f"{callee}({listed(arguments)})")


def listed(items: Iterable[Code | str]) -> str:
    return ", ".join(map(str, items))


class Piece(NamedTuple):
    """A piece of an f-string is constant text, or a value with the field to put it in."""

    value: str | Code
    width: Code | None = None
    side: str = ">"
    is_text: bool = True

    @property
    def format(self) -> str:
        if not self.width:
            return ""
        if self.width.number is None:  # A width of 0 would ask for zeros, unless told the side.
            return f"{self.side}{{{self.width}}}"
        return f"{self.side * self.is_text}{self.width}"


def formatted(pieces: list[Piece]) -> Code:
    """Join the pieces into one string expression."""
    constants = [piece.value for piece in pieces if isinstance(piece.value, str)]
    if len(constants) == len(pieces):
        return string("".join(constants))
    match pieces:
        case [Piece(Code() as value, None, is_text=is_text)]:
            return value if is_text else call("str", value)
    if all(_fits_in_braces(piece) for piece in pieces):
        return Code(f'f"{"".join(map(_in_braces, pieces))}"')
    return chain("+", map(_alone, pieces))


def _fits_in_braces(piece: Piece) -> bool:
    """Tell whether Python 3.11 allows it in an f-string: no backslash, # or inner quote."""
    return isinstance(piece.value, str) or not set(piece.value.text + piece.format) & set("\\#'")


def _in_braces(piece: Piece) -> str:
    if isinstance(piece.value, str):
        return escaped(piece.value).replace("{", "{{").replace("}", "}}")
    text = piece.value.within(Precedence.OR)
    text = f"({text})" if text.startswith("{") else text
    return "{" + (text + ":" * bool(piece.format) + piece.format).replace('"', "'") + "}"


def _alone(piece: Piece) -> Code:
    if not piece.width or _fits_in_braces(piece):
        return formatted([piece])
    bare = formatted([piece._replace(width=None)])
    return call(f"{bare.atom}.{'rjust' if piece.side == '>' else 'ljust'}", piece.width)


def suite(heading: str, body: Lines) -> Lines:
    """Return `heading:` with the body indented under it."""
    start = next((at for at, line in enumerate(body) if line), len(body))
    empty = all(not line or line.startswith("#") for line in body)
    return [f"{heading}:", *(line and INDENT + line for line in body[start:] + ["pass"] * empty)]
