"""Scripts that split a line into several values."""

import pytest

import tornei
from tornei.program import load_text

LARGEST = """var N, I, X, M: Integer; begin %s; M := -32768;
  for I := 1 to N do begin %s; if X > M then M := X end; Writeln(M) end."""
FREELY = LARGEST % ("Read(N)", "Read(X)")
SCRIPTS = {
    "a_count_and_a_list": "n = int(input())\nx = list(map(int, input().split()))",
    "a_count_that_is_skipped": "input()\nx = [int(w) for w in input().strip().split(' ')]",
    "one_line": "import sys\nn, *x = map(int, sys.stdin.readline().rstrip().split())",
    "pairs": "x = [int(w) for _ in range(int(input()) // 2) for w in input().split()]\n"
    "a, b = x[-2:]",
}


@pytest.fixture
def script(tmp_path):
    def saved(text):
        (path := tmp_path / "port.py").write_text(text)
        return str(path)

    return saved


@pytest.mark.parametrize("reading", SCRIPTS.values(), ids=SCRIPTS)
def test_it_is_proved_or_refuted_on_the_lines_that_it_wants(script, reading):
    found = tornei.verify(load_text(FREELY), script(f"{reading}\nprint(max(x))"), "4 ?*4")
    assert (found.verdict, found.method) == ("proved", "paths")
    wrong = script(f"{reading}\nprint(max(x[1:]))")
    found = tornei.verify(load_text(FREELY), wrong, "4 ?*4")
    again = tornei.verify(load_text(FREELY), wrong, found.input)
    assert (found.verdict, again.verdict, again.right) == ("differs", "differs", found.right)


def test_the_verdict_says_how_the_values_were_typed(script):
    port = script(f"{SCRIPTS['a_count_and_a_list']}\nprint(max(x))")
    found = tornei.verify(load_text(FREELY), port)
    assert found.remarks == ["The values are typed on 2 lines, as 1 + 5."]


def test_no_lines_are_shared_that_pascal_could_not_read(script):
    port = script(f"{SCRIPTS['a_count_and_a_list']}\nprint(max(x))")
    found = tornei.verify(load_text(LARGEST % ("Readln(N)", "Readln(X)")), port)
    assert found.verdict == "differs" and "cannot take them so" in found.remarks[0]


def test_pascal_gets_the_same_lines_on_every_path(script):
    """Where the first value is 1000, its Readln drops the rest of the line."""
    program = load_text("""var A, B, C: Integer;
      begin Read(A); if A = 1000 then Readln; Read(B); Readln; Read(C); Writeln(B) end.""")
    port = script("a, b = map(int, input().split())\nc = int(input())\nprint(b)")
    with pytest.raises(AssertionError, match="on 1000 "):
        tornei.assert_equivalent(program, port, "? ? ?")


@pytest.mark.parametrize("look", ["len(line) > 14", "'-' in line", "line.split('1')[1:] == ['']"])
def test_looking_at_a_shared_line_is_no_proof(script, look):
    port = script(f"""input(); line = input()
x = list(map(int, line.split()))
print(0 if {look} else max(x))""")
    assert tornei.verify(load_text(FREELY), port, "3 ?*3").verdict == "differs"


def test_lists_that_each_have_a_count(script):
    port = script("for _ in 1, 2:\n    n = input()\n    print(max(map(int, input().split())))")
    twice = FREELY.replace("begin Read(N)", "K: Byte; begin for K := 1 to 2 do begin Read(N)")
    program = load_text(twice.replace("end.", "end end."))
    assert tornei.verify(program, port, "2 ?*2 3 ?*3").verdict == "proved"


def test_it_is_traced_and_explored_by_itself(script):
    port = script(f"{SCRIPTS['a_count_and_a_list']}\nprint(max(x))")
    assert tornei.trace(port, [3, 5, 9, 2]).matches == 2
    assert tornei.explore(port).input == "5 ?*5"


@pytest.mark.parametrize(
    "reading",
    [
        SCRIPTS["a_count_and_a_list"],
        "x = [int(input()) for _ in range(int(input()))]",
        "import sys\nx = list(map(int, sys.stdin))",
        "x = []\nwhile value := int(input()): x.append(value)",
    ],
)
def test_sizes_follow_the_way_that_a_script_reads(script, reading):
    growth = tornei.explore(script(f"{reading}\nprint(max(x))"), sizes=[2, 3, 6])
    assert [each.worst for each in growth.sizes.values()] == [1, 2, 5]


def test_a_program_that_reads_to_the_end_of_a_line_gets_its_values_on_one():
    program = load_text("""var X, M: Integer; begin Read(M);
      while not Eoln do begin Read(X); if X < M then M := X end; Writeln(M) end.""")
    found = tornei.verify(program, min, "?*3")
    assert (found.verdict, found.matches.same) == ("proved", True)
    assert tornei.explore(program, "?*3").trace_worst(False).matches == 2


THIRD_UNLESS_TIED = load_text("""var A, B, C: Integer;
  begin Read(A, B); if A = B then C := 0 else Read(C); Writeln(C) end.""")
PAIR_THEN_THIRD = "a, b = map(int, input().split())\nprint(%s if a == b else int(input()))"


@pytest.mark.parametrize(("shape", "verdict"), [("?0..3*3", "proved"), ("1 1 2", "tested")])
def test_it_gets_its_lines_though_it_stops_early_on_some_values(script, shape, verdict):
    assert tornei.verify(THIRD_UNLESS_TIED, script(PAIR_THEN_THIRD % 0), shape).verdict == verdict


@pytest.mark.parametrize(
    "port",
    [
        PAIR_THEN_THIRD % 1,
        "x = list(map(int, input().split()))\nprint(x.index(None) if x[0] == x[1] else x[2])",
    ],
    ids=["stops_early", "fails"],
)
def test_a_difference_repeats_on_the_same_lines(script, port):
    found = tornei.verify(THIRD_UNLESS_TIED, script(port), "?*3")
    again = tornei.verify(THIRD_UNLESS_TIED, script(port), found.input)
    assert (found.input[0], again.right) == (found.input[1], found.right)


def test_its_usual_input_has_no_values_that_it_leaves_unread(script):
    assert tornei.explore(script("a, b = map(int, input().split())\nprint(a < b)")).input == "?*2"


def test_words_on_a_line_do_not_stand_for_any_strings(script):
    """The first word of `a b` and `c` is not `a b`."""
    found = tornei.verify(script("a, b = input().split()\nprint(a)"), lambda a, b: a, "? ?")
    assert found.verdict != "proved" and "string" not in found.ranges


def test_a_layout_is_not_lost_because_pascal_cannot_read_it_on_one_input(script):
    program = load_text(
        "var A, B: Integer; begin Read(A); if A = 2 then Readln; Read(B); Writeln(B) end."
    )
    port = script("a, b = map(int, input().split())\nprint(b)")
    found = tornei.verify(program, port, "?2..5 ?1..2", distinct=True)
    assert (found.input, found.remarks) == ([2, 1], ["The values are typed on one line."])
