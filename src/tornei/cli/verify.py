"""`tornei verify` proves two subjects equal, or finds an input on which they differ."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from tornei.cli import TROUBLE, finding, options, remark
from tornei.errors import TorneiError

_EXIT_CODES = {"proved": 0, "tested": 0, "differs": 1}


@click.command("verify", short_help="Prove a port equal, or find an input on which it differs.")
@click.argument("left", metavar="SUBJECT")
@click.argument("right", metavar="SUBJECT")
@click.argument("arguments", metavar="[-- ARG...]", nargs=-1)
@options.input_option
@finding.where
@finding.distinct
@finding.track
@click.option("--results", metavar="WHICH", help="Compare results alone: all, 1,3, 6..10 or -1.")
@click.option(
    "--tolerance",
    type=click.FloatRange(0),
    metavar="X",
    help="The relative error allowed in reals (1e-9).",
)
@click.option(
    "--samples",
    type=click.IntRange(1),
    metavar="N",
    help="How many to try where there is no proof.",
)
@click.option("--skip-errors", is_flag=True, help="Leave out inputs on which the Pascal stops.")
@click.option("--setup", metavar="ROUTINE", help="Call this on both sides before each case.")
@click.option(
    "--as",
    "as_",
    multiple=True,
    metavar="NAME=TYPE",
    callback=options.assignments,
    help="The Pascal type behind an untyped parameter or pointer.",
)
@click.option(
    "--file",
    "files",
    multiple=True,
    metavar="NAME=PATH",
    callback=options.assignments,
    help="Give both sides this file under that name, and vary no file.",
)
@options.outputs
@click.option("--force", is_flag=True, help="Let -o replace a file of tests.")
@options.stand_ins
@options.loading
@options.seed
@options.timeout
@options.as_json
def command(
    left: str,
    right: str,
    input_text: str | None,
    outputs: tuple[Path, ...],
    loading: dict[str, Any],
    as_json: bool,
    force: bool,
    **how: Any,
) -> None:
    """Prove two subjects equal, or find an input on which they differ.

    A SUBJECT is prog.pas, prog.pas:Routine, script.py, port.py:function or package.module:function.
    A unit and a module are verified routine by routine. The verdict is proved, differs (exit code
    1) or tested. The work is limited to about 30 seconds' worth of steps, or by --timeout.

    `-o test_NAME.py` records what the Pascal gave as a pytest file, which needs neither the Pascal
    nor tornei.
    """
    _fix_the_hash_seed()
    from tornei import api, report
    from tornei.saving import save

    tests = [path for path in outputs if path.suffix.lower() == ".py"]
    finding.check_outputs([path for path in outputs if path not in tests], replay=False)
    for path in tests:
        _require_free(path, (left, right), force)
    with finding.progress_bar() as progress:
        found = api.verify(
            left, right, input_text, progress=progress, **finding.given(how), **loading
        )
    finding.give_out(found, as_json)
    for path in outputs:
        if path.suffix.lower() == ".json":
            save(path, report.as_json(found))
        elif path in tests:
            _record(found, path)
        elif getattr(found, "difference", None):
            found.save(path)
        else:
            remark(f"{path} was not written: only a difference of two subjects can be drawn.")
    raise click.exceptions.Exit(_EXIT_CODES.get(found.verdict, TROUBLE))


def _require_free(path: Path, subjects: tuple[str, str], force: bool) -> None:
    from tornei.subjects.loading import split

    places = [Path(split(subject)[0]).resolve() for subject in subjects]
    if path.resolve() in places:
        raise TorneiError(f"{path} is what is being verified: name the tests test_{path.name}")
    if path.exists() and not force:
        raise TorneiError(f"{path} is already there: give --force to replace it")


def _record(found: Any, path: Path) -> None:
    from tornei.porting.recording import pytest_file
    from tornei.saving import save

    text, omitted = pytest_file(found, path)
    save(path, text, makes_folder=True)
    for line in [*omitted, f"Wrote {path}."]:
        remark(line)


def _fix_the_hash_seed() -> None:
    """Start again with one seed, so that a port that sees the order of a set gets one verdict."""
    is_own_process = sys.argv[1:2] == ["verify"] and os.name == "posix"  # Windows has no exec.
    if is_own_process and os.environ.get("PYTHONHASHSEED") != "0":
        command = [sys.executable, *sys.orig_argv[1:]]
        os.execve(sys.executable, command, os.environ | {"PYTHONHASHSEED": "0"})
