"""Specifies two subjects and has them verified. If a guess may be at fault, it guesses again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tornei.infer.data_files import FileSearch
from tornei.infer.plans import data_positions
from tornei.infer.rows import rows_on
from tornei.infer.specifications import Request, Specifications
from tornei.inputs.plan import Slot
from tornei.proof.budget import Budget
from tornei.proof.evidence import as_named
from tornei.proof.specification import Specification, quoted
from tornei.proof.verdict import Difference, Verdict
from tornei.proof.verifying import verify
from tornei.subjects.pascal.programs import ProgramSubject
from tornei.subjects.subject import Subject


def verify_as_meant(
    subjects: Sequence[Subject], request: Request, budget: Budget, samples: int
) -> Verdict:
    asked = Specifications(subjects, request, budget)
    tried = [*asked.to_prove]

    def to_sample() -> Iterator[Specification]:
        for specification in asked.to_sample:
            tried.append(specification)
            yield specification

    verdict = verify(asked.to_prove, to_sample(), budget, samples)
    verdict.specifications = [one for one in tried if {*one.subjects} == {*subjects}]
    if (difference := verdict.difference) is None:
        return _on_varied_files(verdict, asked.to_prove[-1], request, budget, samples)
    found_at = difference.specification
    # A layout that the first values ruled out may suit these, and the repeat would then get it.
    values = list(map(str, difference.input))
    if not found_at.plan.rows and (rows := rows_on(values, found_at.subjects, found_at.plan)):
        if request.input is None:  # A layout is of one size.
            request = replace(request, input=found_at.plan.shape)
        return verify_as_meant(subjects, replace(request, rows=rows), budget, samples)
    # Lowering a constant can itself make a difference, if another number depends on it.
    if asked.is_lowered and found_at is asked.to_prove[-1]:
        real = verify_as_meant(subjects, replace(request, may_lower=False), budget, samples)
        if real.difference is None:
            return real
    _unmark_the_data(difference)
    return verdict


def _on_varied_files(
    verdict: Verdict, main: Specification, request: Request, budget: Budget, samples: int
) -> Verdict:
    """Add the variants of a program's data files to a verdict, or give the one that they show."""
    pascal = main.subjects[0]
    if not (isinstance(pascal, ProgramSubject) and pascal.opens_files):
        return verdict
    if pascal.tracking.names or pascal.given_files:  # The user has said what the data is.
        return verdict
    search = FileSearch(main, budget.part(0.5, at_least=1, at_most=5))
    if found := search.difference(samples):
        pascal.given_files[found.name] = found.file
        shape = main.plan.filled(found.case, pinned=main.subjects[1].is_call)
        named = as_named(main, main.subjects)
        varied = verify_as_meant(
            named, replace(request, input=shape if shape.entries else None), budget, samples
        )
        if varied.difference:
            held = f"{found.file.content[:200]!r}".removeprefix("b")
            varied.remarks.append(f"{found.name} was varied, and held {held}.")
            varied.specifications += verdict.specifications  # Their runs are worth recording too.
            return varied
        pascal.given_files.clear()
    verdict.cases += sum(search.agreed.values())
    verdict.remarks += [
        f"{name} was varied in {n} way{'s' * (n > 1)}." for name, n in search.agreed.items()
    ]
    if search.agreed:
        verdict.unreached = [branch for branch in verdict.unreached if branch in search.unreached()]
    return verdict


def _unmark_the_data(difference: Difference) -> None:
    """Write `3` for `?3..3` in the repeat command, if the same values would be taken as data."""
    plan, first = difference.specification.plan, difference.specification.subjects[0]
    marked, plain = (plan.filled(difference.case, pinned=pinned) for pinned in (True, False))
    slots = [at for at, entry in enumerate(plan.slots.entries) if isinstance(entry, Slot)]
    is_marked = quoted(str(marked)) in difference.command and difference.outcomes[0].has_ended
    if is_marked and data_positions(first, plain) == slots:
        difference.command = difference.command.replace(quoted(str(marked)), quoted(str(plain)))
