"""Works out how a function is called in place of a routine, or why it cannot be."""

from collections.abc import Iterator

from tornei.errors import TorneiError
from tornei.infer.arguments import Arguments
from tornei.infer.extents import Extents
from tornei.inputs.plan import Argument, Call, Passing
from tornei.inputs.shapes import Shape
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Routine, Variable
from tornei.porting import footprints
from tornei.porting.calls import RESULT, Convention, Part
from tornei.porting.exchange import can_cross
from tornei.program import Program
from tornei.program.values import name_key
from tornei.subjects.pascal.parts import first_index
from tornei.subjects.pascal.routines import RoutineSubject
from tornei.subjects.python.calling import arguments_for_call
from tornei.subjects.python.functions import Function


class CannotCross(TorneiError):
    """A function needs a value that Python cannot be given, such as a pointer."""

    def __init__(self, variable: Variable) -> None:
        super().__init__(
            f"{variable.name} is of type {variable.type}, which Python cannot be given"
        )


def globals_by_label(program: tree.Program) -> dict[str, Variable]:
    """Return the globals, the main module's first, each under `unit.variable`."""
    return {
        f"{module.name}.{variable.name}": variable
        for module in reversed(program.modules)
        for variable in module.block.variables
    }


def convention_of(program: Program, routine: Routine, function: Function) -> Convention:
    subject, heading = RoutineSubject(program, routine, {}, 0), function.heading
    parameters, extents = routine.signature.parameters, Extents(subject.parameters, subject.nodes)
    if routine.result and not can_cross(routine.result.type):
        raise CannotCross(routine.result)
    opaque = {
        parameter.name: parameter for parameter in parameters if not can_cross(parameter.type)
    }
    changed = [
        parameter.name
        for parameter in parameters
        if parameter.mode is Mode.VAR and not isinstance(parameter.type, types.Text)
    ]
    results = [RESULT] * bool(routine.result) + [name for name in changed if name not in opaque]
    call = Call([_argument(parameter, extents) for parameter in parameters], results)
    passed = arguments_for_call(heading, call, function.namespace)
    for argument, name in zip(passed, heading.names, strict=False):
        if argument.name in opaque and not footprints.ignores(function.function, name):
            raise CannotCross(opaque[argument.name])
    if unset := [p for p in opaque.values() if p.output_only]:
        raise CannotCross(unset[0])
    whole = {passed[at].name for at in heading.whole_arrays if at < len(passed)}
    taken = {argument.name for argument in passed}
    parts = {name: part for name, part in _parts(subject, extents, taken) if name not in whole}
    parts = {name: part for name, part in parts.items() if name not in opaque}
    shared = _shared_globals(program, routine, function)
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


def _shared_globals(
    program: Program, routine: Routine, function: Function
) -> dict[str, footprints.Global]:
    """Pair the globals that the function names with the Pascal's. Constant tables are left out."""
    variables, shared = globals_by_label(program.tree), {}
    subject = RoutineSubject(program, routine, {}, 0)
    written = subject.state.written(None, *program.tree.routines)
    home = next(module for module in program.tree.modules if routine in module.block.routines)
    for found in footprints.globals_of(function.function):
        labels = [
            label for label in variables if name_key(variables[label].name) == name_key(found.name)
        ]
        units = [_unit_key(found.module), _unit_key(home.name)]
        label = min(labels, key=lambda label: _rank(label, units), default=None)
        if label and (variables[label].mode is not Mode.STATIC or variables[label] in written):
            if not can_cross(variables[label].type):
                raise CannotCross(variables[label])
            shared[label] = found
    return shared


def _unit_key(name: str) -> str:
    return name_key(name).replace(".", "")


def _rank(label: str, units: list[str]) -> int:
    """Prefer the unit that the Python module is named after, and then the routine's own."""
    unit = _unit_key(label.rpartition(".")[0])
    return units.index(unit) if unit in units else len(units)
