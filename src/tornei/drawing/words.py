"""How pictures spell values, counts and matches. All of a user's text passes through `shown`."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from rich.cells import cell_len, set_cell_size

from tornei.errors import printable
from tornei.proof.exploration import Exploration
from tornei.tracing.items import Item
from tornei.tracing.record import Result

_VISIBLE_SPACES = {ord("\n"): "␊", ord("\t"): "␉"}


def shown(text: str, most: int = 60) -> str:
    """`text` on one line of at most `most` columns, with nothing that XML or a terminal minds."""
    text = printable(text[: 4 * most]).translate(_VISIBLE_SPACES)
    text = "".join(each if each.isprintable() else "␦" for each in text)
    return text if cell_len(text) <= most else set_cell_size(text, most - 1) + "…"


def spelled(value: Any, most: int = 14) -> str:
    if isinstance(value, float):
        return f"{value:.7g}"
    return shown(str(value) if str(value).strip() else f"'{value}'", most)


def named(item: Item) -> str:
    return f"{item.letter} ({spelled(item.value)})"


def result(written: Result) -> str:
    return f"{shown(written.label.strip(), 28)} {spelled(written.value)}".lstrip()


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def matches(number: int) -> str:
    return counted(number, "match", "matches")


def decimal(number: Fraction | float) -> str:
    return f"{float(number):,.2f}".rstrip("0").rstrip(".")


def listed(words: Iterable[str], joint: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {joint} {last}" if others else last


def comparable(a: object, b: object) -> bool:
    return any(isinstance(a, kind) and isinstance(b, kind) for kind in (str, int | float))


def sign(left: Item, right: Item) -> str:
    return "<" if left.value < right.value else ">" if left.value > right.value else "="


def figures(exploration: Exploration) -> str:
    best, mean, worst = exploration.best, decimal(exploration.mean), exploration.worst
    sentence = (
        f"{counted(exploration.size, 'item')} · best {best:,}, mean {mean}, worst {matches(worst)}"
    )
    if goal := exploration.goal:
        sentence += f" · the optimum is {'' if goal.exact else 'at least '}{goal.optimum:,}"
    return sentence
