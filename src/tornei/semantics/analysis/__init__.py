"""What holds in every run of a checked program, marked on its tree so that emitters can do less.

Each pass builds on those before it:

    footprints  what each body and each loop reads, writes and calls
    effects     what a call may do, with all that it calls
    storage     which variables need a box, a copy or a first value
    loops       what a loop may put off until it ends
    updates     `Inc(n, F)`, where F changes n
    outputs     which var parameters are output only
    pauses      which reads only wait for the user
    ranges      which wraps and checks can never act (with `bounds`, `facts` and `tallies`)
"""

from tornei.semantics import tree
from tornei.semantics.analysis import effects, loops, outputs, pauses, ranges, storage, updates
from tornei.semantics.analysis.footprints import Survey


def mark(program: tree.Program, *, closed: bool) -> None:
    """In a `closed` program a routine gets only the arguments that the program itself gives it."""
    survey = Survey(program)
    effects.mark(program, survey)
    storage.mark(program, survey)
    loops.mark(program, survey)
    updates.mark(program, survey)
    outputs.mark(program)
    pauses.mark(program, survey)
    ranges.mark(program, survey, closed=closed)
