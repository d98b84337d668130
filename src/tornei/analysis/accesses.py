"""Collects read and write sets: the variables that some code uses, and the calls that it makes."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import chain

from tornei.ir import tree, types
from tornei.ir.symbols import Effects, Mode, Routine, Variable


@dataclass
class Accesses:
    """These are the accesses of some statements themselves. `of_calls` has their callees'."""

    written: set[Variable] = field(default_factory=set)
    read: set[Variable] = field(default_factory=set)
    edited_strings: set[Variable] = field(default_factory=set)  # Strings with a character assigned.
    passed: set[Variable] = field(default_factory=set)  # As a whole, to a var parameter.
    addressed: set[Variable] = field(default_factory=set)
    writes_elsewhere: bool = False
    frees_memory: bool = False
    calls: list[tree.Call] = field(default_factory=list)
    as_values: set[Routine] = field(default_factory=set)  # Named, but not in a call.
    jumps: set[type] = field(default_factory=set)  # The kinds of jump, and Label, that occur.

    def include(self, inner: Accesses) -> None:
        self.read |= inner.read
        self.written |= inner.written
        self.edited_strings |= inner.edited_strings
        self.passed |= inner.passed
        self.addressed |= inner.addressed
        self.writes_elsewhere |= inner.writes_elsewhere
        self.frees_memory |= inner.frees_memory
        self.calls += inner.calls
        self.as_values |= inner.as_values
        self.jumps |= inner.jumps - {tree.Break, tree.Continue}  # Those stay in their loop.

    def of_calls(self, program: tree.Program) -> Effects:
        effects = Effects()
        for call in self.calls:
            effects.absorb(program.effects_of(call))
        return effects


