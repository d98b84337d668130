"""Writes routines, and the bodies of modules, as Python functions."""

from itertools import dropwhile
from operator import not_

from tornei.ir import tree, types
from tornei.ir.symbols import Routine, Variable
from tornei.translate.code import INDENT, Code, Lines, listed, suite
from tornei.translate.codegen import (
    classes,
    copies,
    declarations,
    exceptions,
    expressions,
    memory,
    returns,
    statements,
)
from tornei.translate.comments import as_docstring, as_lines, placed
from tornei.translate.local_names import function_of
from tornei.translate.planning.plan import is_precise
from tornei.translate.planning.scopes import PythonScope
from tornei.translate.writer import TextWriter

Remarks = dict[Variable, tuple[Lines, Lines]]


def routine(out: TextWriter, symbol: Routine) -> Lines:
    """Write a routine into its module or its class, or return its lines if it is nested."""
    assert symbol.block
    span, outer = symbol.block.span, out.function
    leftovers = out.comments.far_above(span)
    docstring = as_docstring(out.comments.about_routine(symbol))
    scope = out.plan.scopes.of_routine[symbol]
    out.function = function_of(out, scope, outer if symbol.parent else None)
    out.depth += 1 + bool(symbol.owner)
    signature = _signature(out, symbol)
    remarks, nested = declarations.declare(out, symbol.block.declared)
    body = body_of(out, remarks, nested)
    body += as_lines(out.comments.on_line_of(span))
    out.depth -= 1 + bool(symbol.owner)
    out.function = outer
    name = out.placement.name[symbol] if symbol.owner else out.name_of(symbol)
    lines = leftovers + suite(f"def {name}{signature}", docstring + body)
    if symbol.owner:
        out.classes[symbol.owner] += [line and INDENT + line for line in lines]
    elif not symbol.parent:
        out.sections.append(lines)
    return lines if symbol.parent else []


def _signature(out: TextWriter, symbol: Routine) -> str:
    if symbol.owner:
        out.postpone_annotations()
    parameters = ["self"] * bool(symbol.instance) + [
        f"{out.name_of(parameter)}: {classes.parameter_annotation(out, parameter)}"
        + (f" = {expressions.render(out, parameter.initial)}" if parameter.initial else "")
        for parameter in symbol.signature.parameters
        if not out.passing.is_left_out(parameter)
    ]
    for parameter in symbol.signature.parameters:
        if out.passing.is_ref(parameter) and parameter.span:
            out.note("a var parameter that is a Ref, as it may have another name", parameter.span)
    results = [classes.annotation(out, output.type) for output in out.passing.outputs(symbol)]
    if symbol.kind == "constructor":
        fails = any(getattr(node, "fails", False) for node in out.function.scope.nodes)
        results = [out.imported("typing", "Self") + " | None" * fails]
    given = f"tuple[{listed(results)}]" if results[1:] else results[0] if results else "None"
    return f"({listed(parameters)}) -> {given}"


def body_of(out: TextWriter, remarks: Remarks, nested: Lines) -> Lines:
    """Return the body of the current function, with its locals and its `nested` functions."""
    scope = out.function.scope
    _take_notes(out, scope)
    opening = [line for formal in _parameters(scope) for line in _parameter_prologue(out, formal)]
    for variable in dict.fromkeys([*remarks, *out.function.names]):
        if isinstance(variable, Variable):
            opening += _introduced(out, variable, *remarks.get(variable, ([], [])))
    if landings := exceptions.landing_classes(out):
        (opening.extend if scope.routine else out.sections.append)(landings)
    opening += memory.named_views(out, remarks)
    body = [*dropwhile(not_, _statements(out))]
    return _outer_names(out) + opening + nested + body


def _take_notes(out: TextWriter, scope: PythonScope) -> None:
    for span in scope.gotos:
        out.note("goto, which sets the variable `jump`", span)
    for node in [] if out.plan.is_precise or out.plan.plain_floats else scope.nodes:
        if isinstance(node, tree.Expression) and is_precise(node.type):
            out.note("Extended arithmetic, done in floats: a last digit may differ", node.span)


def _statements(out: TextWriter) -> Lines:
    body, closing = out.function.scope.body, returns.plain_return(out)
    if closing == ["return"] or returns.ends_in_an_endless_loop(body):
        return statements.block(out, body)
    if returns.always_returns(out, body):
        return statements.block(out, body, returning=True)
    return statements.block(out, body) + closing


def _parameters(scope: PythonScope) -> list[Variable]:
    return scope.routine.signature.parameters if scope.routine else []


def _parameter_prologue(out: TextWriter, parameter: Variable) -> Lines:
    name = Code(out.name_of(parameter))
    if parameter.copied and parameter in out.plan.scopes.users:
        return copies.parameter_copy(out, parameter)
    if _must_be_widened(out, parameter):
        name = Code(name.text + ".value" * out.passing.is_ref(parameter))
        widened = out.helper("extended", name)
        boxes = parameter in out.passing.boxed and not parameter.is_reference
        return [f"{name} = {out.helper('Ref', widened) if boxes else widened}"]
    boxes = parameter in out.passing.boxed and not parameter.is_reference
    return [f"{name} = {out.helper('Ref', name)}"] if boxes else []


def _must_be_widened(out: TextWriter, parameter: Variable) -> bool:
    """Tell whether a caller in Python may pass a float that is needed in 80 bits."""
    if not out.plan.is_extended(parameter.type) or out.passing.is_left_out(parameter):
        return False
    return parameter.owner in out.module.exported and parameter in out.function.scope.read


def _introduced(out: TextWriter, variable: Variable, above: Lines, beside: Lines) -> Lines:
    """Initialise a local if its first value can be seen, or annotate it to carry a comment."""
    if variable not in out.function.names:
        return above + beside
    if _needs_first_value(out, variable):
        line = declarations.first_value(out, variable)
    elif beside:
        line = f"{out.name_of(variable)}: {classes.annotation(out, variable.type)}"
    else:
        return above
    return above + placed([line], beside, len(INDENT) * out.depth)


def _needs_first_value(out: TextWriter, variable: Variable) -> bool:
    if variable.is_parameter and not out.passing.is_left_out(variable):
        return False
    kept_elsewhere = variable in out.plan.shared or variable in out.passing.boxed
    is_file = isinstance(variable.type, types.Text | types.File)
    return kept_elsewhere or is_file or out.plan.liveness[out.function.scope].at_entry(variable)


def _outer_names(out: TextWriter) -> Lines:
    function = out.function
    foreign = [variable for variable in function.rebound if variable not in function.names]
    enclosing = [out.name_of(variable) for variable in foreign if function.holder_of(variable)]
    of_module = [out.name_of(v) for v in foreign if out.placement.module.get(v) is out.module]
    declared = {"global": of_module, "nonlocal": enclosing}
    return [f"{keyword} {listed(names)}" for keyword, names in declared.items() if names]
