import random

import pytest

from tornei.ports.life import CONWAY, Board, Rule, advance, next_generation

GLIDER = ["010000", "001000", "111000", "000000", "000000"]


def cell_by_cell(board, rule):
    """The next generation, straight from the definition."""
    rows, (width, height, _) = board.rows(), board

    def lives(x, y):
        around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        count = sum(rows[(y + dy) % height][(x + dx) % width] == "1" for dx, dy in around)
        return count in (rule.survives if rows[y][x] == "1" else rule.born)

    return Board.from_rows(
        ["".join(f"{lives(x, y):d}" for x in range(width)) for y in range(height)]
    )


def test_any_rule_on_any_small_torus_follows_the_definition():
    chance = random.Random(1)
    for _ in range(1500):
        width, height = chance.randint(1, 9), chance.randint(1, 9)
        density, share = chance.random(), chance.random()
        cells = sum(1 << bit for bit in range(width * height) if chance.random() < density)
        rule = Rule(*(frozenset(n for n in range(9) if chance.random() < share) for _ in "BS"))
        board = Board(width, height, cells)
        assert board.after(1, rule) == cell_by_cell(board, rule)
        assert board.after(1) == cell_by_cell(board, CONWAY)


@pytest.mark.parametrize("height", range(1, 67))
def test_the_torus_closes_wherever_its_last_row_falls_in_the_bands(height):
    board = Board(5, height, random.Random(height).getrandbits(5 * height))
    every_neighbour_counts = Rule(frozenset({1, 3, 5, 7}), frozenset({0, 2, 4, 6, 8}))
    for rule in (CONWAY, every_neighbour_counts):
        assert board.after(2, rule) == cell_by_cell(cell_by_cell(board, rule), rule)


def test_a_board_that_has_settled_is_skipped_to_the_right_phase():
    t_tetromino = Board(13, 13, 0b010 << 70 | 0b111 << 83)
    boards = [t_tetromino]
    for _ in range(15):
        boards.append(cell_by_cell(boards[-1], CONWAY))
    assert [t_tetromino.after(generation) for generation in range(16)] == boards
    assert t_tetromino.after(10**30 + 1) == boards[15] != boards[14]
    assert t_tetromino.after(-1) == t_tetromino


def test_a_glider_moves_one_cell_diagonally_in_four_generations():
    moved = Board.from_rows(GLIDER).after(4)
    assert moved.rows() == ["000000", "001000", "000100", "011100", "000000"]
    assert moved.population == 5


def test_lists_of_rows_go_in_and_come_out():
    across = [[y == 2 and 1 <= x <= 3 for x in range(5)] for y in range(5)]
    upright = [list(column) for column in zip(*across, strict=True)]
    assert next_generation(across) == upright
    assert advance(across, 2) == advance(across, 0) == across


@pytest.mark.parametrize("rows", [[], [""], ["01", "1"]])
def test_a_board_is_a_rectangle(rows):
    with pytest.raises(ValueError, match="rows of one length"):
        Board.from_rows(rows)


def test_a_large_board_can_be_shown():
    assert repr(Board(200, 200, 1 << 39_999)).startswith("Board(200, 200, 0x8000")


def test_a_rule_is_written_in_the_usual_way():
    assert str(CONWAY) == "B3/S23"
