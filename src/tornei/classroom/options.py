"""What the teacher asks of `check`. It holds for every file."""

from dataclasses import dataclass, field
from typing import Any

from tornei.classroom.doubts import Doubt, Lapse
from tornei.errors import TorneiError
from tornei.inputs.shapes import Fixed, Wildcard, parse_shape
from tornei.proof.selection import Selection

TIME_LIMIT = 20.0  # Seconds, for one file.


@dataclass(frozen=True)
class Options:
    expect: object = None  # A goal's name, a table or a subject. With none, nothing runs.
    values: Wildcard | None = None  # The range of every data number.
    input: str | None = None  # These four settle what would otherwise be worked out.
    results: Selection | None = None
    track: tuple[str, ...] = ()
    distinct: bool = False
    seed: int = 0
    timeout: float = TIME_LIMIT
    loading: dict[str, Any] = field(default_factory=dict)
    means: dict[str, str] = field(default_factory=dict)  # The answer that a sentence stands for.
    accept: frozenset[Lapse] = frozenset()

    def __post_init__(self) -> None:
        if self.input is not None:
            parse_shape(self.input, size=1)  # A slip in it is one message, and not one a row.

    def accepts(self, doubt: Doubt | None) -> bool:
        return doubt is not None and doubt.remedy in self.accept

    @property
    def has_ranges(self) -> bool:
        """Whether --values or --input gives a range for all the data."""
        entries = parse_shape(self.input or "", size=1).entries
        bounds = [entry.low for entry in entries if isinstance(entry, Wildcard)]
        return bool(self.values or (bounds and all(bounds)))

    @property
    def has_fractions(self) -> bool:
        ends = (self.values.low, self.values.high) if self.values else ()
        return any(end and type(end.guess) is float for end in ends)

    @property
    def rearranges(self) -> bool:
        """Whether --results puts a list into another order, which holds for only one size."""
        ends = [end for span in self.results.ranges for end in span] if self.results else []
        return len(ends) > 2 and ends != sorted(ends) and self.expect in ("sort", "builtins:sorted")


def parse_meaning(text: str) -> tuple[str, str]:
    words, _, answer = text.rpartition("=")
    if not (words.strip() and answer.strip()):
        raise TorneiError(f'--means is {text!r}; expected WORDS=ANSWER, such as "ganjil=False"')
    return words, answer


def parse_range(values: str | range | tuple[float, float]) -> Wildcard:
    """Read `--values 1..50`, or the same as a pair or a range."""
    if isinstance(values, range):
        values = values.start, values.stop - 1
    text = values if isinstance(values, str) else "..".join(map(str, values))
    low, _, high = (Fixed(part.strip()) for part in text.partition(".."))
    if isinstance(low.guess, str) or isinstance(high.guess, str) or low.guess > high.guess:
        raise TorneiError(f"--values is {text!r}; expected LOW..HIGH, such as 1..50 or 0.0..2.5")
    return Wildcard(low, high)
