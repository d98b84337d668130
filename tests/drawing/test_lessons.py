"""The pictures of sorts and recursions, of several runs, and of large tournaments."""

import random
from itertools import combinations

import pytest
from click.testing import CliRunner

import tornei
from tornei.cli import main
from tornei.drawing import as_text
from tornei.drawing.model.arrays import array_history
from tornei.drawing.views.difference import difference
from tornei.drawing.views.tournament import tournament
from tornei.program import load_text

VALUES = [3, 2, 4, 5, 8, 6, 1, 7]
SORTS = ["bubble", "heap", "insertion", "merge", "quick", "selection"]


def inversions(values):
    return sum(a > b for a, b in combinations(values, 2))


def test_moves_are_counted_beside_matches(run):
    assert run("bubble_sort").moves == 2 * inversions(VALUES)
    assert run("insertion_sort").moves == inversions(VALUES) + len(VALUES) - 1
    assert run("merge_sort").moves == 2 * 8 * 3  # There and back, on each of three levels.
    assert "14 matches among 8 items, and 48 moves" in str(run("merge_sort"))
    assert run("max").moves is None


@pytest.mark.parametrize(
    ("declared", "start", "cell", "moves"),
    [
        ("array[-500..500] of Integer", "", "a[#]", 2),
        ("array[1..2] of record k: Integer end", "", "a[#].k", 2),
        ("array of Integer", "SetLength(a, 3);", "a[#]", 2),
        ("^Row", "New(a);", "a^[#]", None),
    ],
)
def test_the_count_of_moves_is_right_or_is_not_given(declared, start, cell, moves):
    x, y = (cell.replace("#", index) for index in "12")
    program = load_text(f"""type Row = array[1..2] of Integer; var a: {declared}; t: Integer;
        begin {start} Read({x}, {y});
          if {x} > {y} then begin t := {x}; {x} := {y}; {y} := t end; Write({x}, {y})
        end.""")
    assert tornei.trace(program, [2, 1]).moves == moves


@pytest.mark.parametrize("name", SORTS)
def test_the_moves_lead_from_each_match_to_the_next(run, name):
    traced = run(f"{name}_sort")
    history = array_history(traced, None, 32)
    for now, then in zip(history.snapshots, [*history.snapshots[1:], history.end], strict=True):
        assert now.cells | {target: item for item, target in now.moves} == then.cells
    assert [item.value for item in history.snapshots[0].cells.values()] == VALUES
    assert [item.value for item in history.end.cells.values()] == sorted(VALUES)
    assert sum(snapshot.all_moves for snapshot in history.snapshots) == traced.moves


def test_the_bars_mark_each_pair_and_each_move(run, picture):
    drawn = picture(run("bubble_sort", [2, 1, 3]), view="bars")
    assert "3 matches and 2 moves" in drawn.words
    assert "#1 2 > 1 · 2 moves" in " ".join(drawn.words.split())
    kinds = ("larger", "smaller", "moved")
    counts = [sum(kind in part.classes for part in drawn.parts) for kind in kinds]
    assert counts == [3 + 1, 3 + 1, 2]  # The legend has a bar of each kind.


def test_a_python_list_is_followed_through_the_calls_that_borrow_it():
    def swap(cells, i, j):
        cells[i], cells[j] = cells[j], cells[i]

    def sort(values):
        for i, j in combinations(range(len(values)), 2):
            if values[i] > values[j]:
                swap(values, i, j)
        return values

    assert as_text(tornei.trace(sort, [2, 1, 3]), "bars").splitlines() == [
        "   #1 [2][1] 3   2 > 1  1→[0], 2→[1]",
        "   #2 [1] 2 [3]  1 < 3",
        "   #3  1 [2][3]  2 < 3",
        "  end  1  2  3",
    ]


def test_hanoi_draws_its_calls_with_the_moves_from_left_to_right(hanoi, picture):
    drawn = picture(hanoi)
    assert "7 calls" in drawn.words and {"Tower(2, 1, 3)", "1 to 2"} <= set(drawn.texts)
    assert as_text(hanoi, "calls", depth=2).splitlines()[:3] == [
        "Tower(2, 1, 3)   1 to 3",
        "├─ … Tower(1, 1, 2)   2 more calls",
        "└─ … Tower(1, 2, 3)   2 more calls",
    ]


