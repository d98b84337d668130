"""Draws the three pegs, and lets the player lift and move a disk by mouse or by key."""

from collections.abc import Callable
from typing import ClassVar, Protocol

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget

from tornei.games.errors import IllegalMove
from tornei.games.hanoi.attempt import TOWERS, Attempt
from tornei.ports.hanoi import GOAL, PEGS

DISK_COLOURS = ("#ff8787", "#ffc078", "#ffe066", "#8ce99a", "#66d9e8", "#91a7ff", "#e599f7")
WOOD = "#8d7b68"
LEVELS = TOWERS[-1] + 1  # The height of a peg.
FIRST_LEVEL_LINE = 2  # Above the pegs are a line for the lifted disk and an empty one.
NARROWEST_COLUMN = 2 * TOWERS[-1] + 4


class Reporter(Protocol):
    def __call__(self, remark: str, is_refusal: bool) -> None: ...


class Pegs(Widget, can_focus=True):
    """A lifted disk stays on its peg in `attempt` until it is put down where the rules allow."""

    ALLOW_SELECT = False
    DEFAULT_CSS = f"Pegs {{ height: {FIRST_LEVEL_LINE + LEVELS + 2}; max-width: 90; }}"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(peg), f"touch({peg})", show=False) for peg in PEGS),
        Binding("left", "point(-1)", show=False),
        Binding("right", "point(1)", show=False),
        Binding("enter,space", "touch", show=False),
        Binding("up", "lift", show=False),
        Binding("down", "put_down", show=False),
        Binding("escape", "put_back", show=False),
    ]

    def __init__(self, attempt: Attempt, report: Reporter) -> None:
        super().__init__()
        self.attempt, self._report = attempt, report
        self.pointer = PEGS[0]
        self.lifted_from: int | None = None
        self._was_lifted_by_this_press = False

    def act(self, action: Callable[[], str]) -> None:
        """Empty the hand and do `action`. Report what it says, or why it was refused."""
        self.lifted_from = None
        try:
            remark = action()
        except IllegalMove as refusal:
            self._report(str(refusal), is_refusal=True)
        else:
            self._report(remark, is_refusal=False)

    def action_touch(self, peg: int | None = None) -> None:
        self.pointer = peg or self.pointer
        if self.lifted_from:
            self.action_put_down()
        else:
            self.action_lift()

    def action_point(self, step: int) -> None:
        self.pointer = PEGS[(self.pointer - 1 + step) % len(PEGS)]
        self.refresh()

    def action_lift(self) -> None:
        if not self.lifted_from:
            self.act(self._lift)

    def action_put_down(self) -> None:
        if (source := self.lifted_from) and source != self.pointer:
            self.act(lambda: self._move(source))
        else:
            self.action_put_back()

    def action_put_back(self) -> None:
        if self.lifted_from:
            self.act(lambda: "The disk is back where it was.")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not (peg := self._peg_at(event)):
            return
        self.pointer = peg
        self._was_lifted_by_this_press = not self.lifted_from
        if not self.lifted_from:
            self.act(lambda: self._lift(self._disk_at(peg, event.y - FIRST_LEVEL_LINE)))
        self.capture_mouse(bool(self.lifted_from))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.lifted_from and (peg := self._peg_at(event)):
            self.pointer = peg
            self.refresh()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """End a drag or a second click. After a first click the disk stays lifted."""
        self.release_mouse()
        peg = self._peg_at(event)
        if peg is None:
            self.action_put_back()
        elif self.lifted_from and not (self._was_lifted_by_this_press and peg == self.lifted_from):
            self.pointer = peg
            self.action_put_down()

    def _lift(self, grasped: int | None = None) -> str:
        disk = self.attempt.top_disk(self.pointer)
        if grasped not in (None, disk):
            raise IllegalMove(f"Disk {grasped} is under another. Only a top disk moves.")
        self.lifted_from = self.pointer
        return f"Disk {disk} is in your hand. Choose its peg."

    def _move(self, source: int) -> str:
        move = self.attempt.move(source, self.pointer)
        return f"Disk {move.disk} to peg {move.target}."

    @property
    def column_width(self) -> int:
        return max(NARROWEST_COLUMN, self.size.width // len(PEGS))

    def _peg_at(self, event: events.MouseEvent) -> int | None:
        if not self.size.contains(event.x, event.y):
            return None
        return min(event.x // self.column_width + 1, PEGS[-1])

    def _disk_at(self, peg: int, level: int) -> int | None:
        """Return the disk that lies `level` lines below the tip of `peg`."""
        disks = self.attempt.disks_on(peg)
        index = level - (LEVELS - len(disks))
        return disks[index] if 0 <= index < len(disks) else None

    def render(self) -> Text:
        columns = [self._column(peg) for peg in PEGS]
        for piece in (piece for column in columns for piece in column):
            piece.align("center", self.column_width)
        lines = (Text().join(pieces) for pieces in zip(*columns, strict=True))
        return Text("\n", no_wrap=True, overflow="crop").join(lines)

    def _column(self, peg: int) -> list[Text]:
        lifted = self.attempt.disks_on(self.lifted_from)[0] if self.lifted_from else None
        hand = Text() if peg != self.pointer else self._disk(lifted) if lifted else Text("▼")
        disks = (self._disk_at(peg, level) for level in range(LEVELS))
        levels = [self._disk(disk) if disk and disk != lifted else _wood("┃") for disk in disks]
        label = Text(f"{peg} (goal)" if peg == GOAL else str(peg))
        return [hand, Text(), *levels, _wood("▀" * self.column_width), label]

    def _disk(self, disk: int) -> Text:
        """Draw a disk in block characters, so that its width shows without colour too."""
        is_roomy = self.column_width > 4 * len(self.attempt.start) + 1
        colour = DISK_COLOURS[disk - 1]
        wing = ("█" * (2 * disk if is_roomy else disk + 1), colour)
        return Text.assemble(wing, (str(disk), f"bold black on {colour}"), wing)


def _wood(glyphs: str) -> Text:
    return Text.assemble((glyphs, WOOD))
