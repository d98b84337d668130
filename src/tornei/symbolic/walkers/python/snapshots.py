"""Lets a walk work out a value at another time than a run does: before it is due, or once more.

That makes no difference if the work changes nothing, and nothing changes what the work has read.
"""

from collections.abc import Callable

from tornei.symbolic.model.machine import ABSENT, Action, Cell, Junction, Machine
from tornei.symbolic.model.values import Unmodelled, Value

Basis = dict[Cell, Value]  # The variables that a value was worked out from, as they were then.

LOST = -1


class Progress(Cell):
    """How far an iterator has come. It is LOST once a walk has taken more from it than a run."""


def require_unchanged(machine: Machine, basis: Basis, deed: str) -> None:
    if any(machine[cell] is not value for cell, value in basis.items()):
        raise Unmodelled(deed)


def without_effects(machine: Machine, action: Action, deed: str) -> tuple[Value, Basis]:
    """Do an action that may only read and use up iterators. Return its value and what it read."""
    before = dict(machine.path.store)

    def earlier(cells: list[Cell]) -> Basis:
        values = ((cell, before.get(cell, cell.initial)) for cell in cells)
        return {cell: value for cell, value in values if value is not ABSENT}

    with machine.noting_reads() as reads:
        value = action()
    for cell, old in earlier([*machine.path.store]).items():
        if machine.path.store[cell] is not old:
            if not isinstance(cell, Progress):
                raise Unmodelled(deed)
            machine[cell] = LOST
    return value, earlier([cell for cell in reads if not isinstance(cell, Progress)])


def without_errors(machine: Machine, action: Callable[[], Value], deed: str) -> Value:
    """Do an action. The model ends where it fails, since a run may never come to that error."""
    raised = Junction()

    def attempt() -> Value:
        with machine.catching(raised):
            return action()

    def refuse() -> None:
        machine.resume(raised)
        raise Unmodelled(deed)

    return machine.meeting(Junction(), attempt, refuse)
