"""Range analysis: which wraps and checks can never act, so that no emitter need spell them.

It follows the statements in order, and marks what it meets. For a loop or a recursive routine it
first tries a few guesses at what holds each time round; the marks of the last pass are kept.
"""

from __future__ import annotations

from collections.abc import Callable

from tornei.semantics import tree, types
from tornei.semantics.analysis import footprints, tallies
from tornei.semantics.analysis.bounds import Bounder
from tornei.semantics.analysis.facts import Facts, joined
from tornei.semantics.analysis.footprints import Footprint, Survey
from tornei.semantics.symbols import Routine, Storage, Variable

Round = Callable[[Facts], Facts | None]  # From the facts at one start to those at the next.


def mark(program: tree.Program, survey: Survey, *, closed: bool) -> None:
    analysis = _Analysis(program, survey)
    for module in program.modules:
        analysis.block(module.block, None, Facts())
        analysis.run(module.finalization, Facts())
    seen: set[Routine | None] = {None}
    for routine in reversed(program.routines):  # Callers mostly come after what they call.
        seen.add(routine)
        indirect = routine.owner or routine in survey.everything.named
        foreseen = closed and not indirect and survey.callers[routine] <= seen
        analysis.routine(routine, foreseen=foreseen)


class _Analysis:
    def __init__(self, program: tree.Program, survey: Survey) -> None:
        self._program, self._survey = program, survey
        self._bounder = Bounder(program)
        self._jumps: dict[type, Facts | None] = {}  # At the Breaks and Continues of this loop.
        self._guessing = False

    def routine(self, routine: Routine, *, foreseen: bool) -> None:
        block = routine.block
        assert block
        given = self._bounder.passed.pop(routine, Facts()) if foreseen else Facts()
        self._program.is_closed |= bool(given)

        def call_of_itself(parameters: Facts) -> Facts | None:
            self.block(block, routine, parameters)
            return self._bounder.passed.pop(routine, None)

        if given and routine in self._survey.callers[routine]:
            given = self._invariant(given, Facts(), call_of_itself)
        self.block(block, routine, given)

    def block(self, block: tree.Block, owner: Routine | None, facts: Facts) -> None:
        is_alone = len(self._program.modules) == 1  # Or a unit may have set a global by now.
        for variable in block.variables:
            if variable.initial:
                self._bounder.mark(variable.initial, Facts())
            elif owner or (is_alone and not variable.bit):
                facts.learn(variable, (0, 0))
        self.run(block.body, facts)

    def _invariant(self, entry: Facts, unchanging: Facts, round_: Round) -> Facts:
        """What holds at every start, if `entry` holds at the first."""
        if self._guessing or entry.keys() <= unchanging.keys():
            return unchanging
        self._guessing, passed = True, self._bounder.passed
        self._bounder.passed = {}  # What a guess would pass on is not to be kept.
        found = _guessed(entry, unchanging, round_)
        self._guessing, self._bounder.passed = False, passed
        return found

    def run(self, statements: list[tree.Statement], start: Facts) -> Facts | None:
        """The facts after `statements`, or None if control never leaves by their end."""
        facts: Facts | None = start
        for statement in statements:
            facts = self._statement(statement, Facts() if facts is None else facts)
        return facts

    def _statement(self, node: tree.Statement, facts: Facts) -> Facts | None:
        match node:
            case tree.Assign():
                self._bounder.assignment(node, facts)
            case tree.If():
                return self._if(node, facts)
            case tree.Case():
                self._bounder.mark(node.selector, facts)
                return joined([self.run(body, facts.fork()) for body in tree.bodies(node)])
            case tree.While() | tree.Repeat() | tree.For() | tree.ForIn():
                return self._loop(node, facts)
            case tree.With():
                self._bounder.mark(node.record, facts)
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
            if isinstance(child, tree.Assign):  # It may be a pause, which stores nothing.
                self._bounder.assignment(child, facts.fork())
                store = footprints.of(child)
                facts.forget(store.written, store.of_calls(self._program))
            elif isinstance(child, tree.Expression):
                self._bounder.mark(child, facts)

    def _if(self, node: tree.If, facts: Facts) -> Facts | None:
        after: Facts | None = None
        for branch in node.branches:
            taken, facts = self._bounder.split(branch.condition, facts)
            after = joined([after, self.run(branch.body, taken)])
        return joined([after, self.run(node.otherwise, facts)])

    def _loop(self, loop: tree.Loop, facts: Facts) -> Facts:
        inside = self._survey.loops[loop]
        for before in tree.evaluated_once(loop):
            self._bounder.mark(before, facts)
        if tree.Label in inside.jumps:
            facts.clear()
        facts.forget(calls=inside.of_calls(self._program))
        if isinstance(loop, tree.For):
            facts.learn(tree.variable_of(loop.variable), None)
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
                entered, ended = self._bounder.split(loop.condition, facts)
                return self._body(loop.body, entered), ended
            case tree.Repeat():
                tested = self._body(loop.body, facts)
                ended, again = self._bounder.split(loop.condition, tested or Facts())
                return again, ended
            case tree.For():
                return self._for(loop, facts, inside), None
        return self._body([loop.store, *loop.body], facts), None

    def _body(self, statements: list[tree.Statement], facts: Facts) -> Facts | None:
        self._jumps = {}
        ended = self.run(statements, facts)
        return joined([ended, self._jumps.get(tree.Continue)])

    def _for(self, loop: tree.For, facts: Facts, inside: Footprint) -> Facts | None:
        self._bounder.mark(loop.variable, facts)
        if loop.meddled or not (counter := tree.variable_of(loop.variable)):
            return self._body(loop.body, facts)
        low, high = loop.ends
        assert low.bounds and high.bounds
        if isinstance(counter.type, types.Integer):
            facts[counter] = low.bounds[0], max(low.bounds[0], high.bounds[1])
        if text := self._string_walked_by(loop, inside):
            self._bounder.walkers[counter] = text
        again = self._body(loop.body, facts)
        self._bounder.walkers.pop(counter, None)
        return again

    def _string_walked_by(self, loop: tree.For, inside: Footprint) -> Variable | None:
        """The `s` of `for i := 1 to Length(s)`, if nothing changes it meanwhile."""
        low, high = loop.ends
        text = _string_measured_by(high)
        if not text or not low.bounds or low.bounds[0] < 1 or tree.has_effects(low):
            return None
        changes = text in inside.written or inside.of_calls(self._program).may_write(text)
        return None if changes else text


def _guessed(entry: Facts, unchanging: Facts, round_: Round) -> Facts:
    """Most variables never go below where they start, or below 0, but only guessing shows it."""
    sure = joined([entry, round_(unchanging.fork())]) or Facts()
    hopes = {each: (entry[each][0], high) for each, (_, high) in sure.items()}
    guess, sure = Facts(hopes | unchanging), Facts(sure | unchanging)
    while guess != sure and (after := round_(guess.fork())) is not None:
        unproved = (each for each in guess if guess[each] != sure[each])
        fallen = [each for each in unproved if each not in after or after[each][0] < guess[each][0]]
        if not fallen:
            break
        for each in fallen:
            natural = guess[each][0] > 0 and each in after and after[each][0] >= 0
            guess[each] = (0, sure[each][1]) if natural else sure[each]
    return guess


def _string_measured_by(limit: tree.Expression) -> Variable | None:
    match limit:
        case tree.Narrow(fit=tree.Fit.EXACT):
            return _string_measured_by(limit.operand)
        case tree.Unary(operator="length", operand=tree.VariableRef(variable=text)):
            return text if text.storage is Storage.PLAIN else None
    return None
