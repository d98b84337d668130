"""What a program wrote after it read its last data, as values and the words around them."""

import re
from collections.abc import Container, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import chain, pairwise, repeat
from string import digits
from typing import NamedTuple

from tornei.inputs.plan import Data
from tornei.subjects.data import flattened
from tornei.subjects.subject import Outcome

Value = object  # A number, a text or a Boolean. In a proof by paths it may be symbolic.
Field = tuple[Hashable, str]  # The expression that writes a value, and the words before it.

BLANK = "_"
_SYMBOLIC = "\ufffc"  # Stands in the output for a symbolic value.
# A hyphen straight after a number is a separator, and a digit straight after a letter is a name's.
NUMBER = r"(?<![\w.])-?\d{1,300}(?:\.\d+)?(?:[eE][-+]?\d+)?"
_NUMBERS = re.compile(f"({NUMBER})")
_NUMBERS_AND_WORDS = re.compile(rf"({NUMBER}(?!\w)|\w+)")
_GROUPED_NUMBERS = re.compile(rf"-?\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?|{NUMBER}")
_LEAD = re.compile(r"(?<![\w.])\d+\Z")
_SIGN = re.compile(r"(?<![^\s:=])-")
_BEFORE = re.compile(rf"(?:{_SIGN.pattern}|(?<![\w.])[\d{_SYMBOLIC}]+\.?)\Z")
_AFTER = re.compile(rf"[.eE]?[\d{_SYMBOLIC}]+")
_LONGEST_NUMBER = 40
_BLANKS = re.compile(r"_(?:[\s,;|]*_)+")


class Token(NamedTuple):
    value: Value
    text: str  # As it was spelled.
    site: Hashable  # The expression that wrote it, or else its own text.
    heading: str  # The nearest words before it.
    gap: str  # The text since the token before.
    row: int  # Its line of the output.
    order: int  # Its place among all the tokens.
    result: int | None  # Its place among the run's results. Constant text has none.
    start: int = -1  # Of its text in the output, if it is there.

    @property
    def field(self) -> Field:
        return self.site, self.heading

    @property
    def separator(self) -> str:
        """The gap without zeros that pad the value, as in 8.05 for a time."""
        return self.gap.rstrip("0")

    @property
    def shown(self) -> Value:
        """The value as a reader sees it, so a real has only the digits that were written."""
        return _parsed(self.text) if type(self.value) is float and self.text else self.value


@dataclass
class Transcript:
    tokens: list[Token] = field(default_factory=list)
    template: str = ""  # The text, with a blank for each value.
    output: str = ""
    chosen: list[Token] | None = None  # By the user, as the only ones that can be the answer.

    @property
    def values(self) -> list[Token]:
        """The tokens that are results, and not constant text."""
        return self.streams.get("values", [])

    def with_chosen(self, results: list[int]) -> "Transcript":
        chosen = [token for index in results for token in self.tokens if token.result == index]
        return Transcript(self.tokens, self.template, self.output, chosen)

    def neighbours(self) -> Iterator[tuple[Token, Token]]:
        """Give each two values that have only words between them."""
        for before, after in pairwise(self.tokens):
            if before.result is not None and after.result is not None:
                yield before, after

    def reading(self, token: Token, separators: Container[str]) -> str | None:
        """Give the other number that a reader sees, if a sign or digits run into this one.

        Two values with one of the `separators` between them are read apart.
        """
        start, stop, output = token.start, token.start + len(token.text), self.output
        if start < 0:
            return None
        before, after = self.tokens[token.order - 1], self.tokens[token.order + 1 : token.order + 2]
        lead = tail = None
        if not (token.order and before.result is not None and token.separator in separators):
            lead = _BEFORE.search(output, max(start - _LONGEST_NUMBER, 0), start)
        if not (after and after[0].result is not None and after[0].separator in separators):
            tail = _AFTER.match(output, stop)
        if not (lead or tail):
            return None
        text = output[lead.start() if lead else start : tail.end() if tail else stop]
        is_a_number = re.fullmatch(NUMBER, text.replace(_SYMBOLIC, "1"))
        return text if is_a_number and _parsed(text) != _parsed(token.text) else None

    @cached_property
    def sentences(self) -> list[str]:
        """Each line of the template. A list is one blank, so that its length does not show."""
        return [" ".join(_BLANKS.sub(BLANK, line).split()) for line in self.template.split("\n")]

    def phrase(self, token: Token) -> str:
        """Quote the program's own words for one value."""
        sentence = self.sentences[token.row]
        if not any(map(str.isalpha, sentence)):
            return f"{token.heading} {sentence or BLANK}".strip()
        follows_a_word = token.heading.isalpha() and token.heading in sentence
        has_words = follows_a_word or any(map(str.isalpha, token.gap.rpartition("\n")[2]))
        if sentence.count(BLANK) > 1 and has_words:
            return f"{token.heading.lstrip(',;. ')} {BLANK}"
        return sentence

    def labels(self, answers: Sequence[Token]) -> tuple[list[str], list[str]]:
        """Give the words before each answer, and those after it, up to another on its line."""
        gaps = [*(token.gap for token in self.tokens), self.template.rpartition(BLANK)[2]]
        cuts = sorted({0, len(gaps), *(token.order + 1 for token in answers)})
        ending = {stop: " ".join(gaps[start:stop]) for start, stop in pairwise(cuts)}
        starting = dict(zip(cuts, ending.values(), strict=False))
        before = [ending[token.order + 1].rpartition("\n")[2] for token in answers]
        return before, [starting[token.order + 1].partition("\n")[0] for token in answers]

    @cached_property
    def streams(self) -> dict[Hashable, list[Token]]:
        """The tokens of each site and of each heading, all the values, and everything."""
        streams: dict[Hashable, list[Token]] = {}
        for token in self.tokens:
            if token.result is not None:
                for key in (("site", token.site), ("heading", token.heading), "values"):
                    streams.setdefault(key, []).append(token)
        return streams | {"everything": self.tokens, "chosen": self.chosen or []}

    @cached_property
    def fields(self) -> dict[Field, list[Token]]:
        fields: dict[Field, list[Token]] = {}
        for token in self.tokens:
            fields.setdefault(token.field, []).append(token)
        return fields

    @cached_property
    def by_character(self) -> "Transcript":
        """The same, with a token for each character of a text and each digit of an integer."""
        spelled = (token for token in self.tokens if type(token.value) in (int, str))
        parts = ((token, *pair) for token in spelled for pair in enumerate(str(token.value)))
        tokens = [
            token._replace(
                value=character, text=character, order=order, gap="" if at else token.gap
            )
            for order, (token, at, character) in enumerate(parts)
        ]
        return Transcript(tokens, self.template)


