"""It reads as Python."""

import subprocess
import sys
from pathlib import Path

import pytest
from translate.running import agreeing


def body(statements, declarations="", typed=""):
    """The translation's lines, without their indentation."""
    text = agreeing(f"{declarations}\nbegin\n{statements}\nend.", typed).text
    return "\n".join(line.strip() for line in text.splitlines())


@pytest.mark.parametrize(
    ("pascal", "python"),
    [
        ("for i := 1 to 3 do Writeln('n = ', i:4)", 'for i in range(1, 4):\nprint(f"n = {i:4}")'),
        ("for i := 1 to 3 do Write(a[i])", 'for i in range(3):\nprint(a[i], end="")'),
        ("for i := 1 to 3 do Writeln", "for _ in range(3):\nprint()"),
        ("for i := 3 downto 1 do Writeln(i)", "range(3, 0, -1)"),
        ("i := a[1]; a[1] := a[2]; a[2] := i", "a[0], a[1] = a[1], a[0]"),
        ("i := 0; while i < 9 do i := i + 2; Writeln(i)", "while i < 9:\ni += 2"),
        ("Readln(i); Writeln(i mod 2 = 0, i div 2)", "i % 2 == 0).upper()}{trunc_div(i, 2)}"),
        ("Readln(i); Writeln(i * i)", "print(int16(i * i))"),
        ("Write('n? '); Readln(i); Writeln(i)", 'i = readln(int16, prompt="n? ")'),
        ("Readln(i); if (i >= 1) and (i <= 9) then Writeln", "if 1 <= i <= 9:"),
        ("case i of 1, 2: Writeln; 3..9: Halt(3) else Write(0) end", "match i:\ncase 1 | 2:"),
        ("Readln(s); if Pos('a', s) > 0 then Writeln", 'if "a" in s:'),
        ("Readln(s); if s[1] in ['0'..'9'] then Writeln", 'if "0" <= char_at(s, 1) <= "9":'),
        ("Readln(i); 1: if i < 0 then begin Write(i); Inc(i); goto 1 end", "while i < 0:"),
        ("Readln(i); if i > 3 then b := False else b := True; Writeln(b)", "b = i <= 3"),
        ("FillChar(a, SizeOf(a), 255); Writeln(a[2])", "a = [-1] * 3"),
    ],
)
def test_idioms(pascal, python):
    declarations = "label 1; var i: Integer; a: array[1..3] of Integer; s: string; b: Boolean;"
    assert python in body(pascal, declarations, "-7\n")


def test_a_whole_program():
    pascal = """{ Greets the tallest. }
        program Tallest;
        const MaxPupils = 2; { In one class. }
        type
          Colour = (Red, DarkGreen);
          Pupil = record Height: Byte; Team: Colour end;
        var Best: Pupil;

        { The larger of two. }
        function Larger(A, B: Byte): Byte;
        begin
          if A > B then Larger := A else Larger := B
        end;

        begin
          { Start. }
          Best.Height := Larger(MaxPupils, 3); { centimetres }

          if Best.Team = Red then Writeln('Height: ', Best.Height)
        end."""
    assert agreeing(pascal).text == (Path(__file__).parent / "tallest.txt").read_text()


def test_it_passes_ruff_and_runs_by_itself():
    agreeing("""
        var l, unused, x: Integer;
        begin l := 2; unused := l; x := x; if (l = l) = True then Writeln(l, x) end.""")
    for command in (["check"], ["format", "--check"]):
        ruff = [sys.executable, "-m", "ruff", *command, "--isolated", "--no-cache", "translated.py"]
        assert subprocess.run(ruff, capture_output=True).returncode == 0
    assert subprocess.check_output([sys.executable, "-S", "translated.py"], text=True) == "20\n"


def test_a_comment_stays_on_the_line_of_its_heading():
    assert "if i == 0:  # none yet\nprint()" in body(
        "if i = 0 then { none yet }\nWriteln", "var i: Byte;"
    )


def test_an_empty_repeat():
    assert "while True:\nif i == 0:\nbreak" in body("repeat until i = 0", "var i: Byte;")
