"""A real compiler takes every program in pascal/, and it prints what tornei does."""

import subprocess
from pathlib import Path

import pytest

import tornei

FOLDER = Path(__file__).parents[2] / "pascal"
EXAMPLE = [3, 2, 4, 5, 8, 6, 1, 7]
INPUTS = {"life": [FOLDER / "glider.txt", 5], "hanoi": [5, 1, 3, 2, 2, 1]}


@pytest.mark.parametrize(
    "name", sorted({path.stem for path in FOLDER.glob("*.pas")} - {"life_graph"})
)
def test_the_same_output(name, reference_tool, tmp_path):
    values = INPUTS.get(name, [len(EXAMPLE), *EXAMPLE] if name.endswith("_sort") else EXAMPLE)
    text, source = "".join(f"{value}\n" for value in values), FOLDER / f"{name}.pas"
    compiler = [reference_tool("fpc"), "-Mtp", "-Cr", f"-FE{tmp_path}", source]
    subprocess.run(compiler, check=True, capture_output=True)
    output = subprocess.check_output([tmp_path / name], input=text, text=True)
    assert tornei.load(source).run(text).output == output != ""
