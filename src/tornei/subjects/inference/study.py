"""All that running a program and watching it tells of how it wants to be fed."""

from collections import Counter
from functools import cached_property

from tornei.subjects.inference.conversing import ROUNDS, Conversation
from tornei.subjects.inference.hints import Hints
from tornei.subjects.inference.observing import Effort, Observation, Observer
from tornei.subjects.inference.replies import DATA, Dialogue, Origin, Reply
from tornei.subjects.inference.roles import Casting
from tornei.subjects.inference.stored import candidates, tracking
from tornei.subjects.inputs import Entry, Fixed, Shape
from tornei.subjects.pascal.running import PascalSubject

MOST_READS = 10_000  # At one place.
QUICK = Effort(visits=120, steps=60_000)
PATIENT = Effort(visits=MOST_READS, steps=2_000_000)
_MOST_LUCKS = 8

Team = frozenset[Origin]  # Places whose values are compared with one another.


class Study:
    def __init__(self, subject: PascalSubject, effort: Effort = QUICK) -> None:
        self.subject, self.effort = subject, effort
        names = subject.tracking.names or candidates(subject)
        self.observer = Observer(tracking(subject, names))
        self.hints = Hints(subject)
        self.observer.luck = self._luck()
        self._converse({})

    def _luck(self) -> int:
        """Values on which the program does not fail, so that we see all of its questions."""
        for self.observer.luck in range(_MOST_LUCKS):
            seen = self.observer.observe({}, ROUNDS, self.effort)
            if not seen.error and (seen.has_ended or seen.is_starved or len(seen.values) > 20):
                return self.observer.luck
        return 0

    def _converse(self, given: Dialogue) -> None:
        found = Conversation(self.observer, self.hints, self.effort).best(given)
        casting = Casting(self.observer, self.hints, self.effort, found)
        self.dialogue: Dialogue = casting.dialogue
        self.seen, self.size = casting.seen, casting.size

    def answering(self, origin: Origin, reply: Reply) -> "Study":
        """The study of what the program does after another choice at that place."""
        other = Study.__new__(Study)
        other.subject, other.effort = self.subject, self.effort
        other.observer, other.hints = self.observer, self.hints
        other._converse({origin: reply})
        return other

    def observe(self, size: int, effort: Effort = PATIENT, seed: int = 0) -> Observation:
        return self.observer.observe(self.dialogue, size, effort, seed=seed)

    @property
    def counts(self) -> list[Origin]:
        return [each for each in self.seen.visits if self.dialogue.get(each, DATA).is_count]

    @cached_property
    def is_sized(self) -> bool:
        """Whether what is typed decides how many values there are."""
        if not self.seen.typed:
            return False
        return bool(self.counts) or len(self.observe(self.size + 1, self.effort).values) > len(
            self.seen.values
        )

    @cached_property
    def teams(self) -> list[Team]:
        """The busiest first. Values that are typed come before those that are stored."""
        teams: list[Team] = []
        for left, right, _ in sorted(self.seen.matches):
            if left.is_typed == right.is_typed and not {left, right} & set(self.counts):
                joined = [each for each in teams if each & {left, right}]
                teams = [each for each in teams if each not in joined]
                teams.append(frozenset({left, right}).union(*joined))
        visits = self.seen.visits
        return sorted(
            teams,
            key=lambda team: (
                not min(team).is_typed,
                -sum(map(visits.__getitem__, team)),
                min(team),
            ),
        )

    @cached_property
    def players(self) -> Team:
        """Where the data comes from. With no match to go by, from wherever most values do."""
        if self.teams:
            return self.teams[0]
        typed = {each.origin for each in self.seen.typed if each.is_data} & self.seen.busy
        used = Counter(each.origin for each in self.seen.values if each.is_busy)
        stored = [each for each, times in used.most_common() if not each.is_typed and times > 1]
        if stored and used[stored[0]] > sum(used[each] for each in typed):
            return frozenset(stored[:1])
        return frozenset(typed)

    @property
    def track(self) -> tuple[str, ...]:
        return tracked_names(self.players)

    def data_in(self, seen: Observation, team: Team | None = None) -> int:
        team = team or self.players
        typed = sum(each.is_data and each.origin in team for each in seen.typed)
        return typed + sum(each.origin in team for each in seen.values if not each.origin.is_typed)

    def accepted(self, size: int, effort: Effort = PATIENT) -> Observation | None:
        """The run at this size, unless the program refuses it."""
        seen = self.observe(size, effort._replace(visits=min(effort.visits, size * size + 120)))
        counts = [each for each in seen.trail if each in self.counts]
        is_usual = len(counts) <= sum(self.seen.visits[each] for each in self.counts) * max(size, 1)
        asks_again = len(self.counts) == 1 and len(counts) > self.seen.visits[self.counts[0]]
        return (
            seen
            if is_usual and not asks_again and set(seen.trail) <= set(self.seen.trail)
            else None
        )

    def with_values(self, wanted: int, team: Team | None = None) -> Observation | None:
        """A run that has just so many data values. A loop may start at 0, or after a first read."""
        for size in (wanted, wanted - 1, wanted + 1):
            seen = self.accepted(size)
            if seen and self.data_in(seen, team) == wanted:
                return seen
        return None

    def near(self, wanted: int) -> Observation:
        """A run with that many values, or else the nearest that the program takes."""
        if not self.is_sized:
            return self.seen
        exact = self.with_values(wanted) if len(self.counts) < 2 else None
        return exact or self.accepted(wanted if len(self.counts) < 2 else 2) or self.seen

    def shape(self, seen: Observation) -> Shape:
        return Shape.of(self.entries(seen))

    def entries(self, seen: Observation, team: Team | None = None) -> list[Entry]:
        """With a `team`, only its data are `?`s."""
        return [
            self.dialogue.get(each.origin, DATA).wild
            if each.is_data and (team is None or each.origin in team)
            else Fixed(each.text)
            for each in seen.typed
        ]


def tracked_names(team: Team) -> tuple[str, ...]:
    return tuple(each.name for each in sorted(team) if not each.is_typed)
