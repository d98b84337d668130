from math import cos, sin


def main():
    x = y = 0.0
    for _ in range(30000):
        x = 0.3 * cos(y + 2)
        y = 0.7 * sin(x) + 0.1
    print(f"{x:.4f} {y:.4f}")
