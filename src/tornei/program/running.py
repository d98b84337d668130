"""Defines a compiled program, and the outcome of one run of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from tornei.emit import Compiled, emit
from tornei.emit.probe import Instruments
from tornei.emit.writer import OutOfBounds
from tornei.errors import TorneiError, suggestion
from tornei.ir.naming import snake_case
from tornei.ir.symbols import Routine, Variable
from tornei.ir.tree import Program as Checked
from tornei.program import isolation
from tornei.program.execution import PlainRun, execute
from tornei.program.finding import Finder
from tornei.runtime.clock import Clock
from tornei.runtime.console import Console, captured_console
from tornei.runtime.errors import BadIndex, PascalError
from tornei.runtime.files import Disk, FileChanges
from tornei.runtime.host import Host
from tornei.runtime.limits import deadline
from tornei.semantics.context import LacksUses
from tornei.syntax.source import Span, remarks_on_encodings

if TYPE_CHECKING:
    from tornei.program.calling import Instance, PascalRoutine
    from tornei.runtime.video.monitor import Monitor
    from tornei.runtime.video.picture import Picture

__all__ = ["COUNTING", "PLAIN", "Program", "Run", "execute"]

Found = TypeVar("Found", Routine, Variable)
PLAIN, COUNTING = Instruments(), Instruments(count=True)


@dataclass(frozen=True)
class Run:
    output: str
    exit_code: int
    error: PascalError | None = None
    counts: Mapping[Span, int] = field(default_factory=dict, repr=False)  # If they were asked for.
    files: FileChanges = field(default=FileChanges(), repr=False)
    remarks: tuple[str, ...] = field(default=(), repr=False)  # Such as on an index out of bounds.
    picture: Picture | None = field(default=None, repr=False)  # The last that it drew.

    @property
    def comparisons(self) -> int:
        return sum(self.counts.values())

    def _repr_png_(self) -> bytes | None:
        return self.picture.png() if self.picture else None


def _camera(*, has_input: bool = False) -> Monitor:
    from tornei.runtime.video.camera import Camera

    return Camera(has_input=has_input)


class Revision(Protocol):
    """A revision changes each checked tree of a program, as the stand-ins of a port do."""

    remarks: list[str]
    files: list[Path]  # That it was read from.
    can_restart: bool  # A run may be made again, with no effect that the user would see twice.

    def __call__(self, program: Checked) -> None: ...


class Program:
    def __init__(
        self,
        check: Callable[..., Checked],
        folder: Path,
        allowed: tuple[Path, ...],
        constants: Mapping[str, object],
        finder: Finder,
        *,
        optimize: bool = True,
        revision: Revision | None = None,
    ) -> None:
        self.revision = revision
        self._finder, self.unit_folders = finder, finder.units
        self.folder, self.allowed, self.constants = folder, allowed, constants
        self._check, self._optimize = partial(check, optimize=optimize, revise=revision), optimize
        self._whole = whole = self._check(constants, closed=True)
        self.source, self.is_unit = whole.main.source, whole.main.is_unit
        self.path = self.source.path or Path(self.source.name)
        self.dialect, self.code_page = whole.dialect, whole.code_page
        self._compiled: dict[tuple[Instruments, OutOfBounds], Compiled] = {}
        sources = self.source, *finder.sources
        self.source_paths = [source.path.resolve() for source in sources if source.path]

    @cached_property
    def tree(self) -> Checked:
        """Return a typed tree whose marks hold for any data, not only the program's own."""
        return self._check(self.constants) if self._whole.is_closed else self._whole

    def __repr__(self) -> str:
        kind = "unit" if self.is_unit else "program"
        return f"<Pascal {kind} {self.source.name}, {self.dialect.name}>"

    @property
    def missing_uses(self) -> LacksUses | None:
        """Turbo Pascal 7's error, if the program runs only where no `uses` is needed."""
        objection, has_built_ins = self._whole.objection, self.dialect.needs_own_built_ins
        return objection if has_built_ins and isinstance(objection, LacksUses) else None

    @property
    def remarks(self) -> list[str]:
        """Return a sentence for the user about each guess that loading made."""
        revised = self.revision.remarks if self.revision else []
        encodings = remarks_on_encodings([self.source, *self._finder.sources])
        lacking = [self.missing_uses.remark] if self.missing_uses else []
        return list(dict.fromkeys([*self._finder.remarks, *lacking, *encodings, *revised]))

    @property
    def way_of_reading(self) -> tuple[str, str | None]:
        """Return the dialect and the mode in which it reads a unit that names no mode."""
        return self.dialect.name, self._whole.mode

    def with_constants(self, constants: Mapping[str, object]) -> Program:
        return self._again({**self.constants, **constants}, self.revision)

    def revised(self, revision: Revision) -> Program:
        return self._again(self.constants, revision)

    def unoptimized(self) -> Program:
        """Return the same program, to be compiled with `optimize=False`. It behaves the same."""
        return self._again(self.constants, self.revision, optimize=False)

    def _again(
        self, constants: Mapping[str, object], revision: Revision | None, *, optimize: bool = True
    ) -> Program:
        parts = self._check, self.folder, self.allowed, constants, self._finder
        return Program(*parts, optimize=optimize, revision=revision)

    def together_with(self, others: Sequence[Program]) -> Checked:
        """Return one tree for several programs, which has each of their units once."""
        sources = [other.source for other in others]
        return self._check(self.constants, others=sources, mode=self._whole.mode)

    def run(
        self,
        stdin: str | Iterable[object] = "",
        *,
        arguments: Sequence[str] = (),
        seed: int | None = None,
        timeout: float | None = None,
        count: bool = False,
    ) -> Run:
        """Run the program on standard input given as text, or as a list of values.

        A run-time error is the run's `error`, and its number is the exit code.
        """
        run_on = partial(self.run_on, arguments=arguments, seed=seed, timeout=timeout, count=count)
        run_on = partial(run_on, monitor=partial(_camera, has_input=bool(stdin)))
        # A run that can simply be started again needs no record, unless it meets a bad index.
        can_restart = isinstance(stdin, str | list | tuple) and self._keeps_to_its_console
        ended = run_on(console := captured_console(stdin), replays=not can_restart)
        if can_restart and isinstance(ended.error, BadIndex):
            ended = run_on(console := captured_console(stdin))
        return replace(ended, output=console.screen.captured())

    @cached_property
    def _keeps_to_its_console(self) -> bool:
        return isolation.keeps_to_its_console(self._whole)

    def run_on(
        self,
        console: Console,
        *,
        arguments: Sequence[str] = (),
        seed: int | None = None,
        timeout: float | None = None,
        count: bool = False,
        disk: Disk | None = None,
        monitor: Callable[[], Monitor] = _camera,
        replays: bool = True,
    ) -> Run:
        """Run the program as `run` does, but with the console's input and output.

        A caller that supplies the `disk` can see its changes even after an exception. Without
        `replays`, an index out of bounds is an error.
        """
        if self.is_unit:
            raise TorneiError(f"{self.source.name} is a unit: run a program that uses it")
        instruments, disk = COUNTING if count else PLAIN, disk or self.disk()
        fast = self.compiled(instruments, OutOfBounds.FAIL)
        slow = partial(self.compiled, instruments, OutOfBounds.REACH_NEIGHBOURS)
        run = PlainRun(partial(self.host, arguments=arguments, seed=seed), console, disk, monitor)
        replays &= not self.revision or self.revision.can_restart
        try:
            with deadline(timeout, run.clock):
                error = run.run(fast, slow if replays and self._whole.may_stray else None)
        finally:
            disk.finish()  # The alarm may have interrupted the Host as it did this.
        host = run.host
        return Run("", host.exit_code, error, run.counts, disk.changes, run.remarks, host.picture)

    def disk(self) -> Disk:
        """Make a disk of the user's real files, as far as the program may reach them."""
        return Disk(self.folder, self.allowed, self.source_paths)

    def host(
        self,
        console: Console,
        disk: Disk | None = None,
        *,
        arguments: Sequence[str] = (),
        seed: int | None = None,
        clock: Clock | None = None,
        monitor: Callable[[], Monitor] | None = None,
    ) -> Host:
        return Host(
            self.dialect,
            self.code_page,
            console,
            disk=disk or self.disk(),
            arguments=arguments,
            seed=seed,
            clock=clock,
            monitor=monitor,
        )

    def compiled(
        self, instruments: Instruments = PLAIN, out_of_bounds: OutOfBounds = OutOfBounds.DEFER
    ) -> Compiled:
        key = instruments, out_of_bounds
        if key not in self._compiled:
            optimize = self._optimize and out_of_bounds is not OutOfBounds.REACH_NEIGHBOURS
            if out_of_bounds is OutOfBounds.REACH_NEIGHBOURS:
                checked = self._check(self.constants, optimize=False, neighbours=True)
            else:
                checked = self._whole if instruments in (PLAIN, COUNTING) else self.tree
            self._compiled[key] = emit(checked, instruments, out_of_bounds, optimize=optimize)
        return self._compiled[key]

    def execute(
        self, host: Host, instruments: Instruments = PLAIN, probe: object = None
    ) -> PascalError | None:
        return execute(self.compiled(instruments), host, probe)

    def start(self, host: Host, instruments: Instruments, probe: object = None) -> Instance:
        """Initialise the units without running the main body. The instruments must be `exposed`."""
        from tornei.program.calling import Instance

        return Instance(self.compiled(instruments), host, probe)

    def routine(self, name: str) -> PascalRoutine:
        """Return a procedure or function to call with Python values. The main body does not run."""
        from tornei.program.calling import PascalRoutine

        return PascalRoutine(self, self.find_routine(name))

    def find_routine(self, name: str) -> Routine:
        return self._find(name, Routine, "routine")

    def find_global(self, name: str) -> Variable:
        """Return a global, or else a routine's typed constant, which lasts as long."""
        lasting = (own for module in self.tree.modules for own in module.block.variables)
        constants = [own for own in lasting if own.name.lower() == name.lower()]
        return (
            constants[0] if len(constants) == 1 else self._find(name, Variable, "global variable")
        )

    def _find(self, name: str, kind: type[Found], what: str) -> Found:
        nearest_first = reversed(self.tree.modules)
        declared = (symbol for module in nearest_first for symbol in module.block.declared)
        known = [symbol for symbol in declared if isinstance(symbol, kind) and not symbol.owner]
        for spell in (str.lower, snake_case):
            if found := next(
                (symbol for symbol in known if spell(symbol.name) == name.lower()), None
            ):
                return found
        advice = suggestion(name, (symbol.name for symbol in known))
        raise TorneiError(f"{self.source.name} has no {what} {name}{advice}")
