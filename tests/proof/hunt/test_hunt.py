"""A seeded batch of the hunt for false proofs. tools/hunt.py runs as many as you like."""

from itertools import takewhile

import pytest
from proof.hunt.hunting import GENERATORS, trials


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    endless = trials(tmp_path_factory.mktemp("hunt"))
    return list(takewhile(lambda trial: trial.seed < len(GENERATORS), endless))


def test_no_verdict_contradicts_brute_force(batch):
    faults = [str(trial) for trial in batch if trial.fault]
    assert not faults, "\n\n".join(faults)


def test_nine_in_ten_right_ports_are_proved(batch):
    right = [trial for trial in batch if trial.is_right]
    unproved = [str(trial) for trial in right if trial.verdict != "proved"]
    assert len(unproved) <= len(right) / 10, "\n\n".join(unproved)


def test_each_generator_has_a_wrong_port_that_is_seen_to_differ(batch):
    caught = {trial.generator for trial in batch if trial.verdict == "differs"}
    assert caught == {generate.__name__ for generate in GENERATORS}


def test_it_reaches_the_method_on_terms(batch):
    by_terms = {trial.verdict for trial in batch if trial.method == "terms"}
    assert by_terms == {"proved", "differs"}


def test_some_differences_were_repeated(batch):
    assert sum(trial.repeats is True for trial in batch) >= 10
