"""Imports the user's Python, without letting it print, read, exit or hang."""

import inspect
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from functools import reduce
from importlib import import_module
from itertools import count
from linecache import checkcache
from pathlib import Path
from types import MethodType, ModuleType
from typing import TypeVar, cast

from tornei.errors import TorneiError, suggestion, unreadable
from tornei.program.values import name_key
from tornei.runtime.limits import TimedOut, deadline
from tornei.subjects.python import classes, hosting
from tornei.subjects.python.functions import Function
from tornei.subjects.python.scripts import Script
from tornei.subjects.siblings import Siblings
from tornei.subjects.subject import Subject

_IMPORT_SECONDS = 10.0
_module_numbers = count()
_folders: list[str] = []  # Those that we put on Python's path.

Argument = TypeVar("Argument")
Loaded = TypeVar("Loaded")


def python_subject(place: str, name: str | None) -> Subject:
    if name is None:
        source = source_of(Path(place))
        return _quietly(place, lambda path: Script(path, source), Path(place))
    if place.lower().endswith(".py"):
        module, shown = module_at(Path(place)), Path(place).name
    else:
        _import_from(Path())
        module, shown = _quietly(place, import_module, place), place
    return function_in(module, name, shown, place)


def function_in(module: ModuleType, name: str, shown: str, place: str) -> Function:
    try:
        function: object = reduce(getattr, name.split("."), module)
    except AttributeError:
        advice = suggestion(name, dir(module))
        raise TorneiError(f"{shown} has no function {name}{advice}") from None
    if not callable(function := classes.function_behind(function)):
        raise TorneiError(f"{shown}:{name} is not a function")
    found = Function(function, f"{shown}:{name}", f"{place}:{name}")
    found.neighbours = vars(module)
    return found


def functions_by_key(module: ModuleType | Mapping[str, object]) -> dict[str, str]:
    """Return the names of a module's functions, each under what a routine's name would share."""
    members = vars(module) if isinstance(module, ModuleType) else module
    names = [name for name, member in members.items() if _is_a_port(member)]
    # A public one wins, and a translation's `main_` is the routine Main where `main` is not.
    ranked = sorted(names, key=lambda name: (not name.startswith("_"), name.endswith("_")))
    return {name_key(name): name for name in ranked}


def among_its_siblings(
    port: Function, routines: set[str], *, may_bind: bool
) -> tuple[Function, str | None]:
    """Return a port that knows those of the other routines, whose keys are given.

    With `may_bind` a method gets an object. If its constructor must be called first, the key of the
    routine that this stands for is returned too.
    """
    holder, start, neighbours = port.holder, None, port.neighbours
    members = port.namespace | neighbours
    kind = classes.class_of(port.function) if holder is None else type(holder)
    is_unbound = classes.needs_an_object(port.function)
    if kind and is_unbound and may_bind:
        holder = classes.new_instance(kind)
        port = Function(MethodType(port.function, holder), port.name, port.spec)
        port.neighbours = neighbours
        if classes.needs_arguments(kind):
            paired = classes.methods_of(kind, routines)
            start = next((key for key in paired if paired[key] == classes.CONSTRUCTOR), None)
            if start is None:
                raise TorneiError(f"{kind.__name__} takes arguments, and no routine is its Init")
    functions = {key: members[name] for key, name in functions_by_key(members).items()}
    if kind and (may_bind or not is_unbound):
        owner, methods = kind if holder is None else holder, classes.methods_of(kind, routines)
        functions |= {key: classes.bound_method(owner, name) for key, name in methods.items()}

    def find(routine: str) -> Function:
        if routine and name_key(routine) not in functions:
            raise TorneiError(f"there is no port of {routine} beside {port.name}")
        function = functions[name_key(routine)] if routine else port.function
        return Function(function, port.name, port.spec)

    port.unit = Siblings(find)
    return port, start


def _is_a_port(member: object) -> bool:
    home = getattr(member, "__module__", None) or ""
    is_ours = home.startswith(("tornei.turbo", "tornei.runtime", "typing"))
    return callable(member) and not isinstance(member, type) and not is_ours


def key_of_next(routine: str, seen: Counter[str]) -> str:
    """Return the key of a routine's function. Overloads are `name`, `name_2` and so on."""
    seen[key := name_key(routine)] += 1
    return key if seen[key] == 1 else f"{key}{seen[key]}"


def module_at(path: Path) -> ModuleType:
    """Run a file as a module with a name of its own, so that it hides no other module."""
    source = source_of(path)
    module = ModuleType(f"tornei_subject_{next(_module_numbers)}")
    module.__file__ = str(path.resolve())
    vars(module)["__tornei_place__"] = str(path)  # As the user wrote it.
    sys.modules[module.__name__] = module  # Dataclasses look their module up.

    def run(file: str) -> None:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))

    _quietly(str(path), run, module.__file__)
    return module


def source_of(path: Path) -> bytes:
    try:
        source = path.read_bytes()
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    checkcache(str(path.resolve()))
    _import_from(path.parent)
    return source


def _import_from(folder: Path) -> None:
    """Let a subject import the files beside it, and not those that lay beside an earlier one."""
    name = str(folder.resolve())
    for earlier in [other for other in _folders if other != name]:
        _folders.remove(earlier)
        if earlier in sys.path:
            sys.path.remove(earlier)
        for file in Path(earlier).glob("*.py"):
            if getattr(sys.modules.get(file.stem), "__file__", None) == str(file):
                del sys.modules[file.stem]
    if name not in sys.path:
        _folders.append(name)
        sys.path.append(name)


def _quietly(place: str, work: Callable[[Argument], Loaded], argument: Argument) -> Loaded:
    try:
        with deadline(_IMPORT_SECONDS):
            loaded, failure = hosting.hosted(work, argument)
    except TimedOut:
        raise TorneiError(f"importing {place} did not end in {_IMPORT_SECONDS:g} s") from None
    if failure is None:
        return cast(Loaded, loaded)
    is_script = isinstance(failure, EOFError | SystemExit)
    hint = ': put what it does as a script under `if __name__ == "__main__":`' * is_script
    raise TorneiError(f"cannot load {place}: {hosting.described(failure)}{hint}")


def names_of(function: object) -> tuple[str, str | None]:
    """Return a function's name, and how the command line would name it, if it can."""
    name = getattr(function, "__name__", type(function).__name__)
    module = inspect.getmodule(function)
    if module is None or getattr(module, name, None) is not function:
        return name, None
    file = getattr(module, "__file__", None)
    is_loose = file and not module.__package__ and module.__name__ not in sys.stdlib_module_names
    return name, f"{file if is_loose else module.__name__}:{name}"
