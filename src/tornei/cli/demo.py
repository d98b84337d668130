"""`tornei demo` traces three tournaments, proves their ports, and catches a fault in one."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import tornei
from tornei.errors import TorneiError, reason_of

if TYPE_CHECKING:
    from tornei.program import Program
    from tornei.proof.verdict import Verdict
    from tornei.tracing.record import Trace

VALUES = [3, 2, 4, 5, 8, 6, 1, 7]
# Each program, what it finds, and its port in tornei.ports.
TOURNAMENTS = [
    ("max", "the largest", "maximum"),
    ("minmax", "both ends", "minmax"),
    ("stnd", "the top two", "top_two"),
]


@click.command()
@click.argument(
    "folder", metavar="[DIR]", required=False, type=click.Path(file_okay=False, path_type=Path)
)
def command(folder: Path | None) -> None:
    """Trace three programs, prove their ports, and catch a fault.

    With DIR, the pictures and a replay page are written there.
    """
    if folder:
        _make(folder)
    values = " ".join(map(str, VALUES))
    click.echo(f"Three Pascal programs weigh {values}. The winner of match #n goes on.")
    traces, verdicts = {}, {}
    for name, purpose, port in TOURNAMENTS:
        traces[name] = _trace(name, purpose, steps=folder is not None)
        verdicts[name] = _verify(name, port)
    _explain(traces["stnd"])
    _verify("stnd_fixed", "top_two")
    click.echo()
    if folder:
        _draw(folder, traces, verdicts["stnd"])
    else:
        click.echo("For pictures and a replay page: tornei demo DIR")


def _make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TorneiError(f"cannot make {folder}: {reason_of(error)}") from None


def _program(name: str) -> "Program":
    """Load a program from pascal/, which is in the package in a wheel, and else beside src/."""
    from tornei.program import load

    package = Path(tornei.__file__).parent
    home = package if (package / "pascal").is_dir() else package.parent.parent
    return load(home / "pascal" / f"{name}.pas")


def _trace(name: str, purpose: str, steps: bool) -> "Trace":
    from tornei.api import trace
    from tornei.drawing import as_text

    run: Trace = trace(_program(name), VALUES, steps=steps)
    click.secho(f"\n{name}.pas finds {purpose} in {run.matches} matches", bold=True)
    click.echo(as_text(run))
    return run


def _verify(name: str, port: str) -> "Verdict":
    from tornei.api import verify

    verdict: Verdict = verify(_program(name), f"tornei.ports:{port}")
    word = click.style(verdict.verdict, bold=True, fg="red" if verdict.difference else "blue")
    if found := verdict.difference:
        click.echo(f"{word}: on {found.spelled}, {name}.pas gives {found.left_compared}")
        click.echo(f"         and the Python port {port} gives {found.right_compared}")
    else:
        cases = f"{verdict.cases:,} {verdict.method}"
        click.echo(f"{word}: {name}.pas equals the Python port {port} on all {cases}")
    return verdict


def _explain(faulty: "Trace") -> None:
    from tornei.drawing.model.hasse import hasse_diagram

    for note in hasse_diagram(faulty).notes:
        click.echo(f"The fault shows in the run above. {note}")


def _draw(folder: Path, traces: dict[str, "Trace"], fault: "Verdict") -> None:
    from tornei.drawing import draw

    for name, run in traces.items():
        draw(run, folder / f"{name}.svg")
    draw(traces["stnd"], folder / "stnd-order.svg", view="order")
    draw(fault, folder / "stnd-difference.svg")
    draw(traces["stnd"], folder / "stnd-replay.html")
    click.echo(f"The pictures are in {click.format_filename(folder)}. Open stnd-replay.html first.")
