"""Routines."""

from __future__ import annotations

import ast

from tornei.emit import jumps, loops, statements, variables
from tornei.emit.writer import Code, Function, Writer, flat
from tornei.semantics import tree
from tornei.semantics.symbols import Routine, Variable

_SMALL_FRAME = 256  # Cells. The limit on recursion is enough to bound frames of this size.
_LARGE_FRAME = """
room -= cells
try:
    if room < 0: out_of_memory(202)
    body
finally:
    room += cells
"""


def routine(out: Writer, declared: Routine) -> Code:
    block = declared.block
    assert block
    parameters = [*filter(None, [declared.instance]), *declared.signature.parameters]
    locals_ = [each for each in block.variables if each.owner is declared]
    locals_ += filter(None, [declared.result])
    with out.inside(Function(declared)), out.blaming(block):
        body = loops.step(out) + flat(routine(out, each) for each in block.routines)
        body += flat(_received(out, each, block) for each in parameters)
        body += flat(variables.declared(out, each, block) for each in locals_)
        body += _returning_early(jumps.body(out, block.body), statements.returning(out))
        body = _taking_room(out, locals_ + [each for each in parameters if each.copied], body)
        names = [name for each in parameters for name in _names(out, each)]
        return definition(out, out.identifier(declared), names, body)


def definition(out: Writer, name: str, parameters: list[str], body: Code) -> Code:
    (made,) = out.code("def _(): body", body=body)
    assert isinstance(made, ast.FunctionDef)
    made.name = name
    made.args.args = [ast.arg(each, lineno=out.line, col_offset=0) for each in parameters]
    if outer := sorted(out.function.outer_stores):
        made.body.insert(0, ast.Nonlocal(outer, lineno=out.line, col_offset=0))
    return [made]


def _names(out: Writer, parameter: Variable) -> list[str]:
    name = out.identifier(parameter)
    return [name, out.identifier(parameter, "_key")] if parameter.is_reference else [name]


def _received(out: Writer, parameter: Variable, block: tree.Block) -> Code:
    copying = variables.copied(out, parameter) if parameter.copied else []
    return copying + variables.bound(out, parameter, out.name(parameter), block)


def _taking_room(out: Writer, frame: list[Variable], body: Code) -> Code:
    cells = sum(out.layouts[each.type].cells for each in frame)
    if cells <= _SMALL_FRAME:
        return body
    return out.code(_LARGE_FRAME, room=out.shared("room"), cells=cells, body=body)


def _returning_early(body: Code, ending: Code) -> Code:
    """Where the last thing done is to assign the result, return it there and then."""
    match ending:
        case [ast.Return(value=ast.Name(id=result))]:
            _return_at_ends(body, result)
    return body + ending


def _return_at_ends(body: Code, result: str) -> None:
    match body:
        case [*_, ast.Assign(targets=[ast.Name(id=name)]) as last] if name == result:
            body[-1] = ast.Return(last.value, lineno=last.lineno, col_offset=0)
        case [*_, ast.If() as last] if last.orelse:
            _return_at_ends(last.body, result)
            _return_at_ends(last.orelse, result)
