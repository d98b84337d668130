"""Emits statements, and passes each kind to the module for it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from tornei.emit import (
    assignments,
    branches,
    calls,
    exceptions,
    expressions,
    heap,
    inlining,
    loops,
    places,
    reading,
    writing,
)
from tornei.emit.writer import Code, Writer
from tornei.ir import tree
from tornei.ir.symbols import Routine, Variable
from tornei.ir.tree import Statement


def block(out: Writer, statements: list[Statement]) -> Code:
    made: Code = []
    for statement in statements:
        with standing_at(out, statement):
            made += _statement(out, statement)
    return made


@contextmanager
def standing_at(out: Writer, statement: Statement) -> Iterator[None]:
    """Emit code, inside this block, for one statement. Its temporaries are reused afterwards."""
    before = out.statement, out.line, out.function.temporaries
    out.statement = statement
    out.line = out.line_of(statement)
    yield
    out.statement, out.line, out.function.temporaries = before


def _statement(out: Writer, node: Statement) -> Code:
    match node:
        case tree.Assign():
            return assignments.assignment(out, node)
        case tree.Evaluate():
            return _evaluation(out, node.call)
        case tree.If() | tree.Case():
            return branches.choice(out, node, lambda body: block(out, body))
        case tree.While() | tree.Repeat() | tree.For() | tree.ForIn():
            return loops.loop(out, node)
        case tree.Read() | tree.Write():
            return _transfer(out, node)
        case tree.With():
            return holding(out, node) + block(out, node.body)
        case tree.Break() | tree.Continue():
            exits = out.function.exits
            assert exits
            return exits.leave if isinstance(node, tree.Break) else exits.again
        case tree.Goto():
            return out.function.jumps[node.label]
        case tree.Escape():
            return out.code("raise Escape(landing)", landing=out.landing(node.label))
        case tree.Exit():
            return out.code("return False") if node.fails else returning(out, out.function.routine)
    return _other_statement(out, node)


def _other_statement(out: Writer, node: Statement) -> Code:
    match node:
        case tree.Try():
            return exceptions.attempt(out, node)
        case tree.Raise():
            return exceptions.raising(out, node)
        case tree.Val():
            return reading.val(out, node)
        case tree.Dispose():
            return heap.disposal(out, node)
    assert isinstance(node, tree.SetLength), node
    return heap.resizing(out, node)


def _evaluation(out: Writer, call: tree.Expression) -> Code:
    if isinstance(call, tree.Call) and (body := inlining.as_statements(out, call)):
        return body
    if isinstance(call, tree.LibraryCall) and call.builtin.inline and out.optimize:
        return calls.inlined_library_call(out, call)
    return out.evaluated([expressions.maybe_item(out, call)])


def _transfer(out: Writer, node: tree.Read | tree.Write) -> Code:
    steps: list[ast.expr] = []
    file = out.py("keyboard" if isinstance(node, tree.Read) else "screen")
    if node.file:
        file = out.named_value(expressions.plain(out, node.file), steps)
    if isinstance(node, tree.Read):
        return out.evaluated(steps) + reading.read(out, node, file)
    return out.evaluated(steps) + writing.write(out, node, file)


def holding(out: Writer, node: tree.With) -> Code:
    record = expressions.plain(out, node.record)
    return out.code("holder = record", holder=out.name(node.holder), record=record)


def returning(out: Writer, routine: Routine | None) -> Code:
    match routine:
        case Routine(result=Variable() as result, block=tree.Block(span=span)):
            value = places.load(out, tree.VariableRef(span, result.type, result))
            return out.code("return value", value=value)
        case Routine(kind="constructor"):
            return out.code("return True")
    return out.code("return")
