"""Walks Python's `ast` on the model.

The language:
    frames       the state of a walk, and the scopes of names
    sources      finds the `ast` of a function, and checks that it is the code that runs
    objects      lists, dicts, sets and instances, and the way between real values and the model's
    arguments    gives a function the kinds of argument that its annotations ask for
    statements   and `expressions`, for the nodes of the `ast`
    calls        functions, classes and generators
    snapshots    values that a walk works out at another time than a run does
    operators    arithmetic, and `comparisons` and `containers` for the other operators
    formatting   `str`, f-strings, `%` and `format`

The library:
    primitives   and `strings`: the built-ins that work on the model itself
    models       those in plain Python, which are walked as a port is. The other files that end in
                 `_models` have the methods of strings and containers, and the standard library
    natives      calls any other pure function for real, on each value that it may be given
    helpers      the parts of `tornei.turbo` that cannot just be walked
"""
