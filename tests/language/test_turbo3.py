"""When a source runs as Turbo Pascal 3, and what the other commands then do."""

import pytest

import tornei

HALVER = "var n: Integer; c: Char; begin ClrScr; Readln(n); Writeln(n div 2); Read(Kbd, c) end."


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("var unit: Integer; begin unit := 1 end.", "reserved word"),
        ("begin Writeln(Red) end.", "Red is not declared"),
        ("begin Readln(aux); Writeln(aux) end.", "aux is not declared"),
        ("begin Writeln(Heading) end.", "Heading is not declared"),
        ("var i: Integer; begin i := $8000 end.", "is outside"),
        ("uses Dos; begin ClrScr end.", "add `uses Crt;`"),
        ("begin ClrScr; // a comment of Free Pascal's\nend.", "add `uses Crt;`"),
        ("begin ClrScr; Circle(1, 2, 3, 1) end.", "add `uses Crt;`"),
    ],
)
def test_a_slip_keeps_its_error(text, error, load):
    with pytest.raises(tornei.CompileError, match=error):
        load(text)


@pytest.fixture
def load(tmp_path):
    def loaded(text, **options):
        (tmp_path / "p.pas").write_text(text)
        return tornei.load(tmp_path / "p.pas", **options)

    return loaded


def test_crt_without_uses_runs_with_a_remark_and_is_an_error_to_check(load):
    program = load(HALVER)
    assert (program.dialect.name, program.run([9]).output) == ("tp3", "4\n")
    assert "later compilers need `uses Crt;`" in program.remarks[0]
    (row,) = tornei.check([program.path]).rows
    assert row.status == "error" and "add `uses Crt;`" in row.reason
    assert not load(HALVER, dialect="tp3").remarks


def test_a_special_key_is_escape_with_its_code_waiting(load):
    text = "var c: Char; begin Read(Kbd, c); Write(Ord(c), KeyPressed); Read(Kbd, c); Write(c) end."
    assert load(text).run(["<Up>"]).output == "27TRUEH"


def test_verify_takes_a_closing_key_for_a_pause(load):
    program = load(HALVER)
    assert tornei.verify(program, lambda n: int(n / 2), "?-9..9").verdict == "proved"
    assert tornei.verify(program, lambda n: n // 2, "?-9..9").verdict == "differs"


def test_trace_counts_the_comparisons(load):
    text = "var a, b: Integer; begin ClrScr; Read(a, b); if a < b then a := b; Write(a) end."
    assert tornei.trace(load(text), "3 4").comparisons == 1
