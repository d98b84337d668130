"""Holds what `trace`, `explore` and `verify` share: options, a progress bar and the output."""

import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tornei.cli import remark
from tornei.drawing import VIEWS, check_output

if TYPE_CHECKING:
    from tornei.report import Result

_SECONDS_BEFORE_A_BAR = 1.0


def _no_expression(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    if text and re.search("[<>]|[=!]=", text):
        raise click.BadParameter("name a function that makes this test, as in checks.py:is_sorted")
    return text


track = click.option(
    "--track",
    multiple=True,
    metavar="NAME",
    help="Take as data what this variable gets from Random, a literal or a file.",
)
where = click.option(
    "--where",
    metavar="SUBJECT",
    callback=_no_expression,
    help="A precondition, such as checks.py:is_sorted.",
)
distinct = click.option("--distinct", is_flag=True, help="Leave out inputs with ties.")
view = click.option("--view", type=click.Choice(VIEWS), help="Which picture to draw.")
step = click.option(
    "--step", type=click.IntRange(min=0), metavar="K", help="Draw only the first K matches."
)
depth = click.option(
    "--depth", type=click.IntRange(min=1), metavar="D", help="Fold the decision tree below level D."
)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Drop the options that were left out, so that the API's defaults hold."""
    return {name: value for name, value in options.items() if value is not None}


def check_outputs(paths: Iterable[Path], *, replay: bool) -> None:
    for path in paths:
        if path.suffix.lower() != ".json":
            check_output(path, replay=replay)


def give_out(result: "Result", as_json: bool, picture: Callable[[], str] = str) -> None:
    from tornei import report

    click.echo(report.as_json(result).rstrip() if as_json else report.describe(result, picture()))
    for text in getattr(result, "remarks", ()):
        remark(text)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int | None], None] | None]:
    """Give a callback that draws a bar on a terminal, once the work has taken a second."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = "{task.completed:>9,} {task.description}", BarColumn(), TimeElapsedColumn()
    bar = Progress(
        *columns,
        console=Console(file=sys.stderr),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=None)
    task, start = bar.tasks[0], time.monotonic()

    def show(what: str, done: int, total: int | None) -> None:
        if time.monotonic() > start + _SECONDS_BEFORE_A_BAR:
            task.description, task.completed, task.total = what, done, total
            bar.start()
            bar.refresh()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
