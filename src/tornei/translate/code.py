"""Python as text. An expression knows how tightly it binds, so it gets only the brackets it needs.

The program's own text comes in only through `string`, `Piece` and the docstrings of `comments`.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

Lines = list[str]
INDENT = "    "


class Binding(IntEnum):
    CHOICE = auto()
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
    operator: binding
    for binding, operators in {
        Binding.OR: ["or"],
        Binding.AND: ["and"],
        Binding.COMPARISON: ["==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not"],
        Binding.BIT_OR: ["|"],
        Binding.BIT_XOR: ["^"],
        Binding.BIT_AND: ["&"],
        Binding.SHIFT: ["<<", ">>"],
        Binding.SUM: ["+", "-"],
        Binding.PRODUCT: ["*", "/", "//", "%"],
        Binding.POWER: ["**"],
    }.items()
    for operator in operators
}


@dataclass(frozen=True)
class Code:
    text: str
    binding: Binding = Binding.ATOM
    number: int | None = None  # If it is an integer written in decimal digits.
    parts: tuple[Code, str, Code] | None = field(default=None, compare=False)  # Of an operation.

    def __str__(self) -> str:
        return self.text

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"

    @property
    def atom(self) -> str:
        """Fit to be followed by a dot or a bracket."""
        return self.within(Binding.ATOM)

    @property
    def is_name(self) -> bool:
        return self.text.replace(".", "_").isidentifier()


def integer(value: int) -> Code:
    return Code(str(value), Binding.SIGN if value < 0 else Binding.ATOM, value)


def string(text: str) -> Code:
    return Code(f'"{escaped(text)}"')


def escaped(text: str) -> str:
    """For between double quotes."""
    return "".join('\\"' if each == '"' else repr(each)[1:-1] for each in text)


def binary(left: Code, operator: str, right: Code) -> Code:
    binding = _OPERATORS[operator]
    chains = binding not in (Binding.COMPARISON, Binding.POWER)
    # `and` within `or`, and sums within bit operations, get brackets for the reader's sake.
    least = Binding.NOT if binding is Binding.OR else binding + 1
    least = Binding.PRODUCT if Binding.BIT_OR <= binding <= Binding.SHIFT else least
    ours = chains and left.binding is binding
    merges = binding <= Binding.AND and right.binding is binding
    text = f"{left.text if ours else left.within(least)} {operator} "
    return Code(
        text + (right.text if merges else right.within(least)),
        binding,
        None,
        (left, operator, right),
    )


def chain(operator: str, operands: Iterable[Code]) -> Code:
    first, *others = operands
    for other in others:
        first = binary(first, operator, other)
    return first


def prefixed(operator: str, operand: Code) -> Code:
    if operator == "not":
        return Code(f"not {operand.within(Binding.SIGN)}", Binding.NOT)
    return Code(operator + operand.within(Binding.POWER), Binding.SIGN)


def plus(value: Code, offset: int) -> Code:
    """An integer moved by a constant, with any constant that it has folded in."""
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
    """Of an f-string: constant text, or a value and the field to put it in."""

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
    """The pieces as one string."""
    constants = [each.value for each in pieces if isinstance(each.value, str)]
    if len(constants) == len(pieces):
        return string("".join(constants))
    match pieces:
        case [Piece(Code() as value, None, is_text=is_text)]:
            return value if is_text else call("str", value)
    if all(_fits_in_braces(each) for each in pieces):
        return Code(f'f"{"".join(map(_in_braces, pieces))}"')
    return chain("+", map(_alone, pieces))


def _fits_in_braces(piece: Piece) -> bool:
    """Before Python 3.12 an f-string's expressions may hold no backslash, # or its own quotes."""
    return isinstance(piece.value, str) or not set(piece.value.text + piece.format) & set("\\#'")


def _in_braces(piece: Piece) -> str:
    if isinstance(piece.value, str):
        return escaped(piece.value).replace("{", "{{").replace("}", "}}")
    text = piece.value.within(Binding.OR)
    text = f"({text})" if text.startswith("{") else text
    return "{" + (text + ":" * bool(piece.format) + piece.format).replace('"', "'") + "}"


def _alone(piece: Piece) -> Code:
    if not piece.width or _fits_in_braces(piece):
        return formatted([piece])
    bare = formatted([piece._replace(width=None)])
    return call(f"{bare.atom}.{'rjust' if piece.side == '>' else 'ljust'}", piece.width)


def suite(heading: str, body: Lines) -> Lines:
    """`heading:` with the body under it."""
    start = next((at for at, line in enumerate(body) if line), len(body))
    empty = all(not line or line.startswith("#") for line in body)
    return [f"{heading}:", *(line and INDENT + line for line in body[start:] + ["pass"] * empty)]