def transcribe(
    run: Outcome,
    labels: tuple[str, ...] | None = None,
    is_call: bool = False,
    constants: Sequence[str] = (),
) -> Transcript:
    """Split a run's output at its results.

    Where the data or the answers are text, `labels` has the program's own texts, to tell them from
    the rest of a string that it writes. Otherwise a string is words, with perhaps numbers in them.
    A script's texts are looked for outside its `constants`, which may well have the same letters.
    """
    output = run.output
    if not isinstance(output, str):  # Each symbolic value took up one character.
        output = _SYMBOLIC.join(output[::2])
    results = plain_values(run.results)
    scribe, position = _Scribe(labels, knows_values=not is_call), run.start
    spans = run.spans or _searched(output, results if run.sites else (), position, constants)
    # What a function returns comes after anything that it prints.
    ends = pairwise(chain(spans, repeat((len(output), len(output)))))
    for index, (value, site, ((start, stop), (following, _))) in enumerate(
        zip(results, run.sites or repeat(0), ends, strict=False)
    ):
        is_touched = position < start or stop < following
        if is_touched and type(value) is int and output[start:stop] == str(value):
            # A reader takes a minus sign or digits that touch a number for a part of it.
            lead = _LEAD.search(output[position:start])
            start -= len(lead[0]) if lead and value >= 0 else 0
            start -= value > 0 and start > position and bool(_SIGN.match(output, start - 1))
            stop = following - len(output[stop:following].lstrip(digits))
            value = value if stop - start == len(str(value)) else _parsed(output[start:stop])
        if position < start:
            scribe.add_text(output[position:start], position)
        is_returned = type(value) is float and not run.sites  # It may have been rounded.
        text = str(value) if is_returned else output[start:stop].strip()
        if type(value) is float and not run.spans and _is_cut(text, value):
            value = int(text)
        is_unseen = not text and type(value) in (int, float) and run.sites and not run.files
        if not is_unseen:
            own = value if type(value) is str else text
            scribe.add_result(value, text, site, index, output.find(own, start, stop))
        position = stop
    scribe.add_text(output[position:], position)
    return Transcript(scribe.tokens, "".join(scribe.template), output)


def plain_values(results: list[Data]) -> list[Data]:
    """Flatten the results, and take each Extended as the float that is nearest to it."""
    return [float(value) if isinstance(value, float) else value for value in flattened(results)]


def results_only(run: Outcome) -> Transcript:
    """Give a token for each result, whatever its type, and none of the words."""
    results = flattened(run.results)
    pairs = enumerate(zip(results, run.sites or repeat(0), strict=False))
    return Transcript([Token(value, "", site, "", "", 0, at, at) for at, (value, site) in pairs])


