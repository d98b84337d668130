"""Observes a Pascal program, through the hooks of its instrumented code."""

import gc
from collections.abc import Callable

from tornei.emit.probe import EQUAL, GREATER, LESS, Instruments, OutOfSteps
from tornei.errors import LimitError
from tornei.infer.protocol.runs import Input, Observer, Operand, Origin, Role, Run, Scalar, Typist
from tornei.inputs.domains import Domain
from tornei.ir import tree, types
from tornei.runtime import sets
from tornei.runtime.console import Console
from tornei.runtime.console.keyboard import ValueKeyboard
from tornei.runtime.errors import OutOfInput
from tornei.runtime.files.text import TextFile
from tornei.runtime.limits import TimedOut
from tornei.subjects.pascal.probes import ConcreteProbe, is_member, may_keep, type_read_at
from tornei.subjects.pascal.ranges import domain_of
from tornei.subjects.pascal.running import PascalSubject
from tornei.subjects.pascal.survey import constants_in
from tornei.subjects.pascal.tracing import LabellingScreen, call_path
from tornei.subjects.pascal.tracking import root_of
from tornei.tracing.items import value_of
from tornei.tracing.recorder import TESTS

_EOF = Origin()  # Eof and Eoln ask for a value before any Read takes it.
_LINE_ENDS = ("\r", "\n")
_EQUALITIES = (EQUAL, LESS | GREATER)
_COSTLY_CELLS = 2_000_000
_SEED_STRIDE = 104_729  # Neighbouring seeds give nearly the same first value.
_TESTING = tree.While | tree.Repeat | tree.If | tree.Case


