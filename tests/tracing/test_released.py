"""The files in released/ are in the format of 0.1.0 and 0.2.0, and must never be written again."""

import json
from pathlib import Path

import pytest

import tornei
from tornei.tracing.stored import to_json

RELEASED = Path(__file__).with_name("released")


@pytest.mark.parametrize("name", ["first", "steps", "records", "infinite"])
def test_a_released_trace_opens_whole_and_is_drawn(name, tmp_path):
    path = RELEASED / f"{name}.json"
    stored = json.loads(path.read_bytes(), parse_constant=lambda word: {"real": word})
    traced = tornei.trace(path)
    assert json.loads(to_json(traced)) | {"format": 1} == stored
    for picture in ("run.svg", "run.html"):
        traced.save(tmp_path / picture)
        assert stored["subject"] in (tmp_path / picture).read_text("utf-8")


def test_its_variables_still_give_bars(tmp_path):
    tornei.trace(RELEASED / "records.json").save(tmp_path / "bars.dot", view="bars")
    assert "The array A[].Mark" in (tmp_path / "bars.dot").read_text("utf-8")
