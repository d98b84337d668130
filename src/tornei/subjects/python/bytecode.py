"""Reads what a piece of Python names, stores and tests for identity from its bytecode.

Unlike source, bytecode is there for every function, even one that was typed at a prompt.
"""

import dis
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from inspect import unwrap
from itertools import pairwise
from pathlib import Path
from types import CodeType
from typing import NamedTuple

_LOADS_OF_GLOBALS = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")
_LOADS_OF_ATTRIBUTES = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "IMPORT_FROM")
_LOADS_OF_CONSTANTS = ("LOAD_CONST", "LOAD_SMALL_INT")
_COMMON_LITERALS = ("None", "True", "False", "-1", "''")
_BARE_EXCEPT = ["PUSH_EXC_INFO", "POP_TOP"]
_NO_EFFECT = ("EXTENDED_ARG", "PRECALL", "PUSH_NULL", "NOP", "NOT_TAKEN")


class IdentityTest(NamedTuple):
    """An `is` whose right side is no constant. It may be a name, or an attribute of one."""

    place: str
    name: str = ""
    attribute: str = ""


@dataclass
class CodeFacts:
    """What a code object and those inside it do. Each name maps to its first `file:line`."""

    codes: set[CodeType] = field(default_factory=set)
    globals: dict[str, str] = field(default_factory=dict)
    attributes: dict[str, str] = field(default_factory=dict)
    imports: dict[tuple[str, int], str] = field(default_factory=dict)  # By name and level.
    stored_globals: dict[str, str] = field(default_factory=dict)
    stored_attributes: dict[str, str] = field(default_factory=dict)
    stored_cells: dict[str, str] = field(default_factory=dict)
    identity_tests: list[IdentityTest] = field(default_factory=list)
    fresh_objects: set[str] = field(default_factory=set)  # Names that are given `object()`.
    variables: set[str] = field(default_factory=set)  # Names that are given anything else.
    constants: list[object] = field(default_factory=list)
    operations: set[str] = field(default_factory=set)
    has_bare_except: bool = False

    @property
    def catches(self) -> bool:
        return "PUSH_EXC_INFO" in self.operations


@lru_cache(maxsize=512)
def facts_of(code: CodeType, file: str) -> CodeFacts:
    """Read a code object. Those of two files can be equal, so the file is in the cache's key."""
    facts = CodeFacts()
    for inner in _nested(code):
        facts.codes.add(inner)
        facts.variables.update(inner.co_varnames[: inner.co_argcount + inner.co_kwonlyargcount])
        _read(inner, Path(file).name, facts)
    return facts


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType) and constant.co_name != "__annotate__":
            yield from _nested(constant)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    for step in dis.get_instructions(code):
        # Python 3.15 loads a few literals as it does `any` and `all`.
        if step.opname == "LOAD_COMMON_CONSTANT" and step.argrepr in _COMMON_LITERALS:
            yield step._replace(opname="LOAD_CONST")
        elif step.opname not in _NO_EFFECT or step.is_jump_target:
            yield step


def _read(code: CodeType, file: str, facts: CodeFacts) -> None:
    block: list[dis.Instruction] = []  # The basic block so far.
    for step in _instructions(code):
        block = [] if step.is_jump_target else block
        line = step.positions and step.positions.lineno
        _note(step, block, f"{file}:{line or code.co_firstlineno}", facts)
        block.append(step)


def _note(step: dis.Instruction, block: list[dis.Instruction], at: str, facts: CodeFacts) -> None:
    operation, name = step.opname, step.argval
    facts.operations.add(operation)
    facts.has_bare_except |= [*(last.opname for last in block[-1:]), operation] == _BARE_EXCEPT
    if operation in (*_LOADS_OF_CONSTANTS, "RETURN_CONST") and not isinstance(name, CodeType):
        facts.constants += [name.start, name.stop, name.step] if type(name) is slice else [name]
    elif operation in _LOADS_OF_GLOBALS:
        facts.globals.setdefault(name, at)
    elif operation in _LOADS_OF_ATTRIBUTES:
        facts.attributes.setdefault(name, at)
    elif operation == "IMPORT_NAME":
        facts.imports.setdefault((name, block[-2].argval), at)
    elif operation in ("STORE_ATTR", "DELETE_ATTR"):
        facts.stored_attributes.setdefault(name, at)
    elif operation == "IS_OP" and (test := _identity_test(block, at)):
        facts.identity_tests.append(test)
    elif operation.startswith(("STORE_", "DELETE_")) and name:
        _note_store(step, block, at, facts)


def _note_store(
    step: dis.Instruction, block: list[dis.Instruction], place: str, facts: CodeFacts
) -> None:
    names = step.argval if isinstance(step.argval, tuple) else (step.argval,)
    made = [(earlier.opname, earlier.argval) for earlier in block[-2:]]
    is_fresh = made in [[(load, "object"), ("CALL", 0)] for load in _LOADS_OF_GLOBALS]
    (facts.fresh_objects if is_fresh and len(names) == 1 else facts.variables).update(names)
    if step.opname.endswith("_GLOBAL"):
        facts.stored_globals.setdefault(names[0], place)
    elif step.opname.endswith("_DEREF"):
        facts.stored_cells.setdefault(names[0], place)


def _identity_test(block: list[dis.Instruction], place: str) -> IdentityTest | None:
    """Describe the `is` after this block, or return None if its right side can be no item."""
    if not block or not block[-1].opname.startswith("LOAD_"):
        return IdentityTest(place)
    last = block[-1]
    if last.opname == "LOAD_COMMON_CONSTANT":  # The compiler asks whether `any` is still `any`.
        return None
    if last.opname in _LOADS_OF_CONSTANTS:
        return None if type(last.argval) in (type(None), bool, type(...)) else IdentityTest(place)
    if last.opname != "LOAD_ATTR":
        name = last.argval[-1] if isinstance(last.argval, tuple) else last.argval
        return IdentityTest(place, name)
    if len(block) > 1 and block[-2].opname in (*_LOADS_OF_GLOBALS, "LOAD_DEREF"):
        return IdentityTest(place, block[-2].argval, last.argval)
    return IdentityTest(place)


def ways_to_return(function: object) -> set[bool]:
    """Return True for a way out of a function that has no value, and False for one that has."""
    code = getattr(unwrap(function), "__code__", None) if callable(function) else None
    gives_none = set()
    steps = list(_instructions(code)) if isinstance(code, CodeType) else []
    returns = {step.offset for step in steps if step.opname == "RETURN_VALUE"}
    for before, step in pairwise(steps):
        if step.opname == "RETURN_CONST":
            gives_none.add(step.argval is None)
        elif (step.argval if step.opname == "JUMP_FORWARD" else step.offset) in returns:
            gives_none.add(before.opname == "LOAD_CONST" and before.argval is None)
    return gives_none
