"""The monitor of a run that has no window. It keeps the run's own time, and may film it.

Nothing waits here. Time passes by each Delay and by what the drawing would have cost a PC, so the
same run always gives the same film, and the keys of standard input come at the same moments.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tornei.runtime.video.film import Film
from tornei.runtime.video.monitor import Monitor
from tornei.runtime.video.picture import Picture

if TYPE_CHECKING:
    from tornei.runtime.video.adapter import Video

_SECONDS_PER_KEY, _SECONDS_WITHOUT_INPUT = 1.0, 5.0
_SECONDS_PER_POLL, _SECONDS_PER_PIXEL = 1e-5, 1e-6
_MOST_IDLE_POLLS = 20_000  # After so many on an unchanged screen, the program is only waiting.
_SAMPLING = 61  # Every so many pixels are looked at, to estimate how many have changed.


class Camera(Monitor):
    """A run that `has_input` gets a key each second. Any other is left to draw for longer."""

    is_seen = True

    def __init__(self, *, films: bool = False, has_input: bool = False) -> None:
        self.film = Film() if films else None
        self.picture: Picture | None = None  # The run's last, once it has ended in any way.
        self._patience = _SECONDS_PER_KEY if has_input else _SECONDS_WITHOUT_INPUT
        self._waited = self._last_pause_time = 0.0
        self._expect_key(0.0)

    def _expect_key(self, now: float) -> None:
        self._last_key_time = now
        self._polls = self._next_look = self._last_change = 0  # All three count KeyPressed.
        self._last_look: Picture | None = None

    def glance(self, video: Video) -> None:
        if self.film is not None:
            self.film.expose(self._time(video), video.frame())

    def pause(self, video: Video, seconds: float) -> None:
        self.glance(video)
        self._waited += seconds
        self._last_pause_time = self._time(video)

    def await_input(self, video: Video) -> None:
        shown_for = self._time(video) - self._last_key_time if self._polls else 0
        self.pause(video, max(_SECONDS_PER_KEY - shown_for, 0))
        self._expect_key(self._time(video))

    def key_is_due(self, video: Video) -> bool:
        self._polls += 1
        self._waited += _SECONDS_PER_POLL
        if self._polls >= self._next_look:
            self._look(video)
        is_idle = self._polls > self._last_change + _MOST_IDLE_POLLS
        return is_idle or self._time(video) >= self._last_key_time + self._patience

    def _look(self, video: Video) -> None:
        """Charge for pixels that were stored one by one. Looks grow rare, since they are slow."""
        frame, before = video.frame(), self._last_look
        self._last_look, self._next_look = frame, self._polls + 1 + self._polls // 64
        if frame and before and frame != before:
            self._last_change = self._polls
            self._waited += _SECONDS_PER_PIXEL * _changed_pixels(frame, before)
        if self._time(video) > self._last_pause_time + video.LONGEST_FRAME_SECONDS:
            self.glance(video)

    def close(self, video: Video) -> None:
        self.picture = video.picture
        if self.film is not None and self.picture:
            self.film.end(self._time(video), self.picture)

    def _time(self, video: Video) -> float:
        return self._waited + video.busy_seconds


def _changed_pixels(frame: Picture, before: Picture) -> int:
    new, old = (picture.pixels[::_SAMPLING] for picture in (frame, before))
    length = max(len(new), len(old))
    return _SAMPLING * (
        length - (int.from_bytes(new) ^ int.from_bytes(old)).to_bytes(length).count(0)
    )
