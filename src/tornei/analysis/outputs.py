"""Finds the var parameters and results that are output only: written before they are read."""

from __future__ import annotations

from enum import Enum, auto

from tornei.ir import tree, types
from tornei.ir.symbols import Mode, Routine, Storage, Variable


class FirstUse(Enum):
    """This says what some statements do first with the value that a variable came in with."""

    READ = auto()  # It may be read, or outlive the call.
    OVERWRITTEN = auto()  # It is certainly overwritten first.
    NONE = auto()


def mark(program: tree.Program) -> None:
    for routine in program.routines:
        assert routine.block
        candidates = filter(_may_be_output, routine.signature.parameters)
        for variable in (*candidates, *_simple_result(routine)):
            first_use = _FirstUseFinder(program, variable).first_use(routine.block.body)
            variable.output_only |= first_use is FirstUse.OVERWRITTEN


def _simple_result(routine: Routine) -> list[Variable]:
    """Return a function's result if it could do without a first value, which saves time."""
    result = routine.result
    is_simple = result and result.storage is Storage.PLAIN and not result.is_its_own_box
    return [result] if result and is_simple else []


def _may_be_output(parameter: Variable) -> bool:
    opaque = isinstance(parameter.type, types.Text | types.File | types.Untyped)
    return parameter.mode is Mode.VAR and not opaque


class _FirstUseFinder:
    def __init__(self, program: tree.Program, parameter: Variable) -> None:
        self._program, self._names = program, {parameter}
        self._parameter = parameter
        self._counters: set[Variable] = set()  # Of the loops that we are in.

    def first_use(self, statements: list[tree.Statement]) -> FirstUse:
        unwritten = self._fields()
        for statement in statements:
            first_use = self._first_use_in(statement)
            if first_use is not FirstUse.NONE:
                return first_use
            match statement:
                case tree.Assign(target=tree.FieldRef() as target) if self._is_it(target.record):
                    unwritten.discard(target.field)
                    if not unwritten:
                        return FirstUse.OVERWRITTEN
        return FirstUse.NONE

    def _fields(self) -> set[types.Field]:
        type_ = self._parameter.type
        return set(type_.fields.values()) if isinstance(type_, types.Record) else set()

    def _first_use_in(self, statement: tree.Statement) -> FirstUse:
        match statement:
            case tree.Assign():
                return self._store(statement)
            case tree.Read(checked=True):
                return self.first_use([*statement.stores])
            case tree.If():
                tests = [branch.condition for branch in statement.branches]
                return self._either(tests, tree.bodies(statement))
            case tree.Case():
                return self._either([statement.selector], tree.bodies(statement))
            case tree.While():
                return self._either([statement.condition], [statement.body, []])
            case tree.Repeat() if self._first_pass_overwrites(statement):
                return FirstUse.OVERWRITTEN
            case tree.For():
                return self._for(statement)
            case tree.With() if self._is_it(statement.record):
                self._names.add(statement.holder)
                return self.first_use(statement.body)
            case tree.With():
                return self._either([statement.record], [statement.body])
            case tree.Evaluate(call=tree.Call() | tree.LibraryCall() as call):
                return self._call(call)
        return self._other(statement)

    def _first_pass_overwrites(self, loop: tree.Repeat) -> bool:
        jumps = any(isinstance(node, tree.Break | tree.Continue) for node in tree.walk(*loop.body))
        return not jumps and self.first_use(loop.body) is FirstUse.OVERWRITTEN

    def _other(self, statement: tree.Statement) -> FirstUse:
        jumps = tree.Exit | tree.Goto | tree.Escape
        leaves = any(isinstance(node, jumps) for node in tree.walk(statement))
        return FirstUse.READ if leaves or self._uses(statement) else FirstUse.NONE

    def _either(self, tests: list[tree.Expression], bodies: list[list[tree.Statement]]) -> FirstUse:
        first_uses = {self.first_use(body) for body in bodies}
        if self._uses(*tests) or FirstUse.READ in first_uses:
            return FirstUse.READ
        return FirstUse.OVERWRITTEN if first_uses == {FirstUse.OVERWRITTEN} else FirstUse.NONE

    def _for(self, loop: tree.For) -> FirstUse:
        """Follow a `for`. One that stores in an array element by element counts as filling it."""
        if self._uses(loop.first, loop.last, loop.variable):
            return FirstUse.READ
        outer = self._counters
        if isinstance(loop.variable, tree.VariableRef):
            self._counters = outer | {loop.variable.variable}
        first_use, self._counters = self.first_use(loop.body), outer
        fills = isinstance(self._parameter.type, types.Array)
        return FirstUse.NONE if first_use is FirstUse.OVERWRITTEN and not fills else first_use

    def _store(self, store: tree.Assign) -> FirstUse:
        place, indices = store.target, []
        while isinstance(place, tree.Element | tree.FieldRef):
            indices += [place.index] if isinstance(place, tree.Element) else []
            place = place.array if isinstance(place, tree.Element) else place.record
        if not self._is_it(place):
            return FirstUse.READ if self._uses(store) else FirstUse.NONE
        if tree.uses_current(store.value) or self._uses(store.value, *indices):
            return FirstUse.READ
        counted = indices and all(tree.variable_of(index) in self._counters for index in indices)
        return FirstUse.OVERWRITTEN if place is store.target or counted else FirstUse.NONE

    def _call(self, call: tree.Call | tree.LibraryCall) -> FirstUse:
        for parameter, argument in tree.bound_arguments(call):
            if self._is_it(_place_passed(argument)) and parameter.output_only:
                others = [other for other in call.arguments if other is not argument]
                escapes = isinstance(call, tree.Call) and self._program.effects_of(call).escapes
                return FirstUse.READ if escapes or self._uses(*others) else FirstUse.OVERWRITTEN
        return FirstUse.READ if self._uses(call) else FirstUse.NONE

    def _is_it(self, node: tree.Node) -> bool:
        return tree.variable_of(node) in self._names

    def _uses(self, *nodes: tree.Node) -> bool:
        return any(self._is_it(node) or self._call_reads_it(node) for node in tree.walk(*nodes))

    def _call_reads_it(self, node: tree.Node) -> bool:
        if not isinstance(node, tree.Call):
            return False
        effects = self._program.effects_of(node)
        return effects.escapes or effects.may_read(self._parameter)


def _place_passed(argument: tree.Expression) -> tree.Expression:
    match argument:
        case tree.Update(target=place) | tree.AddressOf(place=place):
            return place
    return argument
