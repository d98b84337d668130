"""A Python function as a subject."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path
from types import MethodType
from typing import get_args

from tornei.errors import TorneiError
from tornei.inputs.domains import Domain, of_python_type
from tornei.inputs.plan import Case, Data, Made, Passing, Plan, filler, slots_in
from tornei.inputs.shapes import Shape
from tornei.program.values import name_key
from tornei.subjects.data import Adapter, Conversion, as_data, classes_in, hint_of, labelled
from tornei.subjects.lent import lend
from tornei.subjects.python.calling import Heading, ReturnRule, arguments_for, own_enumeration
from tornei.subjects.python.classes import needs_arguments
from tornei.subjects.python.keyboard import Keyboard, TextKeyboard
from tornei.subjects.python.reach import Given
from tornei.subjects.python.running import PythonRunner
from tornei.subjects.python.steps import OnException
from tornei.subjects.python.top_level import assignments_of
from tornei.subjects.siblings import Siblings
from tornei.subjects.subject import Kind, Outcome, Subject
from tornei.tracing.operands import operand_of
from tornei.tracing.record import Trace


def holder_of(function: object) -> object:
    """Return the object of a bound method, or None."""
    is_bound = isinstance(function, MethodType) and not isinstance(function.__self__, type)
    return getattr(function, "__self__", None) if is_bound else None


class Function(Subject):
    kind = Kind.FUNCTION

    def __init__(self, function: Callable[..., Data], name: str, spec: str | None) -> None:
        self.function, self.name, self.spec = function, name, spec
        self.heading = Heading.of(function, name)
        self.namespace: dict[str, Data] = getattr(function, "__globals__", {})
        # A method keeps a unit's state in its object, and a function keeps it in its module.
        self.holder = holder = holder_of(function)
        self.variables = self.namespace if holder is None else getattr(holder, "__dict__", {})
        self.neighbours: dict[str, Data] = {}  # The module in which it was found by name, if any.
        self.unit = Siblings(self._alone)
        self.keeps_state = False  # Whether its runs have shown that one call may affect the next.

    def _alone(self, routine: str) -> "Function":
        if routine:
            raise TorneiError(f"there is no port of {routine} beside {self.name}")
        return self

    @property
    def reads_input(self) -> bool:
        return self.heading.required > 0

    def find_global(self, name: str) -> str | None:
        """Return the port's own spelling of a Pascal global's name, if it has such a global."""
        namesakes = (own for own in self.variables if name_key(own) == name_key(name))
        # The class of a record may be named after its variable.
        return min(namesakes, key=lambda own: isinstance(self.variables[own], type), default=None)

    def made_anew(self, names: list[str]) -> dict[str, Data]:
        """Compute these variables again, as the constructor or the module's top level did."""
        if self.holder is not None:
            kind = type(self.holder)
            made = self.variables if needs_arguments(kind) else vars(kind())
        else:
            made = dict(self.namespace)
            for code in dict.fromkeys(c for name in names for c in assignments_of(name, made)):
                exec(code, made)
        return {name: made[name] for name in names if name in made}

    def sketch(self, shape: Shape) -> Plan:
        keys = set(map(name_key, self.heading.names))
        for group in shape.groups:
            if group.name and name_key(group.name) not in keys:
                raise self.heading.refusal(f"a value for {group.name}")
        return super().sketch(shape)

    def types(self, plan: Plan, *, ascii_only: bool) -> dict[int, Domain]:
        arguments = arguments_for(self.heading, plan, self.variables)
        return {
            slot.index: domain
            for argument, hint in zip(arguments, self.heading.hints, strict=False)
            if (domain := of_python_type((get_args(hint) or [hint])[0]))
            for slot in slots_in(argument.entries)
        }

    def runner(self, plan: Plan) -> "CallRunner":
        from tornei.subjects.python.series import FunctionSeries  # It is made of our runners.

        return FunctionSeries(self, plan) if plan.series else FunctionRunner(self, plan)


