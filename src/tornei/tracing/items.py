"""An item is a value with an identity, which it keeps for as long as it is only copied."""

from typing import Any

from tornei.runtime.memory import Tracked


class Item(Tracked):
    """`index` is its place among the run's items. Equal values are still different items."""

    __slots__ = ("index", "value")

    def __init__(self, index: int, value: Any) -> None:
        self.index = index
        self.value = value

    def __repr__(self) -> str:
        return f"{self.letter}={self.value!r}"

    @property
    def letter(self) -> str:
        return letter(self.index)

    def plain(self) -> Any:
        return self.value


class Dismissed(Item):
    """What an item becomes when it turns out to be a count or a closing value.

    The running program may still hold it, so it changes its class and is then taken as plain.
    """

    __slots__ = ()


def letter(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    before, last = divmod(index, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def value_of(operand: Any) -> Any:
    return operand.value if isinstance(operand, Item) else operand


def settled(operand: Any) -> Any:
    """An item of the data as itself, and anything else as its value."""
    return operand.value if type(operand) is Dismissed else operand
