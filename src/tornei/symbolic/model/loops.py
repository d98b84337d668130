"""Follows a loop: by unrolling it, or by walking one pass that stands for all of them."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import count

from tornei.runtime.memory import Tracked
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.floats import Real
from tornei.symbolic.model.machine import ABSENT, Action, Cell, Ended, Junction, Machine, Path
from tornei.symbolic.model.sets import Members
from tornei.symbolic.model.text import Text
from tornei.symbolic.model.values import Choice, Value, blended, kind_of, lifted
from tornei.symbolic.terms.evaluation import Loop
from tornei.symbolic.terms.linear import add, scaled
from tornei.symbolic.terms.logic import and_, less, not_
from tornei.symbolic.terms.term import UNBOUNDED, Expr, Op, Term, bounds, charge, make
from tornei.symbolic.values import Inconclusive

FEW_PASSES = 16
_MOST_PASSES = 520  # Of those whose test depends on the input.
_MOST_CALLS = 70  # Of one routine within itself.
_TYPE_BOUNDS = sorted(
    {0, 1, *(end for bits in (7, 8, 15, 16, 31, 32) for end in (-(1 << bits), (1 << bits) - 1))}
)
TOO_LONG = "has a loop that may make too many passes to follow"


def repeat(
    machine: Machine, one_pass: Callable[[Junction], None], *, is_short: bool = False
) -> None:
    """Walk a loop, whose pass leaves it by a jump to the junction that it is given.

    A loop that `is_short` is known to end soon, and is always unrolled to its end.
    """

    def passes() -> None:
        slack, tests = machine.strategy.slack, count(1)
        while True:
            guard = machine.path.guard
            charge()
            one_pass(after)
            if is_short or machine.path.guard == guard:
                continue
            if machine.strategy.sums_up_loops:
                _Summary(machine, partial(one_pass, after)).make()
            if next(tests) > _MOST_PASSES:
                raise Inconclusive(f"{machine.place} {TOO_LONG}")
            if (slack := slack - (not machine.is_witnessed())) < 0:
                machine.leave_open(1, "has a loop whose end could not be shown", is_unrolling=True)
                raise Ended

    machine.meeting(after := Junction(), passes)


def count_up(
    machine: Machine, passes: Expr, body: Callable[[Expr, Junction], None], few: int = FEW_PASSES
) -> None:
    """Walk a loop that makes so many passes. Its body gets the number of each, from 0."""
    done = machine.new(0)

    def one_pass(after: Junction) -> None:
        machine.branch(not_(less(now := machine[done], passes)), partial(machine.jump, after))
        machine[done] = add(now, 1)
        body(now, after)

    repeat(machine, one_pass, is_short=bounds(passes)[1] <= few)
    machine.forget([done])


def nth(first: Expr, step: int, done: Expr) -> Expr:
    return add(first, scaled(step, done))


class Recursion:
    """Cuts off a recursion soon after the last sample has come back from it."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._active: list[object] = []
        self._unwitnessed = 0

    def call(self, routine: object, action: Action, *, is_ours: bool = False) -> Value:
        """Walk one call, unless the recursion has gone too deep.

        A routine that `is_ours` is a model of a built-in, which may nest where no sample goes.
        """
        machine, depth = self._machine, self._active.count(routine)
        is_recursive = depth > 0 and not is_ours
        is_blind = is_recursive and machine.path.guard != 1 and not machine.is_witnessed()
        if (depth > _MOST_CALLS and machine.path.guard != 1) or depth > 4 * _MOST_CALLS:
            raise Inconclusive(f"{machine.place} has a recursion that may go too deep to follow")
        if is_blind and self._unwitnessed >= machine.strategy.slack:
            machine.leave_open(1, "has a recursion whose end could not be shown", is_unrolling=True)
            raise Ended
        self._active.append(routine)
        self._unwitnessed += is_blind
        try:
            return action()
        finally:
            self._active.pop()
            self._unwitnessed -= is_blind


