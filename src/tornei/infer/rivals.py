"""What else a program writes that could be taken for its answer, and so must be right too."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tornei.infer.answers import MOST_LISTS, Answer, Place, Same, shows
from tornei.infer.dependence import POINTERS, Dependence, Example, Lens, Provenance
from tornei.infer.transcripts import Field, Token
from tornei.inputs.plan import Data

_OFTEN = 0.6  # What is right this often is meant to be right always.


class Located(NamedTuple):
    """One part of an answer, and the usual examples with what is due of that part."""

    answer: Answer
    examples: Sequence[Example]


@dataclass(frozen=True)
class Rival:
    """Each value of a field, or else a whole list, that must agree with one part of the answer."""

    part: int
    lens: Lens
    where: Field | Place
    is_certain: bool = False  # It is known to belong to the answer, as a name beside it does.

    def _list(self, example: Example) -> Answer:
        assert isinstance(self.where, Place)
        is_ordering = len(example.due) == len(example.data)
        return Answer(self.where, self.lens, is_list=True, is_ordering=is_ordering)

    def tokens(self, example: Example) -> list[Token]:
        if isinstance(self.where, Place):
            return self._list(example).tokens(example)
        return example.transcript.fields.get(self.where, [])

    def _is_missed(self, example: Example, same: Same) -> bool:
        """Tell whether a name or a position that belongs to a clear winner is written nowhere."""
        data, due = example.data, example.due[0]
        if not self.is_certain or len(data) < 2 or sum(same(value, due) for value in data) > 1:
            return False
        seen = ((token, self.lens.see(token, example)) for token in example.transcript.tokens)
        return not any(shows(token, value, due, same) for token, value in seen)

    def holds(self, example: Example, same: Same) -> bool:
        tokens, due = self.tokens(example), example.due
        if not tokens or not due:
            return not (due and self._is_missed(example, same))
        if not isinstance(self.where, Place):
            return all(
                shows(token, self.lens.see(token, example), due[0], same) for token in tokens
            )
        answer = self._list(example)
        if self.is_certain or answer.holds(example, same):
            return answer.holds(example, same)
        return answer.holds(replace(example, due=due[::-1]), same)


def rivals_of(
    parts: Sequence[Located], usual: Dependence, same: Same, stuck: Container[Field]
) -> list[Rival]:
    """`stuck` has the fields that may be meant as a position, but are never updated."""
    if parts[0].answer.is_list:
        return list(_other_lists(parts[0], usual))
    finder = _Finder(parts, usual, same, stuck)
    lone = {
        token.field: (token, turn)
        for turn, example in enumerate(usual.examples)
        for token in example.transcript.values
        if token.field not in usual.series
    }
    return [rival for token, turn in lone.values() if (rival := finder.rival(token, turn))]


class _Finder:
    """Decides whether a value that is written by itself is a rival of single answers."""

    def __init__(
        self, parts: Sequence[Located], usual: Dependence, same: Same, stuck: Container[Field]
    ) -> None:
        self._parts, self._usual, self._same, self._stuck = parts, usual, same, stuck
        self._names = Dependence(usual.examples, Lens.NAME) if usual.examples[0].owners else None
        self._taken = [
            [token for answer, examples in parts for token in answer.tokens(examples[turn])]
            for turn in range(len(usual.examples))
        ]
        self._selects = all(
            len(example.data) > 1 and example.due and example.due[0] in example.data
            for _, examples in parts
            for example in examples
        )

    def rival(self, token: Token, turn: int) -> Rival | None:
        """`turn` is the number of an example that has the token."""
        kind, taken = self._usual.kind(token), self._taken[turn]
        if kind is Provenance.ECHO or self._is_always_taken(token.field):
            return None
        rival, share = self._likeliest(token, Lens.VALUE)
        earlier = [other for other in taken if other.order < token.order]
        is_last = len(earlier) == len(taken) and token.result is not None
        if not self._selects:
            is_claim = is_last and (self._follows_on(token, earlier) or self._is_like(token))
            return rival if share >= _OFTEN or is_claim else None
        if kind is Provenance.CHOSEN:
            # Of two values, "9 is greater than 2" only names the other one.
            is_loser = len(self._usual.examples[0].data) == 2 and _shares_a_row(token, earlier)
            return None if is_loser else rival
        if self._is_a_chosen_name(token, self._usual.examples[turn]):
            return replace(self._likeliest(token, Lens.NAME)[0], is_certain=True)
        pointers = [self._likeliest(token, lens) for lens in POINTERS]
        pointer, share = max(pointers, key=lambda pointer: pointer[1])
        if kind is Provenance.COMPUTED and share >= _OFTEN:
            return replace(pointer, is_certain=True)
        if kind is Provenance.COMPUTED and is_last and self._follows_on(token, earlier):
            return rival
        return pointers[0][0] if self._may_be_a_position(token, earlier) else None

    def _may_be_a_position(self, token: Token, earlier: Sequence[Token]) -> bool:
        """Tell whether a value that is seldom the answer's position may be meant as that."""
        values = {value for value, _ in self._written(token)}
        if token.field in self._stuck:  # The size may stand before the answer, as "of the 5" does.
            by_pointer = any(answer.lens in POINTERS for answer, _ in self._parts)
            return bool(earlier) or by_pointer or values <= {0, 1}
        places = {*range(len(self._usual.examples[0].data) + 1)}
        return len(values) > 1 and values <= places and _shares_a_row(token, earlier)

    def _is_a_chosen_name(self, token: Token, example: Example) -> bool:
        """Even the last name that was typed is chosen, unless all the others are written too."""
        if not self._names or type(token.value) is not str:
            return False
        kind, words = self._names.kind(token), re.findall(r"\w+", example.transcript.output.lower())
        names = {name for name in example.owners if type(name) is str}
        return kind is Provenance.CHOSEN or (kind is Provenance.ECHO and not names <= {*words})

    def _is_always_taken(self, field: Field) -> bool:
        return all(
            token in taken
            for example, taken in zip(self._usual.examples, self._taken, strict=True)
            for token in example.transcript.fields.get(field, [])
        )

    def _likeliest(self, token: Token, lens: Lens) -> tuple[Rival, float]:
        """Give the part that the token's field most often agrees with, and how often."""

        def scored(part: int) -> tuple[Rival, float]:
            rival, examples = Rival(part, lens, token.field), self._parts[part].examples
            present = [example for example in examples if rival.tokens(example) and example.due]
            hits = sum(rival.holds(example, self._same) for example in present)
            return rival, hits / max(len(present), 1)

        # A name or a position belongs to a part on its own line, if there is one.
        parts = range(len(self._parts))
        beside = [part for part in parts if lens in POINTERS and self._is_beside(token, part)]
        return max(map(scored, beside or parts), key=lambda pair: pair[1])

    def _is_beside(self, token: Token, part: int) -> bool:
        answer, examples = self._parts[part]
        having = (example for example in examples if token in example.transcript.tokens)
        return _shares_a_row(token, answer.tokens(next(having)))

    def _written(self, token: Token) -> list[tuple[Data, Data]]:
        """Pair each value of the token's field with the end of the answer that was due."""
        return [
            (other.value, due)
            for example in self._parts[-1].examples
            for other in example.transcript.fields.get(token.field, [])
            for due in example.due[-1:]
        ]

    def _follows_on(self, token: Token, answer: Sequence[Token]) -> bool:
        """Tell whether the answer is a step on the way to it, or is always within 1 of it."""
        return any(step.field in self._usual.series for step in answer) or all(
            {type(value), type(due)} <= {int, float} and abs(value - due) <= 1
            for value, due in self._written(token)
        )

    def _is_like(self, token: Token) -> bool:
        """Tell whether it is the same kind of value as the answer, or keeps its start value."""
        written, due = zip(*self._written(token) or [(None, None)], strict=True)
        if self._usual.kind(token) is not Provenance.COMPUTED:
            return {*written} in ({0}, {1})
        return _kind_of(written) == _kind_of(due)


