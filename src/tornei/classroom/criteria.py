"""One part of the answer as a program gives it, by value or in words, and what is wrong with it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from statistics import mean
from textwrap import dedent
from typing import NamedTuple

from tornei.classroom.bench import Bench
from tornei.classroom.exercises import Way
from tornei.classroom.rows import READ_IT, Unclear
from tornei.infer.answers import GOOD_FIT, Answer, Same, shows
from tornei.infer.dependence import Dependence, Example, Lens, Provenance
from tornei.infer.transcripts import Token, Transcript
from tornei.infer.wordings import is_stated, learn_wording, lines_of
from tornei.inputs.plan import Case, Data
from tornei.proof.selection import Selection
from tornei.proof.specification import quoted
from tornei.subjects.subject import Outcome

_STACK_OVERFLOW = 202


@dataclass
class Sample:
    """One run of the pupil's program, with what the model gave for the same data."""

    bench: Bench
    case: Case
    run: Outcome
    answer: list[Data]
    has_text: bool = False  # The answer is a text.
    results: Selection | None = None

    @property
    def data(self) -> Case:
        return self.case[-self.bench.size :]

    @property
    def is_long(self) -> bool:
        """Whether the run spent all its steps, or all its stack."""
        return self.run.endless or self.run.error_code == _STACK_OVERFLOW

    @cached_property
    def is_outside(self) -> bool:
        """Whether the run can say nothing, through no fault of the program."""
        is_misread = self.run.has_ended and self.bench.misleads(self.case, self.run)
        return is_misread or self.bench.model_overflows(self.case)

    @cached_property
    def overflows(self) -> bool:
        return not self.is_long and self.bench.runner.overflows(self.case, copies=False)

    @cached_property
    def transcript(self) -> Transcript:
        transcript = self.bench.transcript(self.case, self.run, has_text=self.has_text)
        return (
            transcript.with_chosen(self.results.indexes(self.run)) if self.results else transcript
        )

    def quote(self, token: Token) -> str:
        """Say which value this is, in the program's own words if it has any."""
        if any(map(str.isalpha, phrase := self.transcript.phrase(token))):
            return f'"{phrase}"'
        lines = self.run.lines if token.result is not None else ()
        return f"what line {lines[token.result or 0]} writes" if lines else "what it gives"

    def example(self, way: Way | None = None) -> Example:
        due = way.due(self.data, self.answer) if way else ()
        return Example(self.data, self.transcript, due, self.bench.owners)


class Objection(NamedTuple):
    """What is wrong with one run. With a `doubt` it may not count."""

    printed: Sequence[Token | str]
    due: Sequence[Data]
    doubt: str = ""
    remedy: str = "--results"  # The option that would settle the doubt.

    def doubted(self, doubt: str, remedy: str = "--results") -> "Objection":
        return self._replace(doubt=doubt, remedy=remedy)


