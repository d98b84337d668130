"""`verify` on programs that take arguments, and read and write files."""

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
    done = CliRunner().invoke(main, ["verify", "number.pas", "port.py", "--", "in.txt", "out.txt"])
    assert done.exit_code == code, done.output
    assert (" -- in.txt out.txt" in done.stdout) == bool(code)
    assert {path.name: path.read_text() for path in Path().glob("*.txt")} == {"in.txt": "a\nb\n"}
