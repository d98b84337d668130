"""Each file in programs/ is named for its goal, for what a teacher would call it, and its point."""

from pathlib import Path

import pytest

import tornei
from tornei.classroom.grading import row_of
from tornei.classroom.options import Options
from tornei.proof.selection import Selection

FOLDER = Path(__file__).parent / "programs"
STATUSES = {"right": {"proved", "tested"}, "wrong": {"differs"}, "unclear": {"unclear"}}


@pytest.fixture(autouse=True)
def few_samples(monkeypatch):
    monkeypatch.setattr("tornei.classroom.examination.SAMPLES", 100)
    monkeypatch.setattr("tornei.classroom.examination._SECONDS", 1.0)


def row(name, **options):
    return row_of(
        FOLDER / f"{name}.pas",
        Options(**{"expect": name.partition("_")[0], "timeout": 120} | options),
    )


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.pas")))
def test_a_program_gets_its_label(name, monkeypatch):
    monkeypatch.setattr("tornei.classroom.grading.counts_of", lambda bench: None)
    found = row(name)
    assert found.status in STATUSES[name.split("_")[1]], found
    if found.status == "unclear":
        assert found.reason and found.advice


@pytest.mark.parametrize(
    ("name", "input", "printed", "due"),
    [
        ("max_wrong_starts_at_zero", [1, -1], "0", "-1"),
        ("max_wrong_skips_the_last", [2, 1, 2], "1", "2"),
        ("max_wrong_silent_on_ties", [1, 1, 1], "", "1"),
        ("min_wrong_starts_at_100", [1, 101], "100", "101"),
        ("sort_wrong_one_pass", [3, 3, 2, 1], "2 1 3", "1 2 3"),
        ("sort_wrong_sorts_a_copy", [2, 2, 1], "2 1", "1 2"),
        ("sort_wrong_skips_the_first", [2, 2, 1], "2 1", "1 2"),
    ],
)
def test_the_failing_input_is_the_smallest(name, input, printed, due):
    failure = row(name).failure
    assert (failure.input, failure.printed, failure.due) == (input, printed, due)
    assert tornei.load(FOLDER / f"{name}.pas").run(input).output == failure.output


def test_a_hang_and_an_error_are_differences():
    assert row("sort_wrong_hangs_on_ties").failure.stop == "does not end"
    full = row("sort_wrong_only_when_full").failure
    assert full.input[0] == 20 and "error 201" in full.stop


@pytest.mark.parametrize(
    ("name", "does"),
    [
        ("sort_right_records_by_mark", "falling"),
        ("sort_right_commas_between", "rising"),
        ("minmax_right_refuses_marks", "min, then max"),
        ("max_right_position_alone", "max by position"),
    ],
)
def test_the_row_says_which_way(name, does):
    assert row(name).does == does


def test_the_counts_are_exact(pascal):
    counts = row_of(pascal / "insertion_sort.pas", Options("sort")).counts
    assert (counts.size, counts.best, str(counts.mean), counts.worst) == (5, 4, "463/60", 10)
    assert not counts.is_sampled


def test_a_size_that_cannot_be_lowered_is_only_tested():
    found = row("sort_right_cannot_be_lowered")
    assert (found.status, found.options) == ("tested", '--input "?*10" --results=-10..-1')


def test_a_program_that_writes_its_file_leaves_ours_alone():
    before = (FOLDER / "numbers.txt").read_bytes()
    assert row("sort_right_from_a_file").status == "tested"
    assert (FOLDER / "numbers.txt").read_bytes() == before


def test_the_advised_option_settles_it():
    assert row("min_unclear_starts_at_9999", input="n ?1..100*n").status == "proved"
    assert row("min_unclear_starts_at_9999", input="n ?*n").status == "differs"
    assert row("max_unclear_claims_twice", results=Selection.parse("-1")).status == "differs"
    assert row("max_unclear_claims_twice", results=Selection.parse("1")).status == "proved"
    assert row("max_wrong_silent_on_ties", distinct=True).status == "proved"


def test_no_results_are_offered_if_none_would_pass_a_right_program():
    assert row("sort_unclear_in_pages", results=Selection.parse("-5..-1")).status == "differs"
    assert not row("sort_unclear_in_pages").choices


def test_sorted_itself_goes_only_one_way():
    assert row("sort_right_commas_between", expect="builtins:sorted").status == "proved"
    assert row("sort_right_records_by_mark", expect=sorted).status == "differs"


def largest(values):
    return max(values)


def test_any_function_may_be_expected():
    assert row("max_right_sentinel", expect=largest).status == "proved"
    wrong = row("max_wrong_skips_the_last", expect=largest)
    assert (wrong.status, wrong.failure.input) == ("differs", [2, 1, 2])
    assert row("sort_right_counts_marks", expect=sum).status == "differs"


def test_a_model_program_is_compared_on_its_values_and_not_its_words():
    model = FOLDER / "max_right_counts_from_zero.pas"
    assert row("max_wrong_neighbours", expect=model, input="3 ?*3").status == "differs"
    model = FOLDER / "sort_right_commas_between.pas"
    assert row("sort_right_asks_for_ever", expect=model).status == "proved"


def test_the_options_are_for_a_size_at_which_it_fails():
    assert row("max_wrong_neighbours").options.startswith('--input "5 ?*5"')
    assert row("sort_wrong_only_when_full").options.startswith('--input "20 ?*20"')
