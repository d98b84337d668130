"""Writes the report of an exploration, as text and as JSON."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from tornei.proof.exploration import Exploration, Goal, Growth, SideBySide
from tornei.report.layout import counted, cut, decimal, exactly, facts, paragraphs, table
from tornei.report.verdicts import json_value

_BARS = 12
_BAR_WIDTH = 30
_LINES = 8
_FIGURES = ("best", "mean", "worst")
_SIGNS = {"≥": "at least", "≤": "at most", "~": "the mean of a sample"}


def describe(found: Exploration, picture: str = "") -> str:
    return paragraphs(
        [_headline(found), *_figures(found)],
        _distribution(found),
        _lines(found),
        picture.splitlines(),
    )


def _headline(found: Exploration) -> str:
    subject = found.subject + f" ({found.dialect})" * bool(found.dialect)
    if found.paths is None:
        return f"{subject}: sampled on {counted(found.sampled, 'input')}, as {found.reason}"
    return f"{subject}: {counted(found.paths, 'path')}"


def _figures(found: Exploration) -> list[str]:
    def extreme(figure: str, matches: int, example: str) -> str:
        # The end is kept, since the key of a search comes after its table.
        shown = example if len(example) <= 50 else cut(example, 38) + example[-12:]
        on = f", on {shown}" if example else ""
        return figure + (" match" if matches == 1 else " matches") + on

    has_more_options = "--" in found.options[2:]
    return facts(
        ("input", found.options if has_more_options else found.options.removeprefix("--input ")),
        ("best", extreme(found.best_in_words, found.best, found.examples[0])),
        ("worst", extreme(found.worst_in_words, found.worst, found.examples[1])),
        ("proved", _limits(found)),
        ("mean", _mean(found)),
        ("wasted", _average(found, found.wasted) + " on average" if found.wasted else None),
        ("goal", _goal(found)),
    )


def _limits(found: Exploration) -> str | None:
    if not (limits := found.limits):
        return None
    return f"every input takes from {limits.floor:,} to {limits.ceiling:,}, by joining equal states"


def _average(found: Exploration, mean: Fraction) -> str:
    return decimal(mean) if found.paths is None else exactly(mean)


def _mean(found: Exploration) -> str:
    if found.successful_mean is not None:
        return f"{exactly(found.successful_mean)} if the key is found, {exactly(found.mean)} if not"
    return _average(found, found.mean) + " (sampled)" * (found.paths is None)


def _goal(found: Exploration) -> str | None:
    if not (goal := found.goal):
        return None
    gap, seen = found.worst - goal.optimum, "" if found.paths is not None else " on these inputs"
    if gap < 0 or (gap == 0 and not found.exact):
        return f"{goal.description}{seen}; the {goal.bound} for any values is {goal.optimum:,}"
    above = "at least " * (not found.exact) + f"{gap:,} above the {goal.bound} of {goal.optimum:,}"
    return f"{goal.description}{seen}; its worst case is {above if gap else 'optimal'}"


def _distribution(found: Exploration) -> list[str]:
    counts = list(found.distribution)
    if len(counts) < 2:
        return []
    step = 1 if len(counts) <= _BARS else -(-(counts[-1] - counts[0] + 1) // _BARS)
    shares: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for count, share in found.distribution.items():
        low = count - (count - counts[0]) % step
        shares[low, min(low + step - 1, counts[-1])] += share
    rows = [("matches", "share", "")]
    for (low, high), share in shares.items():
        bar = "█" * round(_BAR_WIDTH * share / max(shares.values()))
        matches = f"{low:,}" if low == high else f"{low:,}..{high:,}"
        rows.append((matches, f"{float(share):.1%}", bar))
    return table(rows, ">>")


def _lines(found: Exploration) -> list[str]:
    if len(found.by_line) < 2:
        return []
    busiest = sorted(found.by_line, key=lambda line: found.by_line[line], reverse=True)[:_LINES]
    rows = [
        (decimal(count.mean), f"{count.worst:,}", f"{line.file}:{line.line}", line.routine)
        for line, count in found.by_line.items()
        if line in busiest
    ]
    routines = found.by_routine if 1 < len(found.by_routine) < len(found.by_line) else {}
    rows += [
        (decimal(mean), "", "all of", name or "the main body") for name, mean in routines.items()
    ]
    worst = "worst" if found.paths is not None else "most seen"
    return table([("mean", worst, "line", ""), *rows], ">>")


def describe_growth(growth: Growth) -> str:
    goal = growth.sizes[max(growth.sizes)].goal
    headline = growth.subject + (f" {goal.description}" if goal else "") + ". Matches by size:"
    leads = [(f"{n:,}", _paths(found)) for n, found in growth.sizes.items()]
    return _tabulated(headline, [("n", "paths"), *leads], [*growth.sizes.values()], ">>")


def describe_side_by_side(several: SideBySide) -> str:
    singles = [part for part in several.parts if isinstance(part, Exploration)]
    if singles:
        leads = [(found.subject, f"{found.size:,}", _paths(found)) for found in singles]
        return _tabulated("Matches:", [("subject", "items", "paths"), *leads], singles, " >>")
    growths = [part for part in several.parts if isinstance(part, Growth)]
    rows = [(n, growth.sizes[n]) for n in growths[0].sizes for growth in growths]
    leads = [(f"{n:,}", found.subject, _paths(found)) for n, found in rows]
    runs = [found for _, found in rows]
    return _tabulated("Matches by size:", [("n", "subject", "paths"), *leads], runs, "> >")


def _paths(found: Exploration) -> str:
    return "sampled" if found.paths is None else f"{found.paths:,}"


def _tabulated(
    headline: str, leads: Sequence[tuple[str, ...]], runs: list[Exploration], sides: str
) -> str:
    """Make a table with a row of figures for each exploration. `leads` has the first columns."""
    bounds = sorted({found.goal.bound for found in runs if found.goal}, reverse=True)
    has_successes = any(found.successful_mean is not None for found in runs)
    figures = [[*_FIGURES, *["mean if found"] * has_successes, *bounds]]
    for found in runs:
        successes = [decimal(found.successful_mean) if found.successful_mean else ""]
        optima = (_optimum(found.goal, bound) for bound in bounds)
        figures.append([*_signed_figures(found), *successes * has_successes, *optima])
    rows = [(*lead, *cells) for lead, cells in zip(leads, figures, strict=True)]
    signs = {cell[:1] for cells in figures for cell in cells}
    key = ", ".join(f"{sign} {meaning}" for sign, meaning in _SIGNS.items() if sign in signs)
    lines = table(rows, sides + ">" * len(figures[0]))
    return paragraphs([headline, *lines], [f"  {key}"] * bool(key))


def _signed_figures(found: Exploration) -> tuple[str, str, str]:
    return (
        "≤" * (not found.best_exact) + f"{found.best:,}",
        "~" * (found.paths is None) + decimal(found.mean),
        "≥" * (not found.exact) + f"{found.worst:,}",
    )


def _optimum(goal: Goal | None, bound: str) -> str:
    return f"{goal.optimum:,}" if goal and goal.bound == bound else ""


def as_json(found: Exploration | Growth | SideBySide) -> dict[str, object]:
    if isinstance(found, SideBySide):
        return {"subjects": [as_json(part) for part in found.parts]}
    if isinstance(found, Growth):
        sizes = [{"n": n, **as_json(sized)} for n, sized in found.sizes.items()]
        return {"subject": found.subject, "sizes": sizes}
    return {
        "subject": found.subject,
        "shape": found.input,
        "paths": found.paths,
        "best": found.best,
        "worst": found.worst,
        "exact": found.exact,
        "best_exact": found.best_exact,
        "limits": found.limits and found.limits._asdict(),
        "mean": str(found.mean),
        "successful_mean": None if found.successful_mean is None else str(found.successful_mean),
        "best_input": list(map(json_value, found.best_input)),
        "worst_input": list(map(json_value, found.worst_input)),
        "sampled": found.paths is None,
        "samples": found.sampled,
        "reason": found.reason,
        "errors": found.errors,
        "distribution": {str(count): str(share) for count, share in found.distribution.items()},
        "wasted": None if found.wasted is None else str(found.wasted),
        "lines": [
            {**line._asdict(), "mean": str(count.mean), "worst": count.worst}
            for line, count in found.by_line.items()
        ],
        "routines": {name: str(mean) for name, mean in found.by_routine.items()},
        "goal": found.goal and found.goal._asdict(),
        "remarks": found.remarks,
    }
