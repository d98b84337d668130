"""A Python script as a subject: standard input to standard output, in new globals each time."""

import ast
import builtins
import sys
from collections.abc import Callable, Container, Iterator
from pathlib import Path

from tornei.errors import TorneiError
from tornei.inputs.domains import Domain, of_python_type
from tornei.inputs.plan import Case, Data, Plan, Slot, as_typed, filler, some_values
from tornei.inputs.rows import Rows, as_lines, in_rows
from tornei.inputs.shapes import Entry, Fixed, Shape
from tornei.runtime.codepage import CodePage
from tornei.runtime.dialect import TP7
from tornei.runtime.errors import Halt, PascalError
from tornei.subjects.data import flattened
from tornei.subjects.python import hosting
from tornei.subjects.python.keyboard import Keyboard, TextKeyboard
from tornei.subjects.python.lines import TracedKeyboard
from tornei.subjects.python.prints import Prints
from tornei.subjects.python.running import PythonRunner
from tornei.subjects.python.steps import OnException
from tornei.subjects.subject import Kind, Outcome, Subject
from tornei.tracing.items import IsData, Item
from tornei.tracing.operands import PythonRecorder, operand_of
from tornei.tracing.record import Trace
from tornei.turbo.session import use_code_page, use_dialect


class _Instrumenter(ast.NodeTransformer):
    """Passes each printed value through `__result__`, and turns a bare `input()` into a pause."""

    def __init__(self, module: ast.Module) -> None:
        self.printed = set(Prints(module).values)
        self.sites: list[ast.expr] = []  # Each value that is printed.

    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.Expr(ast.Call(ast.Name("input") as callee)):
                callee.id = "__pause__"
            case ast.expr() as value if value in self.printed and type(value) is not ast.Starred:
                site = ast.Constant(len(self.sites))
                self.sites.append(value)
                call = ast.Call(ast.Name("__result__", ast.Load()), [value, site], [])
                return ast.copy_location(call, value)
        return node


def _parses(node: ast.AST) -> bool:
    """Whether a call takes a text apart at something other than blanks."""
    match node:
        case ast.Call(ast.Attribute(attr="split"), [ast.Constant(str(separator)), *_]):
            return bool(separator.strip())
    return getattr(node, "id", getattr(node, "attr", "")) in ("eval", "literal_eval")


class Script(Subject):
    kind = Kind.SCRIPT

    def __init__(self, path: Path, source: bytes) -> None:
        self.path, self.name, self.spec = path, path.name, str(path)
        self.source = source
        module = ast.parse(source, str(path.resolve()))
        self.splits_lines = any(getattr(node, "attr", "") == "split" for node in ast.walk(module))
        self.parses_lines = any(map(_parses, ast.walk(module)))
        instrumenter = _Instrumenter(module)
        ast.fix_missing_locations(instrumenter.visit(module))
        self.module, self.print_sites = module, instrumenter.sites
        self.code = compile(module, str(path.resolve()), "exec", dont_inherit=True)

    @property
    def takes_names(self) -> bool:
        return False

    def types(self, plan: Plan, *, ascii_only: bool) -> dict[int, Domain]:
        entries = plan.slots.entries
        read = [type(item.value) for item in self.values_read(some_values(entries), plan.rows)]
        # Only numbers can share a line: a string may be empty, or have a space in it.
        kinds = [int if plan.rows and kind is str else kind for kind in read]
        return {
            slot.index: domain
            for slot, kind in zip(entries, kinds, strict=False)
            if isinstance(slot, Slot) and (domain := of_python_type(kind))
        }

    def values_read(self, values: list[str], rows: Rows = ()) -> list[Item]:
        """Return the values that a run takes, as the types that they become."""
        recorder = PythonRecorder()
        self.runner_on(values, rows).record(recorder, values, range(len(values)), is_limited=True)
        return [arrival.item for arrival in recorder.arrivals]

    def data_positions(self, values: list[str], rows: Rows, is_data: IsData) -> list[int]:
        return self.runner_on(values, rows).record(
            PythonRecorder(), values, is_data, is_limited=True
        )[1]

    def runner(self, plan: Plan) -> "ScriptRunner":
        if plan.call or any(group.name for group in plan.slots.groups):
            raise TorneiError(f"{self.name} is a script, so it can only be given values to read")
        return ScriptRunner(self, plan)

    def runner_on(self, values: list[str], rows: Rows = ()) -> "ScriptRunner":
        shape = Shape.of(map(Fixed, values))
        return ScriptRunner(self, Plan(shape, shape, rows=rows))

    def trace(
        self, values: list[str], rows: Rows, is_data: IsData, *, steps: bool = False
    ) -> Trace:
        """Trace one run on these values."""
        runner = self.runner_on(values, rows)
        recorder = runner.recorder(steps)
        outcome, _ = runner.record(recorder, values, is_data)
        if outcome.starved:
            raise TorneiError((outcome.error or "").replace("EOFError: ", ""))
        return runner.finish_trace(recorder, outcome)


