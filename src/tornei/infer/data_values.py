"""What is still to be guessed when the user gives the input: which of its values are data."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from tornei.infer.protocol.dialogue import Dialogue
from tornei.infer.protocol.groups import groups_of, size_of
from tornei.infer.protocol.learning import learn, learn_quickly
from tornei.infer.protocol.menus import other_choices
from tornei.infer.protocol.ranges import accepted_range
from tornei.infer.protocol.runs import Origin, Role, Scalar
from tornei.infer.protocol.stored import candidates, names_in, tracking
from tornei.inputs.domains import Domain
from tornei.inputs.shapes import Fixed
from tornei.subjects.pascal.programs import ProgramSubject
from tornei.subjects.subject import Kind, Subject
from tornei.tracing.items import IsData


@lru_cache(maxsize=4)  # A trace is run again for its steps.
def data_test(subject: Subject) -> IsData:
    """Give the test that tells data from counts, sentinels and replies in any run of a subject."""
    if not subject.reads_input:
        return lambda path, column, value: True
    main = learn_quickly(subject)
    is_steered = any(value.role is Role.REPLY for value in main.run.typed)
    dialogues: dict[Origin, Dialogue] = {}
    for dialogue in [main, *(other_choices(main) if is_steered else ())]:
        dialogues = dict.fromkeys(dialogue.run.trail, dialogue) | dialogues
    steering = {
        at for at, dialogue in dialogues.items() if dialogue.reply(at).role is not Role.DATA
    }
    sentinels: dict[Origin, str] = {}
    ranges: dict[Origin, Domain] = {}  # Any number outside one may end the list.
    for origin, dialogue in dialogues.items():
        if (sentinel := dialogue.reply(dialogue.closer_of(origin)).sentinel) is not None:
            sentinels[origin] = sentinel.lower()
            if origin in dialogue.observer.kinds and not dialogue.observer.is_text(origin):
                ranges[origin] = dialogue.observer.kinds[origin].within(
                    accepted_range(dialogue, origin)
                )

    def is_data(path: tuple[int, ...], column: int, value: Scalar) -> bool:
        origin = Origin(path, part=str(column or ""))
        if origin in steering or sentinels.get(origin) == str(value).lower():
            return False
        return origin not in ranges or Fixed(str(value)).guess in ranges[origin]

    return is_data


def with_tracking(subjects: Sequence[Subject], largest: int | None = None) -> list[Subject]:
    """Track the stored data that programs compare, and lower a size that is above `largest`.

    Whoever gives --track or --set has chosen for themselves. A script has a size and data of its
    own, so beside one nothing is changed.
    """
    programs = [subject for subject in subjects if isinstance(subject, ProgramSubject)]
    has_script = any(subject.kind is Kind.SCRIPT for subject in subjects)
    largest = None if any(program.program.constants for program in programs) else largest
    is_chosen = has_script or any(program.tracking.names for program in programs)
    if is_chosen or not (largest or any(map(candidates, programs))):
        return list(subjects)
    found = {program: _tracked(program, largest) for program in programs}
    if len({size for _, size in found.values()}) > 1:
        return list(subjects)
    return [
        found[subject][0] if isinstance(subject, ProgramSubject) else subject
        for subject in subjects
    ]


def _tracked(program: ProgramSubject, largest: int | None) -> tuple[Subject, int]:
    """Give the program with its list tracked if that is stored, and how many values it then has."""
    dialogue, _ = learn(program, largest, track=True)
    run, group = dialogue.run, next(iter(groups_of(dialogue)), frozenset())
    is_counted = all(run.usages[origin].indices for origin in group)  # As by a counting sort.
    names = names_in(group) if is_counted or group & run.matched else ()
    return tracking(cast(ProgramSubject, dialogue.observer.subject), names), size_of(
        group, run
    ) if names else 0
