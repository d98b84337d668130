"""Gives each `?` of a plan a value of the model, and converts between its terms and real cases."""

import operator
from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from tornei.inputs.domains import Domain
from tornei.inputs.plan import Case, Plan
from tornei.inputs.scales import Characters, Choices, Reals, Sets, Strings
from tornei.symbolic.model import floats
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.sets import Members
from tornei.symbolic.model.text import Text
from tornei.symbolic.model.values import Truth, Value, first_of
from tornei.symbolic.terms import reals
from tornei.symbolic.terms.evaluation import Point
from tornei.symbolic.terms.logic import all_of, and_, equal, not_
from tornei.symbolic.terms.term import Expr, Term, unknown

USUAL_LENGTH = 8  # Strings that may be longer are proved up to this length.


class _Slot(NamedTuple):
    value: Value
    terms_on: Callable[[Value], dict[Expr, float]]  # The unknowns' values, for a real value.
    value_at: Callable[[Point], Value]
    premise: Expr = 1  # What the bounds of its terms do not say.


class Inputs:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._slots = [self._slot(at, domain) for at, domain in enumerate(plan.domains)]
        self.case: Case = [slot.value for slot in self._slots]
        self.premise = all_of(slot.premise for slot in self._slots)
        strings = (d.scale for d in plan.domains if isinstance(d.scale, Strings) and d.size > 1)
        is_cut = any(scale.capacity > USUAL_LENGTH for scale in strings)
        self.longest = USUAL_LENGTH if is_cut else None

    def shortened(self, case: Case) -> Case | None:
        """Cut the strings of a case to those that the terms cover, if it is then still a case."""
        pairs = zip(case, self._plan.domains, strict=True)
        cut = [v[:USUAL_LENGTH] if type(v) is str and domain.size > 1 else v for v, domain in pairs]
        return cut if self.has(cut) else None

    def has(self, case: Case) -> bool:
        return all(map(Domain.__contains__, self._plan.domains, case))

    def point(self, case: Case) -> Point:
        pairs = (slot.terms_on(value) for slot, value in zip(self._slots, case, strict=True))
        return Point(
            {term: v for some in pairs for term, v in some.items() if isinstance(term, Term)}
        )

    def case_at(self, point: Point) -> Case:
        return [slot.value_at(point) for slot in self._slots]

    def are_distinct(self, same: Callable[[Value, Value], Expr]) -> Expr:
        pairs = zip(self.case, self._plan.domains, strict=True)
        ordered = [value for value, domain in pairs if not domain.scale.is_choice]
        return all_of(not_(same(a, b)) for a, b in combinations(ordered, 2))

    def _slot(self, name: int, domain: Domain) -> _Slot:
        scale = domain.scale
        if domain.size == 1:
            only = scale.value(domain.up(domain.low))
            return _Slot(only, lambda _: {}, lambda _: only)
        if isinstance(scale, Reals):
            return _real(name, domain)
        if isinstance(scale, Sets):
            return _set(name, scale)
        if isinstance(scale, Strings) and not isinstance(scale, Characters):
            return self._string(name, scale)
        # A character's code is in step with its rank.
        offset = scale.first - 1 if isinstance(scale, Characters) else 0
        term = unknown(name, domain.low + offset, domain.high + offset)
        return _Slot(
            self._of_rank(term, domain),
            lambda value: {term: scale.floor(value) + offset},
            lambda point: scale.value(point[term] - offset),
            all_of(not_(equal(term, hole + offset)) for hole in sorted(domain.holes)),
        )

    def _of_rank(self, term: Expr, domain: Domain) -> Value:
        if isinstance(scale := domain.scale, Characters):
            return self._text(1, [term])
        if not isinstance(scale, Choices):
            return term
        if type(scale.members[0]) is bool:
            return Truth(term)
        return first_of(
            [(equal(term, rank), scale.value(rank)) for rank in range(domain.low, domain.high + 1)]
        )

    def _text(self, length: Expr, cells: list[Expr]) -> Text:
        return texts.to_user(texts.of_codes(cells, length), self._plan.code_page)

    def _string(self, name: int, scale: Strings) -> _Slot:
        """Make a string slot. A range of strings is widened to all, which is sound for a proof."""
        longest, first = min(scale.capacity, USUAL_LENGTH), scale.first
        length = unknown((name, "length"), 0, longest)
        cells = [
            unknown((name, at), first, first + len(scale.alphabet) - 1) for at in range(longest)
        ]

        def terms_on(value: str) -> dict[Expr, float]:
            codes = (first + scale.alphabet.index(character) for character in value)
            return {length: len(value), **dict(zip(cells, codes, strict=False))}

        def value_at(point: Point) -> str:
            return "".join(scale.alphabet[point[cell] - first] for cell in cells[: point[length]])

        return _Slot(self._text(length, cells), terms_on, value_at)


def _real(name: int, domain: Domain) -> _Slot:
    term, (low, high) = reals.unknown(name), map(domain.scale.value, (domain.low, domain.high))
    ends = (reals.constant(low), term), (term, reals.constant(high))
    holes = (reals.constant(domain.scale.value(hole)) for hole in sorted(domain.holes))
    premise = and_(
        *(reals.holds(operator.le, *pair) for pair in ends),
        *(not_(reals.holds(operator.eq, term, hole)) for hole in holes),
    )
    return _Slot(
        floats.Real(term, (low, high), is_single=domain.scale == Reals(single=True)),
        lambda value: {term: value},
        lambda point: domain.own(point[term]),
        premise,
    )


def _set(name: int, scale: Sets) -> _Slot:
    members = tuple((unknown((name, at), 0, 1), member) for at, member in enumerate(scale.members))
    return _Slot(
        Members(members),
        lambda value: {bit: int(member in value) for bit, member in members},
        lambda point: frozenset(member for bit, member in members if point[bit]),
    )
