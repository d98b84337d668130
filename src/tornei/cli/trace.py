"""`tornei trace` shows every comparison of one run."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tornei.cli import finding, options, remark
from tornei.errors import TorneiError

if TYPE_CHECKING:
    from tornei.subjects.subject import Subject


@click.command("trace")
@click.argument("subject")
@options.input_option
@options.outputs
@finding.view
@finding.step
@finding.depth
@finding.track
@click.option("--steps", is_flag=True, help="Keep stores and output in the JSON, for a replay.")
@options.stand_ins
@options.loading
@options.seed
@options.timeout
@options.as_json
def command(
    subject: str,
    input_text: str | None,
    outputs: tuple[Path, ...],
    view: str | None,
    step: int | None,
    depth: int | None,
    loading: dict[str, Any],
    as_json: bool,
    **how: Any,
) -> None:
    """Show every comparison of one run, and its tournament tree.

    SUBJECT is prog.pas, prog.pas:Routine, script.py, port.py:function, package.module:function or
    a saved trace. With no --input it reads standard input. -o takes .svg, .png, .pdf, .dot, .json,
    and .html for a replay.
    """
    from tornei import api
    from tornei.drawing import as_text
    from tornei.subjects.loading import subject_of

    finding.check_outputs(outputs, replay=True)
    if view == "decisions":
        raise TorneiError("the decision tree shows all runs: ask `tornei explore` for it")
    how = finding.given(how)
    if subject.lower().endswith(".json"):
        trace = api.trace(subject)
    else:
        loaded = subject_of(subject, loading, track=how.pop("track"), seed=how.pop("seed", 0))
        given = _standard_input(loaded) if input_text is None else input_text.replace("\n", " ")
        trace = api.trace(loaded, given, **how)
    for path in outputs:
        trace.save(path, view=view, step=step, depth=depth)
    finding.give_out(trace, as_json, lambda: as_text(trace, view=view, step=step))


def _standard_input(subject: "Subject") -> str:
    from tornei.runtime.files.streams import LONGEST_TEXT, as_lines, check_length
    from tornei.syntax.source import decode

    if sys.stdin is None or not subject.reads_input:
        return "\n"
    if sys.stdin.isatty():
        remark("Type the input, and then Ctrl-D (on Windows, Ctrl-Z and Enter).")
    data = sys.stdin.buffer.read(LONGEST_TEXT + 1)
    check_length(len(data), "the input")
    return as_lines(decode(data)).removesuffix("\n") + "\n"
