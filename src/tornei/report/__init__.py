"""Writes what the terminal and pytest show, as plain text that is safe to print."""

from tornei.proof.exploration import Exploration, Growth, SideBySide
from tornei.proof.verdict import Pairing, Verdict
from tornei.report import explorations, traces, verdicts
from tornei.saving import json_text
from tornei.tracing.record import Trace, Traces

Result = Trace | Traces | Exploration | Growth | SideBySide | Verdict | Pairing


def describe(result: Result, picture: str = "") -> str:
    """Return the report. `picture` is a tree in text, for a trace or an exploration."""
    match result:
        case Trace():
            return traces.describe(result, picture)
        case Traces():
            return traces.describe_several(result, picture)
        case Exploration():
            return explorations.describe(result, picture)
        case Growth():
            return explorations.describe_growth(result)
        case SideBySide():
            return explorations.describe_side_by_side(result)
        case Verdict():
            return verdicts.describe(result)
    return verdicts.describe_pairing(result)


def as_json(result: Result) -> str:
    from tornei.tracing.stored import list_to_json, to_json

    if isinstance(result, Trace):
        return to_json(result)
    if isinstance(result, Traces):
        return list_to_json(result.runs)
    if isinstance(result, Exploration | Growth | SideBySide):
        return json_text(explorations.as_json(result))
    return json_text(verdicts.as_json(result))
