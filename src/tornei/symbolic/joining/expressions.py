"""Lowers places and expressions to instructions that leave an address or a value on the stack."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import cast

from tornei.emit.probe import EQUAL, GREATER, LESS, OPERATORS
from tornei.inputs.domains import Domain
from tornei.ir import tree, types
from tornei.ir.layouts import Layouts
from tornei.ir.symbols import Mode, Routine, Variable
from tornei.runtime.limits import MOST_CELLS
from tornei.subjects.pascal.probes import may_keep
from tornei.subjects.pascal.ranges import keeps
from tornei.subjects.pascal.sites import place_of
from tornei.symbolic.joining import machine as m
from tornei.symbolic.joining.machine import Item, Registers, Stuck, Target, Word, integer, within
from tornei.tracing.recorder import TESTS

TOP = -1  # The cell that has the first free address. Frames grow up from 0, and globals down.
_MOST_ON_THE_STACK = 2000  # With `_MOST_IN_FRAMES`, far too little to overflow a real run's stack.
_MOST_IN_FRAMES = MOST_CELLS // 10
_EXACT_AS_A_REAL = 1 << 24
_ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "shl": operator.lshift,
    "shr": operator.rshift,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
}
_RIGHT_OPERANDS = {"div": (1, 1 << 64), "mod": (1, 1 << 64), "shl": (0, 31), "shr": (0, 31)}
_UNARY: dict[str, Callable[[int], int]] = {"-": operator.neg, "abs": abs, "odd": lambda n: n & 1}


@dataclass(eq=False)
class Frame:
    """The layout of a routine's cells. Its latest call has its first address in the cell `base`."""

    base: int
    size: int = 0
    entry: Target = field(default_factory=Target)


def size_of(type_: types.Type) -> int:
    if isinstance(type_, types.Array):
        return type_.length * size_of(type_.element)
    if isinstance(type_, types.Record):
        return sum(size_of(member.type) for member in type_.fields.values())
    return 1


def is_indirect(variable: Variable) -> bool:
    """Tell whether a variable's cell holds the address of its value."""
    is_shared = variable.is_parameter and variable.is_its_own_box and not variable.copied
    return is_shared or variable.mode in (Mode.VAR, Mode.WITH)


