"""What is due for given data, from a goal, a function, a model program or a table of cases."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import chain, islice, permutations, repeat
from pathlib import Path
from typing import NamedTuple, cast

from tornei.classroom import spreadsheets
from tornei.classroom.bench import Bench, StatedRoute, size_of
from tornei.classroom.model_answers import Due, ModelAnswer, special_runs
from tornei.classroom.options import Options
from tornei.errors import TorneiError
from tornei.infer.feeds import Route, routes_of
from tornei.infer.plans import make_plan
from tornei.infer.transcripts import plain_values, transcribe
from tornei.inputs.domains import clipped
from tornei.inputs.plan import USUAL_SIZE, Case, Data, Plan, Slot
from tornei.inputs.scales import Characters
from tornei.inputs.shapes import Group, Shape
from tornei.proof import goals
from tornei.sampling.patterns import orderly, usual_cases
from tornei.subjects.loading import subject_of
from tornei.subjects.pascal.running import PascalSubject
from tornei.subjects.python.functions import Function
from tornei.subjects.python.reach import Reach
from tornei.subjects.python.scripts import Script
from tornei.subjects.subject import Outcome, Runner, Subject
from tornei.subjects.wrappers import Translated, plan_over

_MOST_PARTS = 6  # A longer answer is a list.
_MOST_WORDINGS = 20
_MOST_REORDERED = 4  # Values.
_DECIMALS = range(1, 5)
_ROUNDING = re.compile(r"\b(round|trunc|floor|ceil|int|quantize)\b|\.\df", re.IGNORECASE)
_BUILTINS = {"builtins:max": "max", "builtins:min": "min", "builtins:sorted": "sort"}


class Way(NamedTuple):
    """One right way to give a part. `due` gets the data, and all the values that the model gave."""

    name: str
    due: Callable[[Case, Due], list[Data]]


@dataclass(frozen=True)
class Part:
    ways: tuple[Way, ...]
    is_list: bool = False
    is_wording: bool = False  # It is a Boolean or one of a few texts, which pupils word freely.
    is_drawing: bool = False


def _returned(data: Case, run: Outcome) -> Due:
    """Of a function that only prints, take the numbers that it prints, or else its words."""
    if run.output and type(run.output) is str and (run.in_place or run.results[:1] in ([], [None])):
        printed = transcribe(Outcome(run.output, []))
        return Due([token.value for token in printed.tokens] or [run.output.rstrip().lstrip("\n")])
    return Due(plain_values(run.results))


def _returned_or_none(data: Case, run: Outcome) -> Due:
    """From a function that gives values too, None does not mean that its list is the answer."""
    return Due([None]) if run.in_place else _returned(data, run)


@dataclass
class Model:
    """An exercise, fitted to the data that one program takes."""

    runner: Callable[[Bench], Runner | None]  # None for a size that the exercise does not have.
    answer: Callable[[Case, Outcome], Due] = _returned
    arity: int | None = None  # The number of values, unless it takes a list.

    def due(self, pupil: Bench, case: Case) -> Due | None:
        """Give the answer, or None if the case is outside the exercise."""
        runner = pupil.model_runner(self.runner)
        run = runner.run(case) if runner else None
        return self.answer(case[-pupil.size :], run) if run and run.has_ended else None

    def reorderings(self) -> Iterator["Model"]:
        """Give it for each other order in which a program could ask for its few values."""
        if self.arity and self.arity <= _MOST_REORDERED:
            for order in islice(permutations(range(-self.arity, 0)), 1, None):
                yield replace(self, runner=partial(self._reordered, order))

    def _reordered(self, order: Sequence[int], pupil: Bench) -> Runner | None:
        def reorder(case: Case) -> Case:
            return [*case[: -len(order)], *(case[at] for at in order)]

        runner = self.runner(pupil)
        return runner and Translated(runner, pupil.domains, reorder)


class Exercise(ABC):
    name: str
    cases: Sequence[Case] = ()  # If it has no others.
    fewest = 1  # Values.
    others: int | None = None  # How many values stand beside its list, as a search's key does.
    labels: Sequence[list[str]] = ()  # Each way to read its words for the parts of the answer.
    is_goal = False
    reads_texts = False  # Only a model program is known to.
    roundings: Sequence[int] = ()  # The numbers of decimals to which it may round its reals.

    @abstractmethod
    def models(self, pupil: Bench) -> Iterator[Model]:
        """Give each way in which the pupil's data could be those of the exercise."""

    def parts(self, answers: Sequence[tuple[Case, Due]]) -> list[Part]:
        """Tell from some data, each with its answer, what the answer is made of."""
        if _are_drawings(answers):
            return [
                Part((Way("the drawing", lambda _, due: due),), is_wording=True, is_drawing=True)
            ]
        has_numbers = any(type(value) in (int, float) for _, due in answers for value in due)

        def remark(_: Case, due: list[Data]) -> list[Data]:
            return due if has_numbers and len(due) == 1 and type(due[0]) is str else []

        def values(_: Case, due: list[Data]) -> list[Data]:
            """A text in place of numbers, such as "no roots", says that there are none."""
            return [] if remark(_, due) or (len(due) == 1 and due[0] is None) else due

        # Several such texts, as "Fizz" and "Buzz" are, must also be told apart.
        has_remarks = len({text for answer in answers for text in remark(*answer)}) > 1
        remarks = [Part((Way("the text", remark),), is_wording=True)] * has_remarks
        given = [(data, values(data, due)) for data, due in answers if values(data, due)]
        lengths = {len(due) for _, due in given}
        is_ordering = all(sorted(map(str, data)) == sorted(map(str, due)) for data, due in given)
        if len(lengths) != 1 or max(lengths) > _MOST_PARTS or (is_ordering and max(lengths) > 1):
            return [Part((Way("the answer", values),), is_list=True), *remarks]

        def part(at: int) -> Part:
            name = f"answer {at + 1}" if max(lengths) > 1 else "the answer"
            way = Way(name, lambda data, due: values(data, due)[at : at + 1])
            return Part((way,), is_wording=_are_words([(data, due[at]) for data, due in given]))

        return [*map(part, range(max(lengths))), *remarks]


