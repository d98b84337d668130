"""Walks any runner, and gives what its run would be on every input at once."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product

from tornei.inputs.plan import Case, Data
from tornei.ir import tree, types
from tornei.ir.symbols import Variable
from tornei.program import values
from tornei.runtime.codepage import CodePage
from tornei.runtime.dialect import TP7
from tornei.subjects.pascal.programs import ProgramRunner
from tornei.subjects.pascal.routines import RoutineRunner
from tornei.subjects.pascal.running import PascalRunner
from tornei.subjects.python.functions import FunctionRunner
from tornei.subjects.python.prints import Prints
from tornei.subjects.python.scripts import ScriptRunner
from tornei.subjects.subject import Outcome, Runner
from tornei.symbolic.model import spelling
from tornei.symbolic.model import text as texts
from tornei.symbolic.model.console import Console
from tornei.symbolic.model.machine import Junction, Machine, Strategy
from tornei.symbolic.model.values import Choice, Unmodelled, Value, options_of
from tornei.symbolic.terms.logic import all_of, equal, not_, within
from tornei.symbolic.terms.term import Expr, Term, bounds
from tornei.symbolic.values import Inconclusive
from tornei.symbolic.walkers.pascal import calls as pascal_calls
from tornei.symbolic.walkers.pascal import statements as pascal_statements
from tornei.symbolic.walkers.pascal.values import in_a_program, in_the_model
from tornei.symbolic.walkers.pascal.walk import Walk as PascalWalk
from tornei.symbolic.walkers.python import calls, primitives, statements, strings  # noqa: F401
from tornei.symbolic.walkers.python.arguments import ModelAdapter
from tornei.symbolic.walkers.python.frames import Frame, Walk
from tornei.symbolic.walkers.python.objects import Heap
from tornei.symbolic.walkers.python.sources import Scope
from tornei.turbo.session import current

Ways = list[tuple[Expr, Outcome]]

_MOST_WAYS = 300


@dataclass
class Walked:
    machine: Machine  # It says where the run stops, and where the model has gaps.
    ways: Ways  # How it ends elsewhere. Results of another form are another way.


def walk(runner: Runner, case: Case, strategy: Strategy, *, needs_text: bool) -> Walked:
    machine = Machine(strategy)
    machine.place = runner.name
    console, ways = Console(machine, runner.plan, case, needs_text), Ways()
    if runner.plan.calls > 1 or type(runner) not in _WALKERS:
        raise Inconclusive("its values are typed as text, or in several rounds")
    machine.attempt(lambda: ways.extend(_WALKERS[type(runner)](runner, case, machine, console)))
    for _, outcome in ways:
        outcome.output = machine[machine.output]
    return Walked(machine, ways)


def _pascal_walk(
    runner: PascalRunner,
    machine: Machine,
    console: Console,
    first_value: Callable[[Variable], Value],
) -> PascalWalk:
    program = runner.program
    if program.revision or runner.subject.tracking.variables:
        raise Unmodelled("is run with --with or --track")
    return PascalWalk(machine, console, program, first_value)


def _program(runner: ProgramRunner, case: Case, machine: Machine, console: Console) -> Ways:
    walk: PascalWalk = _pascal_walk(
        runner, machine, console, lambda variable: pascal_calls.first_value(walk, variable)
    )
    if (whole := runner.program.tree).has_closing_code:
        raise Unmodelled("has an exit procedure or a finalization")
    walk.halt = Junction()

    def modules() -> int:
        for module in whole.modules:
            walk.exit = Junction()
            machine.meeting(
                walk.exit, lambda: pascal_statements.block(walk, module.block.body) or 0
            )  # type: ignore[func-returns-value]  # noqa: B023
        return 0

    return _written(machine, console, machine.meeting(walk.halt, modules))


def _written(machine: Machine, console: Console, exit_code: Expr) -> Ways:
    machine.leave_open(not_(within(exit_code, 0, 255)), "may end with an exit code outside 0..255")
    return [
        (
            test,
            Outcome(
                "",
                [value for value, _ in results],
                lines=[line for _, line in results],
                exit_code=exit_code,
            ),
        )  # type: ignore[arg-type]
        for test, results in options_of(machine[console.results])
    ]


def _routine(runner: RoutineRunner, case: Case, machine: Machine, console: Console) -> Ways:
    routine, page, initialised = (
        runner.subject.routine,
        runner.program.code_page,
        runner.initialised(),
    )

    def first_value(variable: Variable) -> Value:
        if variable.owner:
            return pascal_calls.first_value(walk, variable)
        return in_the_model(initialised.get(variable), variable.type, page)

    walk = _pascal_walk(runner, machine, console, first_value)
    places = {}
    for binding in runner.all_bindings:
        variable, given = (
            binding.variable,
            in_the_model(binding.given(case), binding.variable.type, page),
        )
        places[variable] = (
            walk.new_place(given) if variable.is_parameter else walk.place_of(variable)
        )
        places[variable].store(given)
    parameters = {variable: places[variable] for variable in routine.signature.parameters}
    value = pascal_calls.invoke(walk, routine, parameters)

    def held(variable: Variable) -> Data:
        return in_a_program(
            (places.get(variable) or walk.place_of(variable)).load(), variable.type, page
        )

    result = in_a_program(value, routine.result.type, page) if routine.result else None
    after = {variable: held(variable) for variable in (*runner.outputs, *runner.shared_globals)}
    counts = [count for count in runner.changing_counts if isinstance(after[count], Term)]
    longest = max((len(part) for part in after.values() if type(part) is list), default=0)
    return [
        (test, runner.concluded(result, after | dict(zip(counts, plain, strict=True))))
        for test, plain in _combinations(
            [_plain_counts(machine, after[count], longest) for count in counts]
        )
    ]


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
    subject, walk = runner.subject, Walk(machine, console, current().dialect, current().code_page)
    frame, heap = Frame(walk, {}, ""), walk.heap
    passed = heap.imported(tuple(runner.arguments_as(ModelAdapter, case)), is_shared=False)
    named = runner.named_globals(case)
    for name in (*named, *filter(None, runner.shared_globals)):
        given = heap.imported(named.get(name, subject.namespace[name]), is_shared=name not in named)
        walk.shared[id(subject.namespace), name] = machine.new(given)
    returned = calls.call(frame, subject.function, passed)
    globals_ = {name: machine[cell] for (_, name), cell in walk.shared.items()}
    after = [*passed, *map(globals_.get, named)]
    ways = Ways()
    for test, (raw, *others) in _combinations(
        [_as_raw(heap, value) for value in (returned, *after)]
    ):
        outcome = runner.concluded(raw, others)
        if runner.shared_globals:
            outcome.globals = [
                heap.as_data(globals_.get(name or "")) for name in runner.shared_globals
            ]
        ways.append((test, outcome))
    return ways


def _as_raw(heap: Heap, value: Value) -> Value:
    """Convert to data, but keep a tuple one, since the calling rule tells it from a list.

    Options are kept apart only if they are containers, whose forms that rule looks at.
    """
    options = []
    for test, option in options_of(value):
        for inner, data in options_of(heap.as_data(option)):
            options.append((all_of([test, inner]), tuple(data) if type(option) is tuple else data))
    is_simple = not any(
        data is None or isinstance(data, list | tuple | dict) for _, data in options
    )
    return (
        options[0][1]
        if len(options) == 1
        else Choice(((1, Choice(tuple(options))),) if is_simple else tuple(options))
    )


def _script(runner: ScriptRunner, case: Case, machine: Machine, console: Console) -> Ways:
    path, module = runner.subject.path, ast.parse(runner.subject.source)
    walk = Walk(machine, console, TP7, CodePage())
    walk.results = {node for node in Prints(module).values if not isinstance(node, ast.Starred)}
    walk.script = frame = Frame(
        walk, {"__name__": "__main__", "__file__": str(path.resolve())}, path.name
    )
    declared = (
        name for node in ast.walk(module) if isinstance(node, ast.Global) for name in node.names
    )
    frame.declare([*Scope(module).locals, *declared])
    return _written(
        machine,
        console,
        machine.meeting(walk.exit, lambda: statements.block(frame, module.body) or 0),
    )  # type: ignore[func-returns-value]


_WALKERS: dict[type, Callable[..., Ways]] = {
    ProgramRunner: _program,
    RoutineRunner: _routine,
    FunctionRunner: _function,
    ScriptRunner: _script,
}
