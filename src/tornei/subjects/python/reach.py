"""Follows a Python subject to all the code and data that it can reach.

This only gathers facts. A runner uses them to put the subject's state back after each run, and
`symbolic/purity.py` to decide whether the subject can be proved.
"""

import builtins
import gc
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from importlib import import_module
from importlib.util import find_spec
from types import BuiltinFunctionType, CodeType, FunctionType, MappingProxyType, ModuleType
from typing import NamedTuple, cast

from tornei.inputs.scales import Value
from tornei.runtime.memory import Address
from tornei.subjects.python import hosting
from tornei.subjects.python.bytecode import CodeFacts, facts_of
from tornei.subjects.python.state import Container, State
from tornei.subjects.python.top_level import statements_behind
from tornei.turbo import Ref
from tornei.turbo.files import FileVariable

MOST_OBJECTS = 20_000
# The helpers of translations. They are lent their Host, which tells us of any hidden input.
HELPER_MODULES = ("tornei.turbo", "tornei.runtime")
# A port may call the Pascal that it has not replaced yet. That leads to all of the compiler.
_ENGINE = (
    "tornei.api",
    "tornei.program.calling",
    "tornei.program.loading",
    "tornei.program.running",
)

_ATOMS = (int, float, str, bool, bytes, type(None))
_CONTAINERS = (list, dict, set, deque)
_BOOKKEEPING = {
    *("__annotations__", "__dataclass_fields__", "__dataclass_params__", "__orig_bases__"),
    *("__parameters__", "__slots__", "__slotnames__", "__abstractmethods__", "_abc_impl"),
    *("__protocol_attrs__", "__annotate_func__", "__annotations_cache__", "_field_defaults"),
    *("__classdictcell__", "__firstlineno__", "__static_attributes__", "__doc__"),
}
_SEALED = ("typing", "_sitebuiltins", "re", "__future__")  # Their objects hold nothing of note.
_CLASS_BUILDERS = ("abc", "collections", "dataclasses", "enum", "functools", "reprlib", "typing")
_SYSTEM_MODULES = ("io", "os", "posix", "nt", "pathlib", "shutil", "tempfile", "codecs", "time")
_HEAP_TYPE = 1 << 9  # The flag of a class that a `class` statement made.


class LibraryUse(NamedTuple):
    """A function or class of the standard library, of our helpers, or written in C."""

    module: str
    name: str
    place: str  # The `file:line` that leads to it.


class ReachedCode(NamedTuple):
    code: CodeType
    facts: CodeFacts
    names: Mapping[str, object]  # The values of its globals and closure, as far as they exist yet.


class Given(NamedTuple):
    """Some code to follow, but not into the globals to which each run gives new values."""

    code: object
    namespace: Mapping[str, object]
    names: frozenset[str]


