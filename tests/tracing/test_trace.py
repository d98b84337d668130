import json
from pathlib import Path

import pytest

import tornei
from tornei.drawing import as_text
from tornei.drawing.replay.frames import replay_data
from tornei.errors import LimitError
from tornei.program import load_text
from tornei.subjects.pascal import tracing
from tornei.tracing.stored import to_json

EXAMPLE = [3, 2, 4, 5, 8, 6, 1, 7]
SAMPLE = Path(__file__).parent / "released" / "first.json"


def trace(body, values, **options):
    declared = "var a: array[1..9] of Integer; n, i, x, m: Integer; c: Char; r: Real; b: Byte;"
    return tornei.trace(load_text(f"{declared} begin {body} end."), values, **options)


def letters(traced):
    return [(each.winner.letter, each.loser.letter) for each in traced.first_matches()]


@pytest.mark.parametrize(
    ("name", "matches", "comparisons", "paths"),
    [("max", 7, 7, 128), ("restored/minmax", 10, 14, 1024), ("restored/stnd", 9, 9, 448)],
)
def test_the_listings(listings, name, matches, comparisons, paths):
    program = tornei.load(listings / f"{name}.pas")
    traced = tornei.trace(program, EXAMPLE)
    assert (traced.matches, traced.comparisons) == (matches, comparisons)
    assert tornei.explore(program).paths == paths


def test_a_match_that_is_already_settled_is_wasted(pascal):
    traced = tornei.trace(pascal / "stnd.pas", EXAMPLE)
    assert [each.match for each in traced.events if each.wasted] == [8]
    assert [(each.value, each.item.letter) for each in traced.results] == [(8, "E"), (6, "F")]


def test_three_figures_and_a_label():
    body = "Read(x, m); if x > 0 then if x < m then if x = x then if i < 3 then Write('Max: ', m)"
    traced = trace(body, [1, 2])
    assert (traced.counts, traced.results[0].label) == ((1, 1, 2), "Max")


def test_comparisons_are_counted_as_a_plain_run_counts_them():
    program = load_text("""
        var p: ^Integer; s: set of Byte; x: Integer;
        begin Read(x); if (p = nil) and (s = []) and not (x in s) and (x < 9) then Write(x) end.""")
    assert tornei.trace(program, [1]).comparisons == program.run([1], count=True).comparisons == 4


@pytest.mark.parametrize(
    ("body", "values"),
    [
        ("Read(n, m); for i := 2 to n do begin Read(x); if x > m then m := x end", [3, 5, 9, 7]),
        (
            "Read(n, m); i := 1; while i < n do begin Read(x); if x > m then m := x; Inc(i) end",
            [3, 5, 9, 7],
        ),
        ("Read(m); repeat Read(x); if x > m then m := x until x = 0", [5, 9, 7, 0]),
        ("Read(m, x); while x >= 0 do begin if x > m then m := x; Read(x) end", [5, 9, 7, -1]),
    ],
)
@pytest.mark.parametrize("as_text", [False, True])
def test_a_count_or_a_closing_value_is_no_item(body, values, as_text):
    traced = trace(f"{body}; Write(m)", "".join(f"{v}\n" for v in values) if as_text else values)
    assert [item.value for item in traced.items] == [5, 9, 7]
    assert letters(traced) == [("B", "A"), ("B", "C")]
    assert traced.results[0].item.letter == "B"


def test_the_replies_to_a_menu_are_no_items():
    body = "repeat Read(b); if b = 1 then begin Read(x); Write(x) end;"
    body += "if b = 2 then begin Read(n); for i := 1 to n do Read(a[i]); Write(a[1] < a[2]) end"
    traced = trace(f"{body} until b = 0", [1, 6, 2, 2, 8, 9, 0])
    assert [item.value for item in traced.items] == [6, 8, 9]


def test_equal_values_stay_different_items():
    assert letters(trace("Read(x, m); if x > m then Write(x)", [4, 4])) == [("B", "A")]


def test_an_item_survives_a_store_that_keeps_its_value():
    assert trace("Read(x, m); r := x; b := m; if r < b then Write(b)", [1, 2]).matches == 1
    assert trace("Read(x, m); b := m; if x < b then Write(b)", [1, 258]).matches == 0


def test_comparing_by_subtraction_is_told():
    traced = trace("Read(x, m); if x - m > 0 then Write(x)", [2, 1])
    assert "subtraction" in traced.remarks[0]


def test_running_out_of_input_gives_the_number_of_the_missing_value():
    with pytest.raises(tornei.TorneiError, match="value number 2"):
        trace("Read(x, m); Write(m)", [1])


def test_a_run_time_error_keeps_the_trace():
    traced = trace("Read(x, m); if x < m then Write(x div i)", [1, 2])
    assert (traced.matches, "division by zero" in traced.error) == (1, True)


def test_an_endless_run_meets_the_limit(monkeypatch):
    monkeypatch.setattr(tracing, "MOST_COMPARISONS", 1000)
    with pytest.raises(LimitError, match="1,000"):
        trace("Read(x, m); while x < m do", [1, 2])


