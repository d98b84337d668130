"""Turns what emitted code has raised into the Pascal run-time error that it stands for.

The code leaves to Python every check that Python makes anyway. The line of its traceback is a
site, and the site's node says what an IndexError or a ZeroDivisionError meant there.
"""

from __future__ import annotations

import ast
import sys
from functools import cache
from itertools import groupby, pairwise
from traceback import clear_frames
from types import FrameType
from typing import TYPE_CHECKING

from tornei.emit.probe import Site
from tornei.emit.sequences import Sequenced
from tornei.emit.support import NIL_POINTER, bad_index, bad_pointer
from tornei.ir import tree, types
from tornei.runtime.dialect import Dialect
from tornei.runtime.errors import BadIndex, NotRun, OutOfInput, PascalError, Undefined
from tornei.runtime.exceptions import ExceptionObject, object_of
from tornei.runtime.limits import deep_stack
from tornei.runtime.memory import Value

if TYPE_CHECKING:
    from tornei.emit import Compiled

_MOST_CALLS_SHOWN = 12


def explained(raised: Exception, compiled: Compiled, dialect: Dialect) -> PascalError:
    """Return the run-time error for an exception, with its place.

    Raise any other exception again.
    """
    if isinstance(raised, MemoryError):
        clear_frames(raised.__traceback__)  # Until the program's variables go, we have none either.
    frames = _pascal_frames(raised, compiled)
    if not frames:
        raise raised
    frame, line = frames[-1]
    span = compiled.sites[line].node.span
    place = f"{span.source.name}:{span.line}"
    if isinstance(raised, NotRun | OutOfInput) and "place" not in vars(raised):
        vars(raised)["place"] = place
        raised.args = (f"{place}: {raised}",)
    if not (error := _error(raised, compiled, line, frame, dialect)):
        raise raised
    error.place, error.line = place, span.line
    routines = (line for frame, line in frames if frame.f_code.co_name != "<lambda>")
    error.calls = _chain([site for line in routines for site in _unfolded(line, compiled)])
    return error.with_traceback(None)


def caught(compiled: Compiled, dialect: Dialect) -> ExceptionObject | None:
    """Return the exception in flight as a handler sees it, or None if no `try` may notice it."""
    raised = sys.exception()
    if not isinstance(raised, Exception):
        return None
    frame, line = _pascal_frames(raised, compiled)[-1]
    error, node = _error(raised, compiled, line, frame, dialect), compiled.sites[line].node
    # Under {$R-} an index out of bounds raised nothing. It is only our way to notice it.
    is_unchecked = isinstance(error, BadIndex) and not getattr(node, "checked", True)
    return object_of(error) if error and not is_unchecked else None


def _pascal_frames(raised: Exception, compiled: Compiled) -> list[tuple[FrameType, int]]:
    frames, entry = [], raised.__traceback__
    while entry:
        if entry.tb_frame.f_globals is compiled.function.__globals__:
            frames.append((entry.tb_frame, entry.tb_lineno or 0))
        entry = entry.tb_next
    return frames


def _error(
    raised: Exception, compiled: Compiled, line: int, frame: FrameType, dialect: Dialect
) -> PascalError | None:
    node = compiled.sites[line].node
    match raised:
        case PascalError():
            return raised
        case ZeroDivisionError() if _is_logarithm(node):
            return Undefined(dialect.logarithm_error, "Ln is not defined for this value")
        case ZeroDivisionError():
            whole = isinstance(node, tree.IntegerStep)
            return PascalError(200 if whole else dialect.real_division_error)
        case ValueError() if isinstance(node, tree.LibraryCall):
            return Undefined(207, f"{node.name} is not defined for this value")
        case ArithmeticError():
            return PascalError(207 if isinstance(raised, ValueError) else 205)
        case RecursionError():
            return PascalError(202, f"calls may nest about {deep_stack().depth:,} deep")
        case MemoryError():
            return PascalError(203, "the computer has no more memory to give")
        case UnboundLocalError() if isinstance(node, tree.For | tree.ForIn):
            return PascalError(201, "a goto led into this loop, which so has no limit")
        case KeyError() if isinstance(node, tree.Call) and node.virtual:
            return PascalError(210, "call a constructor before any virtual method")
        case TypeError() | AttributeError() if _has_pointer(node):
            return _nil_error(node)
        case IndexError() if isinstance(node, tree.Element) and line in compiled.subscripts:
            parts = (_recalled(part, frame) for part in compiled.subscripts[line])
            return _bad_subscript(node, *parts)
        case IndexError() if isinstance(node, tree.Place):
            return bad_pointer(is_nil=False)
    return None


def _is_logarithm(node: tree.Node) -> bool:
    return isinstance(node, tree.LibraryCall) and node.name == "Ln"


def _has_pointer(node: tree.Node) -> bool:
    """Tell whether an expression goes through something that may be nil, which is None."""
    return any(
        isinstance(part, tree.Expression)
        and not isinstance(part, tree.RoutineRef)
        and (isinstance(part.type, types.Pointer | types.Signature) or part.type is types.UNTYPED)
        for part in tree.walk(node)
    )


def _nil_error(node: tree.Node) -> PascalError | None:
    if isinstance(node, tree.Call):
        return PascalError(NIL_POINTER, f"{node.callee.span.text} is nil")
    return bad_pointer(is_nil=True) if isinstance(node, tree.Place | tree.LibraryCall) else None


def _recalled(value: ast.expr, frame: FrameType) -> Value:
    """Evaluate an expression again in a frame, or return None if that could have an effect."""
    if any(isinstance(node, ast.Call | Sequenced) for node in ast.walk(value)):
        return None
    return eval(compile(ast.Expression(value), "", "eval"), frame.f_globals, dict(frame.f_locals))


def _bad_subscript(element: tree.Element, elements: Value, first: int, index: int) -> PascalError:
    array, name = element.array.type, element.array.span.text
    low = array.index.low if isinstance(array, types.Array) else 0
    if elements is not None:
        if isinstance(element.array, tree.Target) and not elements:
            return bad_pointer(is_nil=False)
        return bad_index(name, index, low, low + len(elements) - first - 1)
    if isinstance(array, types.Array):
        return bad_index(name, index, low, array.index.high)
    return BadIndex(201, f"the index {index} is outside {name}")


def _unfolded(line: int, compiled: Compiled) -> list[Site]:
    """Return the sites that one frame stands for: the calls that were inlined, and then its own."""
    site = compiled.sites[line]
    return [*_unfolded(site.inlined_at, compiled), site] if site.inlined_at else [site]


def _chain(sites: list[Site]) -> list[str]:
    """Describe the calls from the innermost outwards, with a run of equal ones said once."""
    line_of = cache(lambda node: node.span.line)  # An endless recursion has thousands of calls.
    pairs = pairwise(sites)
    calls = [(site.routine.name, line_of(caller.node)) for caller, site in pairs if site.routine]
    lines = []
    for (name, line), run in groupby(reversed(calls)):
        times = sum(1 for _ in run)
        repeats = f" ({times:,} times)" if times > 1 else ""
        lines.append(f"in {name}, called at line {line}{repeats}")
    if len(lines) > _MOST_CALLS_SHOWN:
        lines[_MOST_CALLS_SHOWN - 2 : -1] = ["…"]
    return lines
