"""The monitor of a run that has a window.

The window itself is another process, `viewer.py`, so that it answers the desktop however busy the
program is. One thread here sends it frames, and another takes its events.
"""

from __future__ import annotations

import math
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from tornei.runtime.alarm import raise_in
from tornei.runtime.errors import Halt
from tornei.runtime.video.camera import Camera
from tornei.runtime.video.messages import (
    Closed,
    Event,
    Key,
    Order,
    Pointer,
    PointerShown,
    Ready,
    Tone,
)
from tornei.runtime.video.monitor import Monitor, Mouse
from tornei.runtime.video.picture import Picture

if TYPE_CHECKING:
    from tornei.runtime.video.adapter import Video

_FRAME_SECONDS = 1 / 60
_NAP_SECONDS = 0.005  # A time limit can only stop the program between two system calls.
_POLL_SECONDS = 2e-5
_LONGEST_DRAWING_SECONDS = 0.03  # The most that one frame is held back, to keep a PC's pace.
_CLICK_SECONDS = (
    0.03  # The least that a key or a button stays down or up, so that a program sees it.
)
_GRACE_SECONDS = 0.3
_KEY_BUFFER = 15  # As in the BIOS.


class _Latch:
    """Holds each new value for a moment, since a press and its release can arrive together."""

    def __init__(self) -> None:
        self._changes: deque[tuple[float, int]] = deque(maxlen=_KEY_BUFFER)
        self._value = self._latest = 0
        self._since = 0.0

    def set(self, value: int) -> None:
        if value != self._latest:
            self._latest = value
            self._changes.append((time.monotonic(), value))

    def get(self) -> int:
        now = time.monotonic()
        while self._changes and now > self._since + _CLICK_SECONDS:
            when, self._value = self._changes.popleft()
            if now < when + _GRACE_SECONDS:  # An older one was made while nobody was asking.
                self._since = now
        return self._value


