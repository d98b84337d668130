"""Calls a port's function in place of a Pascal routine, by the rule with which `verify` calls it.

The Pascal's globals are the ones that count. Those that the function names are copied into its
module before each call, and back afterwards.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tornei.errors import TorneiError
from tornei.inputs.plan import Argument, Call, Data
from tornei.ir import types
from tornei.ir.symbols import Variable
from tornei.porting.exchange import Exchange, plain_copy
from tornei.porting.footprints import Global
from tornei.program.values import Unfit
from tornei.runtime.errors import Halt, PascalError
from tornei.runtime.exceptions import UNHANDLED
from tornei.runtime.host import Host
from tornei.runtime.integers import RANGE_ERROR
from tornei.runtime.memory import Value
from tornei.subjects.data import Adapter, as_data, hint_of, spelled
from tornei.subjects.python import hosting
from tornei.subjects.python.calling import ReturnRule
from tornei.subjects.python.functions import Function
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


@dataclass
class SharedGlobal:
    """This keeps a global of the Pascal and one of the port alike, at little cost if they are."""

    place: Global
    type: types.Type
    exchange: Exchange
    _held: Value = field(default_factory=object)  # What each side had when they last agreed.
    _data: Data = None

    def __post_init__(self) -> None:
        namespace, name = self.place
        self._adapt = Adapter(self.exchange.code_page).of(hint_of(namespace[name]))

    def forget(self) -> None:
        self._held = object()

    def give(self, held: Value) -> None:
        if held != self._held or type(held) is not list:
            namespace, name = self.place
            self._held, self._data = plain_copy(held), self.exchange.taken(held, self.type)
            value = self.exchange.taken(held, self.type)
            namespace[name] = self._adapt(value) if self._adapt else value

    def taken_back(self, held: Value) -> Value:
        namespace, name = self.place
        if isinstance(self.type, types.Text) or (data := as_data(namespace[name])) == self._data:
            return held
        held = self.exchange.stored(held, self.type, self._data, data)
        self._held, self._data = plain_copy(held), self.exchange.taken(held, self.type)
        return held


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
        self._types = {label: variable.type for label, variable in variables.items()}
        self._subject = subject = convention.function
        self._rule = ReturnRule(convention.call, convention.passed, subject.heading)
        hints = [*subject.heading.hints, *[None] * len(convention.passed)]
        self._adapters = list(map(Adapter(exchange.code_page).of, hints))

    def __call__(self, host: Host, held: Held) -> None:
        """Call the function, and leave in `held` what the routine would have left."""
        host.hidden_inputs.add(self._subject.name)  # No proof has read its code.
        parts = {
            name: part.of(self._types[name], held) for name, part in self._convention.parts.items()
        }
        given = {
            passed.name: self._taken(passed.name, held, parts) for passed in self._convention.passed
        }
        before = {name: as_data(value) for name, value in given.items() if self._comes_back(name)}
        for label, shared in self._shared.items():
            shared.give(held[label])
        pairs = zip(given.values(), self._adapters, strict=False)
        arguments = [adapt(value) if adapt else value for value, adapt in pairs]
        try:
            for name, result in self._results(host, arguments):
                start = parts[name].start if name in parts else 0
                old = before.get(name)
                held[name] = self._exchange.stored(
                    held[name], self._types[name], old, result, start
                )
            for label, shared in self._shared.items():
                held[label] = shared.taken_back(held[label])
        except Unfit as unfit:
            raise PascalError(RANGE_ERROR, f"from {self._subject.name}, {unfit}") from None

    def _taken(self, name: str, held: Held, parts: dict[str, slice]) -> Data:
        if name in self._convention.withheld:
            return None
        return self._exchange.taken(held[name], self._types[name], parts.get(name))

    def _comes_back(self, name: str) -> bool:
        return name in self._convention.call.results or self._is_lent(name)

    def _is_lent(self, name: str) -> bool:
        """Tell whether the caller sees changes to the elements, although it passes by value."""
        return isinstance(self._types.get(name), types.DynamicArray)

    def _results(self, host: Host, arguments: list[Data]) -> Iterable[tuple[str, Data]]:
        raw, names = self._invoked(host, arguments), self._convention.call.results
        passed = [argument.name for argument in self._convention.passed]
        after = [
            as_data(value) if self._comes_back(name) else None
            for name, value in zip(passed, arguments, strict=True)
        ]
        returned = as_data(raw)
        results = self._rule.results(returned, after, type(raw) is list) if names else []
        if len(results) != len(names):
            wanted = ", ".join(name or "its value" for name in names)
            gave = spelled(returned, nested=True)
            raise TorneiError(
                f"{self._subject.name} gave {gave:.60}, and the Pascal gives {wanted}"
            )
        lent_arrays = {
            name: data for name, data in zip(passed, after, strict=True) if self._is_lent(name)
        }
        return (lent_arrays | dict(zip(names, results, strict=True))).items()

    def _invoked(self, host: Host, arguments: list[Data]) -> Data:
        function: Callable[..., Data] = self._subject.function
        try:
            with lent(host):
                return function(*arguments)
        except (PascalError, TorneiError):
            raise
        except SystemExit as ending:
            raise Halt(hosting.exit_code_of(ending)) from None
        except Exception as failure:
            raise PascalError(UNHANDLED, hosting.described(failure)) from failure