class Collector:
    """Collects the accesses of code, and keeps those of each loop's body on the way."""

    def __init__(self) -> None:
        self.loops: dict[tree.Loop, Accesses] = {}
        self.updates: list[tree.Assign] = []  # Those such as `Inc(n, F)`, that make a call.
        self.key_reads: list[tree.Statement] = []  # Those that do nothing but read a key.
        self.read_outside_counting: set[Variable] = set()  # Other than in a `for` that they count.
        # Those that are used in any way but to read or assign an integer element.
        self.used_otherwise: set[Variable] = set()
        self._indexed: set[tree.Node] = set()  # The names that are followed by an index.
        self._counters: list[Variable | None] = []  # Of the loops that we are in.
        self._records: dict[Variable, tree.Expression] = {}  # What each `with` holds.

    def of(self, *nodes: tree.Node) -> Accesses:
        accessed = Accesses()
        for node in nodes:
            self._visit(node, accessed)
        return accessed

    def _visit(self, node: tree.Node, into: Accesses) -> None:
        if isinstance(node, tree.VariableRef):
            into.read.add(node.variable)
            if node.variable not in self._counters:
                self.read_outside_counting.add(node.variable)
            if node not in self._indexed:
                self.used_otherwise.add(node.variable)
        elif isinstance(node, tree.Assign):
            self._assignment(node, into)
        elif isinstance(node, tree.Loop):
            self._loop(node, into)
        elif not isinstance(node, tree.Literal):
            self._note(node, into)
            called = node.callee if isinstance(node, tree.Call) else None
            for child in tree.children(node):
                if child is not called or not isinstance(child, tree.RoutineRef):
                    self._visit(child, into)

    def _assignment(self, node: tree.Assign, into: Accesses) -> None:
        self._write(node.target, into, is_assigned=True)
        if tree.key_read_by(node):
            self.key_reads.append(node)
        if isinstance(node.target, tree.Character):
            into.edited_strings.update(_whole_variable(node.target))
        calls_before = len(into.calls)
        self._visit(node.value, into)
        if not isinstance(node.target, tree.VariableRef) or tree.uses_current(node.value):
            self._visit(node.target, into)
        if node.is_step and len(into.calls) > calls_before:
            self.updates.append(node)

    def _loop(self, loop: tree.Loop, into: Accesses) -> None:
        for before in tree.evaluated_once(loop):
            self._visit(before, into)
        inside: list[tree.Node] = [*loop.body]
        if isinstance(loop, tree.For):
            self._write(loop.variable, into)
            inside += tree.children(loop.variable)  # The index of one such as `a[k]`.
        else:
            inside.append(loop.store if isinstance(loop, tree.ForIn) else loop.condition)
        counter = tree.variable_of(loop.variable) if isinstance(loop, tree.For) else None
        self._counters.append(counter)
        self.loops[loop] = self.of(*inside)
        self._counters.pop()
        into.include(self.loops[loop])

    def _note(self, node: tree.Node, into: Accesses) -> None:
        match node:
            case tree.Call():
                into.calls.append(node)
                self._pass(node, into)
                if node.instance:
                    self._write(node.instance, into)
            case tree.LibraryCall():
                self._pass(node, into)
                into.writes_elsewhere |= any(map(_is_a_stored_pointer, node.arguments))
            case tree.AddressOf() | tree.Overlay():
                self._write(node.place, into)
                into.addressed.update(_whole_variable(node.place))
            case tree.Update() | tree.SetLength():
                self._write(node.target, into)
            case tree.Evaluate() if tree.key_read_by(node):
                self.key_reads.append(node)
            case tree.Element(type=types.Integer()):
                self._indexed.add(tree.root_of(node))
            case tree.With():
                self._records[node.holder] = node.record
            case tree.RoutineRef():
                into.as_values.add(node.routine)
            case tree.Dispose():
                into.writes_elsewhere = into.frees_memory = True
            case (
                tree.Label()
                | tree.Goto()
                | tree.Escape()
                | tree.Break()
                | tree.Continue()
                | tree.Exit()
            ):
                into.jumps.add(type(node))

    def _pass(self, call: tree.Call | tree.LibraryCall, into: Accesses) -> None:
        for parameter, argument in tree.bound_arguments(call):
            if parameter.mode is Mode.VAR and isinstance(argument, tree.Place):
                self._write(argument, into)
                into.passed.update(_whole_variable(argument))

    def _write(self, place: tree.Expression, into: Accesses, *, is_assigned: bool = False) -> None:
        while whole := tree.whole_of(place):
            into.writes_elsewhere |= isinstance(whole.type, types.DynamicArray)
            place = whole
        if not isinstance(place, tree.VariableRef):
            into.writes_elsewhere |= isinstance(place, tree.Target)
        elif place.variable in self._records:
            self._write(self._records[place.variable], into)
        else:
            into.written.add(place.variable)
            if not is_assigned:
                self.used_otherwise.add(place.variable)
            into.writes_elsewhere |= place.variable.mode is Mode.VAR


class ProgramAccesses(Collector):
    """These are the accesses of a whole program.

    In `bodies`, None stands for the modules' own code.
    """

    def __init__(self, program: tree.Program) -> None:
        super().__init__()
        self.bodies: dict[Routine | None, Accesses] = {
            routine: self.of(*_code_of(routine.block))
            for routine in program.routines
            if routine.block
        }
        own = ([*_code_of(module.block), *module.finalization] for module in program.modules)
        self.bodies[None] = self.of(*chain.from_iterable(own))
        self.everything = Accesses()
        for body in self.bodies.values():
            self.everything.include(body)


def of(*nodes: tree.Node) -> Accesses:
    """Return the accesses of some nodes, taken by themselves."""
    return Collector().of(*nodes)


def _code_of(block: tree.Block) -> list[tree.Node]:
    return [*(variable.initial for variable in block.variables if variable.initial), *block.body]


def _is_a_stored_pointer(argument: tree.Expression) -> bool:
    """Tell whether a built-in may write anywhere through this argument. `@x` can reach only x."""
    return isinstance(argument.type, types.Pointer) and not isinstance(argument, tree.AddressOf)


def _whole_variable(place: tree.Expression) -> list[Variable]:
    """Return, in a list, the variable that a place is or is a character of."""
    while isinstance(place, tree.Character):
        place = place.string
    return [place.variable] if isinstance(place, tree.VariableRef) else []
