from dataclasses import dataclass


@dataclass
class Particle:
    x: int
    y: int
    dx: int
    dy: int


def advance(p):
    p.x += p.dx
    p.y += p.dy
    if p.x < 0 or p.x > 640:
        p.dx = -p.dx
    if p.y < 0 or p.y > 480:
        p.dy = -p.dy


def main():
    cloud = [Particle(i, i * 7 % 480, i % 5 + 1, i % 7 - 3) for i in range(1, 501)]
    for _ in range(1500):
        for i in range(500):
            advance(cloud[i])
    print(sum(p.x + p.y for p in cloud))
