"""Reasons to withhold a verdict that lie in how a program is fed or called."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tornei.classroom.doubts import READ_IT, TYPE_IT, Doubt, Lapse
from tornei.classroom.marking import Fault
from tornei.classroom.misreadings import misreadings
from tornei.classroom.rubric import Rubric
from tornei.classroom.samples import Sample
from tornei.classroom.sizes import Sizes
from tornei.infer.feeds import Role
from tornei.inputs.domains import has_ties
from tornei.subjects.python.functions import CallRunner


def against_a_pass(sizes: Sizes, rubric: Rubric) -> Iterator[Doubt]:
    """Give reasons not to pass a program that is right on every input that was tried."""
    yield from misreadings(rubric)
    if sizes.miscounts:
        yield Doubt("it does not take as many values as its count says", Lapse.MISCOUNT)
    if sizes.options.values and sizes.main.takes_texts and not _wants_texts(sizes):
        remedy = "leave out --values, if the data are texts"
        yield Doubt("it takes a text, where --values has numbers", remedy)
    if any(_is_spoilt_by(*pair, rubric) for pair in pairwise(rubric.usual)):
        yield Doubt("it is right once, but keeps values that spoil its next call", Lapse.STATE)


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


def against_a_fault(sizes: Sizes, rubric: Rubric, fault: Fault) -> Iterator[Doubt]:
    """Give reasons to think that a fault is ours: that we misfeed the program, or misread it."""
    main = sizes.main
    if _is_right_in_another_order(sizes, rubric, fault):
        yield Doubt("it seems right if it takes its values in another order", Lapse.INPUT_ORDER)
    if rubric.fits:
        return
    if getattr(main.feed.subject, "parses_lines", False):
        yield Doubt("it wants its values typed in a form of its own", READ_IT)
    yield from misreadings(rubric)
    typed = fault.sample.bench.typed(fault.sample.case)
    others = "".join(text for text, role in typed if role == Role.OTHER.value)
    has_other_data = any(map(str.isdigit, others)) and not main.owners
    if has_other_data or (Role.REPLY in main.feed.roles and not rubric.usual):
        yield Doubt("it fails on an input that was partly made up", TYPE_IT)
    if main.polls:
        yield Doubt("a key may cut it short", "tornei run, on a terminal")
    if main.is_tracked and len(rubric.list_lengths) == 1 and rubric.list_lengths != {main.size}:
        yield Doubt("it writes fewer values than it draws", READ_IT)


def _is_right_in_another_order(sizes: Sizes, rubric: Rubric, fault: Fault) -> bool:
    """A pupil may ask for the exponent before the base. Only the prompts would say so."""
    main, failing = sizes.main, fault.sample
    if main.feed.subject.is_call or failing.bench is not main:
        return False
    if has_ties(failing.case, main.domains):
        return False  # With its words exchanged too, `>` for `>=` is right in the other order.
    alike = [sample for sample in (*rubric.samples, failing) if sample.bench is main]
    for model in sizes.model.reorderings():
        dues = [(own, model.due(main, own.case)) for own in alike]
        samples = [replace(own, answer=due) for own, due in dues if due is not None]
        explains = dues[-1][1] is not None or not failing.run.has_ended
        if explains and len(samples) > len(alike) / 2 and rubric.could_accept(samples):
            return True
    return False
