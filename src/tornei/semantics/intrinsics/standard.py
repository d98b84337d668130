"""Checks the intrinsics that only ISO Pascal has: Get, Put, Page, Pack and Unpack."""

from dataclasses import replace

from tornei.ir import folding, tree, types
from tornei.ir.tree import Expression, Statement
from tornei.semantics import chains, conversions, designators, expressions, library, library_calls
from tornei.semantics.context import Context
from tornei.semantics.intrinsics.registry import IntrinsicCall, procedure
from tornei.semantics.standard import call_on_file
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError


@procedure("Get Put")
def _move_window(use: IntrinsicCall) -> list[Statement]:
    file = designators.place(use.ctx, use.first)
    return [tree.Evaluate(use.span, call_on_file(use.ctx, f"{use.name}Component", file))]


@procedure("Page", 0, 1)
def _page(use: IntrinsicCall) -> list[Statement]:
    ctx = use.ctx.within(library.system_scope(use.ctx)) if not use.arguments else use.ctx
    file = use.arguments or [syntax.Name(use.span, "Output")]
    return [tree.Evaluate(use.span, library_calls.call(ctx, "StartPage", file, use.span))]


@procedure("Pack Unpack", 3)
def _pack(use: IntrinsicCall) -> list[Statement]:
    """Check Pack or Unpack as the loop by which the standard defines it."""
    ctx, span, packs = use.ctx, use.span, use.name == "Pack"
    loose_node, start_node, tight_node = use.arguments if packs else _rotated(use.arguments)
    loose, loose_type = _array(use, loose_node, is_packed=False)
    tight, tight_type = _array(use, tight_node, is_packed=True)
    start = conversions.as_number(expressions.stored(ctx, start_node, loose_type.index))
    first = ctx.hidden_variable("first", ctx.integer_type, span)
    counter = ctx.hidden_variable("offset", ctx.integer_type, span)
    there = _element(ctx, loose, chains.binary(ctx, replace(first), "+", replace(counter)))
    low = folding.integer(span, tight_type.index.low)
    here = _element(ctx, tight, chains.binary(ctx, replace(counter), "+", low))
    target, value = (here, there) if packs else (there, here)
    copying = tree.Assign(span, target, conversions.assigned(ctx, value, target.type))
    limits = folding.integer(span, 0), folding.integer(span, tight_type.length - 1)
    return [tree.Assign(span, first, start), tree.For(span, counter, *limits, False, [copying])]


def _rotated(arguments: list[syntax.Expression]) -> list[syntax.Expression]:
    return [*arguments[1:], arguments[0]]


def _array(
    use: IntrinsicCall, node: syntax.Expression, *, is_packed: bool
) -> tuple[Expression, types.Array]:
    array = designators.place(use.ctx, node)
    if not isinstance(array.type, types.Array) or array.type.packed != is_packed:
        raise conversions.mismatch(array, f"{'a packed' if is_packed else 'an unpacked'} array")
    if any(isinstance(part, tree.Call) for part in tree.walk(array)):
        message = f"tornei does not run {use.name} on an array that a call picks: use a variable"
        raise CompileError(message, node.span)
    return array, array.type


def _element(ctx: Context, array: Expression, number: Expression) -> Expression:
    assert isinstance(array.type, types.Array)
    index_type = array.type.index
    if not isinstance(index_type, types.Integer):
        checked = conversions.narrowed(ctx, number, types.Integer(*index_type.bounds, 4))
        number = conversions.from_number(checked, index_type)
    return tree.Element(array.span, array.type.element, array, number)
