"""Turns what the user asks into specifications, by guessing whatever is left out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from operator import attrgetter

from tornei.errors import TorneiError
from tornei.infer.data_values import with_tracking
from tornei.infer.observables import (
    choose_observable,
    magnitude_of,
    observable_like,
    refuse_ambiguous_results,
    require_some_results,
)
from tornei.infer.plans import make_plan
from tornei.infer.sizes import SizedInput, Sizes, sizes_of_call, sizes_of_program
from tornei.infer.state import with_compared_state
from tornei.infer.variations import (
    with_a_refused_value,
    with_a_text_too_long,
    with_inner_ends,
    with_nils,
    with_unequal_counts,
    with_unequal_lengths,
)
from tornei.inputs.given import shape_of
from tornei.inputs.plan import USUAL_SIZE
from tornei.inputs.rows import Rows
from tornei.inputs.shapes import Shape
from tornei.program.values import name_key
from tornei.proof.budget import Budget
from tornei.proof.equality import TOLERANCE
from tornei.proof.harness import Harness
from tornei.proof.observables import Observable, returned_values
from tornei.proof.selection import Selection
from tornei.proof.specification import Specification
from tornei.proof.verdict import NoVerdict
from tornei.subjects.data import flattened
from tornei.subjects.pascal.routines import RoutineSubject
from tornei.subjects.python.functions import Function, FunctionRunner
from tornei.subjects.subject import Outcome, Subject

_OUT_OF_ROOM = (201, 202, 203)  # The errors of an array, of the stack and of the heap.
_TRACK = "if it fills a variable from Random, literals or a file, name that with --track"


@dataclass(frozen=True)
class Request:
    """What the user said, beside naming the subjects."""

    input: object = None  # The text of `--input`, values, or values by name.
    results: Selection | None = None
    precondition: Subject | None = None
    distinct: bool = False
    skip_errors: bool = False
    tolerance: float = TOLERANCE
    seed: int = 0
    may_lower: bool = True  # Whether a constant that fixes too large a size may be lowered.
    rows: Rows = ()  # Which values share a line, if that is not to be worked out.
    setup: str | None = None  # The routine that each case calls first.
    named_types: Mapping[str, str] = field(default_factory=dict)  # What `--as` says.
    # What was said about a whole unit, of which `input` and `precondition` are one routine's part.
    unit_input: Shape | None = None
    unit_precondition: Subject | None = None

    def meant_for(self, routine: Subject, *, is_own: bool) -> tuple[Shape | None, bool]:
        """Return one call's part of the input, and whether the precondition applies to it."""
        assert isinstance(routine, RoutineSubject)
        given = self.unit_input or (Shape(()) if self.input is None else shape_of(self.input))
        precondition = self.precondition or self.unit_precondition
        is_guarded = bool(self.precondition) if is_own else is_meant(precondition, routine)
        return part_for(routine, given, is_own=is_own), is_guarded


def part_for(routine: RoutineSubject, shape: Shape, *, is_own: bool = True) -> Shape | None:
    """Keep the groups of `--input` that name what the routine takes, or that name nothing."""
    keys = _names_of(routine, with_globals=is_own) | ({""} if is_own else set())
    own = tuple(group for group in shape.groups if name_key(group.name or "") in keys)
    return Shape(own) if own else None


def is_meant(precondition: Subject | None, routine: RoutineSubject) -> bool:
    """Tell whether the routine has every parameter that the precondition names."""
    named = precondition.heading.names if isinstance(precondition, Function) else []
    return bool(named) and _names_of(routine, with_globals=False).issuperset(map(name_key, named))


def _names_of(subject: RoutineSubject, *, with_globals: bool) -> set[str]:
    routine, state = subject.routine, subject.state
    used = state.inherited(routine) | state.written(routine) if with_globals else ()
    return {name_key(variable.name) for variable in (*routine.signature.parameters, *used)}


def sizes_of(subjects: Sequence[Subject], request: Request, size: int | None = None) -> Sizes:
    """Return the inputs for these subjects. `size` is the value of `n` in `--input`."""
    first, given = subjects[0], request.input
    if first.is_call:
        return sizes_of_call(subjects, None if given is None else shape_of(given, size=size))
    if given is None:
        return sizes_of_program(subjects, may_lower=request.may_lower)
    subjects = with_tracking(subjects)
    return Sizes([SizedInput(subjects, shape_of(given, names=subjects[0].takes_names, size=size))])


def specify(sized: SizedInput, request: Request) -> Specification:
    """Specify one size, with no observable chosen yet."""
    subjects, shape, size = sized
    length = USUAL_SIZE if size is None else size
    plan = make_plan(subjects, shape, rows=request.rows, seed=request.seed, size=length)
    left_out = {"input": request.input, "results": request.results}
    return Specification(
        tuple(subjects),
        with_compared_state(subjects, plan),
        precondition=request.precondition,
        distinct=request.distinct,
        skip_errors=request.skip_errors,
        tolerance=request.tolerance,
        size=size,
        guessed=frozenset(option for option, given in left_out.items() if given is None),
    )


