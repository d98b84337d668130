"""The order, the decisions, the charts and a difference."""

import pytest

import tornei
from tornei.drawing import as_text


def edges(*pairs):
    return {f"item {upper}->item {lower}" for upper, lower in pairs}


def test_the_order_shows_the_fault_in_stnd(run, picture):
    drawn = picture(run("stnd"), view="order")
    assert drawn.named("won") == edges("EF", "EH", "FD", "DA", "DC", "AB", "HG")
    assert drawn.named("unknown") == edges("FH")
    assert "Nothing shows whether F (6) beats H (7)." in drawn.texts


@pytest.mark.parametrize("name", ["max", "minmax", "stnd_fixed", "merge_sort"])
def test_a_right_answer_leaves_no_doubt(run, picture, name):
    assert not picture(run(name), view="order").named("unknown")


def test_the_order_after_a_step(run, picture):
    drawn = picture(run("stnd"), view="order", step=2)
    assert drawn.named("edge") == edges("AB", "DC")
    assert len(drawn.named("item")) == 8
    assert not picture(run("stnd"), view="order", step=0).named("edge")


def test_the_order_marks_equal_items(run, picture):
    assert picture(run("insertion_sort", [2, 2, 1]), view="order").named("tied") == edges("BA")


def test_the_order_in_a_terminal(run):
    assert as_text(run("stnd"), "order").splitlines()[1:] == [
        "E (Largest: 8)",
        "├─ > F (Second: 6) > D (5)",
        "│  ├─ > A (3) > B (2)",
        "│  └─ > C (4)",
        "└─ > H (7) > G (1)",
        "Nothing shows whether F (6) beats H (7).",
    ]


@pytest.fixture(scope="module")
def sort_of(pascal):
    return lambda size: tornei.explore(pascal / "insertion_sort.pas", f"{size} ?*{size}")


def test_a_sort_of_three_is_the_textbook_tree(sort_of, picture):
    drawn = picture(sort_of(3))
    leaves = {drawn[name].text.replace(" ", "") for name in drawn.named("result")}
    assert leaves == {"ABC", "ACB", "BAC", "BCA", "CAB", "CBA"}
    assert (len(drawn.named("match")), len(drawn.named("bold"))) == (5, 3)


def test_the_decisions_in_a_terminal(sort_of):
    assert as_text(sort_of(3)).splitlines() == [
        "A > B?",
        "┝━ yes: A > C?",
        "│  ┝━ yes: B > C?",
        "│  │  ┝━ yes: C B A (3 matches)  ← a worst case",
        "│  │  └─ no:  B C A (3 matches)",
        "│  └─ no:  B A C (2 matches)",
        "└─ no:  B > C?",
        "   ├─ yes: A > C?",
        "   │  ├─ yes: C A B (3 matches)",
        "   │  └─ no:  A C B (3 matches)",
        "   └─ no:  A B C (2 matches)",
    ]


def test_a_tree_folds_below_a_depth_and_says_how_much(sort_of, picture):
    drawn = picture(sort_of(3), depth=2)
    assert len(drawn.named("folded")) == 2
    assert "Folded below depth 2: 4 of 6 leaves, in 2 subtrees." in drawn.texts


def test_a_large_tree_folds_by_itself(sort_of, picture):
    drawn = picture(sort_of(5))
    assert 12 <= len(drawn.named("folded") | drawn.named("result")) <= 24
    assert "of 120 leaves" in drawn.words


def test_growth_is_plotted_against_the_optimum(pascal, picture):
    growth = tornei.explore(pascal / "insertion_sort.pas", "n ?*n", sizes=range(2, 6))
    assert {"worst 10", "mean 7.72", "optimum 7", "best 4"} <= set(picture(growth).texts)


def test_sampled_figures_are_drawn_as_a_distribution(picture):
    drawn = picture(tornei.explore(sorted, "?*30", timeout=1))
    assert "There is no decision tree" in drawn.words
    assert any("bar" in part.classes for part in drawn.parts)


def test_a_difference_marks_where_the_runs_part(pascal, picture):
    verdict = tornei.verify(pascal / "stnd.pas", "tornei.ports:top_two")
    drawn = picture(verdict)
    assert len(drawn.named("item")) == 16
    assert drawn.texts.count("they part here") == drawn.texts.count("differs") == 2
    # The port plays the same knockout in another order, and that is no parting.
    assert drawn.words.count("(#8)") == 2


def test_runs_with_the_same_matches_part_in_their_results(picture):
    def second(values):
        return sorted(values)[1]

    def third(values):
        return sorted(values)[2]

    drawn = picture(tornei.verify(second, third, "?*3"))
    assert "They play the same matches" in drawn.words
    assert drawn.texts.count("differs") == 2


def test_what_cannot_be_drawn_is_refused(pascal, run, tmp_path):
    proved = tornei.verify(pascal / "max.pas", "tornei.ports:maximum")
    with pytest.raises(tornei.TorneiError, match="no difference to draw"):
        proved.save(tmp_path / "a.svg")
    with pytest.raises(
        tornei.TorneiError, match="choose tournament, order, bars, calls or decisions"
    ):
        run("max").save(tmp_path / "a.svg", view="bracket")
    assert not list(tmp_path.iterdir())
