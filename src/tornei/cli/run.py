from __future__ import annotations

import gc
import signal
import sys
from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tornei.cli import options, remark
from tornei.errors import TorneiError

if TYPE_CHECKING:
    from tornei.program import Program, Run
    from tornei.runtime.files import FileChanges
    from tornei.runtime.video.camera import Camera
    from tornei.runtime.video.monitor import Monitor
    from tornei.syntax.source import Source

_LINES_SHOWN = 10


@click.command("run")
@click.argument("path", metavar="PROGRAM", type=click.Path(path_type=Path))
@click.argument("arguments", metavar="[ARG]...", nargs=-1)
@click.option("--count", is_flag=True, help="Count the comparisons that it makes.")
@options.input_option
@options.outputs
@options.stand_ins
@options.loading
@options.seed
@options.timeout
@options.as_json
def command(
    path: Path,
    input_text: str | None,
    outputs: tuple[Path, ...],
    loading: dict[str, Any],
    as_json: bool,
    **how: Any,
) -> None:
    """Run a Pascal program, on this terminal or in a pipe.

    A program that draws opens a window. With -o it runs without one: FILE.png is its last picture,
    and FILE.gif its film.

    The exit code is the program's own: what it gave to Halt, or the number of its run-time error.
    """
    from tornei.program import load
    from tornei.runtime.console import captured_console, standard_console

    # Leaving by an exception lets the run put the terminal back and close its files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    values = _values(input_text) if input_text else deque()
    camera = _camera_for(outputs, has_input=bool(values)) if outputs else None
    program = load(path, **loading)
    for text in program.remarks:
        remark(text)
    # With no window, nobody at the terminal could see what the program is waiting for.
    has_values = input_text is not None or (camera and sys.stdin and sys.stdin.isatty())
    console = standard_console(_taken_from(values) if has_values else None)
    monitor = (lambda: camera) if camera else partial(_window, path.name, values)
    if as_json:
        console = console._replace(screen=captured_console().screen)
    disk = program.disk()
    # The files are named last, even after a time limit or Ctrl-C has been reported.
    click.get_current_context().find_root().call_on_close(lambda: _name_files(disk.changes))
    try:
        run = program.run_on(console, disk=disk, monitor=monitor, **how)
    finally:  # A time limit or Ctrl-C is how an endless animation ends.
        if camera:
            _save_pictures(camera, outputs)
    if as_json:
        _print_json(program, run, console.screen.captured(), how["count"])
    elif how["count"]:
        remark(_counts(program, run))
    for text in run.remarks:
        remark(text)
    if run.error:
        remark(str(run.error))
    elif camera and not camera.picture:
        raise TorneiError(f"{path.name} entered no graphics mode, so there is no picture to save")
    gc.freeze()  # Nothing is worth collecting on the way out.
    raise click.exceptions.Exit(run.exit_code)


def _values(text: str) -> deque[object]:
    from tornei.inputs.shapes import parse_values

    return deque(parse_values(text))


def _taken_from(values: deque[object]) -> Iterator[object]:
    """Yield the values one by one, so that a window can go on with those that are left."""
    while values:
        yield values.popleft()


def _window(title: str, values: deque[object]) -> Monitor:
    from tornei.runtime.video.window import Window

    advice = "There is no display to draw on. `-o FILE.png` saves the picture."
    return Window(title, values, on_no_display=partial(remark, advice))


def _camera_for(outputs: tuple[Path, ...], *, has_input: bool) -> Camera:
    from tornei.runtime.video.camera import Camera

    for output in outputs:
        if output.suffix.lower() not in (".png", ".gif"):
            raise TorneiError(f"cannot write {output}: `run` writes a .png or a .gif")
        if not output.parent.is_dir():
            raise TorneiError(f"cannot write {output}: there is no folder {output.parent}")
    return Camera(films=any(map(_is_film, outputs)), has_input=has_input)


def _is_film(output: Path) -> bool:
    return output.suffix.lower() == ".gif"


def _save_pictures(camera: Camera, outputs: tuple[Path, ...]) -> None:
    from tornei.saving import save

    if picture := camera.picture:
        for output in outputs:
            film = camera.film if _is_film(output) else None
            save(output, film.gif(picture) if film else picture.png())


def _name_files(changes: FileChanges) -> None:
    if not changes:
        return
    from tornei.cli.restore import names

    lists = {
        "Made": changes.made,
        "Changed": changes.changed,
        "Erased": changes.erased,
        "Renamed so that no tool runs it": changes.disarmed,
        "No copy was kept of": changes.without_copy,
    }
    for label, paths in lists.items():
        if paths:
            remark(f"{label}: {names(paths)}")
    if changes.backup:
        remark(f"`tornei restore {changes.backup}` brings back what was there before.")


def _counts(program: Program, run: Run) -> str:
    by_line: Counter[tuple[Source, int]] = Counter()
    for span, times in run.counts.items():
        by_line[span.source, span.line] += times
    total = f"{run.comparisons:,}"
    rows = [f"{total} comparison{'s' * (run.comparisons != 1)} ({program.dialect.name})"]
    for (source, line), times in by_line.most_common(_LINES_SHOWN):
        rows.append(
            f"  {times:>{len(total)},}  {source.name}:{line}  {source.line(line).strip():.50}"
        )
    if len(by_line) > _LINES_SHOWN:
        rows.append(f"  and the rest on {len(by_line) - _LINES_SHOWN} more lines")
    return "\n".join(rows)


def _print_json(program: Program, run: Run, output: str, counted: bool) -> None:
    import json

    result = {"dialect": program.dialect.name, "output": output, "exit_code": run.exit_code}
    result["error"] = run.error and str(run.error)
    if counted:
        result["comparisons"] = run.comparisons
    if run.files:
        result["files"] = run.files._asdict()
    click.echo(json.dumps(result, indent=2, default=str))
