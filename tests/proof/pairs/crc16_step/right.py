def entry(n):
    n <<= 8
    for _ in range(8):
        n = (n << 1 ^ 0x1021 if n & 0x8000 else n << 1) & 0xFFFF
    return n


TABLE = tuple(entry(n) for n in range(256))


def step(crc, b):
    return (crc << 8 & 0xFFFF) ^ TABLE[crc >> 8 ^ b]
