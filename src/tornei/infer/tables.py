"""Guesses which given values of a partly open input are items, such as the table of a search."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tornei.errors import TorneiError
from tornei.infer.plans import data_positions
from tornei.infer.sizes import SizedInput
from tornei.infer.specifications import Request, specify
from tornei.inputs.plan import Plan, pin
from tornei.inputs.shapes import Fixed
from tornei.proof.specification import Specification
from tornei.sampling.patterns import shuffled
from tornei.subjects.subject import Subject

_TRIALS = 3


def specify_with_tables(sized: SizedInput, request: Request) -> Specification:
    """Specify one size. Given data that meets a `?` is made of items, as it is in a trace."""
    plain = specify(sized, request)
    if request.input is None or plain.plan.is_fixed or plain.plan.calls > 1:
        return plain
    shape, pinned, chosen = plain.plan.shape, list[int](), plain
    for positions in _given_data(sized.subjects[0], plain.plan):
        try:
            trial = specify(sized._replace(shape=pin(shape, pinned + positions)), request)
        except TorneiError:
            continue  # A value such as a key of the keyboard cannot be a `?`.
        if _meetings(trial) > _meetings(chosen):
            pinned, chosen = pinned + positions, trial
    return replace(chosen, plan=replace(chosen.plan, shape=shape))


def _given_data(subject: Subject, plan: Plan) -> Iterator[list[int]]:
    """Give, for each group of the input, the positions of the data that has a value."""
    given = {at for at, entry in enumerate(plan.shape.entries) if isinstance(entry, Fixed)}
    if given and not subject.is_call:
        given &= {*data_positions(subject, plan.filled(next(shuffled(plan.domains, plan.seed))))}
    start = 0
    for group in plan.shape.groups:
        start += len(group.entries)
        if positions := sorted(given.intersection(range(start - len(group.entries), start))):
            yield positions


def _meetings(specification: Specification) -> int:
    """Count, in a few runs, the matches between an open item and one that has only one value."""
    plan = specification.plan
    is_open = {slot: domain.size > 1 for slot, domain in enumerate(plan.domains)}
    if all(is_open.values()):
        return 0
    runner = specification.subjects[0].runner(plan)
    cases = islice(shuffled(plan.domains, plan.seed), _TRIALS)
    traces = (runner.trace(case) for case in cases if not runner.run(case).endless)
    matches = (match for trace in traces for match in trace.first_matches())
    return sum(is_open.get(m.winner.index) != is_open.get(m.loser.index) for m in matches)
