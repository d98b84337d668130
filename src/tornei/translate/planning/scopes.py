"""Lists the functions of a translation, with their bodies rewritten into Python's forms."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from tornei.analysis import accesses, queries
from tornei.analysis.call_graph import Caller, CallGraph
from tornei.analysis.queries import Body
from tornei.ir import tree
from tornei.ir.symbols import Routine, Variable
from tornei.translate.planning import gotos, idioms, short_strings


class PythonScope:
    """Holds a routine, a module's body or its finalisation, which becomes one function."""

    def __init__(self, module: tree.Module, routine: Routine | None, body: Body) -> None:
        self.module, self.routine = module, routine
        # `gotos` has the spans of those that Python has no statement for.
        self.body, self.gotos = gotos.eliminated(body, routine)
        self.nodes = [*tree.walk(*self.body)]
        self.accesses = accesses.of(*self.body)
        counters = (node.variable for node in self.nodes if isinstance(node, tree.For))
        self.read = self.accesses.read | queries.variables_in(*counters)
        self.variables = dict.fromkeys(filter(None, map(tree.variable_of, self.nodes)))


class PythonScopes:
    def __init__(self, program: tree.Program) -> None:
        known = idioms.Idioms(program)

        def rewritten(body: Body) -> Body:
            return [*map(short_strings.rewritten, known.applied(body))]

        self.calls = CallGraph(program)
        self.of_routine = {
            routine: PythonScope(module, routine, rewritten(routine.block.body))
            for module in program.modules
            for routine in _routines_in(module.block)
            if routine.block
        }
        self.bodies = {m: PythonScope(m, None, rewritten(m.block.body)) for m in program.modules}
        self.endings = {m: PythonScope(m, None, rewritten(m.finalization)) for m in program.modules}
        self.all = [*self.of_routine.values(), *self.bodies.values(), *self.endings.values()]
        self.users: dict[Variable, list[PythonScope]] = defaultdict(list)
        for scope in self.all:
            for variable in scope.variables:
                self.users[variable].append(scope)
        self.written = {variable for scope in self.all for variable in scope.accesses.written}
        initial = _initial_values(program)
        self.in_initial_values = queries.variables_in(*initial)
        self.nodes = [node for scope in self.all for node in scope.nodes] + [*tree.walk(*initial)]

    def reaching(self, is_wanted: Callable[[tree.Node], bool]) -> set[Caller]:
        """Return the routines that may run such a node, themselves or through their calls."""
        return self.calls.reaching(*(s.routine for s in self.all if any(map(is_wanted, s.nodes))))


def _routines_in(block: tree.Block) -> Iterator[Routine]:
    for routine in block.routines:
        yield routine
        yield from _routines_in(routine.block) if routine.block else ()


def _initial_values(program: tree.Program) -> list[tree.Expression]:
    blocks = [module.block for module in program.modules] + [r.block for r in program.routines]
    variables = (variable for block in blocks if block for variable in block.variables)
    return [variable.initial for variable in variables if variable.initial]
