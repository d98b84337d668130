import random
import subprocess
import tracemalloc

import pytest

from tornei.games.life.game import Game
from tornei.games.life.patterns import Pattern, soup
from tornei.games.life.reading import load_pattern
from tornei.games.life.rle import write_rle
from tornei.games.life.rules import Size, parse_rule


def named(name, width, height):
    return load_pattern(name).placed_on(Size(width, height))


def boards_until_a_repeat(board):
    """Every board of the game, and the generation at which the cycle starts."""
    generations = {}
    while board not in generations:
        generations[board] = len(generations)
        board = board.after(1)
    return list(generations), generations[board]


def test_the_ending_is_exact_and_is_known_as_soon_as_it_has_happened():
    chance, fates = random.Random(1), set()
    for seed in range(150):
        start = soup(Size(chance.randint(1, 9), chance.randint(1, 9)), 0.35, seed)
        boards, since = boards_until_a_repeat(start)
        period = len(boards) - since
        fate = "cycle" if period > 1 else "stable" if boards[-1].cells else "died out"
        fates.add(fate)
        for generation in (max(len(boards) - 2, 0), len(boards) - 1, len(boards), 10**30 + seed):
            game = Game(start)
            game.run_to(generation)
            has_ended = generation + 1 >= len(boards)
            assert game.ending_so_far() == ((fate, since, period) if has_ended else None)
            assert game.board == boards[min(generation, since + (generation - since) % period)]
    assert len(fates) == 3


@pytest.mark.parametrize("furthest", [100, 10**18])
def test_a_game_can_go_back(furthest):
    start = named("r-pentomino", 40, 30)
    game = Game(start)
    for generation in (3, 0, 99, 364, 365, 366):
        game.run_to(furthest)
        game.run_to(generation)
        assert (game.generation, game.board) == (generation, start.after(generation))
    with pytest.raises(ValueError, match="first generation"):
        game.run_to(-1)


def test_a_long_game_takes_no_more_memory_than_a_short_one():
    def peak(generations):
        game = Game(soup(Size(64, 64), 0.5, 1), parse_rule("B34/S34")[0])
        tracemalloc.start()
        game.run_to(generations)
        _, size = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert game.ending is None
        return size

    assert peak(3000) < 1.2 * peak(30)


def test_the_r_pentomino_has_116_cells_at_generation_1103():
    assert named("r-pentomino", 1024, 1024).after(1103).population == 116


def test_the_gun_makes_a_glider_every_30_generations():
    gun = named("gosper-gun", 100, 100)
    assert [gun.after(30 * shots).population for shots in range(3)] == [36, 41, 46]


@pytest.mark.parametrize("density", [0, 0.01, 0.3, 0.5, 1])
def test_a_soup_has_its_density(density):
    assert soup(Size(500, 400), density, 1).population / 200_000 == pytest.approx(density, rel=0.1)


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3678/S34678", "B2/S", "B1357/S02468"])
def test_the_same_boards_as_bgolly(rule, reference_tool, tmp_path):
    rule, _ = parse_rule(rule)
    sizes = [(1, 9), (9, 1), (2, 2), (2, 17), (3, 3), (31, 3), (7, 5), (30, 31), (61, 64), (97, 33)]
    sizes += [(5, 131), (251, 249), (257, 65)]
    for seed, size in enumerate(sizes):
        for generations in (1, 60):
            start = soup(Size(*size), 0.4, seed)
            (tmp_path / "start.rle").write_text(write_rle(start, rule))
            command = [reference_tool("bgolly"), "-m", str(generations), "-o", "end.rle"]
            subprocess.run([*command, "start.rle"], cwd=tmp_path, capture_output=True, check=True)
            # bgolly writes only the rectangle round the live cells.
            ours = Pattern.cropped(start.after(generations, rule).rows(), 0, 0)
            assert load_pattern(str(tmp_path / "end.rle")).rows == ours.rows, size
