"""Routines and the bodies of modules, as functions."""

from __future__ import annotations

from tornei.semantics import tree, types
from tornei.semantics.symbols import Mode, Routine, Symbol, Variable
from tornei.syntax.source import Span
from tornei.translate import names
from tornei.translate.code import INDENT, Code, Lines, listed, suite
from tornei.translate.comments import LINE_LENGTH, as_docstring, as_lines
from tornei.translate.spelling import calls, classes, declarations, returns, statements, values
from tornei.translate.study.scopes import Scope
from tornei.translate.writer import Function, Writer

Remarks = dict[Variable, tuple[Lines, Lines]]


def routine(out: Writer, symbol: Routine) -> Lines:
    """Write it in the module or in its class. One that is nested is given back."""
    assert symbol.block
    span, outer = symbol.block.span, out.function
    above = out.comments.take(span.source, span.start)
    docstring = as_docstring(
        above + out.comments.on_line_of(Span(span.source, span.start, span.start))
    )
    out.function = function_of(
        out, out.plan.scopes.of_routine[symbol], outer if symbol.parent else None
    )
    out.depth += 1 + bool(symbol.owner)
    signature = _signature(out, symbol)
    remarks, nested = declarations.declare(out, symbol.block)
    body = body_of(out, remarks, nested)
    # `end; { Sort }` only says what has ended.
    closing = out.comments.on_line_of(span)
    body += as_lines(each for each in closing if each.text.strip().lower() != symbol.name.lower())
    out.depth -= 1 + bool(symbol.owner)
    out.function = outer
    name = out.homes.name[symbol] if symbol.owner else out.name_of(symbol)
    made = suite(f"def {name}{signature}", docstring + body)
    if symbol.owner:
        out.classes[symbol.owner] += [line and INDENT + line for line in made]
    elif not symbol.parent:
        out.sections.append(made)
    return made if symbol.parent else []


def function_of(out: Writer, scope: Scope, outer: Function | None) -> Function:
    """Its locals hide no name that it or its nested routines use."""
    function, symbol = Function(scope, outer), scope.routine
    own: list[Symbol] = (
        [*symbol.signature.parameters, *filter(None, [symbol.result])] if symbol else []
    )
    declared = symbol.block.declared if symbol and symbol.block else []
    own += [each for each in declared if isinstance(each, Routine)]
    own += [
        v
        for v in [*declared, *scope.variables]
        if isinstance(v, Variable) and _is_local(out, scope, v)
    ]
    if symbol and symbol.instance:
        function.names[symbol.instance] = "self"
    outside = (each for each in _symbols_used(out, scope) if each not in own)
    function.taken |= {_name_outside(out, outer, each) for each in outside}
    function.taken |= {*out.homes.module_name.values()} - {out.homes.module_name[out.module]}
    for each in dict.fromkeys(own):
        if each not in function.names:
            function.names[each] = names.unique(_wanted(out, scope, each), function.taken)
            function.taken.add(function.names[each])
    return function


def _is_local(out: Writer, scope: Scope, variable: Variable) -> bool:
    if variable.mode is Mode.WITH or variable not in out.plan.scopes.users:
        return False
    if variable in out.plan.shared:
        return bool(variable.owner) and variable.owner is scope.routine
    return variable in scope.variables and variable not in out.homes.module


def _wanted(out: Writer, scope: Scope, symbol: Symbol) -> str:
    if not isinstance(symbol, Variable):
        return names.routine_name(symbol.name)
    private = symbol not in out.plan.shared and symbol not in out.passing.boxed
    unread = private and symbol.mode is Mode.DECLARED and symbol not in scope.read
    return "_" * unread + names.variable_name(symbol.name)


def _symbols_used(out: Writer, scope: Scope) -> set[Symbol]:
    routines = (node.routine for node in scope.nodes if isinstance(node, tree.RoutineRef))
    found: set[Symbol] = {*scope.variables, *routines}
    for symbol in scope.routine.block.declared if scope.routine and scope.routine.block else []:
        if isinstance(symbol, Routine):
            found |= _symbols_used(out, out.plan.scopes.of_routine[symbol])
    return found


