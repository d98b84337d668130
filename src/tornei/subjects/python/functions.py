"""A Python function as a subject."""

from collections.abc import Callable
from pathlib import Path
from typing import get_args

from tornei.inputs.domains import Domain, of_python_type
from tornei.inputs.plan import Case, Data, Passing, Plan, filler, slots_in
from tornei.inputs.shapes import Shape
from tornei.program.values import name_key
from tornei.subjects.data import Adapter, Conversion, as_data, labelled
from tornei.subjects.python.bytecode import returns_only_sometimes
from tornei.subjects.python.calling import Heading, ReturnRule, arguments_for, own_enumeration
from tornei.subjects.python.keyboard import Keyboard, TextKeyboard
from tornei.subjects.python.running import PythonRunner
from tornei.subjects.python.steps import OnException
from tornei.subjects.subject import Kind, Outcome, Subject
from tornei.tracing.operands import operand_of
from tornei.tracing.record import Trace


class Function(Subject):
    kind = Kind.FUNCTION

    def __init__(self, function: Callable[..., Data], name: str, spec: str | None) -> None:
        self.function, self.name, self.spec = function, name, spec
        self.heading = Heading.of(function, name)
        self.namespace: dict[str, Data] = getattr(function, "__globals__", {})

    @property
    def reads_input(self) -> bool:
        return self.heading.required > 0

    def find_global(self, name: str) -> str | None:
        """Return the module's own spelling of a Pascal global's name, if it has such a global."""
        return next((own for own in self.namespace if name_key(own) == name_key(name)), None)

    def sketch(self, shape: Shape) -> Plan:
        keys = set(map(name_key, self.heading.names))
        for group in shape.groups:
            if group.name and name_key(group.name) not in keys:
                raise self.heading.refusal(f"a value for {group.name}")
        return super().sketch(shape)

    def types(self, plan: Plan, *, ascii_only: bool) -> dict[int, Domain]:
        arguments = arguments_for(self.heading, plan, self.namespace)
        return {
            slot.index: domain
            for argument, hint in zip(arguments, self.heading.hints, strict=False)
            if (domain := of_python_type((get_args(hint) or [hint])[0]))
            for slot in slots_in(argument.entries)
        }

    def runner(self, plan: Plan) -> "FunctionRunner":
        return FunctionRunner(self, plan)


