"""`tornei trace` shows every comparison of one run."""

import sys
from pathlib import Path
from typing import Any

import click

from tornei.cli import finding, options, remark
from tornei.errors import TorneiError


@click.command("trace")
@click.argument("subjects", metavar="SUBJECT...", nargs=-1, required=True)
@options.input_option
@options.outputs
@finding.view
@finding.step
@finding.depth
@finding.track
@click.option("--steps", is_flag=True, help="Keep stores, calls and output in the JSON too.")
@options.stand_ins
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
    track: tuple[str, ...],
    seed: int | None,
    loading: dict[str, Any],
    as_json: bool,
    **how: Any,
) -> None:
    """Show every comparison of one run, and its tournament tree.

    SUBJECT is prog.pas, prog.pas:Routine, script.py, port.py:function, package.module:function or
    a saved trace. Several are run on the same input, and shown side by side. With no --input it
    reads standard input. -o takes .svg, .png, .pdf, .dot, .json, and .html for a replay.
    """
    from tornei import api
    from tornei.drawing import as_text
    from tornei.subjects.loading import subject_of
    from tornei.tracing.stored import is_saved

    finding.check_outputs(outputs, replay=len(subjects) == 1)
    if view == "decisions":
        raise TorneiError("the decision tree shows all runs: ask `tornei explore` for it")
    if input_text is not None and all(map(is_saved, subjects)):
        raise TorneiError("a saved trace has its own input: leave out --input, or name the program")
    loaded = [
        name if is_saved(name) else subject_of(name, loading, track=track, seed=seed or 0)
        for name in subjects
    ]
    if input_text is not None:
        given = input_text.replace("\n", " ")
    else:
        given = _standard_input(any(getattr(subject, "reads_input", False) for subject in loaded))
    trace = api.trace(loaded if loaded[1:] else loaded[0], given, **finding.given(how))
    for path in outputs:
        trace.save(path, view=view, step=step, depth=depth)
    finding.give_out(trace, as_json, lambda: as_text(trace, view=view, step=step, depth=depth))


def _standard_input(is_read: bool) -> str:
    from tornei.runtime.files.streams import LONGEST_TEXT, as_lines, check_length
    from tornei.syntax.source import decode

    if sys.stdin is None or not is_read:
        return "\n"
    if sys.stdin.isatty():
        remark("Type the input, and then Ctrl-D (on Windows, Ctrl-Z and Enter).")
    data = sys.stdin.buffer.read(LONGEST_TEXT + 1)
    check_length(len(data), "the input")
    return as_lines(decode(data)).removesuffix("\n") + "\n"
