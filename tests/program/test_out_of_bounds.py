"""Under {$R-} an index out of bounds reaches the neighbouring memory, in `run` alone."""

from pathlib import Path

import pytest
from click.testing import CliRunner

import tornei
from tornei.cli import main
from tornei.program import replay
from tornei.runtime import limits
from tornei.runtime.console import captured_console

GLOBALS = """
type Row = array[1..3] of Integer; Pair = record x, y: Integer end;
var before: Integer; a: Row; after: Integer; grid: array[1..2] of Row; last: Word;
    pairs: array[1..2] of Pair; s: string[2]; c: Char; i, j: Integer;
procedure Double(var n: Integer); begin n := 2 * n end;
function Past(var r: Row): Integer; begin Past := r[j] end;
function PastCopy(r: Row): Integer; begin PastCopy := r[j] end;
function Local: Integer;
var r: record cells: Row; next: Integer end; other: Integer;
begin other := 1; r.cells[j] := 5; Local := r.next + r.cells[j + 1] end;
begin
  before := 7; after := 9; last := 65535; s := 'ab'; c := 'c'; i := 0; j := 4;
  grid[1, 3] := 13; grid[2, 1] := 21;
  {}
end."""


def run(source, stdin="", **options):
    return tornei.load_text(source).run(stdin, **options)


def watched(source, stdin=""):
    """The output and the exit code under the rule of trace, explore, verify and check."""
    program = tornei.load_text(source)
    host = program.host(captured_console(stdin))
    program.execute(host)
    return host.captured_output(), host.exit_code


@pytest.mark.parametrize(
    ("body", "output"),
    [
        ("Write(a[i], a[j])", "79"),
        ("a[i] := 1; Inc(a[j]); Write(before, after)", "110"),
        ("Write(grid[1, j], grid[2, i], grid[i, 3], grid[j - 1, 1])", "21139-1"),
        ("grid[i, 3] := 5; grid[1, j] := 6; Write(after, grid[2, 1])", "56"),
        ("Write(a[i - 1], a[1000 * j], grid[-j, j])", "000"),
        ("Double(a[j]); Write(after)", "18"),
        ("Write(Past(a), Past(grid[1]), PastCopy(a))", "9210"),
        ("Write(Local)", "5"),
        ("Write(pairs[i].y); with pairs[i] do y := 3; Write(last)", "-13"),
        ("pairs[1] := pairs[i]; Write(pairs[1].y)", "-1"),
        ("Write(s[j - 1]); s[j - 1] := 'z'; Write(c, s)", "czab"),
        ("Read(a[j]); Write(after)", "42"),
        ("for after := 1 to 4 do begin Write(after); a[j] := 4 end", "1"),
    ],
)
def test_an_index_reaches_the_neighbour(body, output):
    source = GLOBALS.replace("{}", body)
    ended = run(source, "42")
    assert (ended.output, ended.exit_code, len(ended.remarks)) == (output, 0, 1)
    assert watched(source, "42")[1] == 201


@pytest.mark.parametrize("body", ["a[i - 1] := 1", "grid[-j, 1] := 1", "{$R+} Write(a[i])"])
def test_a_write_past_all_that_is_an_error_and_so_is_any_under_range_checks(body):
    ended = run(GLOBALS.replace("{}", f"Write('x', a[j]); {body}; Write('y')"))
    assert (ended.output, ended.exit_code) == ("x9", 201)
    assert "is outside 1.." in str(ended.error)


def test_a_checked_index_stops_a_program_that_has_unchecked_ones_too():
    ended = run(GLOBALS.replace("{}", "Write('x'); {$R+} Write(a[i]); {$R-} Write(a[j])"))
    assert (ended.output, ended.exit_code, ended.remarks) == ("x", 201, ())


