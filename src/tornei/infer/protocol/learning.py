"""Learns the main dialogue of a subject, at a size that is small enough to work with."""

from dataclasses import replace

from tornei.infer.protocol.dialogue import STEPS, Dialogue
from tornei.infer.protocol.groups import groups_of, size_of
from tornei.infer.protocol.pascal import PascalObserver
from tornei.infer.protocol.python import ScriptObserver
from tornei.infer.protocol.roles import settled
from tornei.infer.protocol.search import with_good_seed
from tornei.infer.protocol.sizes import MOST_VALUES, size_constants, with_constant
from tornei.infer.protocol.stored import candidates, scalars_with_literals, tracking
from tornei.inputs.plan import USUAL_SIZE
from tornei.subjects.pascal.running import PascalSubject
from tornei.subjects.python.scripts import Script
from tornei.subjects.subject import Subject

_PATIENT_STEPS = 2_000_000
_TOO_ROOMY, _ROOM = 50_000, 2000  # Cells of an array.
_MOST_CONSTANTS = 4


def learn(
    subject: Subject, largest: int | None, *, track: bool
) -> tuple[Dialogue, Dialogue | None]:
    """Give the main dialogue and, if a constant was lowered for it, one with the real constant."""
    if not isinstance(subject, PascalSubject):
        return _patiently(_learn(subject)), None
    subject = tracking(subject, subject.tracking.names or (candidates(subject) if track else ()))
    real = (largest and _with_less_room(subject)) or _learn(subject)
    if track and not real.run.inputs and (names := scalars_with_literals(subject)):
        return _learn(tracking(subject, names)), None
    is_large = largest and (not real.run.has_ended or (_size(real) > largest and not real.is_sized))
    if largest and is_large and (small := _lowered(subject, _size(real), largest)):
        return small, real
    return _patiently(real), None


def _learn(subject: Subject, steps: int = STEPS) -> Dialogue:
    assert isinstance(subject, PascalSubject | Script)
    observer = ScriptObserver(subject) if isinstance(subject, Script) else PascalObserver(subject)
    return settled(with_good_seed(Dialogue(observer, steps=steps)))


def learn_quickly(subject: Subject) -> Dialogue:
    """Learn the main dialogue of the subject just as it is, and give long runs up early."""
    return _learn(subject, STEPS // 6)


def _size(dialogue: Dialogue) -> int:
    run = dialogue.run
    return (
        size_of(groups_of(dialogue)[0], run)
        if run.matches and groups_of(dialogue)
        else len(run.data)
    )


def _patiently(dialogue: Dialogue) -> Dialogue:
    """Learn again with more room, if a run that was given up would have taken in more values."""
    run = dialogue.run
    if run.has_ended or run.hangs:
        return dialogue
    is_slow = dialogue.observer.subject.is_python or (run.matches and not run.typed)
    steps = 3 * STEPS if is_slow else _PATIENT_STEPS
    patient = replace(dialogue, steps=steps, visits=MOST_VALUES)
    if patient.run.is_starved or len(patient.run.inputs) == len(run.inputs):
        return dialogue
    return settled(patient) if len(patient.run.typed) < 200 else patient


def _with_less_room(subject: PascalSubject) -> Dialogue | None:
    """Shrink an array with room for a million values, which costs a run more than its work does."""
    cells = subject.program.tree.global_cells
    for name, value in size_constants(subject) if cells > _TOO_ROOMY else ():
        smaller = with_constant(subject, name, _ROOM) if value > _TOO_ROOMY else None
        if smaller and smaller.program.tree.global_cells < cells // 2:
            dialogue = _learn(smaller)
            return dialogue if dialogue.counts and not dialogue.run.error else None
    return None


def _lowered(subject: PascalSubject, size: int, largest: int) -> Dialogue | None:
    constants = sorted(size_constants(subject), key=lambda constant: abs(constant[1] - size))
    for name, _ in constants[:_MOST_CONSTANTS]:
        if smaller := with_constant(subject, name, USUAL_SIZE):
            small = _learn(smaller)
            if not small.run.is_starved and 1 < _size(small) < min(size, 2 * largest + 1):
                return small
    return None
