from dataclasses import dataclass


@dataclass(slots=True)
class Person:
    number: int
    next: "Person | None" = None


def main():
    first = last = Person(1)
    for number in range(2, 20001):
        last.next = Person(number)
        last = last.next
    last.next = first
    while last.next is not last:
        for _ in range(40):
            last = last.next
        last.next = last.next.next
    print(last.number)
