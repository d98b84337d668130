"""Recognises the functions whose results are the items at fixed places in rising order."""

import builtins
import dis
from collections.abc import Callable
from functools import partial
from types import BuiltinFunctionType, CodeType, FunctionType
from typing import NoReturn

from tornei.inputs.plan import Data, slots_in
from tornei.proof import goals
from tornei.proof.observables import CallResults, SelectedResults
from tornei.proof.problem import EquivalenceProblem
from tornei.sampling.patterns import orderly
from tornei.subjects.python.functions import FunctionRunner

_KNOWN = (*(answer.function for answer in goals.ANSWERS), goals.lower_median, goals.upper_median)


def is_against_order_statistics(problem: EquivalenceProblem) -> bool:
    """Tell whether the verdict on an input would be the same with its items in any other order."""
    second, domains = problem.second, problem.plan.domains
    if type(problem.observable) not in (SelectedResults, CallResults) or problem.precondition:
        return False
    if not isinstance(second, FunctionRunner) or len(set(domains)) != 1:
        return False
    case = orderly(domains)[0]
    items, *others = second.arguments_of(case) or [None]
    # An object of the port's own class could have any `sort` or `<`.
    is_plain = type(items) is list and list(map(type, items)) == list(map(type, case))
    if not is_plain or items != case or len(slots_in(second.arguments[0].entries)) != len(case):
        return False
    if not _selects(second.subject.function, len(case), others):
        return False
    # An argument that comes back as it was given would be a result that depends on the order.
    one, other = (second.run(case[start:] + case[:start]) for start in (0, 1))
    return case[0] != case[1] and one.has_ended and other.has_ended and one.results == other.results


class _Sealed:
    """An item of which nothing can be asked."""

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("the function looks at an item")

    __eq__ = __ne__ = __bool__ = __repr__ = __hash__ = _refuse


class _Bag(_Sealed):
    """A list of sealed items, which gives them up only once they are in order."""

    def __init__(self, size: int) -> None:
        self._items, self._is_sorted = [_Sealed() for _ in range(size)], False

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, place: int) -> _Sealed:
        return self._items[place] if self._is_sorted else self._refuse()

    def sort(self, *, reverse: bool = False) -> None:
        self._items, self._is_sorted = self.sorted(reverse=reverse), True

    def sorted(self, *, reverse: bool = False) -> list[_Sealed]:
        return self._items[:: -1 if reverse else 1]

    def extreme(self) -> _Sealed:
        return self._items[0]


_MODELS = {"sorted": _Bag.sorted, "max": _Bag.extreme, "min": _Bag.extreme, "len": len}


def _selects(function: Callable[..., object], size: int, others: list[Data]) -> bool:
    """Tell whether it leaves every comparison to Python, by running it on a bag."""
    if isinstance(function, partial):
        return function.func is goals.kth_largest and len(function.args) == 1 and not others
    if any(function is known for known in _KNOWN):
        return not others
    if not isinstance(function, FunctionType) or not _is_straight(function.__code__):
        return False
    code = function.__code__
    in_scope = function.__builtins__ | function.__globals__  # type: ignore[attr-defined, unused-ignore]
    if not all(_is_built_in(in_scope.get(name), name) for name in _MODELS.keys() & code.co_names):
        return False
    try:
        FunctionType(code, {"__builtins__": _MODELS})(_Bag(size), *others)
    except Exception:  # Whatever it is, the function does more than select.
        return False
    return True


def _is_straight(code: CodeType) -> bool:
    """Tell whether code has no branch, handler or inner function, and names only the models."""
    has_inner_code = any(isinstance(constant, CodeType) for constant in code.co_consts)
    has_branches = any(step.opcode in dis.hasjrel for step in dis.get_instructions(code))
    is_straight = not (has_inner_code or has_branches or code.co_exceptiontable)
    return is_straight and {*code.co_names} <= {*_MODELS, "sort"}


def _is_built_in(function: object, name: str) -> bool:
    is_of_python = isinstance(function, BuiltinFunctionType) and function.__self__ is builtins
    return is_of_python and getattr(function, "__name__", None) == name
