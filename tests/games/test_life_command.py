import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tornei.games.life import game, pictures


def outcome(tornei, options):
    return json.loads(tornei(f"life {options} --json").stdout)


def test_in_a_pipe_it_prints_the_last_board(tornei):
    run = tornei("life blinker -g 1 --size 5x5")
    assert run.output == (
        ".....\n..O..\n..O..\n..O..\n.....\n"
        "! Generation 1: 3 live cells. A cycle of period 2 from generation 0.\n"
    )


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23"])
def test_what_it_prints_goes_on_with_its_rule_and_torus(tornei, rule):
    soup = f"life --random 0.4 --seed 1 --size 19x12 --rule {rule}"
    resumed = tornei("life - -g 4", tornei(f"{soup} -g 3").stdout).stdout
    assert resumed.splitlines()[:-1] == tornei(f"{soup} -g 7").stdout.splitlines()[:-1]


@pytest.mark.parametrize(
    ("pattern", "sentence"),
    [
        ("OO", "Generation 1: 0 live cells. Died out at generation 1."),
        ("OO\nO.", "Generation 1: 4 live cells. Stable from generation 1."),
        (".O\nOOO", "Generation 11: 12 live cells. A cycle of period 2 from generation 9."),
    ],
)
def test_it_says_how_the_game_ended(tornei, pattern, sentence):
    assert tornei("life -", pattern).stdout.endswith(sentence + "\n")


def test_a_game_that_goes_on_is_stopped(tornei, monkeypatch):
    monkeypatch.setattr(game, "PATIENCE", 50)
    result = outcome(tornei, "r-pentomino")
    assert (result["generation"], result["ending"]) == (50, None)


def test_a_huge_generation_is_reached_by_skipping(tornei):
    assert outcome(tornei, f"glider --size 8x6 -g {10**40}") == {
        "generation": 10**40,
        "population": 5,
        "width": 8,
        "height": 6,
        "rule": "B3/S23",
        "ending": {"fate": "cycle", "since": 0, "period": 96},
    }


@pytest.mark.parametrize(("name", "cells"), [("block", 4), ("beehive", 6)])
def test_the_still_lifes_are_stable(tornei, name, cells):
    assert f"{cells} live cells. Stable from generation 0." in tornei(f"life {name}").stdout


def test_it_says_which_torus_it_took(tornei):
    Path("p.rle").write_text("x = 3, y = 1, rule = B3/S23:T9,7\n3o!")
    assert "The torus is 9x7, as named" in tornei("life p.rle").stderr
    assert "The torus is 35x33, with room" in tornei("life blinker").stderr
    assert outcome(tornei, "p.rle --size 5x6")["width"] == 5


def test_a_seed_repeats_a_soup_and_is_given_if_it_was_drawn(tornei):
    first = tornei("life --random 0.4 -g 0")
    seed = int(first.stderr.split("seed ")[1].split(";")[0])
    assert tornei(f"life --random 0.4 -g 0 --seed {seed}").stdout == first.stdout
    assert tornei(f"life --random 0.4 -g 0 --seed {seed + 1}").stdout != first.stdout


@pytest.mark.parametrize("name", ["saved.rle", "saved.cells"])
def test_a_saved_game_goes_on_as_it_would_have(tornei, name):
    soup = "life --random 0.3 --seed 1 --size 91x17 --rule B36/S23"
    tornei(f"{soup} -g 20 -o {name}")
    resumed, whole = tornei(f"life {name} -g 5").stdout, tornei(f"{soup} -g 25").stdout
    assert resumed.split("!")[0] == whole.split("!")[0]


def test_rle_is_written_in_runs_on_short_lines(tornei):
    tornei("life - -g 0 --size 5x4 -o p.rle", "OOO.O\n.....\n.....\n..O..")
    assert Path("p.rle").read_text() == "x = 5, y = 4, rule = B3/S23:T5,4\n3obo3$2bo!\n"
    tornei("life --random 0.5 -g 0 -o p.rle")
    assert max(map(len, Path("p.rle").read_text().splitlines())) == 70


def rows_in(image, width, height):
    cells = image.convert("L").resize((width, height), Image.Resampling.NEAREST)
    return [
        "".join("O" if cells.getpixel((x, y)) < 128 else "." for x in range(width))
        for y in range(height)
    ]


def test_pictures_show_the_boards(tornei):
    def board(generation):
        return tornei(f"life glider --size 7x5 -g {generation}").stdout.splitlines()[:-1]

    tornei("life glider --size 7x5 -g 6 -o last.png -o run.gif")
    with Image.open("last.png") as last, Image.open("run.gif") as run:
        assert rows_in(last, 7, 5) == board(6)
        assert run.n_frames == 7
        for generation in range(7):
            run.seek(generation)
            assert rows_in(run, 7, 5) == board(generation)


def test_a_long_run_is_thinned_to_the_limit_of_frames(tornei, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_FRAMES", 5)
    assert "room for 5 of" in tornei(f"life glider --size 7x5 -g {10**20} -o run.gif").stderr
    with Image.open("run.gif") as run:
        assert run.n_frames == 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("gosper-gun --size 20x20", "the pattern is 36x9, and does not fit on a 20x20 torus"),
        ("glider --size 100000x100000", "the limits are"),
        ("--random 0.5 --size 70000x1", "the limits are"),
        ("glider --size 0x5", "at least 1"),
        ("glider -g -1", "not in the range"),
        ("glider --rule B3/S23/4", "more than two states"),
        ("--random 30", "from 0 to 1"),
        ("--random nan", "from 0 to 1"),
        ("glider --random 0.5", "not both"),
        ("gilder", "there is no file or pattern gilder: choose from glider,"),
        ("missing.rle", "cannot read missing.rle: no such file"),
        (".", "it is a folder"),
        ("glider -o out.jpg", "must end in .rle, .cells, .png or .gif"),
        ("glider -o no/such/folder.rle", "cannot write"),
        ("--random 0.5 --rule B34/S34 -g 1000000000000 --timeout 0.05", "time limit"),
    ],
)
def test_bad_input_gets_a_sentence(tornei, options, message):
    run = tornei(f"life {options}")
    assert (run.exit_code, run.stdout) == (2, "")
    assert message in run.stderr


@pytest.mark.parametrize(
    ("words", "message"), [(["life", "-"], "there is no pattern"), (["hanoi"], "needs a terminal")]
)
def test_a_closed_standard_input_gets_a_sentence(words, message):
    command = [sys.executable, "-m", "tornei", *words]
    run = subprocess.run(command, preexec_fn=lambda: os.close(0), capture_output=True, text=True)
    assert run.returncode == 2
    assert message in run.stderr
