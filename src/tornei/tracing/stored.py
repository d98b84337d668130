"""A trace as JSON. The same run gives the same bytes, and they open in every later release.

In the file an item is `{"item": index}`, and a site is an index into `sites`.
"""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from tornei.emit.probe import OPERATORS
from tornei.errors import TorneiError
from tornei.tracing import log
from tornei.tracing.items import Item
from tornei.tracing.record import Result, Site, Steps, Store, Trace

FORMAT = 1
_SCALAR = (bool, int, float, str, type(None))
_TRUTHS = ("false", "true")


def to_json(trace: Trace) -> str:
    """One line for each entry of a list, so that two traces can be compared with diff."""
    return "".join(_pieces(_members(trace)))


def _pieces(members: dict[str, Any]) -> Iterator[str]:
    """A member that is an iterator gives entries that are already spelled."""
    for number, (key, value) in enumerate(members.items()):
        yield f'{"," if number else "{"}\n "{key}": '
        if isinstance(value, list | Iterator):
            yield from _listed(map(_spell, value) if isinstance(value, list) else value)
        else:
            yield _spell(value)
    yield "\n}\n"


def _listed(entries: Iterator[str]) -> Iterator[str]:
    """In large pieces, since a million small strings take far more memory than their text."""
    is_empty = True
    while piece := ",\n  ".join(islice(entries, 10_000)):
        yield "[\n  " if is_empty else ",\n  "
        yield piece
        is_empty = False
    yield "[]" if is_empty else "\n ]"


def _as_json(operand: Any) -> Any:
    return {"item": operand.index} if isinstance(operand, Item) else str(operand)


_spell = json.JSONEncoder(ensure_ascii=False, default=_as_json).encode


def _members(trace: Trace) -> dict[str, Any]:
    used = {trace.sites[index] for index, _ in log.tally(trace.log)}
    used.update(store.site for store in (trace.steps.stores if trace.steps else ()))
    numbers = {site: number for number, site in enumerate(sorted(used))}
    members = {
        "format": FORMAT,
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
    if steps := trace.steps:
        stores = [store._asdict() | {"site": numbers[store.site]} for store in steps.stores]
        members |= {"stores": stores, "printed": steps.printed, "all_steps": steps.complete}
    return members


def _events(trace: Trace, numbers: dict[Site, int]) -> Iterator[str]:
    """Spelled here, because the encoder takes four times as long over each of millions."""
    items = {item: _spell(item) for item in trace.items}

    def operand(value: Any) -> str:
        return items[value] if type(value) is Item else "null" if value is None else _spell(value)

    for _, site, left, right, truth, match, wasted in trace.events:
        test = f'"left": {operand(left)}, "right": {operand(right)}, "truth": {_TRUTHS[truth]}'
        ending = f', "match": {match}, "wasted": {_TRUTHS[wasted]}' if match else ""
        yield f'{{"site": {numbers[site]}, {test}{ending}}}'


def read_trace(path: Path) -> Trace:
    try:
        return _Reader(_current(json.loads(path.read_bytes()), path)).trace()
    except OSError as error:
        raise TorneiError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, TypeError, LookupError, RecursionError):
        raise TorneiError(f"{path} is not a trace, or it is damaged") from None


def _current(members: Any, path: Path) -> dict[str, Any]:
    if _typed(members["format"], int) > FORMAT:
        raise TorneiError(
            f"{path} has format {members['format']}, and this tornei reads up to {FORMAT}: "
            "upgrade it"
        )
    return dict(members)


def _typed(value: Any, *kinds: type) -> Any:
    if type(value) not in kinds:
        raise TypeError(value)
    if type(value) is str:
        value.encode()  # JSON can spell half of a surrogate pair, which no output can hold.
    return value


def _at(entries: list[Any], index: Any) -> Any:
    if _typed(index, int) < 0:
        raise IndexError(index)
    return entries[index]


class _Reader:
    """Checks all that it reads, so that nothing fails later on a damaged file."""

    def __init__(self, members: dict[str, Any]) -> None:
        self.members = members
        values = [_typed(each["value"], *_SCALAR) for each in self.listed("items")]
        self.items = [Item(index, value) for index, value in enumerate(values)]
        self.sites = [
            Site(*(_typed(each[name], kind) for name, kind in Site.__annotations__.items()))
            for each in self.listed("sites")
        ]

    def listed(self, key: str) -> list[Any]:
        return list(_typed(self.members[key], list))

    def text(self, key: str) -> str:
        return str(_typed(self.members[key], str))

    def trace(self) -> Trace:
        sources = _typed(self.members["sources"], dict)
        return Trace(
            subject=self.text("subject"),
            language=self.text("language"),
            dialect=self.text("dialect"),
            sources={_typed(name, str): _typed(text, str) for name, text in sources.items()},
            sites=self.sites,
            items=self.items,
            log=[entry for event in self.listed("events") for entry in self.event(event)],
            results=[self.result(each) for each in self.listed("results")],
            output=self.text("output"),
            error=_typed(self.members["error"], str, type(None)),
            remarks=[_typed(each, str) for each in self.listed("remarks")],
            steps=self.steps() if "stores" in self.members else None,
        )

    def operand(self, entry: Any) -> Any:
        return _at(self.items, entry["item"]) if type(entry) is dict else _typed(entry, *_SCALAR)

    def event(self, entry: Any) -> tuple[Any, ...]:
        site = _at(self.sites, entry["site"])
        left, right = self.operand(entry["left"]), self.operand(entry["right"])
        if type(left) is type(right) is Item:
            sorted([left.value, right.value])
            _typed(OPERATORS[site.operator], int)
        return log.entry(entry["site"], left, right, _typed(entry["truth"], bool))

    def result(self, entry: Any) -> Result:
        item = None if entry["item"] is None else _at(self.items, entry["item"])
        return Result(_typed(entry["label"], str), _typed(entry["value"], *_SCALAR), item)

    def store(self, entry: Any) -> Store:
        after, site = _typed(entry["after"], int), _at(self.sites, entry["site"])
        routine, variable, cell = (
            _typed(entry[key], str) for key in ("routine", "variable", "cell")
        )
        return Store(after, site, routine, variable, cell, self.operand(entry["value"]))

    def steps(self) -> Steps:
        stores = [self.store(each) for each in self.listed("stores")]
        printed = [_typed(length, int) for length in self.listed("printed")]
        return Steps(stores, printed, _typed(self.members["all_steps"], bool))
