def four(n):
    return sum(n // 10**i % 10 << 4 * i for i in range(4))


def to_bcd(n):
    high, low = divmod(n, 10000)
    return four(high) << 16 | four(low)
