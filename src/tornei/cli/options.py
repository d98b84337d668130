"""Defines the options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path

import click

from tornei.runtime.dialect import DIALECTS

Command = Callable[..., object]


def assignments(
    _: click.Context, option: click.Parameter, settings: tuple[str, ...]
) -> dict[str, str]:
    parted = [setting.partition("=") for setting in settings]
    if not all(name.strip() and value.strip() for name, _, value in parted):
        raise click.BadParameter(f"write it as {option.metavar}")
    return {name.strip(): value.strip() for name, _, value in parted}


def expand_patterns(_: click.Context, __: click.Parameter, paths: tuple[Path, ...]) -> list[Path]:
    """Expand patterns such as `*.pas` among file names, which the shells of Windows do not do."""
    from glob import glob

    def matches(path: Path) -> list[Path]:
        found = [] if path.exists() else glob(str(path.expanduser()), recursive=True)  # noqa: PTH207
        return sorted(map(Path, found)) or [path]

    return [match for path in paths for match in matches(path)]


def loading(command: Command) -> Command:
    """Add the options of `load`, which the command gets together as `loading`."""

    @click.option(
        "--set",
        "constants",
        multiple=True,
        metavar="NAME=VALUE",
        callback=assignments,
        help="Replace the value of a constant.",
    )
    @click.option(
        "--dialect",
        type=click.Choice(list(DIALECTS)),
        help="By default tp7, unless the source needs another.",
    )
    @click.option("--encoding", metavar="NAME", help="Of the source, such as cp850.")
    @click.option(
        "--allow",
        multiple=True,
        metavar="DIR",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="Let the program reach this folder too, and write any file there.",
    )
    @click.option(
        "--units",
        multiple=True,
        metavar="DIR",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="Look for units and includes in this folder too.",
    )
    @wraps(command)
    def gathered(*arguments: object, **options: object) -> object:
        names = "constants", "dialect", "encoding", "allow", "units"
        chosen = {name: options.pop(name) for name in names}
        chosen["replace"] = options.pop("replace", ())
        return command(*arguments, loading=chosen, **options)

    return gathered


stand_ins = click.option(
    "--with",
    "replace",
    multiple=True,
    metavar="PORT.py",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Let its functions stand in for the Pascal routines of the same names.",
)
seed = click.option("--seed", type=int, help="Fix Randomize, and any other chance.")
timeout = click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help="Stop after this long.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
outputs = click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a file, in the format of its extension.",
)
input_option = click.option(
    "--input", "input_text", metavar="VALUES", help='The values to read, such as "3 2 4".'
)
