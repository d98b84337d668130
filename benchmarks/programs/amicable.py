from math import sqrt


def divisor_sum(n):
    total = 1
    for d in range(2, int(sqrt(n)) + 1):
        if n % d == 0:
            total += d
            if d != n // d:
                total += n // d
    return total


def main():
    for n in range(2, 15001):
        other = divisor_sum(n)
        if other > n and divisor_sum(other) == n:
            print(n, other)
