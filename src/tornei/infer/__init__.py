"""Every guess that tornei makes about what the user has left unsaid.

Nothing here proves anything: `driver` and `pairing` hand their guesses to `proof/`.

For a whole program or script:
    feeds.py           the inputs that it takes: a Route for each way through it, a Feed a size
    data_values.py     which values of an input that the user gives are data
    protocol/          the trial runs from which those two learn how it wants to be fed
    rows.py            which values share a line

For a routine or a function:
    arguments.py       which parameter gets which values
    extents.py         which parameters are the length or the ends of an array
    first_index.py     whether it counts an array from 0 or from 1
    lengths.py         how long its open arrays must be
    state.py           which variables of a unit and of its port are the same state
    invariants.py      which range the unit keeps each of those in
    series.py          which series of calls to try
    calls.py           puts these together, and starts every `verify`
    pairing.py         which function of a module is the port of which routine of a unit

For `verify` and `explore`:
    sizes.py           the sizes to prove and the sizes to sample
    variations.py      other inputs to sample, such as a refused value or an inner range
    data_files.py      other contents for the files that a program reads
    plans.py           the type and the range of each `?`
    observables.py     which results are compared
    goals.py           which classic problem a subject solves
    tables.py          which given values are items, such as the table of a search
    specifications.py  puts these guesses together into what `proof/` is asked
    driver.py          has the subjects verified, and guesses again if a difference may be its fault

For `check`:
    transcripts.py     a run's output, as values and the words around them
    dependence.py      which data each written value depends on
    answers.py         where the answer stands in the output
    rivals.py          what else in the output could be taken for the answer
    wordings.py        which words go with which answer
"""
