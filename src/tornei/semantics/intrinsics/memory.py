"""Checks the intrinsics that make, free and take apart pointers."""

from tornei.ir import folding, tree, types
from tornei.ir.tree import Conversion, Convert, Expression, Statement
from tornei.semantics import (
    addresses,
    calls,
    chains,
    constants,
    conversions,
    designators,
    expressions,
    library_calls,
)
from tornei.semantics.context import Feature
from tornei.semantics.intrinsics.registry import MANY, IntrinsicCall, function, procedure
from tornei.semantics.intrinsics.sizes import size_of, subject
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError


def _pointer_variable(use: IntrinsicCall) -> tuple[Expression, types.Pointer]:
    target = designators.place(use.ctx, use.first)
    if not isinstance(target.type, types.Pointer):
        raise conversions.mismatch(target, "a pointer variable")
    return target, target.type


def _allocation(use: IntrinsicCall, pointer: types.Type) -> Expression:
    if not isinstance(pointer, types.Pointer) or not pointer.target:
        raise CompileError(f"New needs a pointer to some type, not {pointer}", use.first.span)
    made = tree.Allocate(use.span, pointer, None, _special_call(use, pointer.target, "constructor"))
    if use.ctx.has(Feature.HEAP_COUNT):
        size = folding.integer(use.span, use.ctx.compilation.layouts[pointer.target].size)
        made.charge = library_calls.call(use.ctx, "TakeFromHeap", [size], use.span)
    return made


def _size_taken(use: IntrinsicCall, node: syntax.Expression) -> Expression:
    size = expressions.integer(use.ctx, node)
    if not use.ctx.has(Feature.HEAP_COUNT):
        return size
    return library_calls.call(use.ctx, "TakeFromHeap", [size], use.span)


def _special_call(use: IntrinsicCall, target: types.Type | None, kind: str) -> tree.Call | None:
    """Check the constructor or destructor that is the second argument of New or Dispose."""
    if len(use.arguments) < 2:
        return None
    node = use.arguments[1]
    name, arguments = (node.callee, node.arguments) if isinstance(node, syntax.Call) else (node, [])
    if isinstance(target, types.Object) and isinstance(name, syntax.Name):
        method = designators.member(tree.Incoming(use.first.span, target), name, name.span)
        if isinstance(method, designators.Method) and method.routine.kind == kind:
            return calls.method_call(use.ctx, method, arguments, node.span)
    raise CompileError(f"expected a {kind} of {target}", node.span)


def _without_tags(use: IntrinsicCall) -> IntrinsicCall:
    """Check and drop the tags of ISO's New and Dispose. A variable has room for all variants."""
    if not use.ctx.dialect.has_standard_types or use.name == "FreeMem":
        if use.arguments[2:]:
            message = f"{use.name} takes 1 or 2 arguments, not {len(use.arguments)}"
            raise CompileError(message, use.span)
        return use
    for tag in use.arguments[1:]:
        if not isinstance(_pointer_variable(use)[1].target, types.Record):
            raise CompileError(f"{use.name} takes tags only for a record with variants", tag.span)
        constants.ordinal_constant(use.ctx, tag)
    return use._replace(arguments=[use.first])


@procedure("New", 1, MANY)
def _new(use: IntrinsicCall) -> list[Statement]:
    target, pointer = _pointer_variable(use := _without_tags(use))
    return [tree.Assign(use.span, target, _allocation(use, pointer))]


@function("New", 1, 2)
def _new_value(use: IntrinsicCall) -> Expression:
    return _allocation(use, subject(use)[0])


@procedure("GetMem", 2)
def _get_memory(use: IntrinsicCall) -> list[Statement]:
    target, pointer = _pointer_variable(use)
    size = _size_taken(use, use.arguments[1])
    return [tree.Assign(use.span, target, tree.Allocate(use.span, pointer, size))]


@function("GetMem AllocMem")
def _memory(use: IntrinsicCall) -> Expression:
    use.ctx.needs_free_pascal()
    return tree.Allocate(use.span, types.POINTER, _size_taken(use, use.first))


