"""Recognises the functions whose results are the items at fixed places in rising order."""

import builtins
import dis
from collections.abc import Callable
from functools import cache, partial
from types import FunctionType

from tornei.inputs.plan import slots_in
from tornei.proof import goals
from tornei.proof.observables import CallResults, SelectedResults
from tornei.proof.problem import EquivalenceProblem
from tornei.subjects.python.functions import FunctionRunner

_KNOWN = (*(answer.function for answer in goals.ANSWERS), goals.lower_median, goals.upper_median)
# The bodies by which a port may leave all the work to Python.
_DELEGATIONS = (
    "return sorted(items)",
    "return sorted(items, reverse=True)",
    "items.sort()",
    "items.sort(); return items",
    "items.sort(reverse=True)",
    "return max(items)",
    "return min(items)",
    "return max(items), min(items)",
    "return min(items), max(items)",
)


def is_against_order_statistics(problem: EquivalenceProblem) -> bool:
    """Tell whether the verdict on an input would be the same with its items in any other order."""
    second, size = problem.second, len(problem.plan.domains)
    if type(problem.observable) not in (SelectedResults, CallResults) or problem.precondition:
        return False
    if not isinstance(second, FunctionRunner) or not _selects(second.subject.function):
        return False
    takes_one_list = len(second.arguments) == 1 or isinstance(second.subject.function, FunctionType)
    given = second.arguments[:1] if takes_one_list else second.arguments
    if sum(len(slots_in(argument.entries)) for argument in given) != size:
        return False
    # An argument that comes back as it was given would be a result that depends on the order.
    one, other = (second.run([*range(start, size), *range(start)]) for start in (0, 1))
    return one.has_ended and other.has_ended and one.results == other.results


def _selects(function: Callable[..., object]) -> bool:
    if isinstance(function, partial):
        return function.func is goals.kth_largest and len(function.args) == 1
    if any(function is known for known in _KNOWN):
        return True
    if not isinstance(function, FunctionType) or _instructions(function) not in _delegations():
        return False
    names = {"sorted", "max", "min"}
    in_scope = vars(builtins) | function.__globals__
    return all(in_scope.get(name) is getattr(builtins, name) for name in names)


@cache
def _delegations() -> list[list[tuple[str, object]]]:
    functions: dict[str, FunctionType] = {}
    for number, body in enumerate(_DELEGATIONS):
        exec(f"def port{number}(items): {body}", {}, functions)
    return list(map(_instructions, functions.values()))


def _instructions(function: FunctionType) -> list[tuple[str, object]]:
    """Return a function's code, with its variables by number and its constants by value."""
    code = function.__code__

    def operand(instruction: dis.Instruction) -> object:
        if instruction.opcode in dis.hasconst:
            return repr(code.co_consts[instruction.arg or 0])
        return instruction.arg if instruction.opcode in dis.haslocal else instruction.argval

    return [(step.opname, operand(step)) for step in dis.get_instructions(code)]
