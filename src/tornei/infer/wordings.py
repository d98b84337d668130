"""Which wording goes with which answer, where the answer is a yes, a no or one of a few texts.

A sentence means an answer if it is written just when that answer is due. That cannot show that two
sentences are exchanged, so the few words that can be read are then held against the result.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations, product

from tornei.infer.transcripts import BLANK, Transcript

# As spreadsheets save a Boolean, in the language of their menus.
TRUE = "true vero verdadeiro verdadero vrai wahr waar prawda истина"
FALSE = "false falso faux falsch onwaar fałsz ложь"
_YES = f"{TRUE} yes si sí sì sim ja oui tak ano igen da да так evet ya có ναι"
_NO = (
    f"{FALSE} no not isn não nao non pas nein nicht kein keine nee niet geen nie ne není nem nu"
    " nej inte ikke ei не нет ні hayır hayir değil degil tidak bukan không khong όχι δεν"
)
_COMPLAINING = "error erro errore invalid invalido inválido impossible wrong"
_REFUSING = f"{_NO} none {_COMPLAINING}"
_YES_AND_NO = (True, "yes"), (False, "no")
_DIGITS = re.compile(r"\d+")
_FEW_ANSWERS = 5
_STEM = 4  # Letters. "Positivo" then counts as "positive". So does the short form "pos".


@dataclass(frozen=True)
class Wording:
    main: Mapping[str, Hashable]  # For each answer, the sentence that goes with it best.
    minor: Mapping[str, Hashable]  # Those of the runs that have none of the main ones.
    common: frozenset[str]  # Those that every run has, such as prompts.
    stated: frozenset[str]  # Those whose meaning the user has given.

    def sentences(self, transcript: Transcript) -> list[str]:
        """Give the sentences of a run that say an answer, or else all that are not common."""
        own = [line for line in lines_of(transcript, self.main) if line not in self.common]
        return [line for line in own if line in self.main] or own

    def meanings(self, transcript: Transcript) -> set[Hashable]:
        known = {**self.minor, **self.main}
        return {known[line] for line in self.sentences(transcript) if line in known}

    def __str__(self) -> str:
        return ", ".join(
            f'"{line}" = {answer}' for line, answer in {**self.main, **self.minor}.items()
        )

    def doubts(self, names: Mapping[Hashable, str], is_lookup: bool) -> Iterator[tuple[str, str]]:
        """Give each sentence that may be misread, and why. `names` has the model's own words.

        In a lookup each input has an answer of its own, so that any words at all would fit.
        """
        for line, answer in self.minor.items():
            nearest = max(self.main, key=lambda main: _likeness(line, main))
            if self.main[nearest] != answer or not _likeness(line, nearest):
                yield line, f'it also says "{line}", where {answer} is due'
        learnt = {line: answer for line, answer in self.main.items() if line not in self.stated}
        if self.stated and len(learnt) < 2:
            return
        unquoted = [line for line in learnt if not _words(str(learnt[line])) <= _words(line)]
        for line in unquoted if 2 * len(unquoted) <= len(learnt) else ():
            is_a_refusal = refuses(line) and not refuses(str(learnt[line]))
            if is_a_refusal or len(learnt) > _FEW_ANSWERS:
                yield line, f"it has the model's own words, but not for {learnt[line]}"
        frames = Counter(map(_blanked, self.main))
        for line, answer in learnt.items():
            number = int(answer) if type(answer) is bool else answer
            is_its_own = {*_DIGITS.findall(line)} & {*_DIGITS.findall(str(number))}
            is_short = any(str(answer).casefold().startswith(word) for word in _words(line))
            if is_lookup and line in unquoted and not is_short:
                yield line, f'nothing shows that "{line}" means {answer}'
            elif frames[_blanked(line)] > 1 and not is_its_own:
                yield line, f'only its number says that "{line}" means {answer}'
        for line in self._exchanged(names):
            if line in learnt:
                yield line, f'"{line}" may not mean {learnt[line]}, for which it is written'

    def _exchanged(self, names: Mapping[Hashable, str]) -> Iterator[str]:
        """Give each sentence that has the words of another answer, or negates the one for no."""
        lines = {answer: line for line, answer in self.main.items()}
        yes, no = (next((a for a in lines if a in pair), None) for pair in _YES_AND_NO)
        said = _own_stems(lines, [_STEM])
        due = _own_stems({answer: names.get(answer, "") for answer in lines}, [_STEM - 1, _STEM])
        for answer, line in lines.items():
            denies = not _words(line).isdisjoint(_words(_NO))
            for other in (other for other in lines if other != answer):
                marks = _words(_YES if other == yes else _NO if other == no else "")
                is_named = (said[answer] & due[other] and not denies) or _words(line) & marks
                if is_named and not (said[other] & due[other] or _words(lines[other]) & marks):
                    yield line
        if yes is not None and no is not None and _negates(lines[yes], lines[no]):
            yield lines[yes]


def learn_wording(
    examples: Sequence[tuple[Transcript, Hashable]], means: Mapping[str, str]
) -> Wording:
    """Each example is a transcript and the answer that was due. `means` is what the user said."""
    written = {line for transcript, _ in examples for line in transcript.sentences}
    lines = [lines_of(transcript, written) for transcript, _ in examples]
    common = frozenset({"", *set(lines[0]).intersection(*lines)})
    totals = Counter(due for _, due in examples)
    counts: dict[str, Counter[Hashable]] = defaultdict(Counter)
    for own, (_, due) in zip(lines, examples, strict=True):
        for line in own:
            if line not in common:
                counts[line][due] += 1

    def bond(line: str, answer: Hashable) -> float:
        """How much more often the sentence is written for this answer than for any other."""
        if quoted := [due for due in totals if _words(line) == _words(str(due))]:
            return 2 if answer in quoted else 0  # The model's own words mean what they say.
        shares = {due: count / totals[due] for due, count in counts[line].items()}
        is_commonest = counts[line].most_common(1)[0][0] == answer  # It decides between equals.
        return shares.pop(answer, 0) - max(shares.values(), default=0) + is_commonest * 1e-6

    main = {line: due for line, due in product(counts, totals) if is_stated(line, due, means)}
    stated = frozenset(main)
    unstated = [line for line in reversed(counts) if line not in stated]
    for answer in sorted(totals, key=str, reverse=type(examples[0][1]) is bool):
        best = max(unstated, key=lambda line: bond(line, answer), default=None)
        if best is not None and bond(best, answer) > 0:
            main[best] = answer
    strays = dict.fromkeys(line for own in lines if main.keys().isdisjoint(own) for line in own)
    minor = {line: next(iter(counts[line])) for line in strays if len(counts[line]) == 1}
    return Wording(main, minor, common, stated)


def lines_of(transcript: Transcript, known: Container[str]) -> dict[str, None]:
    """Give its sentences. "2 is prime" counts as "_ is prime", if that is a known one."""
    lines = transcript.sentences
    return dict.fromkeys(_blanked(line) if _blanked(line) in known else line for line in lines)


def _blanked(line: str) -> str:
    return _DIGITS.sub(BLANK, line)


def is_stated(line: str, answer: object, means: Mapping[str, str]) -> bool:
    """Tell whether the user has said that the sentence stands for this answer."""
    stated = ((_words(words), _words(meaning)) for words, meaning in means.items())
    return (_words(line), _words(str(answer))) in stated


def is_part_of(line: str, sentences: Iterable[str]) -> bool:
    """Tell whether one of the sentences has all its words or, if it has none, is just the same."""
    words = _words(line)
    return any(words <= _words(other) if words else line == other for other in sentences)


def refuses(sentence: str) -> bool:
    return not _words(sentence).isdisjoint(_words(_REFUSING))


def complains(sentence: str) -> bool:
    return not _words(sentence).isdisjoint(_words(_COMPLAINING))


def are_exchanged(ours: Sequence[list[str]], theirs: Sequence[list[str]]) -> bool:
    """Tell whether two labels fit each other's answers, and fit their own on no reading.

    Each side has several readings of its words, and each reading a label for each answer.
    """
    readings = [
        pair for pair in product(ours, theirs) if len(pair[0]) == len(pair[1]) <= _FEW_ANSWERS
    ]

    def fit(a: int, b: int, first: int, second: int) -> int:
        # A third label, such as "no profit and no loss", may have the words of both.
        stems = ([_own_stems({a: own[a], b: own[b]}, [_STEM]) for own in pair] for pair in readings)
        shared = ((said[a] & due[first], said[b] & due[second]) for said, due in stems)
        return max((sum(map(len, words)) for words in shared if all(words)), default=0)

    pairs = combinations(range(len(readings[0][0]) if readings else 0), 2)
    return any(fit(a, b, b, a) > fit(a, b, a, b) for a, b in pairs)


@lru_cache(maxsize=4096)
def _words(sentence: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", sentence.casefold()))


def _own_stems(texts: Mapping[Hashable, str], lengths: list[int]) -> dict[Hashable, set[str]]:
    """Give for each answer the beginnings of the words that only its text has."""
    spaced = (re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text) for text in texts.values())
    words = ([word for word in _words(text) if word[2:] or word.isdigit()] for text in spaced)
    stems = [{word[:length] for word in own for length in lengths} for own in words]
    counts = Counter(stem for own in stems for stem in own)
    shared = {stem for stem in counts if counts[stem] > 1}
    return {answer: own - shared for answer, own in zip(texts, stems, strict=True)}


def _negates(longer: str, shorter: str) -> bool:
    """Tell whether a sentence is another with words added, or with a prefix as in "impar"."""
    added, lost = _words(longer) - _words(shorter), _words(shorter) - _words(longer)
    return bool(added) and all(
        len(root) > 2 and any(word.endswith(root) for word in added) for root in lost
    )


def _likeness(first: str, second: str) -> float:
    a, b = (re.findall(r"\w+", line.replace(BLANK, "").casefold()) for line in (first, second))
    return SequenceMatcher(None, a, b).ratio()
