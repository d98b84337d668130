"""Writes constants, types and variables. All but a function's own variables go in the module."""

from itertools import zip_longest

from tornei.ir import tree, types
from tornei.ir.symbols import Constant, Refused, Routine, Symbol, TypeName, Variable
from tornei.syntax.source import Span
from tornei.translate.code import Code, Lines
from tornei.translate.codegen import classes, expressions, functions, values
from tornei.translate.comments import as_lines
from tornei.translate.writer import TextWriter


def declare(
    out: TextWriter, symbols: list[Symbol]
) -> tuple[dict[Variable, tuple[Lines, Lines]], Lines]:
    """Write the declarations that belong in the module.

    Return what belongs in the function: the comments above and beside each local, and the nested
    functions.
    """
    remarks, nested = {}, []
    for symbol, following in zip_longest(symbols, symbols[1:]):
        if isinstance(symbol, Routine):
            nested += functions.routine(out, symbol)
        elif isinstance(symbol, Variable) and symbol not in out.placement.module:
            remarks[symbol] = _remarks_on(out, symbol, following)
        elif isinstance(symbol, TypeName):
            _type(out, symbol, following)
        else:
            _in_module(out, symbol)
    return remarks, nested


def _remarks_on(
    out: TextWriter, variable: Variable, following: Symbol | None
) -> tuple[Lines, Lines]:
    assert variable.span
    if isinstance(variable.type, types.Record | types.Enumeration):
        classes.name_of(out, variable.type)
    return _remarks_at(out, variable.span, following)


def _remarks_at(out: TextWriter, span: Span, following: Symbol | None) -> tuple[Lines, Lines]:
    """Take the comments above a declaration, and those beside it if it is the last on its line."""
    above = as_lines(out.comments.take(span.source, span.start))
    shares_line = following and following.span and following.span.line == span.line
    return above, [] if shares_line else as_lines(out.comments.on_line_of(span))


def _type(out: TextWriter, name: TypeName, following: Symbol | None) -> None:
    """Write a type's class. Of a type that needs none, only the comments are left."""
    assert name.span
    kind = out.placement.class_of(name.type)
    if out.placement.module.get(kind) is out.module and kind not in out.classes:
        classes.define(out, kind, out.comments.take(name.span.source, name.span.start))
    else:
        above, beside = _remarks_at(out, name.span, following)
        named = [line.replace("#", f"# {name.name}:", 1) for line in beside]
        out.sections.append([*above, *named, ""] if above or named else [])


def _in_module(out: TextWriter, symbol: Symbol) -> None:
    match symbol:
        case Constant():
            line = f"{out.placement.name[symbol]} = {expressions.render(out, symbol.value)}"
            out.sections.append(classes.declared(out, symbol.span, line))
        case Variable(initial=tree.Expression() as initial) if _names_a_routine(initial):
            out.last_sections.append(classes.declared(out, symbol.span, first_value(out, symbol)))
        case Variable():
            out.sections.append(classes.declared(out, symbol.span, first_value(out, symbol)))
        case Refused(span=Span() as span):
            out.note(f"{symbol.name} is left out: {symbol.reason}", span)


def _names_a_routine(value: tree.Expression) -> bool:
    """Tell whether a value names a routine, which Python may not have defined yet."""
    return any(isinstance(node, tree.RoutineRef) for node in tree.walk(value))


def first_value(out: TextWriter, variable: Variable) -> str:
    """Write a variable's initialisation, with an annotation if the value does not show the type."""
    initial = variable.initial if not variable.is_parameter else None
    value: Code = expressions.render(out, initial) if initial else values.blank(out, variable.type)
    unclear = "None" in value.text or value.text in ("[]", "set()")
    if variable in out.passing.boxed:
        value = out.helper("Ref", value)
    render = classes.ref_to if variable in out.passing.boxed else classes.annotation
    annotation = f": {render(out, variable.type)}" if unclear and not initial else ""
    return f"{out.name_of(variable)}{annotation} = {value}"
