import json
import subprocess
import sys

import pytest

import tornei


@pytest.fixture
def command(tmp_path):
    def run(*arguments, source=None, stdin=""):
        if source is not None:
            (tmp_path / "p.pas").write_bytes(source)
        line = [sys.executable, "-m", "tornei", *arguments]
        return subprocess.run(line, cwd=tmp_path, input=stdin, capture_output=True, text=True)

    return run


def test_version_and_help(command):
    assert tornei.__version__ in command("--version").stdout
    assert "Run a Pascal program" in command("--help").stdout


def test_run_passes_arguments_input_and_the_exit_code(command):
    source = b"var s: string; begin Readln(s); Write(ParamStr(1), s); Halt(7) end."
    done = command("run", "p.pas", "a", source=source, stdin="b\n")
    assert (done.stdout, done.stderr, done.returncode) == ("ab", "", 7)


def test_counts_are_a_remark_and_json_is_the_result(command):
    source = b"var i: Integer; begin while i < 3 do Inc(i); Write(i) end."
    done = command("run", "p.pas", "--count", source=source)
    assert (done.stdout, done.stderr.splitlines()[0]) == ("3", "4 comparisons (tp7)")
    result = json.loads(command("run", "p.pas", "--count", "--json").stdout)
    assert (result["output"], result["comparisons"]) == ("3", 4)


@pytest.mark.parametrize(
    ("arguments", "source", "complaint"),
    [
        (["missing.pas"], None, "no such file"),
        (["."], None, "it is a folder"),
        (["p.pas"], b"", "is empty"),
        (["p.pas"], bytes(range(256)) * 4, "binary"),
        (["p.pas"], b"unit U; interface implementation end.", "is a unit"),
        (["p.pas", "--set", "N=1"], b"begin end.", "no constant N"),
        (["p.pas", "--set", "N"], b"begin end.", "NAME=VALUE"),
        (["p.pas", "--timeout", "0.1"], b"begin repeat until False end.", "time limit"),
    ],
)
def test_bad_input_gets_a_sentence(command, arguments, source, complaint):
    done = command("run", *arguments, source=source)
    assert done.returncode == 2
    assert complaint in done.stderr
    assert "Traceback" not in done.stderr
