"""Formats values, counts and matches for pictures. All users' text passes through `clipped`."""

import textwrap
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

from rich.cells import cell_len, set_cell_size

from tornei.errors import printable
from tornei.proof.exploration import Exploration
from tornei.report.layout import counted
from tornei.tracing.items import Item
from tornei.tracing.record import Call, Comparison, Result, Trace

_VISIBLE_SPACES = {ord("\n"): "␊", ord("\t"): "␉"}


def clipped(text: str, most: int = 60) -> str:
    """Put `text` on one line of at most `most` columns, safe for XML and terminals."""
    text = printable(text[: 4 * most]).translate(_VISIBLE_SPACES)
    text = "".join(letter if letter.isprintable() else "␦" for letter in text)
    return text if cell_len(text) <= most else set_cell_size(text, most - 1) + "…"


def value_text(value: object, most: int = 14) -> str:
    """Format a value. Text is cut to `most` columns, but a number is never cut."""
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, int):
        return str(value) if value.bit_length() <= 64 else f"{Decimal(value):.10g}"
    return clipped(str(value) if str(value).strip() else f"'{value}'", most)


def item_text(item: Item) -> str:
    return f"{item.letter} ({value_text(item.value)})"


def call_text(call: Call, most: int = 30) -> str:
    """Spell a call with those of its arguments that are simple values."""
    arguments = clipped(", ".join(call.arguments.values()), most)
    return clipped(call.routine, 24) + f"({arguments})" * bool(arguments)


def result_text(written: Result) -> str:
    label = clipped(written.label, 28) + ": " if has_label(written) else ""
    return label + value_text(written.value)


def has_label(written: Result) -> bool:
    """Tell whether a result has a real label, and not just the `]` of `a[1] = 5`."""
    return any(map(str.isalpha, written.label))


def matches(number: int) -> str:
    return counted(number, "match", "matches")


def decimal(number: Fraction | float) -> str:
    return f"{float(number):,.2f}".rstrip("0").rstrip(".")


def listed(words: Iterable[str], joint: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {joint} {last}" if others else last


def comparable(a: object, b: object) -> bool:
    return any(isinstance(a, kind) and isinstance(b, kind) for kind in (str, int | float))


def sign(match: Comparison, left: Item) -> str:
    """Return how `left` compared. The values cannot tell, since a code page has its own order."""
    if match.tie:
        return "="
    if match.asks_equality:
        return "≠"
    return ">" if left is match.winner else "<"


def stop(trace: Trace) -> list[str]:
    return [clipped(f"Stopped: {trace.error}", 200)] if trace.error else []


def remarks(trace: Trace) -> list[str]:
    """Return the run's error, and its remarks if they explain why it has no match."""
    return stop(trace) + [clipped(remark, 200) for remark in trace.remarks * (not trace.matches)]


def figures(run: Exploration) -> str:
    """Give the best, the mean and the worst, each worded as a bound if it is one."""
    mean = "about " * (run.paths is None) + decimal(run.mean)
    if run.successful_mean is not None:
        mean = f"{decimal(run.successful_mean)} if found and {mean} if not"
    worst = "at least " * (not run.exact) + matches(run.worst)
    return f"best {run.best_in_words}, mean {mean}, worst {worst}"


def exploration_summary(exploration: Exploration) -> Iterator[str]:
    yield f"{counted(exploration.size, 'item')} · {figures(exploration)}"
    if goal := exploration.goal:
        optimum = f"{'' if goal.exact else 'at least '}{goal.optimum:,}"
        yield f"It {goal.description}. The best method needs {optimum} in its worst case."


def wrapped(sentences: Iterable[str], columns: int) -> list[str]:
    return [line for sentence in sentences for line in textwrap.wrap(sentence, columns)]
