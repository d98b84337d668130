"""The state of a walk through Python code, and the frames that give each name its variable."""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from inspect import Signature, signature
from typing import NamedTuple, TypeVar

from tornei.runtime.codepage import CodePage
from tornei.runtime.dialect import Dialect
from tornei.symbolic.model.console import Console
from tornei.symbolic.model.loops import Recursion
from tornei.symbolic.model.machine import Cell, Junction, Machine
from tornei.symbolic.model.values import Unmodelled, Value
from tornei.symbolic.walkers.python import objects
from tornei.symbolic.walkers.python.models import ahead
from tornei.symbolic.walkers.python.objects import UNBOUND, Cursor, Generator
from tornei.symbolic.walkers.python.snapshots import Basis

Namespace = dict[str, object]
_BUILT_INS = vars(builtins) | {"exit": sys.exit, "quit": sys.exit}
Function = TypeVar("Function", bound=Callable[..., Value])


class PythonWalk:
    def __init__(
        self, machine: Machine, console: Console, dialect: Dialect, page: CodePage
    ) -> None:
        """The dialect and the code page are those that the helpers of a translation would use."""
        self.machine, self.console, self.dialect, self.code_page = machine, console, dialect, page
        self.recursion, self.heap = Recursion(machine), objects.Heap(machine)
        self.shared: dict[tuple[int, str], Cell] = {}  # The globals that are input or result.
        self.script: Frame | None = None  # The frame of a script's own globals.
        self.closures: dict[object, objects.Closure] = {}  # Of the real functions.
        # What each cached function has read, and its arguments in one call for each set of classes.
        self.caches: dict[object, tuple[Basis, dict[tuple[type, ...], Value]]] = {}
        self.results: Container[ast.AST] = ()  # The expressions whose values a script prints.
        self.exit = Junction()  # Where a script ends, with its exit code.

    def note(self, value: Value, line: int) -> None:
        """Add the simple parts of a printed value to the results."""

        def note_parts(one: Value) -> None:
            if isinstance(one, objects.Generator | objects.Cursor | objects.Instance):
                raise Unmodelled("prints values from a generator or an object")
            if isinstance(one, objects.Object):
                self.note(self.heap.contents(one), line)
            elif isinstance(one, tuple):
                for part in one:
                    self.note(part, line)
            else:
                self.console.note(one, line)

        self.machine.split(value, note_parts)


class LoopExits(NamedTuple):
    after: Junction
    next_pass: Junction


@dataclass(eq=False)
class Frame:
    walk: PythonWalk
    namespace: Namespace  # The real globals.
    file: str  # Its name, or nothing in the library, whose lines are of no use to the user.
    parent: Frame | None = None
    cells: dict[str, Cell] = field(default_factory=dict)
    globals: Iterable[str] = ()  # The names that it declares global.
    stepped: Iterable[str] = ()  # The names that it passes to `next`.
    returns: Junction = field(default_factory=Junction)
    loops: list[LoopExits] = field(default_factory=list)
    consumer: Callable[[Value], None] | None = None  # What a generator gives its values to.
    is_shared: bool = False  # Its variables outlive the call.

    def __post_init__(self) -> None:
        self.machine, self.heap = self.walk.machine, self.walk.heap

    def declare(self, names: Iterable[str]) -> None:
        self.cells.update({name: self.machine.new(UNBOUND) for name in names})

    def capture(self, name: str, value: Value) -> None:
        """Give it a variable of a real closure."""
        self.cells[name], self.is_shared = Cell(value), True

    def inner(self, names: Iterable[str]) -> Frame:
        """Make the frame of a comprehension."""
        frame = Frame(self.walk, self.namespace, self.file, self)
        frame.declare(names)
        return frame

    def _cell(self, name: str) -> Cell | None:
        frame: Frame | None = self
        while frame and name not in frame.globals:
            if name in frame.cells:
                return frame.cells[name]
            frame = frame.parent
        if (script := self.walk.script) and script.namespace is self.namespace:
            return script.cells.get(name)
        return self.walk.shared.get((id(self.namespace), name))

    def load(self, name: str) -> Value:
        if cell := self._cell(name):
            return self.heap.bound(self.machine[cell], name)
        is_script = self.walk.script and self.walk.script.namespace is self.namespace
        if name in self.namespace and not (is_script and not name.startswith("__")):
            return self.heap.imported(self.namespace[name])
        return self.heap.bound(_BUILT_INS.get(name, UNBOUND), name)

    def store(self, name: str, value: Value) -> None:
        frame: Frame | None = self
        while frame and name not in frame.cells:
            frame = frame.parent
        if not (cell := self._cell(name)) or (frame and frame.is_shared):
            raise Unmodelled(f"changes {name}, which outlives the call")
        if name in self.stepped and isinstance(value, Generator):
            # A walk cannot pause a generator, so it works out the values beforehand.
            value = Cursor(PRIMITIVES[ahead].function(self, value), self.heap.unused())
        self.machine[cell] = value


class Primitive(NamedTuple):
    function: Callable[..., Value]
    signature: Signature
    takes_choices: bool  # Else it is called once for each option of its arguments.


PRIMITIVES: dict[object, Primitive] = {}


def primitive(*functions: object, takes_choices: bool = False) -> Callable[[Function], Function]:
    """Declare the decorated function as what a walk does in place of these real ones."""

    def declare(own: Function) -> Function:
        PRIMITIVES.update(dict.fromkeys(functions, Primitive(own, signature(own), takes_choices)))
        return own

    return declare
