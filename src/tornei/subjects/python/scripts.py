"""A Python script as a subject: standard input to standard output, in new globals each time."""

import ast
import builtins
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from tornei.errors import TorneiError
from tornei.subjects import inference
from tornei.subjects.data import flattened
from tornei.subjects.domains import Domain, of_python_type
from tornei.subjects.inputs import Fixed, Shape, typed_values
from tornei.subjects.plan import Case, Outcome, Plan, Runner, Slot, Subject, numbered
from tornei.subjects.python import hosting
from tornei.subjects.python.functions import PythonRunner
from tornei.subjects.python.keyboard import READERS, Keyboard, traced_line, unknown_line
from tornei.subjects.python.printing import Printing
from tornei.subjects.unknowns import Oracle, unmarked
from tornei.tracing.items import Item
from tornei.tracing.operands import PythonRecorder, operand_of
from tornei.tracing.record import Trace
from tornei.tracing.roles import Steering, dismiss_controls

MOST_READS = 1000


class _Watched(ast.NodeTransformer):
    """Passes each printed value through `__result__`, and turns a bare `input()` into a pause."""

    def __init__(self, module: ast.Module) -> None:
        self.printed = set(Printing(module).values)

    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.Expr(ast.Call(ast.Name("input") as callee)):
                callee.id = "__pause__"
            case ast.expr() as value if value in self.printed and type(value) is not ast.Starred:
                return ast.copy_location(
                    ast.Call(ast.Name("__result__", ast.Load()), [value], []), value
                )
        return node


class Script(Subject):
    is_python, rank = True, 1

    def __init__(self, path: Path, source: bytes) -> None:
        self.path, self.name, self.spec = path, path.name, str(path)
        module = ast.parse(source, str(path.resolve()))
        self.code = compile(module, str(path.resolve()), "exec", dont_inherit=True)
        watched = ast.fix_missing_locations(_Watched(module).visit(module))
        self.watched = compile(watched, str(path.resolve()), "exec", dont_inherit=True)  # type: ignore[call-overload]

    @property
    def takes_names(self) -> bool:
        return False

    def sketch(self, shape: Shape | None) -> Plan:
        shape = shape or inference.default_shape(self)
        return Plan(shape, numbered(shape))

    def types(self, plan: Plan, *, ascii_only: bool) -> dict[int, Domain]:
        entries = plan.slots.entries
        lines = [
            each.text if isinstance(each, Fixed) else each.low.text if each.low else str(position)
            for position, each in enumerate(entries, 1)
        ]
        read = self.values_read(lines)
        return {
            slot.index: domain
            for slot, item in zip(entries, read, strict=False)
            if isinstance(slot, Slot) and (domain := of_python_type(type(item.value)))
        }

    def values_read(self, lines: list[str]) -> list[Item]:
        """Those that a run takes, each as the type that it becomes, and dismissed if not data."""
        recorder = PythonRecorder()
        ScriptRunner(self, _NO_PLAN).record(recorder, lines, None)
        return [arrival.item for arrival in recorder.arrivals]

    def count_reads(self) -> int:
        return len(self.values_read([str(number) for number in range(1, MOST_READS + 1)]))

    def data_positions(self, shape: Shape) -> list[int]:
        read = self.values_read(typed_values(shape))
        return [position for position, item in enumerate(read) if type(item) is Item]

    def runner(self, plan: Plan) -> Runner:
        if plan.call or any(group.name for group in plan.slots.groups):
            raise TorneiError(f"{self.name} is a script, so it can only be given values to read")
        return ScriptRunner(self, plan)

    def trace(self, given: Shape | str, *, steps: bool = False) -> Trace:
        lines = given.splitlines() if isinstance(given, str) else typed_values(given)
        return ScriptRunner(self, _NO_PLAN).record(PythonRecorder(steps=steps), lines, None)


_NO_PLAN = Plan(Shape(()), Shape(()))


