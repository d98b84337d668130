"""Writes statements, with the author's comments and blank lines between them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest

from tornei.analysis.queries import Body
from tornei.ir import tree
from tornei.ir.tree import Expression, Statement
from tornei.translate import names
from tornei.translate.code import INDENT, Lines, suite
from tornei.translate.codegen import (
    assignments,
    branches,
    calls,
    exceptions,
    expressions,
    input_output,
    library,
    loops,
    returns,
    text,
)
from tornei.translate.comments import as_lines
from tornei.translate.planning import idioms
from tornei.translate.planning.plan import needs_a_name
from tornei.translate.writer import TextWriter


def block(out: TextWriter, body: Body, *, returning: bool = False) -> Lines:
    """Write a body. If `returning`, the last statement of each path becomes a `return`."""
    written: Lines = []
    groups = _grouped(out, body)
    for group, following in zip_longest(groups, groups[1:]):
        # An author's blank line is kept where it follows a block at the function's own level.
        spaced = out.depth <= 1 and bool(written) and written[-1].startswith(INDENT)
        written += out.comments.before(group[0].span, spaced=spaced)
        with out.temporaries():
            if len(group) > 1:
                lines = _pair(out, *group)
            else:
                lines = _statement(out, group[0], returning and not following)
        shares_line = bool(following) and following[0].span.line == group[-1].span.end_line
        written += lines if shares_line else _with_remarks(out, group[-1], lines)
    return written


def _grouped(out: TextWriter, body: Body) -> list[Body]:
    """Split a body into single statements, and pairs that make one statement in Python."""
    groups: list[Body] = []
    for statement in reversed(body):  # Backwards, so that a prompt goes with its read.
        if groups and len(groups[-1]) == 1 and _is_one_with(out, statement, groups[-1][0]):
            groups[-1].insert(0, statement)
        else:
            groups.append([statement])
    return groups[::-1]


def _with_remarks(out: TextWriter, node: Statement, lines: Lines) -> Lines:
    """Add the comments that are left inside a statement, or stand on its last line."""
    if not tree.bodies(node):
        return out.comments.beside(node.span, lines, len(INDENT) * out.depth)
    margin = "" if isinstance(node, tree.With) else INDENT
    return lines + [margin + remark for remark in as_lines(out.comments.on_line_of(node.span))]


def nested(
    out: TextWriter,
    heading: str,
    body: Body,
    *,
    opening: Iterable[str] = (),
    returning: bool = False,
) -> Lines:
    """Write `heading:`, with `opening` and then the body under it."""
    first = f"{heading}:"
    if body:
        first = out.comments.after_heading(first, body[0].span, len(INDENT) * out.depth)
    out.depth += 1
    _, *under = suite(heading, [*opening, *block(out, body, returning=returning)])
    out.depth -= 1
    return [first, *under]


def _is_one_with(out: TextWriter, first: Statement, second: Statement) -> bool:
    leaves = (
        isinstance(second, tree.Exit)
        and not second.fails
        and returns.stores_all_outputs(out, first)
    )
    return leaves or input_output.is_prompt(first, second) or input_output.runs_on(first, second)


def _pair(out: TextWriter, first: Statement, second: Statement) -> Lines:
    if isinstance(first, tree.Write) and isinstance(second, tree.Read):
        return input_output.transfer(out, second, first)
    if isinstance(first, tree.Write) and isinstance(second, tree.Write):
        return input_output.transfer(out, replace(second, values=first.values + second.values))
    return returns.as_return(out, first)


def _statement(out: TextWriter, node: Statement, returning: bool) -> Lines:
    match node:
        case tree.If():
            return branches.conditional(out, node, returning)
        case tree.Case():
            return branches.selection(out, node, returning)
        case tree.With():
            return _with(out, node, returning)
        case tree.Exit():
            return ["return None"] if node.fails else returns.plain_return(out)
        case _ if returning:
            return returns.as_return(out, node)
    return text.with_strings_as_lists(out, node, lambda: _plain_statement(out, node))


def _plain_statement(out: TextWriter, node: Statement) -> Lines:
    match node:
        case tree.Assign():
            return assignments.assignment(out, node)
        case tree.Evaluate():
            return _evaluation(out, node.call)
        case tree.Read() | tree.Write():
            return input_output.transfer(out, node)
        case tree.While() | tree.Repeat() | tree.For() | tree.ForIn() | tree.Continue():
            return loops.loop(out, node)
    return _other_statement(out, node)


def _other_statement(out: TextWriter, node: Statement) -> Lines:
    match node:
        case tree.Break():
            return ["break"]
        case idioms.Swap():
            return assignments.swap(out, node)
        case tree.Try():
            return exceptions.attempt(out, node)
        case tree.Escape():
            return exceptions.escape(out, node)
        case tree.Raise():
            return exceptions.raising(out, node)
        case tree.Val():
            return input_output.val(out, node)
        case tree.Dispose(destructor=destructor):
            out.substitutions[tree.Incoming] = pointer = expressions.render(out, node.pointer)
            return calls.statement(out, destructor) if destructor else out.flushed(f"_ = {pointer}")
    assert isinstance(node, tree.SetLength), node
    return assignments.resizing(out, node)


def _evaluation(out: TextWriter, node: Expression) -> Lines:
    if isinstance(node, tree.Call):
        return calls.statement(out, node)
    if isinstance(node, tree.LibraryCall):
        return library.statement(out, node)
    return out.flushed(expressions.render(out, node).text)


def _with(out: TextWriter, node: tree.With, returning: bool) -> Lines:
    record = expressions.render(out, node.record)
    if needs_a_name(node):
        record = out.hoisted(record, names.variable_name(node.record.type.name or "record"))
    out.substitutions[node.holder] = record
    return out.flushed() + block(out, node.body, returning=returning)
