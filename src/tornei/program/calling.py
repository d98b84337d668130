"""Calling a program's routines from Python."""

from __future__ import annotations

import inspect
import keyword
from collections.abc import Callable, Sized
from typing import TYPE_CHECKING, Any

from tornei.emit import Compiled
from tornei.emit.probe import Instruments
from tornei.errors import TorneiError
from tornei.program import values
from tornei.program.failures import explained
from tornei.runtime.console import captured_console
from tornei.runtime.errors import Halt
from tornei.runtime.host import Host
from tornei.runtime.limits import deadline, deep_stack
from tornei.runtime.memory.references import SEGMENTS, Segments
from tornei.semantics import tree, types
from tornei.semantics.naming import snake_case
from tornei.semantics.symbols import Mode, Routine, Storage, Symbol, Variable

if TYPE_CHECKING:
    from tornei.program.running import Program

EXPOSED = Instruments(exposed=True)


class Instance:
    """A program's state after its units' initialisation. Values are as the program has them."""

    def __init__(self, compiled: Compiled, host: Host, probe: object) -> None:
        self.host, self._compiled = host, compiled
        self._segments: list[Segments] = []
        holder = self._guarded(compiled.function, host, probe, [])
        self._cells = dict(zip(holder.__code__.co_freevars, holder.__closure__, strict=True))

    def _guarded(self, function: Callable[..., Any], *arguments: object) -> Any:
        segments = SEGMENTS.set(self._segments)
        try:
            with deep_stack():
                return function(*arguments)
        except Exception as raised:
            raise explained(raised, self._compiled, self.host.dialect) from None
        finally:
            SEGMENTS.reset(segments)

    def _cell(self, symbol: Symbol) -> Any:
        if symbol not in self._compiled.exposed:
            raise TorneiError(f"{symbol.name} is another name for a variable: use that one.")
        return self._cells[self._compiled.exposed[symbol]]

    def call(self, routine: Routine, arguments: list[Any]) -> tuple[Any, list[Any]]:
        """The routine's value, and what each parameter holds afterwards. Halt passes through."""
        passed: list[Any] = []
        boxes = [[argument] for argument in arguments]
        for parameter, box in zip(routine.signature.parameters, boxes, strict=True):
            if isinstance(parameter.type, types.OpenArray):
                passed += box[0], 0
            else:
                passed += (box, 0) if parameter.is_reference else box
        value = self._guarded(self._cell(routine).cell_contents, *passed)
        return value, [box[0] for box in boxes]

    def get(self, variable: Variable) -> Any:
        held = self._cell(variable).cell_contents
        return held[0] if variable.storage is Storage.BOXED else held

    def set(self, variable: Variable, value: Any) -> None:
        cell = self._cell(variable)
        if variable.storage is Storage.BOXED:
            cell.cell_contents[0] = value
        elif type(cell.cell_contents) is list and types.is_aggregate(variable.type):
            cell.cell_contents[:] = value  # Pointers that the initialisation took stay valid.
        else:
            cell.cell_contents = value


class PascalRoutine:
    """A routine as a Python function. Each call starts from the state after initialisation.

    It takes the parameters, apart from those that are output only. It gives the routine's value and
    then its var parameters: a tuple, or bare if there is one. `output` is what the last call wrote.
    """

    def __init__(self, program: Program, routine: Routine) -> None:
        self.program, self.routine = program, routine
        self.output = ""
        self.__name__ = routine.name
        self._inputs = [each for each in routine.signature.parameters if not each.output_only]
        self.__signature__ = inspect.Signature([self._described(each) for each in self._inputs])

    def __repr__(self) -> str:
        return f"<Pascal {self.routine.kind} {self.__name__}{self.__signature__}>"

    def _described(self, parameter: Variable) -> inspect.Parameter:
        name, default = snake_case(parameter.name), inspect.Parameter.empty
        if isinstance(parameter.initial, tree.Literal):
            default = values.to_python(parameter.initial.value, parameter.type, self.program)
        name += "_" if keyword.iskeyword(name) or name == "timeout" else ""
        return inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=default)

    def __call__(self, *arguments: Any, timeout: float | None = None, **named: Any) -> Any:
        given = self._given(arguments, named)
        program, parameters = self.program, self.routine.signature.parameters
        value, after = self._run([self._passed(each, given) for each in parameters], timeout)
        result = self.routine.signature.result
        results = [values.to_python(value, result, program)] if result else []
        results += [
            _as_long_as(given.get(each), values.to_python(held, each.type, program), each)
            for each, held in zip(parameters, after, strict=True)
            if each.mode is Mode.VAR
        ]
        return results[0] if len(results) == 1 else tuple(results) or None

    def _given(self, arguments: tuple[Any, ...], named: dict[str, Any]) -> dict[Variable, Any]:
        everything = self.routine.signature.parameters
        if not named and len(arguments) in (len(self._inputs), len(everything)):
            takers = everything if len(arguments) == len(everything) else self._inputs
            return dict(zip(takers, arguments, strict=True))
        bound = self.__signature__.bind(*arguments, **named)
        bound.apply_defaults()
        return dict(zip(self._inputs, bound.args, strict=True))

    def _passed(self, parameter: Variable, given: dict[Variable, Any]) -> Any:
        if parameter not in given:
            return values.blank(parameter.type, self.program)
        return values.to_pascal(given[parameter], parameter.type, self.program)

    def _run(self, passed: list[Any], timeout: float | None) -> tuple[Any, list[Any]]:
        host = self.program.host(captured_console([]))
        try:
            with deadline(timeout):
                return self.program.start(host, EXPOSED).call(self.routine, passed)
        except Halt as halt:
            message = f"{self.__name__} halted the program, with code {halt.code}."
            raise TorneiError(message) from None
        finally:
            host.finish()
            self.output = host.captured_output()


def _as_long_as(given: Any, returned: Any, parameter: Variable) -> Any:
    """Of an array that was given in part, only that part comes back."""
    partial = isinstance(parameter.type, types.Array) and isinstance(given, Sized)
    return returned[: len(given)] if partial else returned
