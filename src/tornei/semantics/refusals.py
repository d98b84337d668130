"""Lets a unit load although parts of it do not run. Each part is refused when it is used.

Once a unit is known to lean on something that tornei lacks, any fault in it may follow from that.
So all its faults wait, where otherwise only what is known to be unsupported does.
"""

from __future__ import annotations

from collections.abc import Callable

from tornei.ir import symbols, tree, types
from tornei.semantics.context import Context
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError, Span, Unsupported

_OPENING = "tornei does not run "


def may_wait(ctx: Context, error: CompileError) -> bool:
    return ctx.refused is not None and (isinstance(error, Unsupported) or bool(ctx.refused))


def or_none(ctx: Context, denote: Callable[[], types.Type]) -> types.Type | None:
    """Return a pointer's target, or leave the pointer untyped if that is refused."""
    try:
        return denote()
    except CompileError as error:
        if not may_wait(ctx, error):
            raise
        return None


def statement(message: str, span: Span) -> tree.Statement:
    is_worded = message.startswith(_OPENING)
    what = message.removeprefix(_OPENING) if is_worded else f"this, in which {message}"
    return tree.Evaluate(span, tree.NotRun(span, types.NOTHING, what, needs_a_pc=False))


def cause_of(refused: symbols.Refused) -> str:
    if refused.reason.startswith(_OPENING):
        return f", which needs {refused.reason.removeprefix(_OPENING)}"
    return f", in whose declaration {refused.reason}"


def do_without(ctx: Context, unit: syntax.Name, message: str) -> None:
    if ctx.refused is not None:
        ctx.refused[unit.key] = symbols.Refused(unit.text, unit.span, message)


def leave_out(ctx: Context, names: list[syntax.Name], message: str) -> None:
    """Note that these names were not declared, so that a use of one gives the reason."""
    assert ctx.refused is not None
    for name in names:
        ctx.refused[name.key] = refused = symbols.Refused(name.text, name.span, message)
        if "." not in name.key and name.key not in ctx.scope.symbols:
            ctx.declare(refused)


def names_of(node: syntax.Declaration) -> list[syntax.Name]:
    match node:
        case syntax.RoutineDeclaration():
            return names_of(node.heading)
        case syntax.Heading(owner=syntax.Name() as owner):
            return [syntax.Name(node.name.span, f"{owner.text}.{node.name.text}")]
        case syntax.Heading() | syntax.ConstantDeclaration() | syntax.TypeDeclaration():
            return [node.name]
    assert isinstance(node, syntax.VariableDeclaration | syntax.LabelDeclaration)
    return node.names


def of_body(ctx: Context, routine: symbols.Routine) -> tree.Statement | None:
    """Return what stands for the body of a routine, if that was left out."""
    name = f"{routine.owner.name}.{routine.name}" if routine.owner else routine.name
    refused = (ctx.refused or {}).get(name.lower())
    return statement(refused.reason, refused.span) if refused and refused.span else None
