"""Records which compiler switches, such as `{$R+}`, are set at each place in a source."""

from bisect import bisect_right
from collections.abc import Mapping

from tornei.syntax.source import Source, Span

# Truths by capital letter, and sizes under "A bytes" and "Z bytes". What was never set is absent.
Switches = Mapping[str, int]
LEFT_OUT = "left out"  # This one is set where a condition leaves out a part of an `asm` statement.


class SwitchHistory:
    """The switches at every place. Each inclusion of a file is a Source with its own history."""

    def __init__(self) -> None:
        self._changes: dict[Source, tuple[list[int], list[Switches]]] = {}

    def record(self, source: Source, offset: int, switches: Switches) -> None:
        """Note that `switches` hold from `offset` on. A source's offsets must come in order."""
        offsets, states = self._changes.setdefault(source, ([], [{}]))
        offsets.append(offset)
        states.append(switches)

    def at(self, span: Span) -> Switches:
        if span.source not in self._changes:
            return {}
        offsets, states = self._changes[span.source]
        return states[bisect_right(offsets, span.start)]
