"""Builds the control-flow graph of a routine's body, on which data-flow analyses run.

A vertex is one step: a store, a simple statement, or the expressions that a compound statement
evaluates. The graph does not look inside expressions, nor follow calls or unhandled errors.
A label that an Escape leads to may follow any step.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from tornei.analysis.queries import Body, incoming_store, statements_in
from tornei.ir import tree
from tornei.ir.symbols import Label


@dataclass(eq=False, repr=False)
class FlowVertex:
    evaluated: list[tree.Node] = field(default_factory=list)  # Empty where paths only meet.
    successors: list["FlowVertex"] = field(default_factory=list)


class _LoopTargets(NamedTuple):
    on_break: FlowVertex
    on_continue: FlowVertex


class ControlFlowGraph:
    """The graph is built backwards, so `vertices` runs roughly from the exit to the entry."""

    def __init__(self, body: Body) -> None:
        self.vertices: list[FlowVertex] = []
        # Where control goes after each statement. One may stand in several places of a body.
        self.following: dict[tree.Statement, list[FlowVertex]] = defaultdict(list)
        self._labels: dict[Label, FlowVertex] = defaultdict(lambda: self._add([]))
        self.exit = self._add([])
        self.entry = self._body(body, self.exit, _LoopTargets(self.exit, self.exit))
        if landings := [self._labels[node.label] for node in tree.landings(body)]:
            self.entry = self._add([], self.entry)
            steps = (vertex.successors for vertex in self.vertices if vertex is not self.exit)
            for successors in (*steps, *self.following.values()):
                successors += landings

    def _add(self, evaluated: list[tree.Node], *successors: FlowVertex) -> FlowVertex:
        self.vertices.append(FlowVertex(evaluated, [*successors]))
        return self.vertices[-1]

    def _body(self, body: Body, then: FlowVertex, loop: _LoopTargets) -> FlowVertex:
        """Add statements that lead on to `then`, and return the vertex where they start."""
        for statement in reversed(body):
            self.following[statement].append(then)
            then = self._statement(statement, then, loop)
        return then

    def _statement(self, node: tree.Statement, then: FlowVertex, loop: _LoopTargets) -> FlowVertex:
        match node:
            case tree.If():
                start = self._body(node.otherwise, then, loop)
                for branch in reversed(node.branches):
                    taken = self._body(branch.body, then, loop)
                    start = self._add([branch.condition], taken, start)
                return start
            case tree.Case(selector=first) | tree.With(record=first):
                arms = [self._body(body, then, loop) for body in tree.bodies(node)]
                return self._add([first], *arms)
            case tree.Try():
                return self._try(node, then, loop)
            case tree.Break():
                return loop.on_break
            case tree.Continue():
                return loop.on_continue
            case tree.Exit() | tree.Escape():
                return self.exit
            case tree.Goto():
                return self._labels[node.label]
            case tree.Label():
                self._labels[node.label].successors.append(then)
                return self._labels[node.label]
            case tree.Read(checked=True) | tree.Val():  # Under {$I-} a store may not be reached.
                for child in reversed(tree.children(node)):
                    then = self._add([child], then)
                return then
        return self._loop(node, then) if isinstance(node, tree.Loop) else self._add([node], then)

    def _try(self, node: tree.Try, then: FlowVertex, loop: _LoopTargets) -> FlowVertex:
        """Add a `try`, from any step of whose body control may go to a handler or the `finally`."""
        if node.handlers:
            ways = [self._body([*way.stores, *way.body], then, loop) for way in node.handlers]
        else:
            then = self._body(node.closing, self._add([], then, self.exit, *loop), loop)
            ways = [then]
        failure, first = self._add([], *ways), len(self.vertices)
        start = self._add([], self._body(node.body, then, loop))
        for vertex in self.vertices[first:]:
            vertex.successors.append(failure)
        for inner in statements_in(node.body):
            self.following[inner].append(failure)
        return start

    def _loop(self, loop: tree.Loop, then: FlowVertex) -> FlowVertex:
        test = again = self._add([], then)
        if isinstance(loop, tree.For) and loop.counter_may_change:
            again = self._add([loop.variable], test)
        start = self._body(loop.body, again, _LoopTargets(then, again))
        if isinstance(loop, tree.While | tree.Repeat):
            is_endless = isinstance(loop, tree.While) and _is_true(loop.condition)
            test.evaluated, test.successors = [loop.condition], [start, *[then] * (not is_endless)]
            return test if isinstance(loop, tree.While) else start
        store = loop.store if isinstance(loop, tree.ForIn) else incoming_store(loop.variable)
        test.successors.append(self._add([store], start))
        return self._add([*tree.evaluated_once(loop)], test)


def _is_true(condition: tree.Expression) -> bool:
    return isinstance(condition, tree.Literal) and condition.value is True
