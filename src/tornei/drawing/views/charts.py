"""Draws the charts: growth with n, subjects side by side, and the counts by input or by line."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from tornei.drawing import labels
from tornei.drawing.canvas import palette
from tornei.drawing.canvas.figure import Figure
from tornei.drawing.canvas.palette import ShapeStyle
from tornei.drawing.canvas.scene import Box, Curve, Point, Scene, caption, caption_beside, straight
from tornei.proof.exploration import Exploration, Growth, SideBySide
from tornei.report.layout import counted
from tornei.tracing.record import Trace

_WIDTH, _HEIGHT = 620, 340
_MOST_BARS = 40
_MOST_MARKS = 24
_MOST_LINES = 16
_HEDGES = {
    "at least": "the worst is at least that",
    "at most": "the best is at most that",
    "about": "the mean is sampled",
}
_HUES = (palette.BLUE, palette.ORANGE, palette.GREEN, palette.PURPLE, palette.INK)
_DASHES = ("solid", "dashed", "dotted")
_MARKS = ("ellipse", "box", "diamond", "rounded")


class _Series(NamedTuple):
    style: ShapeStyle
    shape: str  # Of its marks.
    values: dict[int, float]
    hedges: dict[int, str]  # For each value that is not exact, the words that say so.


class _Axes:
    """The axes start at y = 0, and are labelled with whole numbers."""

    def __init__(self, first: float, last: float, highest: float) -> None:
        self._first, self._last = (first, last) if last > first else (first - 1, last + 1)
        self._stride = _round_stride(highest / 7)
        self._top = max(1, math.ceil(highest / self._stride)) * self._stride

    def at(self, x: float, y: float) -> Point:
        across = (x - self._first) / (self._last - self._first)
        return Point(across * _WIDTH, -y / self._top * _HEIGHT)

    def grid(self, across: str, up: str) -> Scene:
        scene = Scene()
        for y in range(0, self._top + 1, self._stride):
            ends = self.at(self._first, y), self.at(self._last, y)
            scene.curves.append(Curve(straight(*ends), palette.RULE if y else palette.ENTERS))
            scene.boxes.append(caption_beside(ends[0].moved(-8, 0), f"{y:,}", palette.NOTE, -1))
        stride = _round_stride((self._last - self._first) / 12)
        for x in range(math.ceil(self._first / stride) * stride, int(self._last) + 1, stride):
            scene.boxes.append(caption(self.at(x, 0).moved(0, 18), f"{x:,}", palette.NOTE))
        scene.boxes.append(caption(Point(_WIDTH / 2, 42), across, palette.NOTE))
        scene.boxes.append(caption(Point(0, -_HEIGHT - 22), up, palette.NOTE))
        return scene


def _round_stride(least: float) -> int:
    """Return the first of 1, 2, 5, 10, 20, 50 and so on that is at least `least`."""
    power = int(10 ** math.floor(math.log10(max(least, 1))))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least)


def growth(grown: Growth) -> Figure:
    sizes = dict(sorted(grown.sizes.items()))
    best = _Series(
        palette.BEST,
        "diamond",
        {n: run.best for n, run in sizes.items()},
        {n: "at most" for n, run in sizes.items() if not run.best_exact},
    )
    mean = _Series(
        palette.MEAN,
        "box",
        {n: float(run.mean) for n, run in sizes.items()},
        {n: "about" for n, run in sizes.items() if run.paths is None},
    )
    series = [*_optima(sizes), best, mean, _worst(sizes, palette.WORST, "ellipse")]
    goal = sizes[max(sizes)].goal
    notes = [f"It {goal.description}."] if goal else []
    title = f"{labels.clipped(grown.subject)}: matches as n grows"
    return Figure(title, [*notes, *_explanations(series)], _chart(series))


def side_by_side(several: SideBySide) -> Figure:
    """Chart the worst case of each subject as n grows or, at one size, the range of each."""
    growths = [part for part in several.parts if isinstance(part, Growth)]
    if not growths:
        return _ranges([part for part in several.parts if isinstance(part, Exploration)])
    last = [grown.sizes[max(grown.sizes)] for grown in growths]
    is_one_problem = len({run.goal and (run.goal.name, run.size) for run in last}) == 1
    series = _optima(dict(sorted(growths[0].sizes.items()))) if is_one_problem else []
    for grown, hue, dash, mark in zip(growths, cycle(_HUES), cycle(_DASHES), cycle(_MARKS)):
        name = labels.clipped(grown.subject, 40)
        style = replace(palette.WORST, meaning=name, stroke=hue, ink=hue, dash=dash)
        series.append(_worst(dict(sorted(grown.sizes.items())), style, mark))
    return Figure("The worst case as n grows", list(_explanations(series)), _chart(series))


def _worst(sizes: dict[int, Exploration], style: ShapeStyle, shape: str) -> _Series:
    hedges = {n: "at least" for n, run in sizes.items() if not run.exact}
    return _Series(style, shape, {n: run.worst for n, run in sizes.items()}, hedges)


def _optima(sizes: dict[int, Exploration]) -> list[_Series]:
    """Return the band of the best worst cases. It is a lower bound unless all are exact."""
    goals = {n: run.goal for n, run in sizes.items() if run.goal}
    bound = min((goal.bound for goal in goals.values()), default=None)
    values: dict[int, float] = {n: goal.optimum for n, goal in goals.items()}
    return [_Series(palette.OPTIMUM.with_meaning(bound), "", values, {})] if bound else []


def _explanations(series: list[_Series]) -> Iterator[str]:
    if not series[0].shape:
        is_optimum = series[0].style.meaning == palette.OPTIMUM.meaning
        yield (
            "The optimum is the best worst case of any method."
            if is_optimum
            else "No method's worst case is below the lower bound."
        )
    hedges = {words for curve in series for words in curve.hedges.values()}
    if meanings := [meaning for words, meaning in _HEDGES.items() if words in hedges]:
        yield f"At a hollow mark {labels.listed(meanings, 'and')}."


def _chart(series: list[_Series]) -> Scene:
    sizes = [n for curve in series for n in curve.values]
    axes = _Axes(min(sizes), max(sizes), max(max(curve.values.values()) for curve in series))
    scene = axes.grid("n", "matches")
    for curve in series:
        _plot(scene, axes, curve)
    scene.boxes += _end_labels(axes, series)
    return scene


def _plot(scene: Scene, axes: _Axes, series: _Series) -> None:
    points = {n: axes.at(n, value) for n, value in series.values.items()}
    line = [*points.values()]
    line = line if len(line) > 1 else [line[0].moved(dx, 0) for dx in (-20, 20)]
    scene.curves.append(Curve(straight(*line), series.style))
    if series.shape and (len(points) <= _MOST_MARKS or series.hedges):
        scene.boxes += [
            _mark(point, series.style, series.shape, is_exact=n not in series.hedges)
            for n, point in points.items()
        ]


def _mark(at: Point, curve: ShapeStyle, shape: str, *, is_exact: bool) -> Box:
    style = ShapeStyle(curve.name, fill=curve.stroke, shape=shape)
    style = style if is_exact else replace(style, stroke=curve.stroke, fill=palette.PAPER, weight=2)
    side = 12 if shape == "diamond" else 9
    return Box(at, side, side, style)


def _end_labels(axes: _Axes, series: list[_Series]) -> Iterator[Box]:
    floor = math.inf
    for curve in sorted(series, key=lambda curve: curve.values[max(curve.values)]):
        n = max(curve.values)
        words = curve.style.meaning, curve.hedges.get(n), labels.decimal(curve.values[n])
        floor = min(axes.at(0, curve.values[n]).y, floor - 19)
        style = replace(palette.NOTE, ink=curve.style.ink, bold=True)
        yield caption_beside(Point(_WIDTH + 8, floor), " ".join(filter(None, words)), style, side=1)


def _ranges(runs: list[Exploration]) -> Figure:
    """Draw each subject as a bar as long as its worst case, with its best and its mean marked."""
    scale, scene = 480 / max(1, *(run.worst for run in runs)), Scene()
    bar = ShapeStyle("bar", fill=palette.PALE_BLUE, shape="box")
    for row, run in enumerate(runs):
        y, end = 62 * row, max(2, scale * run.worst)
        name = f"{labels.clipped(run.subject, 40)}, {counted(run.size, 'item')}"
        scene.boxes += [
            caption_beside(Point(-8, y), name, replace(palette.NOTE, bold=True), side=-1),
            Box(Point(end / 2, y), end, 22, bar),
            caption_beside(Point(0, y + 23), labels.figures(run), palette.SMALL, side=1),
        ]
        for count, style, shape, is_exact in (
            (run.worst, palette.WORST, "ellipse", run.exact),
            (run.mean, palette.MEAN, "box", run.paths is not None),
            (run.best, palette.BEST, "diamond", run.best_exact),
        ):
            lift = {"ellipse": -6, "box": 0, "diamond": 6}[shape]  # Equal counts stay apart.
            mark = _mark(Point(scale * float(count), y + lift), style, shape, is_exact=is_exact)
            scene.boxes.append(replace(mark, style=mark.style.with_meaning(style.meaning)))
    return Figure("Matches, side by side", [], scene)


def distribution(exploration: Exploration) -> Figure:
    first, last = min(exploration.distribution), max(exploration.distribution)
    breadth = math.ceil((last - first + 1) / _MOST_BARS)
    bars: dict[float, float] = defaultdict(float)
    for count, share in exploration.distribution.items():
        bars[count - (count - first) % breadth + (breadth - 1) / 2] += float(100 * share)
    axes = _Axes(min(bars) - breadth, max(bars) + breadth, max(bars.values()))
    scene = axes.grid("matches", "% of inputs")
    width = min(60, 0.85 * (axes.at(breadth, 0).x - axes.at(0, 0).x))
    for middle, percent in sorted(bars.items()):
        height = max(1, -axes.at(middle, percent).y)
        scene.boxes.append(
            Box(axes.at(middle, 0).moved(0, -height / 2), width, height, palette.BAR)
        )
    inputs = counted(exploration.sampled, "sampled input")
    title = f"{labels.clipped(exploration.subject)}: {inputs}"
    why = (
        f"There is no decision tree: {labels.clipped(exploration.reason or 'it was sampled', 200)}"
    )
    return Figure(title, [*labels.exploration_summary(exploration), why], scene)


def comparisons_by_line(trace: Trace) -> Figure:
    """Chart the busiest lines of a run that never compares one item with another."""
    counts = Counter({line: count.comparisons for line, count in trace.by_line.items()})
    busiest, scene = counts.most_common(_MOST_LINES), Scene()
    for row, (line, count) in enumerate(sorted(busiest)):
        place = f"{labels.clipped(line.routine or line.file, 30)}, line {line.line}"
        length, y = max(2, 400 * count / busiest[0][1]), 28 * row
        scene.boxes += [
            caption_beside(Point(0, y), place, palette.NOTE, side=-1),
            Box(Point(length / 2, y), length, 18, palette.BAR),
            caption_beside(Point(length, y), f"{count:,}", palette.NOTE, side=1),
        ]
    title = f"{labels.clipped(trace.subject)}: {counted(trace.comparisons, 'comparison')}"
    notes = [
        "None is a match between two items, so there is no tournament.",
        *labels.remarks(trace),
    ]
    if rest := len(counts) - len(busiest):
        notes.append(f"Left out: {counted(rest, 'quieter line')}.")
    return Figure(title, notes, scene)
