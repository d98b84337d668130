"""Computes a term with numpy on many inputs at once: on random ones, or on all that there are."""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tornei.symbolic.terms.linear import Linear
from tornei.symbolic.terms.term import Expr, Op, Term, bounds, parts_of, size, unknowns_in

Vector = NDArray[Any]
Inputs = dict[Term, Vector]

BATCH = 1 << 15  # So many values of each live term stay in the processor's cache.
_FEW_INPUTS = 1 << 23


def _remainder(a: Vector, b: Vector) -> Any:
    if np.ndim(b) or not b:
        return a % b
    return a - a // b * b if b & b - 1 else a & b - 1  # These are several times quicker than %.


_OPERATIONS: dict[Op, Callable[..., Vector]] = {
    Op.PRODUCT: np.multiply,
    Op.QUOTIENT: np.floor_divide,  # It gives 0 where the divisor is, as a term does.
    Op.REMAINDER: _remainder,
    Op.BIT_AND: np.bitwise_and,
    Op.BIT_OR: np.bitwise_or,
    Op.BIT_XOR: np.bitwise_xor,
    Op.SHIFT_LEFT: np.left_shift,
    Op.SHIFT_RIGHT: np.right_shift,
}


def _reach(term: Term) -> int:
    """Return a bound on the size of the term, its arguments and its partial sums."""
    sizes = [max(map(abs, bounds(value))) for value in (*term.args, term)]
    if term.op is Op.SUM:
        return sum(
            abs(factor) * max(most, 1)
            for factor, most in zip(term.data, [*sizes[:-1], 1], strict=True)
        )
    return max(sizes) * (2 if term.op is Op.REMAINDER else 1)


