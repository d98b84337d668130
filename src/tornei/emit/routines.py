"""Emits procedures and functions as nested Python functions."""

from __future__ import annotations

import ast

from tornei.emit import jumps, loops, statements, variables
from tornei.emit.writer import Code, Function, Writer, flat
from tornei.ir import tree
from tornei.ir.symbols import Routine, Variable

_SMALL_FRAME = 256  # Cells. The limit on recursion is enough to bound frames of this size.
_LARGE_FRAME = """
room -= cells
try:
    if room < 0: out_of_memory(202)
    body
finally:
    room += cells
"""
_WATCHED_CALL = """
enter(site)
try:
    body
finally:
    leave()
"""


def routine(out: Writer, declared: Routine) -> Code:
    block = declared.block
    assert block
    names = out.names_used.setdefault(declared, out.function.names if declared.parent else set())
    with out.inside(Function(declared, names=names)), out.attributed_to(block):
        body = loops.step(out) + flat(routine(out, inner) for inner in block.routines)
        work = work_of(out, declared)
        if out.instruments.stores and work:
            work = out.code(_WATCHED_CALL, site=out.site(block), body=work)
        body += work
        body = _taking_room(out, cells_of(out, declared), returning_early(out, declared, body))
        return definition(out, out.identifier(declared), parameter_names(out, declared), body)


def work_of(out: Writer, declared: Routine) -> Code:
    """Emit all that a call does, between taking its arguments and giving its result."""
    block = declared.block
    assert block
    made = flat(_received(out, parameter, block) for parameter in _parameters(declared))
    made += flat(variables.declared(out, variable, block) for variable in _locals(declared))
    return made + jumps.body(out, block.body)


def _parameters(declared: Routine) -> list[Variable]:
    return [*filter(None, [declared.instance]), *declared.signature.parameters]


def _locals(declared: Routine) -> list[Variable]:
    assert declared.block
    own = [variable for variable in declared.block.variables if variable.owner is declared]
    return [*own, *filter(None, [declared.result])]


def parameter_names(out: Writer, declared: Routine) -> list[str]:
    return [name for parameter in _parameters(declared) for name in _names(out, parameter)]


def cells_of(out: Writer, declared: Routine) -> int:
    """Return what a call takes of the limit on memory, or 0 if that is too little to count."""
    frame = _locals(declared) + [
        parameter for parameter in _parameters(declared) if parameter.copied
    ]
    cells = sum(out.layouts[variable.type].cells for variable in frame)
    return cells if cells > _SMALL_FRAME else 0


def function_named(out: Writer, name: str, parameters: list[str], body: Code) -> ast.FunctionDef:
    (made,) = out.code("def _(): body", body=body)
    assert isinstance(made, ast.FunctionDef)
    made.name = name
    made.args.args = [ast.arg(name, lineno=out.line, col_offset=0) for name in parameters]
    return made


def definition(out: Writer, name: str, parameters: list[str], body: Code) -> Code:
    made = function_named(out, name, parameters, body)
    if outer := sorted(out.function.outer_stores):
        made.body.insert(0, ast.Nonlocal(outer, lineno=out.line, col_offset=0))
    return [made]


def _names(out: Writer, parameter: Variable) -> list[str]:
    name = out.identifier(parameter)
    return [name, out.identifier(parameter, "_key")] if parameter.is_reference else [name]


def _received(out: Writer, parameter: Variable, block: tree.Block) -> Code:
    copying = variables.copied(out, parameter) if parameter.copied else []
    return copying + variables.bound(out, parameter, out.name(parameter), block)


def _taking_room(out: Writer, cells: int, body: Code) -> Code:
    if not cells:
        return body
    return out.code(_LARGE_FRAME, room=out.shared("room"), cells=cells, body=body)


def returning_early(out: Writer, declared: Routine, body: Code) -> Code:
    """Where the last thing done is to assign the result, return it there and then."""
    match ending := statements.returning(out, declared):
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
