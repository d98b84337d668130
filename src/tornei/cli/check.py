from pathlib import Path
from typing import Any

import click

from tornei.cli import TROUBLE, finding, options

_COLOURS = {
    "proved": "green",
    "compiles": "green",
    "tested": "cyan",
    "differs": "red",
    "unclear": "yellow",
    "unsupported": "yellow",
    "error": "magenta",
}


@click.command("check", short_help="Mark a folder of programs against one exercise.")
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=click.Path(path_type=Path),
    callback=options.expand_patterns,
)
@click.option(
    "--expect",
    metavar="GOAL",
    help="max, min, minmax, top-two, median, kth:K, sort, any subject, or a .csv of cases.",
)
@click.option("--values", metavar="LOW..HIGH", help="The range of every data number.")
@click.option("--python", is_flag=True, help="Run the .py files of a folder too, with your rights.")
@click.option("--input", metavar="SHAPE", help='Such as "n ?1..100*n", for n from 1 to 5.')
@click.option("--results", metavar="WHICH", help="Where the answer is: 1,3, 6..10 or -1.")
@click.option(
    "--means",
    metavar="WORDS=ANSWER",
    multiple=True,
    help='The answer that a sentence stands for, such as "ganjil=False".',
)
@click.option(
    "--accept",
    metavar="LAPSE",
    multiple=True,
    help="Pass a program that is right but for this, such as few-decimals. Its row names it.",
)
@finding.track
@finding.distinct
@options.outputs
@options.loading
@options.seed
@options.timeout
@options.as_json
def command(
    paths: tuple[Path, ...],
    outputs: tuple[Path, ...],
    loading: dict[str, Any],
    as_json: bool,
    **how: Any,
) -> None:
    """Check a folder of programs against one exercise, a row for each.

    Each program's input, size and answer are worked out by running it; --input, --results, --means,
    --accept, --track and --distinct are for a row that says unclear. Without --expect nothing runs,
    and each file is only compiled. -o takes .html, .csv and .json. --timeout is for each file, 20 s
    by default.
    """
    from tornei.classroom import checking, formats, table

    for path in outputs:
        formats.writer_for(path)
    with finding.progress_bar() as progress:
        roll = checking.check(paths, progress=progress, **finding.given(how), **loading)
    click.echo(formats.as_json(roll).rstrip() if as_json else table.as_table(roll, _painted))
    for path in outputs:
        roll.save(path)
    has_no_verdict = roll.tally.keys() & {"unclear", "error"}
    raise click.exceptions.Exit(1 if "differs" in roll.tally else TROUBLE if has_no_verdict else 0)


def _painted(text: str, role: str) -> str:
    if role == "aside":
        return click.style(text, dim=True)
    return click.style(text, _COLOURS[role], bold=True) if role in _COLOURS else text
