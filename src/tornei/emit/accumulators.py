"""Fits a variable to its type once after a loop, if the loop does nothing with it but add to it.

The low bits of a sum do not depend on when it is wrapped, nor does the start of a string depend on
when its end is cut off.
"""

from __future__ import annotations

import ast
from collections.abc import Callable

from tornei.analysis import queries
from tornei.emit import conversions, deferred_reads, expressions, numbers
from tornei.emit.writer import Code, Writer
from tornei.ir import tree, types
from tornei.ir.symbols import Variable
from tornei.ir.tree import Conversion, Expression, Fit

_MOST_PASSES, _LONGEST_PASS = 256, 1024  # So that a string never grows far past its capacity.


def around(out: Writer, loop: tree.Loop, emit_loop: Callable[[], Code]) -> Code:
    """Emit a loop, and after it the wraps and cuts that it leaves out."""
    here, updates = out.function, _updates_in(out, loop) if out.is_unwatched else []
    outer, here.unfitted = here.unfitted, {*here.unfitted, *updates}
    made = emit_loop()
    here.unfitted = outer
    for variable, update in {_variable(update): update for update in updates}.items():
        name = out.rebound(variable)
        made += out.code("name = fitted", name=name, fitted=_fitted(out, update, name))
    return made


def unfitted(out: Writer, update: tree.Assign) -> ast.expr:
    """Emit the new value of an accumulator, without its wrap or its cut."""
    match _operation(update):
        case tree.IntegerChain(first=first, steps=steps):

            def apply(left: ast.expr, step: tree.IntegerStep) -> ast.expr:
                right = expressions.plain(out, step.operand)
                return out.py(f"left {step.operator} right", left=left, right=right)

            return numbers.chained(out, expressions.plain(out, first), steps, apply)
        case appending:
            return expressions.plain(out, appending)


def _fitted(out: Writer, update: tree.Assign, name: ast.expr) -> ast.expr:
    if isinstance(update.target.type, types.Integer):
        return numbers.wrapped(out, name, update.target.type)
    assert isinstance(update.value, tree.Convert)
    return conversions.converted(out, update.value, name)


def _updates_in(out: Writer, loop: tree.Loop) -> list[tree.Assign]:
    """Find the statements that add to a variable which nothing else looks at during the loop."""
    updates = [update for update in _additions_in(loop) if update not in out.function.unfitted]
    if not (wanted := {_variable(update) for update in updates if _needs_fitting(update)}):
        return []
    own = {node for update in updates for node in (update.target, _old_value(update))}
    wanted -= {tree.variable_of(node) for node in tree.walk(loop) if node not in own}
    wanted = {variable for variable in wanted if not deferred_reads.may_hold_error(out, variable)}
    wanted = {*filter(out.program.left_to[loop], wanted)}
    return [update for update in updates if _variable(update) in wanted]


def _additions_in(loop: tree.Loop) -> list[tree.Assign]:
    """Find the statements that add to an integer, and those that add to a string a few times."""
    found = [*filter(_adds, queries.statements_in(loop.body))]
    if _is_short(loop):
        found += filter(_appends, queries.statements_in(loop.body, into_loops=False))
    return [node for node in found if isinstance(node, tree.Assign)]


def _variable(update: tree.Assign) -> Variable:
    assert isinstance(update.target, tree.VariableRef)
    return update.target.variable


def _operation(update: tree.Assign) -> Expression:
    value = update.value
    return value.operand if isinstance(value, tree.Narrow | tree.Convert) else value


def _old_value(update: tree.Assign) -> tree.Node:
    return tree.children(_operation(update))[0]


def _starts_from_itself(update: tree.Assign) -> bool:
    old = _old_value(update)
    return isinstance(old, tree.Current) or tree.variable_of(old) is _variable(update)


def _fits(update: tree.Assign) -> set[Fit]:
    nodes = update.value, *getattr(_operation(update), "steps", [])
    return {node.fit for node in nodes if isinstance(node, tree.Narrow | tree.IntegerStep)}


def _adds(node: tree.Statement) -> bool:
    """Tell whether this is such as `n := n + a - b`, with no check and nothing narrower than n."""
    match node:
        case tree.Assign(target=tree.VariableRef(type=types.Integer(size=size)), value=value):
            chain = _operation(node)
            if isinstance(value, tree.Convert) or not isinstance(chain, tree.IntegerChain):
                return False
            are_sums = all(s.operator in ("+", "-") and s.type.size >= size for s in chain.steps)
            is_wide = isinstance(value.type, types.Integer) and value.type.size >= size
            is_unchecked = _fits(node) <= {Fit.EXACT, Fit.WRAP}
            return are_sums and is_wide and is_unchecked and _starts_from_itself(node)
    return False


def _appends(node: tree.Statement) -> bool:
    """Tell whether this is such as `s := s + t`, on a short string that may have to be cut."""
    match node:
        case tree.Assign(
            target=tree.VariableRef(type=types.String(capacity=int(capacity))),
            value=tree.Convert(how=Conversion.CUT, operand=tree.Concatenation(bounds=(_, most))),
        ):
            is_its_cut = getattr(node.value.type, "capacity", None) == capacity
            return is_its_cut and capacity < most <= _LONGEST_PASS and _starts_from_itself(node)
    return False


def _needs_fitting(update: tree.Assign) -> bool:
    return isinstance(update.target.type, types.String) or Fit.WRAP in _fits(update)


def _is_short(loop: tree.Loop) -> bool:
    if not isinstance(loop, tree.For) or loop.counter_may_change:
        return False
    low, high = map(queries.bounds_of, loop.ends)
    return high[1] - low[0] < _MOST_PASSES
