"""Load a Pascal program or unit, run it, and call its routines."""

from tornei.program.loading import load, load_text
from tornei.program.running import Program, Run

__all__ = ["Program", "Run", "load", "load_text"]