class CallRunner(PythonRunner):
    """Makes one call for each case, or a series of them, and then puts the state back."""

    subject: Function

    def __init__(self, subject: Function, plan: Plan, code: object, given: Collection[str]) -> None:
        """`given` names the variables to which a case gives values."""
        super().__init__(subject, plan, code, Path(subject.namespace.get("__file__") or "_").parent)
        shared = plan.call.shared_globals if plan.call else ()
        self.shared_globals = [subject.find_global(name) or name for name in shared]
        self.given_globals = given
        # An iterator or a stream cannot be put back after a run, so each run gets a new one.
        streams = (name for name, own in subject.variables.items() if isinstance(own, Iterator))
        self._streams = [name for name in streams if id(subject.variables[name]) in self.reach.seen]
        is_set = given or shared or self._streams
        self._invoke = partial(self._afresh, self.invoke) if is_set else self.invoke
        self._no_input = None if self.reach.uses_helpers else TextKeyboard([])

    @abstractmethod
    def invoke(self, case: Case) -> Outcome:
        """Give the results of a case, and leave the state as the calls have left it."""

    def _afresh(self, work: Callable[[Case], Outcome], case: Case) -> Outcome:
        variables = self.subject.variables
        before = {name: variables[name] for name in (*self.given_globals, *self._streams)}
        try:
            variables.update(self.subject.made_anew(self._streams) if self._streams else {})
            outcome = work(case)
            outcome.globals = [as_data(variables.get(name)) for name in self.shared_globals] or None
            return outcome
        finally:
            variables.update(before)

    def _keyboard(self) -> Keyboard:
        # A keyboard remembers what its Hosts used, so each run with helpers needs its own.
        return self._no_input or TextKeyboard([])

    def run_once(self, case: Case, on_exception: OnException | None = None) -> Outcome:
        outcome = self.execute(self._invoke, case, self._keyboard(), on_exception)
        if outcome.hidden_input or self.reach.keeper:
            self.subject.keeps_state |= self.may_keep_state
        return outcome

    def run_after(self, earlier: Case, case: Case) -> Outcome:
        """Run one case in the state that another has left."""

        def both(case: Case) -> Outcome:
            self._invoke(earlier)
            self._sink.take()
            return self._invoke(case)

        return self.execute(both, case, self._keyboard())

    def trace(self, case: Case, *, steps: bool = False) -> Trace:
        recorder = self.recorder(steps)
        items = list(map(recorder.take, case))
        outcome = self.execute(self._invoke, items, self._keyboard(), is_limited=False)
        for name, result in zip(self.plan.result_names, outcome.results, strict=False):
            for label, value in labelled(name, result):
                recorder.write(label, operand_of(value))
        return self.finish_trace(recorder, outcome)


