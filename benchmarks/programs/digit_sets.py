EVEN = {0, 2, 4, 6, 8}


def main():
    distinct = all_even = 0
    for n in range(1, 200001):
        seen, repeated, rest = set(), False, n
        while rest > 0:
            if rest % 10 in seen:
                repeated = True
            seen.add(rest % 10)
            rest //= 10
        if not repeated:
            distinct += 1
        if seen <= EVEN:
            all_even += 1
    print(distinct, all_even)
