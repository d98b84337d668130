"""Names, labels and styles the items, matches and results for both layouts of a tournament."""

from dataclasses import replace

from tornei.drawing import labels
from tornei.drawing.canvas import palette
from tornei.drawing.canvas.palette import ShapeStyle
from tornei.drawing.canvas.scene import BOX_HEIGHT, Box, Point, box_width, caption, text_width
from tornei.drawing.model.bracket import Aim, Bout, Bracket, Side
from tornei.tracing.items import Item
from tornei.tracing.record import Result

_ORIGIN = Point(0, 0)
_DOT = 9
_LONGEST_SHORT_VALUE = 3


def item_name(item: Item) -> str:
    return f"item {item.letter}"


def match_name(number: int) -> str:
    return f"match {number}"


def result_name(number: int) -> str:
    return f"result {number}"


def item_texts(item: Item) -> tuple[str, str]:
    return item.letter, labels.value_text(item.value)


def match_texts(bout: Bout, left: Item, right: Item) -> tuple[str, str]:
    sign = labels.sign(bout.match, left)
    values = f"{labels.value_text(left.value, 9)} {sign} {labels.value_text(right.value, 9)}"
    return f"{left.letter} {sign} {right.letter}", values


def result_texts(result: Result) -> tuple[str, str]:
    return labels.result_text(result), result.item.letter if result.item else ""


def match_style(bracket: Bracket, bout: Bout) -> ShapeStyle:
    if bout.match.tie:
        return palette.WASTED_TIE if bout.match.wasted else palette.TIE
    if bout.match.wasted:
        return palette.WASTED
    if bout.side is not Side.SECOND_CHANCE or bracket.aim in (Aim.RANKING, Aim.SEARCH):
        return palette.MATCH
    return palette.AMONG_LOSERS if bracket.aim is Aim.BOTH_ENDS else palette.SECOND_CHANCE


def champion_style(bracket: Bracket) -> ShapeStyle:
    return (palette.LOST if bracket.aim is Aim.SMALLEST else palette.WON).thickened("the champion")


class Nodes:
    """Makes the boxes of a tournament, at the origin. Each match names both of its players."""

    gap, port = 18.0, 16.0  # Between two boxes; and from a box's middle to each of two lines.
    row_pitches = 60.0, 76.0  # The least and the most.
    lane_pitch, rung_gap = 58.0, 10.0

    def __init__(self, bracket: Bracket) -> None:
        self.bracket = bracket
        self.notes: list[str] = []  # On how to read them.

    def name(self, item: Item) -> str:
        return item.letter

    def item(self, item: Item) -> Box:
        return _box(palette.ITEM, item_texts(item), item_name(item))

    def match(self, bout: Bout, left: Item, right: Item) -> Box:
        style, texts = match_style(self.bracket, bout), match_texts(bout, left, right)
        return _box(style, texts, match_name(bout.number), bout.number, least=68)

    def rung(self, bout: Bout) -> Box:
        """Return a match as it stands on a lane."""
        box = self.match(bout, bout.match.winner, bout.match.loser)
        text, style = box.text.replace(" ", ""), replace(box.style, size=13)
        return replace(box, width=box_width(text) - 8, height=28, style=style, text=text, detail="")

    def result(self, result: Result, number: int) -> Box:
        step = len(self.bracket.bouts) + 1
        return _box(palette.RESULT, result_texts(result), result_name(number), step)

    def badges(self, at: Point, bout: Bout) -> list[Box]:
        return [caption(at, f"#{bout.number}", palette.BADGE, bout.number)]


class SmallNodes(Nodes):
    """Makes boxes for a large tournament. Each has a short name: the value, or else the letter."""

    gap, port = 2.0, 4.0
    row_pitches = 5.0, 76.0
    lane_pitch, rung_gap = 21.0, 3.0

    def __init__(self, bracket: Bracket) -> None:
        super().__init__(bracket)
        values = {item: labels.value_text(item.value) for item in bracket.items}
        self.shows_values = all(len(text) <= _LONGEST_SHORT_VALUE for text in values.values())
        self._names = values if self.shows_values else {item: item.letter for item in values}
        name = "value" if self.shows_values else "letter"
        rounds = f"Each match shows the {name} that goes on."
        self.notes = ["Each match stands on the lane of the larger." if bracket.dense else rounds]

    def name(self, item: Item) -> str:
        return self._names[item]

    def item(self, item: Item) -> Box:
        return self._small(super().item(item), item)

    def match(self, bout: Bout, left: Item, right: Item) -> Box:
        box = self._small(super().match(bout, left, right), self.bracket.survivor(bout))
        return replace(box, width=_DOT, height=_DOT, text="") if bout.side is Side.OPENING else box

    def rung(self, bout: Bout) -> Box:
        box = self.match(bout, bout.match.winner, bout.match.loser)
        return replace(box, width=_DOT, height=_DOT + 2, text="")

    def result(self, result: Result, number: int) -> Box:
        box = super().result(result, number)
        if not self.bracket.dense:
            return replace(box, detail="" if self.shows_values else box.detail)
        return self._small(box, result.item) if result.item and not result.label else box

    def badges(self, at: Point, bout: Bout) -> list[Box]:
        return []

    def _small(self, box: Box, item: Item) -> Box:
        text, style = self._names[item], replace(box.style, size=12, shape="box", bold=False)
        width = max(18, text_width(text, 12) + 5)
        return replace(box, width=width, height=18, style=style, text=text, detail="")


def _box(
    style: ShapeStyle,
    texts: tuple[str, str],
    name: str,
    step: int | None = None,
    least: float = BOX_HEIGHT,
) -> Box:
    return Box(_ORIGIN, box_width(*texts, least), BOX_HEIGHT, style, *texts, name, step)
