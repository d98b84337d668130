"""Computes the bounds of expressions from what is known about their variables."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any, NamedTuple

from tornei.analysis import accesses, intervals, wraps
from tornei.analysis.facts import Facts, array_of, joined
from tornei.ir import folding, tree, types
from tornei.ir.symbols import Mode, Routine, Variable
from tornei.ir.tree import Conversion, Expression, Fit
from tornei.ir.types import Bounds, within
from tornei.runtime.characters import LONGEST_STRING

_ANY_CHARACTER = (0, 0x10FFFF)  # One that the code page lacks has a code above 255.


class StringLimit(NamedTuple):
    """A counter is at most `Length(text) + offset`."""

    text: Variable
    offset: int


def with_offset(value: Expression) -> tuple[Expression, int]:
    """Split a marked value into an `x` and a constant `k`, such that it is exactly `x + k`."""
    match value:
        case tree.Narrow(fit=Fit.EXACT):
            return with_offset(value.operand)
        case tree.IntegerChain(steps=[tree.IntegerStep(operator="+" | "-", fit=Fit.EXACT) as step]):
            if isinstance(step.operand, tree.Literal):
                rest, offset = with_offset(value.first)
                sign = 1 if step.operator == "+" else -1
                return rest, offset + sign * folding.number_of(step.operand)
    return value, 0


def of_type(type_: types.Type) -> Bounds | None:
    match type_:
        case types.Char():
            return _ANY_CHARACTER
        case types.Ordinal():
            return type_.storable
        case types.String():
            return 0, type_.capacity or LONGEST_STRING
    return None


class BoundsEvaluator:
    """Marks expressions in the order of their evaluation, and keeps the facts up to date."""

    def __init__(self, program: tree.Program, *, optimize: bool) -> None:
        self._program, self._optimize = program, optimize
        self._current: Bounds | None = None  # Of the target of the assignment in hand.
        self._deferred: set[Expression] = set()  # Subscripts that a run may pass over.
        self._declared: dict[tree.Node, Any] = {}  # Marks as the checker made them, for each pass.
        self.passed: dict[Routine, Facts] = {}  # What holds at each of its calls so far.
        self.string_indices: dict[Variable | None, StringLimit] = {}  # By counter.

    def mark(self, node: Expression, facts: Facts) -> Bounds | None:
        node.bounds = self._bounds(node, facts) or of_type(node.type)
        return node.bounds

    def number(self, node: Expression, facts: Facts) -> Bounds:
        bounds = self.mark(node, facts)
        assert bounds
        return bounds

    def assignment(self, node: tree.Assign, facts: Facts) -> None:
        """Mark an assignment in the order in which it runs.

        A subscript proves that its index is in bounds only after it has been evaluated.
        """
        target, value = node.target, node.value
        deferrable = self._declared.setdefault(node, node.deferred)
        self._deferred.update(deferrable)
        if isinstance(target, tree.VariableRef) or tree.uses_current(value):
            self._current = self.mark(target, facts)
            self.mark(value, facts)
        elif isinstance(target, tree.Character) or tree.has_effects(node):
            with _unchecked(facts) as trial:
                self.mark(target, trial)
            self.mark(value, facts)
        else:
            self.mark(value, facts)
            self.mark(target, facts)
        facts.store(target, value.bounds)
        node.deferred = [*filter(_may_be_outside, deferrable)]
        if node.deferred and (variable := tree.variable_of(target)):
            variable.may_hold_error = True

    def _bounds(self, node: Expression, facts: Facts) -> Bounds | None:
        match node:
            case tree.VariableRef():
                is_known = self._optimize and not node.variable.only_indexed
                return facts.get(node.variable) if is_known else None
            case tree.Literal():
                return _of_literal(node)
            case tree.IntegerChain():
                return self._chain(node, facts)
            case tree.Narrow():
                return self._narrow(node, facts)
            case tree.Convert():
                return _of_conversion(node, self.mark(node.operand, facts))
            case tree.Unary():
                return _of_unary(node, self.mark(node.operand, facts))
            case tree.AddressOf() | tree.SetOf():  # Their subscripts may go unchecked.
                with _unchecked(facts) as trial:
                    self.parts(node, trial)
                return None
            case tree.LibraryCall() if any(isinstance(a, tree.Update) for a in node.arguments):
                self._in_any_order(node.arguments, facts)
                return None
            case tree.Current():
                return self._current
            case tree.Logical():
                after = joined(self.split(node, facts))
                facts.clear()
                facts.update(after or ())
                return None
        self.parts(node, facts)
        bounds = self._after_parts(node, facts)
        if isinstance(node, tree.Subscript) and not node.checked:
            is_behind_pointer = isinstance(tree.whole_of(node), tree.Target)  # It may be shorter.
            self._program.may_stray |= is_behind_pointer or _may_be_outside(node)
        return bounds

    def parts(self, node: tree.Node, facts: Facts) -> None:
        outer = self._current
        self._current = None if isinstance(node, tree.Update) else outer
        for child in tree.children(node):
            if isinstance(child, Expression):
                self.mark(child, facts)
            else:
                self.parts(child, facts)
        self._current = outer

    def _in_any_order(self, arguments: list[Expression], facts: Facts) -> None:
        """Mark a built-in's arguments, of which a var parameter's index may be evaluated first."""
        facts.forget(calls=accesses.of(*arguments).of_calls(self._program))
        for argument in arguments:
            with _unchecked(facts) as trial:
                self.mark(argument, trial)

    def _after_parts(self, node: Expression, facts: Facts) -> Bounds | None:
        match node:
            case tree.Call():
                self._note_call(node, facts)
                facts.forget(calls=self._program.effects_of(node))
            case _ if not self._optimize:
                pass
            case tree.Element(array=Expression(type=types.Array() as array)) if array.length > 1:
                self._note_subscript(node, array.index.bounds, facts)
                if isinstance(node.type, types.Integer) and (variable := array_of(node)):
                    return facts.get(variable)
            case tree.Comparison(operator="=" | "<>", left=tree.IntegerChain(steps=[*_, last])):
                last.signs_matter = not (last.operator == "mod" and _is_zero(node.right))
            case tree.Spelled(value=Expression(type=types.Integer()), width=None):
                return 1, len(str(types.INT64.low))
            case tree.Update():
                facts.learn(tree.variable_of(node.target), None)
            case tree.Character(string=tree.VariableRef(variable=text)):
                node.inside = self._is_inside(node.index, text)
            case tree.Concatenation():
                return 0, sum(_length(part)[1] for part in node.parts)
            case tree.LibraryCall(name="Random", arguments=[Expression(bounds=(low, high))]):
                return (0, max(high - 1, 0)) if low >= 0 else None
        return None

    def _is_inside(self, index: Expression, text: Variable) -> bool:
        counter, offset = with_offset(index)
        limit = self.string_indices.get(tree.variable_of(counter))
        is_below_end = limit is not None and limit.text is text and limit.offset + offset <= 0
        return is_below_end and index.bounds is not None and index.bounds[0] >= 1

    def _note_subscript(self, element: tree.Element, allowed: Bounds, facts: Facts) -> None:
        index = element.index
        wraps.drop_wrap_of_index(index, allowed)
        if element not in self._deferred and index.bounds:
            facts.learn(tree.variable_of(index), intervals.overlap(index.bounds, allowed))

    def _note_call(self, call: tree.Call, facts: Facts) -> None:
        """Note what a routine is given: its arguments, and the globals that it reads."""
        if not isinstance(call.callee, tree.RoutineRef):
            return
        routine = call.callee.routine
        read = filter(routine.effects.may_read, facts)
        given = Facts({variable: facts[variable] for variable in read if not variable.owner})
        for parameter, argument in tree.bound_arguments(call):
            if parameter.mode is not Mode.VAR:
                given.learn(parameter, argument.bounds)
        self.passed[routine] = given.shared_with(self.passed.get(routine, given))

    def _chain(self, chain: tree.IntegerChain, facts: Facts) -> Bounds:
        for step in chain.steps:
            step.fit = self._declared.setdefault(step, step.fit)
        bounds = self._operand(chain.first, chain.steps[0], facts)
        for step, following in zip_longest(chain.steps, chain.steps[1:]):
            step.left_bounds = bounds
            step.bounds = intervals.of_step(step, bounds, self._operand(step.operand, step, facts))
            if self._optimize and following and wraps.wraps_for(following, step):
                step.fit = Fit.EXACT
            step.fit, bounds = wraps.fitted(step.fit, step.bounds, step.type)
        return bounds

    def _operand(self, operand: Expression, step: tree.IntegerStep, facts: Facts) -> Bounds:
        bounds = self.number(operand, facts)
        if not self._optimize or not isinstance(operand, tree.IntegerChain):
            return bounds
        return wraps.unwrapped(operand) if wraps.wraps_for(step, operand.steps[-1]) else bounds

    def _narrow(self, node: tree.Narrow, facts: Facts) -> Bounds:
        assert isinstance(node.type, types.Ordinal)
        node.fit = self._declared.setdefault(node, node.fit)
        bounds = self.number(node.operand, facts)
        if self._optimize and node.fit is Fit.WRAP and isinstance(node.operand, tree.IntegerChain):
            bounds = wraps.leave_wrapping_to(node, node.operand)
        node.fit, bounds = wraps.fitted(node.fit, bounds, node.type)
        return bounds

    def split(self, test: Expression, facts: Facts) -> tuple[Facts, Facts]:
        """Mark a condition, and return the facts that hold if it is true and if it is false."""
        if isinstance(test, tree.Unary) and test.operator == "not":
            when_true, when_false = self.split(test.operand, facts)
            return when_false, when_true
        if isinstance(test, tree.Logical):
            return self._split_chain(test, facts)
        self.mark(test, facts)
        outcomes = facts.fork(), facts.fork()
        if isinstance(test, tree.Comparison) and _only_compares_integers(test):
            outcomes[0].learn_that(test.left, test.operator, test.right)
            outcomes[1].learn_that(test.left, intervals.NEGATED[test.operator], test.right)
        return outcomes

    def _split_chain(self, chain: tree.Logical, facts: Facts) -> tuple[Facts, Facts]:
        facts = facts.fork()
        if chain.complete:
            self.parts(chain, facts)
            return facts, facts.fork()
        deferrable = self._declared.setdefault(chain, chain.deferred)
        self._deferred.update(*deferrable.values())
        chain.deferred, stops = {}, []
        for position, operand in enumerate(chain.operands):
            outcomes = self.split(operand, facts)
            going_on, stopping = outcomes if chain.operator == "and" else reversed(outcomes)
            stops.append(stopping)
            if doubtful := [*filter(_may_be_outside, deferrable.get(position, []))]:
                chain.deferred[position] = doubtful
                going_on = going_on.shared_with(facts)  # The operand may have been passed over.
            facts = going_on
        decided = joined(stops) or Facts()
        return (facts, decided) if chain.operator == "and" else (decided, facts)


def _only_compares_integers(test: tree.Comparison) -> bool:
    return isinstance(test.left.type, types.Integer) and not tree.has_effects(test)


def _is_zero(value: Expression) -> bool:
    return isinstance(value, tree.Literal) and value.value == 0


@contextmanager
def _unchecked(facts: Facts) -> Iterator[Facts]:
    """Yield a copy of the facts to mark with.

    What the copy forgets, `facts` forgets too, but what it learns is dropped.
    """
    yield (trial := facts.fork())
    facts.forget(facts.keys() - trial.keys())


def _may_be_outside(read: tree.Subscript) -> bool:
    assert read.index.bounds
    if isinstance(read, tree.Character):
        capacity = read.string.type.capacity if isinstance(read.string.type, types.String) else None
        return not read.inside and not (capacity and within(read.index.bounds, (0, capacity)))
    array = read.array.type
    return not (isinstance(array, types.Array) and within(read.index.bounds, array.index.bounds))


def _of_literal(literal: tree.Literal) -> Bounds | None:
    if isinstance(literal.type, types.Ordinal):
        return (folding.number_of(literal),) * 2
    return (len(literal.value),) * 2 if isinstance(literal.type, types.String) else None


def _length(text: Expression) -> Bounds:
    return text.bounds if isinstance(text.type, types.String) and text.bounds else (1, 1)


def _of_conversion(node: tree.Convert, operand: Bounds | None) -> Bounds | None:
    if isinstance(node.type, types.String) and node.how in (Conversion.SAME, Conversion.CUT):
        least, most = _length(node.operand)
        return min(least, 1), min(most, node.type.capacity or LONGEST_STRING)
    if node.how is Conversion.ORD and isinstance(node.operand.type, types.Char):
        return intervals.overlap(operand or _ANY_CHARACTER, _ANY_CHARACTER)
    if node.how is Conversion.ORD and isinstance(node.operand, tree.Comparison | tree.Logical):
        return 0, 1
    return operand if node.how in (Conversion.SAME, Conversion.ORD, Conversion.CHR) else None


def _of_unary(node: tree.Unary, operand: Bounds | None) -> Bounds | None:
    if node.operator == "length":
        return _length(node.operand) if operand else (0, LONGEST_STRING)
    if operand and isinstance(node.type, types.Integer):
        return intervals.of_unary(node.operator, operand)
    return None
