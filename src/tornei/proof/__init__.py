"""Takes a Specification, and gives a Verdict or an Exploration. Nothing here guesses.

What is asked:
    specification    the subjects, their inputs and what is compared, as plain data
    observables      the ways in which two runs can be compared
    selection        which of a program's results are meant, as `--results` says it
    equality         when two values are the same, across languages
    goals            the classic problems, and the fewest matches that each needs

How it is answered:
    budget           how much work may be done, counted in steps
    harness          the subjects made ready to run, with their precondition
    problem          runs one case on both sides, and judges it
    tally            what those runs have shown so far, and whether a port only echoes its input
    methods          tries joined states, all paths, terms, all inputs, and then samples
    paths            the proof over all paths, which `batching` makes faster
    joined           the proof by joining equal states, against what `order_statistics` recognises
    precedents       the proof on terms for `check`, where the wording is free
    solving          the proof on terms, of what `formulas` states with the help of `agreement`
    termination      tells a run that never ends from one that is only long
    counterexample   makes a difference small, and finds what it needs
    verifying        puts the findings for each size together; only this says *proved*
    explorer         counts the matches of one subject on all paths, and `statistics` adds them up
    climbing         looks for the best and the worst input, where the paths are too many
    lookups          recognises a search for a key, and weighs its successes
    conjectures      checks, on every path, that a subject solves a certain goal

What comes back:
    verdict, exploration   the results, as data
    evidence               a difference as the text and the command that show it
"""
