"""The inputs that a program takes: one Route for each way through it, one Feed for each size."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from tornei.infer.protocol.dialogue import Dialogue, Reply, numbers_in, spelled
from tornei.infer.protocol.groups import Group as Origins
from tornei.infer.protocol.groups import groups_of, size_of
from tornei.infer.protocol.learning import learn
from tornei.infer.protocol.menus import other_choices, other_sentinels, second_rounds
from tornei.infer.protocol.ranges import accepted_range
from tornei.infer.protocol.runs import Input, Origin, Role, Run, Scalar
from tornei.infer.protocol.sizes import capacity, run_at, run_at_real_size
from tornei.infer.protocol.stored import drawn_range, names_in, tracking
from tornei.inputs.domains import Domain, texts
from tornei.inputs.plan import USUAL_SIZE
from tornei.inputs.scales import Characters, Integers
from tornei.inputs.shapes import Entry, Fixed, Group, Shape, Wildcard, fixed
from tornei.ir import tree
from tornei.subjects.pascal.running import PascalSubject
from tornei.subjects.subject import Subject

__all__ = ["Feed", "Role", "Route", "Scalar", "Spelling", "routes_of"]

MIDDLING_SIZES = (6, 7, 8, 11, 16, 25)


@dataclass(frozen=True)
class Spelling:
    """How data are typed where the program reads them as text, so that a `?` is a string."""

    element: Domain  # Of each data value.
    separator: str | None = None  # If they all go on one line, which is the shape's one `?`.
    ending: str = ""  # A sentinel on the same line.


@dataclass(frozen=True)
class Feed:
    """One size of input for a program."""

    subject: Subject  # With any --track and lowered --set applied.
    shape: Shape  # Each data value is a Wildcard.
    size: int  # How many data values the list has.
    roles: tuple[Role, ...] = ()  # One for each of `shape.entries`.
    own_values: tuple[Scalar, ...] = ()  # The data that the program's literals or its file have.
    # For each field that is typed beside the data, such as a name: the index of each text's owner.
    labels: tuple[dict[Scalar, int], ...] = field(default=(), compare=False)
    spelling: Spelling | None = None  # Only on a route that `Route.lists` gave.

    def case(self, values: list[Scalar]) -> list[Scalar]:
        """Give the value of each `?` of the shape, for these data values."""
        if not (spelling := self.spelling):
            return values
        words = list(map(str, values))
        if spelling.separator is None:
            return [*words]
        return [spelling.separator.join(words) + spelling.ending]


def routes_of(
    subject: Subject,
    *,
    largest: int | None = None,
    values: Wildcard | None = None,
    track: bool = True,
) -> list["Route"]:
    """Find each way through a Pascal program or a Python script. The main one comes first.

    A fixed size above `largest` is lowered, if a constant gives it. `values` is the range of every
    data number. Without `track`, what the program draws or has as literals is not taken as data.
    """
    main, real = learn(subject, largest, track=track)
    tracked = subject.tracking.names if isinstance(subject, PascalSubject) else ()
    dialogues = [_within(dialogue, values) for dialogue in (main, *other_choices(main))]
    return [Route(dialogue, real, values, tracked) for dialogue in dialogues]


def _within(dialogue: Dialogue, values: Wildcard | None) -> Dialogue:
    """Type numbers from the range as data, wherever the program goes the same way on them."""
    if not (values and values.low and values.high):
        return dialogue
    low, high = float(values.low.text), float(values.high.text)
    for origin in dict.fromkeys(value.origin for value in dialogue.run.data):
        if origin.is_typed and not dialogue.observer.is_text(origin):
            usual = numbers_in(dialogue.reply(origin).texts or dialogue.usual(origin))
            shifted = [math.ceil(low) + number - 2 for number in usual]
            inside = [number for number in (*usual, *shifted, high) if low <= number <= high]
            other = dialogue.with_texts(origin, *map(spelled, inside[: len(usual)]))
            dialogue = other if other.run.trail == dialogue.run.trail else dialogue
    return dialogue


@dataclass
class Route:
    """One way through a program: its main work, or one entry of its menu."""

    _dialogue: Dialogue
    _real: Dialogue | None  # If a constant was lowered, the program as it is written.
    _values: Wildcard | None
    _tracked: tuple[str, ...]  # The variables that the user has named.
    _list: Origins | None = None  # The only data that vary, once the route has been narrowed.
    _ranges: dict[Origin, Wildcard] = field(default_factory=dict)

    @cached_property
    def usual(self) -> Feed:
        """Five values, or the nearest number that the program accepts, or its one size."""
        dialogue = self._dialogue
        if self._line:
            return self.at(USUAL_SIZE) or self._line
        if not self.is_sized:
            return self._feed(dialogue.run)
        if len(dialogue.counts) > 1:
            return self._feed(run_at(dialogue, 2) or dialogue.run)
        if self._stride == 1 and (feed := self.at(USUAL_SIZE)):
            return feed
        return self._feed(run_at(dialogue, USUAL_SIZE) or dialogue.run)

    @cached_property
    def small(self) -> list[Feed]:
        """The sizes from the least that the program accepts up to `usual`, which is the last."""
        if self._line:
            feeds = list(filter(None, map(self.at, range(1, USUAL_SIZE))))
        else:
            runs = (run_at(self._dialogue, size) for size in range(USUAL_SIZE * self.is_sized))
            feeds = [self._feed(run) for run in runs if run]
        by_size = {feed.size: feed for feed in feeds if 0 < feed.size < self.usual.size}
        return [*by_size.values(), self.usual]

    def large(self) -> Iterator[Feed]:
        """Give a few middling sizes and then the capacity, or the size that was lowered."""
        dialogue = self._dialogue
        if self._real:
            if run := run_at_real_size(dialogue, self._real):
                yield self._feed(run, self._real.observer.subject)
        elif self._line:
            yield from filter(None, [self.at(8)] if self.is_sized else [])
        elif self.is_sized:
            is_table = len(dialogue.counts) > 1
            largest = 4 if is_table else capacity(dialogue, self._group)
            for size in [*(size for size in (3, *MIDDLING_SIZES) if size < largest), largest]:
                if (run := run_at(dialogue, size)) and size_of(self._group, run) > self.usual.size:
                    yield self._feed(run)

    def at(self, size: int) -> Feed | None:
        """Give the feed with just so many values in the list, if the program accepts that many."""
        if line := self._line:
            return replace(line, size=size) if self.is_sized or size == line.size else None
        # A loop may count from 0, or start after a first read.
        for typed in dict.fromkeys([size, max(size - 1, 0), size + 1, size // self._stride]):
            run = run_at(self._dialogue, typed)
            if run and size_of(self._group, run) == size:
                return self._feed(run)
        return None

    def lists(self) -> list["Route"]:
        """Narrow the route to each list of values that are compared with one another.

        All other data are then fixed, and the letters or numbers of a line are values of their own.
        """
        return [replace(self, _list=group) for group in groups_of(self._dialogue)]

    def overlaps(self, other: "Route") -> bool:
        """Tell whether two lists of one route share values, as one with a lone limit added does."""
        return self._dialogue is other._dialogue and not self._group.isdisjoint(other._group)

    def second_round(self) -> Feed | None:
        """Give `usual` twice over, if the program can be asked to start again."""
        sized = map(self._dialogue.at, (USUAL_SIZE, USUAL_SIZE - 1, USUAL_SIZE + 1, 2))
        usual = (at for at in sized if size_of(self._group, at.run) == self.usual.size)
        dialogue = next(usual, self._dialogue)
        for run in () if self._line else second_rounds(dialogue):
            is_double = size_of(self._group, run) == 2 * size_of(self._group, dialogue.run)
            if run.has_ended and not run.error and is_double:
                return self._feed(run)
        return None

    def other_endings(self) -> Iterator[Feed]:
        """Give a few values with each other sentinel that ends the list, and a second round."""
        yield from map(self._feed, other_sentinels(self._dialogue))
        yield from filter(None, [self.second_round()])

    def oblong(self) -> Iterator[Feed]:
        """Give the tables that are not square: with each count in turn 3, and the others 2."""
        counts = self._dialogue.counts
        for count in counts if len(counts) > 1 else ():
            run = self._dialogue.at(2).with_reply(count, Reply(("3",), Role.REPLY)).run
            if run.has_ended and not run.error:
                yield self._feed(run)

    def empty(self) -> Feed | None:
        """Give the feed with no values in the list, which may be a sentinel alone."""
        feed = self.at(0) if self.is_sized else None
        if feed or Role.SENTINEL not in (usual := self.usual).roles or len(usual.shape.groups) > 1:
            return feed
        pairs = zip(usual.shape.entries, usual.roles, strict=True)
        kept = [entry for entry, role in pairs if role is not Role.DATA]
        is_one_list = usual.roles.count(Role.DATA) == usual.size
        return Feed(usual.subject, Shape.of(kept), 0) if is_one_list else None

    @cached_property
    def is_sized(self) -> bool:
        """Whether what is typed decides how many values there are."""
        shares_line = any(value.shares_line for value in self._dialogue.run.typed)
        is_open = self._line is not None and not (shares_line or self._fixed_length)
        return self._dialogue.is_sized or is_open

    @cached_property
    def _fixed_length(self) -> int:
        """How many characters it takes of a string whose length it never asks for, or else 0."""
        subject = self._dialogue.observer.subject
        nodes = subject.nodes if isinstance(subject, PascalSubject) else []
        if any(getattr(node, "name", "") == "Length" for node in nodes):
            return 0
        loops = (node for node in nodes if isinstance(node, tree.For))
        indexing = (at for at in loops if tree.Character in map(type, tree.walk(*at.body)))
        ends = [end for loop in indexing for end in loop.ends]
        lengths = [end.value for end in ends if isinstance(end, tree.Literal)]
        return max(lengths) if {*map(type, lengths)} == {int} and max(lengths) > 1 else 0

    @property
    def is_lowered(self) -> bool:
        """Whether the small feeds have a lowered constant, and `large` has the real one."""
        return self._real is not None

    @property
    def reads_data(self) -> bool:
        """Whether the program takes values that are no count, sentinel or reply."""
        return bool(self._group)

    @property
    def ends(self) -> bool:
        """Whether replies were found after which the program asks for no more."""
        return not self._dialogue.run.is_starved

    @property
    def error(self) -> str | None:
        """The run-time error that stopped the trial run, if no replies avoided it."""
        return self._dialogue.run.error

    @property
    def compares(self) -> bool:
        """Whether the program compares data values with one another."""
        runs = (dialogue.run for dialogue in (self._dialogue, *self._dialogue.reseeded))
        return any({left, right} <= self._group for run in runs for left, right, _ in run.matches)

    @property
    def reads_integers(self) -> bool:
        """Whether some of the data that are typed must be whole numbers."""
        kinds = self._dialogue.observer.kinds
        typed = (origin for origin in self._group if origin.is_typed and origin in kinds)
        return any(isinstance(kinds[origin].scale, Integers) for origin in typed)

    @property
    def reads_words(self) -> bool:
        """Whether it splits one line into words, and makes numbers of none."""
        observer, typed = self._dialogue.observer, self._dialogue.run.typed
        is_one_line = len({value.origin.path for value in typed}) == 1
        are_texts = all(observer.is_text(value.origin) for value in typed)
        return getattr(observer.subject, "splits_lines", False) and is_one_line and are_texts

    def miscounts(self, others: int | None) -> bool:
        """Tell whether its list has another length than its count.

        `others` is how many data values are no part of the list, if that is known.
        """
        dialogue, count, data = self._dialogue, self._dialogue.size, self._dialogue.run.data
        if len(dialogue.counts) != 1 or self._stride != 1:
            return False
        taken = Counter(value.origin for value in data if value.origin in self._group)
        if others is None:
            return not max(taken.values()) <= count <= taken.total()
        return count != (len(data) - others if others else taken.total())

    @cached_property
    def _group(self) -> Origins:
        return self._list or next(iter(groups_of(self._dialogue)), frozenset())

    @cached_property
    def _stride(self) -> int:
        """How many values the list gains when the count goes up by one."""
        runs = (self._dialogue.at(self._dialogue.size + 1).run, self._dialogue.run)
        return max(1, size_of(self._group, runs[0]) - size_of(self._group, runs[1]))

    def _role(self, value: Input) -> Role:
        is_other = self._list is not None and value.origin not in self._list
        return Role.OTHER if value.role is Role.DATA and is_other else value.role

    def _entry(self, value: Input) -> Entry:
        dialogue, origin = self._dialogue, value.origin
        if self._role(value) is not Role.DATA:
            return Fixed(value.text)
        if origin not in self._ranges:
            self._ranges[origin] = accepted_range(dialogue, origin)
        wild = self._ranges[origin]
        is_split = getattr(dialogue.observer.subject, "splits_lines", False)  # Into numbers.
        if self._values and (is_split or not dialogue.observer.is_text(origin)):
            return _intersection(wild, self._values)
        if self._list and not wild.low and (bounds := dialogue.run.usages[origin].indices):
            return Wildcard(fixed(bounds[0]), fixed(bounds[1]), wild.holes)
        return wild

    def _feed(self, run: Run, subject: Subject | None = None) -> Feed:
        group, subject = self._group, subject or self._dialogue.observer.subject
        names = self._tracked or names_in(group)
        subject = tracking(subject, names) if isinstance(subject, PascalSubject) else subject
        shape = Shape.of(map(self._entry, run.typed))
        feed = Feed(subject, shape, size_of(group, run), tuple(map(self._role, run.typed)))
        if names:
            return self._with_stored(feed, run, names)
        numerals = {self._dialogue.observer.numerals.get(origin) for origin in self._list or ()}
        if len(numerals) == 1 and (numbers := numerals.pop()) and not self.compares:
            feed = replace(feed, spelling=Spelling(numbers.within(self._values or Wildcard())))
        return replace(feed, labels=self._labels(run)) if self._list else feed

    def _with_stored(self, feed: Feed, run: Run, names: tuple[str, ...]) -> Feed:
        stored = [value for value in run.data if not value.origin.is_typed]
        stored = [value for value in stored if self._tracked or value.origin.variable in names]
        listed = [value for value in stored if value.origin in self._group]
        drawn = self._drawn if listed else Wildcard()
        # An estimate may be too narrow for a proof, but a list must be tried on what it can hold.
        wild = drawn if drawn and self._list else Wildcard()
        if self._values and not drawn and not isinstance(listed[0].value, str):
            wild = self._values
        roles = tuple(map(self._role, stored))
        entries = (
            wild if role is Role.DATA else fixed(value.value)
            for value, role in zip(stored, roles, strict=True)
        )
        shape = Shape((*feed.shape.groups, Group(tuple(entries), names[0], repeated=True)))
        own = () if drawn else tuple(value.value for value in listed)
        return replace(feed, shape=shape, roles=feed.roles + roles, own_values=own)

    @cached_property
    def _drawn(self) -> Wildcard | None:
        return drawn_range(self._dialogue, self._group)

    def _labels(self, run: Run) -> tuple[dict[Scalar, int], ...]:
        usual, size = self._dialogue.run, size_of(self._group, run)
        fields = dict.fromkeys(
            value.origin for value in usual.data if value.origin not in self._group
        )
        columns = [
            [value.value for value in run.read_at(origin)[:size]]
            for origin in fields
            if origin.is_typed and 0 <= usual.visits[origin] - size_of(self._group, usual) <= 1
        ]
        # Without one loop for them all, the names come from several places, in turn with the list.
        texts = [
            value.value for value in run.data if value.origin in fields and value.origin.is_typed
        ]
        if not columns and len(texts) == size and {*map(type, texts)} == {str}:
            columns = [texts]
        owners = ({name: index for index, name in enumerate(names)} for names in columns)
        return tuple(owner if len(owner) == size else {} for owner in owners)

    @cached_property
    def _line(self) -> Feed | None:
        """The feed for a list that is the characters of a string, or is read to a line's end."""
        dialogue, run = self._dialogue, self._dialogue.run
        places = [at for at, origin in enumerate(run.trail) if origin in (self._list or ())]
        shares_line = any(run.typed[at].shares_line for at in places)
        if dialogue.counts or not places or (len(places) > 1 and not shares_line):
            return None
        origin, observer = run.trail[places[0]], dialogue.observer
        kind, is_text = observer.kinds[origin], observer.is_text(origin)
        is_string = (
            is_text and not isinstance(kind.scale, Characters) and origin not in observer.numerals
        )
        if not (shares_line or is_string or observer.reads_to_line_end):
            return None
        feed, line = self._feed(run), slice(places[0], places[-1] + 1)
        entries, roles = feed.shape.entries, list(feed.roles)
        ending = "".join(entry.text for entry in entries[line] if isinstance(entry, Fixed))
        entries[line], roles[line] = [Wildcard()], [Role.DATA]
        element = texts(Characters()) if is_text else kind.within(self._values or Wildcard())
        spelling = Spelling(element, "" if is_text else " ", ending)
        size = (is_string and self._fixed_length) or len(places)
        return Feed(feed.subject, Shape.of(entries), size, tuple(roles), spelling=spelling)


def _intersection(accepted: Wildcard, wanted: Wildcard) -> Wildcard:
    """Give the values that are in both ranges or, if there are none, those that are wanted."""

    def number(bound: Fixed) -> float:
        return float(bound.text)

    low = max(filter(None, (accepted.low, wanted.low)), key=number)
    high = min(filter(None, (accepted.high, wanted.high)), key=number)
    return Wildcard(low, high, accepted.holes) if number(low) <= number(high) else wanted
