"""The emitter turns the typed tree into a Python function. Every command runs that function.

The emitter decides no rule of the language. `probe` says how a run can be watched, `places` is the
one way to load and store, and `templates` is how the Python is written.
"""

import ast
import warnings
from dataclasses import dataclass
from functools import partial
from types import FunctionType

from tornei.emit import failures, modules
from tornei.emit.probe import Instruments, Site
from tornei.emit.writer import OutOfBounds, Writer
from tornei.ir import tree
from tornei.ir.symbols import Symbol
from tornei.runtime.limits import building_trees


@dataclass(frozen=True)
class Compiled:
    function: FunctionType  # Takes a host, a probe and a list for what must run at the end.
    sites: list[Site]  # By Python line number.
    subscripts: dict[int, list[ast.expr]]  # By site: the array, its first key, and the index.
    exposed: dict[Symbol, str]  # The Python names of what `Instruments.exposed` hands out.


def emit(
    program: tree.Program,
    instruments: Instruments,
    out_of_bounds: OutOfBounds = OutOfBounds.DEFER,
    *,
    optimize: bool = True,
) -> Compiled:
    """Compile a program. Without `optimize` nothing is inlined, hoisted or held in another form."""
    with building_trees(), warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)  # Python has views on `nil^` and the like.
        out = Writer(program, instruments, out_of_bounds, optimize=optimize)
        function = modules.program(out)
    exposed = modules.exposed(program) if instruments.exposed else []
    names = {symbol: out.identifier(symbol) for symbol in exposed}
    compiled = Compiled(function, out.sites, out.subscripts, names)
    function.__globals__["caught"] = partial(failures.caught, compiled, program.dialect)
    return compiled