def test_the_heap_dynamic_arrays_and_long_strings_have_nothing_beside_them():
    source = """{$mode objfpc}{$H+}
    type Row = array[1..2] of Integer;
    var p: ^Row; d, none: array of Integer; s: string; i: Integer;
    begin
      New(p); SetLength(d, 3); s := 'a'; i := 3;
      Write(p^[i], d[i], none[i], Ord(s[i]), Ord(s[i - 3]));
      case ParamStr(1)[1] of 'p': p^[i] := 1; 'd': d[i] := 1; 's': s[i] := 'x' end;
      Dispose(p); Write(p^[i])
    end."""
    endings = [run(source, arguments=[which]) for which in "pds-"]
    assert {ended.output for ended in endings} == {"00000"}
    assert [ended.exit_code for ended in endings] == [201, 201, 201, 204]


def test_the_remark_names_the_first_line(tmp_path):
    path = tmp_path / "life.pas"
    path.write_text(
        "var a: array[1..2] of Byte; i: Byte;\nbegin Write(a[i]);\nWrite(a[i + 3]) end."
    )
    result = CliRunner().invoke(main, ["run", str(path)])
    assert (result.stdout, result.exit_code) == ("00", 0)
    assert "life.pas:2: the index 0 of a is outside 1..2" in result.stderr
    assert "life.pas:3" not in result.stderr


BUSY = """
uses Crt, Dos;
var a: array[1..3] of Integer; k, n, m: Integer; t: Text; f: file of Integer; line: string;
    hour, minute, second, hundredths: Word; old: Pointer;
procedure Work;
begin
  Readln(n); Writeln('got ', n, ReadKey, Random(1000)); Readln;
  TextColor(n); TextAttr := TextAttr + 16; GotoXY(n, WhereY + 1); Writeln(WhereX, TextAttr);
  Assign(t, 'LOG.TXT'); {$I-} Append(t); {$I+} if IOResult <> 0 then Rewrite(t);
  Writeln(t, 'line ', n); Close(t);
  Reset(t); while not Eof(t) do begin Readln(t, line); Writeln(line) end; Close(t);
  Write(f, n); Seek(f, 0); Read(f, m); Writeln(m, FileSize(f)); Seek(f, FileSize(f));
  GetTime(hour, minute, second, hundredths)
end;
procedure Bye; far; begin ExitProc := old; Writeln('bye', a[ParamCount + 1] * 0) end;
begin
  Randomize; old := ExitProc; ExitProc := @Bye; Readln(k);
  Assign(f, 'DATA.DAT'); Rewrite(f);
  Work; Work; Write('open', a[k] * 0); Work
end."""


@pytest.mark.parametrize(("index", "arguments"), [(0, []), (1, ["a", "b", "c"])])
def test_nothing_before_the_bad_index_happens_twice(index, arguments, tmp_path, monkeypatch):
    def outcome(folder, first, arguments):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        ended = run(BUSY, f"{first}\n3\nx\n4\ny\n5\nz\n", seed=5, count=True, arguments=arguments)
        files = [Path(name).read_bytes() for name in ("LOG.TXT", "DATA.DAT")]
        return len(ended.remarks), ended.output, ended.exit_code, ended.comparisons, files

    strayed, *seen = outcome("strays", index, arguments)
    assert (strayed, outcome("stays", 1, [])) == (1, (0, *seen))
    assert seen[0].endswith("line 5\n33\nbye0\n")


def test_the_replay_has_the_random_numbers_of_the_first_run():
    source = """var a: array[1..2] of Word; i: Integer;
    begin Randomize; a[1] := Random(60000); Writeln(a[1]); Writeln(a[1] + a[i]) end."""
    first, second = run(source).output.split()
    assert first == second


@pytest.mark.parametrize(
    ("body", "typed", "output"),
    [
        ("unused := ReadKey; Write(a[i]); key := ReadKey; Write(key)", "xyz", "0y"),
        ("Write(a[i]); unused := ReadKey; Readln(i); Write(i)", [5], "05"),
        ("Write(a[i]); Readln(i)", [], "0"),
    ],
)
def test_a_pause_is_still_a_pause_in_the_replay(body, typed, output):
    names = "uses Crt; var a: array[1..2] of Byte; i: Integer; unused, key: Char;"
    assert run(f"{names} begin {body} end.", typed).output == output


