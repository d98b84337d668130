"""This is the contract for watching a run: what the emitter can add, and whom that code calls.

A plain run has no instruments and pays for none. Every call names its site, an index into the
compiled program's `sites`. The checks that we generate ourselves never reach the probe.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from tornei.ir import tree
from tornei.ir.symbols import Routine, Variable
from tornei.runtime.files import File
from tornei.runtime.memory import Value

# An operator is the set of outcomes that make it true, so `bool(outcome & operator)` decides it.
LESS, EQUAL, GREATER = 1, 2, 4
OPERATORS = {
    "<": LESS,
    "=": EQUAL,
    ">": GREATER,
    "<=": LESS | EQUAL,
    ">=": GREATER | EQUAL,
    "<>": LESS | GREATER,
}
MATCH, WITH_CONSTANT, OTHER = range(3)  # The kinds of comparison.


@dataclass(frozen=True)
class Instruments:
    items: bool = False  # compare, member, select, plain, convert, read and write
    transfers: bool = False  # Only read and write, in a run that is otherwise plain.
    every_comparison: bool = False  # With `items`: `compare` also sees what cannot be an item.
    notes: bool = False  # With `every_comparison`: the usual ones go straight to `note`.
    count: bool = False  # Comparisons that do not reach the probe are tallied, for `tallied`.
    stores: bool = False  # With `items`: declare, store, enter and leave.
    tracked: frozenset[Variable] = frozenset()  # As `stores`, for these and what may be them.
    branches: bool = False  # reach
    steps: bool = False  # Each pass of a loop and each real call takes one from the `allowance`.
    exposed: bool = False  # The main body does not run; routines and globals are handed out.

    @property
    def watches_transfers(self) -> bool:
        return self.items or self.transfers

    @property
    def watches_stores(self) -> bool:
        return self.stores or bool(self.tracked)

    @property
    def hooks(self) -> list[str]:
        """Return the methods of the probe that a run will call."""
        wanted = {
            "compare member select plain convert": self.items,
            "note": self.every_comparison,
            "item": self.notes,
            "read write": self.watches_transfers,
            "declare store": self.watches_stores,
            "enter leave": self.stores,
            "reach": self.branches,
        }
        return [name for names, needed in wanted.items() if needed for name in names.split()]


def note_code(site: int, kind: int, truth: bool) -> int:
    return site * 8 + kind * 2 + truth


class Site(NamedTuple):
    node: tree.Node
    statement: tree.Statement | None  # The innermost one around the node.
    routine: Routine | None
    variable: Variable | None = None  # For `declare`.
    role: str = ""  # For `reach`: then, else, arm or loop.
    inlined_at: int = 0  # The site of the call that this copy of the routine's code stands for.


class OutOfSteps(BaseException):
    """The run spent its step budget."""


class Probe(Protocol):
    """A probe is told what a run does with its items.

    An item is a `runtime.memory.Tracked`, and travels wherever a value is only copied.

    Only the members that the chosen instruments need are looked up, once, as a run starts.
    """

    item: type  # The class of the items, which have their plain value as `value`.

    def allowance(self) -> Iterator[bool]:
        """Return the steps that the run may take. It stops when they are used up."""

    def note(self, entry: tuple[int, Value, Value], /) -> None:
        """Record a comparison that was decided in line.

        The entry is a `note_code` and the operands, or None twice if neither is an item.
        """

    def compare(self, site: int, operator: int, left: Value, right: Value) -> bool:
        """Decide a Comparison of ordinals, reals or strings. An integer item may meet a real."""

    def member(self, site: int, element: Value, members: int) -> bool:
        """Decide a Membership. Bit n of `members` is the ordinal whose number is n."""

    def select(self, site: int, selector: Value) -> Value:
        """Return a plain value that takes the same arm of this Case as `selector` does."""

    def plain(self, site: int, value: Value) -> Value:
        """Unwrap a value that may be an item, for any use but copying, comparing and writing."""

    def convert(self, site: int, value: Value, convert: Callable[[Value], Value]) -> Value:
        """Apply a Narrow or Convert that may change the value.

        Return the item if it is known to come through unchanged, or else `convert` of its plain
        value.
        """

    def read(self, site: int, file: File, read: Callable[[], Value]) -> Value:
        """Return `read()`, or an item in its place.

        The node is the Assign of a Read, whose target has the type that is read, or the
        LibraryCall of a ReadKey. A pause does not come here.
        """

    def write(self, site: int, file: File, value: Value, spell: Callable[[Value], str]) -> None:
        """Do `file.write(spell(value))`, for a Spelled whose value is not constant text."""

    def declare(self, site: int, value: Value) -> Value:
        """See the first value of the site's variable or parameter, and return it.

        Where the variable is boxed this is its box, and for a simple var parameter or an open
        array it is `(container, key)`. An array or a record may be changed in place.
        """

    def store(self, site: int, container: Value, key: Value, value: Value) -> Value:
        """See the value that the site's Assign or For is about to store, and return it.

        `container` is None for a plain variable. For a whole array or record the call comes after
        the copy, with the target as `container` and `value`, and None as `key`.
        """

    def enter(self, site: int) -> None:
        """Note that a call of the site's routine begins. Its parameters are declared next."""

    def leave(self) -> None:
        """Note that the latest call has ended, in whatever way."""

    def reach(self, site: int) -> None:
        """Note that a branch is taken.

        Its node is a Branch, an Arm, a loop, or the If or Case of an else.
        """

    def tallied(self, counts: Callable[[], dict[int, int]]) -> None:
        """Receive, as the run starts, a function that counts the comparisons at each site."""
