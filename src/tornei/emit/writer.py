"""Holds the emitter's state: names, sites, and the function that is being written.

A Python node's line number is the index of its site, which is how a traceback leads back to the
Pascal, in whichever file that is.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto

from tornei.emit import sequences, templates
from tornei.emit.probe import Instruments, Site
from tornei.emit.support import NAMESPACE
from tornei.emit.taint import Taint
from tornei.ir import symbols, tree, types
from tornei.ir.symbols import Routine, Variable
from tornei.runtime.library import Inline

Code = list[ast.stmt]

_LOAD = ast.Load()
_MOST_INLINED_CALLS = 300  # So that they never make compiling take much longer.


def flat(pieces: Iterable[Code]) -> Code:
    return [line for piece in pieces for line in piece]


class OutOfBounds(Enum):
    """This says what an index out of bounds does under {$R-}."""

    FAIL = auto()  # It is error 201 at once. This is the fast code of `run`.
    DEFER = auto()  # It is error 201 unless the value cannot matter: see `deferred_reads`.
    REACH_NEIGHBOURS = auto()  # It does what the original did: see `neighbours`.


@dataclass(eq=False, repr=False)
class Emitted(tree.Expression):
    """This stands in the tree for a value that is emitted already, so that it is evaluated once."""

    code: ast.expr


@dataclass
class LoopExits:
    """This holds the code of Break and Continue for the current loop."""

    leave: Code
    again: Code


@dataclass
class Preheader:
    """A preheader holds the code that has been hoisted out of a loop."""

    may_change: Callable[[Variable], bool]
    code: Code = field(default_factory=list)
    names: dict[str, ast.Name] = field(default_factory=dict)  # By the dump of their values.


@dataclass
class InlinedCall:
    """This is a call whose routine's body is being emitted in its place."""

    routine: Routine
    call: int  # Its site.
    prefix: str  # Sets its variables apart from those of any other copy.
    loops_around: int  # How many are open at the call.
    is_a_value: bool = False  # Its statements are to become an expression.
    aliases: dict[str, str] = field(default_factory=dict)  # Parameters that keep a caller's name.


@dataclass
class Function:
    routine: Routine | None
    is_main: bool = False
    names: set[str] = field(default_factory=set)  # That it uses, with the routines inside it.
    outer_stores: set[str] = field(default_factory=set)  # What it must declare nonlocal.
    temporaries: int = 0
    prefix: str = "t"  # Of its temporaries.
    preheaders: list[Preheader] = field(default_factory=list)  # Of its open loops, outermost first.
    inlined: list[InlinedCall] = field(default_factory=list)  # Likewise.
    exits: LoopExits | None = None
    strings_as_lists: set[Variable] = field(default_factory=set)
    unfitted: set[tree.Assign] = field(default_factory=set)  # See `accumulators`.
    # The characters that were read as a pass opened, and the calls made before their statement.
    fetched: dict[tree.Expression, ast.expr] = field(default_factory=dict)
    jumps: dict[symbols.Label, Code] = field(default_factory=dict)


