"""The probe of a run that is traced with its steps: its stores, its calls and its output.

Steps cost ten times as much as comparisons, and only the first are kept. So a run that has filled
them is given up, and its steps are added to the trace of a second run, which records none.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from tornei.ir import tree, types
from tornei.ir.symbols import Routine, Storage, Variable
from tornei.runtime.memory import padding
from tornei.subjects.pascal.ranges import SIMPLE
from tornei.subjects.pascal.tracing import LabellingScreen, TraceProbe, spelled_set
from tornei.tracing.items import Item, Operand, spelled, value_of
from tornei.tracing.log import WIDTH
from tornei.tracing.record import Call, Reference, Steps, Trace
from tornei.tracing.recorder import MOST_CELLS, Recorder

_MOST_SEARCHED = 2_000  # The cells of one value in which items are looked for.


class EnoughSteps(BaseException):
    """Ends a run whose recorder takes no more steps."""


class _Container(NamedTuple):
    """The list that holds an array, a record or a boxed value, and the place that it stands for."""

    cells: list[Operand]
    place: Reference
    type: types.Type
    first: int = 0  # The key of an array's first element.
    is_box: bool = False

    def part(self, key: int) -> tuple[Reference, types.Type] | None:
        """Return the place and the type of what a key leads to."""
        if self.is_box:
            return self.place, self.type
        call, variable, cell, label = self.place
        if isinstance(self.type, types.Sequence) and self.first <= key < len(self.cells):
            index = self.type.index if isinstance(self.type, types.Array) else None
            number = key - self.first + (index.low if index else 0)
            cell, label = f"{cell}[{number}]", f"{label}[{_index_text(index, number)}]"
            return Reference(call, variable, cell, label), self.type.element
        if isinstance(self.type, types.Record):
            for field in self.type.fields.values():
                if field.slot == key:
                    cell, label = f"{cell}.{field.name}", f"{label}.{field.name}"
                    return Reference(call, variable, cell, label), field.type
        return None

    def place_of(self, key: int | None) -> Reference | None:
        """Return the place of a part or, with no key, of the whole."""
        return self.place if key is None else part[0] if (part := self.part(key)) else None

    def parts(self) -> Iterator[tuple[Operand, Reference, types.Type]]:
        for key in range(self.first, len(self.cells)):
            if part := self.part(key):
                yield self.cells[key], *part


class _Activation(NamedTuple):
    number: int
    call: Call
    routine: Routine | None
    containers: list[int]  # The ids of those that end with it.
    references: dict[Variable, Reference]


class StepProbe(TraceProbe):
    def start(self, screen: LabellingScreen) -> Recorder:
        recorder = super().start(screen)
        assert recorder.steps
        self._steps = recorder.steps
        self._named: dict[int, _Container] = {}  # By id.
        self._stack = [_Activation(0, self._steps.calls[0], None, [], {})]
        self._active: dict[Routine | None, list[_Activation]] = {None: self._stack[:]}
        self._sees_every_move = True
        self.note = self._note_comparison
        return recorder

    def finish(self, name: str, error: object) -> Trace:
        if self._sees_every_move:
            self._steps.moves = sum(store.is_move for store in self._steps.stores)
        return super().finish(name, error)

    def _check_room(self) -> None:
        if not self.recorder.wants_steps():
            self.recorder.share_out(self._screen.captured())
            raise EnoughSteps

    def compare(self, site: int, operator: int, left: Operand, right: Operand) -> bool:
        if type_ := self._before_a_comparison(site):
            names = _member_name(type_, left), _member_name(type_, right)
            self._steps.names[len(self._steps.running)] = names
        return super().compare(site, operator, left, right)

    def member(self, site: int, element: Operand, members: int) -> bool:
        if type_ := self._before_a_comparison(site):
            name = partial(_member_name, type_)
            self._steps.names[len(self._steps.running)] = name(element), spelled_set(members, name)
        return super().member(site, element, members)

    def _note_comparison(self, entry: Iterable[Operand]) -> None:
        """Record a comparison of pointers or of sets, which compiled code decides by itself."""
        self._check_room()
        self.recorder.before_a_comparison()
        self.recorder.log.extend(entry)

    def keeps_values(self, site: int) -> bool:
        return isinstance(self._type_compared_at(site), SIMPLE)

    def _type_compared_at(self, site: int) -> types.Type | None:
        left = tree.children(self.sites[site].node)[0]
        return left.type if isinstance(left, tree.Expression) else None

    def _before_a_comparison(self, site: int) -> types.Enumeration | None:
        """Note the moment, and return the enumeration whose members are compared, if any are."""
        self._check_room()
        self.recorder.before_a_comparison()
        type_ = self._type_compared_at(site)
        return type_ if isinstance(type_, types.Enumeration) else None

    def enter(self, site: int) -> None:
        self._check_room()
        routine = self.sites[site].routine
        assert routine
        call = self.recorder.enter(routine.name)
        self._stack.append(activation := _Activation(self.recorder.running, call, routine, [], {}))
        self._active.setdefault(routine, []).append(activation)

    def leave(self) -> None:
        ended = self._stack.pop()
        self._active[ended.routine].pop()
        for container in ended.containers:
            self._named.pop(container, None)
        self.recorder.switch_to(self._stack[-1].number)

    def _owner_of(self, variable: Variable) -> _Activation:
        return (self._active.get(variable.owner) or self._stack[:1])[-1]

    def declare(self, site: int, value: Operand) -> Operand:
        value, variable = super().declare(site, value), self.sites[site].variable
        if variable is None:
            return value
        self._check_room()
        owner = self._owner_of(variable)
        if lender := self._lender_of(variable, value):
            owner.references[variable] = lender
            self.recorder.store(site, Reference(owner.number, variable.name), lender)
        else:
            self._name_variable(site, variable, value)
        if variable.is_parameter and isinstance(variable.type, SIMPLE):
            passed = _held(variable, value)
            owner.call.arguments[variable.name] = self._text(variable.type, passed)
        return value

    def _lender_of(self, variable: Variable, value: Operand) -> Reference | None:
        """Return the place that a parameter stands for, if that is a known variable's."""
        container, key = value if type(value) is tuple else (value, None)
        if not variable.is_parameter or not (known := self._named.get(id(container))):
            return None
        return known.place_of(None if isinstance(variable.type, types.OpenArray) else key)

    def _name_variable(self, site: int, variable: Variable, declared: Operand) -> None:
        owner, type_ = self._owner_of(variable), variable.type
        place = Reference(owner.number, variable.name)
        box, key = declared if type(declared) is tuple else (declared, 0)
        if isinstance(type_, types.OpenArray):
            value, first = box, key
        else:
            value, first = _held(variable, declared), None
            if variable.storage is not Storage.PLAIN and type(box) is list and len(box) == 1:
                self._name(owner, _Container(box, place, type_, is_box=True))
        if container := _container(value, place, type_, first):
            self._name(owner, container)
        if variable.is_parameter or variable.initial is not None:
            self._note(site, place, type_, value, may_move=False)

    def _name(self, owner: _Activation, container: _Container) -> None:
        """Learn the place of a container, and of the first of those inside it."""
        for inner in islice(_containers_in(container), MOST_CELLS):
            self._named[id(inner.cells)] = inner
            owner.containers.append(id(inner.cells))

    def store(self, site: int, container: Operand, key: Operand, value: Operand) -> Operand:
        value = super().store(site, container, key, value) if site in self._sources else value
        node = self.sites[site].node
        target = node.variable if isinstance(node, tree.For) else getattr(node, "target", None)
        if target is None:
            return value
        self._check_room()
        if place := self._place_of(target, container, key):
            self._note(site, place, target.type, value)
        elif type(value) is Item or (type(value) is list and Item in map(type, value)):
            self._sees_every_move = False
        return value

    def _place_of(
        self, target: tree.Expression, container: Operand, key: Operand
    ) -> Reference | None:
        if container is None:
            root = tree.root_of(target)
            return self._place_named(root.variable) if isinstance(root, tree.VariableRef) else None
        if id(container) not in self._named:
            self._name_a_dynamic_array(target, container)
        return known.place_of(key) if (known := self._named.get(id(container))) else None

    def _place_named(self, variable: Variable) -> Reference:
        owner = self._owner_of(variable)
        return owner.references.get(variable) or Reference(owner.number, variable.name)

    def _name_a_dynamic_array(self, target: tree.Expression, cells: Operand) -> None:
        """Name it at its first store, since SetLength makes a new list unseen."""
        match target:
            case tree.Element(array=tree.VariableRef(type=types.DynamicArray(), variable=variable)):
                if container := _container(cells, self._place_named(variable), variable.type):
                    self._name(self._owner_of(variable), container)

    def _note(
        self, site: int, place: Reference, type_: types.Type, value: Operand, may_move: bool = True
    ) -> None:
        """Record a value, or the first cells of an array or a record and the items among more."""
        for number, (part, at, kind) in enumerate(_simple_parts(value, place, type_, self._named)):
            if number == _MOST_SEARCHED:
                self._sees_every_move &= not may_move
                break
            if type(part) is Item or number < MOST_CELLS:
                name = _member_name(kind, part) if isinstance(kind, types.Enumeration) else ""
                self.recorder.store(site, at, self.shown(part), name, may_move)
        running = self._stack[-1]
        result = running.routine and running.routine.result
        if result and place == Reference(running.number, result.name):
            running.call.result = self._text(type_, value)

    def _text(self, type_: types.Type, value: Operand) -> str:
        if isinstance(type_, types.Enumeration):
            return _member_name(type_, value)
        return spelled(self.shown(value_of(value))) if isinstance(type_, SIMPLE) else ""


