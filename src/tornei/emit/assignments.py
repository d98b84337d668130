"""Emits `:=`, and what becomes one, such as Inc."""

from __future__ import annotations

import ast
from dataclasses import replace

from tornei.emit import (
    accumulators,
    deferred_reads,
    expressions,
    inlining,
    places,
    strings,
    variants,
)
from tornei.emit.writer import Code, Writer
from tornei.ir import tree, types
from tornei.ir.tree import Expression
from tornei.runtime.characters import LONGEST_STRING

# CPython appends in place if nothing else holds the string, so its variable lets go meanwhile.
_APPENDING = """
more = added
text = old
emptying
text += more
if len(text) > longest: too_long()
storing
text = ''
"""


def assignment(out: Writer, node: tree.Assign) -> Code:
    if node.deferred and deferred_reads.may_hold_error(out, tree.variable_of(node.target)):
        return deferred_reads.assignment(out, node, lambda: _assignment(out, node))
    if not isinstance(node.target, tree.VariableRef):
        return _assignment(out, node)
    with inlining.beforehand(out, node.value) as call:
        return call + _assignment(out, node)


def _assignment(out: Writer, node: tree.Assign) -> Code:
    if not out.instruments.items and (parts := _parts_appended_by(node)):
        return _appending(out, node.target, parts)
    steps: list[ast.expr] = []
    out.current = target = _target(out, node, steps)
    if node in out.function.unfitted:
        storing = places.store(out, target, accumulators.unfitted(out, node))
    elif copying := variants.copy(out, target, node.value):
        storing = copying
    elif not isinstance(target, tree.Character):
        value = expressions.maybe_item(out, node.value)
        if _is_in_a_dynamic_array(target) and tree.has_effects(node.value):
            value = out.named_value(value, steps)
        storing = places.store(out, target, value, by=node)
    elif strings.is_held_as_list(out, target.string):
        storing = strings.store_letter(out, target, expressions.plain(out, node.value))
    else:
        letter = expressions.plain(out, node.value)
        if tree.has_effects(node.value):  # It may change the string, which is rebuilt around it.
            letter = out.named_value(letter, steps)
        storing = places.store(out, target, letter, by=node)
    return out.evaluated(steps) + storing + places.released(out, node.target, steps)


def _target(out: Writer, node: tree.Assign, steps: list[ast.expr]) -> Expression:
    """Evaluate the target early if that matters.

    Python would evaluate the value first, and the target of Inc twice.
    """
    if isinstance(node.target, tree.VariableRef):
        return node.target
    acts = tree.has_effects(node)
    if acts and _is_in_a_dynamic_array(node.target):
        return _with_fixed_indices(out, node.target, steps)
    if acts or tree.uses_current(node.value):
        return places.pinned(out, node.target, steps, is_stable=not acts)
    return node.target


def _is_in_a_dynamic_array(place: Expression) -> bool:
    match place:
        case tree.Element(array=whole) | tree.FieldRef(record=whole):
            return isinstance(whole.type, types.DynamicArray) or _is_in_a_dynamic_array(whole)
    return False


def _with_fixed_indices(out: Writer, place: Expression, steps: list[ast.expr]) -> Expression:
    """Evaluate only the indices now, since a call in the value may resize the array."""
    match place:
        case tree.Element(index=index):
            array = _with_fixed_indices(out, place.array, steps)
            return replace(place, array=array, index=places.fixed(out, index, steps))
        case tree.FieldRef():
            return replace(place, record=_with_fixed_indices(out, place.record, steps))
        case tree.Place():
            return places.pinned(out, place, steps)
    return places.fixed(out, place, steps)


def _parts_appended_by(node: tree.Assign) -> list[Expression]:
    """Return the x and y of `s := s + x + y` on a long string, or none for any other assignment."""
    match node.target, node.value:
        case (
            tree.VariableRef(variable=text, type=types.String(capacity=None)),
            tree.Convert(operand=tree.Concatenation(parts=[first, *rest])),
        ) if isinstance(first, tree.Current) or tree.variable_of(first) is text:
            return [] if tree.has_effects(*rest) else rest
    return []


def _appending(out: Writer, target: Expression, parts: list[Expression]) -> Code:
    more, text = out.temporary(), out.temporary()
    return out.code(
        _APPENDING,
        more=more,
        text=text,
        added=expressions.joined(out, [expressions.plain(out, part) for part in parts]),
        old=places.load(out, target),
        emptying=places.store(out, target, out.py("''")),
        storing=places.store(out, target, text),
        longest=LONGEST_STRING,
    )
