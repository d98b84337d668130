"""Lower a constant that fixes too large a size, and find the largest count that fits."""

from collections.abc import Iterator
from typing import NamedTuple

from tornei.errors import TorneiError
from tornei.program import Program
from tornei.semantics import tree
from tornei.semantics.symbols import Constant, Mode, Variable
from tornei.subjects.inference.observing import Effort
from tornei.subjects.inference.study import PATIENT, Study
from tornei.subjects.pascal.running import PascalSubject
from tornei.subjects.plan import USUAL_SIZE

MOST_COUNTED = 1000
_UNCOUNTED = 300  # More than a byte can count.
_MOST_CONSTANTS = 4


class Studies(NamedTuple):
    real: Study
    small: Study  # The same, unless a constant was lowered.


def studied(subject: PascalSubject, largest: int | None) -> Studies:
    """A fixed size above `largest` is lowered, if a constant gives it."""
    real = Study(subject)
    is_large = largest is not None and (not real.seen.has_ended or _is_above(real, largest))
    if is_large and (small := _lowered(real, largest or 0)):
        return Studies(real, small)
    real = real if real.seen.has_ended else Study(subject, PATIENT)
    return Studies(real, real)


def _is_above(study: Study, largest: int) -> bool:
    return study.data_in(study.seen) > largest and not study.is_sized


def _lowered(real: Study, largest: int) -> Study | None:
    subject, values = real.subject, real.data_in(real.seen)
    constants = sorted(_constants(subject.program), key=lambda each: abs(each[1] - values))
    for name, _ in constants[:_MOST_CONSTANTS]:
        try:
            small = Study(subject.on(subject.program.with_constants({name: str(USUAL_SIZE)})))
        except TorneiError:
            continue  # A typed constant has too many elements for it, say.
        fewer = min(values if real.seen.has_ended else MOST_COUNTED, 2 * largest + 1)
        if small.seen.has_ended and 1 < small.data_in(small.seen) < fewer:
            return small
    return None


def _constants(program: Program) -> Iterator[tuple[str, int]]:
    owners = (*program.tree.modules, *program.tree.routines)
    given = {name.lower() for name in program.constants}
    for symbol in (each for owner in owners if owner.block for each in owner.block.declared):
        match symbol:
            case (
                Constant(value=literal)
                | Variable(mode=Mode.STATIC, initial=tree.Literal() as literal)
            ):
                is_size = type(literal.value) is int and literal.value > USUAL_SIZE
                if is_size and symbol.name.lower() not in given:
                    yield symbol.name, literal.value


def largest_count(study: Study) -> int:
    """The largest size at which every value is taken in, or a fair one if there is room for any."""
    slack = study.data_in(study.seen) - study.size

    def fits(size: int) -> bool:
        seen = study.accepted(size, Effort.to_take_in(size))
        if seen is None or study.data_in(seen) != size + slack:
            return False
        return not seen.error or seen.has_gone_on  # The last one too must have found room.

    low, high = study.size, MOST_COUNTED + 1
    if fits(high):
        return _UNCOUNTED
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if fits(middle) else (low, middle)
    return low
