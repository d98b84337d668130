"""Takes a program and its units from source to the finished typed tree."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import PureWindowsPath
from typing import Protocol

from tornei import analysis
from tornei.errors import TorneiError, suggestion
from tornei.ir import symbols, tree
from tornei.ir.layouts import Layouts
from tornei.ir.scopes import Scope
from tornei.runtime.codepage import code_page_for
from tornei.runtime.dialect import DIALECTS, FPC, Dialect
from tornei.runtime.library import UNIT_MODULES, find_unit
from tornei.runtime.limits import building_trees
from tornei.semantics import declarations, library, refusals, standard, statements, unsupported
from tornei.semantics.choosing import dialect_of_mode, in_best_dialect
from tornei.semantics.context import Compilation, Context, Feature, NeedsFeature, NeedsFreePascal
from tornei.syntax import Lexicon, parse
from tornei.syntax import tree as syntax
from tornei.syntax.directives import OtherMode
from tornei.syntax.source import CompileError, Source, Span, Unsupported


class FindSource(Protocol):
    def __call__(self, names: list[str], wanted_at: Span, *, deep: bool = True) -> Source | None:
        """Return the first of these files that exists. Only a `deep` search goes into folders."""


class UnknownConstant(TorneiError):
    """A value was set for a constant that the program does not have."""


def check(
    source: Source,
    find: FindSource,
    dialect: str | None,
    constants: Mapping[str, object],
    *,
    closed: bool = False,
    optimize: bool = True,
    neighbours: bool = False,
    mode: str | None = None,
    others: Sequence[Source] = (),
    revise: Callable[[tree.Program], None] | None = None,
) -> tree.Program:
    """Check and analyse a program.

    With no `dialect`, `choosing` finds one. `mode` is for the modules that name none. `others`
    are more programs that share its units, for a translation of them all. `revise` may change the
    tree before it is analysed. The other options are those of `analysis.mark`.
    """
    page = code_page_for(source.encoding, source.text)
    replacements = {name.lower(): value for name, value in constants.items()}
    parsed = cache(partial(_parsed, find))  # Several attempts may read a text in the same way.

    def attempt(chosen: Dialect, follows_source: bool) -> tree.Program:
        may_switch, features = not dialect or chosen.has_extensions, frozenset[Feature]()
        common_mode = mode
        while True:
            whole = Compilation(chosen, may_switch, page, Layouts(chosen), replacements, features)
            try:
                checker = _Checker(whole, find, parsed, common_mode, is_guessing=not dialect)
                program = checker.program([*others, source])
                _require_replaced(program, constants, whole.replaced)
                return program
            except NeedsFreePascal as need:
                if not follows_source:
                    raise
                chosen, common_mode = FPC, need.mode or common_mode
            except OtherMode as named:
                if not (may_switch and follows_source):
                    raise
                chosen, may_switch = dialect_of_mode(named), False
            except NeedsFeature as need:
                features |= {need.feature}

    with building_trees():
        program = attempt(DIALECTS[dialect], True) if dialect else in_best_dialect(source, attempt)
        if revise:
            revise(program)
        analysis.mark(program, closed=closed, optimize=optimize, neighbours=neighbours)
    return program


def _require_replaced(program: tree.Program, wanted: Iterable[str], replaced: set[str]) -> None:
    declared = [symbol for module in program.modules for symbol in module.block.declared]
    names = [symbol.name for symbol in declared if isinstance(symbol, symbols.Constant)]
    for name in wanted:
        if name.lower() not in replaced:
            advice, where = suggestion(name, names), program.main.source.name
            raise UnknownConstant(f"{where} has no constant {name} to set{advice}")


@dataclass
class _Unit:
    """This module's interface is checked, but its implementation may not be yet."""

    node: syntax.Module
    ctx: Context
    module: tree.Module
    exports: Scope = field(default_factory=Scope)