class Specifications:
    """All that `verify` will test of two subjects: the sizes to prove, and those to sample."""

    def __init__(self, named: Sequence[Subject], request: Request, budget: Budget) -> None:
        self._request, self._budget = request, budget
        self._is_swapped = named[1].kind < named[0].kind
        self._sizes = sizes_of(sorted(named, key=lambda subject: subject.kind), request)
        self.is_lowered = self._sizes.is_lowered
        *smaller, usual = self._sizes.small
        self._main = self._harness(usual)
        self._magnitude = magnitude_of(self._main)
        self._observable = choose_observable(self._main, request.results)
        main = self._completed(self._main, self._observable)
        self._check_usual_size(main)
        self.to_prove: list[Specification] = []
        for sized in smaller:
            # The Pascal may refuse the least sizes, but an error at one between others counts.
            is_between = bool(sized.size) and any(other.size for other in self.to_prove)
            refuses = attrgetter("starved") if is_between else _stops
            self.to_prove += filter(None, [self._another_size(sized, refuses)])
        self.to_prove.append(main)

    @property
    def to_sample(self) -> Iterator[Specification]:
        for sized in chain(self._sizes.large(), self._variations()):
            refuses = _is_past_its_room if sized.size else _stops
            yield from filter(None, [self._another_size(sized, refuses)])

    def _variations(self) -> Iterator[SizedInput]:
        """Vary what a guessed input holds fixed, where the second side can get that wrong too."""
        (first, second), plan = self._main.runners, self._main.plan
        subjects = self._main.specification.subjects
        if self._request.input is not None:
            return
        if not second.subject.is_call:
            is_typed = not any(group.name for group in plan.shape.groups)
            shapes = [*with_a_refused_value(plan), *with_a_text_too_long(plan)] if is_typed else []
        elif isinstance(routine := first.subject, RoutineSubject):
            shapes = list(with_unequal_counts(routine, self._main.specification.size or 0))
            shapes += [*with_unequal_lengths(routine, plan.shape), *with_nils(routine)]
            if isinstance(second, FunctionRunner):
                taken = [given.name for given in second.arguments]
                shapes += with_inner_ends(routine, plan.shape, taken)
        else:
            return
        yield from (SizedInput(subjects, shape) for shape in shapes)

    def _harness(self, sized: SizedInput) -> Harness:
        return Harness(specify(sized, self._request), self._budget)

    def _completed(self, harness: Harness, observable: Observable) -> Specification:
        chosen = replace(harness.specification, observable=observable, magnitude=self._magnitude)
        guessed = chosen.guessed | {"replies"} if self._sizes.has_replies else chosen.guessed
        return replace(chosen, is_swapped=self._is_swapped, guessed=guessed)

    def _check_usual_size(self, main: Specification) -> None:
        first, second = self._main.runners
        reads = self._request.input is not None and first.subject.reads_input
        wants_data = isinstance(second, FunctionRunner) and second.arguments
        if not first.subject.is_call and wants_data and not main.plan.domains and not reads:
            raise NoVerdict(f"{first.name} reads no data: {_TRACK}")
        if self._request.results:
            require_some_results(self._main, self._request.results)
        else:
            refuse_ambiguous_results(self._main, main.observable)

    def _another_size(
        self, sized: SizedInput, refuses: Callable[[Outcome], bool]
    ) -> Specification | None:
        """Specify another size, unless one side cannot take it or `--results` does not fit it."""
        try:
            harness = self._harness(sized)
        except TorneiError:  # A function of five parameters takes no other number of values.
            return None
        firsts = [runs.outcomes[0] for runs in harness.first_runs]
        if all(map(refuses, firsts)) or not self._results_fit(harness):
            return None
        if sized.size == 0 and not self._takes_an_empty_list(firsts[0]):
            return None
        if self._request.results:
            return self._completed(harness, self._observable)
        return self._completed(harness, observable_like(self._observable, self._main, harness))

    def _takes_an_empty_list(self, run: Outcome) -> bool:
        """Tell whether no values have an answer. They have a sum, but no maximum."""
        cases = [runs.case for runs in self._main.first_runs if runs.outcomes[0].has_ended]
        chooses = any(self._main.runners[0].trace(case).matches for case in cases[:1])
        return run.has_ended and not (chooses and flattened(run.results))

    def _results_fit(self, harness: Harness) -> bool:
        """Tell whether the user's `--results`, written for the usual size, means the same here."""
        if (selection := self._request.results) is None or selection.is_open:
            return True
        here, usual = (_counts(side) for side in (harness, self._main))
        return here == usual or (selection.is_from_the_end and here[1] == usual[1])


def _stops(run: Outcome) -> bool:
    return run.error is not None


def _is_past_its_room(run: Outcome) -> bool:
    """Tell whether a run shows that the Pascal holds fewer values than we took it to."""
    return run.starved or run.error_code in _OUT_OF_ROOM


def _counts(harness: Harness) -> tuple[set[int], set[int]]:
    """Return the numbers of results that each side was seen to give."""
    ended = [runs.outcomes for runs in harness.first_runs if runs.have_ended]
    return {len(run.results) for run, _ in ended}, {len(returned_values(run)) for _, run in ended}
