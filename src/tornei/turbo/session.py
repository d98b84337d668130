"""The one Host of a translated program, which is made when a helper first needs it."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import wraps
from io import TextIOBase
from pathlib import Path
from typing import TextIO

from tornei.errors import TorneiError
from tornei.runtime.codepage import CodePage
from tornei.runtime.console import Console, standard_console
from tornei.runtime.console.keyboard import Keyboard
from tornei.runtime.console.screen import Screen
from tornei.runtime.dialect import DIALECTS, TP7
from tornei.runtime.errors import PascalError
from tornei.runtime.files import Disk
from tornei.runtime.files.streams import END_OF_FILE, Wanted, as_lines
from tornei.runtime.host import Host

_OUTLIVES_THE_CONSOLE = {"random", "settings", "open_files", "disk", "io_result"}


class _StreamScreen(Screen):
    """Any text stream, so that a test which swaps `sys.stdout` sees what is written."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._stream = stream

    def emit(self, text: str) -> None:
        self._stream.write(text)

    def flush(self) -> None:
        self.spill()
        self._stream.flush()


class _StreamKeyboard(Keyboard):
    """It takes one line at a time, and so leaves the rest to `input`."""

    def __init__(self, stream: TextIO, screen: Screen) -> None:
        super().__init__()
        self._stream, self._screen = stream, screen
        self._ended = False

    def more(self, wanted: Wanted) -> str:
        self._screen.flush()
        line = "" if self._ended else self._stream.readline()
        self._ended = not line or END_OF_FILE in line
        return self.code_page.to_program(as_lines(line))


def _stream_console() -> Console:
    screen = _StreamScreen(sys.stdout)
    return Console(_StreamKeyboard(sys.stdin, screen), screen, lambda: _StreamScreen(sys.stderr))


class _Session:
    dialect = TP7
    code_page = CodePage()
    _host: Host | None = None
    _stdin: TextIO | None = None

    @property
    def host(self) -> Host:
        """Another `sys.stdin` means another run, as when tests call `main` again and again."""
        if self._host is None or self._stdin is not sys.stdin:
            self._host, self._stdin = self._host_on(_stream_console()), sys.stdin
        return self._host

    def take_console(self) -> Host:
        """Go on with all that the units' initialisations did, on a terminal if there is one."""
        earlier = vars(self.host)
        on_terminal = sys.stdin.isatty() or sys.stdout.isatty()
        self._host = self._host_on(standard_console() if on_terminal else _stream_console())
        kept = _OUTLIVES_THE_CONSOLE | (set() if on_terminal else {"console", "input", "output"})
        vars(self._host).update({name: earlier[name] for name in kept & earlier.keys()})
        return self._host

    def forget_host(self) -> None:
        self._host = None

    def _host_on(self, console: Console) -> Host:
        if lend := getattr(sys.stdin, "pascal_host", None):  # `tornei verify` is running this.
            lent: Host = lend(self.dialect, self.code_page, console.screen)
            return lent
        disk = Disk(Path(sys.argv[0]).resolve().parent)
        return Host(self.dialect, self.code_page, console, disk=disk, arguments=sys.argv[1:])


session = _Session()


def use_dialect(name: str) -> None:
    """Read numbers and draw random ones as this compiler does. The default is "tp7"."""
    if session.dialect is not DIALECTS[name]:
        session.dialect = DIALECTS[name]
        session.forget_host()


def use_code_page(name: str, saved_as: str = "utf-8") -> None:
    """Number characters as this DOS code page does. The default is "cp437".

    `saved_as` is the encoding of the Pascal source, which its text files are taken to share.
    """
    page = CodePage(name, saved_as)
    if any(vars(session.code_page)[key] != value for key, value in vars(page).items()):
        session.code_page = page
        session.forget_host()


class _Output(TextIOBase):
    """Stands in for `sys.stdout`, so that `print` is Write."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def write(self, text: str) -> int:
        host = self._host
        if not host.io_result:  # An error that waits for IOResult mutes all output.
            host.output.write(host.code_page.to_program(text))
        return len(text)


def pascal_program(main: Callable[[], None]) -> Callable[[], None]:
    """Let `print` obey crt and Output; at the end close the files and put the terminal back."""

    @wraps(main)
    def run() -> None:
        host = session.take_console()
        try:
            try:
                with redirect_stdout(_Output(host)):
                    main()
            finally:
                session.forget_host()
                host.finish()
        except (PascalError, TorneiError) as error:
            sys.stderr.write(f"{error}\n")
            raise SystemExit(error.code if isinstance(error, PascalError) else 2) from error
        if host.exit_code:
            raise SystemExit(host.exit_code)

    return run
