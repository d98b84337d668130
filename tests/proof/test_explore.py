from fractions import Fraction
from itertools import permutations

import pytest

import tornei
from tornei.program import load_text

SORTS = ["insertion", "selection", "bubble", "merge", "quick", "heap"]


def largest(start, test="x > m"):
    return load_text(f"""
        const Size = 4; var i, x, m: Integer;
        begin m := {start};
        for i := 1 to Size do begin Read(x); if {test} then m := x end; Write(m) end.""")


def test_insertion_sort_has_the_textbook_mean(pascal):
    found = tornei.explore(pascal / "insertion_sort.pas", "5 ?*5")
    assert (found.best, found.mean, found.worst) == (4, Fraction(463, 60), 10)
    assert (found.goal.name, found.goal.optimum, sum(found.distribution.values())) == ("sort", 7, 1)


def test_quicksort_has_the_textbook_mean_at_each_size(pascal):
    growth = tornei.explore(pascal / "quick_sort.pas", "n ?*n", sizes=range(1, 6))
    for n, found in growth.sizes.items():
        harmonic = sum(Fraction(1, k) for k in range(1, n + 1))
        assert found.mean == 2 * (n + 1) * harmonic - 4 * n


@pytest.mark.parametrize("name", SORTS)
def test_the_figures_are_those_of_all_the_orderings(pascal, name):
    program = tornei.load(pascal / f"{name}_sort.pas")
    found = tornei.explore(program, "4 ?*4")
    traces = [tornei.trace(program, [4, *each]) for each in permutations((5, 6, 7, 8))]
    assert found.mean == Fraction(sum(each.matches for each in traces), 24)
    assert found.wasted == Fraction(sum(each.wasted for each in traces), 24)
    assert found.mean == sum(found.by_routine.values())
    assert tornei.trace(program, found.worst_input).matches == found.worst
    assert tornei.trace(program, found.best_input).matches == found.best
    assert (found.tree.leaves, found.tree.worst) == (24, max(each.matches for each in traces))


def test_equality_forks_three_ways():
    assert tornei.explore(lambda a, b: a == b).paths == 3
    assert tornei.explore(lambda a, b: a == b, distinct=True).paths == 2


def test_the_mean_puts_items_above_constants_and_says_so():
    found = tornei.explore(largest(0))
    assert (found.best, found.mean, found.goal) == (0, 3, None)
    assert "above any constant" in found.remarks[0]


@pytest.mark.parametrize(
    ("start", "test", "goal"), [(-32768, "x > m", "max"), (32767, "x < m", "min")]
)
def test_a_start_at_the_end_of_the_type_is_right(start, test, goal):
    found = tornei.explore(largest(start, test))
    assert (found.goal.name, found.mean) == (goal, 3)


def test_a_faulty_program_gets_credit_only_for_what_it_finds(pascal):
    assert tornei.explore(pascal / "stnd.pas").goal.name == "max"
    assert tornei.explore(pascal / "stnd_fixed.pas").goal.name == "top-two"


def test_sizes_can_vary_a_constant():
    growth = tornei.explore(largest(-32768), sizes=[2, 3], constants={"Size": "n"})
    assert [found.worst for found in growth.sizes.values()] == [1, 2]


def test_too_many_paths_are_sampled_and_labelled(pascal, stopped_clock):
    found = tornei.explore(pascal / "insertion_sort.pas", "30 ?*30", timeout=2)
    assert (found.paths, found.best, found.worst) == (None, 29, 435)
    assert "(sampled)" in str(found)
    assert found.exact and "at least" not in str(found)


def test_subtraction_is_never_shown_as_sorting_in_no_matches():
    found = tornei.explore(largest(-99, "x - m > 0"), timeout=0.5)
    assert (found.paths, found.goal) == (None, None)
    assert any("subtraction" in remark for remark in found.remarks)


def test_a_precondition_weighs_only_what_it_allows():
    found = tornei.explore(sorted, "?*4", where=lambda x: x[0] < x[1] < x[2] < x[3])
    assert (found.paths, found.mean) == (1, 3)


@pytest.mark.parametrize("shape", ["?0.5..2.5*3", "?a..z*3", "?'aa'..'b'*3"])
def test_python_takes_its_types_from_the_bounds(shape):
    assert tornei.explore(max, shape).paths == 4


def test_a_failed_test_of_equality_shows_no_order():
    program = load_text("""var A, B: Integer; begin Read(A, B);
      if A = B then Write(0) else if A < B then Write(B) else if A <> B then Write(A) end.""")
    assert tornei.explore(program).wasted == Fraction(1, 2)
