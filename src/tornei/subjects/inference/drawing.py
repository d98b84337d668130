"""The range of random data, where the compiler knows only a wider one, as of `Random(n)`."""

from typing import Any

from tornei.errors import TorneiError
from tornei.subjects.domains import Domain
from tornei.subjects.inference.observing import Effort, Observation, Observer
from tornei.subjects.inference.replies import Dialogue
from tornei.subjects.inference.study import Team
from tornei.subjects.inputs import Wild, fixed

_DRAWS = 200
_SEEDS = range(101, 126)


class Unsteady(TorneiError):
    """A program that draws until it likes the value has no fixed number of data."""


def drawn_range(
    observer: Observer, dialogue: Dialogue, seen: Observation, team: Team, known: Domain
) -> Wild | None:
    """A bare `?` if the known range will do, and None if the values are not random at all."""

    def stored(run: Observation) -> list[Any]:
        return [each.value for each in run.values if each.origin in team]

    first = values = stored(seen)
    for runs, seed in enumerate(_SEEDS, 1):
        more = stored(
            observer.observe(dialogue, seen.size, Effort.to_take_in(len(first)), seed=seed)
        )
        if more == first and (runs > 2 or len(first) > 3):
            return None
        if more and len(more) != len(first):
            raise Unsteady("it draws another number of random values on each run")
        values = values + more
        if more != first and (type(first[0]) is str or _spans_most_of(values, known)):
            return Wild()
        if len(values) > _DRAWS and runs > 2:
            break
    return Wild(fixed(min(values)), fixed(max(values)))


def _spans_most_of(values: list[Any], domain: Domain) -> bool:
    low, high = map(domain.scale.value, (domain.low, domain.high))
    return bool(high - low <= 1.2 * (max(values) - min(values)) + 1)
