"""Chooses the dialect of a source for which the user has named none.

Turbo Pascal 7 comes first, unless the file's suffix belongs to another dialect, and it gives way to
Free Pascal or to a {$mode} as the source is checked. A source that it refuses goes to the first
fallback that compiles it. If none does, the error is Turbo Pascal's.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath

from tornei.ir import tree
from tornei.runtime.dialect import DIALECTS, TP7, Dialect
from tornei.semantics.context import ConstantOutOfRange, NeedsFreePascal
from tornei.syntax.directives import OtherMode
from tornei.syntax.source import CompileError, Source

# Checks the source in a dialect. The flag says whether that may give way to Free Pascal.
Attempt = Callable[[Dialect, bool], tree.Program]


def in_best_dialect(source: Source, attempt: Attempt) -> tree.Program:
    suffix = PurePath(source.name).suffix.lower()
    for dialect in DIALECTS.values():
        if suffix in dialect.suffixes and (program := _if_accepted(attempt, dialect)):
            return program
    try:
        return attempt(TP7, True)
    except CompileError as objection:
        program = None if _is_a_slip(objection, attempt) else _in_a_fallback(attempt)
        if not program:
            raise
        program.objection = objection
        return program


def dialect_of_mode(named: OtherMode) -> Dialect:
    """Return the dialect that a {$mode} chooses, or raise the error again if there is none."""
    for dialect in DIALECTS.values():
        if named.mode in dialect.modes:
            return dialect
    raise named from None


def _if_accepted(attempt: Attempt, dialect: Dialect) -> tree.Program | None:
    try:
        return attempt(dialect, False)
    except (CompileError, NeedsFreePascal):
        return None


def _is_a_slip(objection: CompileError, attempt: Attempt) -> bool:
    """Tell whether a constant that does not fit is the only fault. Wider integers would hide it."""
    lenient = replace(TP7, refuses_constant_overflow=False)
    return isinstance(objection, ConstantOutOfRange) and bool(_if_accepted(attempt, lenient))


def _in_a_fallback(attempt: Attempt) -> tree.Program | None:
    for dialect in DIALECTS.values():
        program = _if_accepted(attempt, dialect) if dialect.is_a_fallback else None
        if program and (program.main.files or not dialect.binds_files):
            return program
    return None
