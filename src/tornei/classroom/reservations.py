"""Reasons to withhold a verdict that lie in how a program is fed or called."""

from dataclasses import replace
from itertools import islice, pairwise, permutations

from tornei.classroom.marking import Fault
from tornei.classroom.misreadings import Misreading, misreading_of
from tornei.classroom.rows import AS_IT_IS, READ_IT, TYPE_IT
from tornei.classroom.rubric import Rubric
from tornei.classroom.samples import Sample
from tornei.classroom.sizes import Sizes
from tornei.infer.answers import GOOD_FIT
from tornei.infer.feeds import Role
from tornei.inputs.domains import has_ties
from tornei.subjects.python.functions import CallRunner

_MOST_REORDERED = 4  # Values.


def against_a_pass(sizes: Sizes, rubric: Rubric) -> Misreading | None:
    """Give a reason not to pass a program that is right on every input that was tried."""
    if misreading := misreading_of(rubric):
        return misreading
    if sizes.miscounts:
        remedy = READ_IT if sizes.exercise.others is None else AS_IT_IS
        return Misreading("it does not take as many values as its count says", remedy)
    if sizes.options.values and sizes.main.takes_texts and not _wants_texts(sizes):
        remedy = "leave out --values, if the data are texts"
        return Misreading("it takes a text, where --values has numbers", remedy)
    if any(_is_spoilt_by(*pair, rubric) for pair in pairwise(rubric.usual)):
        return Misreading("it is right once, but keeps values that spoil its next call", READ_IT)
    return None


def _wants_texts(sizes: Sizes) -> bool:
    """Tell whether the model takes a text too, as that of a cipher does beside its key."""
    model = sizes.main.model_runner(sizes.model.runner)
    if not model or all(domain.scale.accepts("") for domain in sizes.main.domains):
        return False
    if not model.subject.is_call:
        return sizes.exercise.reads_texts
    run = model.run([1] * len(sizes.main.domains))
    return run.is_mistyped or run.is_broken


def _is_spoilt_by(earlier: Sample, sample: Sample, rubric: Rubric) -> bool:
    runner = sample.bench.runner
    if not (isinstance(runner, CallRunner) and runner.may_keep_state):
        return False
    return not rubric.accepts(replace(sample, run=runner.run_after(earlier.case, sample.case)))


def against_a_fault(sizes: Sizes, rubric: Rubric, fault: Fault) -> Misreading | None:
    """Give a reason to think that a fault is ours: that we misfeed the program, or misread it."""
    main = sizes.main
    if _is_right_in_another_order(sizes, rubric, fault):
        return Misreading("it seems right if it takes its values in another order", READ_IT)
    if rubric.fit >= GOOD_FIT:
        return None
    if getattr(main.feed.subject, "parses_lines", False):
        return Misreading("it wants its values typed in a form of its own", READ_IT)
    if misreading := misreading_of(rubric):
        return misreading
    typed = fault.sample.bench.typed(fault.sample.case)
    others = "".join(text for text, role in typed if role == Role.OTHER.value)
    has_other_data = any(map(str.isdigit, others)) and not main.owners
    if has_other_data or (Role.REPLY in main.feed.roles and not rubric.usual):
        return Misreading("it fails on an input that was partly made up", TYPE_IT)
    if main.polls:
        return Misreading("a key may cut it short", "tornei run, on a terminal")
    if main.is_tracked and len(rubric.list_lengths) == 1 and rubric.list_lengths != {main.size}:
        return Misreading("it writes fewer values than it draws", READ_IT)
    return None


def _is_right_in_another_order(sizes: Sizes, rubric: Rubric, fault: Fault) -> bool:
    """A pupil may ask for the exponent before the base. Only the prompts would say so."""
    main = sizes.main
    if not 1 < (sizes.model.arity or 0) <= _MOST_REORDERED or main.feed.subject.is_call:
        return False
    failing = fault.sample
    if failing.bench is not main or has_ties(failing.case, main.domains):
        return False  # With its words exchanged too, `>` for `>=` is right in the other order.
    alike = [sample for sample in (*rubric.samples, failing) if sample.bench is main]
    for order in islice(permutations(range(main.size)), 1, None):
        dues = [(own, sizes.due(main, [own.case[at] for at in order])) for own in alike]
        samples = [replace(own, answer=due) for own, due in dues if due is not None]
        explains = dues[-1][1] is not None or not failing.run.has_ended
        if explains and len(samples) > len(alike) / 2 and rubric.could_accept(samples):
            return True
    return False