class Reach:
    def __init__(self, start: object, through_import: bool) -> None:
        self.start, self._through_import = start, through_import
        self._given = start if isinstance(start, Given) else Given(start, {}, frozenset())
        self.has_import_code = (
            False  # Whether a module's top level computed a global that it reads.
        )
        self.code: list[ReachedCode] = []
        self.library: list[LibraryUse] = []
        self.classes: list[tuple[type, str]] = []  # The user's own. Each str here is a place.
        self.sets: list[tuple[set[object] | frozenset[object], str]] = []
        self.attributes: dict[str, str] = {}  # The names that it may look up on anything.
        self.stored: dict[str, str] = {}  # The attributes that it may set on anything.
        self.bound_methods: dict[str, str] = {}  # Those written in C, such as `date.today`.
        self.sys_names: dict[str, str] = {}
        self.constants: list[Value] = []
        self.catching: set[CodeType] = set()  # The code that has an `except`.
        self.state = State()
        self.keeper: str | None = None  # A place that may keep something between calls.
        self.blind_spot: str | None = None  # Says what could not be followed.
        self.seen: dict[int, object] = {}
        self._pending: list[tuple[object, str]] = []
        self._modules: dict[ModuleType, str] = {}
        self._owners: list[object] = []  # Whatever can be given an attribute.

    @classmethod
    def of(cls, start: object, *, through_import: bool = False) -> "Reach":
        """Follow a callable, or the code of a script, which has new globals in each run.

        With `through_import`, also follow the code that computed the globals which it reads.
        """
        reach = cls(start, through_import)
        _, failure = hosting.hosted(reach._follow, reach._given.code)  # An import runs user code.
        if failure:
            reach.blind_spot = "its code could not be followed"
        return reach

    @property
    def uses_helpers(self) -> bool:
        return any(use.module.startswith(HELPER_MODULES) for use in self.library)

    @property
    def catches_everything(self) -> bool:
        """Whether an `except` in it could swallow an interruption."""
        return id(BaseException) in self.seen or any(
            code.facts.has_bare_except for code in self.code
        )

    @property
    def uses_the_system(self) -> bool:
        """Whether it may open a file or wait for something."""
        families = {use.module.lstrip("_").partition(".")[0] for use in self.library}
        return bool(self.blind_spot) or not families.isdisjoint(_SYSTEM_MODULES)

    def _follow(self, start: object) -> None:
        self._pending.append((start, "it"))
        looked_up: set[tuple[ModuleType, str]] = set()
        while self._pending:
            while self._pending:
                self._visit(*self._pending.pop())
            # Trying every attribute name on every module spares us following modules as values.
            for pair in [(module, name) for module in self._modules for name in self.attributes]:
                if pair not in looked_up:
                    looked_up.add(pair)
                    self._look_up(*pair)
        for owner in self._owners:
            self.state.watch_attributes(owner, self.stored)

    def _look_up(self, module: ModuleType, name: str) -> None:
        place, members = self.attributes[name], vars(module)
        if name not in members and _has_submodule(module, name):
            self._import(f"{module.__name__}.{name}", 0, {}, place)
        elif name not in members and "__getattr__" in members and hasattr(module, name):
            self._lose_track(f"{place} uses {name}, which its module makes on demand")
        if name in members and not name.startswith("__"):
            if module is sys:
                self.sys_names[name] = place
            else:
                self._take_global(name, members, place)

    def _take_global(self, name: str, namespace: dict[str, object], place: str) -> None:
        self._pending.append((namespace[name], place))
        if is_standard(str(namespace.get("__name__"))):
            return
        for code in statements_behind(name, namespace):
            self.has_import_code = True
            if self._through_import and id(code) not in self.seen:
                self.seen[id(code)] = code
                self._read(code, namespace, {})

    def _lose_track(self, reason: str) -> None:
        self.blind_spot = self.blind_spot or reason

    def _visit(self, value: object, place: str) -> None:
        if type(value) in _ATOMS:
            self.constants.append(value)
        elif len(self.seen) >= MOST_OBJECTS:
            self._lose_track(f"{place} reaches too much code and data to follow")
        elif id(value) not in self.seen:
            self.seen[id(value)] = value
            self._pending += [(part, place) for part in self._parts(value, place)]

    def _parts(self, value: object, place: str) -> Iterator[object]:
        """Take note of one object, and give those that it leads to."""
        if isinstance(value, CodeType):
            self._read(value, {}, {})
        elif isinstance(value, ModuleType):
            self._modules[value] = place
            self._owners.append(value)
        elif isinstance(value, FunctionType):
            yield from self._function(value, place)
        elif isinstance(value, BuiltinFunctionType):
            if value.__self__ is None or isinstance(value.__self__, ModuleType):
                self.library.append(LibraryUse(value.__module__ or "", value.__name__, place))
            else:
                self.bound_methods[value.__name__] = place
                yield value.__self__
        elif isinstance(value, type):
            yield from self._class(value, place)
        else:
            yield from self._instance(value, place)

    def _function(self, function: FunctionType, place: str) -> Iterator[object]:
        code, enclosed = function.__code__, closure_of(function)
        self._owners.append(function)
        if _is_of_the_library(function):
            module, outermost = function.__globals__["__name__"], code.co_qualname.partition(".")[0]
            name = code.co_name if module.startswith(HELPER_MODULES) else outermost
            self.library.append(LibraryUse(module, name, place))
        if _is_of_the_library(function) or code.co_qualname.startswith("__create_fn__."):
            yield from _callables(enclosed)  # A decorator or a dataclass wraps the user's code.
            return
        facts = self._read(code, function.__globals__, enclosed)
        if function.__globals__.get(code.co_name) is function:  # Import computed its defaults.
            self._take_global(code.co_name, function.__globals__, place)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            if name in facts.stored_cells:
                self.keeper = self.keeper or facts.stored_cells[name]
                self.state.watch_cell(cell, place)
        held = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        held += [*vars(function).values(), *enclosed.values()]
        place = f"{code.co_filename.rpartition('/')[2]}:{code.co_firstlineno}"
        self._pending += [(value, place) for value in held]

    def _class(self, kind: type, place: str) -> Iterator[object]:
        self._owners.append(kind)
        if is_standard(kind.__module__) or not kind.__flags__ & _HEAP_TYPE:
            if not issubclass(kind, BaseException):
                self.library.append(LibraryUse(kind.__module__, kind.__name__, place))
            # Any class can claim any module, so its methods must really be that module's.
            methods = (member for member in vars(kind).values() if isinstance(member, FunctionType))
            yield from (method for method in methods if not _is_of_the_library(method))
            return
        self.classes.append((kind, place))
        yield from kind.__bases__ if type(kind) is type else (type(kind), *kind.__bases__)
        for name, member in vars(kind).items():
            is_enum_table = issubclass(kind, Enum) and name[0] == name[-1] == "_" != name[1]
            if name in _BOOKKEEPING or (is_enum_table and not callable(member)):
                continue
            generated = _generated_method(name, member)
            yield from _callables(closure_of(generated)) if generated else [member]

    def _instance(self, value: object, place: str) -> Iterator[object]:
        kind = type(value)
        if cache_clear := hasattr(kind, "cache_info") and getattr(value, "cache_clear", None):
            self.keeper = self.keeper or place
            self.state.watch_cache(cache_clear)
            yield getattr(value, "__wrapped__", None)
            return
        if kind is not MappingProxyType:
            yield kind
        if isinstance(value, set | frozenset):
            self.sets.append((value, place))
        if isinstance(value, Iterator) or _has_writable_bytes(value):
            self.keeper = self.keeper or place
            self.state.watch_buffer(value, place)
        elif isinstance(value, _CONTAINERS):
            self.state.watch_container(value, place)
            yield from (*value, *gc.get_referents(value))
        elif isinstance(value, Address):  # Of a variant record, which a helper changes.
            self.state.watch_buffer(value.root, place)
        elif isinstance(value, FileVariable):
            self.state.watch_container(cast(Container, vars(value.raw)), place)
        elif kind is Ref or not (kind.__module__ in _SEALED or _is_a_helper(kind)):
            if kind is Ref or is_dataclass(value):  # Helpers store in these, unseen.
                self.state.watch_container(getattr(value, "__dict__", {}), place)
            if hasattr(kind, "__slots__") or hasattr(value, "__dict__"):
                self._owners.append(value)
            attributes = getattr(value, "__dict__", None)
            for part in gc.get_referents(value):
                yield from part.values() if attributes and part is attributes else [part]

    def _read(
        self, code: CodeType, namespace: dict[str, object], enclosed: dict[str, object]
    ) -> CodeFacts:
        facts = facts_of(code, code.co_filename)
        self.code.append(ReachedCode(code, facts, vars(builtins) | namespace | enclosed))
        self._pending += [(constant, "it") for constant in facts.constants]
        self.catching |= facts.codes if facts.catches else set()
        given = self._given.names if namespace is self._given.namespace else ()
        for name, place in facts.globals.items():
            if name in given:
                continue
            if (holder := namespace if name in namespace else vars(builtins)).get(name) is not None:
                self._take_global(name, holder, place)
        for name, place in facts.stored_globals.items() if namespace else ():
            if name not in given:
                self.keeper = self.keeper or place
                self.state.watch_global(namespace, name, place)
        self._read_attributes(facts)
        for (name, level), place in facts.imports.items():
            self._import(name, level, namespace, place)
        return facts

    def _read_attributes(self, facts: CodeFacts) -> None:
        self.attributes = facts.attributes | self.attributes
        self.stored |= facts.stored_attributes
        texts = [constant for constant in facts.constants if isinstance(constant, str)]
        if "getattr" in facts.globals:
            self.attributes |= dict.fromkeys(texts, facts.globals["getattr"])
        if "__setattr__" in facts.attributes:
            self.stored |= dict.fromkeys(texts, facts.attributes["__setattr__"])
        if ("*",) in facts.constants:  # After `from m import *`, any global may be one of m's.
            self.attributes = facts.globals | self.attributes

    def _import(self, name: str, level: int, namespace: dict[str, object], place: str) -> None:
        try:
            module = import_module("." * level + name, str(namespace.get("__package__") or ""))
        except (Exception, SystemExit):
            self._lose_track(f"{place} imports {name}, which fails")
        else:
            package = module if level else sys.modules[name.partition(".")[0]]
            self._pending += (module, place), (package, place)


