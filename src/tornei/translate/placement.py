"""Decides which Python module each symbol and type is placed in, and its name there."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from tornei.analysis import queries
from tornei.ir import tree, types
from tornei.ir.symbols import Constant, Mode, Routine, Symbol, TypeName, Variable
from tornei.translate import names
from tornei.translate.planning.plan import TranslationPlan

Named = Symbol | types.Type | types.Field


class Placement:
    def __init__(self, plan: TranslationPlan) -> None:
        self._plan = plan
        self.module: dict[Named, tree.Module] = {}
        self.name: dict[Named, str] = {}
        self.taken: dict[tree.Module, set[str]] = defaultdict(set)
        self.module_name: dict[tree.Module, str] = {}
        self.reserved: set[str] = set()  # Every Python name that a Pascal name may get.
        self._enumerations: dict[int, types.Enumeration] = {}
        self._members: dict[types.Record, set[str]] = {}
        self._member_names: dict[types.Type, dict[int, str]] = {}
        self.methods: list[tuple[types.Record, str]] = []  # Each `copy` and `assign` in use.
        self._claims = Counter[tuple[tree.Module, str]]()
        # What each unit's interface names of the others. It is filled in as they are written.
        self.interface_imports: dict[str, set[str]] = {}
        modules = plan.program.modules
        self._declared_in = {
            symbol.type: module
            for module in reversed(modules)
            for symbol in module.exported
            if isinstance(symbol, TypeName) and symbol.type.name == symbol.name
        }
        for module in sorted(modules, key=lambda module: not module.is_unit):
            wanted = names.variable_name(
                module.name if module.is_unit else Path(module.source.name).stem
            )
            wanted += "_" * (wanted in {*sys.stdlib_module_names, "tornei"})
            self.module_name[module] = names.unique(wanted, self.module_name.values())
        for module in modules:
            self.taken[module] |= {
                self.module_name[unit] for unit in modules if unit is not module and unit.is_unit
            }
            for symbol in symbols_in(module.block):
                self._place(symbol, module)
        if exit_procedure := plan.program.exit_procedure:
            self.claim(exit_procedure, "exit_proc", modules[0])
        self.reserved |= {*self.name.values(), *(self.module_name[m] for m in modules if m.is_unit)}
        self.reserved |= {names.variable_name(variable.name) for variable in plan.scopes.users}

    def class_of(self, type_: types.Type) -> types.Type:
        """Return the type whose class serves this one: for a subrange, its whole enumeration."""
        if isinstance(type_, types.Enumeration):
            return self._enumerations.setdefault(id(type_.members), type_)
        return type_

    def member_names(self, enumeration: types.Enumeration) -> dict[int, str]:
        kind = self.class_of(enumeration)
        if kind not in self._member_names:
            by_number = self._member_names[kind] = {}
            taken: set[str] = set()
            for number, name in enumeration.members.items():
                by_number[number] = names.unique(names.constant_name(name), taken)
                taken.add(by_number[number])
        return self._member_names[kind]

    def claim(self, thing: Named, wanted: str, module: tree.Module) -> None:
        name = names.unique(wanted, self.taken[module], tried=self._claims[module, wanted])
        self._claims[module, wanted] += 1
        self.module[thing], self.name[thing] = module, name
        self.taken[module].add(name)

    def is_global(self, variable: Variable) -> bool:
        outlives = variable in self._plan.shared or variable.mode is Mode.STATIC
        return outlives and not variable.owner and not variable.alias and not variable.library

    def _place(self, symbol: Symbol, module: tree.Module) -> None:
        match symbol:
            case Constant():
                self.claim(symbol, names.constant_name(symbol.name), module)
            case TypeName():
                self.place_type(symbol.type, symbol.name, module)
            case Variable():
                self.reserved.add(names.variable_name(symbol.name))
                self.place_type(symbol.type, symbol.name, module)
                if self.is_global(symbol):
                    fixed = symbol.mode is Mode.STATIC and symbol not in self._plan.scopes.written
                    render = names.constant_name if fixed else names.variable_name
                    self.claim(symbol, render(symbol.name), module)
            case Routine(owner=None, parent=None):
                self.claim(symbol, names.routine_name(symbol.name), module)
            case Routine():
                self.reserved.add(names.routine_name(symbol.name))

    def place_type(self, type_: types.Type, hint: str, module: tree.Module) -> None:
        """Place a type. An anonymous one is named after `hint`, the first thing of that type."""
        type_ = self.class_of(type_)
        module = self._declared_in.get(type_, module)
        if isinstance(type_, types.Record | types.Enumeration) and type_ not in self.name:
            self.claim(type_, names.class_name(type_.name or hint), module)
            if isinstance(type_, types.Record):
                self._place_members(type_, module)
        elif isinstance(type_, types.Sequence | types.Set | types.File) and type_.element:
            self.place_type(type_.element, f"{hint}_item", module)
            if isinstance(type_, types.Array):
                self.place_type(type_.index, f"{hint}_index", module)

    def _place_members(self, record: types.Record, module: tree.Module) -> None:
        parent = getattr(record, "parent", None)
        taken = self._members[record] = set(self._members[parent]) if parent else set()
        for field in queries.fields_of(record):
            if field not in self.name:
                self.name[field] = names.unique(names.routine_name(field.name), taken)
                taken.add(self.name[field])
                self.place_type(field.type, field.name, module)
        for key, method in getattr(record, "methods", {}).items():
            earlier = parent and parent.methods.get(key)
            if earlier and (method.virtual or not earlier.virtual):
                self.name.setdefault(method, self.name[earlier])
            else:  # Python would take a static method of the same name for an override.
                self.name[method] = names.unique(names.routine_name(method.name), taken)
            taken.add(self.name[method])


def symbols_in(block: tree.Block) -> Iterator[Symbol]:
    """Yield a block's symbols before those of its routines, so that they keep their names."""
    yield from block.declared
    for routine in block.routines:
        if routine.block:
            yield from routine.signature.parameters
            yield from symbols_in(routine.block)
