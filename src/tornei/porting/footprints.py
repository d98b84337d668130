"""Finds the globals and parameters that a port's function uses, by the names in its code."""

import dis
import inspect
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import NamedTuple

from tornei.analysis.call_graph import closure
from tornei.inputs.plan import Data
from tornei.subjects.data import hint_of, hints_of
from tornei.turbo import untranslated


class Global(NamedTuple):
    namespace: dict[str, Data]
    name: str

    @property
    def module(self) -> str:
        return Path(self.namespace.get("__file__") or "").stem

    @property
    def hint(self) -> Data:
        """Return its annotation in its module, or else the one that its value suggests."""
        annotation = self.namespace.get("__annotations__", {}).get(self.name)
        declared = hints_of(SimpleNamespace(__annotations__={"": annotation}), self.namespace)
        return declared[""] if annotation and declared else hint_of(self.namespace.get(self.name))


def globals_of(function: Callable[..., object]) -> list[Global]:
    """Return the variables that a call may use: of its object, its module and those beside it."""
    named = _named_by(function)
    return [found for found in named if _is_data(found.namespace.get(found.name))]


def is_unfinished(function: Callable[..., object]) -> bool:
    """Tell whether a call may reach something that `translate` left out."""
    return any(namespace.get(name) is untranslated for namespace, name in _named_by(function))


def _named_by(function: Callable[..., object]) -> list[Global]:
    first = inspect.unwrap(getattr(function, "__func__", function))
    if not isinstance(first, FunctionType):
        return []
    folder, holder = _folder_of(first.__globals__), getattr(function, "__self__", None)
    methods = {method.__name__: method for method in _functions_in(holder)}
    attributes = {*getattr(holder, "__dict__", ()), *_attributes_set_by(methods.values())}

    def named(user: FunctionType) -> Iterator[Global]:
        names = _names_in(user)
        if user in methods.values() and hasattr(holder, "__dict__"):
            # Its constructor may not have been called yet, but the code shows what that will set.
            yield from (Global(vars(holder), name) for name in sorted(names & attributes))
        modules = (user.__globals__.get(name) for name in names)
        imported = [vars(module) for module in modules if isinstance(module, ModuleType)]
        for namespace in [user.__globals__, *imported]:
            if _folder_of(namespace) == folder:
                yield from (Global(namespace, name) for name in sorted(names & namespace.keys()))

    def callees(user: FunctionType) -> list[FunctionType]:
        values = (space.get(name) for space, name in named(user))
        own = (methods[name] for name in sorted(_names_in(user) & methods.keys()))
        return [*own, *(callee for value in values for callee in _functions_in(value))]

    used = (found for user in closure([first], callees) for found in named(user))
    return list({(id(found.namespace), found.name): found for found in used}.values())


def _folder_of(namespace: dict[str, Data]) -> Path | None:
    return Path(file).parent if (file := namespace.get("__file__")) else None


def _names_in(function: FunctionType) -> set[str]:
    return {name for code in _codes(function.__code__) for name in code.co_names}


def _attributes_set_by(methods: Iterable[FunctionType]) -> set[str]:
    """Return the names that these methods store in `self`."""
    return {
        store.argval
        for method in methods
        for load, store in pairwise(dis.get_instructions(method))
        if store.opname == "STORE_ATTR" and method.__code__.co_varnames[0] in _operands(load)[-1:]
    }


def _operands(instruction: dis.Instruction) -> tuple[object, ...]:
    return instruction.argval if type(instruction.argval) is tuple else (instruction.argval,)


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
    return isinstance(function, FunctionType | MethodType) and not any(
        instruction.opcode not in dis.hasconst and parameter in _operands(instruction)
        for instruction in dis.get_instructions(function)
    )
