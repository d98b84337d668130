"""A typed file moves its bytes in blocks, which no mixture of reads, writes and seeks may show."""

import struct
from random import Random

import pytest

import tornei

DRIVER = """var f: file of Longint; step, n, i, x: Longint;
begin
  Assign(f, 'f.dat'); Rewrite(f);
  while not SeekEof do begin
    Read(step, n);
    case step of
      0: for i := 1 to n do begin Inc(x); Write(f, x) end;
      1: while (n > 0) and not Eof(f) do begin Read(f, i); Writeln(i); Dec(n) end;
      2: Seek(f, n);
      3: Truncate(f);
      4: Reset(f)
    end;
    Writeln(FilePos(f), ' ', FileSize(f), ' ', Ord(Eof(f)))
  end
end."""


@pytest.mark.parametrize("seed", range(6))
def test_a_typed_file_acts_as_a_list(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dice, steps, expected = Random(seed), [], []
    stored, at, written = [], 0, 0
    for step in dice.choices(range(5), [6, 6, 5, 1, 1], k=150):
        n = dice.randint(0, len(stored)) if step == 2 else dice.choice([1, 1, 2, 5, 40, 2500])
        steps += [step, n]
        if step == 0:
            stored[at : at + n] = range(written + 1, written + n + 1)
            written += n
        elif step == 1:
            expected += stored[at : at + n]
        elif step == 3:
            del stored[at:]
        at = [at + n, min(at + n, len(stored)), n, at, 0][step]
        expected += [at, len(stored), at == len(stored)]
    run = tornei.load_text(DRIVER).run(" ".join(map(str, steps)))
    assert [*map(int, run.output.split())] == expected
    assert (tmp_path / "f.dat").read_bytes() == struct.pack(f"<{len(stored)}i", *stored)
