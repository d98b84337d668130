"""The search for the optimum, against Knuth's tables and against a minimax that prunes nothing."""

from functools import cache
from itertools import permutations

import pytest

from tornei.errors import LimitError, TorneiError
from tornei.symbolic import optimum as search
from tornei.symbolic.optimum import (
    PartialOrder,
    Strategy,
    cost,
    hardest_outcomes,
    optimum,
    ranks_of,
)

# The Art of Computer Programming, volume 3: V_t(n) from section 5.3.3, and S(n) from 5.3.1.
SELECTION = {
    1: [0],
    2: [1, 1],
    3: [2, 3, 2],
    4: [3, 4, 4, 3],
    5: [4, 6, 6, 6, 4],
    6: [5, 7, 8, 8, 7, 5],
    7: [6, 8, 10, 10, 10, 8, 6],
    8: [7, 9, 11, 12, 12, 11, 9, 7],
    9: [8, 11, 12, 14, 14, 14, 12, 11, 8],
}
SORTING = [0, 1, 3, 5, 7, 10, 13, 16, 19]
GOALS = ["max", "min", "minmax", "top-two", "median", "kth:2", "kth:4", "sort"]


@pytest.mark.parametrize("size", SELECTION)
def test_selection_and_sorting_agree_with_knuth(size):
    assert [optimum(f"kth:{k}", size) for k in range(1, size + 1)] == SELECTION[size]
    assert optimum("median", size) == SELECTION[size][size // 2]
    assert optimum("sort", size) == SORTING[size - 1]


@pytest.mark.parametrize("size", range(2, 11))
def test_the_tournaments_agree_with_the_theorems_of_pohl_and_kislitsyn(size):
    assert optimum("max", size) == optimum("min", size) == size - 1
    assert optimum("minmax", size) == (3 * size + 1) // 2 - 2
    assert optimum("top-two", size) == size - 2 + (size - 1).bit_length()


@pytest.mark.parametrize("goal", GOALS)
def test_every_position_of_five_items_costs_what_plain_minimax_says(goal):
    ranks, seen = ranks_of(goal, 5), {}

    @cache
    def plain(order):
        onward = [
            max(plain(order.after(a, b)), plain(order.after(b, a))) for a, b in order.open_pairs()
        ]
        is_solved = all(order.holder(rank) is not None for rank in ranks)
        seen[order] = 0 if is_solved else 1 + min(onward)
        return seen[order]

    plain(PartialOrder.unknown(5))
    assert len(seen) == 4231  # The labelled partial orders of five.
    assert {order: cost(order, ranks) for order in seen} == seen


@pytest.mark.parametrize("goal", GOALS)
def test_the_strategy_finds_the_answer_within_the_optimum(goal):
    ranks, longest, ends = ranks_of(goal, 5), 0, set()
    start = Strategy.at(PartialOrder.unknown(5), ranks)
    for ranking in permutations(range(5)):
        order, strategy, path = PartialOrder.unknown(5), start, []
        while strategy.pair:
            path.append(outcome := tuple(sorted(strategy.pair, key=ranking.index)))
            order, strategy = order.after(*outcome), strategy.after(*outcome)
        assert [order.holder(rank) for rank in ranks] == [ranking[rank] for rank in ranks]
        longest = max(longest, len(path))
        ends.add(tuple(path))
    assert (longest, len(ends)) == (optimum(goal, 5), start.leaves)


def test_the_adversary_never_contradicts_itself_and_lets_the_stronger_win():
    order, ranks = PartialOrder.unknown(4).after(0, 1).after(1, 2), ranks_of("max", 4)
    assert hardest_outcomes(order, ranks, 2, 0) == [(0, 2)]
    assert hardest_outcomes(order, ranks, 2, 3) == [(3, 2)]


@pytest.mark.parametrize("goal", GOALS)
def test_the_search_of_eight_items_meets_few_of_their_16999_orders(goal):
    search._position.cache_clear()
    optimum(goal, 8)
    assert search._position.cache_info().currsize < 500


@pytest.mark.parametrize(
    ("goal", "size", "message"),
    [
        ("mode", 4, "no goal"),
        ("kth:0", 4, "no goal"),
        ("kth:5", 4, "at least 5"),
        ("max", 0, "1 item"),
    ],
)
def test_an_impossible_goal_is_refused(goal, size, message):
    with pytest.raises(TorneiError, match=message):
        optimum(goal, size)


def test_too_many_items_are_refused_at_once():
    with pytest.raises(LimitError):
        optimum("sort", 10**9)
