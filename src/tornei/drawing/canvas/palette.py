"""Defines the colours, and the style of each kind of thing in a picture.

The hues are Okabe and Ito's, which colour-blind readers can tell apart. No meaning rests on hue
alone: each also has a dash, a weight, a border or a word of its own, so a photocopy reads the same.
"""

from dataclasses import dataclass, replace

BLUE, ORANGE, GREEN, PURPLE, AMBER = "#0072b2", "#d55e00", "#009e73", "#b5548a", "#b87f00"
PALE_BLUE, PALE_ORANGE, PALE_PURPLE, PALE_AMBER = "#e3f1fa", "#fdf0e6", "#f9eaf2", "#ffe9a8"
INK, SLATE, GREY, MIST, PAPER = "#1c2733", "#566575", "#9aa5b1", "#eef1f5", "#ffffff"
LINE, CLEAR = "#dde2e8", "none"

# Each colour by its name in the replay page, on a light ground and on a dark one.
THEME = {
    "blue": (BLUE, "#56b4e9"),
    "orange": (ORANGE, "#f5964b"),
    "green": (GREEN, "#3fcfa5"),
    "purple": (PURPLE, "#e39ac5"),
    "amber": (AMBER, "#e6b422"),
    "pale-blue": (PALE_BLUE, "#143349"),
    "pale-orange": (PALE_ORANGE, "#402814"),
    "pale-purple": (PALE_PURPLE, "#402537"),
    "pale-amber": (PALE_AMBER, "#52420f"),
    "ink": (INK, "#e9eef4"),
    "slate": (SLATE, "#a9b6c4"),
    "grey": (GREY, "#687686"),
    "line": (LINE, "#303b48"),
    "mist": (MIST, "#232c37"),
    "paper": (PAPER, "#151b23"),
}


@dataclass(frozen=True)
class ShapeStyle:
    name: str  # Its class in an SVG.
    meaning: str = ""  # What the legend says of it. Empty for what needs no explaining.
    stroke: str = CLEAR
    fill: str = CLEAR
    ink: str = INK
    weight: float = 1.25
    dash: str = "solid"  # Or dashed, or dotted.
    shape: str = "rounded"  # Or box, ellipse, diamond or triangle.
    size: float = 15
    bold: bool = False
    double: bool = False  # A box with two borders.

    def with_meaning(self, meaning: str) -> "ShapeStyle":
        return replace(self, meaning=meaning)

    def thickened(self, meaning: str = "") -> "ShapeStyle":
        return replace(self, name=f"{self.name} bold", weight=4, meaning=meaning)


TITLE = ShapeStyle("title", size=22, bold=True)
HEADING = ShapeStyle("title", size=18, bold=True)
NOTE = ShapeStyle("note", ink=SLATE, size=14)
WINNERS = ShapeStyle("side", ink=BLUE, size=17, bold=True)
LOSERS = ShapeStyle("side", ink=ORANGE, size=17, bold=True)
EQUALS = ShapeStyle("equals", ink=PURPLE, size=17, bold=True)
SMALL = ShapeStyle("small", ink=SLATE, size=12)
BADGE = ShapeStyle("badge", fill=SLATE, ink=PAPER, size=11, bold=True)
TAG = ShapeStyle("tag", fill=PAPER, ink=SLATE, size=12, bold=True)

ITEM = ShapeStyle("item", stroke=GREY, fill=MIST, bold=True)
RESULT = ShapeStyle("result", "result", AMBER, PALE_AMBER, shape="box", bold=True)
MATCH = ShapeStyle("match", "match", BLUE, PALE_BLUE, bold=True)
SECOND_CHANCE = ShapeStyle(
    "second-chance", "second chance", ORANGE, PALE_ORANGE, bold=True, shape="box"
)
WASTED = ShapeStyle("wasted", "wasted: known already", GREY, PAPER, SLATE, dash="dashed")
TIE = ShapeStyle("tie", "tie", PURPLE, PALE_PURPLE, bold=True, double=True)
WASTED_TIE = replace(WASTED, name="wasted tie", meaning="wasted tie", double=True)
AMONG_LOSERS = SECOND_CHANCE.with_meaning("match among losers")
FOLDED = ShapeStyle("folded", "folded", GREY, MIST, dash="dashed", size=13, bold=True)
DIVERGENCE = ShapeStyle("parting", "where they part", INK, weight=3.5)
FLAG = ShapeStyle("flag", fill=INK, ink=PAPER, size=12, bold=True)

ENTERS = ShapeStyle("enters", stroke=GREY, weight=1.75)
WON = ShapeStyle("won", "the larger", BLUE, weight=1.75)
LOST = ShapeStyle("lost", "the smaller", ORANGE, weight=1.75, dash="dashed")
TIED = ShapeStyle("tied", "equal", PURPLE, weight=2.5, dash="dotted")
UNKNOWN = ShapeStyle("unknown", "not known", ORANGE, weight=2.5, dash="dotted")
RULE = ShapeStyle("rule", stroke=LINE, weight=1)
UNDECIDED = ShapeStyle(
    "doubt", stroke=ORANGE, fill=PAPER, ink=ORANGE, shape="ellipse", size=16, bold=True
)

WORST = ShapeStyle("worst", "worst", ORANGE, ink=ORANGE, weight=2.5)
MEAN = ShapeStyle("mean", "mean", BLUE, ink=BLUE, weight=2.5, dash="dashed")
BEST = ShapeStyle("best", "best", GREEN, ink=GREEN, weight=2.5, dash="dotted")
OPTIMUM = ShapeStyle("optimum", "optimum", PALE_AMBER, ink=AMBER, weight=12)
BAR = ShapeStyle("bar", fill=BLUE, shape="box")

PANEL_HEADING = ShapeStyle("panel", size=13, bold=True)
IDLE_BAR = ShapeStyle("idle", stroke=GREY, fill=MIST, shape="box", weight=1)
LARGER_BAR = ShapeStyle("larger", "the larger", BLUE, BLUE, shape="box")
SMALLER_BAR = ShapeStyle("smaller", "the smaller", ORANGE, PALE_ORANGE, shape="box", weight=2.5)
EQUAL_BAR = ShapeStyle("equal", "equal", PURPLE, PALE_PURPLE, shape="box", dash="dashed", weight=2)
MOVE = ShapeStyle("move", "a move", AMBER, weight=1.75)
MOVE_HEAD = ShapeStyle("moved", fill=AMBER, shape="triangle")
