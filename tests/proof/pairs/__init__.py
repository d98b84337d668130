"""Routines that compute, each with a right port and a port that is wrong on rare inputs.

A folder's `cmd` has the arguments of `tornei verify`, with PORT for either file.
"""

import shlex
from pathlib import Path
from typing import NamedTuple

import tornei


class Pair(NamedTuple):
    folder: Path
    routine: str
    function: str
    shape: str
    precondition: str | None

    def verify(self, port, **options):
        where = self.precondition and f"{self.folder}/{self.precondition}"
        subjects = f"{self.folder}/{self.routine}", f"{self.folder}/{port}.py:{self.function}"
        return tornei.verify(*subjects, self.shape, where=where, **options)


def _read(command):
    routine, port, _, shape, *where = shlex.split(command.read_text())
    return Pair(command.parent, routine, port.partition(":")[2], shape, where[1] if where else None)


PAIRS = {path.parent.name: _read(path) for path in sorted(Path(__file__).parent.glob("*/cmd"))}
