"""Works out the inputs of any subject that `--input` leaves open: a shape for each size."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, cast

from tornei.errors import TorneiError
from tornei.infer.arguments import Arguments
from tornei.infer.feeds import MIDDLING_SIZES, Feed, Role, Route, routes_of
from tornei.infer.lengths import needed_lengths
from tornei.infer.variations import with_other_replies
from tornei.inputs.domains import of_python_type
from tornei.inputs.plan import USUAL_SIZE
from tornei.inputs.shapes import Group, Shape, Wildcard
from tornei.proof.verdict import NoVerdict
from tornei.subjects.pascal.programs import ProgramSubject
from tornei.subjects.pascal.routines import RoutineSubject
from tornei.subjects.python.functions import Function
from tornei.subjects.subject import Kind, Subject

LARGEST_KEPT = 8  # A fixed size above this has too many paths, and too wide a picture.
_LONGEST_LIST = 100  # A Python list has no capacity.


class SizedInput(NamedTuple):
    subjects: Sequence[Subject]  # With any --track and --set that were worked out.
    shape: Shape
    size: int | None = None  # The length of the list, if this is one of several.


@dataclass
class Sizes:
    small: list[SizedInput]  # Rising. The last is the usual one.
    large: Callable[[], Iterator[SizedInput]] = lambda: iter(())
    is_lowered: bool = False  # `small` has a lowered constant, and `large` the real one.
    has_replies: bool = False  # The second side must answer a menu too, and we chose the entries.


def sizes_of_call(subjects: Sequence[Subject], shape: Shape | None) -> Sizes:
    """Vary the length of a routine's arrays or a function's list, unless the shape gives it."""
    first = subjects[0]
    if isinstance(first, RoutineSubject):
        return _sizes_of_routine(first, subjects, shape or Shape(()))
    assert isinstance(first, Function)
    if shape:
        return Sizes([SizedInput(subjects, shape)])
    lists = _list_parameters(first)
    return _up_to(
        _LONGEST_LIST if any(lists) else None, subjects, lambda n: _shape(first, lists, n)
    )


def _sizes_of_routine(first: RoutineSubject, subjects: Sequence[Subject], shape: Shape) -> Sizes:
    calls = [(first.unit[first.name_in_a_series(name)], given) for name, given in shape.calls]
    each = [Arguments(cast(RoutineSubject, own), given) for own, given in calls or [(first, shape)]]
    capacity = min((room for arguments in each for room in arguments.capacities), default=None)
    if not calls and capacity and (needed := needed_lengths(first, shape, each[0])):
        small, large = ([SizedInput(subjects, *pair) for pair in some] for some in needed)
        return Sizes(small, lambda: iter(large))
    return _up_to(capacity, subjects, lambda size: shape)


def _up_to(capacity: int | None, subjects: Sequence[Subject], at: Callable[[int], Shape]) -> Sizes:
    if capacity is None:
        return Sizes([SizedInput(subjects, at(USUAL_SIZE))])
    small = range(min(capacity, USUAL_SIZE) + 1)
    large = sorted(size for size in {*MIDDLING_SIZES, capacity} if USUAL_SIZE < size <= capacity)
    return Sizes(
        [SizedInput(subjects, at(size), size) for size in small],
        lambda: (SizedInput(subjects, at(size), size) for size in large),
    )


def _list_parameters(function: Function) -> list[bool]:
    """Tell for each required parameter whether it takes a list."""
    heading = function.heading
    hints = heading.hints[: heading.required]
    if hints == [None] or (not hints and heading.most > 0):
        return [not _refuses(function, "3 1 4 5 2") or _refuses(function, "3")]
    return [bool(hint) and not of_python_type(hint) for hint in hints]


def _refuses(function: Function, text: str) -> bool:
    case = list(map(int, text.split()))
    try:
        runner = function.runner(function.sketch(Shape.of([Wildcard()] * len(case))))
    except TorneiError:
        return True
    runner.run(case)
    return isinstance(runner.failure, TypeError)


def _shape(function: Function, lists: list[bool], size: int) -> Shape:
    if lists == [True]:
        return Shape((Group((Wildcard(),) * size, repeated=True),))
    if not any(lists):
        return Shape.of([Wildcard()] * len(lists))
    named = zip(function.heading.names, lists, strict=False)
    groups = (
        Group((Wildcard(),) * (size if many else 1), name, None, many) for name, many in named
    )
    return Shape(tuple(groups))


def sizes_of_program(subjects: Sequence[Subject], *, may_lower: bool) -> Sizes:
    """Find the sizes that a program or a script takes. A second program is changed in step."""
    ways = _routes(subjects, may_lower)
    routes = [way[0] for way in ways]
    first = routes[0]
    # A function stands for one entry of a menu, but another program must do all that this one does.
    is_whole = len(subjects) > 1 and not subjects[1].is_call
    if first.reads_data and not first.usual.subject.sketch(first.usual.shape).shape.wildcards:
        advice = 'give it with --input, as in "?1..10"'
        raise NoVerdict(f"the input of {subjects[0].name} could not be worked out: {advice}")

    def sized(feeds: Sequence[Feed]) -> SizedInput:
        changed = [feed.subject for feed in feeds] + list(subjects[len(feeds) :])
        size = feeds[0].size if first.is_sized or first.is_lowered else None
        return SizedInput(changed, feeds[0].shape, size)

    def large() -> Iterator[SizedInput]:
        if first.is_lowered:
            return map(sized, zip(*(route.large() for route in routes), strict=False))
        variants = chain(first.other_endings(), first.oblong()) if is_whole else ()
        replies = with_other_replies(first.usual) if is_whole else ()
        variants = chain(variants, (replace(first.usual, shape=shape) for shape in replies))
        return chain(
            (sized([feed, *others])._replace(size=None) for feed in variants),
            (sized([feed, *others]) for feed in first.large()),
        )

    others = [route.usual for route in routes[1:]]
    choices = [route.usual for route in ways[0][1:] if is_whole]
    small = [sized([feed, *others])._replace(size=None) for feed in choices]
    feeds = [*filter(None, [first.empty()]), *first.small]
    small += [sized([feed, *others]) for feed in feeds]
    return Sizes(small, large, first.is_lowered, is_whole and Role.REPLY in first.usual.roles)


def _routes(subjects: Sequence[Subject], may_lower: bool) -> list[list[Route]]:
    """Return the first side's routes, and the second's if it needs a change too."""
    programs = [subject for subject in subjects if isinstance(subject, ProgramSubject)]
    # A script has data and a size of its own, and whoever gives --track or --set has chosen.
    has_script = any(subject.kind is Kind.SCRIPT for subject in subjects)
    may_track = not has_script and not any(program.tracking.names for program in programs)
    may_lower &= may_track and not any(program.program.constants for program in programs)
    for lowers in dict.fromkeys([may_lower, False] if may_track else []):
        routes = [routes_of(side, largest=LARGEST_KEPT if lowers else None) for side in programs]
        kinds = {(r.usual.size, r.is_lowered, r.usual.subject.takes_names) for r, *_ in routes}
        if len(kinds) == 1:
            return routes
    return [routes_of(subjects[0], track=False)]
