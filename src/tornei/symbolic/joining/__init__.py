"""Covers all the paths of a Pascal comparison program at once, by joining equal states.

A sort of n items has n! paths, but they pass through few states once the items are renamed in the
order in which they stand in memory. Paths that meet in one state keep only the order that they all
know, which is how the invariant of a loop is found.

    machine      a state as plain data, and the instructions that take it to its next match
    lowering     turns the typed tree into those instructions, with `expressions`
    graph        finds every state, with an order that holds whenever a run is there

Nothing is guessed: whatever the machine does not model, a run-time error too, ends the attempt.
"""
