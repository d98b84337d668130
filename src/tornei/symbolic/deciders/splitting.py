"""Splits a goal at the constants that one of its inputs is compared with.

Within each piece those tests are settled, and the two sides often become the very same term. So a
loop over digits is taken one length at a time, and an absolute value one sign at a time.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tornei.symbolic.terms.evaluation import Substitution
from tornei.symbolic.terms.linear import Linear
from tornei.symbolic.terms.term import Expr, Op, Term, parts_of, unknown


class Piece(NamedTuple):
    goal: Expr
    narrowed: Expr  # What stands for the input in it.


def _cuts(goal: Expr) -> Iterator[tuple[Term, int]]:
    """Yield each input that is compared with a constant, and the least value above the cut."""
    for term in parts_of([goal]):
        if term.op in (Op.NONNEGATIVE, Op.ZERO):
            factors, constant = Linear.of((1, term.args[0]))
            if len(factors) == 1 and (only := next(iter(factors))).op is Op.INPUT:
                yield from ((only, above - constant) for above in range(1 + (term.op is Op.ZERO)))


def most_compared(goal: Term) -> Term | None:
    counts = Counter(compared for compared, _ in _cuts(goal))
    return max(counts, key=counts.__getitem__, default=None)


def pieces(goal: Expr, given: Expr) -> Iterator[Piece]:
    """Yield the pieces for one input, in none of which that input is still compared."""
    cuts = sorted({cut for compared, cut in _cuts(goal) if compared is given})
    if not cuts or not isinstance(given, Term):
        yield Piece(goal, given)
        return
    for low, above in zip([given.low, *cuts], [*cuts, given.high + 1], strict=True):
        if low < above:
            narrowed = unknown((given.data, low, above), low, above - 1)
            yield from pieces(Substitution({given: narrowed})(goal), narrowed)
