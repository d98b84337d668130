"""Inlines the body of a small routine in place of a call that is made again and again.

In Python a call costs more than most such bodies do. The sites of the copy remember the call, so
an error still gives the whole chain of calls.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from tornei.emit import calls, checks, deferred_reads, expressions, places, routines, sequences
from tornei.emit.writer import Code, InlinedCall, Writer
from tornei.ir import tree, types
from tornei.ir.symbols import Routine, Storage
from tornei.ir.tree import Expression

_LARGEST_BODY, _LARGEST_RECURSION = 70, 45  # In nodes.
_DEEPEST = 2
_MOST_LOOPS = 10  # One inside another. CPython allows 20 blocks, and a routine takes some itself.
_NOT_INLINED = tree.Label | tree.Exit | tree.Try


def as_statements(out: Writer, call: tree.Call) -> Code | None:
    if not (routine := _routine_to_inline(out, call)):
        return None
    with _inlining(out, call, routine) as entry:
        return entry + routines.work_of(out, routine)


@contextmanager
def beforehand(out: Writer, value: Expression) -> Iterator[Code]:
    """Yield the body of the function that a value calls first, to stand before its statement.

    Inside this block the call is emitted as the name of its result. So a function can be inlined
    even though it has a loop, or anything else that an expression cannot hold.
    """
    is_in_a_value = any(outer.is_a_value for outer in out.function.inlined)
    call = _first_call(out, value) if out.is_unwatched and not is_in_a_value else None
    if not call or not (routine := _routine_to_inline(out, call)) or _is_a_formula(routine):
        yield []
        return
    assert routine.result
    with _inlining(out, call, routine) as entry:
        body = entry + routines.work_of(out, routine)
        result = places.load(out, tree.VariableRef(call.span, call.type, routine.result))
    out.function.fetched[call] = result
    yield body
    del out.function.fetched[call]


def _first_call(out: Writer, value: Expression) -> tree.Call | None:
    """Find a call that can be made before the rest of a value without changing its result."""
    match value:
        case tree.Call() if isinstance(value.type, types.Simple):
            return value
        case tree.Narrow(operand=first) | tree.Convert(operand=first) | tree.Unary(operand=first):
            return _first_call(out, first)
        case tree.Logical(operands=[first, *_]):
            return _first_call(out, first)
        case tree.Comparison(left=first, right=second):
            pass
        case tree.IntegerChain(first=first, steps=[step, *_]):
            second = step.operand
        case _:
            return None
    if not isinstance(first, tree.Literal | tree.VariableRef):
        return _first_call(out, first)
    call = _first_call(out, second)
    return call if call and _can_wait(out, first, call) else None


def _can_wait(out: Writer, operand: Expression, call: tree.Call) -> bool:
    """Tell whether a literal or a variable has the same value after a call as before it."""
    if not (variable := tree.variable_of(operand)):
        return True
    if variable.storage is not Storage.PLAIN or deferred_reads.may_hold_error(out, variable):
        return False
    is_written = out.program.effects_of(call).may_write(variable)
    return not is_written and not tree.has_effects(*tree.children(call))


def _is_a_formula(routine: Routine) -> bool:
    """Tell whether a routine only chooses and assigns, so that an expression can hold its body."""
    return all(map(_only_computes, _nodes_of(routine)))


def as_value(out: Writer, call: tree.Call) -> ast.expr | None:
    if call in out.function.fetched:
        return out.function.fetched[call]
    routine = _routine_to_inline(out, call)
    if not routine or not routine.result or not _is_a_formula(routine):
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
    suits = out.inlinable[routine] and _has_room_for_loops(out, routine)
    return routine if suits and not any(map(_grows, tree.walk(call))) else None


def _has_room_for_loops(out: Writer, routine: Routine) -> bool:
    """Tell whether the loops of a routine, if it has any, can stand here.

    They cannot inside a copy of themselves, since a loop notes how it holds each variable.
    """
    assert routine.block
    if not (depth := max(map(tree.blocks_in, routine.block.body), default=0)):
        return True
    here = out.function
    if routine is here.routine or any(routine is call.routine for call in here.inlined):
        return False
    is_shallow = len(here.preheaders) + depth <= _MOST_LOOPS and not out.program.handles_errors
    return is_shallow and out.is_unwatched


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
    prefix, loops = f"{out.temporary().id}x", len(out.function.preheaders)
    inlined_call = InlinedCall(routine, out.line_of(call), prefix, loops)
    out.inlines_left -= 1
    out.function.inlined.append(inlined_call)
    entry: Code = []
    may_share = _leaves_arguments_alone(call, routine)
    for name, argument in zip(routines.parameter_names(out, routine), arguments, strict=True):
        if may_share and isinstance(argument, ast.Name):
            inlined_call.aliases[name] = argument.id
        else:
            entry += out.code("name = argument", name=out.named(name), argument=argument)
    fetched, out.function.fetched = out.function.fetched, {}  # A recursion has the same nodes.
    with out.own_temporaries(inlined_call.prefix), out.attributed_to(routine.block):
        yield entry
    out.function.fetched = fetched
    out.function.inlined.pop()


def _leaves_arguments_alone(call: tree.Call, routine: Routine) -> bool:
    """Tell whether a parameter and the variable that is given for it stay equal during the call."""
    if tree.has_effects(*call.arguments) or routine.rebinds_a_parameter:
        return False
    variables = (tree.variable_of(node) for node in tree.walk(call))
    simple = (variable for variable in variables if variable and not variable.is_its_own_box)
    return not any(map(routine.effects.may_write, simple))
