"""What a piece of Python names, stores and tests for identity, read from its bytecode.

Bytecode is there for every function, even one typed at a prompt.
"""

import dis
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

_LOADS_OF_GLOBALS = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")
_LOADS_OF_ATTRIBUTES = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "IMPORT_FROM")
_NO_EFFECT = ("EXTENDED_ARG", "PRECALL", "PUSH_NULL", "NOP")


class Identity(NamedTuple):
    """An `is` whose right side is no constant: a name, perhaps with an attribute, or neither."""

    place: str
    name: str = ""
    attribute: str = ""


@dataclass
class Facts:
    """Of a code object and all those inside it. Each name maps to its first place, as file:line."""

    codes: set[CodeType] = field(default_factory=set)
    globals: dict[str, str] = field(default_factory=dict)
    attributes: dict[str, str] = field(default_factory=dict)
    imports: dict[tuple[str, int], str] = field(default_factory=dict)  # The name and the level.
    stored_globals: dict[str, str] = field(default_factory=dict)
    stored_attributes: dict[str, str] = field(default_factory=dict)
    stored_cells: dict[str, str] = field(default_factory=dict)
    identities: list[Identity] = field(default_factory=list)
    fresh_objects: set[str] = field(default_factory=set)  # Names that are given `object()`.
    variables: set[str] = field(default_factory=set)  # Names that are given anything else.
    constants: list[Any] = field(default_factory=list)
    catches: bool = False


@lru_cache(maxsize=512)
def facts_of(code: CodeType, file: str) -> Facts:
    """Code objects from two files can be equal, so the file is part of the key."""
    facts = Facts()
    for each in _nested(code):
        facts.codes.add(each)
        facts.constants += [value for value in each.co_consts if not isinstance(value, CodeType)]
        facts.variables.update(each.co_varnames[: each.co_argcount + each.co_kwonlyargcount])
        _read(each, Path(file).name, facts)
    return facts


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _read(code: CodeType, file: str, facts: Facts) -> None:
    straight: list[dis.Instruction] = []  # Those since the last place that a jump can reach.
    for step in dis.get_instructions(code):
        if step.is_jump_target:
            straight = []
        if step.opname not in _NO_EFFECT:
            line = step.positions and step.positions.lineno
            _note(step, straight, f"{file}:{line or code.co_firstlineno}", facts)
            straight.append(step)


def _note(step: dis.Instruction, before: list[dis.Instruction], place: str, facts: Facts) -> None:
    operation, name = step.opname, step.argval
    if operation in _LOADS_OF_GLOBALS:
        facts.globals.setdefault(name, place)
    elif operation in _LOADS_OF_ATTRIBUTES:
        facts.attributes.setdefault(name, place)
    elif operation == "IMPORT_NAME":
        facts.imports.setdefault((name, before[-2].argval), place)
    elif operation in ("STORE_ATTR", "DELETE_ATTR"):
        facts.stored_attributes.setdefault(name, place)
    elif operation == "IS_OP" and (identity := _identity(before, place)):
        facts.identities.append(identity)
    elif operation == "PUSH_EXC_INFO":
        facts.catches = True
    elif operation.startswith(("STORE_", "DELETE_")) and name:
        _note_store(step, before, place, facts)


def _note_store(
    step: dis.Instruction, before: list[dis.Instruction], place: str, facts: Facts
) -> None:
    names = step.argval if isinstance(step.argval, tuple) else (step.argval,)
    made = [(each.opname, each.argval) for each in before[-2:]]
    is_fresh = made[1:] == [("CALL", 0)] and made[0] in [(op, "object") for op in _LOADS_OF_GLOBALS]
    (facts.fresh_objects if is_fresh and len(names) == 1 else facts.variables).update(names)
    if step.opname.endswith("_GLOBAL"):
        facts.stored_globals.setdefault(names[0], place)
    elif step.opname.endswith("_DEREF"):
        facts.stored_cells.setdefault(names[0], place)


def _identity(before: list[dis.Instruction], place: str) -> Identity | None:
    """A Boolean is never unknown, so `is True` is as harmless as `is None`."""
    if not before or not before[-1].opname.startswith("LOAD_"):
        return Identity(place)
    last = before[-1]
    if last.opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
        return None if type(last.argval) in (type(None), bool, type(...)) else Identity(place)
    if last.opname != "LOAD_ATTR":
        return Identity(place, last.argval[-1] if isinstance(last.argval, tuple) else last.argval)
    if len(before) > 1 and before[-2].opname in (*_LOADS_OF_GLOBALS, "LOAD_DEREF"):
        return Identity(place, before[-2].argval, last.argval)
    return Identity(place)
