"""Which of a program's results are the answer, when it also echoes its input or counts things."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tornei.errors import TorneiError
from tornei.subjects.plan import Outcome

_RANGE = re.compile(r"(-?[1-9]\d{0,8})(?:\.\.(-?[1-9]\d{0,8}))?")
_MOST_PAIRINGS = 2_000_000  # Of a returned value with a result, that lining up looks at.

Sample = tuple[Outcome, list[Any]]  # A run of the program, and the values that are due.


@dataclass(frozen=True)
class Selection:
    """Ranges of results, counted from 1 or back from -1, among all or those of one source line."""

    ranges: tuple[tuple[int, int], ...] = ((1, -1),)
    line: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Selection":
        listed, at, line = text.strip().partition("@")
        found = [_RANGE.fullmatch(part) for part in re.split(r"[\s,]+", listed.strip())]
        if (listed != "all" and not all(found)) or (at and not re.fullmatch(r"\d{1,9}", line)):
            raise TorneiError(f"--results is {text!r}; expected all, or such as 1,3 or 6..10 or -1")
        ranges = tuple((int(each[1]), int(each[2] or each[1])) for each in found if each)
        return cls(ranges or ALL.ranges, int(line) if at else None)

    @classmethod
    def of(cls, positions: list[int], line: int | None) -> "Selection":
        ranges: list[tuple[int, int]] = []
        for position in positions:
            follows = bool(ranges) and ranges[-1][1] == position - 1
            ranges.append((ranges.pop()[0] if follows else position, position))
        return cls(tuple(ranges), line)

    def __str__(self) -> str:
        spelled = (
            str(first) if first == last else f"{first}..{last}" for first, last in self.ranges
        )
        listed = "all" if self.ranges == ALL.ranges else ",".join(spelled)
        return listed if self.line is None else f"{listed}@{self.line}"

    def pick(self, outcome: Outcome) -> list[Any]:
        results = _written_at(outcome, self.line)
        if self.ranges == ALL.ranges:
            return results
        picked = []
        for first, last in self.ranges:
            start, stop = (end if end > 0 else len(results) + end + 1 for end in (first, last))
            picked += results[max(start, 1) - 1 : max(stop, 0)]
        return picked

    def describe(self, totals: set[int]) -> str:
        """`totals` has the numbers of results that the program was seen to write."""
        total = f" of {min(totals)}" if len(totals) == 1 and self.line is None else ""
        where = "" if self.line is None else f" written at line {self.line}"
        (first, last), *others = self.ranges
        if self.ranges == ALL.ranges:
            return {" of 1": "result 1 of 1", " of 2": "both results"}.get(
                total, f"all{total.removeprefix(' of')} results{where}"
            )
        if not others and first < 0 and last == -1:
            return f"the last {'result' if first == -1 else f'{-first} results'}{total}{where}"
        plural = "s" * bool(others or first != last)
        return f"result{plural} {Selection(self.ranges)}{total}{where}"


ALL = Selection()


def _written_at(outcome: Outcome, line: int | None) -> list[Any]:
    if line is None:
        return outcome.results
    return [value for value, at in zip(outcome.results, outcome.lines, strict=False) if at == line]


def line_up(samples: list[Sample], same: Callable[[Any, Any], bool]) -> tuple[Selection, float]:
    """The selection that gives the due values most often, and the share of them that it gives."""

    def score(selection: Selection) -> float:
        hits = sum(sum(map(same, selection.pick(run), due)) for run, due in samples)
        return hits / max(1, sum(len(due) for _, due in samples))

    best, best_score = ALL, -1.0
    for selection in _candidates(samples, same):
        if (earned := score(selection)) > best_score:
            best, best_score = selection, earned
        if earned == 1:
            break
    return best, max(best_score, 0.0)


def _candidates(samples: list[Sample], same: Callable[[Any, Any], bool]) -> Iterator[Selection]:
    # What a program prints in addition when values tie is no reason to ignore any of it.
    untied = [(run, due) for run, due in samples if not run.tied] or samples
    surpluses = Counter(len(run.results) - len(due) for run, due in untied)
    if not samples or max(surpluses) <= 0:
        yield ALL
        return
    lines = sorted({line for run, _ in samples for line in run.lines}, reverse=True)
    for line in [None, *lines[:50]]:
        if len({len(due) for _, due in samples}) == 1:
            yield from _by_position(samples, line, same)
        else:
            surplus = surpluses.most_common(1)[0][0] if line is None else 0
            for before in range(min(surplus, 1000), -1, -1):
                yield Selection(((before + 1, before - surplus - 1),), line)


def _by_position(
    samples: list[Sample], line: int | None, same: Callable[[Any, Any], bool]
) -> Iterator[Selection]:
    rows = [(_written_at(run, line), due) for run, due in samples]
    count, lengths = len(rows[0][1]), sorted(len(results) for results, _ in rows)
    width = min(lengths[len(lengths) // 2], _MOST_PAIRINGS // len(rows) // max(count, 1))
    if count > width or not count:
        yield from [Selection(((-count, -1),), line)] * (0 < count <= lengths[-1])
        return
    from_start = _best_positions([(results[:width], due) for results, due in rows], width, same)
    yield Selection.of([position + 1 for position in from_start], line)
    if lengths[0] != lengths[-1] or width < lengths[0]:
        ends = [([None] * (width - len(results)) + results[-width:], due) for results, due in rows]
        yield Selection.of(
            [position - width for position in _best_positions(ends, width, same)], line
        )


def _best_positions(
    rows: list[tuple[list[Any], list[Any]]], width: int, same: Callable[[Any, Any], bool]
) -> list[int]:
    """Rising positions, one for each due value, with the most hits; then adjacent, then late."""
    count = len(rows[0][1])
    hits = [[0] * width for _ in range(count)]
    for results, due in rows:
        for row, value in zip(hits, due, strict=True):
            for position, result in enumerate(results):
                row[position] += same(result, value)
    # A chain is its hits, how many of its steps are side by side, its end, and the chain before.
    chains: list[Any] = [(hit, 0, position, None) for position, hit in enumerate(hits[0])]
    for index, row in enumerate(hits[1:], 1):
        longer, best = [], chains[0]
        for position, last in enumerate(chains[: width - index], index):
            best = last if last[:2] >= best[:2] else best
            adjacent = (last[0], last[1] + 1) >= best[:2]
            before = last if adjacent else best
            longer.append((before[0] + row[position], before[1] + adjacent, position, before))
        chains = longer
    chain, positions = max(chains, key=lambda each: each[:3]), []
    while chain:
        positions.append(chain[2])
        chain = chain[3]
    return positions[::-1]
