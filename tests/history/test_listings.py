"""The published listings run unchanged, and our programs are faithful to them."""

import pytest

import tornei
from tornei.ports import maximum, minmax, top_two
from tornei.subjects.loading import subject_of

EXAMPLE = [3, 2, 4, 5, 8, 6, 1, 7]
RUNNABLE = {"max": "max.pas", "minmax": "restored/minmax.pas", "stnd": "restored/stnd.pas"}


@pytest.fixture(scope="module")
def published(listings):
    return {name: tornei.load(listings / path) for name, path in RUNNABLE.items()}


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("max", "Il maggiore è: 8\n"),
        ("minmax", "Il maggiore è: 8\nil minore è: 1\n"),
        ("stnd", "Il primo è: 8\nil secondo è: 6\n"),
    ],
)
def test_the_example_of_the_presentation(published, name, output):
    assert published[name].run(EXAMPLE).output == output


@pytest.mark.parametrize(("name", "place"), [("minmax", "3:66"), ("stnd", "7:263")])
def test_two_do_not_compile_as_published(listings, name, place):
    with pytest.raises(tornei.CompileError, match=f"{name}.pas:{place}"):
        tornei.load(listings / f"{name}.pas")


@pytest.mark.parametrize(
    ("name", "matches", "comparisons", "paths"),
    [("max", 7, 7, 128), ("minmax", 10, 14, 1024), ("stnd", 9, 9, 448)],
)
def test_their_counts(published, name, matches, comparisons, paths):
    trace = tornei.trace(published[name], EXAMPLE)
    assert (trace.matches, trace.comparisons) == (matches, comparisons)
    assert tornei.explore(published[name]).paths == paths


@pytest.mark.parametrize(
    ("name", "port", "verdict"),
    [("max", maximum, "proved"), ("minmax", minmax, "proved"), ("stnd", top_two, "differs")],
)
def test_against_the_ports(published, name, port, verdict):
    assert tornei.verify(published[name], port).verdict == verdict


@pytest.mark.parametrize("name", RUNNABLE)
def test_ours_is_proved_to_give_the_same_results(published, pascal, name):
    ours = tornei.load(pascal / f"{name}.pas")
    assert tornei.verify(published[name], ours, results="all").verdict == "proved"


def matches_of(program, values):
    return [
        (match.left.index, match.site.operator, match.right.index, match.truth)
        for match in tornei.trace(program, values).first_matches()
    ]


def values_that_give(matches):
    """Eight values on which these matches of < and > come out as stated, or None if none do."""
    values = [0] * 8
    while max(values) < 8:
        before = values.copy()
        for left, operator, right, truth in matches:
            low, high = (left, right) if (operator == "<") == truth else (right, left)
            values[high] = max(values[high], values[low] + truth)
        if values == before:
            return values
    return None


def every_path(program, opening=()):
    """An input and its matches for each path that begins with `opening`, ties included."""
    if values := values_that_give(opening):
        matches = matches_of(program, values)
        yield values, matches
        for turn in range(len(opening), len(matches)):
            *question, truth = matches[turn]
            yield from every_path(program, [*matches[:turn], (*question, not truth)])


@pytest.mark.parametrize("name", RUNNABLE)
def test_ours_makes_the_same_matches_in_the_same_order_on_every_path(published, pascal, name):
    ours, paths = subject_of(pascal / f"{name}.pas"), list(every_path(subject_of(published[name])))
    assert len(paths) == tornei.explore(published[name]).paths
    for values, matches in paths:
        assert matches_of(ours, values) == matches
