"""Range analysis: which wraps and checks can never act, so that no emitter need spell them.

It makes one pass, with no search for a fixed point: a loop forgets whatever it may change, and
its condition or its limits then say enough for the loops that people write.
"""

from __future__ import annotations

from tornei.semantics import bounds, tree, types
from tornei.semantics.bounds import Bounder, Facts, joined
from tornei.semantics.footprints import Footprint, Footprints
from tornei.semantics.symbols import Effects, Storage, Variable
from tornei.semantics.types import Bounds


def mark(program: tree.Program, footprints: Footprints) -> None:
    analysis = _Analysis(program, footprints)
    for block in (*(each.block for each in program.routines), *(m.block for m in program.modules)):
        assert block
        for symbol in block.declared:
            if isinstance(symbol, Variable) and symbol.initial:
                analysis.bounder.mark(symbol.initial, Facts())
        analysis.run(block.body, Facts())
    for module in program.modules:
        analysis.run(module.finalization, Facts())


class _Analysis:
    def __init__(self, program: tree.Program, footprints: Footprints) -> None:
        self._program, self._loops = program, footprints.loops
        self.bounder = Bounder(program)

    def run(self, statements: list[tree.Statement], start: Facts) -> Facts | None:
        """The facts after `statements`, or None if control never leaves by their end."""
        facts: Facts | None = start
        for statement in statements:
            facts = self._statement(statement, Facts() if facts is None else facts)
        return facts

    def _statement(self, node: tree.Statement, facts: Facts) -> Facts | None:
        match node:
            case tree.Assign():
                self._assign(node, facts)
            case tree.If():
                return self._if(node, facts)
            case tree.Case():
                self.bounder.mark(node.selector, facts)
                bodies = [*(arm.body for arm in node.arms), node.otherwise]
                return joined([self.run(body, facts.fork()) for body in bodies])
            case tree.While() | tree.Repeat() | tree.For() | tree.ForIn():
                return self._loop(node, facts)
            case tree.With():
                self.bounder.mark(node.record, facts)
                return self.run(node.body, facts)
            case tree.Label():
                return Facts()
            case tree.Goto() | tree.Break() | tree.Continue() | tree.Exit():
                return None
            case _:
                self._simple(node, facts)
        return facts

    def _simple(self, node: tree.Statement, facts: Facts) -> None:
        for child in tree.children(node):
            if isinstance(child, tree.Assign):
                self._assign(child, facts.fork())  # It may be a pause, which stores nothing.
                facts.forget(*self._changes(child))
            elif isinstance(child, tree.Expression):
                self.bounder.mark(child, facts)

    def _changes(self, store: tree.Assign) -> tuple[set[Variable], Effects]:
        footprint = Footprints().of(store)
        return footprint.written, footprint.of_calls(self._program)

    def _assign(self, node: tree.Assign, facts: Facts) -> None:
        bounder = self.bounder
        bounder.current = bounder.mark(node.target, facts)
        facts.learn(node.target, bounder.mark(node.value, facts))

    def _if(self, node: tree.If, facts: Facts) -> Facts | None:
        after: Facts | None = None
        for branch in node.branches:
            taken, facts = self.bounder.split(branch.condition, facts)
            after = joined([after, self.run(branch.body, taken)])
        return joined([after, self.run(node.otherwise, facts)])

    def _loop(self, loop: tree.Loop, facts: Facts) -> Facts:
        inside = self._loops[loop]
        for before in _evaluated_once(loop):
            self.bounder.mark(before, facts)
        if tree.Label in inside.jumps:
            facts.clear()
        facts.forget(calls=inside.of_calls(self._program))
        during, after = _tallies(loop, inside, facts)
        facts.forget(inside.written)
        facts.update(during)
        ended = facts
        match loop:
            case tree.While():
                entered, ended = self.bounder.split(loop.condition, facts.fork())
                self.run(loop.body, entered)
            case tree.Repeat():
                last = self.run(loop.body, facts.fork())
                tested = facts if last is None or tree.Continue in inside.jumps else last
                ended, _ = self.bounder.split(loop.condition, tested.fork())
            case tree.For():
                self._for(loop, facts, inside)
                facts.update(after)
            case tree.ForIn():
                self.run([loop.store, *loop.body], facts.fork())
        return facts if tree.Break in inside.jumps else ended

    def _for(self, loop: tree.For, facts: Facts, inside: Footprint) -> None:
        facts.learn(loop.variable, None)
        self.bounder.mark(loop.variable, facts)
        entered = facts.fork()
        low, high = (loop.last, loop.first) if loop.downward else (loop.first, loop.last)
        assert low.bounds and high.bounds
        if loop.meddled or not isinstance(loop.variable, tree.VariableRef):
            self.run(loop.body, entered)
            return
        counter = loop.variable.variable
        entered[counter] = low.bounds[0], max(low.bounds[0], high.bounds[1])
        text = _string_measured_by(high)
        changes = text in inside.written or (
            text and inside.of_calls(self._program).may_write(text)
        )
        if text and not changes and low.bounds[0] >= 1 and not tree.has_effects(low):
            self.bounder.walkers[counter] = text
        if not isinstance(counter.type, types.Integer):
            del entered[counter]
        self.run(loop.body, entered)
        self.bounder.walkers.pop(counter, None)


def _tallies(loop: tree.Statement, inside: Footprint, before: Facts) -> tuple[Facts, Facts]:
    """The bounds of what a `for` only adds to: at the start of any pass, and after the last."""
    during, after = Facts(), Facts()
    if not isinstance(loop, tree.For) or loop.meddled or tree.Goto in inside.jumps:
        return during, after
    low, high = (loop.last, loop.first) if loop.downward else (loop.first, loop.last)
    assert low.bounds and high.bounds
    passes = max(1, high.bounds[1] - low.bounds[0] + 1)
    for variable in inside.summed & before.keys():
        assert isinstance(variable.type, types.Integer)
        if growth := _growth(variable, loop.body):
            least, most = before[variable]
            ends = [(least + growth[0] * n, most + growth[1] * n) for n in (passes - 1, passes)]
            if types.within(ends[1], variable.type.storable):
                during[variable], after[variable] = ends
    return during, after


def _growth(variable: Variable, body: list[tree.Statement]) -> Bounds | None:
    """How far one pass can move the variable down and up. None if it does more than add to it."""
    down = up = 0
    for node in tree.walk(*body):
        changes = node.variable if isinstance(node, tree.For) else getattr(node, "target", None)
        if isinstance(node, tree.Loop) and variable in Footprints().of(node).written:
            return None
        if isinstance(changes, tree.VariableRef) and changes.variable is variable:
            if not isinstance(node, tree.Assign) or not (terms := tree.terms_added_by(node)):
                return None
            for term in terms:
                least, most = bounds.at_a_glance(term.operand)
                least, most = (least, most) if term.operator == "+" else (-most, -least)
                down, up = down + min(least, 0), up + max(most, 0)
    return down, up


def _evaluated_once(loop: tree.Statement) -> list[tree.Expression]:
    if isinstance(loop, tree.For):
        return [loop.first, loop.last]
    return [loop.collection] if isinstance(loop, tree.ForIn) else []


def _string_measured_by(limit: tree.Expression) -> Variable | None:
    match limit:
        case tree.Narrow(fit=tree.Fit.EXACT):
            return _string_measured_by(limit.operand)
        case tree.Unary(operator="length", operand=tree.VariableRef(variable=text)):
            return text if text.storage is Storage.PLAIN else None
    return None
