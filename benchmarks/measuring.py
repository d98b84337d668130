"""What every benchmark shares: timing two things in turn, and a row of the table."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Ratio:
    """Our cost divided by a peer's, in one run. `value` is None when the peer is not installed."""

    work: str
    beside: str
    value: float | None
    at_most: float | None = None  # The goal: "3 times as fast" is 1 / 3.


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def time_ratio(ours: Callable[[], object], peer: Callable[[], object], rounds: int = 5) -> float:
    """The best of our times over the best of the peer's, taken in turn so that drift hits both."""
    our_times, peer_times = zip(
        *((seconds(ours), seconds(peer)) for _ in range(rounds)), strict=True
    )
    return min(our_times) / min(peer_times)
