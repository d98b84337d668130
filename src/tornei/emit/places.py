"""Emits every load from a place and every store in one.

A place is a plain variable, or else a key in a container: a list, or a view that acts as one.
Indexing does the checking that it can. A list refuses an index that is too high, nil refuses any,
and so does the emptied list of a disposed variable; `emit.failures` words what they raise.
"""

from __future__ import annotations

import ast
from contextlib import nullcontext
from dataclasses import dataclass, replace

from tornei.emit import (
    calls,
    checks,
    deferred_reads,
    expressions,
    hoisting,
    neighbours,
    numbers,
    references,
    sequences,
    strings,
    variables,
    variants,
)
from tornei.emit.writer import Code, Emitted, Writer
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Storage, Variable
from tornei.ir.tree import Expression
from tornei.ir.types import is_aggregate
from tornei.runtime.memory import padding
from tornei.runtime.memory.aggregates import Struct

# Python would count an index that is too low from the end, so we make it one that is too high.
_BEYOND_ANY_ARRAY = 1 << 29
_FEW_FIELDS = 8  # Storing these one by one is quicker than a slice.


@dataclass(eq=False, repr=False)
class Pinned(tree.Place):
    """This place's container and key are evaluated already, so it can be used twice."""

    container: ast.expr
    key: ast.expr
    original: Expression


def load(out: Writer, place: Expression) -> ast.expr:
    match place:
        case tree.VariableRef(variable=variable) if deferred_reads.may_hold_error(out, variable):
            return deferred_reads.load(out, variable)
        case tree.VariableRef(variable=variable) if _is_a_name(variable):
            return out.name(variable)
        case Emitted():
            return place.code
        case tree.Character() if not neighbours.may_stray(out, place):
            return strings.character(out, place)
        case tree.Target() | tree.Overlay() if is_aggregate(place.type):
            return valid(out, pointer_to(out, place))
    return variants.load(out, place) or subscript(out, place, *container_and_key(out, place))


def _is_a_name(variable: Variable) -> bool:
    return variable.storage is Storage.PLAIN or isinstance(variable.type, types.OpenArray)


def subscript(out: Writer, place: Expression, container: ast.expr, key: ast.expr) -> ast.expr:
    blamed = place.original if isinstance(place, Pinned) else place
    return out.py_at(blamed, "container[key]", container=container, key=key)


def pointer_to(out: Writer, place: tree.Target | tree.Overlay) -> ast.expr:
    if isinstance(place, tree.Target):
        return expressions.plain(out, place.pointer)
    at = (references.address_of_whole if place.alone else references.address)(out, place.place)
    return out.py("typed(at, layout)", at=at, layout=out.layout(place.type))


def valid(out: Writer, pointer: ast.expr) -> ast.expr:
    first, again = out.once(pointer)
    return out.py("first or invalid(again)", first=first, again=again)


def _whole(out: Writer, aggregate: Expression) -> ast.expr:
    """Emit an array or a record that is about to be indexed. The indexing checks its pointer."""
    if isinstance(aggregate, tree.Target) and is_aggregate(aggregate.type):
        return pointer_to(out, aggregate)
    return expressions.plain(out, aggregate)


def container_and_key(out: Writer, place: Expression) -> tuple[ast.expr, ast.expr]:
    match place:
        case Pinned():
            return place.container, place.key
        case tree.VariableRef(variable=variable) if variable.storage is Storage.ELSEWHERE:
            return out.name(variable), out.name(variable, "_key")
        case tree.VariableRef(variable=variable):
            return out.name(variable), out.py("0")
        case _ if neighbours.may_stray(out, place):
            return neighbours.container_and_key(out, place)
        case tree.FieldRef():
            record = hoisting.row(out, place) or _whole(out, place.record)
            return record, out.py("slot", slot=place.field.slot)
        case tree.Element():
            array = hoisting.row(out, place) or _whole(out, place.array)
            return array, _key(out, place, array)
        case tree.Target() | tree.Overlay():
            return _pointed_at(out, place)
    return expressions.plain(out, place), out.py("0")  # What we do not run.


