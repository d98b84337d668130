"""Which variables need a box, which parameters a copy, and which locals no first value."""

from tornei.semantics import tree, types
from tornei.semantics.analysis import footprints
from tornei.semantics.analysis.footprints import Footprint, Survey
from tornei.semantics.symbols import Mode, Routine, Storage, Variable


def mark(program: tree.Program, survey: Survey) -> None:
    everything = survey.everything
    _box(program, everything)
    aggregates = sum(each.bit for each in everything.written if each.is_its_own_box)
    for routine in program.routines:
        _choose_copies(routine, everything, aggregates)
        _spare_zeros(routine)


def _box(program: tree.Program, everything: Footprint) -> None:
    for routine in program.routines:
        for parameter in routine.signature.parameters:
            if parameter.is_reference:
                parameter.storage = Storage.ELSEWHERE
    files = {each for each in everything.passed if isinstance(each.type, types.Text | types.File)}
    for variable in everything.addressed | (everything.passed - files):
        if variable.storage is Storage.PLAIN and not variable.is_its_own_box:
            variable.storage = Storage.BOXED


def _choose_copies(routine: Routine, everything: Footprint, aggregates: int) -> None:
    """An array or record that is passed by value is copied only if either twin might change."""
    original_at_risk = routine.effects.writes_elsewhere or routine.effects.writes & aggregates
    for parameter in routine.signature.parameters:
        if parameter.mode is Mode.VALUE and parameter.is_its_own_box:
            sliced = isinstance(parameter.type, types.Object)
            parameter.copied = bool(original_at_risk or sliced or parameter in everything.written)


def _spare_zeros(routine: Routine) -> None:
    assert routine.block
    for variable in _assigned_first(routine.block.body, set()):
        private = variable.owner is routine and not variable.bit and not variable.is_parameter
        plain = variable.storage is Storage.PLAIN and not variable.is_its_own_box
        variable.assigned_first = private and plain


def _assigned_first(statements: list[tree.Statement], seen: set[Variable]) -> set[Variable]:
    """What the opening statements store in before it is read. `seen` has been read already."""
    assigned: set[Variable] = set()
    for statement in statements:
        match statement:
            case tree.Assign(target=tree.VariableRef(variable=variable)):
                seen = seen | (footprints.of(statement).read - assigned)
                assigned |= {variable} - seen
            case tree.If(branches=[branch]) if not assigned and statement is statements[-1]:
                seen = seen | footprints.of(branch.condition).read
                either = branch.body, statement.otherwise
                return set.intersection(*(_assigned_first(body, seen) for body in either))
            case _:
                break
    return assigned
