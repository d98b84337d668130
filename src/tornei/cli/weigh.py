"""`tornei weigh` plays the weighing game, or shows the optimal way to play it."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tornei.cli import finding, options
from tornei.drawing import check_output
from tornei.errors import TorneiError
from tornei.games.terminal import has_terminal

if TYPE_CHECKING:
    from tornei.games.weighing.game import Puzzle

MOST_OBJECTS = 8


@click.command("weigh", short_help="Play the weighing game against an adversary.")
@click.argument("goal")
@click.option(
    "--items",
    type=click.IntRange(1, MOST_OBJECTS),
    default=MOST_OBJECTS,
    metavar="N",
    help="The number of objects [8].",
)
@click.option("--optimum", is_flag=True, help="Show an optimal method, and do not play.")
@options.outputs
@click.option(
    "--view", type=click.Choice(["tournament", "order"]), help="Which picture of the game to draw."
)
@finding.depth
@click.option("--seed", type=int, metavar="N", help="Make the adversary's answers repeatable.")
@options.as_json
def command(
    goal: str,
    items: int,
    optimum: bool,
    outputs: tuple[Path, ...],
    view: str | None,
    depth: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Find the heaviest of eight objects in the fewest weighings, against an adversary.

    GOAL is max, min, minmax, top-two, median, kth:K or sort. -o draws the game when it ends or,
    with --optimum, an optimal decision tree.
    """
    from tornei.games.weighing.game import Puzzle

    if optimum and view:
        raise click.UsageError("--view is for a game, and --optimum draws a decision tree")
    if not optimum and (as_json or depth):
        raise click.UsageError(f"{'--json' if as_json else '--depth'} needs --optimum")
    puzzle = Puzzle(goal.lower(), items)
    if optimum:
        _show_optimum(puzzle, outputs, depth, as_json)
    else:
        _play(puzzle, outputs, view, seed)


def _play(puzzle: "Puzzle", outputs: tuple[Path, ...], view: str | None, seed: int | None) -> None:
    finding.check_outputs(outputs, replay=True)
    if not has_terminal():
        raise TorneiError("the game needs a terminal: `tornei weigh --optimum` works in a pipe")
    from tornei.drawing import draw
    from tornei.drawing.labels import wrapped
    from tornei.games.weighing.pictures import trace_of
    from tornei.games.weighing.screen import WeighingGame
    from tornei.saving import save
    from tornei.tracing.stored import to_json

    (app := WeighingGame(puzzle, seed)).run()
    if not (game := app.last_played):
        return
    click.echo("\n".join(wrapped([f"{puzzle.task}.", game.summary()], 80)))
    trace = trace_of(game)
    for path in outputs:
        if path.suffix.lower() == ".json":
            save(path, to_json(trace))
        else:
            draw(trace, path, view)


def _show_optimum(
    puzzle: "Puzzle", outputs: tuple[Path, ...], depth: int | None, as_json: bool
) -> None:
    from tornei.drawing.dispatch import save_figure
    from tornei.drawing.terminal.trees import folded_text
    from tornei.games.weighing.pictures import optimal_figure, optimal_tree
    from tornei.report.layout import counted

    for path in outputs:
        check_output(path)
    for path in outputs:
        save_figure(optimal_figure(puzzle, depth), path)
    if as_json:
        click.echo(json.dumps({"optimum": puzzle.optimum}))
    else:
        headline = f"{puzzle.task}: the optimum is {counted(puzzle.optimum, 'weighing')}."
        click.echo("\n".join([headline, *folded_text(optimal_tree(puzzle, depth), 80)]))
