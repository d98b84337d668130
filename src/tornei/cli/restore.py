"""Defines `tornei restore`, which brings back the files that a run replaced or erased."""

from collections.abc import Sequence
from pathlib import Path

import click

from tornei.cli import TROUBLE, remark
from tornei.errors import TorneiError, printable
from tornei.runtime.files.backups import Backup, all_backups


@click.command("restore")
@click.argument("name", metavar="[BACKUP]", required=False)
@click.option("--list", "only_list", is_flag=True, help="Show the backups, and change nothing.")
def command(name: str | None, only_list: bool) -> None:
    """Bring back the files that a run replaced or erased.

    BACKUP is the number that the run printed. By default it is that of the last run that lost a
    file in this folder. What a restore replaces is backed up too.
    """
    backups, faults = ([Backup.open(name)], []) if name else _backups_here()
    for fault in faults:
        remark(fault)
    if only_list:
        click.echo(printable("\n".join(map(_row, backups)) or "This folder has no backups."))
        raise click.exceptions.Exit(TROUBLE if faults else 0)
    if faults:
        raise TorneiError("that may be the last run's: give the number of a backup from --list")
    if not (candidates := [backup for backup in backups if name or not backup.is_of_restore]):
        raise TorneiError("no run has replaced or erased a file in this folder")
    restored, replaced = candidates[-1].restore()
    click.echo(f"Restored: {names(restored)}" if restored else "Every file is as it was already.")
    if replaced.copies:
        click.echo(f"`tornei restore {replaced.name}` brings back what they held just now.")


def _backups_here() -> tuple[list[Backup], list[str]]:
    backups, faults = all_backups()
    here = Path().resolve()
    return [backup for backup in backups if backup.copies and backup.concerns(here)], faults


def _row(backup: Backup) -> str:
    before = "restore" if backup.is_of_restore else "run"
    when = f"{backup.time.astimezone():%Y-%m-%d %H:%M}"
    return f"{backup.name:>4}  {when}  before a {before}: {names(list(backup.copies))}"


def names(paths: Sequence[Path]) -> str:
    """Spell paths on one line, from the current folder where they lie under it."""
    here = Path().resolve()
    spelled = (str(path.relative_to(here) if path.is_relative_to(here) else path) for path in paths)
    return ", ".join(name if name.isprintable() else ascii(name) for name in spelled)
