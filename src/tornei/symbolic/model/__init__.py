"""A model of a run on every input at once, which the walkers of both languages work on.

Where a run would take one branch of a test, the model takes both and merges what they leave. So a
value is a term, or is built of terms, and the work grows with the code and not with its paths.

    values    the kinds of value, and how two of them merge
    text      strings, whose length and characters are terms
    spelling  numbers as text
    sets      sets, with a condition for each member that they may have
    floats    arithmetic on reals, with bounds that show where it cannot fail
    machine   the variables, the paths, and the conditions under which a run stops
    loops     unrolls a loop, or sums it up for a proof by induction
    coverage  the parts of the code that no sample has reached
    console   what a program reads and writes
    readout   the real value that any of these has on one input
"""
