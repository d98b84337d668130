"""The time of day, as a run sees it."""

from datetime import datetime, timedelta


class Clock:
    def now(self) -> datetime:
        return datetime.now()


class FixedClock(Clock):
    """The same in every run. Each look moves it on a little, so that a wait for it ends."""

    START = datetime(2000, 1, 1, 12)
    TICK = timedelta(milliseconds=10)
    _looks = 0

    def now(self) -> datetime:
        self._looks += 1
        return self.START + (self._looks - 1) * self.TICK
