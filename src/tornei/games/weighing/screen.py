"""Shows the game: the objects and the balance on the left, and the known order on the right."""

import random
from collections.abc import Callable
from string import ascii_lowercase
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Footer, Static

from tornei.games.errors import IllegalMove
from tornei.games.weighing import sketches
from tornei.games.weighing.game import Game, Puzzle, Refuted
from tornei.tracing.items import letter

WELCOME = (
    "Click two objects, or type their letters, to weigh them. When you know the answer, "
    "press Enter. Use as few weighings as you can."
)
_LEFT_WIDTH = 40
_LOGGED = 20  # The latest weighings.


class WeighingGame(App[None]):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    ALLOW_SELECT = False
    CSS = f"""
    #task {{ background: $panel; text-align: center; text-style: bold; }}
    #table {{ height: 1fr; }}
    #left {{ width: {_LEFT_WIDTH}; }}
    #score {{ text-align: center; text-style: bold; }}
    #shelf {{ height: 1; align-horizontal: center; }}
    #shelf Button {{ min-width: 3; width: 5; }}
    #weights {{ height: 1; text-align: center; }}
    #log {{ padding: 0 1; color: $text-muted; }}
    #order {{ width: 1fr; height: 100%; border: round gray; }}
    #remark {{ height: 3; padding: 0 1; text-align: center; }}
    #remark.refusal {{ color: $text-error; }}
    #remark.result {{ color: $text-success; text-style: bold; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "answer", "Answer", key_display="Enter"),
        Binding("u,U,backspace", "undo", "Undo"),
        Binding("question_mark", "hint", "Hint"),
        Binding("r,R", "restart", "Restart"),
        Binding("escape", "put_back", show=False),
        Binding("q,Q,ctrl+c", "quit", "Quit"),
    ]

    def __init__(self, puzzle: Puzzle, seed: int | None = None) -> None:
        super().__init__()
        self._rng = random.Random(seed)
        self.game = Game(puzzle, self._rng.getrandbits(32))
        self.last_played: Game | None = None  # A restart does not lose it until the next weighing.
        self._chosen: list[int] = []  # For the balance or, while answering, for the answer.
        self._is_answering = False
        self._weights: list[int] = []  # Those that refute the last answer.

    def compose(self) -> ComposeResult:
        yield Static(self.game.puzzle.task, id="task")
        with Horizontal(id="table"):
            with Vertical(id="left"):
                yield Static(id="score")
                yield Static(id="balance")
                yield Horizontal(*map(_object, range(self.game.puzzle.size)), id="shelf")
                yield Static(id="weights")
                yield Static(id="log")
            yield _Diagram(self._diagram, id="order")
        yield Static(id="remark", markup=False)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.query_one("#order").border_title = "Known: the upper is heavier"
        self._act(lambda: WELCOME)

    def on_key(self, event: events.Key) -> None:
        keys = list(ascii_lowercase[: self.game.puzzle.size])
        if event.key.lower() in keys:
            self.action_choose(keys.index(event.key.lower()))

    def action_choose(self, item: int) -> None:
        self._act(lambda: self._choose(item))

    def action_answer(self) -> None:
        self._act(self._begin_answer)

    def action_put_back(self) -> None:
        self._act(lambda: WELCOME, afresh=True)

    def action_undo(self) -> None:
        if self._chosen or self._is_answering:
            self.action_put_back()
        else:
            self._act(self._undo)

    def action_hint(self) -> None:
        self._act(self.game.hint, afresh=True)

    def action_restart(self) -> None:
        self.game = Game(self.game.puzzle, self._rng.getrandbits(32))
        self.action_put_back()

    def _undo(self) -> str:
        self.game.undo()
        return f"Weighing {len(self.game.weighings) + 1} is taken back."

    def _begin_answer(self) -> str:
        self.game.check_is_open()
        self._chosen, self._is_answering = [], not self._is_answering
        return self._question() if self._is_answering else WELCOME

    def _question(self) -> str:
        puzzle = self.game.puzzle
        named = f"So far: {' '.join(map(letter, self._chosen))}. " * bool(self._chosen)
        place = puzzle.place(puzzle.ranks[len(self._chosen)])
        return f"{named}Which is the {place}? Esc goes back to the balance."

    def _choose(self, item: int) -> str:
        """Take an object, or put it back. The last that is needed ends the weighing or answer."""
        self.game.check_is_open()
        (self._chosen.remove if item in self._chosen else self._chosen.append)(item)
        if self._is_answering:
            return self._answer()
        if len(self._chosen) < 2:
            return f"{letter(item)} is on the balance. Choose another." if self._chosen else WELCOME
        pair, self._chosen = self._chosen, []
        _, _, heavier, lighter, before = self.game.weigh(*pair)
        wasted = " That was known already." * before.beats(heavier, lighter)
        return f"{letter(heavier)} is heavier than {letter(lighter)}.{wasted}"

    def _answer(self) -> str:
        if len(self._chosen) < len(self.game.puzzle.ranks):
            return self._question()
        named, self._chosen, self._is_answering = self._chosen, [], False
        self.game.claim(named)
        return self.game.summary()

    def _act(self, action: Callable[[], str], afresh: bool = False) -> None:
        """Do `action`, and show what it says or why it was refused."""
        if afresh:
            self._chosen, self._is_answering = [], False
        self._weights = []
        try:
            remark, kind = action(), ""
        except IllegalMove as refusal:
            remark, kind = str(refusal), "refusal"
            self._weights = refusal.weights if isinstance(refusal, Refuted) else []
        if self.game.weighings or self.game.answer:
            self.last_played = self.game
        if self.game.answer:
            remark, kind = f"{self.game.summary()} R plays again, and Q ends.", "result"
            self._weights = self.game.weights()
        self.query_one("#remark").set_classes(kind)
        for name, content in (self._panels() | {"remark": remark}).items():
            self.query_one(f"#{name}", Static).update(content)
        self.query_one("#order").refresh()

    def _panels(self) -> dict[str, str | Text]:
        weighings = self.game.weighings
        if weighings and not (self._chosen or self._is_answering):
            last = weighings[-1]
            balance = sketches.balance([last.left, last.right], last.heavier, _LEFT_WIDTH)
        else:
            pans = [] if self._is_answering else self._chosen
            balance = sketches.balance(pans, None, _LEFT_WIDTH)
        log = [
            f"{number:2}. {letter(weighing.heavier)}>{letter(weighing.lighter)}"
            for number, weighing in enumerate(weighings, 1)
        ][-_LOGGED:]
        return {
            "score": f"Weighings {len(weighings)}    Hints {self.game.hints}",
            "balance": balance,
            "weights": Text("".join(f"{weight:^5}" for weight in self._weights)),
            "log": "\n".join("   ".join(log[at : at + 4]) for at in range(0, len(log), 4)),
        }

    def _diagram(self, width: int, height: int) -> Text:
        styles = dict.fromkeys(self._chosen or self.game.answer, sketches.CHOSEN)
        if not styles and self.game.weighings:
            last = self.game.weighings[-1]
            styles = {last.heavier: sketches.HEAVIER, last.lighter: sketches.LIGHTER}
        return sketches.diagram(self.game.order, styles, width, height)


class _Diagram(Static):
    """A panel that is drawn afresh for whatever size it has."""

    def __init__(self, draw: Callable[[int, int], Text], id: str) -> None:
        super().__init__(id=id)
        self._draw = draw

    def render(self) -> Text:
        return self._draw(*self.content_size)


def _object(item: int) -> Button:
    button = Button(letter(item), id=letter(item), action=f"app.choose({item})", compact=True)
    button.can_focus = False  # Enter stays the key for an answer.
    button.active_effect_duration = 0  # While that effect lasts, a second click is lost.
    return button
