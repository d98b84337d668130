"""Walks Python's `ast` on the model.

frames       the state of a walk, and the scopes of names
sources      finds the `ast` of a function, and checks that it is the code that runs
objects      lists, dicts, sets and instances, and the way between real values and the model's
statements   and `expressions`, for the nodes of the `ast`
calls        functions, classes and generators
snapshots    values that a walk works out at another time than a run does
operators    arithmetic, and `comparisons` and `containers` for the other operators
formatting   `str`, f-strings, `%` and `format`
primitives   the built-ins that work on the model itself
models       the built-ins that are written in plain Python, and are walked as a port is
             `string_models` and `library_models` have more of them
"""
