"""Limits on the depth and the time of a run. Only this module sets Python's recursion limit."""

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import wraps
from typing import ParamSpec, TypeVar

from tornei.errors import LimitError
from tornei.runtime.clock import Clock

DEEPEST_RECURSION = 250_000
MOST_CELLS = 250_000_000  # For variables and New at one time. A cell is one value: 8 bytes of ours.
_P = ParamSpec("_P")
_R = TypeVar("_R")


class TimedOut(LimitError):
    pass


class _DeepStack:
    """Raises the recursion limit while any thread is inside, and then puts it back."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._usual = 0
        self.lowered_to: int | None = None

    @property
    def depth(self) -> int:
        return self.lowered_to or DEEPEST_RECURSION

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._usual = sys.getrecursionlimit()
                sys.setrecursionlimit(max(self._usual, self.depth))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                sys.setrecursionlimit(self._usual)

    @contextmanager
    def stepping_out(self) -> Iterator[None]:
        """Leave it for a while, so that a user's Python runs with the limit that it is used to."""
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()


_DEEP_STACK = _DeepStack()


def deep_stack() -> _DeepStack:
    return _DEEP_STACK


def on_roomy_stack(work: Callable[_P, _R]) -> Callable[_P, _R]:
    """Give a function room for the frames of all that it calls, in one piece of memory.

    CPython keeps frames in chunks of 16 KiB, and maps and unmaps one whenever a call crosses the
    end of the last. A recursion that hovers there runs many times slower. The wrapper claims a
    large frame, for which CPython makes a chunk that is twice as large.
    """

    def roomy(*args: _P.args, **kwargs: _P.kwargs) -> _R:
        return work(*args, **kwargs)

    roomy.__code__ = roomy.__code__.replace(co_stacksize=1 << 15)
    return wraps(work)(roomy)


@contextmanager
def recursion_up_to(depth: int) -> Iterator[None]:
    """Allow runs fewer calls than usual, so that a recursion without end fails sooner."""
    usual, _DEEP_STACK.lowered_to = _DEEP_STACK.lowered_to, depth
    try:
        yield
    finally:
        _DEEP_STACK.lowered_to = usual


@contextmanager
def building_trees() -> Iterator[None]:
    """Allow deep recursion, and pause the garbage collector, which doubles the time to compile."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        with _DEEP_STACK:
            yield
    finally:
        if was_collecting:
            gc.enable()


def deadline(seconds: float | None, clock: Clock | None = None) -> AbstractContextManager[None]:
    """Raise TimedOut in a `with` block that lasts longer than `seconds`, by the clock's alarm."""
    return nullcontext() if seconds is None else (clock or Clock()).alarm(seconds)
