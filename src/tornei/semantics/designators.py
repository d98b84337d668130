"""Checks designators: names, and the fields, subscripts, `^`, calls and casts that follow them."""

from __future__ import annotations

from dataclasses import dataclass

from tornei.errors import suggestion
from tornei.ir import folding, symbols, tree, types
from tornei.ir.scopes import member_names
from tornei.ir.symbols import Mode, Routine, Symbol, Variable
from tornei.ir.tree import Expression
from tornei.semantics import (
    addresses,
    arguments,
    calls,
    casts,
    chains,
    conversions,
    expressions,
    intrinsics,
    library,
    machine,
    refusals,
    standard,
    unsupported,
)
from tornei.semantics.context import ConstantOutOfRange, Context
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError, Span, Unsupported

_NAMED = syntax.Name | syntax.Selection | syntax.Inherited
_DESIGNATORS = _NAMED | syntax.Subscript | syntax.Dereference | syntax.Call


@dataclass
class Method:
    routine: Routine
    instance: Expression
    exact: bool = False  # Named through its type or `inherited`, so neither virtual nor new.


Meaning = Expression | Symbol | Method


def value(ctx: Context, node: syntax.Expression) -> Expression:
    return _as_value(ctx, resolve(ctx, node), node.span)


def _as_value(ctx: Context, meaning: Meaning, span: Span) -> Expression:
    """Turn what a name means into a value. A routine that is merely named is called."""
    if isinstance(meaning, Expression) and not _is_bare_function(meaning.type):
        return meaning
    if (result := _own_result(ctx, meaning)) and _name_reads_result(ctx, result):
        return tree.VariableRef(span, result.type, result)
    return called(ctx, meaning, [], span)


def _is_bare_function(type_: types.Type) -> bool:
    return isinstance(type_, types.Signature) and bool(type_.result) and not type_.parameters


def _name_reads_result(ctx: Context, result: Variable) -> bool:
    """Tell whether a function's bare name, inside it, is its result so far and not a call."""
    assert result.owner
    return ctx.mode in ("fpc", "objfpc") or arguments.least(result.owner.signature) > 0


def called(
    ctx: Context, meaning: Meaning, given: list[syntax.Expression], span: Span
) -> Expression:
    if isinstance(meaning, symbols.Intrinsic):
        return intrinsics.function(ctx, meaning, given, span)
    return calls.call(ctx, meaning, given, span)


def place(ctx: Context, node: syntax.Expression) -> Expression:
    """Check a variable that stands left of `:=`, or is passed by var."""
    found = as_place(ctx, node)
    if not is_variable(found):
        what = "a constant" if isinstance(found, tree.Literal) else "not a variable"
        raise CompileError(f"{node.span.text} is {what}, so it cannot be changed", node.span)
    root = tree.root_of(found)
    constant = isinstance(root, tree.VariableRef) and root.variable.mode is Mode.CONST
    if constant and not _is_reached_by_reference(found):
        raise CompileError(f"the const parameter {root.span.text} cannot be changed", node.span)
    return found


def is_variable(found: Expression) -> bool:
    """Tell whether a value can be assigned to.

    A part of a constant or of a call's result cannot.
    """
    whole = tree.whole_of(found)
    if whole and not isinstance(whole.type, types.DynamicArray):
        return is_variable(whole)
    return isinstance(found, tree.Place | tree.NotRun)


def _is_reached_by_reference(found: Expression) -> bool:
    """Tell whether a place lies behind a dynamic array or a cast, out of reach of `const`."""
    return any(
        isinstance(part, tree.Overlay)
        or (isinstance(part, tree.Element) and isinstance(part.array.type, types.DynamicArray))
        for part in tree.walk(found)
    )


def as_place(ctx: Context, node: syntax.Expression) -> Expression:
    """Return the place that `node` names or, if it names none, its value."""
    if not isinstance(node, _DESIGNATORS):
        return addresses.as_variable(expressions.expression(ctx, node))
    meaning = resolve(ctx, node, storing=True)
    if result := _own_result(ctx, meaning):
        return tree.VariableRef(node.span, result.type, result)
    if isinstance(meaning, Expression):
        return addresses.as_variable(meaning)
    return _as_value(ctx, meaning, node.span)


