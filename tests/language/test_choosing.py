"""Which dialect a source gets when none is named, and what the commands make of ISO Pascal."""

from pathlib import Path

import pytest

import tornei

HELLO = "program hello(output); begin writeln(1) end."
NAMES = "var unit: integer; begin unit := 1 end."
PASSING = "program p(output); var n: {}; procedure q(var x: {}); begin end; begin q(n) end."
COPY = """program copy(source, target);
var source, target: text; c: char;
begin
  reset(source); rewrite(target);
  while not eof(source) do
    if eoln(source) then begin readln(source); writeln(target) end
    else begin read(source, c); write(target, c, c) end
end."""
LARGEST = """program largest(input, output);
label 9;
var n, i, x, best: integer;
  procedure stop; begin goto 9 end;
  procedure keep(function beats(a, b: integer): boolean);
  begin if beats(x, best) then best := x end;
  function above(a, b: integer): boolean; begin above := a > b end;
begin
  read(best);
  for i := 2 to 3 do begin read(x); keep(above) end;
  stop;
  best := 0;
9: writeln(best)
end."""


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def loaded(text, name="main.pas", **options):
    Path(name).write_text(text, encoding="utf-8")
    return tornei.load(name, **options)


@pytest.mark.parametrize(
    ("text", "name", "dialect"),
    [
        (HELLO, "main.pas", "tp7"),
        (HELLO, "MAIN.P", "iso"),
        ("{$mode iso} " + HELLO, "main.pas", "iso"),
        ("var s: string; begin s := 'Turbo' end.", "main.p", "tp7"),
        ("var n: Int64; begin n := 1 end.", "main.p", "fpc"),
        ("program names(output); " + NAMES, "main.pas", "iso"),
        ("program big(output); var n: integer; begin n := 40000; page end.", "main.pas", "iso"),
        ("label 1; procedure p; begin goto 1; 1: end; begin p end.", "main.pas", "tp7"),
        (COPY, "main.pas", "iso"),
        ("program p(f); var f: text; n: integer; begin reset(f); n := 40000 end.", "a.pas", "iso"),
        ("program p(output); var f: text; begin rewrite(f); reset(f) end.", "main.pas", "iso"),
        ("program p(f); var f: text; begin assign(f, 'a'); rewrite(f) end.", "main.pas", "tp7"),
        ("program p(output); var f: text; begin rewrite(f); close(f) end.", "main.pas", "tp7"),
    ],
)
def test_the_choice(text, name, dialect):
    assert loaded(text, name).dialect.name == dialect


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("program names; " + NAMES, "`unit` is a reserved word"),
        ("program big(output); var n: integer; begin n := 40000 end.", "40000 is outside"),
        ("program p(output); var a: array[1..2] of char; begin a[3] := 'x' end.", "3 is outside"),
        ("program p(output); var n: integer; begin n := n mod 0 end.", "divides by zero"),
        ("program p(output); begin wrietln(1) end.", "did you mean Writeln"),
        (PASSING.format("integer", "longint"), "a variable of that very type"),
        (PASSING.format("real", "double"), "a variable of that very type"),
        ("program p(output); var n: ^integer; begin new(n, 10) end.", "expected a constructor"),
        ("var c: char; s: string[9]; begin c := s end.", "expected Char"),
        ("label 9; procedure stop; begin goto 9 end; begin 9: end.", "only ISO Pascal allows"),
        ("{$mode macpas} begin end.", "only the modes"),
    ],
)
def test_a_slip_keeps_its_error(text, message):
    with pytest.raises(tornei.CompileError, match=message):
        loaded(text)


@pytest.mark.parametrize(
    "start",
    [
        "var unit: integer; begin",
        "label 9; procedure stop; begin goto 9 end; begin 9:",
        "begin get(input);",
    ],
)
def test_a_fault_in_an_iso_program_is_shown_too(start):
    with pytest.raises(tornei.CompileError, match="iso allows that, but stops here: m is not"):
        loaded(f"program names(output); {start} m := 1 end.")


@pytest.mark.parametrize(
    "start", ["var string: integer; begin", "var n: integer; begin n := 40000;"]
)
def test_a_fault_in_a_file_with_isos_suffix_is_shown_alone(start):
    with pytest.raises(tornei.CompileError) as caught:
        loaded(f"program p(output); {start} m := 1 end.", "main.p")
    assert (caught.value.message[:17], caught.value.note) == ("m is not declared", None)


def test_a_dialect_that_cannot_parse_the_source_adds_no_note():
    with pytest.raises(tornei.CompileError, match="m is not declared") as caught:
        loaded("program p(output); begin m := 1; writeln(1 shl 2) end.")
    assert caught.value.note is None


def test_a_named_dialect_stands():
    with pytest.raises(tornei.CompileError, match="only the modes"):
        loaded("{$mode iso} " + HELLO, dialect="tp7")
    assert loaded(HELLO, "main.p", dialect="tp7").run().output == "1\n"


def test_the_files_of_the_heading_take_the_arguments_and_then_their_own_names():
    Path("given.txt").write_text("ab\nc", encoding="utf-8")
    assert loaded(COPY).run(arguments=["given.txt"]).error is None
    assert Path("target").read_text(encoding="utf-8") == "aabb\ncc\n"


def test_prd_and_prr_are_declared_and_open():
    Path("prd").write_text("21", encoding="utf-8")
    loaded(
        "program p(prd, prr); var n: integer; begin read(prd, n); write(prr, 2 * n:1) end."
    ).run()
    assert Path("prr").read_text(encoding="utf-8") == "42"


def test_iso_is_traced_and_verified():
    program = loaded(LARGEST)
    Path("right.py").write_text("def largest(xs):\n    return max(xs)\n", encoding="utf-8")
    Path("wrong.py").write_text("def largest(xs):\n    return max(xs[:2])\n", encoding="utf-8")
    assert tornei.trace(program, [3, 9, 4]).counts.matches == 2
    assert tornei.verify(program, "right.py:largest", "?*3").verdict == "proved"
    assert tornei.verify(program, "wrong.py:largest", "?*3").verdict == "differs"


def test_what_is_seen_through_the_buffer_is_never_proved():
    peeking = "begin read(c); readln; if input^ = 'q' then c := 'q'; writeln(c) end."
    program = loaded(f"program p(input, output); var c: char; {peeking}")
    assert tornei.verify(program, program, "?'a'..'c' ?'p'..'r'").verdict == "tested"
