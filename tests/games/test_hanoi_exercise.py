"""Each rule of the exercise, through Textual's pilot."""

import asyncio

from textual import events

from tornei.games.hanoi.exercise import Exercise
from tornei.games.hanoi.results import load_results
from tornei.ports.hanoi import minimum

SOLUTION = "13123213212313"


class Seat:
    """Someone at the exercise, with a clock that only the test moves."""

    def __init__(self):
        self.now = 0
        self.app = Exercise(seed=1, clock=lambda: self.now)

    @property
    def attempt(self):
        return self.app.table.attempt

    @property
    def state(self):
        """The position and the number of moves."""
        return "".join(map(str, self.attempt.position)), len(self.attempt.moves)

    def text(self, part):
        return str(self.app.table.query_one(part).content)

    def spot(self, digit):
        """Where the disk with this digit is drawn."""
        lines = self.app.table.pegs.render().plain.splitlines()
        return next((line.index(digit), y) for y, line in enumerate(lines) if digit in line)

    def peg(self, number):
        width = self.app.table.pegs.column_width
        return (number - 1) * width + width // 2, 4

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def drag(self, start, end):
        await self.pilot.mouse_down("Pegs", start)
        await self.pilot.hover("Pegs", end)
        await self.pilot.mouse_up("Pegs", end)

    async def send(self, event):
        self.app.post_message(event)
        await self.pilot.pause()


def seated(scenario):
    async def play():
        seat = Seat()
        async with seat.app.run_test() as seat.pilot:
            await scenario(seat)

    return lambda: asyncio.run(play())


@seated
async def test_it_opens_with_three_disks(seat):
    assert seat.state == ("111", 0)
    assert "Minimum 7" in seat.text("#score")


@seated
async def test_a_tower_has_three_to_seven_disks(seat):
    await seat.press("minus")
    assert seat.state == ("111", 0)
    for disks in (7, 6, 5, 4, 3):
        await seat.pilot.click(f"#choose-{disks}")
        assert seat.state == ("1" * disks, 0)
        assert f"Minimum {2**disks - 1} " in seat.text("#score")
    await seat.press(*["plus"] * 5)
    assert seat.state == ("1111111", 0)


@seated
async def test_shuffled_is_five_disks_on_three_pegs_with_its_own_minimum(seat):
    await seat.pilot.click("#choose-shuffled")
    starts = set()
    for _ in range(8):
        start = seat.attempt.start
        assert (len(start), set(start)) == (5, {1, 2, 3})
        assert f"Minimum {minimum(start)} " in seat.text("#score")
        starts.add(start)
        await seat.press("s")
    assert len(starts) > 4


@seated
async def test_a_top_disk_is_dragged(seat):
    await seat.drag(seat.spot("1"), seat.peg(3))
    assert seat.state == ("311", 1)


@seated
async def test_a_covered_disk_is_not(seat):
    await seat.drag(seat.spot("2"), seat.peg(3))
    assert seat.state == ("111", 0)
    assert "Only a top disk moves" in seat.text("#remark")


@seated
async def test_a_disk_dropped_off_the_pegs_goes_back(seat):
    await seat.drag(seat.spot("1"), (70, -2))
    assert (seat.state, seat.app.table.pegs.lifted_from) == (("111", 0), None)


@seated
async def test_a_click_on_a_disk_and_one_on_its_peg(seat):
    await seat.pilot.click("Pegs", seat.spot("1"))
    assert seat.state == ("111", 0)
    await seat.pilot.click("Pegs", seat.peg(2))
    assert seat.state == ("211", 1)


@seated
async def test_the_keys_1_2_and_3(seat):
    await seat.press(*"13", *"12", *"22")
    assert seat.state == ("321", 2)


@seated
async def test_the_arrows_and_enter(seat):
    await seat.press("enter", "right", "enter", "left", "enter", "left", "enter")
    assert seat.state == ("231", 2)


@seated
async def test_a_refused_move_changes_nothing_and_says_why(seat):
    await seat.press("2")
    assert seat.text("#remark") == "Peg 2 has no disk to move."
    await seat.press(*"13", *"13")
    assert seat.state == ("311", 1)
    assert seat.text("#remark") == "Disk 2 cannot go on disk 1, which is smaller."


