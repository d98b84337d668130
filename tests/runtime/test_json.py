"""JSON has no Infinity and no NaN."""

import json
import math

import pytest

import tornei
from tornei.saving import json_text
from tornei.tracing.stored import read_traces, to_json


def smallest(values):
    best = math.inf
    for value in values:
        if value < best:
            best = value
    return -math.inf, math.nan, best


def strictly(text):
    return json.loads(text, parse_constant=pytest.fail)


@pytest.mark.parametrize("is_old", [False, True])
def test_a_trace_holds_any_real(tmp_path, is_old):
    text = stored = to_json(tornei.trace(smallest, [3, 1, 2], steps=True))
    members = strictly(text)
    assert members["events"][0]["right"] == {"real": "Infinity"}
    if is_old:
        bare = json.loads(text, object_hook=lambda o: float(o["real"]) if "real" in o else o)
        stored = json.dumps(bare | {"format": 1})
    (tmp_path / "t.json").write_text(stored)
    assert to_json(read_traces(tmp_path / "t.json")[0]) == text


def test_another_result_spells_them_as_strings():
    spelled = json_text({"input": [math.inf, -math.inf, math.nan, 1.5]})
    assert strictly(spelled) == {"input": ["Infinity", "-Infinity", "NaN", 1.5]}
