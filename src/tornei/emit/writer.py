"""What the emitter keeps while it works: names, sites, and the function in hand.

A Python node's line number is the index of its site, which is how a traceback leads back to the
Pascal, in whichever file that is.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from tornei.emit import templates
from tornei.emit.items import Carriers
from tornei.emit.probe import Instruments, Site
from tornei.emit.support import NAMESPACE
from tornei.semantics import symbols, tree, types
from tornei.semantics.symbols import Routine, Variable

Code = list[ast.stmt]

_LOAD = ast.Load()


def flat(pieces: Iterable[Code]) -> Code:
    return [line for piece in pieces for line in piece]


@dataclass(eq=False, repr=False)
class Ready(tree.Expression):
    """A value that has been emitted already, standing in the tree so that it is not again."""

    code: ast.expr


@dataclass
class Exits:
    """What Break and Continue are, in the loop in hand."""

    leave: Code
    again: Code


@dataclass
class Function:
    routine: Routine | None
    is_main: bool = False
    outer_stores: set[str] = field(default_factory=set)  # What it must declare nonlocal.
    temporaries: int = 0
    exits: Exits | None = None
    unwrapped: set[Variable] = field(default_factory=set)  # Sums that a loop will wrap at its end.
    spread: set[Variable] = field(default_factory=set)  # Strings that a loop holds as lists.
    jumps: dict[symbols.Label, Code] = field(default_factory=dict)


class Writer:
    def __init__(self, program: tree.Program, instruments: Instruments) -> None:
        self.program, self.instruments = program, instruments
        self.layouts = program.layouts
        self.carriers = Carriers(program, instruments)
        self.namespace = dict(NAMESPACE)
        self.sites = [Site(program.main, None, None)]
        self.subscripts: dict[int, list[ast.expr]] = {}  # To word an IndexError.
        self.guarded: dict[tree.Expression, ast.expr] = {}  # Subscripts whose index is tested.
        self.counters: dict[int, ast.expr] = {}
        self.virtuals: dict[Routine, ast.expr] = {}
        self.function = Function(None, is_main=True)
        self.statement: tree.Statement | None = None
        self.line = 0
        self.current: tree.Expression | None = None
        self.incoming: tree.Expression | None = None
        self._site_numbers: dict[object, int] = {}
        self._names: dict[object, str] = {}

    def py(self, template: str, /, **parts: Any) -> ast.expr:
        return templates.expression(template, parts, self.line)

    def code(self, template: str, /, **parts: Any) -> Code:
        return templates.statements(template, parts, self.line)

    def py_at(self, node: tree.Node, template: str, /, **parts: Any) -> ast.expr:
        """An expression whose failure is to be blamed on `node`."""
        return templates.expression(template, parts, self.site(node))

    def table(self, entries: Mapping[int, ast.expr]) -> ast.expr:
        keys: list[ast.expr | None] = [self.py("key", key=key) for key in entries]
        return ast.Dict(keys, [*entries.values()], lineno=self.line, col_offset=0)

    def site(self, node: tree.Node, variable: Variable | None = None, role: str = "") -> int:
        key = node, variable, role
        if key not in self._site_numbers:
            self._site_numbers[key] = len(self.sites)
            self.sites.append(Site(node, self.statement, self.function.routine, variable, role))
        return self._site_numbers[key]

    def identifier(self, symbol: symbols.Symbol, role: str = "") -> str:
        """The number keeps it apart from Python's words, our own names and any namesake."""
        fresh = f"{symbol.name.lower()}{role}_{len(self._names)}"
        return self._names.setdefault((symbol, role), fresh)

    def name(self, symbol: symbols.Symbol, role: str = "") -> ast.Name:
        return self.named(self.identifier(symbol, role))

    def named(self, identifier: str) -> ast.Name:
        return ast.Name(identifier, _LOAD, lineno=self.line, col_offset=0)

    def rebound(self, variable: Variable) -> ast.Name:
        """The name of a plain variable that is about to be stored in."""
        here = self.function
        if variable.owner is not here.routine or not (here.routine or here.is_main):
            here.outer_stores.add(self.identifier(variable))
        return self.name(variable)

    def shared(self, identifier: str) -> ast.Name:
        """One of our own variables in the main function, which is about to be stored in."""
        if not self.function.is_main:
            self.function.outer_stores.add(identifier)
        return self.named(identifier)

    def constant(self, value: object) -> ast.Name:
        """An object that all runs share, such as a layout or a built-in."""
        name = self._names.setdefault(id(value), f"constant{len(self._names)}")
        self.namespace[name] = value
        return self.named(name)

    def layout(self, type_: types.Type) -> ast.Name:
        return self.constant(self.layouts[type_])

    def temporary(self) -> ast.Name:
        self.function.temporaries += 1
        return self.named(f"t{self.function.temporaries}")

    def once(self, value: ast.expr, *, even_if_simple: bool = False) -> tuple[ast.expr, ast.expr]:
        """A value for its first use, and for the later ones."""
        if isinstance(value, ast.Constant) or (isinstance(value, ast.Name) and not even_if_simple):
            return value, value
        kept = self.temporary()
        return self.py("(kept := value)", kept=kept, value=value), kept

    def kept(self, value: ast.expr, steps: list[ast.expr]) -> ast.expr:
        """What stands for `value` once `steps`, to which it may add one, have been evaluated."""
        first, later = self.once(value, even_if_simple=True)
        if first is not later:
            steps.append(first)
        return later

    def named_value(self, value: ast.expr, steps: list[ast.expr]) -> ast.expr:
        """As `kept`, where no variable changes before the last use, so that a name will do."""
        return value if isinstance(value, ast.Name) else self.kept(value, steps)

    def after(self, steps: list[ast.expr], value: ast.expr) -> ast.expr:
        return self.py("(steps, value)[-1]", steps=steps, value=value) if steps else value

    def evaluated(self, steps: list[ast.expr]) -> Code:
        return [*map(_as_statement, steps)]

    @contextmanager
    def blaming(self, node: tree.Node) -> Iterator[None]:
        """Within this, a failure is `node`'s unless a part of it is named."""
        outer, self.line = self.line, self.site(node)
        yield
        self.line = outer

    @contextmanager
    def inside(self, function: Function) -> Iterator[Function]:
        outer, self.function = self.function, function
        yield function
        self.function = outer

    @contextmanager
    def receiving(self, value: ast.expr, like: tree.Expression) -> Iterator[None]:
        """Within this, Incoming is `value`."""
        outer, self.incoming = self.incoming, Ready(like.span, like.type, value)
        yield
        self.incoming = outer


def _as_statement(step: ast.expr) -> ast.stmt:
    if isinstance(step, ast.NamedExpr):
        return ast.Assign([step.target], step.value, lineno=step.lineno, col_offset=0)
    return ast.Expr(step, lineno=step.lineno, col_offset=0)
