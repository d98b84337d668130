"""Checks the declarations of a block, in the order written."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from tornei.ir import symbols, tree, types
from tornei.ir.symbols import Mode, Variable
from tornei.runtime.limits import MOST_CELLS
from tornei.semantics import (
    constants,
    denoters,
    designators,
    expressions,
    machine,
    objects,
    refusals,
    routines,
)
from tornei.semantics.context import Context
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError


def declare(ctx: Context, nodes: list[syntax.Declaration]) -> None:
    forward_pointers: denoters.ForwardPointers = []
    for node in nodes:
        if not isinstance(node, syntax.TypeDeclaration):
            _resolve_pointers(
                ctx, forward_pointers, last_chance=not isinstance(node, syntax.ConstantDeclaration)
            )
        try:
            _declaration(ctx, node, forward_pointers)
        except CompileError as error:
            if not refusals.may_wait(ctx, error):
                raise
            refusals.leave_out(ctx, refusals.names_of(node), error.message)
    _resolve_pointers(ctx, forward_pointers, last_chance=True)


def _declaration(
    ctx: Context, node: syntax.Declaration, forward_pointers: denoters.ForwardPointers
) -> None:
    match node:
        case syntax.LabelDeclaration():
            for name in node.names:
                ctx.define(symbols.Label(name.text, name.span, ctx.routine))
        case syntax.ConstantDeclaration():
            _constant(ctx, node)
        case syntax.TypeDeclaration():
            _type(ctx, node, forward_pointers)
        case syntax.VariableDeclaration():
            _variables(ctx, node)
        case syntax.Heading():
            routines.heading_alone(ctx, node)
        case syntax.RoutineDeclaration():
            routines.with_body(ctx, node)
        case syntax.Refusal():
            refusals.leave_out(ctx, node.names, node.reason)


def _resolve_pointers(
    ctx: Context, forward_pointers: denoters.ForwardPointers, *, last_chance: bool
) -> None:
    """Give pointer types their targets. Until the end, those that have none may still wait."""
    for forward_pointer in list(forward_pointers):
        pointer, target = forward_pointer
        may_wait = isinstance(target, syntax.NamedType) and not ctx.scope.find(target.name.key)
        if last_chance or not may_wait:
            pointer.target = refusals.or_none(ctx, partial(denoters.denoted, ctx, target))
            forward_pointers.remove(forward_pointer)


def _constant(ctx: Context, node: syntax.ConstantDeclaration) -> None:
    name, value = node.name, constants.as_replaced(ctx, node)
    if node.type:
        type_ = denoters.denoted(ctx, node.type)
        initial = constants.initial(ctx, value, type_)
        _declare_variable(ctx, Variable(name.text, name.span, type_, Mode.STATIC, initial=initial))
    elif constants.is_an_address(checked := expressions.expression(ctx, value)):
        _declare_variable(
            ctx, Variable(name.text, name.span, checked.type, Mode.STATIC, initial=checked)
        )
    else:
        ctx.declare(symbols.Constant(name.text, name.span, constants.known(checked)))


def _type(
    ctx: Context, node: syntax.TypeDeclaration, forward_pointers: denoters.ForwardPointers
) -> None:
    if isinstance(node.type, syntax.ObjectType):
        objects.object_type(ctx, node.type, node.name, forward_pointers)
        return
    type_ = denoters.denoted(ctx, node.type, forward_pointers)
    type_.name = type_.name or ("" if isinstance(node.type, syntax.NamedType) else node.name.text)
    ctx.declare(symbols.TypeName(node.name.text, node.name.span, type_))


def _variables(ctx: Context, node: syntax.VariableDeclaration) -> None:
    type_ = denoters.denoted(ctx, node.type)
    initial = constants.initial(ctx, node.initial, type_) if node.initial else None
    alias = _alias(ctx, node.absolute, type_) if node.absolute else None
    for name in node.names:
        variable = Variable(name.text, name.span, type_, Mode.DECLARED, ctx.routine, initial, alias)
        _declare_variable(ctx, variable)


def _declare_variable(ctx: Context, variable: Variable) -> None:
    assert variable.span
    cells = 0 if variable.alias else ctx.compilation.layouts[variable.type].cells
    if not variable.owner:
        cells = ctx.compilation.global_cells = ctx.compilation.global_cells + cells
    if cells > MOST_CELLS:
        message = f"with {variable.name} the program is past the limit of {MOST_CELLS:,} values"
        raise CompileError(message, variable.span)
    ctx.declare(variable)


def _alias(ctx: Context, where: list[syntax.Expression], type_: types.Type) -> tree.Expression:
    if len(where) > 1:
        return machine.memory(ctx, where, type_, where[0].span)
    found = designators.as_place(ctx, where[0])
    if not isinstance(found, tree.Place):
        raise CompileError("`absolute` needs a variable, or a segment and an offset", found.span)
    return replace(found)


def require_bodies(ctx: Context) -> None:
    """Raise a CompileError if a routine that was declared in this scope has no body."""
    for symbol in ctx.scope.symbols.values():
        announced = symbol.routines if isinstance(symbol, symbols.Overloads) else []
        if isinstance(symbol, symbols.TypeName) and isinstance(symbol.type, types.Object):
            announced = [
                method for method in symbol.type.methods.values() if method.owner is symbol.type
            ]
        for routine in announced:
            if not routine.block and (refusal := refusals.of_body(ctx, routine)):
                routines.give_body(ctx, routine, refusal)
                ctx.declared.append(routine)
            if not routine.block and routine.span:
                raise CompileError(f"{routine.name} is declared, but has no body", routine.span)
