"""Static analysis marks the typed tree with what holds in every run of the program.

Each pass builds on those before it:

    lengths           which reads of a string's first byte are its Length
    accesses          the read and write sets of each body and loop, and the calls that it makes
    call_graph        which routines each piece of the program may run
    effects           what a call may read and write, counting all that it calls in turn
    const_parameters  which const strings may change during their call
    storage           which variables need a box, and which parameters a copy
    loops             which variables a loop may change
    sparse            which local arrays are not worth clearing
    updates           `Inc(n, F)`, where F changes n
    outputs           which var parameters and results are output only
    pauses            which reads only wait for the user
    deferred_reads    which reads may be out of bounds where their value need not matter
    ranges            which wraps and checks can never act (see also `bounds`)

`control_flow`, `liveness` and `aliases` mark nothing, and run only when the translator asks.
"""

from tornei.analysis import (
    const_parameters,
    deferred_reads,
    effects,
    lengths,
    loops,
    outputs,
    pauses,
    ranges,
    sparse,
    storage,
    updates,
)
from tornei.analysis.accesses import ProgramAccesses
from tornei.analysis.call_graph import CallGraph
from tornei.ir import tree


def mark(
    program: tree.Program, *, closed: bool, optimize: bool = True, neighbours: bool = False
) -> None:
    """Run every pass on a checked program.

    In a `closed` program every value is one that the program itself gives: no routine is called
    from outside, and no probe puts other data in an array or a typed constant.
    Without `optimize`, nothing is assumed about a variable beyond its type. With `neighbours`,
    which needs that, an index out of bounds may change any global.
    """
    lengths.mark(program)
    accessed = ProgramAccesses(program)
    graph = CallGraph(program, accessed)
    program.frees_memory = accessed.everything.frees_memory
    effects.mark(program, accessed, graph)
    const_parameters.mark(program, accessed, graph)
    storage.mark(program, accessed)
    loops.mark(program, accessed)
    sparse.mark(program, graph)
    updates.mark(program, accessed)
    outputs.mark(program)
    pauses.mark(program, accessed)
    if neighbours:  # Not before, since a replay must make the same reads as the first run.
        storage.expose_to_strays(program, accessed)
    deferred_reads.mark(program)
    ranges.mark(program, accessed, graph, closed=closed, optimize=optimize)
