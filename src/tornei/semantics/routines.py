"""Checks the declarations of procedures, functions and methods."""

from __future__ import annotations

from dataclasses import replace

from tornei.errors import suggestion
from tornei.ir import symbols, tree, types
from tornei.ir.scopes import MemberScope, Scope
from tornei.ir.symbols import Mode, Overloads, Routine, Variable
from tornei.semantics import (
    constants,
    conversions,
    declarations,
    denoters,
    designators,
    machine,
    standard,
    statements,
)
from tornei.semantics.context import Context
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError

_MODES = {"value": Mode.VALUE, "const": Mode.CONST, "var": Mode.VAR, "out": Mode.VAR}


def signature(
    ctx: Context, groups: list[syntax.ParameterGroup], result: syntax.Type | None
) -> types.Signature:
    parameters = [parameter for group in groups for parameter in _parameters(ctx, group)]
    return types.Signature(parameters, denoters.denoted(ctx, result) if result else None)


def _parameters(ctx: Context, group: syntax.ParameterGroup) -> list[Variable]:
    type_: types.Type = types.UNTYPED
    if isinstance(group.type, syntax.ProceduralType) and not ctx.dialect.has_standard_routines:
        message = "only ISO Pascal writes out a routine as a parameter: give it a name under `type`"
        raise CompileError(message, group.span)
    if isinstance(group.type, syntax.ArrayType) and not group.type.indices:
        type_ = types.OpenArray(denoters.denoted(ctx, group.type.element))
    elif group.type:
        type_ = denoters.denoted(ctx, group.type)
    elif group.mode == "value":
        raise CompileError("a value parameter needs a type", group.span)
    default = constants.initial(ctx, group.default, type_) if group.default else None
    mode, output = _MODES[group.mode], group.mode == "out"
    return [
        Variable(name.text, name.span, type_, mode, initial=default, output_only=output)
        for name in group.names
    ]


def new_routine(ctx: Context, heading: syntax.Heading) -> Routine:
    name = heading.name
    if heading.kind == "function" and not heading.result:
        message = f"the function {name.text} needs `:` and the type of its result"
        raise CompileError(message, name.span)
    made = signature(ctx, heading.parameters or [], heading.result)
    routine = Routine(name.text, name.span, made, heading.kind, ctx.routine)
    if made.result:
        routine.result = Variable("Result", name.span, made.result, Mode.RESULT, routine)
    return routine


def announce(ctx: Context, heading: syntax.Heading) -> Routine:
    """Return the routine that this heading declares, or that it repeats."""
    name = heading.name
    if heading.owner:
        return _repeated(ctx, heading, [_method(ctx, heading.owner, name)]) or _differs(heading)
    known = ctx.scope.symbols.get(name.key)
    overloads = known if isinstance(known, Overloads) else Overloads(name.text, name.span, [])
    overloads.open |= "overload" in heading.directives
    if routine := _repeated(ctx, heading, overloads.routines):
        return routine
    routine = new_routine(ctx, heading)  # If its heading is refused, the name stays free for that.
    if overloads is not known:
        ctx.define(overloads)
    for other in overloads.routines:
        if other.span and conversions.parameters_agree(other.signature, routine.signature):
            message = f"{name.text} is already declared, at line {other.span.line}"
            raise CompileError(message, name.span)
        ctx.needs_free_pascal()
    overloads.routines.append(routine)
    return routine


def _differs(heading: syntax.Heading) -> Routine:
    raise CompileError(f"{heading.name.text} has a body already, or another heading", heading.span)


def _method(ctx: Context, owner_name: syntax.Name, name: syntax.Name) -> Routine:
    owner = designators.find(ctx, owner_name)
    if not (isinstance(owner, symbols.TypeName) and isinstance(owner.type, types.Object)):
        raise CompileError(f"{owner_name.text} is not an object type", owner_name.span)
    own = {key: method for key, method in owner.type.methods.items() if method.owner is owner.type}
    if name.key not in own:
        advice = suggestion(name.text, (method.name for method in own.values()))
        raise CompileError(f"{owner.name} declares no method {name.text}{advice}", name.span)
    return own[name.key]


def _repeated(ctx: Context, heading: syntax.Heading, candidates: list[Routine]) -> Routine | None:
    """Return the routine, still without a body, whose heading this repeats.

    The repetition may leave out the parameters.
    """
    waiting = [
        routine for routine in candidates if not routine.block and routine.kind == heading.kind
    ]
    if not waiting or (heading.parameters is None and len(waiting) == 1):
        return next(iter(waiting), None)
    again = signature(ctx, heading.parameters or [], heading.result)
    for routine in waiting:
        if conversions.parameters_agree(routine.signature, again):
            for parameter, twin in zip(routine.signature.parameters, again.parameters, strict=True):
                parameter.name, parameter.span = twin.name, twin.span
            return routine
    return None


def heading_alone(ctx: Context, heading: syntax.Heading) -> None:
    routine = announce(ctx, heading)
    if "external" in heading.directives:
        never_runs(ctx, routine, "an external routine")
        ctx.declared.append(routine)


def never_runs(ctx: Context, routine: Routine, what: str) -> None:
    assert routine.span
    refusal = tree.NotRun(routine.span, types.NOTHING, what)
    give_body(ctx, routine, tree.Evaluate(routine.span, refusal))


def give_body(ctx: Context, routine: Routine, refusal: tree.Statement) -> None:
    assert routine.span
    routine.block = tree.Block(routine.span, [], [refusal])
    _own_parameters(routine)
    ctx.compilation.routines.append(routine)


def with_body(ctx: Context, node: syntax.RoutineDeclaration) -> None:
    routine = announce(ctx, node.heading)
    inner = replace(ctx, scope=_scope_of(ctx, routine), declared=[], routine=routine)
    _own_parameters(routine)
    for parameter in routine.signature.parameters:
        inner.define(parameter)
    routine.block = tree.Block(node.span, inner.declared, [])
    declarations.declare(inner, node.block.declarations)
    declarations.require_bodies(inner)
    routine.block.body = statements.body(inner, node.block.body)
    if "assembler" in node.heading.directives:
        routine.block.body += machine.result_from_registers(inner, node.span)
    standard.check_landings(inner, routine.block.body)
    ctx.declared.append(routine)
    ctx.compilation.routines.append(routine)


def _own_parameters(routine: Routine) -> None:
    for parameter in routine.signature.parameters:
        parameter.owner = routine


def _scope_of(ctx: Context, routine: Routine) -> Scope:
    """Make a routine's scope.

    Its own names hide Self and Result, which hide its object's members.
    """
    implied = Scope(MemberScope(ctx.scope, routine.instance) if routine.instance else ctx.scope)
    if routine.instance:
        implied.symbols["self"] = routine.instance
    if routine.result and ctx.dialect.has_result_variable:
        implied.symbols["result"] = routine.result
    return Scope(implied)
