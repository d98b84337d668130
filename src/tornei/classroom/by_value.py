"""A part of the answer that a program writes as values, and what is wrong with it on a run."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import dropwhile

from tornei.classroom.doubts import CHOOSE, NARROW, READ_IT, Doubt, Lapse, means_option
from tornei.classroom.exercises import Way
from tornei.classroom.samples import Criterion, Objection, Sample
from tornei.infer.answers import GOOD_FIT, Answer, Same, shows
from tornei.infer.dependence import Dependence, Example, Lens, Provenance
from tornei.infer.transcripts import Token
from tornei.infer.wordings import is_stated, lines_of
from tornei.inputs.plan import Data

ROUGHLY = 1e-3  # The share of pi by which 3.14 may miss it.


class ByValue(Criterion):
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
        self._stand_in = self._stand_in_of(samples)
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

    def _stand_in_of(self, samples: list[Sample]) -> str | None:
        """Find the number that it writes just when none is due, as -1 may be for a position."""
        written = defaultdict(set)
        for sample in samples:
            written[bool(sample.example(self.way).due)].add(_lone_integer(self.tokens(sample)))
        is_steady = len(written[False]) == 1 and written[False].isdisjoint(written[True])
        return written[False].pop() if is_steady and not self.answer.is_list else None

    def tokens(self, sample: Sample) -> list[Token]:
        return self.answer.tokens(sample.example(self.way))

    def __str__(self) -> str:
        shown = self._shown
        return f"{self.does} is {shown.quote(self.tokens(shown)[0])}" if shown else ""

    def objection(self, sample: Sample, same: Same) -> Objection | None:
        answer, example = self.answer, sample.example(self.way)
        tokens = [own for own in answer.tokens(example) if example.due or not _is_empty(own)]
        if answer.are_right(tokens, example, same):
            if answer.lens is Lens.CHARACTER and not "".join(map(str, example.due)).isdecimal():
                return _broken_up(tokens, example)
            return self._run_together(sample, tokens, example.due)
        if answer.lens is Lens.CHARACTER and tokens and len(example.due) == 1:
            text = "".join(" " * bool(token.gap) + token.text for token in tokens)
            tokens = [tokens[0]._replace(value=text.lstrip())]
        objection = Objection(tokens, answer.lens.spell(example, same))
        is_silent = answer.sites.isdisjoint(token.site for token in example.transcript.tokens)
        is_silent &= not (answer.place.stream == "everything" and objection.printed)
        if is_silent and self.fit >= GOOD_FIT and example.due:
            return self._in_other_words(example, objection, same)
        if not example.due and (text := _lone_integer(tokens)) and text == self._stand_in:
            doubt = f"{text} may be its way to say that there is none"
            is_meant = is_stated(text, None, self._means)
            return None if is_meant else objection.doubted(doubt, means_option(text, None))
        if example.due and not sample.results and self._is_elsewhere(example, same):
            return objection.doubted("its answer is not always in the same place", CHOOSE)
        if _is_near(objection):
            return objection.doubted("it is right to only three or four digits", Lapse.ROUGH_REALS)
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
                reason = f"its answer runs into what is beside it, and reads as {text}"
                is_layout = self.answer.is_list or text.count(".") > token.text.count(".")
                is_habit = all(
                    any(usual.transcript.reading(own, ()) for own in usual.transcript.values)
                    for usual in self._usual.examples
                )
                doubt = Doubt(reason, Lapse.SPACING) if is_layout or is_habit else None
                return Objection([text], due, doubt)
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
        is_in_order = len(due) == len(data) and all(map(same, due, data))
        is_in_order &= self.answer.is_list and self.answer.is_ordering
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
                doubt = Doubt(
                    f'"{line}" may be its way to say {due[0]}', means_option(line, due[0])
                )
                return Objection([f'"{line}"'], due, doubt)
        objection = objection._replace(printed=said or remarks)
        has_ties = any(same(a, b) for at, a in enumerate(data[:50]) for b in data[:at])
        has_ties &= not self._untied.issuperset(transcript.sentences)  # Else they are no cause.
        if not are_equal and self._is_elsewhere(example, same):
            remedy = "--distinct" if has_ties else CHOOSE
            return objection.doubted("it words its answer differently on some inputs", remedy)
        if said or not remarks or (has_ties and self._takes_ties):
            return objection
        if has_ties:
            return objection.doubted("it gives no value when some tie, but says so", "--distinct")
        return objection.doubted("it remarks on some values, and may mean to refuse them", NARROW)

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


def _broken_up(letters: list[Token], example: Example) -> Objection | None:
    """Object to a text that other letters run into, or that has uneven gaps between its own."""
    characters = example.transcript.by_character.tokens
    whole = characters[letters[0].order : letters[-1].order + 1] if letters else []
    # A first blank of the text cannot be told from one that stands before it.
    gaps = {own.gap for own in [*dropwhile(lambda own: own.text == " ", letters)][1:]}
    is_mixed = gaps == {""} and any(own.text.isalnum() for own in {*whole} - {*letters})
    if not is_mixed and len(gaps) < 2:
        return None
    text = "".join(own.gap + own.text for own in whole).removeprefix(whole[0].gap)
    if is_mixed:
        word = re.search(rf"\w*{re.escape(text)}\w*", example.transcript.output)
        text = word[0] if word else text
    doubt = Doubt("it writes something within its answer", READ_IT if is_mixed else Lapse.SPACING)
    return Objection([text], example.due, doubt)


def _is_empty(token: Token) -> bool:
    return type(token.value) is str and not token.value


def _lone_integer(tokens: list[Token]) -> str:
    return str(tokens[0].value) if len(tokens) == 1 and type(tokens[0].value) is int else ""


def _is_near(objection: Objection) -> bool:
    match objection:
        case Objection([Token(float(printed))], [float(due)]):
            return abs(printed - due) < ROUGHLY * abs(due)
    return False


def _without_repeats(values: Sequence[Data], same: Same) -> list[Data]:
    return [value for at, value in enumerate(values) if not at or not same(value, values[at - 1])]
