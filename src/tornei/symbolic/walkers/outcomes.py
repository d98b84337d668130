"""Walks any runner, and gives what its run would be on every input at once."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from types import MethodType

from tornei.inputs.plan import Case, Data
from tornei.ir.symbols import Variable
from tornei.runtime.codepage import CodePage
from tornei.runtime.dialect import TP7
from tornei.subjects.pascal.programs import ProgramRunner
from tornei.subjects.pascal.routines import RoutineRunner
from tornei.subjects.pascal.running import PascalRunner
from tornei.subjects.python.functions import Function, FunctionRunner
from tornei.subjects.python.prints import Prints
from tornei.subjects.python.scripts import ScriptRunner
from tornei.subjects.subject import Outcome, Runner
from tornei.subjects.wrappers import Joined
from tornei.symbolic.model.console import Console
from tornei.symbolic.model.machine import Cell, Junction, Machine, Strategy
from tornei.symbolic.model.spelling import joined
from tornei.symbolic.model.values import Choice, Unmodelled, Value, options_of
from tornei.symbolic.terms.logic import all_of, and_, equal, not_, within
from tornei.symbolic.terms.term import Expr, Term, bounds
from tornei.symbolic.values import Inconclusive
from tornei.symbolic.walkers.pascal import calls as pascal_calls
from tornei.symbolic.walkers.pascal import statements as pascal_statements
from tornei.symbolic.walkers.pascal.values import in_a_program, in_the_model
from tornei.symbolic.walkers.pascal.walk import PascalWalk, Place
from tornei.symbolic.walkers.python import calls, container_models, primitives, statements, strings  # noqa: F401
from tornei.symbolic.walkers.python.arguments import ModelAdapter
from tornei.symbolic.walkers.python.frames import Frame, PythonWalk
from tornei.symbolic.walkers.python.objects import Heap, Instance, Method
from tornei.symbolic.walkers.python.sources import Scope
from tornei.turbo.session import current

Ways = list[tuple[Expr, Outcome]]

_MOST_WAYS = 300


@dataclass
class Walked:
    machine: Machine  # It says where the run stops, and where the model has gaps.
    ways: Ways  # How it ends elsewhere. Results of another form are another way.


def walk(runner: Runner, case: Case, strategy: Strategy, *, needs_text: bool) -> Walked:
    if isinstance(runner, Joined):
        runner, case = runner.inner, [joined(*case)]
    if runner.plan.calls > 1 or type(runner) not in _WALKERS:
        raise Inconclusive(f"{runner.name} gets its values in several rounds")
    if runner.plan.is_built:
        raise Inconclusive(f"an argument of {runner.name} can only be built from real values")
    machine = Machine(strategy)
    machine.place = runner.name
    console, ways = Console(machine, runner.plan, case, needs_text), Ways()
    machine.attempt(lambda: ways.extend(_WALKERS[type(runner)](runner, case, machine, console)))
    for _, outcome in ways:
        outcome.output = machine[machine.output]
    return Walked(machine, ways)


def _pascal_walk(runner: PascalRunner, machine: Machine, console: Console) -> PascalWalk:
    if runner.program.revision or runner.subject.tracking.variables:
        raise Unmodelled("is run with --with or --track")
    pascal = PascalWalk(machine, console, runner.program)
    pascal.first_value = partial(pascal_calls.first_value, pascal)
    return pascal


def _program(runner: ProgramRunner, case: Case, machine: Machine, console: Console) -> Ways:
    pascal, whole = _pascal_walk(runner, machine, console), runner.program.tree
    if whole.has_closing_code:
        raise Unmodelled("has an exit procedure or a finalization")

    def modules() -> None:
        for module in whole.modules:
            pascal.exit = Junction()
            machine.meeting(
                pascal.exit, partial(pascal_statements.block, pascal, module.block.body)
            )

    pascal.halt = Junction()
    return _written(machine, console, pascal.halt, modules)


def _written(machine: Machine, console: Console, halt: Junction, run: Callable[[], None]) -> Ways:
    """Walk a whole program, which may jump to `halt` with its exit code."""

    def to_its_end() -> int:
        run()
        return 0

    code, ways = machine.meeting(halt, to_its_end), Ways()
    machine.leave_open(not_(within(code, 0, 255)), "may end with an exit code outside 0..255")
    for test, results in options_of(machine[console.results]):
        values, lines = [value for value, _ in results], [line for _, line in results]
        ways.append((test, Outcome("", values, lines=lines, exit_code=code)))
    return ways


def _routine(runner: RoutineRunner, case: Case, machine: Machine, console: Console) -> Ways:
    routine, page = runner.subject.routine, runner.program.code_page
    pascal, initialised = _pascal_walk(runner, machine, console), runner.initialised()
    places: dict[Variable, Place] = {}
    globals_ = {own for module in runner.program.tree.modules for own in module.block.variables}

    def first_value(variable: Variable) -> Value:
        if variable not in globals_:  # A routine's typed constant has no owner either.
            return pascal_calls.first_value(pascal, variable)
        return in_the_model(initialised.get(variable), variable.type, page)

    def held(variable: Variable) -> Data:
        place = places.get(variable) or pascal.place_of(variable)
        return in_a_program(place.load(), variable.type, page)

    pascal.first_value = first_value
    for variable, binding in runner.all_bindings.items():
        given = in_the_model(binding.given(case), variable.type, page)
        if variable.is_parameter:
            places[variable] = pascal.new_place(given)
        else:
            pascal.place_of(variable).store(given)
    value = pascal_calls.invoke(pascal, routine, places)
    result = in_a_program(value, routine.result.type, page) if routine.result else None
    after = {variable: held(variable) for variable in runner.outputs}
    counts = [count for count in runner.counts.values() if isinstance(after[count], Term)]
    longest = max((len(part) for part in after.values() if type(part) is list), default=0)
    ways, shared = Ways(), runner.last_values(held)
    for test, plain in _combinations([_plain_counts(machine, after[n], longest) for n in counts]):
        results = runner.results(result, after | dict(zip(counts, plain, strict=True)))
        ways.append((test, Outcome("", results, globals=shared)))
    return ways


def _plain_counts(machine: Machine, count: Expr, longest: int) -> Choice:
    machine.leave_open(not_(within(count, -1, longest)), "may give back a count that is too large")
    low, high = max(bounds(count)[0], -1), min(bounds(count)[1], longest)
    return Choice(tuple((equal(count, plain), plain) for plain in range(low, high + 1)))


def _combinations(values: list[Value]) -> Iterator[tuple[Expr, list[Value]]]:
    """Yield each way to take an option of each value, with its condition."""
    for number, chosen in enumerate(product(*map(options_of, values))):
        if number > _MOST_WAYS:
            raise Unmodelled("gives results of too many forms")
        if (test := all_of(test for test, _ in chosen)) != 0:
            yield test, [value for _, value in chosen]


def _function(runner: FunctionRunner, case: Case, machine: Machine, console: Console) -> Ways:
    subject, session = runner.subject, current()
    python = PythonWalk(machine, console, session.dialect, session.code_page)
    heap, adapter = python.heap, ModelAdapter(runner.plan.code_page)
    arguments = runner.arguments_of(case, runner.conversions(adapter))
    passed = heap.imported(tuple(arguments), is_shared=False)
    named = runner.named_globals(case, runner.conversions_of_named(adapter))
    state = {name: heap.imported(subject.variables[name]) for name in runner.shared_globals}
    state |= {name: heap.imported(value, is_shared=False) for name, value in named.items()}
    cells = {name: machine.new(value) for name, value in state.items()}
    returned = calls.call(Frame(python, {}, ""), _with_state(python, subject, cells), passed)
    shared = [heap.as_data(machine[cells[name]]) for name in runner.shared_globals]
    after, ways = [returned, *passed, *(machine[cells[name]] for name in named)], Ways()
    for test, (raw, *arguments) in _combinations([_as_raw(heap, value) for value in after]):
        if runner.would_mix(raw):
            machine.leave_open(test, "returns None on some inputs and a value on others")
        else:
            ways.append((test, outcome := runner.concluded(raw, arguments)))
            outcome.globals = shared or None
    return ways


def _with_state(python: PythonWalk, port: Function, cells: dict[str, Cell]) -> Value:
    """Return what is to be called, once these cells stand in the port's module or its object."""
    if not isinstance(method := port.function, MethodType) or port.holder is None:
        python.shared |= {(id(port.namespace), name): cell for name, cell in cells.items()}
        return port.function
    if not isinstance(holder := python.heap.imported(port.holder), Instance):
        raise Unmodelled("is a method of an object that is not followed")
    holder.fields |= cells
    holder.state = cells.keys()
    return Method(method.__func__, holder)


