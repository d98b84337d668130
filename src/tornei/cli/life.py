"""Defines `tornei life`, which plays Life in the terminal, or runs it and gives the last board."""

import json
import random
import re
import sys
from io import BytesIO
from pathlib import Path

import click

from tornei.cli import options, remark
from tornei.games.life.game import Game, describe
from tornei.games.life.patterns import Pattern, soup
from tornei.games.life.plain import write_outcome
from tornei.games.life.reading import load_pattern, read_pattern
from tornei.games.life.rules import Size, parse_rule
from tornei.games.life.writing import writer_for
from tornei.games.terminal import has_terminal
from tornei.ports.life import Board
from tornei.runtime.limits import deadline
from tornei.saving import save

SOUP_SIZE = Size(64, 40)


def _size(_context: click.Context, _option: object, text: str | None) -> Size | None:
    if text is None:
        return None
    side = "0*([1-9][0-9]{0,17})"
    if not (match := re.fullmatch(f"{side}(?: *[xX×,] *{side})?", text.strip())):
        raise click.BadParameter("give a width and a height of at least 1, as in 80x50")
    return Size(int(match[1]), int(match[2] or match[1]))


@click.command()
@click.argument("file", required=False)
@click.option(
    "-g",
    "--generations",
    type=click.IntRange(min=0),
    metavar="N",
    help="Stop at generation N, not where the game ends.",
)
@click.option("--size", metavar="WxH", callback=_size, help="The torus to play on.")
@click.option("--rule", metavar="RULE", help="A rule such as B36/S23, in place of the file's.")
@click.option(
    "--random",
    "density",
    type=float,
    metavar="DENSITY",
    help="Start with this share of the cells alive, from 0 to 1.",
)
@options.seed
@options.outputs
@options.timeout
@options.as_json
def command(
    file: str | None,
    generations: int | None,
    size: Size | None,
    rule: str | None,
    density: float | None,
    seed: int | None,
    outputs: tuple[Path, ...],
    timeout: float | None,
    as_json: bool,
) -> None:
    """Play Conway's Life on a torus.

    FILE is RLE, plaintext, Life 1.05 or 1.06, or a grid of 0 and 1; or - for standard input; or one
    of glider, blinker, beehive, block, r-pentomino (the default) and gosper-gun.

    It plays on the screen. In a pipe, or with -o, --json or --timeout, it goes straight to the end.
    -o writes the last board as .rle, .cells or .png, or the whole run as .gif.
    """
    if density is not None and file is not None:
        raise click.UsageError("give a pattern or --random, not both")
    writers = {path: writer_for(path) for path in outputs}
    pattern = _overridden(_pattern(file) if density is None else Pattern(rows=[]), rule, size)
    board = _placed(pattern, size) if density is None else _soup(pattern, density, seed)
    game = Game(board, pattern.rule)
    if has_terminal() and not (outputs or as_json or timeout):
        _play(game, generations)
        return

    with deadline(timeout):
        if generations is None:
            game.run_to_ending()
        else:
            game.run_to(generations)
        outcome = _as_json(game) if as_json else _as_text(game, with_board=not outputs)
        contents = {path: write(game) for path, write in writers.items()}
    for path, content in contents.items():
        save(path, content)
    if any(path.suffix.lower() == ".gif" for path in outputs):
        _remark_on_frames(game)
    click.echo(outcome)


def _pattern(file: str | None) -> Pattern:
    if file == "-":
        return read_pattern(sys.stdin.buffer if sys.stdin else BytesIO(), "standard input")
    return load_pattern("r-pentomino" if file is None else file)


def _overridden(pattern: Pattern, rule_text: str | None, size: Size | None) -> Pattern:
    rule, torus = (pattern.rule, None) if rule_text is None else parse_rule(rule_text)
    return pattern._replace(rule=rule, torus=size or torus or pattern.torus)


def _placed(pattern: Pattern, size: Size | None) -> Board:
    torus = pattern.torus or pattern.roomy_torus()
    board = pattern.placed_on(torus)
    if size is None:
        why = "as named with the rule" if pattern.torus else "with room around the pattern"
        remark(f"The torus is {torus}, {why}; --size chooses another.")
    return board


def _soup(pattern: Pattern, density: float, seed: int | None) -> Board:
    if not 0 <= density <= 1:
        raise click.BadParameter("give a share from 0 to 1, such as 0.3", param_hint="--random")
    torus = pattern.torus or SOUP_SIZE
    chosen_seed = random.randrange(10**6) if seed is None else seed
    board = soup(torus, density, chosen_seed)
    if seed is None or not pattern.torus:
        remark(
            f"The torus is {torus}, and the seed {chosen_seed}; --size and --seed choose others."
        )
    return board


def _play(game: Game, generations: int | None) -> None:
    from tornei.games.life.player import Player

    player = Player(game, generations)
    player.run()
    click.echo(describe(player.game.generation, player.game.board.population, player.ending))


def _remark_on_frames(game: Game) -> None:
    from tornei.games.life.pictures import frame_generations

    if (frames := len(frame_generations(game))) <= game.generation:
        remark(f"The GIF has room for {frames:,} of the generations, evenly spaced.")


def _as_text(game: Game, with_board: bool) -> str:
    summary = describe(game.generation, game.board.population, game.ending_so_far())
    return write_outcome(game.board, game.rule, summary) if with_board else summary


def _as_json(game: Game) -> str:
    board, ending = game.board, game.ending_so_far()
    return json.dumps(
        {
            "generation": game.generation,
            "population": board.population,
            "width": board.width,
            "height": board.height,
            "rule": str(game.rule),
            "ending": ending._asdict() if ending else None,
        }
    )