@pytest.mark.parametrize(
    ("body", "output"),
    [
        ("a[3 + i] := x; repeat Inc(i) until (a[i] = x) or (i = 9); Write(i, after = x)", "3TRUE"),
        ("m[1, 2] := x; Write(m[2, i] = x, m[i, 1] = after)", "TRUEFALSE"),
        ("last.x := x; r[1] := r[3 + i]; Write(r[1].x = x, r[3 + i].x = x)", "TRUETRUE"),
        ("s[1, 2] := 'ж€λ'; Write(s[2, i])", "ж€λ"),
    ],
)
def test_a_neighbour_of_the_same_type_keeps_its_very_value(body, output):
    source = f"""type Box = record x: Real end;
    var a: array[1..2] of Real; after: Real; m: array[1..2, 1..2] of Real; x: Real; i: Integer;
        r: array[1..2] of Box; last: Box; s: array[1..2, 1..2] of string[5];
    begin x := 0.1; a[2] := 2; {body} end."""
    assert run(source).output == output


def test_a_replay_that_goes_another_way_changes_nothing_and_stops(tmp_path, monkeypatch):
    """The fast code inlines a recursion once, and so can go twice as deep."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(limits, "DEEPEST_RECURSION", 5000)
    ended = run("""var a: array[1..2] of Byte; i: Integer; f: Text;
    function Depth(n: Word): Word; begin if n = 0 then Depth := 0 else Depth := Depth(n - 1) end;
    procedure Bye; far; begin Assign(f, 'BYE.TXT'); Rewrite(f) end;
    begin ExitProc := @Bye; Write(Depth(7000)); Write(a[i]) end.""")
    assert (ended.output, ended.exit_code, [*tmp_path.iterdir()]) == ("0", 201, [])


def test_a_run_that_has_read_too_much_to_replay_stops(monkeypatch):
    monkeypatch.setattr(replay, "MOST_ANSWERS", 50)
    source = """var a: array[1..2] of Byte; n: Integer;
    begin repeat Read(n) until n = 0; Write('end', a[n]) end."""
    short, long = (run(source, list(range(count, -1, -1))) for count in (10, 100))
    assert (short.output, short.exit_code, long.output, long.exit_code) == ("end0", 0, "end", 201)


@pytest.mark.parametrize(
    ("body", "output", "code"),
    [
        ("if (a[i] > 0) and (i > 0) then else Write('no')", "no", 0),
        ("if (a[i] > 0) and (j > 0) then Write('yes')", "", 201),
        ("for i := 1 to 3 do begin j := a[i - 1]; if i > 1 then Write(j) end", "00", 0),
        ("for i := 1 to 3 do begin j := a[i - 1] + 1; if i < 3 then Write(j) end", "", 201),
        ("j := a[i]; for i := 1 to 2 do Write(i, grid[1, j + 1])", "1", 201),
        ("c := s[j]; c := 'k'; repeat Write(c) until True", "k", 0),
        ("{$R+} j := a[i]", "", 201),
    ],
)
def test_elsewhere_it_is_an_error_unless_the_value_cannot_matter(body, output, code):
    assert watched(GLOBALS.replace("{}", body)) == (output, code)


@pytest.mark.parametrize(("last", "output", "exit_code"), [(65534, "7", 0), (65533, "", 201)])
def test_the_largest_array_has_the_last_byte_of_its_segment(last, output, exit_code):
    ended = run(f"""type Map = array[0..{last}] of Byte; var m: ^Map; w: Word;
        begin New(m); w := 65535; m^[w] := 7; Write(m^[w]) end.""")
    assert (ended.output, ended.exit_code) == (output, exit_code)
