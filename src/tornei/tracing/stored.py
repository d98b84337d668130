"""Stores a trace as JSON. The same run gives the same bytes, and they open in every later release.

In the file an item is `{"item": index}`, and a site is an index into `sites`. A real that JSON has
no number for is `{"real": "Infinity"}`, "-Infinity" or "NaN". Format 1 had those three as bare
words. A file has the lowest format that can hold it, so that older releases open what they can:
2 if it holds such a real, and 3 if it has steps with their calls.
"""

import json
from collections.abc import Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TypeVar

from tornei.emit.probe import OPERATORS
from tornei.errors import TorneiError, unreadable
from tornei.tracing import log
from tornei.tracing.items import Item
from tornei.tracing.record import Call, Reference, Result, Site, Steps, Store, Trace

NEWEST_FORMAT = 3
Members = dict[str, object]
Scalar = bool | int | float | str | None
Value = TypeVar("Value")
_TRUTHS = ("false", "true")


def to_json(trace: Trace) -> str:
    """Spell a trace with a line for each entry of a list, so that diff can compare two."""
    text = "".join(_pieces(_members(trace)))
    # Inside a string these quotes would be escaped.
    return text.replace('\n "format": 1', '\n "format": 2', 1) if '{"real": "' in text else text


def _pieces(members: Members) -> Iterator[str]:
    """Spell an object piece by piece. A member that is an iterator is spelled already."""
    for number, (key, value) in enumerate(members.items()):
        yield f'{"," if number else "{"}\n "{key}": '
        if isinstance(value, list | Iterator):
            yield from _listed(map(_spell, value) if isinstance(value, list) else value)
        else:
            yield _spell(value)
    yield "\n}\n"


def _listed(entries: Iterator[str]) -> Iterator[str]:
    """Spell a list in large pieces, since a million small strings take too much memory."""
    is_empty = True
    while piece := ",\n  ".join(islice(entries, 10_000)):
        yield "[\n  " if is_empty else ",\n  "
        yield piece
        is_empty = False
    yield "[]" if is_empty else "\n ]"


def _as_json(operand: object) -> object:
    return {"item": operand.index} if isinstance(operand, Item) else str(operand)


_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_as_json).encode


def _spell(value: object) -> str:
    try:
        return _encode(value)
    except ValueError:
        with_bare_words = json.dumps(value, default=_as_json)
        return _encode(json.loads(with_bare_words, parse_constant=lambda word: {"real": word}))


def _members(trace: Trace) -> Members:
    used = {trace.sites[index] for index, _ in log.tally(trace.log)}
    used.update(store.site for store in (trace.steps.stores if trace.steps else ()))
    numbers = {site: number for number, site in enumerate(sorted(used))}
    members: Members = {
        "format": 1,
        "subject": trace.subject,
        "language": trace.language,
        "dialect": trace.dialect,
        "comparisons": trace.comparisons,
        **trace.counts._asdict(),
        "wasted": trace.wasted,
        "output": trace.output,
        "error": trace.error,
        "remarks": trace.remarks,
        "items": [{"letter": item.letter, "value": item.value} for item in trace.items],
        "results": [
            {"label": label, "value": value, "item": item and item.index}
            for label, value, item in trace.results
        ],
        "events": _events(trace, numbers),
        "sites": [site._asdict() for site in numbers],
        "sources": trace.sources,
    }
    return members | _steps(trace.steps, numbers) if trace.steps else members


def _steps(steps: Steps, numbers: dict[Site, int]) -> Members:
    stores = [_store(store, numbers[store.site]) for store in steps.stores]
    members: Members = {"stores": stores, "printed": steps.printed, "all_steps": steps.complete}
    if steps.calls:
        members |= {
            "format": 3,
            "calls": list(map(vars, steps.calls)),
            "running": steps.running,
            "names": [
                {"comparison": number, "left": left, "right": right}
                for number, (left, right) in steps.names.items()
            ],
            "moves": steps.moves,
        }
    return members


def _store(store: Store, site: int) -> Members:
    """Leave out the members that have their defaults, all of which came with format 3."""
    value = store.value._asdict() if isinstance(store.value, Reference) else store.value
    members = store._replace(value=value)._asdict() | {"site": site}
    return {key: part for key, part in members.items() if part or key not in Store._field_defaults}


def _events(trace: Trace, numbers: dict[Site, int]) -> Iterator[str]:
    """Spell the comparisons by hand, since the encoder takes four times as long."""
    items = {item: _spell(item) for item in trace.items}

    def operand(value: object) -> str:
        return items[value] if type(value) is Item else "null" if value is None else _spell(value)

    for _, site, left, right, truth, match, wasted in trace.events:
        test = f'"left": {operand(left)}, "right": {operand(right)}, "truth": {_TRUTHS[truth]}'
        ending = f', "match": {match}, "wasted": {_TRUTHS[wasted]}' if match else ""
        yield f'{{"site": {numbers[site]}, {test}{ending}}}'


def list_to_json(traces: list[Trace]) -> str:
    return "[" + ",\n".join(to_json(trace).rstrip() for trace in traces) + "]\n"


def is_saved(name: object) -> bool:
    return isinstance(name, str | PathLike) and str(name).lower().endswith(".json")


