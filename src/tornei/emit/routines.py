"""Routines, and the one function that holds a whole program, so that its globals are locals."""

from __future__ import annotations

import ast

from tornei.emit import jumps, loops, places, statements, variables
from tornei.emit.writer import Code, Function, Writer
from tornei.runtime.limits import MOST_CELLS
from tornei.semantics import tree, types
from tornei.semantics.symbols import Mode, Routine, Symbol, Variable

_SMALL_FRAME = 256  # Cells. The limit on recursion is enough to bound frames of this size.
_LARGE_FRAME = """
room -= cells
try:
    if room < 0: out_of_memory(202)
    body
finally:
    room += cells
"""
_EXIT_PROCEDURES = """
while pending is not None:
    procedure = routine.unpack(pointer.pack(pending)) or invalid(None)
    clearing
    procedure()
"""


def program(out: Writer) -> ast.Module:
    """`def program(host, probe, closings)`. What must run at the end is added to `closings`."""
    whole = out.program
    routines = [line for each in _top_level(whole) for line in _routine(out, each)]
    body = [line for module in whole.modules for line in _globals(out, module)]
    body += _exit_procedures(out)
    for module in whole.modules:
        if module.is_unit:
            body += _initialisation(out, module)
    if out.instruments.exposed:
        body += out.code(
            "return lambda: (names,)", names=[*map(out.name, exposed(whole)), out.py("host")]
        )
    elif not whole.main.is_unit:
        body += jumps.body(out, whole.main.block.body)
    parts = _prologue(out) + routines + _virtual_tables(out) + body
    return ast.Module(out.code("def program(host, probe, closings): body", body=parts), [])


def _top_level(whole: tree.Program) -> list[Routine]:
    return [routine for routine in whole.routines if not routine.parent]


def exposed(whole: tree.Program) -> list[Symbol]:
    declared = (each for module in whole.modules for each in module.block.declared)
    return [*_top_level(whole), *filter(_takes_room, declared)]


def _takes_room(symbol: Symbol) -> bool:
    return isinstance(symbol, Variable) and not symbol.alias


def _prologue(out: Writer) -> Code:
    instruments = out.instruments
    made = out.code(
        "keyboard = host.input; screen = host.output; room = free",
        free=MOST_CELLS - out.program.global_cells,
    )
    for hook in instruments.hooks:
        made += out.code(f"{hook} = probe.{hook}")
    if instruments.steps:
        made += out.code("steps = probe.step_budget")
    if instruments.count:
        made += [
            line for tally in out.counters.values() for line in out.code("tally = 0.0", tally=tally)
        ]
        sites = [out.py("site", site=site) for site in out.counters]
        tallies = ast.Dict(
            [*sites],
            [out.py("round(tally)", tally=each) for each in out.counters.values()],
            lineno=0,
            col_offset=0,
        )
        made += out.code("probe.tallied(lambda: tallies)", tallies=tallies)
    for variable in out.program.library_variables:
        assert variable.library
        name, key, place = (
            out.name(variable),
            out.name(variable, "_key"),
            out.constant(variable.library.place),
        )
        made += out.code("name, key = place(host)", name=name, key=key, place=place)
    return made


def _globals(out: Writer, module: tree.Module) -> Code:
    return [
        line
        for variable in _global_variables(module.block, top=True)
        for line in variables.declared(out, variable, module.block)
    ]


def _global_variables(block: tree.Block, *, top: bool) -> list[Variable]:
    """A routine's typed constants outlive its calls, and so are among them."""
    found: list[Variable] = []
    for symbol in block.declared:
        if isinstance(symbol, Routine) and symbol.block:
            found += _global_variables(symbol.block, top=False)
        elif (
            isinstance(symbol, Variable)
            and not symbol.alias
            and (top or symbol.mode is Mode.STATIC)
        ):
            found.append(symbol)
    return found


def _initialisation(out: Writer, unit: tree.Module) -> Code:
    made = (
        _part(out, "initialise", unit.block.body) + out.code("initialise()")
        if unit.block.body
        else []
    )
    if unit.finalization:
        made += _part(out, "finalise", unit.finalization) + out.code("closings.insert(0, finalise)")
    return made


