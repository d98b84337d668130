"""Generated programs print the same under tornei's `fpc` dialect as under Free Pascal.

TORNEI_GENERATED=2000 runs that many. A failing program stays in pytest's temporary folder.
"""

import os

import pytest
from language.free_pascal import compile_with_fpc, run_executable
from language.generated.programs import program

import tornei


@pytest.mark.parametrize("seed", range(int(os.environ.get("TORNEI_GENERATED", 24))))
def test_agrees_with_free_pascal(seed, tmp_path, reference_tool):
    path = tmp_path / "generated.pas"
    path.write_text(program(seed))
    compilation = compile_with_fpc(reference_tool("fpc"), path)
    if "Internal error" in compilation.stdout:
        pytest.skip("this program trips a bug in Free Pascal")
    assert compilation.returncode == 0, compilation.stdout
    output, exit_code = run_executable(path.with_suffix(""))
    assert exit_code == 0
    run = tornei.load(path, dialect="fpc").run("")
    assert run.exit_code == 0, run.error
    assert run.output.splitlines(keepends=True) == output.splitlines(keepends=True)
