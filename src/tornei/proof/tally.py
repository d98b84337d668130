"""Keeps what the runs of a problem have shown, apart from whether the two sides agree."""

from dataclasses import dataclass, field

from tornei.inputs.plan import Case, Data
from tornei.subjects.subject import Outcome

PICTURE = "the last picture"


@dataclass
class Tally:
    agreed: int = 0
    both_stop: int = 0
    excluded: int = 0  # By the observable or by `--skip-errors`, and not by a precondition.
    error: str | None = None  # The first error of a case that was not counted as agreeing.
    has_results: bool = False
    outputs: set[tuple[str, int]] = field(default_factory=set)  # Kept only until two differ.
    effects: set[str] = field(default_factory=set)  # Those of the first side, beyond its output.

    def note_effects(self, run: Outcome) -> None:
        self.effects.update(run.files or (), ["the exit code"] * bool(run.exit_code))
        self.effects.update([PICTURE] * bool(run.picture))


class EchoWatch:
    """Notices when the compared results took no work, and the real answer is elsewhere.

    For `Mark 7: pass`, a port that returns 7 agrees on every input and has not done the work.
    """

    def __init__(self) -> None:
        self.is_echo = True  # Each compared result has been a constant, or one slot of the input.
        self._compared, self._all = _Echoes(), _Echoes()
        self._wordings: set[str] = set()
        self.has_other_answer = False

    def see(self, case: Case, compared: list[Data], run: Outcome) -> None:
        self.is_echo = self._compared.hold(case, compared)
        if not self.has_other_answer:
            self._wordings.add(_wording(run))
            self.has_other_answer = len(self._wordings) > 1 or not self._all.hold(case, run.results)


class _Echoes:
    def __init__(self) -> None:
        self._first: list[Data] = []
        self._sources: list[set[int]] | None = None  # For each result, what it may repeat.

    def hold(self, case: Case, results: list[Data]) -> bool:
        """Tell whether each result has always been the same slot, or else its own first value."""
        if self._sources is None:
            self._first, self._sources = results, [{*range(len(case) + 1)} for _ in results]
        for sources, first, result in zip(self._sources, self._first, results, strict=False):
            sources -= {at for at in sources if (case[at] if at < len(case) else first) != result}
        return len(results) == len(self._sources) and all(self._sources)


def _wording(run: Outcome) -> str:
    """Return what a run wrote after its last data item, without the results and the blanks."""
    text: str = run.output
    for start, stop in reversed(run.spans):
        text = text[:start] + text[stop:]
    text = text[run.start :]
    for result in () if run.spans else run.results:
        text = text.replace(str(result), "", 1)
    return "".join(text.split())