class ScriptRunner(PythonRunner):
    is_call = False

    def __init__(self, script: Script, plan: Plan) -> None:
        super().__init__(script.name, script.code)
        self._script, self._entries = script, plan.slots.entries
        self._data = {at for at, entry in enumerate(self._entries) if isinstance(entry, Slot)}

    def _globals(self, keyboard: Keyboard, note: Callable[[Any], None], **given: Any) -> Any:
        def result(value: Any) -> Any:
            if issubclass(type(value), Iterator):
                note(value := list(value))
                return iter(value)
            note(value)
            return value

        def pause(prompt: object = "") -> None:
            """It takes no value, unless it is how the script skips a count."""
            sys.stdout.write(str(prompt))
            if not prompt and not keyboard.taken and self._data and 0 not in self._data:
                keyboard.next_line()

        ours = {"input": keyboard.input, "__result__": result, "__pause__": pause, **given}
        ours |= {"exit": sys.exit, "quit": sys.exit}
        path = str(self._script.path)
        return {"__name__": "__main__", "__file__": path, "__builtins__": vars(builtins) | ours}

    def _execute(self, namespace: dict[str, Any]) -> int:
        """The exit code."""
        arguments, depth = sys.argv, sys.getrecursionlimit()
        try:
            sys.argv = [str(self._script.path)]
            exec(self._script.watched, namespace)
        except SystemExit as ending:
            return ending.code if type(ending.code) is int else int(ending.code is not None)
        finally:
            sys.argv = arguments
            sys.setrecursionlimit(depth)
        return 0

    def _prepare(self, case: Case, spell: Any, oracle: Oracle | None) -> tuple[Any, Any, list[Any]]:
        results: list[Any] = []

        def line(position: int) -> Any:
            entry = self._entries[position]
            if isinstance(entry, Slot):
                results.clear()
                return spell(case[entry.index])
            return entry.text  # type: ignore[union-attr]

        def note(value: Any) -> None:
            results.extend(flattened(list(value) if type(value) is tuple else value))

        keyboard = Keyboard(len(self._entries), line, oracle)
        return self._globals(keyboard, note, **READERS if oracle else {}), keyboard, results

    def run(self, case: Case) -> Outcome:
        namespace, keyboard, results = self._prepare(case, str, None)
        self._sink.take()
        code, failure = hosting.hosted(self._execute, namespace, self._sink, keyboard)
        error = None if failure is None else hosting.described(failure)
        return Outcome(self._sink.take(), results, error, exit_code=code, hidden=self._hidden())

    def run_unknown(self, oracle: Oracle) -> Outcome:
        namespace, keyboard, results = self._prepare(
            oracle.items(), lambda item: unknown_line(item, oracle), oracle
        )
        code, failure = self._on_unknowns(self._execute, namespace, oracle, keyboard, True)
        output = unmarked(self._sink.take(), oracle)
        if any(shown.unknown.number_ in keyboard.floated for shown in oracle.shown):
            oracle.doubt(f"{self.name} prints an integer as a float")
        error = None if failure is None else hosting.failure_on_unknowns(failure, oracle)
        results = [unmarked(each, oracle) if type(each) is str else each for each in results]
        return Outcome(output, results, error, exit_code=code, hidden=self._hidden())

    def trace(self, case: Case, *, steps: bool = False) -> Trace:
        lines = [
            each.text if isinstance(each, Fixed) else str(case[each.index])  # type: ignore[attr-defined]
            for each in self._entries
        ]
        return self.record(PythonRecorder(steps=steps), lines, self._data)

    def record(self, recorder: PythonRecorder, lines: list[str], data: set[int] | None) -> Trace:
        """`data` has the positions of the lines that are items, if they are known."""

        def line(at: int) -> Any:
            return traced_line(lines[at], recorder) if data is None or at in data else lines[at]

        def note(value: Any) -> None:
            for each in flattened(list(value) if type(value) is tuple else value):
                recorder.write("", operand_of(each))

        keyboard = Keyboard(len(lines), line)
        recorder.printed = lambda: self._sink.length
        self._sink.take()
        namespace = self._globals(keyboard, note, **READERS)
        _, failure = hosting.hosted(self._execute, namespace, self._sink, keyboard)
        if data is None:
            dismiss_controls(recorder, Steering())
        return self._traced(recorder, None if failure is None else hosting.described(failure))
