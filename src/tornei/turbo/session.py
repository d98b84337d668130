"""Provides the Host through which a translation's helpers reach the keyboard, screen and disk.

Code that runs a translation supplies the Host with `using`. A translation that runs as an
ordinary script gets one on the process's standard streams, when a helper first needs it.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout, suppress
from contextvars import ContextVar
from functools import partial, wraps
from io import TextIOBase
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, cast

from tornei.errors import TorneiError
from tornei.runtime.codepage import CodePage
from tornei.runtime.console import Console, standard_console
from tornei.runtime.console.keyboard import Keyboard
from tornei.runtime.console.screen import Screen
from tornei.runtime.dialect import DIALECTS, TP7, Dialect
from tornei.runtime.errors import Halt, PascalError
from tornei.runtime.files import Disk
from tornei.runtime.files.streams import END_OF_FILE, Wanted, without_marks
from tornei.runtime.host import Host

if TYPE_CHECKING:
    from tornei.runtime.video.monitor import Monitor

# A translation names its own dialect and code page. The screen is the one that `print` writes to.
HostFactory = Callable[[Dialect, CodePage, Screen], Host]

_OUTLIVES_THE_CONSOLE = {"random", "settings", "open_files", "disk", "text_formats", "io_result"}
_allowed: list[Path] = []


class _StreamScreen(Screen):
    """Writes to any text stream, so that a test which swaps `sys.stdout` sees the output."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._stream = stream

    def emit(self, text: str) -> None:
        self._stream.write(text)

    def flush(self) -> None:
        self.spill()
        self._stream.flush()


class _StreamKeyboard(Keyboard):
    """Reads a text stream one line at a time, so that `input` can read the rest."""

    def __init__(self, stream: TextIO, screen: Screen) -> None:
        super().__init__()
        self._stream, self._screen = stream, screen
        self._ended = False

    def more(self, wanted: Wanted) -> str:
        self._screen.flush()
        line = "" if self._ended else self._stream.readline()
        self._ended = not line or END_OF_FILE in line
        return self.code_page.to_program(without_marks(line))


class Session:
    """A session is one run of translated code, with the Host that its helpers share."""

    # A translation sets these when it is imported, which may be long before it is called.
    dialect = TP7
    code_page = CodePage()
    _host: Host | None = None

    @property
    def host(self) -> Host:
        raise NotImplementedError

    def start_program(self) -> Host:
        """Return the Host for the main program, which runs after the units are initialised."""
        return self.host

    def forget_host(self) -> None:
        self._host = None


class _StandardSession(Session):
    """Runs on the standard streams, the real disk and the real command line."""

    _stdin: TextIO | None = None

    @property
    def host(self) -> Host:
        # A test that calls a translated function again and again gives it a new input each time.
        if self._host is None or self._stdin is not sys.stdin:
            screen = _StreamScreen(sys.stdout)
            keyboard = _StreamKeyboard(sys.stdin, screen)
            console = Console(keyboard, screen, lambda: _StreamScreen(sys.stderr))
            self._host, self._stdin = self._host_on(console), sys.stdin
        return self._host

    def start_program(self) -> Host:
        """Move to the terminal if there is one, and keep what the units have set up."""
        earlier = vars(self.host)
        if (sys.stdin.isatty() or sys.stdout.isatty()) and not self.host.has_video:
            self._host = self._host_on(standard_console())
            for name in _OUTLIVES_THE_CONSOLE & earlier.keys():
                setattr(self._host, name, earlier[name])
        return self.host

    def _host_on(self, console: Console) -> Host:
        disk = Disk(Path(sys.argv[0]).resolve().parent, _allowed)
        disk.allowing = "pass its folder to tornei.turbo.allow"
        dialect, arguments = self.dialect, sys.argv[1:]
        return Host(
            dialect, self.code_page, console, disk=disk, monitor=_window, arguments=arguments
        )


def _window() -> "Monitor":
    from tornei.runtime.video.window import Window

    warn = partial(print, "There is no display to draw on.", file=sys.stderr)
    return Window(Path(sys.argv[0]).name, deque(), on_no_display=warn)


class _SuppliedSession(Session):
    """Runs on the caller's Host, for as long as a `with` block lasts."""

    def __init__(self, source: Host | HostFactory) -> None:
        self._source = source
        if isinstance(source, Host):
            self.dialect, self.code_page = source.dialect, source.code_page

    @property
    def host(self) -> Host:
        if isinstance(self._source, Host):
            return self._source
        if self._host is None:
            self._host = self._source(self.dialect, self.code_page, _StreamScreen(sys.stdout))
        return self._host

    def __enter__(self) -> None:
        self._token = _current.set(self)

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)


_STANDARD = _StandardSession()
_current: ContextVar[Session] = ContextVar("session", default=_STANDARD)
current = _current.get


def using(host: Host | HostFactory) -> AbstractContextManager[None]:
    """Give the helpers this Host inside a `with` block, in this thread only.

    A factory is called when a helper first needs the Host, so other code pays nothing for it.
    """
    return _SuppliedSession(host)


def use_dialect(name: str) -> None:
    """Read numbers and draw random ones as this compiler does. The default is "tp7"."""
    if Session.dialect is not DIALECTS[name]:
        Session.dialect = DIALECTS[name]
        _forget_hosts()


def use_code_page(name: str, saved_as: str = "utf-8", uses_codes: bool = False) -> None:
    """Number characters as this DOS code page does. The default is "cp437".

    `saved_as` is the encoding of the Pascal source, which its text files most likely share. With
    `uses_codes` it is never doubted, so that a cipher gets the same codes from the same bytes.
    """
    if Session.code_page != (page := CodePage(name, saved_as, uses_codes)):
        Session.code_page = page
        _forget_hosts()


def allow(folder: str | Path) -> None:
    """Let the file routines reach this folder and write any file there, as `run --allow` does."""
    _allowed.append(Path(folder))
    _STANDARD.forget_host()


def _forget_hosts() -> None:
    _STANDARD.forget_host()
    current().forget_host()


class _PascalStdout(TextIOBase):
    """Stands in for `sys.stdout`, so that `print` is Write."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def write(self, text: str) -> int:
        host = self._host
        if not host.io_result:  # An error that waits for IOResult mutes all output.
            host.output.write(host.code_page.to_program(text))
        return len(text)


class _PascalStdin(TextIOBase):
    """Stands in for `sys.stdin`, so that `input` is Readln."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self._host.code_page.to_user(self._host.input.read_string_line(None)) + "\n"


@contextmanager
def lent(host: Host) -> Iterator[None]:
    """Give a Pascal program's Host to Python that it calls, for `print` and `input` too."""
    streams = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = cast(TextIO, _PascalStdin(host)), cast(TextIO, _PascalStdout(host))
    try:
        with using(host):
            yield
    finally:
        sys.stdin, sys.stdout = streams


def pascal_program(main: Callable[[], None]) -> Callable[[], None]:
    """Let `print` obey crt and Output; at the end close the files and put the terminal back."""

    @wraps(main)
    def run() -> None:
        host = current().start_program()
        try:
            try:
                with redirect_stdout(_PascalStdout(host)), suppress(Halt):  # Its window was closed.
                    main()
            finally:
                current().forget_host()
                host.finish()
        except (PascalError, TorneiError) as error:
            sys.stderr.write(f"{error}\n")
            raise SystemExit(error.code if isinstance(error, PascalError) else 2) from error
        if host.exit_code:
            raise SystemExit(host.exit_code)

    return run
