"""Emits the one function that holds a program and its units, so that its globals are locals."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from types import FunctionType

from tornei.emit import jumps, linking, loops, neighbours, places, routines, variables
from tornei.emit.writer import Code, Function, Writer, flat
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Routine, Symbol, Variable
from tornei.runtime.limits import MOST_CELLS

_EXIT_PROCEDURES = """
while pending is not None:
    procedure = routine.unpack(pointer.pack(pending)) or invalid(None)
    clearing
    procedure()
"""


def program(out: Writer) -> FunctionType:
    whole = out.program
    definitions = {routine: routines.routine(out, routine) for routine in _top_level(whole)}
    body = flat(_globals(out, module.block) for module in whole.modules) + _exit_procedures(out)
    body += neighbours.declare_globals(out)
    body += flat(_initialisation(out, module) for module in whole.modules if module.is_unit)
    if out.instruments.exposed:
        names = [*map(out.name, exposed(whole)), out.py("host")]
        body += out.code("return lambda: (names,)", names=names)
    elif not whole.main.is_unit:
        body += jumps.body(out, whole.main.block.body)
    body = _virtual_tables(out) + body
    return linking.linked(out, _prologue(out), definitions, body)


def exposed(whole: tree.Program) -> list[Symbol]:
    globals_ = (variable for module in whole.modules for variable in module.block.variables)
    return [*_top_level(whole), *globals_]


def _top_level(whole: tree.Program) -> list[Routine]:
    return [routine for routine in whole.routines if not routine.parent]


def _prologue(out: Writer) -> Code:
    free = MOST_CELLS - out.program.global_cells
    made = out.code("keyboard = host.input; screen = host.output; room = free", free=free)
    made += out.code(loops.WARMING_UP)
    made += flat(out.code(f"{hook} = probe.{hook}") for hook in out.instruments.hooks)
    for inline, name in out.library_states.items():
        state_of = out.constant(inline.state_of)
        made += out.code("name = state_of(host)", name=out.named(name), state_of=state_of)
    if out.instruments.steps:
        made += out.code("steps = probe.allowance()")
    if out.instruments.count:
        made += _comparison_counters(out)
    return made + flat(
        _library_variable(out, variable) for variable in out.program.library_variables
    )


def _comparison_counters(out: Writer) -> Code:
    zeros = flat(out.code("tally = 0.0", tally=tally) for tally in out.counters.values())
    counts = {site: out.py("round(tally)", tally=tally) for site, tally in out.counters.items()}
    return zeros + out.code("probe.tallied(lambda: counts)", counts=out.table(counts))


def _library_variable(out: Writer, variable: Variable) -> Code:
    assert variable.library
    name, key = out.name(variable), out.name(variable, "_key")
    place = out.constant(variable.library.place)
    return out.code("name, key = place(host)", name=name, key=key, place=place)


def _globals(out: Writer, block: tree.Block) -> Code:
    lasting = (*block.variables, *_typed_constants_of_routines(block))
    return flat(variables.declared(out, variable, block) for variable in lasting)


def _typed_constants_of_routines(block: tree.Block) -> Iterator[Variable]:
    """Yield the typed constants of a block's routines, which outlive the calls as globals do."""
    for inner in filter(None, (routine.block for routine in block.routines)):
        yield from (variable for variable in inner.variables if variable.mode is Mode.STATIC)
        yield from _typed_constants_of_routines(inner)


def _initialisation(out: Writer, unit: tree.Module) -> Code:
    made: Code = []
    if unit.block.body:
        made += _part(out, "initialise", unit.block.body) + out.code("initialise()")
    if unit.finalization:
        made += _part(out, "finalise", unit.finalization) + out.code("closings.insert(0, finalise)")
    return made


def _part(out: Writer, name: str, body: list[tree.Statement]) -> Code:
    with out.inside(Function(None)):
        return routines.definition(out, name, [], jumps.body(out, body))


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
        made = routines.definition(out, "on_exit", [], chain)
    return variables.declared(out, variable, block) + made + out.code("closings.append(on_exit)")


def _virtual_tables(out: Writer) -> Code:
    made: Code = []
    for method, table in out.virtuals.items():
        assert method.owner
        heirs = [
            object_type
            for object_type in out.program.objects
            if object_type.descends_from(method.owner)
        ]
        bodies: dict[int, ast.expr] = {h.number: out.name(_overriding(h, method)) for h in heirs}
        made += out.code("table = bodies", table=table, bodies=out.table(bodies))
    return made


def _overriding(heir: types.Object, method: Routine) -> Routine:
    candidate = heir.methods[method.name.lower()]
    return candidate if candidate.virtual or not heir.parent else _overriding(heir.parent, method)
