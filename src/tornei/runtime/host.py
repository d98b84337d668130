"""The Host, through which a run reaches its keyboard, screen, disk, clock and random numbers.

A proof makes a Host for each path, so whatever most programs leave alone is made on first use.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tornei.runtime.clock import Clock
from tornei.runtime.codepage import CodePage
from tornei.runtime.console import Console
from tornei.runtime.dialect import Dialect
from tornei.runtime.files import Disk, File, ScratchDisk, TextFile
from tornei.runtime.files.text_formats import FormatMemory
from tornei.runtime.randomness import Generator, MersenneTwister

if TYPE_CHECKING:
    from tornei.runtime.pc.machine import PC
    from tornei.runtime.pc.segments import SegmentTable
    from tornei.runtime.video.adapter import Video
    from tornei.runtime.video.monitor import Monitor
    from tornei.runtime.video.picture import Picture


class Host:
    keys_ahead = ""  # Taken from the keyboard for the BIOS to look at, and still unread.
    _clock_ahead = timedelta()

    def __init__(
        self,
        dialect: Dialect,
        code_page: CodePage,
        console: Console,
        *,
        disk: Disk | None = None,
        clock: Clock | None = None,
        monitor: Callable[[], Monitor] | None = None,
        seed: int | None = None,
        arguments: Sequence[str] = (),
    ) -> None:
        self.dialect = dialect
        self.code_page = code_page
        self.console = console
        self.seed = seed  # What Randomize takes in place of the time.
        self.arguments = arguments
        self.io_result = 0
        self.exit_code = 0
        self.hidden_inputs: set[str] = set()  # Those of Random, the clock and a file that it used.
        self.settings: dict[str, Any] = {}  # The variables of the standard units.
        self.open_files: dict[File, None] = {}  # In the order of their opening.
        self._disk = disk
        self._clock = clock
        self._new_monitor = monitor
        console.keyboard.code_page = console.screen.code_page = code_page
        console.keyboard.screen, console.screen.drops_returns = console.screen, False
        self.input = TextFile.reading(console.keyboard, dialect)
        self.output = TextFile.writing(console.screen)

    @cached_property
    def disk(self) -> Disk:
        self.hidden_inputs.add("a file")
        return self._disk or ScratchDisk(None)

    @cached_property
    def text_formats(self) -> FormatMemory:
        return FormatMemory()

    @cached_property
    def random(self) -> Generator:
        self.hidden_inputs.add("Random")
        return MersenneTwister() if self.dialect.has_mersenne_twister else Generator()

    @cached_property
    def clock(self) -> Clock:
        return self._clock or Clock()

    @cached_property
    def video(self) -> Video:
        from tornei.runtime.video.adapter import Video
        from tornei.runtime.video.monitor import Monitor

        return Video(self, (self._new_monitor or Monitor)())

    @cached_property
    def pc(self) -> PC:
        from tornei.runtime.pc.machine import PC

        return PC(self)

    @cached_property
    def segments(self) -> SegmentTable:
        from tornei.runtime.pc.segments import SegmentTable

        return SegmentTable(self)

    @property
    def has_video(self) -> bool:
        return "video" in vars(self)

    @property
    def picture(self) -> Picture | None:
        """The last picture that the run drew, if it entered a graphics mode."""
        return self.video.picture if self.has_video else None

    def use_console(self, console: Console) -> None:
        """Put another console in the place of this one, for the open text files too."""
        for file in (self.input, self.output, *self.open_files):
            if isinstance(file, TextFile):
                file.redirect(self.console, console)
        self.console = console

    @cached_property
    def error_output(self) -> TextFile:
        screen = self.console.error_screen()
        screen.code_page = self.code_page
        file = TextFile.writing(screen)
        self.open_files[file] = None
        return file

    def now(self) -> datetime:
        self.hidden_inputs.add("the clock")
        return self.clock.now() + self._clock_ahead

    def set_clock(self, **fields: Any) -> None:
        """Change the run's own date or time. As in DOS, a moment that cannot be changes nothing."""
        now = self.now()
        with suppress(ValueError):
            self._clock_ahead += now.replace(**fields) - now

    def captured_output(self) -> str:
        """Return what a captured console has been given so far."""
        return self.console.screen.captured()

    def finish(self) -> None:
        """Save what the program left unsaved and put the terminal back, whatever else fails."""
        if not self.open_files and "disk" not in vars(self) and not self.has_video:
            self.console.close()
            return
        with ExitStack() as closing:
            closing.callback(lambda: self.console.close())  # The adapter gives back the first.
            if self.has_video:
                closing.callback(self.video.close)
            if "disk" in vars(self):
                closing.callback(self.disk.finish)
            for file in list(self.open_files):
                closing.callback(file.abandon, self)
