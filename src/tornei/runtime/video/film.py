"""The frames of a run, each with its time, as an animated GIF of bounded size."""

from __future__ import annotations

import zlib
from io import BytesIO
from itertools import pairwise
from typing import TYPE_CHECKING

from tornei.runtime.video.picture import Picture

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_FRAMES = 600  # Pillow holds them all in memory.
_SHORTEST_SECONDS = 0.02  # Browsers slow down a frame that is shorter.
_LONGEST_SECONDS, _LAST_SECONDS = 10, 2


class Film:
    """A film keeps one frame for each interval of time. When it is full, the interval doubles."""

    def __init__(self) -> None:
        self._frames: list[tuple[float, Picture]] = []  # With their pixels compressed.
        self._interval = _SHORTEST_SECONDS
        self._latest: tuple[float, Picture] | None = None  # A later one may still replace it.

    def expose(self, time: float, frame: Picture | None) -> None:
        if not frame or (self._latest and frame == self._latest[1]):
            return
        if self._latest and time - self._latest[0] < self._interval - 1e-9:
            self._latest = self._latest[0], frame
        else:
            self._keep_latest()
            self._latest = time, frame

    def end(self, time: float, last: Picture) -> None:
        self.expose(time, last)
        self._keep_latest()

    def _keep_latest(self) -> None:
        if not self._latest:
            return
        if len(self._frames) == MOST_FRAMES:
            self._frames = self._frames[::2]
            self._interval = 2 * max(self._interval, _SHORTEST_SECONDS)
        (time, frame), self._latest = self._latest, None
        if self._frames or not frame.is_blank:
            self._frames.append((time, frame._replace(pixels=zlib.compress(frame.pixels, 1))))

    def gif(self, last: Picture) -> bytes:
        """Return the film at the size of the run's last picture, which is all of a blank one."""
        size = last.width, last.height
        images = (_image(frame, size) for _, frame in self._frames)
        ticks = (round(100 * time) for time, _ in self._frames)  # A GIF counts in hundredths.
        durations = [
            10 * min(end - start, 100 * _LONGEST_SECONDS) for start, end in pairwise(ticks)
        ]
        durations.append(1000 * _LAST_SECONDS)
        (next(images, None) or last.image()).save(
            file := BytesIO(),
            "GIF",
            save_all=True,
            append_images=images,
            duration=durations if len(durations) > 1 else durations[0],
            loop=0,
            optimize=False,
        )
        return file.getvalue()


def _image(frame: Picture, size: tuple[int, int]) -> Image:
    return frame._replace(pixels=zlib.decompress(frame.pixels)).image().resize(size)
