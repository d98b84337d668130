"""Calls: choosing among routines of one name, and passing each argument."""

from __future__ import annotations

from collections.abc import Sequence

from tornei.runtime import x87
from tornei.runtime.errors import PascalError
from tornei.semantics import (
    conversions,
    designators,
    expressions,
    folding,
    library,
    symbols,
    tree,
    types,
    widths,
)
from tornei.semantics.context import Context
from tornei.semantics.symbols import Mode, Variable
from tornei.semantics.tree import Expression, Literal
from tornei.semantics.types import Signature
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError, Span

Arguments = Sequence[syntax.Expression | Expression]  # One may have been checked already.
_FROM_INTEGER = types.Real("double", name="Real")


def call(ctx: Context, callee: designators.Meaning, nodes: Arguments, span: Span) -> Expression:
    match callee:
        case symbols.Overloads(routines=routines):
            chosen, values = _choose(
                ctx, [each.signature for each in routines], nodes, callee.name, span
            )
            named = tree.RoutineRef(span, routines[chosen].signature, routines[chosen])
            return tree.Call(
                span, routines[chosen].signature.result or types.NOTHING, named, values
            )
        case designators.Method():
            return method_call(ctx, callee, nodes, span)
        case symbols.LibraryRoutines():
            return library_call(ctx, callee, nodes, span)
        case Expression(type=Signature() as signature):
            _, values = _choose(ctx, [signature], nodes, callee.span.text, span)
            return tree.Call(span, signature.result or types.NOTHING, callee, values)
        case Expression():
            raise CompileError(f"{callee.span.text} is {callee.type}, not a routine", span)
    what = "a type" if isinstance(callee, symbols.TypeName) else "a unit or the program"
    raise CompileError(f"{callee.name} is the name of {what}, not a value", span)


def method_call(
    ctx: Context, method: designators.Method, nodes: Arguments, span: Span
) -> tree.Call:
    routine, instance = method.routine, method.instance
    assert isinstance(instance.type, types.Object)
    _, values = _choose(ctx, [routine.signature], nodes, routine.name, span)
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


def least_arguments(signature: Signature) -> int:
    return sum(not parameter.initial for parameter in signature.parameters)


def _choose(
    ctx: Context, signatures: Sequence[Signature], nodes: Arguments, name: str, span: Span
) -> tuple[int, list[Expression]]:
    """The position of the signature that fits best, and the arguments as it takes them."""
    fitting = [
        position
        for position, each in enumerate(signatures)
        if least_arguments(each) <= len(nodes) <= len(each.parameters)
    ]
    if not fitting:
        raise CompileError(f"{name} takes {_wanted(signatures)}, not {len(nodes)}", span)
    given = [_Argument(ctx, node) for node in nodes]
    choices, errors = [], []
    for position in fitting:
        parameters = signatures[position].parameters
        try:
            values = [
                each.passed(parameter) for each, parameter in zip(given, parameters, strict=False)
            ]
        except CompileError as error:
            errors.append(error)
        else:
            cost = sum(each.cost(p) for each, p in zip(given, parameters, strict=False))
            defaults = [p.initial for p in parameters[len(nodes) :] if p.initial]
            choices.append((cost, position, values + defaults))
    if not choices:
        raise errors[0]
    return min(choices, key=lambda choice: choice[:2])[1:]


def _wanted(signatures: Sequence[Signature]) -> str:
    counts = {n for s in signatures for n in range(least_arguments(s), len(s.parameters) + 1)}
    return f"{' or '.join(map(str, sorted(counts)))} argument{'' if counts == {1} else 's'}"


class _Argument:
    """An argument, checked once however many routines are tried on it."""

    def __init__(self, ctx: Context, node: syntax.Expression | Expression) -> None:
        self._ctx = ctx
        self._value = node if isinstance(node, Expression) else None
        self._node = syntax.Nil(node.span) if isinstance(node, Expression) else node

    def passed(self, parameter: Variable) -> Expression:
        ctx, node, target = self._ctx, self._node, parameter.type
        if target is types.UNTYPED:
            return tree.AddressOf(node.span, types.POINTER, self._addressed(parameter))
        if parameter.mode is Mode.VAR:
            return _by_reference(designators.place(ctx, node), target, parameter.span is None)
        if isinstance(target, types.OpenArray):
            return _open_array(expressions.expecting(ctx, node, target), target)
        if isinstance(target, Signature | types.DynamicArray):
            return expressions.stored(ctx, node, target)
        self._value = self._value or expressions.expression(ctx, node)
        if target is library.ANY_REAL and isinstance(self._value.type, types.Real):
            return self._value
        if target is library.ANY_REAL and isinstance(self._value.type, types.Integer):
            return conversions.as_real(self._value, _FROM_INTEGER)
        return conversions.assigned(ctx, self._value, target)

    def _addressed(self, parameter: Variable) -> Expression:
        held = designators.routine_variable(self._ctx, self._node)
        found = held or designators.as_place(self._ctx, self._node)
        variable = isinstance(found, tree.Place | tree.NotRun)
        if found.type is types.NOTHING or (parameter.mode is Mode.VAR and not variable):
            raise CompileError(f"{found.span.text} is not a variable", found.span)
        return found

    def cost(self, parameter: Variable) -> int:
        """How far the argument is from the parameter's type."""
        source, target = self._value.type if self._value else parameter.type, parameter.type
        if isinstance(source, types.Integer) and isinstance(target, types.Integer):
            holds = types.within(source.bounds, target.bounds)
            return target.size if holds else 100 - target.size
        if isinstance(source, types.Real) and isinstance(target, types.Real):
            return 0 if source.format == target.format else 1 + (target.format == "single")
        return 0 if type(source) is type(target) else 1000


