"""What each place that reads is for, told by what changes when something else is typed there."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from tornei.semantics import types
from tornei.subjects.inference.conversing import ROUNDS, Trial
from tornei.subjects.inference.hints import Hints, beside
from tornei.subjects.inference.observing import Effort, Observation, Observer
from tornei.subjects.inference.replies import DATA, Origin, Reply, usual_values
from tornei.subjects.inputs import Fixed, Wild

_LARGEST_REAL = 1e30
_MOST_HOLES = 4
_MOST_PLACES = 40  # Past these, a place just gets data.


class Casting:
    """Turns a dialogue that merely ends into one that says what is a count, data or an answer."""

    def __init__(self, observer: Observer, hints: Hints, effort: Effort, found: Trial) -> None:
        self._observer, self._hints, self._effort = observer, hints, effort
        self.dialogue, self.seen = dict(found.dialogue), found.seen
        self.size = ROUNDS  # One that the program accepts.
        for settle in (self._find_closing, self._find_count, self._find_range):
            for origin in list(dict.fromkeys(self.seen.trail))[:_MOST_PLACES]:
                if self.seen.has_ended and self.seen.visits[origin]:
                    settle(origin)
        self._run_outer_loops_once()

    def _run(self, origin: Origin, reply: Reply, size: int | None = None) -> Observation:
        dialogue = {**self.dialogue, origin: reply}
        return self._observer.observe(dialogue, self.size if size is None else size, self._effort)

    def _adopt(self, origin: Origin, reply: Reply) -> None:
        self.dialogue[origin], self.seen = reply, self._run(origin, reply)

    def _find_closing(self, origin: Origin) -> None:
        """Values before a sentinel leave their mark on what follows it. Refused ones do not."""
        reply, seen = self.dialogue.get(origin, DATA), self.seen
        if len(reply.answers) == 1 and reply.closing is None and seen.visits[origin] == 1:
            closed = Reply(closing=reply.answers[0])
            longer = self._run(origin, closed)
            is_loop = longer.has_ended and longer.visits[origin] == self.size + 1
            if is_loop and _written_after(origin, longer) != _written_after(origin, seen):
                self._adopt(origin, reply := closed)
        if reply.closing is not None and self.seen.is_text(origin) and origin not in self.seen.busy:
            self._adopt(origin, replace(reply, answers=reply.answers or usual_values(True)[:1]))

    def _find_count(self, origin: Origin) -> None:
        reply, seen = self.dialogue.get(origin, DATA), self.seen
        is_one_number = not seen.is_text(origin) and len(reply.answers) < 2
        if not is_one_number or reply.closing is not None or (origin, origin) in _pairs(seen):
            return
        given = next(each.value for each in seen.values if each.origin == origin)
        has_count = any(each.is_count for each in self.dialogue.values())
        for first in dict.fromkeys([ROUNDS, int(given), int(given) - 2]):
            if first > 0 and self._counts(origin, first):
                self.size = max(self.size, first) if has_count else first
                self._adopt(origin, Reply(is_count=True))
                return

    def _counts(self, origin: Origin, first: int) -> bool:
        """Whether each step up from `first` brings more values from other places."""
        arrivals = []
        for count in range(first, first + 3):
            run = self._run(origin, Reply((str(count),)))
            arrivals.append(sum(each.origin != origin for each in run.values))
            if len(run.typed) >= self._effort.visits and not run.has_ended:
                return False
            if any(fewer >= more for fewer, more in pairwise(arrivals)):
                return False
        return True

    def _run_outer_loops_once(self) -> None:
        """A count of cases, each of which has a count of its own."""
        counts = [each for each in self.seen.trail if self.dialogue.get(each, DATA).is_count]
        if len(set(counts)) > 1 and counts.count(counts[0]) == 1 < counts.count(counts[1]):
            self._adopt(counts[0], Reply(("1",)))

    def _find_range(self, origin: Origin) -> None:
        reply, seen = self.dialogue.get(origin, DATA), self.seen
        is_played = any(origin in pair for pair in _pairs(seen))
        is_steering = len(reply.answers) > 1 or (reply.answers and reply.closing is not None)
        if reply.is_count or (is_steering and not is_played):
            return
        given = next(each.text for each in seen.typed if each.origin == origin)
        usual = usual_values(seen.is_text(origin))[: len(reply.answers)]
        words = [given, *self._hints.words(origin, seen), *usual]
        refused = {word for word in words[1:] if not self._accepts(origin, word)}
        is_answer = origin not in seen.busy or (seen.is_text(origin) and not is_played)
        if refused and is_answer and reply.closing is None and not self._is_range(origin, words):
            says_no = not reply.answers and seen.is_text(origin) and self._accepts(origin, "n")
            self._adopt(origin, Reply(("n" if says_no else given,)))
        elif refused or reply.answers or origin in seen.indices:
            self._narrow(origin, reply, words, refused)

    def _is_range(self, origin: Origin, words: list[str]) -> bool:
        """A number that is held to limits, and is not the last thing typed."""
        has_limits = not all(self.seen.hints[origin].values())
        return has_limits and not self.seen.is_text(origin) and self.seen.trail[-1] != origin

    def _accepts(self, origin: Origin, word: str) -> bool:
        """Whether the program goes on to read just what it did before."""
        trail = self.seen.trail
        positions = [
            at for at, each in enumerate(self.seen.typed) if each.origin == origin and each.is_data
        ] or [trail.index(origin)]
        for position in dict.fromkeys([positions[0], positions[-1]]):
            run = self._observer.observe(
                self.dialogue, self.size, self._effort, instead=(position, word)
            )
            if run.trail != trail and not run.error:
                return False
        return True

    def _narrow(self, origin: Origin, reply: Reply, words: list[str], refused: set[str]) -> None:
        type_ = self.seen.kinds[origin]
        parse: Any = str if self.seen.is_text(origin) else float
        values = {each for word in words for each in beside(parse(word))}
        if isinstance(type_, types.Integer):
            values = {
                each for each in values if each == int(each) and type_.low <= each <= type_.high
            }
        spelled = {each: self._hints.spelled(each) for each in sorted(values)}
        accepted = [
            value
            for value, word in spelled.items()
            if word not in refused and (not refused or word in words or self._accepts(origin, word))
        ]
        wild = self._wild(type_, spelled, accepted) if accepted else reply.wild
        if bounds := self.seen.indices.get(origin):
            wild = wild if wild.low else Wild(*(Fixed(str(end)) for end in bounds), wild.holes)  # type: ignore[arg-type]
        examples = [
            spelled[each] for each in sorted(accepted, key=lambda each: spelled[each] != words[0])
        ]
        needs_examples = bool(reply.answers) or not refused.isdisjoint(usual_values(parse is str))
        narrowed = Reply((), reply.closing, False, wild, tuple(examples[:1]) * needs_examples)
        self._adopt(origin, narrowed)

    def _wild(self, type_: types.Type, spelled: dict[Any, str], accepted: list[Any]) -> Wild:
        low, high = accepted[0], accepted[-1]
        refused = [each for each in spelled if each not in accepted]
        holes = tuple(Fixed(spelled[each]) for each in refused if low < each < high)
        if isinstance(type_, types.String):
            return Wild(holes=tuple(Fixed(spelled[each]) for each in refused))
        if len(holes) == len(refused):
            return Wild(holes=holes[:_MOST_HOLES])
        least, most = _ends(type_)
        ends = low if refused[0] < low else least, high if refused[-1] > high else most
        first, last = (Fixed(self._hints.spelled(end)) for end in ends)
        return Wild(first, last, holes[:_MOST_HOLES])


def _ends(type_: types.Type) -> tuple[Any, Any]:
    if isinstance(type_, types.Char):
        return " ", "~"
    return type_.bounds if isinstance(type_, types.Integer) else (-_LARGEST_REAL, _LARGEST_REAL)


def _pairs(seen: Observation) -> set[tuple[Origin, Origin]]:
    return {(left, right) for left, right, _ in seen.matches}


def _written_after(origin: Origin, seen: Observation) -> list[Any]:
    last = max(at for at, each in enumerate(seen.typed) if each.origin == origin)
    return [value for typed, value in seen.written if typed > last]