class Window(Monitor):
    """`values` are typed ahead of the user's keys. If there is no display, a camera takes over."""

    is_seen = has_keys = True

    def __init__(
        self, title: str, values: deque[object], on_no_display: Callable[[], None]
    ) -> None:
        self._title, self._values, self._on_no_display = title, values, on_no_display
        self._viewer: subprocess.Popen[bytes] | None = None
        self._sending = threading.Lock()
        self._is_closed, self._has_ended = threading.Event(), threading.Event()
        self._keys: deque[str] = deque()
        self._scan_code, self._buttons, self._shift_keys = _Latch(), _Latch(), 0
        self._mouse, self._pointer_shown_until = Mouse(), math.inf
        self._finished: tuple[float, Picture | None] = 0.0, None  # Until when to show it.
        self._seen: Picture | None = None  # What was there when the program last asked for a key.
        self._due = self._busy_seconds = 0.0

    def switched_on(self, video: Video) -> Monitor:
        self._video = video
        if self._viewer or self._open():
            return self
        self._on_no_display()
        return Camera(has_input=bool(self._values))

    def _open(self) -> bool:
        has_own_desktop = sys.platform in ("win32", "darwin")
        if not (has_own_desktop or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            return False
        command = [sys.executable, "-P", "-m", "tornei.runtime.video.viewer", self._title]
        pipe = subprocess.PIPE
        self._viewer = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        if not isinstance(self._receive(), Ready):
            self._viewer.communicate()
            self._viewer = None
            return False
        threading.Thread(target=self._send_frames, daemon=True).start()
        threading.Thread(target=self._listen, args=[threading.get_ident()], daemon=True).start()
        return True

    def _send(self, order: Order) -> None:
        if self._viewer and (pipe := self._viewer.stdin):
            with self._sending, suppress(OSError, ValueError):  # The user has closed the window.
                pickle.dump(order, pipe)
                pipe.flush()

    def _receive(self) -> Event:
        assert self._viewer and self._viewer.stdout
        try:
            event: Event = pickle.load(self._viewer.stdout)
        except (EOFError, pickle.UnpicklingError):
            return Closed()
        return event

    def _send_frames(self) -> None:
        """Send each finished frame, or the screen as it is when the program finishes none."""
        shown, pointer = None, PointerShown(True)
        while not self._has_ended.wait(_FRAME_SECONDS):
            until, finished = self._finished
            frame = finished if time.monotonic() < until else self._video.frame()
            if frame != shown:
                self._send(shown := frame)
            if pointer.is_shown != (time.monotonic() < self._pointer_shown_until):
                self._send(pointer := PointerShown(not pointer.is_shown))

    def _listen(self, runner: int) -> None:
        while not isinstance(event := self._receive(), Closed):
            if isinstance(event, Key):
                self._scan_code.set(event.scan_code)
                self._shift_keys = event.shift_keys
                if event.characters and len(self._keys) < _KEY_BUFFER:
                    self._keys.append(event.characters)
            elif isinstance(event, Mouse):
                self._buttons.set(event.buttons)
                self._mouse = event
        self._is_closed.set()
        # A program that only computes never comes here to find out.
        while not self._has_ended.wait(_GRACE_SECONDS):
            raise_in(runner, Halt)

    def _keep_pace(self, video: Video, seconds: float) -> None:
        """Let time pass until a PC would have drawn what is new, and then for `seconds` more."""
        drawing = min(abs(video.busy_seconds - self._busy_seconds), _LONGEST_DRAWING_SECONDS)
        self._video, self._busy_seconds = video, video.busy_seconds
        earliest = time.monotonic() - max(drawing, _NAP_SECONDS)
        self._due = max(self._due, earliest) + drawing + seconds
        while not self._is_closed.is_set() and (left := self._due - time.monotonic()) > 0.001:
            time.sleep(min(left, _NAP_SECONDS))
        if self._is_closed.is_set():
            raise Halt

    def glance(self, video: Video) -> None:
        self._video = video

    def pause(self, video: Video, seconds: float) -> None:
        self._finished = time.monotonic() + seconds + video.LONGEST_FRAME_SECONDS, video.frame()
        self._keep_pace(video, seconds)

    def await_input(self, video: Video) -> None:
        self._video, self._finished, self._seen = video, (0.0, None), video.frame()

    def key_is_due(self, video: Video) -> bool:
        self._keep_pace(video, _POLL_SECONDS)
        return bool(self._keys or self._values)

    def next_value(self) -> str | None:
        return str(self._values.popleft()) if self._values else None

    def next_key(self) -> str:
        while not self._keys:
            self._keep_pace(self._video, _NAP_SECONDS)
        return self._keys.popleft()

    def scan_code(self) -> int:
        return self._scan_code.get()

    def shift_keys(self) -> int:
        return self._shift_keys

    def mouse(self) -> Mouse:
        if self._viewer:
            self._keep_pace(self._video, _POLL_SECONDS)
        return self._mouse._replace(buttons=self._buttons.get())

    def move_mouse(self, x: int, y: int) -> None:
        self._mouse = self._mouse._replace(x=x, y=y)
        self._send(Pointer(x, y))

    def show_mouse(self, visible: bool) -> None:
        """Hide the pointer only after a while, since programs hide it whenever they draw."""
        hiding = min(self._pointer_shown_until, time.monotonic() + _GRACE_SECONDS)
        self._pointer_shown_until = math.inf if visible else hiding

    def sound(self, hertz: int) -> None:
        self._send(Tone(hertz))

    def linger(self, video: Video) -> None:
        """Leave a picture that the user has had no time to see, until a key is pressed."""
        if video.frame() != self._seen:
            self.sound(0)
            self.await_input(video)
            with suppress(Halt):
                self.next_key()

    def close(self, video: Video) -> None:
        self._has_ended.set()
        if self._viewer:
            self._viewer.kill()
            self._viewer.wait()
