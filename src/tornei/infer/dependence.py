"""What each written value depends on, judged by runs on different data of one size."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from tornei.infer.transcripts import Field, Token, Transcript, Value

NOTHING = object()  # What a token stands for when it refers to none of the data.
_MOSTLY = 0.8


@dataclass
class Example:
    """One run: its data, what it wrote, and the values that were due."""

    data: Sequence[Value]
    transcript: Transcript
    due: Sequence[Value] = ()
    owners: Mapping[Value, int] = field(default_factory=dict)  # Of names typed beside the data.


class Lens(Enum):
    """What a token is taken to stand for."""

    VALUE = auto()
    CHARACTER = auto()  # One of those that spell the value.
    POSITION = auto()  # Among the data, from 1.
    INDEX = auto()  # Likewise from 0.
    NAME = auto()  # That was typed beside one of the data.

    @property
    def phrase(self) -> str:
        return "by name" if self is Lens.NAME else "by position" * (self in POINTERS)

    def view(self, example: Example) -> tuple[Transcript, Sequence[Value]]:
        """Give what was written and what was due, in the units that are compared."""
        if self is not Lens.CHARACTER:
            return example.transcript, example.due
        return example.transcript.by_character, "".join(map(str, example.due))

    def see(self, token: Token, example: Example) -> Value:
        value, data = token.value, example.data
        if self in (Lens.VALUE, Lens.CHARACTER):
            return value
        if self is Lens.NAME:
            value = value.lower() if type(value) is str and value not in example.owners else value
            is_name = type(value) in (str, int, float) and value in example.owners
            return data[example.owners[value]] if is_name else NOTHING
        if type(value) is not int:
            return NOTHING
        index = value - (self is Lens.POSITION)
        return data[index] if 0 <= index < len(data) else NOTHING

    def spell(self, example: Example, same: Callable[[Value, Value], bool]) -> Sequence[Value]:
        """Give what is due as positions or names, if that is what the tokens are."""
        if self not in POINTERS:
            return example.due
        names = {owner: name for name, owner in example.owners.items()}
        indexes = (
            next((at for at, value in enumerate(example.data) if same(value, due)), 0)
            for due in example.due
        )
        return [
            names.get(at) if self is Lens.NAME else at + (self is Lens.POSITION) for at in indexes
        ]


POINTERS = (Lens.POSITION, Lens.INDEX, Lens.NAME)


class Provenance(Enum):
    CONSTANT = auto()
    ECHO = auto()  # Always the same one of the data, in a copy of them all.
    CHOSEN = auto()  # One of the data.
    COMPUTED = auto()


class Dependence:
    """The kind of each field. A field that the examples lack counts as computed."""

    def __init__(self, examples: Sequence[Example], lens: Lens = Lens.VALUE) -> None:
        self.examples, self._lens = examples, lens
        self.series = {
            name
            for example in examples
            for name, tokens in example.transcript.fields.items()
            if len(tokens) > 1
        }
        self._columns: dict[Hashable, list[Value]] = defaultdict(list)
        for example in examples:
            for token, keys in _column_keys(example.transcript):
                for key in keys:
                    self._columns[key].append(lens.see(token, example))
        slots = zip(*(example.data for example in examples), strict=True)
        self._slots = {column: slot for slot, column in enumerate(slots)}
        self._kinds = self._classified()

    def kind(self, token: Token) -> Provenance:
        return self._kinds.get(token.field, Provenance.COMPUTED)

    def revise(self, others: Iterable[Example]) -> None:
        """Take as computed what only seemed a constant or an echo, as hours and minutes may."""
        first = {token.field: token.value for token in self.examples[0].transcript.values}
        for example in others:
            for token in example.transcript.values:
                is_echo = self.kind(token) is Provenance.ECHO and token.value in example.data
                is_steady = token.field in self.series or token.value == first.get(token.field)
                if not (is_echo or is_steady):
                    self._kinds[token.field] = Provenance.COMPUTED
        # So is the first value of a loop, whose later ones come under other words.
        sites = {site for (site, _), kind in self._kinds.items() if kind is Provenance.COMPUTED}
        for name, kind in self._kinds.items():
            if kind is Provenance.CONSTANT and name[0] in sites:
                self._kinds[name] = Provenance.COMPUTED

    def worked_out(self, transcript: Transcript) -> list[Token]:
        """Leave out the echoes and the constants."""
        return [
            token
            for token in transcript.tokens
            if self.kind(token) in (Provenance.CHOSEN, Provenance.COMPUTED)
        ]

    def is_echo(self, columns: Sequence[Sequence[Token]]) -> bool:
        """Tell whether the tokens of each example always repeat the same places of the data."""
        if len(set(map(len, columns))) != 1 or not columns[0]:
            return False
        rows = (
            [self._lens.see(token, example) for token in tokens]
            for tokens, example in zip(columns, self.examples, strict=True)
        )
        return all(column in self._slots for column in zip(*rows, strict=True))

    def _classified(self) -> dict[Field, Provenance]:
        votes: dict[Field, Counter[Provenance]] = defaultdict(Counter)
        echoed: dict[Field, set[int]] = defaultdict(set)
        for example in self.examples:
            data = set(example.data)
            for token, keys in _column_keys(example.transcript):
                columns = [tuple(self._columns[key]) for key in keys]
                slots = {self._slots[column] for column in columns if column in self._slots}
                echoed[token.field] |= slots
                if slots:
                    kind = Provenance.ECHO
                elif any(column == column[:1] * len(self.examples) for column in columns):
                    kind = Provenance.CONSTANT
                else:
                    kind = (
                        Provenance.CHOSEN
                        if self._lens.see(token, example) in data
                        else Provenance.COMPUTED
                    )
                votes[token.field][kind] += 1
        kinds = {name: _kind_by_vote(count) for name, count in votes.items()}
        # To write one of the data by itself is to choose it, even if it is always the same one.
        lone = [
            name for name in kinds if kinds[name] is Provenance.ECHO and name not in self.series
        ]
        if len({slot for name in lone for slot in echoed[name]}) < len(self._slots):
            # A program that echoes as it reads has just its last value among its results.
            opening = [token.field for token in self.examples[0].transcript.values]
            lone = [
                name
                for name in lone
                if [name] != opening[:1]
                or not opening[1:]
                or echoed[name] != {len(self._slots) - 1}
            ]
            kinds |= dict.fromkeys(lone, Provenance.CHOSEN)
        return kinds


def _kind_by_vote(votes: Counter[Provenance]) -> Provenance:
    total = votes.total()
    if votes[Provenance.ECHO] + votes[Provenance.CONSTANT] == total:
        return Provenance.ECHO if votes[Provenance.ECHO] else Provenance.CONSTANT
    is_data = votes[Provenance.ECHO] + votes[Provenance.CHOSEN] >= _MOSTLY * total
    return Provenance.CHOSEN if is_data else Provenance.COMPUTED


def _column_keys(transcript: Transcript) -> Iterator[tuple[Token, tuple[Hashable, ...]]]:
    """Give three ways to find a token again in another run: from either end, and in its field."""
    count = len(transcript.tokens)
    for name, tokens in transcript.fields.items():
        for turn, token in enumerate(tokens):
            yield token, (token.order, token.order - count, (name, turn))
