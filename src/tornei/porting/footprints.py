"""Finds the globals and parameters that a port's function uses, by the names in its code."""

import dis
import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import NamedTuple

from tornei.analysis.call_graph import closure
from tornei.inputs.plan import Data
from tornei.turbo import untranslated


class Global(NamedTuple):
    namespace: dict[str, Data]
    name: str

    @property
    def module(self) -> str:
        return Path(self.namespace.get("__file__") or "").stem


def globals_of(function: Callable[..., object]) -> list[Global]:
    """Return the variables of its module and of those beside it that a call may use."""
    return [found for found in _named_by(function) if _is_data(found.namespace[found.name])]


def is_unfinished(function: Callable[..., object]) -> bool:
    """Tell whether a call may reach something that `translate` left out."""
    return any(namespace[name] is untranslated for namespace, name in _named_by(function))


def _named_by(function: Callable[..., object]) -> list[Global]:
    first = inspect.unwrap(function)
    if not isinstance(first, FunctionType):
        return []
    folder = _folder_of(first.__globals__)

    def named(user: FunctionType) -> Iterator[Global]:
        names = {name for code in _codes(user.__code__) for name in code.co_names}
        modules = (user.__globals__.get(name) for name in names)
        imported = [vars(module) for module in modules if isinstance(module, ModuleType)]
        for namespace in [user.__globals__, *imported]:
            if _folder_of(namespace) == folder:
                yield from (Global(namespace, name) for name in sorted(names & namespace.keys()))

    def callees(user: FunctionType) -> list[FunctionType]:
        return [callee for space, name in named(user) for callee in _functions_in(space[name])]

    used = (found for user in closure([first], callees) for found in named(user))
    return list({(id(found.namespace), found.name): found for found in used}.values())


def _folder_of(namespace: dict[str, Data]) -> Path | None:
    return Path(file).parent if (file := namespace.get("__file__")) else None


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        yield from _codes(inner) if isinstance(inner, CodeType) else ()


def _functions_in(value: Data) -> list[FunctionType]:
    """Return a function itself, or the methods of a class or of an object's class."""
    kind = value if isinstance(value, type) else type(value)
    members = [value, *(member for base in kind.__mro__ for member in vars(base).values())]
    plain = (getattr(member, "__dict__", {}).get("__wrapped__", member) for member in members)
    return [member for member in plain if isinstance(member, FunctionType)]


def _is_data(value: object) -> bool:
    is_a_helper = type(value).__module__.startswith(("tornei.turbo.units", "typing"))
    return not (callable(value) or isinstance(value, ModuleType) or is_a_helper)


def ignores(function: Callable[..., object], parameter: str) -> bool:
    """Tell whether a function never names this parameter, as a stub need not."""
    if not isinstance(function, FunctionType):
        return False
    for instruction in dis.get_instructions(function):
        names = instruction.argval if type(instruction.argval) is tuple else (instruction.argval,)
        if instruction.opcode not in dis.hasconst and parameter in names:
            return False
    return True
