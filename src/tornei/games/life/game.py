"""Play a board forward, and find how the game ends, in constant memory.

A torus has only so many boards, so every game comes to repeat itself. From then on any generation,
however far off, is less than one period away.
"""

from typing import Literal, NamedTuple

from tornei.ports.life import CONWAY, Board, Rule
from tornei.ports.life.folding import folded, unfolded
from tornei.ports.life.stepping import repeated, stepper

PATIENCE = 10_000  # Generations to wait for an ending, when nobody says how many to play.
_FILTER_SIZE = 1_000_003


class Ending(NamedTuple):
    """From generation `since` on, the boards repeat with this `period`."""

    fate: Literal["died out", "stable", "cycle"]
    since: int
    period: int

    @property
    def shown_by(self) -> int:
        """Return the generation by which every board of the game has appeared."""
        return self.since + self.period if self.fate == "cycle" else self.since

    def earliest(self, generation: int) -> int:
        """Return the first generation that has the same board as this one."""
        return min(generation, self.since + (generation - self.since) % self.period)

    def __str__(self) -> str:
        return {
            "died out": f"Died out at generation {self.since}.",
            "stable": f"Stable from generation {self.since}.",
            "cycle": f"A cycle of period {self.period} from generation {self.since}.",
        }[self.fate]


class Game:
    """A game steps a board forward, and detects a cycle by Brent's method.

    That keeps one earlier board as a landmark, and moves it up each time the generation doubles.
    So `ending` is set within about three times as many generations as the first repeat took.
    """

    def __init__(self, start: Board, rule: Rule = CONWAY) -> None:
        self.start, self.rule = start, rule
        self.ending: Ending | None = None
        self._first = folded(*start)
        self._seen_filter = bytearray(_FILTER_SIZE)  # Marks the hash of each earlier board.
        self._step = stepper(start.width, start.height, rule)
        self._rewind()

    def _rewind(self) -> None:
        self._cells = self._landmark = self._first
        self.generation = self._landmark_generation = 0

    @property
    def board(self) -> Board:
        width, height, _ = self.start
        return Board(width, height, unfolded(width, height, self._cells))

    def restarted(self) -> "Game":
        """Return a copy at generation 0 that keeps what is known of the ending."""
        game = Game(self.start, self.rule)
        game.ending = self.ending
        return game

    def run_to(self, generation: int) -> None:
        """Move on, or back, to `generation`. It skips whole periods once the ending is known."""
        if generation < 0:
            raise ValueError("the first generation is 0")
        is_in_cycle = self.ending and generation >= self.ending.since
        if generation < self.generation and not is_in_cycle:
            self._rewind()
        self._search_until(generation)
        if self.ending:
            steps = self.ending.earliest(generation) - self.ending.earliest(self.generation)
            if steps < 0:
                steps += self.ending.period
            self._cells, self.generation = repeated(self._step, self._cells, steps), generation

    def run_to_ending(self) -> None:
        """Stop where the ending has shown itself, or after `PATIENCE` generations."""
        self._search_until(PATIENCE)
        if ending := self.ending_so_far():
            self.run_to(ending.shown_by)

    def ending_so_far(self) -> Ending | None:
        """Return the ending, if the next board is one that the game has already had."""
        if not self.ending and (period := self._period_of_next_board()):
            self.ending = self._ending_with(period)
        if self.ending and self.ending.since + self.ending.period <= self.generation + 1:
            return self.ending
        return None

    def _search_until(self, generation: int) -> None:
        while self.generation < generation and not self.ending:
            self._seen_filter[hash(self._cells) % _FILTER_SIZE] = True
            self._cells = self._step(self._cells)
            self.generation += 1
            if self._cells == self._landmark:
                self.ending = self._ending_with(self.generation - self._landmark_generation)
            elif self.generation > 2 * self._landmark_generation:
                self._landmark, self._landmark_generation = self._cells, self.generation

    def _period_of_next_board(self) -> int | None:
        """Find a repeat sooner than Brent's method. The filter spares most replays."""
        following = self._step(self._cells)
        if following == self._cells:
            return 1
        if not self._seen_filter[hash(following) % _FILTER_SIZE]:
            return None
        cells, period = self._first, None
        for distance in range(self.generation + 1, 1, -1):
            if cells == following:
                period = distance
            cells = self._step(cells)
        return period

    def _ending_with(self, period: int) -> Ending:
        """Find where the cycle starts, by replaying beside a copy that is one period ahead."""
        behind, since = self._first, 0
        ahead = repeated(self._step, behind, period)
        while behind != ahead:
            behind, ahead, since = self._step(behind), self._step(ahead), since + 1
        if period > 1:
            return Ending("cycle", since, period)
        return Ending("stable" if any(behind) else "died out", since, period)


def describe(generation: int, population: int, ending: Ending | None) -> str:
    cells = "1 live cell" if population == 1 else f"{population} live cells"
    return f"Generation {generation}: {cells}. {ending or 'Still changing.'}"
