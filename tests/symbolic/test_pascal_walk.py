"""The walk of Pascal's rarer ways gives what a run does, errors too, on seeded samples."""

import pytest
from symbolic.walking import share_confirmed

ROUTINES = {
    "fills a string": """
        FillChar(s[i + 1], j, '*'); s[0] := Chr(6); f := s""",
    "moves within a string": """
        Move(s[j + 1], s[i + 1], 3); f := s""",
    "fills an array": """
        FillChar(t, SizeOf(t), 60 * i); Str(t[2], s); f := s""",
    "copies an array": """
        t[1] := i; Move(t, u, SizeOf(t)); t[1] := j; f := Chr(65 + u[1])""",
    "tests outside an array before it decides": """
        t[2] := 5; if (t[i] > 1) and (j > 1) then f := 'y' else f := 'n'""",
    "reads outside an array, and may not use it": """
        t[2] := 5; k := t[i]; f := 'n'; if j > 1 then f := Chr(65 + k)""",
    "rounds to a Comp": """
        c := Exp(10 * i) / (j + 2); Str(c / 7:0:1, s); f := s""",
    "takes a far part of a long string": """
        for k := 1 to 4 do s := s + Chr(96 + k) + '0123456789' + s;
        f := Copy(s, 11 * i + j, 40)""",
}


@pytest.mark.parametrize("name", ROUTINES)
def test_a_walk_gives_what_a_run_does(name, tmp_path):
    (tmp_path / "u.pas").write_text(f"""
        unit u; interface implementation
        function f(s: string; i, j: Integer): string;
        var t, u: array[1..3] of Integer; k: Integer; c: Comp;
        begin {ROUTINES[name]} end;
        end.""")
    assert share_confirmed(f"{tmp_path}/u.pas:f", "s=? i=?0..4 j=?0..3") > 0.9
