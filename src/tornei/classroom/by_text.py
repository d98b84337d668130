"""Parts of the answer that are read off the text: a wording, a drawing, or the rest of a line."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from statistics import mean
from textwrap import dedent

from tornei.classroom.doubts import READ_IT, Doubt, Lapse, means_option
from tornei.classroom.exercises import Way
from tornei.classroom.rows import Unclear
from tornei.classroom.samples import Criterion, Objection, Sample
from tornei.infer.answers import Same
from tornei.infer.transcripts import BLANK, NUMBER, Token, is_rounded
from tornei.infer.wordings import learn_wording, refuses
from tornei.inputs.plan import Data

_ECHO, _DIGITS = "\ue000", "\ue001"  # They stand for the text that was typed, and for any number.
_MOST_PLACES = 4
# Anything else beside the answer, such as the echo or a dash too many, is read as a part of it.
_OPENS = re.compile(rf"""(\A *|[^ {_ECHO}{_DIGITS}] +|[:=>"'\[(])\Z""")
_CLOSES = re.compile(rf"""\.?(\n|\Z)| +[^ {_ECHO}{_DIGITS}]|["'\])]""")


class ByWording(Criterion):
    """A part that is given in words. The way gives several answers if each would be right."""

    def __init__(self, way: Way, samples: list[Sample], name: str, means: dict[str, str]) -> None:
        """`name` is that of the exercise, and so may be among the words for True."""
        self.way, self.does = way, f"{way.name} in words"
        dues = [(sample.transcript, sample.example(way).due) for sample in samples]
        known = [(transcript, due[0]) for transcript, due in dues if len(due) == 1]
        if len({due for _, due in known}) < 2:
            advice = "give a --values, an --input or a table on which the answer varies"
            raise Unclear("the same answer is due on every input that was tried", advice)
        self.wording = learn_wording(known, means)
        names = {due: name if due is True else "" if due is False else str(due) for _, due in known}
        inputs = {tuple(sample.data) for sample in samples}
        self._doubts = dict(self.wording.doubts(names, 2 < len(names) == len(inputs)))
        self.fit = mean(self.wording.meanings(transcript) == {due} for transcript, due in known)

    def __str__(self) -> str:
        return str(self.wording)

    def objection(self, sample: Sample, same: Same) -> Objection | None:
        due, wording = sample.example(self.way).due, self.wording
        meanings = wording.meanings(sample.transcript)
        sentences = wording.sentences(sample.transcript)
        own = [f'"{line}"' for line, meaning in wording.main.items() if meaning in due]
        # A sentence that every run has means nothing, but it is what the pupil sees.
        said = sentences or [*filter(None, sample.transcript.sentences)][-1:]
        objection = Objection([f'"{line}"' for line in said], own[:1] or due[:1])
        if not due or (meanings and meanings <= {*due}):
            line = next((line for line in sentences if due and line in self._doubts), None)
            if line is None:
                return None
            learnt = {**wording.minor, **wording.main}
            as_learnt = " ".join(means_option(doubted, learnt[doubted]) for doubted in self._doubts)
            others = [str(other) for other in wording.main.values() if other not in due]
            likeliest = get_close_matches(line, others, n=2, cutoff=0)
            options = " or ".join([as_learnt, *(means_option(line, other) for other in likeliest)])
            return objection.doubted(self._doubts[line], options)
        if sentences and not meanings and len(due) > 1:
            in_doubt = objection.doubted("it has other words when values tie", "--distinct")
            return in_doubt if len(due) < len(sample.data) else None
        if not sentences and len(wording.main) == 1 and not own:
            is_plausible = not said and (due[0] is True) == any(map(refuses, wording.main))
            remedy = Lapse.SILENCE if is_plausible else READ_IT
            return objection.doubted(f"it has no words that are only for {due[0]}", remedy)
        return objection


class ByDrawing(Criterion):
    """A figure of signs, such as a triangle of stars. Its lines are due as they are."""

    does = "the drawing"

    def __init__(self, way: Way, samples: list[Sample]) -> None:
        self.way = way
        self._signs = {sign for sample in samples for sign in "".join(sample.answer)}
        if not any(self._lines(sample.transcript.template) for sample in samples):
            raise Unclear(f"it draws nothing with {self._spelled_signs}", READ_IT)

    @property
    def _spelled_signs(self) -> str:
        return " ".join(sorted(self._signs - {" ", "\n"}))

    def _lines(self, text: str) -> list[str]:
        own = (line for line in text.split("\n") if {*line} <= {" ", *self._signs})
        return [f'"{line.rstrip()}"' for line in dedent("\n".join(own)).split("\n") if line]

    def __str__(self) -> str:
        return f"the answer is its lines of {self._spelled_signs}"

    def objection(self, sample: Sample, same: Same) -> Objection | None:
        drawn = self._lines(sample.transcript.template)
        due = self._lines("\n".join(sample.answer))
        return None if drawn == due else Objection(drawn, due)


class ByLine(Criterion):
    """An answer that is whole only as a reader sees it, such as a text written word by word.

    From the start of its line to the end of the output, all else must be the same on every run.
    """

    def __init__(self, way: Way, samples: list[Sample], same: Same) -> None:
        self.way, self.does = way, way.name
        frames = Counter(frame for sample in samples for frame in self._frames(sample, same))
        self._before, self._after = max(frames, key=frames.__getitem__, default=("", ""))
        self.fit = mean(not self.objection(sample, same) for sample in samples) if frames else 0

    def _frames(self, sample: Sample, same: Same) -> Iterator[tuple[str, str]]:
        """Give what stands before and after each place that has the answer, from the last."""
        text, echo = _text_of(sample), _echo_of(sample)
        for due in sample.example(self.way).due:
            is_text = type(due) is str
            places = re.finditer(re.escape(str(due).rstrip()) if is_text else NUMBER, text)
            for place in list(places)[: -_MOST_PLACES - 1 : -1]:
                before = _masked(text[: place.start()].rpartition("\n")[2], echo)
                after = re.sub(r"\A +(?=\n|\Z)", "", text[place.end() :])
                # A later number may be a second answer, unless the answer is a text.
                after = _masked(after, echo) if is_text else after
                is_set_off = _OPENS.search(before) and _CLOSES.match(after)
                if place[0] and is_set_off and (is_text or _spells(place[0], due, same)):
                    yield before, after

    def _found(self, sample: Sample) -> re.Match[str] | None:
        before, after = (
            re.escape(part).replace(_ECHO, re.escape(_echo_of(sample))).replace(_DIGITS, r"\d+")
            for part in (self._before, self._after)
        )
        return re.search(rf"^{before}(.*){after}\Z", _text_of(sample), re.MULTILINE)

    def tokens(self, sample: Sample) -> list[Token]:
        found = self._found(sample)
        row = found and found.string.count("\n", 0, found.start())
        return [token for token in sample.transcript.tokens if token.row == row]

    def __str__(self) -> str:
        line = re.sub(f"[{_ECHO}{_DIGITS}]", BLANK, f"{self._before}{BLANK}{self._after}")
        words = line.partition("\n")[0].strip()
        return f"{self.does} is " + ("a line by itself" if words == BLANK else f'"{words}"')

    def objection(self, sample: Sample, same: Same) -> Objection | None:
        found, dues = self._found(sample), sample.example(self.way).due
        if not found or not dues:
            doubt = Doubt("it words its answer differently on some inputs", READ_IT)
            return Objection([], dues, doubt) if found or dues else None
        printed, due = found[1], dues[0]
        if type(due) is str and self._after[:1] in ("", "\n"):  # Blanks there cannot be seen.
            printed, due = printed.rstrip(), due.rstrip()
        return None if _spells(printed, due, same) else Objection([printed], [due])


def _spells(text: str, due: Data, same: Same) -> bool:
    if type(due) is str:
        return text == due
    if not re.fullmatch(f" *{NUMBER}", text):
        return False
    return same(float(text), due) or (len(text.partition(".")[2]) > 1 and is_rounded(text, due))


def _text_of(sample: Sample) -> str:
    """Give what it wrote after its last data. Where a number is due, a comma in one is a point."""
    text = sample.transcript.output[sample.run.start :]
    return text if sample.texts else re.sub(r"(?<=\d),(?=\d)", ".", text)


def _echo_of(sample: Sample) -> str:
    return next((text for text in sample.bench.feed.case(sample.case) if type(text) is str), "")


def _masked(words: str, echo: str) -> str:
    return re.sub(r"\d+", _DIGITS, words.replace(echo, _ECHO) if echo else words)
