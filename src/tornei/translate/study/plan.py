"""Where each variable lives, and the other choices that hold for a whole translation."""

from __future__ import annotations

from collections import defaultdict
from functools import partial

from tornei.semantics import tree, types
from tornei.semantics.symbols import Mode, Variable
from tornei.semantics.tree import Conversion, Expression
from tornei.translate.study import shapes
from tornei.translate.study.liveness import Liveness
from tornei.translate.study.passing import Passing
from tornei.translate.study.scopes import Scope, Scopes, reached_from

_DECIMALS_THAT_A_FLOAT_SERVES = 9
_SENSITIVE = {"Trunc", "Round", "Int", "Frac", "Floor", "Ceil"}


class Plan:
    def __init__(self, program: tree.Program) -> None:
        self.program = program
        self.scopes = scopes = Scopes(program)
        self.passing = Passing(program, scopes)
        self._exported = {v for m in program.modules for v in m.exported if isinstance(v, Variable)}
        self._pointed_at = self._types_pointed_at()
        self._in_withs = {
            scope: {n.record.type for n in scope.nodes if isinstance(n, tree.With) and is_bound(n)}
            for scope in scopes.all
        }
        self._lent = self._types_lent()
        self.liveness = self._liveness()
        self.shared = {each for each in scopes.users if not self._is_private(each)}
        self.shared |= scopes.in_initial_values | self._exported
        self.written = {each for scope in scopes.all for each in scope.footprint.written}
        self.talkers = scopes.callers_of(s for s in scopes.all if any(map(_talks, s.nodes)))
        self.is_ascii = not program.main.is_unit and not any(map(_may_bring_accents, scopes.nodes))
        self.is_precise = (
            any(map(_shows_all_digits, scopes.nodes))
            or any(map(_turns_on_last_digit, scopes.nodes))
            or any(is_precise(part) for v in scopes.users for part in shapes.all_parts_of(v.type))
        )

    def is_replaced(self, scope: Scope, place: Expression) -> bool:
        """Whether an array or a record can be given a new object, as nothing holds the old one."""
        variable = shapes.variable_of(place)
        if isinstance(place, tree.Target | tree.Overlay) or isinstance(place.type, types.Object):
            return False
        if variable and variable.mode in (Mode.VAR, Mode.WITH):
            return False
        held = self._pointed_at | self._in_withs[scope]
        root = shapes.variable_of(tree.root_of(place))
        if not root or root.mode in (Mode.VAR, Mode.WITH) or root.owner is not scope.routine:
            held = held | self._lent[scope]
        return not any(shapes.may_hold(place.type, each) for each in held)

    def _liveness(self) -> dict[Scope, Liveness]:
        found = {
            s: Liveness(s, self.passing, partial(self.is_replaced, s)) for s in self.scopes.all
        }
        needed = {
            parameter
            for routine, scope in self.scopes.of_routine.items()
            for parameter in filter(self.passing.is_left_out, routine.signature.parameters)
            if found[scope].at_entry(parameter)
        }
        self.passing.kept |= needed
        return self._liveness() if needed else found

    def _types_pointed_at(self) -> set[types.Type]:
        """An address that is only an argument is gone once the call is over."""
        nodes = self.scopes.nodes
        brief = {a for n in nodes if isinstance(n, tree.LibraryCall) for a in n.arguments}
        places = [n.place for n in nodes if isinstance(n, tree.AddressOf) and n not in brief]
        return {each.type for place in places for each in (place, tree.root_of(place))} - {
            types.UNTYPED
        }

    def _types_lent(self) -> dict[Scope, set[types.Type]]:
        """For each scope, the types that a var parameter or a `with` may hold while it runs."""
        holders: dict[types.Type, list[Scope]] = defaultdict(list)
        for scope in self.scopes.all:
            for type_ in self._in_withs[scope]:
                holders[type_] += scope.callees
            if routine := scope.routine:
                for each in filter(None, [routine.instance, *routine.signature.parameters]):
                    if each.mode is not Mode.VALUE and not self.passing.is_returned(each):
                        held = each.mode is Mode.VAR or shapes.is_mutable(each.type)
                        holders[each.type] += [scope] * held
        lent: dict[Scope, set[types.Type]] = defaultdict(set)
        for type_, scopes in holders.items():
            for scope in reached_from(scopes):
                lent[scope].add(type_)
        return lent

    def _is_private(self, variable: Variable) -> bool:
        """Whether no value passes through it from one function to another, as with a counter."""
        if variable.mode in (Mode.STATIC, Mode.LIBRARY) or variable in self._exported:
            return False
        if variable is self.program.exit_procedure:
            return False
        users = self.scopes.users[variable]
        guests = [each for each in users if not self._owns(each, variable)]
        if not guests:
            return True
        simple = not shapes.is_mutable(variable.type) and variable not in self.passing.boxed
        if not simple or variable.mode is not Mode.DECLARED:
            return False
        if any(self.liveness[each].at_entry(variable) for each in guests):
            return False
        return not any(
            self.program.effects_of(call).may_write(variable)
            and self.liveness[scope].across(call, variable)
            for scope in users
            for call in scope.footprint.calls
        )

    def _owns(self, scope: Scope, variable: Variable) -> bool:
        if variable.owner or variable.mode is Mode.WITH:
            return scope.routine is variable.owner
        return scope is self.scopes.bodies[scope.module] or not variable.span


def is_bound(node: tree.With) -> bool:
    """Whether the record of a `with` gets a name, since finding it again might find another."""
    return bool(shapes.selectors_of(node.record)) or not shapes.variable_of(
        tree.root_of(node.record)
    )


def is_precise(type_: types.Type) -> bool:
    return isinstance(type_, types.Real) and type_.is_precise


def _talks(node: tree.Node) -> bool:
    impure = isinstance(node, tree.LibraryCall) and not node.builtin.pure
    return isinstance(node, tree.Transfer) or (impure and getattr(node, "name", "") != "Random")


def _may_bring_accents(node: tree.Node) -> bool:
    textual = isinstance(getattr(node, "type", None), types.Char | types.String)
    match node:
        case tree.Literal(value=str(text)):
            return not text.isascii()
        case tree.Convert(how=Conversion.CHR):
            return shapes.bounds_of(node.operand)[1] > 127
        case tree.For(variable=counter):
            return isinstance(counter.type, types.Char) and shapes.bounds_of(node.last)[1] > 127
        case tree.LibraryCall():
            return textual and not node.builtin.pure
        case tree.Incoming():
            return textual or types.is_aggregate(node.type)
    return isinstance(node, tree.AddressOf | tree.Overlay) or (
        isinstance(node, tree.Character) and shapes.bounds_of(node.index)[0] < 1 and not node.inside
    )


def _shows_all_digits(node: tree.Node) -> bool:
    if not isinstance(node, tree.Spelled) or node.style in (None, "tp"):
        return False
    return not node.decimals or shapes.bounds_of(node.decimals)[1] > _DECIMALS_THAT_A_FLOAT_SERVES


def _turns_on_last_digit(node: tree.Node) -> bool:
    """As `Trunc(30 * 0.1)` and `x = 0.1` do."""
    if isinstance(node, tree.LibraryCall) and node.name in _SENSITIVE:
        return is_precise(node.arguments[0].type)
    return isinstance(node, tree.Comparison) and is_precise(node.left.type)
