"""Finds what a call of each routine may read and write, counting all that it calls in turn."""

from collections import defaultdict

from tornei.analysis.accesses import Accesses, ProgramAccesses
from tornei.analysis.call_graph import CallGraph, closure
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
    changed = program.routines[::-1]
    while changed:
        callee = changed.pop()
        for caller in filter(None, graph.callers(callee)):
            if caller.effects.absorb(callee.effects, except_for=owned[caller]):
                changed.append(caller)
    for routine in graph.indirect:
        program.indirect.absorb(routine.effects)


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