class _Checker:
    def __init__(
        self,
        compilation: Compilation,
        find: FindSource,
        parsed: Callable[[Source, Lexicon], tuple[syntax.Module, list[str]]],
        mode: str | None,
        *,
        is_guessing: bool,
    ) -> None:
        self._is_guessing, self._parsed = is_guessing, parsed
        self._compilation, self._find, self._mode = compilation, find, mode
        self._units: dict[str, _Unit | None] = {}  # None while its interface is being checked.
        self._unfinished: deque[_Unit] = deque()

    def program(self, sources: list[Source]) -> tree.Program:
        *_, main = roots = [*map(self._interface, sources)]
        # Two units may use each other from their implementations, so interfaces come first.
        while self._unfinished:
            self._implementation(self._unfinished.popleft())
        whole = self._compilation
        seen: set[tree.Module] = set()
        return tree.Program(
            [module for root in roots for module in _in_order_of_initialisation(root.module, seen)],
            whole.routines,
            whole.objects,
            main.ctx.dialect,
            whole.code_page,
            whole.layouts,
            list(whole.library_variables.values()),
            whole.exit_procedure,
            whole.global_cells,
            whole.mutes_errors,
            handles_errors=whole.handles_errors,
            mode=self._mode,
        )

    def _interface(self, source: Source) -> _Unit:
        dialect = self._compilation.dialect
        node, included_units = self._parsed(source, _lexicon(dialect))
        if self._is_guessing and not node.is_unit and node.mode in ("delphi", "objfpc"):
            self._mode = node.mode  # A project has one mode, which only its program may name.
        mode = node.mode or self._mode
        ctx = Context(self._compilation, dialect.in_mode(mode), mode, node.switches, Scope())
        ctx.refused = {} if node.is_unit else None
        if self._is_guessing and _is_from_delphi(source, node):
            ctx.needs_free_pascal("delphi")
        if node.free_pascal_only:
            ctx.needs_free_pascal()
        name = node.name.text if node.name else ""
        block = tree.Block(node.block.span, ctx.declared, [])
        module = tree.Module(
            node.span, name, node.is_unit, source, [], [], block, [], node.comments
        )
        module.files = [file.text for file in node.files]
        unit = _Unit(node, ctx, module)
        # The names of the units come last, so that any declaration may hide one.
        ctx.scope.outer = names = Scope()
        names.symbols[name.lower()] = symbols.UnitName(name, None, ctx.scope)
        ctx.scope.imports.append(system := library.system_scope(ctx))
        names.symbols["system"] = symbols.UnitName("System", None, system)
        implicit = *dialect.implicit_units, *included_units
        self._use(unit, [syntax.Name(node.span, name) for name in implicit])
        self._use(unit, node.uses)
        declarations.declare(ctx, node.interface)
        unit.exports.symbols = dict(ctx.scope.symbols)
        module.exported = _exported(unit.exports)
        self._unfinished.append(unit)
        if node.is_unit:
            self._units[name.lower()] = unit
        return unit

    def _implementation(self, unit: _Unit) -> None:
        ctx, node, module = unit.ctx, unit.node, unit.module
        self._use(unit, node.private_uses)
        standard.predeclare_files(ctx, node)
        declarations.declare(ctx, node.block.declarations)
        declarations.require_bodies(ctx)
        module.block.body = standard.bindings(ctx, node) + statements.body(ctx, node.block.body)
        standard.check_landings(ctx, module.block.body)
        module.finalization = statements.body(ctx, node.finalization)

    def _use(self, user: _Unit, names: list[syntax.Name]) -> None:
        scope = user.ctx.scope
        assert scope.outer
        for name in names:
            if name.key != "system":
                scope.imports.append(exports := self._exports_if_run(user, name))
                for key in (name.key, unsupported.without_namespace(name).key):
                    scope.outer.symbols[key] = symbols.UnitName(name.text, None, exports)

    def _exports_if_run(self, user: _Unit, name: syntax.Name) -> Scope:
        """Let a unit do without a library that tornei lacks, until it names something of it."""
        try:
            return self._exports(user, unsupported.without_namespace(name))
        except Unsupported as error:
            if error.span is not name.span or not refusals.may_wait(user.ctx, error):
                raise
            del self._units[unsupported.without_namespace(name).key]
            refusals.do_without(user.ctx, name, error.message)
            return Scope()

    def _exports(self, user: _Unit, name: syntax.Name) -> Scope:
        if standard := find_unit(name.key):
            if standard.free_pascal:
                user.ctx.needs_free_pascal()
            return library.UnitScope(user.ctx, standard)
        may_be_empty = name.key in unsupported.EMPTY_UNITS
        if may_be_empty and not self._find(_file_names(name), name.span, deep=False):
            user.ctx.needs_free_pascal()
            refusals.do_without(user.ctx, name, f"tornei does not run the unit {name.text}")
            return Scope()
        if name.key not in self._units:
            self._units[name.key] = None
            self._units[name.key] = self._interface(self._unit_source(name))
        if not (unit := self._units[name.key]):
            message = f"{name.text} comes to use itself: move one `uses` under `implementation`"
            raise CompileError(message, name.span)
        if not unit.module.is_unit:
            raise CompileError(f"{unit.module.source.name} is a program, not a unit", name.span)
        user.module.uses.append(unit.module)
        return unit.exports

    def _unit_source(self, name: syntax.Name) -> Source:
        if source := self._find(_file_names(name), name.span):
            return source
        unsupported.refuse_unit(name)
        advice = suggestion(name.text, UNIT_MODULES) or "; --units DIR names one more folder"
        message = f"there is no unit {name.text}: {name.text}.pas is not beside the program{advice}"
        raise CompileError(message, name.span)


def _parsed(find: FindSource, source: Source, lexicon: Lexicon) -> tuple[syntax.Module, list[str]]:
    """Parse a module, and name the standard units that stand in for files that it includes."""
    units = []

    def included(name: str, span: Span) -> Source:
        if unit := dict(lexicon.own_includes).get(PureWindowsPath(name).name.lower()):
            units.append(unit)
            return Source.from_text("", name)
        if found := find([name, f"{name}.pas", f"{name}.inc", f"{name}.pp"], span):
            return found
        message = f"there is no file {name} to include, in the folders that may be read"
        raise CompileError(message, span)

    return parse(source, lexicon, included), units


def _is_from_delphi(source: Source, node: syntax.Module) -> bool:
    names = filter(None, [node.name, *node.uses, *node.private_uses])
    return source.name.lower().endswith(".dpr") or any("." in name.text for name in names)


def _lexicon(dialect: Dialect) -> Lexicon:
    return Lexicon(
        dialect.defines,
        dialect.free_words,
        dialect.has_standard_tokens,
        dialect.modes,
        dialect.passed_words,
        dialect.own_includes,
        dialect.has_sized_text,
    )


def _file_names(unit: syntax.Name) -> list[str]:
    """Return the names that a unit's file may have. DOS kept only eight letters."""
    return [f"{unit.text}.pas", f"{unit.text}.pp", f"{unit.text[:8]}.pas"]


def _exported(exports: Scope) -> list[symbols.Symbol]:
    return [
        member
        for symbol in exports.symbols.values()
        for member in (symbol.routines if isinstance(symbol, symbols.Overloads) else [symbol])
    ]


def _in_order_of_initialisation(module: tree.Module, seen: set[tree.Module]) -> list[tree.Module]:
    if module in seen:
        return []
    seen.add(module)
    return [*(m for used in module.uses for m in _in_order_of_initialisation(used, seen)), module]
