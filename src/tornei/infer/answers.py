"""Where the answer stands among all that a program writes.

Runs whose answers are known propose places, and the last place that holds on them all is taken.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from tornei.infer.dependence import NOTHING, Dependence, Example, Lens, Provenance
from tornei.infer.transcripts import Token, Transcript, Value, is_rounded, results_only
from tornei.proof.selection import Selection
from tornei.subjects.subject import Outcome

GOOD_FIT = 0.5  # With less, a place may be meant for something else.
_PROPOSERS = 6  # Examples.
_MOST_PROPOSALS = 12  # From one stream of one example.
_MOST_SCATTERED = 12  # Values of one answer that do not stand side by side.
MOST_LISTS = 8  # Between the answer and an end of the output.

Same = Callable[[Value, Value], bool]


@dataclass(frozen=True)
class Place:
    """Tokens of one stream, counted from either end."""

    stream: Hashable = "values"
    from_end: bool = True
    skipped: int = 0
    skipped_lists: int = 0  # Each is as long as the data.

    def tokens(self, transcript: Transcript, size: int, count: int) -> list[Token]:
        """Give fewer than `count` if the program wrote too little."""
        tokens = transcript.streams.get(self.stream, [])
        skipped = self.skipped + self.skipped_lists * size
        start = len(tokens) - skipped - count if self.from_end else skipped
        return tokens[max(start, 0) : max(start + count, 0)]


@dataclass(frozen=True)
class Answer:
    place: Place = Place()
    lens: Lens = Lens.VALUE
    is_list: bool = False
    is_ordering: bool = False  # The list is as long as the data.
    fit: float = 0.0  # The share of the examples on which it is right.
    sites: frozenset[Hashable] = frozenset()  # Those that wrote it where it was right.

    def tokens(self, example: Example) -> list[Token]:
        """Give the tokens at the place, and any that make a list or a spelling too long."""
        transcript, due = self.lens.view(example)
        size = len(example.data)
        if not due:
            return [token for token in transcript.tokens if token.site in self.sites]
        tokens = self.place.tokens(transcript, size, len(due))
        if not tokens or not (self.is_list or self.lens is Lens.CHARACTER):
            return tokens
        sites = self.sites | {token.site for token in tokens}
        headings = {token.heading for token in tokens}
        alike = [token for token in transcript.tokens if token.site in sites]
        # The data in another order may be written many times over, as a sort's passes are.
        if not (self.is_ordering and self.lens is Lens.VALUE and len(alike) % size == 0):
            near = [token for token in alike if token.heading in headings]
            before = [token for token in near if token.order < tokens[0].order]
            after = [token for token in near if token.order > tokens[-1].order]
            tokens = tokens if self.place.stream == "chosen" else before + tokens + after
        return _with_a_constant_lead(tokens, transcript)

    def holds(self, example: Example, same: Same) -> bool:
        return self.are_right(self.tokens(example), example, same)

    def are_right(self, tokens: list[Token], example: Example, same: Same) -> bool:
        due = self.lens.view(example)[1]
        if self.lens is Lens.CHARACTER and len(example.due) == 1 and str(due).isdecimal():
            return "".join(token.text for token in tokens) == str(due).zfill(len(tokens))
        return len(tokens) == len(due) and all(
            shows(token, self.lens.see(token, example), value, same)
            for token, value in zip(tokens, due, strict=True)
        )


def _with_a_constant_lead(tokens: list[Token], transcript: Transcript) -> list[Token]:
    """Take in a number of the program's text that stands before a list just as a member would."""
    first, second = tokens[0], tokens[:2][-1]
    lead = transcript.tokens[first.order - 1]
    is_adjacent = (
        lead.order + 2 == first.order + 1 == second.order and first.gap == second.gap != ""
    )
    is_constant = lead.result is None and type(lead.value) is type(first.value) is int
    return [lead, *tokens] if is_adjacent and is_constant else tokens


def shows(token: Token, seen: Value, due: Value, same: Same) -> bool:
    """Tell whether a token stands for the due value, as rounded to the digits that it shows."""
    if seen is NOTHING:
        return False
    is_real = type(seen) is float and seen is token.value and type(due) in (int, float)
    return same(seen, due) or (is_real and is_rounded(token.text, cast(float, due)))


