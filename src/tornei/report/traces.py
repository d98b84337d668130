"""Writes the report of one run, or of several on one input."""

from tornei.report.layout import WIDTH, counted, cut, paragraphs, table
from tornei.tracing.record import Trace, Traces

_OUTPUT_LINES = 12
_SOURCE_LINES = 8


def describe(trace: Trace, picture: str = "") -> str:
    """Return the report, with the `picture` of the tournament between output and counts."""
    return paragraphs(_output(trace), picture.splitlines(), [_headline(trace), *_lines(trace)])


def describe_several(several: Traces, picture: str = "") -> str:
    """Return a row for each run, below their pictures."""
    columns: dict[str, list[int | None]] = {
        "matches": [run.matches for run in several.runs],
        "wasted": [run.wasted for run in several.runs],
        "moves": [run.moves for run in several.runs],
        "comparisons": [run.comparisons for run in several.runs],
    }
    shown = {
        title: counts for title, counts in columns.items() if title == "matches" or any(counts)
    }
    rows = [["", *shown, "gives"]]
    for run, counts in zip(several.runs, zip(*shown.values(), strict=True), strict=True):
        figures = ("-" if count is None else f"{count:,}" for count in counts)
        rows.append([run.subject, *figures, " ".join(" ".join(_output(run)).split())])
    items = counted(len(several.runs[0].items), "item")
    heading = f"On the same {items}:" if several.have_the_same_items else "Their items differ:"
    lines = [cut(line, WIDTH + 20) for line in table(rows, " " + ">" * len(shown))]
    return paragraphs(picture.splitlines(), [heading, *lines])


def _headline(trace: Trace) -> str:
    counts, dialect = trace.counts, f" ({trace.dialect})" if trace.dialect else ""
    wasted = f" ({trace.wasted:,} wasted)" if trace.wasted else ""
    matches = f"{counted(counts.matches, 'match', 'matches')}{wasted}"
    headline = f"{trace.subject}{dialect}: {matches} among {counted(len(trace.items), 'item')}"
    if trace.moves is not None:
        headline += f", and {counted(trace.moves, 'move')}"
    if counts.matches == counts.comparisons:
        return headline
    total, others = counted(counts.comparisons, "comparison"), counted(counts.others, "other")
    constants = f"{counts.with_constants:,} of an item with a constant"
    return f"{headline}\n{total}: the matches, {constants}, {others}"


def _output(trace: Trace) -> list[str]:
    lines = [cut(line, 2 * WIDTH) for line in trace.output.strip("\n").splitlines()]
    if len(lines) > _OUTPUT_LINES:
        lines[: 1 - _OUTPUT_LINES] = [f"… {len(lines) - _OUTPUT_LINES + 1:,} lines before"]
    if not lines and trace.results:
        values = ", ".join(str(result.value) for result in trace.results[:99])
        lines = [cut(f"Result: {values}", WIDTH)]
    return lines + [f"Stopped: {trace.error}"] * bool(trace.error)


def _lines(trace: Trace) -> list[str]:
    busiest = sorted(trace.by_line, key=lambda line: trace.by_line[line], reverse=True)
    if len(busiest) < 2:
        return []
    shown = [index for index in range(3) if trace.counts[index]]
    titles = ("matches", "constants", "others")
    rows = [[*(titles[index] for index in shown), "line", ""]]
    for line in sorted(busiest[:_SOURCE_LINES]):
        figures = (f"{trace.by_line[line][index]:,}" for index in shown)
        place = f"{line.file}:{line.line}" if len(trace.sources) > 1 else str(line.line)
        text = trace.sources.get(line.file, "").split("\n")[line.line - 1 : line.line]
        rows.append([*figures, place, " ".join("".join(text).split())])
    left_out = len(busiest[_SOURCE_LINES:])
    rest = [f"  and {counted(left_out, 'more line')}"] if left_out else []
    return ["", *(cut(row, WIDTH) for row in table(rows, ">" * (len(shown) + 1))), *rest]
