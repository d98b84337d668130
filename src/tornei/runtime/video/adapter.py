"""The video adapter: its mode, its pages of pixels and its palette."""

from __future__ import annotations

import sys
from threading import Lock
from typing import TYPE_CHECKING

from tornei.runtime.video.console import graphics_console
from tornei.runtime.video.modes import MODES, Mode
from tornei.runtime.video.monitor import Monitor
from tornei.runtime.video.picture import Picture

if TYPE_CHECKING:
    from tornei.runtime.host import Host

_SEGMENT_SIZE = 1 << 16
_RETRACE_SECONDS = 1 / 70
_EIGHT_BITS = bytes(round((level & 63) * 255 / 63) for level in range(256))


class Video:
    """A page has one byte for each pixel, row by row, whatever the mode.

    Anyone may store into the pages, `dac` and `registers`. The monitor sees it at its next look.
    """

    LONGEST_FRAME_SECONDS = 0.15  # A picture that takes longer is shown while it is drawn.

    def __init__(self, host: Host, monitor: Monitor) -> None:
        self.monitor = monitor
        self.mode: Mode | None = None  # None in a text mode.
        # Segment $A000, which is the page of mode 13h. It is one object for the whole run, since
        # `absolute` takes its address before any mode is set.
        self.memory = bytearray(_SEGMENT_SIZE)
        self.pages: list[bytearray] = []
        self.visual_page = 0
        self.dac = bytearray(MODES[0x12].first_dac)
        self.registers = bytearray(MODES[0x12].first_registers)
        self.keeps_colors = False  # Whether a new mode leaves those two as they are.
        self.busy_seconds = 0.0  # Roughly what a PC would have spent on the drawing so far.
        self._frame_start = 0.0
        self._switching = Lock()  # A window looks from another thread.
        self._host, self._text_console = host, host.console
        self._last_picture: Picture | None = None

    def set_mode(self, mode: Mode | None) -> None:
        """Enter a graphics mode with a cleared screen, or with None go back to text."""
        if self.mode:
            self.end_frame()
        if mode:
            self.monitor = self.monitor.switched_on(self)
        with self._switching:
            self._reset(mode)
        self._host.segments.clear()
        text = self._text_console
        self._host.use_console(graphics_console(self, mode, text) if mode else text)

    def _reset(self, mode: Mode | None) -> None:
        self.mode, self.visual_page = mode, 0
        if mode:
            self.memory[:] = bytes(_SEGMENT_SIZE)
            pages = (bytearray(mode.width * mode.height) for _ in range(mode.pages))
            self.pages = [self.memory] if mode == MODES[0x13] else [*pages]
        if mode and not self.keeps_colors:
            self.dac[:], self.registers[:] = mode.first_dac, mode.first_registers

    def frame(self) -> Picture | None:
        """Return what is on the screen now, or None in a text mode."""
        with self._switching:
            if not (mode := self.mode):
                return None
            pixels = bytes(self.pages[self.visual_page])[: mode.width * mode.height]
        return Picture(mode.width, mode.height, pixels, self._palette(mode))

    def _palette(self, mode: Mode) -> bytes:
        dac = bytes(self.dac.translate(_EIGHT_BITS))
        if mode.colors == 256:
            return dac
        return b"".join(dac[3 * entry : 3 * entry + 3] for entry in self.registers[: mode.colors])

    def keep_picture(self) -> None:
        """Remember the frame as the last picture, unless it is blank and an earlier one is not."""
        frame, last = self.frame(), self._last_picture
        if frame and (not frame.is_blank or not last or last.is_blank):
            self._last_picture = frame

    @property
    def picture(self) -> Picture | None:
        """The last picture that was drawn, which outlasts a cleared screen and CloseGraph."""
        self.keep_picture()
        return self._last_picture

    def end_frame(self) -> None:
        """Take note that the screen is about to be cleared."""
        self.pause(0)

    def spend(self, seconds: float) -> None:
        """Count the time that a PC would take over some drawing."""
        self.busy_seconds += seconds
        if self.busy_seconds > self._frame_start + self.LONGEST_FRAME_SECONDS:
            self._frame_start = self.busy_seconds
            self.monitor.glance(self)

    def pause(self, seconds: float) -> None:
        self.keep_picture()
        self._frame_start = self.busy_seconds
        self.monitor.pause(self, seconds)

    def wait_for_retrace(self) -> None:
        self.pause(_RETRACE_SECONDS)

    def key_is_due(self) -> bool:
        """Serve KeyPressed, on whose answer it depends how much of an animation is drawn."""
        self._host.hidden_inputs.add("the moment of a key")
        return self.monitor.key_is_due(self)

    def await_input(self) -> None:
        self.keep_picture()
        self.monitor.await_input(self)

    def close(self) -> None:
        self._host.use_console(self._text_console)
        try:
            if self.mode and not self._host.exit_code and not sys.exception():
                self._text_console.screen.flush()
                self.monitor.linger(self)
        finally:
            self.monitor.close(self)
