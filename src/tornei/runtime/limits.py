"""How deep and for how long a run may go. This is the one owner of Python's recursion limit."""

import gc
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tornei.errors import LimitError

DEEPEST_RECURSION = 250_000
MOST_CELLS = 250_000_000  # For variables and New at one time. A cell is one value: 8 bytes of ours.
_SECONDS_BETWEEN_INTERRUPTS = 0.05


class TimedOut(LimitError):
    pass


class _DeepStack:
    """Raises the recursion limit while any thread is inside, and then puts it back."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._usual = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._usual = sys.getrecursionlimit()
                sys.setrecursionlimit(max(self._usual, DEEPEST_RECURSION))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                sys.setrecursionlimit(self._usual)


_DEEP_STACK = _DeepStack()


def deep_stack() -> _DeepStack:
    return _DEEP_STACK


@contextmanager
def building_trees() -> Iterator[None]:
    """Compiling recurses, and makes no garbage: looking for some would double its time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        with _DEEP_STACK:
            yield
    finally:
        if was_collecting:
            gc.enable()


@contextmanager
def deadline(seconds: float | None) -> Iterator[None]:
    """Stop whatever this thread is doing after `seconds`, at no cost to the code that runs."""
    if seconds is None:
        yield
        return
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


@contextmanager
def _waking_signal() -> Iterator[int | None]:
    """A signal that ends a blocked read, where there can be one: on Unix, in the main thread."""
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
        """On the way into or out of `deadline`, where nothing would catch a ring."""
        frame = sys._current_frames().get(self._sleeper)
        return frame is not None and frame.f_globals.get("__name__") in (__name__, "contextlib")

    def _interrupt(self) -> None:
        import ctypes

        sleeper, ring = ctypes.c_ulong(self._sleeper), ctypes.py_object(self.ring)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(sleeper, ring)
        if self._waking:
            signal.pthread_kill(self._sleeper, self._waking)

    def cancel(self) -> None:
        with self._ringing:
            self._cancelled.set()
