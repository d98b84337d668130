"""The roll as a file: JSON, a spreadsheet, or one page that asks nothing of a network."""

import csv
import io
import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tornei.classroom import table
from tornei.classroom.rows import Roll, Row
from tornei.errors import TorneiError, printable

_FORMULA_STARTS = tuple("=+-@\t\r\n")
_COLUMNS = (
    *("file", "status", "does", "input", "printed", "due", "stop"),
    *("values", "best", "mean", "worst", "sampled"),
    *("reason", "advice", "checked", "options"),
)


def writer_for(path: Path) -> Callable[[Roll], str]:
    writers = {".csv": as_csv, ".html": as_page, ".htm": as_page, ".json": as_json}
    if path.suffix.lower() not in writers:
        raise TorneiError(f"cannot write {path}: check writes .html, .csv and .json")
    return writers[path.suffix.lower()]


def as_json(roll: Roll) -> str:
    programs = list(map(_record, roll.rows))
    return (
        json.dumps({"expect": roll.expect, "tally": roll.tally, "programs": programs}, indent=2)
        + "\n"
    )


def _record(row: Row) -> dict[str, Any]:
    """Without what the row does not have."""
    record: dict[str, Any] = {"file": row.file, "status": row.status} | asdict(row)
    failure, counts = record.pop("failure"), record.pop("counts")
    if failure:
        record |= failure | {"command": row.command, "repeat": failure["command"]}
    if counts:
        record |= {"values": counts.pop("size"), "sampled": counts.pop("is_sampled"), **counts}
        record["mean"] = str(counts["mean"])
    return {key: value for key, value in record.items() if value != "" or key == "printed"}


def as_csv(roll: Roll) -> str:
    """Excel needs the byte order mark to take it for UTF-8."""
    text = io.StringIO("\ufeff")
    text.seek(1)
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for row in roll.rows:
        record = _record(row) | {"input": row.failure.spelled if row.failure else ""}
        record |= {"mean": round(float(row.counts.mean), 2)} if row.counts else {}
        writer.writerow(_cell(record.get(column, "")) for column in _COLUMNS)
    return text.getvalue()


def _cell(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    is_formula = value.startswith(_FORMULA_STARTS) or value.lstrip().startswith(_FORMULA_STARTS)
    return "'" * is_formula + _as_text(value)


def _as_text(value: Any) -> Any:
    """A file's name may have bytes that are no characters."""
    return printable(value.encode(errors="replace").decode()) if type(value) is str else value


def as_page(roll: Roll) -> str:
    from tornei.drawing.pages import templates_of

    templates = templates_of("tornei.classroom", finalize=_as_text)
    return templates.get_template("page.html").render(
        roll=roll,
        rows=list(zip(table.short_names(roll), roll.rows, strict=True)),
        mean_of=table.mean_of,
    )
