VALUES = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1)
SIGNS = ("M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I")


def to_roman(n):
    s = ""
    for value, sign in zip(VALUES, SIGNS, strict=True):
        while n >= value:
            s += sign
            n -= value
    return s


def main():
    longest, letters = "", 0
    for _ in range(10):
        for n in range(1, 4000):
            numeral = to_roman(n)
            letters += len(numeral)
            if len(numeral) > len(longest):
                longest = numeral
    print(longest, letters)