def _name_outside(out: Writer, outer: Function | None, symbol: Symbol) -> str:
    holder = outer and outer.holder_of(symbol)
    return (
        holder.names[symbol]
        if holder
        else out.homes.name[symbol]
        if symbol in out.homes.module
        else ""
    )


def _signature(out: Writer, symbol: Routine) -> str:
    if symbol.owner:
        out.imports["__future__"]["annotations"] = "annotations"
    parameters = ["self"] * bool(symbol.instance) + [
        f"{out.name_of(each)}: {classes.parameter_annotation(out, each)}"
        for each in symbol.signature.parameters
        if not calls.is_left_out(out, each)
    ]
    for each in symbol.signature.parameters:
        if out.passing.is_ref(each) and each.span:
            out.note("a var parameter that is a Ref, as it may have another name", each.span)
    results = [classes.annotation(out, each.type) for each in out.passing.outputs(symbol)]
    if symbol.kind == "constructor":
        fails = any(getattr(each, "fails", False) for each in out.function.scope.nodes)
        results = [out.imported("typing", "Self") + " | None" * fails]
    given = f"tuple[{listed(results)}]" if results[1:] else results[0] if results else "None"
    return f"({listed(parameters)}) -> {given}"


def body_of(out: Writer, remarks: Remarks, nested: Lines) -> Lines:
    """Of the function in hand."""
    scope = out.function.scope
    for span in scope.gotos:
        out.note("goto, which sets the variable `jump`", span)
    opening = [line for each in _parameters(scope) for line in _received(out, each)]
    for variable in dict.fromkeys([*remarks, *out.function.names]):
        if isinstance(variable, Variable):
            opening += _introduced(out, variable, *remarks.get(variable, ([], [])))
    closing = returns.plainly(out)
    returning = closing != ["return"] and returns.always_end(out, scope.body)
    body = statements.block(out, scope.body, returning=returning)
    body = body[next((at for at, line in enumerate(body) if line), 0) :]
    return (
        _outer_names(out)
        + opening
        + nested
        + body
        + closing * (closing != ["return"] and not returning)
    )


def _parameters(scope: Scope) -> list[Variable]:
    return scope.routine.signature.parameters if scope.routine else []


def _received(out: Writer, parameter: Variable) -> Lines:
    name = Code(out.name_of(parameter))
    if parameter.copied and parameter in out.plan.scopes.users:
        return [f"{name} = {values.copied(out, name, parameter.type)}"]
    boxes = parameter in out.passing.boxed and parameter.mode is not Mode.VAR
    return [f"{name} = {out.helper('Ref', name)}"] * boxes if boxes else []


def _introduced(out: Writer, variable: Variable, above: Lines, beside: Lines) -> Lines:
    """A local's first value if that can be seen, or its annotation if a comment needs a line."""
    if variable not in out.function.names:
        return above + beside
    if _needs_first_value(out, variable):
        line = declarations.first_value(out, variable)
    elif above or beside:
        line = f"{out.name_of(variable)}: {classes.annotation(out, variable.type)}"
    else:
        return []
    fits = len(beside) == 1 and len(INDENT) * out.depth + len(line + beside[0]) + 2 <= LINE_LENGTH
    return [*above, f"{line}  {beside[0]}"] if fits else [*above, *beside, line]


def _needs_first_value(out: Writer, variable: Variable) -> bool:
    if variable.is_parameter and not calls.is_left_out(out, variable):
        return False
    kept_elsewhere = variable in out.plan.shared or variable in out.passing.boxed
    is_file = isinstance(variable.type, types.Text | types.File)
    return kept_elsewhere or is_file or out.plan.liveness[out.function.scope].at_entry(variable)


def _outer_names(out: Writer) -> Lines:
    function = out.function
    foreign = [each for each in function.rebound if each not in function.names]
    enclosing = [out.name_of(each) for each in foreign if function.holder_of(each)]
    of_module = [out.name_of(v) for v in foreign if out.homes.module.get(v) is out.module]
    declared = {"global": of_module, "nonlocal": enclosing}
    return [f"{keyword} {listed(each)}" for keyword, each in declared.items() if each]
