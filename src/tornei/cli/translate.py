"""Defines `tornei translate`, which prints or saves Pascal as Python."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tornei.cli import TROUBLE, options, remark
from tornei.errors import TorneiError

if TYPE_CHECKING:
    from tornei.ir import tree
    from tornei.translate import Translation

_PACKAGE = '''"""These modules import each other by bare names, so each runs as a script too."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent))
'''


@click.command("translate", short_help="Translate Pascal into readable Python.")
@click.argument("path", metavar="FILE|DIR", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="FILE|DIR",
    type=click.Path(path_type=Path),
    help="Write here, with a module for each unit beside it. By default it is printed.",
)
@click.option("--force", is_flag=True, help="Replace files that are there.")
@click.option("--plain-floats", is_flag=True, help="Use Python's floats for every real.")
@options.loading
def command(
    path: Path, output: Path | None, force: bool, plain_floats: bool, loading: dict[str, Any]
) -> None:
    """Translate a Pascal program, a unit or a folder of them into readable Python.

    A folder becomes a package, with each unit in it once. What stayed un-Pythonic is listed on
    standard error, by line.
    """
    from tornei.program import load
    from tornei.translate import translate

    if path.is_dir():
        _translate_folder(path, output, loading, force=force, plain_floats=plain_floats)
        return
    program = load(path, **loading)
    for text in program.remarks:
        remark(text)
    translation = translate(program.tree, plain_floats=plain_floats)
    if output:
        _write(_files_of(translation, output), [program.tree], force)
    else:
        click.echo(translation.text.encode(), nl=False)
        if translation.units:
            remark(f"It imports {', '.join(translation.units)}: give -o to have them written too.")
    for line in translation.summary:
        remark(line)


def _translate_folder(
    folder: Path, output: Path | None, loading: dict[str, Any], *, force: bool, plain_floats: bool
) -> None:
    """Translate all that can be, and end with an error if something could not."""
    from tornei.program.projects import load_folder
    from tornei.translate import translate

    if not output or output.suffix == ".py":
        raise TorneiError(f"{folder} is a folder: give -o the folder of the package to write")
    trees, errors = load_folder(folder, **loading)
    texts, summary = dict[Path, str](), list[str]()
    for whole in trees:
        try:
            translation = translate(whole, plain_floats=plain_floats)
        except TorneiError as error:
            errors.append(error)
            continue
        files = _files_of(translation, output / f"{translation.name}.py")
        if twice := files.keys() & texts.keys():
            raise TorneiError(f"two of the sources would become {min(twice)}: rename one")
        texts |= files
        summary += translation.summary
    if texts:
        _write({output / "__init__.py": _PACKAGE, **texts}, trees, force)
    for line in [*summary, *map(str, errors)]:
        remark(line)
    if errors:
        raise click.exceptions.Exit(TROUBLE)


def _files_of(translation: Translation, output: Path) -> dict[Path, str]:
    main = output / f"{translation.name}.py" if output.is_dir() else output
    units = {main.with_name(f"{name}.py"): text for name, text in translation.units.items()}
    if main in units:
        raise TorneiError(f"{main} is where the unit of that name goes: choose another name")
    return {**units, main: translation.text}


def _write(texts: dict[Path, str], trees: list[tree.Program], force: bool) -> None:
    """Write all the files, or none if any of them would replace something."""
    from tornei.saving import save

    sources = [module.source.path for whole in trees for module in whole.modules]
    for path in filter(Path.exists, texts):
        if any(map(path.samefile, filter(None, sources))):
            raise TorneiError(f"{path} is the Pascal source: give -o a name that ends in .py")
        if not force:
            raise TorneiError(f"{path} is already there: give --force to replace it")
    for path, text in texts.items():
        save(path, text, makes_folder=True)
    remark(f"Wrote {', '.join(map(str, texts))}.")
