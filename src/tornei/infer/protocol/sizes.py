"""Finds the sizes that a program accepts, its capacity, and a constant that fixes its size."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from tornei.infer.protocol.dialogue import STEPS, Dialogue
from tornei.infer.protocol.groups import Group, size_of
from tornei.infer.protocol.runs import Input, Run
from tornei.inputs.plan import USUAL_SIZE
from tornei.ir import tree
from tornei.ir.symbols import Constant, Mode, Variable
from tornei.subjects.pascal.running import PascalSubject
from tornei.subjects.pascal.survey import blocks_of
from tornei.syntax.source import CompileError

MOST_VALUES = 10_000  # At one origin.
_MOST_COUNTED = 1000
_UNCOUNTED = 300  # For a program with room for any number: more than a byte can count.


def run_at(dialogue: Dialogue, size: int) -> Run | None:
    """Make the run for another size, unless the program refuses that size."""
    usual, run = dialogue.run, dialogue.at(size).run
    asks_again = any(run.visits[origin] > usual.visits[origin] for origin in dialogue.counts[:1])
    if run.is_starved or asks_again or not set(run.trail) <= set(usual.trail):
        return None
    return _completed(run, usual)


def run_at_real_size(small: Dialogue, real: Dialogue) -> Run | None:
    """Run the program as it is written, on replies that were found with a lowered constant."""
    taken = None
    for steps in (STEPS // 2, STEPS, 3 * STEPS, 7 * STEPS):
        run = replace(small, observer=real.observer, steps=steps, visits=MOST_VALUES).run
        if run.has_ended or (len(run.inputs) == taken and not run.is_starved):
            return _completed(run, small.run)
        taken = len(run.inputs)
    return None


def _completed(run: Run, usual: Run) -> Run:
    """Add what is typed after the data, so that a long sort need not be watched to its end."""

    def after_the_list(of: Run) -> list[Input]:
        return list(takewhile(lambda value: usual.visits[value.origin] == 1, reversed(of.inputs)))

    if run.has_ended:
        return run
    return replace(run, inputs=run.inputs + after_the_list(usual)[::-1][len(after_the_list(run)) :])


def capacity(dialogue: Dialogue, group: Group) -> int:
    """Find the largest size at which the program takes in every value."""
    usual, longest = size_of(group, dialogue.run), dialogue.observer.longest_array
    stride = size_of(group, dialogue.at(dialogue.size + 1).run) - usual

    def fits(size: int) -> bool:
        values = usual + stride * (size - dialogue.size)
        run = run_at(replace(dialogue, steps=2000), size)
        if run is None or size_of(group, run) != values:
            return False
        # An error after all the values are in is a fault to be shown, and no lack of room.
        return not run.error or (run.has_gone_on and values <= (longest or values))

    low, high = dialogue.size, _MOST_COUNTED + 1
    if fits(high):
        return _UNCOUNTED
    # Each trial is a long run, and most programs have room for just their longest array.
    full = low + ((longest or 0) - usual) // max(stride, 1)
    while high - low > 1:
        middle = next((size for size in (full, full + 1) if low < size < high), (low + high) // 2)
        low, high = (middle, high) if fits(middle) else (low, middle)
    # A loop that reads ahead takes one value more than it has room for, and drops it.
    return low - (
        stride == 1 and usual + low - dialogue.size - 1 == longest and not dialogue.counts
    )


def size_constants(subject: PascalSubject) -> Iterator[tuple[str, int]]:
    """Give the name and value of each constant that may be a size, unless the user has set it."""
    given = {name.lower() for name in subject.program.constants}
    for symbol in (symbol for block in blocks_of(subject.program) for symbol in block.declared):
        match symbol:
            case (
                Constant(value=literal)
                | Variable(mode=Mode.STATIC, initial=tree.Literal() as literal)
            ):
                is_size = type(literal.value) is int and literal.value > USUAL_SIZE
                if is_size and symbol.name.lower() not in given:
                    yield symbol.name, literal.value


def with_constant(subject: PascalSubject, name: str, value: int) -> PascalSubject | None:
    try:
        return subject.on(subject.program.with_constants({name: str(value)}))
    except CompileError:
        return None  # A typed constant has too many elements for it, say.
