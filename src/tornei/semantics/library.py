"""Offers the standard units as scopes. A name costs nothing until a program uses it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from tornei.ir import folding, symbols, types
from tornei.ir.layouts import Layouts
from tornei.ir.scopes import Scope
from tornei.ir.symbols import Mode, Storage, Symbol, Variable
from tornei.ir.tree import Literal
from tornei.runtime import extended
from tornei.runtime.codepage import CodePage
from tornei.runtime.dialect import DIALECTS, Dialect
from tornei.runtime.library import UNIT_MODULES, Builtin, Unit, find_unit
from tornei.semantics import declarations, denoters, intrinsics, routines
from tornei.semantics.context import (
    Compilation,
    Context,
    LacksUses,
    LibraryRoutines,
    integer_type,
    real_type,
)
from tornei.syntax import parse_declarations
from tornei.syntax import tree as syntax
from tornei.syntax.source import Source, Span

ANY_INTEGER = replace(types.INT64)
ANY_REAL = replace(types.EXTENDED, name="a real")
_NOWHERE = Span(Source.from_text("", "<library>"), 0, 0)

_TURBO_TYPES: dict[str, types.Type] = {
    "Shortint": types.SHORTINT,
    "Byte": types.BYTE,
    "Word": types.WORD,
    "Longint": types.LONGINT,
    "Boolean": types.BOOLEAN,
    "ByteBool": types.BOOLEAN,
    "WordBool": types.Boolean(0, 1, 2, name="WordBool"),
    "LongBool": types.Boolean(0, 1, 4, name="LongBool"),
    "Char": types.CHAR,
    "Single": types.SINGLE,
    "Double": types.DOUBLE,
    "Extended": types.EXTENDED,
    "Comp": types.COMP,
    "OpenString": types.OPEN_STRING,
    "Pointer": types.POINTER,
    "PChar": types.PCHAR,
    "Text": types.TEXT,
    "file": types.File(None),
}
_FREE_PASCAL_TYPES: dict[str, types.Type] = {
    "Int8": types.SHORTINT,
    "UInt8": types.BYTE,
    "UInt16": types.WORD,
    "Int32": types.LONGINT,
    **dict.fromkeys(["Smallint", "Int16"], types.SMALLINT),
    **dict.fromkeys(["Cardinal", "LongWord", "DWord", "UInt32"], types.CARDINAL),
    **dict.fromkeys(["Int64", "SizeInt", "PtrInt", "NativeInt"], types.INT64),
    **dict.fromkeys(["QWord", "UInt64", "SizeUInt", "PtrUInt", "NativeUInt"], types.QWORD),
    **dict.fromkeys(["AnsiString", "UTF8String", "UnicodeString", "WideString"], types.LONG_STRING),
    **dict.fromkeys(["AnsiChar", "WideChar"], types.CHAR),
    "ShortString": types.SHORT_STRING,
    "Real48": types.REAL48,
    "ValReal": types.EXTENDED,
    "TDateTime": types.DOUBLE,
    "TextFile": types.TEXT,
    "CodePointer": types.POINTER,
    "PAnsiChar": types.PCHAR,
    "PByte": types.Pointer(types.BYTE, name="PByte"),
    "PWord": types.Pointer(types.WORD, name="PWord"),
    "PLongint": types.Pointer(types.LONGINT, name="PLongint"),
    "PInteger": types.Pointer(types.LONGINT, name="PInteger"),
    "PInt64": types.Pointer(types.INT64, name="PInt64"),
    "PBoolean": types.Pointer(types.BOOLEAN, name="PBoolean"),
    "PDouble": types.Pointer(types.DOUBLE, name="PDouble"),
}
_TYPE_NAMES = {
    name.lower(): symbols.TypeName(name, None, type_)
    for name, type_ in (_TURBO_TYPES | _FREE_PASCAL_TYPES).items()
}
_FREE_PASCAL_CONSTANTS = {
    "LineEnding": Literal(_NOWHERE, types.CHAR, "\n"),
    "sLineBreak": Literal(_NOWHERE, types.CHAR, "\n"),
    "DirectorySeparator": Literal(_NOWHERE, types.CHAR, "/"),
    "MaxSmallint": folding.integer(_NOWHERE, types.SMALLINT.high),
}
_FREE_PASCAL_INTRINSICS = ("SetLength", "Assert", "WriteStr", "AllocMem", "Unaligned")
_ONLY_FREE_PASCAL = {
    name.lower()
    for name in (*_FREE_PASCAL_TYPES, *_FREE_PASCAL_CONSTANTS, *_FREE_PASCAL_INTRINSICS)
}
_ONLY_STANDARD = {"get", "put", "page", "pack", "unpack"}
# In the library's headings these mean more than they do in a program.
_HEADING_TYPES = {
    "Int64": ANY_INTEGER,
    "Float": ANY_REAL,
    "PChar": types.Pointer(None, name="PChar"),
    "Anything": types.UNTYPED,
}


class UnitScope(Scope):
    """This scope offers a standard unit to one module of one program."""

    def __init__(self, ctx: Context, unit: Unit) -> None:
        super().__init__()
        self._ctx, self._unit = ctx, unit
        self._library = _library_context(unit, ctx.dialect.library)

    def own(self, key: str) -> Symbol | None:
        if (builtins := self._unit.routines.get(key)) and not builtins[0].hidden:
            return LibraryRoutines(builtins[0].name, None, builtins, self._library)
        if key in self._unit.variables:
            return self._variable(key)
        return self._library.scope.own(key)

    def own_names(self) -> Iterable[str]:
        yield from (first.name for first, *_ in self._unit.routines.values() if not first.hidden)
        yield from (
            variable.declaration.partition(":")[0] for variable in self._unit.variables.values()
        )
        yield from self._library.scope.own_names()

    def _variable(self, key: str) -> Variable:
        known, declared = self._ctx.compilation.library_variables, self._unit.variables[key]
        if declared.free_pascal:
            self._ctx.needs_free_pascal()
        if key not in known:
            (node,) = _parsed(f"var {declared.declaration};")
            assert isinstance(node, syntax.VariableDeclaration)
            type_ = denoters.denoted(self._library, node.type)
            known[key] = Variable(node.names[0].text, None, type_, Mode.LIBRARY, library=declared)
            known[key].storage = Storage.ELSEWHERE
        return known[key]


class StandardScope(Scope):
    """This scope offers the names that the compiler itself knows, and then those of System."""

    def __init__(self, ctx: Context, system: Scope | None) -> None:
        super().__init__()
        self._ctx, self._system = ctx, system
        for name, type_ in (("Integer", ctx.integer_type), ("Real", ctx.real_type)):
            self.symbols[name.lower()] = symbols.TypeName(name, None, type_)
        for name, value in (_constants(ctx) | _FREE_PASCAL_CONSTANTS).items():
            self.symbols[name.lower()] = symbols.Constant(name, None, value)

    def own(self, key: str) -> Symbol | None:
        ctx = self._ctx
        if key in _ONLY_FREE_PASCAL:
            ctx.needs_free_pascal()
        if key == "exitproc":
            whole = ctx.compilation
            whole.exit_procedure = whole.exit_procedure or Variable("ExitProc", None, types.POINTER)
            return whole.exit_procedure
        if key in _ONLY_STANDARD and not ctx.dialect.has_standard_files:
            return None
        if key == "string" and key not in ctx.dialect.free_words:
            return symbols.TypeName(key, None, ctx.string_type(_NOWHERE))
        found = self.symbols.get(key) or _TYPE_NAMES.get(key) or intrinsics.symbol(key)
        return found or (self._system.own(key) if self._system else None)

    def own_names(self) -> Iterable[str]:
        yield from super().own_names()
        yield from (type_name.name for type_name in _TYPE_NAMES.values())
        yield from (name for name in intrinsics.names() if name.lower() not in _ONLY_STANDARD)
        yield from self._system.own_names() if self._system else ()


def standard_type(name: str, dialect: Dialect) -> types.Type | None:
    """Return the built-in type of this name, if there is one."""
    built_in = {key: symbol.type for key, symbol in _TYPE_NAMES.items()}
    built_in |= {"integer": integer_type(dialect), "real": real_type(dialect)}
    return built_in.get(name.lower())


def _constants(ctx: Context) -> dict[str, Literal]:
    widest_real = types.EXTENDED if ctx.dialect.has_coprocessor else ctx.real_type
    return {
        "True": Literal(_NOWHERE, types.BOOLEAN, True),
        "False": Literal(_NOWHERE, types.BOOLEAN, False),
        "MaxInt": folding.integer(_NOWHERE, ctx.integer_type.high),
        "MaxLongint": folding.integer(_NOWHERE, types.LONGINT.high),
        "Pi": Literal(_NOWHERE, widest_real, extended.PI),
    }


def system_scope(ctx: Context) -> Scope:
    system = find_unit("system")
    assert system
    return StandardScope(ctx, UnitScope(ctx, system))


def routines_of(ctx: Context, unit_name: str, name: str) -> LibraryRoutines:
    unit = find_unit(unit_name)
    assert unit
    builtins = unit.routines[name.lower()]
    return LibraryRoutines(name, None, builtins, _library_context(unit, ctx.dialect.library))


def refuse_without_uses(name: syntax.Name) -> None:
    """Raise LacksUses if a standard unit has this name."""
    implicit = {unit for dialect in DIALECTS.values() for unit in dialect.implicit_units}
    for unit in map(find_unit, (key for key in UNIT_MODULES if key not in implicit)):
        if unit and unit.offers(name.key):
            advice = f"it is in the unit {unit.name}, so add `uses {unit.name};`"
            error = LacksUses(f"{name.text} is not declared; {advice}", name.span)
            error.unit = unit.name
            raise error


@cache
def signature(library: Context, builtin: Builtin) -> types.Signature:
    (heading,) = _parsed(builtin.heading.rstrip(";") + ";")
    assert isinstance(heading, syntax.Heading)
    made = routines.signature(library, heading.parameters or [], heading.result)
    for parameter in made.parameters:
        parameter.span = None
    return made


@cache
def _library_context(unit: Unit, library: str) -> Context:
    """Check a standard unit's own declarations, once for all programs."""
    dialect = DIALECTS[library]
    whole = Compilation(dialect, False, CodePage(), Layouts(dialect), {})
    ctx = Context(whole, dialect, None, None, Scope())
    special = Scope(StandardScope(ctx, None))
    special.symbols = {
        name.lower(): symbols.TypeName(name, None, type_) for name, type_ in _HEADING_TYPES.items()
    }
    ctx.scope.outer = special
    if unit.declarations:
        declarations.declare(ctx, _parsed(unit.declarations))
    return ctx


_parsed = cache(parse_declarations)
