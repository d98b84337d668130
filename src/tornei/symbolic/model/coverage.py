"""Finds the parts of a subject's code that no sample has reached.

A plain run can check the model only of the code that it runs, and a rare branch is just where
a fault would be. So a proof goes on to ask for an input that reaches each such part.
"""

from collections.abc import Hashable, Iterator, Sequence

from tornei.symbolic.model.machine import Machine
from tornei.symbolic.terms.evaluation import Point, Substitution
from tornei.symbolic.terms.logic import and_, any_of, not_
from tornei.symbolic.terms.term import Expr


def unreached(machine: Machine, points: Sequence[Point], asked: Expr) -> Iterator[Expr]:
    """Yield a condition for reaching each part that none of the points does. They may grow."""
    at_first = _in_first_passes(machine)
    ways: dict[Hashable, dict[tuple[Expr, Expr], None]] = {}
    for part, guard, is_off in machine.visits:
        ways.setdefault(part, {})[guard, is_off] = None
    for some in dict.fromkeys(map(tuple, ways.values())):
        if not any(
            point[at_first(guard)] and not point[at_first(is_off)]
            for guard, is_off in some
            for point in points
        ):
            yield and_(asked, at_first(any_of(and_(guard, not_(off)) for guard, off in some)))


def _in_first_passes(machine: Machine) -> Substitution:
    """Take each loop that was summed up at its start, where it has no unknowns of its own."""
    substitution = Substitution({})
    for loop in machine.loops:
        for variable, first in zip(loop.variables, loop.first, strict=True):
            substitution[variable] = substitution(first)
    return substitution
