"""What a piece of code reads, writes and calls."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from tornei.semantics import tree, types
from tornei.semantics.symbols import Effects, Mode, Routine, Variable


@dataclass
class Footprint:
    """Of some statements themselves. What their calls do is found by asking."""

    written: set[Variable] = field(default_factory=set)
    summed: set[Variable] = field(default_factory=set)  # Read by `n := n + x`.
    observed: set[Variable] = field(default_factory=set)  # Read in any other way.
    lettered: set[Variable] = field(default_factory=set)  # Strings with a character assigned.
    passed: set[Variable] = field(default_factory=set)  # As a whole, to a var parameter.
    addressed: set[Variable] = field(default_factory=set)
    writes_elsewhere: bool = False
    calls: list[tree.Call] = field(default_factory=list)
    named: set[Routine] = field(default_factory=set)  # As values.
    jumps: set[type] = field(default_factory=set)  # The kinds of jump, and Label, that occur.

    @property
    def read(self) -> set[Variable]:
        return self.summed | self.observed

    def include(self, inner: Footprint) -> None:
        self.summed |= inner.summed
        self.observed |= inner.observed
        self.written |= inner.written
        self.lettered |= inner.lettered
        self.passed |= inner.passed
        self.addressed |= inner.addressed
        self.writes_elsewhere |= inner.writes_elsewhere
        self.calls += inner.calls
        self.named |= inner.named
        self.jumps |= inner.jumps - {tree.Break, tree.Continue}  # Those stay in their loop.

    def of_calls(self, program: tree.Program) -> Effects:
        effects = Effects()
        for call in self.calls:
            effects.absorb(program.effects_of(call))
        return effects


class Footprints:
    """Takes footprints, and keeps that of each loop's inside on the way."""

    def __init__(self) -> None:
        self.loops: dict[tree.Statement, Footprint] = {}
        self.callers: dict[Routine, set[Routine | None]] = defaultdict(set)  # None is a module.
        self.key_reads: list[tree.Statement] = []  # Those that do nothing but read a key.
        self.everything = Footprint()  # Of the whole program, once `usage` has been through it.
        self._records: dict[Variable, tree.Expression] = {}  # What each `with` holds.

    def of(self, *nodes: tree.Node) -> Footprint:
        footprint = Footprint()
        for node in nodes:
            self._visit(node, footprint)
        return footprint

    def _visit(self, node: tree.Node, into: Footprint) -> None:
        if isinstance(node, tree.VariableRef):
            into.observed.add(node.variable)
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

    def _assignment(self, node: tree.Assign, into: Footprint) -> None:
        self._write(node.target, into)
        self.key_reads += [node] if tree.key_read_by(node) else []
        if isinstance(node.target, tree.Character):
            into.lettered.update(self._whole_variable(node.target))
        parts: list[tree.Node] = [node.value]
        if terms := tree.terms_added_by(node):
            assert isinstance(node.target, tree.VariableRef)
            into.summed.add(node.target.variable)
            parts = [*terms]
        elif type(node.target) is not tree.VariableRef or tree.uses_current(node.value):
            parts.append(node.target)
        for part in parts:
            self._visit(part, into)

    def _loop(self, loop: tree.Loop, into: Footprint) -> None:
        inside: list[tree.Node] = [*loop.body]
        if isinstance(loop, tree.For):
            self._write(loop.variable, into)
            for outside in (loop.first, loop.last):
                self._visit(outside, into)
        elif isinstance(loop, tree.ForIn):
            self._visit(loop.collection, into)
            inside.append(loop.store)
        else:
            inside.append(loop.condition)
        self.loops[loop] = self.of(*inside)
        into.include(self.loops[loop])

    def _note(self, node: tree.Node, into: Footprint) -> None:
        match node:
            case tree.Call():
                into.calls.append(node)
                assert isinstance(node.callee.type, types.Signature)
                self._pass(node.callee.type, node.arguments, into)
                if node.instance:
                    self._write(node.instance, into)
            case tree.LibraryCall():
                self._pass(node.signature, node.arguments, into)
            case tree.AddressOf() | tree.Overlay():
                self._write(node.place, into)
                into.addressed.update(self._whole_variable(node.place))
            case tree.Update() | tree.SetLength():
                self._write(node.target, into)
            case tree.Evaluate() if tree.key_read_by(node):
                self.key_reads.append(node)
            case tree.With():
                self._records[node.holder] = node.record
            case tree.RoutineRef():
                into.named.add(node.routine)
            case tree.Dispose():
                into.writes_elsewhere = True
            case tree.Label() | tree.Goto() | tree.Break() | tree.Continue() | tree.Exit():
                into.jumps.add(type(node))

    def _pass(
        self, signature: types.Signature, arguments: list[tree.Expression], into: Footprint
    ) -> None:
        for parameter, argument in zip(signature.parameters, arguments, strict=True):
            if parameter.mode is Mode.VAR and isinstance(argument, tree.Place):
                self._write(argument, into)
                into.passed.update(self._whole_variable(argument))

    def _whole_variable(self, place: tree.Expression) -> list[Variable]:
        """The variable that `place` is, or is a character of."""
        while isinstance(place, tree.Character):
            place = place.string
        return [place.variable] if isinstance(place, tree.VariableRef) else []

    def _write(self, place: tree.Expression, into: Footprint) -> None:
        while whole := tree.whole_of(place):
            into.writes_elsewhere |= isinstance(whole.type, types.DynamicArray)
            place = whole
        if not isinstance(place, tree.VariableRef):
            into.writes_elsewhere |= isinstance(place, tree.Target)
        elif place.variable in self._records:
            self._write(self._records[place.variable], into)
        else:
            into.written.add(place.variable)
            into.writes_elsewhere |= place.variable.mode is Mode.VAR
