"""A subject on one size of input, made to take just the data values."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import filterfalse, groupby

from tornei.classroom.options import Options
from tornei.classroom.rows import Typed
from tornei.infer.feeds import Feed, Role, Route, Spelling
from tornei.infer.plans import data_positions, make_plan
from tornei.infer.transcripts import Transcript, transcribe
from tornei.inputs.domains import Domain, texts
from tornei.inputs.plan import USUAL_SIZE, Case, Plan, pin
from tornei.inputs.scales import Characters, Strings
from tornei.inputs.shapes import Entry, Fixed, Shape, Wildcard, parse_shape
from tornei.ir import tree
from tornei.subjects.pascal.running import PascalSubject
from tornei.subjects.subject import LONG_RUN, STEP_LIMIT, Outcome, Runner, Subject
from tornei.subjects.wrappers import Joined, Translated

ANY_TEXT = Wildcard(Fixed(" ", quoted=True), Fixed("~~", quoted=True))
_STEPS = 100_000  # For a run on a few values. A beginner's program needs far fewer.
_LONGEST_TEXT = 80
_SAMPLED_SIZES = (8, 25)
_STEPS_TO_MARK = 50  # What reading one value of a run costs.


class Bench:
    def __init__(
        self, feed: Feed, narrow: Callable[[Domain], Domain] = lambda domain: domain, last: int = 0
    ) -> None:
        """With `last`, only so many of the values are data: the others went to earlier rounds."""
        self.feed, self.size = feed, last or size_of(feed)
        plan = _plan_of(feed)
        own = [feed.spelling.element] * feed.size if feed.spelling else plan.domains
        narrowed = {domain: narrow(domain) for domain in set(own)}
        self.domains = [narrowed[domain] for domain in own]
        self.plan = plan if feed.spelling else replace(plan, domains=self.domains)
        self._model_runners: dict[object, Runner | None] = {}
        self._is_patient = True
        self.nodes = feed.subject.nodes if isinstance(feed.subject, PascalSubject) else []
        self.owners: dict[object, int] = {
            name: owner for labels in feed.labels for name, owner in labels.items()
        }

    @cached_property
    def runner(self) -> Runner:
        runner = self.feed.subject.runner(self.plan)
        runner.step_limit -= STEP_LIMIT - _STEPS
        runner.overhead += _STEPS_TO_MARK * (10 + len(self.domains))
        if not (spelling := self.feed.spelling):
            return runner
        if spelling.separator == spelling.ending == "":
            return Joined(runner, self.domains)
        return Translated(runner, self.domains, self.feed.case)

    def model_runner(self, make: Callable[["Bench"], Runner | None]) -> Runner | None:
        if make not in self._model_runners:
            self._model_runners[make] = make(self)
        return self._model_runners[make]

    @cached_property
    def is_text(self) -> bool:
        return any(domain.scale.accepts("") for domain in set(self.domains))

    @property
    def takes_texts(self) -> bool:
        """Whether it is Python that gets texts, which may be for want of a conversion."""
        return self.is_text and self.feed.subject.is_python

    @property
    def is_tracked(self) -> bool:
        """Whether the data are drawn or built in, and not typed."""
        subject = self.feed.subject
        return isinstance(subject, PascalSubject) and bool(subject.tracking.names)

    def is_lowered(self, route: Route) -> bool:
        return route.is_lowered and self.feed.size <= route.usual.size

    @property
    def polls(self) -> bool:
        """Whether it works until KeyPressed, which with no keyboard is always so."""
        loops = (node for node in self.nodes if isinstance(node, tree.While | tree.Repeat))
        waits = {node for loop in loops if not loop.body for node in tree.walk(loop)}
        return any(getattr(node, "name", "") == "KeyPressed" for node in {*self.nodes} - waits)

    def run(self, case: Case) -> Outcome:
        """Give the first run that seems endless more steps, and keep them if it needed them."""
        outcome = self.runner.run(case)
        if outcome.endless and self._is_patient:
            outcome = self.runner.run_within(case, self.runner.step_limit * LONG_RUN)
            self._is_patient = not outcome.endless and outcome.steps < 10 * STEP_LIMIT
            self.runner.step_limit = max(
                self.runner.step_limit, 0 if outcome.endless else 2 * outcome.steps
            )
        return outcome

    @cached_property
    def _labels(self) -> tuple[str, ...]:
        texts = (text for text in self.runner.constants() if type(text) is str)
        return tuple({text for text in texts if len(text.strip()) > 1})

    @cached_property
    def _prose(self) -> list[str]:
        """Its own texts that have more than a word, so that data are unlikely to spell them."""
        return sorted(filterfalse(str.isalnum, self._labels), key=lambda text: (-len(text), text))

    def transcript(self, case: Case, run: Outcome, dues: tuple[str, ...] = ()) -> Transcript:
        """`dues` has texts that may be due. A part of one of those is no label."""
        if not (dues or self.is_text or str in map(type, self.owners)):
            return transcribe(run, None, self.feed.subject.is_call)
        labels = (own for own in self._labels_in(case, run) if not any(own in due for due in dues))
        return transcribe(run, tuple(labels), self.feed.subject.is_call, self._prose)

    def _labels_in(self, case: Case, run: Outcome) -> tuple[str, ...]:
        """Give the program's own texts that stand in a string which it has built."""
        data = {value for value in case if type(value) is str}
        built = [text for text in run.results if type(text) is str and text not in data]
        return tuple(label for label in self._labels if any(label in text for text in built))

    def misleads(self, case: Case, run: Outcome) -> bool:
        """Tell whether the data have those texts too, or are too long to share their string."""
        text = "".join(value.lower() for value in case if isinstance(value, str))
        labels = map(str.lower, self._labels_in(case, run) if text else ())
        is_long = any(isinstance(value, str) and len(value) > _LONGEST_TEXT for value in case)
        if is_long or any(label in text or label in text[::-1] for label in labels):
            return True
        return not run.spans and self._spells_its_prose(run)

    def _spells_its_prose(self, run: Outcome) -> bool:
        """A script's letters are looked for in its output, and may then be taken for its words."""
        letters = "".join(own for own in run.results if type(own) is str and len(own) == 1)
        return any(own in letters and run.output.count(own) > 1 for own in self._prose)

    def model_overflows(self, case: Case) -> bool:
        return any(runner and runner.overflows(case) for runner in self._model_runners.values())

    def filled(self, case: Case) -> Shape:
        """Give the whole input for these data. A whole real is spelled as it would be typed."""
        plain = [
            int(v) if type(v) is float and v.is_integer() and abs(v) < 1e15 else v for v in case
        ]
        return self.plan.filled(self.feed.case(plain))

    def typed(self, case: Case) -> list[Typed]:
        roles = self.feed.roles or [
            Role.DATA if isinstance(entry, Wildcard) else Role.REPLY
            for entry in self.feed.shape.entries
        ]
        runs = groupby(zip(self.filled(case).entries, roles, strict=True), lambda pair: pair[1])
        return [Typed(" ".join(str(entry) for entry, _ in run), role.value) for role, run in runs]