def _starts_with_a_count(entries: list[Entry]) -> bool:
    if any(isinstance(entry, Slot) for entry in entries):
        return isinstance(entries[0], Fixed)
    return entries[:1] == [Fixed(str(len(entries) - 1))]


class ScriptRunner(PythonRunner):
    subject: Script

    def __init__(self, script: Script, plan: Plan) -> None:
        super().__init__(script, plan, script.code, script.path.parent)
        self.overhead += 100 + 400 * self.reach.uses_helpers
        entries = plan.slots.entries
        self.values = filler(as_typed(entries))
        self.lines = in_rows(range(len(entries)), plan.rows)  # The positions on each line.
        self._data = {at for at, entry in enumerate(entries) if isinstance(entry, Slot)}
        self._data_lines = [at for at, line in enumerate(self.lines) if self._data & {*line}]
        self._has_count = _starts_with_a_count(entries)

    def run_once(self, case: Case) -> Outcome:
        return self.run_on(
            TextKeyboard(as_lines(list(map(str, self.values(case))), self.plan.rows))
        )

    def run_on(
        self,
        keyboard: Keyboard,
        on_exception: OnException | None = None,
        on_print: Callable[[Data], None] | None = None,
    ) -> Outcome:
        """Run on this input. The results are the values printed after the last line of data."""
        printed: list[tuple[int, Data, int]] = []

        def note(value: Data, site: int) -> None:
            printed.append((keyboard.taken, value, site))
            if on_print:
                on_print(value)

        prompts: dict[int, int] = {}  # For each line, how much was printed before it was read.
        keyboard.on_prompt = lambda: prompts.update({keyboard.taken: self._sink.length})
        namespace = self._globals(keyboard, note)
        outcome = self.execute(self._exec, namespace, keyboard, on_exception)
        last = max((at for at in self._data_lines if at < keyboard.taken), default=-1)
        outcome.results = [value for taken, value, _ in printed if taken > last]
        outcome.start = prompts.get(last, 0)
        outcome.sites = [site for taken, _, site in printed if taken > last]
        outcome.lines = [self.subject.print_sites[site].lineno for site in outcome.sites]
        return outcome

    def _globals(
        self, keyboard: Keyboard, on_print: Callable[[Data, int], None]
    ) -> dict[str, object]:
        def result(value: Data, site: int) -> Data:
            if issubclass(type(value), Iterator):
                return iter(result(list(value), site))
            for part in flattened(list(value) if type(value) in (tuple, range) else value):
                on_print(part, site)
            return value

        def pause(prompt: object = "") -> None:
            # A pause takes no value, unless it is how the script skips a count.
            sys.stdout.write(str(prompt))
            if not prompt and not keyboard.taken and self._has_count:
                keyboard.next_line()

        def open_(file: Data, *arguments: Data, **options: Data) -> object:
            return keyboard if file in (0, "/dev/stdin") else open(file, *arguments, **options)  # noqa: PTH123

        ours = {"input": keyboard.input, "open": open_, "exit": sys.exit, "quit": sys.exit}
        names = vars(builtins) | ours | {"__result__": result, "__pause__": pause}
        names |= keyboard.builtins
        return {"__name__": "__main__", "__file__": str(self.subject.path), "__builtins__": names}

    def _exec(self, namespace: dict[str, object]) -> Outcome:
        arguments, depth, code = sys.argv, sys.getrecursionlimit(), 0
        try:
            sys.argv = [str(self.subject.path), *self.subject.command_line]
            if self.reach.uses_helpers:  # It must not get the settings of an earlier translation.
                use_dialect(TP7.name)
                use_code_page(CodePage().name)
            exec(self.subject.code, namespace)
        except SystemExit as ending:
            if isinstance(ending.__cause__, PascalError | TorneiError):
                raise ending.__cause__ from None  # A translation stops as Pascal would.
            code = hosting.exit_code_of(ending)
        except Halt as halt:
            code = halt.code
        finally:
            sys.argv = arguments
            sys.setrecursionlimit(depth)
            if self.may_block:
                namespace.clear()  # The end of a process would flush the files that are left open.
        return Outcome("", [], exit_code=code)

    def trace(self, case: Case, *, steps: bool = False) -> Trace:
        recorder = self.recorder(steps)
        outcome, _ = self.record(recorder, list(map(str, self.values(case))), self._data)
        return self.finish_trace(recorder, outcome)

    def record(
        self,
        recorder: PythonRecorder,
        values: list[str],
        wanted: Container[int] | IsData,
        *,
        is_limited: bool = False,
    ) -> tuple[Outcome, list[int]]:
        """Run on these values, making items of those that are wanted, and give their positions."""
        keyboard = TracedKeyboard(self.lines, values, wanted, recorder, self.subject.code)
        namespace = self._globals(keyboard, lambda value, _: recorder.write("", operand_of(value)))
        outcome = self.execute(self._exec, namespace, keyboard, is_limited=is_limited)
        return outcome, keyboard.positions
