"""Works out how a function is called in place of a routine, or why it cannot be."""

from collections.abc import Iterable, Iterator

from tornei.analysis.call_graph import closure
from tornei.errors import TorneiError
from tornei.infer.arguments import Arguments, whole_results
from tornei.infer.extents import Extents
from tornei.inputs.plan import Argument, Call, Passing
from tornei.inputs.shapes import Shape
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Routine, Variable
from tornei.porting import footprints
from tornei.porting.calls import RESULT, Convention, Part
from tornei.porting.exchange import can_cross
from tornei.program import Program
from tornei.program.values import is_a_file, name_key
from tornei.subjects.pascal.parts import first_index
from tornei.subjects.pascal.routines import RoutineSubject
from tornei.subjects.python.calling import arguments_for_call
from tornei.subjects.python.functions import Function


class CannotCross(TorneiError):
    """A function needs a value that Python cannot be given, such as an untyped pointer."""

    def __init__(self, variable: Variable) -> None:
        super().__init__(
            f"{variable.name} is of type {variable.type}, which Python cannot be given"
        )


def globals_by_label(modules: Iterable[tree.Module]) -> dict[str, Variable]:
    """Return the globals of these modules, each under `unit.variable`."""
    return {
        f"{module.name}.{variable.name}": variable
        for module in modules
        for variable in module.block.variables
    }


def home_of(routine: Routine, program: tree.Program) -> tree.Module:
    """Return the module of a routine. Python cannot stand in for a nested one or a method."""
    if outer := routine.parent or routine.owner:
        raise TorneiError(f"{routine.name} is part of {outer.name}, and cannot be replaced alone")
    return next(module for module in program.modules if routine in module.block.routines)


def convention_of(program: Program, routine: Routine, function: Function) -> Convention:
    subject, heading = RoutineSubject(program, routine, {}, 0), function.heading
    parameters, extents = routine.signature.parameters, Extents(subject.parameters, subject.nodes)
    if routine.result and not can_cross(routine.result.type, program.tree):
        raise CannotCross(routine.result)
    opaque = {one.name: one for one in parameters if not can_cross(one.type, program.tree)}
    changed = [
        parameter.name
        for parameter in parameters
        if parameter.mode is Mode.VAR and not is_a_file(parameter.type)
    ]
    results = [RESULT] * bool(routine.result) + [name for name in changed if name not in opaque]
    arguments = [_argument(parameter, extents) for parameter in parameters]
    call = Call(arguments, results, wholes=frozenset(whole_results(subject, arguments)))
    passed = arguments_for_call(heading, call, function.variables)
    for argument, name in zip(passed, heading.names, strict=False):
        if argument.name in opaque and not footprints.ignores(function.function, name):
            raise CannotCross(opaque[argument.name])
    if unset := [p for p in opaque.values() if p.output_only]:
        raise CannotCross(unset[0])
    whole = {passed[at].name for at in heading.whole_arrays if at < len(passed)}
    taken = {argument.name for argument in passed}
    parts = {name: part for name, part in _parts(subject, extents, taken) if name not in whole}
    parts = {name: part for name, part in parts.items() if name not in opaque}
    shared = _shared_globals(subject, function)
    return Convention(function, call, passed, parts, set(opaque), shared)


def _argument(parameter: Variable, extents: Extents) -> Argument:
    passing = Passing.VAR if parameter.mode is Mode.VAR else Passing.VALUE
    passing = Passing.EXTENT if parameter in extents.steering else passing
    passing = Passing.OUTPUT if parameter.output_only else passing
    is_filled = isinstance(parameter.type, types.Sequence | types.Record)
    return Argument(parameter.name, [] if is_filled else None, (), passing)


def _parts(
    subject: RoutineSubject, extents: Extents, taken: set[str]
) -> Iterator[tuple[str, Part]]:
    """Yield the arrays of which a port gets a part, as it does from `verify`."""
    try:
        groups = Arguments(subject, Shape(())).expanded() if extents.steering else {}
    except TorneiError:  # `verify` could not call it, so no port has come to expect a part.
        return
    counts = {array: count.name for count, array in extents.counts.items()}
    ends = [end.name for end in extents.ends]
    for array, group in groups.items():
        if isinstance(array.type, types.Sequence) and (array in counts or ends):
            low = array.type.index.low if isinstance(array.type, types.Array) else 0
            start = first_index(group, array.type) - low
            is_cut = array not in counts and taken.isdisjoint(ends)
            yield array.name, Part(start, counts.get(array), (ends[0], ends[1]) if is_cut else None)


def _shared_globals(subject: RoutineSubject, function: Function) -> dict[str, footprints.Global]:
    """Pair the globals that the function names with the Pascal's. Constant tables are left out."""
    program, routine = subject.program, subject.routine
    written = subject.state.written(None, *program.tree.routines)
    home = home_of(routine, program.tree)
    in_sight = closure([home], lambda module: module.uses)
    variables = globals_by_label(unit for unit in program.tree.modules[::-1] if unit in in_sight)
    shared = {}
    for found in footprints.globals_of(function.function):
        labels = [
            label for label in variables if name_key(variables[label].name) == name_key(found.name)
        ]
        units = [_unit_key(found.module), _unit_key(home.name)]
        label = min(labels, key=lambda label: _rank(label, units), default=None)
        if label and (variables[label].mode is not Mode.STATIC or variables[label] in written):
            if not can_cross(variables[label].type, program.tree):
                raise CannotCross(variables[label])
            shared[label] = found
    return shared


def _unit_key(name: str) -> str:
    return name_key(name).replace(".", "")


def _rank(label: str, units: list[str]) -> int:
    """Prefer the unit that the Python module is named after, and then the routine's own."""
    unit = _unit_key(label.rpartition(".")[0])
    return units.index(unit) if unit in units else len(units)
