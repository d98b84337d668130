"""What the user leaves unsaid: the shape of the input, the variable to track, and a smaller size.

Nothing here matches the program's text. It is run, watched, and run again on other replies.
"""

from typing import Any

from tornei.subjects.inference.sizing import studied
from tornei.subjects.inference.stored import tracking
from tornei.subjects.inputs import Fixed, Shape, Wild
from tornei.subjects.pascal.running import PascalSubject
from tornei.subjects.plan import USUAL_SIZE

LARGEST_KEPT = 8  # A fixed size above this has too many paths, and too wide a picture.
_SENTINELS = ("0", "-1", "")
_MOST_SCRIPT_READS = 1000


def with_defaults(subject: PascalSubject, *, may_lower: bool) -> PascalSubject:
    """The subject with its data tracked if it reads none, and with too large a size lowered."""
    study = studied(subject, LARGEST_KEPT if may_lower else None).small
    is_compared = study.teams or study.players <= study.seen.indices.keys()
    return tracking(study.subject, study.track if is_compared else ())


def default_shape(subject: Any) -> Shape:
    """`subject` is a ProgramSubject or a Script."""
    if subject.is_python:
        return _shape_of_script(subject)
    study = studied(subject, None).small
    return study.shape(study.near(USUAL_SIZE))


def _shape_of_script(script: Any) -> Shape:
    """We see less of Python: only which of the values that it read played no part as data."""
    numbers = [str(USUAL_SIZE + step) for step in range(_MOST_SCRIPT_READS)]
    read = script.values_read(numbers)
    for sentinel in _SENTINELS if len(read) == len(numbers) else ():
        lines = [*numbers[:USUAL_SIZE], sentinel, *numbers]
        if len(script.values_read(lines)) <= USUAL_SIZE + 1:
            return Shape.of(
                [*[Wild(holes=(Fixed(sentinel),) * bool(sentinel))] * USUAL_SIZE, Fixed(sentinel)]
            )
    is_counted = bool(read) and len(script.values_read(numbers[1:])) > len(read)
    return Shape.of(
        [Fixed(numbers[0]) if is_counted else Wild(), *[Wild()] * (len(read) - 1)][: len(read)]
    )