def _are_drawings(answers: Sequence[tuple[Case, Due]]) -> bool:
    """Tell whether numbers give signs alone, and more of them than a choice such as < = > has."""
    texts = ["".join(map(str, due)) for _, due in answers]
    is_numeric = str not in map(type, answers[0][0])
    return is_numeric and not any(map(str.isalnum, "".join(texts))) and len({*map(len, texts)}) > 2


def _are_words(answers: list[tuple[Case, Data]]) -> bool:
    texts = {answer for _, answer in answers}
    if all(type(text) is bool for text in texts):
        return True
    if not all(type(text) is str for text in texts) or all(text.isdigit() for text in texts):
        return False
    inputs = len({tuple(data) for data, _ in answers})
    if any(type(value) is str for value in answers[0][0]):
        return len(texts) <= min(_MOST_WORDINGS, max(2, inputs // 3))
    return len(texts) <= _MOST_WORDINGS


def _roundings(model: Subject) -> list[int]:
    """An answer with few decimals is exact, unless the model rounds and has that number in it."""
    if isinstance(model, PascalSubject):
        text = model.program.source.text
    else:
        start = model.code if isinstance(model, Script) else cast(Function, model).function
        reach = Reach.of(start)
        text = str([*reach.constants, *(reached.code.co_names for reached in reach.code)])
    numbers = {*map(int, re.findall(r"\d{1,5}", text))} if _ROUNDING.search(text) else set()
    return [decimals for decimals in _DECIMALS if numbers & {decimals, 10**decimals}]


def exercise_of(options: Options) -> Exercise:
    expect = options.expect
    if expect in (max, min, sorted):
        expect = f"builtins:{expect.__name__}"
    name = os.fspath(expect) if isinstance(expect, str | os.PathLike) else ""
    if problem := goals.problem_named(_BUILTINS.get(name, name).lower()):
        only_rising = problem._replace(parts=(problem.parts[0][:1],))
        return Goal(name, only_rising if name == "builtins:sorted" else problem)
    if Path(name).suffix.lower() in spreadsheets.SUFFIXES:
        return Table(Path(name))
    if re.fullmatch(r"[^.:]+|kth:.*", name) and not Path(name).is_file():
        raise TorneiError(f"--expect is {name!r}; expected {', '.join(goals.NAMES)} or a subject")
    subject = subject_of(expect, seed=options.seed)
    return Call(subject) if subject.is_call else ModelProgram(subject, options)


def _nothing(items: Case) -> int:
    """A goal needs no model, and so a proof decides no more of the order than it must."""
    return 0


class Goal(Exercise):
    is_goal, others = True, 0

    def __init__(self, name: str, problem: goals.Problem) -> None:
        self.name, self.problem, self.fewest = name, problem, problem.fewest

    def models(self, pupil: Bench) -> Iterator[Model]:
        nothing = Function(_nothing, self.name, None)
        yield Model(lambda bench: nothing.runner(plan_over(bench.domains)))

    def parts(self, answers: Sequence[tuple[Case, Due]]) -> list[Part]:
        def way(answer: goals.Answer) -> Way:
            return Way(answer.description, lambda data, _: answer.due(data))

        is_list = self.problem.name == "sort"
        return [Part(tuple(map(way, ways)), is_list) for ways in self.problem.parts]


class Call(Exercise):
    def __init__(self, subject: Subject) -> None:
        self.subject, self.name, self.roundings = subject, subject.name, _roundings(subject)
        if isinstance(subject, Function):
            self.others = max(subject.heading.required - 1, 0)

    def models(self, pupil: Bench) -> Iterator[Model]:
        """Python takes much that was not meant for it, so only the first form that runs counts."""
        domains = [clipped(domain, 1, 12) for domain in pupil.domains]
        cases = usual_cases(domains, 0, 12, uniform=True) + orderly(domains)
        for models in self._candidates(pupil):
            if not (runner := models[0].runner(pupil)):
                continue
            runs = [runner.run(case) for case in cases]
            if any(run.has_ended for run in runs) and not any(run.is_mistyped for run in runs):
                special = special_runs(runner, [clipped(own, -99, 99) for own in pupil.domains])
                gives_values = not all(run.in_place for _, run in special)
                answer = _returned_or_none if gives_values else _returned
                yield from (replace(model, answer=answer) for model in models)
                return

    def _candidates(self, pupil: Bench) -> Iterator[list[Model]]:
        if not isinstance(self.subject, Function):
            yield [Model(self._as_routine)]
            return
        if not self.subject.heading.names:  # It takes any number of values, as math.gcd does.
            yield [Model(lambda bench: self._on_values(len(bench.domains), bench))]
            return
        arity, size = max(self.subject.heading.required, 1), len(pupil.domains)
        if arity == 1 and size > 1 and isinstance(pupil.domains[0].scale, Characters):
            yield [Model(self._on_text)]
        elif size == arity or not pupil.is_text:
            yield [Model(partial(self._on_values, arity), arity=arity)]
        for place in range(arity if size > arity else 0):
            orders = (True, False) if arity > 1 else (True,)
            yield [Model(partial(self._on_a_list, place, is_first)) for is_first in orders]

    def _as_routine(self, pupil: Bench) -> Runner | None:
        try:
            plan = make_plan([pupil.feed.subject, self.subject], pupil.feed.shape)
            return self.subject.runner(plan)
        except TorneiError:
            return None

    def _on(self, pupil: Bench, arguments: Iterable[Slot | list[Slot]]) -> Runner:
        assert isinstance(self.subject, Function)
        names = chain(self.subject.heading.names, repeat(None))
        groups = (
            Group(tuple(slots), name, repeated=True)
            if isinstance(slots, list)
            else Group((slots,), name)
            for name, slots in zip(names, arguments, strict=False)
        )
        shape = Shape(tuple(groups))
        return self.subject.runner(Plan(shape, shape, pupil.domains, pupil.domains))

    def _on_values(self, arity: int, pupil: Bench) -> Runner | None:
        slots = [Slot(index=index) for index in range(len(pupil.domains))]
        return None if len(slots) % arity else self._on(pupil, slots[-arity:])

    def _on_text(self, pupil: Bench) -> Runner:
        runner = self._on(pupil, [Slot(index=0)])
        last = slice(-pupil.size, None)
        return Translated(runner, pupil.domains, lambda case: ["".join(map(str, case[last]))])

    def _on_a_list(self, place: int, is_first: bool, pupil: Bench) -> Runner | None:
        """The parameter at `place` gets a list, which is typed before or after the other values."""
        assert isinstance(self.subject, Function)
        slots = [Slot(index=index) for index in range(len(pupil.domains))][-pupil.size :]
        length = len(slots) - max(self.subject.heading.required, 1) + 1
        items = slots[:length] if is_first else slots[-length:]
        others = [slot for slot in slots if slot not in items] if length < len(slots) else []
        return self._on(pupil, [*others[:place], items, *others[place:]]) if length > 0 else None


class ModelProgram(Exercise):
    """Its answer is what it works out: its values if it has any, and else its words."""

    def __init__(self, subject: Subject, options: Options) -> None:
        self.name, self._subject, self._options = subject.name, subject, options
        self.roundings = _roundings(subject)

    @cached_property
    def _route(self) -> Route:
        subject, options = self._subject, self._options
        if options.input is not None:
            return StatedRoute.of_input(subject, options)
        return routes_of(subject, largest=USUAL_SIZE, values=options.values)[0]

    def models(self, pupil: Bench) -> Iterator[Model]:
        route = self._route
        if route.reads_words and not self._options.values:  # Numbers would show too little.
            if not pupil.is_text or len(pupil.domains) > 1:
                return
            route = StatedRoute.of_one_text(self._subject)

        @cache
        def bench_at(size: int) -> Bench | None:
            feeds = chain([route.usual, route.at(size)], route.large() if route.is_lowered else ())
            return next((Bench(feed) for feed in feeds if feed and size_of(feed) == size), None)

        def runner(pupil: Bench) -> Runner | None:
            size = arity or pupil.size
            if not (own := bench_at(size)) or len(pupil.domains) % size:
                return None
            if len(pupil.domains) == size:
                return own.runner
            return Translated(own.runner, pupil.domains, lambda case: case[-size:])

        if route.reads_data:
            arity = None if route.is_sized or route.is_lowered else size_of(route.usual)
            main = bench_at(arity or pupil.size) or Bench(route.usual)
            is_alike = len(pupil.domains) == main.size
            domains = pupil.domains if is_alike else pupil.domains[-1:] * main.size
            answer = ModelAnswer(main, domains, None if arity else bench_at(main.size - 1))
            self.labels, self.reads_texts = answer.labels, main.is_text
            yield Model(runner, answer, arity)

    def parts(self, answers: Sequence[tuple[Case, Due]]) -> list[Part]:
        values = super().parts(answers) if any(due for _, due in answers) else []
        chooses = len({text for _, due in answers for text in due.choice}) > 1
        choice = Way("the text", lambda _, due: [*due.choice])
        return values + [Part((choice,), is_wording=True)] * chooses


class Table(Exercise):
    roundings = _DECIMALS

    def __init__(self, path: Path) -> None:
        self._answers, titles = spreadsheets.read_table(path)
        self.name, self.labels = path.name, [titles]
        self.cases = list(map(list, self._answers))

    def models(self, pupil: Bench) -> Iterator[Model]:
        model = next(Goal(self.name, goals.Problem("", ())).models(pupil))
        yield replace(model, answer=lambda data, _: Due(self._answers[tuple(data)]))
