"""Holds the state of a module as it is written: its imports, definitions and current function."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from tornei import turbo
from tornei.ir import tree
from tornei.ir.symbols import Symbol, Variable
from tornei.syntax.source import Span
from tornei.translate import names
from tornei.translate.code import Code, Lines, call, string
from tornei.translate.comments import Comments
from tornei.translate.placement import Named, Placement
from tornei.translate.planning.plan import TranslationPlan
from tornei.translate.planning.scopes import PythonScope

HELPERS = "tornei.turbo"


class Note(NamedTuple):
    """A note tells the user of something that stayed un-Pythonic."""

    what: str
    span: Span


@dataclass
class FunctionState:
    scope: PythonScope
    outer: FunctionState | None
    taken: set[str] = field(default_factory=set)
    names: dict[Symbol, str] = field(default_factory=dict)  # Of its locals and nested routines.
    temporaries: list[str] = field(default_factory=list)
    rebound: dict[Variable, None] = field(default_factory=dict)  # Other functions' variables.
    views: dict[Hashable, Code] = field(default_factory=dict)  # By a variable and its other type.
    strings_as_lists: set[Variable] = field(default_factory=set)  # In a statement that holds them.
    until: tree.Repeat | None = None  # The innermost loop, if Continue must make its test.

    def holder_of(self, symbol: Symbol) -> FunctionState | None:
        return self if symbol in self.names else self.outer and self.outer.holder_of(symbol)


class TextWriter:
    def __init__(
        self, plan: TranslationPlan, placement: Placement, module: tree.Module, notes: list[Note]
    ) -> None:
        self.plan, self.program, self.passing = plan, plan.program, plan.passing
        self.placement, self.module, self.notes = placement, module, notes
        self.comments = Comments(module)
        self.imports: dict[str, dict[str, str]] = defaultdict(dict)  # Each name, and ours for it.
        self.plain_imports: set[str] = set()
        self.sections: list[Lines] = []
        self.late_imports: Lines = []  # A section, between a unit's interface and the rest.
        self.last_sections: list[Lines] = []
        self.classes: dict[Named, Lines] = {}  # The sections that methods are added to.
        self.function = FunctionState(plan.scopes.bodies[module], None)
        self.depth = 0
        self.before: Lines = []  # Statements that must run before the current expression.
        self.substitutions: dict[object, Code] = {}  # For Current, Incoming, variables, fields.
        self.pinned: dict[tree.Node, Code] = {}  # Indices that the statement has evaluated.
        self._definitions: dict[Hashable, str] = {}

    def imported(self, module: str, name: str) -> str:
        """Import a name and return it, with a suffix if the program uses that name itself."""
        ours = (
            names.unique(f"{name}_", self.placement.reserved)
            if name in self.placement.reserved
            else name
        )
        return self.imports[module].setdefault(name, ours)

    def turbo(self, name: str) -> str:
        """Import a name such as `Ref` or `layout.view` from `tornei.turbo`, and return it."""
        first, dot, rest = name.partition(".")
        return self.imported(HELPERS, first) + dot + rest

    def helper(self, name: str, *arguments: Code | str) -> Code:
        return call(self.turbo(name), *arguments)

    def postpone_annotations(self) -> None:
        self.imports["__future__"]["annotations"] = "annotations"

    def attribute(self, module: str, name: str) -> str:
        """Import a whole module, and return the dotted name of something in it."""
        self.plain_imports.add(module)
        return f"{module}.{name}"

    def end_interface(self) -> None:
        """Mark the place after which imports may be circular, as the interface is complete."""
        self.placement.interface_imports[self.placement.module_name[self.module]] = {
            *self.plain_imports
        }
        self.sections.append(self.late_imports)

    def qualified(self, thing: Named) -> str:
        home, name = self.placement.module[thing], self.placement.name[thing]
        return (
            name if home is self.module else self.attribute(self.placement.module_name[home], name)
        )

    def name_of(self, symbol: Symbol) -> str:
        holder = self.function.holder_of(symbol)
        return holder.names[symbol] if holder else self.qualified(symbol)

    def defined(self, key: Hashable, wanted: str, value: Callable[[], Code]) -> str:
        """Define a module constant once, before the definition that needs it, and name it."""
        if key not in self._definitions:
            text = value()
            taken = self.placement.taken[self.module]
            self._definitions[key] = name = names.unique(wanted, taken, self.placement.reserved)
            taken.add(name)
            self.sections.append([f"{name} = {text}"])
        return self._definitions[key]

    def temporary(self, wanted: str) -> str:
        ours = (*turbo.__all__, "copy", "field", "dataclass")
        name = names.unique(wanted, self.function.taken, self.function.temporaries, ours)
        self.function.temporaries.append(name)
        return name

    @contextmanager
    def temporaries(self) -> Iterator[None]:
        """Free the temporaries that are made within the block when it ends."""
        in_use = self.function.temporaries
        count, pinned = len(in_use), dict(self.pinned)
        yield
        del in_use[count:]
        self.pinned = pinned

    def hoisted(self, value: Code, wanted: str) -> Code:
        """Compute a value once, before the current statement, and return its name."""
        name = self.temporary(wanted)
        self.before.append(f"{name} = {value}")
        return Code(name)

    def flushed(self, *lines: str) -> Lines:
        """Return the lines, after the statements that their expressions need to run first."""
        taken, self.before = [*self.before, *lines], []
        return taken

    def note(self, what: str, span: Span) -> None:
        self.notes.append(Note(what, span))

    def untranslated(self, what: str, span: Span) -> Code:
        self.note(f"not translated, and an error if it is reached: {what}", span)
        return self.helper("untranslated", string(what))
