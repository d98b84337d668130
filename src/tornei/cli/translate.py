"""Defines `tornei translate`, which prints or saves a Pascal program as Python."""

from pathlib import Path
from typing import Any

import click

from tornei.cli import options, remark
from tornei.errors import TorneiError


@click.command("translate")
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write here, with a module for each unit beside it. By default it is printed.",
)
@click.option("--force", is_flag=True, help="Replace files that are there.")
@click.option("--plain-floats", is_flag=True, help="Use Python's floats for every real.")
@options.loading
def command(
    path: Path, output: Path | None, force: bool, plain_floats: bool, loading: dict[str, Any]
) -> None:
    """Translate a Pascal program or unit into readable Python.

    What stayed un-Pythonic is listed on standard error, by line.
    """
    from tornei.program import load
    from tornei.translate import translate

    program = load(path, **loading)
    for text in program.remarks:
        remark(text)
    translation = translate(program.tree, plain_floats=plain_floats)
    if output:
        units = {output.with_name(f"{name}.py"): text for name, text in translation.units.items()}
        if output in units:
            raise TorneiError(f"{output} is where the unit of that name goes: choose another name.")
        sources = [module.source.path for module in program.tree.modules if module.source.path]
        _write({**units, output: translation.text}, sources, force)
    else:
        click.echo(translation.text.encode(), nl=False)
        if translation.units:
            remark(f"It imports {', '.join(translation.units)}: give -o to have them written too.")
    for line in translation.summary:
        remark(line)


def _write(texts: dict[Path, str], sources: list[Path], force: bool) -> None:
    """Write all the files, or none if any of them would replace something."""
    from tornei.saving import save

    for path in filter(Path.exists, texts):
        if any(map(path.samefile, sources)):
            raise TorneiError(f"{path} is the Pascal source: give -o a name that ends in .py.")
        if not force:
            raise TorneiError(f"{path} is already there: give --force to replace it.")
    for path, text in texts.items():
        _make_folder(path.parent)
        save(path, text)
    remark(f"Wrote {', '.join(map(str, texts))}.")


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TorneiError(f"cannot make the folder {folder}: {error.strerror}") from None
