"""Pairs each routine of a unit with the function or routine of its name, and verifies each pair."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import ModuleType

from tornei.errors import TorneiError
from tornei.infer.calls import require_known_names, shape_of_calls, verify_subjects
from tornei.infer.specifications import Request, is_meant, part_for
from tornei.inputs.shapes import Shape
from tornei.ir.symbols import Overloads, Refused, Routine
from tornei.program import Program
from tornei.program.values import name_key
from tornei.proof.budget import Budget
from tornei.proof.verdict import NoVerdict, Pairing, Verdict
from tornei.subjects.pascal.routines import RoutineSubject
from tornei.subjects.python.classes import methods_by_key
from tornei.subjects.python.importing import function_in, functions_by_key, key_of_next
from tornei.subjects.subject import Subject


def verify_unit(
    unit: Program,
    port: ModuleType | Program,
    loading: Mapping[str, object],
    request: Request,
    new_budget: Callable[[], Budget],
    samples: int,
) -> Pairing:
    """Each routine gets a budget of its own, so that no verdict depends on their order."""
    unit_name, routines = Path(unit.source.name).name, _routines_of(unit)
    port_name, ported = _offered_by(port, routines, loading, request.seed)
    shape = Shape(()) if request.input is None else shape_of_calls(request.input)
    subjects = {
        routine: RoutineSubject(unit, routine, loading, request.seed) for routine in routines
    }
    guarded = [routine for routine in routines if is_meant(request.precondition, subjects[routine])]
    require_known_names(request, [*subjects.values()])
    last_called = [unit.find_routine(name) for name, _ in shape.calls[-1:] if name]
    if not last_called:
        _require_taken(shape, subjects.values(), unit_name)
    request = replace(request, unit_input=shape, unit_precondition=request.precondition)
    rows: dict[str, Verdict | str] = {}
    seen: Counter[str] = Counter()
    for routine in routines:
        numbered = key_of_next(routine.name, seen)  # One function may also serve every overload.
        if not (make_port := ported.get(numbered) or ported.get(name_key(routine.name))):
            continue
        if last_called and routine not in last_called:  # A series that is spelled out is run once.
            continue
        label = f"{routine.name} ({routine.signature})" if routine.name in rows else routine.name
        precondition = request.precondition if routine in (guarded or routines) else None
        given = shape if last_called else part_for(subjects[routine], shape)
        own = replace(request, input=given, precondition=precondition)
        try:
            pair = subjects[routine], make_port()
            rows[label] = verify_subjects(pair, own, new_budget(), samples)
        except TorneiError as error:
            rows[label] = error.reason if isinstance(error, NoVerdict) else str(error)
    rows |= {left.name: left.reason for left in _left_out(unit) if name_key(left.name) in ported}
    if not rows:
        fault = f"{port_name} has no function with the name of a routine of {unit_name}"
        raise NoVerdict(fault if unit.is_unit else f"{fault}: name one, as in {port_name}:function")
    public = (routine.name for routine in routines if _is_public(routine, unit))
    return Pairing(unit_name, port_name, rows, [n for n in public if name_key(n) not in ported])


def _require_taken(shape: Shape, routines: Iterable[RoutineSubject], unit_name: str) -> None:
    """Refuse a name in `--input` that would go to no routine, and so narrow nothing."""
    parts = filter(None, (part_for(routine, shape) for routine in routines))
    taken = {group.name for part in parts for group in part.groups}
    if unknown := [group.name for group in shape.groups if group.name and group.name not in taken]:
        raise TorneiError(f"--input names {unknown[0]}, which no routine of {unit_name} takes")


def _routines_of(program: Program) -> list[Routine]:
    declared = program.tree.main.block.declared
    return [symbol for symbol in declared if isinstance(symbol, Routine) and symbol.owner is None]


def _left_out(unit: Program) -> list[Refused]:
    """Return what tornei could not declare. A port's function of such a name is not verified."""
    return [symbol for symbol in unit.tree.main.block.declared if isinstance(symbol, Refused)]


def _offered_by(
    port: ModuleType | Program, routines: list[Routine], loading: Mapping[str, object], seed: int
) -> tuple[str, dict[str, Callable[[], Subject]]]:
    """Return the port's name, and what makes a subject of each of its functions."""
    if isinstance(port, Program):
        return Path(port.source.name).name, {
            name_key(routine.name): partial(RoutineSubject, port, routine, loading, seed)
            for routine in _routines_of(port)
        }
    place = getattr(port, "__tornei_place__", None) or port.__name__
    names = functions_by_key(port)
    names |= methods_by_key(vars(port), {name_key(own.name) for own in routines} - names.keys())
    return Path(place).name, {
        key: partial(function_in, port, name, Path(place).name, place)
        for key, name in names.items()
    }


def _is_public(routine: Routine, program: Program) -> bool:
    return not program.is_unit or any(
        routine is symbol or (isinstance(symbol, Overloads) and routine in symbol.routines)
        for symbol in program.tree.main.exported
    )