class ByValue:
    """A part that is written as values, or as positions or names that stand for them."""

    def __init__(
        self,
        way: Way,
        answer: Answer,
        usual: Dependence,
        samples: list[Sample],
        same: Same,
        means: dict[str, str],
    ) -> None:
        self.way, self.answer, self.fit, self._usual = way, answer, answer.fit, usual
        self.does = f"{way.name} {answer.lens.phrase}".strip()
        right = [sample for sample in samples if answer.holds(sample.example(way), same)]
        self._sentences = {line for sample in right for line in sample.transcript.sentences}
        self._fields = {name for sample in right for name in sample.transcript.fields}
        self._takes_ties = any(len({*sample.data}) < len(sample.data) for sample in right)
        untied = (sample for sample in samples if len({*sample.data}) == len(sample.data))
        self._untied = {line for sample in untied for line in sample.transcript.sentences}
        self._selects = all({*sample.example(way).due} <= {*sample.data} for sample in samples)
        self._means, self._idioms = means, {} if self._selects else self._idioms_in(samples)
        if plain := [s for s in samples if self._idioms.keys().isdisjoint(s.transcript.sentences)]:
            self.fit = max(self.fit, len(right) / len(plain) * bool(self._idioms))
        self._separators = _separators(usual, samples[0].bench.feed.subject.is_python)
        self._shown = min(filter(self.tokens, right + samples), key=self._is_constant, default=None)

    def _is_constant(self, sample: Sample) -> bool:
        return self.tokens(sample)[0].result is None

    def _idioms_in(self, samples: list[Sample]) -> dict[str, Data]:
        """Find each sentence that always takes the place of one value, as "none" does of 0."""
        dues = defaultdict(list)
        for sample in samples:
            due, transcript = sample.example(self.way).due, sample.transcript
            is_silent = all(
                token.result is not None and token.site not in self.answer.sites
                for token in transcript.tokens
                if type(token.value) is not str
            )
            for line in {*transcript.sentences} - self._sentences - {""}:
                dues[line].append(due[0] if is_silent and len(due) == 1 else None)
        steady = (line for line in sorted(dues) if len({*dues[line]}) == 1 < len(dues[line]))
        return {line: dues[line][0] for line in steady if dues[line][0] is not None}

    def tokens(self, sample: Sample) -> list[Token]:
        return self.answer.tokens(sample.example(self.way))

    def __str__(self) -> str:
        shown = self._shown
        return f"{self.does} is {shown.quote(self.tokens(shown)[0])}" if shown else ""

    def objection(self, sample: Sample, same: Same) -> Objection | None:
        """Mark one run, which may be symbolic."""
        answer, example = self.answer, sample.example(self.way)
        tokens = answer.tokens(example)
        if answer.are_right(tokens, example, same):
            return self._run_together(sample, tokens, example.due)
        if answer.lens is Lens.CHARACTER and tokens and len(example.due) == 1:
            text = "".join(" " * bool(token.gap) + token.text for token in tokens)
            tokens = [tokens[0]._replace(value=text.lstrip())]
        objection = Objection(tokens, answer.lens.spell(example, same))
        is_silent = answer.sites.isdisjoint(token.site for token in example.transcript.tokens)
        is_silent &= not (answer.place.stream == "everything" and objection.printed)
        if is_silent and self.fit >= GOOD_FIT and example.due:
            return self._in_other_words(example, objection, same)
        if example.due and not sample.results and self._is_elsewhere(example, same):
            return objection.doubted("its answer is not always in the same place")
        if _is_near(objection):
            return objection.doubted("it is right to only three or four digits", READ_IT)
        return objection

    def _run_together(
        self, sample: Sample, tokens: list[Token], due: Sequence[Data]
    ) -> Objection | None:
        """Object to right values if what touches one of them makes another number of it."""
        transcript = sample.transcript
        if self.answer.lens is Lens.CHARACTER:
            starts = {token.start for token in tokens}
            tokens = [token for token in transcript.tokens if token.start in starts]
        for token in tokens:
            is_a_number = type(token.value) in (int, float) or not sample.bench.is_text
            if is_a_number and (text := transcript.reading(token, self._separators)):
                doubt = f"its answer runs into what is beside it, and reads as {text}"
                is_layout = self.answer.is_list or text.count(".") > token.text.count(".")
                is_habit = all(
                    any(usual.transcript.reading(own, ()) for own in usual.transcript.values)
                    for usual in self._usual.examples
                )
                return Objection([text], due, doubt * (is_layout or is_habit), READ_IT)
        return None

    def _in_other_words(
        self, example: Example, objection: Objection, same: Same
    ) -> Objection | None:
        """Programs often word a special case differently, with a value or without one."""
        data, due, transcript = example.data, example.due, example.transcript
        said = [token for token in transcript.values if token.field not in self._fields]
        lines = lines_of(transcript, self._sentences)
        remarks = [f'"{line}"' for line in lines if line and line not in self._sentences]
        are_equal = all(same(value, due[0]) for value in data)
        is_a_draw = are_equal and self._selects and len(data) > 1
        is_in_order = self.answer.is_list and len(due) == len(data) and all(map(same, due, data))
        ours = _without_repeats([token.value for token in said], same)
        theirs = _without_repeats(due, same)
        if len(ours) == len(theirs) and all(map(same, ours, theirs)):
            return None
        if (is_in_order and (remarks or not data[1:])) or (is_a_draw and remarks):
            return None  # "Already sorted", or "they are all equal".
        for line in transcript.sentences if len(due) == 1 else ():
            if is_stated(line, due[0], self._means):
                return None
            if self._idioms.get(line) == due[0] and all(token.value in data for token in said):
                doubt = f'"{line}" may be its way to say {due[0]}'
                return Objection([f'"{line}"'], due, doubt, _means(line, due[0]))
        objection = objection._replace(printed=said or remarks)
        has_ties = any(same(a, b) for at, a in enumerate(data[:50]) for b in data[:at])
        has_ties &= not self._untied.issuperset(transcript.sentences)  # Else they are no cause.
        if not are_equal and self._is_elsewhere(example, same):
            remedy = "--distinct" if has_ties else "--results"
            return objection.doubted("it words its answer differently on some inputs", remedy)
        if said or not remarks or (has_ties and self._takes_ties):
            return objection
        if has_ties:
            return objection.doubted("it gives no value when some tie, but says so", "--distinct")
        return objection.doubted(
            "it remarks on some values, and may mean to refuse them", "--values"
        )

    def _is_elsewhere(self, example: Example, same: Same) -> bool:
        """Tell whether what it works out has the due values, perhaps with others between them."""
        answer, usual = self.answer, self._usual
        tokens = [
            token
            for token in usual.worked_out(example.transcript)
            if answer.is_list or token.field not in usual.series or token.site in answer.sites
        ]
        # Unless the order is the exercise, as it is not for two roots, backwards will do.
        is_ordering = len(example.due) == len(example.data)
        return len(answer.tokens(example)) <= len(example.due) and any(
            all(
                any(shows(token, answer.lens.see(token, example), due, same) for token in rest)
                for due in example.due
            )
            for rest in [iter(tokens), reversed(tokens)][: 1 if is_ordering else 2]
        )


