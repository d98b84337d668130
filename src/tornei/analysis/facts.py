"""Facts are the states of range analysis: what is known about the variables at one point."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce

from tornei.analysis import intervals
from tornei.ir import tree, types
from tornei.ir.symbols import Effects, Storage, Variable
from tornei.ir.types import Bounds

_MOST_FACTS = 48  # Every branch copies them, so a long program forgets its oldest.


class Facts(dict[Variable, Bounds]):
    """This maps plain integer variables to their bounds, and arrays to those of all elements."""

    def fork(self) -> Facts:
        return Facts(self)

    def learn(self, variable: Variable | None, bounds: Bounds | None) -> None:
        if variable and (variable.only_indexed or isinstance(variable.type, types.Integer)):
            self.pop(variable, None)
            if bounds and variable.storage is Storage.PLAIN:
                self[variable] = bounds
                if len(self) > _MOST_FACTS:
                    del self[next(iter(self))]

    def store(self, target: tree.Expression, bounds: Bounds | None) -> None:
        """Learn from an assignment. The other elements of an array stay as they were."""
        if isinstance(target, tree.VariableRef):
            self.learn(target.variable, None if target.variable.only_indexed else bounds)
        elif (array := array_of(target)) and array in self:
            self.learn(array, bounds and intervals.union(self[array], bounds))

    def learn_that(self, left: tree.Expression, operator: str, right: tree.Expression) -> None:
        """Take a comparison of two marked integers to be true."""
        assert left.bounds and right.bounds
        mirrored = intervals.MIRRORED[operator]
        self.learn(tree.variable_of(left), intervals.given(operator, left.bounds, right.bounds))
        self.learn(tree.variable_of(right), intervals.given(mirrored, right.bounds, left.bounds))

    def forget(self, written: Iterable[Variable] = (), calls: Effects | None = None) -> None:
        for variable in list(self):
            if variable in written or (calls and calls.may_write(variable)):
                del self[variable]

    def shared_with(self, other: Facts) -> Facts:
        """Return the facts that hold if either these or the others do."""
        both = (variable for variable in self if variable in other)
        return Facts(
            {variable: intervals.union(self[variable], other[variable]) for variable in both}
        )

    def widened_by(self, other: Facts, *, is_early: bool) -> Facts:
        """Join two sets of facts, but move a bound far if at all, so that iteration ends soon.

        No later round could narrow the bounds of an array again. So in the early rounds they are
        only joined, and if they still move after that they are dropped.
        """
        made = self.shared_with(other)
        for variable in [variable for variable in made if made[variable] != self[variable]]:
            if not variable.only_indexed:
                made[variable] = _widened(variable, self[variable], other[variable])
            elif not is_early:
                del made[variable]
        return made


def array_of(place: tree.Expression) -> Variable | None:
    """Return the array that a place is a part of, if there can be facts about it."""
    variable = tree.variable_of(tree.root_of(place))
    return variable if variable and variable.only_indexed else None


def _widened(variable: Variable, old: Bounds, new: Bounds) -> Bounds:
    assert isinstance(variable.type, types.Integer)
    least, most = intervals.union(variable.type.storable, new)
    # Most variables never fall below 1 or 0, and knowing that spares the tests of their sign.
    floor = next(bound for bound in (1, 0, least) if bound <= new[0])
    return old[0] if old[0] <= new[0] else floor, old[1] if old[1] >= new[1] else most


def joined(ways: Iterable[Facts | None]) -> Facts | None:
    """Return the facts that hold whichever path was taken. None stands for an unreachable path."""
    taken = [way for way in ways if way is not None]
    return reduce(Facts.shared_with, taken) if taken else None