class FunctionRunner(CallRunner):
    def __init__(self, subject: Function, plan: Plan) -> None:
        self._function, self._call, self._namespace = subject.function, plan.call, subject.namespace
        self.arguments = arguments_for(subject.heading, plan, subject.variables)
        self._passed = [argument for argument in self.arguments if not argument.is_global]
        self._named = [argument for argument in self.arguments if argument.is_global]
        self._fill = filler([argument.template for argument in self._passed])
        self._fill_named = filler({named.name: named.template for named in self._named})
        self.rule = (
            ReturnRule(plan.call, self._passed + self._named, subject.heading)
            if plan.call
            else None
        )
        # None means "in place" only from a function that does not mix it with other values.
        self._none_is_a_result = len(subject.heading.ways_out) == 2
        self._gave_none: set[bool] = set()
        whole = (at for at in subject.heading.whole_arrays if at < len(self._passed))
        self.widened = [(at, self._passed[at]) for at in whole if any(self._passed[at].margins)]
        self._hints = self._wanted_types(subject, plan)
        self._kept_as = {own.name: hint_of(subject.variables[own.name]) for own in self._named}
        self._conversions = self.conversions(Adapter(plan.code_page))
        self._conversions_of_named = self.conversions_of_named(Adapter(plan.code_page))
        # Its own classes run when we build its arguments, so they are followed with it.
        hints = *(self._hints[index] for index in self._conversions), *self._kept_as.values()
        self.code = subject.function, *(kind for hint in hints for kind in classes_in(hint))
        given = frozenset(self._kept_as)
        super().__init__(subject, plan, Given(self.code, subject.variables, given), given)

    def _wanted_types(self, subject: Function, plan: Plan) -> list[object]:
        """Return the type that each argument is to be given as, or None to leave it as it is."""
        hinted = zip(
            [*subject.heading.hints, *[None] * len(self._passed)], self._passed, strict=False
        )
        if not plan.call:
            return [hint if hint in (bytes, bytearray) else None for hint, _ in hinted]
        return [hint or own_enumeration(given, plan, subject.namespace) for hint, given in hinted]

    def conversions(self, adapter: Adapter) -> dict[int, Conversion]:
        """Return the conversion of each argument that needs one, by its place."""
        found = dict(enumerate(map(adapter.of, self._hints)))
        for at, argument in enumerate(self._passed):
            if type(argument.template) is Made:
                found[at] = partial(lend, self._hints[at], found[at], self._namespace)
        return {at: convert for at, convert in found.items() if convert}

    def conversions_of_named(self, adapter: Adapter) -> dict[str, Conversion]:
        """Return what gives each global the types that its first value has, by its name."""
        found = {name: adapter.of(hint) for name, hint in self._kept_as.items()}
        for own in self._named:
            if type(own.template) is Made:
                found[own.name] = partial(lend, None, found[own.name], self._namespace)
        return {name: convert for name, convert in found.items() if convert}

    def named_globals(
        self, case: Case, conversions: dict[str, Conversion] | None = None
    ) -> dict[str, Data]:
        named: dict[str, Data] = self._fill_named(case)
        for name, convert in (conversions or self._conversions_of_named).items():
            named[name] = convert(named[name])
        return named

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

    def run_once(self, case: Case, on_exception: OnException | None = None) -> Outcome:
        outcome = super().run_once(case, on_exception)
        if len(self._gave_none) > 1:  # Its callers would trip over this, whatever the results are.
            outcome.hidden_input = f"{self.name} returns None on some inputs and a value on others"
        return outcome

    def invoke(self, case: Case) -> Outcome:
        arguments = self.arguments_of(case)
        if not self._named:
            return self.concluded(self._function(*arguments), arguments)
        variables = self.subject.variables
        variables.update(self.named_globals(case))
        raw = self._function(*arguments)
        return self.concluded(raw, arguments + [variables[own.name] for own in self._named])

    def concluded(self, raw: Data, arguments: list[Data]) -> Outcome:
        """Give the outcome of one call, from what it returned and its arguments afterwards."""
        returned = as_data(raw)
        if self._call:
            may_be_in_place = self._call.results != [""]
        else:
            may_be_in_place = bool(arguments) and type(arguments[0]) is list
        if not may_be_in_place:
            return Outcome("", [returned])
        if not (raw is None and self.rule and self.rule.is_nil(as_data(arguments))):
            if self._none_is_a_result and (raw is None or not self.rule):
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

    def mutated_arguments(self, case: Case) -> list[str]:
        def mutated(case: Case) -> Outcome:
            before = as_data(arguments := self.arguments_of(case))
            self.subject.variables.update(self.named_globals(case))
            self._function(*arguments)
            passed = zip(self._passed, before, as_data(arguments), strict=False)
            changed = [given for given, old, new in passed if old != new]
            return Outcome("", [given.name for given in changed if given.passing is Passing.VALUE])

        work = partial(self._afresh, mutated)
        return self.execute(work, case, self._keyboard()).results if self._call else []
