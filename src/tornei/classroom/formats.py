"""The roll as a file: JSON, a spreadsheet, or one page that asks nothing of a network."""

import csv
import io
from collections.abc import Callable
from pathlib import Path

from tornei.classroom import table
from tornei.classroom.rows import Roll, Row
from tornei.errors import TorneiError, printable
from tornei.saving import json_text

_FORMULA_STARTS = tuple("=+-@\t\r\n")
_COLUMNS = (
    *("file", "status", "does", "input", "printed", "due", "stop"),
    *("values", "best", "mean", "worst", "sampled"),
    *("reason", "advice", "checked", "options", "answer", "unchecked", "remarks"),
)


def writer_for(path: Path) -> Callable[[Roll], str]:
    writers = {".csv": as_csv, ".html": as_page, ".htm": as_page, ".json": as_json}
    if path.suffix.lower() not in writers:
        raise TorneiError(f"cannot write {path}: check writes .html, .csv and .json")
    return writers[path.suffix.lower()]


def as_json(roll: Roll) -> str:
    report = {"expect": roll.expect, "tally": roll.tally, "programs": [*map(_record, roll.rows)]}
    return json_text(report)


def _record(row: Row) -> dict[str, object]:
    """Give the row as one flat mapping, without what it does not have."""
    hidden = dict.fromkeys(["failure", "counts", "source", "meanings"])
    record = {"file": row.file} | vars(row) | hidden
    if failure := row.failure:
        record |= vars(failure) | {"command": row.command, "repeat": failure.command, "trace": None}
    if counts := row.counts:
        record |= {"values": counts.size, "sampled": counts.is_sampled}
        record |= {"best": counts.best, "mean": str(counts.mean), "worst": counts.worst}
    return {
        key: value
        for key, value in record.items()
        if value not in ("", None, [], {}) or key in ("printed", "input")
    }


def as_csv(roll: Roll) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for row in roll.rows:
        record = _record(row) | {"input": row.failure.spelled if row.failure else ""}
        record |= {"mean": round(float(row.counts.mean), 2)} if row.counts else {}
        writer.writerow(_cell(record.get(column, "")) for column in _COLUMNS)
    return "\ufeff" + text.getvalue()  # Excel needs the mark to take it for UTF-8.


def _cell(value: object) -> object:
    text = "; ".join(value) if isinstance(value, list) else value
    if not isinstance(text, str):
        return text
    is_formula = text.startswith(_FORMULA_STARTS) or text.lstrip().startswith(_FORMULA_STARTS)
    return "'" * is_formula + str(_as_text(text))


def _as_text(value: object) -> object:
    """A file's name may have bytes that are no characters."""
    return printable(value.encode(errors="replace").decode()) if type(value) is str else value


def as_page(roll: Roll) -> str:
    from tornei.drawing.pages import templates_of
    from tornei.drawing.replay import replay_page

    templates = templates_of("tornei.classroom", finalize=_as_text)
    return templates.get_template("page.html").render(
        roll=roll,
        rows=list(zip(table.short_names(roll), roll.rows, strict=True)),
        figures_of=table.figures_of,
        partings=table.partings,
        replay_page=replay_page,
    )
