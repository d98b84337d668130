"""The goals that --expect knows, each as the parts of its answer."""

from collections.abc import Callable
from typing import Any, NamedTuple

Values = list[Any]


class Way(NamedTuple):
    """One right way to give a part. `due` gives None where there is no answer to give."""

    name: str
    due: Callable[[Values], Values | None]


Part = tuple[Way, ...]


def _second_value(values: Values) -> Values | None:
    return sorted(set(values))[-2:-1] or None


LARGEST = Way("max", lambda values: [max(values)])
SMALLEST = Way("min", lambda values: [min(values)])
SECOND = Way("second", lambda values: sorted(values)[-2:-1])
SECOND_VALUE = Way("next lower value", _second_value)
RISING = Way("rising", sorted)
FALLING = Way("falling", lambda values: sorted(values, reverse=True))


class Task(NamedTuple):
    name: str
    parts: tuple[Part, ...]
    fewest: int = 1  # Values.

    @property
    def is_sort(self) -> bool:
        return self.name == "sort"


TASKS = {
    task.name: task
    for task in (
        Task("max", ((LARGEST,),)),
        Task("min", ((SMALLEST,),)),
        Task("minmax", ((LARGEST,), (SMALLEST,))),
        Task("top-two", ((LARGEST,), (SECOND, SECOND_VALUE)), fewest=2),
        Task("sort", ((RISING, FALLING),)),
    )
}
_SPECIFIED = {
    "builtins:max": TASKS["max"],
    "builtins:min": TASKS["min"],
    "builtins:sorted": Task("sort", ((RISING,),)),
}


def task_named(expect: object) -> Task | None:
    """Three of Python's own functions are tasks too, and so get the same care."""
    if expect in (max, min, sorted):
        expect = f"builtins:{expect.__name__}"
    return (TASKS | _SPECIFIED).get(expect.lower()) if isinstance(expect, str) else None
