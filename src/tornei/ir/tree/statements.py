"""Defines the statements of the typed tree, and the blocks and modules that hold them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import field

from tornei.ir import symbols
from tornei.ir.layouts import Layouts
from tornei.ir.symbols import Effects, Routine, Symbol, Variable
from tornei.ir.tree.expressions import (
    NOT_A_CHILD,
    Call,
    Expression,
    Interval,
    Node,
    RoutineRef,
    Subscript,
)
from tornei.ir.types import File, Object, model
from tornei.runtime.codepage import CodePage
from tornei.runtime.dialect import Dialect
from tornei.syntax.source import CompileError, Source
from tornei.syntax.tree import Comment


class Statement(Node):
    pass


@model
class Assign(Statement):
    """An array or a record is copied into the target. `value` may hold Current."""

    target: Expression
    value: Expression
    is_step: bool = False  # Inc or Dec.
    # The reads in `value` whose error waits: see `analysis.deferred_reads`.
    deferred: list[Subscript] = field(default_factory=list, metadata=NOT_A_CHILD)


@model
class Evaluate(Statement):
    call: Expression


@model
class Branch(Node):
    condition: Expression
    body: list[Statement]


@model
class If(Statement):
    branches: list[Branch]
    otherwise: list[Statement]


@model
class Arm(Node):
    labels: list[Interval]  # Of Literals. Where arms overlap, the first one wins.
    body: list[Statement]


@model
class Case(Statement):
    selector: Expression
    arms: list[Arm]
    otherwise: list[Statement]


@model
class While(Statement):
    condition: Expression
    body: list[Statement]


@model
class Repeat(Statement):
    body: list[Statement]
    condition: Expression


@model
class For(Statement):
    """The limits are evaluated once. The variable keeps its last value, or its old one if none."""

    variable: Expression
    first: Expression
    last: Expression
    downward: bool
    body: list[Statement]
    # The body may assign to the variable. Then each pass ends by testing it against the limit,
    # with >= or <= if `stops_past_limit` and else with =, and steps it with wrap-around.
    counter_may_change: bool = False
    stops_past_limit: bool = False

    @property
    def ends(self) -> tuple[Expression, Expression]:
        """Return the limits, with the lower one first."""
        return (self.last, self.first) if self.downward else (self.first, self.last)


@model
class ForIn(Statement):
    """This loops over an array's elements, a string's characters or a set's members."""

    collection: Expression
    store: Assign
    body: list[Statement]


@model
class With(Statement):
    """`record` is evaluated once. In the body its fields are FieldRefs of `holder`."""

    holder: Variable
    record: Expression
    body: list[Statement]


@model
class Label(Statement):
    label: symbols.Label


@model
class Goto(Statement):
    label: symbols.Label


@model
class Escape(Statement):
    """This is a goto out of a routine. It ends every call up to the one that owns the label.

    The label marks one of the outermost statements of that routine's or the program's body.
    """

    label: symbols.Label


class Break(Statement):
    pass


class Continue(Statement):
    pass


@model
class Exit(Statement):
    """This leaves the routine. `Exit(x)` is an Assign to the result, followed by this."""

    fails: bool = False  # Fail, in a constructor. A constructor's call is True otherwise.


@model
class Handler(Node):
    class_name: str | None  # None for any exception.
    stores: list[Assign]  # Of the exception's ClassName and Message, if the body uses them.
    body: list[Statement]


@model
class Try(Statement):
    """This has handlers, of which the first that fits is run, or else a `finally`."""

    body: list[Statement]
    handlers: list[Handler]
    closing: list[Statement]


@model
class Raise(Statement):
    """With no message, this raises again the exception that is being handled."""

    class_name: str = ""
    message: Expression | None = None


@model
class Transfer(Statement):
    file: Expression | None  # None for Input or Output.
    checked: bool  # False under {$I-}.
    line: bool  # Readln or Writeln.

    @property
    def is_typed(self) -> bool:
        return self.file is not None and isinstance(self.file.type, File)


