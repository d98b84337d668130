"""Holds the terms and each decider to brute force, on random terms of a few inputs.

Each term is built beside a table of its values on all inputs, which only Python's own operators
compute. TORNEI_TERMS=5000 tries that many.
"""

import operator
import os
from itertools import product
from random import Random
from typing import NamedTuple

import pytest

from tornei.proof.budget import Budget
from tornei.symbolic.deciders import parity, smt, splitting, tabulating, vectors
from tornei.symbolic.deciders.turns import Answer, decide
from tornei.symbolic.terms import arithmetic, linear, logic
from tornei.symbolic.terms.evaluation import Point, Substitution
from tornei.symbolic.terms.term import Arena, Term, bounds, parts_of, unknown

SEEDS = range(int(os.environ.get("TORNEI_TERMS", 16)))
# Inputs and constants lie around these, where the widths of numpy and of bit-vectors change.
EDGES = [0, 0, 0, 0, 1, 7, 128, 256, 2**15, 2**16, 2**31, 2**32, 2**62, 2**63]
BINARY = [
    (linear.add, operator.add),
    (linear.subtract, operator.sub),
    (arithmetic.multiply, operator.mul),
    *[(arithmetic.quotient, lambda a, b: a // b if b else 0)] * 2,
    *[(arithmetic.remainder, lambda a, b: a % b if b else 0)] * 2,
    (arithmetic.bit_and, operator.and_),
    (arithmetic.bit_or, operator.or_),
    (arithmetic.bit_xor, operator.xor),
    (logic.smaller, min),
    (logic.larger, max),
    (logic.less, operator.lt),
    (logic.equal, operator.eq),
    (lambda a, b: arithmetic.shift_left(a, arithmetic.remainder(b, 40)), lambda a, b: a << b % 40),
    (lambda a, b: arithmetic.shift_right(a, arithmetic.remainder(b, 70)), lambda a, b: a >> b % 70),
]


class Known(NamedTuple):
    term: Term | int
    values: list[int]  # On each input in turn.


def applied(constructor, function, *given):
    values = map(function, *(known.values for known in given))
    return Known(constructor(*(known.term for known in given)), list(map(int, values)))


class Terms:
    def __init__(self, seed):
        self.random = Random(seed)
        lows = [self._near_an_edge() - self.random.randint(0, 5) for _ in range(3)]
        ranges = [range(low, low + self.random.randint(2, 7)) for low in lows]
        self.unknowns = [unknown(name, some[0], some[-1]) for name, some in enumerate(ranges)]
        self.inputs = list(product(*ranges))
        columns = map(list, zip(*self.inputs, strict=True))
        self.made = list(map(Known, self.unknowns, columns))
        for _ in range(12):
            self.made.append(self._one_more())
        self.goals = [goal for _ in range(4) if isinstance((goal := self._goal()).term, Term)]

    def _near_an_edge(self):
        return self.random.choice(EDGES) * self.random.choice([1, 1, -1])

    def _constant(self, value):
        return Known(value, [value] * len(self.inputs))

    def _operand(self):
        if self.random.random() < 0.3:
            return self._constant(self._near_an_edge() + self.random.randint(-4, 4))
        return self.random.choice([*self.made, *self.made[-2:] * 3])

    def _one_more(self):
        random, a, b, c = self.random, self.random.choice(self.made), *self._two_operands()
        first, entries = random.choice(a.values) - 2, random.choices(range(-3, 9), k=8)
        low, size = random.choice([(0, 4), (0, 256), (-128, 256), (-(2**31), 2**32)])
        match random.randrange(9):
            case 0:
                test = applied(logic.at_most, operator.le, a, b)
                return applied(logic.if_, lambda t, x, y: x if t else y, test, c, a)
            case 1:
                return applied(
                    lambda x: arithmetic.look_up(entries, x, first),
                    lambda x: entries[min(max(x - first, 0), 7)],
                    a,
                )
            case 2:
                return applied(
                    lambda x: arithmetic.wrapped(x, low, low + size - 1),
                    lambda x: (x - low) % size + low,
                    a,
                )
        return applied(*random.choice(BINARY), *random.sample([a, b], 2))

    def _two_operands(self):
        return self._operand(), self._operand()

    def _goal(self):
        """Ask for two values at once, so that the goal is often true on one input or on none."""
        a, b = self.made[-1], self.random.choice(self.made[3:])
        tests = (
            applied(logic.equal, operator.eq, one, self._constant(self.random.choice(one.values)))
            for one in (a, b)
        )
        both = applied(logic.and_, min, *tests)
        return applied(
            logic.and_, min, both, applied(logic.less, operator.lt, *self._two_operands())
        )

    def points(self):
        return [Point(dict(zip(self.unknowns, one, strict=True))) for one in self.inputs]

    def holds_on(self, goal, example):
        """Tell whether a goal is true on an example, which has only the inputs that it uses."""
        return goal.values[self.inputs.index(tuple(example.get(u, u.low) for u in self.unknowns))]


@pytest.fixture(scope="module")
def batch():
    """Each has an arena of its own, since they use the same names for their inputs."""
    found = []
    for seed in SEEDS:
        with (arena := Arena()).in_use():
            found.append((arena, Terms(seed)))
    return found


def goals_in(batch, suits=lambda parts: True):
    for arena, terms in batch:
        with arena.in_use():
            yield from ((terms, goal) for goal in terms.goals if suits(parts_of([goal.term])))


def test_the_goals_are_of_both_kinds(batch):
    are_possible = [any(goal.values) for _, goal in goals_in(batch)]
    assert min(are_possible.count(True), are_possible.count(False)) > len(batch) / 4


def test_a_term_has_the_values_of_its_operations_and_they_are_within_its_bounds(batch):
    for arena, terms in batch:
        with arena.in_use():
            points = terms.points()
            for term, values in terms.made + terms.goals:
                assert [point[term] for point in points] == values
                for part in parts_of([term]):
                    assert all(part.low <= point[part] <= part.high for point in points)


def test_a_term_with_its_inputs_replaced_is_its_value(batch):
    for terms, goal in goals_in(batch):
        for one, value in list(zip(terms.inputs, goal.values, strict=True))[::11]:
            assert Substitution(dict(zip(terms.unknowns, one, strict=True)))(goal.term) == value


@pytest.mark.parametrize("encoding", [smt.Integers, smt.BitVectors])
def test_z3_never_denies_an_input_that_there_is(batch, encoding):
    answers = []
    for terms, goal in goals_in(batch, smt.BitVectors.suits):
        answers.append(answer := smt.solve(encoding(goal.term), 20_000, 60)[0])
        assert answer is not False or not any(goal.values)
        if encoding is smt.BitVectors and isinstance(answer, dict):  # It knows every operation.
            assert terms.holds_on(goal, answer)
    assert False in answers


def test_bit_vectors_look_up_a_table_whose_index_has_since_been_narrowed():
    with Arena().in_use():
        half = arithmetic.quotient(unknown("n", 0, 255), 2)
        index = logic.if_(logic.less(half, 50), half, 50)
        entry = arithmetic.look_up([at * at for at in range(128)], index)
        assert logic.smaller(half, 50) is index
        is_nine = logic.equal(arithmetic.bit_xor(entry, 1), 8)
        assert smt.solve(smt.BitVectors(is_nine), 100_000, 60)[0]


def test_numpy_computes_every_value_and_tries_every_input(batch):
    for arena, terms in batch:
        with arena.in_use():
            for term, values in terms.made + terms.goals:
                if isinstance(term, Term) and vectors.Batch.suits(parts_of([term])):
                    vector = vectors.Batch(term)
                    found = {int(v) for some in vector.all_inputs() for v in vector(some).flat}
                    assert found == set(values)


def test_bits_with_one_normal_form_are_equal_on_every_input(batch):
    for arena, terms in batch:
        with arena.in_use():
            known = terms.made + terms.goals
            circuit = parity.circuit_of(parts_of([term for term, _ in known]))
            columns = {0: [0] * len(terms.inputs)}
            for term, values in known if circuit else ():
                for at, bit in enumerate(circuit.word(term, 34)):
                    column = [(value >> at ^ bit) & 1 for value in values]  # Less its constant.
                    assert columns.setdefault(bit >> 1, column) == column


def test_a_simpler_goal_is_true_on_the_same_inputs(batch):
    for terms, goal in goals_in(batch, vectors.Batch.suits):
        parts, points = parts_of([goal.term]), terms.points()
        without_sums = Substitution(dict(vectors.constant_sums(parts)))(goal.term)
        for simpler in (without_sums, tabulating.tabulated(goal.term, parts)):
            assert [point[simpler] for point in points] == goal.values


def test_the_pieces_of_a_goal_cover_its_inputs(batch):
    for terms, goal in goals_in(batch):
        given = splitting.most_compared(goal.term) or terms.unknowns[0]
        pieces, at = list(splitting.pieces(goal.term, given)), terms.unknowns.index(given)
        for one, value in zip(terms.inputs, goal.values, strict=True):
            (piece,) = (
                p for p in pieces if bounds(p.narrowed)[0] <= one[at] <= bounds(p.narrowed)[1]
            )
            inputs = dict(zip(terms.unknowns, one, strict=True)) | {piece.narrowed: one[at]}
            assert Point(inputs)[piece.goal] == value


def test_the_deciders_in_turn_answer_as_brute_force_does(batch):
    for _, goal in goals_in(batch):
        answer = decide(goal.term, Budget().part(0.01))
        if isinstance(answer, dict):
            assert Point(dict(answer))[goal.term]
        elif answer is Answer.NEVER:
            assert not any(goal.values)
        else:
            assert not vectors.Batch.suits(parts_of([goal.term]))


def test_a_table_is_read_rightly_at_an_index_with_a_factor():
    """The test `5 - 2x < 0` becomes `x >= 3`, which says nothing of the bounds of `5 - 2x`."""
    with Arena().in_use():
        x = unknown("x", 0, 8)
        entry = arithmetic.look_up([7, 3, 9, 4, 8, 6], linear.subtract(5, linear.scaled(2, x)))
        assert [Point({x: value})[entry] for value in range(5)] == [6, 4, 3, 7, 7]
