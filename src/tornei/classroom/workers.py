"""Each file in a process of its own, so that no crash, hang or hunger for memory stops the rest."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from time import monotonic
from typing import Any

from tornei.classroom.judging import out_of_time, row_of
from tornei.classroom.orders import Orders
from tornei.classroom.rows import ERROR, Row

MOST_MEMORY = 3 << 30  # Bytes of address space that one file may add, where the system can hold it.
_GRACE = 2.0  # Seconds past its time limit at which a process is killed.
# A fork starts with the parser built and the modules loaded, which is most of a small file's cost.
_CONTEXT: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")


class _Worker:
    def __init__(self, index: int, path: Path, orders: Orders) -> None:
        self.index, self._orders = index, orders
        self.pipe, theirs = _CONTEXT.Pipe(duplex=False)
        self._process = _CONTEXT.Process(target=_work, args=(theirs, path, orders), daemon=True)
        self._process.start()
        theirs.close()
        self.end = monotonic() + orders.timeout + _GRACE

    def row(self) -> Row:
        try:
            return self.pipe.recv() if self.pipe.poll() else out_of_time(self._orders)
        except (EOFError, OSError):
            return Row(
                ERROR, reason="the process that ran it was ended, perhaps for want of memory"
            )
        finally:
            self.stop()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def rows_of(paths: list[Path], orders: Orders) -> Generator[tuple[int, Row], None, None]:
    """As they are finished, each with the index of its path."""
    waiting = list(enumerate(paths))[::-1]
    working: list[_Worker] = []
    try:
        while waiting or working:
            while waiting and len(working) < _cores():
                working.append(_Worker(*waiting.pop(), orders))
            patience = min(min(each.end for each in working) - monotonic(), 60)
            ready = wait([each.pipe for each in working], patience)
            for worker in [
                each for each in working if each.pipe in ready or each.end < monotonic()
            ]:
                working.remove(worker)
                yield worker.index, worker.row()
    finally:
        for worker in working:
            worker.stop()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _work(pipe: Connection, path: Path, orders: Orders) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer.
    gc.freeze()  # A collection would copy every page that it shares with the parent.
    _limit_memory()
    end = monotonic() + orders.timeout
    try:
        row = row_of(path, orders)
    except MemoryError:
        row = Row(ERROR, reason=f"it needs more than {MOST_MEMORY >> 30} GiB of memory")
    except BaseException as error:
        bug = Row(ERROR, reason=f"tornei has a bug: {type(error).__name__}: {error}")
        row = out_of_time(orders) if monotonic() > end else bug
    pipe.send(row)


def _limit_memory() -> None:
    with suppress(ImportError, OSError, ValueError):  # A lower limit may be in force already.
        import resource

        pages = int(Path("/proc/self/statm").read_text().split()[0])
        most = pages * resource.getpagesize() + MOST_MEMORY
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or soft > most:
            resource.setrlimit(resource.RLIMIT_AS, (most, hard))
