"""What a reviewer looks for: strings without their bytes, hex, comments, names and plain floats."""

from pathlib import Path

import pytest
from translate.running import agreeing, saved

import tornei
from tornei.ir.naming import snake_case
from tornei.program import load_text
from tornei.translate import translate


def unit(interface, implementation=""):
    return f"unit U;\ninterface\n{interface}\nimplementation\n{implementation}\nend."


def text_of(pascal, **options):
    return translate(load_text(pascal).tree, **options).text


def test_the_bytes_of_a_short_string_need_no_layout():
    text = agreeing("""
        var s, t: string; Len: Byte absolute s;
        begin
          s := 'tourney'; Dec(Len); Writeln(s, Len, Ord(s[0]), Byte(s[0]));
          Inc(s[0]); Writeln(s); Inc(Byte(s[0])); s[Len] := '!'; Writeln(s);
          FillChar(t[1], 4, #152); t[0] := Chr(Len - 5); Writeln(t);
          Move(s[2], t[3], 4); t[0] := #6; Writeln(t);
          Move(s, t, 3); Writeln(t);
          FillChar(t, SizeOf(t), 3); Writeln(Length(t), Ord(t[200]))
        end.""").text
    assert "layout" not in text
    assert "len(s)" in text


def test_text_beyond_the_length_keeps_its_code_page():
    agreeing("""var r: record s: string[9] end;
        begin FillChar(r.s[1], 2, #152); r.s[0] := #2; Write(Ord(r.s[1])) end.""")


def test_an_absolute_local_is_named_once():
    text = agreeing("""
        procedure Add(var data);
        var a: array[1..2] of Byte absolute data;
        begin a[1] := a[1] + a[2] end;
        var w: Word;
        begin w := $0102; Add(w); Write(w) end.""").text
    assert text.count("layout.view") == 1


def test_a_record_is_copied_out_of_and_into_a_view():
    agreeing("""
        type R = record x: Integer; v: array[1..2] of Integer end; PR = ^R;
        var one: R; buffer: array[1..6] of Byte; q: PR;
        begin
          FillChar(buffer, 6, 1); q := PR(@buffer); one := q^; Write(one.v[1]);
          one.v[2] := 5; q^ := one; Write(' ', buffer[5])
        end.""")


def test_hex_stays_hex():
    text = agreeing("""
        const T: array[0..2] of Longint = ($00000000, $77073096, $EE0E612C);
        var n: Longint;
        begin n := T[2] xor $EDB88320; Write(n, ' ', n and $0F, ' ', n and not $FF) end.""").text
    for written in ("[0x00000000, 0x77073096, 0xEE0E612C]", "0xEDB88320", "0x0F", "~0xFF"):
        assert written in text


@pytest.mark.parametrize(
    "headings",
    [
        "{ one }\nprocedure A;\n{ two }\nprocedure B;",
        "procedure A;\n  { one }\nprocedure B;\n  { two }",
        "procedure A; {-one}\nprocedure B; {:two}",
        "{ one }\n\nprocedure A;\n\n{ two }\n\nprocedure B;",
    ],
)
def test_each_routine_keeps_its_own_comment(headings):
    made = {}
    exec(text_of(unit(headings, "procedure B; begin end;\nprocedure A; begin end;")), made)
    assert (made["a"].__doc__, made["b"].__doc__) == ("one", "two")


@pytest.mark.parametrize(
    "headings",
    [
        "procedure A; { one }\n             { more }\nprocedure B; { two }",
        "procedure A;\n { one }\n\n { more }\n\nprocedure B;\n { two }",
    ],
)
def test_a_comment_runs_on_in_its_column(headings):
    made = {}
    exec(text_of(unit(headings, "procedure B; begin end;\nprocedure A; begin end;")), made)
    assert (made["a"].__doc__.split(), made["b"].__doc__) == (["one", "more"], "two")


def test_an_indented_comment_belongs_to_the_heading_above():
    made = {}
    bodies = "procedure A; begin end;\nprocedure B; begin end;"
    exec(text_of(unit("procedure A;\n  { one }\nprocedure B;", bodies)), made)
    assert (made["a"].__doc__, made["b"].__doc__) == ("one", None)


def test_each_type_keeps_its_own_comment():
    text = text_of(
        unit("""type
          Key = string[8];  { a word }
          Pair = record a, b: Key end;
          Kind = (Number, Text);  { of a variable }
          Fault = (
            Full,  { no room }
            Lost); { no label }
          Last = record a: Byte end;""")
    )
    assert "# Key: a word\n" in text and text.count('"""') == 2
    assert 'class Kind(IntEnum):\n    """of a variable"""' in text
    assert "FULL = 0  # no room\n    LOST = 1  # no label" in text


def test_a_comment_that_only_names_its_block_is_left_out():
    text = text_of("""procedure Greet;
        begin { Greet }
          if Eof then
          begin { nothing is left }
            Writeln
          end; { if }
        end; { Greet }
        begin Greet end.""")
    assert text.count("#") == 1 and "# nothing is left" in text


def test_memory_and_ports_are_arrays():
    text = agreeing("""var i: Byte; w: Word; Cell: Word absolute $A000:4;
        function Next: Byte; begin Inc(i); Next := i end;
        begin
          MemW[$A000:0] := 513; Inc(Mem[$A000:Next]); Cell := 7; Move(Mem[$A000:0], w, 2);
          Port[$3C8] := 1; Port[$3C9] := 5; Port[$3C9] := 6; Port[$3C9] := 7; Port[$3C7] := 1;
          Write(w, ' ', MemL[$A000:1], ' ', i, ' ', Port[$3C9])
        end.""").text
    for written in ("pc.mem_w[0xA000, 0] = 513", "pc.port[0x3C8] = 1", "move(system.memory_at("):
        assert written in text


