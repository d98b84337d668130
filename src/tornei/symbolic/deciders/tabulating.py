"""Turns each part of a goal that depends on one small input into a table of that input.

Two ways to work on a digit or a character then become one term, however unlike they were.
"""

from itertools import groupby

from tornei.symbolic.deciders.vectors import Batch
from tornei.symbolic.terms.arithmetic import look_up
from tornei.symbolic.terms.evaluation import Substitution
from tornei.symbolic.terms.linear import Linear, add
from tornei.symbolic.terms.term import Expr, Op, Term, charge, order, size

_LARGEST_TABLE = 256


def tabulated(goal: Term, terms: list[Term]) -> Expr:
    """Return the goal with tables in place of such parts. Its `terms` must suit a Batch."""
    sources: dict[Expr, Term | None] = {}  # The input of each term that has just one, and a small.
    for term in terms:
        own = {sources[arg] for arg in term.args if isinstance(arg, Term)} or {term}
        is_small = len(own) == 1 and (term.args or size(term) <= _LARGEST_TABLE)
        sources[term] = own.pop() if is_small else None
    rebuilt = Substitution({})
    for term in (term for term in terms if not sources[term]):
        for arg in term.args if term.op is not Op.SUM else ():
            if (source := sources.get(arg)) and isinstance(arg, Term):
                rebuilt[arg] = _table(arg, source)
        if term.op is Op.SUM:
            rebuilt[term] = _by_input(term, sources, rebuilt)
    return rebuilt(goal)


def _by_input(total: Term, sources: dict[Expr, Term | None], rebuilt: Substitution) -> Expr:
    """Make one table of all the parts of a sum that have the same input."""
    factors, constant = Linear.of((1, total))
    parts: list[Expr] = [constant]
    by_source = sorted(factors, key=lambda term: order(sources[term] or 0))
    for source, group in groupby(by_source, sources.get):
        part = Linear({term: factors[term] for term in group}, 0).expr()
        parts.append(_table(part, source) if source else rebuilt(part))
    return add(*parts)


def _table(part: Expr, source: Term) -> Expr:
    if not isinstance(part, Term) or part is source:
        return part
    batch = Batch(part)
    charge(len(batch.terms) // 2 + size(source) // 16)
    entries = [int(entry) for entry in batch(next(batch.all_inputs()))]
    first = entries[0] if part.high - part.low > 1 else 0  # A truth value is to stay one.
    return add(look_up([entry - first for entry in entries], source, source.low), first)
