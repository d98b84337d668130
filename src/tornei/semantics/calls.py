"""Checks calls of routines, methods and procedural variables."""

from __future__ import annotations

from collections.abc import Iterator

from tornei.ir import symbols, tree, types
from tornei.ir.tree import Expression
from tornei.ir.types import Signature
from tornei.semantics import arguments, designators, library_calls
from tornei.semantics.context import Context, LibraryRoutines
from tornei.syntax.source import CompileError, Span

Candidate = symbols.Routine | library_calls.BuiltinOverload


def call(
    ctx: Context, callee: designators.Meaning, nodes: arguments.Arguments, span: Span
) -> Expression:
    match callee:
        case symbols.Overloads() | LibraryRoutines():
            return _best_of(ctx, [*_candidates(ctx, callee, span)], nodes, callee.name, span)
        case designators.Method():
            return method_call(ctx, callee, nodes, span)
        case Expression(type=Signature() as signature):
            _, values = arguments.choose(ctx, [signature], nodes, callee.span.text, span)
            return tree.Call(span, signature.result or types.NOTHING, callee, values)
        case Expression():
            raise CompileError(f"{callee.span.text} is {callee.type}, not a routine", span)
    what = "a type" if isinstance(callee, symbols.TypeName) else "a unit or the program"
    raise CompileError(f"{callee.name} is the name of {what}, not a value", span)


def _candidates(
    ctx: Context, named: symbols.Overloads | LibraryRoutines, span: Span
) -> Iterator[Candidate]:
    """Yield the routines that a name may mean, nearest first.

    In Free Pascal, built-ins and routines marked `overload` do not hide others of the same name.
    """
    namesakes = ctx.scope.find_all(named.name.lower()) if ctx.dialect.has_extensions else ()
    for symbol in (named, *namesakes):
        if isinstance(symbol, LibraryRoutines):
            yield from library_calls.overloads_of(ctx, symbol, span)
        elif isinstance(symbol, symbols.Overloads) and (symbol.open or symbol is named):
            yield from symbol.routines
            if not symbol.open:
                return
        else:
            return


def _best_of(
    ctx: Context, candidates: list[Candidate], nodes: arguments.Arguments, name: str, span: Span
) -> Expression:
    distinct = list(dict.fromkeys(candidates))
    position, values = arguments.choose(ctx, [c.signature for c in distinct], nodes, name, span)
    chosen = distinct[position]
    if isinstance(chosen, library_calls.BuiltinOverload):
        return library_calls.call_of(ctx, chosen, values, span)
    named = tree.RoutineRef(span, chosen.signature, chosen)
    return tree.Call(span, chosen.signature.result or types.NOTHING, named, values)


def method_call(
    ctx: Context, method: designators.Method, nodes: arguments.Arguments, span: Span
) -> tree.Call:
    routine, instance = method.routine, method.instance
    assert isinstance(instance.type, types.Object)
    _, values = arguments.choose(ctx, [routine.signature], nodes, routine.name, span)
    constructor = routine.kind == "constructor"
    # A constructor that calls another on its own object must not turn it into an ancestor.
    own = isinstance(instance, tree.VariableRef) and instance.variable.name == "Self"
    return tree.Call(
        span,
        types.BOOLEAN if constructor else routine.signature.result or types.NOTHING,
        tree.RoutineRef(span, routine.signature, routine),
        values,
        instance=instance,
        virtual=routine.virtual and not method.exact,
        constructs=instance.type if constructor and not own else None,
    )
