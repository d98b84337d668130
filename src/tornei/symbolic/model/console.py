"""What a program or a script reads and writes, as the keyboards of real runs would have it."""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from tornei.inputs.plan import Case, Plan, Slot
from tornei.inputs.shapes import Fixed
from tornei.symbolic.model import floats, spelling
from tornei.symbolic.model.machine import Cell, Machine
from tornei.symbolic.model.text import as_text, is_text
from tornei.symbolic.model.values import Unmodelled, Value, is_integer, number
from tornei.symbolic.terms.logic import equal, less, not_, within

_LONGINT = -(1 << 31), (1 << 31) - 1  # What every dialect reads just as it is typed.


class Result(NamedTuple):
    value: Value
    line: Value


class Console:
    """Its strings are in Unicode, as the user types and sees them."""

    def __init__(self, machine: Machine, plan: Plan, case: Case, needs_text: bool) -> None:
        self._machine, self._needs_text, self._case = machine, needs_text, case
        self._entries = [e for group in plan.slots.groups if not group.name for e in group.entries]
        # After so many values a line ends.
        self._line_ends = {*accumulate(plan.rows), *range(sum(plan.rows), len(self._entries) + 1)}
        self._taken, self.results = machine.new(0), machine.new(())
        self._is_on_a_line = machine.new(0)  # The end of the last value's line is still unread.

    def _at_position(self, action: Callable[[int, bool], Value]) -> Value:
        machine = self._machine

        def at(taken: int) -> Value:
            return machine.each_value(
                machine[self._is_on_a_line], lambda on: action(taken, bool(on))
            )

        return machine.each_value(machine[self._taken], at)

    def _take(self, position: int) -> Value:
        """Return a typed value: a string if the plan fixes it, and else the value of its slot."""
        machine = self._machine
        if position >= len(self._entries):
            raise Unmodelled("may ask for more input than there is")
        machine[self._taken], machine[self._is_on_a_line] = position + 1, 1
        if isinstance(entry := self._entries[position], Fixed):
            return entry.text
        assert isinstance(entry, Slot)
        machine[self.results] = machine[machine.pieces] = ()  # They were prompts.
        return self._case[entry.index]

    def _end_of_line(self, position: int) -> int:
        return min((end for end in self._line_ends if end > position), default=position + 1)

    def read_number(self, *, is_real: bool) -> Value:
        def read(position: int, _: bool) -> Value:
            if type(value := self._take(position)) is str:
                value = Fixed(value).guess
            if is_real and (floats.is_real(value) or is_integer(value)):
                return floats.as_real(value)
            if not is_integer(value):
                raise Unmodelled("reads a number where something else is typed")
            too_large = not_(within(number(value), *_LONGINT))
            self._machine.leave_open(too_large, "reads a number that may have over 32 bits")
            return value

        return self._at_position(read)

    def read_string(self, capacity: int | None) -> Value:
        def read(position: int, is_on_a_line: bool) -> Value:
            if is_on_a_line and position not in self._line_ends:
                raise Unmodelled("reads the rest of a line of values as a string")
            line = "" if is_on_a_line else self._line(position)
            if capacity and spelling.as_rope(line).longest > capacity:
                too_long = less(capacity, (text := as_text(line)).length)
                self._machine.leave_open(too_long, "reads a part of a line")
                return text.with_cells(text.length, text.cells[:capacity])
            return line

        return self._at_position(read)

    def read_character(self) -> Value:
        def read(position: int, is_on_a_line: bool) -> Value:
            if is_on_a_line:
                raise Unmodelled("reads what is between the values, a character at a time")
            text = as_text(spelling.typed([self._take(position)]))
            self._machine.leave_open(not_(equal(text.length, 1)), "reads a character at a time")
            return text.with_cells(1, text.cells[:1] or [0]).value

        return self._at_position(read)

    def skip_line(self) -> None:
        def skip(position: int, is_on_a_line: bool) -> None:
            if is_on_a_line and position not in self._line_ends:
                self._machine[self._taken] = self._end_of_line(position)
            self._machine[self._is_on_a_line] = 0

        self._at_position(skip)

    def _line(self, position: int) -> Value:
        return spelling.typed([*map(self._take, range(position, self._end_of_line(position)))])

    def read_line(self) -> Value:
        """Read as Python's `input` does."""
        line = self.read_string(None)
        self.skip_line()
        return line

    def write(self, text: Callable[[], Value]) -> None:
        """Add to the output. The text is not even made if nothing compares it."""
        if self._machine.strategy.keeps_pieces:
            self._append(self._machine.pieces, text())
        if self._needs_text:
            output, added = self._machine.output, text()
            assert is_text(added)
            self._machine[output] = spelling.joined(self._machine[output], added)

    def note(self, value: Value, line: int) -> None:
        """Add to the results, which are the values that are written."""
        self._append(self.results, Result(value, line))

    def _append(self, cell: Cell, value: Value) -> None:
        self._machine[cell] = self._machine.split(self._machine[cell], lambda old: (*old, value))
