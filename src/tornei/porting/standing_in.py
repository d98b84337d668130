"""Puts a port's functions in place of the Pascal routines of the same names."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from copy import deepcopy
from os import PathLike
from pathlib import Path
from types import ModuleType
from weakref import WeakSet

from tornei.errors import TorneiError
from tornei.inputs.plan import Data
from tornei.ir import tree
from tornei.ir.symbols import Routine, TypeName
from tornei.porting import footprints
from tornei.porting.bodies import body_of
from tornei.porting.calls import RESULT, Convention, StandIn
from tornei.porting.conventions import CannotCross, convention_of, globals_by_label
from tornei.porting.exchange import Exchange
from tornei.porting.sharing import SharedGlobal, shared_global
from tornei.program import Program
from tornei.program.loading import Port
from tornei.program.values import name_key
from tornei.runtime.host import Host
from tornei.subjects.python import classes, importing
from tornei.subjects.python.functions import Function

_NAMES_SHOWN = 8


class StandIns:
    """This is the revision that a Program applies to each check of its source."""

    def __init__(self, program: Program, ports: list[Port]) -> None:
        self.remarks: list[str] = []
        self.files = [Path(port) for port in ports if isinstance(port, str | PathLike)]
        # Only a module that we imported ourselves can be put back as it was, for a new run.
        self.can_restart = len(self.files) == len(ports)
        self._conventions: dict[int, Convention] = {}  # By the routine's place in the program.
        self._first_values: list[tuple[footprints.Global, Data]] = []
        self._hints: dict[tuple[int, str], Data] = {}
        self._latest_host: WeakSet[Host] = WeakSet()
        self._holders: list[Data] = []  # The objects in which ports keep a unit's state.
        self._caches: list[SharedGlobal | Exchange] = []
        for port in ports:
            self._add(program, port)

    def _add(self, program: Program, port: Port) -> None:
        if isinstance(port, Mapping):
            for name, given in port.items():
                function = Function(given, *importing.names_of(given))
                self._pair(program, program.find_routine(name), function)
            return
        module = port if isinstance(port, ModuleType) else importing.module_at(Path(port))
        name = module.__name__ if isinstance(port, ModuleType) else Path(port).name
        paired = []
        namesakes = list(_namesakes(program, module, name))
        self._holders += [own.holder for _, own in namesakes if own.holder is not None][:1]
        for routine, function in namesakes:
            if footprints.is_unfinished(function.function):
                self.remarks.append(f"{routine.name} stays in Pascal: some of it is untranslated.")
                continue
            try:
                self._pair(program, routine, function)
                paired.append(routine.name)
            except CannotCross as obstacle:
                self.remarks.append(f"{routine.name} stays in Pascal: {obstacle}.")
        if not namesakes:
            raise TorneiError(
                f"{name} has no function with the name of a routine of {program.source.name}"
            )
        if paired:
            more = f" and {len(paired) - _NAMES_SHOWN} more" * (len(paired) > _NAMES_SHOWN)
            self.remarks.append(f"{name} stands in for {', '.join(paired[:_NAMES_SHOWN])}{more}.")

    def _pair(self, program: Program, routine: Routine, function: Function) -> None:
        convention = convention_of(program, routine, function)
        self._conventions[program.tree.routines.index(routine)] = convention
        for found in convention.shared.values():  # A run changes the values that suggest them.
            self._hints.setdefault((id(found.namespace), found.name), found.hint)
        known = {(id(found.namespace), found.name) for found, _ in self._first_values}
        known |= {(id(found.namespace), found.name) for found in convention.shared.values()}
        for found in footprints.globals_of(function.function) if self.can_restart else ():
            if (id(found.namespace), found.name) not in known and found.module:
                self._first_values.append((found, _copy(found.namespace[found.name])))

    def __call__(self, program: tree.Program) -> None:
        spaces = (convention.function.namespace for convention in self._conventions.values())
        kinds = (own for space in spaces for own in space.values() if isinstance(own, type))
        exchange, globals_ = Exchange(program, kinds), globals_by_label(program.modules)
        twins: dict[tuple[str, int], SharedGlobal] = {}
        for at, convention in self._conventions.items():
            routine, shared = program.routines[at], {}
            for label, place in convention.shared.items():
                hint = self._hints[id(place.namespace), place.name]
                new = shared_global(place, globals_[label].type, hint, exchange)
                shared[label] = twins.setdefault((label, id(place.namespace)), new)
            variables = {
                parameter.name: parameter
                for parameter in routine.signature.parameters
                if parameter.name not in convention.withheld
            }
            variables |= {RESULT: routine.result} if routine.result else {}
            variables |= {label: globals_[label] for label in shared}
            stand_in = StandIn(convention, variables, shared, exchange)
            assert routine.block
            routine.block.body = body_of(routine, stand_in, program, self._restart)
        self._caches += [exchange, *twins.values()]

    def _restart(self, host: Host) -> None:
        """Give each run the port as it was when it was imported."""
        if host in self._latest_host:
            return
        self._latest_host = WeakSet([host])
        for (namespace, name), value in self._first_values:
            namespace[name] = _copy(value)
        for holder in self._holders:
            if not classes.needs_arguments(type(holder)):
                holder.__init__()
        for kept in self._caches:
            kept.forget()


def _copy(value: Data) -> Data:
    try:
        return deepcopy(value)
    except TypeError:  # An open file or a lock cannot be copied, and is kept.
        return value


def _namesakes(
    program: Program, module: ModuleType, shown: str
) -> Iterator[tuple[Routine, Function]]:
    """Pair functions with routines. Of several of a name, the port's own unit's comes first."""
    own = name_key(Path(shown).stem)
    units = sorted(program.tree.modules, key=lambda unit: name_key(unit.name) == own)
    names = importing.functions_by_key(module)
    functions = {key: importing.function_in(module, names[key], shown, shown) for key in names}
    functions |= _methods(program, module, shown, names.keys())
    for unit in reversed(units):
        seen: Counter[str] = Counter()
        for routine in _plain_routines(unit):
            if function := functions.pop(importing.key_of_next(routine.name, seen), None):
                yield routine, function


def _plain_routines(unit: tree.Module) -> list[Routine]:
    return [routine for routine in unit.block.routines if not routine.owner]


def _methods(
    program: Program, module: ModuleType, shown: str, taken: Set[str]
) -> dict[str, Function]:
    """Return the methods of one new object, if the port keeps a unit's state in a class."""
    declared = (symbol for unit in program.tree.modules for symbol in unit.block.declared)
    records = {name_key(symbol.name) for symbol in declared if isinstance(symbol, TypeName)}
    members = {name: own for name, own in vars(module).items() if name_key(name) not in records}
    keys = ({name_key(own.name) for own in _plain_routines(unit)} for unit in program.tree.modules)
    names = max((classes.methods_by_key(members, wanted - taken) for wanted in keys), key=len)
    if not names:
        return {}
    holder = classes.new_instance(getattr(module, next(iter(names.values())).partition(".")[0]))
    return {
        key: Function(getattr(holder, name.partition(".")[2]), f"{shown}:{name}", None)
        for key, name in names.items()
    }
