"""Gives each decider its turn at a goal, with more effort in every round."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import islice
from typing import TYPE_CHECKING, Protocol

from tornei.symbolic.deciders import parity
from tornei.symbolic.terms.evaluation import Point, Substitution
from tornei.symbolic.terms.term import Expr, Op, Term, parts_of

if TYPE_CHECKING:
    from tornei.symbolic.deciders.smt import Encoding
    from tornei.symbolic.deciders.vectors import Batch

MOST_INPUTS = 200_000_000  # For exhaustion.
FIRST_TURN = 700_000  # In steps, as all effort is.
_STEPS_OF_A_UNIT = 2  # Of z3's own count.
_STEPS_TO_ENCODE = 150  # One term, for z3.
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


class Decision:
    """The search for an input on which a goal is true. It can be taken up again and again."""

    def __init__(self, goal: Expr, allowance: Allowance) -> None:
        self._goal, self._allowance = goal, allowance
        self._turns = self._all_turns()
        self._effort = FIRST_TURN
        self.answer: Answer | Example = Answer.UNKNOWN
        self.is_over = False  # There is an answer, or no decider has more to try.

    def within(self, allowance: Allowance) -> Answer | Example:
        """Go on until there is an answer, or this part of the allowance is spent."""
        self._allowance = allowance
        while not self.is_over and not (allowance.is_spent and isinstance(self._goal, Term)):
            answer = next(self._turns, Answer.UNKNOWN)
            if answer is not None:
                self.answer, self.is_over = answer, True
        return self.answer

    def _all_turns(self) -> Iterator[Answer | Example | None]:
        if not isinstance(goal := self._goal, Term):
            yield {} if goal else Answer.NEVER
            return
        terms = parts_of([goal])
        if any(term.op is Op.BIT_XOR for term in terms) and parity.is_never(terms):
            yield Answer.NEVER
        from tornei.symbolic.deciders import vectors

        if vectors.Batch.suits(terms):
            batch = vectors.Batch(goal)
            if self._cost(batch, batch.inputs) <= 2 * FIRST_TURN:
                yield from self._exhaustion(batch)
            yield self._samples(batch, batch.random_inputs())
            if constants := dict(vectors.constant_sums(terms)):
                self._goal = Substitution(constants)(goal)
                yield from self._all_turns()
                return
        yield from self._rounds(goal, terms)

    def _rounds(self, goal: Term, terms: list[Term]) -> Iterator[Answer | Example | None]:
        from tornei.symbolic.deciders import smt, vectors

        kinds: list[type[Encoding]] = [smt.Integers, smt.BitVectors][
            : 1 + smt.BitVectors.suits(terms)
        ]
        if any(term.op in _BITWISE for term in terms):
            kinds.reverse()
        batch = vectors.Batch(goal) if vectors.Batch.suits(terms) else None
        samples = batch and islice(batch.random_inputs(), 4, None)
        while kinds:
            for kind in kinds[:]:
                yield self._solved(kind, goal, lambda kind=kind: kinds.remove(kind))  # type: ignore[misc]
            if batch and samples:
                cost = self._cost(batch, batch.inputs)
                # Exhaustion is sure to end, so it need not wait for its turn to be long enough.
                if batch.inputs <= MOST_INPUTS and cost <= 40 * self._effort:
                    yield from self._exhaustion(batch)
                yield self._samples(batch, samples)
            self._effort *= 3

    @staticmethod
    def _cost(batch: "Batch", inputs: int) -> int:
        return len(batch.terms) * (20 + inputs // _VALUES_IN_A_STEP)

    def _exhaustion(self, batch: "Batch") -> Iterator[Answer | Example | None]:
        for inputs in batch.all_inputs():
            self._allowance.charge(self._cost(batch, batch.count(inputs)))
            yield batch.example(inputs)
        yield Answer.NEVER

    def _samples(self, batch: "Batch", samples: Iterator[dict]) -> Example | None:  # type: ignore[type-arg]
        steps = self._effort // 4
        while steps > 0:
            cost = self._cost(batch, batch.count(inputs := next(samples))) * 2
            self._allowance.charge(cost)
            steps -= cost
            if example := batch.example(inputs):
                return example
        return None

    def _solved(
        self, kind: type["Encoding"], goal: Term, give_up: Callable[[], None]
    ) -> Answer | Example | None:
        answer = ask_z3(kind, goal, self._effort, self._allowance)
        if isinstance(answer, dict) and Point(dict(answer))[goal]:
            return answer
        if answer is not None and answer is not False:
            give_up()  # It knows too little of some operation, and would say the same again.
        return Answer.NEVER if answer is False else None


def ask_z3(
    kind: type["Encoding"], goal: Term, steps: int, allowance: Allowance
) -> bool | Example | None:
    from tornei.symbolic.deciders import smt

    encoding = kind(goal)
    effort = int(max(min(steps, allowance.left), 1000)) // _STEPS_OF_A_UNIT
    answer, spent = smt.solve(encoding, effort, allowance.seconds_left)
    allowance.charge(
        _STEPS_TO_ENCODE * len(encoding.terms)
        + _STEPS_OF_A_UNIT * max(spent, effort * (answer is None))
    )
    return answer


def is_never_by_algebra(goal: Expr, allowance: Allowance) -> bool:
    """Tell whether the goal would never be true if reals were exact."""
    from tornei.symbolic.deciders.smt import Algebra

    return (
        ask_z3(Algebra, goal, 5 * FIRST_TURN, allowance) is False
        if isinstance(goal, Term)
        else not goal
    )