def _own_result(ctx: Context, meaning: Meaning) -> Variable | None:
    """Return the result variable of the function that `meaning` names, if we are inside it."""
    named = [meaning.routine] if isinstance(meaning, Method) else []
    named = meaning.routines if isinstance(meaning, symbols.Overloads) else named
    routine = ctx.routine
    while routine and routine not in named:
        routine = routine.parent
    return routine.result if routine else None


def resolve(ctx: Context, node: syntax.Expression, *, storing: bool = False) -> Meaning:
    match node:
        case syntax.Name():
            return _meaning(ctx, find(ctx, node), node)
        case syntax.Selection():
            return _selection(ctx, node, storing)
        case syntax.Subscript():
            return _subscript(ctx, node, storing)
        case syntax.Dereference():
            pointer = expressions.expression(ctx, node.pointer)
            return dereference(standard.buffer_of(ctx, pointer) or pointer, node.span)
        case syntax.Call():
            return _call(ctx, node, storing)
        case syntax.Inherited():
            owner = _instance(ctx, node.span).type
            assert isinstance(owner, types.Object)
            if not owner.parent:
                raise CompileError(f"{owner} has no parent to inherit from", node.span)
            return _method_of_type(ctx, owner.parent, node.name)
    return expressions.expression(ctx, node)


def find(ctx: Context, name: syntax.Name) -> Symbol:
    if isinstance(symbol := ctx.scope.find(name.key), symbols.Refused):
        raise Unsupported(
            f"tornei does not run {symbol.name}{refusals.cause_of(symbol)}", name.span
        )
    if symbol:
        return symbol
    if name.key == "result" and (result := _nearest_result(ctx.routine)):
        if not ctx.dialect.has_result_variable:
            ctx.needs_free_pascal("objfpc")
        return result
    unsupported.refuse_name(name)
    library.refuse_without_uses(name)
    advice = suggestion(name.text, ctx.scope.names())
    raise CompileError(f"{name.text} is not declared{advice}", name.span)


def _nearest_result(routine: Routine | None) -> Variable | None:
    return (routine.result or _nearest_result(routine.parent)) if routine else None


def _meaning(ctx: Context, symbol: Symbol, name: syntax.Name) -> Meaning:
    span = name.span
    match symbol:
        case Variable(alias=tree.Expression() as alias):
            return tree.Overlay(span, symbol.type, alias)
        case Variable():
            return tree.VariableRef(span, symbol.type, symbol)
        case symbols.Constant(value=tree.Literal(type=types.REAL48) as real) if (
            ctx.computes_in_extended(span)
        ):  # Such as Pi, which keeps all its digits for this.
            return tree.Literal(span, types.EXTENDED, real.value, symbol)
        case symbols.Constant():
            return tree.Literal(span, symbol.value.type, symbol.value.value, symbol)
        case symbols.Member(holder=holder):
            return member(tree.VariableRef(span, holder.type, holder), name, span)
        case symbols.Label():
            raise CompileError(f"{symbol.name} is a label, which only goto can use", span)
    return symbol


def _base(ctx: Context, meaning: Meaning, span: Span, storing: bool) -> Expression:
    if storing and (result := _own_result(ctx, meaning)):
        return tree.VariableRef(span, result.type, result)
    return _as_value(ctx, meaning, span)


def _selection(ctx: Context, node: syntax.Selection, storing: bool) -> Meaning:
    base = resolve(ctx, node.base, storing=storing)
    if isinstance(base, symbols.UnitName):
        if symbol := base.exports.own(node.name.key):
            return _meaning(ctx, symbol, node.name)
        advice = suggestion(node.name.text, base.exports.own_names())
        raise CompileError(f"{base.name} has no {node.name.text}{advice}", node.name.span)
    if isinstance(base, symbols.TypeName) and isinstance(base.type, types.Object):
        return _method_of_type(ctx, base.type, node.name)
    record = _base(ctx, base, node.base.span, storing)
    if isinstance(record.type, types.Pointer) and ctx.mode == "delphi":
        record = dereference(record, record.span)
    return member(record, node.name, node.span)


