"""Walks calls of the program's own routines, and of the library's."""

from __future__ import annotations

from functools import partial

from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Routine, Variable
from tornei.runtime.library import do_nothing
from tornei.symbolic.model.machine import Junction
from tornei.symbolic.model.values import Unmodelled, Value, number
from tornei.symbolic.walkers.pascal import blocks, expressions, statements
from tornei.symbolic.walkers.pascal.walk import PascalWalk, Place
from tornei.symbolic.walkers.python import calls as python
from tornei.symbolic.walkers.python.helpers import UNSEEN


def call(walk: PascalWalk, node: tree.Call) -> Value:
    if not isinstance(node.callee, tree.RoutineRef) or node.virtual or node.constructs:
        raise Unmodelled("calls a procedural value, a constructor or a virtual method")
    routine, places = node.callee.routine, {}
    if node.instance and routine.instance:
        places[routine.instance] = expressions.place(walk, node.instance)
    for parameter, argument in tree.bound_arguments(node):
        if isinstance(parameter.type, types.Untyped) or (parameter.type is types.OPEN_STRING):
            raise Unmodelled(f"passes {parameter.name}, which is untyped or an OpenString")
        is_shared = parameter.is_reference or parameter.is_its_own_box
        places[parameter] = (
            expressions.place(walk, argument)
            if is_shared
            else walk.new_place(expressions.value(walk, argument))
        )
        if error := places[parameter].error:
            walk.machine.leave_open(walk.machine[error], expressions.MAY_BE_OUTSIDE)
    return invoke(walk, routine, places)


def invoke(walk: PascalWalk, routine: Routine, arguments: dict[Variable, Place]) -> Value:
    """Walk a routine's body. An array or a record that it takes by value is copied now."""
    if not routine.block:
        raise Unmodelled(f"calls {routine.name}, which has no body in Pascal")
    places = {
        parameter: walk.new_place(given.load()) if parameter.mode is Mode.VALUE else given
        for parameter, given in arguments.items()
    }
    own = [variable for variable in routine.block.variables if variable.mode is not Mode.STATIC]
    for variable in [*own, *filter(None, [routine.result])]:
        place = walk.new_place(first_value(walk, variable))
        places[variable] = walk.holding_errors(place) if variable.may_hold_error else place
    outer = walk.exit, walk.labels, {variable: walk.places.get(variable) for variable in places}
    walk.places.update(places)
    walk.exit, walk.labels = Junction(), {}
    try:
        body = partial(statements.block, walk, routine.block.body)
        walk.recursion.call(routine, partial(walk.machine.meeting, walk.exit, body))
        result = places[routine.result].load() if routine.result else None
    finally:
        walk.exit, walk.labels, hidden = outer
        walk.places.update({variable: place for variable, place in hidden.items() if place})
    walk.release(
        place
        for variable, place in places.items()
        if arguments.get(variable) is not place
        or not (variable.is_reference or variable.is_its_own_box)
    )
    return result


def first_value(walk: PascalWalk, variable: Variable) -> Value:
    return (
        expressions.value(walk, variable.initial) if variable.initial else walk.blank(variable.type)
    )


def library_call(walk: PascalWalk, node: tree.LibraryCall) -> Value:
    if not node.builtin.pure:
        return _effect(walk, node)
    arguments, updates = [], []
    for argument in node.arguments:
        if isinstance(argument, tree.Update):
            updates.append((target := expressions.place(walk, argument.target), argument))
            arguments += [target.load()] if argument.given else []
        elif isinstance(argument.type, types.Simple):
            arguments.append(expressions.value(walk, argument))
        else:
            raise Unmodelled(f"uses {node.name}")
    returned = python.call(walk.library, node.builtin.function, arguments)
    has_value = node.type is not types.NOTHING
    results = returned if has_value + len(updates) > 1 else [returned]
    for (target, update), walk.incoming in zip(updates, results[has_value:], strict=False):
        target.store(expressions.value(walk, update.received))
    return results[0]


def _effect(walk: PascalWalk, node: tree.LibraryCall) -> Value:
    """Follow the few routines with effects that homework and plain units use."""
    match node.name, node.arguments:
        case "Halt", codes if walk.halt:
            walk.machine.jump(walk.halt, number(expressions.value(walk, codes[0])) if codes else 0)
        case "FillChar", [tree.AddressOf(place=whole), count, filler]:
            return blocks.fill(walk, whole, count, filler)
        case "Move", [tree.AddressOf(place=source), tree.AddressOf(place=target), count]:
            return blocks.move(walk, source, target, count)
        case _ if node.pause:
            return "\r"
        case name, arguments if name in UNSEEN or node.builtin.function is do_nothing:
            for argument in arguments:
                expressions.value(walk, argument)
            return None
    raise Unmodelled(f"uses {node.name}")