def locate(
    examples: Sequence[Example],
    usual: Dependence,
    same: Same,
    lenses: Sequence[Lens] = (Lens.VALUE,),
    *,
    is_list: bool = False,
) -> Answer:
    """Find the place that gives the due values most often, and of several such the last.

    The examples start with those of `usual`. A later lens is taken only where it does better.
    """
    asked = [example for example in examples if example.due]
    telling = [example for example in examples[: len(usual.examples)] if example.due] or asked

    def allows(answer: Answer) -> bool:
        if telling[0].transcript.chosen is None:
            return not _is_interim(answer, telling[0], usual)
        return all(_is_chosen(answer, example) for example in telling)

    is_ordering = all(1 < len(example.data) == len(example.due) for example in telling)
    best = Answer(is_list=is_list)
    for lens in lenses if asked else ():
        places = dict.fromkeys(_proposals(telling, asked, lens, same))
        answers = [
            found for place in places if allows(found := Answer(place, lens, is_list, is_ordering))
        ]
        answers.sort(key=lambda answer: _last_order(answer, telling[0]), reverse=True)
        found = _fittest(answers, telling, asked, usual, same)
        if lens is lenses[0]:
            best = found if found.fit else _last_candidate(telling[0], usual, lenses, is_list)
        elif found.fit >= GOOD_FIT > best.fit or (lens is Lens.CHARACTER and found.fit > best.fit):
            best = found
        if best.fit == 1:
            break
    right = (example for example in asked if best.holds(example, same))
    sites = frozenset(token.site for example in right for token in best.tokens(example))
    return replace(best, is_ordering=is_ordering, sites=sites)


def _fittest(
    answers: list[Answer],
    telling: Sequence[Example],
    asked: Sequence[Example],
    usual: Dependence,
    same: Same,
) -> Answer:
    for answer in answers:
        if all(answer.holds(example, same) for example in asked):
            return replace(answer, fit=1.0)
    answers = [
        answer
        for answer in answers
        if {usual.kind(token) for example in telling for token in answer.tokens(example)}
        != {Provenance.ECHO}
    ]
    size = len(telling[0].data)
    # On a smaller size, or on equal values, many places are right by chance.
    others = [example for example in asked if len(set(example.data)) >= size] or asked

    def share(answer: Answer, examples: Sequence[Example]) -> float:
        return sum(answer.holds(example, same) for example in examples) / len(examples)

    fits = [min(max(share(answer, telling), share(answer, others)), 0.99) for answer in answers]
    top = max(fits, default=0.0)
    rivals = [answer for answer, fit in zip(answers, fits, strict=True) if fit >= top - 0.1]
    if not rivals:
        return Answer()
    return replace(max(rivals, key=lambda answer: share(answer, asked)), fit=top)


