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

_SECONDS_PER_KEY = 1.0
_SECONDS_PER_POLL, _SECONDS_PER_PIXEL = 1e-4, 1e-6
_MOST_IDLE_POLLS = 50  # After so many on an unchanged screen, the program is only waiting.
_SAMPLING = 61  # Every so many pixels are looked at, to estimate how many have changed.


class Camera(Monitor):
    is_seen = True

    def __init__(self, *, films: bool = False) -> None:
        self.film = Film() if films else None
        self.picture: Picture | None = None  # The run's last, once it has ended in any way.
        self._waited = 0.0
        self._last_key_time = self._last_pause_time = 0.0
        self._polled: Picture | None = None
        self._idle_polls = 0

    def glance(self, video: Video) -> None:
        if self.film is not None:
            self.film.expose(self._time(video), video.frame)

    def pause(self, video: Video, seconds: float) -> None:
        self.glance(video)
        self._waited += seconds
        self._last_pause_time = self._time(video)

    def await_input(self, video: Video) -> None:
        now = self._time(video)
        was_polling = self._polled is not None
        self.pause(
            video,
            max(self._last_key_time + _SECONDS_PER_KEY - now, 0)
            if was_polling
            else _SECONDS_PER_KEY,
        )
        self._last_key_time, self._polled, self._idle_polls = self._time(video), None, 0

    def key_is_due(self, video: Video) -> bool:
        frame, before = video.frame(), self._polled
        self._polled = frame
        self._idle_polls = self._idle_polls + 1 if frame == before else 0
        self._waited += _SECONDS_PER_POLL
        if frame and before and not self._idle_polls:
            self._waited += _SECONDS_PER_PIXEL * _changed_pixels(frame, before)
        now = self._time(video)
        if now - self._last_pause_time > video.LONGEST_FRAME_SECONDS:
            self.glance(video)
        return now >= self._last_key_time + _SECONDS_PER_KEY or self._idle_polls > _MOST_IDLE_POLLS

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
