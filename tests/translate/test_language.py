"""Every program under tests/language/ that ends cleanly prints the same once it is translated."""

import shutil

import pytest
from language.test_programs import cases, outcome
from translate.running import output_of, saved

import tornei

CLEAN = [
    case
    for dialect in ("tp7", "fpc", "iso", "tp3")
    for case in cases(dialect)
    if not {"compile error", "run-time error", "not run", "exit code"} & case.values[2].keys()
]


@pytest.mark.parametrize(("path", "dialect", "expected"), CLEAN)
def test_the_translation_prints_the_same(path, dialect, expected):
    if (beside := path.parent / "beside").exists():
        shutil.copytree(beside, ".", dirs_exist_ok=True)
    translation = saved(tornei.load(shutil.copy(path, "."), dialect=dialect))
    assert output_of(expected.get("input", "")) == outcome(expected), translation.text
