"""`tornei translate`, and `verify` on what it writes."""

import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import tornei
from tornei.cli import main

PASCAL = Path(__file__).parents[2] / "pascal"
COMPARISONS = sorted({path.stem for path in PASCAL.glob("*.pas")} - {"hanoi", "life", "life_graph"})
UNIT = """unit Geo; interface var Calls: Integer; procedure Twice(var N: Integer);
    implementation procedure Twice(var N: Integer); begin Inc(Calls); N := 2 * N end;
    begin Calls := 10 end."""


def command(*arguments):
    return CliRunner().invoke(main, ["translate", *map(str, arguments)])


@pytest.mark.parametrize("name", COMPARISONS)
def test_each_comparison_program_is_proved(name):
    fewer = ["--set", "Count=4"] * (name == "max_all_pairs")  # Of eight it has too many paths.
    assert command(PASCAL / f"{name}.pas", "-o", "port.py", *fewer).exit_code == 0
    shape = {"input": "4 ?*4"} if name.endswith("sort") else {}
    shape |= {"constants": {"Count": 4}} if fewer else {}
    assert tornei.verify(str(PASCAL / f"{name}.pas"), "port.py", **shape).verdict == "proved"


def test_a_unit_becomes_a_module_beside_the_program():
    Path("GEO.PAS").write_text(UNIT)
    Path("a.pas").write_text(
        "uses Geo; var n: Integer; begin n := 4; Twice(n); Write(n, Calls) end."
    )
    assert command("a.pas", "-o", "a.py").stderr == "Wrote geo.py, a.py.\n"
    assert subprocess.check_output([sys.executable, "a.py"], text=True) == "811"


def test_nothing_is_replaced_without_force():
    Path("geo.pas").write_text(UNIT)
    Path("a.pas").write_text("uses Geo; begin end.")
    Path("geo.py").write_text("mine")
    refused = command("a.pas", "-o", "a.py")
    assert (refused.exit_code, Path("geo.py").read_text(), Path("a.py").exists()) == (
        2,
        "mine",
        False,
    )
    assert "--force" in refused.stderr
    assert command("a.pas", "-o", "a.py", "--force").exit_code == 0
    assert "def twice" in Path("geo.py").read_text()


def test_the_source_is_never_replaced():
    Path("a.pas").write_text("begin end.")
    assert command("a.pas", "-o", "a.pas", "--force").exit_code == 2
    assert Path("a.pas").read_text() == "begin end."


def test_the_summary_says_where_to_look():
    Path(
        "a.pas"
    ).write_text("""type Both = record case Boolean of True: (w: Word); False: (b: Byte) end;
        var x: Both; p: ^Word; q: ^Byte; procedure Elsewhere; external;
        begin
          New(p); q := Pointer(p); x.w := q^;
          Elsewhere
        end.""")
    done = command("a.pas")
    places = [line.split(": ")[0] for line in done.stderr.splitlines()]
    assert (done.exit_code, places) == (0, ["a.pas:1", "a.pas:2", "a.pas:4"])
    assert "variant record" in done.stderr
    assert "untranslated(" in done.stdout


def test_a_folder_becomes_one_package():
    Path("old").mkdir()
    sources = {
        "sums": """unit Sums; interface var total: Integer; procedure Add(var n: Integer);
            implementation procedure Add(var n: Integer); begin Inc(n); Inc(total, n) end; end.""",
        "plain": "uses Sums; var n: Integer; begin n := 1; Add(n); Write(n, total); Readln end.",
        "aliased": "uses Sums; begin total := 2; Add(total); Write(total) end.",
        "broken": "begin x end.",
    }
    for name, text in sources.items():
        Path(f"old/{name}.pas").write_text(text)
    done = command("old", "-o", "new/pack")
    assert (done.exit_code, "broken.pas:1:7" in done.stderr) == (2, True)
    for words, printed in [(["pack/plain.py"], "22"), (["-m", "pack.aliased"], "6")]:
        ran = subprocess.run([sys.executable, *words], cwd="new", input=b"", capture_output=True)
        assert (ran.stdout.decode(), ran.returncode) == (printed, 0), ran.stderr
