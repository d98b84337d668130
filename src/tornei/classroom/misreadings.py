"""Reasons to think that a program's output, as a whole, says something else than was read in it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from operator import attrgetter

from tornei.classroom.by_value import ByValue
from tornei.classroom.doubts import CHOOSE, Doubt, Lapse
from tornei.classroom.rubric import IN_ANOTHER_ORDER, Rubric
from tornei.classroom.samples import Sample
from tornei.infer.dependence import Lens
from tornei.infer.transcripts import BLANK, Token, Transcript
from tornei.infer.wordings import are_exchanged, refuses
from tornei.subjects.data import flattened


def misreadings(rubric: Rubric) -> Iterator[Doubt]:
    """Leave out what the user has settled by saying where the answer is."""
    if rubric.fits:
        doubts = _of_an_answer(rubric)
        yield from (own for own in doubts if own.remedy != CHOOSE or not rubric.options.results)
    elif rubric.usual and not rubric.options.results and (reason := _of_no_answer(rubric)):
        yield Doubt(reason, CHOOSE)


def _of_an_answer(rubric: Rubric) -> Iterator[Doubt]:
    """Look for something that takes back an answer which is mostly right."""
    usual, is_goal = rubric.usual, rubric.is_goal
    if any(_has_a_neighbour(rubric, sample) for sample in (usual if is_goal else rubric.samples)):
        yield Doubt("beside its answer it gives other values in the same words", CHOOSE)
    if is_goal and any(_repeats_its_answer(rubric, sample) for sample in usual):
        yield Doubt("it gives its answer twice, and one may be meant as something else", CHOOSE)
    if not is_goal and any(_is_mislabelled(rubric, sample) for sample in usual):
        yield Doubt(f'what it calls "{rubric.name}" is not its right answer', CHOOSE)
    if any(_returns_another_thing(rubric, sample) for sample in rubric.samples):
        yield Doubt("what it returns would not serve its caller as the answer", Lapse.RETURN_TYPE)
    ours, theirs = _labels_of(rubric, usual[0]), rubric.exercise.labels
    if are_exchanged(ours, theirs):
        yield Doubt("it gives one answer under the model's words for another", Lapse.LABELS)
    if theirs and _has_twins(ours) and not (_has_twins(theirs) or rubric.list_lengths):
        yield Doubt("it has the same words for two parts that the model tells apart", Lapse.LABELS)
    if _contradicts_itself(rubric):
        yield Doubt("it says that there is no answer even where it gives one", Lapse.OTHER_WORDS)
    is_ordered = is_goal or rubric.options.results  # The one has no order, and the other gives it.
    if not is_ordered and rubric.valued != rubric.in_written_order(rubric.valued):
        yield IN_ANOTHER_ORDER


def _of_no_answer(rubric: Rubric) -> str | None:
    """Look for a sign that the answer is there, in a form that was not recognised."""
    usual = rubric.usual
    openings = {sample.run.output[: sample.run.start] for sample in usual}
    if rubric.list_lengths and len(openings) > 1 and not rubric.is_goal:
        return "it writes while it reads, and only what follows the last value is marked"
    if rearrangement(rubric):
        return "it seems to find the answer, but does not write it as a plain list"
    worst = min(rubric.criteria, key=attrgetter("fit"))
    works_out = any(map(rubric.worked_out, usual))
    if not isinstance(worst, ByValue):
        is_silent = works_out and not str(worst)
        return "it writes values, where words are due" if is_silent else None
    fields = {token.field for sample in usual for token in worst.tokens(sample)}
    wordings = {frozenset(sample.transcript.sentences) for sample in usual}
    is_single = rubric.is_goal and not worst.answer.is_list
    if fields and is_single and fields <= rubric.dependence.series:
        return "it writes the answer only as a part of a list"
    if not fields or (len(wordings) > 1 and not works_out):
        return "the answer is not among the values that it writes"
    return None


def _has_a_neighbour(rubric: Rubric, sample: Sample) -> bool:
    """Tell whether another value is written just as the answer is, after it or before its list."""
    tokens, transcript = rubric.tokens(sample), sample.transcript
    if not tokens or any(part.answer.lens is Lens.CHARACTER for part in rubric.valued):
        return False
    last = max(tokens, key=attrgetter("order"))
    if not rubric.list_lengths:
        is_last = transcript.fields[last.field][-1].value == last.value
        is_plain = len({token.field for token in tokens}) == len(rubric.valued)
        return not is_last or (is_plain and _ends_a_bare_series(tokens, transcript))
    if len(tokens) < 2:
        return False
    first, second, series = *tokens[:2], rubric.dependence.series
    lone = {token.order: token for token in transcript.values if token.field not in series}
    lead, tail = lone.get(first.order - 1), lone.get(last.order + 1)
    is_plain = (first.gap, first.order + 1) == (second.gap, second.order)
    if lead and is_plain and lead.value not in sample.data:
        return True
    if tail and any(tail.site in part.answer.sites for part in rubric.valued):
        return True
    ends_its_line = tail and transcript.sentences[tail.row].strip(".])").endswith(BLANK)
    return bool(tail and ends_its_line and tail.gap == last.gap)


def _ends_a_bare_series(answer: list[Token], transcript: Transcript) -> bool:
    """Tell whether a loop gives other answers first, and no counter shows them as steps."""
    ours, first = {token.field for token in answer}, min(answer, key=attrgetter("order"))
    varying = {name for name, own in transcript.fields.items() if len({t.text for t in own}) > 1}
    rows = {token.row for token in transcript.fields[first.field]}
    return first.field in varying and all(
        token.field in ours
        for token in transcript.values
        if token.row in rows and token.field in varying
    )


def _repeats_its_answer(rubric: Rubric, sample: Sample) -> bool:
    """Tell whether it writes a chosen value again, as it would in place of its position."""
    taken = rubric.tokens(sample)
    return not rubric.list_lengths and any(
        rival.lens is Lens.VALUE and not {*rival.tokens(sample.example())} <= {*taken}
        for rival in rubric.rivals
    )


def _is_mislabelled(rubric: Rubric, sample: Sample) -> bool:
    """Tell whether the exercise's own name heads another value, and not the single answer."""
    tokens = rubric.tokens(sample)
    name = re.compile(rf"\b{re.escape(rubric.name)}\b", re.IGNORECASE)
    if len(tokens) != 1 or rubric.list_lengths or name.search(sample.quote(tokens[0])):
        return False
    others = (token for token in rubric.worked_out(sample) if token.value != tokens[0].value)
    return any(name.search(token.gap) for token in others)


