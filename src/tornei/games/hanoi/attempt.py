"""Keeps the moves, hints and clock of one attempt at a position, apart from any screen."""

import random
import time
from collections.abc import Callable
from datetime import UTC, datetime

from tornei.games.errors import IllegalMove
from tornei.games.hanoi.results import SolvedGame
from tornei.ports.hanoi import GOAL, PEGS, Move, Position, key_moves, minimum

TOWERS = range(3, 8)
SHUFFLED_DISKS = 5

Clock = Callable[[], float]


def shuffled(rng: random.Random) -> Position:
    """Return a random position of five disks, with at least one on each peg."""
    while True:
        position = tuple(rng.choices(PEGS, k=SHUFFLED_DISKS))
        if set(position) == set(PEGS):
            return position


class Stopwatch:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._elapsed = 0.0
        self._started: float | None = None

    @property
    def seconds(self) -> float:
        return self._elapsed + (0 if self._started is None else self._clock() - self._started)

    def run(self, running: bool) -> None:
        self._elapsed = self.seconds
        self._started = self._clock() if running else None


class Attempt:
    """An attempt is timed from its first move to its last, while the window has the focus."""

    def __init__(self, start: Position, clock: Clock = time.monotonic) -> None:
        self.start = tuple(start)
        self.position = list(start)
        self.moves: list[Move] = []
        self.hints = 0
        self.stopwatch = Stopwatch(clock)
        self._has_begun = False

    @property
    def is_solved(self) -> bool:
        return all(peg == GOAL for peg in self.position)

    def disks_on(self, peg: int) -> list[int]:
        """Return the disks on a peg, from the top down."""
        return [disk for disk, place in enumerate(self.position, start=1) if place == peg]

    def top_disk(self, peg: int) -> int:
        """Return the disk that could leave `peg`, or refuse if there is none."""
        self._refuse_if_solved()
        if not (disks := self.disks_on(peg)):
            raise IllegalMove(f"Peg {peg} has no disk to move.")
        return disks[0]

    def move(self, source: int, target: int) -> Move:
        move = Move(self.top_disk(source), source, target)
        below = self.disks_on(target)
        if below and below[0] < move.disk:
            raise IllegalMove(f"Disk {move.disk} cannot go on disk {below[0]}, which is smaller.")
        self.position[move.disk - 1] = target
        self.moves.append(move)
        self._has_begun = True
        self.set_focus(True)
        return move

    def undo(self) -> Move:
        self._refuse_if_solved()
        if not self.moves:
            raise IllegalMove("There is no move to undo.")
        move = self.moves.pop()
        self.position[move.disk - 1] = move.source
        return move

    def hint(self) -> str:
        """Play the next move of the shortest solution, and say what it is for."""
        self._refuse_if_solved()
        *later, move = key_moves(self.position)
        self.move(move.source, move.target)
        self.hints += 1
        return f"Disk {move.disk} to peg {move.target}. Sub-goal: {_sub_goal(move, later)}."

    def set_focus(self, has_focus: bool) -> None:
        self.stopwatch.run(has_focus and self._has_begun and not self.is_solved)

    def result(self) -> SolvedGame:
        return SolvedGame(
            finished=datetime.now(UTC),
            start=self.start,
            moves=len(self.moves),
            minimum=minimum(self.start),
            hints=self.hints,
            seconds=round(self.stopwatch.seconds, 2),
        )

    def _refuse_if_solved(self) -> None:
        if self.is_solved:
            raise IllegalMove("This one is solved. Restart, or choose another.")


def _sub_goal(move: Move, later: list[Move]) -> str:
    if not later:
        return f"bring disk {move.disk}, the largest that is out of place, home to peg {GOAL}"
    waiting = later[-1]
    smaller = {2: "disk 1", 3: "disks 1 and 2"}.get(waiting.disk, f"disks 1 to {waiting.disk - 1}")
    return (
        f"get {smaller} onto peg {waiting.spare}, "
        f"so that disk {waiting.disk} can go to peg {waiting.target}"
    )