class Writer:
    def __init__(
        self,
        program: tree.Program,
        instruments: Instruments,
        out_of_bounds: OutOfBounds,
        *,
        optimize: bool,
    ) -> None:
        self.program, self.instruments, self.optimize = program, instruments, optimize
        self.out_of_bounds = out_of_bounds
        # Only the program itself can see its variables, and the order in which it does things.
        self.is_unwatched = optimize and not instruments.hooks and not instruments.exposed
        self.layouts = program.layouts
        self.tainted = Taint(program, instruments)
        self.namespace = dict(NAMESPACE)
        self.sites = [Site(program.main, None, None)]
        self.subscripts: dict[int, list[ast.expr]] = {}  # To word an IndexError.
        self.guarded: dict[tree.Expression, ast.expr] = {}  # Subscripts whose index is tested.
        self.routines_named: dict[Routine | None, set[Routine | None]] = defaultdict(set)
        self.names_used: dict[Routine, set[str]] = {}
        self.counters: dict[int, ast.expr] = {}
        self.virtuals: dict[Routine, ast.expr] = {}
        self.library_states: dict[Inline, str] = {}  # The name that holds the state of each.
        self.function = Function(None, is_main=True)
        self.statement: tree.Statement | None = None
        self.line = 0
        self.current: tree.Expression | None = None
        self.incoming: tree.Expression | None = None
        self.inlinable: dict[Routine, bool] = {}  # Whether each can be inlined.
        self.inlines_left = _MOST_INLINED_CALLS
        self._site_numbers: dict[object, int] = {}
        self._names: dict[object, str] = {}

    def py(self, template: str, /, **parts: object) -> ast.expr:
        return templates.expression(template, parts, self.line)

    def code(self, template: str, /, **parts: object) -> Code:
        return templates.statements(template, parts, self.line)

    def py_at(self, node: tree.Node, template: str, /, **parts: object) -> ast.expr:
        """Build an expression whose failure is to be blamed on `node`."""
        return templates.expression(template, parts, self.line_of(node))

    def table(self, entries: Mapping[int, ast.expr]) -> ast.expr:
        keys: list[ast.expr | None] = [self.py("key", key=key) for key in entries]
        return ast.Dict(keys, [*entries.values()], lineno=self.line, col_offset=0)

    def site(self, node: tree.Node, variable: Variable | None = None, role: str = "") -> int:
        """Return the number by which a probe knows a node.

        It is the same for every inlined copy.
        """
        return self._numbered(node, variable, role, 0)

    def line_of(self, node: tree.Node) -> int:
        """Return the Python line number at which a failure is blamed on this node."""
        inlined = self.function.inlined
        return self._numbered(node, None, "", inlined[-1].call if inlined else 0)

    def _numbered(self, node: tree.Node, variable: Variable | None, role: str, call: int) -> int:
        key, here = (node, variable, role, call), self.function
        if key not in self._site_numbers:
            self._site_numbers[key] = len(self.sites)
            routine = here.inlined[-1].routine if here.inlined else here.routine
            self.sites.append(Site(node, self.statement, routine, variable, role, call))
        return self._site_numbers[key]

    def identifier(self, symbol: symbols.Symbol, role: str = "") -> str:
        """Return a symbol's Python name.

        A number keeps it apart from keywords and from namesakes.
        """
        if not (name := self._names.get((symbol, role))):
            word = "label" if isinstance(symbol, symbols.Label) else symbol.name.lower()
            name = self._names[symbol, role] = f"{word}{role}_{len(self._names)}"
        self.function.names.add(name)
        if isinstance(symbol, Routine):
            self.routines_named[self.function.routine].add(symbol)
        elif self.function.inlined and (inlined_call := self.inlined_owner_of(symbol)):
            return inlined_call.aliases.get(inlined_call.prefix + name, inlined_call.prefix + name)
        return name

    def inlined_owner_of(self, symbol: symbols.Symbol) -> InlinedCall | None:
        """Return the call that is being inlined, if the symbol is its routine's variable."""
        inlined = self.function.inlined
        is_own = inlined and isinstance(symbol, Variable) and symbol.owner is inlined[-1].routine
        return inlined[-1] if is_own else None

    def name(self, symbol: symbols.Symbol, role: str = "") -> ast.Name:
        return self.named(self.identifier(symbol, role))

    def named(self, identifier: str) -> ast.Name:
        return ast.Name(identifier, _LOAD, lineno=self.line, col_offset=0)

    def rebound(self, variable: Variable) -> ast.Name:
        """Return the name of a plain variable to store in, and make it nonlocal if need be."""
        here = self.function
        is_own = variable.owner is here.routine and (here.routine or here.is_main)
        if not is_own and not self.inlined_owner_of(variable):
            here.outer_stores.add(self.identifier(variable))
        return self.name(variable)

    def shared(self, identifier: str) -> ast.Name:
        """Return the name of an emitter's variable in the main function, to store in."""
        self.function.names.add(identifier)
        if not self.function.is_main:
            self.function.outer_stores.add(identifier)
        return self.named(identifier)

    def constant(self, value: object) -> ast.Name:
        """Return a name for an object that all runs share, such as a layout or a built-in."""
        name = self._names.setdefault(id(value), f"constant{len(self._names)}")
        self.namespace[name] = value
        return self.named(name)

    def landing(self, label: symbols.Label) -> ast.Name:
        """Return what an Escape knows its label by. Each call of a routine makes its own."""
        return self.name(label) if label.owner else self.constant(label)

    def layout(self, type_: types.Type) -> ast.Name:
        return self.constant(self.layouts[type_])

    def temporary(self) -> ast.Name:
        self.function.temporaries += 1
        return self.named(f"{self.function.prefix}{self.function.temporaries}")

    def once(self, value: ast.expr, *, even_if_simple: bool = False) -> tuple[ast.expr, ast.expr]:
        """Return the code for a value's first use, which evaluates it, and for its later uses."""
        if isinstance(value, ast.Constant) or (isinstance(value, ast.Name) and not even_if_simple):
            return value, value
        kept = self.temporary()
        return self.py("(kept := value)", kept=kept, value=value), kept

    def kept(self, value: ast.expr, steps: list[ast.expr]) -> ast.expr:
        """Add the evaluation of a value to `steps`, and return what stands for it afterwards."""
        first, later = self.once(value, even_if_simple=True)
        if first is not later:
            steps.append(first)
        return later

    def named_value(self, value: ast.expr, steps: list[ast.expr]) -> ast.expr:
        """Do as `kept` does, but leave a name as it is.

        No variable may change before the last use.
        """
        return value if isinstance(value, ast.Name) else self.kept(value, steps)

    def after(self, steps: list[ast.expr], value: ast.expr) -> ast.expr:
        return sequences.after(steps, value, self.line)

    def evaluated(self, steps: list[ast.expr]) -> Code:
        return sequences.as_statements(steps)

    @contextmanager
    def own_temporaries(self, prefix: str) -> Iterator[None]:
        """Emit code, inside this block, with temporaries of its own."""
        here = self.function
        outer = here.prefix, here.temporaries, self.current, self.guarded
        here.prefix, here.temporaries, self.guarded = prefix, 0, {}
        yield
        here.prefix, here.temporaries, self.current, self.guarded = outer

    @contextmanager
    def attributed_to(self, node: tree.Node) -> Iterator[None]:
        """Blame `node` for failures in the code of this block, unless that names a part of it."""
        outer, self.line = self.line, self.line_of(node)
        yield
        self.line = outer

    @contextmanager
    def inside(self, function: Function) -> Iterator[Function]:
        outer, self.function = self.function, function
        yield function
        self.function = outer

    @contextmanager
    def receiving(self, value: ast.expr, like: tree.Expression) -> Iterator[None]:
        """Emit `value` for each Incoming inside this block."""
        outer, self.incoming = self.incoming, Emitted(like.span, like.type, value)
        yield
        self.incoming = outer
