"""How each variable and routine is used: storage, effects, copies, and meddling with a `for`."""

from __future__ import annotations

from tornei.semantics import outputs, tree, types
from tornei.semantics.footprints import Footprint, Footprints
from tornei.semantics.symbols import Effects, Mode, Routine, Storage, Variable


def mark(program: tree.Program) -> Footprints:
    footprints = Footprints()
    bodies: dict[Routine | None, Footprint] = {
        routine: footprints.of(*_initial_values(routine.block), *routine.block.body)
        for routine in program.routines
        if routine.block
    }
    bodies[None] = footprints.of(
        *(
            node
            for module in program.modules
            for node in (*_initial_values(module.block), *module.block.body, *module.finalization)
        )
    )
    everything = footprints.everything
    for caller, footprint in bodies.items():
        everything.include(footprint)
        for call in footprint.calls:
            if isinstance(call.callee, tree.RoutineRef):
                footprints.callers[call.callee.routine].add(caller)
    _choose_storage(program, everything)
    shared = _find_effects(program, bodies, everything)
    _choose_copies(program, everything, shared)
    _find_meddling(program, footprints)
    for loop, inside in footprints.loops.items():
        sums = {each for each in inside.summed - inside.observed if _may_wait(loop, each)}
        program.sums[loop] = _left_to_loop(program, inside, sums)
        edited = {each for each in inside.lettered if _only_by_character(loop, each)}
        program.edited[loop] = _left_to_loop(program, inside, edited)
    for routine in program.routines:
        assert routine.block
        for variable in _assigned_first(routine.block.body, set()):
            own = variable.owner is routine and not variable.bit and not variable.is_parameter
            variable.assigned_first = (
                own and variable.storage is Storage.PLAIN and not _is_its_own_box(variable)
            )
    outputs.mark(program)
    return footprints


def _initial_values(block: tree.Block) -> list[tree.Expression]:
    return [each.initial for each in block.declared if isinstance(each, Variable) and each.initial]


def _is_its_own_box(variable: Variable) -> bool:
    return isinstance(variable.type, types.Array | types.Record | types.Untyped | types.OpenArray)


def _choose_storage(program: tree.Program, everything: Footprint) -> None:
    for routine in program.routines:
        for parameter in routine.signature.parameters:
            if parameter.is_reference:
                parameter.storage = Storage.ELSEWHERE
    files = {each for each in everything.passed if isinstance(each.type, types.Text | types.File)}
    for variable in everything.addressed | (everything.passed - files):
        if variable.storage is Storage.PLAIN and not _is_its_own_box(variable):
            variable.storage = Storage.BOXED


def _find_effects(
    program: tree.Program, bodies: dict[Routine | None, Footprint], everything: Footprint
) -> list[Variable]:
    """Fill in each routine's effects, and give the variables that they can speak of."""
    shared: list[Variable] = []
    owned: dict[Routine | None, int] = dict.fromkeys(bodies, 0)
    for routine in program.routines:
        footprint = bodies[routine]
        read = footprint.read
        foreign = [each for each in read | footprint.written if each.owner is not routine]
        for variable in foreign:
            if not variable.bit:
                variable.bit = 1 << len(shared)
                owned[variable.owner] |= variable.bit
                shared.append(variable)
        routine.effects = Effects(
            sum(each.bit for each in foreign if each in read),
            sum(each.bit for each in foreign if each in footprint.written),
            footprint.writes_elsewhere,
        )
    indirect = [each for each in program.routines if each.virtual or each in everything.named]
    changed = True
    while changed:
        changed = False
        for routine in program.routines:
            changed |= routine.effects.absorb(bodies[routine].of_calls(program), owned[routine])
        for routine in indirect:
            changed |= program.indirect.absorb(routine.effects)
    return shared