def _part(out: Writer, name: str, body: list[tree.Statement]) -> Code:
    with out.inside(Function(None)):
        return _definition(out, name, [], jumps.body(out, body))


def _exit_procedures(out: Writer) -> Code:
    if not (variable := out.program.exit_procedure):
        return []
    block = out.program.main.block
    named = tree.VariableRef(block.span, variable.type, variable)
    with out.inside(Function(None)):
        chain = out.code(
            _EXIT_PROCEDURES,
            pending=places.load(out, named),
            clearing=places.store(out, named, out.py("None")),
            routine=out.layout(types.Signature([], None)),
            pointer=out.layout(types.POINTER),
        )
        made = _definition(out, "on_exit", [], chain)
    return variables.declared(out, variable, block) + made + out.code("closings.append(on_exit)")


def _virtual_tables(out: Writer) -> Code:
    made: Code = []
    for method, table in out.virtuals.items():
        assert method.owner
        heirs = [each for each in out.program.objects if each.descends_from(method.owner)]
        numbers = [out.py("number", number=each.number) for each in heirs]
        bodies = [out.name(_overriding(each, method)) for each in heirs]
        made += out.code(
            "table = entries",
            table=table,
            entries=ast.Dict([*numbers], [*bodies], lineno=0, col_offset=0),
        )
    return made


def _overriding(heir: types.Object, method: Routine) -> Routine:
    candidate = heir.methods[method.name.lower()]
    return candidate if candidate.virtual or not heir.parent else _overriding(heir.parent, method)


def _routine(out: Writer, routine: Routine) -> Code:
    block = routine.block
    assert block
    with out.inside(Function(routine)):
        line, out.line = out.line, out.site(block)
        parameters = [*filter(None, [routine.instance]), *routine.signature.parameters]
        own = [each for each in (*block.declared, routine.result) if isinstance(each, Variable)]
        own = [each for each in own if each.owner is routine and not each.alias]
        body = [
            *loops.step(out),
            *(
                line
                for each in block.declared
                if isinstance(each, Routine)
                for line in _routine(out, each)
            ),
            *(line for each in parameters for line in _received(out, each, block)),
            *(line for each in own for line in variables.declared(out, each, block)),
            *_returning_early(jumps.body(out, block.body), statements.returning(out)),
        ]
        cells = sum(
            out.layouts[each.type].cells for each in own + [p for p in parameters if p.copied]
        )
        if cells > _SMALL_FRAME:
            body = out.code(_LARGE_FRAME, room=out.shared("room"), cells=cells, body=body)
        names = [
            out.identifier(each, role)
            for each in parameters
            for role in ("", "_key")[: 1 + each.is_reference]
        ]
        made = _definition(out, out.identifier(routine), names, body)
        out.line = line
    return made


def _received(out: Writer, parameter: Variable, block: tree.Block) -> Code:
    copying = variables.copied(out, parameter) if parameter.copied else []
    return copying + variables.bound(out, parameter, out.name(parameter), block)


def _returning_early(body: Code, ending: Code) -> Code:
    """Where the last thing done is to assign the result, return it there and then."""
    result = getattr(ending[0], "value", None)
    if isinstance(result, ast.Name):
        _return_at_ends(body, result.id)
    return body + ending


def _return_at_ends(body: Code, result: str) -> None:
    match body:
        case [*_, ast.Assign(targets=[ast.Name(id=name)]) as last] if name == result:
            body[-1] = ast.Return(last.value, lineno=last.lineno, col_offset=0)
        case [*_, ast.If() as last] if last.orelse:
            _return_at_ends(last.body, result)
            _return_at_ends(last.orelse, result)


def _definition(out: Writer, name: str, parameters: list[str], body: Code) -> Code:
    (made,) = out.code("def _(): body", body=body)
    assert isinstance(made, ast.FunctionDef)
    made.name = name
    made.args.args = [ast.arg(each, lineno=out.line, col_offset=0) for each in parameters]
    if outer := sorted(out.function.outer_stores):
        made.body.insert(0, ast.Nonlocal(outer, lineno=out.line, col_offset=0))
    return [made]
