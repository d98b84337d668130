"""How one program's runs are marked: where its answer is, and what else must agree with it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from operator import attrgetter
from typing import cast

from tornei.classroom.by_remarks import ByRemarks
from tornei.classroom.by_text import ByDrawing, ByLine, ByWording
from tornei.classroom.by_value import ROUGHLY, ByValue
from tornei.classroom.counting import count_sites
from tornei.classroom.doubts import CHOOSE, Doubt, Lapse
from tornei.classroom.exercises import Exercise, Part, Way
from tornei.classroom.model_answers import Due, remarks_in, steady_lines
from tornei.classroom.options import Options
from tornei.classroom.rows import Unclear
from tornei.classroom.samples import Criterion, Objection, Sample
from tornei.infer.answers import GOOD_FIT, Same, locate
from tornei.infer.dependence import POINTERS, Dependence, Lens
from tornei.infer.rivals import Located, Rival, rivals_of
from tornei.infer.transcripts import Field, Token
from tornei.infer.wordings import complains
from tornei.inputs.plan import Case, Data
from tornei.proof.equality import Equality
from tornei.proof.selection import Selection

IN_ANOTHER_ORDER = Doubt("it gives the answers in another order than the model", Lapse.ANSWER_ORDER)
_NAMED_IN_WORDS = (3, 4)  # Of two values, "the first is less" says as much as "the second is more".
_MOST_NUMBERS_IN_WORDS = 5
_TOLERANCE = 1e-6  # A Single has no more digits.


class Rubric:
    def __init__(
        self, exercise: Exercise, usual: list[Sample], others: list[Sample], options: Options
    ) -> None:
        """The `usual` samples are of one size, and have nothing special in them."""
        self.usual, self.samples, self.is_goal = usual, usual + others, exercise.is_goal
        self.exercise, self.options = exercise, options
        self.name, self.is_table = exercise.name.rpartition(":")[2], bool(exercise.cases)
        self.is_call = any(sample.bench.feed.subject.is_call for sample in usual)
        self.criteria: list[Criterion] = []
        self.valued: list[ByValue] = []
        self.rivals: list[Rival] = []
        self._gives_values = not all(sample.run.in_place for sample in self.samples)
        self.texts: tuple[str, ...] = ()  # Those that are due.
        self._decimals = 0
        if usual:
            self._learn(exercise)

    def _learn(self, exercise: Exercise) -> None:
        parts = exercise.parts([(sample.data, sample.answer) for sample in self.samples])
        samples, ways = self.samples, [part.ways[0] for part in parts if not part.is_wording]
        dues = [due for way in ways for run in samples for due in way.due(run.data, run.answer)]
        self.texts = tuple({due: None for due in dues if type(due) is str})
        self._decimals = _decimals_of(dues, exercise.roundings)
        for sample in samples:
            self.prepared(sample)
        self.same = self.same_under(Equality())
        self.dependence = Dependence([sample.example() for sample in self.usual])
        self.criteria = [self._criterion(part, is_alone=len(parts) == 1) for part in parts]
        if any(run.answer.remarks for run in samples):
            self.criteria.append(ByRemarks(self.steady, samples, bool(self.options.means)))
        if not self.criteria:
            raise Unclear("the model gives no answer that depends on the data", "mend the model")
        # To "find the second largest" a program need not write the largest.
        if self.name == "top-two" and self.criteria[0].fit < GOOD_FIT <= self.criteria[1].fit:
            del self.criteria[: len(self.worked_out(self.usual[0])) == 1]
        self.valued = [criterion for criterion in self.criteria if isinstance(criterion, ByValue)]
        located = [
            Located(criterion.answer, [sample.example(criterion.way) for sample in self.usual])
            for criterion in self.valued
        ]
        if located and not self.options.results and self.fit >= GOOD_FIT:
            self.rivals = rivals_of(located, self.dependence, self.same, self._stuck_fields())

    def _stuck_fields(self) -> set[Field]:
        """Find those that always write 0 or 1, or always the size although they are no count."""
        texts, surplus = defaultdict(set), defaultdict(set)
        for sample in self.samples:
            for token in (token for token in sample.transcript.values if type(token.value) is int):
                texts[token.field].add(token.text)
                surplus[token.field].add(cast(int, token.value) - len(sample.data))
        counts = count_sites(self.usual[0].bench.feed.subject)
        sizes = {at for at in surplus if surplus[at] in ({-1}, {0}, {1}) and at[0] not in counts}
        return sizes | {at for at in texts if texts[at] in ({"0"}, {"1"})}

    def prepared(self, sample: Sample) -> Sample:
        sample.texts, sample.results = self.texts, self.options.results
        if sample.run.in_place and self._gives_values:  # Then its None is one of those.
            sample.run = replace(sample.run, results=[None], in_place=False)
        return sample

    @property
    def fit(self) -> float:
        return min((criterion.fit for criterion in self.criteria), default=0.0)

    @cached_property
    def fits(self) -> bool:
        """Whether the answer was found, so that a run without it is wrong and not misread."""
        may_be_excused = bool(self.options.accept and self.usual)
        return self.fit >= GOOD_FIT or (may_be_excused and all(map(self.accepts, self.usual)))

    def same_under(self, equality: Equality) -> Same:
        """Reals may differ by rounding, and the case of letters is no part of any goal."""
        tolerance = ROUGHLY if Lapse.ROUGH_REALS in self.options.accept else _TOLERANCE

        def same(a: Data, b: Data) -> bool:
            kinds = {type(a), type(b)}
            if kinds == {str} and self.is_goal:
                return bool(a.lower() == b.lower())
            if kinds not in ({float}, {int, float}) or max(abs(a), abs(b)) > 1e300:
                return equality.same(a, b)
            # A mean of five has one decimal. A mean of three then shows that it was not rounded.
            is_rounded = type(a) is float and self._decimals > 0 and round(b, self._decimals) == b
            slack = max(0.500001 * 10.0**-self._decimals * is_rounded, tolerance * abs(b), 1e-9)
            return bool(abs(a - b) <= (min(slack, 0.5) if int in kinds else slack))

        return same

    def tokens(self, sample: Sample) -> list[Token]:
        """Give those that are taken as the answer."""
        return [token for criterion in self.criteria for token in criterion.tokens(sample)]

    def worked_out(self, sample: Sample) -> list[Token]:
        tokens = self.dependence.worked_out(sample.transcript)
        return [token for token in tokens if token.result is not None]

    def _criterion(self, part: Part, is_alone: bool) -> Criterion:
        if part.is_drawing:
            return ByDrawing(part.ways[0], self.samples)
        way, samples = part.ways[0], self.samples
        dues = {due for sample in samples for due in way.due(sample.data, sample.answer)}
        written = self._as_written(part, {*map(type, dues)} if is_alone else set())
        if part.is_wording:
            worded = ByWording(way, samples, self.name, self.options.means)
            is_quoted = written.fit == 1 or (written.fit > GOOD_FIT and str in map(type, dues))
            return written if is_quoted and written.fit > worded.fit else worded
        if written.fit >= GOOD_FIT or part.is_list or any(map(self.worked_out, self.usual)):
            return written
        if self.is_goal and is_alone and len(self.usual[0].data) in _NAMED_IN_WORDS:
            worded = ByWording(
                Way(way.name, partial(_holders, way)), samples, "", self.options.means
            )
        elif not self.is_goal and 1 < len(dues) <= _MOST_NUMBERS_IN_WORDS:
            worded = ByWording(way, samples, "", self.options.means)
        else:
            return written
        return worded if worded.fit >= GOOD_FIT else written

    def _as_written(self, part: Part, kinds: set[type]) -> ByValue | ByLine:
        """`kinds` has the types of an answer that has no other part."""
        by_value = max((self._by_value(part, way) for way in part.ways), key=attrgetter("fit"))
        is_placed = self.is_goal or part.is_list or self.options.results or by_value.fit == 1
        if is_placed or kinds.isdisjoint({str, float}):
            return by_value
        by_line = ByLine(part.ways[0], self.samples, self.same)
        return by_line if by_line.fit > max(by_value.fit, GOOD_FIT) else by_value

    def _by_value(self, part: Part, way: Way) -> ByValue:
        examples = [sample.example(way) for sample in self.samples]
        lenses, dues = [Lens.VALUE], {due for example in examples for due in example.due}
        kinds = set(map(type, dues))
        if self.is_goal and not part.is_list:
            lenses += POINTERS
        elif kinds == {str} or (kinds == {int} and (not part.is_list or dues <= {*range(10)})):
            lenses.append(Lens.CHARACTER)
        answer = locate(examples, self.dependence, self.same, lenses, is_list=part.is_list)
        return ByValue(way, answer, self.dependence, self.samples, self.same, self.options.means)

    def objections(self, sample: Sample, same: Same) -> list[Objection]:
        """Give those to the answer or, if there are none, those to what stands around it."""
        for objections in (self._to_the_answer(sample, same), self._to_the_rest(sample, same)):
            if standing := [own for own in objections if not self.options.accepts(own.doubt)]:
                return standing
        return []

    def _to_the_answer(self, sample: Sample, same: Same) -> Iterator[Objection]:
        for criterion in self.criteria:
            if objection := criterion.objection(sample, same):
                lapse = criterion in self.valued and self._lapse(objection, sample, same)
                yield objection._replace(doubt=lapse or objection.doubt)

    def _lapse(self, objection: Objection, sample: Sample, same: Same) -> Doubt | None:
        """Tell whether values that are not in their places are right as a whole."""
        if self.valued[1:] and self._leaves_out_zeros(sample, same):
            return Doubt("it leaves out a 0", Lapse.NO_ZEROS)
        is_reordered = self._is_in_another_order(sample, same, bool(objection.doubt))
        return IN_ANOTHER_ORDER if is_reordered else None

    def _to_the_rest(self, sample: Sample, same: Same) -> Iterator[Objection]:
        def to_the_whole(reason: str, lapse: Lapse) -> Objection:
            return Objection(self.tokens(sample), self.due(sample), Doubt(reason, lapse))

        if self._ignores_a_break(sample):
            yield to_the_whole("it does not group its values as the model does", Lapse.GROUPING)
        if self._decimals and any(_is_coarse(part, sample, same) for part in self.valued):
            yield to_the_whole("it shows fewer decimals than are due", Lapse.FEW_DECIMALS)
        if complaint := self._complaint(sample):
            yield to_the_whole(f'beside its right answer it says "{complaint}"', Lapse.OTHER_WORDS)
        for token, other in self.namesakes(sample):
            if not same(other.value, token.value):
                doubt = Doubt("it gives two answers in the same words", Lapse.LABELS)
                yield Objection([other, token], self.due(sample), doubt)
        if len(sample.case) == len(sample.data):  # Else it has been through an earlier round.
            yield from filter(None, (self._to_rival(own, sample, same) for own in self.rivals))

    def _complaint(self, sample: Sample) -> str | None:
        """Find words such as "invalid" that it writes only at times, and the model does not."""
        lines = (line for line in remarks_in(sample.transcript, self.steady) if complains(line))
        line = next(lines, None)
        return line if line and self.tokens(sample) and not sample.answer.remarks else None

    def _to_rival(self, rival: Rival, sample: Sample, same: Same) -> Objection | None:
        example = sample.example(self.valued[rival.part].way)
        if rival.holds(example, same):
            return None
        objection = Objection(tokens := rival.tokens(example), rival.lens.spell(example, same))
        if not tokens:
            return objection.doubted("it does not always say whose its answer is", CHOOSE)
        doubt = f"its answer is right, but {sample.quote(tokens[0])} may be a wrong one"
        return objection if rival.is_certain else objection.doubted(doubt, CHOOSE)

    def due(self, sample: Sample) -> list[Data]:
        return [due for part in self.criteria for due in part.way.due(sample.data, sample.answer)]

    def namesakes(self, sample: Sample) -> Iterator[tuple[Token, Token]]:
        """Pair each single answer with what another statement writes in the very same words."""
        if sample.results or self.list_lengths or not self.valued:
            return
        taken = {token.order: token for token in self.tokens(sample)}
        if len(taken) != len(self.valued):
            return
        lines = sample.transcript.sentences
        others = (other for other in self.worked_out(sample) if other.order not in taken)
        for token, other in product(taken.values(), others):
            is_alike = (token.heading, lines[token.row]) == (other.heading, lines[other.row])
            is_apart = token.site != other.site and token.row != other.row
            has_words = any(map(str.isalpha, lines[token.row]))
            if is_alike and is_apart and has_words and other.field not in self.dependence.series:
                yield token, other

    def _ignores_a_break(self, sample: Sample) -> bool:
        """Tell whether one list of its own runs across two of the model's."""
        if not (self.list_lengths and (breaks := sample.answer.breaks)):
            return False
        tokens = self.tokens(sample)
        pairs = (tokens[at - 1 : at + 1] for at in breaks)
        return len(tokens) == len(sample.answer) and any(
            a.row == b.row and (a.field == b.field or not b.gap.strip(" ,")) for a, b in pairs
        )

    def _is_in_another_order(self, sample: Sample, same: Same, may_reverse: bool) -> bool:
        """Tell whether it begins with a later group, or gives a list of roots backwards."""
        if not self.list_lengths or not (may_reverse or sample.answer.breaks):
            return False
        shown, due = [token.value for token in self.worked_out(sample)], sample.answer
        orders = [due[at:] + due[:at] for at in due.breaks] + [due[::-1]] * may_reverse
        return len(shown) == len(due) and any(all(map(same, shown, order)) for order in orders)

    def _leaves_out_zeros(self, sample: Sample, same: Same) -> bool:
        """Tell whether it gives all of the answer but some zeros, as "5 min 3 s" does."""
        due = [value for value in sample.answer if not same(value, 0)]

        def has_the_rest(tokens: list[Token]) -> bool:
            ours = [token.value for token in tokens if not same(token.value, 0)]
            is_short = len(tokens) < len(sample.answer)
            return is_short and len(ours) == len(due) and all(map(same, ours, due))

        loops = {("site", site) for site, _ in self.dependence.series}
        listed = (sample.transcript.streams.get(loop, []) for loop in loops)
        return not self.is_goal and any(map(has_the_rest, (self.worked_out(sample), *listed)))

    def accepts(self, sample: Sample) -> bool:
        return sample.run.has_ended and not self.objections(self.prepared(sample), self.same)

    def could_accept(self, samples: list[Sample], results: Selection | None = None) -> bool:
        """Tell whether all these would be right, by a rubric that is learnt from them."""
        copies, count = [replace(sample) for sample in samples], len(self.usual)
        options = replace(self.options, results=results or self.options.results)
        try:
            rubric = Rubric(self.exercise, copies[:count], copies[count:], options)
        except Unclear:
            return False
        return all(map(rubric.accepts, copies))

    def in_written_order(self, criteria: Sequence[Criterion]) -> list[Criterion]:
        def orders(sample: Sample) -> list[int]:
            found = (criterion.tokens(sample) for criterion in criteria)
            return [tokens[-1].order if tokens else -1 for tokens in found]

        telling = max(map(orders, self.usual), key=lambda found: len({*found}))
        return sorted(criteria, key=lambda criterion: telling[criteria.index(criterion)])

    @cached_property
    def steady(self) -> set[str]:
        """The wordings that do not depend on the data."""
        return steady_lines(sample.transcript for sample in self.usual) if self.usual else set()

    @cached_property
    def list_lengths(self) -> set[int]:
        """How many values it writes in the place of a list, on the samples of the usual size."""
        lists = [criterion for criterion in self.valued if criterion.answer.is_list]
        alike = [sample for sample in self.samples if lists and sample.bench is self.usual[0].bench]
        return {len(criterion.tokens(sample)) for criterion in lists for sample in alike}


def _is_coarse(part: ByValue, sample: Sample, same: Same) -> bool:
    """Tell whether a real that is right to the digits shown is still not the due one."""
    pairs = zip(part.tokens(sample), sample.example(part.way).due, strict=False)
    reals = ((token.text, due) for token, due in pairs if type(token.value) is type(due) is float)
    return any(not same(float(text.replace(",", "")), due) for text, due in reals if text)


def _holders(way: Way, data: Case, answer: Due) -> list[Data]:
    """Name each value that is the one due."""
    due = way.due(data, answer)
    return [f"value {at}" for at, value in enumerate(data, 1) if due and value == due[0]]


def _decimals_of(dues: list[Data], roundings: Sequence[int]) -> int:
    """Give the number of decimals to which a model may have rounded its reals, or else 0."""
    reals = [due for due in dues if type(due) is float and abs(due) < 1e9]
    fitting = (n for n in (0, *roundings) if all(round(real, n) == real for real in reals))
    return next(fitting, 0)
