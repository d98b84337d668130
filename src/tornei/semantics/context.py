"""Holds what the checker knows at one place in a program."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from tornei.ir import types
from tornei.ir.layouts import Layouts
from tornei.ir.scopes import Scope
from tornei.ir.symbols import Refused, Routine, Symbol, Variable
from tornei.ir.tree import VariableRef
from tornei.runtime.codepage import CodePage
from tornei.runtime.dialect import Dialect
from tornei.runtime.library import Builtin
from tornei.syntax.source import CompileError, Span
from tornei.syntax.switches import SwitchHistory


class NeedsFreePascal(Exception):
    """The source has something that only Free Pascal compiles, so checking must start again."""

    def __init__(self, mode: str | None = None) -> None:
        self.mode = mode


class LacksUses(CompileError):
    """A name is not declared, but a standard unit has it."""

    unit = ""

    @property
    def remark(self) -> str:
        """What to tell the user if a dialect that needs no `uses` takes the program."""
        place, name = f"{self.span.source.name}:{self.line}", self.span.text
        advice = f"later compilers need `uses {self.unit};`"
        return f"{place}: {name} needs no unit in Turbo Pascal 3, as which this runs; {advice}."


class ConstantOutOfRange(CompileError):
    """A constant does not fit where it stands. Only some dialects refuse that."""


class Feature(Enum):
    """A feature that costs time is compiled in only if the program can observe it."""

    HEAP_COUNT = auto()  # New, GetMem, Dispose and FreeMem keep MemAvail up to date.
    SIX_BYTE_REALS = auto()  # A Real48 is rounded to its six bytes when it is stored or compared.


class NeedsFeature(Exception):
    """The program turns out to need a feature, so checking must start again with it."""

    def __init__(self, feature: Feature) -> None:
        self.feature = feature


@dataclass
class Compilation:
    """This holds what all the modules of a program share."""

    dialect: Dialect
    may_switch: bool  # To Free Pascal, or to one of its modes.
    code_page: CodePage
    layouts: Layouts
    replacements: Mapping[str, object]  # For constants, by lower-case name.
    features: frozenset[Feature] = frozenset()
    replaced: set[str] = field(default_factory=set)
    routines: list[Routine] = field(default_factory=list)
    objects: list[types.Object] = field(default_factory=list)
    global_cells: int = 0
    has_labels: bool = False
    mutes_errors: bool = False
    handles_errors: bool = False
    library_variables: dict[str, Variable] = field(default_factory=dict)
    exit_procedure: Variable | None = None


@dataclass(eq=False)
class Context:
    compilation: Compilation
    dialect: Dialect  # As this module's {$mode} refines it.
    mode: str | None
    switches: SwitchHistory | None  # None in the library.
    scope: Scope
    declared: list[Symbol] = field(default_factory=list)
    routine: Routine | None = None
    in_loop: bool = False
    in_handler: bool = False
    refused: dict[str, Refused] | None = None  # What a unit does without. None in a program.
    ignored_switches: str = ""  # Switches that do not apply here.

    def within(self, scope: Scope) -> Context:
        return replace(self, scope=scope)

    def switch(self, letter: str, span: Span, *, default: bool = False) -> bool:
        if not self.switches or letter in self.ignored_switches + self.dialect.ignored_switches:
            return default
        return bool(
            self.switches.at(span).get(letter, default or letter in self.dialect.switches_on)
        )

    def size_switch(self, letter: str, span: Span) -> int:
        """Return the bytes that `{$A2}` or `{$Z1}` has set, or 0 for the dialect's default."""
        return self.switches.at(span).get(f"{letter} bytes", 0) if self.switches else 0

    def checks_in_out(self, span: Span) -> bool:
        checked = self.switch("I", span, default=True)
        self.compilation.mutes_errors |= not checked
        return checked

    def has_coprocessor(self, span: Span) -> bool:
        return self.dialect.has_coprocessor or self.switch("N", span)

    def computes_in_extended(self, span: Span) -> bool:
        """Tell whether every operation on reals is in Extended, as under Turbo Pascal's {$N+}."""
        return not self.dialect.has_coprocessor and self.switch("N", span)

    def string_type(self, span: Span) -> types.String:
        long = self.switch("H", span, default=self.dialect.long_strings)
        return types.LONG_STRING if long and self.dialect.has_extensions else types.SHORT_STRING

    def address_type(self, *, signed: bool = False) -> types.Integer:
        """Return the integer type that is as wide as a pointer."""
        if self.dialect.pointer_size == 4:
            return types.LONGINT if signed else types.CARDINAL
        return types.INT64 if signed else types.QWORD

    @property
    def integer_type(self) -> types.Integer:
        return integer_type(self.dialect)

    @property
    def real_type(self) -> types.Real:
        return real_type(self.dialect)

    def host_type(self, type_: types.Ordinal) -> types.Ordinal:
        """Return the type that this is a subrange of."""
        if isinstance(type_, types.Enumeration):
            return replace(type_, low=min(type_.members), high=max(type_.members), limits=None)
        hosts = {types.Char: types.CHAR, types.Boolean: types.BOOLEAN}
        return hosts.get(type(type_), self.integer_type)

    def needs_free_pascal(self, mode: str | None = None) -> None:
        """Note something that Turbo Pascal would refuse. With a chosen dialect we just run it."""
        is_news = not self.dialect.has_extensions or (mode and not self.mode)
        if self.compilation.may_switch and self.switches and is_news:
            raise NeedsFreePascal(mode)

    def has(self, feature: Feature) -> bool:
        return feature in self.compilation.features

    def needs(self, feature: Feature) -> None:
        if not self.has(feature):
            raise NeedsFeature(feature)

    def note_use_of_bytes(self, type_: types.Type) -> None:
        """Note that values of a type go through their bytes, which must leave them as they were."""
        if types.holds(type_, types.REAL48):
            self.needs(Feature.SIX_BYTE_REALS)

    def define(self, symbol: Symbol) -> None:
        key = symbol.name.lower()
        if (earlier := self.scope.symbols.get(key)) and earlier.span and symbol.span:
            message = f"{symbol.name} is already declared, at line {earlier.span.line}"
            raise CompileError(message, symbol.span)
        self.scope.symbols[key] = symbol

    def hidden_variable(self, name: str, type_: types.Type, span: Span) -> VariableRef:
        """Make a variable of this block that the program cannot name."""
        self.declared.append(variable := Variable(name, span, type_, owner=self.routine))
        return VariableRef(span, type_, variable)

    def declare(self, symbol: Symbol) -> None:
        self.define(symbol)
        self.declared.append(symbol)


_WIDE_INTEGER = replace(types.LONGINT, name="Integer")


def integer_type(dialect: Dialect) -> types.Integer:
    return types.SMALLINT if dialect.integer_size == 2 else _WIDE_INTEGER


def real_type(dialect: Dialect) -> types.Real:
    return types.REAL48 if dialect.real_format == "real48" else types.DOUBLE_REAL


@types.model
class LibraryRoutines(Symbol):
    builtins: list[Builtin]
    unit: Context  # Where the types in their headings are found.