def test_a_call_has_the_matches_of_its_helpers_and_its_result(run):
    assert as_text(run("quick_sort"), "calls").startswith("SortPart(1, 8)   7 matches\n")

    def best(values):
        return values[0] if len(values) == 1 else max(values[0], best(values[1:]))

    lines = as_text(tornei.trace(best, [1, 2]), "calls").splitlines()
    assert lines[:2] == ["best([1, 2])   1 match   → 2", "└─ best([2])   → 2"]


def test_a_deep_recursion_is_folded():
    program = load_text(
        "procedure P(n: Integer); begin if n > 0 then P(n - 1) end; begin P(5000) end."
    )
    assert "… P(4991)   4,991 more calls" in as_text(tornei.trace(program), "calls")


def test_two_subjects_share_one_input_one_table_and_one_slide(pascal, picture, tmp_path):
    names = [str(pascal / "minmax_two_scans.pas"), str(pascal / "minmax.pas")]
    saved = str(tmp_path / "both.json")
    printed = CliRunner().invoke(main, ["trace", *names, "-o", saved], "\n".join(map(str, VALUES)))
    assert [line.split()[:2] for line in printed.stdout.splitlines()[-2:]] == [
        ["minmax_two_scans.pas", "14"],
        ["minmax.pas", "10"],
    ]
    drawn = picture(tornei.trace(saved))
    assert "14 against 10 matches, on the same 8 items" in drawn.words
    assert {"left match 14", "right match 10"} <= drawn.named("node")


def test_a_function_beside_a_program_gets_the_data_without_the_count(pascal):
    both = tornei.trace([sorted, pascal / "heap_sort.pas"], "3 9 7 8")
    assert [[item.value for item in run.items] for run in both.runs] == [[9, 7, 8]] * 2
    unlike = tornei.trace([pascal / "max.pas", pascal / "heap_sort.pas"], VALUES)
    assert "Their items differ" in str(unlike)


@pytest.mark.parametrize("size", [32, 64])
@pytest.mark.parametrize("port", ["maximum", "minmax", "top_two"])
def test_a_large_tournament_fits_a_slide_whole(port, size):
    traced = tornei.trace(f"tornei.ports:{port}", random.Random(1).sample(range(100), size))
    scene = tournament(traced).whole()
    named = [box for box in scene.boxes if box.name]
    assert scene.size.x < 1920 and scene.size.y < 1080
    assert len(named) == size + traced.matches + len(traced.results)
    assert not any(a.overlaps(b) for a, b in combinations(named, 2))


def test_no_flag_of_a_difference_covers_a_line(pascal):
    body = difference(tornei.verify(pascal / "stnd.pas", "tornei.ports:top_two").difference).body
    flags = [box for box in body.boxes if box.style.name == "flag"]
    body.boxes = [box for box in body.boxes if box not in flags]
    assert len(flags) == 4
    assert all(map(body.has_room_for, flags))


def test_a_sort_of_records_shows_their_keys_and_moves_each_once():
    program = load_text("""type Pupil = record name: string; age: Integer end;
        var a: array[1..3] of Pupil; t: Pupil; i, j: Integer;
        begin for i := 1 to 3 do begin Readln(a[i].name); Readln(a[i].age) end;
          for i := 1 to 2 do for j := 1 to 3 - i do
            if a[j].age > a[j + 1].age then begin t := a[j]; a[j] := a[j + 1]; a[j + 1] := t end;
          for i := 1 to 3 do Writeln(a[i].name, a[i].age)
        end.""")
    traced = tornei.trace(program, ["Ann", 30, "Bob", 20, "Cy", 10])
    history = array_history(traced, None, 32)
    assert [item.value for item in history.end.cells.values()] == [10, 20, 30]
    assert (history.name, traced.moves) == ("a[].age", 6)
