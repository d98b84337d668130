"""Lines and numbers that a file has taken apart in advance must read as any others do."""

import math
from random import Random

import pytest

import tornei
from tornei.runtime.files import text

LINES = ["12", "0", "-7", " 5", "8 9", "999999999", "2147483647", "007", "3 x"] * 4
READS = ["Readln(n); Write(n)", "Readln(s); Write(s)", "Readln(t); Write(t)"] * 9
READS += ["Readln", "Read(c); Write(Ord(c))", "Read(t); Write(t)", "Write(Eof, Eoln)"]


@pytest.mark.parametrize("seed", range(60))
def test_lines_that_are_split_at_once(seed, monkeypatch):
    chance = Random(seed)
    ends = chance.choice([["\n"], ["\r\n"], ["\n"] * 50 + ["\r\n"], ["\r\n"] * 50 + ["\r", "\n"]])
    lines = LINES + chance.choice([[], [""], ["\u0663"], ["\u00b2"], ["99999999999"]])
    typed = "".join(chance.choice(lines) + chance.choice(ends) for _ in range(2500)) + "4"
    reads = "; Write('|'); ".join(chance.sample(READS, 5))
    source = f"""var n: Longint; s: string; t: string[2]; c: Char; i: Integer;
    begin {{$I-}} for i := 1 to 600 do begin {reads}; Writeln(IOResult) end end."""
    program = tornei.load_text(source, dialect=["tp7", "fpc"][seed % 2])
    split = program.run(typed)
    monkeypatch.setattr(text, "_SHORT_TEXT", math.inf)
    assert split.output == program.run(typed).output


def test_numbers_that_are_unpacked_at_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = """var f: file of Integer; model: array[0..9999] of Integer;
        i, at, n: Integer; reads, wrong: Longint;
    begin
      Assign(f, 'numbers.dat'); Rewrite(f);
      for i := 0 to 9999 do begin model[i] := i - 5000; Write(f, model[i]) end;
      Reset(f);
      for i := 1 to 30000 do
      begin
        case Random(60) of
          0: begin at := Random(9999); Seek(f, at) end;
          1: begin model[at] := -i; Write(f, model[at]); Inc(at) end;
          2: if Random(9) = 0 then begin Reset(f); at := 0 end;
        else Read(f, n); Inc(reads); if n <> model[at] then Inc(wrong); Inc(at)
        end;
        if (FilePos(f) <> at) or (Eof(f) <> (at = 10000)) then Inc(wrong);
        if at = 10000 then begin at := 0; Seek(f, 0) end
      end;
      Write(wrong, reads > 20000)
    end."""
    assert tornei.load_text(source).run().output == "0TRUE"
