"""Data that a program does not read."""

import pytest

import tornei
from tornei.program import load_text

SORT = """
procedure Sort(var a: List); var i, j, t: Integer;
begin
  for i := 1 to 3 do for j := i + 1 to 4 do
    if a[j] < a[i] then begin t := a[i]; a[i] := a[j]; a[j] := t end
end;"""
FILLS = {
    "random": ("", "Randomize; for i := 1 to 4 do a[i] := Random(100) - 50", "-50..49"),
    "by_way_of_a_variable": ("", "for i := 1 to 4 do begin x := Random(7); a[i] := x end", "0..6"),
    "in_a_procedure": (
        "procedure Fill(var b: List); begin for i := 1 to 4 do b[i] := Random(9) + 1 end;",
        "for i := 1 to 4 do a[i] := 0; Fill(a)",
        "1..9",
    ),
    "literals": ("", "a[1] := 5; a[2] := 3; a[3] := 9; a[4] := 0", "-32768..32767"),
    "file": (
        "var f: Text;",
        "Assign(f, 'data.txt'); Reset(f); for i := 1 to 4 do Read(f, a[i])",
        "-32768..32767",
    ),
}


def program(declared, fill, array="var a: List;"):
    return load_text(f"""
        type List = array[1..4] of Integer; {array} var i, x: Integer; {SORT} {declared}
        begin {fill}; Sort(a); for i := 1 to 4 do Write(a[i]:4) end.""")


@pytest.mark.parametrize(("declared", "fill", "bounds"), FILLS.values(), ids=FILLS)
def test_stored_values_become_unknowns(tmp_path, monkeypatch, declared, fill, bounds):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.txt").write_text("4 1 3 2")
    verdict = tornei.verify(program(declared, fill), sorted, track="a")
    assert (verdict.verdict, verdict.shape) == ("proved", "a=?*4")
    assert verdict.ranges.endswith(bounds)
    assert tornei.trace(program(declared, fill), track="a").matches == 6


def test_a_typed_constant_is_data():
    constant = program("", "", "const a: List = (4, 1, 3, 2);")
    assert [item.value for item in tornei.trace(constant, track="a").items] == [4, 1, 3, 2]
    assert tornei.explore(constant, track="a").goal.name == "sort"


def test_a_difference_repeats_with_the_values_by_name():
    wrong = program("", "for i := 1 to 4 do a[i] := Random(100); a[4] := a[3]")
    found = tornei.verify(wrong, sorted, track="a").difference
    assert found.spelled.startswith("a=")
    assert tornei.verify(wrong, sorted, found.spelled, track="a").input == found.input


def test_random_that_is_used_elsewhere_rules_out_a_proof():
    fill = "for i := 1 to 4 do a[i] := Random(100); if Random(30000) = 9 then a[1] := a[2]"
    verdict = tornei.verify(program("", fill), sorted, track="a", samples=100)
    assert (verdict.verdict, verdict.reason) == ("tested", "<text> uses Random")


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(tornei.TorneiError, match="no variable b to track"):
        tornei.trace(program("", ""), track="b")
