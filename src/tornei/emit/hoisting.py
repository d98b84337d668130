"""Hoists loop-invariant code: what is the same in every pass is computed once, before the loop.

The loop may never come to the place that uses it, so only what cannot fail is moved.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import takewhile

from tornei.emit import deferred_reads, expressions, places
from tornei.emit.writer import Writer
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Storage, Variable
from tornei.ir.tree import Expression, Fit

_UNCHECKED = (Fit.EXACT, Fit.WRAP)


def early(out: Writer, ingredients: list[Expression], make: Callable[[], ast.expr]) -> ast.expr:
    """Emit the value that `make` gives, hoisted if the loop changes none of its ingredients."""
    return _hoisted(out, ingredients, make) or make()


def opening_steps(out: Writer, chain: tree.IntegerChain) -> int:
    """Count the steps at the start of a chain that the innermost loop does not change."""
    if not _is_invariant(out, chain.first):
        return 0
    are_same = (_cannot_fail(step) and _is_invariant(out, step.operand) for step in chain.steps)
    return sum(takewhile(bool, are_same))


def _is_invariant(out: Writer, value: Expression) -> bool:
    return _depth_for(out, [value]) is not None


def row(out: Writer, part: tree.Element | tree.FieldRef) -> ast.expr | None:
    """Hoist the `a[i]` of `a[i, j]` or `a[i].x`. Assignments copy into it, so it stays one list."""
    whole = tree.whole_of(part)
    if not isinstance(whole, tree.Element) or not types.is_aggregate(whole.type):
        return None
    # A bad `i` now shows only after `j` is evaluated, so nothing must come of that.
    is_quiet = isinstance(part, tree.FieldRef) or _variables_in([part.index]) is not None
    if not is_quiet or out.instruments.watches_stores or not places.index_bounds(whole.array.type):
        return None
    return _hoisted(out, [whole.array, whole.index], lambda: _row_or_missing(out, whole))


def _row_or_missing(out: Writer, element: tree.Element) -> ast.expr:
    array, bounds = element.array, places.index_bounds(element.array.type)
    root = tree.variable_of(tree.root_of(array))
    assert bounds and root
    low, high = bounds
    index, again = out.once(expressions.number(out, element.index))
    return out.py(
        "array[key] if index >= low and again <= high else Missing(name, again, low, high)",
        array=expressions.plain(out, array),
        key=places.shifted(out, again, low),
        index=index,
        again=again,
        low=low,
        high=places.last_index(out, array, low) if root.is_parameter else high,
        name=array.span.text,
    )


@contextmanager
def outside(out: Writer, depth: int) -> Iterator[None]:
    """Emit code, inside this block, as if it stood before the loop at this depth."""
    preheaders = out.function.preheaders
    out.function.preheaders = preheaders[:depth]
    yield
    out.function.preheaders = preheaders


def _hoisted(
    out: Writer, ingredients: list[Expression], make: Callable[[], ast.expr]
) -> ast.expr | None:
    """Hoist a value and return its name, or None if it cannot move."""
    if (depth := _depth_for(out, ingredients)) is None:
        return None
    with outside(out, depth), out.own_temporaries("early"):
        value = make()
    preheader = out.function.preheaders[depth]
    if (key := ast.dump(value)) not in preheader.names:
        preheader.names[key] = name = out.named(f"same{depth}x{len(preheader.names)}")
        preheader.code += out.code("name = value", name=name, value=value)
    return out.named(preheader.names[key].id)


def _depth_for(out: Writer, ingredients: list[Expression]) -> int | None:
    """Return the depth of the outermost loop that a value can move out of, or None."""
    preheaders = out.function.preheaders
    if not preheaders or (variables := _variables_in(ingredients)) is None:
        return None
    depth = max((_loops_that_change(out, variable) for variable in variables), default=0)
    return depth if depth < len(preheaders) else None


def _loops_that_change(out: Writer, variable: Variable) -> int:
    """Count the open loops that may change a variable. They are always the outermost ones."""
    preheaders = out.function.preheaders
    is_own = variable.storage is Storage.PLAIN and variable.mode is not Mode.WITH
    is_own &= not deferred_reads.may_hold_error(out, variable)
    if not is_own or out.tainted.may_hold_an_item(variable):
        return len(preheaders)
    # A variable of an inlined routine is new in each pass of the loops around the call.
    around = call.loops_around if (call := out.inlined_owner_of(variable)) else 0
    if types.is_aggregate(variable.type):
        return len(preheaders) if variable.is_parameter and out.program.frees_memory else around
    return around + sum(preheader.may_change(variable) for preheader in preheaders[around:])


def _variables_in(values: Iterable[Expression]) -> list[Variable] | None:
    """Return the variables in some values, or None if those may fail or have an effect."""
    found, pending = [], list(values)
    while pending:
        match value := pending.pop():
            case tree.VariableRef():
                found.append(value.variable)
            case tree.IntegerChain() if all(map(_cannot_fail, value.steps)):
                pending += [value.first, *(step.operand for step in value.steps)]
            case tree.Narrow() if value.fit in _UNCHECKED:
                pending.append(value.operand)
            case tree.Unary(operator="length", operand=Expression(type=types.String())):
                pending.append(value.operand)
            case tree.FieldRef() if types.is_aggregate(value.type):
                pending.append(value.record)
            case _ if not isinstance(value, tree.Literal):
                return None
    return found


def _cannot_fail(step: tree.IntegerStep) -> bool:
    """Tell whether a step is safe on any operands, since bounds may rest on a later test."""
    if step.operator in ("div", "mod", "modulo", "shl", "shr"):
        is_positive = isinstance(step.operand, tree.Literal) and step.operand.value > 0
        return is_positive and step.fit in _UNCHECKED
    return step.fit in _UNCHECKED