def _pointed_at(out: Writer, place: tree.Target | tree.Overlay) -> tuple[ast.expr, ast.expr]:
    match place:
        case tree.Target(pointer=tree.Convert(operand=tree.LibraryCall(name="MemoryAt") as at)):
            if place.type is types.BYTE and out.optimize and not out.instruments.items:
                return calls.memory_byte(out, at)
    return pointer_to(out, place), out.py("0")


def index_bounds(array: types.Type) -> types.Bounds | None:
    return array.index.bounds if isinstance(array, types.Array) else None


def _key(out: Writer, element: tree.Element, array: ast.expr) -> ast.expr:
    index = out.guarded.get(element) or expressions.number(out, element.index)
    bounds, possible = index_bounds(element.array.type), element.index.bounds
    assert possible
    low, first = bounds[0] if bounds else 0, first_key(out, element.array)
    # Bounds may rest on a check that is made later in the statement, or on a pointer being sound.
    sure = bounds and types.within(possible, bounds) and not isinstance(element.array, tree.Target)
    if bounds and not sure and variables.is_sparse(out, tree.variable_of(element.array)):
        index = _tested(out, element, index, bounds)
    elif not sure or isinstance(index, ast.Name):
        if possible[0] < low and element not in out.guarded:
            fine, again = numbers.at_least(out, index, low)
            template = "again if fine else far"
            index = out.py(template, fine=fine, again=again, far=low + _BEYOND_ANY_ARRAY)
        else:
            index, again = out.once(index)
        out.subscripts[out.line_of(element)] = [array, first, again]
    if not isinstance(first, ast.Constant):
        return out.py("index + first", index=index, first=first)
    return shifted(out, index, low)


def shifted(out: Writer, index: ast.expr, low: int) -> ast.expr:
    """Turn an index into a key, for the list of an array whose first index is `low`."""
    shift = padding(low) - low
    return out.py("index + shift", index=index, shift=shift) if shift else index


def _tested(out: Writer, element: tree.Element, index: ast.expr, bounds: types.Bounds) -> ast.expr:
    """Emit an index with an explicit test, for a container that would accept any key."""
    assert element.index.bounds
    (index, again), (low, high) = out.once(index), bounds
    return out.py_at(
        element,
        "again if inside else fail(bad_index(name, again, low, high))",
        inside=numbers.is_within(out, index, again, element.index.bounds, bounds),
        name=element.array.span.text,
        again=again,
        low=low,
        high=high,
    )


def first_key(out: Writer, array: Expression) -> ast.expr:
    """Emit the key at which the elements start in the list of an array."""
    if isinstance(array, tree.VariableRef) and isinstance(array.type, types.OpenArray):
        return out.name(array.variable, "_key")
    bounds = index_bounds(array.type)
    return out.py("first", first=padding(bounds[0]) if bounds else 0)


def last_index(out: Writer, array: Expression, low: int) -> ast.expr:
    """Emit an array's real last index. Behind a pointer it may differ from what the type says."""
    elements = expressions.plain(out, array)
    first = out.py("1") if strings.is_held_as_list(out, array) else first_key(out, array)
    return out.py("len(elements) - (first - last)", elements=elements, first=first, last=low - 1)


# Storing


def store(out: Writer, place: Expression, value: ast.expr, by: tree.Node | None = None) -> Code:
    """Emit a store. `by` is the node that a probe is told of, if it watches this store."""
    by = by if by and _is_watched(out, place) else None
    steps: list[ast.expr] = []
    if isinstance(place, tree.Character) and neighbours.may_stray(out, place):
        return _store_simple(out, place, value, None)
    if isinstance(place, tree.Character) or by:
        place = pinned(out, place, steps)
    if isinstance(place, tree.Character):
        storing = store(out, place.string, strings.with_character(out, place, value), by)
    elif is_aggregate(place.type):
        storing = _copy(out, place, value, by)
    else:
        storing = variants.store(out, place, value) or _store_simple(out, place, value, by)
    return out.evaluated(steps) + storing


