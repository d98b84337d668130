"""Makes the routines that are passed to a procedural parameter, alike for both sides.

A function is pure, so a port may call it as often as it likes. A procedure can only be told by its
calls, so those are its result.
"""

import math
from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache, lru_cache, partial
from typing import cast

from tornei.analysis.queries import is_simple_var
from tornei.inputs.plan import Data
from tornei.ir import types
from tornei.ir.symbols import Routine
from tornei.program import Program, values
from tornei.program.calling import Instance, PascalRoutine
from tornei.program.pointers import Callback, Memory
from tornei.runtime.memory import Address, Value
from tornei.runtime.reals import to_single
from tornei.subjects.data import as_data, flattened, without_items
from tornei.subjects.lent import Lent, Wish
from tornei.subjects.python import steps
from tornei.turbo import Ref

_MADE = "fn."  # It tells these names from those of a unit's own routines.
_LARGEST = 1e30  # It fits every real type.
_STEPS_OF_A_CALL = 50  # Converting its values takes about as long as so many passes of a loop.

# x is the first argument and y the second, or 0. They are text, since recorded tests show them.
_FORMULAS = {
    "linear": "2 * x + 3 * y + 1",
    "square": "x * x - y - 2",
    "first": "x",
    "rising": "(x > y) - (x < y)",
    "falling": "(x < y) - (x > y)",
    "one": "1",
}
_TESTS = {
    "less": "x < y",
    "greater": "x > y",
    "equal": "x == y",
    "odd": "(x + y) % 2 >= 1",
    "always": "True",
    "never": "False",
}


@lru_cache(maxsize=64)
def choices_for(signature: types.Signature) -> types.Enumeration:
    """Return the names of the routines that are made for this type."""
    gives = signature.result or any(map(is_simple_var, signature.parameters))
    formulas = _TESTS if isinstance(signature.result, types.Boolean) else _FORMULAS
    names = [_MADE + name for name in (formulas if gives else ["any"])]
    return types.Enumeration(0, len(names) - 1, 1, dict(enumerate(names)))


@cache
def _compiled(formula: str) -> Callable[[float, float], float]:
    return cast(Callable[[float, float], float], eval(f"lambda x, y: {formula}"))


class _Procedural(Lent):
    def __init__(self, signature: types.Signature, program: Program, as_pointer: bool) -> None:
        self._signature, self._program, self._as_pointer = signature, program, as_pointer

    def _passed(self, function: Callable[..., Value]) -> Value:
        layouts = self._program.tree.layouts
        if self._as_pointer:
            return layouts[types.POINTER].unpack(layouts[self._signature].pack(function))
        return function


class Named(_Procedural):
    """A routine of the unit. The port gets its own function of that name, or else the Pascal's."""

    content = None

    def __init__(self, routine: Routine, program: Program, as_pointer: bool) -> None:
        super().__init__(routine.signature, program, as_pointer)
        self._routine = routine

    def for_pascal(self, instance: Instance) -> Value:
        return self._passed(instance.function_of(self._routine))

    def for_port(self, wish: Wish) -> Data:
        key = values.name_key(self._routine.name)
        own = (value for name, value in wish.namespace.items() if values.name_key(name) == key)
        function = next(filter(callable, own), None) or PascalRoutine(self._program, self._routine)
        return partial(function)  # An object would be read as a record after the call.


