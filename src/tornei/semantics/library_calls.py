"""Checks calls of the built-ins that have a Pascal heading."""

from __future__ import annotations

from typing import NamedTuple

from tornei.ir import folding, tree, types, widths
from tornei.ir.symbols import Mode, Variable
from tornei.ir.tree import Expression, Literal
from tornei.ir.types import Signature
from tornei.runtime import x87
from tornei.runtime.errors import PascalError
from tornei.runtime.library import Builtin
from tornei.semantics import arguments, conversions, library
from tornei.semantics.context import Context, Feature, LibraryRoutines
from tornei.syntax.source import Span


class BuiltinOverload(NamedTuple):
    """This is one of the built-ins that a call may mean."""

    builtin: Builtin
    signature: Signature


def overloads_of(ctx: Context, routines: LibraryRoutines, span: Span) -> list[BuiltinOverload]:
    coprocessor = ctx.has_coprocessor(span)
    builtins = [
        builtin
        for builtin in routines.builtins
        if builtin.applies(ctx.dialect.library, coprocessor)
    ]
    if not builtins:
        ctx.needs_free_pascal()
        builtins = routines.builtins
    return [
        BuiltinOverload(builtin, library.signature(routines.unit, builtin)) for builtin in builtins
    ]


def call(
    ctx: Context, name: str, nodes: arguments.Arguments, span: Span, unit: str = "system"
) -> Expression:
    """Check a call of a standard unit's routine, even if the program has hidden its name."""
    overloads = overloads_of(ctx, library.routines_of(ctx, unit, name), span)
    position, values = arguments.choose(ctx, [o.signature for o in overloads], nodes, name, span)
    return call_of(ctx, overloads[position], values, span)


def call_of(
    ctx: Context, overload: BuiltinOverload, values: list[Expression], span: Span
) -> Expression:
    builtin, signature = overload
    if builtin.free_pascal:
        ctx.needs_free_pascal()
    if builtin.name in ("MemAvail", "MaxAvail"):
        ctx.needs(Feature.HEAP_COUNT)
    passed = [
        _update(ctx, value, parameter) if _comes_back(parameter) else value
        for value, parameter in zip(values, signature.parameters, strict=True)
    ]
    result = _result_type(ctx, overload, values, span)
    if result is types.EXTENDED and builtin.name in x87.FUNCTIONS:
        builtin = builtin._replace(function=x87.FUNCTIONS[builtin.name])
    checked = not builtin.io or ctx.checks_in_out(span)
    made = tree.LibraryCall(span, result, builtin, builtin.name, signature, passed, checked)
    return _folded(made) or _fitted_result(made)


def _result_type(
    ctx: Context, overload: BuiltinOverload, passed: list[Expression], span: Span
) -> types.Type:
    result = overload.signature.result or types.NOTHING
    follows = overload.builtin.keeps_type and not isinstance(passed[0], Literal)
    if result is library.ANY_REAL:
        reals = [
            argument.type for argument in passed if argument.type is not arguments.FROM_INTEGER
        ]
        if ctx.dialect.extended_functions and not (follows and reals):
            return types.EXTENDED
        return widths.of_reals(ctx.dialect, ctx.has_coprocessor(span), *reals)
    if overload.builtin.keeps_type:
        return passed[0].type if follows else ctx.string_type(span)
    return result


def _comes_back(parameter: Variable) -> bool:
    simple = isinstance(parameter.type, types.Ordinal | types.Real | types.String | types.Pointer)
    return parameter.mode is Mode.VAR and simple


def _update(ctx: Context, target: Expression, parameter: Variable) -> Expression:
    span = target.span
    received = conversions.assigned(ctx, tree.Incoming(span, parameter.type), target.type)
    given = None if parameter.output_only else tree.Current(span, target.type)
    return tree.Update(span, target.type, target, given, received)


def _fitted_result(made: tree.LibraryCall) -> Expression:
    """Fit a built-in's result to its type, since the library uses Python's strings and floats."""
    type_ = made.type
    if isinstance(type_, types.String) and type_.capacity and not made.builtin.keeps_type:
        made.type = types.LONG_STRING
        return conversions.cut(made, type_)
    if type_ is types.SINGLE or (type_ is types.REAL48 and made.name == "Exp"):
        made.type = types.DOUBLE
        return conversions.as_real(made, type_)
    if isinstance(type_, types.Pointer) and type_.name == "PChar":
        return conversions.repointed(made, types.PCHAR)
    return made


def _folded(made: tree.LibraryCall) -> Literal | None:
    builtin, type_ = made.builtin, made.type
    values = [
        folding.value_of(argument) for argument in made.arguments if isinstance(argument, Literal)
    ]
    if not builtin.pure or builtin.needs_host or len(values) < len(made.arguments):
        return None
    if not isinstance(type_, types.Ordinal | types.Real):
        return None
    try:
        value = builtin.function(*values)
    except (PascalError, ArithmeticError, ValueError):
        return None  # The run reports it, if it gets that far.
    if isinstance(type_, types.Integer):
        return folding.integer(made.span, value, made)
    return folding.folded(made, value)