def _store_simple(out: Writer, place: Expression, value: ast.expr, by: tree.Node | None) -> Code:
    target: ast.expr
    if isinstance(place, tree.VariableRef) and _is_a_name(place.variable):
        target, container, key = out.rebound(place.variable), out.py("None"), out.py("None")
    else:
        container, key = container_and_key(out, place)
        target = subscript(out, place, container, key)
    if by:
        template = "store(site, container, key, value)"
        value = out.py(template, site=out.site(by), container=container, key=key, value=value)
    if out.instruments.items and (variable := tree.variable_of(place)) and variable.library:
        value = out.py("untracked(value)", value=value)  # The library computes with it.
    return checks.assignment(out, target, value)


def _is_watched(out: Writer, place: Expression) -> bool:
    instruments = out.instruments
    if instruments.stores or not instruments.tracked:
        return instruments.stores
    root = tree.root_of(place.original if isinstance(place, Pinned) else place)
    if not isinstance(root, tree.VariableRef):
        return True
    return root.variable in instruments.tracked or root.variable.mode in (Mode.VAR, Mode.WITH)


def _copy(out: Writer, place: Expression, value: ast.expr, by: tree.Node | None) -> Code:
    target, fields = load(out, place), _simple_fields(out, place.type)
    if not fields:
        layout = out.layout(place.type)
        copying = out.code(
            "layout.assign(target, value)", layout=layout, target=target, value=value
        )
    elif fields > _FEW_FIELDS:
        copying = out.code("target[:] = value", target=target, value=value)
    else:
        steps: list[ast.expr] = []
        target = out.named_value(target, steps)
        targets = ", ".join(f"target[{slot}]" for slot in range(fields))
        copying = out.evaluated(steps) + out.code(
            f"[{targets}] = value", target=target, value=value
        )
    if by:
        copying += out.code("store(site, target, None, target)", site=out.site(by), target=target)
    return copying


def _simple_fields(out: Writer, type_: types.Type) -> int:
    """Count the fields of a record if they are all simple, and otherwise return 0.

    Behind a pointer an array may have any length, and an object may be a descendant.
    """
    layout = out.layouts[type_]
    if not isinstance(layout, Struct) or isinstance(type_, types.Object):
        return 0
    return len(layout.parts) if layout.flat else 0


def stored_in_passing(out: Writer, place: Expression, value: ast.expr) -> list[ast.expr]:
    """Emit a store as a list of expressions, for where no statement can stand."""
    steps: list[ast.expr] = []
    kept = out.kept(value, steps)
    return [*steps, *map(sequences.as_step, store(out, place, kept))]


def pinned(
    out: Writer, place: Expression, steps: list[ast.expr], *, is_stable: bool = False
) -> Expression:
    """Evaluate a place's parts in `steps`, and return a place that can be used again and again.

    With `is_stable`, no variable changes before its last use.
    """
    if isinstance(place, tree.VariableRef | Pinned | Emitted):
        return place
    if isinstance(place, tree.Character):
        string = pinned(out, place.string, steps)
        return replace(place, string=string, index=fixed(out, place.index, steps))
    if is_aggregate(place.type):
        return Emitted(place.span, place.type, out.kept(load(out, place), steps))
    keep = out.named_value if is_stable else out.kept
    # A row that was hoisted in vain would fail only at the store, after the value's effects.
    with nullcontext() if is_stable else hoisting.outside(out, 0):
        container, key = (keep(part, steps) for part in container_and_key(out, place))
    return Pinned(place.span, place.type, container, key, place, bounds=place.bounds)


def fixed(out: Writer, value: Expression, steps: list[ast.expr]) -> Expression:
    """Evaluate a value in `steps`, and return a node that stands for the result."""
    if isinstance(value, Emitted):
        return value
    kept = out.kept(expressions.plain(out, value), steps)
    return Emitted(value.span, value.type, kept, bounds=value.bounds)


def released(out: Writer, place: Expression, steps: list[ast.expr]) -> Code:
    """Drop the reference to a pinned dynamic array, or SetLength would think it shared."""
    match place, steps:
        case tree.Element(array=array), [ast.NamedExpr(target=holder), *_]:
            if isinstance(array.type, types.DynamicArray):
                return out.code("holder = None", holder=holder)
    return []
