"""Statements."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tornei.emit import branches, expressions, loops, places, reading, strings, variables, writing
from tornei.emit.writer import Code, Writer
from tornei.runtime.characters import LONGEST_STRING
from tornei.semantics import tree, types
from tornei.semantics.tree import Statement


def block(out: Writer, statements: list[Statement]) -> Code:
    made: Code = []
    for statement in statements:
        with standing_at(out, statement):
            made += _statement(out, statement)
    return made


@contextmanager
def standing_at(out: Writer, statement: Statement) -> Iterator[None]:
    """Its temporaries are free again afterwards, which keeps a function's frame small."""
    before = out.statement, out.line, out.function.temporaries
    out.statement = statement
    out.line = out.site(statement)
    yield
    out.statement, out.line, out.function.temporaries = before


def _statement(out: Writer, node: Statement) -> Code:
    match node:
        case tree.Assign():
            return assignment(out, node)
        case tree.Evaluate():
            return out.evaluated([expressions.carried(out, node.call)])
        case tree.If() | tree.Case():
            return branches.choice(out, node, lambda body: block(out, body))
        case tree.While() | tree.Repeat() | tree.For() | tree.ForIn():
            return loops.loop(out, node)
        case tree.Read() | tree.Write():
            return _transfer(out, node)
        case tree.With():
            return holding(out, node) + block(out, node.body)
        case tree.Break() | tree.Continue():
            assert out.function.exits
            return (
                out.function.exits.leave
                if isinstance(node, tree.Break)
                else out.function.exits.again
            )
        case tree.Goto():
            return out.function.jumps[node.label]
        case tree.Exit():
            return out.code("return False") if node.fails else returning(out)
        case tree.Val():
            return reading.val(out, node)
        case tree.Dispose():
            return variables.disposal(out, node)
    assert isinstance(node, tree.SetLength), node
    return variables.resizing(out, node)


def _transfer(out: Writer, node: tree.Read | tree.Write) -> Code:
    steps: list[ast.expr] = []
    file = out.py("keyboard" if isinstance(node, tree.Read) else "screen")
    if node.file:
        file = expressions.plain(out, node.file)
        file = file if isinstance(file, ast.Name) else out.kept(file, steps)
    if isinstance(node, tree.Read):
        return out.evaluated(steps) + reading.read(out, node, file)
    return out.evaluated(steps) + writing.write(out, node, file)


def holding(out: Writer, node: tree.With) -> Code:
    return out.code(
        "holder = record", holder=out.name(node.holder), record=expressions.plain(out, node.record)
    )


def returning(out: Writer) -> Code:
    routine = out.function.routine
    if routine and routine.result:
        result = tree.VariableRef(routine.block.span, routine.result.type, routine.result)  # type: ignore[union-attr]
        return out.code("return result", result=places.load(out, result))
    return out.code("return True" if routine and routine.kind == "constructor" else "return")


def assignment(out: Writer, node: tree.Assign) -> Code:
    if appended := _appending(out, node):
        return appended
    if isinstance(node.target, tree.VariableRef) and node.target.variable in out.function.unwrapped:
        node = _without_wrapping(node)
    steps: list[ast.expr] = []
    target = node.target
    # Python would evaluate the value first, and the target of `Inc` twice.
    if not isinstance(target, tree.VariableRef):
        acts = tree.has_effects(node.value)
        if acts or tree.uses_current(node.value):
            target = places.pinned(out, target, steps, calm=not acts)
    out.current = target
    emit = expressions.plain if isinstance(target, tree.Character) else expressions.carried
    value = emit(out, node.value)
    if isinstance(target, tree.Character) and strings.is_spread(out, target.string):
        return out.evaluated(steps) + strings.store_letter(out, target, value)
    return out.evaluated(steps) + places.store(out, target, value, by=node)


def _without_wrapping(node: tree.Assign) -> tree.Assign:
    if not tree.terms_added_by(node):
        return node
    value = node.value.operand if isinstance(node.value, tree.Narrow | tree.Convert) else node.value
    if isinstance(value, tree.IntegerChain):
        value = replace(value, steps=[replace(step, fit=tree.Fit.EXACT) for step in value.steps])
    return replace(node, value=value)


def _appending(out: Writer, node: tree.Assign) -> Code | None:
    """`s := s + x` on a long string, which CPython does in place if nothing else holds `s`."""
    match node:
        case tree.Assign(
            target=tree.VariableRef(variable=variable, type=types.String(capacity=None)),
            value=tree.Convert(operand=tree.Concatenation(parts=[first, *rest])),
        ) if not out.instruments.items:
            same = isinstance(first, tree.Current) or getattr(first, "variable", None) is variable
            if not same or tree.has_effects(*rest):
                return None
        case _:
            return None
    more, text = out.temporary(), out.temporary()
    added = expressions.joined(out, [expressions.plain(out, part) for part in rest])
    return [
        *out.code(
            "more = added; text = old",
            more=more,
            added=added,
            text=text,
            old=places.load(out, node.target),
        ),
        *places.store(out, node.target, out.py("''")),
        *out.code(
            "text += more\nif len(text) > longest: too_long()",
            text=text,
            more=more,
            longest=LONGEST_STRING,
        ),
        *places.store(out, node.target, text),
        *out.code("text = ''", text=text),
    ]
