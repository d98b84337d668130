"""Calls a port's function in place of a Pascal routine, by the rule with which `verify` calls it.

The Pascal's globals are the ones that count. Those that the function names are copied into its
module or its object before each call, and back afterwards, even if the call fails.
"""

from dataclasses import dataclass
from typing import NamedTuple

from tornei.analysis.queries import holds_pointers
from tornei.errors import TorneiError
from tornei.inputs.plan import Argument, Call, Data
from tornei.ir import types
from tornei.ir.symbols import Label, Variable
from tornei.porting.exchange import Exchange
from tornei.porting.footprints import Global
from tornei.porting.sharing import SharedGlobal
from tornei.program.values import Record, Unfit, name_key
from tornei.runtime.errors import Halt, PascalError
from tornei.runtime.exceptions import ROOT, ExceptionObject, Raised
from tornei.runtime.host import Host
from tornei.runtime.integers import RANGE_ERROR
from tornei.runtime.memory import Value
from tornei.subjects.data import as_data, spelled
from tornei.subjects.python import hosting
from tornei.subjects.python.calling import ReturnRule
from tornei.subjects.python.functions import Function
from tornei.turbo import RUN_TIME_ERRORS, Ref, exception_of
from tornei.turbo.session import lent

Held = dict[str, Value]  # The routine's parameters, its result and its globals, by their labels.
RESULT = ""  # The label of a function's own value, as in `Call.results`.


class Part(NamedTuple):
    """This is the part of an array that a port is given. Its limits are parameters' names."""

    start: int  # The position of the first element that holds data.
    length: str | None = None
    ends: tuple[str, str] | None = None

    def of(self, array: types.Type, held: Held) -> slice:
        if self.ends:
            low = array.index.low if isinstance(array, types.Array) else 0
            first, last = (held[end] - low for end in self.ends)
            return slice(max(first, 0), max(last + 1, 0))
        return slice(self.start, self.start + max(held[self.length], 0) if self.length else None)


@dataclass
class Convention:
    """This says how one function stands for one routine. It holds names, and so suits any check."""

    function: Function
    call: Call
    passed: list[Argument]
    parts: dict[str, Part]  # By the array's name.
    withheld: set[str]  # Parameters that Python cannot be given, and that the function ignores.
    shared: dict[str, Global]  # By `unit.variable`.


class StandIn:
    """Makes the calls of one routine, in one compilation of its program."""

    def __init__(
        self,
        convention: Convention,
        variables: dict[str, Variable],
        shared: dict[str, SharedGlobal],
        exchange: Exchange,
    ) -> None:
        self._convention, self._shared, self._exchange = convention, shared, exchange
        self.variables = variables
        self._types = {label: variable.type for label, variable in variables.items()}
        self._subject = subject = convention.function
        self._rule = ReturnRule(convention.call, convention.passed, subject.heading)
        hints = [*subject.heading.hints, *[None] * len(convention.passed)]
        self._hints = {one.name: hint for one, hint in zip(convention.passed, hints, strict=False)}
        self._results = convention.call.results
        # The caller also sees changes to the elements of a dynamic array that it passes by value.
        self._changeable = [
            name
            for name in self._hints
            if name in self._results or isinstance(self._types.get(name), types.DynamicArray)
        ]
        self._gives_pointers = any(holds_pointers(self._types[name]) for name in self._results)
        self._failure: Exception | SystemExit | None = None

    def __call__(self, host: Host, held: Held) -> None:
        """Call the function, and leave in `held` what the routine would have left."""
        host.hidden_inputs.add(self._subject.name)  # No proof has read its code.
        try:
            self._call(host, held)
        except Unfit as unfit:
            raise PascalError(RANGE_ERROR, f"from {self._subject.name}, {unfit}") from None

    def ending(self, landings: list[Label]) -> int:
        """Raise what the last call did, or return the number of the label that it went to, or 0.

        This is a step of its own, so that the variables are stored first.
        """
        failure, self._failure = self._failure, None
        if failure is None:
            return 0
        for number, label in enumerate(landings, 1):
            if name_key(type(failure).__name__) == name_key(f"goto{label.name}"):
                return number
        raise _in_pascal(failure)

    def _call(self, host: Host, held: Held) -> None:
        exchange, kinds = self._exchange, self._types
        parts = {name: part.of(kinds[name], held) for name, part in self._convention.parts.items()}
        given = self._given(held, parts)
        before = {name: exchange.snapshot(given[name], kinds[name]) for name in self._changeable}
        after = {name: given[name] for name in self._changeable}
        try:
            with lent(host):
                returned = self._subject.function(*given.values())
        except (Exception, SystemExit) as failure:
            self._failure = failure
        else:
            after |= self._results_of(returned, given) if self._results else {}
        for name, value in after.items():
            new, start = exchange.snapshot(value, kinds[name]), parts.get(name, slice(0, 0)).start
            held[name] = exchange.stored(held[name], kinds[name], before.get(name), new, start)
        for label, shared in self._shared.items():
            held[label] = shared.taken_back(held[label])
        exchange.store_targets()

    def _given(self, held: Held, parts: dict[str, slice]) -> dict[str, Data]:
        """Give the globals, and return the arguments. An array or a record comes only once."""
        objects = {id(held[label]): own.give(held[label]) for label, own in self._shared.items()}
        given = {
            name: self._exchange.given(held[name], self._types[name], hint, parts.get(name))
            if name not in self._convention.withheld
            else None
            for name, hint in self._hints.items()
        }
        objects |= self._exchange.give_targets()
        for name in self._changeable:
            if types.is_aggregate(self._types[name]) and name not in parts:
                first = objects.setdefault(id(held[name]), given[name])
                given[name] = first if type(first) is type(given[name]) else given[name]
        return given

    def _results_of(self, returned: Data, given: dict[str, Data]) -> dict[str, Data]:
        """Return each result, whether it was returned or left in an argument."""
        outline = _outline if self._gives_pointers else as_data
        raw = [returned, *(given[name] if name in self._changeable else None for name in given)]
        outlines = [*map(outline, raw)]
        results = self._rule.results(outlines[0], outlines[1:], type(returned) is list)
        if len(results) != len(self._results):
            wanted = ", ".join(name or "its value" for name in self._results)
            gave = spelled(outlines[0], nested=True)
            raise TorneiError(
                f"{self._subject.name} gave {gave:.60}, and the Pascal gives {wanted}"
            )
        wholes = dict(zip(map(id, outlines), raw, strict=True)) if self._gives_pointers else {}
        return {
            name: wholes.get(id(result), result)
            for name, result in zip(self._results, results, strict=True)
        }


def _outline(value: Data) -> Data:
    """Return as much of a value as the calling rule looks at, without following its pointers."""
    if isinstance(value, list | tuple):
        return [*value]
    return value if isinstance(value, int | float | str | Ref | None) else Record()


def _in_pascal(failure: Exception | SystemExit) -> BaseException:
    if isinstance(failure, PascalError | TorneiError):
        return failure
    if isinstance(failure, SystemExit):
        return Halt(hosting.exit_code_of(failure))
    seen = ExceptionObject(ROOT, str(failure))
    seen = exception_of(failure) if isinstance(failure, RUN_TIME_ERRORS) else seen
    error = Raised(seen.class_name, seen.message)
    error.detail, error.__cause__ = hosting.described(failure), failure
    return error
