"""Defines what Python is given, and gives back, where Pascal has an address."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tornei.errors import LimitError
from tornei.runtime.memory import Address, Value
from tornei.runtime.memory.references import MACHINE

MOST_NESTED = 100  # Of records that point to one another. Each takes some of Python's stack.


class TooDeep(LimitError):
    """A value has too many links to be copied, though the run that made it may be right."""


class Unspecified:
    """Stands for a value that no program may rely on, such as a variable that was disposed of."""

    def __repr__(self) -> str:
        return "unspecified"


UNSPECIFIED = Unspecified()


@dataclass(frozen=True)
class BackLink:
    """Stands for a pointer to a record that leads to it, so many records back."""

    distance: int

    def __repr__(self) -> str:
        return f"<{self.distance} back>"


def back_link(record: object, path: tuple[object, ...]) -> BackLink | None:
    """Return the link to a record if it is on the path, as in a ring or a doubly linked list."""
    if len(path) > MOST_NESTED:
        raise TooDeep(f"more than {MOST_NESTED} records are linked one after the other")
    return BackLink(len(path) - path.index(record)) if record in path else None


class Callback(partial[Value]):
    """Is what a procedural variable holds when it was set to a routine that is made in Python."""


class Memory(bytearray):
    """Holds the bytes behind an untyped parameter or pointer, and knows what they stand for."""

    def __init__(self, content: bytes, decode: Callable[[bytes], Value]) -> None:
        super().__init__(content)
        self._decode = decode

    @property
    def value(self) -> Value:
        return self._decode(bytes(self))


def contents(address: Address) -> Value:
    """Return what lies at an untyped address. One in the PC's own memory is only a number."""
    if address.shape is MACHINE:
        return address.offset
    is_lent = isinstance(address.root, Memory) and not address.offset
    return address.root.value if is_lent else address.read(address.room)