@procedure("Dispose FreeMem", 1, MANY)
def _dispose(use: IntrinsicCall) -> list[Statement]:
    use = _without_tags(use)
    pointer = expressions.of_kind(use.ctx, use.first, types.Pointer, "a pointer")
    assert isinstance(pointer.type, types.Pointer)
    ignores_nil, target = use.ctx.dialect.disposes_of_nil, pointer.type.target
    if use.name == "FreeMem":
        sizes = [expressions.integer(use.ctx, node) for node in use.arguments[1:]]
        # Turbo Pascal lets nil pass if the size is 0, which only a constant size rules out.
        ignores_nil |= not any(isinstance(size, tree.Literal) and size.value for size in sizes)
        made = tree.Dispose(use.span, pointer, ignores_nil=ignores_nil, sized=True)
        return [*_refund(use, sizes), made]
    destructor = _special_call(use, target, "destructor")
    instance = tree.Target(use.span, target, pointer) if target else None
    sizes = (
        [size_of(use, target, None if tree.has_effects(pointer) else instance)] if target else []
    )
    made = tree.Dispose(use.span, pointer, destructor, ignores_nil=ignores_nil and not destructor)
    return [*_refund(use, sizes), made]


def _refund(use: IntrinsicCall, sizes: list[Expression]) -> list[Statement]:
    """Return the statement that gives a block's bytes back to MemAvail, if one is needed."""
    if not sizes or not use.ctx.has(Feature.HEAP_COUNT):
        return []
    return [tree.Evaluate(use.span, library_calls.call(use.ctx, "ReturnToHeap", sizes, use.span))]


@function("Addr")
def _address(use: IntrinsicCall) -> Expression:
    return addresses.address(use.ctx, use.first, use.span)


@function("Unaligned")
def _unaligned(use: IntrinsicCall) -> Expression:
    return designators.as_place(use.ctx, use.first)


@function("Assigned")
def _assigned(use: IntrinsicCall) -> Expression:
    held = addresses.routine_variable(use.ctx, use.first)
    value = held or expressions.expression(use.ctx, use.first)
    if not isinstance(value.type, types.Pointer | types.Signature | types.DynamicArray):
        raise conversions.mismatch(value, "a pointer")
    return tree.Unary(use.span, types.BOOLEAN, "assigned", value)


@function("TypeOf")
def _type_of(use: IntrinsicCall) -> Expression:
    type_, value = subject(use)
    if not isinstance(type_, types.Object) or not type_.tag:
        message = f"TypeOf needs an object with a constructor, not {type_}"
        raise CompileError(message, use.first.span)
    number: Expression = folding.integer(use.span, type_.number)
    if value:
        number = tree.FieldRef(use.span, type_.tag.type, value, type_.tag)
    return _as_pointer(use, number)


def _as_pointer(use: IntrinsicCall, number: Expression) -> Expression:
    return conversions.number_as_pointer(number, use.ctx.address_type(), types.POINTER)


@function("Seg Ofs")
def _half_of_address(use: IntrinsicCall) -> Expression:
    number = Convert(use.span, use.ctx.address_type(), _address(use), Conversion.BYTES)
    if use.ctx.dialect.pointer_size == 8:  # There is one segment, and an offset is a whole address.
        return number if use.name == "Ofs" else folding.integer(use.span, 0)
    half = chains.binary(use.ctx, number, "shr", folding.integer(use.span, 16))
    return conversions.wrapped(number if use.name == "Ofs" else half, types.WORD)


@function("Ptr", 2)
def _pointer_from_halves(use: IntrinsicCall) -> Expression:
    segment, offset = (expressions.integer(use.ctx, node) for node in use.arguments)
    if use.ctx.dialect.pointer_size == 4:
        segment, offset = (conversions.wrapped(half, types.WORD) for half in (segment, offset))
    wide = Convert(use.span, types.INT64, segment, Conversion.SAME)
    high = chains.binary(use.ctx, wide, "shl", folding.integer(use.span, 16))
    return _as_pointer(use, chains.binary(use.ctx, high, "+", offset))
