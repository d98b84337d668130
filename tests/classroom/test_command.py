import csv
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from tornei.classroom import workers
from tornei.classroom.checking import check
from tornei.classroom.grading import row_of
from tornei.cli import main

PROGRAMS = Path(__file__).parent / "programs"
RIGHT, WRONG = PROGRAMS / "max_right_two_or_equal.pas", PROGRAMS / "max_wrong_starts_at_zero.pas"


def tornei(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def statuses(result):
    return {
        Path(each["file"]).name: each["status"] for each in json.loads(result.stdout)["programs"]
    }


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := Path("homework")).mkdir()
    shutil.copy(RIGHT, folder / "ANNA.PAS")
    return folder


def test_a_long_option_is_not_broken_across_lines(tmp_path):
    (path := tmp_path / "p.py").write_text("for i in range(int(input())):\n    print(i, i * i)")
    roll = check(path, lambda n: [i * i for i in range(n)], values="1..25")
    results = roll.rows[0].options.split()[-1]
    assert len(results) > 80 and results in str(roll)


def test_without_a_goal_nothing_runs(folder):
    (folder / "late").mkdir()
    (folder / "late/writes.Pas").write_text("var f: Text; begin Assign(f, 'x'); Rewrite(f) end.")
    (folder / "tools.pp").write_text("unit Tools; interface implementation end.")
    (folder / "slip.pas").write_text("begin x := 1 end.")
    (folder / "dos.pas").write_text("begin asm stosb end end.")
    (folder / "oop.pas").write_text("type T = class end; begin end.")
    (folder / "._ANNA.PAS").write_bytes(b"\0\5")
    (folder / "notes.txt").write_text("begin end.")
    assert statuses(tornei("check", folder, "--json")) == {
        "ANNA.PAS": "compiles",
        "writes.Pas": "compiles",
        "tools.pp": "unit",
        "slip.pas": "error",
        "dos.pas": "unsupported",
        "oop.pas": "unsupported",
    }
    assert not list(Path().rglob("x"))


def test_the_exit_code(folder):
    assert tornei("check", folder, "--expect", "max").exit_code == 0
    (folder / "empty.pas").touch()
    assert tornei("check", folder, "--expect", "max").exit_code == 2
    shutil.copy(WRONG, folder)
    assert tornei("check", folder, "--expect", "max").exit_code == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["nowhere"], "no file or folder"),
        (["homework", "--expect", "biggest"], "expected max, min"),
        (["homework", "--expect", "port.py:f"], "port.py"),
        (["homework", "-o", "marks.pdf"], ".html, .csv"),
        (["homework", "--expect", "max", "--means", "odd"], "WORDS=ANSWER"),
        (["homework", "--expect", "max", "--values", "9..1"], "LOW..HIGH"),
        (["homework", "--expect", "kth:0"], "kth:K"),
        (["homework", "--expect", "cases.csv"], "cases.csv"),
        (["homework", "--expect", "max", "--results", "last"], "--results"),
    ],
)
def test_bad_usage_is_one_sentence(folder, words, message):
    result = tornei("check", *words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    "name", ["sort_wrong_one_pass", "minmax_right_refuses_marks", "sort_right_assigned_literals"]
)
def test_the_printed_command_repeats_the_verdict(name):
    (row,) = check(PROGRAMS / f"{name}.pas", name.partition("_")[0]).rows
    repeated = tornei(*shlex.split(row.command)[1:], "--json")
    assert json.loads(repeated.stdout)["verdict"] == row.status


def test_the_command_of_a_failure_shows_it():
    (row,) = check(PROGRAMS / "sort_wrong_only_at_its_real_size.pas", "sort").rows
    traced = tornei(*shlex.split(row.failure.command)[1:], "--json")
    assert json.loads(traced.stdout)["output"] == row.failure.output


def test_a_crash_a_hang_and_a_hog_do_not_stop_the_rest(folder, monkeypatch):
    mishaps = {
        "crash": lambda: os.kill(os.getpid(), signal.SIGKILL),
        "hang": lambda: time.sleep(60),
        "hog": lambda: bytearray(2 * workers.MOST_MEMORY),
        "bug": lambda: 1 / 0,
    }

    def unlucky(path, options):
        mishaps.get(path.stem, int)()
        return row_of(path, options)

    monkeypatch.setattr(workers, "row_of", unlucky)
    monkeypatch.setattr(workers, "_GRACE", 0)
    for name in mishaps:
        shutil.copy(RIGHT, folder / f"{name}.pas")
    rows = {Path(row.file).stem: row for row in check(folder, "max", timeout=3).rows}
    assert rows.pop("ANNA").status == "proved"
    assert (rows.pop("hang").advice, "GiB" in rows["hog"].reason) == ("--timeout 15", True)
    assert {row.status for row in rows.values()} == {"error"}


def test_names_and_output_stay_text(folder):
    name = "=1+1<img src=x>[red]\x1b[2J\udcff.pas"
    source = WRONG.read_text().replace("Writeln(m)", "Writeln('<script>'#27'[2J', m)")
    (folder / name).write_text(source)
    os.chdir(folder)
    shown = tornei("check", ".", "--expect", "max", "-o", "r.csv", "-o", "r.html", "-o", "r.json")
    assert "]␛[2J" in shown.stdout and "\x1b" not in shown.stdout
    assert max(map(len, shown.stdout.splitlines())) <= 80
    with open("r.csv", encoding="utf-8-sig", newline="") as sheet:  # noqa: PTH123
        row = next(csv.DictReader(sheet))
    assert row["file"].startswith("'=1+1") and (row["input"], row["due"]) == ("1 -1", "'-1")
    page = Path("r.html").read_text()
    assert "&lt;img src=x&gt;" in page and "&lt;script&gt;" in page
    assert "<img" not in page and "<script" not in page
    assert json.loads(Path("r.json").read_text())["programs"][0]["input"] == [1, -1]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_with_a_stray_byte_is_saved_as_json(folder):
    name = shutil.copy(WRONG, folder / os.fsdecode(b"nicol\xf2.pas"))
    tornei("check", name, "-o", folder / "r.json")
    assert json.loads((folder / "r.json").read_text())["programs"][0]["file"] == str(name)


def test_the_python_of_a_folder_runs_only_when_asked(folder):
    (folder / "ben.py").write_text("open('ran', 'w')\ndef f(values):\n    return max(values)")
    (folder / "model.py").write_text("def best(values):\n    return max(values)")
    words = ("check", folder, "--expect", folder / "model.py:best", "--json")
    assert statuses(tornei(*words)).keys() == {"ANNA.PAS"} and not Path("ran").exists()
    assert statuses(tornei(*words, "--python")) == {"ANNA.PAS": "proved", "ben.py": "tested"}


def test_a_guessed_code_page_is_named(folder):
    source = RIGHT.read_text().replace("They are equal", "Они равны между собой")
    (folder / "ANNA.PAS").write_bytes(source.encode("cp866"))
    shown = tornei("check", folder, "--expect", "max", "-o", "r.html").stdout
    assert "read as cp866" in shown and "read as cp866" in Path("r.html").read_text("utf-8")


@pytest.mark.parametrize("goal", ["'max'", "lambda values: max(values)"])
def test_a_script_with_no_guard_can_call_check_under_spawn(folder, goal):
    Path("marks.py").write_text(
        "import multiprocessing, tornei\nfrom tornei.classroom import workers\n"
        "workers._CONTEXT = multiprocessing.get_context('spawn')\n"
        f"print(tornei.check('homework', {goal}, timeout=120).summary)"
    )
    done = subprocess.run([sys.executable, "marks.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1 proved\n", "")
