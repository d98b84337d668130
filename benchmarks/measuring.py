"""Times two things in turn, and defines a row of the table that every benchmark prints."""

import resource
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Ratio:
    """A ratio is our cost divided by a peer's. `value` is None if the peer is not installed."""

    work: str
    beside: str
    value: float | None
    at_most: float | None = None  # The goal: "3 times as fast" is 1 / 3.


def seconds(work: Callable[[], object]) -> float:
    """Measure CPU time, which depends less than the clock does on what else is running."""
    start = _cpu_time()
    work()
    return _cpu_time() - start


def _cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def time_ratio(ours: Callable[[], object], peer: Callable[[], object], rounds: int = 5) -> float:
    """Divide our best time by the peer's. They are taken in turn, so that drift hits both."""
    our_times, peer_times = zip(
        *((seconds(ours), seconds(peer)) for _ in range(rounds)), strict=True
    )
    return min(our_times) / min(peer_times)
