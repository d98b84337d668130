"""Exposes the standard units, as in `crt.goto_xy(1, 1)` and `crt.text_attr = 7`.

A routine has its Pascal name in snake_case, or where that stands for several, a name for each.
Its simple var parameters come back after its value.
"""

import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from tornei.runtime import files
from tornei.runtime.library import Builtin, Unit, find_unit
from tornei.turbo.files import FileVariable, TextFile, ready
from tornei.turbo.session import current

_NUMBERS = frozenset({int, float, bool})  # Which the run-time library holds as a translation does.
_WORD_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_RUN_TOGETHER = re.compile(r"(io(?=r)|rgb|bgi)")  # Capitals hide the end of these words.
_NAME = re.compile(r"(?:procedure |function )?(\w+)")


def python_name(declaration: str) -> str:
    """Return the snake_case name of the routine or variable in a unit's declaration."""
    name = _WORD_BOUNDARY.sub("_", _NAME.findall(declaration)[0]).lower()
    return _RUN_TOGETHER.sub(r"\1_", name).replace("3_d", "_3d")


@cache
def routines_of(unit: Unit) -> dict[str, Builtin]:
    """Return a unit's routines by their Python names, with a distinct name for each overload."""
    named: dict[str, Builtin] = {}
    for overloads in unit.routines.values():
        distinct = {overload.function: overload for overload in overloads}.values()
        for builtin in distinct:
            name = python_name(builtin.heading)
            if len(distinct) > 1:
                name = re.sub(r"\W", "", builtin.function.__name__).lstrip("_")
            while name in named or (len(distinct) > 1 and name == "lambda"):
                name += "_"
            named[name] = builtin
    return named


class StandardUnit:
    """Looks up the routines and variables of one standard unit as attributes."""

    _name: str

    def __init__(self, name: str) -> None:
        vars(self)["_name"] = name

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # `copy` asks for such names before there is a `_name`.
            raise AttributeError(name)
        if (unit := find_unit(self._name)) and (builtin := routines_of(unit).get(name)):
            vars(self)[name] = routine = _adapted(builtin)
            return routine
        container, key = self._place(name)
        value = container[key]
        return value if isinstance(value, list) else _from_runtime(value)  # A record is its fields.

    def __setattr__(self, name: str, value: object) -> None:
        container, key = self._place(name)
        container[key] = _to_runtime(value)

    def _place(self, name: str) -> tuple[Any, Any]:
        unit = find_unit(self._name)
        if not (variable := unit and unit.variables.get(name.replace("_", ""))):
            raise AttributeError(f"the unit {self._name} has no {name}")
        return variable.place(current().host)


class _Crt(StandardUnit):
    def wait_for_key(self) -> None:
        """Wait as ReadKey does, where the key itself is not used."""
        current().host.console.keyboard.wait_for_key()


class _Coprocessor:
    """Offers Sqrt, Sin, Cos, ArcTan, Exp, Ln, Int, Frac and Pi in the 80 bits of Extended."""

    def __getattr__(self, name: str) -> Any:
        from tornei.runtime import extended, x87

        known: dict[str, object] = {python_name(key): fn for key, fn in x87.FUNCTIONS.items()}
        known["pi"] = extended.PI
        if name not in known:
            raise AttributeError(name)
        vars(self)[name] = known[name]
        return known[name]


def _adapted(builtin: Builtin) -> Callable[..., Any]:
    """Wrap a built-in so that it takes and returns values as a translation holds them."""
    if builtin.heading.endswith(": Anything"):  # It only moves elements, whatever they are.
        return builtin.function

    def routine(*arguments: Any) -> Any:
        if builtin.io:
            ready()
        host = [current().host] if builtin.needs_host else []
        if _NUMBERS.issuperset(map(type, arguments)):
            result = builtin.function(*host, *arguments)
            return result if type(result) in _NUMBERS else _from_runtime(result)
        given = [*map(_to_runtime, arguments)]
        result = builtin.function(*host, *given)
        for argument, changed in zip(arguments, given, strict=True):
            if type(changed) is list and is_dataclass(argument):
                _fill(argument, changed)
            elif type(argument) is list and changed != _to_runtime(argument):
                argument[:] = _from_runtime(changed)
        return _from_runtime(result)

    return routine


def _to_runtime(value: Any) -> Any:
    """Convert a translation's value to the form that the run-time library uses."""
    match value:
        case int() | float():
            return value
        case str():
            return current().code_page.to_program(value)
        case FileVariable():
            return value.raw
        case set():
            return sum(1 << (ord(_to_runtime(m)) if isinstance(m, str) else m) for m in value)
        case list():
            return [*map(_to_runtime, value)]
    if is_dataclass(value):
        return [_to_runtime(getattr(value, field.name)) for field in fields(value)]
    return value


def _from_runtime(value: Any) -> Any:
    match value:
        case str():
            return current().code_page.to_user(value)
        case files.TextFile():
            return TextFile(value)
        case tuple() | list():
            return type(value)(map(_from_runtime, value))
    return value


def _fill(record: Any, values: list[Any]) -> None:
    for field, value in zip(fields(record), values, strict=False):
        setattr(record, field.name, _from_runtime(value))


crt, wincrt = _Crt("crt"), _Crt("wincrt")
system, dos, strings, printer = map(StandardUnit, ("system", "dos", "strings", "printer"))
sysutils, strutils, fpc_math = map(StandardUnit, ("sysutils", "strutils", "math"))
overlay, graph, graph3 = map(StandardUnit, ("overlay", "graph", "graph3"))
system3, turbo3 = map(StandardUnit, ("system3", "turbo3"))
x87 = _Coprocessor()
