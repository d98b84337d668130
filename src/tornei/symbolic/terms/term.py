"""Defines a term, and the arena that makes equal terms one object."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto
from math import inf
from typing import Any, TypeAlias, cast

from tornei.runtime.memory import Tracked
from tornei.symbolic.values import Inconclusive

UNBOUNDED = cast(int, inf)
LARGEST_BOUND = 1 << 1000  # A larger one could not be multiplied by an infinite one.


class Op(Enum):
    """An operation is described by what it does with a term's `args` and `data`."""

    INPUT = auto()  # An unknown, with `data` for its name.
    CARRIED = auto()  # A variable at the start of the last pass of the loop `data[0]`.
    SUM = auto()  # `data` has a factor for each argument, and then a constant.
    PRODUCT = auto()
    QUOTIENT = auto()  # It rounds down, and is 0 if the divisor is.
    REMAINDER = auto()  # It has the sign of the divisor, and is 0 if the divisor is.
    BIT_AND = auto()
    BIT_OR = auto()
    BIT_XOR = auto()
    SHIFT_LEFT = auto()  # The count is never negative.
    SHIFT_RIGHT = auto()
    TABLE = auto()  # `data` has the first index and the entries. The index is always inside.
    NONNEGATIVE = auto()
    ZERO = auto()
    NOT = auto()
    AND = auto()
    IF = auto()
    REAL = auto()  # The constant `data`.
    APPLY = auto()  # The Python function `data`, or a default where that raises an exception.
    FAILS = auto()  # Whether that function raises one.


class Term(Tracked):
    __slots__ = ("args", "data", "high", "is_real", "low", "number", "op")

    op: Op
    args: tuple[Expr, ...]
    data: Any
    low: int
    high: int
    is_real: bool
    number: int  # Terms are numbered as they are made, so each comes after its arguments.

    def __repr__(self) -> str:
        return f"<{self.op.name.lower()} {self.number} in {self.low}..{self.high}>"


Expr: TypeAlias = int | Term


class Arena:
    """Holds the terms of one proof, and counts the work that is done on them."""

    def __init__(self, is_spent: Callable[[int], bool] = lambda work: False) -> None:
        """`is_spent` is told now and then how much more work was done."""
        self.terms: dict[Hashable, Term] = {}
        self._is_spent, self._unreported = is_spent, 0

    def charge(self, work: int) -> None:
        self._unreported += work
        if self._unreported > 500:
            work, self._unreported = self._unreported, 0
            if self._is_spent(work):
                raise TooLarge("there is too much to follow")

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _ARENA.set(self)
        try:
            yield
        finally:
            _ARENA.reset(token)


class TooLarge(Inconclusive):
    """The work on terms has used up its budget."""


_ARENA: ContextVar[Arena] = ContextVar("arena")


def charge(work: int = 1) -> None:
    _ARENA.get().charge(work)


def count_terms() -> int:
    return len(_ARENA.get().terms)


def make(
    op: Op,
    args: tuple[Expr, ...],
    low: int = 0,
    high: int = 1,
    data: Hashable = None,
    *,
    is_real: bool = False,
) -> Expr:
    """Return the one term with these parts, or its value if the bounds leave only one."""
    if low == high and not is_real:
        return low
    arena, key = _ARENA.get(), (op, args, data)
    if (term := arena.terms.get(key)) is None:
        arena.charge(1 + len(args) // 8)
        term = arena.terms[key] = Term()
        term.op, term.args, term.data, term.is_real = op, args, data, is_real
        term.low = min(low, LARGEST_BOUND) if low > -LARGEST_BOUND else -UNBOUNDED
        term.high = max(high, -LARGEST_BOUND) if high < LARGEST_BOUND else UNBOUNDED
        term.number = len(arena.terms)
    return term


def unknown(name: Hashable, low: int, high: int) -> Expr:
    return make(Op.INPUT, (), low, high, name)


def bounds(value: Expr) -> tuple[int, int]:
    return (value.low, value.high) if isinstance(value, Term) else (value, value)


def size(value: Expr) -> int:
    """Count the integers within the bounds."""
    return value.high - value.low + 1 if isinstance(value, Term) else 1


def width(low: int, high: int) -> int:
    """Count the bits that hold these bounds in two's complement."""
    return max((bound if bound >= 0 else ~bound).bit_length() for bound in (low, high)) + 1


def is_finite(value: Expr) -> bool:
    return size(value) < UNBOUNDED


def has_op(value: Expr, op: Op) -> Term | None:
    return value if isinstance(value, Term) and value.op is op else None


def order(value: Expr) -> int:
    """Give the key by which the operands of a commutative operation are sorted."""
    return value.number if isinstance(value, Term) else UNBOUNDED


def parts_of(roots: Iterable[Expr], known: Container[Term] = ()) -> list[Term]:
    """Return the roots and the terms within them, each after its arguments, short of the known."""
    seen: set[Term] = set()
    pending = list(roots)
    while pending:
        term = pending.pop()
        if isinstance(term, Term) and term not in seen and term not in known:
            seen.add(term)
            pending += term.args
    return sorted(seen, key=order)


def unknowns_in(*roots: Expr) -> list[Term]:
    return [term for term in parts_of(roots) if term.op in (Op.INPUT, Op.CARRIED)]
