"""Defines `tornei hanoi`, which plays the exercise, prints a solution or lists past results."""

import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

import click

from tornei.cli import TROUBLE, options, remark
from tornei.errors import LimitError, TorneiError
from tornei.games.terminal import has_terminal
from tornei.ports import hanoi

MAX_DISKS = 1_000
MOVES_PER_WRITE = 4_096


@click.group(invoke_without_command=True)
@click.option("--seed", type=int, metavar="N", help="Make the shuffled positions repeatable.")
@click.pass_context
def command(context: click.Context, seed: int | None) -> None:
    """Play the Tower of Hanoi, or print a shortest solution."""
    if context.invoked_subcommand:
        return
    if not has_terminal():
        raise TorneiError("the exercise needs a terminal: `tornei hanoi solve` works in a pipe")
    from tornei.games.hanoi.exercise import Exercise

    Exercise(seed).run()


@command.command()
@click.option("--disks", type=click.IntRange(min=0), metavar="N", help="A tower on peg 1 [3].")
@click.option("--from", "pegs", metavar="PEGS", help="Each disk's peg, smallest first: 13221.")
@click.option("--count", is_flag=True, help="Print only the number of moves.")
@options.as_json
def solve(disks: int | None, pegs: str | None, count: bool, as_json: bool) -> None:
    """Print the shortest way to bring every disk to peg 3."""
    position = _position(disks, pegs)
    minimum, moves = hanoi.minimum(position), hanoi.solve(position)
    if count:
        click.echo(json.dumps({"minimum": minimum}) if as_json else minimum)
    elif as_json:
        click.echo(f'{{"minimum": {minimum}, "moves": [', nl=False)
        _stream(_between_commas(map(_move_as_json, moves)))
        click.echo("\n]}")
    else:
        _stream(map(_move_as_line, moves))


@command.command()
@options.as_json
@click.pass_context
def results(context: click.Context, as_json: bool) -> None:
    """List the solved games, and mark the best times."""
    from tornei.games.hanoi.listing import as_document, as_table
    from tornei.games.hanoi.results import load_results

    games, faults = load_results()
    click.echo(json.dumps(as_document(games), indent=2) if as_json else as_table(games))
    for fault in faults:
        remark(fault)
    if faults:
        context.exit(TROUBLE)


def _position(disks: int | None, pegs: str | None) -> hanoi.Position:
    if pegs is None:
        return hanoi.tower(_within_limit(3 if disks is None else disks))
    digits = re.sub(r"[\s,]", "", pegs)
    if not re.fullmatch("[123]+", digits):
        raise click.BadParameter("give 1, 2 or 3 for each disk, as in 13221", param_hint="--from")
    if disks not in (None, _within_limit(len(digits))):
        raise click.UsageError(f"--from places {len(digits)} disks, but --disks says {disks}")
    return [int(digit) for digit in digits]


def _within_limit(disks: int) -> int:
    if disks > MAX_DISKS:
        raise LimitError(f"{disks:,} disks are past the limit of {MAX_DISKS:,}")
    return disks


# A solution makes the same few moves again and again, so each is formatted only once.
@cache
def _move_as_line(move: hanoi.Move) -> str:
    return f"Disk {move.disk} from {move.source} to {move.target}\n"


@cache
def _move_as_json(move: hanoi.Move) -> str:
    return "\n  " + json.dumps({"disk": move.disk, "from": move.source, "to": move.target})


def _between_commas(items: Iterator[str]) -> Iterator[str]:
    yield from islice(items, 1)
    yield from ("," + item for item in items)


def _stream(pieces: Iterator[str]) -> None:
    while batch := "".join(islice(pieces, MOVES_PER_WRITE)):
        click.echo(batch, nl=False)
