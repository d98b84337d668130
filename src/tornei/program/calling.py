"""Lets Python code call the routines of a Pascal program."""

from __future__ import annotations

import inspect
import keyword
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from itertools import islice
from types import CellType, FunctionType
from typing import TYPE_CHECKING

from tornei.emit import Compiled
from tornei.emit.failures import explained
from tornei.emit.probe import Instruments
from tornei.errors import TorneiError
from tornei.ir import tree, types
from tornei.ir.naming import snake_case
from tornei.ir.symbols import Mode, Routine, Storage, Symbol, Variable
from tornei.program import isolation, values
from tornei.runtime.console import captured_console
from tornei.runtime.errors import Halt
from tornei.runtime.host import Host
from tornei.runtime.limits import deadline, deep_stack
from tornei.runtime.memory import Value, padding
from tornei.runtime.memory.references import SEGMENTS, Segments

if TYPE_CHECKING:
    from tornei.program.running import Program

EXPOSED = Instruments(exposed=True)
_ABSENT = object()


class Instance:
    """An instance is a program after its units' initialisation.

    Its values are in the run-time form.
    """

    def __init__(self, compiled: Compiled, host: Host, probe: object) -> None:
        self.host, self._compiled = host, compiled
        self._segments = Segments(lambda: host)
        self._holder = self._guarded(compiled.function, (host, probe, []))
        self._callees: dict[Routine, tuple[FunctionType, bool]] = {}
        self._steps: Iterator[bool] = iter(())

    @property
    def is_quiet(self) -> bool:
        """Tell whether nothing has happened to its host that the outcome of a call would show."""
        return not (self.host.hidden_inputs or self.host.exit_code or self.host.captured_output())

    @contextmanager
    def addressing(self) -> Iterator[None]:
        """Let pointers go to and from bytes outside a call, as those in a variant record must."""
        segments = SEGMENTS.set(self._segments)
        try:
            yield
        finally:
            SEGMENTS.reset(segments)

    def charge(self, steps: int) -> None:
        """Take from the allowance of the call in progress, for work that Python does for it."""
        next(islice(self._steps, steps - 1, None), None)

    def function_of(self, routine: Routine) -> FunctionType:
        """Return what a procedural variable holds when it is set to this routine."""
        return self._callee(routine)[0]

    def _guarded(self, function: Callable[..., Value], arguments: Iterable[object]) -> Value:
        segments = SEGMENTS.set(self._segments)
        try:
            with deep_stack():
                return function(*arguments)
        except Exception as raised:
            raise explained(raised, self._compiled, self.host.dialect) from None
        finally:
            SEGMENTS.reset(segments)

    def _cell(self, symbol: Symbol) -> CellType:
        if symbol not in self._compiled.exposed:
            raise TorneiError(f"{symbol.name} is another name for a variable: use that one")
        return _cell_of(self._holder, self._compiled.exposed[symbol])

    def _callee(self, routine: Routine) -> tuple[FunctionType, bool]:
        """Return a routine's function, and whether any parameter is a reference."""
        has_references = any(parameter.is_reference for parameter in routine.signature.parameters)
        callee = self._callees[routine] = self._cell(routine).cell_contents, has_references
        return callee

    def call(
        self, routine: Routine, arguments: list[Value], steps: Iterator[bool] | None = None
    ) -> tuple[Value, list[Value]]:
        """Call a routine, and return its value and what each parameter holds. Halt passes through.

        `steps` is the allowance of this call, if the instruments count them.
        """
        function, has_references = self._callees.get(routine) or self._callee(routine)
        if steps is not None:
            _cell_of(function, "steps").cell_contents = self._steps = steps
        if not has_references:
            return self._guarded(function, arguments), arguments
        passed: list[Value] = []
        boxes = [[argument] for argument in arguments]
        for parameter, box in zip(routine.signature.parameters, boxes, strict=True):
            if isinstance(parameter.type, types.OpenArray):
                passed += box[0], 0
            else:
                passed += (box, 0) if parameter.is_reference else box
        return self._guarded(function, passed), [box[0] for box in boxes]

    def get(self, variable: Variable) -> Value:
        held = self._cell(variable).cell_contents
        return held[0] if variable.storage is Storage.BOXED else held

    def set(self, variable: Variable, value: Value) -> None:
        cell = self._cell(variable)
        if variable.storage is Storage.BOXED:
            cell.cell_contents[0] = value
        elif type(cell.cell_contents) is list and types.is_aggregate(variable.type):
            cell.cell_contents[:] = value  # Pointers that the initialisation took stay valid.
        else:
            cell.cell_contents = value


