"""Follows the calls and the variables of a Python subject, for its steps.

Python tells nobody of a store. So the variables are looked at before each comparison and around
each call, and what has changed since the last look is recorded.
"""

import sys
import sysconfig
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from inspect import CO_GENERATOR
from itertools import islice
from pathlib import Path
from types import CodeType, FrameType

from tornei.tracing.items import Operand, spelled, value_of
from tornei.tracing.record import Reference
from tornei.tracing.recorder import MOST_CELLS, Recorder

_PACKAGE = Path(__file__).parent.parent
_PORTS = str(_PACKAGE / "ports")
_LIBRARIES = (str(_PACKAGE), sysconfig.get_path("stdlib"), "<frozen", "<string>")
_SIMPLE = int | float | str
_MOST_SPELLED = 16  # Of the values in a list that is passed or returned.


@dataclass
class _Activation:
    frame: FrameType | None
    call: int
    cells: dict[str, dict[str, Operand]] = field(default_factory=dict)  # By variable.
    identities: dict[str, list[int]] = field(default_factory=dict)  # Of flat lists' values.
    lists: dict[int, Reference] = field(default_factory=dict)  # Whose each list is, by its id.


class Follower:
    def __init__(
        self,
        recorder: Recorder,
        site_of: Callable[[FrameType], int],
        operand_of: Callable[[Operand], Operand],
    ) -> None:
        self._recorder, self._site_of, self._operand_of = recorder, site_of, operand_of
        self._stack = [_Activation(None, 0)]
        self._running = {0: self._stack[0]}  # The same, by call.
        self._generators: dict[FrameType, _Activation] = {}

    def on_event(self, frame: FrameType, event: str, returned: object) -> None:
        """Serve as the function of `sys.setprofile`."""
        if event == "call" and _is_followed(frame.f_code):
            if not self._recorder.wants_steps():
                sys.setprofile(None)
            elif frame.f_code.co_name != "<module>":
                self._enter(frame)
            elif self._stack[0].frame is None and len(self._stack) == 1:
                self._stack[0].frame = frame
        elif event == "return" and frame is self._stack[-1].frame:
            self.look(self._site_of(frame))
            if len(self._stack) > 1:
                self._leave(frame, returned)

    def _enter(self, frame: FrameType) -> None:
        self.look(site := self._site_of(frame))
        if resumed := self._generators.get(frame):
            self._push(resumed)
            return
        code = frame.f_code
        call = self._recorder.enter(code.co_name)
        self._push(activation := _Activation(frame, self._recorder.running))
        if code.co_flags & CO_GENERATOR:
            self._generators[frame] = activation
        self.look(site)
        for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
            is_lent = isinstance(activation.cells.get(name, {}).get(""), Reference)
            if not is_lent and (text := self._spelled(frame.f_locals.get(name))):
                call.arguments[name] = text

    def _push(self, activation: _Activation) -> None:
        self._stack.append(activation)
        self._running[activation.call] = activation
        self._recorder.switch_to(activation.call)

    def _leave(self, frame: FrameType, returned: object) -> None:
        assert self._recorder.steps
        call = self._stack.pop().call
        del self._running[call]
        if frame not in self._generators:
            self._recorder.steps.calls[call].result = self._spelled(returned)
        self._recorder.switch_to(self._stack[-1].call)

    def _spelled(self, value: object) -> str:
        if isinstance(value, list | tuple):
            start = value[:_MOST_SPELLED]
            parts = [self._spelled(part) if isinstance(part, _SIMPLE) else "…" for part in start]
            return f"[{', '.join(parts)}{', …' * (len(value) > _MOST_SPELLED)}]"
        return spelled(value_of(self._operand_of(value))) if isinstance(value, _SIMPLE) else ""

    def look(self, site: int) -> None:
        """Store what has changed in the running call, and wherever it can reach a list."""
        top = self._stack[-1]
        owners = {0, *(owner.call for owner in top.lists.values())} - {top.call}
        for call in [*sorted(owners & self._running.keys()), top.call]:
            self._look_at(self._running[call], site)

    def _look_at(self, activation: _Activation, site: int) -> None:
        if activation.frame is None:
            return
        is_new = activation is self._stack[-1] and activation.call and not activation.cells
        lenders = self._stack[0].lists | self._stack[-2].lists if is_new else activation.lists
        variables = {n: v for n, v in activation.frame.f_locals.items() if n[0] not in "._"}
        activation.lists = {}
        for name in dict.fromkeys([*activation.cells, *variables]):
            value, own = variables.get(name), Reference(activation.call, name)
            if isinstance(value, list):
                lender = lenders.get(id(value), own)
                lender = own if lender.call == own.call else lender
                if (owner := activation.lists.setdefault(id(value), lender)) != own:
                    value = owner
            self._note(activation, site, own, value)

    def _note(self, activation: _Activation, site: int, place: Reference, value: object) -> None:
        name = place.variable
        # A long list that is as it was is passed over without a step of Python for each cell.
        start = value[:MOST_CELLS] if type(value) is list else []
        identities = [] if list in map(type, start) else list(map(id, start))
        if identities and identities == activation.identities.get(name):
            return
        before, now = activation.cells.get(name, {}), dict(islice(_cells(value, ""), MOST_CELLS))
        activation.cells[name], activation.identities[name] = now, identities
        for cell in before | now:
            old, new = before.get(cell), now.get(cell)
            if isinstance(new, Reference):
                if not (isinstance(old, Reference) and old == new):
                    self._recorder.store(site, place, new)
            elif old is not new:
                self._recorder.store(site, place._replace(cell=cell), self._operand_of(new))


def _is_followed(code: CodeType) -> bool:
    """Tell whether it is the subject's own function or module, and no lambda or comprehension."""
    file, name = code.co_filename, code.co_name
    is_own = file.startswith(_PORTS) or not file.startswith(_LIBRARIES)
    return is_own and (name == "<module>" or not name.startswith("<"))


def _cells(value: Operand, cell: str) -> Iterator[tuple[str, Operand]]:
    if isinstance(value, _SIMPLE | Reference):
        yield cell, value
    elif isinstance(value, list | tuple) and cell.count("[") < 3:
        for index, part in enumerate(value):
            yield from _cells(part, f"{cell}[{index}]")
