"""A Python function as a subject."""

from collections.abc import Callable, Iterable
from typing import Any, get_args

from tornei.errors import TorneiError
from tornei.subjects.data import adapter, as_data, labelled, name_key
from tornei.subjects.domains import Domain, of_python_type
from tornei.subjects.inputs import Fixed, Group, Shape, Wild, parse_shape, typed_values
from tornei.subjects.plan import (
    USUAL_SIZE,
    Case,
    Outcome,
    Plan,
    Runner,
    Subject,
    fill,
    numbered,
    pin,
    slots_in,
)
from tornei.subjects.python import hosting
from tornei.subjects.python.calling import Heading, arguments_for, hints_of, results_for
from tornei.subjects.python.screen import Screen
from tornei.subjects.unknowns import Oracle, unmarked
from tornei.tracing.operands import PythonRecorder, operand_of
from tornei.tracing.record import Trace


class Function(Subject):
    is_python, rank = True, 3

    def __init__(self, function: Callable[..., Any], name: str, spec: str | None) -> None:
        self.function, self.name, self.spec = function, name, spec
        self.heading = Heading.of(function, name)

    def sketch(self, shape: Shape | None) -> Plan:
        shape = shape or self._usual_shape()
        keys = {name_key(name) for name in self.heading.names}
        for group in shape.groups:
            if group.name and name_key(group.name) not in keys:
                raise self.heading.refusal(f"a value for {group.name}")
        return Plan(shape, numbered(shape))

    def _usual_shape(self) -> Shape:
        names, hints = self.heading.names[: self.heading.required], self.heading.hints
        is_list = [bool(hint) and not of_python_type(hint) for hint in hints[: len(names)]]
        if len(names) > 1 and any(is_list):
            sizes = zip(names, (USUAL_SIZE if each else 1 for each in is_list), strict=True)
            return Shape(tuple(Group((Wild(),) * size, name) for name, size in sizes))
        if len(names) == 1 and (is_list[0] or (hints[0] is None and self._takes_a_list())):
            return Shape.of([Wild()] * USUAL_SIZE)
        return Shape.of([Wild()] * (len(names) or USUAL_SIZE * (self.heading.most > 0)))

    def _takes_a_list(self) -> bool:
        failures = [
            hosting.hosted(lambda given: as_data(self.function(given)), argument, hosting.NOWHERE)[
                1
            ]
            for argument in ([3, 1, 4, 5, 2], 3)
        ]
        return not isinstance(failures[0], TypeError) or isinstance(failures[1], TypeError)

    def types(self, plan: Plan, *, ascii_only: bool) -> dict[int, Domain]:
        arguments = arguments_for(self.heading, plan, _namespace(self.function))
        return {
            slot.index: domain
            for argument, hint in zip(arguments, self.heading.hints, strict=False)
            if (domain := of_python_type((get_args(hint) or [hint])[0]))
            for slot in slots_in(argument.entries)
        }

    def runner(self, plan: Plan) -> Runner:
        return FunctionRunner(self, plan)

    def trace(self, given: Shape | str, *, steps: bool = False) -> Trace:
        shape = parse_shape(given) if isinstance(given, str) else given
        if not typed_values(shape) and self.heading.required:
            raise TorneiError(f"{self.name} needs values: give them with --input")
        case = [entry.guess for entry in shape.entries if isinstance(entry, Fixed)]
        return self.runner(self.sketch(pin(shape, range(len(case))))).trace(case, steps=steps)


def _namespace(function: Callable[..., Any]) -> dict[str, Any]:
    return getattr(function, "__globals__", {})


class PythonRunner(Runner):
    is_python = True

    def __init__(self, name: str, screened: Any) -> None:
        self.name = name
        self._sink = hosting.Sink()
        screen, failure = hosting.hosted(Screen, screened, hosting.NOWHERE)
        self._screen: Screen = screen or Screen(None)
        self.impurity = "its code could not be screened" if failure else self._screen.impurity
        self.sight = self.impurity or self._screen.sight

    def constants(self) -> Iterable[Any]:
        return self._screen.constants

    def reset(self) -> None:
        self._screen.state.restore()

    def _hidden(self) -> str | None:
        place = self._screen.state and self._screen.state.change()
        return f"{place} keeps state that outlives the call" if place else None

    def _on_unknowns(
        self, work: Callable[[Any], Any], argument: Any, oracle: Oracle, stdin: Any, entry: object
    ) -> tuple[Any, BaseException | None]:
        try:
            oracle.in_python = entry
            if not self._screen.catching:
                return hosting.hosted(work, argument, self._sink, stdin)
            with hosting.watching_exceptions(self._screen.catching, oracle):
                return hosting.hosted(work, argument, self._sink, stdin)
        except BaseException:
            self._sink.take()
            raise
        finally:
            oracle.in_python = False

    def _traced(self, recorder: PythonRecorder, error: str | None) -> Trace:
        return recorder.finish(
            subject=self.name,
            language="python",
            dialect="",
            sources=recorder.sources,
            output=self._sink.take(),
            error=error,
        )


