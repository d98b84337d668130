"""Chooses what is compared of two subjects, where `--results` does not say.

The choice goes by the form of what the two sides give: how many values, and of what kind. It never
goes by whether they agree, or a wrong port could be held to an earlier line that happens to match.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile

from tornei.errors import TorneiError
from tornei.infer.answers import Sample, line_up
from tornei.inputs.plan import Plan
from tornei.proof.equality import Equality
from tornei.proof.harness import Harness, Runs
from tornei.proof.observables import (
    CallResults,
    Effects,
    Observable,
    ReturnedText,
    SelectedResults,
    Status,
    answers_while_reading,
    returned_values,
)
from tornei.proof.selection import ALL, Selection
from tornei.proof.verdict import NoVerdict
from tornei.sampling.patterns import is_usual
from tornei.subjects.data import flattened, spelled

_LOOSELY = 1e-6  # The tolerance within which a value is recognised as the same one.
_MOST_LISTED = 24


def choose_observable(harness: Harness, selection: Selection | None) -> Observable:
    first, second = harness.specification.subjects
    across_languages, call = first.is_python != second.is_python, harness.plan.call
    if first.is_call:
        if selection:
            raise TorneiError("--results chooses among what a program writes, and neither is one")
        names = (*dict.fromkeys(harness.plan.result_names), *(call.shared_globals if call else ()))
        return CallResults(names, across_languages)
    if selection:
        return SelectedResults(selection, second.is_call)
    if not second.is_call:
        return Effects(across_languages)
    ended = _ended(harness)
    calls = [runs.outcomes[1] for runs in ended]
    gives_nothing = all(run.in_place or run.results in ([], [None]) for run in calls)
    if calls and gives_nothing and all(run.output or run.picture for run in calls):
        return Effects(across_languages, _prompts_left_out(ended, [run.output for run in calls]))
    is_bare = all(run.results == [run.output.removesuffix("\n")] for _, (run, _) in ended)
    if calls and all(_is_one_text(run.results) for run in calls) and not is_bare:
        # To agree on the whole output is the strongest claim, so choosing it by agreement is safe.
        is_whole = _agrees(ReturnedText(), ended, harness.plan)
        if is_whole or not all(_is_one_text(runs.outcomes[0].results[-1:]) for runs in ended):
            return ReturnedText(_prompts_left_out(ended, [str(run.results[0]) for run in calls]))
    counts = [len(returned_values(call)) for call in calls]
    return SelectedResults(_last_results(ended, counts, harness.plan), against_a_call=True)


def observable_like(usual: Observable, main: Harness, harness: Harness) -> Observable:
    """Carry a guessed observable over to another size, by what the program alone does there.

    If the port had a say, one that loses a value at this size would be held to fewer results.
    """
    ended, selection = _ended(harness), usual.selection
    if isinstance(usual, Effects | ReturnedText) and usual.prompts:
        return replace(usual, prompts=_prompts(ended))
    if not selection or selection.is_all or selection.line:
        return usual
    runs = [runs.outcomes[0] for runs in _ended(main)]
    picks = [[run.sites[at] for at in selection.indexes(run)] for run in runs]
    if selection.is_from_the_end and all(len({*sites}) == len(sites) for sites in picks):
        return usual  # No loop writes them, so there are always as many.
    others = {
        site
        for run, picked in zip(runs, picks, strict=True)
        for site in run.sites[: len(run.sites) - len(picked)]
    }
    if any(others.intersection(sites) for sites in picks):  # One routine writes several lists.
        sizes = main.specification.size, harness.specification.size
        counts = [_scaled(selection, len(run.results), *sizes) for _, (run, _) in ended]
    else:
        tails = (takewhile(lambda at: at not in others, run.sites[::-1]) for _, (run, _) in ended)
        counts = [len(list(tail)) for tail in tails]
    return SelectedResults(_last_results(ended, counts, harness.plan), against_a_call=True)


def _scaled(selection: Selection, total: int, usual: int | None, size: int | None) -> int:
    """Return how many results are picked at this size, if whole lists grow with it."""
    first = selection.ranges[0][0]
    count = first - 1 if selection.is_open else -first
    if usual and size is not None:
        count += count // usual * (size - usual)
    return total - count if selection.is_open else count


def _prompts(ended: list[Runs]) -> str:
    runs = [run for _, (run, _) in ended]
    return runs[0].output[: runs[0].start] if runs and not answers_while_reading(runs) else ""


def _prompts_left_out(ended: list[Runs], texts: list[str]) -> str:
    prompts = _prompts(ended)
    return "" if any(text.startswith(prompts) for text in texts) else prompts


def _ended(harness: Harness) -> list[Runs]:
    return [runs for runs in harness.first_runs if runs.have_ended]


def _is_one_text(results: list[object]) -> bool:
    return len(results) == 1 and type(results[0]) in (str, bytes)


def _agrees(observable: Observable, ended: list[Runs], plan: Plan) -> bool:
    equality = Equality(_LOOSELY, code_page=plan.code_page)
    statuses = (observable.judge(case, run, call, equality) for case, (run, call) in ended)
    return all(status is Status.AGREE for status in statuses)


def _last_results(ended: list[Runs], due: list[int], plan: Plan) -> Selection:
    """Select as many results from the end as are due in each run, however that number varies."""
    counts = [(len(run.results), count) for (_, (run, _)), count in zip(ended, due, strict=True)]
    usual = [
        pair for pair, runs in zip(counts, ended, strict=True) if is_usual(runs.case, plan.domains)
    ]
    # What a program prints in addition on an unusual input is no reason to ignore any of it.
    if all(written <= returned for written, returned in usual or counts):
        return ALL
    written, returned = Counter(usual or counts).most_common(1)[0][0]
    last = Selection(((-max(returned, 1), -1),))
    lines = {run.lines[-1] for _, (run, _) in ended if run.lines}
    candidates = [last, Selection(((max(written - returned, 0) + 1, -1),))]
    for selection in candidates + [replace(ALL, line=line) for line in sorted(lines)]:
        if [len(selection.pick(run)) for _, (run, _) in ended] == due:
            return selection
    return last


def magnitude_of(harness: Harness) -> float:
    """Return the size that a real result usually has: the lower quartile of the first runs'."""
    results = (value for runs in _ended(harness) for value in flattened(runs.outcomes[0].results))
    sizes = sorted(
        abs(value) for value in results if type(value) is float and 0 < abs(value) < 1e300
    )
    return sizes[len(sizes) // 4] if sizes else 0.0


def require_some_results(harness: Harness, selection: Selection) -> None:
    """Refuse a `--results` that picks nothing. On one given input, that may be the difference."""
    firsts = [runs.outcomes[0] for runs in _ended(harness)]
    most = max((len(first.results) for first in firsts), default=0)
    if most and not harness.plan.is_fixed and not any(map(selection.pick, firsts)):
        raise TorneiError(f"--results {selection} picks nothing: the last result is number {most}")


def refuse_ambiguous_results(harness: Harness, observable: Observable) -> None:
    """Give no verdict where a function may be meant for other results than the last."""
    ended, (program, port) = _ended(harness), harness.runners
    if not ended or program.subject.is_call or not port.subject.is_call:
        return
    if _agrees(observable, ended, harness.plan):
        if observable.selection and (whole := _list_that_is_cut(observable.selection, ended)):
            reason = f"{port.name} gives only the end of a list that {program.name} writes"
            raise NoVerdict(_with_choices(reason, harness, [whole, observable.selection]))
        return
    if _has_answered_earlier(ended):
        advice = "port it as a script, or as a function that prints"
        raise NoVerdict(f"{program.name} writes part of its answer before its last read: {advice}")
    samples = [
        Sample(case, is_usual(case, harness.plan.domains), run, returned_values(call))
        for case, (run, call) in ended
    ]
    earlier = line_up(samples, Equality(_LOOSELY, code_page=harness.plan.code_page).same)
    if earlier and _agrees(SelectedResults(earlier, True), ended, harness.plan):
        reason = f"{port.name} agrees with {earlier.describe(set())} of {program.name}"
        reason += f", and not with {observable.describe(set())}"
        raise NoVerdict(_with_choices(reason, harness, [earlier, observable.selection]))


def _has_answered_earlier(ended: list[Runs]) -> bool:
    """Tell whether the port gives more than the results, and the program wrote more than those."""
    pairs = [(run.results, returned_values(call)) for _, (run, call) in ended]
    gives_more = all(ours and theirs[1:][-len(ours) :] == ours for ours, theirs in pairs)
    return gives_more and answers_while_reading(run for _, (run, _) in ended)


def _list_that_is_cut(selection: Selection, ended: list[Runs]) -> Selection | None:
    """Return the whole list, if the port gives a list and one loop wrote more than was selected."""
    for case, (run, call) in ended:
        count, sites = len(selection.pick(run)), run.sites
        length = next((len(list(loop)) for _, loop in groupby(reversed(sites))), 0)
        is_list = len(call.results) == 1 and isinstance(call.results[0], list)
        is_one_of_several = count == len(case) and length % max(count, 1) == 0  # As after an echo.
        if is_list and length > max(count, 1) and not is_one_of_several and not selection.line:
            return Selection(((-length, -1),))
    return None


def _with_choices(reason: str, harness: Harness, choices: list[Selection | None]) -> str:
    """Add the program's results, numbered and in its own words, and the options to choose from."""
    case, plan = _ended(harness)[0].case, harness.plan
    lines = [f"{reason}.", "", f"  On {str(plan.filled(case))[:60]} the results are:"]
    lines += list(_numbered_results(harness))[-_MOST_LISTED:]
    lines += ["", "  Say which are the answer:"]
    for selection in filter(None, choices):
        chosen = replace(harness.specification, observable=SelectedResults(selection, True))
        lines.append(f"    {chosen.options(with_results=True)}")
    return "\n".join(lines)


def _numbered_results(harness: Harness) -> Iterator[str]:
    results = harness.runners[0].trace(_ended(harness)[0].case).results
    for number, (label, value, _) in enumerate(results, 1):
        yield f"  {number:>4}  " + f"{label} {spelled(value)}".strip()
