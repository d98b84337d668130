from dataclasses import dataclass


@dataclass(slots=True)
class Worker:
    grade: int
    rate: float
    hours: float = 0.0
    earned: float = 0.0


def pay(one):
    if one.hours > 40:
        return one.rate * (40 + 1.5 * (one.hours - 40))
    return one.rate * one.hours


def main():
    staff = [Worker(i % 5, 10 + i % 5 * 2.5) for i in range(1, 501)]
    for week in range(1, 401):
        for i, one in enumerate(staff, 1):
            one.hours = float(30 + (i + week) % 20)
            one.earned += pay(one)
    print(f"{sum(one.earned for one in staff):.2f}")
