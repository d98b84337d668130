"""A verdict, as text and as JSON."""

from enum import Enum
from itertools import groupby, zip_longest
from typing import Any

from tornei.proof.verdict import NO_VERDICT, PROVED, Difference, Matches, Pairing, Verdict
from tornei.report.layout import WIDTH, counted, cut, facts, listed, paragraphs, side_by_side, table


def describe(verdict: Verdict) -> str:
    sides = f"{verdict.left_subject} and {verdict.right_subject}"
    if difference := verdict.difference:
        return _describe_difference(verdict, difference, sides)
    is_proved = verdict.verdict == PROVED
    extent = f"in {counted(verdict.cases, 'case')}"
    if is_proved:
        extent = f"on every input of {sizes_in_words(verdict.sizes) or 'this shape'}"
        extent += _of_strings(verdict)
    errors = f"both stop with an error in {_how_many(verdict, verdict.errors)}"
    skipped = f"{_how_many(verdict, verdict.skipped)} on which the Pascal stops"
    sampled = verdict.sampled_sizes if is_proved else verdict.sizes + verdict.sampled_sizes
    longer = "longer strings" if verdict.longest_string else None
    return paragraphs(
        [
            f"{verdict.verdict}: {sides} agree {extent}",
            *facts(
                ("input", cut(verdict.shape, WIDTH)),
                ("where", "; ".join(filter(None, [verdict.ranges, *verdict.conditions]))),
                ("compared", verdict.compared),
                ("not compared", listed(verdict.not_compared)),
                ("method", _method(verdict)),
                ("sampled", listed([*filter(None, [sizes_in_words(sampled), longer])])),
                ("no proof", verdict.reason),
                ("errors", errors if verdict.errors else None),
                ("skipped", skipped if verdict.skipped else None),
                ("reals", _largest_error(verdict)),
                ("matches", _matches(verdict.matches, sampled=verdict.method != "paths")),
                ("not reached", listed(verdict.unreached, 4)),
                ("dialect", ", ".join(dict.fromkeys(verdict.dialects))),
            ),
        ]
    )


def sizes_in_words(sizes: list[int]) -> str:
    """Return such as "1 to 5 values" or "6 to 8, 11 and 100 values", or nothing for no sizes."""
    numbered = enumerate(sorted(set(sizes)))
    runs = [[size for _, size in run] for _, run in groupby(numbered, lambda at: at[1] - at[0])]
    words = [f"{run[0]:,}" + f" to {run[-1]:,}" * (len(run) > 1) for run in runs]
    numbers = " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
    return numbers and f"{numbers} value{'s' * (numbers != '1')}"


def _of_strings(verdict: Verdict) -> str:
    longest = verdict.longest_string
    return f", with strings of up to {longest} characters" if longest else ""


def _how_many(verdict: Verdict, count: int) -> str:
    if verdict.method == "terms":  # It has counted only its samples.
        return "some cases"
    return counted(count, "path" if verdict.method == "paths" else "case")


def _method(verdict: Verdict) -> str | None:
    if verdict.verdict != PROVED:
        return verdict.method if verdict.method == "same formula" else None
    if verdict.method == "terms":
        return "terms for every input"
    if verdict.method == "paths":
        return f"all {counted(verdict.cases, 'path')}".replace("all 1 path", "the one path")
    if verdict.method == "states":
        return f"all paths, joined into {counted(verdict.cases, 'state')}"
    return f"exhaustion of all {counted(verdict.cases, 'input')}"


def _largest_error(verdict: Verdict) -> str | None:
    error = verdict.largest_error
    return f"the largest relative error is {error:.1e}" if error else None


def _matches(matches: Matches | None, *, sampled: bool) -> str | None:
    if matches is None or matches.left == matches.right == (0, 0):
        return None
    left, right = _span(*matches.left), _span(*matches.right)
    source = " (sampled)" if sampled else ""
    if matches.same:
        return f"the same number on both sides: {left}{source}"
    return f"not the same number: {left} against {right}{source}"


def _span(low: int, high: int) -> str:
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"


