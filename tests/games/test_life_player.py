import asyncio

import pytest

from tornei.games.life import view
from tornei.games.life.game import Game
from tornei.games.life.player import Player
from tornei.games.life.reading import load_pattern
from tornei.games.life.rules import Size
from tornei.ports.life import Board

GLIDER = Board.from_rows(["010", "001", "111"])


class StillPlayer(Player):
    """Time passes only when a test calls `tick`."""

    def set_interval(self, *_):
        pass

    def wait(self, frames):
        for _ in range(frames):
            self.tick()

    def text(self, part):
        return str(self.query_one(part).content)


def play(scenario, name="glider", last=None, screen=(80, 24)):
    async def run():
        player = StillPlayer(Game(load_pattern(name).placed_on(Size(8, 8))), last)
        async with player.run_test(size=screen) as pilot:
            await scenario(player, pilot)

    asyncio.run(run())


def test_pause_step_speed_and_restart():
    async def scenario(player, pilot):
        player.wait(20)
        assert "Generation 10: 5 live cells" in player.text("#status")
        await pilot.press("space")
        player.wait(20)
        await pilot.press("n")
        assert (player.game.generation, player.paused) == (11, True)
        await pilot.press("plus", "space")
        player.wait(20)
        assert player.game.generation == 31
        assert "Still changing" in player.text("#status")
        await pilot.press("n")
        assert "A cycle of period 32 from generation 0" in player.text("#status")
        await pilot.press("minus", "minus", "r")
        assert (player.speed, player.game.board) == (5, player.game.start)

    play(scenario)


def test_a_narrow_screen_still_shows_that_it_is_paused():
    async def scenario(player, pilot):
        await pilot.press("space")
        assert player.query_one("#status").render_line(1).text.startswith("Paused.")

    play(scenario, screen=(30, 12))


def test_the_arrows_move_the_view_round_the_torus():
    async def scenario(player, pilot):
        await pilot.pause()
        top, *before, bottom = player.text("#board").splitlines()
        assert (top, before[0][0], bottom) == (f"┌{'─' * 16}┐", "│", f"└{'─' * 16}┘")
        await pilot.press("down")
        assert player.text("#board").splitlines()[1:-1] == before[1:] + before[:1] != before

    play(scenario)


@pytest.mark.parametrize(
    ("name", "last", "generation"),
    [("glider", 3, 3), ("glider", 10**15, 10**15), ("block", None, 1)],
)
def test_it_pauses_at_the_end(name, last, generation):
    async def scenario(player, _):
        player.wait(40)
        assert (player.game.generation, player.paused) == (generation, True)
        assert player.game.board == player.game.start.after(generation % 32)

    play(scenario, name, last)


@pytest.mark.parametrize(
    ("screen", "lines"),
    [
        ((6, 3), ["  ██  ", "    ██", "██████"]),
        ((3, 2), [" ▀▄", "▀▀▀"]),
        ((2, 1), ["⠬⠆"]),
        ((1, 1), ["⠬"]),
        ((0, 0), []),
    ],
)
def test_cells_shrink_to_fit_the_screen(screen, lines):
    assert view.draw(GLIDER, Size(*screen)) == lines


@pytest.mark.parametrize(
    ("screen", "lines"),
    [((4, 3), ["┌──┐", "│██│", "└──┘"]), ((3, 2), ["──", "██"]), ((4, 1), ["│██│"])],
)
def test_the_edge_takes_no_room_from_the_cells(screen, lines):
    assert view.framed(["██"], Size(*screen)) == lines