@lru_cache(maxsize=16)
def _plan_of(feed: Feed) -> Plan:
    return make_plan([feed.subject], feed.shape, ascii_only=True)


def size_of(feed: Feed) -> int:
    """Count all the data, and not only those of the main list."""
    return feed.size if feed.spelling else feed.shape.wildcards


class StatedRoute(Route):
    """Inputs that need no working out: the user's --input, or the arguments of a function."""

    is_lowered, compares, ends, error, reads_data = False, True, True, None, True
    reads_words = False

    def __init__(
        self, subject: Subject, shape_of: Callable[[int], Shape], values: Wildcard | None
    ) -> None:
        self._subject, self._shape_of, self._values = subject, shape_of, values

    @classmethod
    def of_input(cls, subject: Subject, options: Options) -> "StatedRoute":
        """In the user's --input, `n` is the size. With no `?` it is an example, whose data vary."""
        shape_of = partial(parse_shape, options.input or "", names=subject.takes_names)
        if (example := shape_of(size=1)).wildcards or options.track:
            return cls(subject, lambda size: shape_of(size=size), options.values)
        pinned = pin(example, data_positions(subject, example))
        shape = pinned.mapped(lambda entry: Wildcard() if isinstance(entry, Wildcard) else entry)
        route = cls(subject, lambda _: shape, options.values)
        match [entry for entry in pinned.entries if isinstance(entry, Wildcard)]:
            case [Wildcard(Fixed(text))] if type(_plan_of(route.usual).domains[0].scale) is Strings:
                low, high = (Fixed(end, quoted=True) for end in ("09" if text.isdigit() else "az"))
                spelling = Spelling(texts(Characters()).within(Wildcard(low, high)), "")
                route.usual = Feed(subject, shape, len(text), spelling=spelling)
        return route

    @classmethod
    def of_one_text(cls, subject: Subject) -> "StatedRoute":
        return cls(subject, lambda _: Shape.of([ANY_TEXT]), None)

    def _of(self, size: int) -> Feed:
        def ranged(entry: Entry) -> Entry:
            if self._values and isinstance(entry, Wildcard) and not entry.low:
                return replace(self._values, holes=entry.holes)
            return entry

        shape = self._subject.sketch(self._shape_of(size)).shape.mapped(ranged)
        return Feed(self._subject, shape, shape.wildcards)

    @cached_property
    def usual(self) -> Feed:
        return self._of(USUAL_SIZE)

    @cached_property
    def small(self) -> list[Feed]:
        return list(map(self._of, range(1, USUAL_SIZE + 1))) if self.is_sized else [self.usual]

    def at(self, size: int) -> Feed | None:
        feed = self._of(max(size - self.usual.size + USUAL_SIZE, 1))
        return feed if feed.size == size else None

    def large(self) -> Iterator[Feed]:
        return map(self._of, _SAMPLED_SIZES if self.is_sized and self._subject.is_call else ())

    def lists(self) -> list[Route]:
        return [self]

    def miscounts(self, others: int | None) -> bool:
        return False

    def other_endings(self) -> Iterator[Feed]:
        return iter(())

    @property
    def is_sized(self) -> bool:
        return self._of(2).size != self._of(USUAL_SIZE).size
