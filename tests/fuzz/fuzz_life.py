"""Fuzz the Life readers: `python tests/fuzz/fuzz_life.py -max_total_time=600`, with atheris.

Any bytes must give a pattern or a `TorneiError`, and a pattern must survive being saved.
"""

from io import BytesIO

from tornei.errors import TorneiError
from tornei.games.life.plain import write_plaintext
from tornei.games.life.reading import read_pattern
from tornei.games.life.rle import write_rle

SEEDS = [
    b"#N Glider\n#CXRLE Pos=-1,-1 Gen=4\nx = 3, y = 3, rule = B3/S23:T8,6\nbo$2bo$\n3o!\n",
    b"#r 23/36\nx=12,y=4\n12o3$o!",
    b"bo$2bo$3o!",
    b"!Name: Glider\n!Rule: B36/S23:T5,5\n.O\n\n..O\nOOO\n",
    b"#Life 1.05\n#D Two blocks\n#R 23/3\n#P -1 -1\n.*\n..*\n#P 5 2\n***\n",
    b"#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    b"010\r\n001\r\n111\r\n",
    b'"0";"1"\n"1";"1"\n',
    "0 1 0\n1 1 1\n".encode("utf-16"),
]
LARGEST_TO_SAVE = 100_000


def check(data):
    """Whether `data` is a pattern that fits on its torus."""
    try:
        pattern = read_pattern(BytesIO(data), "fuzz")
        torus = pattern.torus or pattern.roomy_torus()
        board = pattern.placed_on(torus)
    except TorneiError:
        return False
    assert board.population == sum(row.count("1") for row in pattern.rows)
    if torus.width * torus.height <= LARGEST_TO_SAVE:
        for write in (write_rle, write_plaintext):
            saved = read_pattern(BytesIO(write(board, pattern.rule).encode()), "saved")
            assert (saved.placed_on(saved.torus), saved.rule) == (board, pattern.rule)
    return True


def main():
    from campaign import fuzz

    fuzz(check, SEEDS)


if __name__ == "__main__":
    main()
