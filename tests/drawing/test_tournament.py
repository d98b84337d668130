from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tornei
from tornei.drawing import as_text
from tornei.drawing.views.tournament import tournament

PROGRAMS = [
    *("max", "max_knockout", "max_all_pairs", "minmax", "minmax_two_scans"),
    *("stnd", "top_two_rescan", "top_two_keep_round", "merge_sort", "quick_sort"),
]


def boxes(trace):
    return {box.name: box for box in tournament(trace).body.boxes if box.name}


def test_items_matches_and_results_are_named(run, picture):
    drawn = picture(run("stnd"))
    assert drawn.named("node", "item") == {f"item {letter}" for letter in "ABCDEFGH"}
    assert [text for text in drawn.texts if text[0] == "#"] == [f"#{n}" for n in range(1, 10)]
    assert drawn["match 7"].text == "D < E"
    assert (drawn["result 1"].text, drawn["result 2"].text) == ("Largest: 8", "Second: 6")


def test_only_the_champions_path_is_bold(run, picture):
    path = ["item E->match 3", "match 3->match 6", "match 6->match 7", "match 7->result 1"]
    assert picture(run("stnd")).named("bold") == set(path)


def test_the_play_off_is_told_from_the_main_draw(run, picture):
    mended, faulty = picture(run("stnd_fixed")), picture(run("stnd"))
    assert mended.named("second-chance") == {"match 8", "match 9"}
    assert {edge.split("->")[0] for edge in mended.named("lost")} == {
        f"match {number}" for number in (3, 6, 7)
    }
    assert "F, H and D lost to the champion, E" in mended.words
    assert faulty.named("wasted") == {"match 8"}


def test_the_legend_explains_what_is_used_and_no_more(run, picture):
    assert {"second chance", "wasted: known already"} <= set(picture(run("stnd")).texts)
    assert not {"second chance", "tie", "the smaller"} & set(picture(run("max")).texts)


def test_minmax_sends_winners_up_and_losers_down(run):
    placed = boxes(run("minmax"))
    heights = [placed[f"match {n}"].at.y - placed["item A"].at.y for n in range(1, 11)]
    assert [(y > 0) - (y < 0) for y in heights] == [0, 0, 0, 0, -1, 1, -1, 1, -1, 1]


def test_a_knockout_is_symmetrical(run):
    placed = boxes(run("max_knockout"))
    assert placed["match 7"].at.x == pytest.approx(
        (placed["item A"].at.x + placed["item H"].at.x) / 2
    )


def test_a_tie_is_drawn_as_a_tie(picture):
    drawn = picture(tornei.trace("tornei.ports:maximum", [5, 5, 9]))
    assert drawn.named("tie") == {"match 1"}
    assert drawn["match 1"].text == "A = B"
    assert drawn.named("tied") == {"match 1->match 2"}


def test_the_champion_of_a_search_for_the_smallest_is_the_smallest(picture):
    drawn = picture(tornei.trace(min, ["pear", "fig", "kiwi"]))
    assert drawn.named("bold") == {"item B->match 1", "match 1->match 2", "match 2->result 1"}
    assert drawn["result 1"].text == "smallest: fig"
    assert not drawn.named("second-chance")


def test_a_wrong_result_is_not_called_the_largest(picture):
    drawn = picture(tornei.trace(lambda values: max(values[:-1]), [1, 2, 3, 4, 5]))
    assert drawn["result 1"].text == "second: 4"


def test_a_sort_ends_in_the_order_of_its_results(run):
    placed = boxes(run("heap_sort", [30, 10, 20]))
    results = sorted(
        (box for name, box in placed.items() if "result" in name), key=lambda b: b.at.y
    )
    assert [(box.text, box.detail) for box in results] == [("10", "B"), ("20", "C"), ("30", "A")]


def test_an_echo_of_the_input_is_not_drawn_as_results(picture):
    drawn = picture(tornei.trace(lambda values: [*values, max(values)], [1, 3, 2]))
    assert drawn.named("node", "result") == {"result 1"}
    assert "Marked: 1 of the 4 values written." in drawn.words


def test_a_step_shows_the_run_so_far(run, picture):
    drawn = picture(run("stnd"), step=5)
    assert drawn.named("node", "match") == {f"match {n}" for n in range(1, 6)}
    assert not drawn.named("result")
    assert "The first 5 of 9 matches: 4 left out." in drawn.words


