"""life.pas and hanoi.pas, against their ports."""

import pytest

import tornei
from tornei.ports import hanoi, life

GLIDER = life.Board.from_rows(["010000", "001000", "111000", "000000", "000000", "000000"])


@pytest.fixture(scope="module")
def life_pas(pascal):
    return tornei.load(pascal / "life.pas")


@pytest.fixture(scope="module")
def hanoi_pas(pascal):
    return tornei.load(pascal / "hanoi.pas")


def boards_in(output):
    pictures = output.translate(str.maketrans(".O", "01")).split("Generation")[1:]
    return [life.Board.from_rows(picture.split()[1:]) for picture in pictures]


def test_life_shows_a_glider_going_round_the_torus(life_pas, pascal):
    boards = boards_in(life_pas.run([str(pascal / "glider.txt"), 24]).output)
    assert boards == [GLIDER.after(generation) for generation in range(25)]
    assert boards[-1] == GLIDER


def test_life_plays_a_random_board(life_pas):
    first, *later = boards_in(life_pas.run(["", 10], seed=1).output)
    assert 0 < first.population < 36
    assert later == [first.after(generation) for generation in range(1, 11)]


@pytest.mark.parametrize(
    ("size", "message"), [(7, "7 rows of 7 digits"), (5, "larger than 5 by 5")]
)
def test_life_refuses_a_board_of_another_size(life_pas, pascal, size, message):
    run = life_pas.with_constants({"Size": size}).run([str(pascal / "glider.txt"), 1])
    assert run.exit_code == 1
    assert message in run.output


@pytest.mark.slow
def test_one_generation_is_proved_on_every_4x4_torus(life_pas):
    routine = life_pas.with_constants({"Size": 4}).routine("NextGeneration")
    verdict = tornei.verify(routine, life.next_generation, timeout=600)
    assert (verdict.verdict, verdict.cases) == ("proved", 2**16)


@pytest.mark.parametrize(("size", "generations"), [(7, "?90..100"), (20, "?0..8")])
@pytest.mark.slow
def test_long_runs_and_larger_boards_are_tested(life_pas, size, generations):
    routine = life_pas.with_constants({"Size": size}).routine("Advance")
    shape = f"Board=?*{size * size} Generations={generations}"
    verdict = tornei.verify(routine, life.advance, input=shape, samples=10)
    assert verdict.verdict == "tested"
    assert verdict.cases >= 10


def test_a_port_with_another_rule_is_caught(life_pas):
    def high_life(board):
        start = life.Board.from_rows(["".join(f"{cell:d}" for cell in row) for row in board])
        rule = life.CONWAY._replace(born=frozenset({3, 6}))
        return [[cell == "1" for cell in row] for row in start.after(1, rule).rows()]

    assert tornei.verify(life_pas.routine("NextGeneration"), high_life).verdict == "differs"


@pytest.mark.parametrize("disks", range(1, 8))
def test_hanoi_is_proved_to_make_the_moves_of_its_port(hanoi_pas, disks):
    """tests/ports sets the port against a breadth-first search on the same positions."""
    shape = f"{disks} ?*{disks}"
    for port, results in [(hanoi.minimum, "1"), (hanoi.solve, "2..-1")]:
        verdict = tornei.verify(hanoi_pas, port, input=shape, results=results)
        assert (verdict.verdict, verdict.cases) == ("proved", 3**disks)


def test_hanoi_counts_its_tallest_tower(hanoi_pas):
    assert hanoi_pas.routine("Minimum")(hanoi.tower(31), 31) == 2**31 - 1
