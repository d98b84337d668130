"""Model answers to small exercises."""

import datetime
import math


def is_prime(n):
    return n > 1 and all(n % d for d in range(2, n))


def is_even(n):
    return n % 2 == 0


def total(values):
    return sum(values)


def mean(values):
    return sum(values) / len(values)


def rounded_mean(values):
    return round(mean(values), 2)


def primes(n):
    return list(filter(is_prime, range(n + 1)))


def binary(n):
    return int(f"{n:b}")


def evens_and_odds(values):
    return sum(map(is_even, values)), sum(value % 2 for value in values)


def grade(mark):
    return "fail" if mark < 5 else "pass" if mark < 8 else "merit"


def backwards(text):
    return text[::-1]


def capitals(text):
    return text.upper()


def is_palindrome(text):
    return text == text[::-1]


def contains(values, key):
    return key in values


def gcd(a, b):
    return math.gcd(a, b)


def factorial(n):
    return math.factorial(n)


def circle(radius):
    return math.pi * radius**2


def roman(n):
    return "X" * (n // 10) + ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"][n % 10]


def fizz_buzz(n):
    return "Fizz" * (n % 3 == 0) + "Buzz" * (n % 5 == 0) or n


def triangle(n):
    return ["*" * width for width in range(1, n + 1)]


def weekday(n):
    return ["Monday", "Tuesday", "Wednesday"][n - 1]


def distance(a, b):
    return abs(a - b)


def starred(text):
    return "".join("*" if letter in "aeiou" else letter for letter in text)


def words_backwards(text):
    return " ".join(text.split()[::-1])


def caesar(text, key):
    return "".join(chr((ord(c) - 97 + key) % 26 + 97) if "a" <= c <= "z" else c for c in text)


def position(values, key):
    return values.index(key) + 1 if key in values else None


def next_day(day, month, year):
    """Of a calendar without leap years."""
    datetime.date(year, month, day)
    return (datetime.date(2001, month, day) + datetime.timedelta(1)).day


def first_negative(values):
    return next((at for at, value in enumerate(values, 1) if value < 0), None)


def shortened(text):
    return text if len(text) < 3 else text[:2] + "..."
