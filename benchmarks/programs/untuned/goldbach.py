def is_prime(n):
    prime, d = n >= 2, 2
    while prime and d * d <= n:
        if n % d == 0:
            prime = False
        d += 1
    return prime


def main():
    largest = hardest = 0
    for n in range(4, 12001, 2):
        p = 2
        while not (is_prime(p) and is_prime(n - p)):
            p += 1
        if p > largest:
            largest, hardest = p, n
    print(f"{hardest} = {largest} + {hardest - largest}")
