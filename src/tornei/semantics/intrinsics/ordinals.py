"""Checks the intrinsics on ordinals, numbers and sets."""

from dataclasses import replace

from tornei.ir import folding, tree, types, widths
from tornei.ir.tree import Expression, Literal, Statement
from tornei.semantics import (
    chains,
    comparisons,
    conversions,
    designators,
    expressions,
    operators,
    overflow,
    statements,
)
from tornei.semantics.context import Context
from tornei.semantics.intrinsics.registry import IntrinsicCall, function, procedure


@function("Ord")
def _ord(use: IntrinsicCall) -> Expression:
    value = expressions.ordinal(use.ctx, use.first)
    number = replace(conversions.as_number(value), span=use.span)
    enumerated = isinstance(value.type, types.Enumeration) and not isinstance(value, tree.Literal)
    if enumerated and use.ctx.dialect.signed_enumerations:
        assert isinstance(number.type, types.Integer)
        number.type = widths.smallest((-1, max(number.type.high, number.type.storable[1] // 2)))
    return number


@function("Chr")
def _chr(use: IntrinsicCall) -> Expression:
    number = expressions.integer(use.ctx, use.first)
    if use.ctx.dialect.has_standard_checks:
        number = conversions.narrowed(use.ctx, number, types.BYTE)
    return replace(conversions.from_number(number, types.CHAR), span=use.span)


@function("Succ Pred")
def _neighbour(use: IntrinsicCall) -> Expression:
    value = expressions.ordinal(use.ctx, use.first)
    operator = "+" if use.name == "Succ" else "-"
    return _moved(use.ctx, value, operator, folding.integer(use.span, 1))


def _moved(ctx: Context, value: Expression, operator: str, distance: Expression) -> Expression:
    type_ = value.type
    assert isinstance(type_, types.Ordinal)
    number = chains.binary(ctx, conversions.as_number(value), operator, distance)
    if ctx.dialect.has_standard_arithmetic:
        type_ = ctx.host_type(type_)
        if isinstance(type_, types.Integer):
            return conversions.narrowed(ctx, number, type_)
    if isinstance(type_, types.Integer):
        whole = isinstance(value, Literal) or (ctx.dialect.operation_size == 2 and type_.size == 1)
        return number if whole else conversions.from_number(number, widths.standard(type_))
    if ctx.switch("R", value.span):
        number = conversions.narrowed(ctx, number, types.Integer(*type_.bounds, type_.size))
    return conversions.from_number(number, type_)


@procedure("Inc Dec", 1, 2)
def _step(use: IntrinsicCall) -> list[Statement]:
    ctx = use.ctx if use.ctx.dialect.checks_inc_and_dec else replace(use.ctx, ignored_switches="RQ")
    target = designators.place(use.ctx, use.first)
    operator = "+" if use.name == "Inc" else "-"
    by = use.arguments[1:]
    distance = expressions.integer(use.ctx, by[0]) if by else folding.integer(use.span, 1)
    if isinstance(target.type, types.Integer | types.Pointer):
        update = statements.updated(ctx, target, operator, distance, use.span)
        return [replace(update, is_step=True)]
    if not isinstance(target.type, types.Ordinal):
        raise conversions.mismatch(target, "an ordinal variable")
    value = _moved(ctx, tree.Current(target.span, target.type), operator, distance)
    return [tree.Assign(use.span, target, value)]


@procedure("Include Exclude", 2)
def _include(use: IntrinsicCall) -> list[Statement]:
    target = designators.place(use.ctx, use.first)
    if not isinstance(target.type, types.Set):
        raise conversions.mismatch(target, "a set")
    interval = expressions.interval(use.ctx, use.arguments[1])
    member = comparisons.set_of(use.ctx, [interval], use.span)
    operator = "+" if use.name == "Include" else "-"
    return [statements.updated(use.ctx, target, operator, member, use.span)]


@function("Odd")
def _odd(use: IntrinsicCall) -> Expression:
    value = expressions.integer(use.ctx, use.first)
    made = tree.Unary(use.span, types.BOOLEAN, "odd", value)
    return folding.folded(made, value.value % 2 == 1) if isinstance(value, Literal) else made


@function("Abs Sqr")
def _abs_or_square(use: IntrinsicCall) -> Expression:
    value = expressions.expression(use.ctx, use.first)
    if isinstance(value.type, types.Real):
        return _of_real(use, value, value.type)
    if not isinstance(value.type, types.Integer):
        raise conversions.mismatch(value, "a number")
    type_ = widths.of_function(use.ctx.dialect, use.name, value.type)
    made = tree.Unary(use.span, type_, use.name.lower(), value)
    if not isinstance(value, Literal):
        return operators.fitted(use.ctx, made)
    known = abs(value.value) if use.name == "Abs" else value.value**2
    return folding.integer(use.span, known, made)


def _of_real(use: IntrinsicCall, value: Expression, type_: types.Real) -> Expression:
    if use.name == "Sqr" and use.ctx.computes_in_extended(use.span):
        value, type_ = conversions.as_real(value, types.EXTENDED), types.EXTENDED
    if not isinstance(value, Literal):
        return overflow.finite(tree.Unary(use.span, type_, use.name.lower(), value))
    type_ = types.EXTENDED if use.ctx.dialect.extended_functions else type_
    made = tree.Unary(use.span, type_, use.name.lower(), value)
    size = abs(value.value if type_.is_precise else float(value.value))
    known = size if use.name == "Abs" else folding.fold_reals("*", size, size, type_)
    return overflow.finite(made) if known is None else folding.folded(made, known)
