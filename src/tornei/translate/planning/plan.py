"""Decides where each variable lives, and makes the other choices that hold for a whole program."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from tornei.analysis import accesses, queries
from tornei.analysis.call_graph import Caller, closure, has_cycle
from tornei.analysis.liveness import Liveness
from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Variable
from tornei.ir.tree import Conversion, Expression
from tornei.translate.planning.long_strings import LongStrings
from tornei.translate.planning.ownership import Ownership
from tornei.translate.planning.passing import ParameterPassing, halts
from tornei.translate.planning.scopes import PythonScope, PythonScopes
from tornei.translate.planning.short_strings import HelperCall

_DECIMALS_THAT_A_FLOAT_SERVES = 9
_SENSITIVE = {"Trunc", "Round", "Int", "Frac", "Floor", "Ceil"}


class TranslationPlan:
    def __init__(self, program: tree.Program, *, plain_floats: bool = False) -> None:
        self.program, self.plain_floats = program, plain_floats
        self.scopes = scopes = PythonScopes(program)
        self.passing = ParameterPassing(program, scopes)
        self._exported = {v for m in program.modules for v in m.exported if isinstance(v, Variable)}
        self._pointed_at = self._types_pointed_at()
        self._held = {scope: {*_held_in(scope)} for scope in scopes.all}
        self._aliasing_calls = self._find_aliasing_calls()
        self._while_aliased = cache(self._routines_while_aliased)
        self.ownership = Ownership(scopes)
        self.liveness = self._liveness()
        uses = {module: module.uses for module in program.modules}
        # Then the order of Python's imports is not that of Pascal's initialisations.
        self.has_circular_units = has_cycle(uses) and not program.main.is_unit
        self.shared = {variable for variable in scopes.users if not self._is_private(variable)}
        self.shared |= scopes.in_initial_values | self._exported
        self.long_strings = LongStrings(program, scopes, self.passing, self.shared)
        self.may_halt = any(map(halts, scopes.nodes))
        self.doing_io = scopes.reaching(_does_io)
        programs = [module for module in program.modules if not module.is_unit]
        has_all_callers = len(closure(programs, uses.__getitem__)) == len(uses)
        self.is_ascii = has_all_callers and not any(map(_may_leave_ascii, scopes.nodes))
        self.is_precise = not plain_floats and (
            any(map(_shows_all_digits, scopes.nodes))
            or any(map(_depends_on_last_digit, scopes.nodes))
            or any(is_precise(part) for v in scopes.users for part in queries.all_parts_of(v.type))
        )

    def is_extended(self, type_: types.Type) -> bool:
        """Tell whether values of this type are computed in 80 bits, and not as plain floats."""
        return self.is_precise and is_precise(type_)

    def is_replaced(self, scope: PythonScope, place: Expression) -> bool:
        """Tell whether an array or a record can be rebound, as nothing holds its old object."""
        variable = tree.variable_of(place)
        if isinstance(place, tree.Target | tree.Overlay) or isinstance(place.type, types.Object):
            return False
        if variable and variable.mode in (Mode.VAR, Mode.WITH):
            return False
        if any(queries.may_hold(place.type, held) for held in self._pointed_at | self._held[scope]):
            return False
        root = tree.variable_of(tree.root_of(place))
        is_own = root and root.mode not in (Mode.VAR, Mode.WITH) and root.owner is scope.routine
        return bool(is_own) or scope.routine not in self._while_aliased(place.type)

    def _liveness(self) -> dict[PythonScope, Liveness]:
        """Analyse each scope, and again if a parameter that was left out proves to be live."""
        found = {scope: self._liveness_of(scope) for scope in self.scopes.all}
        needed = {
            parameter
            for routine, scope in self.scopes.of_routine.items()
            for parameter in filter(self.passing.is_left_out, routine.signature.parameters)
            if found[scope].at_entry(parameter)
        }
        self.passing.kept |= needed
        return self._liveness() if needed else found

    def _liveness_of(self, scope: PythonScope) -> Liveness:
        def overwrites(target: Expression) -> bool:
            if types.is_aggregate(target.type):
                return self.is_replaced(scope, target)
            return tree.variable_of(target) not in self.passing.boxed

        outputs = self.passing.outputs(scope.routine)
        return Liveness(self.program, scope.body, outputs, overwrites, self.passing.is_left_out)

    def _types_pointed_at(self) -> set[types.Type]:
        """Return the types whose addresses are taken, other than just for a library call."""
        nodes = self.scopes.nodes
        brief = {a for n in nodes if isinstance(n, tree.LibraryCall) for a in n.arguments}
        places = [n.place for n in nodes if isinstance(n, tree.AddressOf) and n not in brief]
        return {place.type for place in (*places, *map(tree.root_of, places))} - {types.UNTYPED}

    def _find_aliasing_calls(self) -> dict[types.Type, list[Caller]]:
        """Map each type to the routines that start while a value of it has a second name."""
        started: dict[types.Type, list[Caller]] = defaultdict(list)
        for scope in self.scopes.all:
            for type_ in self._held[scope]:
                started[type_] += self.scopes.calls.called_by(scope.accesses)
        for call in (node for node in self.scopes.nodes if isinstance(node, tree.Call)):
            for argument in call.arguments:  # In `P(a, F)`, Python has fetched `a` when F starts.
                if types.is_aggregate(argument.type):
                    later = accesses.of(*queries.arguments_after(call, argument))
                    started[argument.type] += self.scopes.calls.called_by(later)
        for routine in self.program.routines:
            for parameter in filter(None, [routine.instance, *routine.signature.parameters]):
                is_shared = parameter.mode is Mode.VAR or queries.is_mutable(parameter.type)
                is_copied = parameter.mode is Mode.VALUE or self.passing.is_returned(parameter)
                if is_shared and not is_copied:
                    started[parameter.type].append(routine)
        return started

    def _routines_while_aliased(self, whole: types.Type) -> set[Caller]:
        """Return the routines that may run while a value of this type, or a part, is aliased."""
        parts = (part for part in self._aliasing_calls if queries.may_hold(whole, part))
        return {
            *self.scopes.calls.reachable(*(r for part in parts for r in self._aliasing_calls[part]))
        }

    def _is_private(self, variable: Variable) -> bool:
        """Tell whether no value passes through a variable between functions, as with a counter."""
        if variable.mode in (Mode.STATIC, Mode.LIBRARY) or variable in self._exported:
            return False
        if variable is self.program.exit_procedure:
            return False
        users = self.scopes.users[variable]
        others = [user for user in users if not self._owns(user, variable)]
        if not others:
            return True
        simple = not queries.is_mutable(variable.type) and variable not in self.passing.boxed
        if not simple or variable.mode is not Mode.DECLARED:
            return False
        if any(self.liveness[other].at_entry(variable) for other in others):
            return False
        return not any(self.liveness[user].is_changed_by_a_call(variable) for user in users)

    def _owns(self, scope: PythonScope, variable: Variable) -> bool:
        if variable.owner or variable.mode is Mode.WITH:
            return scope.routine is variable.owner
        return scope is self.scopes.bodies[scope.module] or not variable.span


def _held_in(scope: PythonScope) -> Iterator[types.Type]:
    """Yield the types of the objects that a `with` or a `for … in` keeps a name for."""
    for node in scope.nodes:
        if isinstance(node, tree.With) and needs_a_name(node):
            yield node.record.type
        elif isinstance(node, tree.ForIn) and queries.is_mutable(node.collection.type):
            yield node.collection.type


def needs_a_name(node: tree.With) -> bool:
    """Tell whether the record of a `with` must be kept, since its indices may change."""
    return bool(queries.selectors_of(node.record)) or not tree.variable_of(
        tree.root_of(node.record)
    )


def is_precise(type_: types.Type) -> bool:
    return isinstance(type_, types.Real) and type_.is_precise


def _does_io(node: tree.Node) -> bool:
    impure = isinstance(node, tree.LibraryCall) and not node.builtin.pure
    # What a Write has yet to print would be lost to a goto out of a routine, as it would to Halt.
    shows = isinstance(node, tree.Transfer | tree.Escape)
    return shows or (impure and getattr(node, "name", "") != "Random")


def _may_leave_ascii(node: tree.Node) -> bool:
    textual = isinstance(getattr(node, "type", None), types.Char | types.String)
    match node:
        case tree.Literal(value=str(text)):
            return not text.isascii()
        case tree.Convert(how=Conversion.CHR):
            return queries.bounds_of(node.operand)[1] > 127
        case tree.For(variable=counter):
            return isinstance(counter.type, types.Char) and queries.bounds_of(node.last)[1] > 127
        case tree.LibraryCall():
            return textual and not node.builtin.pure
        case tree.Target(pointer=tree.LibraryCall()):  # A file's buffer.
            return textual or types.is_aggregate(node.type)
        case tree.Incoming():
            return textual or types.is_aggregate(node.type)
    return isinstance(node, tree.AddressOf | tree.Overlay | HelperCall) or (
        isinstance(node, tree.Character)
        and queries.bounds_of(node.index)[0] < 1
        and not node.inside
    )


def _shows_all_digits(node: tree.Node) -> bool:
    if not isinstance(node, tree.Spelled) or node.style in (None, "tp"):
        return False
    return not node.decimals or queries.bounds_of(node.decimals)[1] > _DECIMALS_THAT_A_FLOAT_SERVES


def _depends_on_last_digit(node: tree.Node) -> bool:
    """Tell whether the last bit may decide this, as in `Trunc(30 * 0.1)` or `x = 0.1`."""
    if isinstance(node, tree.LibraryCall) and node.name in _SENSITIVE:
        return is_precise(node.arguments[0].type)
    return isinstance(node, tree.Comparison) and is_precise(node.left.type)