def _proposals(
    telling: Sequence[Example], asked: Sequence[Example], lens: Lens, same: Same
) -> Iterator[Place]:
    for example in [*telling[:_PROPOSERS], *asked[:: len(asked) // _PROPOSERS + 1], asked[-1]]:
        transcript, due = lens.view(example)
        size, count = len(example.data), len(due)
        for name, stream in transcript.streams.items() if due else ():
            starts = [
                start
                for start in range(len(stream) - count + 1)
                if all(
                    shows(stream[at], lens.see(stream[at], example), value, same)
                    for at, value in enumerate(due, start)
                )
            ]
            for start in [*starts[: -_MOST_PROPOSALS - 1 : -1], *starts[:1]]:
                for from_end, skipped in ((True, len(stream) - start - count), (False, start)):
                    for lists in range(min((skipped + 2) // size, MOST_LISTS) + 1):
                        yield Place(name, from_end, skipped - lists * size, lists)


def _last_order(answer: Answer, example: Example) -> int:
    return max((token.order for token in answer.tokens(example)), default=-1)


def _is_chosen(answer: Answer, example: Example) -> bool:
    chosen = {token.result for token in example.transcript.chosen or ()}
    return chosen.issuperset(token.result for token in answer.tokens(example))


def _is_interim(answer: Answer, example: Example, usual: Dependence) -> bool:
    """Tell whether a single answer is part of an echo, of a sorted list, or of a running total."""
    tokens, transcript = answer.tokens(example), example.transcript
    if answer.is_list or answer.lens is Lens.CHARACTER or not tokens:
        return False
    token = tokens[0]
    if token.field not in usual.series:
        return False
    if len(example.data) > 2 and {*example.data} <= {
        answer.lens.see(member, example) for member in transcript.fields[token.field]
    }:
        return True
    later = (other for other in usual.worked_out(transcript) if other.order > token.order)
    return any(
        other.field not in usual.series and usual.kind(other) is usual.kind(token)
        for other in later
    )


def _last_candidate(
    example: Example, usual: Dependence, lenses: Sequence[Lens], is_list: bool
) -> Answer:
    """Where no place is ever right, take the last thing written that could be the answer."""
    if example.transcript.chosen is not None:
        return Answer(Place("chosen"), is_list=is_list)
    values = example.transcript.values

    def likeness(token: Token) -> tuple[bool, bool, bool, int]:
        kind = usual.kind(token)
        is_worked_out = kind in (Provenance.CHOSEN, Provenance.COMPUTED)
        is_alike = (kind is Provenance.CHOSEN) == (example.due[0] in example.data)
        return (token.field in usual.series) == is_list, is_worked_out, is_alike, token.order

    token = max(values, key=likeness, default=None)
    if token is None or (is_list and token.field not in usual.series):
        return Answer(is_list=is_list)
    is_spelled = Lens.CHARACTER in lenses and token.field in usual.series and len(token.text) < 2
    if is_list or is_spelled:
        return Answer(
            Place(("site", token.site)), Lens.CHARACTER if is_spelled else Lens.VALUE, is_list
        )
    return Answer(Place(skipped=len(values) - 1 - values.index(token)))


def selection_of(
    runs: Sequence[Outcome], results: Sequence[Sequence[int]], *, from_end: bool = True
) -> Selection | None:
    """Spell as --results those with these indexes in these runs, if one spelling fits them all."""
    run, indexes = max(zip(runs, results, strict=True), key=lambda pair: len(pair[1]))
    lines = {run.lines[index] for index in indexes} if run.lines else set()
    for line in [None, *lines][: 1 + (len(lines) == 1)] if indexes else ():
        among = Selection(line=line).indexes(run)
        onward = [among.index(index) + 1 for index in indexes]
        back = [number - len(among) - 1 for number in onward]
        between = Selection(((onward[0], back[-1]),), line)
        ends = [Selection.of(back, line), Selection.of(onward, line)]
        for selection in [*ends[:: 1 if from_end else -1], between]:
            if list(map(selection.indexes, runs)) == list(map(list, results)):
                return selection
    return None


class Sample(NamedTuple):
    case: Sequence[Value]
    is_usual: bool  # It has neither ties nor a number below 1.
    run: Outcome  # Of a program.
    due: Sequence[Value]  # What a function gives.


def line_up(samples: Sequence[Sample], same: Same) -> Selection | None:
    """Find the results that give a function's values on every sample, and are no mere echo."""
    samples = sorted(samples, key=lambda sample: not sample.is_usual)
    examples = [Example(case, results_only(run), due) for case, _, run, due in samples]
    usual = Dependence(examples[: sum(sample.is_usual for sample in samples) or None])
    parts = [examples]
    answers = [locate(examples, usual, same, is_list=len(examples[0].due) != 1)]
    if answers[0].fit < 1 and len({len(example.due) for example in examples}) == 1:
        count = min(len(examples[0].due), _MOST_SCATTERED)
        parts = [
            [replace(one, due=one.due[at : at + 1]) for one in examples] for at in range(count)
        ]
        answers = [locate(part, usual, same) for part in parts]
    picks = [
        [
            token
            for answer, part in zip(answers, parts, strict=True)
            for token in answer.tokens(part[at])
        ]
        for at in range(len(examples))
    ]
    is_whole = [*map(len, picks)] == [len(example.due) for example in examples]
    if not is_whole or any(answer.fit < 1 for answer in answers):
        return None
    # An echo is the answer only of a program that writes nothing else of its data.
    whole = Dependence(
        [example for example in examples if len(example.data) == len(examples[0].data)]
    )
    is_echo = all(whole.kind(token) is Provenance.ECHO for token in picks[0])
    others = set(examples[0].transcript.tokens).difference(picks[0])
    if is_echo and any(whole.kind(token) is not Provenance.CONSTANT for token in others):
        return None
    indexes = [sorted({token.order for token in tokens}) for tokens in picks]
    if indexes != [[token.order for token in tokens] for tokens in picks]:
        return None
    return selection_of([sample.run for sample in samples], indexes, from_end=False)