def test_nothing_follows_an_endless_loop():
    text = agreeing("""
        function Root(n: Byte): Byte; var i: Byte;
        begin i := 0; repeat Inc(i); if i * i > n then begin Root := i; Exit end until False end;
        begin Write(Root(17)) end.""").text
    assert "result" not in text


def test_the_fraction_of_a_whole_number_has_no_sign():
    agreeing("{$mode objfpc} var d: Double; begin d := -1; d := Frac(d); Write(d:0:1) end.")


def test_the_bounds_of_a_checked_integer_are_named_once():
    text = agreeing(
        "{$R+} var i: Longint; n: Integer; begin Read(i); n := i; Write(n) end.", "9"
    ).text
    assert "INT16 = -32768, 32767" in text
    assert "*INT16)" in text


def test_a_var_parameter_that_is_only_read_is_not_returned():
    text = agreeing("""
        function Size(var s: string): Byte; begin Size := Length(s) end;
        function Twice(var s: string): Word; begin Twice := 2 * Size(s) end;
        procedure Cut(var s: string); var n: Byte absolute s; begin Dec(n) end;
        var t: string;
        begin t := 'abc'; Cut(t); Write(Twice(t)) end.""").text
    assert "def twice(s: str) -> int:" in text


@pytest.mark.parametrize(
    ("pascal", "python"),
    [("DMYtoDate", "dmy_to_date"), ("ReadXMLFile", "read_xml_file"), ("CountIDs", "count_ids")],
)
def test_names_are_cut_between_words(pascal, python):
    assert snake_case(pascal) == python


def test_plain_floats_leave_out_every_other_kind_of_real():
    pascal = """{$N+} var e: Extended; s: Single; c: Comp;
        begin Read(e, s); c := e * Pi; s := Sqr(s) + Sin(e); Write(Round(e / 3 + s + c)) end."""
    plain = text_of(pascal, plain_floats=True)
    for helper in ("extended", "single", "x87"):
        assert helper in text_of(pascal)
        assert helper not in plain


OWN_TRANSLATIONS = {
    "a Ref": (
        "procedure Put(var S: string; var N: Word; var Done: Boolean);",
        "var B: array[0..1] of Byte absolute N; begin S := S + 'x'; Inc(B[1]); Done := True end;",
    ),
    "an array with a spare element": (
        "type Row = array[0..9] of Byte; function Last(var A: Row; N: Byte): Byte;",
        "var I: Byte; begin Last := 0; for I := 1 to N do Last := A[I] end;",
    ),
    "an array that grows": (
        "type Row = array[1..9] of Byte; procedure Push(var A: Row; var N: Byte; X: Byte);",
        "begin if N < 9 then begin Inc(N); A[N] := X end end;",
    ),
    "a var parameter that is only read": (
        "type Row = array[1..3] of Byte; function Put(var A: Row; var S: string): Byte;",
        "begin A[2] := Length(S); Put := A[1] end;",
    ),
    "an Extended": (
        "procedure Third(X, Y: Extended);",
        "begin if Y > 0 then Write(X / Y:25) end;",
    ),
}


@pytest.mark.parametrize("kind", OWN_TRANSLATIONS)
def test_verify_calls_what_translate_writes(kind):
    heading, body = OWN_TRANSLATIONS[kind]
    again = heading[max(heading.find("procedure"), heading.find("function")) :]
    Path("u.pas").write_text("{$N+}" + unit(heading, again + body))
    saved(tornei.load("u.pas"))
    found = tornei.verify("u.pas", "translated.py", skip_errors=True, samples=30)
    assert found.verdict in ("proved", "tested"), found


def test_a_parameter_keeps_its_default():
    text = agreeing("""{$mode objfpc} const Ten = 10;
        function Scaled(n: Integer; by: Integer = Ten): Integer; begin Result := n * by end;
        begin Writeln(Scaled(2), Scaled(2, 3)) end.""").text
    assert "def scaled(n: int, by: int = TEN)" in text


@pytest.mark.parametrize("dialect", ["tp7", "fpc"])
def test_hi_and_lo_are_shifts_and_masks(dialect):
    pascal = """var w: Word; i: Integer; l: Longint; b: Byte;
        begin Readln(w, i, l, b); Writeln(Hi(w), ' ', Lo(w), ' ', Hi(i), ' ', Lo(i), ' ', Hi(l));
          Writeln(Lo(l), ' ', Hi(b), ' ', Lo(b)) end."""
    text = agreeing(pascal, "4660 -2 -305419896 171\n", dialect).text
    assert "{w >> 8} {w & 0xFF}" in text


def test_a_cast_of_an_untyped_parameter_is_named_once():
    text = agreeing("""type Row = array[1..9] of Integer; var r: array[1..3] of Integer;
        procedure Sum(var data); begin Row(data)[3] := Row(data)[1] + Row(data)[2] end;
        begin r[1] := 1; r[2] := 2; Sum(r); Writeln(r[3]) end.""").text
    assert "data_as_row[2] = int16(data_as_row[0] + data_as_row[1])" in text
