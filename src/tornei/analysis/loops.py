"""Finds which variables a loop may change, its counter among them, and which strings it edits."""

from collections.abc import Callable
from dataclasses import replace

from tornei.analysis import accesses
from tornei.analysis.accesses import Accesses, ProgramAccesses
from tornei.ir import tree
from tornei.ir.symbols import Storage, Variable


def mark(program: tree.Program, accessed: ProgramAccesses) -> None:
    for loop, inside in accessed.loops.items():
        if isinstance(loop, tree.For):
            loop.counter_may_change = _may_change(
                program, loop.variable, inside, accessed.everything
            )
        edited = {text for text in inside.edited_strings if only_by_character(loop, text)}
        program.edited[loop] = _left_to_loop(program, loop, inside, edited)
        program.may_change[loop] = _changes_of(program, loop, inside)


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


def only_by_character(loop: tree.Loop, text: Variable) -> bool:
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


def _left_to_loop(
    program: tree.Program, loop: tree.Loop, inside: Accesses, variables: set[Variable]
) -> list[Variable]:
    """Return those of the variables that nothing else can see before the loop ends normally."""
    outlives_errors = program.has_closing_code or program.handles_errors
    if not variables or outlives_errors or inside.jumps - {tree.Break, tree.Continue}:
        return []
    calls = inside.of_calls(program)
    calls.absorb(accesses.of(*tree.evaluated_once(loop)).of_calls(program))
    if calls.escapes:
        return []
    return [
        variable
        for variable in sorted(variables, key=lambda variable: variable.name)
        if variable.storage is Storage.PLAIN
        and not calls.may_read(variable)
        and not calls.may_write(variable)
    ]