def member(record: Expression, name: syntax.Name, span: Span) -> Expression | Method:
    type_ = record.type
    if not isinstance(type_, types.Record):
        raise _not_a_record(record, name)
    if field := type_.fields.get(name.key):
        return tree.FieldRef(span, field.type, record, field)
    if isinstance(type_, types.Object) and name.key in type_.methods:
        return Method(type_.methods[name.key], record)
    advice = suggestion(name.text, member_names(type_))
    raise CompileError(f"{type_} has no field {name.text}{advice}", name.span)


def _not_a_record(value: Expression, field: syntax.Name) -> CompileError:
    message = f"{value.span.text} is {value.type}, not a record"
    if isinstance(value.type, types.Pointer):
        message += f": write {value.span.text}^.{field.text}"
    elif field.key in unsupported.HELPERS:
        message += f", and tornei does not run type helpers such as .{field.text}"
    return CompileError(message, field.span)


def _instance(ctx: Context, span: Span) -> Expression:
    routine = ctx.routine
    while routine and not routine.instance:
        routine = routine.parent
    if not routine or not routine.instance:
        raise CompileError("only a method has an object to call this on", span)
    return tree.VariableRef(span, routine.instance.type, routine.instance)


def _method_of_type(ctx: Context, owner: types.Object, name: syntax.Name) -> Method:
    instance = _instance(ctx, name.span)
    assert isinstance(instance.type, types.Object)
    if name.key not in owner.methods or not instance.type.descends_from(owner):
        message = f"{instance.type} does not inherit a {name.text} from {owner}"
        raise CompileError(message, name.span)
    return Method(owner.methods[name.key], instance, exact=True)


def _subscript(ctx: Context, node: syntax.Subscript, storing: bool) -> Expression:
    base = resolve(ctx, node.base, storing=storing)
    if isinstance(base, symbols.Intrinsic):
        return machine.element(ctx, base.name, node)
    found = _base(ctx, base, node.base.span, storing)
    for index in node.indices:
        found = _indexed(ctx, found, expressions.expression(ctx, index), node.span)
    return found


def _indexed(ctx: Context, base: Expression, index: Expression, span: Span) -> Expression:
    checked = ctx.switch("R", span)
    match base.type:
        case types.Pointer(target=types.Array()) if ctx.mode == "delphi":
            return _indexed(ctx, dereference(base, span), index, span)
        case types.Pointer():
            return dereference(chains.binary(ctx, base, "+", _as_index(index)), span)
        case types.String():
            return tree.Character(span, types.CHAR, base, _as_index(index), checked=checked)
        case types.Array() as array:
            index = _as_index(index, array.index)
            _refuse_constant_outside(ctx, index, array)
            return tree.Element(span, array.element, base, index, checked=checked)
        case types.Sequence(element=element):
            return tree.Element(span, element, base, _as_index(index), checked=checked)
    raise CompileError(f"{base.span.text} is {base.type}, not an array", span)


def _as_index(index: Expression, expected: types.Ordinal | None = None) -> Expression:
    if not types.are_kin(index.type, expected or types.INT64):
        raise conversions.mismatch(index, expected or "an integer")
    is_integer = isinstance(index.type, types.Integer)
    return conversions.wrapped(index, types.INT64) if is_integer else index


def _refuse_constant_outside(ctx: Context, index: Expression, array: types.Array) -> None:
    low, high = array.index.bounds
    refusable = isinstance(index, tree.Literal) and ctx.dialect.refuses_constant_overflow
    if refusable and array.length > 1 and not low <= folding.number_of(index) <= high:
        message = f"the index {index.span.text} is outside {low}..{high}"
        raise ConstantOutOfRange(message, index.span)


def dereference(pointer: Expression, span: Span) -> Expression:
    if not isinstance(pointer.type, types.Pointer):
        raise CompileError(f"{pointer.span.text} is {pointer.type}, not a pointer", span)
    return tree.Target(span, pointer.type.target or types.UNTYPED, pointer)


def _call(ctx: Context, node: syntax.Call, storing: bool) -> Expression:
    callee = resolve(ctx, node.callee)
    if isinstance(callee, symbols.TypeName):
        return casts.cast(ctx, callee.type, node, storing)
    return called(ctx, callee, node.arguments, node.span)
