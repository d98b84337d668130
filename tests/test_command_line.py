import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from tornei.cli import main

TORNEI = [sys.executable, "-m", "tornei"]


def test_a_pipe_gets_utf8_whatever_the_locale(pascal):
    command = [*TORNEI, "trace", pascal / "max.pas", "--input", "3 2 4 5 8 6 1 7"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert "A 3 ─#1" in done.stdout.decode()


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="there is no /dev/full")
def test_a_full_disk_gets_a_sentence():
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        command = [*TORNEI, "hanoi", "solve", "--disks", "12"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert "no space left" in done.stderr
    assert "Traceback" not in done.stderr
    assert done.returncode != 0


def test_the_shell_can_complete_a_command():
    asking = {"_TORNEI_COMPLETE": "bash_complete", "COMP_WORDS": "tornei ver", "COMP_CWORD": "1"}
    done = subprocess.run(TORNEI, env=os.environ | asking, capture_output=True, text=True)
    assert done.stdout == "plain,verify\n"


@pytest.mark.parametrize(
    ("arguments", "due"),
    [(["run", "echo.pas", "?*8"], "?*8"), (["check", "e*.pas", "--expect", "max"], "echo.pas")],
)
def test_on_windows_only_file_names_are_patterns(tmp_path, monkeypatch, capfd, arguments, due):
    (tmp_path / "echo.pas").write_text("begin Writeln(ParamStr(1)) end.")
    (tmp_path / "class2018").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["tornei", *arguments])
    with pytest.raises(SystemExit):
        main()
    assert due in capfd.readouterr().out


SLIPS = {
    "run nope.pas": "cannot read nope.pas: no such file or directory",
    "run stdn.pas": "cannot read stdn.pas: no such file or directory; did you mean stnd.pas?",
    "run stnd": "cannot read stnd: no such file or directory; did you mean stnd.pas?",
    "run .": "cannot read .: it is a folder",
    "run stnd.pas --set Size=3": "stnd.pas has no constant Size to set",
    "trace run.json": "cannot read run.json: no such file or directory",
    "trace stnd.pas:Best": "stnd.pas has no routine Best",
    "trace sorted": "there is no file sorted: for a Python function, write builtins:sorted",
    "explore stnd.pas --sizes 2..3": (
        "stnd.pas does not read a list of 2: if a constant gives its size, vary that, "
        "as in --set Max=n"
    ),
    "verify stnd.pas prot.py": (
        "cannot read prot.py: no such file or directory; did you mean port.py?"
    ),
    "verify stnd.pas port.py": (
        "no verdict: port.py has no function with the name of a routine of stnd.pas: "
        "name one, as in port.py:function"
    ),
    "verify stnd.pas tornei.ports.top_two": (
        "there is no file tornei.ports.top_two: for a Python function, write tornei.ports:top_two"
    ),
    "verify half.pas port.py --input m=1": "--input names m, which no routine of half.pas takes",
    "verify half.pas port.py --where n>0": (
        "Error: Invalid value for '--where': name a function that makes this test, "
        "as in checks.py:is_sorted"
    ),
    "trace run.json --input 1": (
        "a saved trace has its own input: leave out --input, or name the program"
    ),
    "check nope": "there is no file or folder nope",
    "translate stnd.pas -o port.py": "port.py is already there: give --force to replace it",
    "restore 5": "there is no backup 5",
    "run stnd.pas --input 3 2 4": 'Several values of --input need quotes, as in --input "3 2 4".',
    "trace stnd.pas --input 3 2 4": 'Several values of --input need quotes, as in --input "3 2 4".',
    "verfy": "Error: there is no command verfy; did you mean verify?",
    "stnd.pas": "Error: there is no command stnd.pas: try `tornei run stnd.pas`",
}


@pytest.mark.parametrize(("command", "due"), SLIPS.items(), ids=list(SLIPS))
def test_a_slip_is_named(command, due, pascal, tmp_path, monkeypatch):
    shutil.copy(pascal / "stnd.pas", tmp_path)
    (tmp_path / "half.pas").write_text("function Half(N: Byte): Byte; begin end; begin end.")
    (tmp_path / "port.py").write_text("def half(n): return n // 2")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    done = CliRunner().invoke(main, command.split())
    assert (done.exit_code, done.stderr.splitlines()[-1]) == (2, due)


def test_the_help_cuts_no_summary_short():
    assert "..." not in CliRunner().invoke(main, ["--help"]).output.partition("Commands:")[2]