def _choose_copies(program: tree.Program, everything: Footprint, shared: list[Variable]) -> None:
    """An array or record that is passed by value is copied only if either twin might change."""
    aggregates = sum(each.bit for each in shared if _is_its_own_box(each))
    for routine in program.routines:
        original_at_risk = routine.effects.writes_elsewhere or routine.effects.writes & aggregates
        for parameter in routine.signature.parameters:
            if parameter.mode is Mode.VALUE and _is_its_own_box(parameter):
                sliced = isinstance(parameter.type, types.Object)
                parameter.copied = bool(
                    original_at_risk or sliced or parameter in everything.written
                )


def _find_meddling(program: tree.Program, footprints: Footprints) -> None:
    for loop, inside in footprints.loops.items():
        if isinstance(loop, tree.For):
            loop.meddled = _may_change(program, loop.variable, inside, footprints.everything)


def _may_change(
    program: tree.Program, counter: tree.Expression, inside: Footprint, everything: Footprint
) -> bool:
    if not isinstance(counter, tree.VariableRef) or tree.Label in inside.jumps:
        return True
    variable, calls = counter.variable, inside.of_calls(program)
    if variable in inside.written or calls.may_write(variable):
        return True
    if variable.storage is Storage.ELSEWHERE:
        return bool(
            inside.written or calls.writes or inside.writes_elsewhere or calls.writes_elsewhere
        )
    # Only a pointer, or a var parameter of a routine that can also see it, is another name for it.
    aliased = variable in everything.addressed or (variable in everything.passed and variable.bit)
    return bool(aliased and (inside.writes_elsewhere or calls.writes_elsewhere))


def _may_wait(loop: tree.Statement, total: Variable) -> bool:
    """A real's overflow is an error, and nothing that the user sees may come before that."""
    if isinstance(total.type, types.Integer):
        return True
    talks = any(isinstance(each, tree.Transfer) for each in tree.walk(loop))
    return not talks and not tree.has_effects(loop)


def _only_by_character(loop: tree.Statement, text: Variable) -> bool:
    """Whether it only measures the string, reads characters of it, and assigns to them."""
    allowed: set[tree.Node] = set()
    for node in tree.walk(loop):
        match node:
            case tree.Character(string=part) | tree.Unary(operator="length", operand=part):
                allowed.add(part)
            case tree.VariableRef() if node.variable is text and node not in allowed:
                return False
            case tree.Read() | tree.Val() | tree.Update() | tree.ForIn() | tree.For():
                if text in Footprints().of(*_stores_of(node)).written:
                    return False
    return True


def _stores_of(node: tree.Node) -> list[tree.Node]:
    if isinstance(node, tree.For):
        return [tree.Assign(node.span, node.variable, node.first)]
    return [node.store] if isinstance(node, tree.ForIn) else [node]


def _left_to_loop(
    program: tree.Program, inside: Footprint, variables: set[Variable]
) -> list[Variable]:
    """Those that nothing else can look at before the loop has ended in the usual way."""
    if inside.jumps - {tree.Break, tree.Continue}:
        return []
    calls = inside.of_calls(program)
    runs_on_after_errors = program.exit_procedure or any(m.finalization for m in program.modules)
    return [
        variable
        for variable in sorted(variables, key=lambda each: each.name)
        if variable.storage is Storage.PLAIN
        and not (calls.may_read(variable) or calls.may_write(variable) or runs_on_after_errors)
    ]


def _assigned_first(statements: list[tree.Statement], seen: set[Variable]) -> set[Variable]:
    """What the opening statements store in before it is read. `seen` has been read already."""
    assigned: set[Variable] = set()
    for statement in statements:
        match statement:
            case tree.Assign(target=tree.VariableRef(variable=variable)):
                seen |= Footprints().of(statement).read - assigned
                assigned |= {variable} - seen
            case tree.If(branches=[branch]) if not assigned and statement is statements[-1]:
                seen |= Footprints().of(branch.condition).read
                ways = [
                    _assigned_first(body, set(seen)) for body in (branch.body, statement.otherwise)
                ]
                return ways[0] & ways[1]
            case _:
                break
    return assigned