def _returns_another_thing(rubric: Rubric, sample: Sample) -> bool:
    """A reader of a program's output is more lenient than the caller of a function can be."""
    if not rubric.is_call or sample.run.in_place:
        return False
    match sample.run.results, sample.answer:
        case ([None], _) | ([str()], [bool()]):
            return False
        case [returned], [bool(due)]:
            return bool(returned) != due
        case [list()], [str()]:
            return not rubric.list_lengths
    tokens = rubric.tokens(sample)
    return bool(tokens) and all(token.result is None for token in tokens)


def _labels_of(rubric: Rubric, sample: Sample) -> Sequence[list[str]]:
    is_plain = all(part.answer.lens is Lens.VALUE for part in rubric.valued)
    return sample.transcript.labels(rubric.tokens(sample)) if is_plain else ()


def _has_twins(readings: Sequence[list[str]]) -> bool:
    labels = list(zip(*readings, strict=True))
    return any(labels.count(own) > 1 and any(map(str.isalpha, "".join(own))) for own in labels)


def _contradicts_itself(rubric: Rubric) -> bool:
    """Tell whether its only words for no answer, such as "Not found", come with answers too."""
    with_answer, without = set[str](), set[str]()
    for sample in rubric.samples if rubric.valued else ():
        (with_answer if rubric.tokens(sample) else without).update(sample.transcript.sentences)
    return without <= with_answer and any(map(refuses, without))


def rearrangement(rubric: Rubric) -> list[int] | None:
    """Give the results that make up a list, if it is all there in some other fixed order."""
    usual = rubric.usual
    if rubric.fits or not rubric.list_lengths or len(usual) < 3 or rubric.is_call:
        return None
    results = zip(*(flattened(sample.run.results) for sample in usual), strict=False)
    columns = {column: at for at, column in enumerate(results)}
    dues = zip_longest(*(sample.example(rubric.valued[0].way).due for sample in usual))
    indexes = [columns.get(due, -1) for due in dues]
    is_plain = indexes == sorted(indexes, reverse=True) or _is_a_block(indexes)
    # Only a sorted list is sure not to be pieced together with the help of an echo.
    is_scattered = not rubric.is_goal and not _is_a_block(sorted(indexes))
    return None if -1 in indexes or is_plain or is_scattered else indexes


def _is_a_block(indexes: list[int]) -> bool:
    return all(b == a + 1 for a, b in pairwise(indexes))
