"""Gives each decider its turn at a goal, with more effort in every round."""

from collections.abc import Iterator
from enum import Enum, auto
from math import inf
from typing import TYPE_CHECKING, Protocol

from tornei.symbolic.deciders import parity, splitting
from tornei.symbolic.terms.evaluation import Point, Substitution
from tornei.symbolic.terms.term import Expr, Op, Term, parts_of

if TYPE_CHECKING:
    from tornei.symbolic.deciders.smt import Encoding
    from tornei.symbolic.deciders.vectors import Batch

FIRST_TURN = 700_000  # In steps, as all effort is.
_SECONDS_OF_A_TURN = 0.3  # At most, and only if there is a timeout.
_MANY_TERMS = 500
_STEPS_TO_ENCODE = 150  # One term, for z3.
_STEPS_TO_DRAW = 10_000  # A batch of values of one unknown.
_VALUES_IN_A_STEP = 300  # Of one term, for numpy.
_BITWISE = {Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR, Op.SHIFT_LEFT, Op.SHIFT_RIGHT}


class Allowance(Protocol):
    """The work that may still be done, in steps."""

    @property
    def left(self) -> float: ...
    @property
    def seconds_left(self) -> float: ...
    @property
    def is_spent(self) -> bool: ...
    def charge(self, steps: int) -> None: ...


class Answer(Enum):
    NEVER = auto()
    UNKNOWN = auto()


Example = dict[Term, float]  # The values of unknowns.
Turns = Iterator[Answer | Example | None]


def decide(goal: Expr, allowance: Allowance) -> Answer | Example:
    """Look for an input on which the goal is true, until the allowance is spent."""
    for answer in _Search(allowance).turns(goal):
        if answer is not None:
            return answer
        if allowance.is_spent:
            break
    return Answer.UNKNOWN


class _Search:
    """Searches for an example. Its generators yield an answer, or None after a fruitless turn."""

    def __init__(self, allowance: Allowance, *, may_split: bool = True) -> None:
        self._allowance, self._effort, self._may_split = allowance, FIRST_TURN, may_split

    def turns(self, goal: Expr) -> Turns:
        if not isinstance(goal, Term):
            yield {} if goal else Answer.NEVER
            return
        terms = parts_of([goal])
        if any(term.op is Op.BIT_XOR for term in terms):
            yield from _by_parity(goal, terms)
        from tornei.symbolic.deciders import vectors

        batch = vectors.Batch(goal) if vectors.Batch.suits(terms) else None
        if batch and _cost(batch, batch.inputs) <= 2 * FIRST_TURN:
            yield from self._exhaustion(batch)
        if batch and self._may_split:
            yield self._samples(batch)
        simpler = _simplified(goal, terms) if batch else goal
        yield from self._rounds(goal, terms, batch) if simpler is goal else self.turns(simpler)

    def _rounds(self, goal: Term, terms: list[Term], batch: "Batch | None") -> Turns:
        shares, by_pieces = _shares(terms), self._by_pieces(goal)
        while shares:
            for kind, share in list(shares.items()):
                answer = _ask_z3(kind, goal, int(share * self._effort), self._allowance)
                if isinstance(answer, dict) and Point(dict(answer))[goal]:
                    yield answer
                elif answer is not None:
                    del shares[kind]  # It knows too little of some operation to do better.
                yield Answer.NEVER if answer is False else None
            yield from self._for_one_turn(by_pieces)
            if batch:
                # Exhaustion is sure to end, so it need not wait for its turn to be long enough.
                cost = _cost(batch, batch.inputs)
                if cost <= min(15 * self._effort, 2 * self._allowance.left):
                    yield from self._exhaustion(batch)
                yield self._samples(batch)
            self._effort *= 3

    def _for_one_turn(self, turns: Turns) -> Turns:
        end = self._allowance.left - 2 * self._effort
        for answer in turns:
            yield answer
            if self._allowance.left < end:
                return

    def _by_pieces(self, goal: Term) -> Turns:
        if not self._may_split or not (given := splitting.most_compared(goal)):
            return
        for number, piece in enumerate(splitting.pieces(goal, given)):
            if number == 0 and not _is_much_smaller(piece.goal, goal):
                return
            for answer in _Search(self._allowance, may_split=False).turns(piece.goal):
                if answer is Answer.NEVER:
                    break
                if isinstance(answer, dict):
                    answer[given] = Point(dict(answer))[piece.narrowed]
                yield answer
            else:
                return
            yield None
        yield Answer.NEVER

    def _exhaustion(self, batch: "Batch") -> Turns:
        for inputs in batch.all_inputs():
            self._allowance.charge(_cost(batch, batch.count(inputs)))
            yield batch.example(inputs)
        yield Answer.NEVER

    def _samples(self, batch: "Batch") -> Example | None:
        steps = self._effort // 4
        while steps > 0:
            inputs = batch.random_inputs()
            cost = 2 * _cost(batch, batch.count(inputs)) + _STEPS_TO_DRAW * len(inputs)
            self._allowance.charge(cost)
            steps -= cost
            if example := batch.example(inputs):
                return example
        return None


