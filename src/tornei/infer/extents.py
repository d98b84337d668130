"""Guesses which parameters of a routine give the extent of an array: a count, or two ends."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from tornei.ir import tree, types
from tornei.ir.symbols import Variable
from tornei.program.values import name_key

_COUNT_NAMES = {"n", "count", "cnt", "len", "length", "size", "num", "nr", "dim"}
_COUNT_ENDINGS = ("count", "len", "length", "size")
_FIRST_NAMES = {"lo", "low", "l", "left", "first", "start"}
_LAST_NAMES = {"hi", "high", "r", "right", "last", "stop"}


def is_array(variable: Variable) -> bool:
    return isinstance(variable.type, types.Sequence)


def _variables(*expressions: tree.Node) -> set[Variable]:
    """Return the variables of some expressions, or none if any of them indexes an array."""
    nodes = list(tree.walk(*expressions))
    if any(isinstance(node, tree.Element) for node in nodes):
        return set()
    return {node.variable for node in nodes if isinstance(node, tree.VariableRef)}


@dataclass
class Extents:
    variables: list[Variable]  # The parameters that take a value, and the globals that are named.
    nodes: list[tree.Node]
    buffers: Collection[Variable] = ()  # Pointers and untyped parameters that stand for arrays.

    @cached_property
    def arrays(self) -> list[Variable]:
        return [var for var in self.variables if is_array(var) or var in self.buffers]

    @cached_property
    def steering(self) -> list[Variable]:
        return [*self.counts, *self.ends]

    @cached_property
    def _integers(self) -> list[Variable]:
        """The integer variables that an index is computed from or compared with."""
        integers = [var for var in self.variables if isinstance(var.type, types.Integer)]
        if not self.arrays or self.buffers:  # Bytes are more often moved than indexed.
            return integers if self.arrays else []
        indices = (node.index for node in self.nodes if isinstance(node, tree.Element))
        related, links, size = set().union(*map(_variables, indices)), [*self._links()], 0
        while len(related) > size:
            size = len(related)
            related.update(*(link for link in links if link & related))
        return [var for var in integers if var in related]

    def _links(self) -> Iterator[set[Variable]]:
        """Yield the sets of variables that one loop, assignment, comparison or call relates."""
        for node in self.nodes:
            match node:
                case tree.For():
                    yield _variables(node.variable, node.first, node.last)
                case tree.Assign() | tree.Comparison():
                    yield _variables(node)
                case tree.Call(callee=tree.RoutineRef(routine=routine)):
                    passed = zip(routine.signature.parameters, node.arguments, strict=False)
                    yield from ({parameter, *_variables(given)} for parameter, given in passed)

    @cached_property
    def ends(self) -> list[Variable]:
        """The `lo` and `hi` of a part of an array, if there are both."""
        firsts, lasts = (
            [var for var in self._integers if name_key(var.name) in names]
            for names in (_FIRST_NAMES, _LAST_NAMES)
        )
        return [firsts[0], lasts[0]] if firsts and lasts else []

    @cached_property
    def counts(self) -> dict[Variable, Variable]:
        """The array that each count belongs to. They pair in the order of their declaration."""
        arrays = self.arrays
        integers = [var for var in self._integers if var not in self.ends]
        loops = (node for node in self.nodes if isinstance(node, tree.For))
        limits = set().union(
            *(_variables(loop.first if loop.downward else loop.last) for loop in loops)
        )
        named = [var for var in integers if name_key(var.name) in _COUNT_NAMES]
        likely = [var for var in integers if var in limits or var.name[0] in "nmNM"]
        if self.buffers:
            likely += [var for var in integers if name_key(var.name).endswith(_COUNT_ENDINGS)]
        if len(named) < len(arrays):
            named = [var for var in integers if var in named + likely]
        return dict(zip(named, arrays, strict=False))

    def starts_at_zero(self, array: types.Type) -> bool:
        """Guess from its code whether the routine has data in element 0, and not a sentinel."""
        stored = {node.target for node in self.nodes if isinstance(node, tree.Assign)}
        loops = [node for node in self.nodes if isinstance(node, tree.For)]
        elements = [node for node in self.nodes if isinstance(node, tree.Element)]
        starts = [element.index for element in elements if element not in stored]
        starts += [end for loop in loops for end in (loop.first, loop.last)]
        reaches_count = any(
            isinstance(tree.unconverted(loop.last), tree.VariableRef) for loop in loops
        )
        has_zero = any(getattr(tree.unconverted(start), "value", None) == 0 for start in starts)
        has_it = isinstance(array, types.Array) and array.index.low == 0
        return has_it and (has_zero or bool(self.ends) or (bool(loops) and not reaches_count))
