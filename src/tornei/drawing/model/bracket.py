"""Interprets a run as a tournament: who met whom, who went on, and who came out on top.

The picture and the text bracket are both drawn from this model, which has no geometry.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from tornei.drawing import labels
from tornei.report.layout import counted
from tornei.tracing.items import Item
from tornei.tracing.record import Comparison, Result, Trace

MOST_IDLE_ITEMS = 32  # Beyond this many in all, items that play no match are left out.
MOST_RESULTS = 64
_MOST_OTHER_RESULTS = 4


class MatchLimit(NamedTuple):
    """A run of up to `whole` matches is shown whole, and a longer one up to its `opening`."""

    whole: int
    opening: int


class Aim(Enum):
    """Says what the run is looking for, as judged from its results."""

    LARGEST = auto()
    SMALLEST = auto()
    BOTH_ENDS = auto()
    RANKING = auto()
    SEARCH = auto()  # It looks items up or picks some out, so it has no champion.


class Side(Enum):
    """Says which side of the draw a match belongs to."""

    MAIN = auto()  # Neither player has been knocked out.
    SECOND_CHANCE = auto()
    OPENING = auto()  # In a run for both ends, a match that sends one player each way.


@dataclass(frozen=True)
class Bout:
    """A bout is a match with its number and its place in the bracket."""

    match: Comparison
    number: int
    side: Side


@dataclass
class Bracket:
    items: list[Item]
    bouts: list[Bout]
    results: list[Result]
    aim: Aim
    champion: Item | None
    whole: bool  # It has every match of the run.
    dense: bool  # Its items play too often for a tree of rounds.
    omissions: list[str]  # Sentences that say what of the run is not here.

    def survivor(self, bout: Bout) -> Item:
        """Return the player who goes on from a bout."""
        among_losers = self.aim is Aim.BOTH_ENDS and bout.side is Side.SECOND_CHANCE
        smaller = (among_losers and not self.dense) or self.aim is Aim.SMALLEST
        return bout.match.loser if smaller else bout.match.winner

    def beaten_by(self, item: Item) -> list[Item]:
        matches = [bout.match for bout in self.bouts if self.survivor(bout) is item]
        return list(dict.fromkeys(m.right if m.left is item else m.left for m in matches))


def read_bracket(trace: Trace, limit: MatchLimit, step: int | None = None) -> Bracket:
    # The aim is the whole run's, so that its first steps are drawn as they will be in the end.
    judged = trace.first_matches(trace.matches) if trace.matches <= limit.whole else []
    results = _final_results(trace)
    aim, champion = _aim(
        judged, [result.item for result in results if result.item], len(trace.items)
    )
    wanted = trace.matches if step is None else min(step, trace.matches)
    shown = limit.opening if step is None and wanted > limit.whole else min(wanted, limit.whole)
    played = judged[:shown] or trace.first_matches(shown)
    whole = shown == trace.matches
    results = list(_labelled(results, trace, aim, champion)) if whole else []
    items = _items_to_show(trace, played, results)
    dense = aim in (Aim.RANKING, Aim.SEARCH) or trace.matches > 2 * len(trace.items)
    omissions = list(_omissions(trace, shown, len(results), len(items)))
    return Bracket(
        items, list(_bouts(played, aim)), results, aim, champion, whole, dense, omissions
    )


def _labelled(
    results: list[Result], trace: Trace, aim: Aim, champion: Item | None
) -> Iterator[Result]:
    """Give each unlabelled result a label that is true of its value, such as "largest".

    The places of a ranking need none, and words before only some of them are a heading.
    """
    is_list = sum(bool(result.item) for result in results) > 2 and not all(
        map(labels.has_label, results)
    )
    # Past ASCII, a code page has another order than the values that we hold.
    has_order = trace.language != "pascal" or all(str(i.value).isascii() for i in trace.items)
    for result in results:
        if is_list:
            yield result._replace(label="" if aim is Aim.RANKING else "result")
        elif labels.has_label(result):
            yield result
        elif result.item and has_order:
            yield result._replace(label=_rank(result.item, trace.items, champion))
        else:
            yield result._replace(label="result")


def _rank(item: Item, items: list[Item], champion: Item | None) -> str:
    peers = [
        peer for peer in items if peer is not item and labels.comparable(peer.value, item.value)
    ]
    above = sum(p.value > item.value or (p is champion and p.value == item.value) for p in peers)
    if peers and not above:
        return "largest"
    if peers and not any(peer.value < item.value for peer in peers):
        return "smallest"
    return "second" if above == 1 else "result"


def _final_results(trace: Trace) -> list[Result]:
    """Pick out the answer from an output that may also echo the input or print each pass."""
    size = len(trace.items)
    places = [place for place, result in enumerate(trace.results) if result.item]
    if len(places) > size and [trace.results[p].item for p in places[:size]] == trace.items:
        places = places[size:]
    places = places[-max(size, 2) :]
    if len(places) <= 2:
        others = [place for place, result in enumerate(trace.results) if not result.item]
        if len(others) > _MOST_OTHER_RESULTS:
            others = [place for place in others if labels.has_label(trace.results[place])]
        places = sorted(places + others[:_MOST_OTHER_RESULTS])
    return [trace.results[place] for place in places[:MOST_RESULTS]]


def _aim(played: list[Comparison], results: list[Item], size: int) -> tuple[Aim, Item | None]:
    """Infer what the run is looking for, and its champion if it has one."""
    winners, losers = {m.winner for m in played}, {m.loser for m in played}
    unbeaten, winless = winners - losers, losers - winners
    top = next((item for item in results or unbeaten if item in unbeaten), None)
    bottom = next((item for item in results or winless if item in winless), None)
    if played and (_looks_up(played, results, size) or _picks_out(results, winners | losers)):
        return Aim.SEARCH, None
    if len(results) > 2:
        return Aim.RANKING, top if len(unbeaten) == 1 else None
    if not results and len(unbeaten) > 1:
        return (Aim.SMALLEST, bottom) if len(winless) == 1 else (Aim.LARGEST, None)
    # The runner-up may be winless too, but then it is not the only one.
    if results and top and bottom and len(winless) == len(unbeaten) == 1 and len(played) > 1:
        return Aim.BOTH_ENDS, top
    if bottom and (not top or len(winless) < len(unbeaten)):
        return Aim.SMALLEST, bottom
    return Aim.LARGEST, top


def _looks_up(played: list[Comparison], results: list[Item], size: int) -> bool:
    """Tell whether the run only tests equality, or compares one key with a few other items."""
    asks = [match.asks_equality for match in played]
    pairs = [{match.left, match.right} for match in played]
    few = len(set.union(*pairs)) < size
    return all(asks) or (few and bool(set.intersection(*pairs)) and (any(asks) or not results))


def _picks_out(results: list[Item], players: set[Item]) -> bool:
    """Tell whether the results are an unordered selection of some of the items."""
    pairs = [
        (a.value, b.value) for a, b in pairwise(results) if labels.comparable(a.value, b.value)
    ]
    in_order = all(a <= b for a, b in pairs) or all(a >= b for a, b in pairs)
    return len(results) < len(players) and not in_order


def _bouts(played: list[Comparison], aim: Aim) -> Iterator[Bout]:
    seen: set[Item] = set()
    knocked_out: set[Item] = set()
    for number, match in enumerate(played, 1):
        players = {match.left, match.right}
        if players & knocked_out:
            side = Side.SECOND_CHANCE
        else:
            side = Side.OPENING if aim is Aim.BOTH_ENDS and not players & seen else Side.MAIN
        if side is not Side.SECOND_CHANCE or aim is not Aim.BOTH_ENDS:
            knocked_out.add(match.winner if aim is Aim.SMALLEST else match.loser)
        seen |= players
        yield Bout(match, number, side)


def _items_to_show(trace: Trace, played: list[Comparison], results: list[Result]) -> list[Item]:
    items = {item for match in played for item in (match.left, match.right)}
    items |= {result.item for result in results if result.item}
    if len(trace.items) <= MOST_IDLE_ITEMS or not items:
        items.update(trace.items[:MOST_IDLE_ITEMS])
    return sorted(items, key=lambda item: item.index)


def _omissions(trace: Trace, matches: int, results: int, items: int) -> Iterator[str]:
    if later := trace.matches - matches:
        yield f"The first {matches:,} of {labels.matches(trace.matches)}: {later:,} left out."
    elif results < len(trace.results):
        yield f"Marked: {results:,} of the {len(trace.results):,} values written."
    yield from idle_items(trace, items)


def idle_items(trace: Trace, shown: int) -> Iterator[str]:
    if idle := len(trace.items) - shown:
        yield f"Left out: {counted(idle, 'item')} with no match here."