def _is_a_helper(kind: type) -> bool:
    return kind.__module__.startswith(HELPER_MODULES + _ENGINE)


def closure_of(function: FunctionType) -> dict[str, object]:
    enclosed = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # The cell is still empty.
            enclosed[name] = cell.cell_contents
    return enclosed


def _callables(enclosed: dict[str, object]) -> list[object]:
    return [value for value in enclosed.values() if callable(value) and value is not type]


def _generated_method(name: str, member: object) -> FunctionType | None:
    """Return the function, if it is one that Enum, a dataclass or the like put in the class."""
    function = getattr(member, "__func__", member) if type(member) in _METHOD_TYPES else None
    if name.startswith("_") and isinstance(function, FunctionType) and _is_of_the_library(function):
        is_public = "." not in function.__code__.co_qualname and function.__code__.co_name[0] != "_"
        if function.__globals__["__name__"] in _CLASS_BUILDERS and not is_public:
            return function
    return None


_METHOD_TYPES = (FunctionType, classmethod, staticmethod)


def _has_writable_bytes(value: object) -> bool:
    """Tell whether it has content that the collector cannot see. A view may hide that it has."""
    try:
        with memoryview(value) as view:  # type: ignore[arg-type]
            return isinstance(value, memoryview) or not view.readonly
    except (TypeError, ValueError, BufferError):
        return False


def _has_submodule(module: ModuleType, name: str) -> bool:
    is_package = hasattr(module, "__path__") and name.isidentifier()
    return is_package and find_spec(f"{module.__name__}.{name}") is not None


def _is_of_the_library(function: FunctionType) -> bool:
    # Any module can set its `__name__`, as `_collections_abc` does, so the globals must be its own.
    namespace = function.__globals__
    name = getattr(namespace.get("__spec__"), "name", "")
    return is_standard(name) and getattr(sys.modules.get(name), "__dict__", None) is namespace


def is_standard(module: str) -> bool:
    if module.startswith(HELPER_MODULES + _ENGINE):
        return True
    root = module.partition(".")[0]
    home = getattr(sys.modules.get(root), "__file__", None) or sys.base_prefix
    return root in sys.stdlib_module_names and home.startswith(sys.base_prefix)
