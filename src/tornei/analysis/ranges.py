"""Range analysis finds the wraps and checks that can never act, so that no emitter writes them.

It follows the statements in order, and marks what it meets. For a loop or a recursive routine it
first goes round a few times to find what holds each time; the marks of the last pass are kept.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce

from tornei.analysis import accesses, intervals
from tornei.analysis.accesses import ProgramAccesses
from tornei.analysis.bounds import BoundsEvaluator, StringLimit, with_offset
from tornei.analysis.call_graph import CallGraph
from tornei.analysis.facts import Facts, joined
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Routine, Storage

Iteration = Callable[[Facts], Facts | None]  # From the facts at one start to those at the next.

_MOST_ITERATIONS = 8
# The rounds of nested searches multiply. So they go three deep, and then two, only for so many
# statements.
_MOST_NESTED_TRIALS = 500, 5_000


def mark(
    program: tree.Program,
    accessed: ProgramAccesses,
    graph: CallGraph,
    *,
    closed: bool,
    optimize: bool,
) -> None:
    if closed:
        _choose_arrays(program, accessed)
    evaluator = BoundsEvaluator(program, optimize=optimize)
    analysis = _RangeAnalysis(program, accessed, evaluator, closed=closed)
    for module in program.modules:
        analysis.block(module.block, None, Facts())
        analysis.run(module.finalization, Facts())
    seen: set[Routine | None] = {None}
    for routine in reversed(program.routines):  # Callers mostly come after what they call.
        seen.add(routine)
        indirect = routine.owner or routine in graph.indirect
        has_known_callers = closed and not indirect and graph.callers(routine) <= seen
        analysis.routine(routine, has_known_callers=has_known_callers)


def _choose_arrays(program: tree.Program, accessed: ProgramAccesses) -> None:
    """Mark the arrays whose elements can be followed, since only assignments change them."""
    for variable in accessed.everything.read - accessed.used_otherwise:
        is_declared = variable.mode in (Mode.DECLARED, Mode.STATIC)
        variable.only_indexed = is_declared and _is_array_of_integers(variable.type)
        program.is_closed |= variable.only_indexed


def _is_array_of_integers(type_: types.Type) -> bool:
    if not isinstance(type_, types.Array):
        return False
    return isinstance(type_.element, types.Integer) or _is_array_of_integers(type_.element)


class _RangeAnalysis:
    def __init__(
        self,
        program: tree.Program,
        accessed: ProgramAccesses,
        evaluator: BoundsEvaluator,
        *,
        closed: bool,
    ) -> None:
        self._is_closed = closed
        self._program, self._accessed, self._evaluator = program, accessed, evaluator
        self._jumps: dict[type, Facts | None] = {}  # At the Breaks and Continues of this loop.
        self._searches = 0  # For invariants, one inside another.
        self._nested_trials = 0

    def routine(self, routine: Routine, *, has_known_callers: bool) -> None:
        block = routine.block
        assert block
        given = self._evaluator.passed.pop(routine, Facts()) if has_known_callers else Facts()
        self._program.is_closed |= bool(given)

        def call_of_itself(parameters: Facts) -> Facts | None:
            self.block(block, routine, parameters)
            return self._evaluator.passed.pop(routine, None)

        if given and routine.calls_itself:
            given = self._invariant(given, Facts(), call_of_itself)
        self.block(block, routine, given)

    def block(self, block: tree.Block, owner: Routine | None, facts: Facts) -> None:
        is_alone = len(self._program.modules) == 1  # Or a unit may have set a global by now.
        for variable in block.variables:
            if variable.initial:
                self._evaluator.mark(variable.initial, Facts())
            elif owner or (is_alone and not variable.bit):
                facts.learn(variable, (0, 0))
        if self._is_closed and is_alone and not owner:
            for variable in block.variables:
                facts.learn(variable, _first_bounds(variable.initial))
            self._program.is_closed |= any(known.initial or known.bit for known in facts)
        self.run(block.body, facts)

    def _invariant(self, entry: Facts, unchanging: Facts, iteration: Iteration) -> Facts:
        """Return the facts that hold before every iteration, if `entry` holds at the first."""
        deepest = 1 + sum(self._nested_trials < most for most in _MOST_NESTED_TRIALS)
        if self._searches >= deepest or entry.keys() <= unchanging.keys():
            return unchanging
        passed, self._evaluator.passed = self._evaluator.passed, {}  # A trial's are not to be kept.
        self._searches += 1
        found = _fixed_point(entry, unchanging, iteration)
        self._searches -= 1
        self._evaluator.passed = passed
        return found

    def run(self, statements: list[tree.Statement], start: Facts) -> Facts | None:
        """Mark statements, and return the facts after them, or None if control never gets there."""
        facts: Facts | None = start
        self._nested_trials += len(statements) if self._searches > 1 else 0
        for statement in statements:
            facts = self._statement(statement, Facts() if facts is None else facts)
        return facts

    def _statement(self, node: tree.Statement, facts: Facts) -> Facts | None:
        match node:
            case tree.Assign():
                self._evaluator.assignment(node, facts)
            case tree.If():
                return self._if(node, facts)
            case tree.Case():
                self._evaluator.mark(node.selector, facts)
                return joined([self.run(body, facts.fork()) for body in tree.bodies(node)])
            case tree.While() | tree.Repeat() | tree.For() | tree.ForIn():
                return self._loop(node, facts)
            case tree.With():
                self._evaluator.mark(node.record, facts)
                return self.run(node.body, facts)
            case tree.Try():
                return self._try(node, facts)
            case tree.Label():
                return Facts()
            case tree.Break() | tree.Continue():
                self._jumps[type(node)] = joined([self._jumps.get(type(node)), facts])
                return None
            case tree.Goto() | tree.Escape() | tree.Exit():
                return None
            case _:
                self._simple(node, facts)
        return facts

    def _simple(self, node: tree.Statement, facts: Facts) -> None:
        for child in tree.children(node):
            if isinstance(child, tree.Assign):  # It may be a pause, which stores nothing.
                self._evaluator.assignment(child, facts.fork())
                store = accesses.of(child)
                facts.forget(store.written, store.of_calls(self._program))
            elif isinstance(child, tree.Expression):
                self._evaluator.mark(child, facts)

    def _try(self, node: tree.Try, facts: Facts) -> Facts:
        """The body may stop anywhere, so nothing is known after it, nor where it jumps to."""
        self.run(node.body, facts)
        for handler in node.handlers:
            self.run([*handler.stores, *handler.body], Facts())
        self.run(node.closing, Facts())
        self._jumps = {jump: Facts() for jump in self._jumps}
        return Facts()

    def _if(self, node: tree.If, facts: Facts) -> Facts | None:
        after: Facts | None = None
        for branch in node.branches:
            taken, facts = self._evaluator.split(branch.condition, facts)
            after = joined([after, self.run(branch.body, taken)])
        return joined([after, self.run(node.otherwise, facts)])

    def _loop(self, loop: tree.Loop, facts: Facts) -> Facts:
        inside = self._accessed.loops[loop]
        for before in tree.evaluated_once(loop):
            self._evaluator.mark(before, facts)
        if tree.Label in inside.jumps:
            facts.clear()
        facts.forget(calls=inside.of_calls(self._program))
        if isinstance(loop, tree.For):
            facts.learn(tree.variable_of(loop.variable), None)
        unchanging = facts.fork()
        unchanging.forget(inside.written)
        outer, self._jumps = self._jumps, {}
        start = self._invariant(facts, unchanging, lambda start: self._pass(loop, start)[0])
        _, ended = self._pass(loop, start.fork())
        ended = joined([start if ended is None else ended, self._jumps.get(tree.Break)]) or Facts()
        self._jumps = outer
        return ended

    def _pass(self, loop: tree.Loop, facts: Facts) -> tuple[Facts | None, Facts | None]:
        """Mark one pass of a loop, and return the facts when it repeats and when it ends.

        The second is None unless the loop's condition adds something.
        """
        match loop:
            case tree.While():
                entered, ended = self._evaluator.split(loop.condition, facts)
                return self._body(loop.body, entered), ended
            case tree.Repeat():
                tested = self._body(loop.body, facts)
                ended, again = self._evaluator.split(loop.condition, tested or Facts())
                return again, ended
            case tree.For():
                return self._for(loop, facts), None
        return self._body([loop.store, *loop.body], facts), None

    def _body(self, statements: list[tree.Statement], facts: Facts) -> Facts | None:
        self._jumps = {}
        ended = self.run(statements, facts)
        return joined([ended, self._jumps.get(tree.Continue)])

    def _for(self, loop: tree.For, facts: Facts) -> Facts | None:
        self._evaluator.mark(loop.variable, facts)
        if loop.counter_may_change or not (counter := tree.variable_of(loop.variable)):
            return self._body(loop.body, facts)
        low, high = loop.ends
        assert low.bounds and high.bounds
        if isinstance(counter.type, types.Integer):
            facts[counter] = low.bounds[0], max(low.bounds[0], high.bounds[1])
        if limit := _string_limit(self._program, loop):
            self._evaluator.string_indices[counter] = limit
        again = self._body(loop.body, facts)
        self._evaluator.string_indices.pop(counter, None)
        return again


def _first_bounds(initial: tree.Expression | None) -> types.Bounds | None:
    """Return the bounds of a variable's first value, or of all the elements of that."""
    if not isinstance(initial, tree.Aggregate):
        return initial.bounds if initial else (0, 0)
    parts = [*filter(None, map(_first_bounds, initial.parts))]
    return reduce(intervals.union, parts) if parts and len(parts) == len(initial.parts) else None


def _string_limit(program: tree.Program, loop: tree.For) -> StringLimit | None:
    """Return the limit of `for i := 1 to Length(s) - 1`, if the loop leaves s alone."""
    match with_offset(loop.ends[1]):
        case tree.Unary(operator="length", operand=tree.VariableRef(variable=text)), offset:
            is_plain = isinstance(text.type, types.String) and text.storage is Storage.PLAIN
            if is_plain and not program.may_change[loop](text):
                return StringLimit(text, offset)
    return None


def _fixed_point(entry: Facts, unchanging: Facts, iteration: Iteration) -> Facts:
    """Loosen the facts until a round keeps them, and then see how much better it leaves them."""
    assumed = Facts(entry | unchanging)
    for rounds in range(_MOST_ITERATIONS):
        reached = Facts((joined([entry, iteration(assumed.fork())]) or {}) | unchanging)
        if (looser := assumed.widened_by(reached, is_early=rounds < 2)) == assumed:
            return reached
        assumed = looser
    return unchanging
