"""Calls of routines, methods and procedural variables."""

from __future__ import annotations

from tornei.semantics import (
    arguments,
    designators,
    library_calls,
    symbols,
    tree,
    types,
)
from tornei.semantics.context import Context
from tornei.semantics.tree import Expression
from tornei.semantics.types import Signature
from tornei.syntax.source import CompileError, Span


def call(
    ctx: Context, callee: designators.Meaning, nodes: arguments.Arguments, span: Span
) -> Expression:
    match callee:
        case symbols.Overloads(routines=routines):
            chosen, values = arguments.choose(
                ctx, [each.signature for each in routines], nodes, callee.name, span
            )
            named = tree.RoutineRef(span, routines[chosen].signature, routines[chosen])
            return tree.Call(
                span, routines[chosen].signature.result or types.NOTHING, named, values
            )
        case designators.Method():
            return method_call(ctx, callee, nodes, span)
        case symbols.LibraryRoutines():
            return library_calls.call(ctx, callee, nodes, span)
        case Expression(type=Signature() as signature):
            _, values = arguments.choose(ctx, [signature], nodes, callee.span.text, span)
            return tree.Call(span, signature.result or types.NOTHING, callee, values)
        case Expression():
            raise CompileError(f"{callee.span.text} is {callee.type}, not a routine", span)
    what = "a type" if isinstance(callee, symbols.TypeName) else "a unit or the program"
    raise CompileError(f"{callee.name} is the name of {what}, not a value", span)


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
        instance,
        virtual=routine.virtual and not method.exact,
        constructs=instance.type if constructor and not own else None,
    )
