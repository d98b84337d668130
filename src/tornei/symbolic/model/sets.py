"""Sets whose members depend on the input."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

from tornei.symbolic.model.values import Blend, Symbolic, Value
from tornei.symbolic.terms.logic import all_of, and_, any_of, implies, not_
from tornei.symbolic.terms.term import Expr, charge

Same = Callable[[Value, Value], Expr]


@dataclass(frozen=True, eq=False)
class Members(Symbolic):
    """Each member has the condition under which it is in the set. One may be listed twice."""

    members: tuple[tuple[Expr, Value], ...]
    is_mutable: bool = False  # As an argument, it is to be a set and not a frozenset.

    @classmethod
    def of(cls, values: Iterable[Value]) -> Members:
        """Make a set of these values. A real set is sorted, as its order depends on hashing."""
        is_real = isinstance(values, set | frozenset)
        return cls(tuple((1, value) for value in (sorted(values, key=repr) if is_real else values)))

    def blended(self, other: Members, blend: Blend) -> Value:
        pairs = zip(self.members, other.members, strict=False)
        common = [
            (blend(a, b), x) for (a, x), (b, _) in takewhile(lambda p: p[0][1] is p[1][1], pairs)
        ]
        ours = [(blend(test, 0), value) for test, value in self.members[len(common) :]]
        theirs = [(blend(0, test), value) for test, value in other.members[len(common) :]]
        return replace(self, members=(*common, *ours, *theirs))

    def has(self, value: Value, same: Same) -> Expr:
        charge(len(self.members) // 4)
        return any_of(and_(test, same(member, value)) for test, member in self.members)

    def union(self, other: Members) -> Members:
        return Members(self.members + other.members)

    def where(self, keeps: Callable[[Value], Expr]) -> Members:
        kept = ((and_(test, keeps(member)), member) for test, member in self.members)
        return Members(tuple(pair for pair in kept if pair[0] != 0))

    def is_within(self, other: Members, same: Same) -> Expr:
        return all_of(implies(test, other.has(member, same)) for test, member in self.members)

    def distinct(self, same: Same) -> list[tuple[Expr, Value]]:
        """List each member under the condition that it is in the set, and is the first such."""
        return [
            (and_(test, not_(Members(self.members[:at]).has(member, same))), member)
            for at, (test, member) in enumerate(self.members)
        ]