def _as_raw(heap: Heap, value: Value) -> Choice:
    """Convert to data, but keep a tuple one, since the calling rule tells it from a list.

    Options are kept apart only if they are containers, whose forms that rule looks at.
    """
    options = tuple(
        (and_(test, inner), tuple(data) if type(option) is tuple else data)
        for test, option in options_of(value)
        for inner, data in options_of(heap.as_data(option))
    )
    has_forms = any(data is None or isinstance(data, list | tuple | dict) for _, data in options)
    return Choice(options if has_forms or len(options) == 1 else ((1, Choice(options)),))


def _script(runner: ScriptRunner, case: Case, machine: Machine, console: Console) -> Ways:
    path, module = runner.subject.path, ast.parse(runner.subject.source)
    python = PythonWalk(machine, console, TP7, CodePage())
    python.results = {node for node in Prints(module).values if not isinstance(node, ast.Starred)}
    namespace: dict[str, object] = {"__name__": "__main__", "__file__": str(path.resolve())}
    python.script = frame = Frame(python, namespace, path.name)
    declarations = (node for node in ast.walk(module) if isinstance(node, ast.Global))
    frame.declare([*Scope(module).locals, *(name for node in declarations for name in node.names)])
    return _written(machine, console, python.exit, partial(statements.block, frame, module.body))


_WALKERS: dict[type, Callable[..., Ways]] = {
    ProgramRunner: _program,
    RoutineRunner: _routine,
    FunctionRunner: _function,
    ScriptRunner: _script,
}
