"""Generated programs print the same once translated. TORNEI_GENERATED=2000 runs that many."""

import os

import pytest
from language.generated.programs import program
from translate.running import agreeing


@pytest.mark.parametrize("seed", range(int(os.environ.get("TORNEI_GENERATED", 15))))
def test_the_translation_prints_the_same(seed):
    agreeing(program(seed), dialect="fpc")
