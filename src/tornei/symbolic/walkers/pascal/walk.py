"""The state of a walk through Pascal, and the places in which its values are kept."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from tornei.ir import symbols, tree, types
from tornei.ir.symbols import Variable
from tornei.program import Program, values
from tornei.runtime.errors import PascalError
from tornei.symbolic.model.console import Console
from tornei.symbolic.model.loops import Recursion
from tornei.symbolic.model.machine import Cell, Junction, Machine
from tornei.symbolic.model.values import Unmodelled, Value, select, updated
from tornei.symbolic.terms.term import Expr
from tornei.symbolic.walkers.pascal.values import in_the_model
from tornei.symbolic.walkers.python.frames import Frame, LoopExits, PythonWalk


class Place(NamedTuple):
    load: Callable[[], Value]
    store: Callable[[Value], None]
    cell: Cell | None = None  # If it is a whole variable.
    error: Cell | None = None  # Whether it was given a read outside an array, if it may be.

    def part(self, index: Expr) -> Place:
        """Return the place of an element or a field."""

        def whole() -> tuple[Value, ...]:
            if not isinstance(parts := self.load(), tuple):
                raise Unmodelled("uses a variant record, or an array that is not followed")
            return parts

        return Place(
            lambda: select(whole(), index),
            lambda new: self.store(updated(whole(), index, lambda _: new)),
        )

    def viewed(
        self, outward: Callable[[Value], Value], inward: Callable[[Value, Value], Value]
    ) -> Place:
        """Return a place that shows this one otherwise. `inward` gets the old value and the new."""
        return Place(lambda: outward(self.load()), lambda new: self.store(inward(self.load(), new)))


class PascalWalk:
    first_value: Callable[[Variable], Value]  # Of a global or a typed constant, at the start.

    def __init__(self, machine: Machine, console: Console, program: Program) -> None:
        self.machine, self.console, self.program = machine, console, program
        self.page = program.code_page
        self.library = Frame(PythonWalk(machine, console, program.dialect, self.page), {}, "")
        self.recursion = Recursion(machine)
        self.places: dict[Variable, Place] = {}  # Of the innermost call that has each.
        self.labels: dict[symbols.Label, Junction] = {}
        self.loops: list[LoopExits] = []
        self.exit = Junction()  # Of the routine, or of the main program.
        self.halt: Junction | None = None  # Of a whole program.
        self.current: Value = None
        self.incoming: Value = None

    def new_place(self, value: Value, cell: Cell | None = None) -> Place:
        own = cell or self.machine.new(value)
        return Place(lambda: self.machine[own], lambda new: self.machine.__setitem__(own, new), own)

    def holding_errors(self, place: Place) -> Place:
        """Let a variable hold the error of a read, which stops the run only if it is loaded."""
        error = self.machine.new(0)

        def load() -> Value:
            self.stop_if(self.machine[error])
            return place.load()

        def store(new: Value) -> None:
            self.machine[error] = 0
            place.store(new)

        return Place(load, store, place.cell, error)

    def release(self, places: Iterable[Place]) -> None:
        self.machine.forget(filter(None, (cell for p in places for cell in (p.cell, p.error))))

    def place_of(self, variable: Variable) -> Place:
        if variable not in self.places:
            if variable.library:
                raise Unmodelled(f"uses {variable.name}")
            self.places[variable] = self.new_place(None, Cell(self.first_value(variable)))
        return self.places[variable]

    def blank(self, type_: types.Type) -> Value:
        return in_the_model(values.blank(type_, self.program), type_, self.page)

    def at(self, node: tree.Node) -> None:
        self.machine.place = f"{Path(node.span.source.name).name}:{node.span.line}"
        self.machine.visit(node)

    def stop_if(self, condition: Expr) -> None:
        self.machine.stop_if(condition, PascalError)
