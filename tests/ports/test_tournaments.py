import random
from itertools import permutations, product
from math import ceil, log2

import pytest

from tornei.ports import maximum, minmax, top_two

ANSWERS = {
    maximum: max,
    minmax: lambda values: (max(values), min(values)),
    top_two: lambda values: tuple(sorted(values, reverse=True)[:2]),
}
OPTIMA = {
    maximum: lambda n: n - 1,
    minmax: lambda n: ceil(3 * n / 2) - 2,
    top_two: lambda n: n - 2 + ceil(log2(n)),
}
FEWEST_ITEMS = {maximum: 1, minmax: 1, top_two: 2}

each_port = pytest.mark.parametrize("port", [maximum, minmax, top_two])


def comparisons(port, values):
    """How many comparisons `port` makes on its way to the right answer."""
    count = 0

    class Weight:
        def __init__(self, value):
            self.value = value

        def __lt__(self, other):
            nonlocal count
            count += 1
            return self.value < other.value

    assert port(values, key=Weight) == ANSWERS[port](values)
    return count


@each_port
def test_the_worst_ordering_of_up_to_seven_takes_the_optimum(port):
    for n in range(FEWEST_ITEMS[port], 8):
        assert max(comparisons(port, order) for order in permutations(range(n))) == OPTIMA[port](n)


@each_port
def test_the_optimum_holds_wherever_the_largest_stands(port):
    chance = random.Random(1)
    for n in range(8, 70):
        others = chance.sample(range(n), n - 1)
        counts = [comparisons(port, [*others[:at], n, *others[at:]]) for at in range(n)]
        assert max(counts) == OPTIMA[port](n)


@each_port
def test_ties_cost_nothing_more(port):
    for n in range(FEWEST_ITEMS[port], 7):
        for values in product(range(3), repeat=n):
            assert comparisons(port, values) <= OPTIMA[port](n)


@each_port
def test_any_iterable_of_anything_ordered(port):
    words = ["pera", "fico", "uva", "mela", "kiwi"]
    assert port(word for word in words) == port(set(words)) == ANSWERS[port](words)


@each_port
def test_the_key_is_called_once_for_each_item(port):
    seen = []
    port(range(9), key=lambda item: seen.append(item) or -item)
    assert seen == list(range(9))


@each_port
def test_too_few_items_are_refused(port):
    for n in range(FEWEST_ITEMS[port]):
        with pytest.raises(ValueError, match=f"{port.__name__} needs at least"):
            port(range(n))


def test_with_a_key_the_items_themselves_need_no_order():
    assert top_two([None, {}, 1j], key=lambda item: len(repr(item)) + (item == {})) == (None, {})


def test_maximum_gives_the_first_of_equals():
    assert maximum(["a", "bb", "cc"], key=len) == "bb"
