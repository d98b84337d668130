from random import random


def main():
    hits = 0
    for _ in range(300000):
        x, y = random(), random()
        if x * x + y * y < 1:
            hits += 1
    print(f"{4 * hits / 300000:.0f}")
