import math
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from tornei.runtime import extended
from tornei.runtime.extended import exactly

numbers = st.builds(extended.rounded, st.integers(-(2**64) + 1, 2**64 - 1), st.integers(-90, 90))
EXACT = {"+": Fraction.__add__, "-": Fraction.__sub__, "*": Fraction.__mul__}
EXACT["/"] = Fraction.__truediv__


def nearest(value):
    """Rounded to 64 bits by Fraction alone."""
    unit = Fraction(2) ** (value.numerator.bit_length() - value.denominator.bit_length() - 64)
    unit *= 2 if abs(value) >= unit * 2**64 else 1
    return round(value / unit) * unit


@given(numbers, numbers.filter(bool), st.sampled_from(sorted(EXACT)))
def test_each_operation_is_correctly_rounded(a, b, operator):
    due = nearest(EXACT[operator](exactly(a), exactly(b)))
    assert exactly(extended.OPERATIONS[operator](a, b)) == due


@given(numbers, numbers)
def test_comparison_is_exact(a, b):
    assert (a < b, a == b) == (exactly(a) < exactly(b), exactly(a) == exactly(b))


def test_a_tenth_is_not_the_tenth_of_a_float():
    tenth = extended.parse("0.1")
    assert exactly(tenth) == nearest(Fraction(1, 10))
    assert tenth < 0.1 == float(tenth)


def test_whole_numbers_keep_all_64_bits():
    number = extended.rounded(2**62 + 3, -1)
    wholes = math.floor(number), math.ceil(number), math.trunc(-number), round(number)
    assert wholes == (2**61 + 1, 2**61 + 2, -(2**61) - 1, 2**61 + 2)
    assert exactly(extended.multiply(2**40 + 1, 2**40 + 1)) == nearest(Fraction(2**40 + 1) ** 2)
