"""`:=`, and Inc and its kin."""

from __future__ import annotations

import ast
from dataclasses import replace

from tornei.emit import expressions, places, strings
from tornei.emit.writer import Code, Writer
from tornei.runtime.characters import LONGEST_STRING
from tornei.semantics import tree, types
from tornei.semantics.tree import Expression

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
    if not out.instruments.items and (parts := _parts_appended_by(node)):
        return _appending(out, node.target, parts)
    if tree.variable_of(node.target) in out.function.unwrapped:
        node = _without_wrapping(node)
    steps: list[ast.expr] = []
    out.current = target = _target(out, node, steps)
    if not isinstance(target, tree.Character):
        storing = places.store(out, target, expressions.carried(out, node.value), by=node)
    elif strings.is_spread(out, target.string):
        storing = strings.store_letter(out, target, expressions.plain(out, node.value))
    else:
        storing = places.store(out, target, expressions.plain(out, node.value), by=node)
    return out.evaluated(steps) + storing + places.released(out, node.target, steps)


def _target(out: Writer, node: tree.Assign, steps: list[ast.expr]) -> Expression:
    """Python would evaluate the value first, and the target of `Inc` twice."""
    if isinstance(node.target, tree.VariableRef):
        return node.target
    acts = tree.has_effects(node)
    if acts or tree.uses_current(node.value):
        return places.pinned(out, node.target, steps, calm=not acts)
    return node.target


def _without_wrapping(node: tree.Assign) -> tree.Assign:
    if not tree.terms_added_by(node):
        return node
    value = node.value.operand if isinstance(node.value, tree.Narrow | tree.Convert) else node.value
    if isinstance(value, tree.IntegerChain):
        value = replace(value, steps=[replace(step, fit=tree.Fit.EXACT) for step in value.steps])
    return replace(node, value=value)


def _parts_appended_by(node: tree.Assign) -> list[Expression]:
    """The `x` and `y` of `s := s + x + y`, on a long string."""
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