def test_a_run_without_matches_counts_its_comparisons_by_line(pascal, picture):
    drawn = picture(tornei.trace(pascal / "life.pas", ["glider.txt", 1]))
    assert "no tournament" in drawn.words
    assert any(text.startswith("NextGeneration, line") for text in drawn.texts)


@settings(max_examples=60)
@given(st.sampled_from(PROGRAMS), st.lists(st.integers(-3, 1000), min_size=8, max_size=8))
def test_every_match_is_shown_and_no_boxes_overlap(run, name, values):
    trace = run(name, values)
    placed, text = boxes(trace), as_text(trace)
    assert sum(name.startswith("match") for name in placed) == text.count("#") - text.count("#n")
    assert f"match {trace.matches}" in placed
    assert max(map(len, text.splitlines())) <= 80
    for a, b in combinations(placed.values(), 2):
        apart_x = abs(a.at.x - b.at.x) >= (a.width + b.width) / 2
        assert apart_x or abs(a.at.y - b.at.y) >= (a.height + b.height) / 2


def test_the_tree_in_a_terminal(run):
    assert as_text(run("stnd")).splitlines() == [
        "main draw                      second chances",
        "A 3 ─#1───╮                    A 3 ──╮",
        "B 2 ──╯   │                    D 5 ─#8*──╮",
        "C 4 ──╮   │                    F 6 ─────#9─ Second: 6",
        "D 5 ─#2──#5───╮",
        "E 8 ━#3━━#6━━#7━ Largest: 8",
        "F 6 ──╯   │",
        "G 1 ──╮   │",
        "H 7 ─#4───╯",
        "* wasted: known already",
    ]


def test_a_sort_in_a_terminal(run):
    assert as_text(run("insertion_sort", [2, 2, 1])).splitlines() == [
        "A 2 ──┬──────#3─ place 2",
        "B 2 ━#1=━#2━━━│━ place 3",
        "C 1 ──────┴───┴─ place 1",
        "#n is on the line of the larger    = a tie",
    ]


def test_a_search_has_no_champion(picture):
    drawn = picture(tornei.trace(lambda values: values[1:].index(values[0]), [1, 5, 3, 1]))
    assert len(drawn.named("node", "match") | drawn.named("tie")) == 3
    assert not drawn.named("bold")


def test_a_number_is_never_cut_short(picture):
    drawn = picture(tornei.trace(lambda values: max(values) ** 500, [2147483646, 2147483647]))
    assert "2147483646 < 2147483647" in drawn.texts
    assert drawn["result 1"].text.endswith("e+4665")


def traced(body, values):
    heading = "var a: array[1..9] of Integer; n, i, j, key: Integer;"
    reading = "Readln(n); for i := 1 to n do Readln(a[i]);"
    program = tornei.load_text(f"{heading} begin {reading} {body} end.")
    return tornei.trace(program, values)


def test_a_binary_search_has_no_champion(picture):
    search = """Readln(key); i := 1; j := n;
        repeat n := (i + j) div 2; if a[n] < key then i := n + 1 else j := n until i = j;
        Writeln('At ', i)"""
    drawn = picture(traced(search, [7, 1, 3, 5, 7, 9, 11, 13, 9]))
    assert not drawn.named("bold") | drawn.named("second-chance")


def test_items_that_are_picked_out_get_no_places():
    text = as_text(traced("for i := 2 to n do if a[i] > a[1] then Writeln(a[i])", [4, 3, 9, 5, 8]))
    assert "result: 5" in text
    assert "place" not in text


def test_places_keep_the_names_that_the_program_gives_them():
    podium = "if a[1] > a[2] then Writeln('Gold ', a[1], ' Silver ', a[2], ' Bronze ', a[3])"
    assert "Silver: 7" in as_text(traced(podium, [3, 9, 7, 4]))


def test_a_test_for_equality_shows_no_order(picture):
    run = traced("for i := 2 to n do if a[i] = a[1] then Writeln(a[i])", [3, 5, 2, 5])
    assert picture(run)["match 1"].text == "A≠B"
    assert ">" not in as_text(run, "order")


def test_accents_stand_in_the_order_that_the_program_saw(picture):
    program = "var a, b: string; begin Readln(a); Readln(b); if b > a then Writeln(b) end."
    run = tornei.trace(tornei.load_text(program), ["é", "à"])  # In CP437 é is 130, and à 133.
    assert picture(run)["match 1"].text == "A < B"
    assert "B (result: à) > A (é)" in as_text(run, "order")
