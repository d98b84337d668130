"""The values that the data range over, where the teacher has not said."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil, floor

from tornei.classroom.bench import Bench
from tornei.classroom.doubts import READ_IT
from tornei.classroom.exercises import Exercise, Model
from tornei.classroom.marking import ASTRONOMIC, EVERYDAY
from tornei.classroom.options import Options
from tornei.inputs.domains import Domain, clipped, integers, reals
from tornei.inputs.plan import Case
from tornei.inputs.scales import Integers, Reals, Strings, Value
from tornei.inputs.shapes import Fixed, Wildcard
from tornei.sampling.patterns import orderly, usual_cases

Narrowing = Callable[[Domain], Domain]

_LETTERS = Wildcard(Fixed("a"), Fixed("z"))
_SMALL = 30  # On data up to this, hardly an exercise overflows or takes long.
_MOST_KINDS = 4  # Of more values than this, all are taken to be of one kind.
_PROBES = 12
_SLOW_RUN = 5000  # Steps.
_LARGEST_IN_PYTHON = 1000  # Its integers never overflow, and one step on them may take any time.


def narrowings(exercise: Exercise, options: Options, is_text: bool) -> Iterator[Narrowing]:
    """Give the choices in turn. A later one is for a model that refuses the earlier."""
    values = options.values
    if values and is_text:  # The program reads its numbers as text.
        yield lambda _: _whole(reals().within(values))
    if exercise.is_goal:
        yield _letters if options.input is None else lambda domain: domain
        return
    if not values or options.has_fractions:
        yield _not_empty
    yield lambda domain: _whole(_not_empty(domain))


def _letters(domain: Domain) -> Domain:
    """Which of two cases, or of a digit and a letter, comes first is no part of any goal."""
    return domain.within(_LETTERS) if all(text in domain for text in "Aaz") else domain


def _not_empty(domain: Domain) -> Domain:
    return replace(domain, low=max(domain.low, 1)) if isinstance(domain.scale, Strings) else domain


def _whole(domain: Domain) -> Domain:
    if not isinstance(domain.scale, Reals):
        return domain
    low, high = _ends(domain, ASTRONOMIC)
    holes = (hole for hole in map(domain.scale.value, domain.holes) if not hole % 1)
    return replace(integers(low, high), holes=frozenset(map(int, holes))) if low < high else domain


def _ends(domain: Domain, most: int) -> tuple[int, int]:
    """Give the least and the greatest whole number of a domain, but none beyond `most`."""
    low, high = map(domain.scale.value, (domain.low, domain.high))
    return ceil(max(low, -most)), floor(min(high, most))


def _is_numeric(domain: Domain) -> bool:
    return isinstance(domain.scale, Integers | Reals)


def whole_part(values: Wildcard) -> str:
    return "..".join(map(str, _ends(reals().within(values), ASTRONOMIC)))


def left_out(domain: Domain, values: Wildcard, sentinels: list[float]) -> list[Value]:
    """Give values of --values that a domain lacks, but not one that alone can end a list."""
    if not _is_numeric(domain):
        return []
    stated, scale = reals().within(values), domain.scale
    ending = domain.holes.intersection(map(scale.floor, sentinels))
    ranks = [*map(scale.floor, _ends(stated, ASTRONOMIC)), *sorted(domain.holes)]
    lacking = (scale.value(rank) for rank in ranks if not (domain.has_rank(rank) or rank in ending))
    return [value for value in lacking if value in stated]


def everyday(
    bench: Bench, exercise: Exercise, options: Options, *, signed: bool = False
) -> Narrowing:
    """Narrow a domain to values that the program's author surely had in mind."""
    own = [value for value in bench.feed.own_values if not isinstance(value, str)]
    if len(set(own)) >= bench.size and not signed:
        return partial(clipped, low=min(own), high=max(own))
    if options.values or options.input:
        return lambda domain: domain
    most = EVERYDAY if exercise.is_goal else _SMALL
    return partial(clipped, low=-most if signed or exercise.is_goal else 1, high=most)


def within_reach(bench: Bench, model: Model, narrow: Narrowing) -> tuple[Narrowing, Case | None]:
    """Stop the range where runs grow long or overflow, and give the first case that overflows."""
    runner, domains = bench.model_runner(model.runner), bench.domains
    if not runner or not (numeric := list(filter(_is_numeric, domains))):
        return narrow, None
    texts = orderly(domains)[0]

    def case_of(value: int) -> Case:
        """Give each number this value, or the nearest that it can have. A text is a short one."""
        return [
            domain.scale.value(min(max(domain.scale.floor(value), domain.low), domain.high))
            if _is_numeric(domain)
            else text
            for domain, text in zip(domains, texts, strict=True)
        ]

    def overflows(value: int) -> bool:
        return bench.runner.overflows(case_of(value), copies=False)

    limit = _LARGEST_IN_PYTHON if bench.runner.subject.is_python else 2**40
    most, reach, first = max(_ends(domain, limit)[1] for domain in numeric), 1, None
    while reach < most and not first:
        value = min(2 * reach, most)
        if overflows(value):
            value = reach + bisect_left(range(reach + 1, value), True, key=overflows)
            first = case_of(value + 1)
        reach = value
        if any(side.run(case_of(value)).steps > _SLOW_RUN for side in (bench.runner, runner)):
            break
    high = reach if first and len(domains) == 1 else max(reach, _SMALL)
    low = -high - 1 if any(runner.run(case_of(-n)).has_ended for n in (1, 2, reach)) else 0
    return lambda domain: clipped(narrow(domain), low, high), first


def answered(domains: list[Domain], has_answer: Callable[[Case], bool]) -> list[Domain] | None:
    """If the model refuses most inputs, as it may for dates, stop each range where it begins to."""
    if not (1 < len(domains) <= _MOST_KINDS and all(map(_is_numeric, domains))):
        return None
    cases = usual_cases(domains, 0, _PROBES, uniform=True)
    if 2 * sum(map(has_answer, cases)) > len(cases):
        return None
    small = usual_cases([clipped(domain, 1, 12) for domain in domains], 0, _PROBES)

    def highest(at: int, case: Case) -> int:
        def is_refused(value: int) -> bool:
            return not has_answer([*case[:at], domains[at].own(value), *case[at + 1 :]])

        above = range(int(case[at]) + 1, _ends(domains[at], ASTRONOMIC)[1] + 1)
        return int(case[at]) + bisect_left(above, True, key=is_refused)

    if not (known := list(filter(has_answer, small))):
        return None
    highs = (max(highest(at, case) for case in known) for at in range(len(domains)))
    return [clipped(domain, 0, high) for domain, high in zip(domains, highs, strict=True)]


def advice(bench: Bench, right: Sequence[Case], is_right: Callable[[Narrowing], bool]) -> str:
    """Give a --values within which the program is right: grow a range from a value that was."""
    good = [int(value) for case in right for value in case if not isinstance(value, str)]
    if not good:
        return READ_IT
    start = min(good, key=lambda value: abs(value - 1))
    ends = [_ends(domain, EVERYDAY) for domain in filter(_is_numeric, bench.domains)]
    least, most = min(low for low, _ in ends), max(high for _, high in ends)

    def fails(low: int, high: int) -> bool:
        return not is_right(partial(clipped, low=low, high=high, fewest=1))

    high = start + bisect_left(range(start + 1, most + 1), True, key=partial(fails, start))
    low = start - bisect_left(range(start - 1, least - 1, -1), True, key=partial(fails, high=high))
    return f"--values {low}..{high}" if low < high else READ_IT
