"""A stack machine whose whole state is plain data, so that two states can be found to be equal.

An instruction is a function of a `Registers` and of constants, and of nothing else. A `State` is a
copy of every register. So two runs in equal states go on alike for as long as their matches are
answered alike, and that is all that joining needs.

The machine computes only with integers that stay within their type. Anything else is `Stuck`, so it
has no rule of its own for a wrap, a sign or an error.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from tornei.emit.probe import EQUAL
from tornei.symbolic.values import Inconclusive

Word: TypeAlias = Hashable  # An integer, an address, an Item, or a constant that is only copied.
HALT = -1  # The place of a run that has ended.


class Stuck(Inconclusive):
    """The machine cannot go on from a state. The argument says why."""


class Forgotten(Stuck):
    """A run has used a copy of an item that the machine had dropped."""


class Item:
    """An item is known only by its number, which changes from state to state."""

    __slots__ = ("number",)

    def __init__(self, number: int) -> None:
        self.number = number


FORGOTTEN = object()  # What is left in a cell whose item has moved on. It can only be copied.


@dataclass(slots=True)
class Registers:
    place: int  # Of the next instruction.
    stack: list[Word] = field(default_factory=list)  # Operands, and the places to return to.
    memory: dict[int, Word] = field(default_factory=dict)  # With the input. Absent cells are blank.
    history: int = 0  # The number that `Machine.record` gave to all the input and output so far.
    written: list[Word] = field(default_factory=list)  # The items in that output.


class State(NamedTuple):
    """The registers at a match or at the end, with the items numbered as they first occur."""

    place: int
    history: int
    written: int  # So many of the words are the output's. Then come memory's, and the stack's.
    addresses: tuple[int, ...]
    words: tuple[Word, ...]


class Transition(NamedTuple):
    state: State
    renaming: list[int]  # For each item of the new state, its number in the old one.
    steps: int


# It returns True to pause the run, at a match or at its end.
Instruction = Callable[[Registers], bool | None]


class Machine:
    def __init__(self, size: int, step_limit: int) -> None:
        self.items = [Item(number) for number in range(size)]
        self.code: list[Instruction] = []
        self.operators: dict[int, int] = {}  # By the place just after each comparison.
        self.memory: dict[int, Word] = {}  # As a run starts.
        self._step_limit = step_limit
        self._histories: dict[tuple[int, Word], int] = {}

    def record(self, registers: Registers, event: Word) -> None:
        """Add an event to the history. Two histories get one number only if they are equal."""
        known = self._histories
        registers.history = known.setdefault((registers.history, event), len(known) + 1)

    def start(self) -> Transition:
        return self._run(Registers(0, memory=dict(self.memory)))

    def question(self, state: State) -> tuple[int, int, int]:
        """Return the items and the operator of the match at which a state waits."""
        left, right = state.words[-2:]
        assert isinstance(left, Item) and isinstance(right, Item)
        return left.number, self.operators[state.place], right.number

    def answer(self, state: State, truth: bool) -> Transition:
        place, history, written, addresses, words = state
        memory = dict(zip(addresses, words[written:], strict=False))
        stack = [*words[written + len(addresses) : -2], truth]
        return self._run(Registers(place, stack, memory, history, [*words[:written]]))

    def _run(self, registers: Registers) -> Transition:
        code = self.code
        for steps in range(self._step_limit):
            instruction = code[registers.place]
            registers.place += 1
            if instruction(registers):
                return self._frozen(registers, steps)
        raise Stuck("a run does not end within its steps")

    def _frozen(self, registers: Registers, steps: int) -> Transition:
        memory, written = registers.memory, registers.written
        addresses = tuple(sorted(memory))
        words = [*written, *map(memory.__getitem__, addresses), *registers.stack]
        # An item that is nowhere any more keeps a number, since the results must still beat it.
        in_order = [word for word in dict.fromkeys(words + self.items) if type(word) is Item]
        renamed: dict[Word, Word] = dict(zip(in_order, self.items, strict=True))
        canonical = tuple(map(renamed.get, words, words))
        state = State(registers.place, registers.history, len(written), addresses, canonical)
        return Transition(state, [item.number for item in in_order], steps)


def integer(word: Word) -> int:
    if type(word) is int or type(word) is bool:
        return word
    raise stuck_on([word], "it computes with an item, or with more than integers")


def within(number: int, low: int, high: int) -> int:
    if low <= number <= high:
        return number
    raise Stuck("a value or an index may leave its range")


def stuck_on(words: Iterable[Word], reason: str) -> Stuck:
    return Forgotten(reason) if FORGOTTEN in words else Stuck(reason)


def push(word: Word) -> Instruction:
    return lambda registers: registers.stack.append(word)


def unary(function: Callable[[Word], Word]) -> Instruction:
    def instruction(registers: Registers) -> None:
        registers.stack[-1] = function(registers.stack[-1])

    return instruction


def binary(function: Callable[[Word, Word], Word]) -> Instruction:
    def instruction(registers: Registers) -> None:
        right = registers.stack.pop()
        registers.stack[-1] = function(registers.stack[-1], right)

    return instruction


def comparison(operator: int, decide: Callable[[Word, Word], bool]) -> Instruction:
    """Pause at a match, with its two items on the stack. `decide` takes every other comparison."""

    def instruction(registers: Registers) -> bool:
        stack = registers.stack
        left, right = stack[-2:]
        if type(left) is not Item or type(right) is not Item:
            stack[-2:] = [decide(left, right)]
        elif left is right:
            stack[-2:] = [operator & EQUAL != 0]
        else:
            return True
        return False

    return instruction


def discard(registers: Registers) -> None:
    registers.stack.pop()


def duplicate(registers: Registers) -> None:
    registers.stack.append(registers.stack[-1])


def load(blank: Word) -> Instruction:
    """Replace an address with what is there."""

    def instruction(registers: Registers) -> None:
        registers.stack[-1] = registers.memory.get(integer(registers.stack[-1]), blank)

    return instruction


def take(blank: Word) -> Instruction:
    """Load, and forget the cell's own copy if it is of an item."""

    def instruction(registers: Registers) -> None:
        address = integer(registers.stack[-1])
        registers.stack[-1] = word = registers.memory.get(address, blank)
        if type(word) is Item:
            registers.memory[address] = FORGOTTEN

    return instruction