def _searched(
    output: str, results: Sequence[Value], position: int, constants: Sequence[str]
) -> Iterator[tuple[int, int]]:
    """Find in a script's output each value that it printed, since it formats them by itself."""
    masked, spelled = output, "".join(value for value in results if type(value) is str)
    for constant in (constant for constant in constants if constant not in spelled):
        masked = masked.replace(constant, "\0" * len(constant))
    for value in results:
        text = str(value) if type(value) in (int, float, str, bool) else _SYMBOLIC
        start = masked.find(text, position) if type(value) is str else -1
        start = output.find(text, position) if start < 0 else start
        span = (start, start + len(text)) if start >= 0 else (position, position)
        if start != position and (type(value) is int or type(value) is float):
            numbers = (kind.finditer(output, position) for kind in (_NUMBERS, _GROUPED_NUMBERS))
            shown = (n for n in chain(*numbers) if is_rounded(n[0], value) or _is_cut(n[0], value))
            span = next((number.span() for number in shown), span)
        elif start > position and masked[start - 1].isalpha() and type(value) is str:
            word = re.compile(rf"\b{re.escape(text)}\b").search(output, position)
            span = word.span() if word else span
        position = span[1]
        yield span


def _is_cut(text: str, number: float) -> bool:
    """Tell whether a text is the whole part of the number, as `%d` gives it, and not rounded."""
    return text == str(number).partition(".")[0] and not is_rounded(text, number)


def is_rounded(text: str, number: float) -> bool:
    """Tell whether a text spells the number, to the digits that it shows."""
    try:
        shown = Decimal(text.replace(",", ""))
        unit = Decimal(1).scaleb(int(shown.as_tuple().exponent))
        return abs(shown - Decimal(number)) <= unit * Decimal("0.500001")
    except (ArithmeticError, ValueError):
        return False


class _Scribe:
    def __init__(self, labels: tuple[str, ...] | None, knows_values: bool) -> None:
        """If it knows which numbers are values, any other is a word, as in "Quadrant 2"."""
        self._knows_values = knows_values
        self.tokens: list[Token] = []
        self.template: list[str] = []
        self._labels = labels
        self._pattern = _NUMBERS if labels is None else _NUMBERS_AND_WORDS
        self._heading, self._gap, self._row = "", "", 0
        self._kept: str | None = None  # The heading of the last line, if that began with a value.

    def add_result(self, value: Value, text: str, site: Hashable, index: int, at: int) -> None:
        if type(value) is bool:
            self._add(value, text, site, None, f" {value} ")
        elif type(value) is not str:
            if value is not None:
                self._add(value, text, site, index, BLANK, at)
        elif self._labels is None:
            self.add_text(value, at, site, index)
        else:
            parts = _split_at(value, self._labels)
            for turn, part in enumerate(parts):
                if turn % 2:
                    self.add_text(part, -1)
                elif part or len(parts) == 1:
                    self._add(part, part, site, index, BLANK)

    def add_text(self, text: str, at: int, site: Hashable = None, index: int | None = None) -> None:
        """`at` is its place in the output, or -1."""
        offset = 0
        for words, heading, spelled, value in _scan(text, self._pattern):
            self.template.append(words)
            self._gap, self._row = self._gap + words, self._row + words.count("\n")
            self._heading = heading or self._heading
            if spelled:
                own = (self._gap, spelled) if site is None else (site, words)
                is_a_word = value is spelled or (site is None and self._knows_values)
                start = -1 if at < 0 else at + offset + len(words)
                self._add(value, spelled, own, index, spelled if is_a_word else BLANK, start)
                offset += len(words) + len(spelled)
                self._heading = spelled if value is spelled else self._heading

    def _add(
        self, value: Value, text: str, site: Hashable, index: int | None, shown: str, at: int = -1
    ) -> None:
        order = len(self.tokens)
        if not order or self.tokens[-1].row < self._row:
            self._open_line()
        token = Token(value, text, site, self._heading, self._gap, self._row, order, index, at)
        self.tokens.append(token)
        self.template.append(shown)
        self._gap = ""

    def _open_line(self) -> None:
        """In "1 is odd, 2 is even", line by line, the words go with the value before them."""
        trailer, _, rest = self._gap.partition("\n") if self.tokens else ("", "", self._gap)
        if self._kept is not None and not (_last_words(rest) or trailer.rstrip().endswith(":")):
            self._heading = self._kept
        self._kept = None if _last_words(rest.rpartition("\n")[2]) else self._heading


@lru_cache(maxsize=4096)
def _scan(text: str, pattern: re.Pattern[str]) -> list[tuple[str, str, str, Value]]:
    """Give each stretch of words, its last line that has any, and the token after it."""
    parts = [*pattern.split(text), ""]
    return [
        (words, _last_words(words), spelled, _parsed(spelled))
        for words, spelled in zip(parts[::2], parts[1::2], strict=True)
    ]


def _last_words(text: str) -> str:
    lines = (line.strip() for line in reversed(text.split("\n")))
    return next((line for line in lines if any(map(str.isalpha, line))), "")


def _parsed(text: str) -> Value:
    if not re.fullmatch(NUMBER, text):
        return text
    return int(text) if text.lstrip("-").isdecimal() else float(text)


@lru_cache(maxsize=4096)
def _split_at(text: str, labels: tuple[str, ...]) -> list[str]:
    found = sorted((label for label in labels if label in text), key=len, reverse=True)
    return re.split(f"({'|'.join(map(re.escape, found))})", text) if found else [text]
