import itertools


def holds(a):
    return all(x <= y for x, y in itertools.pairwise(a))
