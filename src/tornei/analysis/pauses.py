"""Finds the reads that only wait for the user, and so take nothing from a list of input values."""

from __future__ import annotations

from tornei.analysis import accesses
from tornei.analysis.accesses import ProgramAccesses
from tornei.ir import tree
from tornei.ir.symbols import Storage, Variable


def mark(program: tree.Program, accessed: ProgramAccesses) -> None:
    read = accessed.everything.read
    for statement in accessed.key_reads:
        if _is_unused(_targets(statement), read):
            _mark(statement)
    for module in [] if program.has_closing_code else program.modules:
        if module is program.main or not module.is_unit:
            _mark_closing(module.block.body, set())


def _mark_closing(statements: list[tree.Statement], needed: set[Variable]) -> None:
    """Mark the unused reads at the end of a program, after which comes nothing but output."""
    for statement in reversed(statements):
        accessed = accesses.of(statement)
        if isinstance(statement, tree.If):
            for body in tree.bodies(statement):
                _mark_closing(body, set(needed))
        from_keyboard = isinstance(statement, tree.Read) and statement.file is None
        if from_keyboard or tree.key_read_by(statement):
            if not _is_unused(_targets(statement), needed):
                return
            _mark(statement)
        elif accessed.calls or not isinstance(statement, tree.Write | tree.Evaluate):
            return
        needed |= accessed.read


def _targets(statement: tree.Statement) -> list[tree.Expression]:
    if isinstance(statement, tree.Read):
        return [store.target for store in statement.stores]
    return [statement.target] if isinstance(statement, tree.Assign) else []


def _is_unused(targets: list[tree.Expression], read: set[Variable]) -> bool:
    return all(
        isinstance(target, tree.VariableRef)
        and target.variable.storage is Storage.PLAIN
        and target.variable not in read
        and not (target.variable.owner and target.variable is target.variable.owner.result)
        for target in targets
    )


def _mark(statement: tree.Statement) -> None:
    if isinstance(statement, tree.Read):
        statement.pause = True
    elif key := tree.key_read_by(statement):
        key.pause = True
