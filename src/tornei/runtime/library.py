"""Declares the standard units. Each built-in is a Python function under its Pascal heading.

How a built-in is called:

- A first Python parameter named `host` gets the run's Host.
- A var parameter of an ordinal, real or string type comes in by value and goes back in the result:
  the function's value first, then those parameters, as a tuple, or bare if there is one. Such a
  parameter that is `out` only goes back.
- Records and arrays are lists, changed in place. A file variable is its file object.
- An untyped parameter, a Pointer or a PChar is an Address, or None for nil.
- In a heading `Int64` takes any integer, `Float` any real, and `file` any typed or untyped file.
  An `array of Anything` is a list of values of mixed types.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from copy import copy
from importlib import import_module
from types import FunctionType
from typing import Any, NamedTuple, NoReturn, TypeVar

from tornei.runtime.errors import NotRun, needs_a_pc
from tornei.runtime.host import Host

Function = TypeVar("Function", bound=Callable[..., object])
Place = Callable[["Host"], tuple[object, str | int]]  # It gives a container and a key.

UNIT_MODULES = {
    **{name: name for name in ("system", "crt", "wincrt", "dos", "strings", "printer")},
    "overlay": "overlay",
    **{name: name for name in ("sysutils", "math", "strutils")},
    **{name: name for name in ("graph", "turbo3", "graph3", "system3")},
    "windos": "dos",
}
_NAME = re.compile(r"(?:procedure |function )?(\w+)")


class Inline(NamedTuple):
    """A built-in's usual case, as Python that stands in place of a call of it.

    The `code` names the arguments as the heading does. `state` in it is what `state_of` gave when
    the run began, and `call` is the call itself, for every other case.
    """

    state_of: Callable[[Host], object] | None
    code: str


class Builtin(NamedTuple):
    name: str
    heading: str
    function: Callable[..., Any]
    needs_host: bool
    pure: bool = False  # It has no effects, so a call on constants may be folded.
    io: bool = False  # {$I} applies.
    free_pascal: bool = False  # Only Free Pascal has it, so using it picks that dialect.
    keeps_type: bool = False  # Its value has the type of its first argument, and always fits it.
    hidden: bool = False  # Only the checker calls it, and no program can name it.
    reads_key: bool = False  # It is input, which may be watched, or be only a pause.
    coprocessor: bool | None = None  # The state of {$N} that this overload is limited to.
    dialect: str | None = None  # The dialect that this overload is limited to.
    inline: Inline | None = None  # The statements of a procedure.
    formula: Inline | None = None  # The expression of a function.

    def applies(self, dialect: str, coprocessor: bool) -> bool:
        return self.dialect in (None, dialect) and self.coprocessor in (None, coprocessor)


class LibraryVariable(NamedTuple):
    declaration: str
    place: Place  # `container[key]` loads and stores it.
    free_pascal: bool


class Unit:
    def __init__(self, name: str, declarations: str = "", *, free_pascal: bool = False) -> None:
        self.name = name
        self.declarations = declarations  # Its const and type sections, in Pascal.
        self.free_pascal = free_pascal
        self.routines: dict[str, list[Builtin]] = {}  # Overloads, by lower-case name.
        self.variables: dict[str, LibraryVariable] = {}

    def routine(self, *headings: str, **traits: Any) -> Callable[[Function], Function]:
        """Declare the decorated function under each heading. `traits` are fields of Builtin."""
        if self.free_pascal:
            traits["free_pascal"] = True

        def declare(function: Function) -> Function:
            needs_host = _needs_host(function)
            for heading in headings:
                builtin = Builtin(_name_in(heading), heading, function, needs_host, **traits)
                self.routines.setdefault(builtin.name.lower(), []).append(builtin)
            return function

        return declare

    def variable(self, declaration: str, place: Place, *, free_pascal: bool = False) -> None:
        variable = LibraryVariable(declaration, place, free_pascal or self.free_pascal)
        self.variables[_name_in(declaration).lower()] = variable

    def setting(self, declaration: str, first_value: object, *, free_pascal: bool = False) -> None:
        """Declare a variable that lives in `host.settings`, under its lower-case name."""
        name = _name_in(declaration).lower()

        def place(host: Host) -> tuple[object, str]:
            if name not in host.settings:
                host.settings[name] = copy(first_value)
            return host.settings, name

        self.variable(declaration, place, free_pascal=free_pascal)

    def ignore(self, *headings: str, free_pascal: bool = False) -> None:
        """Declare procedures that have nothing to do off DOS."""
        self.routine(*headings, free_pascal=free_pascal)(do_nothing)

    def refuse(self, heading: str, reason: str = "") -> None:
        """Declare a routine that stops the program when it is reached. By default it needs a PC."""

        def refusal(*_: object) -> NoReturn:
            name = _name_in(heading)
            raise NotRun(f"tornei does not run {name}: {reason}") if reason else needs_a_pc(name)

        self.routine(heading)(refusal)

    def offers(self, key: str) -> bool:
        """Tell whether a program can name this routine or variable."""
        return key in self.variables or any(not one.hidden for one in self.routines.get(key, ()))

    def include(self, *parts: Unit) -> None:
        """Add the declarations that other modules made for this unit."""
        for part in parts:
            self.declarations += part.declarations
            self.variables.update(part.variables)
            for name, overloads in part.routines.items():
                self.routines.setdefault(name, []).extend(overloads)


def find_unit(name: str) -> Unit | None:
    module = UNIT_MODULES.get(name.lower())
    return import_module(f"tornei.runtime.units.{module}").unit if module else None


def do_nothing(*_: object) -> None:
    pass


def _name_in(declaration: str) -> str:
    match = _NAME.match(declaration)
    assert match, declaration
    return match[1]


def _needs_host(function: Callable[..., object]) -> bool:
    return isinstance(function, FunctionType) and function.__code__.co_varnames[:1] == ("host",)
