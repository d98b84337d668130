"""Checks what reaches the PC itself: Mem, Port, `absolute` at an address, TextRec and `asm`.

Each becomes a call of a built-in, so no later phase needs to know of them.
"""

from __future__ import annotations

from collections.abc import Sequence

from tornei.ir import tree, types
from tornei.ir.tree import Expression, Statement
from tornei.semantics import conversions, library, library_calls
from tornei.semantics.context import Context
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError, Span

ARRAYS = {
    "Mem": types.BYTE,
    "MemW": types.WORD,
    "MemL": types.LONGINT,
    "Port": types.BYTE,
    "PortW": types.WORD,
}


def element(ctx: Context, name: str, node: syntax.Subscript) -> Expression:
    """Check `Mem[segment:offset]` or `Port[number]`."""
    if name not in ARRAYS:
        raise CompileError(f"{name} is a routine, not an array", node.span)
    match node.indices:
        case [syntax.Formatted() as address] if name.startswith("Mem"):
            return memory(ctx, [address.value, address.width], ARRAYS[name], node.span)
        case [number] if name.startswith("Port") and not isinstance(number, syntax.Formatted):
            return _target(library_calls.call(ctx, "PortAt", [number], node.span), ARRAYS[name])
    wanted = "a segment and an offset, as in Mem[$B800:0]" if name.startswith("Mem") else "a number"
    raise CompileError(f"{name} takes {wanted}", node.span)


def memory(
    ctx: Context, halves: Sequence[syntax.Expression], type_: types.Type, span: Span
) -> Expression:
    return _target(library_calls.call(ctx, "MemoryAt", halves, span), type_)


def file_record(ctx: Context, file: Expression, record: types.Record, span: Span) -> Expression:
    """Check `TextRec(f)` or `FileRec(f)`."""
    is_binary = isinstance(file.type, types.File)
    routines = library.routines_of(ctx, "system", "FileRecord")
    overload = library_calls.overloads_of(ctx, routines, span)[is_binary]
    return _target(library_calls.call_of(ctx, overload, [file], span), record)


def _target(address: Expression, type_: types.Type) -> Expression:
    return tree.Target(address.span, type_, conversions.repointed(address, types.Pointer(type_)))


def code(ctx: Context, span: Span) -> Statement:
    """Check an `asm` or `inline` statement."""
    if not span.text.lower().startswith("asm"):
        return tree.Evaluate(span, tree.NotRun(span, types.NOTHING, "`inline` machine code"))
    from tornei.semantics import assembly  # Most programs need not pay to import it.

    return assembly.statement(ctx, span)


def result_from_registers(ctx: Context, span: Span) -> list[Statement]:
    """Return what ends an `assembler` routine."""
    from tornei.semantics import assembly

    result = ctx.routine.result if ctx.routine else None
    return [assembly.returning(ctx, result, span)] if result else []
