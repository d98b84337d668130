"""Writes the array at each match on a line of its own, with the compared pair in brackets."""

from rich.cells import cell_len

from tornei.drawing import labels
from tornei.drawing.model.arrays import Snapshot, array_history
from tornei.tracing.record import Trace

MOST_MATCHES = 32


def bars_text(trace: Trace, step: int | None, width: int) -> list[str]:
    history = array_history(trace, step, MOST_MATCHES)
    texts = {item: labels.value_text(item.value, 6) for item in trace.with_steps.items}
    cell = max(map(cell_len, texts.values()))

    def line(snapshot: Snapshot, moment: str) -> str:
        match = snapshot.match
        cells = ""
        for item in map(snapshot.cells.get, history.indices):
            text = texts[item] if item else ""
            text = " " * (cell - cell_len(text)) + text
            cells += f"[{text}]" if match and item in (match.left, match.right) else f" {text} "
        test = (
            match and f"{texts[match.left]} {labels.sign(match, match.left)} {texts[match.right]}"
        )
        moves = ", ".join(f"{texts[item]}→[{target}]" for item, target in snapshot.moves[:20])
        name = f"#{match.match}" if match else moment
        return f"{name:>5} {cells}  {test or ''}  {labels.clipped(moves, 40)}".rstrip()

    lines = [line(snapshot, "start") for snapshot in history.snapshots]
    lines += [line(history.end, "end")] if history.end else []
    return [*lines, *labels.wrapped(history.notes, width)]