def _shares(terms: list[Term]) -> dict[type["Encoding"], float]:
    """Return the encodings to try, in order, each with the part of a turn that it gets."""
    from tornei.symbolic.deciders.smt import BitVectors, Integers

    if not BitVectors.suits(terms):
        return {Integers: 1}
    if len(terms) > _MANY_TERMS or any(term.op in _BITWISE for term in terms):
        return {Integers: 0.1, BitVectors: 2}  # Integers settle such a goal at once, or never.
    return {Integers: 1, BitVectors: 1}


def _simplified(goal: Term, terms: list[Term]) -> Expr:
    from tornei.symbolic.deciders import tabulating, vectors

    if constants := dict(vectors.constant_sums(terms)):
        return Substitution(constants)(goal)
    simpler = tabulating.tabulated(goal, terms)
    return simpler if _is_much_smaller(simpler, goal) else goal


def _is_much_smaller(new: Expr, old: Expr) -> bool:
    return len(parts_of([new])) < 0.8 * len(parts_of([old]))


def _by_parity(goal: Term, terms: list[Term]) -> Turns:
    if circuit := parity.circuit_of(terms):
        if not any(circuit.word(goal, 2)):
            yield Answer.NEVER
        yield next((edge for edge in circuit.edges() if Point(dict(edge))[goal]), None)


def _cost(batch: "Batch", inputs: int) -> int:
    return len(batch.terms) * (20 + inputs // _VALUES_IN_A_STEP)


def _ask_z3(
    kind: type["Encoding"], goal: Term, steps: int, allowance: Allowance
) -> bool | Example | None:
    from tornei.symbolic.deciders import smt

    encoding = kind(goal)
    effort = int(max(min(steps, allowance.left), 1000)) // kind.steps_of_a_unit
    # z3 does not count all its work on integers. Against a clock, that must not starve the others.
    seconds = allowance.seconds_left
    seconds = min(seconds, _SECONDS_OF_A_TURN * (1 + steps / FIRST_TURN)) if seconds < inf else inf
    answer, spent = smt.solve(encoding, effort, seconds)
    spent = max(spent, effort) if answer is None else spent
    allowance.charge(_STEPS_TO_ENCODE * len(encoding.terms) + kind.steps_of_a_unit * spent)
    return answer


def is_never_by_algebra(goal: Expr, allowance: Allowance) -> bool:
    """Tell whether the goal would never be true if reals were exact."""
    from tornei.symbolic.deciders.smt import Algebra

    if not isinstance(goal, Term):
        return not goal
    return _ask_z3(Algebra, goal, 5 * FIRST_TURN, allowance) is False
