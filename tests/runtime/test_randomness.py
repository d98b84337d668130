"""Random is drawn in batches, which a program that reads or sets RandSeed must not notice."""

import pytest

import tornei


def printed(body, dialect):
    text = f"var i, kept: Longint; begin {body} end."
    return [*map(int, tornei.load_text(text, dialect=dialect).run().output.split())]


@pytest.mark.parametrize("seed", [0, -1, 2**31 - 1])
def test_turbo_pascals_seed_follows_its_recurrence(seed):
    expected, state = [], seed
    for _ in range(2000):
        state = (state * 134775813 + 1) % 2**32
        expected += [state * 1000 >> 32, state - 2**32 * (state >= 2**31)]
    body = f"RandSeed := {seed}; for i := 1 to 2000 do Writeln(Random(1000), ' ', RandSeed)"
    assert printed(body, "tp7") == expected


@pytest.mark.parametrize("dialect", ["tp7", "fpc"])
def test_a_seed_that_is_put_back_unused_changes_nothing(dialect):
    loop = "for i := 1 to 1500 do begin Writeln(Random(1000)); {} end"
    meddling = "if i mod 7 = 0 then begin kept := RandSeed; RandSeed := 5; RandSeed := kept end"
    assert printed(loop.format(meddling), dialect) == printed(loop.format(""), dialect)
