"""Finds all the states of a machine, each with an order that holds whenever a run is there.

This is abstract interpretation. An answer is followed unless the state's order rules it out, and an
order only ever loses facts when another path arrives. At the fixed point every real run is a path
of the graph, and meets the order of each state on its way. The converse does not hold, so the
lengths of the paths are only limits on the matches.
"""

from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tornei.emit.probe import EQUAL, GREATER, LESS
from tornei.symbolic.joining.machine import HALT, Machine, State, Stuck
from tornei.symbolic.path_condition import ANY
from tornei.symbolic.values import Inconclusive

# At [a, b] it has what is known of a against b. A larger number is a stronger fact.
Facts = NDArray[np.int8]
UNKNOWN, AT_MOST, BELOW = 0, 1, 2
# Paths join only if this gives the same for them. It gets the facts and the matches so far.
Partition = Callable[[Facts, int], Hashable]

_MOST_BYTES = 400_000_000
_BYTES_OF_A_STATE = 1000  # Beside its facts and its words.


class Cyclic(Stuck):
    """The joined states do not show that every run ends."""


def together(facts: Facts, matches: int) -> None:
    """Join all the paths that reach a state."""


def by_matches(facts: Facts, matches: int) -> int:
    """Keep apart the passes of a loop that has no counter, as in the plainest bubble sort."""
    return matches


def by_order(facts: Facts, matches: int) -> bytes:
    """Join only the paths that know the same order, but for which of its steps are strict."""
    return np.packbits(facts).tobytes()


class Edge(NamedTuple):
    target: "Node"
    renaming: NDArray[np.intp]  # For each item of the target, its number in the source.


@dataclass(eq=False, slots=True)
class Node:
    state: State
    facts: Facts
    matches: int  # On the first path that came here.
    edges: dict[bool, Edge] = field(default_factory=dict)  # By the answer.
    is_stale: bool = True  # Its facts have changed since they were last passed on.


class GraphPath(NamedTuple):
    """One path of the graph, with each item under the number that it has in the input."""

    matches: list[tuple[int, int, int, bool]]  # Left, operator, right and answer.
    facts: Facts  # Those of the last state.


