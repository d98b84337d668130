def power(base, exponent):
    p = 1
    for _ in range(exponent):
        p *= base
    return p


def main():
    for n in range(10, 30001):
        digits, rest = 0, n
        while rest != 0:
            digits += 1
            rest //= 10
        total, rest = 0, n
        while rest != 0:
            total += power(rest % 10, digits)
            rest //= 10
        if total == n:
            print(n)
