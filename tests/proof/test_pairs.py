"""Right ports of routines that compute are proved, and rare faults are found."""

import pytest
from proof.pairs import PAIRS

import tornei
from tornei.ports import maximum, minmax

# `make bench TOPICS=pairs` has these too. Each takes many seconds, or is out of reach.
SLOW = {"gcd_word", "popcount", "max_subarray_8"}
QUICK = sorted(PAIRS.keys() - SLOW)


@pytest.mark.parametrize("name", [name for name in QUICK if name != "upcase_8"])
def test_a_right_port_is_proved(name):
    assert PAIRS[name].verify("right", samples=300).verdict == "proved"


@pytest.mark.parametrize("name", QUICK)
def test_a_rare_fault_is_found(name):
    assert PAIRS[name].verify("faulty").verdict == "differs"


def test_upper_is_no_port_of_upcase_beyond_ascii():
    assert not PAIRS["upcase_8"].verify("right").input[0].isascii()


@pytest.mark.parametrize(
    ("name", "port", "size"), [("max", maximum, "Count=64"), ("minmax", minmax, "Pairs=32")]
)
def test_a_tournament_of_64_is_proved_against_its_port(pascal, name, port, size):
    constant, value = size.split("=")
    verdict = tornei.verify(pascal / f"{name}.pas", port, "?*64", constants={constant: int(value)})
    assert (verdict.verdict, verdict.method) == ("proved", "terms")
