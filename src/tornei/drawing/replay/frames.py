"""Turns a run into the JSON that the page plays: a frame for each comparison, and the stores.

Every value is formatted here, so that the page only ever handles text.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from tornei.drawing import labels
from tornei.drawing.model.arrays import element_of, heights, main_row
from tornei.emit.probe import EQUAL, GREATER, LESS
from tornei.errors import printable
from tornei.syntax.source import ENCODING_ADVICE
from tornei.tracing.items import Item, settled, value_of
from tornei.tracing.record import Call, Comparison, Reference, Steps, Store, Trace

MOST_FRAMES = 5_000
MOST_STORES = 50_000
MOST_BARS = 500
MOST_OUTPUT = 100_000  # Characters.
_TILTS = {LESS: 1, EQUAL: 0, GREATER: -1}  # The larger is the heavier, and 1 lowers the right pan.


def replay_data(trace: Trace) -> dict[str, object]:
    length = _length(trace)
    events = list(islice(trace.events, length))
    steps = _with_calls(trace.steps or Steps(), events)
    stores = list(takewhile(lambda store: store.after <= length, steps.stores[:MOST_STORES]))
    sites = {site: number for number, site in enumerate(sorted({event.site for event in events}))}
    printed, running = iter(steps.printed), iter(steps.running)
    row, indices = (trace.matches and main_row(trace, stores)) or (None, [])
    slots = {(row, index): slot for slot, index in enumerate(indices[:MOST_BARS])}
    whole = length == trace.comparisons
    calls = steps.calls[: 1 + max([0, *steps.running[:length], *(store.call for store in stores)])]
    return {
        "sites": [site._asdict() for site in sites],
        "files": list(trace.sources),
        "frames": [
            _frame(event, steps.names.get(event.number, ("", "")))
            | {"site": sites[event.site], "printed": next(printed, 0), "call": next(running, 0)}
            for event in events
        ],
        "stores": [_store(store, slots.get(element_of(store) or (None, 0))) for store in stores],
        "calls": [_call(call) for call in calls],
        "lastCall": _last_call(calls, stores),
        "array": row and len(slots) > 2 and {"name": row.name, "length": len(slots)},
        "heights": {
            item.letter: round(height, 3)
            for item, height in heights(trace.items[:MOST_STORES]).items()
        },
        "moves": trace.moves,
        "output": printable(trace.output[:MOST_OUTPUT]),
        "returned": "" if trace.output else _returned(trace),
        "error": trace.error and labels.clipped(trace.error, 400),
        "whole": whole,
        "matches": trace.matches,
        "comparisons": trace.comparisons,
    }


def _with_calls(steps: Steps, events: list[Comparison]) -> Steps:
    """Give a trace that was saved without calls one for each routine.

    Those that hold items in arrays are the callers of the others, which they may have lent them to.
    """
    if steps.calls:
        return steps
    holders = [s.routine for s in steps.stores if s.cell and isinstance(s.value, Item)]
    lenders = dict.fromkeys(["", *holders])
    routines = [store.routine for store in steps.stores] + [event.site.routine for event in events]
    numbers = {routine: n for n, routine in enumerate(dict.fromkeys([*lenders, *routines]))}
    return replace(
        steps,
        calls=[Call(routine, max(0, min(n, len(lenders)) - 1)) for routine, n in numbers.items()],
        stores=[store._replace(call=numbers[store.routine]) for store in steps.stores],
        running=[numbers[event.site.routine] for event in events],
    )


def _call(call: Call) -> dict[str, object]:
    return {"routine": call.routine, "text": labels.call_text(call), "parent": call.parent}


def _last_call(calls: list[Call], stores: list[Store]) -> int:
    """Return the call to show at the end: the main body, or the subject if that is a routine."""
    if any(not store.call and isinstance(store.value, Item) for store in stores):
        return 0
    return max((store.call for store in stores if not calls[store.call].parent), default=0)


def _returned(trace: Trace) -> str:
    values = (labels.value_text(result.value) for result in trace.results[:MOST_OUTPUT])
    return labels.clipped(", ".join(values), MOST_OUTPUT)


def _length(trace: Trace) -> int:
    """Return how many comparisons fit the limits and have all their variables recorded."""
    length = min(trace.comparisons, MOST_FRAMES)
    if trace.steps and not trace.steps.complete:
        length = min(length, len(trace.steps.printed))
    if trace.steps and len(trace.steps.stores) > MOST_STORES:
        length = min(length, trace.steps.stores[MOST_STORES].after)
    return length


def _frame(event: Comparison, names: tuple[str, str]) -> dict[str, object]:
    return {
        "left": _operand(event.left, names[0]),
        "right": _operand(event.right, names[1]),
        "truth": event.truth,
        "tilt": _tilt(event),
        "match": event.match,
        "wasted": event.wasted,
    }


def _tilt(event: Comparison) -> int | None:
    """Return the tilt of the scales, or None if there is nothing to weigh, as with `in`."""
    weighable = labels.comparable(value_of(event.left), value_of(event.right))
    return _TILTS[event.outcome] if weighable and event.site.operator != "in" else None


def _operand(operand: object, name: str) -> dict[str, str]:
    """Format an operand. `name` is that of a member of an enumeration, if it is one."""
    if isinstance(item := settled(operand), Item):
        return {"letter": item.letter, "value": labels.value_text(name or item.value)}
    return {"value": "?" if operand is None else labels.value_text(name or value_of(operand), 24)}


def _store(store: Store, bar: int | None) -> dict[str, object]:
    place = {
        "after": store.after,
        "call": store.call,
        "variable": store.variable,
        "cell": store.cell,
    }
    extras = {"label": store.label, "move": store.is_move, "gone": store.value is None}
    known = place | {key: extra for key, extra in extras.items() if extra}
    if isinstance(store.value, Reference):
        return known | {"refers": store.value._asdict()}
    return known | _operand(store.value, store.name) | ({} if bar is None else {"bar": bar})


def omissions(trace: Trace) -> Iterator[str]:
    yield from (printable(text) for text in trace.remarks if text.endswith(ENCODING_ADVICE))
    if (length := _length(trace)) < trace.comparisons:
        yield f"This page plays the first {length:,} of {trace.comparisons:,} comparisons."
    if len(trace.output) > MOST_OUTPUT:
        yield f"The output is cut after {MOST_OUTPUT:,} characters."
    if trace.steps is None:
        yield "This run was recorded without its variables, and its output shows at the end."
    elif not trace.steps.calls:
        yield "This run was recorded without its calls, so each routine shows its latest values."
