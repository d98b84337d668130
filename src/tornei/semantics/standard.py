"""Holds the rules of ISO 7185 that Turbo Pascal has nothing like.

They concern the files of the heading, file buffers, gotos out of routines, and the checks of `case`
and `for`. Each becomes a call of `runtime.units.system.standard`, or a compile error.
"""

from __future__ import annotations

from dataclasses import replace

from tornei.analysis.queries import place_changed_by, statements_in
from tornei.ir import folding, symbols, tree, types
from tornei.ir.symbols import Variable
from tornei.ir.tree import Expression, Statement
from tornei.semantics import chains, conversions, library, library_calls
from tornei.semantics.context import Context
from tornei.syntax import tree as syntax
from tornei.syntax.source import CompileError

# The Zürich compilers declared and opened these two text files themselves.
_PREDECLARED = {"prd": "Reset", "prr": "Rewrite"}


def _own_files(ctx: Context, module: syntax.Module) -> list[syntax.Name]:
    names = module.files if ctx.dialect.binds_files else []
    for position, name in enumerate(names):
        if any(name.key == earlier.key for earlier in names[:position]):
            raise CompileError(f"the heading lists {name.text} twice", name.span)
    return [name for name in names if name.key not in ("input", "output")]


def _is_predeclared(name: syntax.Name, module: syntax.Module) -> bool:
    variables = (d for d in module.block.declarations if isinstance(d, syntax.VariableDeclaration))
    declared = (other.key for declaration in variables for other in declaration.names)
    return name.key in _PREDECLARED and name.key not in declared


def predeclare_files(ctx: Context, module: syntax.Module) -> None:
    for name in _own_files(ctx, module):
        if _is_predeclared(name, module):
            ctx.declare(Variable(name.text, name.span, types.TEXT))


def bindings(ctx: Context, module: syntax.Module) -> list[Statement]:
    """Return the statements that bind the heading's files to the program's arguments."""
    calls = []
    for number, name in enumerate(_own_files(ctx, module), 1):
        span, variable = name.span, ctx.scope.own(name.key)
        if not isinstance(variable, Variable):
            raise CompileError(f"the heading lists {name.text}, so declare it as a file", span)
        file = tree.VariableRef(span, variable.type, variable)
        own_name = chains.text_literal(ctx, span, name.text)
        calls += [
            call_on_file(ctx, "BindToArgument", file, folding.integer(span, number), own_name)
        ]
        if _is_predeclared(name, module):
            calls += [call_on_file(ctx, _PREDECLARED[name.key], replace(file))]
    return [tree.Evaluate(call.span, call) for call in calls]


def call_on_file(ctx: Context, name: str, file: Expression, *others: Expression) -> Expression:
    """Call the overload of a routine of System that suits a file which is checked already."""
    if not isinstance(file.type, types.Text | types.File):
        raise conversions.mismatch(file, "a file")
    overloads = library_calls.overloads_of(ctx, library.routines_of(ctx, "system", name), file.span)
    suited = (o for o in overloads if type(o.signature.parameters[0].type) is type(file.type))
    return library_calls.call_of(ctx, next(suited), [file, *others], file.span)


def buffer_of(ctx: Context, file: Expression) -> Expression | None:
    """Return the pointer to a file's buffer, or None if this is no file that has one."""
    element = file.type.element if isinstance(file.type, types.File) else types.CHAR
    is_a_file = isinstance(file.type, types.Text | types.File)
    if not (is_a_file and element and ctx.dialect.has_standard_files):
        return None
    return replace(call_on_file(ctx, "BufferPointer", file), type=types.Pointer(element))


def check_landings(ctx: Context, body: list[Statement]) -> None:
    """Require each label that a goto leaves its routine for to mark an outermost statement."""
    placed = {node.label for node in tree.landings(body)}
    for label in ctx.scope.symbols.values():
        if isinstance(label, symbols.Label) and label.is_landing and label not in placed:
            assert label.span
            reason = f"a goto leaves a routine for {label.name}"
            message = f"{reason}, so it must mark one of the outermost statements of this block"
            raise CompileError(message, label.span)


def check_entries(body: list[Statement]) -> None:
    """Refuse a goto that leads into a `for` or a `with`, past the heading that sets it up."""
    gotos = [node for node in statements_in(body) if isinstance(node, tree.Goto)]
    for outer in statements_in(body) if gotos else ():
        inside = [*statements_in(outer.body)] if isinstance(outer, tree.For | tree.With) else []
        labels = {node.label for node in inside if isinstance(node, tree.Label)}
        for goto in gotos if labels else ():
            if goto.label in labels and goto not in inside:
                raise CompileError("a goto cannot lead into a `for` or a `with`", goto.span)


def exhaustive(ctx: Context, case: tree.Case) -> tree.Case:
    """Make it an error if no label of a `case` matches."""
    if ctx.switch("R", span := case.selector.span):
        case.otherwise = [tree.Evaluate(span, library_calls.call(ctx, "NoCaseMatches", [], span))]
    return case


def counted_loop(ctx: Context, loop: tree.For) -> list[Statement]:
    """Return a `for` after the checks of its limits. Only the loop itself may set its counter."""
    if not (counter := tree.variable_of(loop.variable)):
        raise CompileError("the counter of a `for` must be a plain variable", loop.variable.span)
    for node in tree.walk(*loop.body):
        if (place := place_changed_by(node)) and tree.variable_of(place) is counter:
            raise CompileError(
                f"{counter.name} counts this loop, so it cannot be changed", place.span
            )
    return [*_limit_checks(ctx, loop), loop]


def _limit_checks(ctx: Context, loop: tree.For) -> list[Statement]:
    """Return the statements that check a loop's limits, if they may leave the counter's range.

    A limit that is no constant or variable is replaced by one, so that it is evaluated once.
    """
    counted, span = loop.variable.type, loop.span
    assert isinstance(counted, types.Ordinal)
    low, high = loop.ends
    if _bounds(low)[0] >= counted.low and _bounds(high)[1] <= counted.high:
        return []
    stores: list[Statement] = []
    if not isinstance(loop.first, tree.VariableRef) or tree.has_effects(loop.last):
        loop.first = _kept(ctx, "first", loop.first, stores)
    if not isinstance(loop.last, tree.VariableRef):
        loop.last = _kept(ctx, "last", loop.last, stores)
    ends = [conversions.as_number(replace(end)) for end in loop.ends]
    bounds = [folding.integer(span, bound) for bound in counted.bounds]
    check = library_calls.call(ctx, "CheckLimits", [*ends, *bounds], span)
    return [*stores, tree.Evaluate(loop.variable.span, check)]


def _bounds(limit: Expression) -> types.Bounds:
    assert isinstance(limit.type, types.Ordinal)
    return (folding.number_of(limit),) * 2 if isinstance(limit, tree.Literal) else limit.type.bounds


def _kept(ctx: Context, name: str, limit: Expression, stores: list[Statement]) -> Expression:
    if isinstance(limit, tree.Literal):
        return limit
    assert isinstance(limit.type, types.Ordinal)
    kept = ctx.hidden_variable(name, ctx.host_type(limit.type), limit.span)
    stores.append(tree.Assign(limit.span, kept, limit))
    return replace(kept)
