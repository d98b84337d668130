"""`--track`: data that a program does not read, but takes from Random, literals or a file.

A *source* is a store that brings such a value in. It makes an item, or takes the next `?`.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import add, mul, sub, truediv

from tornei.errors import TorneiError, suggestion
from tornei.inputs.domains import Domain
from tornei.inputs.plan import Data
from tornei.inputs.scales import Strings
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Variable
from tornei.program import Program
from tornei.runtime.memory import padding
from tornei.subjects.pascal.ranges import SIMPLE, domain_of
from tornei.subjects.pascal.survey import blocks_of, reachable

_OPERATIONS = {"+": add, "-": sub, "*": mul, "/": truediv}
_Interval = tuple[float, float] | None
_LOOPS = tree.For | tree.While | tree.Repeat


def variables_named(program: Program, name: str) -> list[Variable]:
    return [variable for variable in _variables(program) if variable.name.lower() == name.lower()]


def _variables(program: Program) -> Iterator[Variable]:
    declared = (symbol for block in blocks_of(program) for symbol in block.declared)
    return (
        symbol for symbol in declared if isinstance(symbol, Variable) and not symbol.is_parameter
    )


class Tracking:
    """The variables that are tracked in one program, and their sources."""

    def __init__(self, program: Program, names: tuple[str, ...]) -> None:
        self.program, self.names = program, names
        named = {variable for name in names for variable in self._find(name)}
        nodes = reachable(program) if names else []
        stores = [node for node in nodes if isinstance(node, tree.Assign)]
        self._draws = [node for node in nodes if _is_random(node)]
        self._from_files = _stores_from_files(nodes)
        self._from_random = _filled_from_random(stores)
        self.variables = frozenset(named | self._carriers(stores, named))
        aimed = [store for store in stores if self._may_reach(store) and _is_simple(store)]
        outside = set(filter(self._is_outside, aimed))
        filled = set(map(root_of, outside))  # A literal that is stored there too is a sentinel.
        rest = [store for store in aimed if root_of(store) not in filled]
        self.sources = outside | _literals(rest, nodes)
        self.explained = self._explained(nodes) if names else set()

    def _find(self, name: str) -> list[Variable]:
        if found := variables_named(self.program, name):
            return found
        advice = suggestion(name, (variable.name for variable in _variables(self.program)))
        raise TorneiError(f"{self.program.source.name} has no variable {name} to track{advice}")

    def _is_outside(self, store: tree.Assign) -> bool:
        return store in self._from_files or self._is_drawn(store)

    def _is_drawn(self, store: tree.Assign) -> bool:
        """Tell whether it stores a new random value. A mere copy may be part of an exchange."""
        is_copy = isinstance(tree.unconverted(store.value), tree.VariableRef)
        return not is_copy and _depends_on_random(store.value, self._from_random)

    def _carriers(self, stores: list[tree.Assign], named: set[Variable]) -> set[Variable]:
        """Find each variable like the `x` of `x := Random(100); a[i] := x`."""
        copied = {
            getattr(tree.unconverted(store.value), "variable", None)
            for store in stores
            if (root := root_of(store)) and (root in named or root.mode is Mode.VAR)
        }
        filled = (store.target for store in stores if self._is_outside(store))
        return {
            target.variable for target in filled if isinstance(target, tree.VariableRef)
        } & copied

    def _may_reach(self, store: tree.Assign) -> bool:
        root = root_of(store)
        return root is not None and (root in self.variables or root.mode in (Mode.VAR, Mode.WITH))

    def _explained(self, nodes: list[tree.Node]) -> set[str]:
        """Name the hidden inputs that reach the program through sources alone."""
        inside = {node for source in self.sources for node in tree.walk(source.value)}
        seeds = any(used.name.lower() == "randseed" for used in self.program.tree.library_variables)
        explained = {"Random"} if inside.issuperset(self._draws) and not seeds else set()
        others = any(
            isinstance(node, tree.LibraryCall)
            and node.name.lower() in ("rewrite", "append", "blockread")
            for node in nodes
        )
        if self._from_files and self._from_files <= self.sources and not others:
            explained.add("a file")
        return explained

    def domain(self, source: tree.Assign | types.Type, ascii_only: bool) -> Domain:
        """Give the values that a source can bring. A literal stands for any value of its type."""
        type_ = source.target.type if isinstance(source, tree.Assign) else source
        domain = domain_of(type_, self.program, ascii_only)
        if not isinstance(source, tree.Assign) or not self._is_drawn(source):
            return domain
        if (interval := _interval(source.value)) is None or domain.scale.is_choice:
            return domain
        ends: Sequence[float | str] = interval
        if isinstance(domain.scale, Strings):
            ends = [self.program.code_page.to_user(chr(int(code))) for code in interval]
        low, high = map(domain.scale.floor, ends)
        narrow = replace(domain, low=max(low, domain.low), high=min(high, domain.high))
        return narrow if narrow.size else domain


def root_of(store: tree.Assign) -> Variable | None:
    """Give the variable that a store starts from, which for `p^.next^.value` is `p`."""
    root = tree.root_of(store.target)
    while isinstance(root, tree.Target):
        root = tree.root_of(root.pointer)
    return root.variable if isinstance(root, tree.VariableRef) else None


def _is_simple(store: tree.Assign) -> bool:
    return isinstance(store.target.type, SIMPLE) and not isinstance(store.target, tree.Character)


def _is_random(node: tree.Node) -> bool:
    return isinstance(node, tree.LibraryCall) and node.name.lower() in ("random", "randomrange")


def _filled_from_random(stores: list[tree.Assign]) -> set[Variable]:
    """Find the simple variables, and the results of functions, that are computed from Random."""
    simple = [
        (store, root_of(store)) for store in stores if isinstance(store.target, tree.VariableRef)
    ]
    found: set[Variable] = set()
    while more := {
        variable
        for store, variable in simple
        if variable and variable not in found and _depends_on_random(store.value, found)
    }:
        found |= more
    return found


def _depends_on_random(value: tree.Node, from_random: set[Variable]) -> bool:
    match value:
        case tree.VariableRef():
            return value.variable in from_random
        case tree.Place():
            return False  # An element that Random picks is no new value.
        case tree.Call(callee=tree.RoutineRef(routine=routine)) if routine.result in from_random:
            return True
    return _is_random(value) or any(
        _depends_on_random(part, from_random) for part in tree.children(value)
    )


def _stores_from_files(nodes: list[tree.Node]) -> set[tree.Assign]:
    calls = [node for node in nodes if isinstance(node, tree.LibraryCall)]
    is_redirected = any(call.name == "Assign" and _is_input(call.arguments[0]) for call in calls)
    reads = [node for node in nodes if isinstance(node, tree.Read)]
    from_files = [read for read in reads if is_redirected or not _is_input(read.file)]
    return {store for read in from_files for store in read.stores}


def _is_input(file: tree.Expression | None) -> bool:
    return file is None or file.span.text.lower() == "input"


def _literals(stores: list[tree.Assign], nodes: list[tree.Node]) -> set[tree.Assign]:
    """Find the stores of literals that are data: several different ones, outside any loop."""
    looped = {part for node in nodes if isinstance(node, _LOOPS) for part in tree.walk(*node.body)}
    values = {store: tree.unconverted(store.value) for store in stores if store not in looped}
    literals = {
        store: node.value for store, node in values.items() if isinstance(node, tree.Literal)
    }
    return set(literals) if len(set(literals.values())) > 1 else set()


def _interval(value: tree.Node) -> _Interval:
    match value:
        case tree.Expression(bounds=(low, high)) if not isinstance(value.type, types.String):
            return low, high
        case tree.Literal(value=float(number)):
            return number, number
        case tree.Convert(operand=operand):
            return _interval(operand)
        case tree.LibraryCall(name="Random", arguments=[]):
            return 0.0, math.nextafter(1, 0)
        case tree.RealChain(first=first, steps=steps):
            interval = _interval(first)
            for step in steps:
                interval = _combined(interval, step.operator, _interval(step.operand))
            return interval
    return None


def _combined(left: _Interval, operator: str, right: _Interval) -> _Interval:
    if left is None or right is None or (operator == "/" and right[0] <= 0 <= right[1]):
        return None
    corners = [_OPERATIONS[operator](a, b) for a in left for b in right]
    return min(corners), max(corners)


def cells(value: Data, type_: types.Type) -> Iterator[tuple[list[Data], int, types.Type, str]]:
    """Give the container, key, type and spelling, such as `[3].name`, of each part at any depth."""
    parts: Iterable[tuple[int, types.Type, str]] = ()
    if isinstance(type_, types.Sequence) and type(value) is list:
        low = type_.index.low if isinstance(type_, types.Array) else 0
        first = padding(low)
        keys = range(first, len(value))
        parts = ((key, type_.element, f"[{key - first + low}]") for key in keys)
    elif isinstance(type_, types.Record) and type(value) is list:
        parts = ((field.slot, field.type, f".{field.name}") for field in type_.fields.values())
    for key, part, spelling in parts:
        yield value, key, part, spelling
        if type(value[key]) is list:
            for container, inner_key, inner, rest in cells(value[key], part):
                yield container, inner_key, inner, spelling + rest
