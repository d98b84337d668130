"""Puts a port's functions in place of the Pascal routines of the same names.

The body of each routine becomes one call of a built-in that is made for it. So the analyses see
what it reads and writes, and every command runs it without knowing of it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Set
from copy import deepcopy
from functools import partial
from os import PathLike
from pathlib import Path
from types import ModuleType
from weakref import WeakSet

from tornei.errors import TorneiError
from tornei.inputs.plan import Data
from tornei.ir import tree, types
from tornei.ir.symbols import Label, Mode, Routine, TypeName, Variable
from tornei.porting import footprints
from tornei.porting.calls import RESULT, Convention, StandIn
from tornei.porting.conventions import CannotCross, convention_of, globals_by_label, home_of
from tornei.porting.exchange import Exchange, has_pointers
from tornei.porting.sharing import SharedGlobal, shared_global
from tornei.program import Program
from tornei.program.loading import Port
from tornei.program.values import name_key
from tornei.runtime.host import Host
from tornei.runtime.library import Builtin
from tornei.runtime.memory import Value
from tornei.subjects.python import classes, importing
from tornei.subjects.python.functions import Function
from tornei.syntax.source import Span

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
                f"{name} has no function with the name of a routine of {program.source.name}."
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
        exchange, globals_ = Exchange(program), globals_by_label(program.modules)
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
            call = _call(routine, variables, self._restarting(stand_in), exchange)
            landings = tree.landings(home_of(routine, program).block.body)
            ending = _ending(call.span, stand_in, [landing.label for landing in landings])
            routine.block.body = [tree.Evaluate(call.span, call), ending]
        self._caches += [exchange, *twins.values()]

    def _restarting(self, stand_in: StandIn) -> Callable[[Host, dict[str, Value]], None]:
        """Give each run the port as it was when it was imported."""

        def call(host: Host, held: dict[str, Value]) -> None:
            if host not in self._latest_host:
                self._latest_host = WeakSet([host])
                for (namespace, name), value in self._first_values:
                    namespace[name] = _copy(value)
                for holder in self._holders:
                    if not classes.needs_arguments(type(holder)):
                        holder.__init__()
                for kept in self._caches:
                    kept.forget()
            stand_in(host, held)

        return call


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
        for routine in (routine for routine in unit.block.routines if not routine.owner):
            if function := functions.pop(importing.key_of_next(routine.name, seen), None):
                yield routine, function


def _methods(
    program: Program, module: ModuleType, shown: str, taken: Set[str]
) -> dict[str, Function]:
    """Return the methods of one new object, if the port keeps a unit's state in a class."""
    routines = (routine for routine in program.tree.routines if not routine.owner)
    declared = (symbol for unit in program.tree.modules for symbol in unit.block.declared)
    records = {name_key(symbol.name) for symbol in declared if isinstance(symbol, TypeName)}
    members = {name: own for name, own in vars(module).items() if name_key(name) not in records}
    names = classes.methods_by_key(members, {name_key(own.name) for own in routines} - taken)
    if not names:
        return {}
    holder = classes.new_instance(getattr(module, next(iter(names.values())).partition(".")[0]))
    return {
        key: Function(getattr(holder, name.partition(".")[2]), f"{shown}:{name}", None)
        for key, name in names.items()
    }


def _call(
    routine: Routine,
    variables: dict[str, Variable],
    stand_in: Callable[[Host, dict[str, Value]], None],
    exchange: Exchange,
) -> tree.LibraryCall:
    """Make the call of a built-in that takes these variables, and stores in those that it may.

    A simple variable comes back as a result. An array or a record is changed in place, but of an
    open array a built-in gets a copy, so that goes back through its address.
    """
    assert routine.span
    places = {label: _named(routine.span, variable) for label, variable in variables.items()}
    changed = [label for label, variable in variables.items() if _may_change(variable)]
    returned = [label for label in changed if not _is_a_list(variables[label].type)]
    opened = [label for label in changed if isinstance(variables[label].type, types.OpenArray)]

    def built_in(host: Host, *arguments: Value) -> Value:
        held = dict(zip(variables, arguments, strict=False))
        stand_in(host, held)
        for label, address in zip(opened, arguments[len(variables) :], strict=False):
            layout = exchange.tree.layouts[variables[label].type.element]  # type: ignore[attr-defined]
            address.write(b"".join(map(layout.pack, held[label])))
        results = [held[label] for label in returned]
        return results[0] if len(results) == 1 else results

    arguments = [_update(place) if label in returned else place for label, place in places.items()]
    arguments += [tree.AddressOf(routine.span, types.POINTER, places[label]) for label in opened]
    modes = [Mode.VAR if label in changed else Mode.CONST for label in variables]
    modes += [Mode.VAR] * len(opened)
    if any(has_pointers(variable.type) for variable in variables.values()):
        # The analyses take a built-in that is given a pointer to write anywhere on the heap.
        arguments.append(tree.Literal(routine.span, types.POINTER, None))
        modes.append(Mode.VALUE)
    formals = [
        Variable("", None, given.type, mode) for given, mode in zip(arguments, modes, strict=True)
    ]
    builtin = Builtin("", "", built_in, needs_host=True)
    signature = types.Signature(formals, None)
    return tree.LibraryCall(routine.span, types.NOTHING, builtin, "", signature, arguments)


def _ending(span: Span, stand_in: StandIn, landings: list[Label]) -> tree.Case:
    """Make the statement that passes on an exception, or goes to the label that it names."""
    builtin = Builtin("", "", partial(stand_in.ending, landings), needs_host=False)
    signature = types.Signature([], types.LONGINT)
    numbers = (tree.Literal(span, types.LONGINT, at + 1) for at in range(len(landings)))
    arms = [
        tree.Arm(span, [tree.Interval(span, number, None)], [tree.Escape(span, label)])
        for number, label in zip(numbers, landings, strict=True)
    ]
    return tree.Case(
        span, tree.LibraryCall(span, types.LONGINT, builtin, "", signature, []), arms, []
    )


def _named(span: Span, variable: Variable) -> tree.Expression:
    return tree.VariableRef(span, variable.type, variable)


def _may_change(variable: Variable) -> bool:
    return variable.mode not in (Mode.VALUE, Mode.CONST)


def _is_a_list(type_: types.Type) -> bool:
    return isinstance(type_, types.Array | types.OpenArray | types.Record | types.Text)


def _update(place: tree.Expression) -> tree.Expression:
    span, type_ = place.span, place.type
    return tree.Update(span, type_, place, tree.Current(span, type_), tree.Incoming(span, type_))