def _cell_of(function: FunctionType, name: str) -> CellType:
    assert function.__closure__
    return function.__closure__[function.__code__.co_freevars.index(name)]


class PascalRoutine:
    """This wraps a routine as a Python function.

    Each call starts from the state after initialisation.

    It takes the parameters, apart from those that are output only. It gives the routine's value and
    then its var parameters: a tuple, or bare if there is one. `output` is what the last call wrote.
    """

    def __init__(self, program: Program, routine: Routine) -> None:
        self.program, self.routine = program, routine
        self.output = ""
        self.__name__ = routine.name
        self._inputs = [
            parameter for parameter in routine.signature.parameters if not parameter.output_only
        ]
        self.__signature__ = inspect.Signature(
            [self._described(parameter) for parameter in self._inputs]
        )
        self._parameters = parameters = routine.signature.parameters
        self._types = [name.type for name in parameters]
        self._returned = [
            at for at, parameter in enumerate(parameters) if parameter.mode is Mode.VAR
        ]
        self._is_self_contained = isolation.is_self_contained(routine)
        self._idle: list[Instance] = []  # Those that calls have left as they found them.

    def __repr__(self) -> str:
        return f"<Pascal {self.routine.kind} {self.__name__}{self.__signature__}>"

    def _described(self, parameter: Variable) -> inspect.Parameter:
        name, default = snake_case(parameter.name), inspect.Parameter.empty
        if isinstance(parameter.initial, tree.Literal):
            default = values.to_python(parameter.initial.value, parameter.type, self.program)
        name += "_" if keyword.iskeyword(name) or name == "timeout" else ""
        return inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=default)

    def __call__(self, *arguments: object, timeout: float | None = None, **named: object) -> Value:
        program, result = self.program, self.routine.signature.result
        is_whole = not named and len(arguments) == len(self._parameters)
        given = arguments if is_whole else self._given(arguments, named)
        passed = list(map(self._passed, given, self._types))
        if timeout is None:
            value, after = self._run(passed)
        else:
            with deadline(timeout):
                value, after = self._run(passed)
        results = [values.to_python(value, result, program)] if result else []
        for at in self._returned:
            results.append(self._taken_back(after[at], self._types[at], given[at]))
        return results[0] if len(results) == 1 else tuple(results) or None

    def _given(self, arguments: tuple[object, ...], named: dict[str, object]) -> list[object]:
        """Return an argument for each parameter, with a marker for those that are output only."""
        if named or len(arguments) != len(self._inputs):
            bound = self.__signature__.bind(*arguments, **named)
            bound.apply_defaults()
            arguments = bound.args
        inputs = iter(arguments)
        return [
            _ABSENT if parameter.output_only else next(inputs) for parameter in self._parameters
        ]

    def _passed(self, given: object, type_: types.Type) -> Value:
        if given is _ABSENT:
            return values.blank(type_, self.program)
        return values.to_pascal(given, type_, self.program)

    def _taken_back(self, held: Value, type_: types.Type, given: object) -> Value:
        """Convert a var parameter back to Python.

        Of an array given in part, only that part comes back.
        """
        if isinstance(type_, types.Array) and isinstance(given, Sized):
            held = held[: padding(type_.index.low) + len(given)]
        return values.to_python(held, type_, self.program)

    def _run(self, passed: list[Value]) -> tuple[Value, list[Value]]:
        try:
            instance = self._idle.pop()  # One step, so that no two threads get the same.
        except IndexError:
            instance = None
        try:
            return self._run_again(instance, passed) if instance else self._run_afresh(passed)
        except Halt as halt:
            message = f"{self.__name__} halted the program, with code {halt.code}"
            raise TorneiError(message) from None

    def _run_again(self, instance: Instance, passed: list[Value]) -> tuple[Value, list[Value]]:
        ending = instance.call(self.routine, passed)
        self._idle.append(instance)
        return ending

    def _run_afresh(self, passed: list[Value]) -> tuple[Value, list[Value]]:
        host = self.program.host(captured_console([]))
        try:
            instance = self.program.start(host, EXPOSED)
            ending = instance.call(self.routine, passed)
        finally:
            host.finish()
            self.output = host.captured_output()
        if self._is_self_contained and instance.is_quiet:
            self._idle.append(instance)
        return ending