def _by_reference(found: Expression, target: types.Type, converts: bool) -> Expression:
    """`converts` is for a built-in, which takes a simple variable's value and gives one back."""
    source = found.type
    if isinstance(target, types.OpenArray):
        return _open_array(found, target)
    if source is types.UNTYPED:
        return tree.Overlay(found.span, target, found)
    match source, target:
        case types.Object(), types.Object() if source.descends_from(target):
            return found
        case (types.String(), types.String()) | (types.File(), types.File(element=None)):
            return found
        case types.Pointer(), types.Pointer() if not (source.target and target.target):
            return (
                found if source.target is target.target else tree.Overlay(found.span, target, found)
            )
        case (types.Integer(), types.Integer()) | (types.Real(), types.Real()) if converts:
            return found
    if conversions.are_alike(source, target):
        return found
    message = f"a var parameter of type {target} needs a variable of that very type, not {source}"
    raise CompileError(message, found.span)


def _open_array(value: Expression, target: types.OpenArray) -> Expression:
    source, element = value.type, target.element
    if isinstance(source, types.Sequence) and conversions.are_alike(source.element, element):
        return value
    if (
        isinstance(value, Literal)
        and isinstance(value.value, str)
        and isinstance(element, types.Char)
    ):
        letters: list[Expression] = [Literal(value.span, element, each) for each in value.value]
        return tree.Aggregate(value.span, target, letters)
    if conversions.are_alike(source, element):
        return tree.Aggregate(value.span, target, [value])
    raise conversions.mismatch(value, target)


# The library


def library_call(
    ctx: Context, routines: symbols.LibraryRoutines, nodes: Arguments, span: Span
) -> Expression:
    coprocessor = ctx.has_coprocessor(span)
    builtins = [each for each in routines.builtins if each.applies(ctx.dialect.name, coprocessor)]
    if not builtins:
        ctx.needs_free_pascal()
        builtins = routines.builtins
    signatures = [library.signature(routines.unit, each) for each in builtins]
    chosen, values = _choose(ctx, signatures, nodes, routines.name, span)
    builtin, signature = builtins[chosen], signatures[chosen]
    if builtin.free_pascal:
        ctx.needs_free_pascal()
    arguments = [
        _update(ctx, value, parameter) if _comes_back(parameter) else value
        for value, parameter in zip(values, signature.parameters, strict=True)
    ]
    result = _result_type(ctx, routines.name.lower(), signature, values, span)
    if result is types.EXTENDED and routines.name in x87.FUNCTIONS:
        builtin = builtin._replace(function=x87.FUNCTIONS[routines.name])
    checked = not builtin.io or ctx.checks_in_out(span)
    made = tree.LibraryCall(span, result, builtin, routines.name, signature, arguments, checked)
    return _folded(made) or _settled(made)


def _result_type(
    ctx: Context, name: str, signature: Signature, arguments: list[Expression], span: Span
) -> types.Type:
    if signature.result is library.ANY_REAL:
        reals = [each.type for each in arguments if each.type is not _FROM_INTEGER]
        keeps_format = name == "sqrt" and reals and not isinstance(arguments[0], Literal)
        if ctx.dialect.name == "fpc" and not keeps_format:
            return types.EXTENDED
        return widths.of_reals(ctx.dialect, ctx.has_coprocessor(span), *reals)
    if name == "copy" and isinstance(source := arguments[0].type, types.String):
        return ctx.string_type(span) if isinstance(arguments[0], Literal) else source
    return signature.result or types.NOTHING


def _comes_back(parameter: Variable) -> bool:
    simple = isinstance(parameter.type, types.Ordinal | types.Real | types.String | types.Pointer)
    return parameter.mode is Mode.VAR and simple


def _update(ctx: Context, target: Expression, parameter: Variable) -> Expression:
    span = target.span
    received = conversions.assigned(ctx, tree.Incoming(span, parameter.type), target.type)
    given = None if parameter.output_only else tree.Current(span, target.type)
    return tree.Update(span, target.type, target, given, received)


def _settled(made: tree.LibraryCall) -> Expression:
    """The library computes with Python's strings and floats; this holds them to their types."""
    type_ = made.type
    if isinstance(type_, types.String) and type_.capacity and made.name.lower() != "copy":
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
    values = [folding.value_of(each) for each in made.arguments if isinstance(each, Literal)]
    if not builtin.pure or builtin.needs_host or len(values) < len(made.arguments):
        return None
    if not isinstance(type_, types.Ordinal | types.Real | types.Char):
        return None
    try:
        value = builtin.function(*values)
    except (PascalError, ArithmeticError, ValueError):
        return None  # The run reports it, if it gets that far.
    if isinstance(type_, types.Integer):
        return folding.integer(made.span, value, made)
    return folding.folded(made, value)
