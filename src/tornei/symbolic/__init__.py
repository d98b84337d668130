"""Symbolic execution: runs a subject on inputs that have no values yet, by paths or on terms.

A *proved* rests on this code and on `proof/`. It also rests on `emit/taint`, which sends each use
of an item here, and on `subjects/python/reach`, which finds the code that `purity` reads.

    values             the stand-in for an item, which can only be copied and compared
    path_condition     what a path knows about the order of its items, and which answers that leaves
    search             runs a subject again and again until every path has been taken
    linear_extensions  how many orderings of distinct values follow one path, for an exact mean
    optimum            the fewest comparisons that reach a goal, by minimax over known orders
    adversaries        searches that follow one path, chosen to be long or short
    joining/           covers all the paths of a Pascal sort at once, by joining equal states
    terms/             formulas over the inputs, with bounds, in few enough forms to be compared
    model/             a run on every input at once, whose values are built of terms
    walkers/           take the typed tree, or Python's `ast`, through that model
    deciders/          find an input on which a term is true, or show that there is none
    executors          one symbolic run of any subject, by `pascal` or `python`
    pascal             the probe that puts a Pascal run's comparisons to the search
    python             the same for functions and scripts, with `stdin` and `printing`
    stdin              the lines of input of a script, before it makes numbers of them
    printing           where Python may turn an item into text, because it only prints that text
    purity             whether a subject's result depends on its input alone, which any proof needs
    trusted            the names in Python's library that `purity` accepts without reading them
    set_order          whether Python code can see the order of a set, which hashing decides
"""
