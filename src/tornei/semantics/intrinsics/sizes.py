"""Intrinsics that measure, size or join arrays and strings."""

from tornei.semantics import (
    chains,
    conversions,
    designators,
    expressions,
    folding,
    library,
    library_calls,
    symbols,
    tree,
    types,
)
from tornei.semantics.intrinsics.registry import MANY, Use, function, procedure
from tornei.semantics.tree import Expression, Literal, Statement
from tornei.syntax.source import CompileError


def subject(use: Use) -> tuple[types.Type, Expression | None]:
    """The argument's type, and the argument too unless it only names a type."""
    meaning = designators.resolve(use.ctx, use.first)
    if isinstance(meaning, symbols.TypeName):
        return meaning.type, None
    value = meaning if isinstance(meaning, Expression) else designators.as_place(use.ctx, use.first)
    return value.type, value


def _length_of(use: Use, value: Expression) -> Expression:
    short = isinstance(value.type, types.String) and value.type.capacity
    turbo = use.ctx.dialect.operation_size == 2
    type_ = types.BYTE if short else types.WORD if turbo and not short else types.INT64
    if turbo and isinstance(value.type, types.OpenArray):
        type_ = types.LONGINT
    made = tree.Unary(use.span, type_, "length", value)
    return folding.integer(use.span, len(value.value), made) if isinstance(value, Literal) else made


def _is_open_ended(type_: types.Type) -> bool:
    long = isinstance(type_, types.String) and type_.capacity is None
    return long or isinstance(type_, types.OpenArray | types.DynamicArray)


@function("Length")
def _length(use: Use) -> Expression:
    type_, value = subject(use)
    if isinstance(type_, types.Array):
        return folding.integer(use.span, type_.length)
    measured = value if isinstance(type_, types.Sequence) else value and conversions.as_text(value)
    if not measured:
        raise CompileError(f"Length needs a string or an array, not {type_}", use.first.span)
    return _length_of(use, measured)


@function("Low High")
def _bound(use: Use) -> Expression:
    type_, value = subject(use)
    high = use.name == "High"
    if value and _is_open_ended(type_):
        first = int(isinstance(type_, types.String))
        if not high or first:
            return _length_of(use, value) if high else folding.integer(use.span, first)
        return chains.binary(use.ctx, _length_of(use, value), "-", folding.integer(use.span, 1))
    if isinstance(type_, types.String) and type_.capacity:
        return folding.integer(use.span, type_.capacity if high else 0)
    ordinal = type_.index if isinstance(type_, types.Array) else type_
    ordinal = ordinal.element if isinstance(ordinal, types.Set) and ordinal.element else ordinal
    if not isinstance(ordinal, types.Ordinal):
        raise CompileError(f"{type_} has no {use.name}", use.first.span)
    if isinstance(ordinal, types.Integer):
        return folding.integer(use.span, ordinal.bounds[high])
    return folding.ordinal(use.span, ordinal, ordinal.bounds[high])


@function("SizeOf")
def _size(use: Use) -> Expression:
    type_, value = subject(use)
    layouts = use.ctx.whole.layouts
    if value and isinstance(type_, types.OpenArray):
        each = folding.integer(use.span, layouts[type_.element].size)
        return chains.binary(use.ctx, _length_of(use, value), "*", each)
    if value and isinstance(type_, types.Object) and type_.tag and _may_be_a_descendant(value):
        tag = tree.FieldRef(use.span, type_.tag.type, value, type_.tag)
        return tree.Unary(use.span, types.LONGINT, "size", tag)
    return folding.integer(use.span, 0 if type_ is types.UNTYPED else layouts[type_].size)


def _may_be_a_descendant(value: Expression) -> bool:
    referred = isinstance(value, tree.VariableRef) and value.variable.mode is symbols.Mode.VAR
    return referred or isinstance(value, tree.Target)


@function("Concat", 1, MANY)
def _concat(use: Use) -> Expression:
    parts = [expressions.expression(use.ctx, each) for each in use.arguments]
    if odd := next((part for part in parts if not conversions.as_text(part)), None):
        raise conversions.mismatch(odd, "a string")
    chain = chains.Chain(use.ctx, parts[0])
    for part in parts[1:]:
        chain.apply("+", part, part.span)
    return chain.finish()


@function("Copy", 1, 3)
def _copy(use: Use) -> Expression:
    ctx = use.ctx
    source = expressions.expression(ctx, use.first)
    if not isinstance(source.type, types.DynamicArray):
        of_strings = library.system_routines(ctx, "copy")
        return library_calls.call(ctx, of_strings, [source, *use.arguments[1:]], use.span)
    given = [expressions.integer(ctx, each) for each in use.arguments[1:]]
    defaults: list[Expression] = [
        folding.integer(use.span, number) for number in (0, types.LONGINT.high)
    ]
    start, count = given + defaults[len(given) :]
    return tree.Slice(use.span, source.type, source, start, count)


@procedure("SetLength", 2, MANY)
def _set_length(use: Use) -> list[Statement]:
    target = designators.place(use.ctx, use.first)
    lengths = [expressions.integer(use.ctx, each) for each in use.arguments[1:]]
    sized = target.type
    for _ in lengths if len(lengths) > 1 or not isinstance(sized, types.String) else ():
        if not isinstance(sized, types.DynamicArray):
            raise conversions.mismatch(target, f"a string, or a dynamic array {len(lengths)} deep")
        sized = sized.element
    return [tree.SetLength(use.span, target, lengths)]
