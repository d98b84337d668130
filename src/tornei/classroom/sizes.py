"""The sizes at which one route through a program is tried, and the runs that are learnt from."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from itertools import chain, islice

from tornei.classroom import ranges
from tornei.classroom.bench import Bench, size_of
from tornei.classroom.doubts import TYPE_IT
from tornei.classroom.exercises import Exercise, Model
from tornei.classroom.options import Options
from tornei.classroom.rows import Unclear
from tornei.classroom.samples import Sample
from tornei.infer.feeds import Feed, Role, Route
from tornei.infer.protocol.dialogue import numbers_in
from tornei.inputs.domains import clipped, has_ties
from tornei.inputs.plan import Case
from tornei.sampling.patterns import telling_cases, usual_cases
from tornei.sampling.sampler import Sampler

_USUAL = 16  # Runs.
_LONG_LIST = 30  # Values. Of such a list a quarter as many runs are made.
_MOST_STEPS = 4_000_000  # A size that needs more is not sampled.
_TRIED_ON_THE_MODEL, _TRIED_FOR_A_RARE_ANSWER = 400, 10_000
_OF_EACH_ANSWER = 6
_MOST_BY_ANSWER = 60


class Sizes:
    def __init__(
        self,
        route: Route,
        exercise: Exercise,
        model: Model,
        options: Options,
        narrow: ranges.Narrowing,
    ) -> None:
        self.route, self.exercise, self.model, self.options = route, exercise, model, options
        self._narrow, self.overflow = narrow, None
        self.may_refuse = not exercise.cases and bool(options.input or not options.values)
        self.refused: Sample | None = None  # The first that was left out for that.
        self.main = whole = self._main_bench()
        if not (exercise.is_goal or exercise.cases or options.has_ranges):
            self._narrow, self.overflow = ranges.within_reach(self.main, model, narrow)
            self.main = self._main_bench()
        is_whole = self.overflow and len(whole.domains) == 1  # One of several may be large.
        pairs = zip(self.main.domains, whole.domains, strict=True)
        self.is_cut = any(part.high < domain.high for part, domain in pairs) and not is_whole

    def _bench(self, feed: Feed | None, last: int = 0) -> Bench | None:
        arity = self.model.arity
        if not feed or size_of(feed) < self.exercise.fewest:
            return None
        if arity and size_of(feed) != arity and not (self.route.is_sized or last):
            return None
        if any(self.route.usual.labels) and not any(feed.labels):
            return None  # Its names do not tell the values apart.
        bench = Bench(feed, self._narrow, arity or last)
        return bench if bench.model_runner(self.model.runner) else None

    def _at(self, size: int) -> Feed | None:
        usual = self.route.usual
        return (
            usual if size == size_of(usual) else self.route.at(size - size_of(usual) + usual.size)
        )

    def _main_bench(self) -> Bench:
        route, sizes = self.route, [len(case) for case in self.exercise.cases]
        commonest = max(sizes, key=lambda size: (size > 1, sizes.count(size), size), default=0)
        wanted = commonest or self.model.arity or max(self.exercise.fewest, size_of(route.usual))
        feeds = [self._at(wanted)]
        others = chain(route.small[::-1], route.large() if route.is_lowered else ())
        benches = map(self._bench, chain(feeds, () if sizes else others))
        if not (bench := next(filter(None, benches), None)):
            raise Unclear(f"it does not take as many values as {self.exercise.name}", TYPE_IT)
        if self.exercise.is_goal and min(bench.size, bench.domains[0].size) < 2:
            raise Unclear("it takes only one value", TYPE_IT)
        return bench

    @cached_property
    def small(self) -> list[Bench]:
        """Those that are to be proved, of which the main one is the last."""
        is_alone = self.model.arity or self.options.rearranges
        feeds = (
            feed for feed in self.route.small if feed.size < self.main.feed.size and not is_alone
        )
        benches = filter(None, map(self._bench, feeds))
        # A script that splits a line takes a lone number for a text.
        return [*(bench for bench in benches if bench.is_text == self.main.is_text), self.main]

    @cached_property
    def large(self) -> list[Bench]:
        """Those that are only sampled, and then a second round if the program offers one."""
        route, arity = self.route, self.model.arity
        if self.options.rearranges:
            return []
        feeds = [self._at(2 * arity) if route.is_sized else None] if arity else route.large()
        benches = [bench for bench in map(self._bench, feeds) if bench and self._is_quick(bench)]
        endings = (
            self._bench(feed, self.main.size if size_of(feed) == 2 * self.main.size else 0)
            for feed in route.other_endings()
        )
        return [*benches, *filter(None, endings)]

    @cached_property
    def answered(self) -> Bench | None:
        """The main size in narrower ranges, if the model has no answer for most of its inputs."""
        main = self.main
        domains = ranges.answered(main.domains, lambda case: self.model.due(main, case) is not None)
        if not domains:
            return None
        bench = copy(main)
        bench.domains = domains
        return bench

    def _is_quick(self, bench: Bench) -> bool:
        if bench.size < 10 * _LONG_LIST:
            return bench.size != self.main.size or len(bench.domains) > bench.size
        run = bench.runner.run_within(usual_cases(bench.domains, 0, 1)[0], _MOST_STEPS)
        # Marking reads every value, and a sort that shows its passes writes the square of its size.
        return not run.endless and len(run.results) < _LONG_LIST * bench.size

    @property
    def miscounts(self) -> bool:
        return self.route.miscounts(None if self.model.arity else self.exercise.others)

    def keep_only(self, bench: Bench) -> None:
        self.main, self.small, self.large = bench, [bench], []

    def samples(self, cases: Iterable[tuple[Bench, Case]]) -> Iterator[Sample]:
        """Run both sides on the cases that are in the exercise, until a run takes all its steps."""
        for bench, case in cases:
            if self.options.distinct and has_ties(case, bench.domains):
                continue
            if (answer := self.model.due(bench, case)) is None:
                continue
            sample = Sample(bench, case, bench.run(case), answer)
            if sample.run.starved and self.may_refuse:
                self.refused = self.refused or sample
            else:
                yield sample
            if sample.is_long:
                return

    def usual_cases(self) -> Iterator[tuple[Bench, Case]]:
        main, seed = self.main, self.options.seed
        cases = [case for case in self.exercise.cases if len(case) == main.size]
        if not cases:
            narrow = ranges.everyday(main, self.exercise, self.options)
            most = _USUAL if main.size < _LONG_LIST else _USUAL // 4
            domains = list(map(narrow, (self.answered or main).domains))
            cases = usual_cases(domains, seed, most, uniform=not self.exercise.is_goal)
        return ((main, case) for case in cases)

    def special_cases(self) -> Iterator[tuple[Bench, Case]]:
        """Give ties, signs and other sizes, and a few cases for each answer that the model has."""
        if self.exercise.cases:
            yield from self._rest_of_the_table()
            return
        main, seed = self.main, self.options.seed
        narrow = ranges.everyday(main, self.exercise, self.options, signed=True)
        for bench in self.small:
            cases = list(telling_cases(list(map(narrow, bench.domains)), seed))
            yield from ((bench, case) for case in cases[-12:])
        negative = [clipped(narrow(domain), -999, -1) for domain in main.domains]
        yield from ((main, case) for case in usual_cases(negative, seed, 2))
        if self.route.is_lowered and self.large and (real := self.large[0]).size < 10 * _LONG_LIST:
            yield real, usual_cases(list(map(narrow, real.domains)), seed, 1)[0]
        if main.size < _LONG_LIST:
            yield from ((main, case) for case in islice(self._by_answer(), _MOST_BY_ANSWER))

    def refusals(self, usual: list[Case]) -> Iterator[Sample]:
        """Give runs on values that --values has, and that are neither data nor a sentinel."""
        main, values = self.main, self.options.values
        if self.may_refuse or not values or main.is_tracked:
            return
        entries = zip(main.feed.shape.entries, main.feed.roles, strict=False)
        ends = numbers_in(str(entry) for entry, role in entries if role is Role.SENTINEL)
        cases = (
            (main, [*case[:at], value, *case[at + 1 :]])
            for at, domain in enumerate(main.domains[:_LONG_LIST])
            for value in ranges.left_out(domain, values, ends)
            for case in usual
        )
        yield from (sample for sample in self.samples(cases) if ends or not sample.run.has_ended)

    def _rest_of_the_table(self) -> Iterator[tuple[Bench, Case]]:
        cases = self.exercise.cases
        for size in sorted({*map(len, cases)} - {self.main.size}):
            if not (bench := self._bench(self._at(size))):
                raise Unclear(f"it does not take {size} values, as the table has", TYPE_IT)
            yield from ((bench, case) for case in cases if len(case) == size)

    def _by_answer(self) -> Iterator[Case]:
        main, runner = self.main, self.main.model_runner(self.model.runner)
        assert runner
        narrow = ranges.everyday(main, self.exercise, self.options, signed=True)
        sampler = Sampler(list(map(narrow, main.domains)), runner.constants(), self.options.seed)
        if self.exercise.is_goal:
            return islice(sampler.new_cases(_TRIED_ON_THE_MODEL), _USUAL)
        by_answer: dict[str, list[Case]] = {}
        steps = 0
        for count, case in enumerate(sampler.new_cases(_TRIED_FOR_A_RARE_ANSWER)):
            if count >= _TRIED_ON_THE_MODEL and (len(by_answer) > 1 or steps > _MOST_STEPS):
                break
            if (run := runner.run(case)).has_ended:
                by_answer.setdefault(str(self.model.answer(case, run)), []).append(case)
            steps += run.steps
        spread = (cases[:: len(cases) // _OF_EACH_ANSWER + 1] for cases in by_answer.values())
        return chain.from_iterable(spread)
