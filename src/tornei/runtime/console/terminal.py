"""A real terminal. It is an ordinary stream of lines until the program uses crt's keys or screen.

Only then is blessed imported, which knows the keys and the screens of Unix and of Windows.
"""

from __future__ import annotations

import os
import shutil
import sys
import time
from collections.abc import Mapping
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, TextIO

from tornei.runtime.console.display import Display
from tornei.runtime.console.filtering import Filter
from tornei.runtime.console.keyboard import Keyboard
from tornei.runtime.console.keys import pressed_together
from tornei.runtime.console.painting import PaintedDisplay
from tornei.runtime.console.screen import Screen
from tornei.runtime.files.streams import END_OF_FILE, Wanted, as_lines

if TYPE_CHECKING:
    from blessed import Terminal

_BLESSED_NAMES = {
    "escape": "esc",
    "pgdown": "pgdn",
    "insert": "ins",
    "delete": "del",
    "btab": "shift-tab",
}
# What blessed finds in the environment as it starts. Under NO_COLOR it would not move the cursor
# either. It waits five seconds for the answer to its query, and spares only Apple's terminal that.
_BLESSED_ENVIRONMENT = {"NO_COLOR": None, "TERM_PROGRAM": "Apple_Terminal"}
_ESCAPE_SECONDS = 0.05  # How long Esc may still turn out to be the start of an arrow key.
_LONGEST_NAP = 0.05  # A time limit can only stop the program between two system calls.
_END_OF_INPUT = ("\x04", END_OF_FILE)
_KILL_LINE = "\x15"


def _blessed_terminal(stream: TextIO | None) -> Terminal:
    from blessed import Terminal

    usual = {name: os.environ.get(name) for name in _BLESSED_ENVIRONMENT}
    _set_environment(_BLESSED_ENVIRONMENT)
    try:
        return Terminal(stream=stream, force_styling=True)
    finally:
        _set_environment(usual)


def _set_environment(variables: Mapping[str, str | None]) -> None:
    for name, value in variables.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value


class TerminalScreen(Screen):
    is_terminal = True

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._stream = stream
        self._filter = Filter(scroll_away="\n" * shutil.get_terminal_size().lines + "\x1b[H")
        self._painted: PaintedDisplay | None = None

    def write(self, text: str) -> None:
        self.deliver(text)

    def emit(self, text: str) -> None:
        if not self._painted:
            self._send(self._filter.feed(text))

    def flush(self) -> None:
        if self._painted:
            self._painted.settle()

    def echo(self, text: str) -> None:
        if text == "\b" and self._painted:
            self._painted.rub_out()
        else:
            self.deliver("\b \b" if text == "\b" else text)

    def typed(self, line: str) -> None:
        self._follow(line)

    def wait(self, seconds: float) -> None:
        self.flush()
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, _LONGEST_NAP))

    def close(self) -> None:
        if self._painted:
            self._painted.leave()
        self.release()

    def release(self) -> None:
        self._send(self._filter.rest() + ("\x1b[0m" if self._filter.passed_any else ""))

    @property
    def is_painted(self) -> bool:
        return self._painted is not None

    def _new_display(self) -> Display:
        self._painted = PaintedDisplay(_blessed_terminal(self._stream), self._send)
        return self._painted

    def _send(self, text: str) -> None:
        encoding = self._stream.encoding
        self._stream.write(text.encode(encoding, errors="replace").decode(encoding))
        self._stream.flush()


class TerminalKeyboard(Keyboard):
    def __init__(self, stream: TextIO, screen: Screen) -> None:
        super().__init__()
        self._stream, self._screen = stream, screen
        self._keys = ""  # Pressed, and not yet read.
        self._modes = ExitStack()
        self._ended = False

    def more(self, wanted: Wanted) -> str:
        if self._ended:
            return ""
        self._screen.flush()
        line = self._edit_line() if self._echoes_itself() else self._cooked_line()
        self._ended = not line.endswith("\n")
        return line

    def read_key(self) -> str:
        self._screen.flush()
        while not self._keys:
            self._keys = self._poll(_LONGEST_NAP)
        key, self._keys = self._keys[0], self._keys[1:]
        return key

    def key_pressed(self) -> bool:
        self._screen.flush()
        self._keys = self._keys or self._poll(0.001)  # `repeat until KeyPressed` need not spin.
        return bool(self._keys)

    def drop_keys(self) -> None:
        while self.key_pressed():
            self.read_key()

    def close(self) -> None:
        self._modes.close()
        vars(self).pop("_terminal", None)

    @cached_property
    def _terminal(self) -> Terminal:
        """The terminal, switched on first use to deliver keys one by one, with no echo."""
        terminal = _blessed_terminal(sys.__stdout__ if sys.stdout.isatty() else sys.__stderr__)
        self._modes.enter_context(terminal.cbreak())
        return terminal

    def _echoes_itself(self) -> bool:
        """Tell whether Crt has taken over the screen or the keys, so that we must edit the line."""
        screen = self._screen
        return isinstance(screen, TerminalScreen) and (
            screen.is_painted or "_terminal" in vars(self)
        )

    def _poll(self, seconds: float) -> str:
        """Return the characters of one key, or "" if none that a PC had is pressed in time."""
        key = self._terminal.inkey(seconds, esc_delay=_ESCAPE_SECONDS)
        names = (key.name or "").removeprefix("KEY_").lower().split("_")
        if named := pressed_together([_BLESSED_NAMES.get(name, name) for name in names]):
            return named
        return self.code_page.to_program(str(key)) if len(key) == 1 else ""

    def _cooked_line(self) -> str:
        """Read a line that the terminal itself lets the user edit."""
        self.close()
        line = as_lines(self.code_page.decode(self._stream.buffer.readline()))
        self._screen.typed(line)
        return self.code_page.to_program(line)

    def _edit_line(self) -> str:
        line = ""
        while (key := self.read_key()) != "\r":
            if key in _END_OF_INPUT and not line:
                return ""
            line = self._edited(line, key)
        self._screen.echo("\n")
        return line + "\n"

    def _edited(self, line: str, key: str) -> str:
        if key == "\0":
            self.read_key()
        elif key in ("\b", "\x1b", _KILL_LINE):
            kept = line[:-1] if key == "\b" else ""
            for _ in line[len(kept) :]:
                self._screen.echo("\b")
            return kept
        elif key >= " " or key == "\t":
            self._screen.echo(" " if key == "\t" else key)
            return line + key
        return line