@model
class Read(Transfer):
    stores: list[Assign]
    pause: bool = False  # A closing read that nothing uses.


@model
class Write(Transfer):
    values: list[Expression]  # For a text file each is Spelled.


@model
class Val(Statement):
    text: Expression
    number: Assign
    code: Assign | None


@model
class Dispose(Statement):
    """Dispose or FreeMem."""

    pointer: Expression
    destructor: Call | None = None  # Its instance is Incoming.
    sized: bool = False  # FreeMem.
    ignores_nil: bool = False


@model
class SetLength(Statement):
    target: Expression  # A string or a dynamic array.
    lengths: list[Expression]


Loop = While | Repeat | For | ForIn


# Programs


@model
class Block(Node):
    declared: list[Symbol]  # In the author's order. A routine stands where its body does.
    body: list[Statement]

    @property
    def variables(self) -> list[Variable]:
        """Return the variables that have storage of their own, which leaves out `absolute` ones."""
        return [
            symbol for symbol in self.declared if isinstance(symbol, Variable) and not symbol.alias
        ]

    @property
    def routines(self) -> list[Routine]:
        return [symbol for symbol in self.declared if isinstance(symbol, Routine)]


@model
class Module(Node):
    name: str
    is_unit: bool
    source: Source
    uses: list[Module]  # The user's own units.
    exported: list[Symbol]
    block: Block
    finalization: list[Statement]
    comments: list[Comment]
    files: list[str] = field(default_factory=list)  # Those that a program's heading lists.


@model
class Program:
    modules: list[Module]  # In the order of their initialisation, so the main one is last.
    routines: list[Routine]  # All that have a body: nested ones and methods too.
    objects: list[Object]
    dialect: Dialect
    code_page: CodePage
    layouts: Layouts
    library_variables: list[Variable]  # Those that the program names.
    exit_procedure: Variable | None  # ExitProc, if the program names it.
    global_cells: int  # What the global variables take of the limit on memory.
    mutes_errors: bool  # Some input or output is under {$I-}, so an error may be pending.
    objection: CompileError | None = None  # Turbo Pascal 7's, if that led to another dialect.
    handles_errors: bool = False  # It has a `try`, so it may go on after any statement fails.
    mode: str | None = None  # Of the units that name none.
    is_closed: bool = False  # Its bounds rest on its own arguments, arrays or first values.
    frees_memory: bool = False  # So the array or record of a parameter may be gone.
    may_stray: bool = False  # Some index under {$R-} is not known to be in bounds.
    indirect: Effects = field(default_factory=Effects)  # Of any virtual or procedural call.

    # By loop, the strings that it edits, and uses only a character at a time.
    edited: dict[Statement, list[Variable]] = field(default_factory=dict)
    # By loop, whether nothing but its own code can see a variable before the loop ends normally.
    left_to: dict[Statement, Callable[[Variable], bool]] = field(default_factory=dict)
    # By loop, whether it may change a plain simple variable, from its limits on.
    may_change: dict[Statement, Callable[[Variable], bool]] = field(default_factory=dict)

    @property
    def bodies(self) -> list[list[Statement]]:
        """Return the statements of each routine and module."""
        bodies = [routine.block.body for routine in self.routines if routine.block]
        return bodies + [module.block.body + module.finalization for module in self.modules]

    @property
    def statements(self) -> list[Statement]:
        """Return the outermost statements of every routine and module."""
        return [statement for body in self.bodies for statement in body]

    @property
    def has_closing_code(self) -> bool:
        """Tell whether anything runs after the main body, or after an error in it."""
        return bool(self.exit_procedure) or any(module.finalization for module in self.modules)

    def effects_of(self, call: Call) -> Effects:
        if isinstance(call.callee, RoutineRef) and not call.virtual:
            return call.callee.routine.effects
        return self.indirect

    @property
    def main(self) -> Module:
        return self.modules[-1]
