from math import sin


def main():
    angle, speed = 1.0, 0.0
    for _ in range(30000):
        speed -= sin(angle) * 0.001
        angle += speed * 0.001
    print(f"{angle:.4f}")