class FunctionRunner(PythonRunner):
    subject: Function

    def __init__(self, subject: Function, plan: Plan) -> None:
        self._function, self._call, self._namespace = subject.function, plan.call, subject.namespace
        self.arguments = arguments_for(subject.heading, plan, subject.namespace)
        self._passed = [argument for argument in self.arguments if not argument.is_global]
        self._named = [argument for argument in self.arguments if argument.is_global]
        self._fill = filler([argument.template for argument in self._passed])
        self.named_globals = filler({named.name: named.template for named in self._named})
        self.rule = (
            ReturnRule(plan.call, self._passed + self._named, subject.heading)
            if plan.call
            else None
        )
        shared = plan.call.shared_globals if plan.call else ()
        self.shared_globals = list(map(subject.find_global, shared))
        # None means "in place" only from a function that does not mix it with other values.
        self._none_is_a_result = returns_only_sometimes(subject.function)
        self._gave_none: set[bool] = set()
        whole = (at for at in subject.heading.whole_arrays if at < len(self._passed))
        self.widened = [(at, self._passed[at]) for at in whole if any(self._passed[at].margins)]
        self._hints = self._wanted_types(subject, plan)
        self._conversions = self.conversions(Adapter(plan.code_page))
        # Its own classes run when we build its arguments, so they are followed with it.
        code = subject.function, *(self._hints[index] for index in self._conversions)
        super().__init__(subject, plan, code, Path(self._namespace.get("__file__") or "_").parent)
        self._no_input = None if self.reach.uses_helpers else TextKeyboard([])

    def _wanted_types(self, subject: Function, plan: Plan) -> list[object]:
        """Return the type that each argument is to be given as, or None to leave it as it is."""
        hinted = zip(subject.heading.hints, self._passed, strict=False)
        if not plan.call:
            return [hint if hint in (bytes, bytearray) else None for hint, _ in hinted]
        return [hint or own_enumeration(given, plan, subject.namespace) for hint, given in hinted]

    def conversions(self, adapter: Adapter) -> dict[int, Conversion]:
        """Return the conversion of each argument that needs one, by its place."""
        return {at: convert for at, convert in enumerate(map(adapter.of, self._hints)) if convert}

    def arguments_of(
        self, case: Case, conversions: dict[int, Conversion] | None = None
    ) -> list[Data]:
        arguments: list[Data] = self._fill(case)
        for index, argument in self.widened:
            before, after = map(as_data, argument.margins)
            arguments[index] = [*before, *arguments[index], *after]
        for index, convert in (conversions or self._conversions).items():
            arguments[index] = convert(arguments[index])
        return arguments

    def _keyboard(self) -> Keyboard:
        # A keyboard remembers what its Hosts used, so each run with helpers needs its own.
        return self._no_input or TextKeyboard([])

    def run_once(self, case: Case, on_exception: OnException | None = None) -> Outcome:
        outcome = self.execute(self._invoke, case, self._keyboard(), on_exception)
        if len(self._gave_none) > 1:  # Its callers would trip over this, whatever the results are.
            outcome.hidden_input = f"{self.name} returns None on some inputs and a value on others"
        return outcome

    def _invoke(self, case: Case) -> Outcome:
        if not self._call:
            arguments = self.arguments_of(case)
            return self.concluded(self._function(*arguments), arguments)
        outcome = Outcome("", [])
        for call in self.plan.split(case) if self.plan.calls > 1 else (case,):
            outcome.results += self._invoke_as_routine(self.arguments_of(call), call)
        if names := self.shared_globals:
            outcome.globals = [as_data(self._namespace.get(name or "")) for name in names]
        return outcome

    def _invoke_as_routine(self, arguments: list[Data], case: Case) -> list[Data]:
        if self._named:
            return self._with_named_globals(arguments, case)
        return self.concluded(self._function(*arguments), arguments).results

    def concluded(self, raw: Data, arguments: list[Data]) -> Outcome:
        """Give the outcome of one call, from what it returned and its arguments afterwards."""
        returned = as_data(raw)
        if self._call:
            may_be_in_place = self._call.results != [""]
        else:
            may_be_in_place = bool(arguments) and type(arguments[0]) is list
        if not may_be_in_place or (self._none_is_a_result and (raw is None or not self.rule)):
            return Outcome("", [returned])
        self._gave_none.add(returned is None)
        if not self.rule:
            return Outcome(
                "", [as_data(arguments[0]) if raw is None else returned], in_place=raw is None
            )
        results = self.rule.results(returned, as_data(arguments), type(raw) is list)
        return Outcome("", self._narrowed(results) if self.widened else results)

    def would_mix(self, raw: Data) -> bool:
        """Tell whether returning this would mix None with values, given the runs so far."""
        return not self._none_is_a_result and self._gave_none == {raw is not None}

    def _narrowed(self, results: list[Data]) -> list[Data]:
        """Cut each array that was passed whole to the part that the routine's result has."""
        assert self._call
        if len(results) != len(self._call.results):
            return results
        named = dict(zip(self._call.results, results, strict=True))
        for _, argument in self.widened:
            if type(array := named.get(argument.name)) is list:
                count, start = named.get(argument.count or "?"), len(argument.margins[0])
                size = max(len(argument.template), count if type(count) is int else 0)
                named[argument.name] = array[start : start + size]
        return [*named.values()]

    def _with_named_globals(self, arguments: list[Data], case: Case) -> list[Data]:
        """Return the results of a call, in which the globals' last values join the arguments."""
        before = {named.name: self._namespace[named.name] for named in self._named}
        try:
            self._namespace.update(self.named_globals(case))
            raw = self._function(*arguments)
            arguments += [self._namespace[name] for name in before]
            return self.concluded(raw, arguments).results
        finally:
            self._namespace.update(before)

    def mutated_arguments(self, case: Case) -> list[str]:
        def mutated(case: Case) -> Outcome:
            before = as_data(arguments := self.arguments_of(case))
            self._invoke_as_routine(arguments, case)
            passed = zip(self._passed, before, as_data(arguments), strict=False)
            changed = [given for given, old, new in passed if old != new]
            return Outcome("", [given.name for given in changed if given.passing is Passing.VALUE])

        return self.execute(mutated, case, self._keyboard()).results if self._call else []

    def trace(self, case: Case, *, steps: bool = False) -> Trace:
        recorder = self.recorder(steps)
        items = list(map(recorder.take, case))
        outcome = self.execute(self._invoke, items, self._keyboard(), is_limited=False)
        names = self._call.results * self.plan.calls if self._call else [""]
        for name, result in zip(names, outcome.results, strict=False):
            for label, value in labelled(name, result):
                recorder.write(label, operand_of(value))
        return self.finish_trace(recorder, outcome)
