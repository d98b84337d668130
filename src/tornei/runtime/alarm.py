"""Stops running code at a deadline, by having a second thread raise an exception in it.

The code that is timed pays nothing for this. Only `Clock.alarm` calls it, so a platform that has no
threads needs only another Clock.
"""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tornei.runtime.limits import TimedOut

_SECONDS_BETWEEN_INTERRUPTS = 0.05


@contextmanager
def interrupting(seconds: float) -> Iterator[None]:
    """Stop whatever this thread is doing after `seconds`."""
    with _waking_signal() as waking:
        alarm = _Alarm(seconds, waking)
        try:
            try:
                alarm.start()
                yield
            finally:
                alarm.cancel()
        except alarm.ring:
            alarm.cancel()  # The first call may itself have been interrupted.
            raise TimedOut(f"stopped at the time limit of {seconds:g} s") from None


def raise_in(thread: int, exception: type[BaseException]) -> None:
    """Raise an exception in another thread, as soon as that runs Python code."""
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(exception))


@contextmanager
def _waking_signal() -> Iterator[int | None]:
    """Provide a signal that ends a blocked read. Only the main thread on Unix can have one."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield None
        return
    usual = signal.signal(signal.SIGURG, lambda *_: None)  # One that comes late does no harm.
    try:
        yield signal.SIGURG
    finally:
        signal.signal(signal.SIGURG, usual or signal.SIG_DFL)


class _Alarm(threading.Thread):
    """Interrupts the thread that made it, again and again, since a bare `except` survives once."""

    def __init__(self, seconds: float, waking: int | None) -> None:
        super().__init__(daemon=True)
        self._waking = waking
        # Its own, so that deadlines can nest.
        self.ring: type[BaseException] = type("Ring", (BaseException,), {})
        self._seconds = min(seconds, threading.TIMEOUT_MAX)
        self._sleeper = threading.get_ident()
        self._cancelled = threading.Event()
        self._ringing = threading.Lock()

    def run(self) -> None:
        wait = self._seconds
        while not self._cancelled.wait(wait):
            with self._ringing:
                if not self._cancelled.is_set() and not self._is_between_contexts():
                    self._interrupt()
            wait = _SECONDS_BETWEEN_INTERRUPTS

    def _is_between_contexts(self) -> bool:
        """Tell whether the thread is entering or leaving the block, and cannot catch a ring."""
        frame = sys._current_frames().get(self._sleeper)
        return frame is not None and frame.f_globals.get("__name__") in (__name__, "contextlib")

    def _interrupt(self) -> None:
        raise_in(self._sleeper, self.ring)
        if self._waking:
            signal.pthread_kill(self._sleeper, self._waking)

    def cancel(self) -> None:
        with self._ringing:
            self._cancelled.set()