def store(registers: Registers) -> None:
    word = registers.stack.pop()
    registers.memory[integer(registers.stack.pop())] = word


def copy(size: int, *, forgets: bool) -> Instruction:
    """Copy so many cells from the address on top to the one below it."""

    def instruction(registers: Registers) -> None:
        memory, stack = registers.memory, registers.stack
        source, target = integer(stack.pop()), integer(stack.pop())
        cells = {at: word for at, word in memory.items() if source <= at < source + size}
        if forgets:
            memory.update((at, FORGOTTEN) for at, word in cells.items() if type(word) is Item)
        clear(memory, target, target + size)
        memory.update((at - source + target, word) for at, word in cells.items())

    return instruction


def clear(memory: dict[int, Word], start: int, stop: int) -> None:
    is_few = stop - start < len(memory)
    for address in range(start, stop) if is_few else [at for at in memory if start <= at < stop]:
        memory.pop(address, None)


@dataclass(eq=False)
class Target:
    """The place that a jump goes to, which is filled in once the code is there."""

    place: int | None = None

    def go(self, registers: Registers) -> None:
        if self.place is None:
            raise Stuck("a goto leaves its routine")
        registers.place = self.place

    def go_if(self, truth: bool) -> Instruction:
        def instruction(registers: Registers) -> None:
            if bool(integer(registers.stack.pop())) is truth:
                self.go(registers)

        return instruction
