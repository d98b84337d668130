"""A short round of the fuzzer, seeded and without atheris."""

from random import Random

import pytest
from fuzz.fuzz_pascal import SEEDS, check, mutated


@pytest.mark.parametrize("seed", range(3))
def test_damaged_programs_compile_or_are_refused(seed, tmp_path):
    random = Random(seed)
    outcomes = {check(mutated(random.choice(SEEDS), random), tmp_path) for _ in range(500)}
    assert outcomes == {True, False}
