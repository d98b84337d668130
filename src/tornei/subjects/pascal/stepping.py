"""The probe of a run that is traced for a replay, with its stores and its output."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from tornei.semantics import tree
from tornei.semantics.symbols import Storage, Variable
from tornei.subjects.pascal.ranges import SIMPLE
from tornei.subjects.pascal.tracking import cells
from tornei.subjects.pascal.watching import LabellingScreen, Watcher
from tornei.tracing.items import Item
from tornei.tracing.recorder import MOST_CELLS, Recorder


class StepWatcher(Watcher):
    def watch(self, screen: LabellingScreen) -> Recorder:
        recorder = super().watch(screen)
        # By the id of a container and a key: the container, the variable and the cell.
        self._cells: dict[tuple[int, int], tuple[Any, Variable, str]] = {}
        plain_compare = self.compare

        def compare(site: int, operator: int, left: Any, right: Any) -> bool:
            truth = plain_compare(site, operator, left, right)
            node: Any = self.sites[site].node
            if self._note_output() and isinstance(node.left.type, SIMPLE):
                recorder.log[-3:-1] = self._shown(left), self._shown(right)
            return truth

        self.compare = compare
        return recorder

    def member(self, site: int, element: Any, members: int) -> bool:
        truth = super().member(site, element, members)
        self._note_output()
        return truth

    def _note_output(self) -> bool:
        if wanted := self.recorder.wants_steps():
            assert self.recorder.steps
            self.recorder.steps.printed.append(self._screen.length)
        return wanted

    def _shown(self, value: Any) -> Any:
        return self._to_user(value) if type(value) is str else value

    def _note(self, site: int, variable: Variable, cell: str, value: Any) -> None:
        if isinstance(value, Item | int | float | str):
            owner = variable.owner.name if variable.owner else ""
            self.recorder.store(site, owner, variable.name, cell, self._shown(value))

    def declare(self, site: int, value: Any) -> Any:
        value, variable = super().declare(site, value), self.sites[site].variable
        if variable is None or not self.recorder.wants_steps():
            return value
        has_value = variable.is_parameter or variable.initial is not None
        for container, key, cell in _cells_of(variable, value):
            if (id(container), key) not in self._cells:
                self._cells[id(container), key] = container, variable, cell
                if has_value:
                    self._note(site, variable, cell, container[key])
        return value

    def store(self, site: int, container: Any, key: Any, value: Any) -> Any:
        value = super().store(site, container, key, value)
        node: Any = self.sites[site].node
        target = node.variable if isinstance(node, tree.For) else getattr(node, "target", None)
        if target is None or not self.recorder.wants_steps():
            return value
        if container is None:
            if isinstance(root := tree.root_of(target), tree.VariableRef):
                self._note(site, root.variable, "", value)
        elif key is not None:
            self._note_cell(site, container, key, value)
        else:
            for part, at, _, _ in islice(cells(container, target.type), MOST_CELLS):
                self._note_cell(site, part, at, part[at])
        return value

    def _note_cell(self, site: int, container: Any, key: Any, value: Any) -> None:
        if known := self._cells.get((id(container), key)):
            self._note(site, known[1], known[2], value)


def _cells_of(variable: Variable, value: Any) -> Iterator[tuple[Any, int, str]]:
    if type(value) is tuple:
        container, key = value
        if isinstance(variable.type, SIMPLE) and type(container) is list:
            yield container, key, ""
        elif type(container) is list:
            keys = range(key, min(len(container), key + MOST_CELLS))
            yield from ((container, each, f"[{each - key}]") for each in keys)
    elif isinstance(variable.type, SIMPLE):
        yield value if variable.storage is Storage.BOXED else [value], 0, ""
    else:
        for container, key, _, cell in islice(cells(value, variable.type), MOST_CELLS):
            yield container, key, cell
