"""`verify` on programs that take arguments, and read and write files."""

import shlex
import struct
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tornei.cli import main

NUMBERING = """var source, target: Text; line: string; n: Integer;
begin
  Assign(source, ParamStr(1)); Reset(source); Assign(target, ParamStr(2)); Rewrite(target);
  while not Eof(source) do begin Readln(source, line); Inc(n); Writeln(target, n, ' ', line) end;
  Close(target); Close(source); Erase(source); Writeln(n)
end."""
PORT = """
import os, sys
lines = open(sys.argv[1]).readlines()
with open(sys.argv[2], "w") as target:
    target.writelines(f"{{n}} {{line}}" for n, line in enumerate(lines, {first}))
os.remove(sys.argv[1])
print(len(lines))
"""


@pytest.mark.parametrize(("first", "code"), [(1, 0), (0, 1), (None, 0)])
def test_both_sides_get_the_arguments_and_the_files_stay_as_they_were(first, code):
    Path("number.pas").write_text(NUMBERING)
    Path("in.txt").write_text("a\nb\n")
    if first is None:
        CliRunner().invoke(main, ["translate", "number.pas", "-o", "port.py"])
    else:
        Path("port.py").write_text(PORT.format(first=first))
    options = ["--samples=10", "--", "in.txt", "out.txt"]
    done = CliRunner().invoke(main, ["verify", "number.pas", "port.py", *options])
    assert done.exit_code == code, done.output
    assert (" -- in.txt out.txt" in done.stdout) == bool(code)
    assert {path.name: path.read_text() for path in Path().glob("*.txt")} == {"in.txt": "a\nb\n"}


def verify(pascal, port, *options, samples=30):
    Path("old.pas").write_text(pascal)
    Path("new.py").write_text(port)
    return CliRunner().invoke(
        main, ["verify", "old.pas", "new.py", f"--samples={samples}", *options]
    )


PASSES = """var f: Text; n, i, mark, passes: Integer;
begin
  Assign(f, 'MARKS.TXT'); Reset(f); Readln(f, n);
  for i := 1 to n do begin Readln(f, mark); if mark >= 50 then Inc(passes) end;
  Assign(f, 'passes.txt'); Rewrite(f); Writeln(f, passes); Close(f)
end."""
COUNTER = """
count, *marks = map(int, open("marks.txt"))
assert count == len(marks)
print(sum(mark {} 50 for mark in marks), file=open("passes.txt", "w"))
"""


def test_a_varied_file_shows_what_the_users_own_does_not():
    Path("marks.txt").write_text("3\n10\n70\n90\n")
    done = verify(PASSES, COUNTER.format(">"), samples=200)
    assert done.exit_code == 1
    assert "marks.txt was varied, and held '1\\n50\\n'." in done.output
    repeat = shlex.split(done.stdout.partition("repeat")[2])
    assert CliRunner().invoke(main, repeat[1:]).exit_code == 1
    assert Path("marks.txt").read_text() == "3\n10\n70\n90\n"


def test_a_varied_file_keeps_its_count_true_and_an_old_result_is_no_difference():
    Path("marks.txt").write_text("3\r\n60\r\n70\r\n90\r\n", newline="")
    Path("passes.txt").write_text("3\n")
    done = verify(PASSES, COUNTER.format(">="))
    assert done.exit_code == 0, done.output
    assert "marks.txt was varied in" in done.output
    assert "not reached" not in done.stdout


def test_the_records_of_a_typed_file_are_varied():
    Path("n.dat").write_bytes(struct.pack("<3h", 4, 8, 20))
    pascal = """var f: file of Integer; n: Integer;
    begin Assign(f, 'n.dat'); Reset(f);
      while not Eof(f) do begin Read(f, n); Writeln(n div 2) end end."""
    port = (
        "import struct\nfor n, in struct.iter_unpack('<h', open('n.dat', 'rb').read()): print({})"
    )
    assert verify(pascal, port.format("int(n / 2)")).exit_code == 0
    assert verify(pascal, port.format("n // 2"), samples=200).exit_code == 1


def test_a_file_that_a_script_reaches_by_its_full_path_is_not_varied():
    (path := Path("marks.txt").resolve()).write_text("1\n70\n")
    done = verify(PASSES, COUNTER.format(">=").replace('"marks.txt"', repr(str(path))))
    assert done.exit_code == 0
    assert "varied" not in done.output


def test_a_script_works_in_a_copy_of_the_folder():
    Path("data").mkdir()
    Path("data/kept").write_text("kept")
    port = "import os, shutil\nshutil.rmtree('data', True)\nos.mkdir('new')\nprint(1)"
    assert verify("begin Writeln(1) end.", port).exit_code != 2
    assert Path("data/kept").read_text() == "kept"
    assert not Path("new").exists()


def test_to_leave_a_file_that_the_pascal_erases_is_a_difference():
    Path("in.txt").write_text("a\n")
    port = PORT.format(first=1).replace("os.remove(sys.argv[1])", "")
    done = verify(NUMBERING, port, "--", "in.txt", "out.txt")
    assert done.exit_code == 1
    assert "in.txt is erased" in done.stdout


def test_recorded_tests_bring_their_own_files():
    Path("marks.txt").write_text("2\n70\n90\n")
    assert verify(PASSES, COUNTER.format(">="), "-o", "test_new.py").exit_code == 0
    Path("marks.txt").unlink()
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:xdist", "test_new.py"]
    assert subprocess.run(command, capture_output=True).returncode == 0
    Path("new.py").write_text(COUNTER.format("+ 1000 >="))  # Only a variant has a mark that fails.
    assert subprocess.run(command, capture_output=True).returncode == 1


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_heading_of_a_table_stays_as_it_is(ending):
    Path("t.csv").write_text(ending.join(["name,mark", "Ann,3", "Bo,4"]), newline="")
    pascal = """var f: Text; s: string; n, code: Integer;
    begin
      Assign(f, 't.csv'); Reset(f); Readln(f);
      while not Eof(f) do
      begin Readln(f, s); Val(Copy(s, Pos(',', s) + 1, 9), n, code); Writeln(n) end
    end."""
    port = "import csv\nfor row in csv.DictReader(open('t.csv')): print(int(row['mark']))"
    done = verify(pascal, port, samples=60)
    assert done.exit_code == 0, done.output
    assert "t.csv was varied in" in done.output


def test_a_difference_on_a_variant_is_recorded_with_the_other_branches():
    Path("marks.txt").write_text("2\n70\n20\n")
    assert verify(PASSES, COUNTER.format(">"), "-o", "test_new.py", samples=300).exit_code == 1
    recorded = Path("test_new.py").read_text()
    assert "a difference that was found" in recorded and r"2\n70\n20\n" in recorded
