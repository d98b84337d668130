"""Numbers, tables and texts side by side."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import zip_longest
from os.path import commonprefix

from tornei.errors import printable

WIDTH = 80
_LINES_BESIDE = 12


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def decimal(number: Fraction) -> str:
    return f"{number.numerator:,}" if number.denominator == 1 else f"{float(number):,.2f}"


def exactly(number: Fraction) -> str:
    """Such as `463/60 = 7.72`."""
    return decimal(number) if number.denominator == 1 else f"{number} = {decimal(number)}"


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def listed(words: Sequence[str], most: int = 6) -> str:
    return ", ".join(words[:most]) + f" and {len(words) - most:,} more" * (len(words) > most)


def table(rows: Iterable[Sequence[str]], right: str = "") -> list[str]:
    """Indented columns. `right` has a > for each that is flush right."""
    rows = list(rows)
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    sides = right.ljust(len(widths)).replace(" ", "<")
    return [
        "".join(
            f"  {cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=False)
        ).rstrip()
        for row in rows
    ]


def facts(*pairs: tuple[str, str | None]) -> list[str]:
    return table((name, value) for name, value in pairs if value)


def paragraphs(*blocks: Sequence[str]) -> str:
    return printable("\n\n".join("\n".join(block) for block in blocks if block))


def side_by_side(titles: tuple[str, str], texts: tuple[str, str]) -> list[str]:
    """Long texts are shown round the first line and column at which they part."""
    pairs = list(zip_longest(*(text.expandtabs().splitlines() for text in texts), fillvalue=""))
    parting = next((at for at, (left, right) in enumerate(pairs) if left != right), 0)
    is_aligned = min(len(text.splitlines()) for text in texts) > 1
    start = max(0, min(parting - 3 if is_aligned else len(pairs), len(pairs) - _LINES_BESIDE))
    if start and not is_aligned:
        columns = (text.expandtabs().splitlines()[-_LINES_BESIDE:] for text in texts)
        shown = list(zip_longest(*columns, fillvalue=""))
    else:
        shown = pairs[start : start + _LINES_BESIDE]
    more = [("…", "…")]
    rows = [titles, *more * bool(start), *shown, *more * (start + _LINES_BESIDE < len(pairs))]
    longest = [max(len(row[side]) for row in rows) for side in (0, 1)]
    room = WIDTH - 5
    left_width = min(longest[0], max(room // 2, room - longest[1]))
    widths = left_width, min(longest[1], room - left_width)
    lines = [
        f"  {left:<{left_width}} │ {right}".rstrip()
        for left, right in (_fitted(row, widths) for row in rows)
    ]
    lines.insert(1, f"  {'─' * left_width}─┼─{'─' * widths[1]}")
    return lines


def _fitted(pair: tuple[str, str], widths: tuple[int, int]) -> tuple[str, str]:
    same = len(commonprefix(pair))  # noqa: RUF071 (these are no paths)
    skip = same - 10 if pair[0] != pair[1] and same > max(min(widths) - 5, 20) else 0
    left, right = ("…" * bool(skip) + text[skip:] for text in pair)
    return cut(left, widths[0]), cut(right, widths[1])