def _kind_of(values: Sequence[Data]) -> type:
    """Tell texts, fractions and whole numbers apart. A text of digits is a number."""
    if any(type(value) is str and not value.isdecimal() for value in values):
        return str
    return float if any(type(value) is float and value % 1 for value in values) else int


def _shares_a_row(token: Token, others: Sequence[Token]) -> bool:
    return any(other.row == token.row for other in others)


def _other_lists(located: Located, usual: Dependence) -> Iterator[Rival]:
    """Find the lists after the answer or under words of their own, and the names within it."""
    answer, examples = located
    first = max(examples, key=lambda example: len(example.due))
    ours, size = answer.tokens(first), len(first.due)
    if not ours or size < 2:
        return
    transcript = answer.lens.view(first)[0]
    is_ordering = size == len(first.data)
    has_passes = len(transcript.fields[ours[-1].field]) > size
    for name, stream in transcript.streams.items() if answer.lens is Lens.VALUE else ():
        if not isinstance(name, tuple) or len(stream) < (
            2 if name[0] == "site" else max(size - 1, 2)
        ):
            continue
        if all(type(token.value) is str and token.value in first.owners for token in stream):
            if stream[-size:][0].order < ours[-1].order and stream[-1].order > ours[0].order:
                yield Rival(0, Lens.NAME, Place(name), is_certain=True)
            continue
        is_steady = len({len(other.transcript.streams.get(name, [])) for other in examples}) == 1
        lists = [stream[max(stop - size, 0) : stop] for stop in range(len(stream), 0, -size)]
        headings = [tokens[0].heading for tokens in lists]
        for skipped, tokens in enumerate(lists[: MOST_LISTS if is_ordering else 1]):
            rival = Rival(0, Lens.VALUE, Place(name, skipped_lists=skipped))
            if not {*tokens}.isdisjoint(ours) or usual.is_echo([*map(rival.tokens, examples)]):
                continue
            is_alike = all(token.value in first.due for token in tokens)
            if tokens[0].order > ours[-1].order:
                is_final = has_passes and usual.kind(tokens[0]) is Provenance.COMPUTED
                yield from [rival] * (is_alike or is_final)
            elif is_alike and is_ordering and is_steady and headings.count(tokens[0].heading) == 1:
                yield rival
