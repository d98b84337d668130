"""The probe of a run that is traced for a replay, with its stores and its output."""

import sys
from collections.abc import Iterator
from itertools import islice
from types import FrameType
from typing import Any

from tornei.semantics import tree
from tornei.semantics.symbols import Routine, Storage, Variable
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
        # By routine, the calls that are under way, each with the values of its own variables.
        self._calls: dict[Routine | None, list[tuple[FrameType, dict[Any, Any]]]] = {}
        self._is_stepping = True  # Until the recorder has had its fill.
        self._lengths: dict[int, int] = {}  # By id, of the arrays and records in `_cells`.
        return recorder

    def _wants_steps(self) -> bool:
        self._is_stepping = self.recorder.wants_steps()
        return self._is_stepping

    def compare(self, site: int, operator: int, left: Any, right: Any) -> bool:
        if self._is_stepping:
            self._before_a_comparison(site)
        return super().compare(site, operator, left, right)

    def member(self, site: int, element: Any, members: int) -> bool:
        self._before_a_comparison(site)
        return super().member(site, element, members)

    def keeps_values(self, site: int) -> bool:
        if not self._is_stepping:
            return False
        left: Any = next(tree.children(self.sites[site].node))
        return self._wants_steps() and isinstance(left.type, SIMPLE)

    def _before_a_comparison(self, site: int) -> None:
        if self.recorder.steps and self._wants_steps():
            self._resume(site, sys._getframe(2))
            self.recorder.steps.printed.append(self._screen.length)

    def _resume(self, site: int, frame: FrameType) -> None:
        """Show a call's own variables again when it goes on after a call of the same routine."""
        routine = self.sites[site].routine
        calls = self._calls.setdefault(routine, [])
        if calls and calls[-1][0] is frame:
            return
        while calls and not _is_running(calls[-1][0], frame):
            calls.pop()
        if not calls or calls[-1][0] is not frame:
            calls.append((frame, {}))
        for (variable, cell), value in list(calls[-1][1].items()):
            self._note(site, variable, cell, value)

    def _note(self, site: int, variable: Variable, cell: str, value: Any) -> None:
        if isinstance(value, Item | int | float | str):
            owner = variable.owner.name if variable.owner else ""
            self.recorder.store(site, owner, variable.name, cell, self.shown(value))
            if variable.owner and (calls := self._calls.get(variable.owner)):
                calls[-1][1][variable, cell] = value

    def declare(self, site: int, value: Any) -> Any:
        value, variable = super().declare(site, value), self.sites[site].variable
        if variable is None or not self._wants_steps():
            return value
        self._resume(site, sys._getframe(1))
        if type(value) is list and self._lengths.get(id(value)) == len(value):
            return value  # It is only passed on.
        has_value = variable.is_parameter or variable.initial is not None
        for container, key, cell in _cells_of(variable, value):
            if (id(container), key) not in self._cells:
                self._cells[id(container), key] = container, variable, cell
                self._lengths[id(container)] = len(container)
                if has_value:
                    self._note(site, variable, cell, container[key])
        return value

    def store(self, site: int, container: Any, key: Any, value: Any) -> Any:
        value = super().store(site, container, key, value) if site in self._sources else value
        if not self._is_stepping:
            return value
        node: Any = self.sites[site].node
        target = node.variable if isinstance(node, tree.For) else getattr(node, "target", None)
        if target is None or not self._wants_steps():
            return value
        self._resume(site, sys._getframe(1))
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


def _is_running(earlier: FrameType, frame: FrameType | None) -> bool:
    """Whether it is the frame or a near caller of it. A frame that has returned is neither."""
    for _ in range(20):
        if frame is earlier or frame is None:
            break
        frame = frame.f_back
    return frame is earlier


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
