"""Finds what a call of each routine may read and write, counting all that it calls in turn."""

from collections import defaultdict

from tornei.analysis.accesses import Accesses, ProgramAccesses
from tornei.analysis.call_graph import CallGraph, closure, postorder
from tornei.ir import tree
from tornei.ir.symbols import Effects, Routine, Variable


def mark(program: tree.Program, accessed: ProgramAccesses, graph: CallGraph) -> None:
    owned = _give_bits(program, accessed)
    for routine in graph.as_values:
        # A nested routine that is passed on takes its surroundings along, into their other calls.
        for outer in closure([routine], lambda inner: filter(None, [inner.parent])) - {routine}:
            owned[outer] = 0
    for routine in program.routines:
        routine.effects = _direct(accessed.bodies[routine], owned[routine])
        routine.callees = graph.callees(routine)
    # A sweep carries effects up the calls, and the next one carries them round a recursion.
    order = postorder(program.routines, graph.callees)
    while sum(_absorb_callees(routine, owned[routine]) for routine in order):
        order.reverse()
    for routine in graph.indirect:
        program.indirect.absorb(routine.effects)


def _absorb_callees(routine: Routine, own: int) -> int:
    """Return how many of its callees add to a routine's effects."""
    return sum(routine.effects.absorb(callee.effects, except_for=own) for callee in routine.callees)


def _give_bits(program: tree.Program, accessed: ProgramAccesses) -> dict[Routine | None, int]:
    """Give a bit to each variable that a routine other than its owner uses.

    Return the bits of each owner.
    """
    shared: set[Variable] = set()
    for routine in program.routines:
        body = accessed.bodies[routine]
        shared.update(
            variable for variable in body.read | body.written if variable.owner is not routine
        )
    owned: dict[Routine | None, int] = defaultdict(int)
    for position, variable in enumerate(shared):
        variable.bit = 1 << position
        owned[variable.owner] |= variable.bit
    return owned


def _direct(body: Accesses, own: int) -> Effects:
    reads, writes = (
        sum(variable.bit for variable in used) & ~own for used in (body.read, body.written)
    )
    return Effects(reads, writes, body.writes_elsewhere, tree.Escape in body.jumps)