class Batch:
    """Computes one term. Its vectors may have several axes, along which numpy repeats them."""

    def __init__(self, root: Term) -> None:
        self.terms = parts_of([root])
        self.unknowns = unknowns_in(root)
        self.inputs = prod(map(size, self.unknowns))
        self._random = np.random.default_rng(0)
        self._types = {term: np.int32 if _reach(term) < 2**31 else np.int64 for term in self.terms}
        self._tables = {
            t: np.array(t.data[1], self._types[t]) for t in self.terms if t.op is Op.TABLE
        }
        last_user = {arg: term for term in self.terms for arg in term.args if isinstance(arg, Term)}
        self._last_uses: dict[Term, list[Term]] = {term: [] for term in self.terms}
        for arg, user in last_user.items():
            self._last_uses[user].append(arg)

    @staticmethod
    def suits(terms: list[Term]) -> bool:
        return all(not t.is_real and _reach(t) < 2**63 for t in terms)

    @staticmethod
    def count(inputs: Inputs) -> int:
        return np.broadcast(*inputs.values()).size if len(inputs) < 32 else BATCH

    def __call__(self, inputs: Inputs) -> Vector:
        values = dict(inputs)
        with np.errstate(divide="ignore"):
            for term in self.terms:
                if term.args:
                    values[term] = self._computed(term, values)
                for arg in self._last_uses[term]:
                    del values[arg]
        return values[self.terms[-1]]

    def _computed(self, term: Term, values: Inputs) -> Any:
        def given(arg: Expr, kind: type = self._types[term]) -> Any:
            return values[arg].astype(kind, copy=False) if isinstance(arg, Term) else kind(arg)

        match term.op, term.args:
            case Op.SUM, args:
                total = given(term.data[-1]) if term.data[-1] else None
                for factor, arg in zip(term.data, args, strict=False):
                    part = given(arg) if factor == 1 else given(arg) * factor
                    total = part if total is None else total + part
                return total
            case Op.AND | Op.NOT, args:
                both: Vector = reduce(np.logical_and, (given(arg, np.bool_) for arg in args))
                return ~both if term.op is Op.NOT else both
            case Op.NONNEGATIVE | Op.ZERO, (Term() as value,):
                return values[value] == 0 if term.op is Op.ZERO else values[value] >= 0
            case Op.IF, (test, then, otherwise):
                return np.where(given(test, np.bool_), given(then), given(otherwise))
            case Op.TABLE, (index,):
                return self._tables[term].take(given(index, np.intp) - term.data[0])
        return _OPERATIONS[term.op](*map(given, term.args))

    def example(self, inputs: Inputs) -> dict[Term, float] | None:
        """Return the first of these inputs on which the term is true."""
        if not (truths := self(inputs)).any():
            return None
        truths, *columns = np.broadcast_arrays(truths, *inputs.values())
        at = truths.argmax()
        return {term: int(column.flat[at]) for term, column in zip(inputs, columns, strict=True)}

    def all_inputs(self) -> Iterator[Inputs]:
        """Give each unknown an axis, so that a part with only some of them is a short vector."""
        room, pieces = BATCH, []
        unknowns = sorted(self.unknowns, key=size)
        for axis, term in enumerate(unknowns):
            step = max(min(size(term), room), 1)
            room //= step
            pieces.append(_Pieces(term, step, [-1, *[1] * min(axis, 30)]))
        for chosen in product(*(range(0, size(p.term), p.step) for p in pieces)):
            yield {piece.term: piece.at(start) for piece, start in zip(pieces, chosen, strict=True)}

    def random_inputs(self) -> Inputs:
        """Draw evenly, near zero and the ends at every scale, and from the term's own constants."""
        random, inputs = self._random, {}
        sums = (term.data[-1] for term in self.terms if term.op is Op.SUM)
        constants = sorted({sign * constant for constant in sums for sign in (1, -1)})
        kinds = random.integers(0, 4, BATCH)  # In the first half, all are drawn in one way.
        for term in self.unknowns:
            kinds[BATCH // 2 :] = random.integers(0, 4, BATCH // 2)
            even = random.integers(term.low, term.high, BATCH, endpoint=True)
            small = even >> random.integers(0, size(term).bit_length() + 1, BATCH)
            near_an_end = np.where(
                small & 1, term.high - abs(small >> 1), term.low + abs(small >> 1)
            )
            inside = [term.low, *(c for c in constants if term.low < c <= term.high)]
            drawn = np.choose(kinds, [even, small, near_an_end, random.choice(inside, BATCH)])
            inputs[term] = drawn.clip(term.low, term.high)
        return inputs


class _Pieces:
    def __init__(self, term: Term, step: int, shape: list[int]) -> None:
        self.term, self.step, self._shape = term, step, shape

    def at(self, start: int) -> Vector:
        low, high = (
            self.term.low + start,
            min(self.term.low + start + self.step - 1, self.term.high),
        )
        kind = np.int32 if _reach(self.term) < 2**31 - 1 else np.int64
        return np.arange(low, high + 1, dtype=kind).reshape(self._shape)


def constant_sums(terms: list[Term]) -> Iterator[tuple[Term, int]]:
    """Find the compared sums that are constant, because each part with unknowns of its own is.

    `f(a) - f(b)` against `g(a) - g(b)` has far too many inputs, but `f(a) - g(a)` has few.
    """
    for compared in (term.args[0] for term in terms if term.op is Op.ZERO):
        factors, total = Linear.of((1, compared))
        groups: list[tuple[set[Term], dict[Term, int]]] = []
        for term, factor in factors.items():
            own, members = set(unknowns_in(term)), {term: factor}
            for other in [group for group in groups if group[0] & own]:
                groups.remove(other)
                own, members = own | other[0], members | other[1]
            groups.append((own, members))
        if len(groups) > 1 and all(prod(map(size, own)) <= _FEW_INPUTS for own, _ in groups):
            values = [_only_value(Linear(members, 0).expr()) for _, members in groups]
            if None not in values and isinstance(compared, Term):
                yield compared, total + sum(filter(None, values))


def _only_value(root: Expr) -> int | None:
    if not isinstance(root, Term):
        return root
    batch, seen = Batch(root), set()
    for inputs in batch.all_inputs():
        seen |= {(values := batch(inputs)).min(), values.max()}
        if len(seen) > 1:
            return None
    return int(seen.pop())
