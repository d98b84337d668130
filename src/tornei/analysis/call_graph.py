"""The call graph says which routines each piece of a program may run.

The graph errs toward too many edges. A virtual call may run any virtual method of that name, and a
call through a procedural value may run any routine that the program uses as a value. Code that
merely uses a routine as a value counts as calling it, since the library may do so on its behalf.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from tornei.analysis.accesses import Accesses, ProgramAccesses
from tornei.ir import tree
from tornei.ir.symbols import Routine

Caller = Routine | None  # None stands for the modules' own code: their bodies and finalisations.
Vertex = TypeVar("Vertex")


class CallGraph:
    """This holds the calls of one program. Pass `accesses` if they are at hand, to save a walk."""

    def __init__(self, program: tree.Program, accesses: ProgramAccesses | None = None) -> None:
        accesses = accesses or ProgramAccesses(program)
        self.as_values = accesses.everything.as_values
        self._virtual: dict[str, set[Routine]] = defaultdict(set)
        for routine in program.routines:
            if routine.virtual:
                self._virtual[routine.name.lower()].add(routine)
        # The routines that may be run by a call which does not name them.
        self.indirect = self.as_values.union(*self._virtual.values())
        self._callees = {caller: self.called_by(code) for caller, code in accesses.bodies.items()}
        self._callers: dict[Caller, set[Caller]] = defaultdict(set)
        for caller, callees in self._callees.items():
            for callee in callees:
                self._callers[callee].add(caller)

    def targets(self, call: tree.Call) -> set[Routine]:
        """Return the routines that one call may start."""
        if not isinstance(call.callee, tree.RoutineRef):
            return self.as_values
        routine = call.callee.routine
        return self._virtual[routine.name.lower()] if call.virtual else {routine}

    def called_by(self, code: Accesses) -> set[Routine]:
        """Return the routines that some code, given as `accesses.of(*nodes)`, may start itself."""
        return code.as_values.union(*map(self.targets, code.calls))

    def callees(self, caller: Caller) -> set[Routine]:
        return self._callees.get(caller, set())

    def callers(self, callee: Caller) -> set[Caller]:
        return self._callers[callee]

    def reachable(self, *roots: Caller) -> list[Caller]:
        """Return the roots and all that they may call, in the order of their definitions."""
        found = closure(roots, self.callees)
        return [caller for caller in self._callees if caller in found]

    def reaching(self, *callees: Caller) -> set[Caller]:
        """Return the callees and all that may be waiting for one of them to return."""
        return closure(callees, self.callers)

    def has_recursion(self) -> bool:
        return has_cycle(self._callees)


def closure(roots: Iterable[Vertex], edges: Callable[[Vertex], Iterable[Vertex]]) -> set[Vertex]:
    """Return the roots and all that can be reached from them along the edges of any graph."""
    found = set(roots)
    pending = list(found)
    while pending:
        new = set(edges(pending.pop())) - found
        found |= new
        pending += new
    return found


def postorder(roots: Iterable[Vertex], edges: Callable[[Vertex], Iterable[Vertex]]) -> list[Vertex]:
    """List each vertex after those that it leads to, as far as the graph's cycles allow."""
    order: list[Vertex] = []
    seen: set[Vertex] = set()
    pending = [(root, False) for root in roots]
    while pending:
        vertex, is_finished = pending.pop()
        if is_finished:
            order.append(vertex)
        elif vertex not in seen:
            seen.add(vertex)
            pending += [(vertex, True), *((target, False) for target in edges(vertex))]
    return order


def has_cycle(graph: Mapping[Vertex, Iterable[Vertex]]) -> bool:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError:
        return True
    return False
