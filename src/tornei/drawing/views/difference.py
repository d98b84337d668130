"""Draws two runs on one input side by side, and marks where they diverge."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tornei.drawing import labels
from tornei.drawing.canvas import palette
from tornei.drawing.canvas.figure import Figure
from tornei.drawing.canvas.scene import Box, Scene, caption
from tornei.drawing.model.bracket import Bout, Bracket, read_bracket
from tornei.drawing.views.nodes import match_name, result_name
from tornei.drawing.views.panels import in_a_row
from tornei.drawing.views.tournament import LIMIT, bracket_scene, fitting_nodes, notes, title
from tornei.proof.verdict import Difference
from tornei.tracing.record import Trace


def difference(found: Difference) -> Figure:
    traces = found.traces()
    left, right = (read_bracket(trace, LIMIT) for trace in traces)
    panels = [
        _panel(traces[0], left, right, found.left_compared),
        _panel(traces[1], right, left, found.right_compared),
    ]
    heading = f"They differ on the input {labels.clipped(found.spelled)}"
    return Figure(heading, [_divergence_note(left, right)], in_a_row(panels))


def _outcome(bout: Bout) -> tuple[int, int]:
    return bout.match.winner.index, bout.match.loser.index


def _first_divergence(mine: Bracket, theirs: Bracket) -> Bout | None:
    """Return the first match that the other run does not play, at any point."""
    if not theirs.whole:
        return None
    unpaired = Counter(map(_outcome, theirs.bouts))
    for bout in mine.bouts:
        if not unpaired[_outcome(bout)]:
            return bout
        unpaired[_outcome(bout)] -= 1
    return None


def _divergence_note(left: Bracket, right: Bracket) -> str:
    sides = [("left", left, right), ("right", right, left)]
    told = [
        f"only the {side} {_described(bout, mine)} (#{bout.number})"
        for side, mine, theirs in sides
        if (bout := _first_divergence(mine, theirs))
    ]
    if told:
        return f"Where they part: {'; '.join(told)}."
    if not (left.whole and right.whole and left.bouts):
        return "They part in what they give."
    return "They play the same matches, and part in what they give."


def _described(bout: Bout, bracket: Bracket) -> str:
    winner, loser = bout.match.winner.letter, bout.match.loser.letter
    if bout.match.tie:
        return f"takes {winner} over its equal, {loser}"
    repeats = _outcome(bout) in map(_outcome, bracket.bouts[: bout.number - 1])
    return f"plays {winner} against {loser}" + " again" * repeats


def _panel(trace: Trace, mine: Bracket, theirs: Bracket, gives: str) -> Scene:
    scene = bracket_scene(nodes := fitting_nodes(mine))
    boxes = {box.name: box for box in scene.boxes}
    differing = [result_name(number) for number in _differing(mine, theirs)]
    flags = dict.fromkeys(differing[-1:], "differs" if len(differing) == 1 else "these differ")
    if bout := _first_divergence(mine, theirs):
        flags[match_name(bout.number)] = "they part here"
    scene.boxes[:0] = [_ring(boxes[name]) for name in dict.fromkeys([*differing, *flags])]
    for name, text in flags.items():
        # Where a flag would cover something on every side, the ring and the legend must do.
        scene.boxes += islice(filter(scene.has_room_for, _flags(boxes[name], text)), 1)
    gave = f"gives {labels.clipped(gives.strip(), 70) or 'nothing'}"
    return Figure(title(trace), [gave, *notes(trace, nodes)[1:]], scene, palette.HEADING).headed()


def _differing(mine: Bracket, theirs: Bracket) -> Iterator[int]:
    """Yield the numbers of the results that the other run lacks, or has in another place."""
    values = [result.value for result in theirs.results]
    in_step = len(values) == len(mine.results)
    for place, result in enumerate(mine.results if theirs.whole else []):
        if result.value != values[place] if in_step else result.value not in values:
            yield place + 1


def _ring(box: Box) -> Box:
    return Box(box.at, box.width + 9, box.height + 9, palette.DIVERGENCE)


def _flags(box: Box, text: str) -> Iterator[Box]:
    """Yield a flag just outside a box's ring: below it, on its right and left, and above it."""
    flag = caption(box.at, text, palette.FLAG)
    dx, dy = (box.width + flag.width) / 2 + 5, (box.height + flag.height) / 2 + 5
    for step in ((0, dy), (dx, 0), (-dx, 0), (0, -dy)):
        yield replace(flag, at=box.at.moved(*step))
