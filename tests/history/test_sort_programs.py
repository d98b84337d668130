"""The six sorts are right, and make the counts that the textbooks give."""

import random
from fractions import Fraction

import pytest

import tornei

each_sort = pytest.mark.parametrize(
    "name", ["insertion", "selection", "bubble", "merge", "quick", "heap"]
)


@pytest.fixture
def sort(pascal):
    return lambda name: tornei.load(pascal / f"{name}_sort.pas")


@each_sort
def test_it_is_proved_against_sorted(sort, name):
    program = sort(name)
    for n in range(1, 7):
        assert tornei.verify(program, "builtins:sorted", input=f"{n} ?*{n}").verdict == "proved"


@each_sort
@pytest.mark.parametrize("count", [0, 1000])
def test_it_sorts_no_values_and_as_many_as_it_holds(sort, name, count):
    values = random.Random(1).choices(range(-32768, 32768), k=count)
    assert sort(name).run([count, *values]).output.split() == list(map(str, sorted(values)))


@pytest.mark.parametrize(
    ("name", "best", "mean", "worst"),
    [
        ("insertion", 4, Fraction(463, 60), 10),
        ("selection", 10, 10, 10),
        ("merge", 5, Fraction(43, 6), 8),
    ],
)
def test_the_counts_on_five_values(sort, name, best, mean, worst):
    exploration = tornei.explore(sort(name), input="5 ?*5")
    assert (exploration.best, exploration.mean, exploration.worst) == (best, mean, worst)


@pytest.mark.parametrize("n", range(2, 7))
def test_the_mean_of_quicksort(sort, n):
    harmonic = sum(Fraction(1, k) for k in range(1, n + 1))
    assert tornei.explore(sort("quick"), input=f"{n} ?*{n}").mean == 2 * (n + 1) * harmonic - 4 * n
