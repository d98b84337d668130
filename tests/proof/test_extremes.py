"""Tests the extremes past the reach of paths, searches for a key, and subjects side by side."""

import json
from fractions import Fraction

import pytest
from proof.sorts import SORTS, program_of

import tornei
from tornei import report
from tornei.inputs.domains import integers
from tornei.program import load_text
from tornei.proof import goals
from tornei.proof.budget import Budget
from tornei.proof.climbing import Climb
from tornei.symbolic import optimum


@pytest.fixture
def brief(monkeypatch):
    """Leave a hundredth of the usual steps, few samples, and no clock."""
    monkeypatch.setattr("tornei.api.Budget", lambda *_: Budget().part(1, at_most=0.3))
    monkeypatch.setattr("tornei.proof.explorer.MOST_SAMPLED", 20)


def merge_sort(items):
    if len(items) < 2:
        return items
    left, right = merge_sort(items[: len(items) // 2]), merge_sort(items[len(items) // 2 :])
    merged = []
    while left and right:
        merged.append((left if left[0] <= right[0] else right).pop(0))
    return merged + left + right


def median_of_three(items):
    if len(items) < 3:
        return sorted(items)
    half = len(items) // 2
    low, pivot, high = merge_sort([items[0], items[half], items[-1]])
    sides = [low], [high]
    for item in items[1:half] + items[half + 1 : -1]:
        sides[item > pivot].append(item)
    return [*median_of_three(sides[0]), pivot, *median_of_three(sides[1])]


def test_the_adversary_finds_the_worst_case_of_merge_sort(brief):
    found = tornei.explore(merge_sort, "?*50")
    assert (found.best, found.worst, found.exact) == (133, 237, False)
    assert tornei.trace(merge_sort, found.worst_input).matches == 237


def test_a_median_of_three_is_driven_to_its_square_and_the_figures_repeat(brief):
    found, again = (tornei.explore(median_of_three, "?*30", distinct=True) for _ in range(2))
    assert found.worst == sum(range(4, 31, 2)) + 1
    assert report.as_json(found) == report.as_json(again)


def test_what_is_not_exact_is_worded_as_a_bound(brief, tmp_path):
    growth = tornei.explore(merge_sort, sizes=[4, 20])
    found = growth.sizes[20]
    assert "at least 69 matches" in str(found) and "at most 40 matches" in str(found)
    assert "at least 7 above the lower bound of 62" in str(found)
    assert str(growth).splitlines()[1].split()[-3:] == ["optimum", "lower", "bound"]
    assert "≥69" in str(growth) and "≥5" not in str(growth)
    assert [size["exact"] for size in json.loads(report.as_json(growth))["sizes"]] == [True, False]
    for drawn in (growth, found):
        drawn.save(path := tmp_path / "chart.svg")
        assert "worst at least 69" in path.read_text() and "ptimum 62" not in path.read_text()


def test_joined_states_make_the_extremes_exact(brief, pascal):
    found = tornei.explore(pascal / "merge_sort.pas", "24 ?*24")
    assert (found.best, found.worst, found.exact, found.best_exact) == (52, 89, True, True)


def test_a_limit_that_no_input_was_seen_to_reach_is_not_exact(brief):
    found = tornei.explore(program_of(SORTS["shell"]), "16 ?*16")
    assert found.worst < found.limits.ceiling and not found.exact


def test_a_climb_reaches_the_top():
    def inversions(case):
        return sum(a > b for at, a in enumerate(case) for b in case[at:])

    climb = Climb([integers()] * 12, 0, distinct=True)
    assert max(climb.steps(list(range(12)), 0, inversions)) == 66


SEARCH = load_text("""var a: array[1..3] of Integer; x, l, h, m, p: Integer;
    begin for m := 1 to 3 do Readln(a[m]); Readln(x); l := 1; h := 3; p := 0;
    while (l <= h) and (p = 0) do begin m := (l + h) div 2;
      if x = a[m] then p := m else if x < a[m] then h := m - 1 else l := m + 1 end;
    Writeln(p) end.""")


@pytest.mark.parametrize("shape", ["?*4", "10 20 30 ?", "?*3 20"])
def test_a_search_has_its_successful_leaves_and_their_mean(shape):
    found = tornei.explore(SEARCH, shape)
    assert (found.tree.leaves, found.tree.successes, found.worst) == (7, 3, 4)
    assert (found.successful_mean, found.mean, found.input) == (Fraction(7, 3), 4, shape)


def position(table: list[int], key: int, start: int):
    return next((at for at in range(start, len(table)) if table[at] == key), -1)


def test_a_fixed_table_counts_as_in_a_trace_and_a_fixed_index_does_not():
    found = tornei.explore(position, "table=5 1 9 7 key=? start=1")
    assert (found.size, found.worst, found.successful_mean) == (5, 3, 2)


def test_a_linear_search_fails_in_one_leaf():
    found = tornei.explore(position, "table=?*3 key=? start=0")
    assert (found.tree.leaves, found.tree.successes) == (4, 3)


def test_a_mean_that_the_ranges_have_no_room_for_says_so(pascal):
    narrow, wide = (
        tornei.explore(pascal / "insertion_sort.pas", f"5 ?1..{high}*5") for high in (2, 5)
    )
    assert narrow.worst < max(narrow.distribution) and "no room" in narrow.remarks[-1]
    assert not wide.remarks


def test_a_sort_is_no_search(pascal):
    assert tornei.explore(pascal / "merge_sort.pas", "3 ?*3").successful_mean is None


@pytest.mark.parametrize(
    ("place", "size", "goal"),
    [(2, 5, ("median", 6, True)), (-3, 7, ("kth:3", 10, True)), (-3, 12, ("kth:3", 16, False))],
)
def test_a_selection_stands_beside_its_optimum(brief, place, size, goal):
    found = tornei.explore(lambda items: sorted(items)[place], f"?*{size}")
    assert (found.goal.name, found.goal.optimum, found.goal.exact) == goal
    assert ("optimum" in str(found)) == found.goal.exact


def test_the_lower_bound_of_a_selection_is_never_above_its_optimum(monkeypatch):
    optima = {(k, n): goals.selecting(k, n).as_goal(n) for n in range(3, 8) for k in range(2, n)}
    monkeypatch.setattr(optimum, "MOST_ITEMS", 0)
    for (k, n), goal in optima.items():
        bound = goals.selecting(k, n).as_goal(n)
        assert bound.optimum == goal.optimum if bound.exact else bound.optimum <= goal.optimum


@pytest.mark.parametrize("sizes", [None, [3, 4]])
def test_subjects_side_by_side_share_a_table_and_a_chart(pascal, tmp_path, sizes):
    several = tornei.explore([pascal / "insertion_sort.pas", merge_sort], sizes=sizes)
    rows = [line.split() for line in str(several).splitlines()[-2:]]
    assert [row[-2:] for row in rows] == (
        [["6", "5"], ["5", "5"]] if sizes else [["10", "7"], ["8", "7"]]
    )
    several.save(path := tmp_path / "both.svg")
    assert "insertion_sort.pas" in path.read_text() and "merge_sort" in path.read_text()
    assert len(json.loads(report.as_json(several))["subjects"]) == 2


def test_the_rows_of_a_table_share_the_time_that_is_given():
    whole = Budget(timeout=12)
    steps, shares = whole.left, whole.shares(3)
    assert next(shares).left == steps / 3  # It is left unspent.
    whole.charge(second := next(shares).left)
    assert second == next(shares).left == steps / 2


def test_subjects_of_one_name_are_told_apart_by_their_folders(pascal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["ann/sort.pas", "bob/sort.pas"]
    for path in map(tmp_path.joinpath, names):
        path.parent.mkdir()
        path.write_bytes((pascal / "bubble_sort.pas").read_bytes())
    assert [part.subject for part in tornei.explore(names, "2 ?*2").parts] == names
    assert [run.subject for run in tornei.trace(names, "2 2 1").runs] == names