def carried_over(start: Recorder, whole: Recorder) -> Steps:
    """Move the steps of a run's start onto the items of the whole run, and fill in its log."""
    assert start.steps
    same = {a.item: b.item for a, b in zip(start.arrivals, whole.arrivals, strict=False)}
    for at in range(0, len(start.log), WIDTH):
        if whole.log[at + 1] is None:
            whole.log[at + 1 : at + WIDTH] = map(value_of, start.log[at + 1 : at + WIDTH])
    stores = [
        store._replace(value=same[store.value]) if isinstance(store.value, Item) else store
        for store in start.steps.stores
    ]
    return replace(start.steps, stores=stores, complete=False)


def _container(
    value: Operand, place: Reference, type_: types.Type, first: int | None = None
) -> _Container | None:
    if type(value) is not list or not isinstance(type_, types.Sequence | types.Record):
        return None
    if first is None:
        first = padding(type_.index.low) if isinstance(type_, types.Array) else 0
    return _Container(value, place, type_, first)


def _containers_in(container: _Container) -> Iterator[_Container]:
    yield container
    if not container.is_box and not isinstance(getattr(container.type, "element", None), SIMPLE):
        for part in container.parts():
            if inner := _container(*part):
                yield from _containers_in(inner)


def _simple_parts(
    value: Operand, place: Reference, type_: types.Type, named: dict[int, _Container]
) -> Iterator[tuple[Operand, Reference, types.Type]]:
    if isinstance(value, Item | int | float | str):
        yield value, place, type_
    elif container := _container(value, place, type_):
        known = named.get(id(value))
        for part in container._replace(first=(known or container).first).parts():
            yield from _simple_parts(*part, named)


def _held(variable: Variable, declared: Operand) -> Operand:
    """Take the value of a variable out of what `declare` is given."""
    if type(declared) is tuple:
        container, key = declared
        return container[key] if type(container) is list else None
    return declared[0] if variable.storage is Storage.BOXED else declared


def _member_name(type_: types.Enumeration, value: Operand) -> str:
    return type_.members.get(value_of(value), str(value_of(value)))


def _index_text(index: types.Ordinal | None, number: int) -> str:
    match index:
        case types.Enumeration():
            return _member_name(index, number)
        case types.Char() if chr(number).isascii() and chr(number).isprintable():
            return f"'{chr(number)}'"
        case types.Boolean():
            return str(bool(number))
    return str(number)
