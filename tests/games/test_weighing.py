"""The weighing game: its rules, its command, and whole games in a real terminal."""

import json
import random
import re
from itertools import permutations

import pytest

import tornei as api
from tornei.games.errors import IllegalMove
from tornei.games.weighing.game import Game, Puzzle, Refuted
from tornei.games.weighing.pictures import optimal_tree
from tornei.games.weighing.sketches import diagram

OPTIMA = {"max": 7, "min": 7, "minmax": 10, "top-two": 9, "median": 12, "kth:3": 11, "sort": 16}


def shown(game):
    return [game.order.holder(rank) for rank in game.puzzle.ranks]


def played(goal, size, *pairs):
    game = Game(Puzzle(goal, size))
    for pair in pairs:
        game.weigh(*map("ABCDEFGH".index, pair))
    return game


def hinted(text):
    found = re.search(r"Weigh (.) against (.)", text)
    return found and found.groups()


@pytest.mark.parametrize(("goal", "optimum"), OPTIMA.items())
def test_the_adversary_forces_the_optimum_and_the_hints_reach_it(goal, optimum):
    game = played(goal, 8)
    while pair := hinted(game.hint()):
        game.weigh(*map("ABCDEFGH".index, pair))
    game.claim(shown(game))
    assert game.summary() == (
        f"Solved in {optimum} weighings; the optimum is {optimum}. Hints used: {optimum + 1}."
    )


@pytest.mark.parametrize("goal", OPTIMA)
def test_chance_never_beats_the_optimum_and_each_guess_is_truly_refuted(goal):
    for seed in range(3):
        game, rng = Game(Puzzle(goal, 6), seed), random.Random(seed)
        while None in shown(game):
            guess = rng.sample(range(6), len(game.puzzle.ranks))
            with pytest.raises(Refuted) as refusal:
                game.claim(guess)
            weights = refusal.value.weights
            assert sorted(weights) == [1, 2, 3, 4, 5, 6]
            assert all(weights[w.heavier] > weights[w.lighter] for w in game.weighings)
            assert [6 - weights[item] for item in guess] != list(game.puzzle.ranks)
            game.weigh(*rng.sample(range(6), 2))
            picture = diagram(game.order, {}, 38, 17).plain
            assert sorted(filter(str.isalpha, picture)) == list("ABCDEF")
        assert len(game.weighings) >= game.puzzle.optimum


def test_the_summary_names_the_weighing_that_lost_the_optimum():
    assert played("minmax", 4, "AB", "AC").summary() == (
        "Not finished, after 2 weighings; the optimum is 4. "
        "It was lost at weighing 2, A against C: C against D would have kept it."
    )
    assert "2, B against A: the answer was known." in played("max", 2, "AB", "BA").summary()


def test_undo_cannot_change_the_adversarys_answer():
    game = played("sort", 8, "AB", "CD")
    first = game.undo()
    assert game.order == first.before
    assert game.weigh(3, 2).heavier == first.heavier
    with pytest.raises(IllegalMove, match="no weighing"):
        played("max", 2).undo()


def test_the_optimal_tree_finds_the_median_of_every_ordering():
    tree = optimal_tree(Puzzle("median", 5), depth=6)
    for ranking in permutations("ABCDE"):
        node = tree.root
        while node.branches:
            left, _, right = node.text.rstrip("?").split()
            node = node.branches["yes" if ranking.index(left) < ranking.index(right) else "no"]
        assert node.text == ranking[2]


def test_the_optimum_needs_no_terminal(tornei, tmp_path):
    assert json.loads(tornei("weigh top-two --optimum --json").stdout) == {"optimum": 9}
    printed = tornei("weigh sort --items 3 --optimum -o tree.svg").stdout
    assert printed.startswith("Sort 3 objects by weight: the optimum is 3 weighings.\nA > B?\n")
    assert (tmp_path / "tree.svg").read_text().count('class="node result"') == 6 + 1  # The legend.


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("max", "needs a terminal"),
        ("mode --optimum", "there is no goal 'mode'"),
        ("kth:9", "at least 9 items"),
        ("sort --items 9", "9 is not in the range"),
        ("max --json", "--json needs --optimum"),
        ("max -o nowhere/game.svg", "no folder"),
        ("max --optimum -o tree.html", "cannot draw"),
    ],
)
def test_what_cannot_be_played_is_refused(tornei, line, message):
    result = tornei(f"weigh {line}")
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_a_game_by_keys(terminal):
    def screen(text):
        return "\n".join(terminal.lines_with(text))

    terminal.start("weigh top-two -o game.json -o game.svg", rows=24)
    screen("the heaviest and the second heaviest of 8 objects")
    terminal.press("Enter", "a", "b")
    screen("Not shown yet. The weights A=1")
    terminal.press("a", "H")
    screen("Weighings 1")
    terminal.press("u")
    screen("Weighing 1 is taken back")
    for number in range(1, 10):
        terminal.press("?")
        terminal.press(*hinted(screen(f"one, {10 - number} more")))
        log = re.findall(r"\d\. (.)>(.)", screen(f" {number}. "))
    (first,) = {winner for winner, _ in log} - {loser for _, loser in log}
    (second,) = set("ABCDEFGH") - {first} - {loser for winner, loser in log if winner != first}
    terminal.press("Enter", first, second)
    screen("Solved in 9 weighings; the optimum is 9. Hints used: 9. Answers refused: 1.")
    terminal.press("q")
    assert "Solved in 9" in screen("restored after 0")
    trace = api.trace(terminal.folder / "game.json")
    assert [(m.winner.letter, m.loser.letter) for m in trace.first_matches()] == log
    assert "second heaviest: 7" in (terminal.folder / "game.svg").read_text()


def test_a_game_by_mouse(terminal):
    def click(text, line_with):
        lines = terminal.lines_with(line_with)
        row = max(row for row, line in enumerate(lines) if line_with in line)
        for action in "Mm":
            terminal.press("-l", f"\x1b[<0;{lines[row].index(text) + 1};{row + 1}{action}")

    terminal.start("weigh max --items 2", rows=24)
    click("A", "A    B")
    terminal.lines_with("A is on the balance")
    click("B", "A    B")
    winner = re.search(r"(.) is heavier", "".join(terminal.lines_with("heavier than")[-5:]))[1]
    click("Answer", "Quit")
    terminal.lines_with("Which is the heaviest?")
    click(winner, "A    B")
    terminal.lines_with("Solved in 1 weighing; the optimum is 1.")
