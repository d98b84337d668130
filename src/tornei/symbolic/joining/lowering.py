"""Lowers a Pascal subject, with its input, to a machine."""

from collections import defaultdict
from collections.abc import Iterator

from tornei.emit.probe import GREATER, LESS
from tornei.inputs.plan import Data, Slot
from tornei.inputs.shapes import Entry, Fixed
from tornei.ir import tree, types
from tornei.ir.symbols import Label, Mode, Routine, Variable
from tornei.subjects.pascal.parts import first_index
from tornei.subjects.pascal.routines import RoutineRunner
from tornei.subjects.pascal.running import PascalRunner
from tornei.symbolic.joining import machine as m
from tornei.symbolic.joining.expressions import Expressions, size_of
from tornei.symbolic.joining.machine import Item, Machine, Registers, Stuck, Target, Word, integer
from tornei.tracing.recorder import TESTS

_DECORATIONS = {"ClrScr", "ClrEol", "GotoXY", "TextColor", "TextBackground", "Delay"}


def lowered(runner: PascalRunner, *, forgets: bool) -> Machine:
    """Return the machine that runs a subject on its input.

    With `forgets`, an item that is copied from one array cell to another leaves the first. The
    half-merged runs of a merge sort then look the same, however they were interleaved.
    """
    plan, program = runner.plan, runner.program.tree
    if len(set(plan.domains)) != 1 or plan.domains[0].scale.is_choice:
        raise Stuck("its items are not all of one ordered type and range")
    is_plain = not (program.has_closing_code or program.mutes_errors or plan.rows)
    if not is_plain or plan.series or plan.is_built or runner.subject.tracking.names:
        raise Stuck("it does more than read numbers, compare them and write")
    machine = Machine(len(plan.domains), runner.step_limit)
    _Lowering(machine, runner, forgets).subject()
    return machine