class _Summary:
    """Gives an unknown to each value that a pass changes, with bounds that every pass keeps."""

    def __init__(self, machine: Machine, one_pass: Action) -> None:
        self._machine, self._one_pass = machine, one_pass
        self._entry = Path(machine.path.guard, dict(machine.path.store))
        self._loop = Loop(and_(machine.path.guard, not_(machine.is_off)))
        self._loop.stopped_before = machine.stops
        self._first: dict[Term, Expr] = {}
        self._following: dict[Term, Expr] = {}
        self._has_widened = False

    def make(self) -> None:
        """Leave behind the paths that jump out of the last pass. No other path goes on."""
        machine, loop = self._machine, self._loop
        machine.loops.append(loop)
        undo = _checkpoint(machine)
        while True:
            machine.path = Path(self._entry.guard, dict(self._entry.store))
            self._following, self._has_widened = {}, False
            if goes_on := machine.attempt(self._one_pass):
                self._cover(machine.path.store)
            if not self._has_widened:
                break
            undo()
        loop.goes_on = and_(machine.path.guard, not_(machine.is_off)) if goes_on else 0
        loop.stopped_after, loop.variables = machine.stops, list(self._first)
        loop.first = list(self._first.values())
        loop.following = [self._following.get(own, own) for own in loop.variables]
        raise Ended

    def _cover(self, after: dict[Cell, Value]) -> None:
        store = self._entry.store
        for cell, new in after.items():
            if (old := store.get(cell, cell.initial)) is not new and old is not ABSENT:
                store[cell] = self._covering(old, new)

    def _covering(self, old: Value, new: Value) -> Value:
        # The members of a set are not blended, so one would stand for a term of an earlier pass.
        if kind_of(old) != kind_of(new) or isinstance(old, Choice) or _has_terms(new):
            raise Inconclusive(f"{self._machine.place} {TOO_LONG}")
        if texts.is_text(old):
            return self._covering_text(*texts.in_one_page(texts.as_text(old), texts.as_text(new)))
        covering = blended(old, new, self._covering_term, self._covering)
        if isinstance(covering, Real):
            covering = replace(covering, span=None)
            self._has_widened |= _traits(covering) != _traits(lifted(old))
        return covering

    def _covering_text(self, old: Text, new: Text) -> Text:
        def filled(text: Text, cells: int) -> Text:
            return replace(text, cells=(*text.cells, *[0] * (cells - len(text.cells))))

        is_growing = len(new.cells) > len(old.cells)
        covering: Text = filled(old, 255 * is_growing).blended(new, self._covering_term)
        if len(new.cells) > max(len(old.cells), 255) or bounds(covering.length)[1] > 255:
            raise Inconclusive(f"{self._machine.place} {TOO_LONG}")
        self._has_widened |= _traits(covering) != _traits(old)
        return filled(covering, bounds(covering.length)[1])

    def _covering_term(self, old: Expr, new: Expr) -> Expr:
        if old == new:
            return old
        is_real = isinstance(old, Term) and old.is_real
        (low, high), (least, most) = bounds(old), bounds(new)
        is_ours = isinstance(old, Term) and old in self._first
        if isinstance(old, Term) and is_ours and (is_real or (low <= least and most <= high)):
            self._following[old] = new
            return old
        self._has_widened = True
        if not is_real:
            low = low if low <= least else _type_bound(least, -1, is_ours)
            high = high if most <= high else _type_bound(most, 1, is_ours)
        name = self._loop, next(_serial)
        variable = make(Op.CARRIED, (), low, high, name, is_real=is_real)
        assert isinstance(variable, Term)
        self._first[variable] = self._first.pop(old) if isinstance(old, Term) and is_ours else old
        return variable


_serial = count()


def _has_terms(value: Value) -> bool:
    members = value.members if isinstance(value, Members) else ()
    return any(isinstance(member, Tracked | tuple) for _, member in members)


def _type_bound(bound: int, direction: int, is_again: bool) -> int:
    """Widen a bound to that of some type. One that has outgrown that too has no bound at all."""
    if bound in _TYPE_BOUNDS and (bound not in (0, 1) or is_again):
        return bound
    beyond = (
        end
        for end in _TYPE_BOUNDS[::direction]
        if end * direction >= max(bound * direction, 255 * direction, 0)
    )
    return direction * UNBOUNDED if is_again else next(beyond, direction * UNBOUNDED)


def _traits(value: Real | Text) -> tuple[object, ...]:
    if isinstance(value, Real):
        return value.span, value.precision, value.has_loose_zero
    return len(value.cells), value.is_ascii, value.has_slack


def _checkpoint(machine: Machine) -> Callable[[], None]:
    """Return the function that takes back all that a trial pass has done."""
    before = copy(machine)
    arrivals = (junction.arrivals for junction in machine.junctions)
    lists = [machine.gaps, machine.loops, machine.visits, *arrivals]
    lengths = list(map(len, lists))  # type: ignore[arg-type]

    def undo() -> None:
        machine.stops, machine.is_off = before.stops, before.is_off
        machine.last_words = before.last_words
        for entries, length in zip(lists, lengths, strict=True):
            del entries[length:]  # type: ignore[attr-defined]

    return undo
