"""Checks what only Turbo Pascal 3 has, and tells its programs from those that have a slip."""

from __future__ import annotations

from tornei.ir import tree, types
from tornei.ir.tree import Expression, Statement
from tornei.runtime.units import system
from tornei.semantics import library_calls
from tornei.semantics.context import Context
from tornei.syntax.source import Span


def key_reads(
    ctx: Context, file: Expression | None, targets: list[Expression], span: Span
) -> list[Statement]:
    """Check `Read(Kbd, c)` as a ReadKey, which may be watched or be a pause."""
    variable = tree.variable_of(file) if file else None
    is_keyboard = variable and variable.library and variable.name == "Kbd"
    if not is_keyboard or any(target.type is not types.CHAR for target in targets):
        return []
    return [
        tree.Assign(span, target, library_calls.call(ctx, "ReadKey", [], span, unit="turbo3"))
        for target in targets
    ]


def uses_more_than_system(program: tree.Program) -> bool:
    """Tell whether a program calls a built-in that System lacks, or moves data through a device.

    A slip can compile too, by naming a variable `unit` or by not declaring `red` or `aux`.
    """
    return any(map(_is_beyond_system, tree.walk(*program.statements)))


def _is_beyond_system(node: tree.Node) -> bool:
    match node:
        case tree.LibraryCall():
            return node.name.lower() not in system.unit.routines
        case (
            tree.Read(file=tree.VariableRef(variable=file), stores=[_, *_])
            | tree.Write(file=tree.VariableRef(variable=file), values=[_, *_])
        ):
            return bool(file.library) and file.name.lower() not in system.unit.variables
    return False