def read_traces(path: Path) -> list[Trace]:
    """Read a file that holds one trace, or a list of them."""
    try:
        document = json.loads(path.read_bytes())
        traces = document if isinstance(document, list) and document else [document]
        if (found := max(_typed(members["format"], int) for members in traces)) > NEWEST_FORMAT:
            raise TorneiError(
                f"{path} has format {found}, and this tornei reads up to {NEWEST_FORMAT}: "
                "upgrade it"
            )
        return [_Reader(members).trace() for members in traces]
    except OSError as error:
        raise unreadable(path, error) from None
    except (ValueError, TypeError, LookupError, RecursionError):
        raise TorneiError(f"{path} is not a trace, or it is damaged") from None


def _typed(value: object, kind: type[Value]) -> Value:
    if type(value) is not kind:
        raise TypeError(value)
    if isinstance(value, str):
        value.encode()  # JSON can spell half of a surrogate pair, which no output can hold.
    return value


def _scalar(value: object) -> Scalar:
    if isinstance(value, dict):
        return float(_typed(value["real"], str))
    return value if value is None or isinstance(value, int | float) else _typed(value, str)


def _at(entries: list[Value], index: object) -> Value:
    if (position := _typed(index, int)) < 0:
        raise IndexError(position)
    return entries[position]


class _Reader:
    """Checks all that it reads, so that nothing fails later on a damaged file."""

    def __init__(self, members: Members) -> None:
        self.members = members
        values = [_scalar(item["value"]) for item in self.objects("items")]
        self.items = [Item(index, value) for index, value in enumerate(values)]
        self.sites = [
            Site(*(_typed(site[name], kind) for name, kind in Site.__annotations__.items()))
            for site in self.objects("sites")
        ]

    def listed(self, key: str, kind: type[Value]) -> list[Value]:
        return [_typed(entry, kind) for entry in _typed(self.members[key], list)]

    def objects(self, key: str) -> list[Members]:
        return self.listed(key, dict)

    def text(self, key: str) -> str:
        return _typed(self.members[key], str)

    def trace(self) -> Trace:
        sources = _typed(self.members["sources"], dict)
        return Trace(
            subject=self.text("subject"),
            language=self.text("language"),
            dialect=self.text("dialect"),
            sources={_typed(name, str): _typed(text, str) for name, text in sources.items()},
            sites=self.sites,
            items=self.items,
            log=[entry for event in self.objects("events") for entry in self.event(event)],
            results=list(map(self.result, self.objects("results"))),
            output=self.text("output"),
            error=None if self.members["error"] is None else self.text("error"),
            remarks=self.listed("remarks", str),
            steps=self.steps() if "stores" in self.members else None,
        )

    def operand(self, entry: object) -> Item | Scalar:
        if isinstance(entry, dict) and "item" in entry:
            return _at(self.items, entry["item"])
        return _scalar(entry)

    def event(self, entry: Members) -> tuple[object, ...]:
        site = _at(self.sites, entry["site"])
        left, right = self.operand(entry["left"]), self.operand(entry["right"])
        if isinstance(left, Item) and isinstance(right, Item):
            # A match needs two values that can be ordered, and an operator that we know.
            sorted([left.value, right.value])
            _typed(OPERATORS[site.operator], int)
        return log.entry(_typed(entry["site"], int), left, right, _typed(entry["truth"], bool))

    def result(self, entry: Members) -> Result:
        item = None if entry["item"] is None else _at(self.items, entry["item"])
        return Result(_typed(entry["label"], str), _scalar(entry["value"]), item)

    def store(self, entry: Members, calls: list[Call]) -> Store:
        after, site = _typed(entry["after"], int), _at(self.sites, entry["site"])
        routine, variable, cell = (
            _typed(entry[key], str) for key in ("routine", "variable", "cell")
        )
        optional = [_typed(entry.get(key, d), type(d)) for key, d in Store._field_defaults.items()]
        value = self.stored(entry["value"], calls)
        store = Store(after, site, routine, variable, cell, value, *optional)
        if store.call:
            _at(calls, store.call)
        return store

    def stored(self, entry: object, calls: list[Call]) -> Item | Reference | Scalar:
        if not isinstance(entry, dict) or "variable" not in entry:
            return self.operand(entry)
        _at(calls, entry["call"])
        return Reference(entry["call"], *(_typed(entry[key], str) for key in Reference._fields[1:]))

    def steps(self) -> Steps:
        steps = Steps([], self.listed("printed", int), _typed(self.members["all_steps"], bool))
        if "calls" in self.members:
            steps.calls = [_call(*numbered) for numbered in enumerate(self.objects("calls"))]
            steps.running = self.listed("running", int)
            for call in (0, *steps.running):
                _at(steps.calls, call)
            for entry in self.objects("names"):
                left, right = _typed(entry["left"], str), _typed(entry["right"], str)
                steps.names[_typed(entry["comparison"], int)] = left, right
            steps.moves = None if (moves := self.members["moves"]) is None else _typed(moves, int)
        steps.stores = [self.store(entry, steps.calls) for entry in self.objects("stores")]
        return steps


def _call(number: int, entry: Members) -> Call:
    if (parent := _typed(entry["parent"], int)) not in range(number or 1):
        raise IndexError(parent)  # A caller comes first, so the calls form a tree.
    passed = _typed(entry["arguments"], dict).items()
    arguments = {_typed(name, str): _typed(text, str) for name, text in passed}
    routine, result, printed = (_typed(entry[key], str) for key in ("routine", "result", "printed"))
    return Call(routine, parent, arguments, result, printed)