class StateGraph:
    def __init__(self, machine: Machine, partition: Partition, *, distinct: bool) -> None:
        self._machine, self._partition, self._distinct = machine, partition, distinct
        self._size = size = len(machine.items)
        self._longest = 4 * size * size + 100  # A path with more matches is taken for a cycle.
        self._nodes: dict[tuple[State, Hashable], Node] = {}
        self._bytes = self._steps = 0
        state, self._names, _ = machine.start()
        self._root = self._node(state, np.eye(size, dtype=np.int8), 0)
        self.nodes: list[Node] = []  # Once it is built, each comes before those that it leads to.

    def build(self) -> Generator[int, None, None]:
        """Work toward the fixed point, and yield the steps that each piece of that work took."""
        while True:
            self.nodes = self._sorted()
            if not any(node.is_stale for node in self.nodes):
                return
            # In this order a state hears from all its known sources before it passes anything on.
            waiting = self.nodes[::-1]
            self._steps += 10 * len(waiting)
            while waiting:
                if (node := waiting.pop()).is_stale:
                    waiting += self._pass_on(node)
                    yield self._steps
                    self._steps = 0

    def _pass_on(self, node: Node) -> list[Node]:
        """Send a state's facts along each answer that they allow. Return the new states."""
        node.is_stale, new = False, []
        if node.state.place == HALT:
            return []
        a, operator, b = self._machine.question(node.state)
        possible = self._possible(node.facts, a, b)
        for answer, outcomes in ((False, possible & ~operator), (True, possible & operator)):
            if outcomes:
                known = len(self._nodes)
                target = self._follow(node, answer, _assuming(node.facts, a, outcomes, b))
                new += [target] * (len(self._nodes) > known)
        return new

    def _possible(self, facts: Facts, a: int, b: int) -> int:
        up, down = facts.item(a, b), facts.item(b, a)
        may_tie = BELOW not in (up, down) and not self._distinct
        return ANY ^ (GREATER * bool(up) | LESS * bool(down) | EQUAL * (not may_tie))

    def _follow(self, node: Node, answer: bool, facts: Facts) -> Node:
        if edge := node.edges.get(answer):
            state, renaming = edge.target.state, edge.renaming
        else:
            state, numbers, steps = self._machine.answer(node.state, answer)
            renaming = np.array(numbers)
            self._steps += 100 + 2 * steps + 2 * len(state.words)
        self._steps += 100 + facts.size // 50
        facts = facts.take(renaming, 0).take(renaming, 1)
        target = edge.target if edge else self._node(state, facts, node.matches + 1)
        node.edges[answer] = Edge(target, renaming)
        if (target.facts > facts).any():
            target.facts, target.is_stale = np.minimum(target.facts, facts), True
        return target

    def _node(self, state: State, facts: Facts, matches: int) -> Node:
        if matches > self._longest:
            raise Cyclic("its runs could not be shown to end")
        key = state, None if state.place == HALT else self._partition(facts, matches)
        node = self._nodes.setdefault(key, new := Node(state, facts, matches))
        if node is new:
            self._bytes += _BYTES_OF_A_STATE + facts.size + 40 * len(state.words)
            if self._bytes > _MOST_BYTES:
                raise Inconclusive(f"there are more than {len(self._nodes):,} states")
        return node

    def _sorted(self) -> list[Node]:
        """Sort the states topologically. With no cycle among them, every run ends."""
        sources = dict.fromkeys(self._nodes.values(), 0)
        for node in sources:
            for edge in node.edges.values():
                sources[edge.target] += 1
        ordered = [] if sources[self._root] else [self._root]
        for node in ordered:
            for edge in node.edges.values():
                sources[edge.target] -= 1
                ordered += [edge.target] * (not sources[edge.target])
        if len(ordered) < len(sources):
            raise Cyclic("its runs could not be shown to end")
        return ordered

    def ends(self) -> list[Node]:
        return [node for node in self.nodes if node.state.place == HALT]

    def extreme_walk(self, *, longest: bool) -> GraphPath:
        """Return a path with the most matches, or else one with the fewest."""
        pick, left, answers = max if longest else min, dict[Node, int](), dict[Node, bool]()
        for node in reversed(self.nodes):
            lengths = [(left[edge.target] + 1, answer) for answer, edge in node.edges.items()]
            left[node], answers[node] = pick(lengths, default=(0, False))
        return self._walk(answers.__getitem__)

    def walks_to(self, end: Node, count: int, dice: Random) -> list[GraphPath]:
        """Return so many random paths that finish in one state."""
        leading = {end}
        for node in reversed(self.nodes):
            if any(edge.target in leading for edge in node.edges.values()):
                leading.add(node)

        def answer(node: Node) -> bool:
            return dice.choice([key for key, edge in node.edges.items() if edge.target in leading])

        return [self._walk(answer) for _ in range(count)]

    def _walk(self, answer_at: Callable[[Node], bool]) -> GraphPath:
        node, names, matches = self._root, np.array(self._names), []
        while node.edges:
            a, operator, b = self._machine.question(node.state)
            matches.append((names.item(a), operator, names.item(b), answer := answer_at(node)))
            node, renaming = node.edges[answer]
            names = names[renaming]
        back = np.argsort(names)
        return GraphPath(matches, node.facts.take(back, 0).take(back, 1))


def _assuming(facts: Facts, a: int, outcomes: int, b: int) -> Facts:
    """Add that a against b has one of these outcomes, and all that follows by transitivity."""
    strength = AT_MOST if outcomes & EQUAL else BELOW
    for low, high, excluded in ((a, b, GREATER), (b, a, LESS)):
        if not outcomes & excluded and facts.item(low, high) < strength:
            # A product is UNKNOWN if any link of the chain is, and above AT_MOST if one is strict.
            chains = facts[:, low, None] * (facts[high] * strength)
            facts = np.maximum(facts, np.minimum(chains, BELOW))
    return facts
