"""Marks one run as a teacher would: right, wrong, outside the exercise, or open to doubt."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tornei.classroom.doubts import AS_IT_IS, NARROW, TYPE_IT, Doubt
from tornei.classroom.options import Options
from tornei.classroom.rubric import Rubric
from tornei.classroom.samples import Objection, Sample
from tornei.inputs.domains import has_ties
from tornei.inputs.plan import USUAL_SIZE
from tornei.proof.equality import Equality

EVERYDAY = 5000  # A fault that needs a larger value than this may not be meant to count.
ASTRONOMIC = 10**9  # No start value is blamed for being smaller than this.
BELOW_ONE = "it is right on positive values"
REFUSES = "it refuses an input of the exercise"
_TINY = 100  # Data and answers up to this fit any type.
_MAX_INT = 32767
_FILE_ERRORS = (2, 3, 5, 100, 102, 103)
_BAD_NUMBER, _RANGE_ERROR = 106, 201


class Fault(NamedTuple):
    sample: Sample
    objection: Objection

    @property
    def reason(self) -> str:
        """Why it may not count, or nothing if it does."""
        return self.objection.doubt.reason if self.objection.doubt else ""

    def doubted(self, reason: str, remedy: str = NARROW) -> "Fault":
        return Fault(self.sample, self.objection.doubted(reason, remedy))


@dataclass
class Marker:
    rubric: Rubric
    options: Options
    compares: bool  # The program compares its data with one another.
    mostly_overflows: bool  # To leave such inputs out would leave too little of --values.
    may_refuse: bool  # An input on which the program asks again is outside the exercise.
    doubts: dict[str, Fault] = field(default_factory=dict)  # The first for each reason.
    overflow: Sample | None = None  # The first that was left out for that.

    def objection(self, sample: Sample, equality: Equality | None = None) -> Objection | None:
        """Give the gravest objection to a run, which may be symbolic."""
        if not sample.run.has_ended:
            return Objection([], [])
        same = self.rubric.same_under(equality or Equality())
        objections = self.rubric.objections(self.rubric.prepared(sample), same)
        return min(objections, key=lambda objection: bool(objection.doubt), default=None)

    def fault(self, sample: Sample) -> Fault | None:
        """Give none for a run that is right, or whose input is outside the exercise."""
        objection = self.objection(sample)
        if objection is None or self.is_extreme(sample) or sample.is_outside:
            return None
        return self._weighed(Fault(sample, objection))

    def firm_fault(self, sample: Sample) -> Fault | None:
        """Give the fault if it surely counts, and else take note of it."""
        if not (fault := self.fault(sample)) or not fault.reason:
            return fault
        self.doubts.setdefault(fault.reason, fault)
        return None

    def refusing(self, sample: Sample) -> Fault:
        remedy = NARROW if self.rubric.is_table else AS_IT_IS
        return Fault(sample, Objection([], [], Doubt(REFUSES, remedy)))

    @property
    def _has_range(self) -> bool:
        return bool(self.options.values or self.options.input or self.rubric.is_table)

    def is_extreme(self, sample: Sample) -> bool:
        """`max := -MaxInt` is what the books teach, though the type has one value below it."""
        if self._has_range or sample.bench.is_text or not self.rubric.is_goal:
            return False
        for value, domain in zip(sample.case, sample.bench.domains, strict=True):
            low, high = max(domain.low, -ASTRONOMIC), min(domain.high, ASTRONOMIC)
            if (low < -EVERYDAY and value <= low) or (high > EVERYDAY and value >= high):
                return True
        return False

    def _weighed(self, fault: Fault) -> Fault | None:
        sample, run = fault.sample, fault.sample.run
        if run.starved:
            return self.refusing(sample)
        if run.error_code in _FILE_ERRORS:
            return fault.doubted("it stops over a file", "put that file beside the program")
        if run.error_code == _BAD_NUMBER:
            return fault.doubted("it cannot read the input that was worked out", TYPE_IT)
        if sample.overflows:
            return self._overflowing(fault)
        is_usual = any(usual.run.hidden_input for usual in self.rubric.usual)
        draws_more = run.hidden_input and not is_usual
        if draws_more and sample.bench.is_tracked and has_ties(sample.case, sample.bench.domains):
            return None  # It draws again, since it wants no two values the same.
        return fault if self._has_range else self._with_no_range(fault)

    def _with_no_range(self, fault: Fault) -> Fault | None:
        """A fault counts for less if it needs values that its author cannot have had in mind."""
        sample, bench = fault.sample, fault.sample.bench
        if not (numbers := _numbers(sample.case)):
            is_plain = all(str(text).isalpha() and str(text).islower() for text in sample.case)
            is_stated = all("a" not in domain for domain in set(bench.domains))
            return fault if is_plain or is_stated or not self.rubric.is_goal else None
        low, high, own = min(numbers), max(numbers), _numbers(bench.feed.own_values)
        is_large = max(-low, high) > EVERYDAY
        if is_large and (sample.is_long or not bench.runner.overflows(sample.case)):
            return fault.doubted("it is right on everyday values, but not on very large ones")
        if own and not min(own) <= low <= high <= max(own):
            return fault.doubted("it is right on values like its own, but not on others")
        if sample.run.error_code == _RANGE_ERROR and not (self.compares or 0 < low <= high < 10):
            return fault.doubted("it indexes an array by its values, of a range that is not stated")
        is_weak = low < 1 and not self.rubric.is_goal and not fault.reason
        return fault.doubted(BELOW_ONE) if is_weak else fault

    def _overflowing(self, fault: Fault) -> Fault | None:
        """Such an input is outside the exercise, unless a pass would then be hollow."""
        sample = fault.sample
        sizes = [USUAL_SIZE, *(len(usual.data) for usual in self.rubric.usual)]
        if sample.bench.size <= max(sizes):
            if self.rubric.is_table:
                return fault.doubted("its arithmetic overflows on a case of the table")
            if self.mostly_overflows:
                return fault.doubted("its arithmetic overflows on much of the range")
            largest = max(map(abs, _numbers([*sample.case, *sample.answer])), default=0)
            if largest <= (_MAX_INT if self.options.values else _TINY):
                return fault.doubted("its arithmetic overflows, though the answer would fit")
        self.overflow = min(self.overflow or sample, sample, key=_magnitude)
        return None


def _magnitude(sample: Sample) -> tuple[int, float]:
    return len(sample.case), sum(map(abs, _numbers(sample.case)))


def _numbers(values: Iterable[object]) -> list[float]:
    return [value for value in values if isinstance(value, int | float)]
