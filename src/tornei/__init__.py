"""Run Turbo Pascal unchanged, see every comparison it makes, and prove a Python port equal to it.

The public names are imported on first use, so that running a program does not pay for proofs
and pictures.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_HOMES = {
    "CompileError": "tornei.syntax.source",
    "PascalError": "tornei.runtime.errors",
    "Program": "tornei.program",
    "Run": "tornei.program",
    "TorneiError": "tornei.errors",
    "assert_equivalent": "tornei.api",
    "check": "tornei.classroom.checking",
    "explore": "tornei.api",
    "load": "tornei.program",
    "load_text": "tornei.program",
    "trace": "tornei.api",
    "verify": "tornei.api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tornei' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
