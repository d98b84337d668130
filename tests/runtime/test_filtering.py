import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tornei.runtime.console.filtering import Filter


def filtered(pieces):
    screen = Filter(scroll_away="<scroll>")
    return "".join(map(screen.feed, pieces)) + screen.rest()


@pytest.mark.parametrize("split", [lambda text: [text], list])
@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("\x1b[1;31mred\x1b[0m\x1b[3;4H\x1b[2A", "\x1b[1;31mred\x1b[0m\x1b[3;4H\x1b[2A"),
        ("\x1b[2J", "<scroll>"),
        ("\x1b]0;title\a", "←]0;title\a"),
        ("\x1b]52;c;aGk=\x1b\\", "←]52;c;aGk=←\\"),
        ("a\x1b[6n\x1b[?1049h\x1b[3J\x1b[>4;2mb", "ab"),
        ("\x9b6n\x03\x05\x0e\x1b", "?6n♥♣♫←"),
    ],
)
def test_only_colour_and_movement_get_through(written, shown, split):
    assert filtered(split(written)) == shown


@given(st.lists(st.text("\x1b\x9b\x05[]?;16nmJ", max_size=6)))
def test_no_pieces_add_up_to_another_sequence(pieces):
    rest = re.sub(r"\x1b\[[0-9;]*m", "", filtered(pieces))
    assert rest.isprintable()
