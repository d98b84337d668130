"""One route through one program, held to the exercise: its rubric is learnt, and then verified."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from itertools import chain, filterfalse

from tornei.classroom import describing, ranges
from tornei.classroom.bench import Bench
from tornei.classroom.by_text import ByWording
from tornei.classroom.doubts import AS_IT_IS, CHOOSE, NARROW, READ_IT, TYPE_IT, Doubt
from tornei.classroom.marking import BELOW_ONE, REFUSES, Fault, Marker
from tornei.classroom.proving import Marking, in_order_on
from tornei.classroom.reservations import against_a_fault, against_a_pass
from tornei.classroom.rows import UNCLEAR, Row, Unclear
from tornei.classroom.rubric import Rubric
from tornei.classroom.samples import Sample
from tornei.classroom.sizes import Sizes
from tornei.infer.feeds import Role
from tornei.inputs.domains import Domain, clipped, combinations, has_ties
from tornei.inputs.plan import Case
from tornei.proof.budget import Budget
from tornei.proof.specification import Specification
from tornei.proof.verdict import DIFFERS, TESTED, NoVerdict, Verdict
from tornei.proof.verifying import verify
from tornei.sampling.sampler import Sampler
from tornei.sampling.shrinker import shrink
from tornei.subjects.python.functions import Function
from tornei.subjects.wrappers import Bound, plan_over

_HARDLY_ENDS = "hardly a run comes to its end on the input that was worked out"
SAMPLES = 1000  # Of the main size, where there is no proof.
_SECONDS = 2.0  # Worth of steps, for one verification.
_MOST_STATED_INPUTS = 1 << 16
_FEWEST_USUAL = 3
_MOST_REVISIONS = 8
_STEPS_TO_SHRINK = 1_000_000
_LOWEST = 2500  # Of one number, the values up to this are tried for a plainer fault.
_TRIALS_OF_A_RANGE = 120


@dataclass
class Finding:
    row: Row
    fits: bool = False  # Some place in the output mostly has the answer.
    is_an_attempt: bool = False  # It compares its data and writes a list, as a failed sort does.
    counted: Bench | None = None  # The size at which to count its matches.
    takes_texts: bool = False  # It is Python, and was given texts as its data.


class Examination:
    def __init__(self, sizes: Sizes) -> None:
        self._sizes, self._exercise, self._options = sizes, sizes.exercise, sizes.options
        self._usual = list(sizes.samples(sizes.usual_cases()))
        if not (self._usual or sizes.refused):
            advice = 'give each value its own range, as in --input "?1..31 ?1..12"'
            raise Unclear(f"{self._exercise.name} has no answer for most inputs", advice)
        if not self._usual:
            raise Unclear(_HARDLY_ENDS, TYPE_IT)
        self._others = [] if self._usual[-1].is_long else list(sizes.samples(sizes.special_cases()))
        self._learn()

    def _learn(self) -> None:
        def is_sound(sample: Sample) -> bool:
            is_plain = sample.run.has_ended and not sample.is_outside
            return is_plain and (self._exercise.is_goal or not sample.overflows)

        usual, others = list(filter(is_sound, self._usual)), list(filter(is_sound, self._others))
        if len(usual) < _FEWEST_USUAL:
            usual += [sample for sample in others if sample.bench is self._sizes.main]
            others = [sample for sample in others if sample.bench is not self._sizes.main]
        try:
            self._rubric = Rubric(self._exercise, usual, others, self._options)
        except Unclear:
            if not self._usual[-1].is_long:
                raise
            self._rubric = Rubric(self._exercise, [], [], self._options)  # It may well hang.
        is_hollow = bool(self._options.values) and self._mostly_overflows()
        compares, may_refuse = self._sizes.route.compares, self._sizes.may_refuse
        self._marker = Marker(self._rubric, self._options, compares, is_hollow, may_refuse)

    def _mostly_overflows(self) -> bool:
        """Tell whether most of the usual inputs do, or most of those for one answer in words."""
        is_worded = ByWording in map(type, self._rubric.criteria)
        groups = defaultdict(list)
        for sample in self._samples if is_worded else self._usual:
            groups[str(sample.answer) * is_worded].append(sample.overflows)
        return any(2 * sum(group) > len(group) for group in groups.values())

    @property
    def _samples(self) -> list[Sample]:
        return self._usual + self._others

    @property
    def fit(self) -> float:
        return self._rubric.fit

    @property
    def promise(self) -> tuple[bool, bool]:
        """Of two readings of an input on which the program fails, the greater is the likelier."""
        return self._rubric.fits, Role.OTHER not in self._sizes.main.feed.roles

    def finding(self) -> Finding:
        """A case that fails in the proof is first learnt from, since another rubric may hold."""
        verdict = None
        for _ in range(_MOST_REVISIONS):
            # Only the proof tells a run that does not end from a long one.
            is_table = self._rubric.is_table
            marked = (sample for sample in self._samples if is_table or not sample.is_long)
            if faults := list(filter(None, map(self._marker.firm_fault, marked))):
                return self._failing(min(faults, key=lambda fault: _plainness(fault.sample)))
            if is_table:
                break
            known = len(self._marker.doubts)
            verdict, fault = self._verify(self._sizes.small, self._sizes.large)
            if verdict and verdict.verdict == TESTED and self._sizes.answered:
                fault = self._verify([self._sizes.answered], [])[1]
            if fault and not fault.sample.run.has_ended:
                return self._failing(fault)
            news = [fault] if fault else [*self._marker.doubts.values()][known:]
            if not any(fault.sample.run.has_ended for fault in news):
                break
            self._others += [fault.sample for fault in news]
            self._learn()
        else:
            return self._unclear("its answer is not always in the same place", CHOOSE)
        usual = [sample.case for sample in self._rubric.usual[:_FEWEST_USUAL]]
        if refusal := next(self._sizes.refusals(usual), None):
            return self._failing(self._marker.refusing(refusal))
        if doubts := self._marker.doubts.values():
            return self._failing(min(doubts, key=lambda fault: fault.reason != BELOW_ONE))
        return self._passing(verdict)

    def _specification(self, bench: Bench) -> Specification:
        runner = bench.model_runner(self._sizes.model.runner)
        if in_order := in_order_on(self._rubric, bench):
            runner = Function(in_order, self._exercise.name, None).runner(plan_over(bench.domains))
        assert runner
        return Specification(
            (Bound(bench.runner), Bound(runner)),
            plan_over(bench.domains, self._options.seed),
            Marking(self._marker, bench, self._sizes.model),
            distinct=self._options.distinct,
            skip_errors=True,
            size=len(bench.domains),
        )

    def _verify(
        self, small: list[Bench], large: list[Bench]
    ) -> tuple[Verdict | None, Fault | None]:
        to_prove, to_sample = list(map(self._specification, small)), map(self._specification, large)
        seconds = _SECONDS + to_prove[-1].observable.seconds_of_terms
        is_small = combinations(small[-1].domains, _MOST_STATED_INPUTS)
        if is_small and self._options.values and not self._marker.doubts:
            seconds *= 4  # It is worth the time to run them all, should the terms fail.
        samples = SAMPLES * (4 if self._sizes.main.size == 1 else 1)  # Most would be repeats.
        try:
            verdict = verify(to_prove, to_sample, Budget().part(1, at_most=seconds), samples)
        except NoVerdict:
            return None, None
        if not (difference := verdict.difference):
            return verdict, None
        if difference.outcomes[1].endless:
            reason = f"{self._exercise.name} does not end on {difference.spelled}"
            raise Unclear(reason, "mend the model, or give a --values without that input")
        marking = difference.specification.observable
        assert isinstance(marking, Marking)
        return None, self._marker.firm_fault(marking.sample(difference.case, *difference.outcomes))

    def _finding(self, row: Row, shown: Bench) -> Finding:
        sizes, fits = self._sizes, self._rubric.fits
        describing.describe(row, self._rubric, self._exercise, shown, self._options)
        if sizes.overflow:
            row.remarks.append(describing.overflow_remark(sizes.main, sizes.overflow))
        elif sample := self._marker.overflow:
            row.remarks.append(describing.overflow_remark(sample.bench, sample.case))
        if sample := sizes.refused:
            row.remarks.append(describing.left_out("it asks for more", sample.bench, sample.case))
        is_long = any(sample.is_long for sample in self._samples)
        is_counted = sizes.route.compares and (fits or row.status == DIFFERS) and not is_long
        is_an_attempt = sizes.route.compares and max(self._rubric.list_lengths, default=0) > 1
        counted = sizes.main if is_counted else None
        return Finding(row, fits, is_an_attempt, counted, sizes.main.takes_texts)

    def _standing(self, doubts: Iterable[Doubt]) -> Doubt | None:
        return next(filterfalse(self._options.accepts, doubts), None)

    def _unclear(self, reason: str, advice: str) -> Finding:
        return self._finding(Row(UNCLEAR, reason=reason, advice=advice), self._sizes.main)

    def _passing(self, verdict: Verdict | None) -> Finding:
        main, cases = self._sizes.main, self._exercise.cases
        if doubt := self._standing(against_a_pass(self._sizes, self._rubric)):
            return self._unclear(*doubt)
        if not self._rubric.fits or not (verdict or cases):
            raise Unclear(_HARDLY_ENDS, TYPE_IT)
        if verdict:
            checked = describing.checked(verdict, main, self._sizes.large)
            row = Row(verdict.verdict, reason=verdict.reason or "", checked=checked)
            row.remarks += [remark for remark in verdict.remarks if remark.startswith("A run")]
            if self._marker.overflow and self._options.values:
                row.status, row.reason = TESTED, "it overflows on a part of the range"
            elif self._sizes.is_cut:
                row.status, row.reason = TESTED, row.reason or "no --values gives the range"
                row.remarks.append(f"tried on {checked}; --values gives another range")
            elif longest := verdict.longest_string:
                row.remarks.append(f"texts of over {longest} characters are only sampled")
        else:
            checked = f"the {len(self._samples)} cases of {self._exercise.name}"
            row = Row(TESTED, reason="a table has only some of the inputs", checked=checked)
        return self._finding(row, main)

    def _failing(self, fault: Fault) -> Finding:
        sizes, rubric, bench = self._sizes, self._rubric, fault.sample.bench
        if bench in sizes.small and bench.is_lowered(sizes.route) and not fault.reason:
            # Lowering may itself make a fault, if another number depends on the constant.
            real = self._at_real_size(fault)
            if real.row.status != DIFFERS or not bench.is_tracked:
                return real
        fault = self._smallest(fault)
        if len(bench.domains) > bench.size and not sizes.model.arity:
            reason = "it is right in one round, but a second one keeps values from the first"
            fault = fault.doubted(reason, AS_IT_IS)
        elif not fault.reason and (doubt := self._standing(against_a_fault(sizes, rubric, fault))):
            fault = fault.doubted(*doubt)
        row = Row(DIFFERS) if fault.reason in ("", BELOW_ONE) else Row(UNCLEAR, reason=fault.reason)
        if doubt := fault.objection.doubt:
            row.advice = self._range_that_is_right() if doubt.remedy == NARROW else doubt.remedy
        row.failure = describing.failure_of(fault, rubric)
        on_main = (sample for sample in self._samples if sample.bench is sizes.main)
        shows_on_main = doubt or any(map(self._marker.firm_fault, on_main))
        return self._finding(row, sizes.main if shows_on_main else bench)

    def _at_real_size(self, fault: Fault) -> Finding:
        sizes, case = copy(self._sizes), fault.sample.case
        if not sizes.large or (real := sizes.large[0]).is_lowered(sizes.route):
            reason = "it fails with a smaller constant, and is too slow to run with its own"
            return self._failing(fault.doubted(reason, READ_IT))
        sizes.keep_only(real)
        examination = Examination(sizes)
        fillings = ([filler] * (real.size - len(case)) for filler in (min(case), max(case)))
        padded = (whole for filling in fillings for whole in (filling + case, case + filling))
        fitting = (whole for whole in padded if all(map(Domain.__contains__, real.domains, whole)))
        examination._others += sizes.samples((real, whole) for whole in fitting)
        examination._learn()
        return examination.finding()

    def _smallest(self, fault: Fault) -> Fault:
        """Shrink the case, but bring in no tie, no sign and no other way to fail."""
        bench, steps = fault.sample.bench, 0

        def shows(case: Case) -> bool:
            nonlocal fault, steps
            for sample in self._sizes.samples([(bench, case)]):
                found, steps = self._marker.fault(sample), steps + sample.run.steps
                if found and _kind_of(found) == _kind_of(fault):
                    fault = found if _plainness(sample) <= _plainness(fault.sample) else fault
                    return fault is found
            return False

        if not (fault.sample.is_long or fault.reason == REFUSES or self._exercise.cases):
            is_signed = _plainness(fault.sample)[-1]
            domains = bench.domains if is_signed else [clipped(d, 1, 1e300) for d in bench.domains]
            for _ in shrink(fault.sample.case, domains, shows):
                if steps > _STEPS_TO_SHRINK:
                    break
            # A fault of multiples, as with leap years, is not found by halving.
            match fault.sample.case:
                case [int(found)]:
                    for value in filter(domains[0].__contains__, range(1, min(found, _LOWEST))):
                        if steps > _STEPS_TO_SHRINK or shows([value]):
                            break
        return fault

    def _range_that_is_right(self) -> str:
        sizes = self._sizes
        if self._exercise.cases:
            return f"take that row out of {self._exercise.name}"

        def is_right(narrow: ranges.Narrowing) -> bool:
            for bench in dict.fromkeys([sizes.small[0], sizes.main]):
                domains = list(map(narrow, bench.domains))
                cases = Sampler(domains, bench.runner.constants(), 0).new_cases(_TRIALS_OF_A_RANGE)
                if len(domains) == 1 and domains[0].size <= 10 * _TRIALS_OF_A_RANGE:
                    cases = ([value] for value in domains[0].values())
                highest = [domain.scale.value(domain.high) for domain in domains]
                samples = sizes.samples((bench, case) for case in chain([highest], cases))
                if any(map(self._marker.objection, samples)):
                    return False
            return True

        right = [sample.case for sample in self._samples if not self._marker.objection(sample)]
        return ranges.advice(sizes.main, right, is_right)


def _kind_of(fault: Fault) -> tuple[str, bool]:
    return fault.reason, fault.sample.run.has_ended


def _plainness(sample: Sample) -> tuple[int, bool, bool]:
    has_signs = any(not isinstance(value, str) and value <= 0 for value in sample.case)
    return len(sample.case), has_ties(sample.case, sample.bench.domains), has_signs