@seated
async def test_undo_takes_one_off_the_count(seat):
    await seat.press(*"1312", "u")
    assert seat.state == ("311", 1)
    assert "Moves 1 " in seat.text("#score")
    await seat.press("u", "u")
    assert (seat.state, seat.text("#remark")) == (("111", 0), "There is no move to undo.")


@seated
async def test_restart_is_a_new_attempt_at_the_same_position(seat):
    await seat.press("s")
    before = seat.state
    await seat.press("h", "h")
    seat.now += 5
    await seat.press("r")
    seat.now += 5
    assert (seat.state, seat.attempt.hints, seat.attempt.stopwatch.seconds) == (before, 0, 0)


@seated
async def test_a_hint_plays_a_shortest_move_from_here_and_names_its_sub_goal(seat):
    await seat.press("h")
    assert seat.text("#remark") == (
        "Disk 1 to peg 3. Sub-goal: get disk 1 onto peg 3, so that disk 2 can go to peg 2."
    )
    await seat.press(*"32", *"13")
    left = minimum(seat.attempt.position)
    for hints in range(1, left + 1):
        await seat.press("h")
        assert (minimum(seat.attempt.position), seat.state[1]) == (left - hints, 3 + hints)


@seated
async def test_a_hint_stays_on_record_when_undone_and_the_result_is_assisted(seat):
    await seat.press("h", "u", *SOLUTION)
    (result,), _ = load_results()
    assert (result.moves, result.hints, result.is_assisted) == (7, 1, True)
    assert "assisted" in seat.text("#remark")


@seated
async def test_the_clock_runs_from_the_first_move_while_the_terminal_has_the_focus(seat):
    await seat.send(events.AppBlur())
    await seat.send(events.AppFocus())
    await seat.press("1")
    seat.now += 100
    await seat.press("3")
    seat.now += 2
    await seat.send(events.AppBlur())
    seat.now += 100
    await seat.send(events.AppFocus())
    seat.now += 3
    assert seat.attempt.stopwatch.seconds == 5


@seated
async def test_the_result_is_shown_and_saved_once(seat):
    await seat.press(*"1221")
    seat.now += 65
    await seat.press(*SOLUTION)
    seat.now += 100
    await seat.press("u", "h", *"31")
    assert seat.state == ("333", 9)
    assert seat.text("#remark").startswith(
        "Solved in 9 moves; the minimum is 7. Hints used: 0. Active time: 1:05.0.\nSaved."
    )
    (result,), _ = load_results()
    assert (result.start, result.moves, result.minimum, result.seconds) == ((1, 1, 1), 9, 7, 65)


@seated
async def test_an_abandoned_game_saves_nothing(seat):
    await seat.press(*SOLUTION[:-2], "r", *SOLUTION[:-2], "q")
    assert load_results() == ([], [])


def test_a_result_that_cannot_be_saved_is_still_shown(results_folder):
    results_folder.parent.write_text("a file where the folder should be")

    @seated
    async def play(seat):
        await seat.press(*SOLUTION)
        assert "Solved in 7 moves" in seat.text("#remark")
        assert "Not saved: cannot make" in seat.text("#remark")

    play()


@seated
async def test_a_low_terminal_still_shows_the_remarks(seat):
    await seat.pilot.resize_terminal(80, 17)
    await seat.pilot.pause()
    table = seat.app.table
    assert table.query_one("#remark").region.bottom <= table.query_one("Footer").region.y


@seated
async def test_the_help_explains_credits_and_cautions(seat):
    await seat.press("question_mark")
    text = seat.app.screen.query_one("Markdown").source
    for words in ("T + 1 + T", "3 + 1 + 3", "Lucas", "1883", "no measure of a person's ability"):
        assert words in text
    await seat.press("escape", "1", "3")
    assert seat.state == ("311", 1)


@seated
async def test_the_letters_work_with_caps_lock(seat):
    await seat.press("H", "H", "U")
    assert (seat.state, seat.attempt.hints) == (("311", 1), 2)
