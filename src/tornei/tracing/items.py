"""An item is a value with an identity, which it keeps for as long as it is only copied."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any, TypeAlias

from tornei.runtime.memory import Tracked

# An item, or a plain value of the subject's, which may be of any type that it can compare or write.
Operand: TypeAlias = Any
# Tells whether a value is data, from the path of calls that reads it, its column and itself.
IsData = Callable[[tuple[int, ...], int, Operand], bool]


class Item(Tracked):
    """A data value and its place among the run's items. Equal values are different items."""

    __slots__ = ("index", "value")

    def __init__(self, index: int, value: Operand) -> None:
        self.index = index
        self.value = value

    def __repr__(self) -> str:
        return f"{self.letter}={self.value!r}"

    @property
    def letter(self) -> str:
        return letter(self.index)

    def plain(self) -> Operand:
        return self.value


class Dismissed(Item):
    """What a line of a script's input becomes when it is split, and so is no item after all.

    The running script may still hold it, so it changes its class and is then taken as plain.
    """

    __slots__ = ()


def letter(index: int) -> str:
    """Name an item: A to Z, then AA, AB and so on."""
    before, last = divmod(index, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def value_of(operand: Operand) -> Operand:
    return operand.value if isinstance(operand, Item) else operand


def settled(operand: Operand) -> Operand:
    """Keep an item or a plain value as it is, and turn a dismissed item into its value."""
    return operand.value if type(operand) is Dismissed else operand


def spelled(value: Operand) -> str:
    """Spell the start of a plain value, as an argument or a result of a call."""
    if isinstance(value, int) and value.bit_length() > 64:
        return f"{Decimal(value):.10g}"
    return f"{value:.10g}" if isinstance(value, float) else repr(value)[:40]
