"""Which of the values that a run read are not data: a count, and a value that closes a loop."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from tornei.tracing.items import Item, value_of
from tornei.tracing.log import WIDTH, rows
from tornei.tracing.recorder import Recorder

_LOOKED_AT = WIDTH * 100  # How much of the log after an item was read.


@dataclass
class Steering:
    """The sites that decide whether a loop goes on. Python's are not known, so any may."""

    sites: set[int] | None = None
    limits: set[int] = field(default_factory=set)  # Those that hold a counter against a limit.

    def __contains__(self, site: int) -> bool:
        return self.sites is None or site in self.sites


def dismiss_controls(recorder: Recorder, steering: Steering) -> None:
    """At the end of a run."""
    if recorder.arrivals:
        closings = _closings(recorder, steering) if steering.sites != set() else ()
        for item in [*closings, *_counts(recorder, steering, ended=True)]:
            recorder.dismiss(item)


def dismiss_counts(recorder: Recorder, steering: Steering) -> None:
    """During a run, while the log is short and so is cheap to correct."""
    for item in list(_counts(recorder, steering, ended=False)):
        recorder.dismiss(item)


def _tests(recorder: Recorder, item: Item, start: int, end: int) -> Iterator[tuple[int, Any, bool]]:
    """The site, the other operand and the truth of the first comparisons of this item."""
    for site, _, left, right, truth in rows(recorder.log[start : min(end, start + _LOOKED_AT)]):
        if left is item or right is item:
            yield site, right if left is item else left, truth


def _closings(recorder: Recorder, steering: Steering) -> Iterator[Item]:
    """An item that is tested as soon as it is read, and answers otherwise than those before it."""
    arrivals = recorder.arrivals
    ends = [*(each.position for each in arrivals[1:]), len(recorder.log)]
    last_from = {each.site: each.item for each in arrivals}
    answers: dict[int, list[bool]] = {}
    for (item, source, start), end in zip(arrivals, ends, strict=True):
        for site, other, truth in _tests(recorder, item, start, end) if start < end else ():
            if type(other) is Item or site not in steering or site in steering.limits:
                continue
            earlier = answers.setdefault(site, [])
            operator = recorder.sites[site].operator
            if last_from[source] is item and _closes(
                item, other, operator, truth, earlier, steering
            ):
                yield item
            earlier.append(truth)


def _closes(
    item: Item, other: Any, operator: str, truth: bool, earlier: list[bool], steering: Steering
) -> bool:
    breaks_the_run = truth not in earlier
    if operator in ("=", "<>") and item.value == value_of(other):
        return breaks_the_run and (bool(earlier) or steering.sites is not None)
    return breaks_the_run and len(earlier) > 1 and steering.sites is not None


def _counts(recorder: Recorder, steering: Steering, *, ended: bool) -> Iterator[Item]:
    """An integer that plays no match, and bounds the loop that reads what comes after it."""
    limits = {item for site, item in recorder.computed.items() if site in steering.limits}
    first = [each for each in recorder.arrivals[:100] if type(each.item) is Item]
    for this, following in pairwise(first):
        is_apart = this.site != following.site or (steering.sites is None and this is first[0])
        tests = list(_tests(recorder, this.item, this.position, len(recorder.log)))
        plays = any(type(other) is Item for _, other, _ in tests)
        if type(this.item.value) is int and is_apart and not plays:
            is_limit = this.item in limits or any(site in steering.limits for site, *_ in tests)
            steers = steering.sites is None or any(site in steering for site, *_ in tests)
            if is_limit or (ended and steers and _counts_the_rest(recorder, this.item)):
                yield this.item


def _counts_the_rest(recorder: Recorder, item: Item) -> bool:
    later = [each.site for each in recorder.arrivals[item.index + 1 :] if type(each.item) is Item]
    is_read_by_a_loop = len(set(later)) < len(later)
    return item.value == len(later) and is_read_by_a_loop