def _separators(usual: Dependence, is_script: bool) -> set[str]:
    """Give what a program puts between two values. With widths, that is often nothing."""
    separators = set()
    for example in usual.examples:
        for before, after in example.transcript.neighbours():
            touches = before.start + len(before.text) == after.start
            kinds = (usual.kind(own) for own in (before, after) if own.field not in usual.series)
            if not (touches and Provenance.CONSTANT in kinds):  # That may be meant as a digit.
                separators |= {after.separator, after.separator.strip(" " * is_script)}
    return separators


def _is_near(objection: Objection) -> bool:
    """Tell whether a real is off by no more than 3.14 is from pi."""
    match objection:
        case Objection([Token(float(printed))], [float(due)]):
            return abs(printed - due) < abs(due) / 1000
    return False


def _without_repeats(values: Sequence[Data], same: Same) -> list[Data]:
    return [value for at, value in enumerate(values) if not at or not same(value, values[at - 1])]


class ByWording:
    """A part that is given in words. The way gives several answers if each would be right."""

    def __init__(self, way: Way, samples: list[Sample], name: str, means: dict[str, str]) -> None:
        """`name` is that of the exercise, and so may be among the words for True."""
        self.way, self.does = way, f"{way.name} in words"
        dues = [(sample.transcript, sample.example(way).due) for sample in samples]
        known = [(transcript, due[0]) for transcript, due in dues if len(due) == 1]
        if len({due for _, due in known}) < 2:
            raise Unclear("the same answer is always due", "a --values or a table with others too")
        self.wording = learn_wording(known, means)
        names = {due: name if due is True else "" if due is False else str(due) for _, due in known}
        inputs = {tuple(sample.data) for sample in samples}
        self._doubts = dict(self.wording.doubts(names, 2 < len(names) == len(inputs)))
        self.fit = mean(self.wording.meanings(transcript) == {due} for transcript, due in known)

    def tokens(self, sample: Sample) -> list[Token]:
        return []

    def __str__(self) -> str:
        return str(self.wording)

    def objection(self, sample: Sample, same: Same) -> Objection | None:
        due, wording = sample.example(self.way).due, self.wording
        meanings = wording.meanings(sample.transcript)
        sentences = wording.sentences(sample.transcript)
        own = [f'"{line}"' for line, meaning in wording.main.items() if meaning in due]
        # A sentence that every run has means nothing, but it is what the pupil sees.
        said = sentences or [*filter(None, sample.transcript.sentences)][-1:]
        objection = Objection([f'"{line}"' for line in said], own[:1] or due[:1])
        if not due or (meanings and meanings <= {*due}):
            line = next((line for line in sentences if due and line in self._doubts), None)
            if line is None:
                return None
            learnt = {**wording.minor, **wording.main}
            as_learnt = " ".join(_means(doubted, learnt[doubted]) for doubted in self._doubts)
            others = [str(other) for other in wording.main.values() if other not in due]
            likeliest = get_close_matches(line, others, n=2, cutoff=0)
            options = " or ".join([as_learnt, *(_means(line, other) for other in likeliest)])
            return objection.doubted(self._doubts[line], options)
        if sentences and not meanings and len(due) > 1:
            in_doubt = objection.doubted("it has other words when values tie", "--distinct")
            return in_doubt if len(due) < len(sample.data) else None
        if not sentences and len(wording.main) == 1 and not own:  # Silence may be its no.
            return objection.doubted(f"it has no words that are only for {due[0]}", READ_IT)
        return objection


def _means(line: str, answer: Data) -> str:
    return f"--means {quoted(f'{line}={answer}')}"


class ByDrawing:
    """A figure of signs, such as a triangle of stars. Its lines are due as they are."""

    does, fit = "the drawing", 1.0

    def __init__(self, way: Way, samples: list[Sample]) -> None:
        self.way = way
        self._signs = {sign for sample in samples for sign in "".join(sample.answer)}
        if not any(self._lines(sample.transcript.template) for sample in samples):
            raise Unclear(f"it draws nothing with {self._spelled_signs}", READ_IT)

    @property
    def _spelled_signs(self) -> str:
        return " ".join(sorted(self._signs - {" ", "\n"}))

    def _lines(self, text: str) -> list[str]:
        own = (line for line in text.split("\n") if {*line} <= {" ", *self._signs})
        return [f'"{line.rstrip()}"' for line in dedent("\n".join(own)).split("\n") if line]

    def tokens(self, sample: Sample) -> list[Token]:
        return []

    def __str__(self) -> str:
        return f"the answer is its lines of {self._spelled_signs}"

    def objection(self, sample: Sample, same: Same) -> Objection | None:
        drawn = self._lines(sample.transcript.template)
        due = self._lines("\n".join(sample.answer))
        return None if drawn == due else Objection(drawn, due)


Criterion = ByValue | ByWording | ByDrawing
