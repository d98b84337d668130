"""Walks the typed tree on the model. It spells what the checker decided, as `emit/` does.

    walk         the state of a walk, and the places that variables and their parts are
    statements   and `expressions`, for the nodes of the tree
    calls        the program's own routines, and the library's
    blocks       FillChar and Move
    values       the way between the values of a running program and the model's

A value is as it is in a running program, but that an array or a record is a tuple with no padding.
"""