class _Lowering(Expressions):
    def __init__(self, machine: Machine, runner: PascalRunner, forgets: bool) -> None:
        super().__init__(machine, runner.plan.domains[0], runner.program.tree.layouts)
        self._runner, self._forgets = runner, forgets
        self._typed = [] if isinstance(runner, RoutineRunner) else runner.plan.slots.entries
        _, self._taken = self.allocate(None)  # The cell that counts the values read.
        _, self._input = self.allocate(None, len(self._typed))
        self._loops: list[tuple[Target, Target]] = []  # Where Break and Continue go.

    def subject(self) -> None:
        runner, kept = self._runner, list[range]()
        modules = runner.program.tree.modules
        if not isinstance(runner, RoutineRunner):
            self.machine.memory.update(enumerate(map(self._typed_word, self._typed), self._input))
            for module in modules:
                self._body(None, module.block.body)
        elif any(module.block.body for module in modules if module.is_unit):
            raise Stuck("its unit has an initialisation")
        else:
            kept = self._call_from_outside(runner)
        self.emit(lambda registers: _halt(registers, kept))
        for routine in self.called:
            self._routine(routine)

    def _typed_word(self, entry: Entry) -> Word:
        if isinstance(entry, Slot):
            return self.machine.items[entry.index]
        return entry.guess if isinstance(entry, Fixed) else None

    def _call_from_outside(self, runner: RoutineRunner) -> list[range]:
        """Pass the plan's arguments, and return the cells that the caller can see afterwards."""
        routine, visible = runner.subject.routine, []
        for variable in dict.fromkeys([*routine.signature.parameters, *runner.bindings]):
            words, type_ = self._given(runner, variable), variable.type
            is_open = isinstance(type_, types.OpenArray)
            size = len(words) if is_open else size_of(type_)
            _, start = (
                self.allocate(None, size) if variable.is_parameter else self.cell_of(variable)
            )
            m.clear(self.machine.memory, start, start + size)
            self.machine.memory.update((start + at, word) for at, word in words.items())
            if variable.mode is Mode.VAR or not variable.is_parameter:
                visible.append(range(start, start + size))
            if isinstance(type_, types.OpenArray) and variable.is_parameter:
                self.emit(m.push((start, size // size_of(type_.element))))
            elif variable.is_parameter:
                self.emit(m.push(start))
                if not (variable.mode is Mode.VAR or variable.is_its_own_box):
                    self.emit(m.load(self.blank(type_)))
        self.enter(routine)
        return visible

    def _given(self, runner: RoutineRunner, variable: Variable) -> dict[int, Word]:
        """Return what the plan puts in a variable, by the offset of each cell."""
        if variable not in runner.bindings:
            return {}
        start, type_ = 0, variable.type
        if isinstance(type_, types.Array):
            group = runner.plan.assignments[runner.subject.routine].groups[variable]
            start = (first_index(group, type_) - type_.index.low) * size_of(type_.element)
        return dict(enumerate(self._words(runner.bindings[variable].template), start))

    def _words(self, template: Data) -> Iterator[Word]:
        if isinstance(template, list | dict):
            for part in dict.values(template) if isinstance(template, dict) else template:
                yield from self._words(part)
        else:
            yield self.machine.items[template.index] if isinstance(template, Slot) else template

    def _routine(self, routine: Routine) -> None:
        if not routine.block:
            raise Stuck(f"{routine.name} has no body")
        self.mark(self.frames[routine].entry)
        self._body(routine, routine.block.body)
        if result := routine.result:
            self.value(tree.VariableRef(routine.block.span, result.type, result))
        else:
            self.emit(m.push(None))
        self.leave(routine)

    def _body(self, routine: Routine | None, statements: list[tree.Statement]) -> None:
        self._owner, self._exit = routine, Target()
        self._labels: dict[Label, Target] = defaultdict(Target)
        self._block(statements)
        self.mark(self._exit)

    def _block(self, statements: list[tree.Statement]) -> None:
        for statement in statements:
            self._statement(statement)

    def _statement(self, node: tree.Statement) -> None:
        match node:
            case tree.Assign():
                self._assign(node)
            case tree.Evaluate(call=tree.Call() as call):
                self.call(call)
                self.emit(m.discard)
            case tree.Evaluate(call=tree.LibraryCall() as call) if _is_decoration(call):
                self._log(call.arguments)
            case tree.If():
                self._if(node)
            case tree.While() | tree.Repeat():
                self._conditional_loop(node)
            case tree.For(variable=tree.VariableRef(), counter_may_change=False):
                self._for(node)
            case tree.With():
                self.cells[node.holder] = self.allocate(self._owner)
                self.cell(*self.cells[node.holder])
                self.address(node.record)
                self.emit(m.store)
                self._block(node.body)
            case tree.Label():
                self.mark(self._labels[node.label])
            case tree.Goto():
                self.emit(self._labels[node.label].go)
            case tree.Break() | tree.Continue():
                self.emit(self._loops[-1][isinstance(node, tree.Continue)].go)
            case tree.Exit(fails=False):
                self.emit(self._exit.go)
            case tree.Read(file=None):
                self._read(node)
            case tree.Write(file=None):
                self._write(node)
            case _:
                self.refuse(node)

    def _assign(self, node: tree.Assign) -> None:
        target, value = node.target, node.value
        is_between_cells = isinstance(target, tree.Element) and isinstance(value, tree.Element)
        self.address(target)
        if types.is_aggregate(target.type) and target.type is value.type:
            self.address(value)
            forgets = self._forgets and (is_between_cells or isinstance(target.type, types.Array))
            self.emit(m.copy(size_of(target.type), forgets=forgets))
            return
        if self._forgets and is_between_cells and isinstance(value.type, types.Simple):
            self.address(value)
            self.emit(m.take(self.blank(value.type)))
        else:
            self.value(value)
        self.emit(m.store)

    def _if(self, node: tree.If) -> None:
        end = Target()
        for branch in node.branches:
            otherwise = Target()
            self.value(branch.condition)
            self.emit(otherwise.go_if(False))
            self._block(branch.body)
            self.emit(end.go)
            self.mark(otherwise)
        self._block(node.otherwise)
        self.mark(end)

    def _loop_body(self, body: list[tree.Statement], end: Target) -> None:
        self._loops.append((end, Target()))
        self._block(body)
        self.mark(self._loops.pop()[1])

    def _conditional_loop(self, node: tree.While | tree.Repeat) -> None:
        start, end = self.mark(Target()), Target()
        if isinstance(node, tree.While):
            self.value(node.condition)
            self.emit(end.go_if(False))
        self._loop_body(node.body, end)
        if isinstance(node, tree.Repeat):
            self.value(node.condition)
            self.emit(end.go_if(True))
        self.emit(start.go)
        self.mark(end)

    def _for(self, node: tree.For) -> None:
        """Keep the next value and the limit in two cells of the loop's own."""
        following, limit = self.allocate(self._owner), self.allocate(self._owner)
        step, is_past = (-1, TESTS[LESS]) if node.downward else (1, TESTS[GREATER])
        for cell, value in ((following, node.first), (limit, node.last)):
            self.cell(*cell)
            self.value(value)
            self.emit(m.store)
        start, end = self.mark(Target()), Target()
        self._fetch(following)
        self._fetch(limit)
        self.emit(m.binary(lambda now, last: is_past(integer(now), integer(last))))
        self.emit(end.go_if(True))
        self.address(node.variable)
        self._fetch(following)
        self.emit(m.store)
        self._loop_body(node.body, end)
        self.cell(*following)
        self._fetch(following)
        self.emit(m.unary(lambda now: integer(now) + step))
        self.emit(m.store)
        self.emit(start.go)
        self.mark(end)
        for cell in (following, limit):
            self.cell(*cell)
            self.emit(_free)

    def _fetch(self, cell: tuple[Routine | None, int]) -> None:
        self.cell(*cell)
        self.emit(m.load(None))

    def _read(self, node: tree.Read) -> None:
        """Read numbers. Each has a line of its own, so Read and Readln take the same one."""
        for assignment in node.stores:
            target = assignment.target
            if node.pause or tree.has_effects(target) or not isinstance(target.type, types.Number):
                self.refuse(node)
                return
            self.address(target)
            self.emit(self._next_value(target.type))
            self.emit(m.store)
        self._log([])

    def _next_value(self, type_: types.Integer | types.Real) -> m.Instruction:
        fits = self.fits(type_)
        low, high = type_.bounds if isinstance(type_, types.Integer) else types.SMALLINT.bounds

        def instruction(registers: Registers) -> None:
            memory = registers.memory
            taken = m.within(integer(memory.get(self._taken, 0)), 0, len(self._typed) - 1)
            word, memory[self._taken] = memory.pop(self._input + taken), taken + 1
            is_whole = type(word) is Item and fits
            registers.stack.append(word if is_whole else m.within(integer(word), low, high))
            self.machine.record(registers, "read")

        return instruction

    def _write(self, node: tree.Write) -> None:
        for spelled in node.values:
            assert isinstance(spelled, tree.Spelled)
            self._log([spelled.value, *filter(None, [spelled.width, spelled.decimals])])
        self._log([])

    def _log(self, values: list[tree.Expression]) -> None:
        """Add this place and these values to the history. Only the first may be an item."""
        for value in values:
            self.value(value)

        def instruction(registers: Registers) -> None:
            words = [registers.stack.pop() for _ in values][::-1]
            if words and type(words[0]) is Item:
                registers.written.append(words[0])
                words[0] = Item
            if any(word is m.FORGOTTEN or type(word) is Item for word in words):
                raise m.stuck_on(words, "it uses an item as a width")
            self.machine.record(registers, (registers.place, *words))

        self.emit(instruction)


def _is_decoration(call: tree.LibraryCall) -> bool:
    """Tell whether a call only changes how the screen looks, or waits for a key."""
    is_constant = all(isinstance(argument, tree.Literal) for argument in call.arguments)
    return call.pause or (call.name in _DECORATIONS and is_constant)


def _free(registers: Registers) -> None:
    registers.memory.pop(integer(registers.stack.pop()), None)


def _halt(registers: Registers, kept: list[range]) -> bool:
    """End the run, and drop the memory that nobody can see any more."""
    cells = registers.memory.items()
    registers.memory = {at: word for at, word in cells if any(at in part for part in kept)}
    if m.FORGOTTEN in [*registers.memory.values(), *registers.stack]:
        raise m.Forgotten("a result is a copy that was dropped")
    registers.place = m.HALT
    return True