class PascalObserver(Observer, ConcreteProbe):
    subject: PascalSubject

    def __init__(self, subject: PascalSubject) -> None:
        program, nodes = subject.program, subject.nodes
        instruments = Instruments(items=True, steps=True, tracked=subject.tracking.variables)
        ConcreteProbe.__init__(self, program, instruments, subject.tracking)
        tests = (
            node
            for node in nodes
            if isinstance(node, tree.Comparison | tree.Membership | tree.Interval)
        )
        constants = dict.fromkeys(constants_in(tree.walk(*tests), program))
        Observer.__init__(self, subject, [value for value in constants if type(value) is not bool])
        self._with_literals = {
            number
            for number, site in enumerate(self.sites)
            if isinstance(site.node, tree.Comparison)
            if any(
                isinstance(tree.unconverted(side), tree.Literal)
                for side in (site.node.left, site.node.right)
            )
        }
        self._parsed = {  # By the text of the variable that Val is given.
            node.text.span.text.lower(): node.number.target.type
            for node in nodes
            if isinstance(node, tree.Val)
        }
        self._indexed: dict[tree.Node, types.Bounds] = {
            tree.unconverted(node.index): node.array.type.index.bounds
            for node in nodes
            if isinstance(node, tree.Element) and isinstance(node.array.type, types.Array)
        }
        self.longest_array = max(
            (high - low + 1 for low, high in self._indexed.values()), default=None
        )
        self.is_costly = program.tree.global_cells > _COSTLY_CELLS
        calls = {node.name for node in nodes if isinstance(node, tree.LibraryCall)}
        self.reads_to_line_end = not calls.isdisjoint({"Eoln", "SeekEoln"})

    def observe(self, typist: Typist, steps: int, seed: int) -> Run:
        self._typist, self._run, self._screen = (
            typist,
            Run(self.usages),
            LabellingScreen(),
        )
        self._reading, self._unread, self.step_budget = _EOF, list[Input](), steps
        self._owners: dict[int, Origin] = {}  # By the id of an array or a record.
        host, run = self.subject.host(Console(ValueKeyboard(self._supply), self._screen)), self._run
        if seed:
            host.seed = seed * _SEED_STRIDE
            host.random.reseed(host.seed)
        self.begin(host)
        try:
            error = self.program.execute(host, self.instruments, self)
            run.error, run.has_ended = str(error) if error else None, True
        except TimedOut:
            raise
        except (OutOfInput, OutOfSteps, LimitError) as stop:
            run.is_starved = isinstance(stop, OutOfInput)
        run.output = self._screen.captured()
        if self.is_costly:
            self._containers.clear()
            gc.collect()  # Its variables are in cycles, and those of a few runs fill the memory.
        return run

    def _supply(self, wanted: str) -> str | None:
        origin = self._reading

        if not (typed := self._typist.type(origin, may_end=origin is _EOF)):
            return None
        self._unread = [self._run.arrive(origin, *typed, self._screen.length)]
        return typed[0]

    def _domain(self, type_: types.Type) -> Domain:
        return domain_of(type_, self.program, ascii_only=False, typed=True)

    def read(self, site: int, file: TextFile, read: Callable[[], Scalar]) -> Operand:
        node, inputs = self.sites[site].node, self._run.inputs
        if getattr(file, "name", ""):
            return read()
        origin = Origin(call_path(self.sites, site))
        if origin not in self.kinds:
            self.kinds[origin] = self._domain(type_read_at(node))
            if number := self._parsed.get(getattr(node, "target", node).span.text.lower()):
                self.numerals[origin] = self._domain(number)
        self._reading = origin
        try:
            value = read()
            # A character is followed by its line's end, which a person would not have typed.
            is_after_text = bool(inputs) and self.is_text(inputs[-1].origin)
            shares_line = value in _LINE_ENDS and is_after_text and not self._unread
            while shares_line and value in _LINE_ENDS and not self._unread:
                value = read()
        finally:
            self._reading = _EOF
        if not self._unread:
            return value
        typed = self._unread.pop()
        typed.origin, typed.value, typed.shares_line = origin, value, shares_line
        return typed

    def declare(self, site: int, value: object) -> object:
        variable = self.sites[site].variable
        if variable is None or variable not in self._tracking.variables:
            return value
        self._storing, known = Origin(variable=variable.name), len(self._containers)
        value = super().declare(site, value)
        self._owners.update(dict.fromkeys(list(self._containers)[known:], self._storing))
        return value

    def store(self, site: int, container: object, key: object, value: object) -> object:
        if site not in self._sources or not isinstance(node := self.sites[site].node, tree.Assign):
            return value
        root = Origin(variable=getattr(root_of(node), "name", "?"))
        self._storing = self._owners.get(id(container), root)
        return super().store(site, container, key, value)

    def bring(self, site: int, source: tree.Assign | types.Type, value: Scalar) -> Input:
        # Of a typed constant we are told only the type of each part.
        target = source.target if isinstance(source, tree.Assign) else None
        part = (
            target.field.name
            if isinstance(target, tree.FieldRef)
            else ""
            if target
            else str(source)
        )
        if (origin := self._storing._replace(part=part)) not in self.kinds:
            self.kinds[origin] = self._tracking.domain(source, ascii_only=True)
        return self._run.arrive(origin, value, Role.DATA)

    def compare(self, site: int, operator: int, left: Operand, right: Operand) -> bool:
        truth, is_equality = (
            TESTS[operator](value_of(left), value_of(right)),
            operator in _EQUALITIES,
        )
        if isinstance(left, Input) or isinstance(right, Input):
            self._run.note_comparison(
                site,
                self._shown(left),
                self._shown(right),
                is_equality,
                site in self._with_literals,
            )
            self._run.coverage.add((site, truth))
        return truth

    def _shown(self, operand: Operand) -> Operand:
        return self._to_user(operand) if isinstance(operand, str) else operand

    def member(self, site: int, element: Operand, members: int) -> bool:
        truth = is_member(value_of(element), members)
        if isinstance(element, Input):
            self._run.coverage.add((site, truth))
            edges = list(sets.members(members ^ members << 1))
            for low, beyond in zip(edges[::2], edges[1::2], strict=True):
                for end in (low, beyond - 1):
                    limit = chr(end) if isinstance(element.value, str) else end
                    self._run.note_comparison(site, element, self._shown(limit), beyond == low + 1)
        return truth

    def select(self, site: int, selector: Operand) -> object:
        if isinstance(selector, Input) and isinstance(case := self.sites[site].node, tree.Case):
            for label in (label for arm in case.arms for label in arm.labels):
                for end in (
                    end.value for end in (label.low, label.high) if isinstance(end, tree.Literal)
                ):
                    self._run.note_comparison(site, selector, self._shown(end), label.high is None)
                    self._run.coverage.add((site, end == selector.value and end))
        return value_of(selector)

    def plain(self, site: int, value: object) -> object:
        if not isinstance(value, Input):
            return value
        node, statement = self.sites[site][:2]
        self._run.note_computation(site, value, in_a_test=isinstance(statement, _TESTING))
        if bounds := self._indexed.get(node):
            self.usages[value.origin].indices = bounds
        return value.value

    def convert(self, site: int, value: object, convert: Callable[[object], object]) -> object:
        converted = convert(value_of(value))
        if (
            isinstance(value, Input)
            and may_keep(self.sites[site].node)
            and converted == value.value
        ):
            return value
        self.plain(site, value)
        return converted

    def write(
        self, site: int, file: TextFile, value: object, spell: Callable[[object], str]
    ) -> None:
        file.write(spell(value_of(value)))
        self._run.note_write(site, value if isinstance(value, Input) else None)
