"""Makes a subject of what the user names: a file, a routine, a function or a module."""

import ast
import builtins
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, TypeGuard

from tornei.errors import TorneiError
from tornei.program import Program, load
from tornei.program.calling import PascalRoutine
from tornei.program.values import name_key
from tornei.semantics.modules import UnknownConstant
from tornei.subjects.pascal.programs import ProgramSubject
from tornei.subjects.pascal.routines import RoutineSubject
from tornei.subjects.pascal.tracking import variables_named
from tornei.subjects.python import importing
from tornei.subjects.python.classes import methods_by_key
from tornei.subjects.python.functions import Function
from tornei.subjects.python.scripts import Script
from tornei.subjects.subject import Subject

Track = str | Iterable[str]
Library = ModuleType | str | os.PathLike[str]
LoadOptions = dict[str, Any]  # The keywords of `load`, for a Pascal file.
_SPEC = re.compile(r"(.+):([^\W\d][\w.]*)", re.DOTALL)
_MODULE = re.compile(r"[^\W\d]\w*(\.\w+)*")


def subject_of(
    named: object, loading: LoadOptions | None = None, *, track: Track = (), seed: int = 0
) -> Subject:
    """Load a subject from its name on the command line, a Program, or something to call."""
    return subjects_of([named], loading or {}, track=track, seed=seed)[0]


def subjects_of(
    named: Sequence[object], loading: LoadOptions, *, track: Track, seed: int
) -> list[Subject]:
    """Load several subjects. A constant or a tracked variable need be in only one of them."""
    opened = _open_all(named, loading)
    names = (track,) if isinstance(track, str) else tuple(track)
    programs = [program for program in opened if isinstance(program, Program)]
    if names and not programs:
        raise TorneiError("--track names a variable of a Pascal program")
    known = {name for name in names for program in programs if variables_named(program, name)}

    def subject(given: object) -> Subject:
        if isinstance(given, Program) and given.is_unit:
            file = given.source.name
            raise TorneiError(f"{file} is a unit: name one of its routines, as in {file}:Routine")
        if isinstance(given, Program):
            own = [name for name in names if name not in known or variables_named(given, name)]
            return ProgramSubject(given, loading, seed, tuple(own))
        if isinstance(given, PascalRoutine):
            return RoutineSubject(given.program, given.routine, loading, seed)
        if isinstance(given, Subject):
            return given
        if callable(given):
            return Function(given, *importing.names_of(given))
        raise TorneiError(f"a subject is a program, a function or a name, not {given!r:.60}")

    return list(map(subject, opened))


def _open_all(named: Sequence[object], loading: LoadOptions) -> list[object]:
    constants = loading.get("constants") or {}
    try:
        return [_open(one, loading) for one in named]
    except UnknownConstant:
        owned = [{name for name in constants if _has_constant(one, loading, name)} for one in named]
        if set().union(*owned) != constants.keys():
            raise
    options = (loading | {"constants": {name: constants[name] for name in own}} for own in owned)
    return list(map(_open, named, options))


def _has_constant(named: object, loading: LoadOptions, constant: str) -> bool:
    with suppress(UnknownConstant):
        opened = _open(named, loading | {"constants": {constant: loading["constants"][constant]}})
        return isinstance(opened, Program | PascalRoutine)
    return False


def _open(named: object, loading: LoadOptions) -> object:
    constants = loading.get("constants") or {}
    if isinstance(named, Program) and not constants.items() <= named.constants.items():
        return named.with_constants(constants)
    if not isinstance(named, str | os.PathLike):
        return named
    place, name = split(os.fspath(named))
    if _is_python(place) or (name and _is_module(place)):
        return importing.python_subject(place, name)
    module, _, function = place.rpartition(".")
    if ("." in module or hasattr(builtins, place)) and _is_module(place):
        spec = f"{module or 'builtins'}:{function}"
        raise TorneiError(f"there is no file {place}: for a Python function, write {spec}")
    program = load(place, **loading)
    return program.routine(name) if name else program


def units_of(left: object, right: object, loading: LoadOptions) -> tuple[Any, Any, bool]:
    """Open both sides, and tell whether they are a unit and a port to be paired by routine."""
    for pascal, port in ((left, right), (right, left)):
        if not _is_library(port):
            continue
        opened = _open(pascal, loading)
        if isinstance(opened, Program):
            return opened, _module(port), True
        if isinstance(opened, PascalRoutine):
            pair = opened, _port_of(opened.routine.name, port)
            return (*pair, False) if pascal is left else (pair[1], pair[0], False)
    left, right = _open_all([left, right], loading)
    for unit, port in ((left, right), (right, left)):
        if isinstance(unit, Program) and unit.is_unit and isinstance(port, Script | Program):
            return unit, _module(port.path) if isinstance(port, Script) else port, True
        if isinstance(unit, PascalRoutine) and _only_offers(port, unit.routine.name):
            function = _port_of(unit.routine.name, port.path)
            return (unit, function, False) if unit is left else (function, unit, False)
    return left, right, False


def _only_offers(port: object, routine: str) -> TypeGuard[Script]:
    """Tell whether this is a module with an initialisation, which defines the routine's port."""
    if not isinstance(port, Script):
        return False
    defined = {name_key(getattr(top, "name", "")) for top in ast.parse(port.source).body}
    return name_key(routine) in defined and not port.values_read(["1"])


def _module(port: Library) -> ModuleType:
    return port if isinstance(port, ModuleType) else importing.module_at(Path(port))


def _port_of(routine: str, port: Library) -> Function:
    """Return the function that has the routine's name, whatever its case and underscores."""
    module = _module(port)
    name = next((own for own in vars(module) if name_key(own) == name_key(routine)), None)
    name = name or methods_by_key(vars(module), {name_key(routine)}).get(name_key(routine), routine)
    place = module.__name__ if isinstance(port, ModuleType) else os.fspath(port)
    return importing.function_in(module, name, Path(place).name, place)


def _is_library(named: object) -> TypeGuard[Library]:
    """Tell whether this is a module, or a Python file that only defines things."""
    if not isinstance(named, str | os.PathLike) or not _is_python(os.fspath(named)):
        return isinstance(named, ModuleType)
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        body = ast.parse(importing.source_of(Path(named))).body
        definitions = [top for top in body if isinstance(top, ast.FunctionDef | ast.ClassDef)]
        rest = (node for top in body if top not in definitions for node in ast.walk(top))
        return bool(definitions) and not any(
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) for node in rest
        )
    return False


def with_size(loading: LoadOptions, size: int | None) -> LoadOptions:
    """Return the options with the size in place of each `n` in the value of a constant."""
    if size is None or not loading.get("constants"):
        return loading
    sized = {
        name: re.sub(r"\bn\b", str(size), value) if isinstance(value, str) else value
        for name, value in loading["constants"].items()
    }
    return loading | {"constants": sized}


def _is_python(place: str) -> bool:
    return place.lower().endswith(".py")


def split(spec: str) -> tuple[str, str | None]:
    """Split `file:name` in two. A file that exists is never split, even at a colon."""
    found = None if os.path.isfile(spec) else _SPEC.fullmatch(spec)  # noqa: PTH113 (never raises)
    return (found[1], found[2]) if found else (spec, None)


def _is_module(place: str) -> bool:
    is_pascal = place.lower().endswith((".pas", ".pp", ".inc")) or os.path.isfile(place)  # noqa: PTH113
    return not is_pascal and _MODULE.fullmatch(place) is not None
