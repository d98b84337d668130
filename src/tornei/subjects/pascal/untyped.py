"""Finds the type behind an untyped parameter or pointer: as `--as` names it, or by its casts."""

import re
from collections.abc import Iterator

from tornei.analysis.call_graph import closure
from tornei.analysis.queries import all_parts_of
from tornei.errors import TorneiError
from tornei.ir import tree, types
from tornei.ir.symbols import TypeName, Variable
from tornei.program import Program
from tornei.program.values import is_sized_at_run_time
from tornei.semantics.library import standard_type

_ARRAY = re.compile(r"array\s*(?:\[\s*(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})\s*\])?\s*of\s+(.+)", re.I)
_STRING = re.compile(r"string(?:\s*\[\s*(\d{1,3})\s*\])?", re.I)
_BYTES = types.OpenArray(types.BYTE)


def is_untyped(type_: types.Type) -> bool:
    return isinstance(type_, types.Untyped) or (
        isinstance(type_, types.Pointer) and type_.target is None
    )


def type_named(text: str, program: Program) -> types.Type:
    """Return the type that `--as` spells: a name, a string, or an array of one of these."""
    text = text.strip()
    if array := _ARRAY.fullmatch(text):
        element = type_named(array[3], program)
        if array[1] is None:
            return types.OpenArray(element)
        if int(array[1]) <= int(array[2]):
            return types.Array(element, types.Integer(int(array[1]), int(array[2]), 4))
    if (string := _STRING.fullmatch(text)) and 0 < int(string[1] or 255) <= 255:
        return types.String(int(string[1] or 255))
    declared = (symbol for module in program.tree.modules[::-1] for symbol in module.block.declared)
    own = (s.type for s in declared if isinstance(s, TypeName) and s.name.lower() == text.lower())
    if found := next(own, None) or standard_type(text, program.dialect):
        return found
    advice = "name one, or write string[9], array[1..9] of Word or array of Word"
    raise TorneiError(f"--as has {text}, which is no type of {program.source.name}: {advice}")


def has_only_bytes(type_: types.Type) -> bool:
    """Tell whether a value's bytes mean the same to both sides, as those of a pointer do not."""
    kinds = types.Simple | types.Set | types.Array | types.OpenArray | types.Record
    parts = all_parts_of(type_)
    return all(isinstance(part, kinds) and part is not types.LONG_STRING for part in parts)


def holders_of(parameter: Variable, nodes: list[tree.Node]) -> set[Variable]:
    """Return a parameter, and the variables and parameters that it is handed on to."""
    handed: list[tuple[tree.Expression, Variable | None]] = []
    for node in nodes:
        if isinstance(node, tree.Call):
            handed += [(given, formal) for formal, given in tree.bound_arguments(node)]
        elif isinstance(node, tree.Assign):
            handed.append((node.value, tree.variable_of(node.target)))

    def takers(giver: Variable) -> Iterator[Variable]:
        return (taker for given, taker in handed if taker and _source(given) is giver)

    return closure([parameter], takers)


def names_a_file(variable: Variable, nodes: list[tree.Node]) -> bool:
    """Tell whether a string, or an expression that has it, may be given to Assign."""
    calls = (node for node in nodes if isinstance(node, tree.LibraryCall))
    names = [call.arguments[-1] for call in calls if call.name in ("Assign", "AssignFile")]
    used = {node.variable for node in tree.walk(*names) if isinstance(node, tree.VariableRef)}
    return bool(used) and not used.isdisjoint(holders_of(variable, nodes))


def _source(node: tree.Expression) -> Variable | None:
    """Return the variable that this is, points to, or is the address of."""
    while isinstance(node, tree.Target | tree.AddressOf):
        node = node.pointer if isinstance(node, tree.Target) else node.place
    return tree.variable_of(node)


def type_in_use(parameter: Variable, nodes: list[tree.Node]) -> types.Type:
    """Guess the type by the largest that the routine casts it to. Failing that, it is bytes."""
    holders = {held for held in holders_of(parameter, nodes) if is_untyped(held.type)}
    seen = list(_casts(holders, nodes))
    if routines := [type_ for type_ in seen if isinstance(type_, types.Signature)]:
        return routines[0]
    seen = list(filter(has_only_bytes, seen))
    if arrays := [type_ for type_ in seen if is_sized_at_run_time(type_)]:
        assert isinstance(arrays[0], types.Array)
        return types.OpenArray(arrays[0].element)
    is_walked = any(isinstance(node, tree.Stepped) for node in nodes)
    if len(set(seen)) != 1:
        return _BYTES
    return types.OpenArray(seen[0]) if is_walked and isinstance(seen[0], types.Ordinal) else seen[0]


def _casts(holders: set[Variable], nodes: list[tree.Node]) -> Iterator[types.Type]:
    for node in nodes:
        match node:
            case tree.Assign(target=tree.Overlay(place=place)) if _source(node.value) in holders:
                yield place.type  # As in `@F := P`.
            case tree.Overlay(place=place) | tree.Convert(operand=place) if (
                _source(place) in holders
            ):
                if isinstance(node.type, types.Pointer):
                    yield from filter(None, [node.type.target])
                elif not isinstance(place.type, types.Pointer) or isinstance(
                    node.type, types.Signature
                ):
                    yield node.type
