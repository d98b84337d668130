"""Our programs for the presentation's methods, against the ports."""

from itertools import permutations

import pytest

import tornei
from tornei.ports import maximum, minmax, top_two


@pytest.mark.parametrize(
    ("name", "port", "matches"),
    [
        ("max", maximum, 7),
        ("minmax", minmax, 10),
        ("stnd_fixed", top_two, 9),
        ("max_knockout", maximum, 7),
        ("minmax_two_scans", minmax, 14),
        ("top_two_rescan", top_two, 13),
        ("top_two_keep_round", top_two, 11),
    ],
)
def test_each_method_is_proved_and_always_makes_its_count(pascal, name, port, matches):
    verdict = tornei.verify(tornei.load(pascal / f"{name}.pas"), port)
    assert (verdict.verdict, verdict.matches.left) == ("proved", (matches, matches))


def test_all_against_all(pascal):
    program = tornei.load(pascal / "max_all_pairs.pas")
    assert tornei.trace(program, [3, 2, 4, 5, 8, 6, 1, 7]).matches == 28
    # It takes a path for each ordering, so the proof is of a smaller field.
    assert tornei.verify(program.with_constants({"Count": 5}), maximum).verdict == "proved"


def test_stnd_differs_on_an_input_that_shows_it(pascal):
    stnd = tornei.load(pascal / "stnd.pas")
    verdict = tornei.verify(stnd, top_two)
    assert verdict.verdict == "differs"
    assert not stnd.run(verdict.input).output.endswith(f"Second: {sorted(verdict.input)[-2]}\n")


def test_stnd_is_wrong_on_one_ordering_in_seven(pascal):
    stnd = tornei.load(pascal / "stnd.pas")
    outputs = (stnd.run(list(order)).output for order in permutations(range(1, 9)))
    assert sum(output != "Largest: 8\nSecond: 7\n" for output in outputs) == 5760
