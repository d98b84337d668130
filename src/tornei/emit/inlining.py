"""Inlines the body of a small routine in place of a call that is made again and again.

In Python a call costs more than most such bodies do. The sites of the copy remember the call, so
an error still gives the whole chain of calls.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from tornei.emit import calls, checks, expressions, routines, sequences
from tornei.emit.writer import Code, InlinedCall, Writer
from tornei.ir import tree, types
from tornei.ir.symbols import Routine

_LARGEST_BODY, _LARGEST_RECURSION = 70, 45  # In nodes.
_DEEPEST = 2
_NOT_INLINED = tree.Loop | tree.Label | tree.Exit | tree.Try


def as_statements(out: Writer, call: tree.Call) -> Code | None:
    if not (routine := _routine_to_inline(out, call)):
        return None
    with _inlining(out, call, routine) as entry:
        return entry + routines.work_of(out, routine)


def as_value(out: Writer, call: tree.Call) -> ast.expr | None:
    routine = _routine_to_inline(out, call)
    if not routine or not routine.result or not all(map(_only_computes, _nodes_of(routine))):
        return None
    with _inlining(out, call, routine) as entry:
        out.function.inlined[-1].is_a_value = True
        body = routines.returning_early(out, routine, entry + routines.work_of(out, routine))
    return checks.sealed(sequences.as_value(body, out.line)) if sequences.are_simple(body) else None


def _only_computes(node: tree.Node) -> bool:
    if isinstance(node, tree.Assign):
        return isinstance(node.target, tree.VariableRef)
    return isinstance(node, tree.If | tree.With) or not isinstance(node, tree.Statement)


def _routine_to_inline(out: Writer, call: tree.Call) -> Routine | None:
    if not isinstance(call.callee, tree.RoutineRef) or call.virtual:
        return None
    routine = call.callee.routine
    if not _is_worth_it(out, routine) or out.instruments.watches_stores:
        return None
    if routine not in out.inlinable:
        out.inlinable[routine] = _is_small(routine) and not routines.cells_of(out, routine)
    return routine if out.inlinable[routine] and not any(map(_grows, tree.walk(call))) else None


def _is_worth_it(out: Writer, routine: Routine) -> bool:
    """Tell whether a call is made often: in a loop, or in a recursion, which unrolls once."""
    here = out.function
    if not out.optimize or out.inlines_left <= 0 or len(here.inlined) == _DEEPEST:
        return False
    if routine.calls_itself:
        return routine is here.routine and not here.inlined
    return bool(here.preheaders or (here.routine and here.routine.calls_itself))


def _is_small(routine: Routine) -> bool:
    if not routine.block or routine.block.routines or routine.kind == "constructor":
        return False
    largest = _LARGEST_RECURSION if routine.calls_itself else _LARGEST_BODY
    nodes = list(islice(_nodes_of(routine), largest + 1))
    is_unsuitable = any(isinstance(node, _NOT_INLINED) or _grows(node) for node in nodes)
    return len(nodes) <= largest and not is_unsuitable


def _nodes_of(routine: Routine) -> Iterator[tree.Node]:
    assert routine.block
    return tree.walk(*routine.block.body)


def _grows(node: tree.Node) -> bool:
    """Tell whether a value grows in place, which a second reference would prevent."""
    match node:
        case tree.Place(type=types.DynamicArray() | types.String(capacity=None)):
            return True
    return False


@contextmanager
def _inlining(out: Writer, call: tree.Call, routine: Routine) -> Iterator[Code]:
    """Emit code, inside this block, as the inlined routine's.

    Yield the passing of the arguments.
    """
    assert routine.block
    arguments = [expressions.plain(out, call.instance)] if call.instance else []
    arguments += calls.passed(out, call)
    inlined_call = InlinedCall(routine, out.line_of(call), prefix=f"{out.temporary().id}x")
    out.inlines_left -= 1
    out.function.inlined.append(inlined_call)
    entry: Code = []
    may_share = _leaves_arguments_alone(call, routine)
    for name, argument in zip(routines.parameter_names(out, routine), arguments, strict=True):
        if may_share and isinstance(argument, ast.Name):
            inlined_call.aliases[name] = argument.id
        else:
            entry += out.code("name = argument", name=out.named(name), argument=argument)
    with out.own_temporaries(inlined_call.prefix), out.attributed_to(routine.block):
        yield entry
    out.function.inlined.pop()


def _leaves_arguments_alone(call: tree.Call, routine: Routine) -> bool:
    """Tell whether a parameter and the variable that is given for it stay equal during the call."""
    if tree.has_effects(*call.arguments) or routine.rebinds_a_parameter:
        return False
    variables = (tree.variable_of(node) for node in tree.walk(call))
    simple = (variable for variable in variables if variable and not variable.is_its_own_box)
    return not any(map(routine.effects.may_write, simple))
