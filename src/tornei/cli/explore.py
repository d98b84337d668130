"""`tornei explore` counts the matches of all the runs of a subject."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tornei.cli import finding, options

if TYPE_CHECKING:
    from tornei.proof.exploration import Exploration


def _sizes(_: click.Context, __: click.Parameter, text: str | None) -> list[int] | None:
    if text is None:
        return None
    ranges = [
        re.fullmatch(r"(\d{1,7})(?:\.\.(\d{1,7}))?", part.strip()) for part in text.split(",")
    ]
    if not all(ranges):
        raise click.BadParameter("write it as 2..8 or 10,100,1000")
    return [n for ends in ranges if ends for n in range(int(ends[1]), int(ends[2] or ends[1]) + 1)]


@click.command("explore", short_help="Give the best, worst and mean number of comparisons.")
@click.argument("subjects", metavar="SUBJECT...", nargs=-1, required=True)
@options.input_option
@click.option(
    "--sizes",
    metavar="2..8",
    callback=_sizes,
    help='Repeat for each n, as in --input "n ?*n" or --set Max=n.',
)
@finding.where
@finding.distinct
@finding.track
@options.outputs
@finding.view
@finding.step
@finding.depth
@options.loading
@options.seed
@options.timeout
@options.as_json
def command(
    subjects: tuple[str, ...],
    input_text: str | None,
    outputs: tuple[Path, ...],
    view: str | None,
    step: int | None,
    depth: int | None,
    loading: dict[str, Any],
    as_json: bool,
    **how: Any,
) -> None:
    """Count the matches of all runs: best, worst and mean, and the decision tree.

    In --input, ? is any value, ?1..100 one in a range, and *N repeats: "5 ?*5". Where the paths are
    too many for about 30 seconds' worth of steps, or for --timeout, the mean is sampled and the
    best and the worst are searched for. Several subjects share one table and one chart.
    """
    from tornei import api

    subject = list(subjects) if subjects[1:] else subjects[0]
    is_one = how["sizes"] is None and len(subjects) == 1
    finding.check_outputs(outputs, replay=is_one)
    with finding.progress_bar() as progress:
        found = api.explore(subject, input_text, progress=progress, **finding.given(how), **loading)
    finding.give_out(found, as_json, lambda: _picture(found, view, step, depth) if is_one else "")
    for path in outputs:
        found.save(path, view=view, step=step, depth=depth)


def _picture(found: "Exploration", view: str | None, step: int | None, depth: int | None) -> str:
    """Draw the view that is asked for, or else the decision tree if it is small."""
    if not (view or depth or 1 < (found.paths or 0) <= 16):
        return ""
    from tornei.drawing import VIEWS_OF_A_RUN, VIEWS_OF_STEPS, as_text

    if view in VIEWS_OF_A_RUN:
        return as_text(found.trace_worst(view in VIEWS_OF_STEPS), view, step, depth)
    return as_text(found, depth=depth)
