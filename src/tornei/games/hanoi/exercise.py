"""Shows the exercise, in which the player chooses a position, solves it and saves the result."""

import random
import time
from importlib.resources import files
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Horizontal, VerticalScroll
from textual.screen import ModalScreen, Screen
from textual.widgets import Button, Footer, Markdown, Static

from tornei.errors import TorneiError, printable
from tornei.games.hanoi.attempt import TOWERS, Attempt, Clock, shuffled
from tornei.games.hanoi.pegs import Pegs
from tornei.games.hanoi.results import SolvedGame, minutes_and_seconds, puzzle_name, save_result
from tornei.ports.hanoi import Position, minimum, tower

WELCOME = "Bring every disk to peg 3: drag it, click, or press 1, 2 and 3."


class Exercise(App[None]):
    ENABLE_COMMAND_PALETTE = False
    VERTICAL_BREAKPOINTS = [(0, "low"), (21, "high")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,Q,ctrl+c", "quit", "Quit")]

    def __init__(self, seed: int | None = None, clock: Clock = time.monotonic) -> None:
        super().__init__()
        self.table = PuzzleScreen(random.Random(seed), clock)

    def get_default_screen(self) -> Screen[None]:
        return self.table


class PuzzleScreen(Screen[None]):
    """Shows the choice of puzzle, the pegs, the score and a line of remarks."""

    AUTO_FOCUS = "Pegs"
    DEFAULT_CSS = """
    PuzzleScreen { align-vertical: middle; }
    #choices { dock: top; height: 1; align-horizontal: center; background: $panel; }
    #choices Static { width: auto; }
    #choices Button { min-width: 5; margin-left: 1; }
    #score { margin: 1 0; text-align: center; text-style: bold; }
    #remark { height: 4; padding: 1 2 0 2; text-align: center; }
    #remark.refusal { color: $text-error; }
    #remark.result { color: $text-success; text-style: bold; }
    PuzzleScreen.low #score { margin: 0; }
    PuzzleScreen.low #remark { height: 2; padding: 0 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u,U,backspace", "undo", "Undo"),
        Binding("h,H", "hint", "Hint"),
        Binding("r,R", "restart", "Restart"),
        Binding("plus,equals_sign", "resize_tower(1)", "Disks", key_display="+/-"),
        Binding("minus", "resize_tower(-1)", show=False),
        Binding("s,S", "shuffle", "Shuffled"),
        Binding("question_mark,f1", "help", "Help"),
    ]

    def __init__(self, rng: random.Random, clock: Clock) -> None:
        super().__init__()
        self._rng, self._clock = rng, clock
        self.pegs = Pegs(Attempt(tower(TOWERS[0]), clock), self._report)
        self._finished: Attempt | None = None

    @property
    def attempt(self) -> Attempt:
        return self.pegs.attempt

    def compose(self) -> ComposeResult:
        with Horizontal(id="choices"):
            yield Static("Disks")
            yield from (_choice(str(disks), f"tower({disks})") for disks in TOWERS)
            yield _choice("Shuffled", "shuffle")
        yield Static(id="score")
        yield Center(self.pegs)
        yield Static(WELCOME, id="remark", markup=False)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._show_score()
        self.set_interval(0.1, self._show_score)
        self.watch(self.app, "app_focus", lambda has_focus: self.attempt.set_focus(has_focus))

    def action_undo(self) -> None:
        self.pegs.act(lambda: f"Disk {self.attempt.undo().disk} is back.")

    def action_hint(self) -> None:
        self.pegs.act(self.attempt.hint)

    def action_restart(self) -> None:
        self._begin(self.attempt.start)

    def action_tower(self, disks: int) -> None:
        self._begin(tower(disks))

    def action_resize_tower(self, change: int) -> None:
        if (disks := len(self.attempt.start) + change) in TOWERS:
            self._begin(tower(disks))
        else:
            self._report(f"A tower has {TOWERS[0]} to {TOWERS[-1]} disks.", is_refusal=True)

    def action_shuffle(self) -> None:
        self._begin(shuffled(self._rng))

    def action_help(self) -> None:
        self.app.push_screen(Help())

    def _begin(self, start: Position) -> None:
        self.pegs.attempt = Attempt(start, self._clock)
        self.pegs.act(lambda: WELCOME)

    def _report(self, remark: str, is_refusal: bool) -> None:
        """Show what has just happened or, once the puzzle is solved, its result."""
        self.pegs.refresh()
        self._show_score()
        line = self.query_one("#remark", Static)
        if not self.attempt.is_solved:
            line.update(remark)
            line.set_classes("refusal" if is_refusal else "")
        elif self._finished is not self.attempt:
            self._finished, result = self.attempt, self.attempt.result()
            line.update(f"{_summary(result)}\n{_try_to_save(result)}")
            line.set_classes("result")

    def _show_score(self) -> None:
        attempt = self.attempt
        score = [
            puzzle_name(attempt.start),
            f"Moves {len(attempt.moves)}",
            f"Minimum {minimum(attempt.start)}",
            f"Hints {attempt.hints}",
            f"Time {minutes_and_seconds(attempt.stopwatch.seconds)}",
        ]
        self.query_one("#score", Static).update("    ".join(score))


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,Q,enter,question_mark,f1", "dismiss", "Back"),
        Binding("down", "read_on", "Read on", priority=True),
        Binding("ctrl+c", "app.quit", show=False),
    ]
    CSS = "Help { background: $background; } Help Markdown { max-width: 90; }"

    def compose(self) -> ComposeResult:
        text = files(__package__).joinpath("help.md").read_text(encoding="utf-8")
        yield VerticalScroll(Center(Markdown(text)))
        yield Footer(compact=True)

    def action_read_on(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down(animate=False)


def _choice(label: str, action: str) -> Button:
    button = Button(label, id=f"choose-{label.lower()}", action=f"screen.{action}", compact=True)
    button.can_focus = False  # The keys stay with the pegs.
    return button


def _summary(result: SolvedGame) -> str:
    return (
        f"Solved in {result.moves} moves; the minimum is {result.minimum}. "
        f"Hints used: {result.hints}. Active time: {minutes_and_seconds(result.seconds)}."
    )


def _try_to_save(result: SolvedGame) -> str:
    try:
        save_result(result)
    except TorneiError as error:
        return f"Not saved: {printable(str(error))}."
    saved = "Saved as assisted, outside the best times" if result.is_assisted else "Saved"
    return f"{saved}. Press R to play again."