class Generated(_Procedural):
    def __init__(
        self, signature: types.Signature, program: Program, as_pointer: bool, choice: Enum
    ) -> None:
        super().__init__(signature, program, as_pointer)
        self._formula = (_FORMULAS | _TESTS).get(choice.name.removeprefix(_MADE), _FORMULAS["one"])
        self._calls: list[Data] = []

    @property
    def content(self) -> Data:
        return self._calls

    @property
    def source(self) -> str | None:
        """Return a lambda that does the same, if this is a function of one or two numbers."""
        parameters, result = self._signature.parameters, self._signature.result
        kinds = [parameter.type for parameter in parameters if not is_simple_var(parameter)]
        numbers = [kind for kind in kinds if isinstance(kind, types.Integer | types.Real)]
        if len(numbers) != len(parameters) or len(parameters) not in (1, 2):
            return None
        heading = "lambda x, y" if parameters[1:] else "lambda x, y=0"
        match result:
            case types.Boolean():
                return f"{heading}: {self._formula}"
            case types.Real() if result.format != "single":
                return f"{heading}: max(-{_LARGEST}, min(float({self._formula}), {_LARGEST}))"
            case types.Integer(low=low, high=high) if all(map(_is_a_small_integer, numbers)):
                return f"{heading}: ({self._formula} + {-low}) % {high - low + 1} - {-low}"
        return None

    def for_pascal(self, instance: Instance) -> Value:
        return self._passed(Callback(self._from_pascal, instance))

    @property
    def callback(self) -> Callback:
        """What the field of a record holds. Its calls cost the Pascal no steps."""
        return Callback(self._from_pascal, None)

    def for_port(self, wish: Wish) -> Data:
        return self

    def __call__(self, *arguments: Data) -> Data:
        """Take a port's call."""
        steps.charge(_STEPS_OF_A_CALL)
        return self._returned(arguments)

    def _returned(self, arguments: Sequence[Data]) -> Data:
        """Give the value, and then each var parameter that does not come in a Ref."""
        answer, result = self._answer([*map(_seen, arguments)]), self._signature.result
        returned = [_fitted(answer, result, self._program)] if result else []
        for parameter, argument in zip(self._signature.parameters, arguments, strict=True):
            if is_simple_var(parameter) and isinstance(parameter.type, types.Simple):
                new = _fitted(answer, parameter.type, self._program)
                if isinstance(argument, Ref):
                    argument.value = new
                else:
                    returned.append(new)
        return returned[0] if len(returned) == 1 else tuple(returned) or None

    def _from_pascal(self, instance: Instance | None, *passed: Value) -> Value:
        """Take a call of compiled code, which passes a reference as a container and a key."""
        if instance:
            instance.charge(_STEPS_OF_A_CALL)
        waiting, program, arguments, boxes = iter(passed), self._program, [], []
        for parameter in self._signature.parameters:
            type_, held = parameter.type, next(waiting)
            key = next(waiting) if parameter.is_reference else None
            value = held[key:] if isinstance(type_, types.OpenArray) else held
            value = value if key is None or isinstance(type_, types.OpenArray) else held[key]
            is_raw = isinstance(value, Address) and getattr(type_, "target", None) is None
            is_raw &= not types.is_aggregate(type_)
            value = value if is_raw or values.is_a_file(type_) else _plain(value, type_, program)
            arguments.append(Ref(value) if is_simple_var(parameter) else value)
            if is_simple_var(parameter) and isinstance(type_, types.Simple):
                boxes.append((held, key, type_, arguments[-1]))
        returned, result = self._returned(arguments), self._signature.result
        for held, key, type_, box in boxes:
            held[key] = values.to_pascal(box.value, type_, program)
        return values.to_pascal(returned, result, program) if result else None

    def _answer(self, arguments: list[Data]) -> float:
        if not self._signature.result:
            self._calls.append(arguments[0] if len(arguments) == 1 else arguments)
        x, y, *_ = *map(_number, arguments), 0, 0
        answer = _compiled(self._formula)(x, y)
        return 0 if answer != answer else max(-_LARGEST, min(answer, _LARGEST))


def _is_a_small_integer(type_: types.Type) -> bool:
    """Tell whether no formula takes a value of this type past `_LARGEST`."""
    return isinstance(type_, types.Integer) and type_.size < 8


def _plain(value: Value, type_: types.Type, program: Program) -> Data:
    return without_items(values.to_python(value, type_, program))


def _seen(argument: Data) -> Data:
    """Return an argument as data. An address in an untyped array stands for the element there."""
    if isinstance(argument, Address) and isinstance(memory := argument.root, Memory):
        whole = memory.value
        if isinstance(whole, list) and 0 <= argument.offset < len(memory):
            return whole[argument.offset * len(whole) // len(memory)]
    return as_data(argument)


def _number(argument: Data) -> float:
    """Return a number for the first simple value in an argument. Those of texts are in order."""
    first = next(iter(flattened([argument])), 0)
    if isinstance(first, str):
        return sum(ord(character) / 65536**at for at, character in enumerate(first[:3]))
    if isinstance(first, bytes):
        return first[0] if first else 0
    return first if isinstance(first, int | float) else 0


def _fitted(answer: float, type_: types.Type, program: Program) -> Data:
    """Make a value of any type out of a number."""
    if isinstance(type_, types.Real):
        return to_single(answer) if type_.format == "single" else float(answer)
    if isinstance(type_, types.String):
        return str(math.floor(answer))[: type_.capacity]
    if not isinstance(type_, types.Ordinal):
        return values.to_python(values.blank(type_, program), type_, program)
    number = (math.floor(answer) - type_.low) % (type_.high - type_.low + 1) + type_.low
    return values.to_python(
        chr(number) if isinstance(type_, types.Char) else number, type_, program
    )