def _describe_difference(verdict: Verdict, difference: Difference, sides: str) -> str:
    titles = verdict.left_subject, verdict.right_subject
    texts = difference.left, difference.right
    hint = "only the wording differs; --results all compares the values alone"
    on = f" on {cut(difference.spelled, 200)}" * bool(difference.spelled)
    return paragraphs(
        [f"differs: {sides}{on}"],
        side_by_side(titles, texts, alike=not difference.is_selected),
        facts(
            ("compared", verdict.compared + _values(difference)),
            ("first at", difference.place),
            ("blanks", _blanks(*texts)),
            ("needs", " and ".join(difference.needs)),
            ("errors", _only_errors(difference)),
            ("wording", hint if difference.only_wording else None),
            ("matches", _matches(verdict.matches, sampled=True)),
            ("repeat", difference.command),
        ),
    )


def _only_errors(difference: Difference) -> str | None:
    advice = "; --skip-errors leaves out the inputs on which the Pascal stops"
    found = "the only differences found are errors on one side"
    return found + advice * difference.pascal_stops if difference.only_errors else None


def _values(difference: Difference) -> str:
    parts = difference.left_compared, difference.right_compared
    if not difference.is_selected or not any(parts):
        return ""
    return ": " + " against ".join(cut(part, 28) or "nothing" for part in parts)


def _blanks(left: str, right: str) -> str | None:
    """Spell out a difference in blanks, which would not be seen."""
    if left == right or left.split() != right.split():
        return None
    lines = zip_longest(left.splitlines(True), right.splitlines(True), fillvalue="")
    ours, theirs = next((a, b) for a, b in lines if a != b)
    return f"{ours[-30:]!r} against {theirs[-30:]!r}"


def describe_pairing(pairing: Pairing) -> str:
    rows = [(name, *_summary(row)) for name, row in pairing.rows.items()]
    rows += [(name, "not ported", "") for name in pairing.not_ported]
    differences = [
        row for row in pairing.rows.values() if isinstance(row, Verdict) and row.difference
    ]
    blocks = [describe(verdict).splitlines() for verdict in differences]
    return paragraphs([f"{pairing.unit} against {pairing.port}", *table(rows)], *blocks)


def _summary(row: Verdict | str) -> tuple[str, str]:
    if isinstance(row, str):
        return NO_VERDICT, row.partition("\n")[0]
    if row.difference:
        return row.verdict, cut(f"on {row.difference.spelled or 'its first call'}", 50)
    where = f", where {' and '.join(row.conditions)}" if row.conditions else ""
    notes = f"; {counted(len(row.unreached), 'branch', 'branches')} not reached" * bool(
        row.unreached
    )
    notes += f"; both stop in {_how_many(row, row.errors)}" * bool(row.errors)
    notes += f"; {_how_many(row, row.skipped)} skipped" * bool(row.skipped)
    if row.verdict == PROVED:
        inputs = sizes_in_words(row.sizes) or cut(row.shape, 30) or "the call"
        return row.verdict, f"{_method(row)} of {inputs}{_of_strings(row)}{where}{notes}"
    return row.verdict, f"{counted(row.cases, 'case')}{where}{notes}; {row.reason}"


def json_value(value: Any) -> Any:
    if isinstance(value, frozenset):
        return [json_value(member) for member in sorted(value)]
    return value.name if isinstance(value, Enum) else value


def as_json(verdict: Verdict | Pairing | str) -> dict[str, Any]:
    if isinstance(verdict, str):
        return {"verdict": NO_VERDICT, "reason": verdict}
    if isinstance(verdict, Pairing):
        rows = [{"routine": name, **as_json(row)} for name, row in verdict.rows.items()]
        return {"verdict": verdict.verdict, "routines": rows, "not_ported": verdict.not_ported}
    names = "verdict left_subject right_subject shape ranges conditions compared method cases"
    names += (
        " errors skipped sizes sampled_sizes not_compared largest_error reason unreached remarks"
    )
    members = {name: getattr(verdict, name) for name in [*names.split(), "longest_string"]}
    members["matches"] = verdict.matches and verdict.matches._asdict()
    if difference := verdict.difference:
        members["input"] = list(map(json_value, difference.input))
        names = "left right needs only_errors only_wording command"
        members |= {name: getattr(difference, name) for name in names.split()}
    return members
