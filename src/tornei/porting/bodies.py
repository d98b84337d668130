"""Makes the body of a routine for which a function stands in.

It is a call of a built-in that is made for it. So the analyses see what it reads and writes, and
every command runs it without knowing of it.
"""

from collections.abc import Callable
from functools import partial

from tornei.analysis.queries import holds_pointers
from tornei.ir import tree, types
from tornei.ir.symbols import Label, Mode, Routine, Variable
from tornei.porting.calls import Held, StandIn
from tornei.porting.conventions import home_of
from tornei.program.values import is_a_file
from tornei.runtime.host import Host
from tornei.runtime.library import Builtin
from tornei.runtime.memory import Value
from tornei.syntax.source import Span


def body_of(
    routine: Routine, stand_in: StandIn, program: tree.Program, prepare: Callable[[Host], None]
) -> list[tree.Statement]:
    def invoke(host: Host, held: Held) -> None:
        prepare(host)
        stand_in(host, held)

    call = _call(routine, stand_in.variables, invoke, program)
    labels = [landing.label for landing in tree.landings(home_of(routine, program).block.body)]
    return [tree.Evaluate(call.span, call), _ending(call.span, stand_in, labels)]


def _call(
    routine: Routine,
    variables: dict[str, Variable],
    stand_in: Callable[[Host, Held], None],
    program: tree.Program,
) -> tree.LibraryCall:
    """Make the call of a built-in that takes these variables, and stores in those that it may.

    A simple variable comes back as a result. An array or a record is changed in place, but of an
    open array a built-in gets a copy, so that goes back through its address.
    """
    assert routine.span
    places = {label: _named(routine.span, variable) for label, variable in variables.items()}
    changed = [label for label, variable in variables.items() if _may_change(variable)]
    returned = [label for label in changed if not _is_a_list(variables[label].type)]
    opened = [label for label in changed if isinstance(variables[label].type, types.OpenArray)]

    def built_in(host: Host, *arguments: Value) -> Value:
        held = dict(zip(variables, arguments, strict=False))
        stand_in(host, held)
        for label, address in zip(opened, arguments[len(variables) :], strict=False):
            layout = program.layouts[variables[label].type.element]  # type: ignore[attr-defined]
            address.write(b"".join(map(layout.pack, held[label])))
        results = [held[label] for label in returned]
        return results[0] if len(results) == 1 else results

    arguments = [_update(place) if label in returned else place for label, place in places.items()]
    arguments += [tree.AddressOf(routine.span, types.POINTER, places[label]) for label in opened]
    modes = [Mode.VAR if label in changed else Mode.CONST for label in variables]
    modes += [Mode.VAR] * len(opened)
    if any(holds_pointers(variable.type) for variable in variables.values()):
        # The analyses take a built-in that is given a pointer to write anywhere on the heap.
        arguments.append(tree.Literal(routine.span, types.POINTER, None))
        modes.append(Mode.VALUE)
    formals = [
        Variable("", None, given.type, mode) for given, mode in zip(arguments, modes, strict=True)
    ]
    builtin = Builtin("", "", built_in, needs_host=True)
    signature = types.Signature(formals, None)
    return tree.LibraryCall(routine.span, types.NOTHING, builtin, "", signature, arguments)


def _ending(span: Span, stand_in: StandIn, landings: list[Label]) -> tree.Case:
    """Make the statement that passes on an exception, or goes to the label that it names."""
    builtin = Builtin("", "", partial(stand_in.ending, landings), needs_host=False)
    signature = types.Signature([], types.LONGINT)
    numbers = (tree.Literal(span, types.LONGINT, at + 1) for at in range(len(landings)))
    arms = [
        tree.Arm(span, [tree.Interval(span, number, None)], [tree.Escape(span, label)])
        for number, label in zip(numbers, landings, strict=True)
    ]
    return tree.Case(
        span, tree.LibraryCall(span, types.LONGINT, builtin, "", signature, []), arms, []
    )


def _named(span: Span, variable: Variable) -> tree.Expression:
    return tree.VariableRef(span, variable.type, variable)


def _may_change(variable: Variable) -> bool:
    return variable.mode not in (Mode.VALUE, Mode.CONST)


def _is_a_list(type_: types.Type) -> bool:
    return isinstance(type_, types.Array | types.OpenArray | types.Record) or is_a_file(type_)


def _update(place: tree.Expression) -> tree.Expression:
    span, type_ = place.span, place.type
    return tree.Update(span, type_, place, tree.Current(span, type_), tree.Incoming(span, type_))