def test_files_are_thrown_away(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = load_text("var f: Text; begin Assign(f, 'x.txt'); Rewrite(f); Write(f, 1) end.")
    assert tornei.trace(program).error is None
    assert not list(tmp_path.iterdir())


def test_a_python_function_gives_the_same_record(pascal):
    from tornei.ports import maximum

    ours, theirs = tornei.trace(pascal / "max.pas", EXAMPLE), tornei.trace(maximum, EXAMPLE)
    assert letters(ours) == letters(theirs)
    assert next(theirs.events).site.file == "tournaments.py"


@pytest.mark.parametrize("given", ["3 5 9 7", "3\n5 9 7\n"])
def test_a_script_reads_items(tmp_path, given):
    script = tmp_path / "port.py"
    script.write_text("import sys\nn, *x = map(int, sys.stdin.read().split())\nprint(max(x[:n]))")
    traced = tornei.trace(script, given)
    assert (letters(traced), traced.results[0].item.letter) == ([("B", "A"), ("B", "C")], "B")


def test_steps_follow_each_call_of_a_recursive_routine():
    program = load_text("""
        var x, y: Integer;
        procedure Down(Depth: Integer); begin if Depth > 0 then Down(Depth - 1); if x < y then end;
        begin Read(x, y); Down(1) end.""")
    stores = tornei.trace(program, [1, 2], steps=True).steps.stores
    assert [(s.call, s.value) for s in stores if s.variable == "Depth"] == [(1, 1), (2, 0)]


def test_a_saved_trace_opens_whole(pascal, tmp_path):
    traced = tornei.trace(pascal / "quick_sort.pas", "3 2 2 1", steps=True)
    traced.save(tmp_path / "run.json")
    assert to_json(tornei.trace(tmp_path / "run.json")) == to_json(traced)
    assert str(pascal) not in to_json(traced)


def test_only_steps_need_the_third_format(pascal):
    runs = (tornei.trace(pascal / "heap_sort.pas", "2 2 1", steps=steps) for steps in (False, True))
    saved = [json.loads(to_json(run)) for run in runs]
    assert [(run["format"], run.get("moves")) for run in saved] == [(1, None), (3, 2)]


def test_steps_lose_no_comparison_of_pointers_or_sets():
    body = "Read(x, m); if (@x = nil) or ([x] = [m]) or (x < m) then"
    traced = trace(body, [1, 2], steps=True)
    assert (traced.comparisons, len(traced.steps.running)) == (3, 3)


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "run.json").write_text('{"format": 4}')
    with pytest.raises(tornei.TorneiError, match="format 4"):
        tornei.trace(tmp_path / "run.json")


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.parametrize("damage", [None, -1, 10**9, "x", "\ud800", [], {}, {"item": 9}])
def test_a_damaged_trace_is_refused_or_still_shown(tmp_path, damage):
    members, path = json.loads(SAMPLE.read_bytes()), tmp_path / "run.json"
    refused = 0
    for container, key in list(places(members)):
        before, container[key] = container[key], damage
        path.write_text(json.dumps(members))
        container[key] = before
        try:
            traced = tornei.trace(path)
            traced.save(tmp_path / "run.html")
            assert "match" in str(traced)
        except tornei.TorneiError:
            refused += 1
    assert refused > 10


MIXED = """Readln(n); for i := 1 to n do Readln(a[i]); a[n + 1] := 5; Readln(c); Readln(r);
i := 1; x := n;
while i <= x do begin
  if (a[i] < a[i + 1]) or (a[i] = a[i]) then m := 0;
  if (a[n + 1] > a[i]) and (a[i] <> 4) or (c > 'é') or (r < a[i]) or (r > 0.5) then Inc(m);
  Inc(i)
end"""


def test_what_is_noted_in_line_is_what_the_probe_would_record():
    quick, full = (trace(MIXED, [3, 7, 4, 9, "a", 2.5], steps=each) for each in (False, True))
    assert quick.counts == full.counts and min(quick.counts) > 2
    for noted, asked in zip(quick.events, full.events, strict=True):
        assert (noted.site, noted.truth, noted.match) == (asked.site, asked.truth, asked.match)
        assert noted.left is None or repr(noted[2:4]) == repr(asked[2:4])


def test_a_failed_test_for_equality_settles_no_order():
    traced = trace("Read(x, m); if (x = m) or (x < m) or (m > x) then", [5, 3])
    assert [each.wasted for each in traced.events] == [False, False, True]


@pytest.mark.parametrize("damage", [None, -1, 10**9, "x", {}])
def test_damaged_steps_are_refused_or_still_shown(tmp_path, damage):
    program = load_text("""type T = (U, V); var a: array[T] of Integer; e: T;
        procedure P(var x: Integer); begin if (x < a[V]) and (e = U) then x := a[V] end;
        begin Read(a[U], a[V]); P(a[U]) end.""")
    members = json.loads(to_json(tornei.trace(program, [1, 2], steps=True)))
    steps = {key: members.pop(key) for key in ("stores", "calls", "running", "names", "moves")}
    refused = 0
    for container, key in list(places(steps)):
        before, container[key] = container[key], damage
        (tmp_path / "run.json").write_text(json.dumps(members | steps))
        container[key] = before
        try:
            traced = tornei.trace(tmp_path / "run.json")
            assert replay_data(traced) and as_text(traced, "calls") and as_text(traced, "bars")
        except tornei.TorneiError:
            refused += 1
    assert refused > 10


def test_a_recursion_does_not_map_fresh_memory_at_each_descent():
    resource = pytest.importorskip("resource")

    def down(depth):
        return depth and down(depth - 1)

    def page_faults(values):
        before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        for _ in range(1000):
            down(300)
        return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before

    assert tornei.trace(page_faults, [1]).results[0].value < 1000
