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
        ("for i := 1 to 3 do begin s := s + s[i] + '-'; s[i] := 'x' end", True),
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


@pytest.mark.parametrize(
    ("body", "holds"),
    [
        ("for i := 1 to 3 do Put(i, 'x')", 1),
        ("for i := 1 to 3 do begin Add('xy'); s[i] := s[Length(s)] end", 1),
        ("for i := 1 to 3 do Fill; Fill", 2),
        ("Grow(3)", 1),
        ("for i := 1 to 2 do begin s := ''; Grow(i); Show end", 1),
        ("for i := 1 to 2 do begin Grow(i); Show end", 0),
        ("for i := 1 to 3 do begin Put(i, 'x'); Show end", 0),
        ("for i := 1 to 3 do s := s + Noisy", 0),
        ("try for i := 1 to 3 do Put(i, Chr(120 div (2 - i))) except Show end", 0),
    ],
)
def test_a_statement_lends_the_list_to_routines_that_never_need_the_whole_string(body, holds):
    text = agreeing(f"""{{$mode objfpc}}{{$H+}} uses SysUtils; var s: string; i: Integer;
        procedure Show; begin Writeln(s) end;
        procedure Put(at: Integer; c: Char); begin s[at] := c end;
        procedure Add(word: string); begin if s <> '' then s := s + ','; s := s + word + '!' end;
        procedure Fill; var k: Integer; begin for k := 1 to Length(s) do Inc(s[k]) end;
        procedure Grow(n: Integer); begin if n > 0 then begin Grow(n - 1); Add('g') end end;
        function Noisy: Char; begin s[1] := Succ(s[1]); Noisy := s[1] end;
        begin s := 'abac'; {body}; Show end.""").text
    assert text.count(" s = list(s)") == holds


def test_a_routine_lends_a_global_that_its_own_parameter_hides():
    text = agreeing("""{$mode objfpc}{$H+} var s: string;
        procedure Add(c: Char); begin s := s + c end;
        procedure AddAll(s: string); var c: Char; begin for c in s do Add(c) end;
        begin s := 'a'; AddAll('bc'); Writeln(s) end.""").text
    assert "s = list(s)" in text


def test_routines_that_lend_and_borrow_a_list_still_take_and_leave_a_string():
    Path("log.pas").write_text("""unit Log; {$mode objfpc}{$H+} interface var Line: string;
        procedure Mark(At: Byte); procedure MarkAll; implementation
        procedure Mark(At: Byte); begin if At in [1..Length(Line)] then Line[At] := '*' end;
        procedure MarkAll; var I: Byte; begin for I := 1 to 3 do Mark(I) end; end.""")
    assert "line = list(line)" in saved(tornei.load("log.pas")).text
    for pascal, python in ("Mark", "mark"), ("MarkAll", "mark_all"):
        assert tornei.verify(f"log.pas:{pascal}", f"translated.py:{python}", samples=30)


@pytest.mark.parametrize(
    ("body", "copy"),
    [
        ("it.a := it.a + it.int16; one.int16 := 9; Write(it.a, it.int16)", "a, int16_2 = it.a, it"),
        ("Bump(it.a); Write(it.a)", "a = it.a"),
        ("p := @it.a; p^ := 7; Write(it.a)", "it = it.copy()"),
        ("it.row[1] := 7; Write(it.row[1])", "it = it.copy()"),
        ("with it do a := 7; Write(it.a)", "it = it.copy()"),
    ],
)
def test_a_value_parameter_is_copied_field_by_field_if_only_simple_fields_are_used(body, copy):
    text = agreeing(f"""type Item = record a, int16: Integer; row: array[1..2] of Integer end;
        var one: Item; p: ^Integer;
        procedure Bump(var n: Integer); begin Inc(n) end;
        procedure Use(it: Item); begin {body} end;
        begin one.a := 1; one.int16 := 2; Use(one); Write(one.a, one.row[1]) end.""").text
    assert copy in text


def test_a_parameter_that_was_copied_is_returned_without_a_second_copy():
    text = agreeing("""type Point = record x: Integer end; var a, b, c: Point;
        function Moved(p: Point): Point; begin Inc(p.x); Moved := p end;
        function Same(p: Point): Point; begin Same := p end;
        begin b := Moved(a); c := Same(b); Inc(c.x); Write(a.x, b.x, c.x) end.""").text
    assert (text.count("return p\n"), text.count("return p.copy()")) == (1, 1)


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
