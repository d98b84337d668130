from dataclasses import dataclass


@dataclass(slots=True)
class Entry:
    key: int
    times: int
    next: "Entry | None"


def main():
    buckets, distinct = [None] * 997, 0

    def count(key):
        nonlocal distinct
        p = buckets[key % 997]
        while p is not None and p.key != key:
            p = p.next
        if p is None:
            p = buckets[key % 997] = Entry(key, 0, buckets[key % 997])
            distinct += 1
        p.times += 1

    for i in range(1, 150001):
        count(i * 7919 % 10007)
    print(distinct)