class FunctionRunner(PythonRunner):
    is_call = True

    def __init__(self, subject: Function, plan: Plan) -> None:
        heading, self._function, self._call = subject.heading, subject.function, plan.call
        self._namespace = _namespace(subject.function)
        arguments = arguments_for(heading, plan, self._namespace)
        self._arguments = [each for each in arguments if not each.is_global]
        self._globals = [each for each in arguments if each.is_global]
        self._templates = [each.template for each in self._arguments]
        hints = heading.hints[: len(self._arguments)] if plan.call else []
        adapters = [(index, adapter(hint, hints_of)) for index, hint in enumerate(hints)]
        self._adapters = [(index, adapt) for index, adapt in adapters if adapt]
        # Its classes run when we build its arguments, so they are screened with it.
        classes = [hints[index] for index, _ in self._adapters]
        super().__init__(subject.name, (subject.function, *classes))
        self._entry = getattr(subject.function, "__code__", True)

    def _invoke(self, case: Case) -> tuple[list[Any], bool]:
        """The results, and whether they are a list that was changed in place."""
        arguments = fill(self._templates, case)
        if self._call:
            return self._invoke_as_routine(arguments, case), False
        returned = self._function(*arguments)
        if returned is None and arguments and type(arguments[0]) is list:
            return [as_data(arguments[0])], True
        return [as_data(returned)], False

    def _invoke_as_routine(self, arguments: list[Any], case: Case) -> list[Any]:
        assert self._call
        for index, adapt in self._adapters:
            arguments[index] = adapt(arguments[index])
        before = {each.name: self._namespace[each.name] for each in self._globals}
        try:
            self._namespace.update({each.name: fill(each.template, case) for each in self._globals})
            returned = as_data(raw := self._function(*arguments))
            arguments += [self._namespace[name] for name in before]
        finally:
            self._namespace.update(before)
        if self._call.results == [""]:
            return [returned]
        theirs = {name_key(each.name): each.name for each in self._call.arguments}
        names = [theirs[name_key(each.name)] for each in self._arguments + self._globals]
        after = dict(zip(names, as_data(arguments), strict=True))
        return results_for(self._call, returned, after, is_list=type(raw) is list)

    def run(self, case: Case) -> Outcome:
        self._sink.take()
        ending, failure = hosting.hosted(self._invoke, case, self._sink)
        if failure is not None:
            return Outcome(self._sink.take(), [], hosting.described(failure), hidden=self._hidden())
        return Outcome(self._sink.take(), ending[0], hidden=self._hidden(), in_place=ending[1])

    def run_unknown(self, oracle: Oracle) -> Outcome:
        items = oracle.items()
        ending, failure = self._on_unknowns(
            self._invoke, items, oracle, hosting.NOWHERE, self._entry
        )
        output = unmarked(self._sink.take(), oracle)
        if failure is not None:
            error = hosting.failure_on_unknowns(failure, oracle)
            return Outcome(output, [], error, hidden=self._hidden())
        results = _with_texts(ending[0], oracle) if oracle.shown else ending[0]
        return Outcome(output, results, hidden=self._hidden(), in_place=ending[1])

    def trace(self, case: Case, *, steps: bool = False) -> Trace:
        recorder = PythonRecorder(steps=steps)
        recorder.printed = lambda: self._sink.length
        self._sink.take()
        ending, failure = hosting.hosted(self._invoke, list(map(recorder.take, case)), self._sink)
        names = self._call.results if self._call else [""]
        for name, result in zip(names, ending[0] if ending else (), strict=False):
            for label, value in labelled(name, result):
                recorder.write(label, operand_of(value))
        return self._traced(recorder, None if failure is None else hosting.described(failure))


def _with_texts(value: Any, oracle: Oracle) -> Any:
    if type(value) is list:
        return [_with_texts(part, oracle) for part in value]
    return unmarked(value, oracle) if type(value) is str else value
