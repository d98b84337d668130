"""Guesses, from a few runs, which classic goal a subject solves and where it writes the answer."""

from tornei.infer.answers import Sample, line_up
from tornei.proof.conjectures import Conjecture, flat
from tornei.proof.equality import Equality
from tornei.proof.goals import ANSWERS, Answer, selecting
from tornei.proof.harness import Harness, Runs
from tornei.proof.selection import Selection
from tornei.sampling.patterns import is_usual

_LAST_RESULTS = 2
_LONGEST = 200  # Searching the results takes time in the square of the number of items.


def conjectures_about(harness: Harness) -> list[Conjecture]:
    """Return the goals that the first runs bear out. `explore` then checks each on every path."""
    ended = [runs for runs in harness.first_runs if runs.have_ended]
    case = ended[0].case if ended else []
    if len(case) < 2 or len({isinstance(value, str) for value in case}) > 1:
        return []
    answers = [*ANSWERS, *_selections(ended[0])]
    return list(filter(None, (_conjecture(answer, ended, harness) for answer in answers)))


def _selections(runs: Runs) -> list[Answer]:
    """Guess that one of the last results is always the item that has its rank in this run."""
    case, (outcome,) = runs
    items = [value for value in flat(outcome).results[::-1][:_LAST_RESULTS] if value in case]
    ranks = (1 + sum(other > item for other in case) for item in items)
    return [selecting(k, len(case)) for k in ranks if 1 < k < len(case)]


def _conjecture(answer: Answer, ended: list[Runs], harness: Harness) -> Conjecture | None:
    domains, same = harness.plan.domains, Equality().same
    samples = [
        Sample(case, is_usual(case, domains), flat(run), answer.due(case)) for case, (run,) in ended
    ]
    places = answer.due(list(range(1, len(domains) + 1)))
    last = Selection(((-len(places), -1),))
    if all(same(last.pick(sample.run), sample.due) for sample in samples):
        return Conjecture(answer, last, places)
    selection = line_up(samples, same) if len(domains) <= _LONGEST else None
    return Conjecture(answer, selection, places) if selection else None
