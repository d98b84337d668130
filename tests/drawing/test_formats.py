import os
import subprocess
import sys

import pygraphviz
import pytest
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

import tornei
from tornei.cli import main
from tornei.drawing import as_text
from tornei.drawing.canvas import formats

EXTENSIONS = ["svg", "png", "pdf", "dot", "html"]
HOSTILE = ["</script>", '"', "a\\", "<>", "a:b", "<b>x</b>", "&amp;", "&#65;", "\\N", '\\"', "<!--"]


def traced(folder, *arguments, **environment):
    outputs = [word for extension in EXTENSIONS for word in ("-o", f"run.{extension}")]
    folder.mkdir()
    done = subprocess.run(
        [sys.executable, "-m", "tornei", "trace", *arguments, *outputs],
        cwd=folder,
        env=os.environ | {"PATH": ""} | environment,
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return {extension: (folder / f"run.{extension}").read_bytes() for extension in EXTENSIONS}


def test_with_no_graphviz_a_run_and_its_saved_trace_give_the_same_bytes(pascal, tmp_path):
    program = [pascal / "stnd.pas", "--input", "3 2 4 5 8 6 1 7", "--steps", "-o", "run.json"]
    first = traced(tmp_path / "first", *program, PYTHONHASHSEED="1")
    assert first == traced(tmp_path / "second", "../first/run.json", PYTHONHASHSEED="2")
    assert first["pdf"].startswith(b"%PDF") and b"CreationDate" not in first["pdf"]
    assert len(Image.open(tmp_path / "first/run.png").getcolors(1 << 24)) > 100
    assert pygraphviz.AGraph(tmp_path / "first/run.dot").has_edge("match 6", "match 7")


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("run.jpg", "ends in .svg"), ("run", "ends in .svg"), ("none/run.svg", "there is no folder")],
)
def test_a_bad_output_is_refused_before_the_work(tmp_path, name, complaint):
    result = CliRunner().invoke(main, ["trace", "missing.pas", "-o", str(tmp_path / name)])
    assert result.exit_code == 2
    assert complaint in result.stderr


@pytest.mark.parametrize("view", ["tournament", "order"])
def test_hostile_values_stay_text(picture, view):
    trace = tornei.trace(max, HOSTILE)
    assert set(HOSTILE) - {max(HOSTILE)} <= set(picture(trace, view=view).texts)
    assert all(value in as_text(trace, view) for value in HOSTILE)


def test_hostile_names_stay_text(tmp_path, picture):
    program = tmp_path / '<a&b>"\\N.pas'
    program.write_text("var A, B: Char; begin Readln(A); Readln(B); Writeln('<i>\\l', A < B) end.")
    drawn = picture(tornei.trace(program, ["<", "\\"]))
    assert f"{program.name}: 1 match" in drawn.texts
    assert drawn["result 1"].text.startswith("<i>\\l")


@settings(max_examples=40)
@given(st.text(min_size=1))
@example("\x1b[2J\x00\u202e\uffff")
def test_any_text_gives_a_well_formed_picture_and_a_safe_tree(picture, text):
    trace = tornei.trace(lambda values: min(values), [text + "a", text + "b"])
    assert picture(trace)["match 1"].text == "A < B"
    assert all(line.isprintable() for line in as_text(trace).split("\n"))


def test_a_large_run_says_what_it_left_out(picture):
    def all_pairs(values):
        return sum(a < b for a in values for b in values if a is not b)

    trace = tornei.trace(all_pairs, list(range(200)))
    assert "The first 16 of 39,800 matches: 39,784 left out." in picture(trace).texts
    assert "after 15 of 39,800 matches" in picture(trace, view="order").words
    assert "The first 12 of 39,800 matches" in as_text(trace)


def test_a_huge_png_is_drawn_at_a_lower_resolution(run, tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "MOST_PIXELS", 100_000)
    run("max").save(tmp_path / "max.png")
    width, height = Image.open(tmp_path / "max.png").size
    assert 80_000 < width * height < 105_000
