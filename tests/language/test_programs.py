"""Runs every Pascal program in the folders beside this file, in both dialects and with fpc.

Compilers ignore what follows `end.`, so that is where a program says what to expect of it:

    begin
      Readln(n);
      Writeln(n * 1000)
    end.
    --- input
    40
    --- output in tp7
    -25536
    --- output in fpc
    40000

A section holds for both dialects, unless its title ends with `in tp7` or `in fpc`.

    input              standard input
    output             standard output, exactly; nothing if the section is absent
    exit code          a number; 0 if absent
    run-time error     pieces of the message, one a line
    compile error      `line:column` or `line`, then pieces of the message, one a line
    not run            pieces of the message, when the run reaches what needs a real PC
    dialect            such as `fpc`: the program runs only in that one, which tornei must choose
    no second opinion  why the real `fpc` need not do what our dialect `fpc` or `iso` does

A program runs in a scratch folder, with a copy of everything in the `beside/` of its own folder:
units, included files and data.
"""

import re
import shutil
from pathlib import Path

import pytest
from language.free_pascal import compile_with_fpc, run_executable

import tornei
from tornei.runtime.errors import NotRun

HERE = Path(__file__).parent
TITLES = "input|output|exit code|run-time error|compile error|not run|dialect|no second opinion"


def sections(path, dialect):
    _, *parts = re.split(r"(?m)^--- (.*)\n", path.read_text(encoding="utf-8"))
    assert parts, f"{path} expects nothing"
    found = {}
    for title, text in zip(parts[::2], parts[1::2], strict=True):
        parsed = re.fullmatch(rf"({TITLES})(?: in (tp7|fpc))?", title)
        assert parsed, f"{path} has the unknown section {title!r}"
        if parsed[2] in (None, dialect):
            found[parsed[1]] = text
    return found


def cases(dialect, without=None):
    for path in sorted(HERE.glob("*/*.pas")):
        expected = sections(path, dialect)
        usual = dialect if dialect in ("tp7", "fpc") else ""
        if expected.get("dialect", usual).strip() == dialect and without not in expected:
            name = f"{path.parent.name}/{path.stem}-{dialect}"
            yield pytest.param(path, dialect, expected, id=name)


@pytest.fixture
def copy(path, tmp_path, monkeypatch):
    if (beside := path.parent / "beside").exists():
        shutil.copytree(beside, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copy(path, tmp_path))


@pytest.mark.parametrize(
    ("path", "dialect", "expected"), [*cases("tp7"), *cases("fpc"), *cases("iso"), *cases("tp3")]
)
def test_tornei(copy, dialect, expected):
    options = {} if "dialect" in expected else {"dialect": dialect}
    if "compile error" in expected:
        place, *pieces = expected["compile error"].splitlines()
        with pytest.raises(tornei.CompileError) as caught:
            tornei.load(copy, **options)
        assert place in (f"{caught.value.line}:{caught.value.column}", f"{caught.value.line}")
        assert_holds(caught.value.message, pieces)
    elif "not run" in expected:
        program = tornei.load(copy, **options)
        with pytest.raises(NotRun) as caught:
            program.run()
        assert_holds(str(caught.value), expected["not run"].splitlines())
    else:
        run = tornei.load(copy, **options).run(expected.get("input", ""))
        assert (run.output, run.exit_code) == outcome(expected), run.error
        assert_holds(str(run.error), expected.get("run-time error", "").splitlines())


@pytest.mark.parametrize(
    ("path", "dialect", "expected"),
    [*cases("fpc", "no second opinion"), *cases("iso", "no second opinion")],
)
def test_free_pascal_agrees(copy, dialect, expected, reference_tool):
    compilation = compile_with_fpc(reference_tool("fpc"), copy, dialect)
    assert (compilation.returncode != 0) == ("compile error" in expected), compilation.stdout
    if compilation.returncode == 0:
        assert run_executable(copy.with_suffix(""), expected.get("input", "")) == outcome(expected)


def outcome(expected):
    return expected.get("output", ""), int(expected.get("exit code", 0))


def assert_holds(message, pieces):
    for piece in pieces:
        assert piece in message
