import math


def isqrt(n):
    return math.isqrt(n | 1 if n >> 24 else n)
