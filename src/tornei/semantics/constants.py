"""Evaluates constant expressions, and the initial values of typed constants."""

from __future__ import annotations

from functools import reduce

from tornei.errors import TorneiError
from tornei.ir import folding, tree, types
from tornei.ir.tree import Expression, Literal
from tornei.runtime.reals import to_real48
from tornei.semantics import comparisons, designators, expressions
from tornei.semantics.context import Context
from tornei.syntax import parse_declarations
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError


def constant(ctx: Context, node: syntax.Expression) -> Literal:
    return known(expressions.expression(ctx, node))


def known(value: Expression) -> Literal:
    match value:
        case Literal():
            return value
        case tree.Comparison(left=a, right=b) | tree.Membership(element=a, set=b):
            return folding.folded(value, comparisons.decided(value, known(a), known(b)))
        case tree.Logical():
            truths = [known(operand).value for operand in value.operands]
            return folding.folded(value, reduce(folding.OPERATIONS[value.operator], truths))
        case tree.Unary(operator="not", type=types.Boolean()):
            return folding.folded(value, not known(value.operand).value)
        case tree.Convert(how=tree.Conversion.SIX_BYTES):
            return folding.folded(value, to_real48(known(value.operand).value))
        case tree.Convert(how=tree.Conversion.FINITE | tree.Conversion.ROUND):
            known(value.operand)
        case tree.RealChain(first=Literal(), steps=[tree.Step(operand=Literal()), *_]):
            message = f"{value.span.text} divides by zero, or is too large for {value.type}"
            raise CompileError(message, value.span)
    raise CompileError(f"expected a constant, but {value.span.text} is not one", value.span)


def ordinal_constant(ctx: Context, node: syntax.Expression) -> Literal:
    return known(expressions.ordinal(ctx, node))


def as_replaced(ctx: Context, declaration: syntax.ConstantDeclaration) -> syntax.Expression:
    """Return a constant's value as it is written, unless the user has set another."""
    key = declaration.name.key
    if key not in ctx.compilation.replacements:
        return declaration.value
    ctx.compilation.replaced.add(key)
    text = ctx.compilation.replacements[key]
    try:
        (replacement,) = parse_declarations(f"const {key} = {text}\n;")
    except (CompileError, ValueError):
        raise TorneiError(f"{text} is not a Pascal value for {declaration.name.text}") from None
    assert isinstance(replacement, syntax.ConstantDeclaration)
    return replacement.value


def initial(ctx: Context, node: syntax.Expression, type_: types.Type) -> Expression:
    match type_, node:
        case types.Record(), syntax.RecordConstant() | syntax.ArrayConstant(elements=[]):
            return _record(ctx, node, type_)
        case types.Sequence(), syntax.ArrayConstant():
            return _array(ctx, node, node.elements, type_)
        case types.Array(element=element), _ if not isinstance(element, types.Char):
            return _array(ctx, node, [node], type_)
    value = expressions.stored(ctx, node, type_)
    return value if _is_fixed(value) else known(value)


def is_an_address(value: Expression) -> bool:
    """Tell whether this is a constant such as `Ptr($B800, 0)`, which no Literal can hold."""
    is_pointer = isinstance(value.type, types.Pointer) and not isinstance(value, Literal)
    return is_pointer and _is_fixed(value)


def _is_fixed(value: Expression) -> bool:
    """Tell whether a value is known before the program runs, even if it is no Literal."""
    match value:
        case tree.Convert() | tree.Narrow():
            return _is_fixed(value.operand)
        case tree.IntegerChain() if not any(
            step.operator in ("div", "mod") for step in value.steps
        ):  # Seg, Ofs and Ptr are these.
            return all(map(_is_fixed, [value.first, *(step.operand for step in value.steps)]))
        case tree.AddressOf(place=tree.Target(pointer=pointer)):
            return _is_fixed(pointer)
        case tree.AddressOf():
            root = tree.root_of(value.place)
            return isinstance(root, tree.VariableRef) and root.variable.owner is None
    return isinstance(value, Literal | tree.RoutineRef | tree.Aggregate)


def _array(
    ctx: Context, node: syntax.Node, elements: list[syntax.Expression], type_: types.Sequence
) -> Expression:
    if isinstance(type_, types.Array) and len(elements) != type_.length:
        raise CompileError(f"{type_} has {type_.length} elements, not {len(elements)}", node.span)
    parts = [initial(ctx, element, type_.element) for element in elements]
    return tree.Aggregate(node.span, type_, parts)


def _record(ctx: Context, node: syntax.Expression, type_: types.Record) -> Expression:
    made = tree.Aggregate(node.span, type_, [], fields := [])
    for name, value in node.fields if isinstance(node, syntax.RecordConstant) else ():
        selected = designators.member(made, name, name.span)
        if not isinstance(selected, tree.FieldRef):
            raise CompileError(f"{name.text} is a method, not a field", name.span)
        fields.append(selected.field)
        made.parts.append(initial(ctx, value, selected.type))
    if isinstance(type_, types.Object) and type_.tag:
        fields.append(type_.tag)
        made.parts.append(folding.integer(node.span, type_.number))
    return made
