"""Shows that the loops of two sides run in step, and which of their variables then stay equal.

This is van Eijk's method. All the variables of a pair of loops are first taken to be equal, but for
a constant. Trial values then part them into classes, until the classes can be proved to hold at the
start and after any pass.
"""

from collections.abc import Callable, Hashable, Iterator
from random import Random

from tornei.symbolic.deciders.turns import Answer, Example
from tornei.symbolic.terms import reals
from tornei.symbolic.terms.evaluation import Loop, Point, Substitution
from tornei.symbolic.terms.linear import Linear, add, subtract
from tornei.symbolic.terms.logic import all_of, and_, any_of, equal, implies, not_, or_
from tornei.symbolic.terms.term import Expr, Term, unknown

_TRIALS = 24
_MOST_ROUNDS = 8


class Induction:
    def __init__(self, pairs: list[tuple[Loop, Loop]], premise: Expr, skips_errors: bool) -> None:
        """Start from the guess that all the variables of each pair of loops are equal.

        With `skips_errors`, nothing is asked of an input on which the first side stops.
        """
        self._pairs, self._premise, self._skips_errors = pairs, premise, skips_errors
        self._loops = [loop for pair in pairs for loop in pair]
        self._first: dict[Term, Expr] = {}
        self._following: dict[Term, Expr] = {}
        for loop in self._loops:
            self._first.update(zip(loop.variables, loop.first, strict=True))
            self._following.update(zip(loop.variables, loop.following, strict=True))
        self._classes = [
            [own for own in ours.variables + theirs.variables if own.is_real == is_real]
            for ours, theirs in pairs
            for is_real in (False, True)
        ]
        self._random = Random(0)
        self._unify()

    def holds(self, decide: Callable[[Expr], Answer | Example]) -> bool:
        """Refine the classes until they are an invariant, and tell whether they became one."""
        for _ in range(_TRIALS):
            self._refine({})
        for _ in range(_MOST_ROUNDS):
            answer = decide(self._breach())
            if not isinstance(answer, dict) or not self._refine(answer):
                return answer is Answer.NEVER
        return False

    def after_the_loops(self, goal: Expr) -> Expr:
        """Restate a goal with what is known once each loop has ended."""
        ended = (implies(loop.is_entered, not_(loop.goes_on)) for loop in self._loops)
        return self._unified(and_(goal, *ended))

    def _offset(self, variable: Term) -> int:
        """Return the constant part of a variable's first value, by which it may lead its class."""
        return 0 if variable.is_real else Linear.of((1, self._first[variable])).constant

    def _unify(self) -> None:
        """Give each class one unknown, which has the bounds of its first member."""
        replacements: dict[Term, Expr] = {}
        for leader, *others in filter(None, self._classes):
            name = "carried", leader.number
            shared = (
                reals.unknown(name) if leader.is_real else unknown(name, leader.low, leader.high)
            )
            for member in (leader, *others):
                offset = self._offset(member) - self._offset(leader)
                replacements[member] = add(shared, offset) if offset else shared
        self._unified = Substitution(replacements)

    def _refine(self, example: Example) -> bool:
        """Part the variables that differ on these values, with random ones for those left out."""
        point = Point(dict(example), lambda term: _drawn(term, self._random))
        classes: dict[Hashable, list[Term]] = {}
        for number, members in enumerate(self._classes):
            for member in members:
                loop = members[0].data[0]
                moments = (loop.is_entered, self._first), (loop.goes_on, self._following)
                values = (
                    repr(point[self._unified(self._level(member, moment))])
                    for is_reached, moment in moments
                    if point[self._unified(and_(self._premise, is_reached))]
                )
                classes.setdefault((number, *values), []).append(member)
        if len(classes) == len(list(filter(None, self._classes))):
            return False
        self._classes = list(classes.values())
        self._unify()
        return True

    def _level(self, variable: Term, moment: dict[Term, Expr]) -> Expr:
        """Return a variable's value less its offset, which is the same throughout its class."""
        offset = self._offset(variable)
        return subtract(moment[variable], offset) if offset else moment[variable]

    def _breach(self) -> Expr:
        """Return the condition under which the base case or the step of the induction fails."""
        return self._unified(and_(self._premise, any_of(self._breaches())))

    def _breaches(self) -> Iterator[Expr]:
        for ours, theirs in self._pairs:
            classes = [some for some in self._classes if some and some[0].data[0] in (ours, theirs)]
            for stopped, reached, is_also_reached, moment in (
                (ours.stopped_before, ours.is_entered, theirs.is_entered, self._first),
                (ours.stopped_after, ours.goes_on, theirs.goes_on, self._following),
            ):
                alike = all_of(
                    self._same(self._level(some[0], moment), self._level(member, moment))
                    for some in classes
                    for member in some[1:]
                )
                reached, is_also_reached = self._unified(reached), self._unified(is_also_reached)
                apart = or_(not_(equal(reached, is_also_reached)), and_(reached, not_(alike)))
                yield and_(not_(stopped) if self._skips_errors else 1, apart)

    def _same(self, a: Expr, b: Expr) -> Expr:
        a, b = self._unified(a), self._unified(b)
        return reals.identical(a, b) if isinstance(a, Term) and a.is_real else equal(a, b)


def _drawn(term: Term, random: Random) -> float:
    if term.is_real:
        return random.uniform(0, 4)
    centre, reach = min(max(0, term.low), term.high), random.choice((3, 12, 300))
    return random.randint(max(term.low, centre - reach), min(term.high, centre + reach))
