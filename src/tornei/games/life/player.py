"""Plays Life in the terminal, with keys to pause, step, change the speed and pan."""

import time
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer, Static

from tornei.games.life import view
from tornei.games.life.game import Ending, Game, describe
from tornei.games.life.rules import Size
from tornei.ports.life import Board

SPEEDS = (1, 2, 5, 10, 20, 50, 100, 500, 2_000, 10_000)  # Generations a second.
USUAL_SPEED = 10
FRAME_SECONDS = 1 / 20
LONGEST_WAIT = 1_000  # Generations of a known cycle that are played rather than skipped.


class Player(App[None]):
    """Plays `game` until generation `last`, or until nothing moves, and then pauses."""

    ENABLE_COMMAND_PALETTE = False
    CSS = """
    #board { height: 1fr; content-align: center middle; }
    #status { height: 2; background: $panel; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,p,P", "pause", "Pause"),
        Binding("n,N,s,S,enter", "step", "Step"),
        Binding("plus,equals_sign", "speed(1)", "Faster", key_display="+"),
        Binding("minus", "speed(-1)", "Slower", key_display="-"),
        Binding("left", "pan(-1, 0)", "Move", key_display="←↑↓→"),
        Binding("right", "pan(1, 0)", show=False),
        Binding("up", "pan(0, -1)", show=False),
        Binding("down", "pan(0, 1)", show=False),
        Binding("r,R", "restart", "Restart"),
        Binding("q,Q,escape,ctrl+c", "quit", "Quit"),
    ]

    def __init__(self, game: Game, last: int | None = None) -> None:
        super().__init__()
        self.game, self.last = game, last
        self.paused = last == 0
        self.speed = _first_speed(last or 0)
        self._owed = 0.0  # Generations that are due, with the fraction of one.
        self._east = self._south = 0
        # A game notices its ending late, so a second one runs ahead to announce it on time.
        self._lookahead = game.restarted()

    @property
    def ending(self) -> Ending | None:
        ending = self._lookahead.ending
        return ending if ending and ending.shown_by <= self.game.generation else None

    def compose(self) -> ComposeResult:
        yield Static(id="board")
        yield Static(id="status", markup=False)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._lookahead.run_to(1)
        self.set_interval(FRAME_SECONDS, self.tick)

    def on_resize(self) -> None:
        self.call_after_refresh(self._show)

    def tick(self) -> None:
        """Play the generations that are due, but no more than a frame has time for."""
        if self.paused:
            return
        due, self._owed = divmod(self._owed + self.speed * FRAME_SECONDS, 1)
        deadline = time.monotonic() + FRAME_SECONDS / 2
        for _ in range(int(due)):
            self._advance()
            if self.paused or time.monotonic() > deadline:
                break
        if due:
            self._show()

    def _advance(self) -> None:
        generation = self.game.generation + 1
        self._lookahead.run_to(3 * generation + 1)
        self.game.ending = self._lookahead.ending
        if self.ending and self.last and self.last - generation > LONGEST_WAIT:
            generation = self.last
        self.game.run_to(generation)
        has_stopped = self.ending and self.ending.period == 1 and self.last is None
        if generation == self.last or has_stopped:
            self.paused = True

    def action_pause(self) -> None:
        self.paused = not self.paused
        self._show()

    def action_step(self) -> None:
        self.paused = True
        self._advance()
        self._show()

    def action_speed(self, change: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + change, 0), len(SPEEDS) - 1)]
        self._show()

    def action_pan(self, east: int, south: int) -> None:
        window = view.visible(self.game.start, self._screen_size())
        self._east += east * max(1, window.width // 8)
        self._south += south * max(1, window.height // 8)
        self._show()

    def action_restart(self) -> None:
        self.game = self.game.restarted()
        self._show()

    def _screen_size(self) -> Size:
        return Size(*self.query_one("#board").size)

    def _show(self) -> None:
        board = self.game.board
        self._show_board(board)
        self._show_status(board)

    def _show_board(self, board: Board) -> None:
        screen = self._screen_size()
        lines = view.framed(view.draw(board, screen, self._east, self._south), screen)
        colours = self.theme_variables
        style = f"{colours['success']} on {colours['surface']}"
        picture = Text("\n", no_wrap=True).join(Text(line, style) for line in lines)
        picture.highlight_regex("[─│┌┐└┘]+", colours["primary"])
        self.query_one("#board", Static).update(picture, layout=False)

    def _show_status(self, board: Board) -> None:
        torus, window = Size(board.width, board.height), view.visible(board, self._screen_size())
        pace = "Paused." if self.paused else f"Speed: {self.speed} a second."
        part = "" if window == torus else f", of which you see {window}"
        self.query_one("#status", Static).update(
            f"{describe(self.game.generation, board.population, self.ending)}\n"
            f"{pace} {self.game.rule} on the {torus} torus{part}.",
            layout=False,
        )


def _first_speed(generations: int) -> int:
    """Return the slowest speed that plays these generations in a minute, if any does."""
    wanted = max(USUAL_SPEED, generations // 60)
    return next((speed for speed in SPEEDS if speed >= wanted), SPEEDS[-1])
