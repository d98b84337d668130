"""Range analysis: which wraps and checks can never act, so that no emitter need spell them.

It follows the statements in order, and marks what it meets. For a loop or a recursive routine it
first tries a few guesses at what holds each time round; the marks of the last pass are kept.
"""

from __future__ import annotations

from collections.abc import Callable

from tornei.semantics import tallies, tree, types
from tornei.semantics.bounds import Bounder, Facts, joined
from tornei.semantics.footprints import Footprint, Footprints
from tornei.semantics.symbols import Effects, Routine, Storage, Variable

Round = Callable[[Facts], Facts | None]  # From the facts at one start to those at the next.


def mark(program: tree.Program, footprints: Footprints, *, closed: bool) -> None:
    """In a `closed` program a routine gets only the arguments that the program itself gives it."""
    analysis = _Analysis(program, footprints)
    for module in program.modules:
        analysis.block(module.block, None, Facts())
        analysis.run(module.finalization, Facts())
    seen: set[Routine | None] = {None}
    for routine in reversed(program.routines):  # Callers mostly come after what they call.
        seen.add(routine)
        indirect = routine.owner or routine in footprints.everything.named
        foreseen = closed and not indirect and footprints.callers[routine] <= seen
        analysis.routine(routine, foreseen=foreseen)


class _Analysis:
    def __init__(self, program: tree.Program, footprints: Footprints) -> None:
        self._program, self._footprints = program, footprints
        self.bounder = Bounder(program)
        self._jumps: dict[type, Facts | None] = {}  # At the Breaks and Continues of this loop.
        self._guessing = False

    def routine(self, routine: Routine, *, foreseen: bool) -> None:
        block = routine.block
        assert block
        given = self.bounder.passed.pop(routine, Facts()) if foreseen else Facts()
        self._program.is_closed |= bool(given)

        def call_of_itself(parameters: Facts) -> Facts | None:
            self.block(block, routine, parameters)
            return self.bounder.passed.pop(routine, None)

        if given and routine in self._footprints.callers[routine]:
            given = self._invariant(given, Facts(), call_of_itself)
        self.block(block, routine, given)

    def block(self, block: tree.Block, owner: Routine | None, facts: Facts) -> None:
        for variable in block.declared:
            if isinstance(variable, Variable) and variable.initial:
                self.bounder.mark(variable.initial, Facts())
            elif isinstance(variable, Variable) and (owner or not variable.bit):
                is_private = owner or len(self._program.modules) == 1
                facts.learn(
                    tree.VariableRef(block.span, variable.type, variable),
                    (0, 0) if is_private else None,
                )
        self.run(block.body, facts)

    def _invariant(self, entry: Facts, unchanging: Facts, round_: Round) -> Facts:
        """What holds at every start, if `entry` holds at the first."""
        if self._guessing or entry.keys() <= unchanging.keys():
            return unchanging
        self._guessing, passed = True, self.bounder.passed
        self.bounder.passed = {}  # What a guess would pass on is not to be kept.
        sure = joined([entry, round_(unchanging.fork())]) or Facts()
        sure.update(unchanging)
        # Most variables never go below where they start, or below 0, but only guessing shows it.
        guess = Facts(
            {
                each: (entry[each][0], high)
                for each, (_, high) in sure.items()
                if each not in unchanging
            }
        )
        guess.update(unchanging)
        while guess != sure and (after := round_(guess.fork())) is not None:
            fallen = [
                each for each in guess if each not in after or after[each][0] < guess[each][0]
            ]
            fallen = [each for each in fallen if guess[each] != sure[each]]
            if not fallen:
                break
            for each in fallen:
                natural = guess[each][0] > 0 and each in after and after[each][0] >= 0
                guess[each] = (0, sure[each][1]) if natural else sure[each]
        self._guessing, self.bounder.passed = False, passed
        return guess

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
            case tree.Break() | tree.Continue():
                self._jumps[type(node)] = joined([self._jumps.get(type(node)), facts])
                return None
            case tree.Goto() | tree.Exit():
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
        inside = self._footprints.loops[loop]
        for before in _evaluated_once(loop):
            self.bounder.mark(before, facts)
        if tree.Label in inside.jumps:
            facts.clear()
        facts.forget(calls=inside.of_calls(self._program))
        if isinstance(loop, tree.For):
            facts.learn(loop.variable, None)
        during, after = tallies.of(loop, inside, facts)
        unchanging = facts.fork()
        unchanging.forget(inside.written)
        unchanging.update(during)
        outer, self._jumps = self._jumps, {}
        start = self._invariant(facts, unchanging, lambda each: self._pass(loop, inside, each)[0])
        _, ended = self._pass(loop, inside, start.fork())
        ended = joined([start if ended is None else ended, self._jumps.get(tree.Break)]) or Facts()
        self._jumps = outer
        ended.update(after)
        return ended

    def _pass(
        self, loop: tree.Loop, inside: Footprint, facts: Facts
    ) -> tuple[Facts | None, Facts | None]:
        """The facts when it goes round again and, if its condition says more, when it ends."""
        match loop:
            case tree.While():
                entered, ended = self.bounder.split(loop.condition, facts)
                return self._body(loop.body, entered), ended
            case tree.Repeat():
                tested = self._body(loop.body, facts)
                ended, again = self.bounder.split(loop.condition, tested or Facts())
                return again, ended
            case tree.For():
                return self._for(loop, facts, inside), None
        return self._body([loop.store, *loop.body], facts), None

    def _body(self, statements: list[tree.Statement], facts: Facts) -> Facts | None:
        self._jumps = {}
        ended = self.run(statements, facts)
        return joined([ended, self._jumps.get(tree.Continue)])

    def _for(self, loop: tree.For, facts: Facts, inside: Footprint) -> Facts | None:
        self.bounder.mark(loop.variable, facts)
        if loop.meddled or not isinstance(loop.variable, tree.VariableRef):
            return self._body(loop.body, facts)
        counter = loop.variable.variable
        low, high = (loop.last, loop.first) if loop.downward else (loop.first, loop.last)
        assert low.bounds and high.bounds
        if isinstance(counter.type, types.Integer):
            facts[counter] = low.bounds[0], max(low.bounds[0], high.bounds[1])
        text = _string_measured_by(high)
        steady = (
            text
            and text not in inside.written
            and not inside.of_calls(self._program).may_write(text)
        )
        if text and steady and low.bounds[0] >= 1 and not tree.has_effects(low):
            self.bounder.walkers[counter] = text
        again = self._body(loop.body, facts)
        self.bounder.walkers.pop(counter, None)
        return again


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
