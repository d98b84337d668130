from math import exp, sqrt

STEPS = 300000


def f(x):
    return sqrt(1 + x * x) * exp(-x)


def main():
    h, total = 2 / STEPS, f(0) + f(2)
    for i in range(1, STEPS):
        if i % 2:
            total += 4 * f(i * h)
        else:
            total += 2 * f(i * h)
    print(f"{total * h / 3:.6f}")
