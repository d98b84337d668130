def gcd(a, b):
    while b != 0:
        a, b = b, a % b
    return a


def main():
    count = 0
    for m in range(2, 381):
        for n in range(1, m):
            if gcd(m, n) == 1 and (m - n) % 2:
                count += 1
    print(count)
