def signed(v):
    return v - (1 << 32) if v >= 1 << 31 else v


def entry(n):
    for _ in range(8):
        n = n >> 1 ^ 0xEDB88320 if n & 1 else n >> 1
    return n


TABLE = tuple(entry(n) for n in range(256))


def crc32(data):
    c = 0xFFFFFFFF
    for b in data:
        c = TABLE[(c ^ b) & 0xFF] ^ c >> 8
    return signed(c ^ 0xFFFFFFFF)
