"""Copies of records, and edits of long strings, in the forms that Python does quickly."""

from pathlib import Path

import pytest
from translate.running import agreeing, output_of, saved

import tornei


def test_a_copy_shares_what_is_pointed_at_and_nothing_else():
    text = agreeing("""type Link = ^Integer; Point = record x: Integer end;
          Box = record copy, assign: Point; row: array[1..2] of Point; link: Link end;
        var a, b: Box; many: array[1..2] of Box;
        procedure Fill(var it: Box); begin it := a end;
        begin
          New(a.link); a.link^ := 1; a.row[2].x := 2; a.copy.x := 3;
          b := a; many[1] := b; Fill(many[2]);
          a.link^ := 4; a.row[2].x := 5; b.copy.x := 6;
          Writeln(b.link^, b.row[2].x, many[1].copy.x, many[2].row[2].x, many[2].link^)
        end.""").text
    assert "from copy" not in text
    assert "many[0].assign_2(b)" in text


def test_a_program_copies_a_record_that_its_unit_does_not():
    Path("geo.pas").write_text(
        "unit Geo; interface type Point = record x: Integer end; implementation end."
    )
    Path("main.pas").write_text(
        "uses Geo; var a, b: Point; begin a.x := 1; b := a; a.x := 2; Write(a.x, b.x) end."
    )
    assert "def copy(self)" in saved(tornei.load("main.pas")).units["geo"]
    assert output_of() == ("21", 0)


@pytest.mark.parametrize(
    ("body", "is_a_list"),
    [
        ("for i := 2 to Length(s) do if s[i - 1] = 'a' then s[i] := s[i + 1]", True),
        ("for i := 1 to 2 do begin c := s[i]; s[i] := s[5 - i]; s[5 - i] := c end", True),
        ("repeat Inc(i); Inc(s[i]); if i = 2 then Break until s[i] = 'x'", True),
        ("for i := 1 to 3 do begin s[i] := 'x'; Write(s) end", False),
        ("for i := 1 to 3 do begin s[i] := 'x'; Show end", False),
        ("for i := 1 to 3 do begin s[i] := 'x'; if i = 2 then Exit end", False),
    ],
)
def test_a_loop_holds_a_long_string_as_a_list_if_nothing_else_sees_it(body, is_a_list):
    text = agreeing(f"""{{$mode objfpc}}{{$H+}} var s: string;
        procedure Show; begin Writeln(s) end;
        procedure Edit; var i: Integer; c: Char; begin i := 0; {body} end;
        begin s := 'abac'; Edit; Show end.""").text
    assert ("letters = list(s)" in text) == is_a_list
    assert ("with_char" in text) != is_a_list


def test_a_local_string_is_a_list_whatever_may_cut_its_loop_short():
    text = agreeing("""{$mode objfpc}{$H+} uses SysUtils;
        function Local(s: string): Integer; var i: Integer;
        begin
          for i := 1 to Length(s) do begin if s[i] = 'c' then Exit(i); s[i] := 'x' end;
          Result := 0
        end;
        function Returned: string; var i: Integer;
        begin
          Result := 'abc';
          for i := 1 to 3 do begin if i = 3 then Exit; Result[i] := 'x' end
        end;
        begin try Write(Local('abc'), Returned) except end end.""").text
    assert "letters = list(s)" in text
    assert "list(result)" not in text