class Expressions:
    def __init__(self, machine: m.Machine, domain: Domain, layouts: Layouts) -> None:
        """Start to emit code into a machine, all of whose items have the one `domain`."""
        self.machine, self.domain, self.emit = machine, domain, machine.code.append
        self.frames: dict[Routine, Frame] = {}
        self.called: list[Routine] = []  # Those that have a frame. It grows as they are lowered.
        self.cells: dict[Variable, tuple[Routine | None, int]] = {}
        self._lowest, self._layouts = TOP, layouts

    def blank(self, type_: types.Type) -> Word:
        return cast(Word, self._layouts[type_].blank)

    def allocate(self, owner: Routine | None, size: int = 1) -> tuple[Routine | None, int]:
        if owner is None:
            self._lowest -= size
            return None, self._lowest
        frame = self.frame_of(owner)
        frame.size += size
        return owner, frame.size - size

    def frame_of(self, routine: Routine) -> Frame:
        if routine not in self.frames:
            self.frames[routine] = Frame(self.allocate(None)[1])
            self.called.append(routine)
        return self.frames[routine]

    def cell_of(self, variable: Variable) -> tuple[Routine | None, int]:
        if variable not in self.cells:
            owner = None if variable.mode is Mode.STATIC else variable.owner
            size = 1 if is_indirect(variable) else size_of(variable.type)
            self.cells[variable] = self.allocate(owner, size)
            if variable.initial and not variable.is_parameter:
                self._initialise(self.cells[variable][1], variable.initial)
        return self.cells[variable]

    def _initialise(self, address: int, value: tree.Expression) -> None:
        if isinstance(value, tree.Aggregate) and isinstance(value.type, types.Array):
            for number, part in enumerate(value.parts):
                self._initialise(address + number * size_of(value.type.element), part)
        elif isinstance(value, tree.Literal) and isinstance(value.type, types.Simple):
            self.machine.memory[address] = value.value
        else:
            raise Stuck(f"{place_of(value.span)} has a first value that cannot be followed")

    def cell(self, owner: Routine | None, offset: int) -> None:
        """Push a cell's address. With no routines as values, the owner's latest call is meant."""
        if owner is None:
            self.emit(m.push(offset))
        else:
            base = self.frame_of(owner).base
            self.emit(lambda at: at.stack.append(integer(at.memory[base]) + offset))

    def refuse(self, node: tree.Node) -> None:
        """Emit an instruction that gives up, which does no harm if no run comes to it."""

        def instruction(registers: Registers) -> None:
            raise Stuck(f"{place_of(node.span)} does more than copy, compare and count")

        self.emit(instruction)

    def address(self, place: tree.Expression) -> None:
        match place:
            case tree.VariableRef(variable=variable) if _is_modelled(variable):
                self.cell(*self.cell_of(variable))
                if is_indirect(variable):
                    self.emit(m.load(None))
            case tree.Element(array=array) if isinstance(array.type, types.Array | types.OpenArray):
                self._bounded(array)
                self.value(place.index)
                low = array.type.index.low if isinstance(array.type, types.Array) else 0
                self.emit(m.binary(partial(_element, low, size_of(array.type.element))))
            case tree.FieldRef(record=tree.Expression(type=types.Record() as record)) if (
                type(record) is types.Record and not record.arrangement.variants
            ):
                members = [*record.fields.values()]
                offset = sum(
                    size_of(member.type) for member in members[: members.index(place.field)]
                )
                self.address(place.record)
                self.emit(m.unary(lambda start: integer(start) + offset))
            case _:
                self.refuse(place)

    def _bounded(self, array: tree.Expression) -> None:
        """Push an array's address and length as one pair, which is what an open array holds."""
        self.address(array)
        if isinstance(type_ := array.type, types.Array):
            self.emit(m.unary(lambda start: (start, type_.length)))
        elif not isinstance(type_, types.OpenArray):
            self.refuse(array)

    def value(self, node: tree.Expression) -> None:
        match node:
            case _ if not isinstance(node.type, types.Simple):
                self.refuse(node)
            case tree.Literal():
                self.emit(m.push(node.value))
            case tree.Place():
                self.address(node)
                self.emit(m.load(self.blank(node.type)))
            case tree.Current():  # It comes first in its value, so its address is on top.
                self.emit(m.duplicate)
                self.emit(m.load(self.blank(node.type)))
            case tree.IntegerChain():
                self.value(node.first)
                for step in node.steps:
                    self.value(step.operand)
                    self.emit(m.binary(partial(_computed, step.operator, step.type.bounds)))
            case tree.Comparison():
                self._comparison(node)
            case tree.Logical():
                self._logical(node)
            case tree.Unary():
                self._unary(node)
            case tree.Narrow() | tree.Convert():
                self.value(node.operand)
                self.convert(node)
            case tree.Call():
                self.call(node)
            case _:
                self.refuse(node)

    def _unary(self, node: tree.Unary) -> None:
        if node.operator == "length" and isinstance(node.operand.type, types.OpenArray):
            self.address(node.operand)
            self.emit(m.unary(lambda pair: _pair(pair)[1]))
            return
        is_negation = node.operator == "not" and isinstance(node.type, types.Boolean)
        if function := operator.not_ if is_negation else _UNARY.get(node.operator):
            self.value(node.operand)
            self.emit(m.unary(lambda word: function(integer(word))))
        else:
            self.refuse(node)

    def convert(self, node: tree.Narrow | tree.Convert) -> None:
        """Let through only the values that the conversion leaves as they are."""
        type_, how = node.type, getattr(node, "how", tree.Conversion.SAME)
        keeps_items = may_keep(node) and self.fits(type_)
        if isinstance(type_, types.Ordinal) and how in (tree.Conversion.SAME, tree.Conversion.ORD):
            low, high = type_.bounds
        else:
            is_real = isinstance(type_, types.Real) and may_keep(node)
            low, high = (-_EXACT_AS_A_REAL, _EXACT_AS_A_REAL) if is_real else (1, 0)

        def converted(word: Word) -> Word:
            return word if type(word) is Item and keeps_items else within(integer(word), low, high)

        self.emit(m.unary(converted))

    def fits(self, type_: types.Type) -> bool:
        return keeps(type_, self.domain, self.domain.low, self.domain.high, checked=True)

    def _comparison(self, node: tree.Comparison) -> None:
        test = OPERATORS[node.operator]
        self.value(node.left)
        self.value(node.right)
        self.emit(m.comparison(test, partial(self._decided, test)))
        self.machine.operators[len(self.machine.code)] = test

    def _decided(self, test: int, left: Word, right: Word) -> bool:
        """Compare two integers, or an item with a number that has one answer for all its values."""
        if type(left) is not Item and type(right) is not Item:
            return TESTS[test](integer(left), integer(right))
        scale, number = self.domain.scale, right if type(left) is Item else left
        ends = scale.value(self.domain.low), scale.value(self.domain.high)
        if type(number) in (int, float) and type(ends[0]) in (int, float):
            pairs = [(end, number) if type(left) is Item else (number, end) for end in ends]
            # An equality can hold between the ends, so there both must lie on one side.
            tests = (test,) if test not in (EQUAL, LESS | GREATER) else (test, LESS)
            if all(TESTS[asked](*pairs[0]) == TESTS[asked](*pairs[1]) for asked in tests):
                return TESTS[test](*pairs[0])
        raise m.stuck_on([number], "it compares an item with a constant")

    def _logical(self, node: tree.Logical) -> None:
        end, combine = Target(), _ARITHMETIC[node.operator]
        self.value(node.operands[0])
        for operand in node.operands[1:]:
            if node.complete or node.operator == "xor":
                self.value(operand)
                self.emit(m.binary(lambda left, right: combine(integer(left), integer(right))))
            else:
                self.emit(m.duplicate)
                self.emit(end.go_if(node.operator == "or"))
                self.emit(m.discard)
                self.value(operand)
        self.mark(end)

    def mark(self, target: Target) -> Target:
        target.place = len(self.machine.code)
        return target

    def call(self, node: tree.Call) -> None:
        if not isinstance(node.callee, tree.RoutineRef) or node.instance:
            self.refuse(node)
            return
        for parameter, argument in tree.bound_arguments(node):
            if isinstance(parameter.type, types.OpenArray):
                self._bounded(argument)
            elif parameter.mode is Mode.VAR or parameter.is_its_own_box:
                self.address(argument)
            else:
                self.value(argument)
            is_other = types.is_aggregate(parameter.type) and parameter.type is not argument.type
            if is_other or not _is_modelled(parameter):
                self.refuse(node)
        self.enter(node.callee.routine)

    def enter(self, routine: Routine) -> None:
        """Call a routine whose arguments are on the stack. It leaves one word there."""
        frame, parameters = self.frame_of(routine), routine.signature.parameters
        assert all(parameter.owner is routine for parameter in parameters)
        cells = [
            (self.cell_of(parameter)[1], size_of(parameter.type) * parameter.copied)
            for parameter in reversed(parameters)
        ]

        def instruction(registers: Registers) -> None:
            memory, stack = registers.memory, registers.stack
            base = integer(memory.get(TOP, 0))
            for offset, copied in cells:
                if copied:
                    stack.insert(-1, base + offset)
                    m.copy(copied, forgets=False)(registers)
                else:
                    memory[base + offset] = stack.pop()
            stack += registers.place, memory.get(frame.base)
            within(len(stack), 0, _MOST_ON_THE_STACK)
            memory[frame.base], memory[TOP] = base, within(base + frame.size, 0, _MOST_IN_FRAMES)
            frame.entry.go(registers)

        self.emit(instruction)

    def leave(self, routine: Routine) -> None:
        """Return from a routine whose result is on the stack, and drop its cells."""
        frame = self.frame_of(routine)

        def instruction(registers: Registers) -> None:
            memory, stack = registers.memory, registers.stack
            place, outer, result = stack[-3:]
            memory[TOP] = base = integer(memory.pop(frame.base))
            m.clear(memory, base, base + frame.size)
            if outer is not None:
                memory[frame.base] = outer
            registers.place, stack[-3:] = integer(place), [result]

        self.emit(instruction)


def _is_modelled(variable: Variable) -> bool:
    is_open = isinstance(variable.type, types.OpenArray)
    is_odd = variable.type is types.OPEN_STRING or (is_open and variable.copied)
    is_renewed = variable.initial and variable.owner and variable.mode is Mode.DECLARED
    is_known = is_open or isinstance(variable.type, types.Simple | types.Array | types.Record)
    return is_known and not (variable.library or variable.by_reference or is_odd or is_renewed)


def _pair(word: Word) -> tuple[int, int]:
    assert isinstance(word, tuple)
    return word


def _element(low: int, size: int, array: Word, index: Word) -> int:
    start, length = _pair(array)
    return start + size * within(integer(index) - low, 0, length - 1)


def _computed(name: str, bounds: types.Bounds, left: Word, right: Word) -> int:
    a, b = integer(left), integer(right)
    if name in _RIGHT_OPERANDS:  # Only there do Python's operators agree with every dialect's.
        a, b = within(a, 0, bounds[1]), within(b, *_RIGHT_OPERANDS[name])
    return within(_ARITHMETIC[name](a, b), *bounds)
