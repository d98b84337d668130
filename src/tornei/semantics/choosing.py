"""Chooses the dialect of a source for which the user has named none.

Turbo Pascal 7 comes first, unless the file's suffix belongs to another dialect, and it gives way to
Free Pascal or to a {$mode} as the source is checked. A source that it refuses goes to the first
fallback that compiles it. If none does, the error is Turbo Pascal's, unless the suffix's dialect
gets further. A source that compiles, but opens files that it never names, goes to a fallback that
binds them.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import PurePath

from tornei.ir import tree, types
from tornei.runtime.dialect import DIALECTS, TP7, Dialect
from tornei.semantics.context import ConstantOutOfRange, LacksUses, NeedsFreePascal
from tornei.semantics.turbo3 import uses_more_than_system
from tornei.syntax.directives import OtherMode
from tornei.syntax.source import CompileError, Source

# Checks the source in a dialect. The flag says whether that may give way to Free Pascal.
Attempt = Callable[[Dialect, bool], tree.Program]


def in_best_dialect(source: Source, attempt: Attempt) -> tree.Program:
    suffix = PurePath(source.name).suffix.lower()
    by_suffix = [dialect for dialect in DIALECTS.values() if suffix in dialect.suffixes]
    fallbacks = [dialect for dialect in DIALECTS.values() if dialect.is_a_fallback]
    errors: dict[Dialect, CompileError] = {}
    if program := next(_accepted(attempt, by_suffix, errors), None):
        return program
    try:
        program = attempt(TP7, True)
    except CompileError as objection:
        candidates = [] if _is_a_slip(attempt) else fallbacks
        if not (program := next(filter(_fits, _accepted(attempt, candidates, errors)), None)):
            for dialect in by_suffix:
                if dialect in errors and _gets_further(errors[dialect], objection):
                    raise errors[dialect] from None
            _note_other_error(objection, errors)
            raise
        program.objection = objection
        return program
    binding = [dialect for dialect in fallbacks if dialect.binds_files]
    return next(_accepted(attempt, binding if _needs_binding(program) else [], errors), program)


def dialect_of_mode(named: OtherMode) -> Dialect:
    """Return the dialect that a {$mode} chooses, or raise the error again if there is none."""
    for dialect in DIALECTS.values():
        if named.mode in dialect.modes:
            return dialect
    raise named from None


def _accepted(
    attempt: Attempt, dialects: list[Dialect], errors: dict[Dialect, CompileError]
) -> Iterator[tree.Program]:
    """Yield the program in each dialect that compiles it, and keep the errors of the others."""
    for dialect in dialects:
        try:
            yield attempt(dialect, False)
        except CompileError as error:
            errors[dialect] = error
        except NeedsFreePascal:
            pass


def _fits(program: tree.Program) -> bool:
    """Tell whether a program shows the marks of its dialect, which a pupil's slip does not."""
    if program.dialect.needs_own_built_ins:
        return uses_more_than_system(program)
    return bool(program.main.files) or not program.dialect.binds_files


def _is_a_slip(attempt: Attempt) -> bool:
    """Tell whether the only faults are in the sizes of numbers, which a wider dialect would hide.

    Such are a constant that does not fit, and an Integer that is passed for a `var` Longint.
    """
    wider = replace(TP7, refuses_constant_overflow=False, integer_size=4, real_format="double")
    return any(not _needs_binding(program) for program in _accepted(attempt, [wider], {}))


def _note_other_error(objection: CompileError, errors: dict[Dialect, CompileError]) -> None:
    """Where another dialect allows what Turbo Pascal refuses, add what stops that dialect."""
    for dialect, error in errors.items():
        if _gets_further(error, objection) and _allows(dialect, objection) and not objection.note:
            allows = f"the dialect {dialect.name} allows that, but stops here"
            objection.note = f"{allows}: {error.message}", error.span


def _gets_further(error: CompileError, objection: CompileError) -> bool:
    if error.stops_parsing and not objection.stops_parsing:
        return False  # A dialect that cannot parse the source has checked none of it.
    return (error.line, error.column) > (objection.line, objection.column)


def _allows(dialect: Dialect, objection: CompileError) -> bool:
    if dialect.needs_own_built_ins:
        return isinstance(objection, LacksUses)
    return not isinstance(objection, ConstantOutOfRange)


def _needs_binding(program: tree.Program) -> bool:
    """Tell whether a program opens files that it never names, which Turbo Pascal cannot run.

    They are those of its heading, or else local ones that it writes and then reads. A program that
    closes a file has only forgotten its Assign.
    """
    if not (listed := {name.lower() for name in program.main.files}) or program.dialect.binds_files:
        return False
    calls = (node for node in tree.walk(*program.statements) if isinstance(node, tree.LibraryCall))
    on_own_files = {call.name for call in calls if any(map(_is_own_file, call.arguments))}
    opens = on_own_files & {"Reset", "Rewrite"}
    least = 1 if listed - {"input", "output"} else 2
    return len(opens) >= least and on_own_files <= {"Reset", "Rewrite", "Eof", "Eoln"}


def _is_own_file(argument: tree.Expression) -> bool:
    variable = tree.variable_of(argument)
    return isinstance(argument.type, types.Text | types.File) and not (
        variable and variable.library
    )
