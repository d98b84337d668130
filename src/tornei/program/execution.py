"""Runs compiled code to its end: the main body, then exit procedures and finalisations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from tornei.emit import Compiled
from tornei.emit.failures import explained
from tornei.errors import printable
from tornei.program.replay import Diverged, Recording
from tornei.runtime.clock import Clock
from tornei.runtime.console import Console
from tornei.runtime.errors import BadIndex, Halt, PascalError
from tornei.runtime.files import Disk
from tornei.runtime.host import Host
from tornei.runtime.limits import deep_stack, on_roomy_stack
from tornei.runtime.memory import Address, Layout
from tornei.runtime.memory.neighbours import Globals, Stray
from tornei.runtime.memory.references import SEGMENTS, Segments
from tornei.runtime.units.system import process
from tornei.syntax.source import Span

if TYPE_CHECKING:
    from tornei.runtime.video.monitor import Monitor


def execute(compiled: Compiled, host: Host, probe: object = None) -> PascalError | None:
    """Run a program and finish its Host. Return the run-time error, if there is one."""
    try:
        return _run(compiled, host, probe)
    finally:
        host.finish()


def _run(
    compiled: Compiled,
    host: Host,
    probe: object,
    on_error: Callable[[PascalError], None] = lambda _: None,
) -> PascalError | None:
    """Run each part of a program. `on_error` is called before any exit procedure is."""
    closings: list[Callable[[], None]] = []
    segments, last_error = SEGMENTS.set(Segments(lambda: host)), None
    try:
        with deep_stack():
            main: Callable[[], None] = partial(compiled.function, host, probe, closings)
            for part in chain([main], closings):  # The main body adds to `closings` as it runs.
                if error := _attempt(compiled, host, part):
                    on_error(last_error := error)
    finally:
        SEGMENTS.reset(segments)
    return last_error if last_error and process.has_error_address(host) else None


def _attempt(compiled: Compiled, host: Host, part: Callable[[], object]) -> PascalError | None:
    try:
        part()
    except Halt as halt:
        host.exit_code = halt.code
        process.set_error_address(host, failed=False)
    except Exception as raised:
        error = explained(raised, compiled, host.dialect)
        host.exit_code = error.code
        process.set_error_address(host, failed=True)
        return error
    return None


class _CannotGoOn(Exception):
    """The fast code has met a bad index."""


class PlainRun:
    """This is the run of `tornei run`, in which an index may reach the neighbouring memory.

    It is also the probe of its code. `new_host` makes a Host from the devices that it is given.
    """

    def __init__(
        self,
        new_host: Callable[..., Host],
        console: Console,
        disk: Disk,
        monitor: Callable[[], Monitor],
    ) -> None:
        self._new_host, self._console, self._disk, self._monitor = new_host, console, disk, monitor
        # The first run's Host stays the one to finish until the replay has caught up with it.
        self.host = self._replaying_host = new_host(console, disk, monitor=monitor)
        self._recording, self.clock = Recording(), Clock()
        self._tallies: Callable[[], dict[int, int]] = dict
        self.counts: Counter[Span] = Counter()
        self.remarks: tuple[str, ...] = ()

    @on_roomy_stack
    def run(self, fast: Compiled, slow: Callable[[], Compiled] | None) -> PascalError | None:
        """Run the `fast` code, and replay with the `slow` if an index is out of bounds."""
        self._sites = fast.sites
        try:
            error = self._with_replay(fast, slow) if slow else _run(fast, self.host, self)
        finally:
            self._recording.go_live()
            self.host.finish()
        self.counts += {self._sites[site].node.span: n for site, n in self._tallies().items()}
        return error

    def _with_replay(self, fast: Compiled, slow: Callable[[], Compiled]) -> PascalError | None:
        self.host = self._recorded_host()
        try:
            return _run(fast, self.host, self, self._stop_for_replay)
        except _CannotGoOn as stop:
            bad_index: PascalError = stop.args[0]
        first_run, compiled = (self._sites, self._tallies), slow()
        self._recording.rewind()
        self._sites, self._replaying_host = compiled.sites, self._recorded_host()
        with suppress(Diverged):
            error = _run(compiled, self._replaying_host, self, self._catch_up)
            if self.host is self._replaying_host:
                return error
        self._sites, self._tallies = first_run
        return bad_index

    def _recorded_host(self) -> Host:
        recording = self._recording
        disk, clock = recording.watched(self._disk), recording.watched(self.clock)
        console, monitor = recording.console(self._console), recording.watched(self._monitor)
        return self._new_host(console, disk, clock=clock, monitor=monitor)

    def _stop_for_replay(self, error: PascalError) -> None:
        if isinstance(error, BadIndex) and self._recording.is_whole:
            raise _CannotGoOn(error)

    def _catch_up(self, error: PascalError) -> None:
        """Go live at the replay's first bad index, which is where the first run stopped."""
        if isinstance(error, BadIndex):
            self._recording.end_replay()
            self.host = self._replaying_host
            if self.host.has_video:
                self.host.video.monitor.glance(self.host.video)  # It still has the first run's.

    # What the emitted code calls:

    def tallied(self, counts: Callable[[], dict[int, int]]) -> None:
        self._tallies = counts

    def lay_out(self, modules: list[list[Address]]) -> None:
        self._globals = Globals(modules)

    def stray(
        self, site: int, address: Address, layout: Layout, error: BadIndex, is_a_copy: bool
    ) -> Stray:
        """Return what an index reaches. A value parameter has no neighbours, even uncopied."""
        stray = (Globals([]) if is_a_copy else self._globals).stray(address, layout, error)
        stray.on_access = partial(self._note_stray, site, error)
        return stray

    def _note_stray(self, site: int, error: BadIndex) -> None:
        if not self.remarks:
            self._catch_up(error)
            span = self._sites[site].node.span
            what = "so the program used the memory beside it, as it would have under {$R-}"
            self.remarks = (printable(f"{span.source.name}:{span.line}: {error.detail}, {what}."),)
