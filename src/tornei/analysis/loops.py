"""Finds which variables a loop may change, its counter among them, and which strings it edits."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tornei.analysis import accesses
from tornei.analysis.accesses import Accesses, ProgramAccesses
from tornei.ir import tree
from tornei.ir.symbols import Mode, Storage, Variable


def mark(program: tree.Program, accessed: ProgramAccesses) -> None:
    for loop, inside in accessed.loops.items():
        if isinstance(loop, tree.For):
            loop.counter_may_change = _may_change(
                program, loop.variable, inside, accessed.everything
            )
        program.left_to[loop] = is_left = partial(_is_left_to, program, loop, inside)
        edited = (text for text in inside.edited_strings if _only_by_character(loop, text))
        program.edited[loop] = sorted(filter(is_left, edited), key=lambda text: text.name)
        program.may_change[loop] = _changes_of(program, loop, inside)
    _mark_counters(accessed)


def _mark_counters(accessed: ProgramAccesses) -> None:
    counted = [loop for loop in accessed.loops if isinstance(loop, tree.For)]
    stepped = {tree.variable_of(loop.variable) for loop in counted if loop.counter_may_change}
    for counter in filter(None, (tree.variable_of(loop.variable) for loop in counted)):
        is_own = counter.storage is Storage.PLAIN and counter.mode is Mode.DECLARED
        is_read = counter in stepped or counter in accessed.read_outside_counting
        counter.only_counts = is_own and not is_read


def _changes_of(
    program: tree.Program, loop: tree.Loop, inside: Accesses
) -> Callable[[Variable], bool]:
    whole = accesses.of(replace(loop, body=[]))  # The heading stores too, in the counter.
    whole.include(inside)
    calls = whole.of_calls(program)
    return lambda variable: variable in whole.written or calls.may_write(variable)


def _may_change(
    program: tree.Program, counter: tree.Expression, inside: Accesses, everything: Accesses
) -> bool:
    variable, calls = tree.variable_of(counter), inside.of_calls(program)
    if not variable or tree.Label in inside.jumps:
        return True
    if variable in inside.written or calls.may_write(variable):
        return True
    writes_elsewhere = inside.writes_elsewhere or calls.writes_elsewhere
    if variable.storage is Storage.ELSEWHERE:
        return bool(writes_elsewhere or inside.written or calls.writes)
    # Only a pointer, or a var parameter of a routine that can also see it, is another name for it.
    aliased = variable in everything.addressed or (variable in everything.passed and variable.bit)
    return bool(aliased and writes_elsewhere)


def _only_by_character(loop: tree.Loop, text: Variable) -> bool:
    """Tell whether a loop only measures a string, and reads and assigns its characters."""
    allowed: set[tree.Node] = set()
    for node in tree.walk(loop):
        match node:
            case tree.Character(string=part) | tree.Unary(operator="length", operand=part):
                allowed.add(part)
            case tree.VariableRef() if node.variable is text and node not in allowed:
                return False
            case tree.For(variable=place) | tree.ForIn(store=tree.Assign(target=place)):
                if tree.variable_of(tree.root_of(place)) is text:
                    return False
            case tree.Read() | tree.Val() | tree.Update() if text in accesses.of(node).written:
                return False
    return True


def _is_left_to(
    program: tree.Program, loop: tree.Loop, inside: Accesses, variable: Variable
) -> bool:
    """Tell whether nothing but the loop's own code can see a variable before it ends normally."""
    outlives_errors = program.has_closing_code or program.handles_errors
    if outlives_errors or inside.jumps - {tree.Break, tree.Continue}:
        return False
    calls = inside.of_calls(program)
    calls.absorb(accesses.of(*tree.evaluated_once(loop)).of_calls(program))
    is_shared = calls.may_read(variable) or calls.may_write(variable)
    return variable.storage is Storage.PLAIN and not calls.escapes and not is_shared
