"""A walker follows a subject's code on the model, and so gives its outcome on every input at once.

A walker is a second reading of its language, and is never trusted alone: `proof/solving.py` holds
what it gives to plain runs. Whatever it has no model for is a gap, and never a guess.

    pascal    walks the typed tree. The library's routines are Python, and are walked as such
    python    walks the `ast` of functions and scripts
    inputs    the symbolic value of each `?`, and its terms on a real case
    outcomes  walks any runner, and gives what its run would
"""
